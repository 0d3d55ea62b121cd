// The steps that work on tables: Delta syncs, pipelines and marts.

import { existsSync } from 'node:fs'
import { basename, relative, resolve, sep } from 'node:path'
import { tablesNamedIn } from '../../answers/index.js'
import { type DeltaWriteReport, deltaDir, syncDelta } from '../../lake/delta/index.js'
import { checkDeltaPlace, datasetDir, deltaAlias, deltaLocation, plainName } from '../../lake/index.js'
import {
  about,
  commandOf,
  type Failure,
  fromFailure,
  hinted,
  type Message,
  mistakeAt,
  msg,
  reworded,
  sentences,
  sumOf,
  toFailure,
} from '../../platform/index.js'
import { normalizeHeader } from '../../tables/index.js'
import { type IngestedDataset, loadSettings } from '../ingest/index.js'
import { loadPipeline, type PipelineFile, runLoaded, targetDirOf } from '../pipeline/index.js'
import { publishMart } from '../postgres/index.js'
import { type FileChange, heldBack } from './changes.js'
import { postgresTables } from './postgres-tables.js'
import { type Project, pathIn, urlIn } from './project-file.js'
import { type DeltaEntry, listed, type MartEntry, type PipelineEntry } from './project-format.js'
import type { Done, Step, UpdateOptions } from './step.js'

/** By its view, by its id alone, or by its folder. */
function fillsFolder({ lakeDir }: Project, dir: string): NonNullable<Step['fills']> {
  const steps = relative(lakeDir, dir).split(sep)
  const table = deltaLocation(lakeDir, steps)
  const folder = `${steps.slice(-2).join('/').toLowerCase()}/`
  return (read) => [deltaAlias(table), plainName(table.datasetId)].includes(plainName(read)) || read.includes(folder)
}

const mergedBy = ({ inserted, updated, deleted }: DeltaWriteReport): Message =>
  msg('update.merged', { inserted, updated, deleted })

export async function deltaStep(project: Project, entry: DeltaEntry, index: number): Promise<Step> {
  const { table, query, max_delete: percent } = entry
  if (!table && !entry.to) throw project.yaml.error([mistakeAt(['delta', index], msg('project.query-needs-to'))])
  const to = entry.to
    ? pathIn(project, entry.to, ['delta', index, 'to'])
    : deltaDir(project.lakeDir, 'bronze', normalizeHeader(table ?? '') || 'table')
  return {
    ...{ name: entry.name ?? `delta/${to.split(sep).at(-1)}`, kind: 'delta', reads: [], after: listed(entry.after) },
    fills: fillsFolder(project, to),
    takes: await postgresTables(entry.from, entry, project.env),
    async run() {
      checkDeltaPlace(project.lakeDir, to)
      const report = await syncDelta({
        ...{ from: urlIn(project, entry.from, ['delta', index, 'from']), table, query, to, key: listed(entry.key) },
        partitionBy: entry.partition_by === undefined ? undefined : listed(entry.partition_by),
        deleteMissing: entry.delete_missing,
        maxDeleteShare: percent === undefined ? undefined : percent / 100,
      })
      return { summary: mergedBy(report), warnings: report.warningMessages }
    },
  }
}

/** Files that the pipeline no longer finds. Their rows stay until `run --prune`. */
function goneFrom({ sourceId, datasetId, outcomes }: IngestedDataset, lakeDir: string): FileChange[] {
  const found = new Set(outcomes.map(({ file }) => basename(file)))
  const { files = {} } = loadSettings(datasetDir(lakeDir, sourceId, datasetId)) ?? {}
  return Object.values(files)
    .filter((path) => !found.has(basename(path)) && !existsSync(resolve(lakeDir, path)))
    .map((path) => ({
      kind: 'withdrawn',
      dataset: `${sourceId}/${datasetId}`,
      file: basename(path),
      rowsBefore: null,
      rowsAfter: null,
    }))
}

/** These are settled by options that `run` has and `update` lacks. */
function withCommand(failure: Failure, file: PipelineFile, lakeDir: string): Failure {
  if (!failure.hintMessage || !['lost-rows', 'same-name', 'repeated-rows'].includes(failure.code)) return failure
  const command = commandOf('run', file.yaml.path, '--lake', lakeDir)
  return { ...failure, ...hinted(sentences(failure.hintMessage, msg('update.run-alone', { command }))) }
}

