import { writeFile } from 'node:fs/promises'
import { copyQueryToParquet, type QueryBatch, queryLake } from '../query.js'
import type { SessionOptions } from '../query-session.js'
import { brazilianCsvFormat } from './brazilian-csv.js'
import { type CsvOptions, csvFormat, jsonFormat, type ResultFormat } from './text-formats.js'

export const EXPORT_FORMATS = ['csv', 'csv-br', 'xlsx', 'json', 'parquet', 'geojson'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

const TEXT_FORMATS = { csv: csvFormat, 'csv-br': brazilianCsvFormat, json: jsonFormat }

type Spelling = (first: QueryBatch, options: CsvOptions) => ResultFormat

export interface ExportCounts {
  rows: number
  sheets: number
  /** Values that a workbook holds as text, since a spreadsheet would change them. */
  keptAsText: number
  /** Cells of a CSV that got an apostrophe. */
  formulas: number
}

/** A query's whole result as text or as a file. */
export class ResultExport {
  readonly counts: ExportCounts = { rows: 0, sheets: 1, keptAsText: 0, formulas: 0 }

  constructor(
    private readonly sql: string,
    private readonly options: SessionOptions & { readonly formulaGuard: boolean; readonly onTerminal?: boolean },
  ) {}

  async *text(format: keyof typeof TEXT_FORMATS | 'geojson' | Spelling): AsyncGenerator<string> {
    const { counts, options } = this
    const { onTerminal = false, formulaGuard } = options
    const csv = { onTerminal, onFormula: formulaGuard ? () => counts.formulas++ : undefined }
    const spell =
      format === 'geojson'
        ? (await import('./geojson.js')).geoJsonFormat
        : typeof format === 'string'
          ? TEXT_FORMATS[format]
          : format
    let spelling: ResultFormat | undefined
    for await (const batch of queryLake(this.sql, options)) {
      if (!spelling) {
        spelling = spell(batch, csv)
        yield spelling.head
      }
      counts.rows += batch.rows.length
      yield spelling.body(batch.rows)
    }
    yield spelling?.tail(counts.rows) ?? ''
  }

  async write(format: ExportFormat | Spelling, path: string): Promise<void> {
    const { sql, options, counts } = this
    if (format === 'parquet') counts.rows = await copyQueryToParquet(sql, path, options)
    else if (format === 'xlsx')
      Object.assign(counts, await (await import('./xlsx-result.js')).writeXlsx(queryLake(sql, options), path))
    else await writeFile(path, this.text(format))
  }
}
