import { type ReactNode, useEffect, useState } from 'react'
import type { Answers } from '../../src/web/jobs/builder-jobs.js'
import { say } from '../language.js'
import { Command, TextArea, TextField } from '../parts/controls.js'
import { Badge, Problem } from '../parts/notices.js'
import { useAction } from '../use-job.js'
import { Chain } from './chain.js'
import { ChangeList, Question, touchesRows } from './changes.js'
import { FilePicker } from './file-picker.js'
import { RunPanel } from './run-panel.js'
import { type Opened, useDraft } from './use-draft.js'

interface Place {
  readonly workDir: string
}

function Editor({
  opened,
  workDir,
  onOpen,
}: Place & { opened: Opened | undefined; onOpen: (opened?: Opened) => void }): ReactNode {
  const draft = useDraft(opened)
  const [answers, setAnswers] = useState<Answers>({})
  const [opening, run] = [useAction('open'), useAction('run')]
  const changes = useAction('changes')
  const [isAsking, setAsking] = useState(false)
  const [isPicking, setPicking] = useState(false)
  const mistakes = draft.showsMistakes ? draft.mistakes : []
  const mayLeave = (): boolean =>
    !draft.hasChanges || confirm(say('Discard the changes that are not saved?', 'Descartar as mudanças não salvas?'))
  useEffect(() => {
    const ask = (event: Event): void => event.preventDefault()
    if (draft.hasChanges || run.isBusy) addEventListener('beforeunload', ask)
    return () => removeEventListener('beforeunload', ask)
  }, [draft.hasChanges, run.isBusy])

  async function open(path?: string): Promise<void> {
    setPicking(false)
    const found = path && (await opening.start({ path }))
    if (found) onOpen({ ...found, path })
  }
  function save(): ReturnType<typeof draft.save> {
    if (!run.isBusy) run.clear()
    setAsking(false)
    return draft.save()
  }
  /** Without answers, it first asks about the rows that the table has. */
  async function saveAndRun(given?: Answers): Promise<void> {
    const saved = await save()
    setAnswers(given ?? {})
    const found = saved && !given ? await changes.start({ path: draft.path }) : undefined
    if (found && touchesRows(found)) setAsking(true)
    else if (saved && (given || found)) await run.start({ path: draft.path, secrets: saved.secrets, ...given })
  }
  return (
    <>
      <div className="bar">
        <h1>{say('Builder', 'Construtor')}</h1>
        <div className="fields">
          <button type="button" disabled={run.isBusy} onClick={() => mayLeave() && onOpen()}>
            {say('New', 'Novo')}
          </button>
          <button type="button" disabled={run.isBusy} onClick={() => mayLeave() && setPicking(true)}>
            {say('Open…', 'Abrir…')}
          </button>
          <TextField
            isBare
            label={say('Pipeline file', 'Arquivo do pipeline')}
            value={draft.path}
            onChange={draft.setPath}
          />
          <span role="status">{draft.command && <Badge tone="good">{say('saved', 'salvo')}</Badge>}</span>
          <button type="button" onClick={save}>
            {say('Save', 'Salvar')}
          </button>
          <button
            type="button"
            className="primary"
            disabled={run.isBusy || changes.isBusy}
            onClick={() => saveAndRun()}
          >
            {say('Save and run', 'Salvar e executar')}
          </button>
        </div>
      </div>
      {[opening.failure, draft.failure, changes.failure].map(
        (failure) => failure && <Problem key={failure.message} failure={failure} />,
      )}
      {mistakes.slice(0, 5).map(({ line, message, hint }) => (
        <Problem
          key={`${line} ${message}`}
          failure={{ message: `${say('Line', 'Linha')} ${line}: ${message}`, hint }}
        />
      ))}
      {isAsking && !draft.hasChanges && changes.result && (
        <Question changes={changes.result} onAnswer={(given) => (given ? saveAndRun(given) : setAsking(false))} />
      )}
      <RunPanel
        run={run}
        changes={changes.result && <ChangeList changes={changes.result} prunes={Boolean(answers.prune)} />}
        onAnswer={(more) => saveAndRun({ ...answers, ...more })}
      />
      <Chain {...{ draft, workDir }} />
      <details open={opened?.mistakes.length ? true : undefined}>
        <summary>YAML</summary>
        <TextArea
          isBare
          label={say('Text of the pipeline', 'Texto do pipeline')}
          rows={Math.min(30, draft.text.split('\n').length + 1)}
          value={draft.text}
          onChange={draft.setText}
        />
        {draft.command && <Command text={draft.command} />}
      </details>
      {isPicking && (
        <FilePicker
          title={say('Open a pipeline', 'Abrir um pipeline')}
          workDir={workDir}
          accepts={(name) => /\.ya?ml$/i.test(name)}
          onClose={open}
        />
      )}
    </>
  )
}

export function Builder(place: Place): ReactNode {
  const [{ opened, turn }, setCurrent] = useState<{ opened?: Opened; turn: number }>({ turn: 0 })
  return (
    <Editor key={turn} {...place} opened={opened} onOpen={(next) => setCurrent({ opened: next, turn: turn + 1 })} />
  )
}
