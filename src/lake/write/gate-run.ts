// Sets a dataset's gate up for one run: binds its rules, and reads the keys of the rows that stay.

import type { Column } from '../../columnar/types.js'
import type { Gate } from '../../convert/gate-keys.js'
import { KeyCursor, KeySet } from '../../convert/gate-keys.js'
import { groupBy } from '../../platform/collections.js'
import { bindGate, type GateChecks } from '../../schema/gate-checks.js'
import { checkGate } from '../../schema/gate-rules.js'
import { exactCast, queryBatches, sqlTypeOf } from '../../sql/batches.js'
import { quoteIdentifier } from '../../sql/quote.js'
import { SqlSession } from '../../sql/session.js'
import { datasetSelectSql, openDataset } from '../views.js'
import type { Blueprint } from './blueprint.js'
import type { Workshop } from './convert-input.js'
import type { StoredFile } from './stored-files.js'

const KEY_BATCH_BYTES = 4 << 20

/** Throws a usage error for a rule that cannot apply to these columns. */
export function checksFor(blueprint: Blueprint, schema: readonly Column[]): GateChecks {
  const rules = checkGate(blueprint.plan.gate ?? [])
  const { derivedKeys = {} } = blueprint.plan
  const keys = blueprint.partitionColumns.filter(({ name }) => !Object.hasOwn(derivedKeys, name))
  // No header could be read, and converting will tell why.
  return bindGate(schema.length === 0 ? [] : rules, [...schema, ...keys])
}

async function readKeys(
  session: SqlSession,
  blueprint: Blueprint,
  files: readonly StoredFile[],
  columns: readonly Column[],
  set: KeySet,
): Promise<void> {
  const typeIn = (file: StoredFile, name: string): Column['type'] | undefined =>
    [...file.columns, ...blueprint.partitionColumns].find((column) => column.name === name)?.type
  // Files may still await the run's schema. Where a column is absent, the key is null.
  const byTypes = groupBy(files, (file) => String(columns.map(({ name }) => typeIn(file, name))))
  const dataset = openDataset(blueprint.dir)
  for (const alike of byTypes.values()) {
    const types = columns.flatMap(({ name }) => typeIn(alike[0], name) ?? [])
    if (types.length < columns.length) continue
    const values = columns.map((column, at) => {
      const value = exactCast(quoteIdentifier(column.name), sqlTypeOf(types[at] as Column['type']), column)
      // Adding zero turns -0 into 0.
      return /^(float|double)$/.test(column.type) ? `CAST(${value} + 0 AS ${column.type})` : value
    })
    const rows = datasetSelectSql({ ...dataset, parquets: alike.map(({ path }) => path), glob: undefined })
    const { batches } = await queryBatches(session, `SELECT ${values.join(', ')} FROM (${rows})`)
    for await (const batch of batches({ bytes: KEY_BATCH_BYTES })) {
      const key = new KeyCursor(batch.bytes, columns.length)
      for (let row = 0; row < batch.rows; row++) {
        key.next()
        if (!key.hasNull && set.find(key) < 0) set.add(key, `a row that ${blueprint.name} already has`, 0)
      }
    }
  }
}

/** `kept` are the Parquets that the run leaves as they are. */
export async function openGate(
  { blueprint, target }: Pick<Workshop, 'blueprint' | 'target'>,
  kept: readonly StoredFile[],
): Promise<Gate> {
  const checks = checksFor(blueprint, target.schema)
  const keys = checks.uniques.map(() => new KeySet())
  if (keys.length === 0 || kept.length === 0) return { ...checks, keys }
  const session = await SqlSession.open({ scratchDir: target.scratchDir })
  try {
    for (const [at, { columns }] of checks.uniques.entries())
      await readKeys(session, blueprint, kept, columns, keys[at] as KeySet)
  } finally {
    session.close()
  }
  return { ...checks, keys }
}
