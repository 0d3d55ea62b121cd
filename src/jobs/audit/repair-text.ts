// How a repair is worded, so that its paths can be copied and its commands pasted as they stand.
import { someOf } from '../../platform/collections.js'
import { shellWord } from '../../platform/shell.js'

/** The folders of one audit. */
export interface Folders {
  readonly lakeDir: string
  readonly inputDir: string | undefined
}

export interface Steps {
  /** The files whose rows leave the lake for good. */
  readonly losing?: readonly string[]
  readonly outOfInput?: readonly string[]
  readonly outOfLake?: readonly string[]
  /** What else is to be done by hand. */
  readonly byHand?: string
  readonly commands?: readonly string[]
}

export const ASK_FOR_INPUT = 'audit again with --input, the folder of the raw files: that audit prints the command.'

export const command = (...words: readonly string[]): string => ['lagoa', ...words.map(shellWord)].join(' ')

export const buildCommand = (lakeDir: string, inputDir: string, source: string, ...flags: string[]): string =>
  command('lake', 'build', '--input', inputDir, '--lake', lakeDir, '--sources', source, ...flags)

export const orExcept = (when: string, line: string): string =>
  `${when}, add the line ${line} to a file given to --exceptions.`

/** `aim` starts the sentence. Commands end it, one on each line, since no separator suits every shell. */
export function repairText(aim: string, steps: Steps): string {
  const { losing = [], outOfInput = [], outOfLake = [], byHand, commands = [] } = steps
  const loss = losing.length > 0 ? ` (the rows of ${someOf([...new Set(losing)])} leave the lake)` : ''
  const actions = [
    ...(outOfInput.length > 0 ? [`move ${outOfInput.join(' and ')} out of the input`] : []),
    ...(outOfLake.length > 0 ? [`move ${outOfLake.join(' and ')} out of the lake`] : []),
    ...(byHand ? [byHand] : []),
    ...(commands.length > 0 ? [`run: ${commands.join('\n')}`] : []),
  ]
  return `${aim}${loss}, ${actions.join(', then ')}`
}
