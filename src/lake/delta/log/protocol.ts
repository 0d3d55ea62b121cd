// What a table asks of its readers and writers. A feature that is listed but not in use asks nothing.

import { allOf, errorOf, type LagoaError } from '../../../platform/index.js'
import { type DeltaField, holdsType } from '../schema.js'
import type { Metadata, Protocol } from './actions.js'

const NTZ = 'timestampNtz'
const WRITTEN = [NTZ, 'appendOnly', 'vacuumProtocolCheck']
const SUPPORTED = { write: WRITTEN, read: [...WRITTEN, 'columnMapping', 'deletionVectors', 'v2Checkpoint'] }
/** What each writer version below 7 added. */
const LEGACY_FEATURES = [
  ...[[], [], ['appendOnly', 'invariants'], ['checkConstraints']],
  ...[['changeDataFeed', 'generatedColumns'], ['columnMapping'], ['identityColumns']],
]
const UNIT_SECONDS = { millisecond: 0.001, second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 }

export const isOn = ({ configuration }: Metadata, key: string): boolean => /^true$/i.test(configuration?.[key] ?? '')

/** How the files tell columns apart: `none`, `name` or `id`. */
export const mappingOf = ({ configuration }: Metadata): string =>
  (configuration?.['delta.columnMapping.mode'] ?? 'none').toLowerCase()

const annotates = ({ schemaString }: Metadata, key: string): boolean => schemaString.includes(`"${key}`)

const IS_IN_USE: ReadonlyMap<string, (metadata: Metadata) => boolean> = new Map(
  Object.entries({
    columnMapping: (metadata) => mappingOf(metadata) !== 'none',
    invariants: (metadata) => annotates(metadata, 'delta.invariants'),
    checkConstraints: ({ configuration }) =>
      Object.keys(configuration ?? {}).some((key) => key.startsWith('delta.constraints.')),
    changeDataFeed: (metadata) => isOn(metadata, 'delta.enableChangeDataFeed'),
    generatedColumns: (metadata) => annotates(metadata, 'delta.generationExpression'),
    identityColumns: (metadata) => annotates(metadata, 'delta.identity.'),
  } satisfies Record<string, (metadata: Metadata) => boolean>),
)

const readerFeatures = ({ minReaderVersion: version, readerFeatures: listed }: Protocol): readonly string[] =>
  version > 3 ? [`minReaderVersion ${version}`] : version === 2 ? ['columnMapping'] : (listed ?? [])

function writerFeatures({ minWriterVersion: version, writerFeatures: listed }: Protocol): readonly string[] {
  if (version > 7) return [`minWriterVersion ${version}`]
  return version === 7 ? (listed ?? []) : LEGACY_FEATURES.slice(0, version + 1).flat()
}

export function unsupported(dir: string, features: readonly string[], verb: 'read' | 'write'): LagoaError {
  return errorOf('unsupported-format', 'delta.unsupported-feature', { dir, features: allOf(features), verb })
}

export function checkProtocol(dir: string, protocol: Protocol, metadata: Metadata, verb: 'read' | 'write'): void {
  const features = verb === 'read' ? readerFeatures(protocol) : writerFeatures(protocol)
  const lacking = features.filter(
    (name) => !SUPPORTED[verb].includes(name) && (IS_IN_USE.get(name)?.(metadata) ?? true),
  )
  if (lacking.length > 0) throw unsupported(dir, lacking, verb)
}

/** The protocol that these columns need, if it is not the one that the table has. */
export function protocolChange(current: Protocol | undefined, fields: readonly DeltaField[]): Protocol | undefined {
  const lowest = { minReaderVersion: 1, minWriterVersion: 2 }
  if (!fields.some(({ type }) => holdsType(type, 'timestamp_ntz'))) return current ? undefined : lowest
  if (current?.readerFeatures?.includes(NTZ)) return undefined
  return {
    ...{ minReaderVersion: 3, minWriterVersion: 7 },
    readerFeatures: [...(current ? readerFeatures(current) : []), NTZ],
    writerFeatures: [...(current ? writerFeatures(current) : []), NTZ],
  }
}

function intervalMs({ configuration }: Metadata, key: string, fallback: string): number {
  const text = configuration?.[key] ?? fallback
  let seconds = 0
  const rest = text
    .toLowerCase()
    .replace(/(?<!\d)(\d+)\s*(millisecond|second|minute|hour|day|week)s?/g, (_, count, unit) => {
      seconds += count * UNIT_SECONDS[unit as keyof typeof UNIT_SECONDS]
      return ''
    })
  if (/\d/.test(text) && /^\s*(interval\s*)?$/.test(rest)) return 1000 * seconds
  throw errorOf('invalid-lake', 'delta.bad-interval', { key, text })
}

/** How long a removed file stays for readers of earlier versions. */
export const fileRetentionMs = (metadata: Metadata): number =>
  intervalMs(metadata, 'delta.deletedFileRetentionDuration', 'interval 1 week')

export const logRetentionMs = (metadata: Metadata): number =>
  intervalMs(metadata, 'delta.logRetentionDuration', 'interval 30 days')
