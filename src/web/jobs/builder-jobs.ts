import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import * as v from 'valibot'
import { type LakeTable, tablesOf } from '../../answers/index.js'
import type { IngestProgress } from '../../jobs/ingest/index.js'
import {
  type Changes,
  changesOf,
  type Draft,
  type DraftData,
  draftOf,
  findFiles,
  loadConfined,
  PipelineError,
  type PipelineReport,
  PREVIEW_NODES,
  previewPipeline,
  type Run,
  readYamlText,
  runLoaded,
  type Secrets,
  variablesIn,
} from '../../jobs/pipeline/index.js'
import { datasetDir, firstRejects, rejectsDirOf } from '../../lake/index.js'
import { compareText, confined, isInside, readFolder, writeFileAtomic } from '../../platform/files/index.js'
import {
  ANY_TEXT,
  anyMapping,
  BOOLEAN,
  choice,
  commandOf,
  inVoice,
  LagoaError,
  mapping,
  matching,
  msg,
  type Schema,
  type Voice,
} from '../../platform/index.js'
import { type JobContext, job, type Place } from '../protocol.js'

/** What the user has said to a run that stopped to ask. */
export type Answers = Pick<Run, 'sameName' | 'force'> & { readonly prune?: string[] }

const RUN_REJECTS = 10
const YAML_PATH = matching(/[^/\\]\.ya?ml$/i, msg('web.a-yaml-name'))
const DATA = anyMapping() as Schema<DraftData>
const SECRETS = v.optional(v.record(v.string(), ANY_TEXT))
const EDIT = { text: ANY_TEXT, pipeline: v.optional(DATA) }

export interface Entry {
  readonly name: string
  /** Null for a folder. */
  readonly bytes: number | null
}

export interface ShownDraft extends Draft {
  /** The variables that the source names, and that the server's environment lacks. */
  readonly unset: readonly string[]
}

const inWorkDir = ({ workDir }: Place, path: string): string => confined([workDir], resolve(workDir, path))

const commandFor = (file: string, { lakeDir }: Place): string => commandOf('run', file, '--lake', lakeDir)

function shown(draft: Draft): ShownDraft {
  return { ...draft, unset: variablesIn(draft.pipeline?.source).filter((name) => !process.env[name]) }
}

const toldDraft = <Shown extends Draft>(draft: Shown, voice: Voice): Shown => ({
  ...draft,
  mistakes: inVoice(draft.mistakes, voice),
})

/** A confined DuckDB judges a relative path from the process's folder, so that becomes the pipeline's. */
function runOf(file: string, { lakeDir, workDir }: Place, secrets: Secrets = {}): Run & { confinedTo: string[] } {
  process.chdir(existsSync(dirname(file)) ? dirname(file) : workDir)
  const typed = Object.entries(secrets).filter(([, value]) => value !== '')
  return { lakeDir, confinedTo: [workDir, lakeDir], env: { ...process.env, ...Object.fromEntries(typed) } }
}

async function withRejects({ lakeDir, datasets, delta, ...rest }: PipelineReport): Promise<PipelineReport> {
  const shownDatasets = datasets.map(async (dataset) => {
    const dir = delta ? delta.rejectsDir : rejectsDirOf(datasetDir(lakeDir, dataset.sourceId, dataset.datasetId))
    const paths = dataset.outcomes.map(({ file }) => file)
    // A dataset also keeps the rejects of files that earlier runs brought.
    const files = paths.every(isAbsolute) ? paths.map((path) => basename(path)) : undefined
    return { ...dataset, rejects: dir && rest.ok ? await firstRejects(dir, RUN_REJECTS, files) : [] }
  })
  return { ...rest, lakeDir, delta, datasets: await Promise.all(shownDatasets) }
}

function tablesWritten({ ok, lakeDir, datasets, delta }: PipelineReport): LakeTable[] {
  const dirs = delta ? [delta.dir] : datasets.map(({ sourceId, datasetId }) => datasetDir(lakeDir, sourceId, datasetId))
  return ok ? tablesOf(lakeDir).filter(({ dir }) => dirs.includes(dir)) : []
}

