import { createHash } from 'node:crypto'
import { existsSync, readFileSync, rmSync, statfsSync, truncateSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { buildLake } from '../../dist/index.js'
import { buildRuns } from '../../lib/jobs/build/run-history.js'
import { inVoice } from '../../lib/platform/messages/render.js'
import { ERROR_PAGE, imports, project, statusesOf, tasksOf, trade, tradeRow } from '../support/builds.js'
import { filesUnder, lagoa, put } from '../support/workspace.js'

const EXP = 'comex/exp/exp_2024.csv'
const IMP = 'comex/imp/imp_2024.csv'
const TABLES = {
  'comex/auxiliary-tables/pais.csv': 'CO_PAIS;NO_PAIS\n063;Argentina\n',
  'comex/auxiliary-tables/pais-bloco.csv': 'CO_PAIS;NO_BLOCO\n063;Mercosul\n',
}

test('a build reports in the words of the standard, records its run, and converts nothing the second time', () => {
  const { build, runs, query } = project({
    [EXP]: trade(3),
    'comex/exp/exp_2023.csv': trade(2, 2023),
    [IMP]: imports(4),
  })
  const first = build()
  expect(first.status).toBe(0)
  expect(first.stdout.split('\n')).toEqual([
    expect.stringMatching(/^lake build \d{8}T\d{6}Z \(\d+s\)$/),
    '  comex: converted=3 skipped=0 errors=0 | tasks ok=2 failed=0 already_done=0',
    '  rows: read=9 written=9 rejected=0 dropped=0 | failed_values=0',
    '  result: ok',
    '',
  ])
  expect(first.stderr).toContain('Starting 2 tasks')
  expect(first.stderr).not.toContain('comex/exp: ok')
  expect(first.stderr).not.toContain('\u001b')
  expect(query('SELECT ano, sum(vl_fob) AS total FROM comex_exp GROUP BY ano ORDER BY ano')).toEqual([
    { ano: 2023, total: 3 },
    { ano: 2024, total: 6 },
  ])

  const [lines] = runs()
  const run_id = first.stdout.split(' ')[2]
  const time = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+\+00:00$/)
  expect(lines.find((line) => line.dataset === 'exp')).toEqual({
    ...{ run_id, source: 'comex', dataset: 'exp', started_at: time, finished_at: time, seconds: expect.any(Number) },
    ...{
      status: 'ok',
      converted: 2,
      skipped: 0,
      errors: 0,
      message: null,
      lagoa_parquets: 2,
      lagoa_inputs: expect.any(String),
    },
  })
  expect(lines.at(-1)).toEqual({ run_id, event: 'run_complete', finished_at: time, tasks: 2, failed: 0 })

  expect(build().stdout).toContain('comex: converted=0 skipped=3 errors=0 | tasks ok=2 failed=0 already_done=0')
  expect(build('--force').stdout).toContain('comex: converted=3 skipped=0')
  expect(runs()).toHaveLength(3)
})

test('a bad file is named and stops no other, and --retry-errors runs only its task', () => {
  const { add, build, summary, runs } = project({
    [EXP]: trade(3),
    'comex/exp/exp_2023.csv': ERROR_PAGE,
    [IMP]: imports(1),
  })
  const { status, stdout } = build()
  expect(status).toBe(1)
  expect(stdout).toContain('comex: converted=2 skipped=0 errors=1 | tasks ok=1 failed=1 already_done=0')
  expect(stdout).toMatch(/failed: comex\/exp: .*exp_2023\.csv.*\n {4}\S.*\n {2}result: failed \(1 error\)\n$/)
  expect(runs()[0].find((line) => line.dataset === 'exp')).toMatchObject({
    status: 'erro',
    errors: 1,
    message: expect.stringContaining('exp_2023.csv'),
  })

  add('comex/exp/exp_2023.csv', trade(5, 2023))
  const retried = summary('--retry-errors')
  expect(statusesOf(retried)).toEqual({ exp: 'ok', imp: 'already-done' })
  expect(retried).toMatchObject({ ok: true, resumed: false, converted: 1, skipped: 1 })
})

