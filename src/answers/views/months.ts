import { posix } from 'node:path'
import type { ReadableDataset } from '../../lake/index.js'
import { type Message, msg, someOf } from '../../platform/index.js'
import { snapshotsOf, type View } from '../../sources/index.js'
import { heldIn, narrowed, periodOf } from './stored.js'

// Which months a dataset has, as YYYYMM, and which of them are whole.

type Files = Pick<ReadableDataset, 'parquets'>

export const monthOf = (parquet: string): number => 100 * periodOf(parquet).year + periodOf(parquet).month
/** The latest first. */
export const monthsOf = (dataset: Files | undefined): number[] =>
  [...new Set(dataset?.parquets.map(monthOf))].sort((a, b) => b - a)
export const speltMonth = (month: number): string => String(month).replace(/..$/, '-$&')

/** From 0 to 1. `name` is the dataset's. */
export function shareHeld(name: string, { parquets }: Files, month: number): number {
  const [count = 1, pattern] = snapshotsOf(name)?.parts ?? []
  const own = parquets.filter((path) => monthOf(path) === month)
  return new Set(own.flatMap((path) => (pattern ? (pattern.exec(posix.basename(path))?.[1] ?? []) : ''))).size / count
}

export function partialMonths(name: string, dataset: Files): Message[] {
  const [count] = snapshotsOf(name)?.parts ?? []
  return (count ? monthsOf(dataset) : []).flatMap((month) => {
    const held = Math.round(shareHeld(name, dataset, month) * Number(count))
    return held === count ? [] : msg('view.some-parts', { name, month: speltMonth(month), held, count: Number(count) })
  })
}

/** A month that is still arriving would pass for a fall. */
export function statesLacking(view: View, dataset: ReadableDataset): Message[] {
  const [latest = 0, before] = monthsOf(dataset)
  const statesIn = (month?: number): string[] =>
    heldIn(narrowed(dataset, (path) => monthOf(path) === month)).flatMap(
      ({ year, month: own, uf }) => (100 * year + own === month && uf) || [],
    )
  const present = before ? statesIn(latest) : []
  const states = present.length > 0 ? [...new Set(statesIn(before))].filter((uf) => !present.includes(uf)) : []
  return states.length > 0 ? [msg('view.partial-month', { view: view.name, month: speltMonth(latest), states })] : []
}

/** For parts that correct each other. `datasetOf` gives what the lake has. */
export function monthsLacking(view: View, datasetOf: (name: string) => ReadableDataset | undefined): Message[] {
  const parts = view.parts.flatMap(({ dataset = '', from }) =>
    from ? { name: dataset, from, months: monthsOf(datasetOf(dataset)) } : [],
  )
  const all = [...new Set(parts.flatMap(({ months }) => months))].sort()
  const [first = 0] = all
  const lacking = parts.flatMap(({ name, from, months }) => {
    const absent = all.filter((month) => month >= from && !months.includes(month))
    return absent.length > 0
      ? msg('view.months-lacking', { view: view.name, name, months: someOf(absent.map(speltMonth)) })
      : []
  })
  const startsLate = parts.some(({ from }) => from < first) && parts.slice(1).some(({ months }) => months.length > 0)
  return [
    ...lacking,
    ...(startsLate ? [msg('view.only-corrections', { view: view.name, month: speltMonth(first) })] : []),
  ]
}

/** The years whose last events are billed in months that the lake lacks. */
export function lateNotices(
  { lateMonths = 0 }: View,
  parts: readonly { readonly dataset?: Files }[],
  years: readonly number[],
): Message[] {
  const held = parts.flatMap(({ dataset }) => monthsOf(dataset))
  const isWhole = (year: number): boolean =>
    Array.from({ length: lateMonths }, (_, at) => 100 * (year + 1) + 1 + at).every((month) => held.includes(month))
  const open = [...new Set(years)].filter((year) => held.includes(100 * year + 12) && !isWhole(year)).sort()
  return open.length > 0 ? [msg('view.billed-later', { years: someOf(open.map(String)), months: lateMonths })] : []
}
