import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Ajv from 'ajv'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { buildLake, syncSource, updateProject } from '../../dist/index.js'
import { rowsOf } from '../support/health.js'
import { runPython, testWith } from '../support/outside.js'
import { database } from '../support/postgres.js'
import { ftpServer, httpServer } from '../support/servers.js'
import { dbc } from '../support/sources.js'
import { start } from '../support/syncs.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

const SIH = '/dissemin/publicos/SIHSUS/200801_/Dados'
const FAST = { attempts: 1, retryDelayMs: 1 }
const CODES = { AC: '12', RR: '14' }

/** Publishes generated admissions: `AC2401` has so many rows as of that day of March. */
function publish(server, day, counts) {
  for (const [name, count] of Object.entries<number>(counts)) {
    const row = (at) => [
      `${CODES[name.slice(0, 2)]}0000`,
      `20${name.slice(2, 4)}`,
      name.slice(4),
      String(1000 * day + at),
    ]
    const body = dbc('UF_ZI:C6 ANO_CMPT:C4 MES_CMPT:C2 N_AIH:C13', ...Array.from({ length: count }, (_, at) => row(at)))
    server.files[`${SIH}/RD${name}.dbc`] = { body, modified: new Date(Date.UTC(2024, 2, day, 12)) }
  }
}

const admissions = (server, choice) => `version: 1
sources:
  - { source: datasus, datasets: sih-rd, references: false, base_url: '${server.url}', ${choice} }
`
const sqlPipeline = (dataset, sql) =>
  `version: 1\nsource: { sql: "${sql}" }\nlakehouse_writer: { layer: gold, dataset: ${dataset} }\n`
const changesIn = ({ changes }) =>
  changes.map(({ kind, file, rowsBefore, rowsAfter }) => [
    kind,
    file.replace(/^sih-rd_|@.*/g, ''),
    rowsBefore,
    rowsAfter,
  ])
const statesOf = ({ steps }) => Object.fromEntries(steps.map(({ name, status }) => [name, status]))

test('over four nights an update tells each change, stops only what depends on a failure, and ends as a fresh build', async () => {
  const [root, server, { url, sql }] = [
    tempDir(),
    await ftpServer({}),
    await database('CREATE TABLE ato AS SELECT 1 AS id'),
  ]
  const rest = `pipelines: [dobro.yaml, total.yaml]
delta: [{ from: '\${DB}', table: ato, key: id }]
marts:
  - { query: FROM gold_dobro, to: '\${DB}', table: dobro }
  - { query: SELECT id FROM bronze_ato, to: '\${DB}', table: atos }
`
  const path = put(root, 'lagoa.yaml', admissions(server, 'years: 2024-, uf: AC') + rest)
  put(root, 'dobro.yaml', sqlPipeline('dobro', 'SELECT 2 * n AS n FROM total'))
  put(root, 'total.yaml', sqlPipeline('total', 'SELECT count(*) AS n FROM datasus_sih_rd'))
  const update = (options = {}) => updateProject(path, { ...FAST, env: { DB: url }, ...options })
  const command = (...flags) => start(['update', root, ...flags], { DB: url, QUANTILICA_HTTP_ATTEMPTS: '1' }).done

  publish(server, 1, { AC2312: 5, AC2401: 10, AC2402: 20, RR2401: 7 })
  const plan = await update({ dryRun: true })
  expect(plan.steps.map(({ name }) => name)).toEqual([
    'datasus/sih-rd',
    'delta/ato',
    'total.yaml',
    'dobro.yaml',
    'mart/dobro',
    'mart/atos',
    'audit',
  ])
  expect([changesIn(plan).length, filesUnder(root).length]).toEqual([2, 3])
  const both = await Promise.all([command('--json'), command('--json')])
  expect(
    both.map(({ status }) => status),
    both[0].stdout + both[0].stderr,
  ).toEqual([0, 0])
  expect(both.flatMap(({ stdout }) => changesIn(JSON.parse(stdout)))).toEqual([
    ['new', '202401-ac', null, 10],
    ['new', '202402-ac', null, 20],
  ])
  expect(await sql('SELECT n FROM dobro')).toEqual(['60'])
  expect((await command('--check')).status).toBe(0)

  publish(server, 2, { AC2403: 30 })
  expect(await command('--check')).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/new +datasus\/sih-rd +sih-rd_202403-ac/),
  })
  const second = await update()
  expect([second.ok, changesIn(second), second.steps.flatMap(({ warnings }) => warnings)]).toEqual([
    true,
    [['new', '202403-ac', null, 30]],
    [],
  ])

  publish(server, 3, { AC2401: 12, AC2402: 3 })
  const third = await command()
  expect(third.status).toBe(1)
  expect(third.stdout).toMatch(/republished .*202401-ac\S+ +10 +12\nheld back .*202402-ac\S+ +20 +3\n/)
  expect(third.stdout).toContain('- mart/dobro: not run')
  expect(await sql('SELECT n FROM dobro')).toEqual(['120'])
  expect(await command('--check')).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/republished +datasus\/sih-rd +sih-rd_202402-ac/),
  })

  await sql('INSERT INTO ato VALUES (2)')
  const down = await update({ baseUrl: 'ftp://127.0.0.1:1' })
  expect(statesOf(down)).toMatchObject({
    'datasus/sih-rd': 'failed',
    'total.yaml': 'skipped',
    'delta/ato': 'ok',
    'mart/atos': 'ok',
  })
  expect([down.ok, changesIn(down), await sql('SELECT count(*) FROM atos')]).toEqual([
    false,
    [['held-back', '202402-ac', 20, 3]],
    ['2'],
  ])

  delete server.files[`${SIH}/RDAC2403.dbc`]
  const accepted = await update({ accept: [/--accept (\S+)/.exec(third.stdout)[1]] })
  expect(accepted.warnings).toEqual([])
  expect([accepted.ok, changesIn(accepted)]).toEqual([
    true,
    [
      ['republished', '202402-ac', 20, 3],
      ['withdrawn', '202403-ac', 30, 30],
    ],
  ])
  expect(await sql('SELECT n FROM dobro')).toEqual(['90'])
  expect(await update()).toMatchObject({ ok: true, changes: [] })
  const fresh = join(root, 'fresh')
  await buildLake({ inputDir: join(root, 'raw'), lakeDir: fresh, allowSleep: true })
  const all = (lakeDir) => rowsOf('FROM datasus_sih_rd ORDER BY ALL', { lakeDir })
  expect(await all(join(root, 'lake'))).toEqual(await all(fresh))
})

