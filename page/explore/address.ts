// A question is its address, so that a link or a reload restores it.

import type { Question } from '../../src/answers/questions/question.js'
import { linkTo } from '../route.js'

export type { Question }
export type Condition = NonNullable<Question['filters']>[number]
export type Display = 'table' | 'chart' | 'map'

export interface Asked extends Question {
  readonly show?: Display
  /** Which of several charts or maps. */
  readonly layer?: string
  /** The table's order: `asc:` or `desc:`, and a heading. */
  readonly sort?: string
}

export function askedIn(details: URLSearchParams): Asked | undefined {
  const one = <Value extends string>(key: string): Value | undefined => (details.get(key) || undefined) as Value
  const filters = details.getAll('where').flatMap((text) => {
    const [, name, operator, value] = /^(.+?)([<>!]?=)(.+)$/s.exec(text) ?? []
    return name && value ? { name, value, operator: operator as Condition['operator'] } : []
  })
  const subject = one('subject')
  return subject === undefined
    ? undefined
    : {
        ...{ subject, indicator: one('indicator'), measures: details.getAll('measure'), filters },
        ...{ rows: details.getAll('rows'), columns: one('columns'), allRows: details.has('all-rows') || undefined },
        ...{ unclassified: one<'list'>('unclassified'), show: one<Display>('show'), layer: one('layer') },
        sort: one('sort'),
      }
}

export function linkToAsked({ measures, filters = [], allRows, ...rest }: Asked): string {
  const where = filters.map(({ name, operator, value }) => name + operator + value)
  return linkTo('explore', { ...rest, measure: measures, where, 'all-rows': allRows ? 'yes' : undefined })
}
