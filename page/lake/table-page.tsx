import type { ReactNode } from 'react'
import type { Description } from '../../src/answers/catalogue/describe.js'
import type { ListedTable } from '../../src/web/jobs/lake-jobs.js'
import { counted, say } from '../language.js'
import { Tabs } from '../parts/controls.js'
import { Figures } from '../parts/data.js'
import { Problem } from '../parts/notices.js'
import { useLakeJob } from '../place.js'
import { linkTo } from '../route.js'
import { CoverageTab } from './coverage.js'
import { HistoryTab, OriginsTab, PreviewTab, RejectsTab, SchemaTab, SnippetsTab } from './tabs.js'
import { Related, Ways } from './view-page.js'

const TABS = {
  coverage: [say('Coverage', 'Cobertura'), CoverageTab],
  schema: [say('Columns', 'Colunas'), SchemaTab],
  preview: [say('Preview', 'Prévia'), PreviewTab],
  origins: [say('Provenance', 'Proveniência'), OriginsTab],
  history: [say('History', 'Histórico'), HistoryTab],
  rejects: [say('Rejects', 'Rejeitos'), RejectsTab],
  code: [say('Open in code', 'Abrir em código'), SnippetsTab],
} as const

function About({ name, title, delta, described }: ListedTable & { described: Description | undefined }): ReactNode {
  const { result: losses } = useLakeJob('rejects', { name })
  const rows = losses?.files.reduce((sum, { rejectedRows }) => sum + rejectedRows, 0) ?? 0
  const values =
    losses?.files.flatMap(({ failedValues }) => Object.values(failedValues)).reduce((sum, each) => sum + each, 0) ?? 0
  const text = title?.message ?? described?.description
  return (
    <dl className="facts">
      <dt>{say('One row', 'Cada linha')}</dt>
      <dd>
        {title
          ? say("A record of the publisher's files", 'Um registro dos arquivos da fonte')
          : say('A row of the table that was brought', 'Uma linha da tabela que foi trazida')}
        {text && `: ${text}`}
      </dd>
      {described && described.related.length > 0 && (
        <>
          <dt>{say('With labels', 'Com rótulos')}</dt>
          <dd>
            <Related names={described.related} />
          </dd>
        </>
      )}
      <dt>{say('Rejects', 'Rejeitos')}</dt>
      <dd>
        <a href={linkTo('lake', { table: name, tab: 'rejects' })}>
          {!losses || delta
            ? say('See them', 'Ver')
            : `${counted(rows, 'row(s) rejected', 'linha(s) rejeitada(s)')}, ${counted(values, 'value(s) made null', 'valor(es) anulado(s)')}`}
        </a>
      </dd>
    </dl>
  )
}

export function TablePage({
  table,
  tab,
  figures,
}: {
  table: ListedTable
  tab: string | null
  figures: [string, string][]
}): ReactNode {
  const names = (Object.keys(TABS) as (keyof typeof TABS)[]).filter(
    (name) => name !== (table.delta ? 'origins' : 'history'),
  )
  const chosen = names.find((name) => name === tab) ?? 'coverage'
  const describing = useLakeJob('describe', { name: table.name })
  const [, Tab] = TABS[chosen]
  const problems = table.overview?.problems ?? []
  const hint = say(
    'The counts leave out what cannot be read. Health says how to repair it.',
    'As contagens deixam de fora o que não pode ser lido. A tela Saúde diz como reparar.',
  )
  return (
    <>
      <p className="trail">
        <a href={linkTo('lake')}>{say('Lake', 'Lake')}</a> / {table.sourceId}
      </p>
      <h1>{table.datasetId}</h1>
      <div className="bar">
        <Figures figures={figures} />
        <Ways subject={table.name} view={table.view} />
      </div>
      <About {...table} described={describing.result} />
      {problems.length > 0 && <Problem failure={{ message: problems.slice(0, 5).join('\n'), hint }} />}
      <Tabs
        label={table.name}
        value={chosen}
        tabs={Object.fromEntries(names.map((name) => [name, TABS[name][0]]))}
        onChange={(name) => location.replace(linkTo('lake', { table: table.name, tab: name }))}
      >
        <Tab {...{ ...table, describing }} />
      </Tabs>
    </>
  )
}
