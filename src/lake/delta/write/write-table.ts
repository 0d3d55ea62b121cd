// Merges, appends or overwrites, each in one commit.

import { randomUUID } from 'node:crypto'
import { errorOf, msg, sumOf, type Warned, warned } from '../../../platform/index.js'
import type { Action, CommitInfo } from '../log/actions.js'
import { protocolChange } from '../log/protocol.js'
import type { Snapshot } from '../log/snapshot.js'
import { type DataFile, dataFilesOf, rowsIn, scanSql, zoneNotices } from '../scan.js'
import type { Work } from '../work.js'
import { type Comparison, checkKeys, compare, selectKeys } from './compare.js'
import type { NewFile } from './data-files.js'
import { sweepLeftovers } from './leftovers.js'
import { checkNulls, writeRows } from './new-rows.js'
import { type Claim, claimTable, ORIGINS_KEY, type Origin } from './origin.js'
import { planTable, type TablePlan } from './plan.js'
import type { RowSource } from './source.js'
import { publish } from './transaction.js'

export interface WriteRequest {
  readonly mode: 'merge' | 'append' | 'overwrite'
  readonly key?: readonly string[]
  /** Default: as the table is. */
  readonly partitionBy?: readonly string[]
  readonly deleteMissing?: boolean
  /** The largest share of the table's rows, from 0 to 1, that `deleteMissing` may remove. Default 0.5. */
  readonly maxDeleteShare?: number
  /** Does all but commit. */
  readonly dryRun?: boolean
  readonly origin: Origin
  /** Takes over a table that something else filled: the source has moved, or another tool wrote it. */
  readonly adopt?: boolean
  /** For `append`: the source in parts, each with data files of its own under these tags, and the files that they replace. */
  readonly parts?: readonly { readonly source: RowSource; readonly tags: Readonly<Record<string, string>> }[]
  readonly replaces?: readonly DataFile[]
  /** Throws if a write with these counts must not be committed. */
  readonly checkCounts?: (counts: Counts) => void
  /** Committed with the rows. */
  readonly marks?: readonly Action[]
  /** Properties of the table, to set or remove with the next commit. */
  readonly properties?: Readonly<Record<string, string | undefined>>
  /** Counts from the steps before, for the commit to record. */
  readonly metrics?: Readonly<Record<string, number>>
}

interface Counts {
  readonly inserted: number
  readonly updated: number
  readonly unchanged: number
  readonly deleted: number
  /** Rows that the source lacks, and that stay in the table. */
  readonly onlyInTable: number
}

export interface DeltaWriteReport extends Counts, Warned {
  readonly dir: string
  /** The table's version after the run. Null only in a dry run on a table that does not exist yet. */
  readonly version: number | null
  readonly committed: boolean
  readonly filesAdded: number
  readonly filesRemoved: number
  readonly columnsAdded: readonly string[]
}

interface Task {
  readonly dir: string
  readonly source: RowSource
  readonly plan: TablePlan
  readonly files: readonly DataFile[]
}

interface Outcome extends Counts {
  readonly added: readonly NewFile[]
  readonly removed: readonly DataFile[]
}

const NOT_IN_SPARK = /[ ,;{}()\n\t=]/

function guardDeletion({ gone, tableRows }: Comparison, source: RowSource, share = 0.5): void {
  if (gone <= share * tableRows) return
  const percent = Math.ceil((100 * gone) / tableRows)
  throw errorOf('conflict', 'delta.too-many-deletions', { source: source.title, gone, rows: tableRows, percent })
}

async function merge(work: Work, task: Task, { deleteMissing, maxDeleteShare }: WriteRequest): Promise<Outcome> {
  const found = await compare(work, task)
  if (deleteMissing) guardDeletion(found, task.source, maxDeleteShare)
  const [inserted, updated, deleted] = [found.new, found.changed, deleteMissing ? found.gone : 0]
  const leaving = `FROM differences WHERE kind IN ('changed'${deleteMissing ? ", 'gone'" : ''})`
  const ids = new Set((await work.run<[number]>(`SELECT DISTINCT file FROM (${leaving})`)).flat())
  const touched = task.files.filter(({ id }) => ids.has(id))
  const added = await writeRows(work, task, {
    wanted: inserted + updated > 0 ? "FROM differences WHERE kind <> 'gone'" : undefined,
    wantsMost: inserted + updated > found.sourceRows / 2,
    ...{ leaving, touched, keepsUnmatched: found.gone > deleted },
  })
  const [expected, written] = [rowsIn(touched) + inserted - deleted, sumOf(added, ({ rows }) => rows)]
  if (written !== expected) throw errorOf('conflict', 'delta.keys-changed', { source: task.source.title })
  const unchanged = found.sourceRows - inserted - updated
  return { inserted, updated, deleted, unchanged, onlyInTable: found.gone - deleted, added, removed: touched }
}

async function addAll(
  work: Work,
  task: Task,
  removed: readonly DataFile[],
  parts: WriteRequest['parts'],
): Promise<Outcome> {
  const added = parts ? [] : await writeRows(work, task)
  for (const { source, tags } of parts ?? []) {
    for (const file of await writeRows(work, { ...task, source }))
      added.push({ ...file, id: added.length, add: { ...file.add, tags } })
  }
  const inserted = sumOf(added, ({ rows }) => rows)
  return { inserted, updated: 0, unchanged: 0, deleted: rowsIn(removed), onlyInTable: 0, added, removed }
}

