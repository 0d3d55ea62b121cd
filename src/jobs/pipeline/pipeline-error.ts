import { LagoaError } from '../../platform/errors.js'

export interface PipelineMistake {
  /** The pipeline file, or the schema file that it names. */
  readonly file: string
  /** Both count from 1. */
  readonly line: number
  readonly column: number
  readonly message: string
  readonly hint?: string
}

const spell = ({ file, line, column, message, hint }: PipelineMistake): string =>
  `${file}:${line}:${column}: ${message}${hint ? `\n  ${hint}` : ''}`

/** A usage error with every mistake that was found in a pipeline file. */
export class PipelineError extends LagoaError {
  readonly mistakes: readonly PipelineMistake[]

  constructor(mistakes: readonly PipelineMistake[]) {
    const heading = mistakes.length > 1 ? [`${mistakes.length} mistakes`] : []
    super([...heading, ...mistakes.map(spell)].join('\n'), { code: 'usage' })
    this.mistakes = mistakes
  }
}
