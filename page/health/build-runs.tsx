import { type ReactNode, useContext } from 'react'
import type { BuildRun } from '../../src/jobs/build/run-history.js'
import { count, moment, say, size } from '../language.js'
import { Command } from '../parts/controls.js'
import { Badge, Empty, Working } from '../parts/notices.js'
import { Table } from '../parts/table.js'
import { PlaceContext } from '../place.js'

const STATES = {
  running: ['', say('running', 'em andamento')],
  ok: ['good', say('finished', 'concluída')],
  failed: ['bad', say('with errors', 'com erros')],
  interrupted: ['warn', say('interrupted', 'interrompida')],
} as const
const STEPS = {
  checking: say('checking', 'conferindo'),
  converting: say('converting', 'convertendo'),
  finishing: say('finishing', 'finalizando'),
}

const shareOf = ({ doneBytes, totalBytes }: { doneBytes: number; totalBytes: number }): number | undefined =>
  totalBytes > 0 ? doneBytes / totalBytes : undefined

function Live({ progress }: BuildRun): ReactNode {
  if (!progress)
    return (
      <div className="card">
        <Working label={say('A build is starting…', 'Uma conversão está começando…')} />
      </div>
    )
  const { doneTasks, totalTasks, doneBytes, totalBytes, running } = progress
  const of = say('of', 'de')
  return (
    <div className="card live">
      <Working
        label={`${doneTasks} ${of} ${totalTasks} ${say('datasets', 'conjuntos')} · ${size(doneBytes)} ${of} ${size(totalBytes)}`}
        share={shareOf(progress)}
      />
      {running.map(({ sourceId, datasetId, step, ...bytes }) => (
        <Working
          key={`${sourceId}/${datasetId}`}
          label={`${sourceId}/${datasetId}: ${STEPS[step]}`}
          share={shareOf(bytes)}
        />
      ))}
    </div>
  )
}

function Failures({ failures }: BuildRun): ReactNode {
  if (failures.length === 0) return null
  return (
    <details>
      <summary>{say('What failed', 'O que falhou')}</summary>
      {failures.map(({ task, message }) => (
        <p key={task} className="told">
          <code>{task}</code> {message}
        </p>
      ))}
    </details>
  )
}

export function BuildRuns({ runs }: { runs: readonly BuildRun[] }): ReactNode {
  const buildCommand = useContext(PlaceContext)?.buildCommand
  if (runs.length === 0) {
    return (
      <Empty title={say('This lake has had no build.', 'Este lake ainda não teve nenhuma conversão.')}>
        <p>
          {say(
            'One that you start in a terminal shows here as it runs.',
            'Uma que você iniciar no terminal aparece aqui enquanto roda.',
          )}
        </p>
        {buildCommand && <Command text={buildCommand} />}
      </Empty>
    )
  }
  const advice = {
    failed: say(
      'To try the failed ones again, run the same build with --retry-errors.',
      'Para tentar de novo o que falhou, rode a mesma conversão com --retry-errors.',
    ),
    interrupted: say(
      'The latest build was interrupted. Run it again, and it goes on from there.',
      'A última conversão foi interrompida. Rode-a de novo e ela continua de onde parou.',
    ),
  }[runs[0]?.state as 'failed']
  return (
    <>
      {runs.map((run) => run.state === 'running' && <Live key={run.id} {...run} />)}
      {advice && <p className="notice warn">{advice}</p>}
      <Table
        className="stacking"
        label={say('Builds', 'Conversões')}
        rows={runs}
        perPage={5}
        keyOf={({ id }) => id}
        columns={[
          { title: say('Started', 'Início'), cell: ({ startedAt, id }) => moment(startedAt) || id },
          {
            title: say('State', 'Situação'),
            cell: (run) => (
              <>
                <Badge tone={STATES[run.state][0]}>{STATES[run.state][1]}</Badge>
                <Failures {...run} />
              </>
            ),
          },
          { title: say('Datasets', 'Conjuntos'), isNumeric: true, cell: ({ tasks }) => count(tasks) },
          {
            title: say('Files converted', 'Arquivos convertidos'),
            isNumeric: true,
            cell: ({ converted }) => count(converted),
          },
          { title: say('Unchanged', 'Inalterados'), isNumeric: true, cell: ({ skipped }) => count(skipped) },
          { title: say('Errors', 'Erros'), isNumeric: true, cell: ({ errors }) => count(errors) },
        ]}
      />
    </>
  )
}
