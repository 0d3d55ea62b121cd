import { LagoaKey, type ReaderRequest } from '../../lake/index.js'
import { DAMAGED_FILE_HINT, errorOf } from '../../platform/index.js'
import { cellText, normalizeHeader, type OpenedTable, rowTable, type SourceRow } from '../../tables/index.js'
import type { ColumnNotes } from '../views/form.js'

// Two workbooks that are outlines, and no tables: CNAE's structure, and the PNAD Contínua's dictionary.

const LEVELS = ['secao', 'divisao', 'grupo', 'classe', 'subclasse']
const CODE_FORMS = [/^[A-U]$/, /^\d\d?$/, /^\d\d\.\d$/, /^\d\d\.\d\d-\d$/, /^\d{4}-\d\/\d\d$/]
/** The workbook lacks this subclass, the only one of its class. */
const LAST_CLASS = '99008'

interface Line {
  readonly line: number
  readonly cells: readonly string[]
}

/** Of the first sheet. */
async function linesOf(request: ReaderRequest): Promise<Line[]> {
  const lines: Line[] = []
  const read = { ...request.options.read, headerRow: 0, asWritten: true }
  for await (const { table } of request.open({ read, headsOnly: false })) {
    for await (const rows of table.grid?.rows(table.columns.length) ?? [])
      for (const row of rows)
        if ('cells' in row)
          lines.push({ line: row.line, cells: row.cells.map((cell) => cellText(cell).replace(/\s+/g, ' ').trim()) })
    break
  }
  return lines
}

function* subclassesIn(lines: readonly Line[]): Generator<SourceRow> {
  const path: string[] = []
  for (const [at, { line, cells }] of lines.entries()) {
    const level = CODE_FORMS.findIndex((form, column) => form.test(cells[column] ?? ''))
    const [code, name = ''] = [
      (cells[level] ?? '').replace(/\W/g, '').padStart(level === 1 ? 2 : 0, '0'),
      cells[LEVELS.length],
    ]
    if (level >= 0) path.splice(2 * level, Infinity, code, name)
    if (level === LEVELS.length - 1) yield { line, cells: [...path] }
    else if (level === LEVELS.length - 2 && !lines[at + 1]?.cells[level + 1])
      yield { line, cells: code === LAST_CLASS ? [...path, `${code}00`, name] : [...path] }
    else yield { line, dropped: level < 0 ? 'note' : 'heading' }
  }
}

/** A variable's further categories follow on rows whose first cell is empty. */
function dictionaryIn(lines: readonly Line[]): { rows: SourceRow[]; notes: Record<string, ColumnNotes> } {
  const notes = new Map<string, { description: ColumnNotes['description']; codes?: Record<string, string> }>()
  let variable: { name: string; width: number; text: string } | undefined
  const rows = lines.map(({ line, cells }): SourceRow => {
    const [start = '', width, name = '', , text = '', code = '', label = ''] = cells
    if (start)
      variable = /^\d+$/.test(start) && name ? { name: normalizeHeader(name), width: Number(width), text } : undefined
    if (!variable) return { line, dropped: 'heading' }
    const note = notes.get(variable.name) ?? { description: { en: variable.text, pt: variable.text } }
    const own = /^\d+$/.test(code) ? code.padStart(variable.width, '0') : code
    if (/^\d+$/.test(own) && label) note.codes = { ...note.codes, [own]: label }
    notes.set(variable.name, note)
    return { line, cells: [variable.name, variable.text, own, label] }
  })
  return { rows, notes: Object.fromEntries(notes) }
}

export async function* readTables(request: ReaderRequest): AsyncGenerator<OpenedTable> {
  const [lines, label] = [await linesOf(request), request.input.file.name]
  const dictionary = request.datasetId === 'cnae' ? undefined : dictionaryIn(lines)
  const all = dictionary?.rows ?? [...subclassesIn(lines)]
  if (!all.some((row) => 'cells' in row))
    throw errorOf('corrupt-source', 'ibge.other-workbook', { file: label }, DAMAGED_FILE_HINT)
  const headers = dictionary
    ? ['variavel', 'descricao', 'codigo', 'rotulo']
    : LEVELS.flatMap((level) => [level, `${level}_nome`])
  async function* rows(): AsyncGenerator<SourceRow[]> {
    yield all
  }
  const keyValues = dictionary && { [LagoaKey.columnNotes]: JSON.stringify(dictionary.notes) }
  const columns = headers.map((header) => ({ header }))
  yield { member: undefined, table: await rowTable({ label, columns, preamble: 0, rows: rows(), keyValues }) }
}
