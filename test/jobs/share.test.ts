import { cpSync, existsSync, readFileSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect } from 'vitest'
import {
  auditLake,
  deltaHistory,
  ingest,
  optimizeDelta,
  pullLake,
  pushLake,
  runPipeline,
  undoDataset,
  vacuumDelta,
} from '../../dist/index.js'
import { bucket } from '../support/buckets.js'
import { rowsOf } from '../support/health.js'
import { runPython, STRIDE, testWith } from '../support/outside.js'
import { start } from '../support/syncs.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

const withMinio = testWith('minio')

/** A dataset and a Delta table whose every row has the number of their version. */
async function shared() {
  const [root, store] = [tempDir(), await bucket()]
  const lakeDir = join(root, 'lake')
  const { url, endpoint } = store
  const own = {
    ...{ root, store, lakeDir },
    async write(version, years = [2023, 2024], lake = lakeDir, column = 'v') {
      const file = put(root, 'vendas.csv', `ano;${column}\n${years.map((year) => `${year};${version}\n`).join('')}`)
      expect((await ingest([file], { lakeDir: lake, partitionBy: ['ano'], replace: true })).ok).toBe(true)
    },
    async commit(version) {
      const text = `version: 1\nsource: { sql: 'SELECT ${version} AS v FROM range(2)' }\ndelta_writer: { table: atos, mode: overwrite }\n`
      await runPipeline(put(root, 'atos.yaml', text), { lakeDir })
    },
    push: (options = {}) => pushLake(url, { lakeDir, endpoint, ...options }),
    pull: (name, options = {}) => pullLake(url, { lakeDir: join(root, name), endpoint, ...options }),
    rows: async (name, sql = "SELECT ano || ':' || v FROM bronze_vendas ORDER BY ALL") =>
      (await rowsOf(sql, { lakeDir: join(root, name) })).join(' '),
    keys: async () =>
      (await store.s3.listObjectsV2({ Bucket: store.Bucket })).Contents.map(({ Key }) => Key.replace(/^[^/]+\//, '')),
    plant: (key, Body) => store.s3.putObject({ Bucket: store.Bucket, Key: `dados públicos/${key}`, Body }),
    command: (direction, name) => start(['lake', direction, url, '--lake', join(root, name), '--endpoint', endpoint]),
  }
  await own.write(1)
  return own
}

const faultsOf = ({ tables }) => tables.flatMap(({ error }) => error?.id ?? [])
const VERSIONS = 'SELECT sum(v) FROM bronze_atos'

testWith('minio', 'deltalake')(
  'other readers read a pushed lake from its bucket, and a pulled copy passes the audit',
  async () => {
    const { root, store, ...lake } = await shared()
    await lake.commit(1)
    await lake.commit(2)
    expect(await lake.command('push', 'lake').done).toMatchObject({
      status: 0,
      // A slow machine gets lines of progress.
      stderr: expect.stringMatching(/^(\d+%: .*\n)*$/),
      stdout: expect.stringContaining('2 of 2 tables'),
    })
    const placed = store.requests
      .filter((line) => line.startsWith('COPY _delta'))
      .map((line) => line.replace(/.*(\d\.json|parquet)$/, '$1'))
    expect(placed).toEqual(['parquet', 'parquet', '0.json', '1.json'])
    const program = `import json, os, sys, deltalake, pyarrow.dataset, pyarrow.fs
endpoint, path = sys.argv[1:]
s3 = pyarrow.fs.S3FileSystem(endpoint_override=endpoint, region="us-east-1")
sales = pyarrow.dataset.dataset(path + "/bronze/vendas", filesystem=s3, partitioning="hive").to_table().sort_by("ano")
options = {"AWS_ENDPOINT_URL": endpoint, "AWS_ALLOW_HTTP": "true", "AWS_REGION": "us-east-1"}
acts = deltalake.DeltaTable(f"s3://{path}/_delta/bronze/atos", storage_options=options).to_pyarrow_table()
print(json.dumps([sales.to_pylist(), acts["v"].to_pylist()]), flush=True)
os._exit(0)`
    expect(runPython(program, store.direct, store.url.slice('s3://'.length))).toEqual([
      [
        { ano: 2023, v: 1 },
        { ano: 2024, v: 1 },
      ],
      [2, 2],
    ])
    expect((await lake.keys()).filter((key) => /ingest|rejects|staged/.test(key))).toEqual([])

    expect((await lake.command('pull', 'copy').done).status).toBe(0)
    expect([await lake.rows('copy'), await lake.rows('copy', VERSIONS)]).toEqual(['2023:1 2024:1', '4'])
    expect((await auditLake(join(root, 'copy'))).findings).toEqual([])
    store.requests.length = 0
    await lake.push()
    await lake.pull('copy')
    expect(store.requests.filter((line) => !/^GET (_lagoa\/tables.*)?$/.test(line))).toEqual([])
  },
)

withMinio('a push or a pull that stops at any request leaves a whole version, and the next one goes on', async () => {
  const { store, ...lake } = await shared()
  await lake.push()
  let [version, held] = [1, '2023:1 2024:1']
  for (let [cutAt, isCut] = [4, true]; isCut; cutAt += STRIDE - (STRIDE > 1 ? 1 : 0)) {
    const years = ++version % 2 ? [2023, 2024] : [2024, 2025]
    const next = years.map((year) => `${year}:${version}`).join(' ')
    await lake.write(version, years)
    const stopping = new AbortController()
    store.requests.length = 0
    store.before = () => store.requests.length >= cutAt && (stopping.abort() ?? 'cut')
    isCut = await lake.push({ signal: stopping.signal }).then(
      () => false,
      () => true,
    )
    store.before = undefined
    expect(faultsOf(await lake.pull('copy'))).toEqual([])
    expect([held, next], `cut at ${cutAt}`).toContain(await lake.rows('copy'))
    expect(faultsOf(await lake.push())).toEqual([])
    expect((await lake.keys()).filter((key) => /parquet|staged/.test(key))).toHaveLength(2)
    held = next
  }
  expect(version).toBeGreaterThan(4)

  await lake.write(99)
  for (const [direction, name, isLast] of [
    ['push', 'lake', /^COPY.*2024/],
    ['pull', 'new', /^GET.*[\da-f]{64}/],
  ] as const) {
    const { child, done } = lake.command(direction, name)
    store.before = (line) => isLast.test(line) && child.kill('SIGKILL') && 'cut'
    expect((await done).status).toBe(null)
  }
  store.before = undefined
  expect(existsSync(join(lake.root, 'new/bronze'))).toBe(false)
  await lake.pull('new')
  expect(await lake.rows('new')).toBe('2023:99 2024:99')
  expect((await auditLake(join(lake.root, 'new'), { readers: false })).findings).toEqual([])
})

withMinio('a pull that a push overtakes gets the later version whole', async () => {
  const { store, ...lake } = await shared()
  await lake.push()
  await lake.write(2)
  store.before = async (line) => {
    if (!/^GET.*2024/.test(line)) return
    store.before = undefined
    await lake.push()
  }
  expect((await lake.pull('copy')).ok).toBe(true)
  expect(await lake.rows('copy')).toBe('2023:2 2024:2')
})

withMinio('chosen years move alone, and neither side loses what the other never had', async () => {
  const { root, store, ...lake } = await shared()
  await lake.plant('bronze/vendas/ano=2024/minha.parquet', 'mine')
  await lake.push()
  await lake.pull('copy', { years: [2024], datasets: ['vendas'] })
  expect(await lake.rows('copy')).toBe('2024:1')
  expect((await lake.push({ lakeDir: join(root, 'copy') })).tables).toMatchObject([
    { sent: 0, removed: 0, yearsKept: [2023] },
  ])

  await lake.write(5, [2024], join(root, 'copy'))
  await lake.write(2)
  await lake.push()
  expect(faultsOf(await lake.push({ lakeDir: join(root, 'copy') }))).toEqual(['share.bucket-changed'])
  expect([faultsOf(await lake.pull('copy')), await lake.rows('copy')]).toEqual([['share.lake-changed'], '2024:5'])
  await lake.pull('copy', { force: true })
  expect(await lake.rows('copy')).toBe('2023:2 2024:2')
  await undoDataset(join(root, 'copy'), 'bronze', 'vendas')
  expect(await lake.rows('copy')).toBe('2024:5')

  await lake.write(3, [2024], lake.lakeDir, 'outra')
  expect(faultsOf(await lake.push({ years: [2024] }))).toEqual(['share.other-columns'])
  await lake.push()
  expect((await lake.keys()).filter((key) => key.endsWith('.parquet'))).toEqual([
    'bronze/vendas/ano=2024/minha.parquet',
    'bronze/vendas/ano=2024/vendas.parquet',
  ])
})

withMinio('a changed object, a path that leaves the lake and a wrong key are refused', async () => {
  const { root, store, ...lake } = await shared()
  await lake.push()
  await lake.plant('bronze/vendas/ano=2024/vendas.parquet', 'other')
  const files = [{ path: '../../../out.parquet', size: 1, sha256: '0'.repeat(64) }]
  await lake.plant('_lagoa/tables/a/b.json', JSON.stringify({ format_version: 1, kind: 'delta', files, leaving: [] }))
  expect(faultsOf(await lake.pull('copy'))).toEqual(['share.bad-manifest', 'share.damaged'])
  expect(filesUnder(join(root, 'copy')).filter((path) => !path.startsWith('.build'))).toEqual([])
  expect(faultsOf(await lake.push())).toEqual(['share.bucket-changed'])
  await lake.push({ force: true })
  expect((await lake.pull('copy', { datasets: ['bronze'] })).ok).toBe(true)

  await expect(lake.pull('copy', { anonymous: true })).rejects.toThrow('refuses access')
  const Statement = [
    {
      Effect: 'Allow',
      Principal: '*',
      Action: ['s3:GetObject', 's3:ListBucket'],
      Resource: `arn:aws:s3:::${store.Bucket}*`,
    },
  ]
  await store.s3.putBucketPolicy({ Bucket: store.Bucket, Policy: JSON.stringify({ Version: '2012-10-17', Statement }) })
  expect((await lake.pull('public', { anonymous: true, datasets: ['bronze'] })).ok).toBe(true)
  await expect(pushLake('s3://key:secret@bucket/x', { lakeDir: lake.lakeDir })).rejects.toThrow(
    /^Give the bucket as s3:\/\/bucket\/folder.$/,
  )
})

withMinio('a pull says how many rows left, is undone, and leaves no settings of the rows that left', async () => {
  const { root, lakeDir, ...lake } = await shared()
  const copy = join(root, 'copy')
  const add = (path, text, into, options = {}) =>
    ingest([put(root, path, text)], { lakeDir: into, to: 'bronze/vendas', ...options })
  await lake.push()
  await lake.pull('copy')
  await expect(add('o/vendas.csv', 'ano;v\n2023;7\n2024;8\n', copy)).rejects.toMatchObject({ code: 'same-name' })
  await add('mais.csv', 'ano;v\n2025;9\n', copy)
  await lake.push({ lakeDir: copy })
  expect((await lake.pull('lake')).tables).toMatchObject([{ sent: 1, replacedRows: 0 }])
  // This lake still knows where its own file lies.
  await add('vendas.csv', 'ano;v\n2023;2\n2024;2\n', lakeDir)
  expect(await lake.rows('lake')).toBe('2023:2 2024:2 2025:9')
  await undoDataset(lakeDir, 'bronze', 'vendas')

  await add('o/vendas.csv', 'ano;v\n2030;x\n', copy, { replace: true })
  await lake.push({ lakeDir: copy })
  expect((await lake.command('pull', 'lake').done).stdout).toMatch(/3 earlier rows left.*lake undo bronze\/vendas/)
  await expect(add('vendas.csv', 'ano;v\n2031;y\n', lakeDir)).rejects.toMatchObject({ code: 'same-name' })
  await add('outra.csv', 'ano;v\n2031;y\n', lakeDir)
  for (const rows of ['2030:x 2031:y', '2030:x', '2023:1 2024:1 2025:9']) {
    expect(await lake.rows('lake')).toBe(rows)
    await undoDataset(lakeDir, 'bronze', 'vendas')
  }
  expect(await lake.rows('lake')).toBe('2023:1 2024:1')
})

withMinio("a push after an undone pull leaves the other lake's rows in the bucket", async () => {
  const { root, lakeDir, ...lake } = await shared()
  const copy = join(root, 'copy')
  await lake.push()
  await lake.pull('copy')
  const changes = [
    ['mais.csv', 'ano;v\n2025;9,5\n', 0],
    ['o/vendas.csv', 'ano;v\n2023;7\n2024;8\n', 2],
  ]
  for (const [path, text, replacedRows] of changes) {
    await ingest([put(root, path, text)], { lakeDir: copy, to: 'bronze/vendas', sameName: 'replace' })
    expect(faultsOf(await lake.push({ lakeDir: copy }))).toEqual([])
    expect((await lake.pull('lake')).tables).toMatchObject([{ replacedRows }])
    await undoDataset(lakeDir, 'bronze', 'vendas')
    expect(faultsOf(await lake.push())).toEqual(['share.others-rows'])
    await undoDataset(lakeDir, 'bronze', 'vendas', { redo: true })
    expect(faultsOf(await lake.push())).toEqual([])
  }
})

for (const [how, path, text] of [
  ['given a column', 'outro.csv', 'ano;v;obs\n2026;4;a\n'],
  ['revised', 'mais.csv', 'ano;v\n2025;8\n'],
])
  withMinio(`another lake's rows stay in the bucket after they were ${how} here`, async () => {
    const { root, lakeDir, ...lake } = await shared()
    const copy = join(root, 'copy')
    await lake.push()
    await lake.pull('copy')
    await ingest([put(root, 'mais.csv', 'ano;v\n2025;9\n')], { lakeDir: copy, to: 'bronze/vendas' })
    await lake.push({ lakeDir: copy })
    await lake.pull('lake')
    await ingest([put(root, path, text)], { lakeDir, to: 'bronze/vendas', sameName: 'replace' })
    expect(faultsOf(await lake.push())).toEqual([])
    for (const _ of [0, 1]) await undoDataset(lakeDir, 'bronze', 'vendas')
    expect(faultsOf(await lake.push())).toEqual(['share.others-rows'])
    // Taking back only this lake's own change is no loss.
    await undoDataset(lakeDir, 'bronze', 'vendas', { redo: true })
    expect([faultsOf(await lake.push()), await lake.rows('lake')]).toEqual([[], '2023:1 2024:1 2025:9'])
  })

withMinio('a pulled or copied Delta table has its times, and no path of the sender', async () => {
  const { root, lakeDir, ...lake } = await shared()
  const text = 'version: 1\nsource: { files: segredo/*.csv }\ndelta_writer: { table: lidos, mode: append }\n'
  put(root, 'oculto/segredo/a.csv', 'id;d\n1;01/02/2024\n')
  await runPipeline(put(root, 'oculto/lidos.yaml', text), { lakeDir })
  await lake.commit(1)
  await lake.push()
  await lake.pull('copy')
  for (const version of [2, 3]) await lake.commit(version)
  await lake.push()
  expect((await lake.pull('copy', { datasets: ['atos'] })).tables).toMatchObject([
    { replacedRows: 4, earlierVersion: 0 },
  ])
  cpSync(lakeDir, join(root, 'plain'), { recursive: true })
  const tableIn = (name) => join(root, name, '_delta/bronze/atos')
  const { timestamp } = (await deltaHistory(tableIn('lake')))[1]
  for (const name of ['lake', 'copy', 'plain']) {
    const args = ['query', 'SELECT max(v) AS v FROM a', '--delta', `a=${tableIn(name)}@${timestamp}`, '--format', 'csv']
    expect(lagoa(args).stdout, name).toBe('v\n2\n')
  }
  expect(statSync(join(tableIn('copy'), `_delta_log/${'1'.padStart(20, '0')}.json`)).mtime.toJSON()).toBe(timestamp)
  for (const path of filesUnder(join(root, 'copy')).filter((each) => !each.startsWith('.build')))
    expect(readFileSync(join(root, 'copy', path), 'latin1'), path).not.toMatch(
      new RegExp(`oculto|segredo|${basename(root)}`),
    )
})

withMinio("a pull does not delete the only copy of a Delta table's rows that the lake wrote", async () => {
  const { root, lakeDir, ...lake } = await shared()
  const copy = join(root, 'copy')
  const vacuum = (dir) => vacuumDelta(join(dir, '_delta/bronze/atos'), { retainHours: 0, force: true })
  const overwrite = async (v, dir) => {
    const text = `version: 1\nsource: { sql: 'SELECT ${v} AS v' }\ndelta_writer: { table: atos, mode: overwrite, adopt: true }`
    await runPipeline(put(root, 'outro.yaml', text), { lakeDir: dir })
  }
  const push = async (dir) => expect(faultsOf(await lake.push({ lakeDir: dir }))).toEqual([])
  const pull = async (name, options = {}) => [
    ...faultsOf(await lake.pull(name, options)),
    await lake.rows(name, VERSIONS),
  ]
  await lake.commit(1)
  await push(lakeDir)
  for (const name of ['copy', 'mirror']) await pull(name)
  await overwrite(5, copy)
  await vacuum(copy)
  await push(copy)
  for (const dryRun of [true, false]) expect(await pull('lake', { dryRun })).toEqual(['share.own-delta-rows', '2'])
  expect(await pull('mirror')).toEqual(['5'])
  expect(await pull('lake', { force: true })).toEqual(['5'])
  // Replaced first and vacuumed later, so the lake had its chance to read the earlier version.
  await overwrite(7, lakeDir)
  await push(lakeDir)
  expect(await pull('copy')).toEqual(['7'])
  await vacuum(lakeDir)
  await push(lakeDir)
  for (const name of ['copy', 'mirror']) expect(await pull(name)).toEqual(['7'])
})

for (const [then, faults, rows] of [
  [undefined, [], '1 2'],
  ['append', [], '1 2 3'],
  ['overwrite', ['share.own-delta-rows'], '1 2'],
])
  withMinio(`a pull of rows that another lake compacted, with ${then ?? 'nothing'} before its vacuum`, async () => {
    const { root, lakeDir, ...lake } = await shared()
    const copy = join(root, 'copy')
    const write = (v, mode, dir) => {
      const writer = `{ table: atos, mode: ${mode}, partition_by: p, adopt: true }`
      const text = `version: 1\nsource: { sql: "SELECT ${v} AS v, 'São Paulo' AS p" }\ndelta_writer: ${writer}`
      return runPipeline(put(root, 'outro.yaml', text), { lakeDir: dir, force: true })
    }
    for (const v of [1, 2]) await write(v, 'append', lakeDir)
    await lake.push()
    await lake.pull('copy')
    await optimizeDelta(join(copy, '_delta/bronze/atos'))
    if (then) await write(3, then, copy)
    await vacuumDelta(join(copy, '_delta/bronze/atos'), { retainHours: 0, force: true })
    await lake.push({ lakeDir: copy })
    for (const dryRun of [true, false]) expect(faultsOf(await lake.pull('lake', { dryRun }))).toEqual(faults)
    expect(await lake.rows('lake', 'SELECT v FROM bronze_atos ORDER BY v')).toBe(rows)
  })

withMinio('a year that the sender never had is removed only as the hint says', async () => {
  const { root, ...lake } = await shared()
  await lake.push()
  await lake.pull('copy', { years: [2024] })
  const push = async (options) => (await lake.push({ lakeDir: join(root, 'copy'), ...options })).tables[0]
  expect((await push({ prune: true, dryRun: true })).error.hint).toContain('to this same command')
  expect(await push({ force: true })).toMatchObject({ removed: 0, yearsKept: [2023] })
  expect(await push({ prune: true, force: true })).toMatchObject({ removed: 1, yearsKept: [] })
})
