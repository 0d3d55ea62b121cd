// A question as a form asks it, and its answer as a page shows it.

import type { Message, Warned } from '../../platform/index.js'
import type { Labels } from '../tables/files-held.js'
import { type Filter, spellWish, type Wish } from '../tables/filters.js'
import type { TabOptions } from '../tables/request.js'
import type { Subject, SubjectPart } from '../tables/subject.js'
import type { Interval } from '../tables/weights.js'
import type { Held } from '../views/stored.js'

export interface Question {
  /** A ready view or a dataset. */
  readonly subject: string
  readonly rows?: readonly string[]
  readonly columns?: string
  /** As `tabulate` takes them. Default: the count. */
  readonly measures?: readonly string[]
  /** In place of the measures. */
  readonly indicator?: string
  readonly filters?: readonly Pick<Wish, 'name' | 'operator' | 'value'>[]
  readonly allRows?: boolean
  readonly unclassified?: TabOptions['unclassified']
}

export type Label = string | number | boolean | null

export interface ShownTable {
  readonly headings: readonly Message[]
  /** How many of the columns are labels. */
  readonly labels: number
  readonly rows: readonly (readonly Label[])[]
  readonly total?: readonly Label[]
  /** For each row, its columns whose rates come from few cases. */
  readonly few?: readonly (readonly number[])[]
}

/** A variable of the rows or the columns. A name and its code are one. */
export interface Dimension {
  readonly name: string
  readonly title: Message
  /** Its categories follow one another, as ages do. Others are drawn by size. */
  readonly isOrdered: boolean
  readonly isTime: boolean
}

/** One number of the table. */
export interface Point {
  /** One for each dimension. Null stands for the unclassified. */
  readonly keys: readonly Label[]
  readonly names: readonly string[]
  /** Among the measures. */
  readonly measure: number
  readonly value: number | null
  readonly interval?: Interval | null
  readonly isFew?: boolean
}

/** What a table and an indicator both come down to, and what charts and maps are made from. */
export interface Figures extends Warned {
  readonly subject: Subject
  readonly filters: readonly Filter[]
  readonly title: Message
  readonly table: ShownTable
  readonly dimensions: readonly Dimension[]
  /** Where `isAdditive`, a place that has no point has zero. */
  readonly measures: readonly { readonly title: Message; readonly isAdditive: boolean }[]
  readonly points: readonly Point[]
  /** Whether the lake has the period and the state of these labels. Undefined for a user's table. */
  readonly covers?: (labels: Labels) => boolean
  readonly held: readonly Omit<Held, 'rows'>[]
  readonly gaps: readonly Message[]
  readonly parts: readonly SubjectPart[]
  /** The variables as `tabulate` or `computeIndicator` was given them. */
  readonly by: readonly string[]
  readonly sql: string
}

export const whereOf = ({ subject, filters = [] }: Question): string[] =>
  filters.map((wish) => spellWish({ ...wish, isWhole: !subject.startsWith('br.') && /\p{L}/u.test(wish.value) }))

export const labelsOfPoint = (dimensions: readonly Dimension[], { keys }: Point): Labels =>
  Object.fromEntries(dimensions.map(({ name }, at) => [name, keys[at]]))
