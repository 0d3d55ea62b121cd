import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { listCurrent, readLedger, sourceFolders } from '../../archive/index.js'
import { DESCRIPTOR_FILE } from '../../lake/index.js'
import { compareText, isFolder } from '../../platform/files/index.js'
import {
  checkStop,
  errorOf,
  groupBy,
  inRun,
  LagoaError,
  localPath,
  type Message,
  msg,
  secondsSince,
  someOf,
  suggest,
  sumOf,
} from '../../platform/index.js'
import { loadLakeConverter, SourceScope } from '../../sources/index.js'
import { buildMarkerNotes } from './build-markers.js'
import { auditDeltaTables, deltaTablesOf } from './delta-tables.js'
import { exceptionMatcher } from './exceptions.js'
import { Findings, lakePath } from './findings.js'
import { type BegunDataset, beginInspection, checkReaders, type InspectedDataset } from './lake-files.js'
import { folderSide, ledgerSides, NO_RAW_FILES } from './raw-side.js'
import type { Repairs } from './repairs.js'
import { type AuditOptions, type AuditReport, type AuditStep, FINDING_CATEGORIES, type Finding } from './report.js'
import { auditSource, sortFiles } from './source-audit.js'
import { LakeWalk } from './structure.js'
import { Tally } from './tally.js'
import { FileThreads } from './threads.js'

const MAX_DEFAULT_THREADS = 32

function inReportOrder(findings: readonly Finding[]): Finding[] {
  const rank = ({ category }: Finding): number => FINDING_CATEGORIES.indexOf(category)
  return findings.toSorted((a, b) => rank(a) - rank(b) || compareText(a.path, b.path))
}

function totalsByDataset(datasets: readonly InspectedDataset[], findings: readonly Finding[]): AuditReport['datasets'] {
  const found = groupBy(findings, ({ source, dataset }) => `${source}/${dataset}`)
  return Object.fromEntries(
    datasets.map((dataset) => {
      const name = lakePath(dataset, '')
      return [name, found.has(name) ? { ...dataset.totals, findings: found.get(name)?.length } : dataset.totals]
    }),
  )
}

function notesOf({ staleRawFiles, unconvertedSources }: Tally): Message[] {
  return [
    ...(staleRawFiles.length > 0 ? [msg('audit.stale-raw-files', { files: someOf(staleRawFiles) })] : []),
    ...(unconvertedSources.length > 0 ? [msg('audit.unconverted-sources', { sources: unconvertedSources })] : []),
  ]
}

function describeChecks(options: AuditOptions, readers: readonly string[] | undefined): AuditReport['checks'] {
  const against = [...(options.inputDir ? ['raw files'] : []), ...(options.ledger ? ['ledger'] : [])]
  const noRawSide = 'skipped: neither --input nor --ledger was given'
  return {
    rodapes: 'ok',
    integridade:
      options.integrity === false ? 'skipped: --no-integrity' : `ok${options.allPages ? ' (every page)' : ''}`,
    estrutura: 'ok',
    proveniencia: against.length > 0 ? `ok (${against.join(' and ')})` : noRawSide,
    cobertura: against.length > 0 ? `ok (${against[0]})` : noRawSide,
    leitores: readers
      ? `ok (${readers.join(', ') || 'no dataset could be given to the readers'})`
      : 'skipped: --no-readers',
  }
}

function explainChecks(options: AuditOptions, readers: readonly string[] | undefined): AuditReport['checkMessages'] {
  const [skipped, noRawSide] = [msg('audit.step-skipped'), msg('audit.step-without-raw-side')]
  return {
    ...(options.integrity === false && { integridade: skipped }),
    ...(options.allPages && { integridade: msg('audit.every-page') }),
    ...(!options.inputDir && !options.ledger && { proveniencia: noRawSide, cobertura: noRawSide }),
    leitores: readers ? msg('audit.readers', { count: readers.length, readers }) : skipped,
  }
}

