// The years and states that a table was asked for, and of which the lake has no file.
import { groupBy, type Message, msg, someOf } from '../../platform/index.js'
import { STATE_LIST } from '../../sources/index.js'
import { type FilesHeld, isYearAsked } from './files-held.js'
import { statesAsked } from './filters.js'
import type { Request } from './request.js'
import { axesOf } from './table-sql.js'

interface Cell {
  readonly year: number
  readonly uf: string
}

/** A filter that takes more years has an open end. */
const MOST_NAMED_YEARS = 60
const PLACE = /^(uf|regiao|codigo_ibge6)(_ocorrencia)?$/

/** `2019 (AC RO)` or, for every state that was asked for, `2019`. */
export function spelt(cells: readonly Cell[], wanted: readonly string[]): Message | readonly (string | Message)[] {
  const years = [...groupBy(cells, ({ year }) => year)].sort(([a], [b]) => a - b)
  const texts = years.map(([year, some]) =>
    some.length === wanted.length && (wanted.length > 1 || wanted[0] === '')
      ? String(year)
      : `${year} (${some.map(({ uf }) => uf).join(' ')})`,
  )
  return someOf(texts, 8)
}

/** Those that the filters name, or that share a region of the table with a state that has files. */
function statesNamed(request: Request, held: FilesHeld): string[] {
  const { filters } = request
  if (filters.some(({ column }) => PLACE.test(column)))
    return statesAsked(filters).filter((uf) => statesAsked(filters, '_ocorrencia').includes(uf))
  const isByRegion = axesOf(request).some(({ name }) => name.startsWith('regiao'))
  return STATE_LIST.filter(({ region }) => isByRegion && held.covers({ regiao: region })).map(({ uf }) => uf)
}

export function unheldNotices(request: Request, held: FilesHeld): Message[] {
  if (!held.isKnown) return []
  const named = Array.from({ length: 200 }, (_, at) => 1900 + at).filter((year) => isYearAsked(request.filters, year))
  const states = statesNamed(request, held)
  // Without a named year or state, the table is plainly of what the lake has.
  if (named.length >= MOST_NAMED_YEARS && states.length === 0) return []
  const years =
    named.length < MOST_NAMED_YEARS ? named : [...new Set(held.files.map(({ year }) => year))].filter(Boolean)
  const wanted = states.length > 0 ? states : ['']
  const cells = years.flatMap((year) => wanted.map((uf) => ({ year, uf })))
  const unheld = cells.filter(({ year, uf }) => !held.covers({ ano: year, uf }))
  return unheld.length > 0 ? [msg('tab.unheld', { cells: spelt(unheld, wanted) })] : []
}
