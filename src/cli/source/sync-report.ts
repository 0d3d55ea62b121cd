import type { SyncedFile, SyncReport } from '../../archive/fetch/sync/report.js'
import { sliceName } from '../../archive/raw/gaps.js'
import { formatBytes } from '../../platform/bytes.js'
import { groupBy, someOf } from '../../platform/collections.js'
import type { Failure } from '../../platform/errors.js'
import { ExitCode } from '../exit.js'
import { hintOf } from '../hints.js'
import { formatCount, formatDuration, plural, printable } from '../output.js'

export const exitCodeOfSync = ({ status }: SyncReport): number =>
  ({ ok: ExitCode.ok, partial: ExitCode.partial, failed: ExitCode.failure })[status]

function totalsLine({ counts, bytes, files, dryRun }: SyncReport): string {
  const unsized = files.filter((file) => file.outcome === 'to-download' && file.bytes === null).length
  const size = `${formatBytes(bytes)}${unsized > 0 ? `, and ${plural(unsized, 'file')} of unknown size` : ''}`
  const first = dryRun ? `to_download=${counts['to-download']}` : `downloaded=${counts.downloaded}`
  return `${first} (${size}) unchanged=${counts.unchanged} not_published=${counts['not-published']} blocked=${counts.blocked} failed=${counts.failed}`
}

function describe(file: SyncedFile): string {
  const slice = sliceName(file)
  return slice ? `${file.path} (${slice})` : file.path
}

function failureLines({ datasets, files }: SyncReport): string[] {
  const failures: { line: string; error: Failure }[] = [
    ...datasets.flatMap(({ datasetId, error }) =>
      error ? { line: `${error.code === 'blocked' ? 'blocked' : 'failed'}: the listing of ${datasetId}`, error } : [],
    ),
    ...files.flatMap((file) => (file.error ? { line: `${file.outcome}: ${describe(file)}`, error: file.error } : [])),
  ]
  return [
    ...failures.map(({ line, error }) => `${line}: ${error.message}`),
    ...new Set(failures.flatMap(({ error }) => hintOf(error) ?? []).map((hint) => `  ${hint}`)),
  ]
}

export function formatSyncReport(report: SyncReport): string {
  const { sourceId, seconds, status, files, warnings, dryRun } = report
  const awaited = groupBy(
    files.filter(({ outcome }) => outcome === 'not-published'),
    ({ datasetId }) => datasetId,
  )
  const next =
    status !== 'ok' && files.some(({ error }) => error) && !dryRun ? ' (the same command fetches what is missing)' : ''
  const lines = [
    ...files
      .filter(({ outcome }) => outcome === 'to-download')
      .map(({ path, bytes }) => `${path}  ${bytes === null ? '?' : `${formatCount(bytes)} bytes`}`),
    totalsLine(report),
    ...Array.from(
      awaited,
      ([id, some]) =>
        `not published yet: ${id} ${someOf([...new Set(some.map((file) => sliceName(file) || file.path))], 12)}`,
    ),
    ...warnings.map((warning) => `warning: ${warning}`),
    ...failureLines(report),
    `result: ${status}${next}`,
  ]
  return [
    `${sourceId} sync${dryRun ? ', dry run' : ''} (${formatDuration(seconds)})`,
    ...lines.map((line) => `  ${printable(line)}`),
  ].join('\n')
}