async function audit(lake: string, options: AuditOptions, threads: FileThreads): Promise<AuditReport> {
  const [startedAt, start] = [new Date(), performance.now()]
  const lakeDir = localPath(lake)
  const inputDir = options.inputDir ? localPath(options.inputDir) : undefined
  const ledgerPath = options.ledger ? localPath(options.ledger) : undefined
  if (!isFolder(lakeDir)) throw errorOf('not-found', 'audit.no-lake', { lakeDir })
  if (options.allPages && options.integrity === false) throw errorOf('usage', 'audit.pages-without-integrity')
  const isWanted = (source: string): boolean => !options.sources?.length || options.sources.includes(source)
  const progressOf =
    (step: AuditStep) =>
    (done: number, total: number): void =>
      options.onProgress?.({ step, done, total })
  const timings: Partial<Record<AuditStep, number>> = {}
  const timed = async <Result>(step: AuditStep, work: () => Result | Promise<Result>): Promise<Result> => {
    const began = performance.now()
    const result = await work()
    checkStop()
    timings[step] = secondsSince(began - (timings[step] ?? 0) * 1000)
    return result
  }

  const findings = new Findings()
  const inputSources = inputDir ? sourceFolders(inputDir) : []
  const ledger = ledgerPath ? ledgerSides(await readLedger(ledgerPath), ledgerPath) : undefined
  const walk = new LakeWalk(lakeDir, inputDir, findings)
  const begun: BegunDataset[] = []
  await timed('estrutura', async () => {
    for (const dataset of walk.visit(isWanted)) begun.push(await beginInspection(dataset, threads, options))
  })
  const sources = [...new Set([...walk.sources, ...inputSources, ...(ledger?.keys() ?? [])])].filter(isWanted).sort()
  const tables = deltaTablesOf(lakeDir, isWanted)
  const others = [...walk.links.map(({ path }) => path), ...tables.flatMap(({ sourceId }) => sourceId.split('/'))]
  const unknown = options.sources?.find((name) => !sources.includes(name) && !others.includes(name))
  if (unknown !== undefined) {
    throw new LagoaError(msg('audit.unknown-source', { name: unknown }), {
      code: 'usage',
      hint: suggest(unknown, [...new Set([...sourceFolders(lakeDir), ...inputSources])]),
    })
  }
  // An empty mount point, or the raw archive given by mistake, deserves no verdict.
  const isLake = begun.some(({ dir, parquets }) => parquets.length > 0 || existsSync(join(dir, DESCRIPTOR_FILE)))
  if (!isLake && tables.length === 0 && !inputDir && !ledger && findings.all.length === 0)
    throw errorOf('not-found', 'audit.no-dataset', { lakeDir }, msg('audit.no-lake-hint'))

  const settled = begun.filter(({ source }) => !walk.unsettled.has(source))
  const datasets: InspectedDataset[] = []
  const allParquets = sumOf(settled, ({ parquets }) => parquets.length)
  let inspected = 0
  const inspect = async (source: string): Promise<InspectedDataset[]> => {
    for (const { join, parquets } of settled.filter((dataset) => dataset.source === source)) {
      datasets.push(await join((done) => progressOf('rodapes')(inspected + done, allParquets)))
      inspected += parquets.length
    }
    return datasets.filter((dataset) => dataset.source === source)
  }
  const deltaTables = await timed('rodapes', () => auditDeltaTables(tables, findings))

  const tally = new Tally()
  const context = {
    folders: { lakeDir, inputDir },
    downloadsOf: options.downloadsOf,
    findings,
    tally,
    isException: exceptionMatcher(options.exceptions ?? []),
  }
  const hashing = { rehash: options.rehash ?? false, threads, onProgress: progressOf('proveniencia') }
  const repairs = new Map<string, Repairs>()
  for (const source of sources.filter((each) => !walk.unsettled.has(each))) {
    const scope = inputDir && options.scope ? new SourceScope(options.scope, source, join(inputDir, source)) : undefined
    const files = await timed('proveniencia', async () => {
      if (!inputDir || !inputSources.includes(source)) return inputDir ? [] : undefined
      const listed = await listCurrent(join(inputDir, source))
      return (await scope?.narrow(await loadLakeConverter(source), listed, { lakeDir }))?.files ?? listed
    })
    const inLedger = ledger && (ledger.get(source) ?? NO_RAW_FILES)
    const own = await timed('rodapes', () => inspect(source))
    const holdings = own.flatMap((dataset) => dataset.holdings)
    // The other threads read manifests while this one sorts the files.
    const [input, sorted] = await timed('proveniencia', () =>
      Promise.all([
        files && folderSide(files, holdings, hashing),
        sortFiles(source, files ?? inLedger?.files, context),
      ]),
    )
    const sides = { input, ledger: inLedger }
    const audited = { source, isInLake: walk.sources.includes(source), datasets: own, scope, ...sides, ...sorted }
    repairs.set(source, await timed('cobertura', () => auditSource(audited, context)))
  }

  const readers =
    options.readers === false
      ? undefined
      : await timed('leitores', () => checkReaders(datasets, progressOf('leitores'), findings, repairs))

  const found = inReportOrder(findings.all)
  const notes = [
    ...(begun.length + walk.unsettled.size + tables.length === 0 ? [msg('audit.empty-folder')] : []),
    ...deltaTables.flatMap(({ path, unsupportedMessage: reason }) =>
      reason ? [msg('audit.table-not-checked', { path, reason })] : [],
    ),
    ...notesOf(tally),
    ...walk.sources.flatMap((source) => buildMarkerNotes(lakeDir, source)),
  ]
  return {
    ok: found.length === 0,
    lake_dir: lakeDir,
    input_dir: inputDir ?? null,
    ledger: ledgerPath ?? null,
    started_at: startedAt.toISOString().replace(/\.\d+Z$/, 'Z'),
    seconds: secondsSince(start),
    checks: describeChecks(options, readers),
    checkMessages: explainChecks(options, readers),
    counts: {
      parquets: sumOf(datasets, ({ totals }) => totals.parquets),
      datasets: datasets.length,
      rows: sumOf(datasets, ({ totals }) => totals.rows),
      members: sumOf(datasets, ({ totals }) => totals.members),
      findings: found.length,
      ...((inputDir || ledger) && tally.coverage),
      ...(inputDir && ledger && { stale_raw_files: tally.staleRawFiles.length }),
    },
    ignored: tally.ignored,
    findings_by_category: Object.fromEntries(
      [...groupBy(found, ({ category }) => category)].map(([category, some]) => [category, some.length]),
    ),
    datasets: totalsByDataset(datasets, found),
    ...(tables.length > 0 && { delta_tables: deltaTables }),
    findings: found,
    warnings: [...datasets.flatMap(({ warnings }) => warnings), ...tally.warnings],
    links: walk.links,
    notes: notes.map(({ message }) => message),
    noteMessages: notes,
    timings,
  }
}

/** Checks that a lake is complete and sound. It writes nothing, and findings are results, not errors. */
export async function auditLake(lake: string, options: AuditOptions = {}): Promise<AuditReport> {
  const threads = new FileThreads(options.workers ?? Math.min(availableParallelism(), MAX_DEFAULT_THREADS))
  return inRun(options, () => audit(lake, options, threads)).finally(() => threads.close())
}
