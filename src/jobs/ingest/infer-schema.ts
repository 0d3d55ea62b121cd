import { basename, resolve } from 'node:path'
import type { ProfiledTable, ProfileRequest } from '../../lake/index.js'
import { groupBy, inRun, msg, type RunOptions } from '../../platform/index.js'
import {
  ColumnMapper,
  type Detected,
  EncoderPool,
  openTables,
  reshaped,
  SAMPLE_BYTES,
  type TableSchema,
  type Warning,
} from '../../tables/index.js'
import { inferColumn, namesAmong } from './column-types.js'
import type { IngestOptions } from './options.js'
import { profileSource } from './profile-source.js'
import { existingFile, groupHeaders } from './sources.js'

export interface InferOptions extends RunOptions, Pick<IngestOptions, 'read' | 'decimalMark' | 'dateOrder'> {
  /** Read every row, and not only the first megabyte or so of each table. */
  readonly full?: boolean
}

export interface InferredSchema extends TableSchema {
  /** The tables that the columns describe. */
  readonly tables: readonly (Partial<Detected> & {
    readonly label: string
    readonly rows: number
    readonly complete: boolean
  })[]
  readonly warnings: readonly Warning[]
}

async function infer(paths: readonly string[], options: InferOptions): Promise<InferredSchema> {
  const { full } = options
  const pool = new EncoderPool(full ? {} : { threads: 1, blockBytes: SAMPLE_BYTES })
  const mapper = new ColumnMapper(undefined)
  const read = { dropEmptyRows: true, ...options.read }
  const tables: ProfiledTable[] = []
  const warnings: Warning[] = []
  try {
    for (const path of paths.map(existingFile)) {
      const open: ProfileRequest['open'] = ({ reports, ...given }) => {
        const opened = openTables(resolve(path), { ...given, read, isKnown: mapper.isKnown, asShown: !read.asWritten })
        return reports ? reshaped(opened, reports, { ...given, read }) : opened
      }
      const { tables: all } = await profileSource({
        ...options,
        name: basename(path),
        open,
        mapper,
        pool,
        sample: !full,
      })
      const groups = groupHeaders(all.map(({ columns }) => [...columns.keys()]))
      const [first = [], ...others] = groupBy(all, (table) => groups[all.indexOf(table)]).values()
      tables.push(...first)
      if (others.length === 0) continue
      const members = others.map(([{ member = '' }]) => member)
      warnings.push({ kind: 'inventory', ...msg('infer.other-tables', { file: basename(path), members }) })
    }
  } finally {
    await pool.close()
  }
  return {
    columns: namesAmong(tables).map((name, order) => ({ ...inferColumn(name, tables), order })),
    tables: tables.map(({ label, detected, rows, complete }) => ({ label, ...detected, rows, complete })),
    warnings: [...warnings, ...tables.flatMap((table) => table.warnings)],
  }
}

/** Suggests one schema for the files. Of a workbook or an archive with different tables, it describes the first kind. */
export const inferSchema = (paths: readonly string[], options: InferOptions = {}): Promise<InferredSchema> =>
  inRun(options, () => infer(paths, options))