test('a check tells of files that were downloaded and never converted', async () => {
  const [root, server] = [tempDir(), await ftpServer({})]
  const path = put(root, 'lagoa.yaml', admissions(server, 'years: 2024'))
  const check = async () => changesIn(await updateProject(path, { ...FAST, dryRun: true, check: true }))
  publish(server, 1, { AC2312: 5, AC2401: 10 })
  const outputDir = join(root, 'raw', 'datasus')
  await syncSource('datasus', { ...FAST, baseUrl: server.url, outputDir, datasets: ['sih-rd'], years: [2023, 2024] })
  expect(await check()).toEqual([['new', '202401-ac', null, null]])
  await updateProject(path, FAST)
  expect(await check()).toEqual([])
})

test('a narrowed project frees its surplus only when asked, and the commands of its folder follow it', async () => {
  const [root, server] = [tempDir(), await ftpServer({})]
  const update = (choice, options = {}) =>
    updateProject(put(root, 'lagoa.yaml', admissions(server, choice)), { ...FAST, ...options })
  publish(server, 1, { AC2101: 1, AC2201: 2, AC2301: 4, RR2301: 8 })
  expect(changesIn(await update('years: last 2')).map(([, file]) => file)).toEqual([
    '202201-ac',
    '202301-ac',
    '202301-rr',
  ])
  const archived = filesUnder(join(root, 'raw'))

  const narrowed = await update('years: 2023, uf: [ac]')
  expect([narrowed.ok, narrowed.changes, narrowed.steps[0].warnings]).toEqual([
    true,
    [],
    [expect.stringContaining('2 files outside')],
  ])
  const failed = await update('years: 2023, uf: [ac]', { prune: true, baseUrl: 'ftp://127.0.0.1:1' })
  expect([failed.ok, failed.changes]).toEqual([false, []])
  const plan = await update('years: 2023, uf: [ac]', { prune: true, dryRun: true })
  const pruned = await update('years: 2023, uf: [ac]', { prune: true })
  expect([pruned.ok, changesIn(pruned)]).toEqual([
    true,
    [
      ['removed', '202201-ac', 2, null],
      ['removed', '202301-rr', 8, null],
    ],
  ])
  expect(plan.changes).toEqual(pruned.changes)
  expect(filesUnder(join(root, 'raw'))).toEqual(archived)
  expect(filesUnder(join(root, 'lake')).filter((path) => path.includes('.parquet'))).toHaveLength(1)

  const cwd = join(root, 'consultas')
  mkdirSync(cwd)
  expect(lagoa(['lake', 'build', '--allow-sleep'], { cwd }).stdout).toContain('converted=0 skipped=1')
  expect(lagoa(['lake', 'audit', '--no-readers'], { cwd }).stdout).toMatch(/APROVADO.*1 com Parquet/s)
  const { space } = JSON.parse(lagoa(['lake', 'clean', '--json'], { cwd }).stdout)
  expect(space.map(({ kind, name }) => `${kind} ${name}`)).toEqual(
    expect.arrayContaining(['dataset datasus/sih-rd', 'raw datasus']),
  )
  const count = (env = {}) => lagoa(['query', 'SELECT count(*) FROM datasus_sih_rd', '--format', 'csv'], { cwd, env })
  expect(count().stdout).toMatch(/\n4\b/)
  expect(count({ QUANTILICA_LAKE_DIR: cwd }).stderr).toContain(cwd)

  expect(
    lagoa(['import', put(cwd, 'RDAC2101.dbc', server.files[`${SIH}/RDAC2101.dbc`].body), '--allow-sleep'], { cwd })
      .status,
  ).toBe(0)
  expect(count().stdout).toMatch(/\n5\b/)
  rmSync(join(root, 'raw/datasus/sih-rd/202101'), { recursive: true })
  expect(await update('years: 2023, uf: ac', { prune: true })).toMatchObject({ ok: true, changes: [] })
  expect((await update('years: 2030')).steps[0].failures).toMatchObject([{ id: 'update.nothing-listed' }])
})

