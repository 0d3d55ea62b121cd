import { inRun, type Stoppable, sumOf } from '../../platform/index.js'
import { existingDataset, openDataset } from '../views.js'
import type { CheckReport } from './report.js'
import { checkStructure } from './structure.js'

/** As `checkDataset`, with each reader started once for all the datasets. */
export async function checkDatasets(
  datasetDirs: readonly string[],
  onProgress?: (done: number, total: number) => void,
): Promise<CheckReport[]> {
  const checked = datasetDirs.map(existingDataset).map((dir) => {
    const structure = checkStructure(dir)
    const subject = structure.isReadable ? { dataset: openDataset(dir), files: structure.files } : undefined
    return { dir, structure, subject }
  })
  const { compareReaders } = await import('./parity.js')
  const parities = await compareReaders(
    checked.flatMap(({ subject }) => subject ?? []),
    onProgress,
  )
  return checked.map(({ dir, structure, subject }) => {
    const parity = subject && parities.get(subject)
    const problems = [...structure.problems, ...(parity?.problems ?? [])]
    const rows = sumOf(structure.files, (file) => file.rows)
    return {
      dir,
      ok: problems.length === 0,
      parquets: structure.parquets,
      rows,
      readers: parity?.readers ?? [],
      problems,
    }
  })
}

/** Checks a dataset against the Quantilica standard. It conforms when `problems` is empty. */
export async function checkDataset(datasetDir: string, options: Stoppable = {}): Promise<CheckReport> {
  const [report] = await inRun(options, () => checkDatasets([datasetDir]))
  return report as CheckReport
}
