import type { ReactNode } from 'react'
import type { Failure } from '../../src/platform/errors.js'
import type { Message, Param } from '../../src/platform/messages/entry.js'
import { percent, say } from '../language.js'
import { linkTo } from '../route.js'

/** The dataset that a message says to download, at any depth. */
function lackedIn(param: Param | undefined): string | undefined {
  if (typeof param !== 'object') return undefined
  if (Array.isArray(param)) return param.map(lackedIn).find(Boolean)
  const { id, params = {} } = param as Message
  return id === 'view.fetch' ? String(params.dataset) : lackedIn(Object.values(params))
}

const DownloadLink = ({ name }: { name: string }): ReactNode => (
  <a href={linkTo('catalogue', { dataset: name })}>{say(`Download ${name}`, `Baixar ${name}`)}</a>
)

/** Where one would give a command that downloads, it gives a link. */
export function Lacks({ messages }: { messages: readonly Message[] }): ReactNode {
  return messages.map((each) => {
    const name = lackedIn(each)
    const hint = (each.id === 'view.fetch' ? each : each.params?.hint) as Message | undefined
    return (
      <p key={each.message} className="notice">
        {name ? each.message.replace(hint?.message ?? '', '') : each.message} {name && <DownloadLink name={name} />}
      </p>
    )
  })
}

export function Problem({
  failure,
  onRetry,
}: {
  failure: Pick<Failure, 'message' | 'hint'> & Partial<Failure>
  onRetry?: () => void
}): ReactNode {
  const [isCancelled, lacked] = [failure.code === 'interrupted', lackedIn(failure.hintMessage)]
  return (
    <div className={`notice ${isCancelled ? '' : 'bad'}`} role="alert">
      <p className="told">{isCancelled ? say('Cancelled.', 'Cancelado.') : failure.message}</p>
      {(lacked || failure.hint) && (
        <p className="told hint">{lacked ? <DownloadLink name={lacked} /> : failure.hint}</p>
      )}
      {onRetry && !lacked && failure.code !== 'usage' && (
        <button type="button" onClick={onRetry}>
          {say('Try again', 'Tentar de novo')}
        </button>
      )}
    </div>
  )
}

export function Warnings({ messages }: { messages: readonly string[] }): ReactNode {
  if (messages.length === 0) return null
  return (
    <ul className="notice warn">
      {[...new Set(messages)].map((message) => (
        <li key={message}>{message}</li>
      ))}
    </ul>
  )
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children}
    </div>
  )
}

export function Working({
  label = say('Reading…', 'Lendo…'),
  share,
  onCancel,
}: {
  label?: string
  share?: number
  onCancel?: () => void
}): ReactNode {
  return (
    <div className="working">
      <span role="status">{label}</span>
      {/* React cannot take a value off the element again. */}
      <progress key={typeof share} value={share} aria-label={label} />
      {share !== undefined && <span>{percent(Math.floor(100 * share) / 100)}</span>}
      {onCancel && (
        <button type="button" onClick={onCancel}>
          {say('Cancel', 'Cancelar')}
        </button>
      )}
    </div>
  )
}

interface Loading<Result> {
  readonly result?: Result
  readonly failure?: Failure
  readonly isBusy: boolean
  reload(): void
  cancel(): void
}

export function Loaded<Result>({
  job,
  children,
}: {
  job: Loading<Result>
  children: (result: Result) => ReactNode
}): ReactNode {
  if (job.failure) return <Problem failure={job.failure} onRetry={job.reload} />
  if (job.result === undefined) return <Working onCancel={job.cancel} />
  return <div aria-busy={job.isBusy}>{children(job.result)}</div>
}

export const Badge = ({
  tone = '',
  children,
}: {
  tone?: 'good' | 'warn' | 'bad' | ''
  children: ReactNode
}): ReactNode => <span className={`badge ${tone}`}>{children}</span>
