// Whether a table's latest version is whole: its log replays, and each of its files is the one that the log describes.

import { existsSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import { describeError, LagoaError, type Message, msg, sumOf } from '../../platform/index.js'
import { readFooter } from '../../tables/index.js'
import { deletedRows } from './deletion-vector.js'
import type { AddFile } from './log/actions.js'
import { LOG_FOLDER } from './log/files.js'
import { loadSnapshot } from './log/snapshot.js'
import { dataPath } from './paths.js'
import { loggedRows, scanSql } from './scan.js'
import { Work } from './work.js'

export interface DeltaProblem extends Message {
  readonly check: 'log' | 'files'
  /** From the table's folder, with `/` between names. */
  readonly path: string
}

export interface DeltaCheckReport {
  readonly dir: string
  /** No damage was found. */
  readonly ok: boolean
  /** Why nothing was checked: the table uses something that Lagoa cannot read. That is no damage. */
  readonly unsupported?: string
  readonly unsupportedMessage?: Message
  /** Null where the log cannot be replayed. */
  readonly version: number | null
  readonly parquets: number
  readonly rows: number
  readonly problems: readonly DeltaProblem[]
}

function checkFile(dir: string, path: string, add: AddFile): { rows: number; fault?: Message } {
  if (!existsSync(path)) return { rows: 0, fault: msg('delta.file-gone') }
  try {
    const { rows, fileBytes } = readFooter(path)
    const logged = loggedRows(add) ?? rows
    if (logged !== rows) return { rows, fault: msg('delta.rows-differ', { rows, logged }) }
    if (fileBytes !== add.size)
      return { rows, fault: msg('delta.bytes-differ', { bytes: fileBytes, logged: add.size }) }
    return { rows: rows - (add.deletionVector ? deletedRows(dir, add.deletionVector).length : 0) }
  } catch (error) {
    return { rows: 0, fault: describeError(error) }
  }
}

async function checkTable(connection: DuckDBConnection, dir: string): Promise<DeltaCheckReport> {
  try {
    const snapshot = await loadSnapshot(connection, dir)
    // It throws at a type that cannot be read.
    scanSql(snapshot, [])
    const files = snapshot.files.map((add) => {
      const path = dataPath(dir, add)
      return { path: relative(dir, path).replaceAll(sep, '/'), ...checkFile(dir, path, add) }
    })
    const problems = files.flatMap(({ path, fault }): DeltaProblem[] =>
      fault ? [{ check: 'files', path, ...fault }] : [],
    )
    if (existsSync(join(dir, '_dataset.json'))) {
      const message = msg('delta.dataset-inside')
      problems.push({ check: 'files', path: '_dataset.json', ...message })
    }
    const rows = sumOf(files, (file) => file.rows)
    return { dir, ok: problems.length === 0, version: snapshot.version, parquets: files.length, rows, problems }
  } catch (error) {
    const fault = describeError(error)
    const unread = { dir, version: null, parquets: 0, rows: 0 }
    if (error instanceof LagoaError && error.code === 'unsupported-format')
      return { ...unread, ok: true, unsupported: fault.message, unsupportedMessage: fault, problems: [] }
    return { ...unread, ok: false, problems: [{ check: 'log', path: LOG_FOLDER, ...fault }] }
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