test('a pipeline runs after one that it names in a text, and a file that it no longer finds is told', async () => {
  const root = tempDir()
  put(root, 'a.yaml', sqlPipeline('a', "SELECT sum(n) AS n FROM query_table('bronze_v')"))
  put(root, 'v.yaml', 'version: 1\nsource: { files: v-*.csv }\nlakehouse_writer: { dataset: v }\n')
  for (const n of [1, 2]) put(root, `v-${n}.csv`, `n;x\n${n};a\n`)
  const path = put(root, 'lagoa.yaml', 'version: 1\npipelines: [a.yaml, v.yaml]\n')
  expect(statesOf(await updateProject(path))).toEqual({ 'v.yaml': 'ok', 'a.yaml': 'ok', audit: 'ok' })
  rmSync(join(root, 'v-2.csv'))
  expect(changesIn(await updateProject(path))).toEqual([['withdrawn', 'v-2.csv', 1, 1]])
})

test("a pipeline's file that has lost its rows is held back, with the command that lets it in", async () => {
  const root = tempDir()
  const pipeline = put(root, 'v.yaml', 'version: 1\nsource: { files: v.csv }\nlakehouse_writer: { dataset: v }\n')
  const path = put(root, 'lagoa.yaml', 'version: 1\npipelines: [v.yaml]\n')
  put(root, 'v.csv', 'n;x\n1;a\n2;b\n3;c\n')
  await updateProject(path)
  put(root, 'v.csv', 'n;x\n1;a\n')
  const held = await updateProject(path)
  expect(changesIn(held)).toEqual([['held-back', 'v.csv', 3, 1]])
  expect(held.steps[0].failures[0].hint).toContain(`lagoa run ${pipeline} --lake ${held.lakeDir}`)
  expect(lagoa(['run', pipeline, '--lake', held.lakeDir, '--force']).status).toBe(0)
  expect((await updateProject(path)).ok).toBe(true)
})

test('a step that reads a mart back from PostgreSQL gets the rows of this update', async () => {
  const [root, { url }] = [tempDir(), await database('CREATE SCHEMA painel; CREATE TABLE ato AS SELECT 7 AS id')]
  put(root, 'v.yaml', 'version: 1\nsource: { files: v-*.csv }\nlakehouse_writer: { dataset: v }\n')
  const query = 'SELECT n + id AS n FROM ato, "painel".ATO AS mart(n)'
  put(
    root,
    'p.yaml',
    `version: 1\nsource: { postgres: '\${READER}', query: '${query}' }\nlakehouse_writer: { dataset: p }\n`,
  )
  const project = `version: 1
pipelines: [p.yaml, v.yaml]
delta:
  - { from: '\${READER}', table: public.total, key: id, to: lake/_delta/bronze/total }
  - { from: '\${DB}', table: ato, key: id }
marts:
  - { query: 'SELECT 1 AS id, sum(n) AS n FROM bronze_v', to: '\${DB}', table: total }
  - { query: 'SELECT sum(n * id) AS n FROM bronze_v, bronze_ato', to: '\${DB}', table: painel.ato }
`
  const path = put(root, 'lagoa.yaml', project)
  const env = { DB: url, READER: `${url}?application_name=reader` }
  for (const [n, total] of [
    [1, 1],
    [2, 3],
  ]) {
    put(root, `v-${n}.csv`, `n;x\n${n};a\n`)
    expect((await updateProject(path, { env })).steps.flatMap(({ failures }) => failures)).toEqual([])
    const sql = 'SELECT (SELECT n::INT FROM bronze_total) AS total, (SELECT n::INT FROM bronze_p) AS p'
    const { stdout } = lagoa(['query', sql, '--lake', join(root, 'lake'), '--format', 'json'])
    expect(JSON.parse(stdout)).toEqual([{ total, p: 7 * total + 7 }])
  }
})

