import { addRows } from '../../jobs/build/index.js'
import type { IngestedDataset } from '../../jobs/ingest/index.js'
import type { PipelineReport } from '../../jobs/pipeline/index.js'
import type { Outcome } from '../../lake/index.js'
import { type Failure, printable, sumOf } from '../../platform/index.js'
import { type SchemaColumn, shownDrops } from '../../tables/index.js'
import { printDeltaWrite } from '../delta/report.js'
import { exitWithFailure } from '../exit.js'
import { commandName } from '../invocation.js'
import { say, told } from '../language.js'
import { complain, print, printJson, shellWord } from '../output.js'
import { column, formatTable } from '../table.js'
import { ofOwner, warningLines } from '../warnings.js'

const MAX_COLUMNS_SHOWN = 60
const MAX_TITLE_SHOWN = 300

interface Display {
  readonly json?: boolean
  readonly verbose?: boolean
}

const indented = (text: string): string => text.replace(/^/gm, '  ')

export function typeName({ target_type, precision, scale, stored_as }: SchemaColumn): string {
  return (
    target_type +
    (target_type === 'DECIMAL' && precision ? `(${precision},${scale ?? 0})` : stored_as ? ` (${stored_as})` : '')
  )
}

type Converted = Extract<Outcome, { kind: 'converted' }>

function detailed(counts: Readonly<Record<string, number>>): string {
  const details = Object.entries(counts).map((pair) => pair.join('='))
  return `${sumOf(Object.values(counts), Number)}${details.length > 0 ? ` (${details.join(' ')})` : ''}`
}

const countsLine = (name: string, { rows, failedValues }: Pick<Converted, 'rows' | 'failedValues'>): string =>
  `${name}: read=${rows.read} written=${rows.written} rejected=${rows.rejected} dropped=${detailed(rows.dropped)} | failed_values=${detailed(failedValues)}`

const hasLosses = ({ rows, failedValues }: Converted): boolean =>
  rows.rejected + shownDrops(rows) + Object.keys(failedValues).length > 0

function outcomeLine(outcome: Outcome): string {
  const { file } = outcome
  if (outcome.kind === 'converted') return countsLine(file, outcome)
  if (outcome.kind === 'failed') return say('report.file-failed', { file })
  const [why] = outcome.warnings ?? []
  return why ? say('report.file-skipped', { file, why }) : say('report.file-unchanged', { file })
}

/** Files that went well share a line, as do those that had not changed. Every other file has its own. */
function outcomeLines(outcomes: readonly Outcome[]): string[] {
  const several = <Each>(some: Each[]): Each[] => (some.length > 1 ? some : [])
  const whole = several(outcomes.filter((each): each is Converted => each.kind === 'converted' && !hasLosses(each)))
  const unchanged = several(outcomes.filter((each) => each.kind === 'skipped' && !each.warnings?.length))
  const shared = new Set([...whole, ...unchanged])
  const lines = outcomes.filter((each) => !shared.has(each)).map(outcomeLine)
  if (unchanged.length > 0) lines.unshift(say('report.files-unchanged', { files: unchanged.length }))
  if (whole.length === 0) return lines
  const rows = whole.map((each) => each.rows).reduce(addRows)
  return [countsLine(say('report.files', { files: whole.length }), { rows, failedValues: {} }), ...lines]
}

function columnTable({ schema, cleaning }: IngestedDataset, verbose: boolean): string {
  const shown = verbose ? schema.columns : schema.columns.slice(0, MAX_COLUMNS_SHOWN)
  const remarks = ({ name, reason, reasonMessage }: SchemaColumn): string => {
    const { trimmed = 0, tidied = 0, nullTokens = {} } = cleaning.find((each) => each.column === name) ?? {}
    const tokens = Object.entries(nullTokens).map(([token, count]) =>
      say('report.read-as-null', { token: JSON.stringify(token), count }),
    )
    return [
      reasonMessage?.id === 'infer.text' ? '' : reason,
      ...tokens,
      trimmed > 0 && say('report.trimmed', { trimmed }),
      tidied > 0 && say('report.tidied', { tidied }),
    ]
      .filter(Boolean)
      .join('; ')
  }
  const more = schema.columns.length - shown.length
  const table = formatTable(
    [column('heading.column'), column('heading.type'), column('heading.notes')],
    shown.map((each) => [each.name, typeName(each), remarks(each)]),
  )
  return more > 0 ? `${table}\n${say('report.more-columns', { more })}` : table
}

