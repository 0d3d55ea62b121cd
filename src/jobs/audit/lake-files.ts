// The two passes over the lake's own files: footers first, independent readers last.

import { existsSync } from 'node:fs'
import type { Problem, ReaderName } from '../../lake/index.js'
import { bare, type Message, msg, sumOf } from '../../platform/index.js'
import { type Findings, lakePath } from './findings.js'
import { type Holding, holdingsOf } from './holdings.js'
import type { Fault, Inspection } from './inspect.js'
import { signsOf } from './misfiled.js'
import type { Repairs } from './repairs.js'
import type { AuditOptions, AuditWarning, DatasetTotals } from './report.js'
import type { LakeDataset } from './structure.js'
import type { FileThreads } from './threads.js'

type OnProgress = (done: number, total: number) => void

export interface InspectedDataset extends LakeDataset {
  readonly totals: DatasetTotals
  readonly holdings: readonly Holding[]
  readonly warnings: readonly AuditWarning[]
  readonly faults: readonly (Fault & { readonly path: string })[]
}

function summarize(dataset: LakeDataset, files: readonly Inspection[]): InspectedDataset {
  // The parts of one raw file may each carry its warnings.
  const warnings = new Map<string, AuditWarning>()
  for (const { path, warnings: stored } of files) {
    for (const warning of stored) {
      const where = { source: dataset.source, dataset: dataset.dataset, path: lakePath(dataset, path) }
      const identity = `${path.replace(/-\d{3}\.parquet$/, '')} ${warning.message}`
      if (!warnings.has(identity)) warnings.set(identity, { kind: warning.kind, ...bare(warning), ...where })
    }
  }
  const totals = {
    parquets: files.length,
    rows: sumOf(files, ({ rows }) => rows),
    members: sumOf(files, ({ grouped, origins }) => (grouped ? origins.length : 0)),
  }
  const faults = files.flatMap(({ path, faults }) => faults.map((fault) => ({ ...fault, path })))
  return { ...dataset, totals, holdings: holdingsOf(dataset, files), warnings: [...warnings.values()], faults }
}

export interface BegunDataset extends LakeDataset {
  /** Has this thread help with its Parquets, until all are inspected. */
  readonly join: (onProgress: OnProgress) => Promise<InspectedDataset>
}

/** The other threads start on its Parquets. */
export async function beginInspection(
  dataset: LakeDataset,
  threads: FileThreads,
  { integrity, allPages }: Pick<AuditOptions, 'integrity' | 'allPages'>,
): Promise<BegunDataset> {
  const { dir, parquets: paths } = dataset
  const withPages = allPages ? 'footerAndAllPages' : 'footerAndOneChunk'
  const task = integrity === false ? 'footer' : withPages
  const join = threads.begin(task, { paths, dataset: { dir, signs: await signsOf(dataset) } })
  return { ...dataset, join: async (onProgress) => summarize(dataset, await join(onProgress)) }
}

export function reportFaults(dataset: InspectedDataset, findings: Findings, repairs: Repairs): void {
  for (const fault of dataset.faults)
    findings.addTo(dataset, { ...fault, repair: repairs.restore(dataset.dataset, fault.path, ['--force']) })
}

function repairOf({ dataset, parquets }: LakeDataset, { check, path }: Problem, repairs: Repairs): Message {
  if (check === 'descriptor') {
    const outOfLake = [repairs.pathOf(dataset, path)].filter(existsSync)
    return repairs.convert(msg('repair.to-write-again'), dataset, [], { outOfLake })
  }
  const isFile = path.endsWith('.parquet')
  if (check === 'hierarchy' || check === 'names')
    return repairs.takeOut(dataset, path === '' ? parquets.filter((each) => !each.includes('/')) : [path])
  return isFile
    ? repairs.restore(dataset, path, ['--force'])
    : repairs.convert(msg('repair.to-convert-again'), dataset, ['--force'])
}

/** Runs `checkDataset` on every dataset, and returns the readers that ran. */
export async function checkReaders(
  datasets: readonly LakeDataset[],
  onProgress: OnProgress,
  findings: Findings,
  repairs: ReadonlyMap<string, Repairs>,
): Promise<ReaderName[]> {
  const { checkDatasets } = await import('../../lake/check/check.js')
  const reports = await checkDatasets(
    datasets.map(({ dir }) => dir),
    onProgress,
  )
  for (const [index, dataset] of datasets.entries()) {
    for (const problem of reports[index]?.problems ?? []) {
      const { check, path } = problem
      const repair = repairOf(dataset, problem, repairs.get(dataset.source) as Repairs)
      findings.addTo(dataset, { category: 'leitores', path, message: problem, repair, details: { check } })
    }
  }
  return [...new Set(reports.flatMap(({ readers }) => readers))]
}
