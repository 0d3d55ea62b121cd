import type { ReactNode } from 'react'
import type { ListedTable } from '../../src/web/jobs/lake-jobs.js'
import { say } from '../language.js'
import { Tabs } from '../parts/controls.js'
import { Figures } from '../parts/data.js'
import { Problem } from '../parts/notices.js'
import { linkTo } from '../route.js'
import { CoverageTab } from './coverage.js'
import { HistoryTab, OriginsTab, PreviewTab, RejectsTab, SchemaTab, SnippetsTab } from './tabs.js'

const TABS = {
  coverage: [say('Coverage', 'Cobertura'), CoverageTab],
  schema: [say('Schema', 'Esquema'), SchemaTab],
  preview: [say('Preview', 'Prévia'), PreviewTab],
  origins: [say('Provenance', 'Proveniência'), OriginsTab],
  history: [say('History', 'Histórico'), HistoryTab],
  rejects: [say('Rejects', 'Rejeitos'), RejectsTab],
  code: [say('Open in code', 'Abrir em código'), SnippetsTab],
} as const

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
        <a className="button" href={linkTo('query', { view: table.view })}>
          {say('Query', 'Consultar')} <code>{table.view}</code>
        </a>
      </div>
      {problems.length > 0 && <Problem failure={{ message: problems.slice(0, 5).join('\n'), hint }} />}
      <Tabs
        label={table.name}
        value={chosen}
        tabs={Object.fromEntries(names.map((name) => [name, TABS[name][0]]))}
        onChange={(name) => location.replace(linkTo('lake', { table: table.name, tab: name }))}
      >
        <Tab {...table} />
      </Tabs>
    </>
  )
}
