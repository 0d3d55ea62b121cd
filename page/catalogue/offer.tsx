import { Fragment, type ReactNode } from 'react'
import type { Published } from '../../src/jobs/download/download.js'
import { type ArgsOf, IS_DEMO } from '../api.js'
import { linkToAsked } from '../explore/address.js'
import { Meanings, Periods } from '../lake/meanings.js'
import { LOCALE, say } from '../language.js'
import { Check } from '../parts/controls.js'
import { Empty, Loaded, Problem, Working } from '../parts/notices.js'
import { useLakeJob } from '../place.js'
import { linkTo } from '../route.js'
import { useJob } from '../use-job.js'
import { type Download, Downloading, Steps, sizeText } from './downloading.js'

type Wanted = ArgsOf<'download'>

const MONTH = new Intl.DateTimeFormat(LOCALE, { month: 'short' })

function Picks<Value extends string | number>({
  label,
  all,
  chosen,
  nameOf = String,
  onChange,
}: {
  label: string
  all: readonly Value[]
  chosen: readonly Value[]
  nameOf?: (value: Value) => string
  onChange: (chosen: readonly Value[]) => void
}): ReactNode {
  if (all.length === 0) return null
  const isAll = chosen.length === all.length
  return (
    <fieldset className="picks">
      <legend>{label}</legend>
      {all.map((value) => (
        <Check
          key={value}
          label={nameOf(value)}
          value={chosen.includes(value)}
          onChange={(isOn) => onChange(all.filter((each) => (each === value ? isOn : chosen.includes(each))))}
        />
      ))}
      {all.length > 1 && (
        <button type="button" className="quiet" onClick={() => onChange(isAll ? [] : all)}>
          {isAll ? say('Clear', 'Limpar') : say('Choose all', 'Marcar tudo')}
        </button>
      )}
    </fieldset>
  )
}

interface Props {
  readonly name: string
  readonly details: URLSearchParams
  readonly download: Download
}

function Chooser({ name, details, download, published }: Props & { published: Published }): ReactNode {
  const { isSnapshot, last } = published
  const chosen = <Value extends string | number>(
    key: 'years' | 'months' | 'ufs',
    usual: readonly unknown[],
  ): Value[] => {
    const asked = details.get(key)?.split(',') ?? usual.map(String)
    return (published[key] as readonly Value[]).filter((value) => asked.includes(String(value)))
  }
  const picked = {
    years: chosen<number>('years', isSnapshot || published.years.length === 1 ? [last?.year] : []),
    months: chosen<number>('months', isSnapshot ? [last?.month] : published.months),
    ufs: chosen<string>('ufs', []),
  }
  const keys = ['years', 'months', 'ufs'] as const
  const pick = (key: (typeof keys)[number]) => (values: readonly unknown[]) =>
    location.replace(linkTo('catalogue', { ...Object.fromEntries(details), [key]: values.join(',') || '-' }))
  const isWhole = keys.every((key) => picked[key].length > 0 || published[key].length === 0)
  // With all of them, the files that have no month or state come too.
  const some = (key: 'months' | 'ufs'): object =>
    picked[key].length < published[key].length ? { [key]: picked[key] } : {}
  const wanted: Wanted = { name, years: picked.years, ...some('months'), ...some('ufs') }
  const isThis = JSON.stringify(download.choice) === JSON.stringify(wanted)
  const sizing = useJob('size', isWhole && !download.isBusy && !isThis ? wanted : null, 400)
  const steps = sizing.isBusy ? sizing.progress : sizing.result
  const own = steps?.[0]?.size
  return (
    <>
      <fieldset disabled={download.isBusy && download.choice?.name === name} className="plain">
        <Picks label={say('Years', 'Anos')} all={published.years} chosen={picked.years} onChange={pick('years')} />
        <Picks
          {...{ label: say('Months', 'Meses'), all: published.months, chosen: picked.months, onChange: pick('months') }}
          nameOf={(month) => MONTH.format(new Date(2001, month - 1))}
        />
        <Picks
          {...{ label: say('States', 'UFs'), all: published.ufs, chosen: picked.ufs, onChange: pick('ufs') }}
          nameOf={(uf) => uf.toUpperCase()}
        />
      </fieldset>
      {download.choice?.name === name && <Downloading {...download} />}
      {!isThis && !download.isBusy && (
        <section className="card" aria-label={say('What will be downloaded', 'O que será baixado')}>
          {!isWhole && (
            <p className="muted">
              {say('Choose above, and the size shows here.', 'Escolha acima, e o tamanho aparece aqui.')}
            </p>
          )}
          {isWhole && steps && <Steps steps={steps} />}
          {sizing.failure && <Problem failure={sizing.failure} onRetry={sizing.reload} />}
          <div className="fields">
            <button
              type="button"
              className="primary"
              disabled={!isWhole || (own && own.files + own.held === 0)}
              onClick={() => download.begin(wanted)}
            >
              {say('Download and convert', 'Baixar e converter')}
            </button>
            {isWhole && sizing.isBusy && <Working label={say('Asking the size…', 'Consultando o tamanho…')} />}
            {isWhole && !sizing.isBusy && steps && (
              <span role="status">{`${say('In all', 'No total')}: ${sizeText(steps)}`}</span>
            )}
          </div>
        </section>
      )}
    </>
  )
}

