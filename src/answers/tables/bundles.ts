// Where a DEF and the files that it names are read from: the lake's bundles, or the user's folder.
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import { stampIn } from '../../archive/index.js'
import { errorOf, tryOr } from '../../platform/index.js'
import { quoteIdentifier } from '../../tables/index.js'
import type { LakeTable } from '../explore/tables.js'
import { QuerySession } from '../query/query-session.js'

export interface Entry {
  /** The zip's name. */
  readonly bundle: string
  readonly path: string
}

const MOST_BYTES = 1 << 30

export class Bundles {
  private constructor(
    private readonly query: QuerySession,
    readonly view: string,
    /** Of the newest bundles first. */
    readonly entries: readonly Entry[],
  ) {}

  static async open(table: LakeTable, lakeDir: string): Promise<Bundles> {
    const view = quoteIdentifier(table.view)
    const query = await QuerySession.open(`SELECT DISTINCT _file, arquivo FROM ${view} ORDER BY ALL`, { lakeDir })
    try {
      const rows = (await query.run(() => query.connection.runAndReadAll(query.lastStatement))).getRows() as string[][]
      const entries = rows.map(([bundle = '', path = '']) => ({ bundle, path }))
      return new Bundles(
        query,
        view,
        entries.sort((a, b) => Number(stampIn(b.bundle)) - Number(stampIn(a.bundle))),
      )
    } catch (error) {
      query.close()
      throw error
    }
  }

  /** A path starts at the DEF's folder. Editions move their folders, so the end of a path is enough. */
  find(file: string, def: Entry | undefined): Entry | undefined {
    const own = this.entries.filter(({ bundle }) => !def || bundle === def.bundle)
    const [path, name] = [
      posix.join(posix.dirname(def?.path ?? ''), file).toLowerCase(),
      `/${posix.basename(file).toLowerCase()}`,
    ]
    return (
      own.find((entry) => entry.path.toLowerCase() === path) ??
      own.find((entry) => `/${entry.path.toLowerCase()}`.endsWith(name))
    )
  }

  async read({ bundle, path }: Entry): Promise<Buffer> {
    const sql = `SELECT conteudo FROM ${this.view} WHERE arquivo = $1 AND _file = $2 ORDER BY parte`
    const result = await this.query.run(() => this.query.connection.runAndReadAll(sql, [path, bundle]))
    this.query.checkSteady()
    return Buffer.concat(result.getRows().map(([piece]) => (piece as { bytes: Uint8Array }).bytes))
  }

  close(): void {
    this.query.close()
  }
}

/** In any letter case, as on the Windows that wrote it. */
export function findBeside(defPath: string, file: string): string | undefined {
  return tryOr(undefined, () =>
    file.split('/').reduce((dir, name) => {
      const spelt = name.startsWith('.')
        ? name
        : readdirSync(dir).find((each) => each.toLowerCase() === name.toLowerCase())
      return join(dir, spelt as string)
    }, dirname(defPath)),
  )
}

export function readDictionaryFile(path: string): Buffer {
  if (statSync(path).size > MOST_BYTES) throw errorOf('limit-exceeded', 'tab.dictionary-too-large', { path })
  return readFileSync(path)
}
