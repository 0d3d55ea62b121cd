// In a column of states, `Brasil` and `Região Norte` are the names of totals.
import { normalizeHeader } from '../../columnar/names.js'
import { type Row, textOf, withoutFootnote } from './cells.js'

export interface Places {
  readonly column: number
  /** Otherwise the regions are its smallest places. */
  readonly hasStates: boolean
  /** A column before that of the states, which has their regions. */
  readonly regions?: number
}

const STATE =
  /^(\d+_)?(rondonia|acre|amazonas|roraima|para|amapa|tocantins|maranhao|piaui|ceara|rio_grande_do_(norte|sul)|paraiba|pernambuco|alagoas|sergipe|bahia|minas_gerais|espirito_santo|rio_de_janeiro|sao_paulo|parana|santa_catarina|mato_grosso(_do_sul)?|goias|distrito_federal|(.+_)?(ro|ac|am|rr|pa|ap|to|ma|pi|ce|rn|pb|pe|al|se|ba|mg|es|rj|sp|pr|sc|rs|ms|mt|go|df))$/
const REGION = /^\W*(\d )?(regi[aã]o )?(norte|nordeste|sudeste|sul|centro.oeste|centro.sul|norte.{1,3}nordeste)$/i
const COUNTRY = /^\W*brasil$/i

const NOWHERE = /^\W*(\d+ )?(ignorad|exterior|n[aã]o (informad|identificad|declarad)|(sub.?)?total)/i
/** Room for a code beside each of two levels, and for a year. */
const FIRST_COLUMNS = 6

const nameOf = (cell: Row['cells'][number]): string => withoutFootnote(textOf(cell))

export const isCountry = (text: string): boolean => COUNTRY.test(nameOf(text))

export const isWiderPlace = (text: string, { hasStates }: Pick<Places, 'hasStates'>): boolean =>
  isCountry(text) || (hasStates && REGION.test(nameOf(text)))

/** The columns that name a row as a wider place. Beside a blank state, only a row with no other name is one. */
export function widerPlacesIn(cells: Row['cells'], places: Places): number[] {
  const { column, regions = -1 } = places
  const own = textOf(cells[column])
  if (own.length === 2 || (own !== '' && !isWiderPlace(own, places))) return []
  const named = [regions, column].filter((at) => isWiderPlace(textOf(cells[at]), places))
  return own !== '' || cells.filter((cell) => /\p{L}{2}/u.test(textOf(cell))).length === 1 ? named : []
}

/** The column of these rows that has states, or else the one that has regions. */
export function placesIn(rows: readonly Row[]): Places | undefined {
  let regions: number | undefined
  for (let column = 0; column < Math.min(FIRST_COLUMNS, rows[0]?.cells.length ?? 0); column++) {
    const texts = rows.map(({ cells }) => nameOf(cells[column])).filter((text) => text !== '' && !NOWHERE.test(text))
    const smaller = texts.filter((text) => !isWiderPlace(text, { hasStates: true }))
    const states = smaller.filter((text) => STATE.test(normalizeHeader(text))).length
    if (states > 0 && states >= 0.8 * smaller.length) return { column, hasStates: true, regions }
    if (texts.length > 0 && smaller.length === 0) regions = column
  }
  return regions === undefined ? undefined : { column: regions, hasStates: false }
}
