import { type ErrorCode, messageOf } from '../../../platform/errors.js'

export interface SetbackDetails {
  /** Default `transfer-failed`. */
  readonly code?: ErrorCode
  readonly hint?: string
  /** The most tries that it deserves, where that is fewer than usual. */
  readonly tries?: number
  /** What the server asked for, with `Retry-After`. */
  readonly waitMs?: number
  /** The host did not answer at all. */
  readonly isUnreachable?: boolean
  /** The try brought new bytes, so it does not count. */
  readonly madeProgress?: boolean
}

/** Why one try failed, as a clause. */
export class Setback extends Error {
  constructor(
    message: string,
    readonly details: SetbackDetails = {},
  ) {
    super(message)
  }
}

export const absent = (clause: string): Setback => new Setback(clause, { code: 'not-found', tries: 1 })

export const unpublished = (): Setback =>
  new Setback('the server says that it is not published', { code: 'not-published', tries: 1 })

const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/
const UNTRUSTED = /CERT|UNABLE_TO_VERIFY|SELF_SIGNED/

/** For an error of the network, and not of the disk. */
export function connectionSetback(error: unknown, silentSeconds: number): Setback {
  if (error instanceof Setback) return error
  const code = String((error as NodeJS.ErrnoException).code ?? '')
  const message = messageOf(error)
  if (UNREACHABLE.test(code)) return new Setback(`the server cannot be reached (${code})`, { isUnreachable: true })
  if (/TIMEOUT/.test(code) || message.startsWith('Timeout'))
    return new Setback(`the server was silent for ${silentSeconds} s`, {
      isUnreachable: !/BODY|data/.test(code + message),
    })
  if (!UNTRUSTED.test(code)) return new Setback(`the connection was cut off (${code || message})`)
  const hint = 'If you trust the authority that issued it, give its certificate with --ca-file.'
  return new Setback(`its certificate cannot be verified (${code})`, { tries: 1, hint })
}
