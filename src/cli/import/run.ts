import { basename, join } from 'node:path'
import { lackedReferences } from '../../jobs/download/index.js'
import type { ImportedFile, ImportOptions, ImportReport } from '../../jobs/import/index.js'
import { groupBy, someOf } from '../../platform/index.js'
import { type BuildFlags, runBuildWithProgress } from '../build/flags.js'
import { formatBuildSummary } from '../build/report.js'
import { exitWithFailure } from '../exit.js'
import { commandName } from '../invocation.js'
import { say, told } from '../language.js'
import { print, printJson, shellWord } from '../output.js'
import { buildScope } from '../project/current.js'

type Flags = BuildFlags &
  Pick<ImportOptions, 'period' | 'edition' | 'source' | 'replace' | 'dryRun'> & { readonly raw?: string }

const namesOf = (files: readonly string[], most = 5): ReturnType<typeof someOf> =>
  someOf(
    files.map((file) => basename(file)),
    most,
  )

const askOnTerminal: ImportOptions['ask'] = async ({ option }, files) => {
  const lines = (await import('node:readline/promises')).createInterface({
    input: process.stdin,
    output: process.stderr,
  })
  lines.on('SIGINT', () => process.kill(process.pid, 'SIGINT') && lines.close())
  return (
    await lines.question(`${say('report.ask', { option, files: namesOf(files) })} `).finally(() => lines.close())
  ).trim()
}

function fileLines({ files }: ImportReport, { verbose, dryRun }: Flags): string[] {
  const byOutcome = groupBy(files, ({ outcome }) => outcome)
  const count = (outcome: ImportedFile['outcome']): number => byOutcome.get(outcome)?.length ?? 0
  const unknown = byOutcome.get('unknown')?.map(({ file }) => file)
  const placed = files.filter(({ path, question }) => path && !question)
  return [
    `import: filed=${count('filed')} present=${count('present')} in_doubt=${count('in-doubt')} unknown=${count('unknown')}`,
    ...(verbose || dryRun
      ? placed.map(({ file, path }) => `  ${file} -> ${path}`)
      : Array.from(
          groupBy(placed, (each) => `${each.sourceId}/${each.datasetId}`),
          ([dataset, some]) =>
            `  ${say('report.placed', {
              dataset,
              names: namesOf(
                some.map(({ file }) => file),
                3,
              ),
            })}`,
        )),
    ...Array.from(
      groupBy(byOutcome.get('in-doubt') ?? [], ({ question }) => question?.message),
      ([question = '', some]) =>
        `  ${say('report.not-imported', { names: namesOf(some.map(({ file }) => file)), question })}`,
    ),
    ...(unknown
      ? [`  ${say('report.unknown-names', { names: namesOf(unknown, verbose ? Infinity : 10), commandName })}`]
      : []),
  ]
}

export async function runImport(paths: readonly string[], flags: Flags): Promise<void> {
  const { importFiles } = await import('../../jobs/import/import-files.js')
  const { raw: rawDir, period, edition, source, replace, dryRun } = flags
  const ask = process.stdin.isTTY && process.stderr.isTTY && !flags.json ? askOnTerminal : undefined
  const scope = await buildScope({ ...flags, input: rawDir })
  const report = told(
    await runBuildWithProgress(flags, (options) =>
      importFiles(paths, { ...options, scope, rawDir, period, edition, source, replace, dryRun, ask }),
    ),
  )
  if (!report.ok) exitWithFailure()
  if (flags.json) return printJson(report)
  print(fileLines(report, flags).join('\n'))
  for (const text of report.warnings) print(`  ${say('report.warning', { text })}`)
  for (const summary of report.conversions)
    print(formatBuildSummary(`${summary.sources[0]?.sourceId} convert`, summary, flags.verbose ?? false))
  const lakeDir = report.conversions[0]?.lakeDir
  if (!lakeDir) return
  const datasets = report.files.flatMap(({ sourceId, datasetId }) => (sourceId ? `${sourceId}/${datasetId}` : []))
  const { views, lacked } = await lackedReferences(datasets, lakeDir)
  const where = `--lake ${shellWord(lakeDir)}`
  if (views[0]) print(say('report.ready-views', { views, command: `${commandName} describe ${views[0]} ${where}` }))
  for (const { sourceId, datasetIds } of lacked) {
    const input = rawDir ? ` --input ${shellWord(join(rawDir, sourceId))}` : ''
    print(
      say('report.get-references', {
        command: `${commandName} ${sourceId} pipeline ${datasetIds.join(' ')}${input} ${where}`,
      }),
    )
  }
}
