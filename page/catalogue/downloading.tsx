import { type ReactNode, useEffect, useState } from 'react'
import type { StepState } from '../../src/jobs/download/download.js'
import type { Failure } from '../../src/platform/errors.js'
import type { ArgsOf } from '../api.js'
import { linkToAsked } from '../explore/address.js'
import { counted, rowCount, say, sentences, size } from '../language.js'
import { Badge, Problem, Warnings, Working } from '../parts/notices.js'
import { checkLake, useLakeJob } from '../place.js'
import { type Action, useAction } from '../use-job.js'

type Wanted = ArgsOf<'download'>

export interface Download extends Action<'download'> {
  readonly choice?: Wanted
  begin(choice: Wanted): void
}

/** Closing the page stops its jobs, so the browser asks first. */
export function useStaying(isBusy: boolean): void {
  useEffect(() => {
    const ask = (event: Event): void => event.preventDefault()
    if (isBusy) addEventListener('beforeunload', ask)
    return () => removeEventListener('beforeunload', ask)
  }, [isBusy])
}

export function useDownload(): Download {
  const action = useAction('download')
  const [choice, setChoice] = useState<Wanted>()
  useStaying(action.isBusy)
  function begin(wanted: Wanted): void {
    setChoice(wanted)
    action.clear()
    void action.start(wanted).then(checkLake)
  }
  return { ...action, choice, begin }
}

export function sizeText(steps: readonly StepState[]): string {
  const sum = (key: 'files' | 'bytes' | 'unsized' | 'held'): number =>
    steps.reduce((total, step) => total + (step.size?.[key] ?? 0), 0)
  const [files, unsized, held] = [sum('files'), sum('unsized'), sum('held')]
  const bytes =
    unsized === files
      ? say('size unknown', 'tamanho desconhecido')
      : `${unsized > 0 ? say('over ', 'mais de ') : ''}${size(sum('bytes'))}`
  const parts = [
    files > 0 && `${counted(files, 'file(s)', 'arquivo(s)')}, ${bytes}`,
    held > 0 && counted(held, 'already downloaded', 'já baixado(s)'),
  ]
  return parts.filter(Boolean).join('; ') || say('no file', 'nenhum arquivo')
}

function Stage(step: StepState): ReactNode {
  const { stage, progress, rows } = step
  const share = progress?.totalBytes ? progress.doneBytes / progress.totalBytes : undefined
  const bytes = progress?.totalBytes
    ? ` ${size(progress.doneBytes)} ${say('of', 'de')} ${size(progress.totalBytes)}`
    : '…'
  if (stage === 'waiting') return <span className="muted">{say('waiting', 'na fila')}</span>
  if (stage === 'asking') return <span className="muted">{say('asking the publisher…', 'consultando a fonte…')}</span>
  if (stage === 'downloading') return <Working label={say('Downloading', 'Baixando') + bytes} share={share} />
  if (stage === 'converting') return <Working label={say('Converting…', 'Convertendo…')} share={share} />
  if (stage === 'sized') return <span>{sizeText([step])}</span>
  return (
    <span>
      {rows && rows.written > 0 && `${rowCount(rows.written)} `}
      {rows && rows.rejected > 0 && <Badge tone="warn">{counted(rows.rejected, 'rejected', 'rejeitada(s)')}</Badge>}{' '}
      <Badge tone={stage === 'done' ? 'good' : 'bad'}>
        {stage === 'done' ? say('in the lake', 'no lake') : say('incomplete', 'incompleto')}
      </Badge>
    </span>
  )
}

const MOST_FAILURES = 3

export function Failures({ failures }: { failures: readonly Failure[] }): ReactNode {
  const more = failures.length - MOST_FAILURES
  return (
    <>
      {failures.slice(0, MOST_FAILURES).map((failure) => (
        <Problem key={failure.message} failure={failure} />
      ))}
      {more > 0 && (
        <details>
          <summary>{counted(more, 'other failure(s)', 'outra(s) falha(s)')}</summary>
          <Warnings messages={failures.slice(MOST_FAILURES).map(({ message }) => message)} />
        </details>
      )}
    </>
  )
}

export const Steps = ({ steps }: { steps: readonly StepState[] }): ReactNode => (
  <ul className="steps">
    {steps.map((step) => (
      <li key={`${step.sourceId} ${step.datasets}`}>
        <div className="bar">
          <span>
            {step.isOptional ? (
              <>
                <span className="muted">{say('Comes along: ', 'Vem junto: ')}</span>
                {sentences(step.titles)}
              </>
            ) : (
              <strong>{sentences(step.titles)}</strong>
            )}
          </span>
          <Stage {...step} />
        </div>
        <Failures failures={step.failures} />
        <Warnings messages={step.warnings} />
      </li>
    ))}
  </ul>
)

export function Downloading({ choice, isBusy, progress, result, failure, cancel, begin }: Download): ReactNode {
  const { result: offer } = useLakeJob('offer', choice ? { name: choice.name } : null)
  const steps = result ?? progress
  const isDone = result?.every(({ stage }) => stage === 'done')
  const subject = offer?.tables[0] && (offer.views[0]?.name ?? offer.tables[0])
  return (
    <section className="card" aria-label="Download">
      {steps && <Steps steps={steps} />}
      {failure && <Problem failure={failure} />}
      <div className="fields">
        {isBusy && (
          <Working
            label={say('You can use the other screens meanwhile.', 'Enquanto isso, você pode usar as outras telas.')}
            onCancel={cancel}
          />
        )}
        {!isBusy && !isDone && choice && (
          <button type="button" className="primary" onClick={() => begin(choice)}>
            {say('Resume', 'Continuar de onde parou')}
          </button>
        )}
        {!isBusy && subject && (
          <a className={`button ${isDone ? 'primary' : ''}`} href={linkToAsked({ subject })}>
            {say('Explore this data', 'Explorar estes dados')}
          </a>
        )}
      </div>
    </section>
  )
}
