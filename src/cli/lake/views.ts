import type { Command } from 'commander'
import type { DeltaOverview } from '../../answers/index.js'
import { describeError } from '../../platform/index.js'
import { say } from '../language.js'
import { type LakeFlags, lakeCommand, lakeOrDefault } from '../options.js'
import { print, printJson } from '../output.js'

function pinnedView({ version, sql, problems }: DeltaOverview): string {
  if (sql === null) throw new Error(problems.join(' '))
  return `-- ${say('report.view-of-delta', { version: String(version) })}\n${sql}`
}

/** Each stands alone. Its eras and its latest month are those of today's lake. */
async function readyViewsOf(lakeDir: string, problems: string[]): Promise<{ name: string; sql: string }[]> {
  const { shelfOf } = await import('../../answers/tables/subject.js')
  const { CREATE_SCHEMA, createViewSql } = await import('../../answers/views/ready-views.js')
  const shelf = await shelfOf(lakeDir)
  const views = [...shelf.declared.views.values()].flatMap((view) => {
    const name = `br.${view.name}`
    try {
      const isHeld = shelf.partsOf(view).length > 0
      return isHeld
        ? [
            {
              name,
              isOwn: !view.parts[0]?.dataset,
              sql: `${CREATE_SCHEMA} ${createViewSql(view, shelf.assemble(view)).replaceAll('\n', ' ')}`,
            },
          ]
        : []
    } catch (error) {
      problems.push(say('report.view-left-out', { name, cause: describeError(error) }))
      return []
    }
  })
  return views.every(({ isOwn }) => isOwn) ? [] : views.map(({ name, sql }) => ({ name, sql }))
}

async function printViews(only: string | undefined, flags: LakeFlags): Promise<void> {
  const { chosenTables, reportProblems } = await import('./datasets.js')
  const { datasetsOfLake, soleDataset } = await import('../../lake/view-names.js')
  const { viewCatalog } = await import('../../answers/query/view-catalog.js')
  const { duckdbViewSql } = await import('../../lake/views.js')
  const { hasOpenCommit } = await import('../../lake/intent.js')
  const lakeDir = await lakeOrDefault(flags.lake)
  const tables = await chosenTables(lakeDir, only)
  const chosen = new Set([...tables.datasets, ...tables.deltaTables].map(({ dir }) => dir))
  const problems: string[] = []
  const views = [...viewCatalog(lakeDir, datasetsOfLake(lakeDir))]
    .filter(([, datasets]) => datasets.some((dataset) => chosen.has(dataset.dir)))
    .flatMap(([name, datasets]) => {
      try {
        const { sourceId, datasetId, dir } = soleDataset(name, datasets)
        const delta = tables.deltaTables.find((table) => table.dir === dir)
        const remark = hasOpenCommit(dir) ? `-- ${say('report.view-unfinished')}\n` : ''
        return [{ name, sourceId, datasetId, sql: delta ? pinnedView(delta) : remark + duckdbViewSql(dir, { name }) }]
      } catch (error) {
        problems.push(say('report.view-left-out', { name, cause: describeError(error) }))
        return []
      }
    })
  const ready = only === undefined ? await readyViewsOf(lakeDir, problems) : []
  if (flags.json) printJson({ lakeDir, views, readyViews: ready })
  else for (const { sql } of [...views, ...ready]) print(sql)
  reportProblems(problems)
}

export function register(parent: Command): void {
  lakeCommand(parent, 'views', say('help.views'), say('flag.json-views'))
    .argument('[dataset]', say('flag.only-dataset'))
    .action(printViews)
}
