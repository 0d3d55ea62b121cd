import {
  bare,
  describeError,
  groupBy,
  inRun,
  LagoaError,
  type Message,
  ownText,
  type Warned,
  warned,
} from '../../platform/index.js'
import { Dictionary, KINDS, type Role } from './dictionary.js'
import { openDictionary, type TabOptions } from './request.js'
import { isNumber, type Subject, subjectOf } from './subject.js'

export interface TabVariable {
  readonly name: string
  /** A column, or a variable or sum of the DEF. */
  readonly kind: 'column' | 'def'
  /** A DEF's own. Any variable can also be used in the other roles. */
  readonly roles: readonly (Role | 'measure')[]
  readonly description?: string
  readonly descriptionMessage?: Message
  /** Why it cannot be used. */
  readonly problem?: string
  readonly problemMessage?: Message
}

export interface TabVariables extends Warned {
  readonly def: string | null
  readonly variables: readonly TabVariable[]
}

const ROLES = Object.keys(KINDS) as Role[]

export async function variablesOf(subject: Subject, options: TabOptions): Promise<TabVariables> {
  const columns = Array.from(subject.columns.values(), (column): TabVariable => {
    const text = column.description && ownText(column.description)
    return {
      name: column.name,
      kind: 'column',
      roles: isNumber(column) ? [...ROLES, 'measure'] : ROLES,
      description: text?.message,
      descriptionMessage: text,
    }
  })
  if (!options.def && !Dictionary.isOffered(subject)) return { def: null, variables: columns, ...warned([]) }
  const dictionary = await openDictionary(subject, options).catch((error: unknown) => {
    if (error instanceof LagoaError && !options.def) return error
    throw error
  })
  if (dictionary instanceof LagoaError) {
    const { hintMessage } = dictionary
    return {
      def: null,
      variables: columns,
      ...warned([describeError(dictionary), ...(hintMessage ? [bare(hintMessage)] : [])]),
    }
  }
  dictionary.close()
  const { variables, sums } = dictionary.def
  const listed = Array.from(
    groupBy(variables, (each) => each.name),
    ([name, lines]): TabVariable => {
      const problem = dictionary.obstacle(dictionary.variable(name, 'rows') ?? lines[0])
      const roles = ROLES.filter((role) => lines.some(({ kind }) => KINDS[role].includes(kind)))
      return {
        name,
        kind: 'def',
        roles,
        description: lines[0].field,
        problem: problem?.message,
        problemMessage: problem,
      }
    },
  )
  const summed = sums.map(
    ({ name, field }): TabVariable => ({ name, kind: 'def', roles: ['measure'], description: field }),
  )
  return { def: dictionary.name, variables: [...listed, ...summed, ...columns], ...warned([]) }
}

/** What `tabulate` takes for rows, columns, filters and measures. */
export const listVariables = (
  name: string,
  options: Pick<TabOptions, 'lakeDir' | 'signal' | 'def' | 'where'> = {},
): Promise<TabVariables> => inRun(options, async () => variablesOf(await subjectOf(name, options), options))
