// Files that somebody already has, under their publishers' names.

import { type DragEvent, type ReactNode, useRef, useState } from 'react'
import type { Failure } from '../../src/platform/errors.js'
import type { ImportDoubt } from '../../src/web/jobs/catalogue-jobs.js'
import { call, IS_DEMO, type ResultOf, upload } from '../api.js'
import { count, counted, say } from '../language.js'
import { TextField } from '../parts/controls.js'
import { Problem, Warnings, Working } from '../parts/notices.js'
import { checkLake } from '../place.js'
import { linkTo } from '../route.js'
import { useAction } from '../use-job.js'
import { Failures, useStaying } from './downloading.js'

/** By path from the dropped folder's parent. */
type Dropped = Map<string, File>

async function gather(entry: FileSystemEntry, into: Dropped): Promise<void> {
  if (entry.isFile)
    return void into.set(
      entry.fullPath.slice(1),
      await new Promise<File>((found, failed) => (entry as FileSystemFileEntry).file(found, failed)),
    )
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  // A folder's entries come a hundred at a time.
  const next = (): Promise<FileSystemEntry[]> => new Promise((found, failed) => reader.readEntries(found, failed))
  for (let some = await next(); some.length > 0; some = await next()) for (const each of some) await gather(each, into)
}

const namesOf = (paths: readonly string[]): string =>
  paths.slice(0, 5).join(', ') + (paths.length > 5 ? ` +${count(paths.length - 5)}` : '')

function Asked({
  doubt: { option, files, sources },
  onAnswer,
}: {
  doubt: ImportDoubt
  onAnswer: (text: string) => void
}): ReactNode {
  const [period = '', setPeriod] = useState<string>()
  const [question, choices] = {
    edition: [
      say('Which edition is it? The name is the same in both.', 'De qual edição? O nome é o mesmo nas duas.'),
      [
        ['final', 'Final'],
        ['preliminary', say('Preliminary', 'Preliminar')],
      ],
    ],
    period: [
      say('Of which year or month is it? The name does not say.', 'De qual ano ou mês? O nome não diz.'),
      [[period, say('Import', 'Importar')]],
    ],
    source: [say('Of which source is it?', 'De qual fonte?'), sources.map((id) => [id, id])],
    replace: [
      say(
        'The archive has a different file of that name. Is this one newer?',
        'O acervo tem um arquivo diferente com esse nome. Este é mais novo?',
      ),
      [['yes', say('It is newer', 'É mais novo')]],
    ],
  }[option] as [string, [string, string][]]
  return (
    <div className="notice warn">
      <p>
        <code>{namesOf(files)}</code>
      </p>
      <p>{question}</p>
      <div className="fields">
        {option === 'period' && (
          <TextField
            isBare
            label={say('Period', 'Período')}
            placeholder="2025-12"
            value={period}
            onChange={setPeriod}
          />
        )}
        {choices.map(([value, label]) => (
          <button key={label} type="button" disabled={!value} onClick={() => onAnswer(value)}>
            {label}
          </button>
        ))}
      </div>
    </div>
  )
}

