import { type ReactNode, useEffect } from 'react'
import type { AuditReport, Finding, FindingCategory } from '../../src/jobs/audit/report.js'
import type { Message, Param } from '../../src/platform/messages/message.js'
import { counted, rowCount, say, seconds } from '../language.js'
import { Command } from '../parts/controls.js'
import { Badge, Empty, Problem, Warnings, Working } from '../parts/notices.js'
import { usePage } from '../parts/table.js'
import { useAction } from '../use-job.js'

const CATEGORIES: Readonly<Record<FindingCategory, string>> = {
  parquet_corrompido: say('Damaged Parquet', 'Parquet corrompido'),
  membros_divergentes: say('A grouped file disagrees with its footer', 'Arquivo agrupado diverge do rodapé'),
  sem_proveniencia: say('No provenance', 'Sem proveniência'),
  sha256_divergente: say('The raw file has changed', 'O arquivo bruto mudou'),
  origem_sem_bruto: say('The raw file is gone', 'O arquivo bruto sumiu'),
  origem_superada: say('There is a newer raw file', 'Há um arquivo bruto mais novo'),
  origem_fora_do_ledger: say('The origin is not in the ledger', 'Origem fora do ledger'),
  versao_duplicada: say('The same rows twice', 'As mesmas linhas duas vezes'),
  sem_parquet: say('A raw file is not in the lake', 'Arquivo bruto fora do lake'),
  particao_mista: say('Mixed partitions', 'Partições misturadas'),
  tmp_sobrando: say('Leftover temporary files', 'Sobraram arquivos temporários'),
  fora_do_layout: say('Out of place', 'Fora do lugar'),
  leitores: say('A reader fails or disagrees', 'Um leitor falha ou diverge'),
}

/** The commands that a repair quotes, at any depth. */
function commandsIn(param: Param): string[] {
  if (Array.isArray(param)) return param.flatMap(commandsIn)
  const { id, params = {} } = param as Message
  return id === 'repair.run' ? [String(params.commands)] : Object.values(params).flatMap(commandsIn)
}

function FindingCard({ category, path, message, repair, repairMessage }: Finding): ReactNode {
  const command = commandsIn(repairMessage).at(-1)
  const [steps = repair, after] = command ? repair.split(command) : []
  return (
    <article className="card">
      <h3>
        {CATEGORIES[category]} <Badge tone="bad">{category}</Badge>
      </h3>
      <p>
        <code className="long">{path}</code>
      </p>
      <p className="told">{message}</p>
      <p className="told muted">{steps}</p>
      {command && <Command text={command} />}
      {after && <p className="told muted">{after}</p>}
    </article>
  )
}

function Report({ ok, counts, findings, warnings, notes, checks, seconds: took }: AuditReport): ReactNode {
  const { shown, pager } = usePage(findings, 20)
  const remarks = usePage([...notes, ...warnings.map(({ message }) => message)], 20)
  const total = notes.length + warnings.length
  return (
    <>
      <p className={`notice ${ok ? 'good' : 'bad'}`} role="status">
        <strong>
          {ok ? say('No findings.', 'Nenhum achado.') : `${counted(counts.findings, 'finding(s)', 'achado(s)')}.`}
        </strong>{' '}
        {`${counted(counts.parquets, 'Parquet(s)', 'Parquet(s)')} · ${rowCount(counts.rows)} · ${seconds(took)}. `}
        {!checks.leitores.startsWith('ok') &&
          say(
            'The full audit also has other readers open each dataset.',
            'A auditoria completa também abre cada conjunto com outros leitores.',
          )}
      </p>
      {shown.map((finding) => (
        <FindingCard key={`${finding.category} ${finding.path} ${finding.message}`} {...finding} />
      ))}
      {pager}
      {total > 0 && (
        <details>
          <summary>{counted(total, 'warning(s)', 'aviso(s)')}</summary>
          <Warnings messages={remarks.shown} />
          {remarks.pager}
        </details>
      )}
    </>
  )
}

/** It waits for a build to end, whose unfinished files would all be findings. */
export function Audit({ hasInput, isBuilding }: { hasInput: boolean; isBuilding: boolean | undefined }): ReactNode {
  const { start, cancel, clear, isBusy, progress, result, failure } = useAction('audit')
  useEffect(() => {
    if (isBuilding === false) void start({ readers: false })
    else clear()
  }, [isBuilding, start, clear])
  return (
    <section>
      <div className="bar">
        <h2>{say('Audit', 'Auditoria')}</h2>
        <div className="fields">
          <button type="button" disabled={isBusy || isBuilding} onClick={() => start({ readers: false })}>
            {say('Check again', 'Conferir de novo')}
          </button>
          <button type="button" disabled={isBusy || isBuilding} onClick={() => start({ readers: true })}>
            {say('Full audit', 'Auditoria completa')}
          </button>
        </div>
      </div>
      {!hasInput && (
        <p className="muted">
          {say(
            'The lake is not compared with its raw files, so a missing one cannot be seen. For that, start lagoa ui with --input.',
            'O lake não é comparado com os arquivos brutos, então não dá para ver se falta algum. Para isso, inicie o lagoa ui com --input.',
          )}
        </p>
      )}
      {isBuilding && (
        <Empty
          title={say('The audit starts when the build ends.', 'A auditoria começa quando a conversão terminar.')}
        />
      )}
      {isBusy && (
        <Working
          label={say('Checking…', 'Conferindo…')}
          share={progress?.total ? progress.done / progress.total : undefined}
          onCancel={cancel}
        />
      )}
      {failure?.code === 'not-found' && !hasInput ? (
        <Empty title={say('There is nothing to audit yet.', 'Ainda não há nada para auditar.')} />
      ) : (
        failure && <Problem failure={failure} />
      )}
      {result && !isBusy && <Report {...result} />}
    </section>
  )
}
