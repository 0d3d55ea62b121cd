// Finds, among the tables of one file, those that only repeat others: a second format, a copy, a `Consolidado`.
import { crc32 } from 'node:zlib'
import { sumOf } from '../../../platform/index.js'
import { normalizeHeader } from '../../columnar/names.js'
import type { Cell } from '../cells.js'
import { amountsOf, type Row, textOf } from './cells.js'
import { periodIn } from './long.js'
import { Sums } from './sums.js'

const SUMMARY_NAME = /consolid|total|geral|resumo|acumulad|anual|tod[oa]s|summary|(^|[ _-])brasil$/i
const DATE = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})/
const TRUTHS: Readonly<Record<string, string>> = { verdadeiro: 'true', sim: 'true', falso: 'false', não: 'false' }

/** Those whose names suggest that they add the others up. */
export function summariesAmong(members: readonly (string | undefined)[]): boolean[] {
  const names = members.map(
    (member) =>
      member
        ?.split('/')
        .at(-1)
        ?.replace(/\.\w+$/, '') ?? '',
  )
  const months = names.filter((name) => periodIn(name)?.period.Mês).length
  return names.map((name) => SUMMARY_NAME.test(name) || (months > 1 && /^\d{4}$/.test(name)))
}

/** As a Brazilian and as an American writer would have meant it. */
function meaningsOf(cell: Cell): string[] {
  const text = textOf(cell).replace(/ 00:00(:00)?$/, '')
  const [whole, a = '', b = '', year] = DATE.exec(text) ?? []
  if (!whole) return amountsOf(cell)?.map(String) ?? Array(2).fill(TRUTHS[text.toLowerCase()] ?? text)
  const dated = (month: string, day: string): string =>
    `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}${text.slice(whole.length)}`
  return [dated(b, a), dated(a, b)]
}

/** A table's rows in any order and any format. */
export class Fingerprint {
  rows = 0
  readonly names: readonly string[]
  /** Sums of the rows' hashes, under both meanings: of the columns that all the tables share, and of all its own. */
  readonly hashes = { shared: [0, 0], own: [0, 0] }
  readonly #order: readonly number[]
  readonly #sums: number[][]

  constructor(
    readonly member: string | undefined,
    headers: readonly string[],
    private readonly sharedNames: ReadonlySet<string>,
  ) {
    const names = headers.map(normalizeHeader)
    this.names = names
    this.#order = [...names.keys()]
      .filter((at) => names[at])
      .sort((a, b) => (String(names[a]) < String(names[b]) ? -1 : 1))
    this.#sums = names.map(() => [0, 0])
  }

  /** With -1, takes a row out again. */
  add({ cells }: Row, sign = 1): void {
    this.rows += sign
    const meanings = this.#order.map((at) => meaningsOf(cells[at]))
    const shared = meanings.filter((_, at) => this.sharedNames.has(this.names[this.#order[at] as number] as string))
    for (const way of [0, 1]) {
      ;(this.hashes.own[way] as number) += sign * crc32(meanings.map((each) => each[way]).join('\t'))
      ;(this.hashes.shared[way] as number) += sign * crc32(shared.map((each) => each[way]).join('\t'))
      for (const [at, sums] of this.#sums.entries()) (sums[way] as number) += sign * (amountsOf(cells[at])?.[way] ?? 0)
    }
  }

  /** A row with the sums of these columns. */
  summary(names: readonly string[], way: number): Row {
    const sumFor = (name: string): Cell => ({
      kind: 'number',
      text: String(this.#sums[this.names.indexOf(name)]?.[way] || 0),
    })
    return { line: 0, cells: names.map(sumFor) }
  }
}

const sameNames = (a: Fingerprint, b: Fingerprint): boolean =>
  String(a.names.filter(Boolean).sort()) === String(b.names.filter(Boolean).sort())
/** Without a format, the mark of a copy, or the name that a program gave it. */
const subjectOf = ({ member = '' }: Fingerprint): string =>
  normalizeHeader(member.replace(/\.\w+(\/.*)?$/, '').replace(/^.*\/|\(\d+\)/g, '')).replace(
    /^(plan(ilha)?|sheet|folha|tabela|dados)_?\d*$|_?(copia(_de)?|copy(_of)?|backup|bkp)_?/g,
    '',
  )

/** Two months may have the same payroll, and two schools the same menu. */
const isCopyOf = (table: Fingerprint, other: Fingerprint): boolean =>
  sameNames(table, other) &&
  table.rows === other.rows &&
  table.hashes.own.some((hash) => other.hashes.own.includes(hash)) &&
  (subjectOf(table) === subjectOf(other) || !subjectOf(table) || !subjectOf(other))

/** Two tables may well have one sum, as revenue and spending do, so a name such as `Geral` is not enough. */
const maySummarise = (table: Fingerprint, other: Fingerprint): boolean =>
  /resumo|consolid|summary/.test(subjectOf(table)) &&
  table.rows < other.rows &&
  table.names.every((name) => !name || other.names.includes(name))

function gathers(table: Fingerprint, others: readonly Fingerprint[]): boolean {
  const parts = others.filter(
    ({ names }) => 3 * names.filter((name) => table.names.includes(name)).length >= 2 * names.length,
  )
  const [only] = parts.length === 1 ? parts : []
  if (parts.length === 0 || (only && !maySummarise(table, only))) return false
  const hasTheirRows = (way: number): boolean =>
    table.hashes.shared.includes(sumOf(parts, ({ hashes }) => hashes.shared[way] as number))
  if (
    !only &&
    table.rows === sumOf(parts, ({ rows }) => rows) &&
    table.hashes.shared[0] !== 0 &&
    [0, 1].some(hasTheirRows)
  )
    return true
  const names = table.names.filter(
    (name) => !/^(id|cod|ano|mes)(_|$)/.test(name) && parts.every((part) => part.names.includes(name)),
  )
  const hasTheirSums = (way: number): boolean =>
    parts
      .reduce((sums, part) => sums.add(part.summary(names, way)), new Sums(names.length))
      .areTotalledBy(table.summary(names, way), () => false)
  return summariesAmong([table, ...others].map(({ member }) => member))[0] === true && [0, 1].some(hasTheirSums)
}

/** By position: true for each table whose rows the others already have. */
export function repeatsAmong(tables: readonly (Fingerprint | undefined)[]): boolean[] {
  const kept = new Set(tables.flatMap((table) => (table?.rows ? [table] : [])))
  const othersThan = (table: Fingerprint): Fingerprint[] => [...kept].filter((other) => other !== table)
  for (const table of [...kept].reverse())
    if (othersThan(table).some((other) => isCopyOf(table, other))) kept.delete(table)
  for (const table of kept) if (gathers(table, othersThan(table))) kept.delete(table)
  return tables.map((table) => Boolean(table?.rows && !kept.has(table)))
}
