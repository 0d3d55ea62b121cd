import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { lakeRoot } from '../../lake/index.js'
import { isFolder, isWithin, realPath, sweepDeadOwners } from '../../platform/files/index.js'
import {
  checkStop,
  errorOf,
  type LagoaError,
  localPath,
  type Message,
  msg,
  scratchFolder,
  secondsSince,
  shellWord,
  someOf,
  sumOf,
} from '../../platform/index.js'
import { importHint } from '../../sources/index.js'
import { discover, namesFor } from './discover.js'
import { checkDiskSpace } from './disk-check.js'
import { removeDroppedTables } from './dropped-tables.js'
import { LiveRun } from './live-run.js'
import type { BuildOptions, RoundOptions } from './options.js'
import type { ProcessSupply } from './process-supply.js'
import { Dispatcher } from './queue/dispatcher.js'
import { reachQueue } from './queue/server.js'
import { resourcesFor } from './resources.js'
import { planRun, RunLog } from './run-state.js'
import { runTasks } from './run-tasks.js'
import { runOwnFunction, type SourceFolder } from './source-folders.js'
import {
  addFileCounts,
  addRows,
  type BuildSummary,
  blankResult,
  EVERY_DATASET,
  NO_ROWS,
  type SourceNotes,
  summariseSource,
  type TaskId,
  type TaskResult,
} from './summary.js'
import { makeTask, type Task } from './task.js'
import type { TaskProcess } from './task-process.js'

export interface BuildScope {
  readonly inputDir: string
  /** Called once the first process is on its way. */
  readonly folders: () => Promise<readonly SourceFolder[]>
  readonly sourcesWithoutConverter: readonly string[]
  readonly keepsState: boolean
}

function commandFor({ sourceId, datasetId }: TaskId, { inputDir, keepsState }: BuildScope, lakeDir: string): string {
  const command = keepsState ? 'lake build' : `${sourceId} convert`
  return `lagoa ${command} --input ${shellWord(inputDir)} --lake ${shellWord(lakeDir)} --dataset ${sourceId}/${datasetId}`
}

function checkLakeFolder(lakeDir: string, inputDir: string, folders: readonly SourceFolder[]): void {
  const amongRaw = (dir: string, hint: Message): LagoaError =>
    errorOf('usage', 'build.lake-among-raw', { lakeDir, dir }, hint)
  if (isWithin(realPath(inputDir), realPath(lakeDir))) throw amongRaw(inputDir, msg('build.lake-beside-input'))
  if (existsSync(lakeDir) && !isFolder(lakeDir)) throw errorOf('usage', 'build.lake-is-file', { lakeDir })
  for (const { converter, dir } of folders) {
    const written = realPath(join(lakeDir, converter.sourceId))
    if (!isWithin(realPath(dir), written) && !isWithin(written, realPath(dir))) continue
    throw amongRaw(dir, msg('build.lake-apart'))
  }
}

/** Otherwise a folder of files under names that no converter knows would end in `ok`, with nothing in the lake. */
async function refuseIfAllUnknown(sources: readonly SourceNotes[], inputDir: string): Promise<void> {
  const unknown = sources.flatMap(({ unknownFiles }) => unknownFiles)
  if (unknown.length === 0 || sources.some(({ failure }) => failure)) return
  throw errorOf('not-found', 'build.all-unknown', { inputDir, files: someOf(unknown) }, await importHint(unknown))
}

async function checkDisks(tasks: readonly Task[], supply: ProcessSupply): Promise<void> {
  let child: TaskProcess | undefined
  await checkDiskSpace(tasks, ({ update }) => {
    child ??= supply.take()
    // A dataset that cannot be measured cannot be built either, and its task will say why.
    return child.order('measure', { update }, { doing: () => msg('build.checking') }).catch(() => 0)
  })
  if (child) supply.giveBack(child)
}

