import { type ErrorCode, type Message, messageOf, msg } from '../../../platform/index.js'

export interface RetryDetails {
  /** Default `transfer-failed`. */
  readonly code?: ErrorCode
  readonly hint?: Message
  /** The most tries that it deserves, where that is fewer than usual. */
  readonly tries?: number
  /** What the server asked for, with `Retry-After`. */
  readonly waitMs?: number
  /** The host did not answer at all. */
  readonly isUnreachable?: boolean
  /** The try brought new bytes, so it does not count. */
  readonly madeProgress?: boolean
}

/** Why one try failed. `Hosts.persist` decides whether there is another. */
export class RetryableFailure extends Error {
  constructor(
    readonly clause: Message,
    readonly details: RetryDetails = {},
  ) {
    super(clause.message)
  }
}

export const absent = (clause: Message): RetryableFailure =>
  new RetryableFailure(clause, { code: 'not-found', tries: 1 })

export const unpublished = (): RetryableFailure =>
  new RetryableFailure(msg('transfer.not-published'), { code: 'not-published', tries: 1 })

const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/
const UNTRUSTED = /CERT|UNABLE_TO_VERIFY|SELF_SIGNED/

/** For an error of the network, and not of the disk. */
export function connectionFailure(error: unknown, silentSeconds: number): RetryableFailure {
  if (error instanceof RetryableFailure) return error
  const code = String((error as NodeJS.ErrnoException).code ?? '')
  const message = messageOf(error)
  if (UNREACHABLE.test(code))
    return new RetryableFailure(msg('transfer.unreachable', { code }), { isUnreachable: true })
  if (/TIMEOUT/.test(code) || message.startsWith('Timeout'))
    return new RetryableFailure(msg('transfer.silent', { seconds: silentSeconds }), {
      isUnreachable: !/BODY|data/.test(code + message),
    })
  if (!UNTRUSTED.test(code)) return new RetryableFailure(msg('transfer.cut-off', { cause: code || message }))
  const hint = msg('transfer.untrusted-hint')
  return new RetryableFailure(msg('transfer.untrusted', { code }), { tries: 1, hint })
}
