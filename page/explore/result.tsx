import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { MapLevel } from '../../src/answers/questions/map.js'
import type { Outline } from '../../src/answers/questions/outlines.js'
import type { ResultOf } from '../api.js'
import { say, sentences } from '../language.js'
import { Choice, Code, Command } from '../parts/controls.js'
import { Empty, Loaded, Warnings } from '../parts/notices.js'
import { useLakeJob } from '../place.js'
import { fileNameOf, saveBlob } from '../save.js'
import { useJob } from '../use-job.js'
import type { Asked, Display } from './address.js'
import { CrossTable } from './cross-table.js'
import { AnswerChart, AnswerMap, fewLabelOf } from './pictures.js'

type Answered = ResultOf<'answer'>

const NO_BORDERS: readonly Outline[] = []

function Citation({
  answer: { question, by, title },
  level,
}: {
  answer: Answered
  level: MapLevel | undefined
}): ReactNode {
  const job = useJob('cite', { question, by, level })
  const [format, setFormat] = useState<'abnt' | 'bibtex'>('abnt')
  return (
    <Loaded job={job}>
      {(references) => {
        const text = references.map((each) => each[format]).join('\n\n')
        const name = `${fileNameOf(title.message)}.${format === 'abnt' ? 'txt' : 'bib'}`
        return (
          <>
            <div className="fields">
              <Choice
                label={say('Style', 'Estilo')}
                value={format}
                options={{ abnt: 'ABNT', bibtex: 'BibTeX' }}
                onChange={setFormat}
              />
              <button type="button" disabled={job.isBusy} onClick={() => saveBlob(new Blob([`${text}\n`]), name)}>
                {say('Save the citation', 'Salvar a citação')}
              </button>
            </div>
            <Code text={text} />
          </>
        )
      }}
    </Loaded>
  )
}

export function Result({
  answer,
  show,
  layer,
  sort,
  change,
}: {
  answer: Answered
  show: Display
  layer: string | undefined
  sort: string | undefined
  change: (fields: Partial<Asked>) => void
}): ReactNode {
  const { title, filters, table, charts, map, source, coverage, gaps, warnings, command, sql } = answer
  const level = 'level' in map ? map.level : undefined
  // The outlines are asked for once the table is on the screen, and then kept.
  const [likely, setLikely] = useState<MapLevel>()
  useEffect(() => {
    const timer = setTimeout(setLikely, 200, level)
    return () => clearTimeout(timer)
  }, [level])
  const wanted = useRef(new Set<MapLevel | undefined>()).current.add(show === 'map' ? level : likely)
  const states = useLakeJob('outlines', wanted.has('uf') || wanted.has('municipio') ? { level: 'uf' } : null)
  const municipalities = useLakeJob('outlines', wanted.has('municipio') ? { level: 'municipio' } : null)
  const [isCiting, setCiting] = useState(false)
  const pictured = { answer, layer, onLayer: (name: string) => change({ layer: name }) }
  const fewLabel = fewLabelOf(answer)
  const notes = [...[title, ...filters, source, ...coverage, ...gaps].map(({ message }) => message), ...warnings]
  return (
    <>
      {show === 'table' && (
        <>
          <h2>{title.message}</h2>
          {filters.length > 0 && <p className="muted">{sentences(filters)}</p>}
          <CrossTable
            key={sql}
            {...{ table, fewLabel, notes, sort }}
            onSort={(next) => change({ sort: next })}
            title={[title, ...filters].map(({ message }) => message).join(' ')}
          />
        </>
      )}
      {show === 'chart' &&
        ('message' in charts ? <Empty title={charts.message} /> : <AnswerChart {...pictured} charts={charts} />)}
      {show === 'map' &&
        ('message' in map ? (
          <Empty title={map.message} />
        ) : (
          <Loaded job={level === 'uf' ? states : municipalities}>
            {(outlines) => (
              <AnswerMap
                {...{ ...pictured, map, outlines }}
                borders={(level !== 'uf' && states.result) || NO_BORDERS}
              />
            )}
          </Loaded>
        ))}
      <dl className="facts">
        <dt>{say('Sources', 'Fontes')}</dt>
        <dd>{source.message.replace(/^\w+: /, '')}</dd>
        {coverage.length > 0 && (
          <>
            <dt>{say('Coverage', 'Cobertura')}</dt>
            <dd>{sentences(coverage)}</dd>
            <dt>{say('Gaps', 'Lacunas')}</dt>
            <dd>
              <Warnings messages={[...gaps.map(({ message }) => message), ...warnings]} />
              {gaps.length + warnings.length === 0 && say('None.', 'Nenhuma.')}
            </dd>
          </>
        )}
      </dl>
      {coverage.length === 0 && <Warnings messages={[...gaps.map(({ message }) => message), ...warnings]} />}
      <details onToggle={({ currentTarget }) => setCiting(currentTarget.open)}>
        <summary>{say('Citation', 'Citação')}</summary>
        {isCiting && <Citation answer={answer} level={show === 'map' ? level : undefined} />}
      </details>
      <details>
        <summary>
          {say('The command and the SQL that reproduce it', 'O comando e o SQL que reproduzem este resultado')}
        </summary>
        <Command text={command} />
        <Code text={sql} />
      </details>
    </>
  )
}