export function FolderImport(): ReactNode {
  const [isOver, setOver] = useState(false)
  const [copying, setCopying] = useState<{ name: string; share: number; stop: AbortController }>()
  const [drop, setDrop] = useState<{ batch: string; unknown: string[]; failure?: Failure }>()
  const [report, setReport] = useState<ResultOf<'import'>>()
  const answers = useRef<Record<string, string>>({})
  const importing = useAction('import')
  const isBusy = copying !== undefined || importing.isBusy
  useStaying(isBusy)

  async function run(batch: string, replace?: boolean): Promise<void> {
    const done = await importing.start({ batch, answers: answers.current, replace })
    if (done)
      setReport((before) => ({
        ...done,
        placed: [...(before?.placed ?? []), ...done.placed],
        failures: [...(before?.failures ?? []), ...done.failures],
      }))
    await checkLake()
  }

  async function take(files: Dropped): Promise<void> {
    const [batch, stop] = [crypto.randomUUID(), new AbortController()]
    answers.current = {}
    importing.clear()
    setReport(undefined)
    const { result: known = [], failure } = await call('known-files', { paths: [...files.keys()] }).ending
    const unknown = [...new Set(files.keys()).difference(new Set(known))]
    setDrop({ batch, unknown, failure })
    const bytesOf = (paths: readonly string[]): number =>
      paths.reduce((sum, path) => sum + (files.get(path)?.size ?? 0), 0)
    let [sent, whole] = [0, Math.max(1, bytesOf(known))]
    for (const name of known) {
      const show = (share: number): void => setCopying({ name, stop, share: (sent + share * bytesOf([name])) / whole })
      show(0)
      const copied = await upload(files.get(name) as File, { to: 'drops', batch, name, signal: stop.signal }, show)
      sent += bytesOf([name])
      if (!copied.failure) continue
      setCopying(undefined)
      return setDrop({ batch, unknown, failure: copied.failure })
    }
    setCopying(undefined)
    if (known.length > 0) await run(batch)
  }

  async function drag(event: DragEvent): Promise<void> {
    event.preventDefault()
    setOver(event.type === 'dragover')
    if (event.type !== 'drop' || isBusy) return
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? [])
    const files: Dropped = new Map(
      entries.length > 0 ? [] : Array.from(event.dataTransfer.files, (file) => [file.name, file]),
    )
    for (const entry of entries) await gather(entry, files)
    await take(files)
  }

  const picker = (label: string, attributes: object): ReactNode => (
    <label className="button">
      {label}
      <input
        {...{ type: 'file', className: 'unseen', disabled: isBusy, ...attributes }}
        onChange={({ target }) =>
          take(new Map(Array.from(target.files ?? [], (file) => [file.webkitRelativePath || file.name, file]))).then(
            () => Object.assign(target, { value: '' }),
          )
        }
      />
    </label>
  )
  const title = say('Already have the files? Drop their folder here', 'Já tem os arquivos? Solte a pasta aqui')
  const [unknown, failure] = [
    [...(drop?.unknown ?? []), ...(report?.unknown ?? [])],
    drop?.failure ?? importing.failure,
  ]
  const { progress } = importing
  if (IS_DEMO) return null
  return (
    <>
      <section
        className={`drop ${isOver ? 'over' : ''}`}
        aria-label={title}
        onDragOver={drag}
        onDragLeave={drag}
        onDrop={drag}
      >
        <strong>{title}</strong>
        <span className="muted">
          {say(
            "Under the publishers' names, such as DOAC2022.dbc. They are copied, and stay as they are.",
            'Com os nomes dados pelas fontes, como DOAC2022.dbc. Eles são copiados e ficam como estão.',
          )}
        </span>
        <div className="fields">
          {picker(say('Choose a folder', 'Escolher uma pasta'), { webkitdirectory: '' })}
          {picker(say('Choose files', 'Escolher arquivos'), { multiple: true })}
        </div>
        {copying && <Working label={copying.name} share={copying.share} onCancel={() => copying.stop.abort()} />}
        {importing.isBusy && (
          <Working
            label={say('Importing…', 'Importando…')}
            share={progress?.totalBytes ? progress.doneBytes / progress.totalBytes : undefined}
            onCancel={importing.cancel}
          />
        )}
      </section>
      {failure && <Problem failure={failure} onRetry={importing.failure && drop && (() => run(drop.batch))} />}
      {report && report.placed.length > 0 && (
        <ul className={`notice ${report.failures.length > 0 ? '' : 'good'}`} aria-label={say('Imported', 'Importados')}>
          {Array.from(
            Map.groupBy(report.placed, ({ name }) => name),
            ([name, own]) => (
              <li key={name}>
                <a href={linkTo('catalogue', { dataset: name })}>{name}</a>:{' '}
                {counted(own.length, 'file(s) imported', 'arquivo(s) importado(s)')}
              </li>
            ),
          )}
        </ul>
      )}
      {report && <Failures failures={report.failures} />}
      {report && <Warnings messages={report.warnings} />}
      {drop &&
        !isBusy &&
        report?.doubts.map((doubt) => (
          <Asked
            key={doubt.key}
            doubt={doubt}
            onAnswer={(text) => {
              answers.current[doubt.key] = text
              void run(drop.batch, doubt.option === 'replace')
            }}
          />
        ))}
      {unknown.length > 0 && (
        <p className="notice warn">
          {say(
            'Not imported, since no publisher uses these names',
            'Não importados, porque nenhuma fonte usa estes nomes',
          )}
          : <code>{namesOf(unknown)}</code>.{' '}
          <a href={linkTo('builder')}>{say('The Builder takes any table.', 'O Construtor aceita qualquer tabela.')}</a>
        </p>
      )}
    </>
  )
}
