export type ErrorCode =
  /** An argument or option that cannot be right. The command exits 2. */
  | 'usage'
  | 'not-found'
  | 'truncated-source'
  | 'corrupt-source'
  | 'unsupported-format'
  /** The file can be read in two ways, and the choice is the user's. */
  | 'ambiguous-source'
  | 'contract-violation'
  /** The data breaks a quality rule whose action is `fail`. */
  | 'gate-failed'
  /** The file is sound, but was to be published together with one that failed. */
  | 'held-back'
  | 'limit-exceeded'
  | 'invalid-lake'
  /** Going on would overwrite or double data. */
  | 'conflict'
  /** A file has the name of an earlier one, and may be more data or a correction. */
  | 'same-name'
  /** A revision has lost so much that it looks like a failed download. */
  | 'lost-rows'
  | 'missing-dependency'
  | 'broken-plugin'
  | 'query-failed'
  /** A server refuses this client. */
  | 'blocked'
  | 'not-published'
  | 'transfer-failed'
  | 'no-space'
  /** A task's process died. */
  | 'crashed'
  /** A task keeps the failure that it had before its run was interrupted. */
  | 'failed-earlier'
  | 'interrupted'
  | 'io'
  | 'internal'

/** An error as plain data, which crosses threads and processes and appears in JSON reports. */
export interface Failure {
  readonly code: ErrorCode
  readonly message: string
  readonly hint?: string
  /** Only for failures that nobody expected. */
  readonly stack?: string
}

/** An expected failure: the message names the file and the cause, and the hint gives the next step. */
export class LagoaError extends Error {
  override readonly name = 'LagoaError'
  readonly code: ErrorCode
  readonly hint: string | undefined

  constructor(message: string, details: { code: ErrorCode; hint?: string; cause?: unknown }) {
    super(message, { cause: details.cause })
    this.code = details.code
    this.hint = details.hint
  }
}

export const DAMAGED_FILE_HINT = 'Download the file again, or exclude it if the published copy is damaged.'

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** `ENOENT` and the like, if the error came from the operating system. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error ? (error as NodeJS.ErrnoException).code : undefined
}

export function toFailure(error: unknown): Failure {
  const message = messageOf(error)
  if (error instanceof LagoaError) {
    const isTraced = error.code === 'crashed' || error.code === 'internal'
    return { code: error.code, message, hint: error.hint, ...(isTraced && { stack: error.stack }) }
  }
  const code = systemCode(error)
  if (code === 'ENOSPC') return { code: 'no-space', message, hint: 'Free some disk space and run the command again.' }
  if (code) return { code: code === 'ENOENT' ? 'not-found' : 'io', message }
  return { code: 'internal', message, stack: error instanceof Error ? error.stack : undefined }
}

export function fromFailure(failure: Failure): LagoaError {
  const error = new LagoaError(failure.message, failure)
  if (failure.stack) error.stack = failure.stack
  return error
}
