import type { ReaderRequest } from '../../lake/index.js'
import type { Message } from '../../platform/index.js'
import { type Doubt, normalizeHeader, type OpenedTable, rowTable, type SourceRow } from '../../tables/index.js'
import { CELL_COLUMNS, cellsOf, type SidraCell } from './cells.js'
import { parseName, type ValuesName } from './names.js'
import { spanOf } from './periods.js'
import { tableFactsOf } from './table-facts.js'

// One archived reply as a table, less the cells that a later reply has.

const COLUMNS = `nivel_codigo nivel localidade_codigo localidade periodo_codigo periodo data data_fim
  variavel_codigo variavel unidade valor simbolo`.split(/\s+/)
const FIRST_CATEGORY = CELL_COLUMNS.indexOf('d4c')

const pick = (cell: SidraCell, names: string): SidraCell =>
  names.split(' ').map((name) => cell[CELL_COLUMNS.indexOf(name)] ?? null)
const identityOf = (cell: SidraCell): string =>
  String([...pick(cell, 'd1c d2c'), ...pick(cell, 'd4c d5c d6c d7c d8c d9c').toSorted()])

export async function* readTables({
  datasetId,
  input: { file, companions = [] },
}: ReaderRequest): AsyncGenerator<OpenedTable> {
  const { period, level } = parseName(file.key) as ValuesName
  const [facts, warnings] = [tableFactsOf(datasetId, companions), [] as Message[]]
  const { cells, classifications } = cellsOf(file, period, facts, warnings)
  const rivals = companions.filter(({ key }) => parseName(key))
  const revised = new Set(rivals.flatMap((rival) => cellsOf(rival, period, facts, []).cells.map(identityOf)))
  const name = facts.literals.get(period) ?? pick(cells[0] ?? [], 'd3n')[0] ?? ''
  const { data_inicio: from, data_fim: to } = spanOf(period, name, facts.frequency)
  const axes = classifications.flatMap((each, at) => {
    const own = normalizeHeader(each ?? '')
    const header = own && ![...COLUMNS, 'ano'].includes(own) ? own : `classificacao_${at + 1}`
    return each === null ? [] : { header, at: FIRST_CATEGORY + 2 * at }
  })
  async function* rows(): AsyncGenerator<SourceRow[]> {
    yield cells.map((cell, at): SourceRow => {
      if (revised.has(identityOf(cell))) return { line: at + 1, dropped: 'revised' }
      const categories = axes.flatMap((axis) => cell.slice(axis.at, axis.at + 2))
      const own = [...pick(cell, 'nn d1c d1n'), period, name, from, to, ...pick(cell, 'd2c d2n mn valor simbolo')]
      return { line: at + 1, cells: [level.slice(1), ...own, ...categories] }
    })
  }
  const columns = [...COLUMNS, ...axes.flatMap(({ header }) => [`${header}_codigo`, header])].map((header) => ({
    header,
  }))
  const doubts = (): Doubt[] => warnings.map((warning) => ({ kind: 'doubtful-header', ...warning }))
  yield { member: undefined, table: await rowTable({ label: file.name, columns, preamble: 0, rows: rows(), doubts }) }
}
