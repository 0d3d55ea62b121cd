import { type ReactNode, useEffect, useRef, useState } from 'react'
import { EmptyLake } from '../catalogue/welcome.js'
import { rowCount, say, seconds } from '../language.js'
import { Choice } from '../parts/controls.js'
import { Grid } from '../parts/data.js'
import { Empty, Problem, Warnings, Working } from '../parts/notices.js'
import { useLakeJob } from '../place.js'
import { linkTo } from '../route.js'
import { useAction } from '../use-job.js'
import { ResultChart } from './chart.js'
import { Export } from './export.js'
import { inSql, SqlEditor } from './sql-editor.js'

const DISPLAYS = { grid: say('Table', 'Tabela'), bar: say('Bars', 'Barras'), line: say('Lines', 'Linhas') }
const SUGGESTED_VIEWS = 12

export function Query({ isShown, askedView }: { isShown: boolean; askedView: string | null }): ReactNode {
  const [given, setGiven] = useState({ text: sessionStorage.getItem('sql') ?? '' })
  const [ran, setRan] = useState({ sql: '', turn: 0 })
  const [display, setDisplay] = useState<keyof typeof DISPLAYS>('grid')
  const typed = useRef(given.text)
  const { result: words } = useLakeJob('views', isShown ? {} : null)
  const views = words?.views
  const { start, cancel, isBusy, result, failure } = useAction('query')
  const shown = isBusy ? undefined : result
  const run = (sql: string): void => {
    setRan(({ turn }) => ({ sql, turn: turn + 1 }))
    void start({ sql })
  }
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a link starts this
  useEffect(() => {
    if (!askedView) return
    const text = `SELECT *\nFROM ${askedView.startsWith('br.') ? askedView : inSql(askedView, words?.reserved)}\nLIMIT 100`
    setGiven({ text })
    run(text)
    location.replace(linkTo('query'))
  }, [askedView])
  const onChange = (text: string): void => {
    typed.current = text
    sessionStorage.setItem('sql', text)
  }
  return (
    <>
      <h1>{say('Query', 'Consulta')}</h1>
      <SqlEditor {...{ given, words, onChange }} onRun={() => run(typed.current)} />
      <div className="fields">
        <button type="button" className="primary" onClick={() => run(typed.current)}>
          {say('Run', 'Executar')}
        </button>
        {isBusy ? (
          <Working label={say('Running…', 'Executando…')} onCancel={cancel} />
        ) : (
          <span className="muted">
            {say(
              "Ctrl+Enter runs it. The SQL is DuckDB's, and can only read the lake.",
              'Ctrl+Enter executa. O SQL é o do DuckDB e só pode ler o lake.',
            )}
          </span>
        )}
      </div>
      {failure && <Problem failure={failure} />}
      {!result && !isBusy && views?.length === 0 && <EmptyLake />}
      {!result && !isBusy && views && views.length > 0 && (
        <Empty title={say('Start from a dataset, or type its name.', 'Comece por um conjunto ou digite o nome dele.')}>
          <div className="fields">
            {views.slice(0, SUGGESTED_VIEWS).map(({ name: view }) => (
              <a key={view} className="button" href={linkTo('query', { view })}>
                <code>{view}</code>
              </a>
            ))}
          </div>
        </Empty>
      )}
      <div className="bar">
        <div className="fields">
          {shown && (
            <>
              <Choice label={say('Show as', 'Mostrar como')} value={display} options={DISPLAYS} onChange={setDisplay} />
              <span
                role="status"
                className="muted"
              >{`${shown.hasMore ? say('The first ', 'As primeiras ') : ''}${rowCount(shown.rows.length)} · ${seconds(shown.seconds)}`}</span>
            </>
          )}
        </div>
        <Export sql={ran.sql} shown={shown} />
      </div>
      {result && !isBusy && (
        <section key={ran.turn} aria-label={say('Result', 'Resultado')}>
          <Warnings messages={result.notices.map(({ message }) => message)} />
          {result.hasMore && (
            <Warnings
              messages={[
                say(
                  'The result has more rows than are shown here. Export gives them all.',
                  'O resultado tem mais linhas do que as mostradas aqui. Exportar traz todas.',
                ),
              ]}
            />
          )}
          {display === 'grid' ? <Grid {...result} /> : <ResultChart type={display} result={result} />}
        </section>
      )}
    </>
  )
}
