// Changes to stored Parquets that need no raw file. The callers hold the dataset's lock, except to carry members.
import { rmdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { readFooter } from '../../columnar/footer-reader.js'
import type { ParquetWriter } from '../../columnar/parquet-writer.js'
import type { Column } from '../../columnar/types.js'
import { groupBy, sumOf } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import { publishFile, syncDirectory } from '../../platform/publish.js'
import { LagoaKey, type MemberRecord, RECAST } from '../footer-keys.js'
import { partitionOf } from '../listing.js'
import { footerOf, type GroupMember, memberValues, type Values } from './footer-values.js'
import { needsRawFile } from './freshness.js'
import type { RowGroupCopier } from './row-group-copier.js'
import { stageParquet } from './staging.js'
import { type Holding, Holdings, headersOf, type StoredFile } from './stored-files.js'

/** Arrow's copy of the schema, which would contradict the new columns. */
const ARROW_SCHEMA_KEY = 'ARROW:schema'

async function copying(
  path: string,
  writer: ParquetWriter,
  scratchDir: string | undefined,
  work: (copier: RowGroupCopier) => Promise<void>,
): Promise<void> {
  const { RowGroupCopier } = await import('./row-group-copier.js')
  const copier = new RowGroupCopier(path, writer, scratchDir)
  try {
    await work(copier)
  } finally {
    await copier.close()
  }
}

/** Appends members of one grouped file to a new one, and returns their entries by key. */
export async function carryMembers(
  dir: string,
  members: readonly Holding[],
  writer: ParquetWriter,
  scratchDir: string | undefined,
): Promise<Map<string, GroupMember>> {
  const file = members[0]?.file
  if (!file) return new Map()
  if (sumOf(file.origins, ({ rows }) => rows) !== file.rows) {
    throw new LagoaError(`${join(dir, file.path)} has rows that its list of members does not account for`, {
      code: 'invalid-lake',
      hint: 'Restore the raw files of all its members, or delete it, and build again.',
    })
  }
  await copying(join(dir, file.path), writer, scratchDir, async (copier) => {
    for (const { origin } of members) await copier.copy(origin.rows, origin.key)
  })
  return entriesOf(dir, members, writer.columns)
}

const holdingsOf = (file: StoredFile): readonly Holding[] => new Holdings([file], new Map()).all

function entriesOf(dir: string, members: readonly Holding[], schema: readonly Column[]): Map<string, GroupMember> {
  return new Map(
    members.map((member) => {
      const stored = member.origin.member as MemberRecord
      const isRecast = stored.lagoa && needsRawFile(dir, [member], schema)
      const record = isRecast ? { ...stored, lagoa: { ...stored.lagoa, options_digest: RECAST } } : stored
      return [member.origin.key, { record, headers: headersOf(member) }]
    }),
  )
}

/** Marks what the new columns make second best, so that it is converted again when its raw file is next seen. */
function recastValues(dir: string, file: StoredFile, schema: readonly Column[]): Values {
  const held = holdingsOf(file)
  if (!file.counts || !needsRawFile(dir, held, schema)) return {}
  return file.grouped ? memberValues(schema, entriesOf(dir, held, schema)) : { [LagoaKey.optionsDigest]: RECAST }
}

/** A staged copy of a file with other columns or fewer members, and otherwise the same footer. */
export async function stageCopy(
  dir: string,
  file: StoredFile,
  change: { schema: readonly Column[]; members?: readonly Holding[]; scratchDir: string | undefined },
): Promise<ParquetWriter> {
  const { schema, members, scratchDir } = change
  const path = join(dir, file.path)
  const writer = stageParquet(dir, schema)
  try {
    const kept = { ...Object.fromEntries(readFooter(path).keyValues), [ARROW_SCHEMA_KEY]: undefined }
    if (!members) await copying(path, writer, scratchDir, (copier) => copier.copy(file.rows))
    const changed = members
      ? memberValues(schema, await carryMembers(dir, members, writer, scratchDir))
      : recastValues(dir, file, schema)
    await writer.finish(footerOf(kept, changed))
    return writer
  } catch (error) {
    writer.discard()
    throw error
  }
}

export async function deleteParquets(dir: string, paths: readonly string[]): Promise<void> {
  for (const [partition, some] of groupBy(paths, partitionOf)) {
    for (const path of some) rmSync(join(dir, path), { force: true })
    await syncDirectory(join(dir, partition))
    try {
      for (let folder = partition; folder !== ''; folder = partitionOf(folder)) rmdirSync(join(dir, folder))
    } catch {
      // The first folder that still holds something ends the climb.
    }
  }
}

/** Takes rows out of the lake: a Parquet goes whole, or is written again without these members. */
export async function removeHoldings(
  dir: string,
  holdings: readonly Holding[],
  scratchDir: string | undefined,
): Promise<void> {
  const emptied: string[] = []
  for (const [file, leaving] of groupBy(holdings, (holding) => holding.file)) {
    const members = holdingsOf(file).filter(({ origin }) => !leaving.some((each) => each.origin === origin))
    if (members.length === 0) emptied.push(file.path)
    else {
      const schema = file.columns.flatMap(({ name, type }) => (type ? [{ name, type }] : []))
      const writer = await stageCopy(dir, file, { schema, members, scratchDir })
      await publishFile(writer.path, join(dir, file.path)).finally(() => writer.discard())
    }
  }
  await deleteParquets(dir, emptied)
}
