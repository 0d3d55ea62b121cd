// From the label columns of a result to its dimensions.

import { type Message, msg, verbatim } from '../../platform/index.js'
import { stateNamed } from '../tables/files-held.js'
import { folded, isNumber, type Subject } from '../tables/subject.js'
import { UNCLASSIFIED } from '../tables/table-sql.js'
import type { Dimension, Label, Point } from './question.js'
import { titlesOf } from './titles.js'

const TIME = /^(ano|mes|trimestre|semestre)(_arquivo)?$/

export interface Dimensions {
  readonly dimensions: readonly Dimension[]
  /** `labels` are in the order of the columns that were given. */
  labelsOf(labels: readonly Label[]): Pick<Point, 'keys' | 'names'>
}

/** `groups` has the columns of each variable, as `columnsShowing` gives them. */
export function dimensionsOf(groups: readonly (readonly string[])[], subject: Subject): Dimensions {
  const [titles, columns] = [titlesOf(subject), groups.flat()]
  const dimensions = groups.map(([name = '']): Dimension => {
    const column = subject.columns.get(name)
    const isTime = column ? TIME.test(name) || /^(date|timestamp)/.test(column.type) : /^(ano|mes)\b/.test(folded(name))
    const isOrdered = column
      ? isNumber(column) || /^(faixa|escolaridade|porte)/.test(name)
      : !/munic|\buf\b/i.test(name)
    return { name, title: titles.get(name) ?? verbatim(name), isTime, isOrdered: isOrdered || isTime }
  })
  const places = groups.map((group) => group.map((name) => columns.indexOf(name)))
  const known = (label: Label | undefined): Label => (label === UNCLASSIFIED || label === undefined ? null : label)
  return {
    dimensions,
    labelsOf(labels) {
      const pairs = places.map(([first = 0, second], at): [Label, string] => {
        const [own, other] = [known(labels[first]), second === undefined ? null : known(labels[second])]
        const identity = subject.columns.get(groups[at]?.[0] ?? '')?.identity
        if (!identity || other === null) return [own, own === null ? UNCLASSIFIED : `${own} ${other ?? ''}`.trim()]
        const state = stateNamed(identity, other)
        const name = String(state && /^\d\d0000$/.test(String(own)) ? 'Município ignorado' : (own ?? other)).replace(
          ` (${other})`,
          '',
        )
        return [other, state && own !== null ? `${name}/${state}` : name]
      })
      return { keys: pairs.map(([key]) => key), names: pairs.map(([, name]) => name) }
    },
  }
}

/** A second column is headed by what it adds. */
export const headingsOf = (groups: readonly (readonly string[])[], titles: ReadonlyMap<string, Message>): Message[] =>
  groups.flatMap((group) =>
    group.map((name, at) =>
      at === 0
        ? (titles.get(name) ?? verbatim(name))
        : msg(name.endsWith('_descricao') ? 'question.name' : 'question.code'),
    ),
  )
