// The years and states that a table was asked for, and of which the lake has no file.
import { errorOf, groupBy, type Message, msg, someOf } from '../../platform/index.js'
import { STATE_LIST, type View } from '../../sources/index.js'
import { ownNameOf, someStates } from '../views/other-place.js'
import { type FilesHeld, isYearAsked } from './files-held.js'
import { statesAsked } from './filters.js'
import type { Request } from './request.js'
import { axesOf } from './table-sql.js'

interface Cell {
  readonly year: number
  readonly uf: string
}

const PLACE = /^(uf|regiao|codigo_ibge6)(_ocorrencia)?$/

/** `2019 (AC RO)` or, where no state is left out, `2019`. */
export function spelt(cells: readonly Cell[], wanted: readonly string[]): Message | readonly (string | Message)[] {
  const years = [...groupBy(cells, ({ year }) => year)].sort(([a], [b]) => a - b)
  const texts = years.map(([year, some]) =>
    some.length === wanted.length && (wanted.length >= STATE_LIST.length || wanted[0] === '')
      ? String(year)
      : `${year} (${some.map(({ uf }) => uf).join(' ')})`,
  )
  return someOf(texts, 8)
}

/** Those that the filters name, or that share a region of the table with a state that has files. */
function statesNamed(request: Request, held: FilesHeld): string[] {
  const { filters } = request
  if (filters.some(({ ownName, isOpen }) => PLACE.test(ownName) && !isOpen))
    return statesAsked(filters).filter((uf) => statesAsked(filters, '_ocorrencia').includes(uf))
  const isByRegion = axesOf(request).some(({ name }) => name.startsWith('regiao'))
  const asked = statesAsked(filters)
  return STATE_LIST.filter(({ uf, region }) => isByRegion && asked.includes(uf) && held.covers({ regiao: region })).map(
    ({ uf }) => uf,
  )
}

/** Where a figure would add up some of its years or states, and pass for them all. */
export const partialError = (cells: ReturnType<typeof spelt>): Error =>
  errorOf('not-found', 'tab.partial', { cells }, msg('tab.partial-hint'))

/** For a count by the place that the files do not go by. Those who travelled are in the files of other states. */
export function elsewhereNotices(view: View, files: Parameters<typeof someStates>[0]): Message[] {
  const some = someStates(files)
  const id = view.isFiledByOccurrence ? 'tab.treated-elsewhere' : 'tab.living-elsewhere'
  return some.length > 0 ? [msg(id, { cells: spelt(some, []) })] : []
}

/** It fails where a cell would be partial, and tells of those that are empty. */
export function checkHeld(request: Request, held: FilesHeld): Message[] {
  if (!held.isKnown) return []
  const named = Array.from({ length: new Date().getFullYear() - 1899 }, (_, at) => 1900 + at).filter((year) =>
    isYearAsked(request.filters, year),
  )
  const isOpen = isYearAsked(request.filters, 1900) || isYearAsked(request.filters, 2100)
  const states = statesNamed(request, held)
  // Without a named year or state, the table is plainly of what the lake has.
  if (isOpen && states.length === 0) return []
  const wanted = states.length > 0 ? states : ['']
  // Tocantins was a part of Goiás.
  const isHeld = ({ year, uf }: Cell): boolean =>
    held.covers({ ano: year, uf }) || (uf === 'TO' && year < 1989 && held.covers({ ano: year, uf: 'GO' }))
  const years = isOpen ? [...new Set(held.files.map(({ year }) => year))].filter(Boolean) : named
  const cells = years.flatMap((year) => wanted.map((uf) => ({ year, uf })))
  const unheld = cells.filter((cell) => !isHeld(cell))
  // Rows by the place of occurrence do not keep states of residence apart.
  const isOfOccurrence = (name: string): boolean => name.endsWith('_ocorrencia')
  const places = request.filters.filter(({ ownName, isOpen }) => PLACE.test(ownName) && !isOpen)
  const axes = axesOf(request)
    .map(({ name }) => ownNameOf(request.subject.view, name))
    .filter(
      (name) =>
        /^(ano|data)/.test(name) || places.every(({ ownName }) => isOfOccurrence(ownName) === isOfOccurrence(name)),
    )
  const isBy = (pattern: RegExp): boolean => axes.some((name) => pattern.test(name))
  const figureOf = ({ year, uf }: Cell): string =>
    String([
      isBy(/^(ano|ano_arquivo|data)$/) && year,
      isBy(/^(uf|municipio|codigo_ibge6)/) && uf,
      isBy(/^regiao/) && STATE_LIST.find((state) => state.uf === uf)?.region,
    ])
  // A year that nobody named, and that none of the states has, is not missed.
  const missed = unheld.filter(({ year }) => !isOpen || wanted.some((uf) => isHeld({ year, uf })))
  const printed = new Set(cells.filter(isHeld).map(figureOf))
  const hidden = missed.filter((cell) => printed.has(figureOf(cell)))
  if (hidden.length > 0) throw partialError(spelt(hidden, wanted))
  const told = printed.size > 0 ? missed : unheld
  return told.length > 0 ? [msg('tab.unheld', { cells: spelt(told, wanted) })] : []
}