test('a mart that has lost most of its rows waits for its own acceptance', async () => {
  const [root, { url, sql }] = [tempDir(), await database()]
  const update = (rows, ...flags) => {
    const marts = ['a', 'b'].map((table) => `{ query: FROM range(${rows}), to: '${url}', table: ${table} }`)
    return start(['update', put(root, 'lagoa.yaml', `version: 1\nmarts: [${marts}]`), ...flags]).done
  }
  const counts = () => sql('SELECT (SELECT count(*) FROM a), (SELECT count(*) FROM b)')
  await update(5)
  expect(await update(0)).toMatchObject({ status: 1, stdout: expect.stringContaining('update --accept mart/a') })
  expect(await counts()).toEqual(['5|5'])
  const { stderr } = await update(0, '--accept', 'mart/a', '--accept', 'mart/c')
  expect(stderr.match(/let in as \S+/g)).toEqual(['let in as mart/c:'])
  expect(await counts()).toEqual(['0|5'])
})

test('a mirror that lacks the folder is named, without its password', async () => {
  const server = await ftpServer({})
  const url = server.url.replace('//', '//ana:segredo@')
  const { steps } = await updateProject(put(tempDir(), 'lagoa.yaml', admissions({ url }, 'years: 2024')), FAST)
  expect(steps[0].failures[0].message).toContain(`in ${server.url}${SIH}`)
  expect(JSON.stringify(steps)).not.toContain('segredo')
})

test('a check compares the content of what its server does not date', async () => {
  let value = '0.42'
  const server = await httpServer({
    '/dados/serie/bcdata.sgs.433/dados': (_, response) => response.end(`[{"data":"01/01/2024","valor":"${value}"}]`),
  })
  const path = put(
    tempDir(),
    'lagoa.yaml',
    `version: 1\nsources: [{ source: bcb-sgs, datasets: 433, base_url: '${server.url}' }]`,
  )
  const news = async () =>
    (await updateProject(path, { ...FAST, check: true })).changes.flatMap(({ kind, file }) =>
      file.endsWith('.json') ? kind : [],
    )
  await updateProject(path, FAST)
  expect(await news()).toEqual([])
  value = '0.43'
  expect(await news()).toEqual(['republished'])
})

