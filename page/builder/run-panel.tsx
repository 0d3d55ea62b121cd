import type { ReactNode } from 'react'
import type { IngestedDataset } from '../../src/jobs/ingest/options.js'
import type { DeltaOutcome } from '../../src/jobs/pipeline/delta-writer.js'
import type { ErrorCode, Failure } from '../../src/platform/errors.js'
import type { Answers } from '../../src/web/jobs/builder-jobs.js'
import { count, counted, say } from '../language.js'
import { Figures, Rejects } from '../parts/data.js'
import { Problem, Warnings, Working } from '../parts/notices.js'
import { linkTo } from '../route.js'
import type { Action } from '../use-job.js'
import { summaryOf } from './outcomes.js'

const STEPS = {
  fetching: say('Fetching the rows…', 'Buscando as linhas…'),
  reading: say('Reading the source…', 'Lendo a fonte…'),
  converting: say('Converting…', 'Convertendo…'),
  publishing: say('Publishing…', 'Publicando…'),
  merging: say('Writing the Delta table…', 'Gravando a tabela Delta…'),
}

function Dataset({ dataset, onAnswer }: { dataset: IngestedDataset; onAnswer: (answers: Answers) => void }): ReactNode {
  const { read, written, rejected, dropped, failedValues, skippedFiles, failures, warnings } = summaryOf(dataset)
  const figures: [string, number][] = [
    [say('Rows read', 'Linhas lidas'), read],
    [say('Written', 'Gravadas'), written],
    [say('Rejected', 'Rejeitadas'), rejected],
    [say('Titles, notes and totals', 'Títulos, notas e totais'), dropped],
    [say('Values made null', 'Valores anulados'), [...failedValues.values()].reduce((sum, values) => sum + values, 0)],
  ]
  if (failures.length > 0)
    return failures.map((failure) => <Stop key={failure.message} failure={failure} onAnswer={onAnswer} />)
  return (
    <>
      {skippedFiles < dataset.outcomes.length && (
        <Figures figures={figures.map(([label, value]) => [label, count(value)])} />
      )}
      {skippedFiles > 0 && (
        <p className="muted">{counted(skippedFiles, 'file(s) had not changed.', 'arquivo(s) sem mudança.')}</p>
      )}
      <Rejects rejects={dataset.rejects ?? []} />
      <Warnings messages={warnings} />
    </>
  )
}

function Delta({ inserted, updated, unchanged, deleted, version, warnings }: DeltaOutcome): ReactNode {
  const figures: [string, number][] = [
    [say('Inserted', 'Inseridas'), inserted],
    [say('Updated', 'Atualizadas'), updated],
    [say('Unchanged', 'Inalteradas'), unchanged],
    [say('Deleted', 'Removidas'), deleted],
    [say('Version', 'Versão'), version ?? 0],
  ]
  return (
    <>
      <Figures figures={figures.map(([label, value]) => [label, count(value)])} />
      <Warnings messages={warnings} />
    </>
  )
}

const CHOICES: Partial<Record<ErrorCode, readonly (readonly [string, Answers])[]>> = {
  'same-name': [
    [say('Keep both', 'Manter os dois'), { sameName: 'add' }],
    [say('Replace the earlier file', 'Substituir o arquivo anterior'), { sameName: 'replace' }],
  ],
  'repeated-rows': [[say('Keep both', 'Manter os dois'), { sameName: 'add' }]],
  'lost-rows': [[say('Replace the rows anyway', 'Substituir as linhas mesmo assim'), { force: true }]],
}

/** Where the run has stopped to ask, buttons stand for the options that its hint names. */
function Stop({ failure, onAnswer }: { failure: Failure; onAnswer: (answers: Answers) => void }): ReactNode {
  const choices = CHOICES[failure.code]
  if (!choices) return <Problem failure={failure} />
  return (
    <>
      <Problem failure={{ message: failure.message }} />
      <div className="fields">
        {choices.map(([label, answers]) => (
          <button key={label} type="button" onClick={() => onAnswer(answers)}>
            {label}
          </button>
        ))}
      </div>
    </>
  )
}

export function RunPanel({
  run,
  changes,
  onAnswer,
}: {
  run: Action<'run'>
  changes: ReactNode
  onAnswer: (answers: Answers) => void
}): ReactNode {
  const { isBusy, progress, result, failure } = run
  if (!isBusy && !result && !failure) return null
  return (
    <section className="card" aria-label={say('Run', 'Execução')}>
      {isBusy && changes}
      {isBusy && (
        <Working
          label={progress ? STEPS[progress.step] : say('Starting…', 'Começando…')}
          share={progress?.share}
          onCancel={run.cancel}
        />
      )}
      {failure && <Stop failure={failure} onAnswer={onAnswer} />}
      {result && !isBusy && (
        <>
          <div className="bar">
            <h2 role="status">
              {result.ok ? say('The run is done', 'Execução concluída') : say('The run failed', 'A execução falhou')}
            </h2>
            <div className="fields">
              {result.tables.map(({ name, view }) => (
                <span key={name} className="fields">
                  <a className="button" href={linkTo('lake', { table: name })}>
                    {say('See in the lake', 'Ver no lake')}
                  </a>
                  <a className="button" href={linkTo('query', { view })}>
                    {say('Query', 'Consultar')} <code>{view}</code>
                  </a>
                </span>
              ))}
              <button type="button" className="quiet" onClick={run.clear}>
                {say('Close', 'Fechar')}
              </button>
            </div>
          </div>
          {result.delta && <Delta {...result.delta} />}
          {result.datasets.map((dataset) => (
            <Dataset key={dataset.datasetId} dataset={dataset} onAnswer={onAnswer} />
          ))}
        </>
      )}
    </section>
  )
}
