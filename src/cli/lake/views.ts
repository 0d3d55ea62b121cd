import type { Command } from 'commander'
import type { StandingView } from '../../answers/index.js'
import { say, tell, told } from '../language.js'
import { type LakeFlags, lakeCommand, lakeOrDefault, parsePath } from '../options.js'
import { print, printJson } from '../output.js'

interface Flags extends LakeFlags {
  readonly out?: string
  readonly force?: boolean
}

const withRemark = <View extends StandingView>({ remark, ...view }: View): Omit<View, 'remark'> & { sql: string } => ({
  ...view,
  sql: remark ? `-- ${tell(remark)}\n${view.sql}` : view.sql,
})

async function run(only: string | undefined, { lake, json, out, force }: Flags): Promise<void> {
  const { chosenTargets, reportProblems } = await import('./datasets.js')
  const { allViews, writeViewsDatabase } = await import('../../answers/query/all-views.js')
  const lakeDir = await lakeOrDefault(lake)
  const dirs = only === undefined ? undefined : new Set((await chosenTargets(lakeDir, only)).map(({ dir }) => dir))
  if (out) {
    const report = await writeViewsDatabase(lakeDir, out, { dirs, force })
    if (json) printJson(told({ lakeDir, out, ...report }))
    else print(say('report.views-written', { views: report.views, out }))
    return reportProblems(report.problems.map(tell))
  }
  const { readyViews, problems, ...found } = await allViews(lakeDir, dirs)
  const views = found.views.map(withRemark)
  if (json) printJson({ lakeDir, views, readyViews })
  else for (const { sql } of [...views, ...readyViews]) print(sql)
  reportProblems(problems.map(tell))
}

export function register(parent: Command): void {
  lakeCommand(parent, 'views', say('help.views'), say('flag.json-views'))
    .argument('[dataset]', say('flag.only-dataset'))
    .option('--out <file>', say('flag.views-out'), parsePath)
    .option('--force', say('flag.views-force'))
    .action(run)
}
