import { type BuildSummary, type SourceSummary, sum, type TaskFailure, taskName } from '../../jobs/build/summary.js'
import { hintOf } from '../hints.js'
import { commandName } from '../invocation.js'
import { formatCount, plural, printable, shellWord } from '../output.js'

const MAX_WARNINGS = 20
const MAX_NAMES = 5

function firstNames(names: readonly string[]): string {
  const more = names.length > MAX_NAMES ? ` and ${formatCount(names.length - MAX_NAMES)} more` : ''
  return names.slice(0, MAX_NAMES).join(', ') + more
}

/** The standard's line, which scripts match. */
function sourceLine({ sourceId, converted, skipped, errors, tasks }: SourceSummary): string {
  const count = (status: string): number => tasks.filter((task) => task.status === status).length
  const statuses = `ok=${count('ok')} failed=${count('failed')} already_done=${count('already-done')}`
  return `${sourceId}: converted=${converted} skipped=${skipped} errors=${errors} | tasks ${statuses}`
}

function rowLines({ rows, converted, sources, lakeDir }: BuildSummary): string[] {
  if (converted === 0) return []
  const tasks = sources.flatMap((source) => source.tasks)
  const failedValues = sum(
    tasks.flatMap((task) => Object.values(task.failedValues)),
    Number,
  )
  const rules = Object.entries(rows.dropped).filter(([, count]) => count > 0)
  const dropped = `${sum(rules, ([, count]) => count)}${rules.length > 0 ? ` (${rules.map((rule) => rule.join('=')).join(' ')})` : ''}`
  const lines = [
    `rows: read=${rows.read} written=${rows.written} rejected=${rows.rejected} dropped=${dropped} | failed_values=${failedValues}`,
  ]
  if (rows.rejected + failedValues > 0)
    lines.push(`  See them with: ${commandName} lake rejects --lake ${shellWord(lakeDir)}`)
  return lines
}

function upkeepLines({ tasks }: SourceSummary): string[] {
  return tasks.flatMap(({ removed, rewritten, ...task }) => [
    ...(removed.length > 0 ? [`removed from ${taskName(task)}: ${firstNames(removed)}`] : []),
    ...(rewritten.length > 0
      ? [`brought to the schema of ${taskName(task)}: ${plural(rewritten.length, 'Parquet')}`]
      : []),
  ])
}

function warningLines({ sources, sourcesWithoutConverter }: BuildSummary, verbose: boolean): string[] {
  // Whole files that stay out of the lake come first, so that the cap never hides them.
  const warnings = [
    ...(sourcesWithoutConverter.length > 0 ? [`no converter, so left out: ${sourcesWithoutConverter.join(', ')}`] : []),
    ...sources
      .filter((source) => source.unknownFiles.length > 0)
      .map(
        ({ sourceId, unknownFiles }) =>
          `${sourceId}: ${plural(unknownFiles.length, 'unknown file')} left out: ${firstNames(unknownFiles)} (docs/sources.md has the names that are read)`,
      ),
    ...sources.flatMap(({ sourceId, warnings }) => warnings.map(({ message }) => `${sourceId}: ${message}`)),
    ...sources.flatMap(({ tasks }) =>
      tasks.flatMap((task) => task.warnings.map(({ message }) => `${taskName(task)}: ${message}`)),
    ),
  ]
  const shown = verbose ? warnings : warnings.slice(0, MAX_WARNINGS)
  const hidden = warnings.length - shown.length
  const more = hidden > 0 ? [`${plural(hidden, 'more warning')}: --verbose and --json show them all`] : []
  return [...shown.map((warning) => `warning: ${warning}`), ...more]
}

function failureLines({ sourceId, failure, tasks }: SourceSummary, verbose: boolean): string[] {
  const describe = (owner: string, failed: TaskFailure): string[] => {
    const { file, message, stack } = failed
    const hint = hintOf(failed)
    return [
      `failed: ${owner}: ${file && !message.includes(file) ? `${file}: ` : ''}${message}`,
      ...(hint ? [`  ${hint}`] : []),
      ...(verbose && stack ? stack.split('\n').map((line) => `    ${line}`) : []),
    ]
  }
  return [
    ...(failure ? describe(sourceId, failure) : []),
    ...tasks.flatMap((task) => task.failures.flatMap((failure) => describe(taskName(task), failure))),
  ]
}

export function formatBuildSummary(title: string, summary: BuildSummary, verbose: boolean): string {
  const { runId, seconds, sources, ok, errors } = summary
  const lines = [
    ...sources.map(sourceLine),
    ...rowLines(summary),
    ...sources.flatMap(upkeepLines),
    ...warningLines(summary, verbose),
    ...sources.flatMap((source) => failureLines(source, verbose)),
    `result: ${ok ? 'ok' : `failed (${plural(errors, 'error')})`}`,
  ]
  return [
    `${title}${runId ? ` ${runId}` : ''} (${Math.round(seconds)}s)`,
    ...lines.map((line) => `  ${printable(line)}`),
  ].join('\n')
}
