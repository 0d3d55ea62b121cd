// Which of a SIDRA reply's dimensions is which. A reply has them in the order of its request.
import { normalizeHeader } from '../../tables/index.js'

type Row = Readonly<Record<string, unknown>>

/** What the table's metadata says, where it is archived. */
export interface KnownAxes {
  readonly variables: ReadonlySet<string>
  readonly classifications: readonly { readonly name: string; readonly categories: ReadonlySet<string> }[]
}

export interface Order {
  /** The numbers of the place, the variable, the period and the classifications. */
  readonly dimensions: readonly number[]
  /** Whether only the units showed which is the variable. */
  readonly isGuess: boolean
}

export const DIMENSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 9] as const

const sole = (found: readonly number[]): number | undefined => (found.length === 1 ? found[0] : undefined)

export function orderOf(
  header: Row | undefined,
  rows: readonly Row[],
  period: string,
  known: KnownAxes,
): Order | undefined {
  const [place, ...others] = DIMENSIONS.filter((at) => `D${at}C` in (header ?? rows[0] ?? {}))
  const isLabelled = (at: number, name: string): boolean =>
    normalizeHeader(String(header?.[`D${at}C`])).replace(/_codigo$/, '') === normalizeHeader(name)
  const isAmong = (at: number, codes: ReadonlySet<string>): boolean =>
    rows.every((row) => codes.has(String(row[`D${at}C`])))
  const kindsOf = (...keys: string[]): number => new Set(rows.map((row) => keys.map((key) => row[key]).join())).size

  const unlabelled = others.filter((at) => !isLabelled(at, 'Variável'))
  const time = unlabelled.find((at) => isAmong(at, new Set([period]))) ?? unlabelled[0]
  const left = others.filter((at) => at !== time)
  const told = sole(left.filter((at) => (header ? isLabelled(at, 'Variável') : isAmong(at, known.variables))))
  const sure = told ?? (header ? undefined : sole(left))
  const setsUnit = (at: number): boolean =>
    !header && kindsOf('MC') > 1 && kindsOf(`D${at}C`) === kindsOf(`D${at}C`, 'MC')
  const variable = sure ?? sole(left.filter(setsUnit))
  if (!place || !time || !variable) return undefined

  const rest = left.filter((at) => at !== variable)
  const named = known.classifications.map(
    ({ name, categories }) => rest.find((at) => (header ? isLabelled(at, name) : isAmong(at, categories))) ?? 0,
  )
  const isEachNamed = rest.every((at) => named.includes(at)) && named.filter(Boolean).length === rest.length
  return { dimensions: [place, variable, time, ...(isEachNamed ? named : rest)], isGuess: !sure }
}