test('init writes a file that its schema accepts, and never writes over one', () => {
  const cwd = tempDir()
  expect(lagoa(['init', 'datasus/sih-xx'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('sih-rd'),
  })
  expect(lagoa(['init', 'datasus/sih-rd', '--years', '2019-', '--uf', 'ac,rr'], { cwd }).status).toBe(0)
  const text = readFileSync(join(cwd, 'lagoa.yaml'), 'utf8')
  const isValid = new Ajv({ strict: false }).compile(
    JSON.parse(readFileSync(new URL(/\$schema=(.*)/.exec(text)[1]), 'utf8')),
  )
  const withExamples = parse(text.replace(/^# (?=[a-z]+:( lake|$)| )/gm, ''))
  expect(withExamples).toMatchObject({
    sources: [{ years: ['2019-'], uf: ['ac', 'rr'] }],
    marts: [{}],
    views: 'lake.duckdb',
  })
  expect([isValid(withExamples), isValid({ ...withExamples, lakes: 'x' })]).toEqual([true, false])
  expect(lagoa(['init'], { cwd }).status).toBe(1)
  expect(readFileSync(join(cwd, 'lagoa.yaml'), 'utf8')).toBe(text)
})

test.each([
  ['lakes: x', /lagoa.yaml:2:1.*lake/s],
  ['sources: [{ source: datasus, years: 2022-2019 }]', /years.*2019-2021/],
  ['sources: [{ source: datasus, uf: xx }]', /a state/],
  ['sources: [{ source: datasos }]', /datasus/],
  [
    'marts: [{ query: x, to: y, table: a, after: mart/b }, { query: x, to: y, table: b, after: mart/a }]',
    /mart\/a → mart\/b → mart\/a/,
  ],
])('%s is refused before anything runs', async (line, words) => {
  const root = tempDir()
  await expect(updateProject(put(root, 'lagoa.yaml', `version: 1\n${line}\n`))).rejects.toThrow(words)
  expect(existsSync(join(root, 'lake'))).toBe(false)
})

test('a pipeline that is called lagoa.yaml still runs', () => {
  const cwd = tempDir()
  put(cwd, 'lagoa.yaml', sqlPipeline('um', 'SELECT 1 AS n'))
  expect(lagoa(['run', 'lagoa.yaml', '--lake', 'lake'], { cwd }).status).toBe(0)
})

testWith('python')(
  "the views' database is read by another DuckDB, and is rewritten only while it is Lagoa's",
  async () => {
    const [root, server] = [tempDir(), await ftpServer({})]
    publish(server, 1, { AC2401: 3 })
    put(
      root,
      'p.yaml',
      "version: 1\nsource: { sql: 'SELECT 7 AS n' }\ndelta_writer: { table: sete, mode: overwrite }\n",
    )
    const path = put(root, 'lagoa.yaml', `${admissions(server, 'uf: ac')}pipelines: [p.yaml]\nviews: lake.duckdb\n`)
    expect((await updateProject(path, FAST)).steps.flatMap(({ failures }) => failures)).toEqual([])
    const program = `import duckdb, json, sys
db = duckdb.connect(sys.argv[1])
print(json.dumps([db.sql(f"SELECT count(*) FROM {name}").fetchone()[0] for name in ["datasus_sih_rd", "br.aih", "bronze_sete"]]))
db.sql("CREATE TABLE minha AS SELECT 1")
db.close()`
    expect(runPython(program, join(root, 'lake.duckdb'))).toEqual([3, 3, 1])
    expect(lagoa(['lake', 'views', '--out', 'lake.duckdb'], { cwd: root })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--force'),
    })
  },
)

test('the doctor checks the machine, tells a portal that answers from one that has moved, and hides the home folder', async () => {
  const [home, server] = [tempDir(), await ftpServer({})]
  const moved = await httpServer({ '*': '<!doctype html><html><body>Novo portal</body></html>' })
  publish(server, 1, { AC2401: 3 })
  const doctor = async (source, { url }) => {
    const flags = ['doctor', '--portals', source, '--base-url', url, '--json']
    const { status, stdout } = await start(flags, { HOME: home, QUANTILICA_HTTP_ATTEMPTS: '1' }).done
    expect([status, stdout.includes(home)]).toEqual([1, false])
    return Object.fromEntries(JSON.parse(stdout).checks.map((each) => [each.name, each]))
  }
  expect(await doctor('datasus', server)).toMatchObject({
    ...{ parquet: { status: 'ok' }, zstd: { status: 'ok' }, lake: { message: expect.stringMatching(/^~/) } },
    ...{ 'datasus/sih-rd': { status: 'ok' }, 'datasus/sinasc-dn': { status: 'failed' } },
  })
  expect((await doctor('inmet', moved))['inmet/bdmep']).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('page'),
  })
})

test("an audit's repair downloads from the project's mirror, and shows no password", async () => {
  const [cwd, server] = [tempDir(), await ftpServer({})]
  const write = (url) => put(cwd, 'lagoa.yaml', admissions({ url }, 'years: 2024, uf: AC'))
  expect((await updateProject(write(server.url), FAST)).ok).toBe(false)
  publish(server, 1, { AC2401: 2, AC2402: 3 })
  const audit = (url, env = {}) => {
    write(url)
    return lagoa(['lake', 'audit', '--no-readers', '--json'], { cwd, env }).stdout
  }
  const secret = server.url.replace('//', '//ana:s3cret@')
  for (const report of [audit(secret), audit(`$\{MIRROR}`, { MIRROR: secret }), audit(`$\{MIRROR}`)]) {
    expect(report).toContain('--base-url MIRROR_URL')
    expect(report).not.toContain('s3cret')
  }
  const command = /run: lagoa (.*)/.exec(
    JSON.parse(audit(server.url)).findings.find(({ repair }) => repair.includes('pipeline')).repair,
  )[1]
  expect(command).toContain(`--base-url ${server.url} --no-references `)
  expect(await start([...command.split(' '), '--allow-sleep']).done).toMatchObject({ status: 0 })
  const february = 'SELECT count(*) FROM datasus_sih_rd WHERE mes = 2'
  expect(await rowsOf(february, { lakeDir: join(cwd, 'lake') })).toEqual([[3]])
})
