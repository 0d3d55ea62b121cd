import type { ReactNode } from 'react'
import { say } from '../language.js'
import { Empty, Problem } from '../parts/notices.js'
import { linkTo } from '../route.js'
import { useAction } from '../use-job.js'

const MARKER = say('Made by lagoa demo. Its data is generated.', 'Criada pelo lagoa demo. Seus dados são gerados.')

export function DemoButton(): ReactNode {
  const { start, isBusy, failure } = useAction('demo')
  async function enter(): Promise<void> {
    if ((await start({ marker: MARKER })) !== undefined) location.assign(`?demo${linkTo('explore')}`)
  }
  return (
    <>
      <button type="button" disabled={isBusy} onClick={enter}>
        {isBusy ? say('Generating…', 'Gerando…') : say('Try it with generated data', 'Experimentar com dados gerados')}
      </button>
      {failure && <Problem failure={failure} />}
    </>
  )
}

export const EmptyLake = (): ReactNode => (
  <Empty title={say('This lake has no data yet.', 'Este lake ainda não tem dados.')}>
    <div className="fields">
      <a className="button primary" href={linkTo('catalogue')}>
        {say('Find public data', 'Buscar dados públicos')}
      </a>
      <a className="button" href={linkTo('builder')}>
        {say('Bring a file of yours', 'Trazer um arquivo seu')}
      </a>
      <DemoButton />
    </div>
  </Empty>
)

export const DemoBanner = (): ReactNode => (
  <p className="notice warn demo">
    <span>
      <strong>{say('Demo.', 'Demonstração.')}</strong>{' '}
      {say(
        'Every number here is generated. Your own lake is untouched.',
        'Todos os números aqui são gerados. Seu lake continua como estava.',
      )}
    </span>
    <a href={`./${linkTo('catalogue')}`}>{say('Leave the demo', 'Sair da demonstração')}</a>
  </p>
)