test('an unclosed run of another tool is resumed in its own file, and its failures stand until they are retried', () => {
  const { lake, summary, runs } = project({ [EXP]: trade(1), [IMP]: imports(1), ...TABLES })
  summary('--dataset', 'exp')
  const line = (dataset, status, message) =>
    JSON.stringify({ source: 'comex', dataset, finished_at: '2999-01-01T00:00:00+00:00', status, errors: 2, message })
  const unclosed = `${line('exp', 'erro', 'first')}\nnot json\n${line('exp', 'ok', null)}\n${line('imp', 'erro', 'disco cheio')}\n{"run_id": "2`
  put(lake, '.build/29990101T000000Z.jsonl', unclosed)

  const resumed = summary()
  expect(resumed).toMatchObject({ ok: false, runId: '29990101T000000Z', resumed: true, converted: 2, errors: 2 })
  expect(statusesOf(resumed)).toMatchObject({ exp: 'already-done', imp: 'failed', 'auxiliary-tables-pais': 'ok' })
  expect(tasksOf(resumed).imp.failures).toMatchObject([{ message: expect.stringContaining('disco cheio') }])
  expect(runs()[1].at(-1)).toMatchObject({ event: 'run_complete', tasks: 4, failed: 1 })

  put(lake, '.build/29990101T000000Z.jsonl', unclosed)
  const retried = summary('--retry-errors')
  expect(retried).toMatchObject({ ok: true, resumed: true })
  expect(statusesOf(retried)).toMatchObject({ exp: 'already-done', imp: 'ok' })

  put(lake, '.build/29990101T000000Z.jsonl', unclosed)
  expect(summary('--force')).toMatchObject({ ok: true, resumed: false, converted: 4 })
})

test('a failure that the run state kept is told in Portuguese, in the list of runs and after a resume', async () => {
  const inPortuguese = (result) => inVoice(result, { language: 'pt', option: (name) => name })
  const { raw, lake, add, build, runs } = project({ 'comex/exp/exp_2024@20250101.csv': trade(10) })
  build()
  add('comex/exp/exp_2024@20250201.csv', trade(1))
  build()
  const [line] = runs()[1]
  expect(line.message).toContain('has 1 of the 10 rows')
  put(lake, `.build/${line.run_id}.jsonl`, `${JSON.stringify(line)}\n`)

  const cause = 'exp/exp_2024@20250201.csv tem 1 linha, contra 10'
  expect(inPortuguese(buildRuns(lake, 1))[0].failures[0].message).toContain(cause)
  const [failure] = tasksOf(inPortuguese(await buildLake({ inputDir: raw, lakeDir: lake, allowSleep: true }))).exp
    .failures
  expect(failure.message).toContain(`Falhou antes de a execução ser interrompida: ${cause}`)
  expect(failure.hint).toBe('Use retryErrors para tentar de novo.')
})

test('the summary warns of lost rows, unknown files and sources without a converter, and groups like warnings', () => {
  const years = Array.from({ length: 25 }, (_, index) => 2000 + index)
  const { build, summary } = project({
    ...Object.fromEntries(
      years.map((year) => [`comex/exp/exp_${year}.csv`, `${trade(50, year)}short;row\n${tradeRow('x', year)}`]),
    ),
    'comex/exp/novidade.csv': trade(1),
    'outra/serie.csv': 'a\n1\n',
  })
  const { status, stdout } = build()
  expect(status).toBe(0)
  expect(stdout).toContain('rows: read=1300 written=1275 rejected=25 dropped=0 | failed_values=25')
  expect(stdout).toContain('warning: no converter, so left out: outra')
  expect(stdout).toContain('warning: comex: 1 unknown file left out: exp/novidade.csv')
  expect(stdout.match(/^ {2}warning: /gm)).toHaveLength(3)
  expect(stdout).toMatch(/warning: comex\/exp: exp_2000\.csv: 1 row rejected.*\n +… and 24 more like it/)
  expect(build('--force', '--verbose').stdout.match(/^ {2}warning: /gm)).toHaveLength(27)

  const all = summary('--force')
  expect(tasksOf(all).exp.warnings).toHaveLength(25)
  expect(all).toMatchObject({ sourcesWithoutConverter: ['outra'], sources: [{ unknownFiles: ['exp/novidade.csv'] }] })
})

test('--dataset takes a dataset, or all the tables that a publisher’s dataset was split into', () => {
  const { summary } = project({
    [EXP]: trade(1),
    'comex/exp-mun/exp-mun_2024.csv': 'CO_ANO;CO_MUN\n2024;3550308\n',
    [IMP]: imports(1),
    ...TABLES,
  })
  const chosen = (...flags) => Object.keys(tasksOf(summary(...flags)))
  expect(chosen('--dataset', 'exp')).toEqual(['exp'])
  expect(chosen('--dataset', 'auxiliary-tables')).toEqual(['auxiliary-tables-pais', 'auxiliary-tables-pais-bloco'])
  expect(chosen('--datasets', 'comex/imp,auxiliary-tables-pais')).toEqual(['auxiliary-tables-pais', 'imp'])
  expect(summary('--dataset', 'imp-mun').sources[0].warnings[0].message).toContain('no raw file of imp-mun')
})

