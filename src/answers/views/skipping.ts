// What a filter lets a view leave unread: files by their years, and row groups by their states. It never loses a row.
import type { ReadableDataset } from '../../lake/index.js'
import { REGIONS, STATE_LIST, type View, type ViewPart } from '../../sources/index.js'
import { boundsIn, quoteIdentifier, readFooter, TEXT_SUFFIX } from '../../tables/index.js'
import { periodOf } from './stored.js'

/** False only where no row has such a value in the view's column. */
export type MayHave = (column: string, operator: '=' | '<' | '<=' | '>' | '>=', value: string) => boolean

/** Whether a query could take a row of which this much is known. */
export type MayRead = (mayHave: MayHave) => boolean

type Span = readonly [first: number, last: number]
const ANY_YEAR: Span = [-Infinity, Infinity]

/** The years that a file's dates may have, by its statistics. */
function yearsIn(location: string, dates: NonNullable<ViewPart['dates']>): Span[] {
  const footer = readFooter(location, true)
  return footer.columns.flatMap(({ name, type }, at) => {
    const form = dates[name]
    if (!type || !(form ?? (name.endsWith(TEXT_SUFFIX) && dates[name.slice(0, -TEXT_SUFFIX.length)]))) return []
    return footer.rowGroups().flatMap(({ rows, chunks }): Span[] => {
      const statistics = chunks[at]?.statistics
      if (statistics?.nulls === rows) return []
      const pattern = form === 'YY' ? /^[7-9]\d/ : /^(19|20)\d\d(?=-|\d\d$)/
      const isSorted = statistics && form && (form === 'date') === (type === 'date')
      const bounds = isSorted && boundsIn({ type, rows, statistics, pages: () => new Uint8Array() })
      const [first, last] = (bounds || []).map((bound) => Number(pattern.exec(bound)?.[0].padStart(4, '19')))
      return [first && last ? [first, last] : ANY_YEAR]
    })
  })
}

export const FILE_YEAR = '{ano:BIGINT}'

/** Where no date leaves its file's year, and a row without one takes that year, the dates need not be read to know it. */
export const keepsToFileYears = ({ fields, dates }: ViewPart, { parquets, locations }: ReadableDataset): boolean =>
  dates !== undefined &&
  Boolean(fields._ano?.includes(FILE_YEAR)) &&
  parquets.every((path, at) =>
    yearsIn(locations[at] as string, dates)
      .flat()
      .every((year) => year === periodOf(path).year),
  )

export function mayHaveIn(view: View, { constants = {}, dates }: ViewPart, parquet: string, location: string): MayHave {
  const { year, month } = periodOf(parquet)
  let others: Span[] | undefined
  return (column, operator, value) => {
    if (operator === '=' && column in constants) return String(constants[column]).toLowerCase() === value.toLowerCase()
    if (operator === '=' && column === 'mes' && view.snapshots?.includes(column)) return Number(value) === month
    if (column !== 'ano' || !year || !/^\d{4}$/.test(value)) return true
    const limit = Number(value) + (operator === '<' ? -1 : operator === '>' ? 1 : 0)
    const meets = ([first, last]: Span): boolean =>
      (operator.startsWith('>') || first <= limit) && (operator.startsWith('<') || limit <= last)
    if (meets([year, year])) return true
    others ??= dates ? yearsIn(location, dates) : []
    return others.some(meets)
  }
}

/** The digits that every code of a place starts with. */
function prefixOf(column: string, value: string): string {
  const isNamed = (name: string): boolean => name.toLowerCase() === value.toLowerCase()
  if (column === 'regiao') return String(REGIONS.findIndex(isNamed) + 1)
  return column === 'uf' ? String(STATE_LIST.find(({ uf }) => isNamed(uf))?.code) : value.slice(0, 2)
}

/** The last stands for a row with no state. */
const PREFIXES = [...Array.from({ length: 100 }, (_, at) => String(at).padStart(2, '0')), '']

/** DuckDB skips row groups by a range of a stored column, and cannot see one in `uf = 'TO'`. */
export function stateRanges({ places = {} }: ViewPart, types: ReadonlyMap<string, string>, mayRead: MayRead): string[] {
  return Object.entries(places).flatMap(([name, columns]) => {
    const [stored, second] = columns.filter((column) => types.has(column))
    const isOwn = new RegExp(`^(uf|regiao|codigo_ibge6|municipio_codigo)${name.slice(2)}$`)
    const asked = PREFIXES.filter((prefix) =>
      mayRead((column, operator, value) => {
        const place = operator === '=' && isOwn.exec(column)?.[1]
        const wanted = place ? prefixOf(place, value) : ''
        return !/^\d+$/.test(wanted) || prefix.startsWith(wanted)
      }),
    )
    if (!stored || second || types.get(stored) !== 'text' || asked.length === 0 || asked.includes('')) return []
    return `${quoteIdentifier(stored)} BETWEEN '${asked[0]}' AND '${asked.at(-1)}~'`
  })
}
