import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { auditLake, buildLake, datasetLock, runWorker } from '../../dist/index.js'
import { writeAdmissions } from '../../scripts/generated-admissions.mjs'
import { testWith } from '../support/outside.js'
import { QUEUE_SERVERS, running, soon, worker } from '../support/queues.js'
import { cliPath, filesUnder, put, tempDir } from '../support/workspace.js'
import { duck } from '../support/writing.js'

const withRedis = testWith('redis-server')
const STATES = 'ac al am ap ba ce df es go ma mg ms mt pa pb pe pi pr rj rn'.split(' ')

function site(months = 1, states = ['sp']) {
  const root = tempDir()
  const [inputDir, lakeDir] = [join(root, 'raw'), join(root, 'lake')]
  const periods = Array.from({ length: months }, (_, at) => `20240${at + 1}`)
  const publish = (rows) =>
    writeAdmissions(inputDir, { states, periods, rowsOf: () => rows, emptiedIn: '202403', badIn: '202402' })
  publish(10)
  const stateFiles = (ending) => {
    try {
      return filesUnder(join(lakeDir, '.build')).filter((path) => path.endsWith(ending))
    } catch {
      return []
    }
  }
  return {
    ...{ root, inputDir, lakeDir, publish, stateFiles },
    build: (url, ...flags) =>
      running(['lake', 'build', '-i', inputDir, '-o', lakeDir, '--queue', url, '--json', ...flags]),
    locally: (to = lakeDir) => buildLake({ inputDir, lakeDir: to, allowSleep: true }),
    /** No job can publish while `work` runs. */
    whileLocked: (work) => datasetLock(join(lakeDir, 'datasus/sih-rd'), work),
    rows: (lake = lakeDir) =>
      duck(`SELECT COLUMNS(*)::VARCHAR, count(*) FROM '${lake}/datasus/sih-rd/**/*.parquet' GROUP BY ALL ORDER BY ALL`),
    staged: () => filesUnder(lakeDir).filter((path) => /\.tmp\/|\.jobs\//.test(path)),
  }
}

const countsOf = ({ ok, converted, skipped, errors, rows, sources }) => ({
  ...{ ok, converted, skipped, errors, rows },
  tasks: sources.flatMap(({ tasks }) =>
    tasks.map(({ status, failedValues, warnings }) => ({ status, failedValues, warnings })),
  ),
})

for (const [part, startServer] of Object.entries(QUEUE_SERVERS)) {
  testWith(part)(
    `on ${part}, three workers, one killed and a restart of the server give a local build's lake`,
    async () => {
      const [server, { root, lakeDir, inputDir, ...s }] = [await startServer(), site(6, STATES)]
      const local = join(root, 'local')
      for (const lake of [lakeDir, local]) await s.locally(lake)
      s.publish(30)
      const workers = await Promise.all([1, 2, 3].map(() => worker(server.url)))
      const build = await s.whileLocked(async () => {
        const started = s.build(server.url)
        await soon(() => s.stateFiles('.lease')).toHaveLength(3)
        await soon(() => readdirSync(join(lakeDir, 'datasus/sih-rd/.tmp'))).toHaveLength(3)
        workers[0].child.kill('SIGKILL')
        await server.crash()
        await soon(() => started.said.stderr).toContain('does not answer')
        await server.start()
        return started
      })
      const { status, stdout, stderr } = await build.ended
      expect([status, countsOf(JSON.parse(stdout))]).toEqual([0, countsOf(await s.locally(local))])
      expect(await s.rows()).toEqual(await s.rows(local))
      expect(s.staged()).toEqual([])
      expect((await auditLake(lakeDir, { inputDir, readers: false })).findings).toEqual([])
      for (const { child, ended } of workers.slice(1)) {
        child.kill('SIGTERM')
        expect(await ended).toMatchObject({ status: 0, stderr: expect.stringContaining(': 30 rows') })
      }
      expect([stderr, workers[1].said.stderr].join()).not.toMatch(new RegExp(`gredo|${new URL(server.url).password}`))
    },
    240_000,
  )
}

withRedis('a worker that returns late cannot publish over newer rows', async () => {
  const [{ url }, s] = [await QUEUE_SERVERS['redis-server'](), site()]
  await s.locally()
  s.publish(20)
  const late = await worker(url)
  const converter = await s.whileLocked(async () => {
    const build = s.build(url)
    await soon(() => s.staged().filter((path) => path.includes('.tmp/'))).toHaveLength(1)
    await soon(() => s.stateFiles('.progress')).toHaveLength(2)
    const pid = Number(readFileSync(join(s.lakeDir, '.build', s.stateFiles('.lease')[0]), 'utf8').split('-')[2])
    for (const each of [late.child.pid, pid]) process.kill(each, 'SIGSTOP')
    build.child.kill('SIGKILL')
    await build.ended
    return pid
  })
  s.publish(40)
  await s.locally()
  const newer = await s.rows()
  process.kill(converter, 'SIGCONT')
  await soon(s.staged).toEqual([])
  expect(await s.rows()).toEqual(newer)
  expect(await duck(`SELECT count(*) FROM '${s.lakeDir}/datasus/sih-rd/**/*.parquet'`)).toEqual([['40']])
})

withRedis('a build waits for workers, resumes after Ctrl+C, and exits 1 for a file that fails', async () => {
  const [{ url }, s] = [await QUEUE_SERVERS['redis-server'](), site(2)]
  put(s.inputDir, 'datasus/sih-rd/202403/sih-rd_202403-sp.dbc', 'cut')
  const first = s.build(url)
  await soon(() => first.said.stderr).toContain('Waiting for workers')
  first.child.kill('SIGINT')
  expect([(await first.ended).status, s.staged()]).toEqual([130, []])

  const stop = new AbortController()
  const working = runWorker({ queue: url, signal: stop.signal, allowSleep: true })
  const { status, stdout } = await s.build(url).ended
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { converted: 2, errors: 1 }])
  const [task, closing] = readFileSync(join(s.lakeDir, '.build', s.stateFiles('.jsonl')[0]), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse)
  expect([task, closing]).toMatchObject([{ status: 'erro', converted: 2 }, { event: 'run_complete' }])
  stop.abort()
  await working
})

