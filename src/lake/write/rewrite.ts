// Changes to stored Parquets that need no raw file.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { errorOf, groupBy, sumOf } from '../../platform/index.js'
import { type Column, ParquetWriter, readFooter } from '../../tables/index.js'
import { LagoaKey, type MemberRecord, RECAST } from '../footer-keys.js'
import { partitionOf } from '../listing.js'
import { rejectsPath } from '../rejects.js'
import { needsRawFile } from '../state/freshness.js'
import { type Holding, Holdings, headersOf, type StoredFile } from '../state/stored-files.js'
import type { Commit } from './commit.js'
import { footerOf, type GroupMember, memberValues, type Values } from './footer-values.js'
import { RETENTION } from './history.js'
import type { RowGroupCopier } from './row-group-copier.js'

/** Arrow's copy of the schema, which would contradict the new columns. */
const ARROW_SCHEMA_KEY = 'ARROW:schema'

async function copying(
  path: string,
  writer: ParquetWriter,
  work: (copier: RowGroupCopier) => Promise<void>,
): Promise<void> {
  const { RowGroupCopier } = await import('./row-group-copier.js')
  const copier = new RowGroupCopier(path, writer)
  try {
    await work(copier)
  } finally {
    await copier.close()
  }
}

/** Appends members of one grouped file to a new one, and returns their entries by key. */
export async function carryMembers(
  members: readonly Holding[],
  writer: ParquetWriter,
): Promise<Map<string, GroupMember>> {
  const file = members[0]?.file
  if (!file) return new Map()
  if (sumOf(file.origins, ({ rows }) => rows) !== file.rows)
    throw errorOf('invalid-lake', 'write.unlisted-rows', { path: file.location })
  await copying(file.location, writer, async (copier) => {
    for (const { origin } of members) await copier.copy(origin.rows, origin.key)
  })
  return entriesOf(members, writer.columns)
}

const holdingsOf = (file: StoredFile): readonly Holding[] => new Holdings([file], new Map()).all

function entriesOf(members: readonly Holding[], schema: readonly Column[]): Map<string, GroupMember> {
  return new Map(
    members.map((member) => {
      const stored = member.origin.member as MemberRecord
      const isRecast = stored.lagoa && needsRawFile([member], schema)
      const record = isRecast ? { ...stored, lagoa: { ...stored.lagoa, options_digest: RECAST } } : stored
      return [member.origin.key, { record, headers: headersOf(member) }]
    }),
  )
}

/** Marks what the new columns make second best, so that it is converted again when its raw file is next seen. */
function recastValues(file: StoredFile, schema: readonly Column[]): Values {
  const held = holdingsOf(file)
  if (!file.counts || !needsRawFile(held, schema)) return {}
  return file.grouped ? memberValues(schema, entriesOf(held, schema)) : { [LagoaKey.optionsDigest]: RECAST }
}

/** Has the commit replace a file by a copy with other columns or fewer members, and otherwise the same footer. */
export async function rewrite(
  pending: Commit,
  file: StoredFile,
  change: { schema: readonly Column[]; members?: readonly Holding[] },
): Promise<void> {
  const { schema, members } = change
  const writer = new ParquetWriter(pending.stagingPath(), schema)
  pending.placed.set(file.path, writer.path)
  pending.remove(file.path)
  pending.keep(RETENTION[file.kind])
  const kept = { ...Object.fromEntries(readFooter(file.location).keyValues), [ARROW_SCHEMA_KEY]: undefined }
  if (!members) await copying(file.location, writer, (copier) => copier.copy(file.rows))
  const changed = members ? memberValues(schema, await carryMembers(members, writer)) : recastValues(file, schema)
  await writer.finish(footerOf(kept, changed))
}

/** Takes rows out of the lake, with their rejects: a Parquet goes whole, or is written again without these members. */
export async function removeHoldings(pending: Commit, holdings: readonly Holding[]): Promise<void> {
  for (const [file, leaving] of groupBy(holdings, (holding) => holding.file)) {
    // Where partitions come from the rows, the examples lie in a folder above the Parquet's.
    for (const { rawKey } of leaving) {
      let folder = file.partition
      while (folder !== '' && !existsSync(join(pending.dir, rejectsPath(folder, rawKey)))) folder = partitionOf(folder)
      pending.remove(rejectsPath(folder, rawKey))
    }
    pending.keep(RETENTION[file.kind])
    const members = holdingsOf(file).filter(({ origin }) => !leaving.some((each) => each.origin === origin))
    const schema = file.columns.flatMap(({ name, type }) => (type ? [{ name, type }] : []))
    if (members.length === 0 || pending.placed.has(file.path)) pending.remove(file.path)
    else await rewrite(pending, file, { schema, members })
  }
}
