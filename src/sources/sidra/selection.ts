// The user's filters, held against a table. One that matches nothing is an error, and never turns into "all".
import type { Selection, Slice } from '../../archive/index.js'
import { errorOf, itemsIn, LagoaError, type Message, msg, someOf } from '../../platform/index.js'
import type { Period, Table } from './metadata.js'
import type { Axis } from './split.js'

const SHOWN_CHOICES = 12

function noMatch(option: Message, wanted: string, choices: readonly string[]): LagoaError {
  return new LagoaError(msg('sidra.no-match', { option, wanted: JSON.stringify(wanted) }), {
    code: 'usage',
    hint: msg('sidra.choices', { count: choices.length, choices: someOf(choices, SHOWN_CHOICES) }),
  })
}

const itemsOf = (text: string): string[] => itemsIn(text.toLowerCase())

/** In the order of `known`. */
function chooseIds(
  option: Message,
  wanted: readonly string[] | undefined,
  known: readonly string[],
): readonly string[] {
  const stranger = wanted?.find((id) => id !== 'all' && !known.includes(id))
  if (stranger !== undefined) throw noMatch(option, stranger, known)
  return !wanted || wanted.includes('all') ? known : known.filter((id) => wanted.includes(id))
}

export function chooseLevels({ levels }: Table, text: string | undefined): readonly string[] {
  const wanted = text === undefined ? undefined : itemsOf(text).map((level) => level.replace(/^(?=\d)/, 'n'))
  return chooseIds(msg('sidra.levels'), wanted, levels)
}

/** `81=2702,2701/82=all`, or IBGE's own `81[2702,2701]|82[all]`. */
function categoriesAsked(text: string, known: readonly string[]): Map<string, string[]> {
  const asked = new Map<string, string[]>()
  for (const item of text.split(/[/|;]/)) {
    const [, id, afterSign, inBrackets] = /^\s*c?(\d+)\s*(?:=(.*)|\[(.*)\]\s*)$/i.exec(item) ?? []
    if (id === undefined) throw errorOf('usage', 'sidra.bad-classifications', { given: JSON.stringify(text) })
    if (!known.includes(id)) throw noMatch(msg('sidra.classifications'), id, known)
    asked.set(id, [...(asked.get(id) ?? []), ...itemsOf(afterSign ?? inBrackets ?? '')])
  }
  return asked
}

/** The variables, and then each classification. */
export function chooseAxes(table: Table, { variables, classifications }: Selection['options']): Axis[] {
  const axisOf = (name: string, option: Message, wanted: string[] | undefined, known: readonly string[]): Axis => {
    const ids = chooseIds(option, wanted, known)
    return { name, ids, isWhole: ids.length === known.length }
  }
  const known = [...table.classifications.keys()]
  const asked = classifications === undefined ? undefined : categoriesAsked(classifications, known)
  return [
    axisOf('v', msg('sidra.variables'), variables === undefined ? undefined : itemsOf(variables), table.variables),
    ...Array.from(table.classifications, ([id, categories]) =>
      axisOf(`c${id}`, msg('sidra.categories', { id }), asked?.get(id), categories),
    ),
  ]
}

/** `202301` is a month only in a monthly table: elsewhere it is a quarter or a half. */
export function sliceOf({ isMonthly }: Table, periodId: string): Slice {
  const [, year, rest] = /^([12]\d{3})(\d\d)?$/.exec(periodId) ?? []
  if (!year) return {}
  return isMonthly && rest ? { year: Number(year), month: Number(rest) } : { year: Number(year) }
}

function periodsMeant(item: string, ids: readonly string[]): readonly string[] {
  const last = /^last\s*(\d*)$/.exec(item)
  if (last) return ids.slice(Math.max(0, ids.length - Number(last[1] || 1)))
  const [, from, to] = /^(\d+)\s*-\s*(\d+)$/.exec(item) ?? []
  if (!from || !to) return ids.filter((id) => id === item || item === 'all')
  // Ends of another length, as in 2020-202312, would compare as if they were open.
  return ids.filter((id) => id.length === from.length && id.length === to.length && id >= from && id <= to)
}

export function choosePeriods(table: Table, periods: readonly Period[], selection: Selection): Period[] {
  const ids = periods.map(({ id }) => id)
  const nothing = (text: Message): LagoaError =>
    new LagoaError(text, {
      code: 'usage',
      hint: msg('sidra.periods-hint', { first: ids[0] ?? '', last: ids.at(-1) ?? '', isMonthly: table.isMonthly }),
    })
  const named = new Set(
    itemsOf(selection.options.periods ?? 'all').flatMap((item) => {
      const meant = periodsMeant(item, ids)
      if (meant.length === 0) throw nothing(msg('sidra.no-period', { item: JSON.stringify(item) }))
      return meant
    }),
  )
  const isAmong = (value: number | undefined, wanted: readonly number[] | undefined): boolean =>
    !wanted?.length || (value !== undefined && wanted.includes(value))
  const chosen = periods.filter(({ id }) => {
    const { year, month } = sliceOf(table, id)
    return named.has(id) && isAmong(year, selection.years) && isAmong(month, selection.months)
  })
  if (chosen.length === 0) throw nothing(msg('sidra.no-period-chosen'))
  return chosen
}