function heldBackIn({ sourceId, datasetId, outcomes }: IngestedDataset): FileChange[] {
  return outcomes.flatMap((each) =>
    each.kind === 'failed' && each.error.code === 'lost-rows'
      ? heldBack(`${sourceId}/${datasetId}`, basename(each.file), each.error)
      : [],
  )
}

async function runPipelineFile(file: PipelineFile, { lakeDir, env }: Project): Promise<Done> {
  const { datasets, delta } = await runLoaded(file, { lakeDir, env }).catch((error: unknown) => {
    throw fromFailure(withCommand(toFailure(error), file, lakeDir))
  })
  const outcomes = datasets.flatMap((dataset) => dataset.outcomes)
  const converted = outcomes.filter((outcome) => outcome.kind === 'converted')
  const rows = (kind: 'written' | 'rejected'): number => sumOf(converted, (outcome) => outcome.rows[kind])
  const written =
    converted.length > 0
      ? msg('update.written', { written: rows('written'), rejected: rows('rejected') })
      : msg('update.unchanged')
  return {
    summary: delta ? mergedBy(delta) : written,
    changes:
      delta || !('files' in file.pipeline.source)
        ? []
        : datasets.flatMap((dataset) => [...heldBackIn(dataset), ...goneFrom(dataset, lakeDir)]),
    failures: outcomes.flatMap((each) =>
      each.kind === 'failed' ? withCommand(reworded(each.error, about(each.file, each.error)), file, lakeDir) : [],
    ),
    warnings: [...[...datasets, ...converted].flatMap(({ warnings }) => warnings), ...(delta?.warningMessages ?? [])],
  }
}

/** A file that cannot be read fails its own step, and those that may have needed it. */
export async function pipelineStep(project: Project, given: string | PipelineEntry, index: number): Promise<Step> {
  const entry: PipelineEntry = typeof given === 'string' ? { file: given } : given
  const step = { name: entry.name ?? entry.file, kind: 'pipeline', after: listed(entry.after) } as const
  try {
    const file = loadPipeline(pathIn(project, entry.file, ['pipelines', index]))
    const { source } = file.pipeline
    const paths = 'files' in source ? listed(source.files).map((path) => resolve(file.yaml.path, '..', path)) : []
    return {
      ...step,
      fills: fillsFolder(project, await targetDirOf(file, project.lakeDir)),
      reads:
        'sql' in source
          ? await tablesNamedIn(source.sql)
          : paths.map((path) => path.replaceAll('\\', '/').toLowerCase()),
      takes: 'postgres' in source ? await postgresTables(source.postgres, source, project.env) : [],
      run: () => runPipelineFile(file, project),
    }
  } catch (error) {
    return { ...step, reads: [], run: () => Promise.reject(error) }
  }
}

/** `update` has no `--force`, which would let in every step's loss. */
function withAcceptance(failure: Failure, name: string): Failure {
  if (failure.code !== 'lost-rows') return failure
  return { ...failure, ...hinted(msg('update.accept-mart', { command: commandOf('update', '--accept', name) })) }
}

export async function martStep(
  project: Project,
  entry: MartEntry,
  index: number,
  { accept }: UpdateOptions,
): Promise<Step> {
  const { query, table, max_rows: maxRows, name = `mart/${table}` } = entry
  return {
    ...{ name, kind: 'mart', after: listed(entry.after), fills: () => false },
    reads: await tablesNamedIn(query),
    publishes: await postgresTables(entry.to, { table }, project.env),
    async run() {
      const [to, warnings] = [urlIn(project, entry.to, ['marts', index, 'to']), [] as Message[]]
      const onNotice = (notice: Message): number => warnings.push(notice)
      const options = { query, to, table, maxRows, lakeDir: project.lakeDir, force: accept?.includes(name), onNotice }
      const { rows, rowsBefore } = await publishMart(options).catch((error: unknown) => {
        throw fromFailure(withAcceptance(toFailure(error), name))
      })
      return { summary: msg('update.published', { rows, rowsBefore }), warnings }
    },
  }
}
