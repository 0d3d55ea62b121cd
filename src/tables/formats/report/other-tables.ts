// Tells where a file has a second table, whose rows would otherwise pass for the first one's, or the first for titles.
import { errorOf, type LagoaError } from '../../../platform/index.js'
import { amountsOf, filledIn, isSymbol, isValue, type Row, textOf } from './cells.js'

const NO_VALUE = /^(sem\b|s\/|n[aã]o\b|n\.?[adi]\b|nul|nan$|none|ign|sigil|indispon|ausente|desconhec|[#?*<>])/i
const PARAMETER =
  /:$|^(ano|m[eê]s|data|hora|per[ií]odo|exerc[ií]cio|compet[eê]ncia|emiss[aã]o|p[aá]gina|vers[aã]o|c[oó]digo|cnpj|cpf|ag[eê]ncia|conta|saldo|registros|latitude|longitude|altitude)(?!\p{L})/iu
const YEAR = /^(19|20)\d\d$/

export const otherTable = (label: string, line: number): LagoaError =>
  errorOf('ambiguous-source', 'layout.other-table', { label, line })

/** Whether a row has only words and successive years, and one of them lies over or under an amount of `data`. */
export function namesAmountsOf(row: Row, data: Row): boolean {
  const values = row.cells.filter(isValue).map(textOf)
  const areYears = values.length > 1 && values.every((text, at) => YEAR.test(text) && +text === Number(values[0]) + at)
  if (filledIn(row).length < 2 || (values.length > 0 && !areYears)) return false
  return data.cells.some((cell, at) => {
    const name = textOf(row.cells[at])
    if (name === '' || !amountsOf(cell)) return false
    return YEAR.test(name) ? !YEAR.test(textOf(cell)) : !isSymbol(name) && !NO_VALUE.test(name)
  })
}

/** Whether the rows above a header hold a table. A report's parameters, such as `Ano;2023`, are none. */
export function holdsTable(rows: readonly Row[]): boolean {
  return rows.some((row, at) => {
    const below = rows.slice(at + 1, at + 3)
    const isData = (data: Row): boolean =>
      filledIn(data).length > 1 && !PARAMETER.test(textOf(data.cells[0])) && namesAmountsOf(row, data)
    return below.length === 2 && below.every(isData)
  })
}
