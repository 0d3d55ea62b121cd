// How every report shows its warnings: like ones together, and no kind left out.
import { groupBy, type Message, type Param } from '../platform/index.js'
import { say, tell } from './language.js'

export interface OwnedWarning {
  /** Its `source/dataset`, or its source if it is about no one dataset. */
  readonly owner: string
  readonly warning: Message
}

export const ofOwner = (owner: string, warnings: readonly Message[]): OwnedWarning[] =>
  warnings.map((warning) => ({ owner, warning }))

/** The same fault in another column, rule or dataset is another warning. In another file it is not. */
const SUBJECTS = ['column', 'columns', 'name', 'rule', 'dataset', 'datasetId']

const isPhrase = (param: Param): param is Message => /^(?!list\.)./.test((param as Message).id ?? '')

/** An id may be only a frame, such as `label: text`, so those inside it count too. A text with no id is like no other. */
function likeness({ id, params = {}, message }: Message): unknown {
  if (id === undefined || id === 'text.own') return message
  if (id === 'text.about') return likeness(params.text as Message)
  return [id, SUBJECTS.map((name) => params[name]), Object.values(params).filter(isPhrase).map(likeness)]
}

/** How much was lost, by a warning that says so. */
const lossOf = ({ warning: { params = {} } }: OwnedWarning): number =>
  Number(params.share ?? params.rejected ?? params.nulls ?? 0)

/** Of each owner's like warnings, the worst and how many more there are. */
export function warningLines(
  all: readonly OwnedWarning[],
  verbose = false,
  headed = (text: string): string => say('report.warning', { text }),
): string[] {
  const groups = groupBy(all, ({ owner, warning }) => JSON.stringify([owner, likeness(warning)]))
  return [...groups.values()].flatMap((alike) => {
    const lines = (verbose ? alike : alike.toSorted((a, b) => lossOf(b) - lossOf(a)).slice(0, 1)).map(
      ({ owner, warning }) => headed(`${owner}: ${tell(warning)}`),
    )
    const more = alike.length - lines.length
    return more > 0 ? [...lines, `  ${say('report.more-alike', { more })}`] : lines
  })
}
