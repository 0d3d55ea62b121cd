import type { ReactNode } from 'react'
import type { IndicatorOffer, SubjectEntry } from '../../src/answers/questions/menus.js'
import type { ResultOf } from '../api.js'
import { EmptyLake } from '../catalogue/welcome.js'
import { say } from '../language.js'
import { Choice } from '../parts/controls.js'
import { Loaded, Problem, Working } from '../parts/notices.js'
import { type Tile, Tiles } from '../parts/tiles.js'
import { useLakeJob } from '../place.js'
import { type Asked, askedIn, linkToAsked } from './address.js'
import { Form, KINDS } from './form.js'
import { Result } from './result.js'

type Subjects = ResultOf<'subjects'>

/** By state and year a rate always has whole places to be of. */
export const linkToIndicator = ({ subject, name }: IndicatorOffer): string =>
  linkToAsked({ subject, indicator: name, rows: ['uf'], columns: 'ano' })

function Start({ subjects, indicators }: Subjects): ReactNode {
  if (subjects.length === 0) return <EmptyLake />
  const own = (kind: SubjectEntry['kind']): Tile[] =>
    subjects
      .filter((each) => each.kind === kind)
      .map(({ name, title, description }) => ({
        href: linkToAsked({ subject: name }),
        title: title.message,
        text: description?.message ?? name,
      }))
  return (
    <>
      <p className="muted">
        {say(
          'Choose a subject. Then choose its rows, columns and filters.',
          'Escolha um assunto. Depois escolha linhas, colunas e filtros.',
        )}
      </p>
      <Tiles title={KINDS.view} tiles={own('view')} />
      <Tiles
        title={say('Indicators', 'Indicadores')}
        tiles={indicators.map((each) => ({
          href: linkToIndicator(each),
          title: each.title.message,
          text: each.definition.message,
        }))}
      />
      <Tiles title={KINDS.dataset} tiles={own('dataset')} />
    </>
  )
}

function Asking({ asked, ...lists }: Subjects & { asked: Asked }): ReactNode {
  const { show = 'table', layer, sort, ...question } = asked
  const periods = question.filters?.filter(({ name }) => /^(ano|mes)$/.test(name))
  const isView = question.subject.startsWith('br.')
  const menus = useLakeJob('menus', { subject: question.subject, filters: isView ? [] : periods })
  const answer = useLakeJob('answer', question)
  const change = (fields: Partial<Asked>): void =>
    location.assign(linkToAsked({ ...asked, layer: undefined, ...fields }))
  // A table that would mix two revisions or periods names the filter that mends it.
  const { id, params } = answer.failure?.hintMessage ?? {}
  const [, name, , value] =
    id === 'tab.fix-or-show' ? (/^(.+?)=(['"]?)(.*)\2$/.exec(String(params?.example)) ?? []) : []
  return (
    <div className="explore">
      <Form {...{ asked, change, ...lists }} menus={menus.result} isLoading={menus.isBusy} />
      <section aria-label={say('Result', 'Resultado')} className="answer">
        <div className="bar">
          <Choice
            label={say('Show as', 'Mostrar como')}
            value={show}
            options={{ table: say('Table', 'Tabela'), chart: say('Chart', 'Gráfico'), map: say('Map', 'Mapa') }}
            onChange={(next) => change({ show: next })}
          />
          {answer.isBusy && <Working label={say('Counting…', 'Calculando…')} onCancel={answer.cancel} />}
        </div>
        {answer.failure && <Problem failure={answer.failure} onRetry={answer.reload} />}
        {name && value && (
          <button
            type="button"
            className="primary"
            onClick={() => change({ filters: [...(question.filters ?? []), { name, operator: '=', value }] })}
          >
            {say('Add that filter', 'Aplicar esse filtro')}
          </button>
        )}
        {answer.result && (
          <div aria-busy={answer.isBusy}>
            <Result answer={answer.result} {...{ show, layer, sort, change }} />
          </div>
        )}
      </section>
    </div>
  )
}

export function Explore({ details }: { details: URLSearchParams }): ReactNode {
  const asked = askedIn(details)
  return (
    <>
      <h1>{say('Explore', 'Explorar')}</h1>
      <Loaded job={{ ...useLakeJob('subjects', {}), isBusy: false }}>
        {(lists) => (asked ? <Asking key={asked.subject} {...{ asked, ...lists }} /> : <Start {...lists} />)}
      </Loaded>
    </>
  )
}