test('what cannot be built is refused with a way forward, before anything is written', () => {
  const { root, raw, lake, build, buildArgs } = project({ [EXP]: trade(1), ...TABLES })
  const refusals = [
    [build('--sources', 'comx'), 2, 'Did you mean comex'],
    [build('--dataset', 'exp-nmb'), 2, 'exp-nbm'],
    [build('--dataset', 'auxiliary-tables-paiz'), 2, 'auxiliary-tables-pais'],
    [build('--sources', 'pdet'), 1, `${join(raw, 'pdet')} does not exist`],
    [build('--workers', '0'), 2, '--workers'],
    [build('--memory', '8'), 2, 'such as 800MB'],
    [build('--profile', 'huge'), 2, 'batch'],
    [lagoa(buildArgs, { env: { QUANTILICA_DUCKDB_THREADS: 'many' } }), 2, 'QUANTILICA_DUCKDB_THREADS'],
    [lagoa(['lake', 'build', '-o', lake]), 2, '--input'],
    [lagoa(['lake', 'build', '-i', join(root, 'none'), '-o', lake]), 1, 'does not exist'],
    [lagoa(['lake', 'build', '-i', join(raw, 'comex'), '-o', lake]), 1, '--sources comex'],
    [lagoa(['lake', 'build', '-i', raw, '-o', raw]), 2, 'among the raw files'],
  ]
  for (const [{ status, stdout, stderr }, code, words] of refusals) {
    expect({ status, stdout, stderr }).toEqual({ status: code, stdout: '', stderr: expect.stringContaining(words) })
    expect(stderr).not.toMatch(/^\s+at /m)
  }
  expect(existsSync(lake)).toBe(false)
})

test('a dataset whose raw files are gone stays until --prune, which leaves alone what the converter does not know', () => {
  const { raw, lake, build, query } = project({
    [EXP]: trade(3),
    'comex/exp/exp_2023.csv': trade(2, 2023),
    [IMP]: imports(4),
  })
  build()
  put(lake, 'comex/mine/x.parquet', readFileSync(join(lake, 'comex/imp/ano=2024/imp_2024.parquet')))
  const parquets = () => filesUnder(lake).filter((path) => path.endsWith('.parquet'))
  const before = parquets()
  rmSync(join(raw, IMP))
  rmSync(join(raw, EXP))
  expect(build().status).toBe(0)
  expect(parquets()).toEqual(before)

  const { status, stdout } = build('--prune')
  expect(status).toBe(0)
  expect(stdout).toContain('removed from comex/imp: imp_2024.csv')
  expect(parquets()).toEqual(['comex/exp/ano=2023/exp_2023.parquet', 'comex/mine/x.parquet'])
  expect(query('SELECT count(*) AS n FROM comex_exp')).toEqual([{ n: 2 }])
})

test('the Python tools’ list of Parquets stays while it is true', () => {
  const { lake, add, build } = project({ [EXP]: trade(1) })
  build()
  const record = put(lake, 'comex/_build.json', '{"parquets": {}}')
  build()
  expect(existsSync(record)).toBe(true)
  add(EXP, trade(2))
  build()
  expect(existsSync(record)).toBe(false)
})

test('the disk check counts only what has to be converted', () => {
  const { root, raw, lake, add, build } = project({ [EXP]: trade(1), [IMP]: imports(1) })
  expect(build().status).toBe(0)
  // A sparse file, whose manifest says that it is the one that was converted.
  const { bavail, bsize } = statfsSync(root)
  const size_bytes = 2 * bavail * bsize
  truncateSync(join(raw, EXP), size_bytes)
  const manifest = (content) =>
    add(
      `${EXP}.manifest.json`,
      JSON.stringify({ sha256: createHash('sha256').update(content).digest('hex'), size_bytes }),
    )
  manifest(trade(1))
  expect(build().stdout).toContain('converted=0 skipped=2 errors=0')

  const before = filesUnder(lake)
  const forced = build('--force')
  manifest('changed')
  for (const { status, stderr } of [forced, build()]) {
    expect(status).toBe(1)
    expect(stderr).toMatch(/Not enough disk space at .*is needed.*is free.\n.*--no-disk-check/)
  }
  expect(filesUnder(lake)).toEqual(before)
})

