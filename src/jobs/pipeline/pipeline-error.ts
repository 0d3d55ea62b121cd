import { type Hinted, LagoaError, type Message, msg, type Path } from '../../platform/index.js'

export interface PipelineMistake extends Message, Hinted {
  /** The pipeline file, or the schema file that it names. */
  readonly file: string
  /** Both count from 1. */
  readonly line: number
  readonly column: number
  /** The keys and indexes that lead to it, unless it is in the syntax. */
  readonly path?: Path
}

function spell(text: PipelineMistake): Message {
  const { file, line, column, hintMessage: hint } = text
  const located = msg('pipeline.located', { file, line, column, text })
  return hint ? msg('pipeline.hinted', { located, hint }) : located
}

/** In halves, so that a thousand mistakes do not nest a thousand deep. */
function lines(all: readonly Message[]): Message {
  const half = all.length >> 1
  if (half === 0) return all[0] ?? { message: '' }
  return msg('pipeline.lines', { first: lines(all.slice(0, half)), rest: lines(all.slice(half)) })
}

/** A usage error with every mistake that was found in a pipeline file. */
export class PipelineError extends LagoaError {
  readonly mistakes: readonly PipelineMistake[]

  constructor(mistakes: readonly PipelineMistake[]) {
    const heading = mistakes.length > 1 ? [msg('pipeline.mistakes', { count: mistakes.length })] : []
    super(lines([...heading, ...mistakes.map(spell)]), { code: 'usage' })
    this.mistakes = mistakes
  }
}
