// What has changed in a lake since its last update, file by file, as the footers tell it.

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileKey } from '../../archive/index.js'
import { datasetName, listDatasets, readHoldings, stateDir } from '../../lake/index.js'
import { compareText, writeFileAtomic } from '../../platform/files/index.js'
import type { Failure } from '../../platform/index.js'
import { groupBy, sumOf, tryOr } from '../../platform/index.js'

export interface FileChange {
  /** `withdrawn`: the publisher no longer has it. `removed`: it was pruned, or another file took its place. */
  readonly kind: 'new' | 'republished' | 'held-back' | 'withdrawn' | 'removed'
  /** `source/dataset`. */
  readonly dataset: string
  readonly file: string
  /** In the lake. Null where it has none, and after a dry run. For a revision that is held back, its own. */
  readonly rowsBefore: number | null
  readonly rowsAfter: number | null
}

interface Held {
  readonly dataset: string
  readonly key: string
  readonly file: string
  readonly sha256?: string
  readonly rows: number
}

interface Memory {
  readonly held: readonly Held[]
  /** Each withdrawal is news once. */
  readonly withdrawn: readonly string[]
}

const idOf = ({ dataset, key }: Held): string => `${dataset} ${key}`
const sourceKeyOf = (dataset: string, file: string): string => `${dataset.split('/')[0]} ${fileKey(file)}`

/** A dataset that cannot be read is left to the audit. */
function heldIn(lakeDir: string): Held[] {
  return listDatasets(lakeDir).flatMap((location) => {
    const all = tryOr([], () => readHoldings(location.dir).all).filter(({ file }) => file.kind !== 'query')
    return Array.from(
      groupBy(all, ({ rawKey }) => rawKey),
      ([key, some]) => {
        const { file = key, sha256 } = some[0].origin
        return { dataset: datasetName(location), key, file, sha256, rows: sumOf(some, ({ origin }) => origin.rows) }
      },
    )
  })
}

/** It is kept between runs, so that what an interrupted one did is told by the next. */
export class ChangeLog {
  readonly #path: string
  readonly #before: Memory

  /** A prune can remove what another command has added since, so that is looked for first. */
  constructor(
    private readonly lakeDir: string,
    willPrune = false,
  ) {
    this.#path = join(stateDir(lakeDir), 'update.json')
    const kept: Partial<Memory> = tryOr({}, () => ({ ...JSON.parse(readFileSync(this.#path, 'utf8')) }))
    const since = willPrune || !kept.held ? heldIn(lakeDir) : []
    const held = new Map([...since, ...(kept.held ?? [])].map((each) => [idOf(each), each]))
    this.#before = { held: [...held.values()], withdrawn: kept.withdrawn ?? [] }
  }

  #save(memory: Memory): Promise<void> {
    return writeFileAtomic(this.#path, JSON.stringify(memory), stateDir(this.lakeDir), (path) => path === this.#path)
  }

  async begin(): Promise<void> {
    if (!existsSync(this.#path)) await this.#save(this.#before)
  }

  /** Adds the rows of what the steps have told, and leaves out the withdrawals that are known. */
  withRows(told: readonly FileChange[], after: readonly Held[] = []): FileChange[] {
    const rowsIn = (held: readonly Held[]): ((change: FileChange) => number | null) => {
      const byKey = groupBy(held, ({ dataset, file }) => sourceKeyOf(dataset, file))
      return ({ dataset, file }) => {
        const some = byKey.get(sourceKeyOf(dataset, file))
        return some ? sumOf(some, ({ rows }) => rows) : null
      }
    }
    const [before, now, known] = [rowsIn(this.#before.held), rowsIn(after), new Set(this.#before.withdrawn)]
    return told
      .filter(({ kind, file }) => kind !== 'withdrawn' || !known.has(file))
      .map((change) =>
        change.kind === 'held-back' ? change : { ...change, rowsBefore: before(change), rowsAfter: now(change) },
      )
  }

  async end(told: readonly FileChange[]): Promise<FileChange[]> {
    const held = heldIn(this.lakeDir)
    const [before, now] = [new Map(this.#before.held.map((each) => [idOf(each), each])), new Set(held.map(idOf))]
    const news = this.withRows(told, held)
    const withdrawn = news.flatMap(({ kind, file }) => (kind === 'withdrawn' ? file : []))
    const arrived = held.flatMap(({ dataset, file, sha256, rows: rowsAfter, key }): FileChange[] => {
      const old = before.get(`${dataset} ${key}`)
      if (old && old.sha256 === sha256) return []
      return [{ kind: old ? 'republished' : 'new', dataset, file, rowsBefore: old?.rows ?? null, rowsAfter }]
    })
    const removed = [...before.values()]
      .filter((old) => !now.has(idOf(old)) && !withdrawn.includes(old.file))
      .map(
        ({ dataset, file, rows }): FileChange => ({
          kind: 'removed',
          dataset,
          file,
          rowsBefore: rows,
          rowsAfter: null,
        }),
      )
    await this.#save({ held, withdrawn: [...this.#before.withdrawn, ...withdrawn] })
    return [...arrived, ...news, ...removed].sort((a, b) =>
      compareText(`${a.dataset} ${a.file}`, `${b.dataset} ${b.file}`),
    )
  }
}

/** `failure` is the one that refused the revision. */
export function heldBack(dataset: string, file: string, { params }: Failure): FileChange {
  const { before = null, rows = null } = (params ?? {}) as Partial<Record<string, number>>
  return { kind: 'held-back', dataset, file, rowsBefore: before, rowsAfter: rows }
}
