// Tables that another writer began, or changes between our syncs.
import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { optimizeDelta, vacuumDelta } from '../../dist/index.js'
import { deltaTable, syncedPair, testThatDeltalakeAgrees } from '../support/delta.js'
import { runPython, testWith } from '../support/outside.js'
import { put } from '../support/workspace.js'

const deltalake = (pair, code) =>
  runPython(
    `import os, sys, datetime, decimal, pyarrow as pa\nfrom deltalake import *\ndir = sys.argv[1]\n${code}\nos._exit(0)`,
    pair.dir,
  )

testWith('deltalake')('a table of deltalake is continued, and the two take turns', async () => {
  const pair = await syncedPair(`CREATE TABLE t (id int, uf text, valor numeric(9,2), quando timestamptz);
    INSERT INTO t SELECT n, 'São ' || n % 2, n / 4.0, '2024-01-01 00:00:00.807126Z' FROM generate_series(1, 4) n`)
  deltalake(
    pair,
    `for n in 1, 2, 3:
  quando = datetime.datetime(2024, 1, 1, 0, 0, 0, 807126, datetime.timezone.utc)
  valor = pa.array([decimal.Decimal(min(n, 2)) / 4], pa.decimal128(9, 2))
  rows = pa.table({'id': [n], 'uf': [f'São {n % 2}'], 'valor': valor, 'quando': [quando]})
  write_deltalake(dir, rows, mode='append', partition_by=['uf'], name='atos', configuration={'delta.checkpointInterval': '2'})
DeltaTable(dir).create_checkpoint()`,
  )
  await pair.expectRefusal('was filled by another tool (delta-rs')
  // Each row gains its checksum, and so counts as updated.
  expect(await pair.counts({ adopt: true })).toEqual([1, 3, 0, 0])
  expect(await pair.sync()).toMatchObject({ unchanged: 4, committed: false })
  expect((await pair.verify()).ok).toBe(true)
  expect(pair.actions(3, 'metaData')).toMatchObject([{ id: pair.actions(0, 'metaData')[0].id, name: 'atos' }])

  await optimizeDelta(pair.dir)
  await pair.sql("UPDATE t SET uf = 'Acre' WHERE id = 4")
  await pair.sync()
  // It changes a value and leaves the checksum as it was.
  deltalake(pair, "DeltaTable(dir).update(updates={'valor': '9'}, predicate='id = 4')")
  expect(await pair.counts()).toEqual([0, 1, 3, 0])
  deltalake(pair, "DeltaTable(dir).delete('id = 4')")
  expect(await pair.counts()).toEqual([1, 0, 3, 0])
  expect((await pair.verify()).ok).toBe(true)
})

testWith('deltalake')("vacuum deletes another writer's removed file, but not a later one under its name", async () => {
  const table = deltaTable()
  deltalake(table, "for n in 1, 2: write_deltalake(dir, pa.table({'id': [n]}), mode='overwrite')")
  const [{ path }] = table.actions(0, 'add')
  const vacuum = () => vacuumDelta(table.dir, { retainHours: 0, force: true })
  expect(await vacuum()).toMatchObject({ files: [path], strangers: [] })
  put(table.dir, path, 'meu')
  table.keepFromOracle()
  expect(await vacuum()).toMatchObject({ files: [], strangers: [path] })
})

testWith('deltalake')('repeated keys that another writer left are refused by name', async () => {
  const pair = await syncedPair('CREATE TABLE t AS SELECT 1::bigint AS id')
  deltalake(pair, "write_deltalake(dir, pa.table({'id': [1, 1]}))")
  await pair.expectRefusal(/Duplicate key in .*id=1/, { adopt: true })
})

testWith('deltalake')('NOT NULL, append-only and check constraints of deltalake are honoured', async () => {
  const pair = await syncedPair("CREATE TABLE t AS SELECT 1::bigint AS id, 'a' AS v")
  deltalake(
    pair,
    "DeltaTable.create(dir, pa.schema([('id', pa.int64()), pa.field('v', pa.string(), False)]), configuration={'delta.appendOnly': 'true'})",
  )
  await pair.sync()
  await pair.sql('INSERT INTO t VALUES (2, NULL)')
  await pair.expectRefusal('allows no null in v')
  await pair.sql("UPDATE t SET v = 'b'")
  await pair.expectRefusal('delta.appendOnly')
  deltalake(pair, "DeltaTable(dir).alter.add_constraint({'positive': 'id > 0'})")
  await pair.expectRefusal('uses checkConstraints, which Lagoa cannot write')
  expect(await pair.rows()).toEqual(['1|a'])
})

test.each([
  ['rowTracking', 'write', { writerFeatures: ['rowTracking'] }],
  ['inCommitTimestamp', 'write', { writerFeatures: ['inCommitTimestamp'] }],
  ['minWriterVersion 8', 'write', { minWriterVersion: 8 }],
  ['changeDataFeed', 'write', { minWriterVersion: 4 }, { 'delta.enableChangeDataFeed': 'true' }],
  ['typeWidening', 'read', { minReaderVersion: 3, readerFeatures: ['typeWidening'] }],
  ['minReaderVersion 4', 'read', { minReaderVersion: 4 }],
])('%s is refused by name', async (feature, verb, asked, configuration = {}) => {
  const pair = await syncedPair('CREATE TABLE t AS SELECT 1 AS id')
  await pair.sync()
  pair.keepFromOracle()
  const protocol = { minReaderVersion: 1, minWriterVersion: 7, ...asked }
  const metaData = { ...pair.actions(0, 'metaData')[0], configuration }
  writeFileSync(pair.logFile(1), `${JSON.stringify({ protocol })}\n${JSON.stringify({ metaData })}\n`)
  const words = `uses ${feature}, which Lagoa cannot ${verb}`
  await pair.expectRefusal(words)
  for (const upkeep of [optimizeDelta, vacuumDelta]) await expect(upkeep(pair.dir)).rejects.toThrow(words)
  if (verb === 'read') await expect(pair.rows()).rejects.toThrow(words)
  expect(await pair.rows('id', verb === 'read' ? 0 : 1)).toEqual(['1'])
})

testThatDeltalakeAgrees()
