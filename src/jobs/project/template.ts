// The file that `lagoa init` writes.

import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { stringify } from 'yaml'
import { makeDurableFolder, writeDurably } from '../../platform/files/index.js'
import { distUrl, errorOf, groupBy, LagoaError, type Message, msg } from '../../platform/index.js'
import { PipelineError } from '../pipeline/index.js'
import { type Project, readProject } from './project-file.js'
import { requestsOf } from './wishes.js'

export interface Beginning {
  /** `source/dataset`, or a source. */
  readonly datasets: readonly string[]
  readonly years?: readonly string[]
  readonly ufs?: readonly string[]
  readonly raw?: string
  readonly lake?: string
}

const EXAMPLES = {
  sources: '  - source: datasus\n    datasets: [sim-do-cid10]\n    years: 2019-\n    uf: [ac, rr]',
  pipelines: 'pipelines:\n  - pipelines/vendas.yaml',
  delta: 'delta:\n  - from: $' + '{DATABASE_URL}\n    table: ato\n    key: ato_id',
  marts:
    'marts:\n  - query: SELECT ano, uf, count(*) AS obitos FROM br.obitos GROUP BY ALL\n    to: $' +
    '{DATABASE_URL}\n    table: obitos_por_uf',
  views: 'views: lake.duckdb',
}

const SECTIONS = [
  ['pipelines', 'project.about-pipelines'],
  ['delta', 'project.about-delta'],
  ['marts', 'project.about-marts'],
  ['views', 'project.about-views'],
] as const

const inLine = (value: unknown): string =>
  stringify(value, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 }).trim()
const commented = (text: string): string => text.replace(/^/gm, '# ')

function sourceLines({ datasets, years, ufs }: Beginning): string[] {
  const bySource = groupBy(
    datasets.map((name) => name.split('/')),
    ([source]) => source,
  )
  return [...bySource].flatMap(([source, names]) => [
    `  - source: ${inLine(source)}`,
    ...(names.every(([, id]) => id) ? [`    datasets: ${inLine(names.map(([, id]) => id))}`] : []),
    ...(years ? [`    years: ${inLine(years.map((year) => Number(year) || year))}`] : []),
    ...(ufs ? [`    uf: ${inLine(ufs)}`] : []),
  ])
}

/** `tell` puts the comments in the user's language. */
export async function startProject(
  path: string,
  beginning: Beginning,
  tell: (message: Message) => string,
): Promise<void> {
  if (existsSync(path)) throw errorOf('conflict', 'project.exists', { path })
  const remark = (message: Message): string => `\n${commented(tell(message))}`
  const lines = sourceLines(beginning)
  const text = [
    `# yaml-language-server: $schema=${distUrl('project.schema.json')}`,
    'version: 1',
    remark(msg('project.about-folders')),
    `raw: ${inLine(beginning.raw ?? 'raw')}\nlake: ${inLine(beginning.lake ?? 'lake')}`,
    remark(msg('project.about-sources')),
    'sources:',
    ...(lines.length > 0 ? lines : [commented(EXAMPLES.sources)]),
    ...SECTIONS.flatMap(([key, about]) => [remark(msg(about)), commented(EXAMPLES[key])]),
  ].join('\n')
  try {
    await requestsOf(readProject(path, process.env, text) as Project)
  } catch (error) {
    // The lines of a file that is not written would help nobody.
    const [mistake] = error instanceof PipelineError ? error.mistakes : []
    throw mistake ? new LagoaError(mistake, { ...mistake, code: 'usage' }) : error
  }
  await makeDurableFolder(dirname(path))
  await writeDurably(path, `${text}\n`)
}
