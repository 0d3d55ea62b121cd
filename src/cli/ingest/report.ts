import type { IngestedDataset } from '../../jobs/ingest/options.js'
import type { PipelineReport } from '../../jobs/pipeline/run-pipeline.js'
import type { Outcome } from '../../lake/outcome.js'
import { sumOf } from '../../platform/collections.js'
import type { Failure } from '../../platform/errors.js'
import type { SchemaColumn } from '../../tables/schema/table-schema.js'
import { printDeltaWrite } from '../delta/report.js'
import { exitWithFailure } from '../exit.js'
import { withFlagNames } from '../hints.js'
import { commandName } from '../invocation.js'
import { formatCount, note, plural, print, printJson, shellWord } from '../output.js'
import { formatTable } from '../table.js'

const MAX_COLUMNS_SHOWN = 60
const MAX_WARNINGS = 20

interface Display {
  readonly json?: boolean
  readonly verbose?: boolean
  /** The read options came as flags, and not from a pipeline's file. */
  readonly hasFlags?: boolean
}

const indented = (text: string): string => text.replace(/^/gm, '  ')

export function typeName({ target_type, precision, scale, stored_as }: SchemaColumn): string {
  return (
    target_type +
    (target_type === 'DECIMAL' && precision ? `(${precision},${scale ?? 0})` : stored_as ? ` (${stored_as})` : '')
  )
}

function outcomeLine(outcome: Outcome): string {
  if (outcome.kind === 'skipped')
    return `${outcome.file}: ${outcome.warnings?.[0] ? `skipped. ${outcome.warnings[0].message}` : 'unchanged, skipped'}`
  if (outcome.kind === 'failed') return `${outcome.file}: failed`
  const { read, written, rejected, dropped } = outcome.rows
  const rules = Object.entries(dropped).map((rule) => rule.join('='))
  const failed = Object.entries(outcome.failedValues).map((column) => column.join('='))
  const detailed = (counts: Readonly<Record<string, number>>, details: string[]): string =>
    `${sumOf(Object.values(counts), Number)}${details.length > 0 ? ` (${details.join(' ')})` : ''}`
  return `${outcome.file}: read=${read} written=${written} rejected=${rejected} dropped=${detailed(dropped, rules)} | failed_values=${detailed(outcome.failedValues, failed)}`
}

function columnTable({ schema, cleaning }: IngestedDataset, verbose: boolean): string {
  const shown = verbose ? schema.columns : schema.columns.slice(0, MAX_COLUMNS_SHOWN)
  const remarks = ({ name, reason }: SchemaColumn): string => {
    const { trimmed = 0, nullTokens = {} } = cleaning.find(({ column }) => column === name) ?? {}
    const tokens = Object.entries(nullTokens).map(
      ([token, count]) => `${JSON.stringify(token)} read as null ${formatCount(count)}×`,
    )
    return [
      reason === 'text' ? '' : reason,
      ...tokens,
      trimmed > 0 && `spaces trimmed from ${plural(trimmed, 'value')}`,
    ]
      .filter(Boolean)
      .join('; ')
  }
  const more = schema.columns.length - shown.length
  const table = formatTable(
    [{ name: 'column' }, { name: 'type' }, { name: 'notes' }],
    shown.map((column) => [column.name, typeName(column), remarks(column)]),
  )
  return more > 0 ? `${table}\n${plural(more, 'more column')}: --verbose shows them` : table
}

function previewTable(preview: NonNullable<IngestedDataset['preview']>): string {
  const names = Object.keys(preview[0] ?? {})
  const cell = (value: unknown): string => (value === null ? 'NULL' : String(value).slice(0, 40))
  return formatTable(
    names.map((name) => ({ name })),
    preview.map((row) => names.map((name) => cell(row[name]))),
  )
}

function printDataset(
  dataset: IngestedDataset,
  { lakeDir, dryRun, delta }: PipelineReport,
  { verbose = false, hasFlags }: Display,
): void {
  const worded = hasFlags ? withFlagNames : String
  const { sourceId, datasetId, alias, outcomes, preview, partitionKeys } = dataset
  const converted = outcomes.filter((outcome) => outcome.kind === 'converted')
  const failures = outcomes.flatMap((outcome) => (outcome.kind === 'failed' ? [outcome.error] : []))
  const counts = `converted=${converted.length} skipped=${outcomes.length - converted.length - failures.length} errors=${failures.length}`
  print(
    `${sourceId}/${datasetId}: ${counts}${partitionKeys.length > 0 ? `, partitioned by ${partitionKeys.join('/')}` : ''}`,
  )
  for (const outcome of outcomes) print(`  ${outcomeLine(outcome)}`)
  // A fault of the commit is every file's.
  const isFirst = ({ hint, code }: Failure, at: number): boolean =>
    code !== 'io' || failures.findIndex((other) => other.code === code && other.hint === hint) === at
  for (const { message, hint } of failures.filter(isFirst))
    note(worded(`error: ${message}${hint ? `\n  ${hint}` : ''}`))
  if (failures.length > 0) print('  Nothing was published to this dataset.')
  if (converted.length === 0) return
  print(indented(columnTable(dataset, verbose)))
  const warnings = [...dataset.warnings, ...converted.flatMap((outcome) => outcome.warnings)]
  for (const { message } of verbose ? warnings : warnings.slice(0, MAX_WARNINGS)) print(`  warning: ${worded(message)}`)
  if (!verbose && warnings.length > MAX_WARNINGS)
    print(`  ${plural(warnings.length - MAX_WARNINGS, 'more warning')}: --verbose and --json show them all`)
  if (preview?.length) print(indented(previewTable(preview)))
  if (delta?.rejectsDir) print(`  What was left out is in ${delta.rejectsDir}`)
  if (dryRun || delta) return
  const lake = `--lake ${shellWord(lakeDir)}`
  if (dataset.replacedRows) {
    const undo = `${commandName} lake undo ${sourceId}/${datasetId} ${lake}`
    print(`  ${plural(dataset.replacedRows, 'earlier row')} left the dataset. To go back: ${undo}`)
  }
  if (converted.some(({ rows, failedValues }) => rows.rejected + Object.keys(failedValues).length > 0)) {
    print(`  See what was left out: ${commandName} lake rejects ${sourceId}/${datasetId} ${lake}`)
  }
  print(`  Query it: ${commandName} query "FROM ${/^\d/.test(alias) ? `\\"${alias}\\"` : alias} LIMIT 10" ${lake}`)
}

/** Prints the report, and makes the command fail if it did. */
export function printIngestReport(report: PipelineReport, display: Display = {}): void {
  if (display.json) printJson(report)
  else {
    for (const dataset of report.datasets) printDataset(dataset, report, display)
    if (report.delta) printDeltaWrite(report.delta, report)
    else if (report.dryRun) print('This was a dry run: the lake is unchanged.')
  }
  if (!report.ok) exitWithFailure()
}
