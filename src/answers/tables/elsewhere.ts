// A state's files go either by residence or by occurrence. By the other place, a state with no files of its own would
// have only the few who travelled.
import { groupBy } from '../../platform/index.js'
import type { View } from '../../sources/index.js'
import { quoteLiteral } from '../../tables/index.js'
import { isPlace, statesLacking } from '../views/other-place.js'
import { heldIn } from '../views/stored.js'
import type { Filter } from './filters.js'
import type { Subject } from './subject.js'

/** `shown` are the variables of its rows and columns. A filter that only leaves places out chooses no files. */
export function isByOtherPlace(view: View, shown: readonly string[], filters: readonly Filter[]): boolean {
  const hasPlace = (some: readonly Filter[], isFiled: boolean): boolean =>
    [...shown, ...some.map(({ column }) => column)].some((name) => isPlace(view, name, isFiled))
  const choices = filters.filter(({ isOpen }) => !isOpen)
  return 'uf_ocorrencia' in view.columns && hasPlace(filters, false) && !hasPlace(choices, true)
}

/** For a table by the other place: the conditions that leave out the states whose own files the lake lacks. */
export function ownStatesSql({ view, parts }: Subject): string[] {
  const files = parts().flatMap(({ dataset, regions }) => heldIn(dataset, regions))
  const column = view?.isFiledByOccurrence ? 'uf' : 'uf_ocorrencia'
  const period = files.some(({ month }) => month) ? '100 * ano_arquivo + mes_arquivo' : '100 * ano_arquivo'
  const periods = groupBy(files, ({ year, month }) => 100 * year + (month || 0))
  const alike = groupBy(periods, ([, some]) => statesLacking(some).map(quoteLiteral).join(', '))
  return Array.from(alike).flatMap(([states, some]) => {
    const when = alike.size > 1 ? `${period} IN (${some.map(([key]) => key).join(', ')}) AND ` : ''
    return states ? `(${when}${column} IN (${states})) IS NOT TRUE` : []
  })
}
