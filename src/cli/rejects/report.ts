import { existsSync } from 'node:fs'
import { addCounts } from '../../jobs/build/index.js'
import { type DatasetLocation, type Losses, lossesOf, readRejects, rejectsDirOf } from '../../lake/index.js'
import { sumOf } from '../../platform/index.js'
import type { Reject } from '../../tables/index.js'
import { chosenTargets, datasetName, reportProblems } from '../lake/datasets.js'
import { say, told } from '../language.js'
import { type LakeFlags, lakeOrDefault } from '../options.js'
import { formatCount, print, printJson } from '../output.js'
import { column, formatTable } from '../table.js'

const SHOWN_CHARACTERS = 100
const COLUMNS = [
  column('heading.file'),
  column('heading.line', true),
  column('heading.column'),
  column('heading.reason'),
  column('heading.text'),
]

export interface RejectsFlags extends LakeFlags {
  readonly file?: string
  readonly column?: string
  readonly kind?: Reject['kind']
  readonly limit: number
  readonly verbose?: boolean
}

interface DatasetRejects extends Omit<Losses, 'file'> {
  readonly sourceId: string
  readonly datasetId: string
  readonly files: readonly Losses[]
  readonly examples: readonly Reject[]
}

function passes(flags: RejectsFlags, { kind, file, column }: Pick<Reject, 'kind' | 'file' | 'column'>): boolean {
  if ((flags.kind ?? kind) !== kind || !file.toLowerCase().includes(flags.file?.toLowerCase() ?? '')) return false
  return flags.column === undefined || flags.column.toLowerCase() === column?.toLowerCase()
}

const valueCount = ({ failedValues }: Omit<Losses, 'file'>): number => sumOf(Object.values(failedValues), Number)

function filterLosses({ file, rejectedRows, droppedRows, failedValues }: Losses, flags: RejectsFlags): Losses {
  const values = Object.entries(failedValues).filter(([column]) => passes(flags, { kind: 'value', file, column }))
  return {
    file,
    rejectedRows: passes(flags, { kind: 'row', file }) ? rejectedRows : 0,
    droppedRows: passes(flags, { kind: 'dropped', file }) ? droppedRows : 0,
    failedValues: Object.fromEntries(values),
  }
}

async function collect(
  dataset: DatasetLocation,
  losses: readonly Losses[],
  flags: RejectsFlags,
): Promise<DatasetRejects[]> {
  const files = losses
    .map((file) => filterLosses(file, flags))
    .filter((file) => file.rejectedRows + file.droppedRows + valueCount(file) > 0)
  if (files.length === 0) return []
  const examples: Reject[] = []
  for await (const reject of readRejects(dataset.dir)) {
    if (passes(flags, reject) && examples.push(told(reject)) >= flags.limit) break
  }
  const { sourceId, datasetId } = dataset
  const rejectedRows = sumOf(files, (file) => file.rejectedRows)
  const failedValues = files.map((file) => file.failedValues).reduce(addCounts, {})
  return [
    {
      sourceId,
      datasetId,
      rejectedRows,
      droppedRows: sumOf(files, (file) => file.droppedRows),
      failedValues,
      files,
      examples,
    },
  ]
}

function describe(dataset: DatasetRejects, flags: RejectsFlags): string {
  const { sourceId, datasetId, rejectedRows, droppedRows, failedValues, files, examples } = dataset
  const columns = Object.entries(failedValues)
    .sort(([, a], [, b]) => b - a)
    .map(([column, count]) => `${column}: ${formatCount(count)}`)
  const counts = { rejectedRows, values: valueCount(dataset), columns, files: files.length }
  const lines = [
    `${sourceId}/${datasetId}: ${say('report.rejects', counts)}${droppedRows > 0 ? `; ${say('report.dropped-rows', { droppedRows })}` : ''}`,
  ]
  const cells = ({ file, member, line, column, reason, text }: Reject): string[] => [
    member ? `${file}/${member}` : file,
    String(line),
    column ?? say('report.whole-row'),
    reason,
    text.length > SHOWN_CHARACTERS && !flags.verbose ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text,
  ]
  if (examples.length > 0) lines.push(formatTable(COLUMNS, examples.map(cells)).replace(/^/gm, '  '))
  const total = rejectedRows + droppedRows + valueCount(dataset)
  if (examples.length < total) {
    const sizes = { shown: examples.length, total, isLimited: examples.length === flags.limit }
    lines.push(`  ${say('report.rejects-shown', sizes)}`)
  }
  return lines.join('\n')
}

export async function reportRejects(name: string | undefined, flags: RejectsFlags): Promise<void> {
  const lakeDir = await lakeOrDefault(flags.lake)
  const chosen = await chosenTargets(lakeDir, name)
  const datasets: DatasetRejects[] = []
  const problems: string[] = []
  for (const dataset of chosen.filter(({ delta }) => !delta)) {
    const losses = lossesOf(dataset.dir)
    problems.push(...told(losses).problems)
    datasets.push(...(await collect(dataset, losses.files, flags)))
  }
  const isFiltered = Boolean(flags.file || flags.column || flags.kind)
  // A Delta table's files do not count what was left out, so only its folder of examples can be named.
  const deltaTables = chosen
    .filter(({ delta, dir }) => delta && existsSync(rejectsDirOf(dir)))
    .map((table) => ({ name: datasetName(table), dir: rejectsDirOf(table.dir) }))
  const parts = [
    ...datasets.map((dataset) => describe(dataset, flags)),
    ...deltaTables.map((table) => say('report.delta-rejects', table)),
  ]
  if (flags.json) printJson({ lakeDir, datasets, ...(deltaTables.length > 0 && { deltaTables }) })
  else if (parts.length > 0) print(parts.join('\n\n'))
  else print(say('report.no-rejects', { isFiltered, datasets: chosen.length }))
  reportProblems(problems)
}
