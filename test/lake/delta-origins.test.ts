// A Delta table takes rows from the source that filled it, and from no other.
import { randomUUID } from 'node:crypto'
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { runPipeline } from '../../dist/index.js'
import { startPglite } from '../../examples/conselhos/pglite-server.js'
import { deltaTable, queryDelta, syncedPair, testThatDeltalakeAgrees } from '../support/delta.js'
import { testWith } from '../support/outside.js'
import { database, fragileLine } from '../support/postgres.js'
import { put, tempDir } from '../support/workspace.js'

const TABLES = `CREATE TABLE t AS SELECT 1 AS id, 'de t' AS v; CREATE TABLE u AS SELECT 1 AS id, 'de u' AS v;
  CREATE TABLE lado AS SELECT 1 AS id; CREATE SCHEMA outro; CREATE TABLE outro.t AS TABLE u`

async function synced(defaults = {}) {
  const pair = await syncedPair(TABLES, defaults)
  await pair.sync()
  return pair
}

/** Leaves only the label in `commitInfo`, which is all that release 0.1.0 wrote of a source. */
function withoutRecord(table, record = undefined) {
  const lines = readFileSync(table.logFile(0), 'utf8').trim().split('\n')
  const edit = (key, value) => (key === 'lagoa.sources' ? record : key === 'lagoaDigest' ? undefined : value)
  writeFileSync(table.logFile(0), lines.map((line) => JSON.stringify(JSON.parse(line, edit))).join('\n'))
}

describe('delta sync', () => {
  test('refuses another table by name, and follows it after one --adopt', async () => {
    const pair = await synced()
    expect(await pair.command('sync', '--table', 'u')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/filled by public\.t at .* come from public\.u at .*--adopt/s),
    })
    await pair.expectRefusal('outro.t', { table: 'outro.t', dryRun: true })
    expect(await pair.rows()).toEqual(['1|de t'])
    expect((await pair.command('sync', '--table', 'u', '--adopt')).stdout).toContain('atualizadas=1')
    expect(await pair.sync({ table: 'outro.t', adopt: true })).toMatchObject({ unchanged: 1, committed: true })
    expect(await pair.sync({ table: 'outro.t' })).toMatchObject({ committed: false })
    await pair.expectRefusal('filled by outro.t')
  })

  testWith('postgres')('refuses another database, and the same name on another server', async () => {
    const [pair, other, server] = [await synced(), await database(TABLES), await startPglite()]
    onTestFinished(server.stop)
    await pair.expectRefusal(new URL(other.url).pathname, { from: other.url })
    const alike = await syncedPair('SELECT', { query: 'SELECT 1 AS id', from: process.env.LAGOA_POSTGRES })
    await alike.sync()
    await alike.expectRefusal(`${new URL(server.url).host}/postgres`, { from: server.url })
  })

  testWith('postgres')(
    'takes its database by another port or role, even one that cannot ask its identity',
    async () => {
      const [pair, role] = [await synced(), `leitor_${randomUUID().slice(0, 8)}`]
      await pair.sql(`CREATE ROLE ${role} LOGIN PASSWORD 'segredo'; GRANT USAGE ON SCHEMA outro TO ${role};
      GRANT SELECT ON t, outro.t TO ${role}`)
      const asRole = (url) => Object.assign(new URL(url), { username: role, password: 'segredo' }).href
      const line = await fragileLine(pair.url)
      expect(await pair.sync({ from: asRole(line.url) })).toMatchObject({ committed: false })
      await pair.expectRefusal('outro.t', { from: `${asRole(pair.url)}?options=-csearch_path%3Doutro` })
      await pair.sql("REVOKE EXECUTE ON FUNCTION pg_control_system FROM PUBLIC; UPDATE t SET v = 'novo'")
      await pair.expectRefusal(new URL(line.url).host, { from: asRole(line.url) })
      expect(await pair.sync({ from: asRole(pair.url) })).toMatchObject({ updated: 1 })
      expect(readFileSync(pair.logFile(1), 'utf8')).not.toMatch(/leitor|segredo/)
    },
  )

  test('takes an edited query, unless it trades one table for another', async () => {
    const pair = await synced()
    for (const query of ["SELECT id, 'a' AS v FROM t WHERE id > 0", "SELECT id, 'b' AS v FROM t JOIN lado USING (id)"])
      expect(await pair.counts({ query })).toEqual([0, 1, 0, 0])
    for (const query of ['SELECT u.* FROM u JOIN lado USING (id)', 'TABLE u', "SELECT 1 AS id, 'c' AS v"])
      await pair.expectRefusal('filled by public.lado, public.t at', { query })
    expect(await pair.counts()).toEqual([0, 1, 0, 0])
  })

  test('knows a view or a partitioned table by its own name, whatever lies behind it', async () => {
    const pair = await syncedPair(`${TABLES}; CREATE VIEW a AS TABLE t; CREATE VIEW b AS TABLE u;
      CREATE TABLE p (id int) PARTITION BY LIST (id); CREATE TABLE p1 PARTITION OF p FOR VALUES IN (1);
      INSERT INTO p VALUES (1)`)
    const query = 'SELECT a.* FROM a JOIN p USING (id)'
    await pair.sync({ query })
    await pair.sql(`CREATE OR REPLACE VIEW a AS TABLE u; DROP TABLE p1; CREATE TABLE p2 PARTITION OF p DEFAULT;
      INSERT INTO p VALUES (1)`)
    expect(await pair.counts({ query })).toEqual([0, 1, 0, 0])
    await pair.expectRefusal('filled by public.a, public.p at', { query: 'TABLE b' })
  })

  test('remembers its source when the commits are gone', async () => {
    const pair = await synced()
    for (let n = 1; n <= 10; n++) await pair.sync({ query: `SELECT id, '${n}' AS v FROM t` })
    for (let version = 0; version <= 10; version++) rmSync(pair.logFile(version))
    await pair.expectRefusal('filled by public.t', { table: 'u' })
  })

  test('goes by the last commit of a table without the record, which the next change adds', async () => {
    const pair = await synced()
    withoutRecord(pair)
    for (const table of ['u', 'outro.t']) await pair.expectRefusal('filled by t at', { table })
    await pair.expectRefusal('filled by t at', { from: (await fragileLine(pair.url)).url })
    expect(await pair.sync({ from: pair.url.replace('127.0.0.1', 'localhost') })).toMatchObject({ committed: false })
    await pair.sql("UPDATE t SET v = 'novo'")
    await pair.sync()
    expect(await pair.sync({ from: (await fragileLine(pair.url)).url })).toMatchObject({ version: 1 })
  })
})

