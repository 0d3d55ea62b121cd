import { type SyncedFile, type SyncReport, sliceName } from '../../archive/index.js'
import { groupBy, someOf } from '../../platform/index.js'
import { ExitCode } from '../exit.js'
import { say, told } from '../language.js'
import { formatCount, formatSize, printable } from '../output.js'
import { type OwnedWarning, warningLines } from '../warnings.js'
import { OUTCOMES } from './sync-progress.js'

export const exitCodeOfSync = ({ status }: SyncReport): number =>
  ({ ok: ExitCode.ok, partial: ExitCode.partial, failed: ExitCode.failure })[status]

function totalsLine({ counts, bytes, files, dryRun }: SyncReport): string {
  const unsized = files.filter((file) => file.outcome === 'to-download' && file.bytes === null).length
  const size = unsized > 0 ? say('report.unsized', { bytes, unsized }) : formatSize(bytes)
  const first = dryRun ? `to_download=${counts['to-download']}` : `downloaded=${counts.downloaded}`
  return `${first} (${size}) unchanged=${counts.unchanged} not_published=${counts['not-published']} blocked=${counts.blocked} failed=${counts.failed}`
}

function describe(file: SyncedFile): string {
  const slice = sliceName(file)
  return slice ? `${file.path} (${slice})` : file.path
}

function failureLines({ datasets, files }: SyncReport): string[] {
  const listings = datasets.map(({ datasetId, error }) => {
    const outcome = error?.code === 'blocked' ? error.code : ('failed' as const)
    return { outcome, what: say('report.listing-of', { datasetId }), error }
  })
  const downloads = files.filter(({ error }) => error).map((file) => ({ ...file, what: describe(file) }))
  const failures = [...listings, ...downloads].flatMap(({ error, ...rest }) =>
    error ? { ...rest, error: told(error) } : [],
  )
  return [
    ...failures.map(({ outcome, what, error }) => `${say(OUTCOMES[outcome])}: ${what}: ${error.message}`),
    ...new Set(failures.flatMap(({ error }) => (error.hint ? `  ${error.hint}` : []))),
  ]
}

/** A warning belongs to the dataset whose id or file it names. */
function warningsOf({ sourceId, datasets, files, warningMessages }: SyncReport): OwnedWarning[] {
  const owners = new Map<unknown, string>(files.map(({ path, datasetId }) => [path, datasetId]))
  for (const { datasetId } of datasets) owners.set(datasetId, datasetId)
  return warningMessages.map((warning) => {
    const [datasetId] = Object.values(warning.params ?? {}).flatMap((param) => owners.get(param) ?? [])
    return { owner: datasetId ? `${sourceId}/${datasetId}` : sourceId, warning }
  })
}

export function formatSyncReport(report: SyncReport, verbose?: boolean): string {
  const { sourceId, seconds, status, files, dryRun } = report
  const awaited = groupBy(
    files.filter(({ outcome }) => outcome === 'not-published'),
    ({ datasetId }) => datasetId,
  )
  const next = status !== 'ok' && files.some(({ error }) => error) && !dryRun ? ` (${say('report.sync-again')})` : ''
  const lines = [
    ...files
      .filter(({ outcome }) => outcome === 'to-download')
      .map(({ path, bytes }) => `${path}  ${bytes === null ? '?' : `${formatCount(bytes)} bytes`}`),
    totalsLine(report),
    ...Array.from(awaited, ([id, some]) =>
      say('report.awaited', { id, slices: someOf([...new Set(some.map((file) => sliceName(file) || file.path))], 12) }),
    ),
    ...warningLines(warningsOf(report), verbose),
    ...failureLines(report),
    `result: ${status}${next}`,
  ]
  return [say('report.sync-title', { sourceId, dryRun, seconds }), ...lines.map((line) => `  ${printable(line)}`)].join(
    '\n',
  )
}
