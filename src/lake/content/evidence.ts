// Adds up what one raw file's content says of its name. The build gives it row groups as they are encoded, and the
// audit as they are stored, so both come to the same verdict.

import { type Message, msg, sumOf } from '../../platform/index.js'
import { boundsIn, type Chunk, countValues, isCountable } from '../../tables/index.js'
import type { Counts } from '../footer-keys.js'
import type { Header } from '../state/stored-files.js'
import { otherTableIn } from './layouts.js'
import { type Place, type Reading, readValue } from './readings.js'
import { type Clue, MEMBER_NAME, type Signs } from './signs.js'

/** Of all the file's rows, so blanks and unknown codes count for the name. */
const NEARLY_ALL = 0.9

export type ChunkOf = (column: string) => Chunk | undefined

/** Returns the rows that agree with the name, and adds the others to `against`, by what they show. */
function weigh(clue: Clue, chunk: Chunk | undefined, place: Place, against?: Count['against']): number {
  const bounds = chunk && isCountable(chunk.type) && boundsIn(chunk)
  if (!bounds) return 0
  // This settles nearly every row group without reading a value, and can only err in the name's favour.
  const [least, greatest] = bounds
  if (readValue(clue, least, place)?.agrees && (greatest === least || readValue(clue, greatest, place)?.agrees))
    return chunk.rows - (chunk.statistics.nulls ?? 0)
  let agreeing = 0
  for (const [value, rows] of countValues(chunk)) {
    const reading = readValue(clue, value, place)
    if (reading?.agrees) agreeing += rows
    else if (reading) against?.set(reading.shows, (against.get(reading.shows) ?? 0) + rows)
  }
  return agreeing
}

/** A national file has no state to be held against. */
const bearsOn = (clue: Clue, { states }: Place): boolean =>
  states !== undefined || 'foreign' in clue || !clue.forms.startsWith('U')

interface Count {
  readonly clue: Clue
  readonly against: Map<Reading['shows'], number>
  /** The rows that agree with the name in each column of `unless`. */
  readonly excused: number[]
}

export class Evidence {
  readonly #counts: readonly Count[]
  readonly #differing = new Map<string, number>()
  #otherTable: Message | undefined
  #rows = 0
  #tables = 0

  constructor(private readonly signs: Signs) {
    this.#counts = signs.clues?.map((clue) => ({ clue, against: new Map(), excused: [] })) ?? []
  }

  addHeader(header: Header): void {
    this.#otherTable ??= otherTableIn(this.signs, header)
  }

  /** `key` is its file key, which may end in the name of its member. */
  addTable(place: Place, key: string, failedValues: Counts): void {
    this.#tables++
    for (const name of this.signs.repeatedKeys ?? [])
      this.#differing.set(name, (this.#differing.get(name) ?? 0) + (failedValues[name] ?? 0))
    for (const { clue, against } of this.#counts) {
      const reading = clue.column === MEMBER_NAME ? readValue(clue, key.split('__')[1] ?? '', place) : undefined
      if (reading && !reading.agrees) against.set(reading.shows, (against.get(reading.shows) ?? 0) + 1)
    }
  }

  addRows(place: Place, rows: number, chunkOf: ChunkOf): void {
    this.#rows += rows
    for (const { clue, against, excused } of this.#counts) {
      if (!bearsOn(clue, place) || 2 * weigh(clue, chunkOf(clue.column), place, against) > rows) continue
      for (const [at, column] of (('unless' in clue && clue.unless) || []).entries())
        excused[at] = (excused[at] ?? 0) + weigh(clue, chunkOf(column), place)
    }
  }

  #inRows(count: number): Message {
    const rows = this.#rows
    return count < rows ? msg('content.in-some-rows', { count, rows }) : msg('content.in-all-rows', { rows })
  }

  #verdictOn({ clue, against, excused }: Count): Message | undefined {
    if (against.size === 0) return undefined
    const isOfTables = clue.column === MEMBER_NAME
    const count = sumOf(against.values(), Number)
    if (count < NEARLY_ALL * (isOfTables ? this.#tables : this.#rows)) return undefined
    if (excused.some((rows) => 2 * rows > this.#rows)) return undefined
    const [[value]] = [...against].sort((a, b) => b[1] - a[1]) as [[Reading['shows'], number]]
    const commonest =
      typeof value === 'number' ? msg('content.month', { month: String(value).padStart(2, '0') }) : value
    const shows = against.size > 1 ? msg('content.or-others', { commonest, others: against.size - 1 }) : commonest
    return isOfTables
      ? msg('content.members-show', { shows })
      : msg('content.column-shows', { column: clue.column, shows, inRows: this.#inRows(count) })
  }

  /** What the content shows, if it contradicts the name. */
  get contradiction(): Message | undefined {
    if (this.#otherTable) return this.#otherTable
    const verdicts = this.#counts.flatMap((count) => this.#verdictOn(count) ?? [])
    for (const [key, count] of this.#differing)
      if (count > 0 && count >= NEARLY_ALL * this.#rows)
        verdicts.push(msg('content.key-differs', { key, inRows: this.#inRows(count) }))
    return verdicts.length > 0 ? verdicts.reduce((first, rest) => msg('content.both', { first, rest })) : undefined
  }
}