withRedis('a worker of another version, or with other folders, is refused and leaves the job to others', async () => {
  const [{ url }, s] = [await QUEUE_SERVERS['redis-server'](), site()]
  const [own, other] = [join(dirname(cliPath), '../..'), tempDir()]
  cpSync(join(own, 'dist'), join(other, 'dist'), { recursive: true })
  symlinkSync(join(own, 'node_modules'), join(other, 'node_modules'))
  put(other, 'package.json', '{ "type": "module", "version": "9.9.9" }')
  const build = s.build(url)
  const refusal = async (options = {}) => {
    const { status, stderr } = await running(['worker', '--queue', url], options).ended
    return `${status} ${stderr}`
  }
  expect(await refusal({ main: join(other, 'dist/cli/main.js') })).toMatch(/^1 .*refused.*this worker 9\.9\.9/s)
  const differences = {
    '.build/lake-id': /is not at that path/,
    '../raw/datasus/sih-rd/202401/sih-rd_202401-sp@20250301.dbc': /another size/,
  }
  for (const [name, words] of Object.entries(differences)) {
    const [path, whole] = [join(s.lakeDir, name), readFileSync(join(s.lakeDir, name))]
    writeFileSync(path, 'as another machine has it')
    expect(await refusal()).toMatch(words)
    writeFileSync(path, whole)
  }
  await worker(url)
  expect(JSON.parse((await build.ended).stdout)).toMatchObject({ ok: true, converted: 1 })
})

test.each([
  ['redis://:segredo@127.0.0.1:1', 1, 'Cannot connect to Redis'],
  ['postgres://u:segredo@127.0.0.1:1/x', 1, 'Cannot connect to PostgreSQL'],
  ['redis://:seg/redo@127.0.0.1', 2, 'not a PostgreSQL or Redis URL'],
])('%s fails at once, without its password', async (url, status, words) => {
  const s = site()
  for (const { ended } of [s.build(url), running(['worker', '--queue', url])]) {
    expect(await ended).toMatchObject({ status, stderr: expect.stringContaining(words) })
    expect((await ended).stderr).not.toContain('redo')
  }
  expect(existsSync(s.lakeDir)).toBe(false)
})