function Held({ name }: { name: string }): ReactNode {
  const { result } = useLakeJob('describe', { name })
  return (
    <details>
      <summary>
        {say('What the lake has of', 'O que o lake tem de')} <code>{name}</code>
      </summary>
      {result && <Periods {...result} />}
      <a href={linkTo('lake', { table: name })}>{say('See it in the lake', 'Ver no lake')}</a>
    </details>
  )
}

function Columns({ name }: { name: string }): ReactNode {
  const { result } = useJob('describe', { name })
  if (!result?.columns.length) return null
  return (
    <details>
      <summary>{`${say('The columns of', 'As colunas de')} ${name}`}</summary>
      <Meanings columns={result.columns} />
    </details>
  )
}

export function OfferPage({ name: asked, ...rest }: Props): ReactNode {
  const job = useLakeJob('offer', { name: asked })
  const name = job.result?.name
  const publishing = useJob('published', name && !IS_DEMO ? { name } : null)
  return (
    <>
      <p className="trail">
        <a href={linkTo('catalogue')}>{say('Catalogue', 'Catálogo')}</a> / {asked}
      </p>
      <Loaded job={{ ...job, isBusy: false }}>
        {({ name, title, source, coverage, views, tables }) => (
          <>
            <h1>{title.message}</h1>
            <dl className="facts">
              <dt>{say('Source', 'Fonte')}</dt>
              <dd>{source.message}</dd>
              {coverage.message && <dt>{say('Covers', 'Abrange')}</dt>}
              {coverage.message && <dd>{coverage.message}</dd>}
              {views.map((view) => (
                <Fragment key={view.name}>
                  <dt>
                    {tables.length > 0 ? (
                      <a href={linkToAsked({ subject: view.name })}>{view.title.message}</a>
                    ) : (
                      view.title.message
                    )}
                  </dt>
                  <dd>{`${say('One row', 'Cada linha')}: ${view.description.message}`}</dd>
                </Fragment>
              ))}
            </dl>
            {IS_DEMO && (
              <Empty
                title={say('Leave the demo to download real data.', 'Saia da demonstração para baixar dados reais.')}
              />
            )}
            {publishing.failure && <Problem failure={publishing.failure} onRetry={publishing.reload} />}
            {publishing.isBusy && (
              <Working label={say('Asking the publisher what there is…', 'Perguntando à fonte o que há…')} />
            )}
            {publishing.result && <Chooser {...{ ...rest, name }} published={publishing.result} />}
            {tables.slice(0, 5).map((table) => (
              <Held key={table} name={table} />
            ))}
            {tables.length === 0 && <Columns name={views[0]?.name ?? name} />}
          </>
        )}
      </Loaded>
    </>
  )
}
