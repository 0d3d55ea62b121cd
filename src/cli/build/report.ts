import { type BuildSummary, type SourceSummary, type TaskFailure, taskName } from '../../jobs/build/index.js'
import { mentions, msg, someOf, sumOf } from '../../platform/index.js'
import { commandName } from '../invocation.js'
import { say, told } from '../language.js'
import { printable, shellWord } from '../output.js'
import { type OwnedWarning, ofOwner, warningLines } from '../warnings.js'

const MAX_NAMES = 5

/** The standard's line, which scripts match. */
function sourceLine({ sourceId, converted, skipped, errors, tasks }: SourceSummary): string {
  const count = (status: string): number => tasks.filter((task) => task.status === status).length
  const statuses = `ok=${count('ok')} failed=${count('failed')} already_done=${count('already-done')}`
  return `${sourceId}: converted=${converted} skipped=${skipped} errors=${errors} | tasks ${statuses}`
}

function rowLines({ rows, converted, sources, lakeDir }: BuildSummary): string[] {
  if (converted === 0) return []
  const tasks = sources.flatMap((source) => source.tasks)
  const failedValues = sumOf(tasks.flatMap((task) => Object.values(task.failedValues)))
  const rules = Object.entries(rows.dropped).filter(([, count]) => count > 0)
  const dropped = `${sumOf(rules, ([, count]) => count)}${rules.length > 0 ? ` (${rules.map((rule) => rule.join('=')).join(' ')})` : ''}`
  const lines = [
    `rows: read=${rows.read} written=${rows.written} rejected=${rows.rejected} dropped=${dropped} | failed_values=${failedValues}`,
  ]
  if (rows.rejected + failedValues > 0)
    lines.push(
      `  ${say('report.see-rejects', { command: `${commandName} lake rejects --lake ${shellWord(lakeDir)}` })}`,
    )
  return lines
}

function upkeepLines({ tasks }: SourceSummary): string[] {
  return tasks.flatMap(({ removed, rewritten, ...task }) => [
    ...(removed.length > 0
      ? [say('report.removed-from', { task: taskName(task), names: someOf(removed, MAX_NAMES) })]
      : []),
    ...(rewritten.length > 0
      ? [say('report.brought-to-schema', { task: taskName(task), files: rewritten.length })]
      : []),
  ])
}

function warningsOf({ sourceId, unknownFiles, warnings, tasks }: SourceSummary): OwnedWarning[] {
  const unknown = { files: unknownFiles.length, names: someOf(unknownFiles, MAX_NAMES) }
  return [
    ...ofOwner(sourceId, unknown.files > 0 ? [msg('report.unknown-files', unknown), ...warnings] : warnings),
    ...tasks.flatMap((task) => ofOwner(taskName(task), task.warnings)),
  ]
}

function failureLines({ sourceId, failure, tasks }: SourceSummary, verbose: boolean): string[] {
  const describe = (owner: string, failed: TaskFailure): string[] => {
    const { file, message, hint, stack } = told(failed)
    return [
      say('report.failed', { what: file && !mentions(failed, file) ? `${owner}: ${file}` : owner, why: message }),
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
  const { runId, seconds, sources, sourcesWithoutConverter: unconverted, ok, errors } = summary
  const lines = [
    ...sources.map(sourceLine),
    ...rowLines(summary),
    ...sources.flatMap(upkeepLines),
    ...(unconverted.length > 0
      ? [say('report.warning', { text: msg('report.no-converter', { sources: unconverted }) })]
      : []),
    ...warningLines(sources.flatMap(warningsOf), verbose),
    ...sources.flatMap((source) => failureLines(source, verbose)),
    `result: ${ok ? 'ok' : `failed (${say('report.errors', { errors })})`}`,
  ]
  return [
    `${title}${runId ? ` ${runId}` : ''} (${Math.round(seconds)}s)`,
    ...lines.map((line) => `  ${printable(line)}`),
  ].join('\n')
}
