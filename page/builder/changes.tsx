import { type ReactNode, useState } from 'react'
import type { Changes } from '../../src/jobs/pipeline/index.js'
import type { Answers } from '../../src/web/jobs/builder-jobs.js'
import { count, rowCount, say } from '../language.js'
import { Check } from '../parts/controls.js'

const MOST_NAMED = 8

export const touchesRows = ({ replaced, removed, others }: Changes): boolean =>
  replaced.length + removed.length + others.length > 0

export function ChangeList({ changes, prunes }: { changes: Changes; prunes?: boolean }): ReactNode {
  const held = (files: Changes['others']): string[] => files.map(({ file, rows }) => `${file} (${rowCount(rows)})`)
  const lines: [string, readonly string[]][] = [
    [say('Added', 'Entra'), changes.added],
    [say('Replaced', 'É substituído'), held(changes.replaced)],
    [say('Removed', 'Sai'), held([...changes.removed, ...(prunes ? changes.others : [])])],
    [
      say('Stays, though it is not in the source', 'Fica, embora não esteja na fonte'),
      held(prunes ? [] : changes.others),
    ],
    [say('Unchanged', 'Sem mudança'), changes.unchanged],
  ]
  return (
    <ul>
      {lines.map(
        ([label, names]) =>
          names.length > 0 && (
            <li key={label}>
              <strong>{label}:</strong> {names.slice(0, MOST_NAMED).join(', ')}
              {names.length > MOST_NAMED && ` (+${count(names.length - MOST_NAMED)})`}
            </li>
          ),
      )}
    </ul>
  )
}

/** Shown before a run that would touch, or mix with, the rows that its table has. */
export function Question({
  changes,
  onAnswer,
}: {
  changes: Changes
  onAnswer: (answers?: Answers) => void
}): ReactNode {
  const [prunes, setPrunes] = useState(false)
  const { table, replaced, others } = changes
  const prune = prunes ? others.map(({ key }) => key) : undefined
  const title = say(`${table} already has rows`, `${table} já tem linhas`)
  const choices: [string, Answers][] = replaced.some(({ isNamesake }) => isNamesake)
    ? [
        [say('Replace the earlier file', 'Substituir o arquivo anterior'), { sameName: 'replace' }],
        [say('Keep both', 'Manter os dois'), { sameName: 'add' }],
      ]
    : [[say('Run', 'Executar'), {}]]
  return (
    <section className="card" aria-label={say('Before the run', 'Antes de executar')}>
      <h2 role="status">{title}</h2>
      <ChangeList {...{ changes, prunes }} />
      {others.length > 0 && (
        <Check
          label={say('Remove the rows that are not in the source', 'Remover as linhas que não estão na fonte')}
          value={prunes}
          onChange={setPrunes}
        />
      )}
      <div className="fields">
        {choices.map(([label, answers]) => (
          <button key={label} type="button" className="primary" onClick={() => onAnswer({ ...answers, prune })}>
            {label}
          </button>
        ))}
        <button type="button" onClick={() => onAnswer()}>
          {say('Do not run', 'Não executar')}
        </button>
      </div>
    </section>
  )
}