function previewTable({ preview = [], schema }: IngestedDataset): string {
  // An object lists keys such as `2021` first.
  const order = schema.columns.map(({ name }) => name)
  const names = [...new Set([...order, ...Object.keys(preview[0] ?? {})])].filter((name) =>
    Object.hasOwn(preview[0] ?? {}, name),
  )
  const cell = (value: unknown): string => (value === null ? 'NULL' : String(value).slice(0, 40))
  return formatTable(
    names.map((name) => ({ name })),
    preview.map((row) => names.map((name) => cell(row[name]))),
  )
}

function printDataset(
  dataset: IngestedDataset,
  { lakeDir, dryRun, delta }: PipelineReport,
  { verbose = false }: Display,
): void {
  const { sourceId, datasetId, alias, outcomes, preview, partitionKeys } = dataset
  const converted = outcomes.filter((outcome) => outcome.kind === 'converted')
  const failures = outcomes.flatMap((outcome) => (outcome.kind === 'failed' ? [outcome.error] : []))
  const counts = `converted=${converted.length} skipped=${outcomes.length - converted.length - failures.length} errors=${failures.length}`
  const name = `${sourceId}/${datasetId}`
  const partitions = say('report.partitioned-by', { keys: partitionKeys.join('/') })
  print(`${name}: ${counts}${partitionKeys.length > 0 ? `, ${partitions}` : ''}`)
  for (const line of verbose ? outcomes.map(outcomeLine) : outcomeLines(outcomes)) print(`  ${line}`)
  // A fault of the commit is every file's.
  const isFirst = ({ hintMessage, code }: Failure, at: number): boolean =>
    code !== 'io' ||
    failures.findIndex((other) => other.code === code && other.hintMessage?.id === hintMessage?.id) === at
  for (const failure of failures.filter(isFirst)) complain(failure)
  if (failures.length > 0) print(`  ${say('report.nothing-published')}`)
  if (converted.length + dataset.warnings.length + (dataset.replacedRows ?? 0) === 0) return
  const [title] = dataset.titles
  if (title)
    print(`  ${say('report.title', { title: printable(title.replaceAll('\n', ' · ').slice(0, MAX_TITLE_SHOWN)) })}`)
  if (converted.length > 0) print(indented(columnTable(dataset, verbose)))
  const warnings = [...dataset.warnings, ...converted.flatMap((outcome) => outcome.warnings)]
  const guesses = warnings.filter(({ kind }) => /^(ambiguous-|doubtful-number)/.test(kind))
  const others = warnings.filter((warning) => !guesses.includes(warning))
  for (const line of warningLines(ofOwner(name, others), verbose)) print(`  ${line}`)
  for (const line of warningLines(ofOwner(name, guesses), verbose, (guess) => say('report.guess', { guess })))
    print(line)
  if (preview?.length) print(indented(previewTable(dataset)))
  if (delta?.rejectsDir) print(`  ${say('report.left-out-in', { dir: delta.rejectsDir })}`)
  if (dryRun || delta) return
  const lake = `--lake ${shellWord(lakeDir)}`
  if (dataset.replacedRows) {
    const undo = `${commandName} lake undo ${name} ${lake}`
    print(`  ${say('report.rows-replaced', { rows: dataset.replacedRows, undo })}`)
  }
  const rejects = `${commandName} lake rejects ${name} ${lake}`
  if (converted.some(hasLosses)) print(`  ${say('report.see-left-out', { rejects })}`)
  const query = `${commandName} query "FROM ${/^\d/.test(alias) ? `\\"${alias}\\"` : alias} LIMIT 10" ${lake}`
  print(`  ${say('report.query-it', { query })}`)
}

/** Prints the report, and makes the command fail if it did. */
export function printIngestReport(given: PipelineReport, display: Display = {}): void {
  // A preview is the user's data, whatever its columns are called.
  const datasets = given.datasets.map(({ preview, ...rest }) => ({ ...told(rest), preview }))
  const report = { ...told({ ...given, datasets: [] }), datasets }
  if (display.json) printJson(report)
  else {
    for (const dataset of report.datasets) printDataset(dataset, report, display)
    if (report.delta) printDeltaWrite(report.delta, { ...report, verbose: display.verbose })
    else if (report.dryRun) print(say('report.lake-dry-run'))
  }
  if (!report.ok) exitWithFailure()
}
