// How a repair is worded, so that its paths can be copied and its commands pasted as they stand.
import { allOf, commandOf, type Message, msg, someOf } from '../../platform/index.js'

/** The folders of one audit. */
export interface Folders {
  readonly lakeDir: string
  readonly inputDir: string | undefined
}

export interface Steps {
  /** The files whose rows leave the lake for good. */
  readonly losing?: readonly (string | Message)[]
  readonly outOfInput?: readonly string[]
  readonly outOfLake?: readonly string[]
  /** What else is to be done by hand. */
  readonly byHand?: Message
  readonly commands?: readonly string[]
}

export const buildCommand = (lakeDir: string, inputDir: string, source: string, ...flags: string[]): string =>
  commandOf('lake', 'build', '--input', inputDir, '--lake', lakeDir, '--sources', source, ...flags)

/** `aim` starts the sentence. Commands end it, one on each line, since no separator suits every shell. */
export function repairText(aim: Message, steps: Steps): Message {
  const { losing = [], outOfInput = [], outOfLake = [], byHand, commands = [] } = steps
  const actions = [
    ...(outOfInput.length > 0 ? [msg('repair.out-of-input', { paths: allOf(outOfInput) })] : []),
    ...(outOfLake.length > 0 ? [msg('repair.out-of-lake', { paths: allOf(outOfLake) })] : []),
    ...(byHand ? [byHand] : []),
    ...(commands.length > 0 ? [msg('repair.run', { commands: commands.join('\n') })] : []),
  ].map((action, at) => (at > 0 ? msg('repair.then', { action }) : action))
  return losing.length > 0
    ? msg('repair.steps-with-loss', { aim, lost: someOf([...new Set(losing)]), actions })
    : msg('repair.steps', { aim, actions })
}
