import { writeFile } from 'node:fs/promises'
import { extname } from 'node:path'
import { LagoaError } from '../platform/errors.js'
import { copyQueryToParquet, queryLake } from '../query/query.js'
import type { QueryOptions } from '../query/query-session.js'
import { brazilianCsvFormat } from './brazilian-csv.js'
import { note, plural, printStream } from './output.js'
import { csvFormat, jsonFormat, type ResultFormat, tableFormat } from './query-formats.js'
import { writeResultFile } from './result-file.js'

type Format = 'table' | 'csv' | 'csv-br' | 'json' | 'parquet' | 'xlsx'

const TEXT_FORMATS = { table: tableFormat, csv: csvFormat, 'csv-br': brazilianCsvFormat, json: jsonFormat }

export interface QueryFlags {
  readonly lake?: string
  readonly delta?: QueryOptions['delta']
  readonly format?: Format
  readonly json?: boolean
  readonly out?: string
  readonly formulaGuard: boolean
}

function formatOf({ format, json, out }: QueryFlags): Format {
  if (format === 'parquet' && !out)
    throw new LagoaError('Parquet cannot be printed.', { code: 'usage', hint: 'Add --out FILE.parquet.' })
  if (format === 'xlsx' && !out)
    throw new LagoaError('A workbook cannot be printed.', { code: 'usage', hint: 'Add --out FILE.xlsx.' })
  if (format || json || !out) return format ?? (json ? 'json' : 'table')
  const extension = extname(out).slice(1).toLowerCase()
  if (extension === 'csv' || extension === 'json' || extension === 'parquet' || extension === 'xlsx') return extension
  throw new LagoaError(`The name ${out} does not tell which format to write.`, {
    code: 'usage',
    hint: 'End it in .csv, .json, .parquet or .xlsx, or give --format.',
  })
}

export async function runQuery(sql: string, flags: QueryFlags, signal: AbortSignal): Promise<void> {
  const { out } = flags
  const format = formatOf(flags)
  const options: QueryOptions = {
    lakeDir: flags.lake,
    delta: flags.delta,
    signal,
    onSkippedView: ({ message }) => note(`warning: ${message}`),
  }
  let rowCount = 0
  let formulas = 0
  const csv = { onTerminal: !out && process.stdout.isTTY, onFormula: flags.formulaGuard ? () => formulas++ : undefined }

  async function* text(name: keyof typeof TEXT_FORMATS): AsyncGenerator<string> {
    let spelling: ResultFormat | undefined
    for await (const batch of queryLake(sql, options)) {
      if (!spelling) {
        spelling = TEXT_FORMATS[name](batch, csv)
        yield spelling.head
      }
      rowCount += batch.rows.length
      yield spelling.body(batch.rows)
    }
    yield spelling?.tail(rowCount) ?? ''
  }

  if (out) {
    let workbook = { rows: 0, sheets: 1, keptAsText: 0 }
    await writeResultFile(out, async (staged) => {
      if (format === 'parquet') rowCount = await copyQueryToParquet(sql, staged, options)
      else if (format === 'xlsx') {
        workbook = await (await import('./xlsx-result.js')).writeXlsx(queryLake(sql, options), staged)
        rowCount = workbook.rows
      } else await writeFile(staged, text(format))
    })
    note(`Wrote ${plural(rowCount, 'row')} to ${out}${workbook.sheets > 1 ? `, on ${workbook.sheets} sheets` : ''}`)
    if (workbook.keptAsText > 0)
      note(`warning: wrote ${plural(workbook.keptAsText, 'value')} as text, which a spreadsheet would otherwise change`)
  } else if (format !== 'parquet' && format !== 'xlsx') await printStream(text(format))
  if (formulas > 0) {
    note(
      `warning: put ' before ${plural(formulas, 'cell')} that a spreadsheet would take for a formula; --no-formula-guard leaves text as it is`,
    )
  }
}
