import { errorOf, type LagoaError, type Message, msg } from '../../platform/index.js'
import { isDataPath } from './listing.js'
import { SHA256_PATTERN } from './manifest.js'
import { normalizeRawPath, readUserText } from './user-list.js'

/** The digests that an archive's register gives to each data file, by path from the raw root, in the order listed. */
export type Ledger = ReadonlyMap<string, readonly string[]>

interface LedgerRecord {
  readonly line: number
  readonly fields: { readonly path?: unknown; readonly sha256?: unknown } | null
}

function malformed(ledgerPath: string, problem: Message): LagoaError {
  return errorOf('corrupt-source', 'ledger.malformed', { ledgerPath, problem })
}

function* jsonRecords(text: string, ledgerPath: string): Generator<LedgerRecord> {
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue
    let fields: LedgerRecord['fields']
    try {
      fields = JSON.parse(line)
    } catch {
      throw malformed(ledgerPath, msg('ledger.not-json', { line: index + 1 }))
    }
    yield { line: index + 1, fields }
  }
}

async function csvRecords(text: string, ledgerPath: string): Promise<LedgerRecord[]> {
  const { parse } = await import('csv-parse/sync')
  // Excel's `sep=;` and Windows PowerShell's `#TYPE …` come before the header. The line stays, empty, to be counted.
  const table = text.replace(/^(sep=.|#TYPE .*)$/im, '')
  const header = /\S.*/.exec(table)?.[0] ?? ''
  try {
    return parse<LedgerRecord, Record<string, string>>(table, {
      record_delimiter: ['\r\n', '\n', '\r'],
      trim: true,
      delimiter: [';', '\t'].find((separator) => header.includes(separator)) ?? ',',
      columns: (names: string[]) => names.map((name) => name.trim().toLowerCase()),
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      on_record: (fields, { lines }) => ({ line: lines, fields }),
    })
  } catch (error) {
    const { code, lines: line } = error as { code: string; lines: number }
    throw malformed(ledgerPath, msg('ledger.not-csv', { line, isRagged: code === 'CSV_RECORD_INCONSISTENT_COLUMNS' }))
  }
}

export async function readLedger(ledgerPath: string): Promise<Ledger> {
  const text = readUserText(ledgerPath)
  const records = /\.csv$/i.test(ledgerPath) ? await csvRecords(text, ledgerPath) : jsonRecords(text, ledgerPath)
  const ledger = new Map<string, string[]>()
  for (const { line, fields } of records) {
    if (typeof fields?.path !== 'string' || fields.path === '')
      throw malformed(ledgerPath, msg('ledger.no-path', { line }))
    const sha256 = typeof fields.sha256 === 'string' ? fields.sha256.trim().toLowerCase() : ''
    if (!SHA256_PATTERN.test(sha256)) throw malformed(ledgerPath, msg('ledger.no-sha256', { line }))
    const path = normalizeRawPath(fields.path)
    // `select` creates these paths, so none may lead out of the view.
    if (/^(\/|\.\.?(\/|$)|[a-z]:\/)|\/$|\0/i.test(path))
      throw malformed(ledgerPath, msg('ledger.path-outside', { line }))
    if (isDataPath(path)) ledger.set(path, [...(ledger.get(path) ?? []), sha256])
  }
  return ledger
}
