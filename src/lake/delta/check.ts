// Whether a table's latest version is whole: its log replays, and each of its files is the one that the log describes.
import { existsSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import { sumOf } from '../../platform/collections.js'
import { messageOf, toFailure } from '../../platform/errors.js'
import { readFooter } from '../../tables/columnar/footer-reader.js'
import type { AddFile } from './log/actions.js'
import { LOG_FOLDER } from './log/files.js'
import { loadSnapshot } from './log/snapshot.js'
import { dataPath } from './paths.js'
import { scanSql } from './scan.js'
import { Work } from './work.js'

export interface DeltaProblem {
  readonly check: 'log' | 'files'
  /** From the table's folder, with `/` between names. */
  readonly path: string
  readonly message: string
}

export interface DeltaCheckReport {
  readonly dir: string
  /** No damage was found. */
  readonly ok: boolean
  /** Why nothing was checked: the table uses something that Lagoa cannot read. That is no damage. */
  readonly unsupported?: string
  /** Null where the log cannot be replayed. */
  readonly version: number | null
  readonly parquets: number
  readonly rows: number
  readonly problems: readonly DeltaProblem[]
}

/** Statistics are optional, and no reader needs them. */
function loggedRows({ stats }: AddFile): number | undefined {
  try {
    return JSON.parse(stats ?? '').numRecords ?? undefined
  } catch {
    return undefined
  }
}

function checkFile(path: string, add: AddFile): { rows: number; fault?: string } {
  if (!existsSync(path)) return { rows: 0, fault: 'the log names it, and it is gone' }
  try {
    const { rows, fileBytes } = readFooter(path)
    const logged = loggedRows(add) ?? rows
    if (logged !== rows) return { rows, fault: `it has ${rows} rows where the log says ${logged}` }
    if (fileBytes !== add.size) return { rows, fault: `it has ${fileBytes} bytes where the log says ${add.size}` }
    return { rows }
  } catch (error) {
    return { rows: 0, fault: messageOf(error) }
  }
}

async function checkTable(connection: DuckDBConnection, dir: string): Promise<DeltaCheckReport> {
  try {
    const snapshot = await loadSnapshot(connection, dir)
    // It throws at a type that cannot be read.
    scanSql(snapshot, [])
    const files = snapshot.files.map((add) => {
      const path = dataPath(dir, add)
      return { path: relative(dir, path).replaceAll(sep, '/'), ...checkFile(path, add) }
    })
    const problems = files.flatMap(({ path, fault }): DeltaProblem[] =>
      fault ? [{ check: 'files', path, message: fault }] : [],
    )
    if (existsSync(join(dir, '_dataset.json'))) {
      const message = 'a dataset was written into this folder too, and its rows are no part of the table'
      problems.push({ check: 'files', path: '_dataset.json', message })
    }
    const rows = sumOf(files, (file) => file.rows)
    return { dir, ok: problems.length === 0, version: snapshot.version, parquets: files.length, rows, problems }
  } catch (error) {
    const { code, message } = toFailure(error)
    const unread = { dir, version: null, parquets: 0, rows: 0 }
    if (code === 'unsupported-format') return { ...unread, ok: true, unsupported: message, problems: [] }
    return { ...unread, ok: false, problems: [{ check: 'log', path: LOG_FOLDER, message }] }
  }
}

/** One report for each of these absolute folders, in their order. Without any, DuckDB is not loaded. */
export async function checkDeltaTables(dirs: readonly string[]): Promise<DeltaCheckReport[]> {
  if (dirs.length === 0) return []
  return Work.during({}, async ({ connection }) => {
    const reports: DeltaCheckReport[] = []
    for (const dir of dirs) reports.push(await checkTable(connection, dir))
    return reports
  })
}