export const BUILDER_JOBS = {
  files: job({
    args: mapping({ folder: ANY_TEXT }),
    run({ folder }, place): Entry[] {
      const dir = inWorkDir(place, folder)
      const entries = readFolder(dir).flatMap((entry) => {
        const path = join(dir, entry.name)
        if (entry.name.startsWith('.') || (entry.isSymbolicLink() && !isInside([place.workDir], path))) return []
        const stat = statSync(path, { throwIfNoEntry: false })
        return stat?.isFile() || stat?.isDirectory()
          ? { name: entry.name, bytes: stat.isFile() ? stat.size : null }
          : []
      })
      return entries.sort((a, b) => Number(b.bytes === null) - Number(a.bytes === null) || compareText(a.name, b.name))
    },
  }),
  open: job({
    args: mapping({ path: YAML_PATH }),
    run({ path }, place) {
      const stored = readYamlText(inWorkDir(place, path))
      return { stored, ...shown(draftOf(path, stored)), command: commandFor(inWorkDir(place, path), place) }
    },
    told: toldDraft,
  }),
  draft: job({
    args: mapping({ path: ANY_TEXT, ...EDIT }),
    run: ({ path, text, pipeline }) => shown(draftOf(path, text, pipeline)),
    told: toldDraft,
  }),
  /** `stored` is the text that the file is thought to have. Without it, there must be no such file. */
  save: job({
    args: mapping({ path: YAML_PATH, ...EDIT, stored: v.optional(ANY_TEXT) }),
    async run({ path, text, pipeline, stored }, place) {
      const [file, draft] = [inWorkDir(place, path), draftOf(path, text, pipeline)]
      if (draft.mistakes.length > 0) throw new PipelineError(draft.mistakes)
      const held = existsSync(file) ? readYamlText(file) : undefined
      if (held !== undefined && held !== stored && held !== draft.text) {
        const conflict = msg(stored === undefined ? 'web.name-taken' : 'web.changed-meanwhile', { path })
        throw new LagoaError(conflict, { code: 'conflict', hint: msg('web.save-elsewhere') })
      }
      const target = held === undefined ? file : realpathSync(file)
      const isAsOpened = (taken: string): boolean => held !== undefined && readYamlText(taken) === held
      if (held !== draft.text) await writeFileAtomic(target, draft.text, dirname(target), isAsOpened)
      return { ...shown(draft), command: commandFor(file, place) }
    },
    told: toldDraft,
  }),
  preview: job({
    args: mapping({ path: ANY_TEXT, pipeline: DATA, node: choice(PREVIEW_NODES), secrets: SECRETS }),
    run: ({ path, pipeline, node, secrets }, place) =>
      previewPipeline(inWorkDir(place, path), pipeline, node, runOf(inWorkDir(place, path), place, secrets)),
    told: (datasets, voice) => datasets.map(({ preview, ...rest }) => ({ ...inVoice(rest, voice), preview })),
  }),
  /** Of the source's first file, if that is a workbook. */
  sheets: job({
    args: mapping({ path: ANY_TEXT, pipeline: DATA }),
    async run({ path, pipeline }, place): Promise<string[]> {
      const file = inWorkDir(place, path)
      const { text } = draftOf(path, '', {
        version: 1,
        source: pipeline.source,
        lakehouse_writer: { dataset: 'sample' },
      })
      const loaded = await loadConfined(file, text, runOf(file, place))
      const { source } = loaded.pipeline
      const [first] = 'files' in source ? findFiles(source, loaded, place.lakeDir) : []
      return (
        (first && (await (await import('../../tables/formats/sheets/loose-workbook.js')).filledSheets(first))) || []
      )
    },
  }),
  changes: job({
    args: mapping({ path: YAML_PATH }),
    async run({ path }, place): Promise<Changes> {
      const file = inWorkDir(place, path)
      return changesOf(await loadConfined(file, readYamlText(file), runOf(file, place)), place.lakeDir)
    },
  }),
  run: job({
    args: mapping({
      path: YAML_PATH,
      secrets: SECRETS,
      sameName: v.optional(choice(['add', 'replace'])),
      force: v.optional(BOOLEAN),
      prune: v.optional(v.array(ANY_TEXT)),
    }),
    ...{ isHeavy: true, stopsItself: true },
    async run({ path, secrets, ...answers }, context: JobContext<IngestProgress>) {
      const file = inWorkDir(context, path)
      const run = runOf(file, context, secrets)
      const loaded = await loadConfined(file, readYamlText(file), run)
      const report = await runLoaded(loaded, { ...run, ...answers, onProgress: context.report })
      return { ...(await withRejects(report)), tables: tablesWritten(report) }
    },
  }),
}
