import type { Catalogue } from './messages/catalogue.js'
import type { ParamsOf } from './messages/entry.js'
import { bare, type Message, type MessageId, msg, verbatim } from './messages/message.js'
import { templateOf } from './messages/render.js'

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
  /** A file has the name or the rows of an earlier one, and may be more data or a correction. */
  | 'same-name'
  /** Two files have the same rows, and neither can take the other's place. */
  | 'repeated-rows'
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

/** The next step after a failure or a mistake. */
export interface Hinted {
  readonly hint?: string
  readonly hintMessage?: Message
}

export const hinted = (hint: Message | undefined): Hinted =>
  hint ? { hint: hint.message, hintMessage: bare(hint) } : {}

/** An error as plain data, which crosses threads and processes and appears in JSON reports. */
export interface Failure extends Message, Hinted {
  readonly code: ErrorCode
  /** Only for failures that nobody expected. */
  readonly stack?: string
}

interface Details {
  readonly code: ErrorCode
  readonly hint?: string | Message
  /** It wins over `hint`, so that a failure can be the details of another. */
  readonly hintMessage?: Message
  readonly cause?: unknown
}

/** An expected failure: the message names the file and the cause, and the hint gives the next step. */
export class LagoaError extends Error implements Failure {
  override readonly name = 'LagoaError'
  readonly code: ErrorCode
  readonly id: Message['id']
  readonly params: Message['params']
  readonly hint: string | undefined
  readonly hintMessage: Message | undefined

  /** Each program is a bundle, so a plug-in or a source's reader has a copy of this class of its own. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: it may be a subclass, which keeps the usual test.
    const { prototype } = this
    if (prototype === LagoaError.prototype) return value instanceof Error && value.name === 'LagoaError'
    return Object.prototype.isPrototypeOf.call(prototype, value as object)
  }

  /** Plain text is for plug-ins. Lagoa's own errors take a message of the catalogue. */
  constructor(text: string | Message, { code, hint, hintMessage, cause }: Details) {
    const { id, params, message } = verbatim(text)
    super(message, { cause })
    this.code = code
    this.id = id
    this.params = params
    this.hintMessage = hintMessage ?? (hint ? bare(verbatim(hint)) : undefined)
    this.hint = this.hintMessage?.message
  }
}

type ParamsOfEntry<Id> = Id extends MessageId ? ParamsOf<Catalogue[Id]['en']> : unknown
type WithHint<Id extends string> = ParamsOfEntry<Id> & ParamsOfEntry<`${Id}-hint`>

type More = Message | { readonly cause: unknown; readonly hint?: Message }

/** An error of the catalogue. Its hint is the entry `<id>-hint`, with the same parameters, unless it is given one. */
export function errorOf<Id extends MessageId>(
  code: ErrorCode,
  id: Id,
  ...[params = {}, more]: keyof WithHint<Id> extends never ? [object?, More?] : [WithHint<Id>, More?]
): LagoaError {
  const own = (entry: string): Message | undefined => {
    const template = templateOf(entry, 'en')
    const taken = Object.entries(params).filter(([name]) => new RegExp(`{${name}[,}]`).test(template ?? ''))
    return template ? msg(entry as 'text.own', Object.fromEntries(taken) as never) : undefined
  }
  const { cause, hint = own(`${id}-hint`) } = more && 'cause' in more ? more : { cause: undefined, hint: more }
  return new LagoaError(own(id) as Message, { code, hint, cause })
}

export const DAMAGED_FILE_HINT: Message = msg('hint.damaged-file')

/** The words of an error as they came, for those of other programs. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** `ENOENT` and the like, if the error came from the operating system. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error ? (error as NodeJS.ErrnoException).code : undefined
}

/** Any error as a message, to be quoted in another. */
export function describeError(error: unknown): Message {
  if (error instanceof LagoaError) return bare(error)
  const code = systemCode(error)
  if (!code) return verbatim(messageOf(error))
  const { syscall: call = '', ...place } = error as NodeJS.ErrnoException & Partial<Record<string, string>>
  const address = [place.hostname ?? place.address, place.port].filter(Boolean).join(':')
  const path = [place.path ?? address, place.dest].filter(Boolean).join(' → ')
  return msg('system.refused', { code, cause: msg('system.cause', { code, call }), hasPath: path !== '', path })
}

const SYSTEM_HINTS = {
  ENOSPC: 'system.no-space',
  EACCES: 'system.no-access',
  EPERM: 'system.no-access',
  EBUSY: 'system.held-open',
  EROFS: 'system.read-only',
  EDQUOT: 'system.no-quota',
  ENOTDIR: 'system.wrong-kind',
  EISDIR: 'system.wrong-kind',
  EEXIST: 'system.wrong-kind',
  ENOENT: 'system.absent',
} as const satisfies Record<string, MessageId>

export function toFailure(error: unknown): Failure {
  const message = describeError(error)
  if (error instanceof LagoaError) {
    const isTraced = error.code === 'crashed' || error.code === 'internal'
    return { code: error.code, ...message, ...hinted(error.hintMessage), ...(isTraced && { stack: error.stack }) }
  }
  // V8 sets aside 10 GB of addresses for each WebAssembly memory, of which it uses little.
  if (/Cannot allocate Wasm memory|could not allocate memory/.test(message.message))
    return toFailure(
      errorOf('limit-exceeded', 'system.address-limit', { setting: 'NODE_OPTIONS=--disable-wasm-trap-handler' }),
    )
  const code = systemCode(error)
  if (!code) return { code: 'internal', ...message, stack: error instanceof Error ? error.stack : undefined }
  const hint = code in SYSTEM_HINTS ? msg(SYSTEM_HINTS[code as keyof typeof SYSTEM_HINTS]) : undefined
  return { code: code === 'ENOSPC' ? 'no-space' : code === 'ENOENT' ? 'not-found' : 'io', ...message, ...hinted(hint) }
}

/** The same failure in other words. */
export const reworded = <Kind extends Message>(failure: Kind, text: Message): Kind => ({
  ...failure,
  id: text.id,
  params: text.params,
  message: text.message,
})

export function fromFailure(failure: Failure): LagoaError {
  const error = new LagoaError(failure, failure)
  if (failure.stack) error.stack = failure.stack
  return error
}
