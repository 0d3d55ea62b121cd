// The checks that compare one source's Parquets with each other and with its raw files.
import { groupBy } from '../platform/collections.js'
import { messageOf } from '../platform/errors.js'
import type { RawFile } from '../raw/raw-file.js'
import { BUILT_IN } from '../sources/built-in.js'
import type { Inventory } from '../sources/converter.js'
import { loadLakeConverter } from '../sources/registry.js'
import { absentStateWarnings } from './absent-states.js'
import { checkCompleteness } from './completeness.js'
import { coverageByInventory, coverageByNames, type Verdict } from './coverage.js'
import { checkDuplicates } from './duplicates.js'
import type { Findings } from './findings.js'
import { type Holding, isTraced } from './holdings.js'
import { checkOrigins, type Sides } from './origins.js'
import { Placement } from './placement.js'
import type { AuditWarning, IgnoredCounts } from './report.js'

/** What the sources add up to. */
export class Tally {
  readonly coverage = { expected_files: 0, with_parquet: 0, files_without_converter: 0, sources_without_converter: 0 }
  readonly ignored: IgnoredCounts = { gemeo: 0, nao_tabular: 0, superado: 0, auxiliar: 0, excecao_conhecida: 0 }
  readonly staleRawFiles: string[] = []
  readonly unconvertedSources: string[] = []
  readonly warnings: AuditWarning[] = []
}

export interface SourceContext {
  readonly lakeDir: string
  readonly findings: Findings
  readonly tally: Tally
  readonly isException: (rawPath: string) => boolean
}

export interface AuditedSource extends Sides {
  readonly source: string
  readonly isInLake: boolean
  readonly holdings: readonly Holding[]
}

const OR_EXCEPT = 'If it should have none, list it in a file given to --exceptions'

function reportCoverage(
  source: string,
  verdicts: ReadonlyMap<RawFile, Verdict>,
  partial: ReadonlySet<string>,
  { findings, tally, isException }: SourceContext,
): void {
  tally.coverage.expected_files += verdicts.size
  for (const [file, verdict] of verdicts) {
    const path = `${source}/${file.relativePath}`
    const about = { category: 'sem_parquet', source, path } as const
    if (verdict.kind === 'covered') tally.coverage.with_parquet += partial.has(path) ? 0 : 1
    else if (verdict.kind === 'ignored') tally.ignored[verdict.reason]++
    else if (isException(path)) tally.ignored.excecao_conhecida++
    else if (verdict.datasets.length === 0) {
      const repair = `Give it its publisher's name and folder, or convert it with another tool. ${OR_EXCEPT}.`
      findings.add({
        ...about,
        dataset: null,
        message: 'it has no Parquet, and no converter here can place it',
        repair,
      })
    } else {
      for (const dataset of verdict.datasets) {
        const repair = `${OR_EXCEPT}; otherwise ${findings.build({ source, dataset })}`
        findings.add({ ...about, dataset, message: `it has no Parquet in ${source}/${dataset}`, repair })
      }
    }
  }
}

/** A plug-in that is broken, or fails, leaves its files to be matched by their names. */
async function inventoryOf(source: string, files: readonly RawFile[], tally: Tally): Promise<Inventory | undefined> {
  try {
    return await (await loadLakeConverter(source))?.inventory(files)
  } catch (error) {
    if (BUILT_IN.has(source)) throw error
    tally.warnings.push({ kind: 'inventory', message: messageOf(error), source, dataset: null, path: null })
    return undefined
  }
}

export async function auditSource(audited: AuditedSource, context: SourceContext): Promise<void> {
  const { source, holdings } = audited
  const { findings, tally } = context
  const side = audited.input ?? audited.ledger
  const inventory = side && (await inventoryOf(source, side.files, tally))
  const placement = new Placement(inventory?.datasets ?? [], context.lakeDir)
  for (const warning of inventory?.warnings ?? [])
    tally.warnings.push({ ...warning, source, dataset: null, path: null })
  for (const [dataset, placed] of placement.datasets) {
    if (!placed.followsPlan) findings.leftAlone.add(`${source}/${dataset}`)
    for (const warning of absentStateWarnings(placed)) tally.warnings.push({ ...warning, source, dataset, path: null })
  }

  for (const path of checkOrigins(holdings.filter(isTraced), audited, placement, findings))
    tally.staleRawFiles.push(path)
  const partial = [...groupBy(holdings, ({ dataset }) => dataset).values()].flatMap((inDataset) => {
    checkDuplicates(inDataset, side, placement, findings)
    return checkCompleteness(inDataset, side, placement, findings)
  })

  if (!side) return
  if (inventory || audited.isInLake || findings.buildable.includes(source)) {
    const verdicts = inventory
      ? coverageByInventory(inventory, placement, holdings, side)
      : coverageByNames(holdings, side)
    reportCoverage(source, verdicts, new Set(partial), context)
  } else if (side.files.length > 0) {
    tally.coverage.sources_without_converter++
    tally.coverage.files_without_converter += side.files.length
    tally.unconvertedSources.push(source)
  }
}