test('an idle worker joins a long task, unless the user chose the threads', () => {
  const years = Array.from({ length: 12 }, (_, index) => 2000 + index)
  const { summary, query } = project(
    Object.fromEntries(years.map((year) => [`comex/exp/exp_${year}.csv`, trade(15_000, year)])),
  )
  expect(tasksOf(summary('--workers', '2')).exp).toMatchObject({ status: 'ok', processes: 2, converted: 12 })
  expect(query('SELECT count(*) AS n, count(DISTINCT (ano, vl_fob)) AS different FROM comex_exp')).toEqual([
    { n: 180_000, different: 180_000 },
  ])
  expect(tasksOf(summary('--force', '--threads', '1')).exp).toMatchObject({ processes: 1, converted: 12 })
  expect(tasksOf(summary('--workers', '2')).exp).toMatchObject({ processes: 1, skipped: 12 })
})

test('the library reports as it goes, largest task first', async () => {
  const { raw, lake } = project({ [EXP]: trade(1), [IMP]: imports(9) })
  const events = []
  const onEvent = (event) => event.kind !== 'progress' && events.push(event)
  const options = { inputDir: raw, lakeDir: lake, allowSleep: true, onEvent }
  const summary = await buildLake({ ...options, workers: 1 })
  expect(summary).toMatchObject({ ok: true, converted: 2, rows: { read: 10, written: 10 } })
  expect(events).toMatchObject([
    { kind: 'listing', sourceId: 'comex' },
    { kind: 'started', runId: summary.runId, tasks: 2, workers: 1 },
    { kind: 'file', datasetId: 'imp', outcome: { kind: 'converted', rows: { written: 9 } } },
    { kind: 'task', result: tasksOf(summary).imp },
    { kind: 'file', datasetId: 'exp' },
    { kind: 'task', result: tasksOf(summary).exp },
  ])

  events.length = 0
  await buildLake({ ...options, memoryBytes: 1e6 })
  await buildLake({ ...options, memoryBytes: 1e15 })
  expect(events.flatMap((event) => event.workers ?? [])).toEqual([availableParallelism(), 1])

  await expect(buildLake({ ...options, signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'interrupted' })
  await expect(buildLake({ ...options, workers: 0 })).rejects.toMatchObject({ code: 'usage' })
  const broken = (event) => {
    if (event.kind === 'task') throw new Error('the listener broke')
  }
  await expect(buildLake({ ...options, onEvent: broken })).rejects.toThrow('the listener broke')
})

test('convert reads the current versions of one source’s folder, says which, and keeps no run state', () => {
  const { root, raw, lake, query } = project({
    'comex/exp/exp_2024@20250101.csv': trade(2),
    'comex/exp/exp_2024@20250601.csv': trade(5),
    [IMP]: imports(1),
  })
  const env = { QUANTILICA_LAKE_DIR: '', QUANTILICA_DATA_DIR: root }
  const convert = (...flags) => lagoa(['comex', 'convert', '--allow-sleep', ...flags], { env })
  const { status, stdout, stderr } = convert('-i', join(raw, 'comex'), '--dataset', 'exp')
  expect(status).toBe(0)
  expect(stderr).toContain(`Converting ${join(raw, 'comex')} into ${lake}`)
  expect(stdout).toMatch(/^comex convert \(\d+s\)\n {2}comex: converted=1 skipped=0 errors=0/)
  expect(query('SELECT count(*) AS n FROM comex_exp')).toEqual([{ n: 5 }])
  expect(existsSync(join(lake, '.build'))).toBe(false)

  const again = convert(
    '--input',
    join(raw, 'comex'),
    '--output',
    lake,
    '--dataset',
    'exp',
    '--dataset',
    'imp',
    '--json',
  )
  expect(JSON.parse(again.stdout)).toMatchObject({ ok: true, runId: null, converted: 1, skipped: 1 })
  expect(convert('-i', raw)).toMatchObject({ status: 2, stderr: expect.stringContaining(join(raw, 'comex')) })
})

test.skipIf(existsSync('/data/comex'))('convert finds the default raw folder', () => {
  const { root, lake } = project()
  put(root, 'data/raw/comex/exp/exp_2024.csv', trade(1))
  const { stdout, stderr } = lagoa(['comex', 'convert', '-o', lake], { env: { HOME: root, USERPROFILE: root } })
  expect(stderr).toContain(join(root, 'data/raw/comex'))
  expect(stdout).toContain('converted=1')
})