/** New metadata replaces the old whole, so all else is carried over. A record that is merely stale waits for a commit. */
function metadataActions(
  snapshot: Snapshot | undefined,
  { layout }: TablePlan,
  { origins, isAdoption }: Claim,
  commitsAnyway: boolean,
  others: WriteRequest['properties'],
): Action[] {
  const partitionColumns = layout.partitions.map(({ name }) => name)
  const held = snapshot && [snapshot.fields, snapshot.partitions.map(({ name }) => name)]
  const configuration = snapshot?.metadata.configuration
  const properties = { ...others, [ORIGINS_KEY]: origins }
  const isStale = Object.entries(properties).some(([name, value]) => configuration?.[name] !== value)
  const isRecordDue = isAdoption || (commitsAnyway && isStale)
  if (!isRecordDue && JSON.stringify(held) === JSON.stringify([layout.fields, partitionColumns])) return []
  const metaData = {
    ...{ id: randomUUID(), format: { provider: 'parquet', options: {} }, createdTime: Date.now() },
    ...snapshot?.metadata,
    ...{ schemaString: JSON.stringify({ type: 'struct', fields: layout.fields }), partitionColumns },
    configuration: Object.fromEntries(
      Object.entries({ ...configuration, ...properties }).filter(([, value]) => value !== undefined),
    ),
  }
  const protocol = protocolChange(snapshot?.protocol, layout.fields)
  return [...(protocol ? [{ protocol }] : []), { metaData }]
}

function infoOf({ mode, metrics: earlier }: WriteRequest, { source, plan }: Task, outcome: Outcome): CommitInfo {
  const { inserted, updated, deleted, added, removed } = outcome
  const predicate = plan.keys.map(({ name }) => `target.${name} = source.${name}`).join(' AND ')
  const metrics = {
    ...{ numTargetRowsInserted: inserted, numTargetRowsUpdated: updated, numTargetRowsDeleted: deleted },
    ...{ numTargetFilesAdded: added.length, numTargetFilesRemoved: removed.length, ...earlier },
  }
  return {
    operation: mode === 'merge' ? 'MERGE' : 'WRITE',
    operationParameters: {
      ...(mode === 'merge' ? { predicate } : { mode: mode === 'append' ? 'Append' : 'Overwrite' }),
      ...{ source: source.label, partitionBy: JSON.stringify(plan.partitions.map(({ name }) => name)) },
    },
    operationMetrics: Object.fromEntries(Object.entries(metrics).map(([name, count]) => [name, String(count)])),
    isBlindAppend: mode === 'append' && removed.length === 0,
  }
}

export async function writeTable(
  work: Work,
  table: { readonly dir: string; readonly snapshot: Snapshot | undefined },
  source: RowSource,
  request: WriteRequest,
): Promise<DeltaWriteReport> {
  const { dir, snapshot } = table
  const { mode, key, partitionBy, dryRun } = request
  const claim = claimTable(dir, snapshot, request.origin, request.adopt)
  if (!dryRun) await sweepLeftovers(dir)
  const fitted =
    mode === 'overwrite'
      ? planTable(source, undefined, { key, partitionBy: partitionBy ?? snapshot?.metadata.partitionColumns })
      : planTable(source, snapshot, { key, partitionBy })
  const plan = { ...fitted, layout: { ...fitted.layout, metadata: snapshot?.metadata } }
  const files = snapshot && mode !== 'append' ? dataFilesOf(snapshot) : (request.replaces ?? [])
  const task = { dir, source, plan, files }
  const outcome = await (mode === 'merge' && files.length > 0
    ? merge(work, task, request)
    : addAll(work, task, files, request.parts))
  const { added, removed, ...counts } = outcome
  request.checkCounts?.(counts)
  if (plan.keys.length > 0 && added.length > 0) {
    const keys = `SELECT ${selectKeys(plan.keys)} FROM (${scanSql(plan.layout, added)})`
    await checkKeys(work, plan.keys, keys, { title: source.title, mayBeNull: counts.onlyInTable > 0 })
  }
  await checkNulls(work, plan.layout, added)

  // A merge that changes nothing commits nothing.
  const marks = mode === 'merge' && added.length + removed.length === 0 ? [] : (request.marks ?? [])
  const commitsAnyway = added.length + removed.length + marks.length > 0
  const others = [...metadataActions(snapshot, plan, claim, commitsAnyway, request.properties), ...marks]
  const done =
    dryRun || added.length + removed.length + others.length === 0
      ? undefined
      : await publish(work, table, {
          ...{ info: infoOf(request, task, outcome), added, removed: removed.map(({ add }) => add), others },
          ...{ changesData: true, readsAllRows: mode !== 'append' || removed.length > 0 },
        })
  const columnsAdded = plan.added
    .map(({ name }) => name)
    .filter((name) => !snapshot?.fields.some((held) => held.name === name))
  const awkward = columnsAdded.filter((name) => NOT_IN_SPARK.test(name))
  return {
    ...{ ...counts, dir, version: done?.version ?? snapshot?.version ?? null, committed: done !== undefined },
    ...{ filesAdded: added.length, filesRemoved: removed.length, columnsAdded: snapshot ? columnsAdded : [] },
    ...warned([
      ...source.warningMessages,
      ...(snapshot ? zoneNotices(snapshot) : []),
      ...awkward.map((name) => msg('delta.spark-refuses-name', { name })),
      ...(done?.warningMessages ?? []),
    ]),
  }
}
