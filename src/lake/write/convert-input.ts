// Reads one input into a sink.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import type { Manifest } from '../../archive/index.js'
import { makeFolder, stagingName } from '../../platform/files/index.js'
import { errorOf, type LagoaError, msg } from '../../platform/index.js'
import {
  type Column,
  type Conversion,
  type ConversionRequest,
  convertTables,
  type Destination,
  type EncoderPool,
  firstBlocks,
  type Gate,
  ParquetWriter,
  planTable,
  type RowGroupSink,
  Tally,
  type Warning,
} from '../../tables/index.js'
import { NameCheck, trustNotices } from '../content/name-check.js'
import type { Dataset } from '../dataset.js'
import { MEMBER_KEY_COLUMN } from '../footer-keys.js'
import { memberRouter } from '../inputs/member-router.js'
import { openInput } from '../inputs/open-input.js'
import { rawBytesOf } from '../inputs/raw-stat.js'
import { refuseFewColumns, refuseRaggedRows } from '../inputs/table-checks.js'
import { watchRawFile } from '../inputs/watch-raw-file.js'
import { type Input, keyOf, originKindOf, type Partition } from '../plan.js'
import type { Header, Holding, Holdings, StoredFile } from '../state/stored-files.js'
import type { StaleInput } from './job.js'
import { judgeRevision } from './revisions.js'

/** What a job is given to work with. */
export interface Staging {
  readonly pool: EncoderPool
  readonly folder: string
  readonly onProgress: (rawBytes: number) => void
  /** The job has read all its inputs, so the next may start. */
  readonly onRead: () => void
}

export interface Signals extends Pick<Staging, 'onRead'> {
  readonly gate: Gate | undefined
  readonly onFailure: (input: StaleInput, error: unknown) => void
}

/** The Parquets of one input, or the one of a group, while they wait for their commit. */
export interface Staged {
  readonly inputs: readonly StaleInput[]
  /** The inputs that did not fail. */
  readonly converted: readonly ConvertedInput[]
  convert(signals: Signals): Promise<void>
  /** Does ahead of the lock what `files` would otherwise do under it. */
  assemble?(leavingOf: (holdings: Holdings) => ReadonlySet<Holding>): Promise<void>
  /** Stored Parquets that may hold its inputs, or lie under its names. */
  neighbours(): string[]
  isOwnName(path: string): boolean
  /** The staged file for each path. Throws if one would take the place of rows that are not leaving. */
  files(holdings: Holdings, leaving: ReadonlySet<Holding>): Promise<Map<string, string>>
  discard(): void
}

/** The dataset is no longer as the job found it, and the job must be converted again with these columns. */
export class StartAgain extends Error {
  constructor(readonly schema: readonly Column[]) {
    super('the dataset changed while a job was converted')
  }
}

/** A new Parquet, under a name that no reader's pattern matches. */
export function stageParquet(folder: string, schema: readonly Column[]): ParquetWriter {
  makeFolder(folder)
  return new ParquetWriter(join(folder, stagingName('.parquet.tmp')), schema)
}

export function nameTaken(file: StoredFile): LagoaError {
  const { location: path, fileKey: key = '' } = file
  const owner = file.grouped
    ? msg('write.the-group', { key })
    : (file.origins[0]?.file ?? msg('write.the-key', { key }))
  return errorOf('conflict', 'write.name-taken', { path, owner })
}

interface RoutedSink extends RowGroupSink {
  /** Says where a table's rows go, before the first of them. */
  route?(table: number, partition: Partition): void
}

export interface ConvertedInput extends Conversion {
  readonly input: StaleInput
  /** Undefined for a query without an origin. */
  readonly sha256: string | undefined
  readonly manifest: Manifest | undefined
  readonly tally: Tally
  readonly warnings: readonly Warning[]
  /** Of this run, and so not for the footer. */
  readonly notices: Warning[]
  /** The distinct ones. */
  readonly headers: readonly Header[]
  /** What its content shows against its name, where the user vouched for the name. */
  readonly trustedName: string | undefined
}

function destinationOf(dataset: Dataset, input: Input, partition: Partition): Destination {
  return {
    schema: dataset.schema,
    mapper: dataset.mapper,
    constants: {
      ...dataset.constantsOf(input),
      ...(input.group !== undefined && { [MEMBER_KEY_COLUMN]: keyOf(input) }),
    },
    fixedPartition: Object.fromEntries(dataset.fixedKeys(input).map((key) => [key, partition[key] ?? null])),
    rowPartition: dataset.rowKeys(input),
    derivedKeys: dataset.plan.derivedKeys,
    searchedColumn: dataset.plan.searchedColumn,
    hints: input.hints,
  }
}

/** On failure, what the sink has received is still in it. */
export async function convertInput(
  dataset: Dataset,
  input: StaleInput,
  flow: Pick<ConversionRequest, 'turn' | 'gate' | 'pool' | 'onRead'> &
    Pick<Staging, 'onProgress'> & { readonly sink: RoutedSink },
): Promise<ConvertedInput> {
  const stat = originKindOf(input) === 'query' || input.isSample ? undefined : statSync(input.file.path)
  const verified = stat && watchRawFile(dataset, input, stat)
  let reported = 0
  const onProgress = (share: number): void => {
    const bytes = Math.max(reported, Math.floor(share * rawBytesOf(input, stat)))
    flow.onProgress(bytes - reported)
    reported = bytes
  }
  const router = input.memberPartitions && (await memberRouter(input.file, input.memberPartitions))
  const check = new NameCheck(dataset, input, flow.sink)
  const conversion = await convertTables({
    ...flow,
    sink: check,
    name: input.file.name,
    open(encodings) {
      const tables = openInput(dataset, input, { encodings, onProgress })
      return input.isSample ? firstBlocks(tables) : tables
    },
    plan: ({ table, member }, position) => {
      refuseFewColumns(dataset.plan, table)
      const partition = router?.partitionOf(member) ?? input.partition
      for (const sink of [check, flow.sink]) sink.route?.(position, partition)
      return planTable(table, { ...destinationOf(dataset, input, partition), gate: flow.gate }, position)
    },
  })
  const { sha256, manifest } = (await verified?.()) ?? {}
  router?.checkAllMet()
  refuseRaggedRows(dataset.plan, input, conversion)
  const { tables } = conversion
  const contradiction = await check.settle(tables, sha256)
  const tally = new Tally()
  for (const table of tables) tally.add(table.tally)
  const headers = [...new Map(tables.map(({ columns }) => [JSON.stringify(columns), columns])).values()]
  const converted = {
    ...conversion,
    input,
    sha256,
    manifest,
    tally,
    headers,
    trustedName: contradiction?.message,
    warnings: tables.flatMap((table) => table.warnings),
  }
  const notices = input.previous ? judgeRevision(dataset, input.previous, [converted]) : []
  return { ...converted, notices: [...notices, ...trustNotices(input, contradiction)] }
}
