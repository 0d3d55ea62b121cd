// In a column of states, `Brasil` and `Região Norte` are the names of totals.
import { normalizeHeader } from '../../columnar/names.js'

export interface Places {
  readonly column: number
  /** Otherwise the regions are its smallest places. */
  readonly hasStates: boolean
}

const STATE =
  /^(\d+_)?(rondonia|acre|amazonas|roraima|para|amapa|tocantins|maranhao|piaui|ceara|rio_grande_do_(norte|sul)|paraiba|pernambuco|alagoas|sergipe|bahia|minas_gerais|espirito_santo|rio_de_janeiro|sao_paulo|parana|santa_catarina|mato_grosso(_do_sul)?|goias|distrito_federal|(.+_)?(ro|ac|am|rr|pa|ap|to|ma|pi|ce|rn|pb|pe|al|se|ba|mg|es|rj|sp|pr|sc|rs|ms|mt|go|df))$/
const REGION = /^\W*(\d )?(regi[aã]o )?(norte|nordeste|sudeste|sul|centro.oeste|centro.sul|norte.{1,3}nordeste)$/i
const COUNTRY = /^\W*brasil$/i

export const isWiderPlace = (text: string, { hasStates }: Places): boolean =>
  COUNTRY.test(text) || (hasStates && REGION.test(text))

/** The column of these rows that has places within places, if one does. */
export function placesIn(rows: readonly (readonly string[])[]): Places | undefined {
  for (let column = 0; column < Math.min(3, rows[0]?.length ?? 0); column++) {
    const texts = rows.map((cells) => cells[column] ?? '').filter(Boolean)
    const smaller = texts.filter((text) => !COUNTRY.test(text) && !REGION.test(text))
    if (smaller.length === texts.length) continue
    const states = smaller.filter((text) => STATE.test(normalizeHeader(text))).length
    const places = { column, hasStates: states > 0 }
    if (states >= 0.8 * smaller.length && texts.some((text) => isWiderPlace(text, places))) return places
  }
  return undefined
}