describe('a pipeline', () => {
  const run = (dir, name, source, writer) =>
    runPipeline(put(dir, name, `version: 1\n${source}\ndelta_writer: { path: table, ${writer} }`), {
      lakeDir: join(dir, 'lake'),
    })
  function withFiles() {
    const table = deltaTable()
    for (const [at, name] of ['a', 'b'].entries()) put(table.home, `${name}.csv`, `id;v\n${at};${name}\n`)
    const of = (name, writer, dir = table.home) => run(dir, `${name}.yaml`, `source: { files: ${name}.csv }`, writer)
    return { ...table, of }
  }

  test.each(['mode: overwrite', 'mode: merge, key: id', 'mode: append'])(
    "with %s is refused in another's table until it adopts it",
    async (writer) => {
      const p = withFiles()
      await p.of('a', 'mode: overwrite')
      const before = p.files()
      await expect(p.of('b', writer)).rejects.toThrow(/filled by the pipeline .*a\.yaml, .* the pipeline .*b\.yaml/)
      expect(p.files()).toEqual(before)
      await p.of('b', `${writer}, adopt: true`)
      expect((await p.of('b', writer)).ok).toBe(true)
      await expect(p.of('a', 'mode: overwrite')).rejects.toThrow('b.yaml')
    },
  )

  test('keeps a table whose record has its path, and leaves the path out from then on', async () => {
    const p = withFiles()
    await p.of('a', 'mode: overwrite')
    const earlier = JSON.stringify([
      { pipeline: join(p.home, 'a.yaml'), appends: false, pipelineFromTable: '../a.yaml' },
    ])
    withoutRecord(p, earlier)
    await expect(p.of('b', 'mode: overwrite')).rejects.toThrow('a.yaml')
    put(p.home, 'a.csv', 'id;v\n0;novo\n')
    await p.of('a', 'mode: overwrite')
    expect(readFileSync(p.logFile(1), 'utf8')).toMatch(/lagoa\.sources.*"a\.yaml/)
    expect(readFileSync(p.logFile(1), 'utf8')).not.toContain('/a.yaml')
    const namesake = 'version: 1\nsource: { files: ../b.csv }\ndelta_writer: { path: ../table, mode: overwrite }'
    await expect(runPipeline(put(p.home, 'sub/a.yaml', namesake), { lakeDir: join(p.home, 'lake') })).rejects.toThrow(
      'filled by',
    )
  })

  test('appends beside another that appends, and then neither may overwrite', async () => {
    const p = withFiles()
    for (const name of ['a', 'b']) await p.of(name, 'mode: append')
    await expect(p.of('a', 'mode: overwrite')).rejects.toThrow('b.yaml')
    expect(await p.rows('v')).toEqual(['a', 'b'])
  })

  test('keeps its table when its source is edited, when both move, and when the table has no record', async () => {
    const [p, moved] = [withFiles(), tempDir()]
    await p.of('a', 'mode: overwrite')
    withoutRecord(p)
    await run(p.home, 'a.yaml', 'source: { files: b.csv }', 'mode: overwrite')
    cpSync(p.home, moved, { recursive: true })
    await p.of('a', 'mode: overwrite', moved)
    expect([await p.rows('v'), await queryDelta(join(moved, 'table'), 'SELECT v FROM t')]).toEqual([['b'], ['a']])
  })

  test.each([[''], ['quality_gate: { rules: [{ rule: not_null, column: id, action: fail }] }']])(
    'from PostgreSQL is refused when it reads another table %s',
    async (gate) => {
      const [db, table] = [await database(TABLES), deltaTable()]
      const from = (name, more = '') =>
        run(
          table.home,
          'p.yaml',
          `source: { postgres: "${db.url}", table: ${name} }\n${gate}`,
          `mode: overwrite${more}`,
        )
      await from('t')
      await expect(from('u')).rejects.toThrow(/from public\.t at .* from public\.u at/)
      await from('u', ', adopt: true')
      expect(await table.rows('v')).toEqual(['de u'])
    },
  )
})

testThatDeltalakeAgrees()
