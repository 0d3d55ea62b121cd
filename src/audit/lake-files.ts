// The two passes over the lake's own files: footers first, independent readers last.
import { existsSync } from 'node:fs'
import { join, sep } from 'node:path'
import type { Problem, ReaderName } from '../lake/check/report.js'
import { sumOf } from '../platform/collections.js'
import { type Findings, lakePath } from './findings.js'
import { type Holding, holdingsOf, type InspectedFile } from './holdings.js'
import type { Inspection } from './inspect.js'
import type { AuditOptions, AuditWarning, DatasetTotals } from './report.js'
import type { LakeDataset } from './structure.js'
import { mapOnThreads } from './threads.js'

type OnProgress = (done: number, total: number) => void

export interface InspectedDataset extends LakeDataset {
  readonly totals: DatasetTotals
  readonly holdings: readonly Holding[]
  readonly warnings: readonly AuditWarning[]
}

function summarize(dataset: LakeDataset, files: readonly InspectedFile[], findings: Findings): InspectedDataset {
  // The parts of one raw file may each carry its warnings.
  const warnings = new Map<string, AuditWarning>()
  for (const { path, faults, warnings: stored } of files) {
    for (const fault of faults) findings.addTo(dataset, { ...fault, path, repair: findings.overwrite(dataset) })
    for (const { kind, message } of stored) {
      const where = { source: dataset.source, dataset: dataset.dataset, path: lakePath(dataset, path) }
      const identity = `${path.replace(/-\d{3}\.parquet$/, '')} ${message}`
      if (!warnings.has(identity)) warnings.set(identity, { kind, message, ...where })
    }
  }
  const totals = {
    parquets: files.length,
    rows: sumOf(files, ({ rows }) => rows),
    members: sumOf(files, ({ grouped, origins }) => (grouped ? origins.length : 0)),
  }
  return { ...dataset, totals, holdings: holdingsOf(dataset, files), warnings: [...warnings.values()] }
}

export async function inspectDatasets(
  datasets: readonly LakeDataset[],
  options: Pick<AuditOptions, 'integrity' | 'allPages'> & { readonly threads: number; readonly onProgress: OnProgress },
  findings: Findings,
): Promise<InspectedDataset[]> {
  const paths = datasets.flatMap(({ dir, parquets }) => parquets.map((path) => dir + sep + path))
  const withPages = options.allPages ? 'footerAndAllPages' : 'footerAndOneChunk'
  const task = options.integrity === false ? 'footer' : withPages
  const inspections = await mapOnThreads(task, paths, options.threads, options.onProgress)
  let next = 0
  return datasets.map((dataset) => {
    const files = dataset.parquets.map((path) => ({ ...(inspections[next++] as Inspection), path }))
    return summarize(dataset, files, findings)
  })
}

function repairOf(dataset: LakeDataset, { check, path }: Problem, findings: Findings): string {
  if (check === 'descriptor') {
    const descriptor = join(dataset.dir, path)
    const rewrite = existsSync(descriptor) ? `Correct it, or delete ${descriptor}, then` : 'To write it again,'
    return `${rewrite} ${findings.build(dataset)}`
  }
  if (check === 'hierarchy' || check === 'names') return findings.deleteAndBuild(dataset, path)
  return findings.convertAgain(dataset, '--force')
}

/** Runs `checkDataset` on every dataset, and returns the readers that ran. */
export async function checkReaders(
  datasets: readonly LakeDataset[],
  onProgress: OnProgress,
  findings: Findings,
): Promise<ReaderName[]> {
  const { checkDatasets } = await import('../lake/check/check.js')
  const reports = await checkDatasets(
    datasets.map(({ dir }) => dir),
    onProgress,
  )
  for (const [index, dataset] of datasets.entries()) {
    for (const problem of reports[index]?.problems ?? []) {
      const { check, path, message } = problem
      const repair = repairOf(dataset, problem, findings)
      findings.addTo(dataset, { category: 'leitores', path, message, repair, details: { check } })
    }
  }
  return [...new Set(reports.flatMap(({ readers }) => readers))]
}