function sourceFailures(sources: readonly SourceNotes[]): TaskResult[] {
  return sources.flatMap(({ sourceId, failure }) =>
    failure
      ? [{ ...blankResult({ sourceId, datasetId: EVERY_DATASET }, 'failed'), errors: 1, failures: [failure] }]
      : [],
  )
}

export async function build(
  scope: BuildScope,
  options: BuildOptions & RoundOptions,
  supply: ProcessSupply,
): Promise<BuildSummary> {
  const start = performance.now()
  const { force, prune, rehash, trustNames } = options
  const resources = resourcesFor(options)
  supply.mostKept = options.awaited ? resources.workers : 0

  const lakeDir = localPath(options.lakeDir ?? lakeRoot())
  const scratchDir = scratchFolder()
  const server = options.queue === undefined ? undefined : await reachQueue(options.queue)
  const folders = await scope.folders()
  checkLakeFolder(lakeDir, scope.inputDir, folders)
  if (existsSync(scratchDir) && !isFolder(scratchDir)) throw errorOf('usage', 'build.scratch-is-file', { scratchDir })
  const { plans, sources: notes, inventories } = await discover(folders, lakeDir, options)
  if (plans.length === 0 && !options.datasets?.length) await refuseIfAllUnknown(notes, scope.inputDir)
  const [acceptsLoss, acceptsOlder] = [force || options.accept, prune && !options.scope?.prunesOnlySurplus]
  const settings = { lakeDir, prune, rehash, reconvert: force, acceptsLoss, acceptsOlder }
  const tasks = plans.map((plan) =>
    makeTask(
      { ...plan, ...settings, trustNames, command: commandFor(plan, scope, lakeDir) },
      folders.find(({ converter }) => converter.sourceId === plan.sourceId)?.converter.extentOf,
    ),
  )
  const { resumes, toRun, settled } = scope.keepsState
    ? planRun(lakeDir, tasks, options)
    : { resumes: undefined, toRun: tasks, settled: [] }

  await sweepDeadOwners(scratchDir)
  if (options.diskCheck ?? true) await checkDisks(toRun, supply)
  checkStop()

  const log = scope.keepsState ? new RunLog(lakeDir, resumes) : undefined
  const run = { runId: log?.id ?? null, resumed: resumes !== undefined }
  const results = [...settled]
  const live = log && (await LiveRun.start(lakeDir, log.id))
  let dispatcher: Dispatcher | undefined
  try {
    dispatcher = server && new Dispatcher(server, lakeDir, (notice) => options.onEvent?.({ kind: 'notice', ...notice }))
    await dispatcher?.ready()
    const rawBytes = sumOf(toRun, (task) => task.rawBytes)
    options.onEvent?.({ kind: 'started', ...run, tasks: toRun.length, rawBytes, workers: resources.workers })
    const unlisted = sourceFailures(notes)
    for (const failure of unlisted) log?.task(failure)
    results.push(...(await runTasks(toRun, { supply, resources, log, live, dispatcher, options })))
    for (const { own, ...folder } of folders) {
      const datasets = options.datasets?.length ? namesFor(folder.converter, options.datasets) : undefined
      if (!own || datasets?.length === 0) continue
      const result = await runOwnFunction(
        { ...folder, own },
        { lakeDir, datasets, force: force ?? false },
        supply.trees,
      )
      checkStop()
      results.push(result)
      log?.task(result)
    }
    for (const source of options.awaited ? [] : inventories) await removeDroppedTables(source, lakeDir, results)
    log?.complete([...results, ...unlisted])
  } finally {
    await dispatcher?.close()
    live?.end()
    log?.removeIfEmpty()
  }

  const sources = notes.map((source) => summariseSource(source, results))
  const counts = addFileCounts(sources)
  return {
    ok: counts.errors === 0,
    ...run,
    inputDir: scope.inputDir,
    lakeDir,
    seconds: secondsSince(start),
    ...counts,
    rows: results.map((result) => result.rows).reduce(addRows, NO_ROWS),
    sources,
    sourcesWithoutConverter: scope.sourcesWithoutConverter,
  }
}
