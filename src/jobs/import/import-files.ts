// Files that somebody already has, under their publishers' names: into the raw archive, and on into the lake.
import { readdirSync, realpathSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { defaultRawFolder, fileCopy, MANIFEST_SUFFIX } from '../../archive/index.js'
import { lakeRoot } from '../../lake/index.js'
import {
  checkStop,
  errorOf,
  groupBy,
  inRun,
  localPath,
  type Message,
  msg,
  someOf,
  suggest,
  type Warned,
  warned,
} from '../../platform/index.js'
import { lakeSourceIds, openFilings } from '../../sources/index.js'
import { isNonData } from '../../tables/index.js'
import type { BuildSummary, ConvertOptions } from '../build/index.js'
import { type Answers, placingOf, type Question } from './placing.js'

export interface ImportOptions extends Omit<ConvertOptions, 'datasets'>, Answers {
  /** The archive's root. Default: each source's own default folder. */
  readonly rawDir?: string
  /** A file that differs from the archive's is its newer version. */
  readonly replace?: boolean
  /** Only say where each file would go. */
  readonly dryRun?: boolean
  /** Asked once for each kind of doubt. Without an answer, those files are left out. */
  readonly ask?: (question: Question, files: readonly string[]) => Promise<string | undefined>
}

export interface ImportedFile {
  readonly file: string
  readonly outcome: 'filed' | 'present' | 'in-doubt' | 'unknown'
  readonly sourceId?: string
  readonly datasetId?: string
  /** Its place in the raw archive. */
  readonly path?: string
  readonly question?: Question
}

export interface ImportReport extends Warned {
  /** False if a conversion failed, a question is open, or no file was known. */
  readonly ok: boolean
  readonly files: readonly ImportedFile[]
  /** One for each source. */
  readonly conversions: readonly BuildSummary[]
}

function* filesUnder(path: string, seen: Set<string>): Generator<string> {
  const stat = statSync(path, { throwIfNoEntry: false })
  if (!stat || seen.size === seen.add(realpathSync(path)).size) return
  if (stat.isFile()) yield path
  for (const name of stat.isDirectory() ? readdirSync(path).sort() : [])
    if (!name.startsWith('.') && !name.endsWith(MANIFEST_SUFFIX) && !isNonData(name))
      yield* filesUnder(join(path, name), seen)
}

function checked({ period, edition, source }: Answers): Answers {
  const [, year, month] =
    /^(\d{4})(?:[-/]?(0[1-9]|1[0-2]))?$/.exec(period?.replace(/^(\d\d)[-/](\d{4})$/, '$2-$1') ?? '') ?? []
  const spelt = /^pre/i.test(edition ?? '') ? 'preliminary' : /^fin/i.test(edition ?? '') ? 'final' : undefined
  if (period && !year) throw errorOf('usage', 'import.bad-period', { period })
  if (edition && !spelt) throw errorOf('usage', 'import.bad-edition', { edition })
  if (source && !lakeSourceIds().includes(source))
    throw errorOf('usage', 'source.unknown', { sourceId: source }, suggest(source, lakeSourceIds()))
  return { period: year && (month ? `${year}-${month}` : year), edition: spelt, source }
}

async function importAll(paths: readonly string[], options: ImportOptions): Promise<ImportReport> {
  const { rawDir, replace = false, dryRun, ask } = options
  const [answers, filingsOf] = [checked(options), await openFilings()]
  const folderOf = (sourceId: string): string =>
    rawDir ? join(localPath(rawDir), sourceId) : defaultRawFolder(sourceId)
  const given = paths.map((path) => localPath(path))
  const absent = given.find((path) => !statSync(path, { throwIfNoEntry: false }))
  if (absent || given.length === 0) throw errorOf('not-found', 'ingest.no-file', { path: absent ?? '' })
  // The archive and the lake may lie in the very folder that is imported.
  const own = [options.lakeDir ?? lakeRoot(), ...lakeSourceIds().map(folderOf)].map((dir) => localPath(dir))
  const seen = new Set(
    own.flatMap((dir) => (statSync(dir, { throwIfNoEntry: false }) && !given.includes(dir) ? realpathSync(dir) : [])),
  )
  const found = given
    .flatMap((path) => [...filesUnder(path, seen)])
    .map((file) => ({ file, answers, placing: placingOf(file, filingsOf, answers) }))

  for (const option of ask ? (['source', 'period', 'edition'] as const) : []) {
    const doubts = found.flatMap((each) =>
      each.placing && 'question' in each.placing && each.placing.question.option === option
        ? { each, question: each.placing.question }
        : [],
    )
    for (const alike of groupBy(
      doubts,
      ({ each, question }) => `${question.params?.example} ${join(each.file, '..')}`,
    ).values()) {
      const answer = await ask?.(
        alike[0].question,
        alike.map(({ each }) => each.file),
      )
      for (const { each } of answer ? alike : []) {
        each.answers = checked({ ...each.answers, [option]: answer })
        each.placing = placingOf(each.file, filingsOf, each.answers)
      }
    }
  }

  const [files, assumed, taken] = [[] as ImportedFile[], [] as string[], new Set<string>()]
  for (const { file, placing } of found) {
    checkStop()
    if (!placing || 'question' in placing) {
      files.push({ file, outcome: placing ? 'in-doubt' : 'unknown', question: placing?.question })
      continue
    }
    const { filing, isAssumedFinal } = placing
    const { sourceId, datasetId, folder, base, extension } = filing
    // Of two files of this run for one place, neither is known to be the newer.
    const isFirst = taken.size < taken.add(`${sourceId}/${folder}/${base}`).size
    const { kind, path: inSource } = dryRun
      ? { kind: 'filed' as const, path: `${folder}/${base}.${extension}` }
      : await fileCopy(file, folderOf(sourceId), filing, replace && isFirst)
    const path = join(folderOf(sourceId), inSource)
    const question: Question | undefined =
      kind === 'differs' ? { option: 'replace', ...msg('import.differs', { path }) } : undefined
    files.push({ file, outcome: kind === 'differs' ? 'in-doubt' : kind, sourceId, datasetId, path, question })
    if (isAssumedFinal && kind === 'filed') assumed.push(basename(file))
  }

  const placed = files.filter(({ outcome }) => outcome === 'filed' || outcome === 'present')
  const conversions: BuildSummary[] = []
  const { convertAfterSync } = await import('../build/build-lake.js')
  for (const [sourceId = '', some] of dryRun ? [] : groupBy(placed, (each) => each.sourceId)) {
    const datasets = [...new Set(some.map(({ datasetId }) => datasetId as string))]
    const scope = options.scope && { ...options.scope, files: some.map(({ path = '' }) => path) }
    const summary = await convertAfterSync(sourceId, datasets, { ...options, scope, inputDir: folderOf(sourceId) })
    if (summary) conversions.push(summary)
  }
  const warnings: Message[] =
    assumed.length > 0 ? [msg('import.assumed-final', { count: assumed.length, files: someOf(assumed) })] : []
  const ok = placed.length > 0 && conversions.every((summary) => summary.ok) && !files.some(({ question }) => question)
  return { ok, files, conversions, ...warned(warnings) }
}

/** The originals are only read. A file that cannot be placed stops no other, and is part of the report. */
export const importFiles = (paths: readonly string[], options: ImportOptions = {}): Promise<ImportReport> =>
  inRun(options, () => importAll(paths, options))
