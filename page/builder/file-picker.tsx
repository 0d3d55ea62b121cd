import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { Entry } from '../../src/web/jobs/builder-jobs.js'
import { say, size } from '../language.js'
import { Empty, Loaded } from '../parts/notices.js'
import { usePage } from '../parts/table.js'
import { useJob } from '../use-job.js'

interface Props {
  readonly title: string
  readonly workDir: string
  readonly accepts: (name: string) => boolean
  /** With the path from the work folder, or with nothing. */
  readonly onClose: (path?: string) => void
}

function Entries({ entries, onPick }: { entries: readonly Entry[]; onPick: (entry: Entry) => void }): ReactNode {
  const { shown, pager } = usePage(entries, 200)
  if (entries.length === 0) {
    return (
      <Empty title={say('Nothing to choose in this folder.', 'Nada para escolher nesta pasta.')}>
        <p>{say('To use another, start lagoa ui with --dir.', 'Para usar outra, inicie o lagoa ui com --dir.')}</p>
      </Empty>
    )
  }
  return (
    <div className="entries">
      {shown.map((entry) => (
        <button key={entry.name} type="button" className="quiet" onClick={() => onPick(entry)}>
          <span>{entry.bytes === null ? <strong>{entry.name}/</strong> : entry.name}</span>
          <small>{entry.bytes !== null && size(entry.bytes)}</small>
        </button>
      ))}
      {pager}
    </div>
  )
}

export function FilePicker({ title, workDir, accepts, onClose }: Props): ReactNode {
  const [folders, setFolders] = useState<readonly string[]>([])
  const dialog = useRef<HTMLDialogElement>(null)
  const job = useJob('files', { folder: folders.join('/') })
  useEffect(() => dialog.current?.showModal(), [])
  const pick = ({ name, bytes }: Entry): void => {
    if (job.isBusy) return
    if (bytes === null) setFolders([...folders, name])
    else dialog.current?.close([...folders, name].join('/'))
  }
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={({ currentTarget }) => onClose(currentTarget.returnValue || undefined)}
    >
      <div className="bar">
        <h2>{title}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          {say('Close', 'Fechar')}
        </button>
      </div>
      <div className="fields">
        {folders.length > 0 && (
          <button type="button" onClick={() => setFolders(folders.slice(0, -1))}>
            {say('Up', 'Subir')}
          </button>
        )}
        <code className="long">{[workDir, ...folders].join('/')}</code>
      </div>
      <Loaded job={job}>
        {(all) => <Entries entries={all.filter(({ name, bytes }) => bytes === null || accepts(name))} onPick={pick} />}
      </Loaded>
    </dialog>
  )
}
