import { basename, dirname, join } from 'node:path'
import type { Command } from 'commander'
import type { CatalogOption } from '../../archive/index.js'
import type { BuildSummary, Earlier } from '../../jobs/build/index.js'
import { stateDir } from '../../lake/index.js'
import { addBuildFlags, type BuildFlags, optionsFrom, runBuildWithProgress } from '../build/flags.js'
import { ExitCode } from '../exit.js'
import { commandName } from '../invocation.js'
import { say, told } from '../language.js'
import { splitNames } from '../options.js'
import { note, print, printJson, shellWord, warn } from '../output.js'
import { buildScope } from '../project/current.js'
import { addInputFlag, defaultRawFolder } from './raw-folder.js'
import { addSyncFlags, runSync, type SyncFlags } from './sync-flags.js'

type Flags = SyncFlags & BuildFlags & { readonly input?: string; readonly references: boolean }

async function printQueryHint({ lakeDir, sources }: BuildSummary): Promise<void> {
  const [task] = sources
    .flatMap(({ tasks }) => tasks)
    .filter(({ datasetId, converted, skipped }) => datasetId !== '*' && converted + skipped > 0)
  if (!task) return
  const { views } = await (await import('../../jobs/download/references.js')).lackedReferences(
    [`${task.sourceId}/${task.datasetId}`],
    lakeDir,
  )
  if (views[0])
    print(
      say('report.ready-views', { views, command: `${commandName} describe ${views[0]} --lake ${shellWord(lakeDir)}` }),
    )
  const { defaultAlias } = await import('../../lake/descriptor.js')
  const alias = defaultAlias(task.sourceId, task.datasetId)
  const query = `${commandName} query "select * from ${alias} limit 5" --lake ${shellWord(lakeDir)}`
  print(say('report.query-it-with', { query }))
}

/** A table that cannot be had leaves the dataset whole, and a query that needs it says how to get it. */
async function fetchReferences(
  sourceId: string,
  inputDir: string,
  { lakeDir, sources }: BuildSummary,
  flags: Flags,
): Promise<void> {
  const [{ lackedReferences }, { convertAfterSync }] = await Promise.all([
    import('../../jobs/download/references.js'),
    import('../../jobs/build/build-lake.js'),
  ])
  const datasets = sources.flatMap(({ tasks }) => tasks.map(({ datasetId }) => `${sourceId}/${datasetId}`))
  const plain = {
    ...flags,
    years: undefined,
    months: undefined,
    uf: undefined,
    force: false,
    prune: false,
    header: undefined,
    attempts: flags.attempts ?? 2,
  }
  for (const { sourceId: other, datasetIds } of (await lackedReferences(datasets, lakeDir)).lacked) {
    // The sources of an archive lie side by side. A folder of another name is not known to be in one.
    const beside =
      basename(inputDir) === sourceId ? join(dirname(inputDir), other) : join(stateDir(lakeDir), 'references', other)
    const outputDir = other === sourceId ? inputDir : flags.input ? beside : defaultRawFolder(other)
    const synced = await runSync(other, plain, [], { outputDir, datasets: datasetIds, isOptional: true })
    const hasFiles = synced.counts.downloaded + synced.counts.unchanged > 0
    const converted = hasFiles
      ? await runBuildWithProgress(plain, (options) =>
          convertAfterSync(other, datasetIds, { ...options, inputDir: outputDir }),
        )
      : undefined
    const input = flags.input ? ` --input ${shellWord(outputDir)}` : ''
    const command = `${commandName} ${other} pipeline ${datasetIds.join(' ')}${input} --lake ${shellWord(lakeDir)}`
    if (converted?.ok) note(say('report.references-fetched', { source: other, datasets: datasetIds }))
    else warn(say('report.references-failed', { source: other, datasets: datasetIds, command }))
  }
}

async function pipeline(
  sourceId: string,
  names: readonly string[],
  flags: Flags,
  own: readonly CatalogOption[],
  earlier: Earlier,
): Promise<void> {
  const [{ exitCodeOfSync, formatSyncReport }, { convertAfterSync }, { syncWithHeadStart }, { formatBuildSummary }] =
    await Promise.all([
      import('./sync-report.js'),
      import('../../jobs/build/build-lake.js'),
      import('../../jobs/build/head-start.js'),
      import('../build/report.js'),
    ])
  const inputDir = flags.input ?? defaultRawFolder(sourceId)
  const datasets = splitNames([...names, ...(flags.dataset ?? []), ...(flags.datasets ?? [])])
  const wished = await buildScope(flags)
  const sync = await runSync(sourceId, flags, own, { outputDir: inputDir, datasets }, (id, options) =>
    syncWithHeadStart(id, options, { ...optionsFrom(flags), scope: wished, earlier }),
  )
  if (!flags.json) print(formatSyncReport(sync, flags.verbose))
  const hasFiles = sync.counts.downloaded + sync.counts.unchanged > 0
  const synced = datasets.length > 0 ? sync.datasets.map(({ datasetId }) => datasetId) : undefined
  const scope = wished && { ...wished, files: sync.files.map(({ path }) => path) }
  const convert =
    hasFiles && !flags.dryRun
      ? await runBuildWithProgress(flags, (options) =>
          convertAfterSync(sourceId, synced, { ...options, scope, inputDir, earlier }),
        )
      : undefined
  if (flags.json) printJson(told({ ok: sync.ok && (convert?.ok ?? true), sync, convert: convert ?? null }))
  else if (convert) print(formatBuildSummary(`${sourceId} convert`, convert, flags.verbose ?? false))
  else if (!flags.dryRun) note(say('report.nothing-to-convert'))
  if (convert && flags.references) await fetchReferences(sourceId, inputDir, convert, flags)
  if (convert && !flags.json) await printQueryHint(convert)
  process.exitCode = convert?.ok === false ? ExitCode.failure : exitCodeOfSync(sync)
}

export function register(source: Command, own: readonly CatalogOption[]): void {
  const command = source
    .command('pipeline')
    .description(say('help.pipeline'))
    .option('--no-references', say('flag.no-references'))
  addBuildFlags(addSyncFlags(addInputFlag(command, source.name()), own)).action(async (names: string[], flags: Flags) =>
    (await import('../../jobs/build/earlier.js')).Earlier.during((earlier) =>
      pipeline(source.name(), names, flags, own, earlier),
    ),
  )
}
