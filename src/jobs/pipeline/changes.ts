// What a run would do to the rows that its table already has, by names and digests alone.
import { existsSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { sha256File } from '../../archive/index.js'
import { dataFilesOf, loadOrStart, rowsIn, Work } from '../../lake/delta/index.js'
import { datasetDir, readHoldings } from '../../lake/index.js'
import { groupBy, sumOf } from '../../platform/index.js'
import { keyForName, loadSettings } from '../ingest/index.js'
import { deltaDirOf } from './delta-writer.js'
import type { PipelineFile } from './pipeline-file.js'
import { defaultKey, targetOf } from './pipeline-format.js'
import { findFiles } from './source-files.js'

export interface HeldFile {
  readonly key: string
  readonly file: string
  readonly rows: number
}

export interface Changes {
  readonly table: string
  readonly added: readonly string[]
  readonly unchanged: readonly string[]
  /** With `isNamesake`, the new file lies elsewhere, and may be more data instead. */
  readonly replaced: readonly (HeldFile & { readonly isNamesake: boolean })[]
  readonly removed: readonly HeldFile[]
  /** The source does not have them, so they stay unless they are pruned. */
  readonly others: readonly HeldFile[]
}

export async function changesOf(file: PipelineFile, lakeDir: string): Promise<Changes> {
  const { pipeline } = file
  const { source, delta_writer: delta } = pipeline
  const { layer, name } = targetOf(pipeline)
  const paths = 'files' in source ? await findFiles(source, file, lakeDir) : []
  const ownKey = ('key' in source && source.key) || defaultKey(pipeline)
  const table = `${layer}/${name}`
  const anew = {
    table,
    added: 'files' in source ? paths.map((path) => basename(path)) : [ownKey],
    unchanged: [],
    replaced: [],
    others: [],
  }
  if (delta) {
    const snapshot =
      delta.mode === 'overwrite' &&
      (await Work.during({}, (work) => loadOrStart(work, deltaDirOf(delta, file, lakeDir))))
    return { ...anew, removed: snapshot ? [{ key: name, file: table, rows: rowsIn(dataFilesOf(snapshot)) }] : [] }
  }
  const dir = datasetDir(lakeDir, layer, name)
  const recorded = loadSettings(dir)?.files ?? {}
  const held = Array.from(
    groupBy(existsSync(dir) ? readHoldings(dir).all : [], ({ rawKey }) => rawKey),
    ([key, all]) => {
      const { file = key, sha256 } = all[0].origin
      return {
        shown: { key, file, rows: sumOf(all, ({ origin }) => origin.rows) },
        sha256,
        path: recorded[key] && resolve(lakeDir, recorded[key]),
      }
    },
  )
  if (pipeline.lakehouse_writer?.mode === 'replace') return { ...anew, removed: held.map(({ shown }) => shown) }
  const left = new Set(held)
  const [added, unchanged, replaced] = [[] as string[], [] as string[], [] as Changes['replaced'][number][]]
  for (const path of 'files' in source ? paths : [undefined]) {
    const sha256 = path && held.length > 0 ? await sha256File(path) : undefined
    const same = sha256 && held.find((each) => each.sha256 === sha256)
    const isNamed = ({ shown, path: place }: (typeof held)[number]): boolean =>
      path
        ? keyForName(shown.file) === keyForName(basename(path)) && !paths.includes(place ?? '')
        : shown.key === ownKey
    const earlier = same || held.find((each) => path && each.path === path) || [...left].find(isNamed)
    if (earlier) left.delete(earlier)
    if (earlier && !same) replaced.push({ ...earlier.shown, isNamesake: path !== undefined && earlier.path !== path })
    else (same ? unchanged : added).push(path ? basename(path) : ownKey)
  }
  return { table, added, unchanged, replaced, removed: [], others: Array.from(left, ({ shown }) => shown) }
}
