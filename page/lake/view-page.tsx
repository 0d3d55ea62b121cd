import { Fragment, type ReactNode } from 'react'
import { linkToAsked } from '../explore/address.js'
import { say } from '../language.js'
import { Lacks, Loaded } from '../parts/notices.js'
import { useLakeJob } from '../place.js'
import { linkTo } from '../route.js'
import { Meanings, Periods } from './meanings.js'

export const Related = ({ names }: { names: readonly string[] }): ReactNode =>
  names.map((name, at) => (
    <Fragment key={name}>
      {at > 0 && ', '}
      <a href={linkTo('lake', name.startsWith('br.') ? { view: name } : { table: name })}>{name}</a>
    </Fragment>
  ))

export const Ways = ({ subject, view }: { subject: string; view: string }): ReactNode => (
  <div className="fields">
    <a className="button primary" href={linkToAsked({ subject })}>
      {say('Tabulate', 'Tabular')}
    </a>
    <a className="button" href={linkTo('query', { view })}>
      {say('Query', 'Consultar')} <code>{view}</code>
    </a>
  </div>
)

export function ViewPage({ name, title }: { name: string; title: string }): ReactNode {
  return (
    <>
      <p className="trail">
        <a href={linkTo('lake')}>{say('Lake', 'Lake')}</a> / {name}
      </p>
      <div className="bar">
        <h1>{title}</h1>
        <Ways subject={name} view={name} />
      </div>
      <Loaded job={useLakeJob('describe', { name })}>
        {({ description, related, periods, columns, warningMessages }) => (
          <>
            <dl className="facts">
              <dt>{say('One row', 'Cada linha')}</dt>
              <dd>{description}</dd>
              <dt>{say('Read from', 'Lida de')}</dt>
              <dd>
                <Related names={related} />
              </dd>
            </dl>
            <Lacks messages={warningMessages} />
            <Periods periods={periods} />
            <h2>{say('Columns', 'Colunas')}</h2>
            <Meanings columns={columns} />
          </>
        )}
      </Loaded>
    </>
  )
}
