import { extname } from 'node:path'
import {
  EXPORT_FORMATS,
  type ExportFormat,
  isNumeric,
  type QueryBatch,
  type QueryOptions,
  ResultExport,
  type ResultFormat,
  textOf,
} from '../../answers/index.js'
import { errorOf } from '../../platform/index.js'
import { say } from '../language.js'
import { type LakeFlags, lakeOrDefault } from '../options.js'
import { note, printStream, warn } from '../output.js'
import { Table } from '../table.js'

const SAMPLE_ROWS = 2000

type Format = 'table' | ExportFormat

export interface QueryFlags extends LakeFlags {
  readonly delta?: QueryOptions['delta']
  readonly file?: string
  readonly param?: readonly string[]
  readonly format?: Format
  readonly out?: string
  readonly force?: boolean
  readonly formulaGuard: boolean
}

function formatOf({ format, json, out }: QueryFlags): Format {
  if (format === 'parquet' && !out) throw errorOf('usage', 'usage.print-parquet')
  if (format === 'xlsx' && !out) throw errorOf('usage', 'usage.print-workbook')
  if (format || json || !out) return format ?? (json ? 'json' : 'table')
  const extension = extname(out).slice(1).toLowerCase()
  const known = EXPORT_FORMATS.find((each) => each === extension)
  if (known) return known
  throw errorOf('usage', 'usage.unknown-format', { out })
}

function parametersOf({ param }: QueryFlags): Record<string, string> | undefined {
  const pairs = param?.map((text) => /^\$?([\w\p{L}]+)=(.*)$/su.exec(text)?.slice(1) ?? [])
  if (pairs?.some(({ length }) => length === 0)) throw errorOf('usage', 'usage.param-form')
  return pairs && Object.fromEntries(pairs)
}

/** DuckDB may hand even a short result over a few rows at a time, so the first rows wait to set the widths. */
function tableFormat({ columns }: QueryBatch): ResultFormat {
  const headings = columns.map((column) => ({ name: column.name, numeric: isNumeric(column) }))
  const waiting: string[][] = []
  let table: Table | undefined
  function flush(): string {
    const known = table ?? new Table(headings, waiting)
    const lines = [...(table ? [] : [known.header()]), ...waiting.splice(0).map((cells) => known.row(cells))]
    table = known
    return lines.map((line) => `${line}\n`).join('')
  }
  return {
    head: '',
    body(rows) {
      for (const row of rows) waiting.push(row.map((value) => (value === null ? 'NULL' : textOf(value))))
      return table || waiting.length >= SAMPLE_ROWS ? flush() : ''
    },
    tail: (rowCount) => `${flush()}(${say('report.rows', { rows: rowCount })})\n`,
  }
}

/** `isExact` where the SQL is our own. */
export async function runQuery(sql: string, flags: QueryFlags, isExact = false): Promise<void> {
  const { out, delta, formulaGuard } = flags
  const [asked, parameters] = [formatOf(flags), parametersOf(flags)]
  const format = asked === 'table' ? tableFormat : asked
  const result = new ResultExport(sql, {
    ...{ lakeDir: flags.lake, delta, formulaGuard, onTerminal: !out && process.stdout.isTTY },
    ...{ onSkippedView: warn, onNotice: warn, isExact, parameters, hasUntypedParameters: true },
  })
  if (out) {
    const { writeResultFile } = await import('./result-file.js')
    const rules = { lakeDir: await lakeOrDefault(flags.lake), sql, parameters, force: flags.force }
    await writeResultFile(out, (staged) => result.write(format, staged), rules)
    const { rows, sheets, keptAsText } = result.counts
    note(say('report.wrote', { rows, out, sheets }))
    if (keptAsText > 0) warn(say('report.kept-as-text', { keptAsText }))
  } else if (format !== 'parquet' && format !== 'xlsx') await printStream(result.text(format))
  const { formulas } = result.counts
  if (formulas > 0) warn(say('report.formulas-guarded', { formulas }))
}
