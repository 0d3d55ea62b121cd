import { join } from 'node:path'
import { isUnder, writeFileAtomic } from '../platform/files/index.js'
import { describeError, errorOf, LagoaError, localPath, type Message, msg } from '../platform/index.js'
import { readCommittedText } from './intent.js'
import {
  assertPartitionKey,
  canonicalPartitionType,
  LAYOUT_VERSION,
  type PartitionType,
  STAGING_FOLDER,
} from './layout.js'

export const DESCRIPTOR_FILE = '_dataset.json'

export interface DescriptorFields {
  readonly sourceId: string
  readonly datasetId: string
  /** The name of its SQL view. Default: `<source>_<dataset>` in snake case. */
  readonly alias?: string
  /** In folder order. */
  readonly partitionKeys?: readonly string[]
  /** Canonical types or their aliases. A key that is left out is `varchar`. */
  readonly partitionTypes?: Readonly<Record<string, string>>
  /** Whether partitions come from the raw file's name (the default) or from the values in its rows. */
  readonly partitionSource?: 'file' | 'rows'
  readonly contractId?: string | null
  readonly contractVersion?: number | null
  readonly converter?: string | null
}

/** `_dataset.json` as it is stored. */
export interface DescriptorJson {
  readonly source_id: string
  readonly dataset_id: string
  readonly alias: string
  readonly layout_version?: number
  readonly partition_keys?: readonly string[]
  readonly partition_types?: Readonly<Record<string, string>>
  readonly partition_source?: 'file' | 'rows'
  readonly contract_id?: string | null
  readonly contract_version?: number | null
  readonly converter?: string | null
}

export function defaultAlias(sourceId: string, datasetId: string): string {
  return `${sourceId}_${datasetId}`.toLowerCase().replace(/[^a-z0-9]+/g, '_')
}

const isName = (value: unknown): boolean => typeof value === 'string' && value !== ''
const OPTIONAL_FIELDS: Readonly<Record<string, readonly [kind: string, fits: (value: unknown) => boolean]>> = {
  layout_version: ['layout', (value) => value === LAYOUT_VERSION],
  partition_keys: ['names', (value) => Array.isArray(value) && value.every(isName)],
  partition_types: ['object', (value) => typeof value === 'object' && !Array.isArray(value)],
  contract_id: ['text', (value) => typeof value === 'string'],
  contract_version: ['integer', Number.isInteger],
  converter: ['text', (value) => typeof value === 'string'],
}

const invalid = (fault: Message): LagoaError => new LagoaError(fault, { code: 'invalid-lake' })

function parseDescriptor(text: string): DescriptorJson {
  const stored = JSON.parse(text.trimStart())
  for (const field of ['source_id', 'dataset_id', 'alias']) {
    if (!isName(stored?.[field])) throw invalid(msg('descriptor.no-field', { field }))
  }
  for (const [field, [kind, fits]] of Object.entries(OPTIONAL_FIELDS)) {
    const value = stored[field] ?? null
    if (value !== null && !fits(value))
      throw invalid(msg('descriptor.bad-field', { field, value: JSON.stringify(value), kind, layout: LAYOUT_VERSION }))
  }
  return stored
}

/** The descriptor with the JSON that it came from, or undefined if the dataset has none. */
export function readDescriptor(dir: string): { descriptor: DatasetDescriptor; stored: DescriptorJson } | undefined {
  const path = join(dir, DESCRIPTOR_FILE)
  try {
    const text = readCommittedText(dir, DESCRIPTOR_FILE)
    if (text === undefined) return undefined
    const stored = parseDescriptor(text)
    const partitionKeys = stored.partition_keys ?? []
    // A type for something that is not a key does not stop a reader; `checkDataset` reports it.
    const types = Object.entries(stored.partition_types ?? {}).filter(([key]) => partitionKeys.includes(key))
    const descriptor = new DatasetDescriptor({
      sourceId: stored.source_id,
      datasetId: stored.dataset_id,
      alias: stored.alias,
      partitionKeys,
      partitionTypes: Object.fromEntries(types),
      partitionSource: stored.partition_source,
      contractId: stored.contract_id,
      contractVersion: stored.contract_version,
      converter: stored.converter,
    })
    return { descriptor, stored }
  } catch (error) {
    const cause = error instanceof SyntaxError ? invalid(msg('descriptor.not-json')) : error
    throw errorOf('invalid-lake', 'descriptor.invalid', { path, cause: describeError(cause) }, { cause })
  }
}

export const descriptorText = (descriptor: DatasetDescriptor): string => `${JSON.stringify(descriptor, null, 2)}\n`

/** A dataset's identity and partitions: the content of its `_dataset.json`. */
export class DatasetDescriptor {
  readonly sourceId: string
  readonly datasetId: string
  readonly alias: string
  readonly partitionKeys: readonly string[]
  /** The canonical type of every key, in folder order. */
  readonly partitionTypes: Readonly<Record<string, PartitionType>>
  readonly partitionSource: 'file' | 'rows'
  readonly contractId: string | null
  readonly contractVersion: number | null
  readonly converter: string | null

  constructor(fields: DescriptorFields) {
    this.sourceId = fields.sourceId
    this.datasetId = fields.datasetId
    this.alias = fields.alias ?? defaultAlias(fields.sourceId, fields.datasetId)
    this.partitionKeys = [...(fields.partitionKeys ?? [])]
    const declared = new Map(Object.entries(fields.partitionTypes ?? {}))
    this.partitionTypes = Object.fromEntries(
      this.partitionKeys.map((key) => [key, canonicalPartitionType(declared.get(key) ?? 'varchar')]),
    )
    this.partitionSource = fields.partitionSource ?? 'file'
    this.contractId = fields.contractId ?? null
    this.contractVersion = fields.contractVersion ?? null
    this.converter = fields.converter ?? null

    const dataset = `${this.sourceId}/${this.datasetId}`
    const refuse = (problem: Message): never => {
      throw new LagoaError(problem, { code: 'usage' })
    }
    for (const [position, key] of this.partitionKeys.entries()) {
      assertPartitionKey(key)
      if (this.partitionKeys.indexOf(key) < position) refuse(msg('descriptor.repeated-key', { dataset, key }))
    }
    for (const key of declared.keys()) {
      if (!this.partitionKeys.includes(key)) refuse(msg('descriptor.stray-type', { dataset, key }))
    }
    if (!['file', 'rows'].includes(this.partitionSource)) {
      refuse(msg('descriptor.bad-source', { dataset, value: JSON.stringify(this.partitionSource) }))
    }
  }

  /** Undefined if the folder has no descriptor. Throws if it has a malformed one. */
  static load(datasetDir: string): DatasetDescriptor | undefined {
    return readDescriptor(datasetDir)?.descriptor
  }

  /** Atomic. It takes no lock: call it inside `datasetLock` where other writers may be at work. */
  async save(datasetDir: string): Promise<void> {
    const path = join(localPath(datasetDir), DESCRIPTOR_FILE)
    await writeFileAtomic(path, descriptorText(this), join(datasetDir, STAGING_FOLDER), isUnder(path))
  }

  toJSON(): Required<DescriptorJson> {
    return {
      source_id: this.sourceId,
      dataset_id: this.datasetId,
      alias: this.alias,
      layout_version: LAYOUT_VERSION,
      partition_keys: this.partitionKeys,
      partition_types: this.partitionTypes,
      partition_source: this.partitionSource,
      contract_id: this.contractId,
      contract_version: this.contractVersion,
      converter: this.converter,
    }
  }
}
