// `pipeline` converts the files that have arrived while it downloads the others.
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { descendantsOf, eventually, survivorsOf } from '../support/builds.js'
import { ftpServer } from '../support/servers.js'
import { dbf } from '../support/sources.js'
import { MARCH, mirrorOf, start } from '../support/syncs.js'
import { filesUnder } from '../support/workspace.js'

const FOLDER = '/dissemin/publicos/SIHSUS/200801_/Dados'
const LARGE = 17_000

/** With `LARGE` rows it is worth converting by itself. A DBF under a DBC's name is read as what it is. */
function admissions(rows, more = '') {
  const text = createHash('sha256').update(more).digest('hex')
  return dbf(
    `N_AIH:C250 DT_SAIDA:C8${more}`,
    ...Array.from({ length: rows }, (_, at) => [text, at ? '20240105' : 'x', 'a']),
  )
}

/** The last of the files is sent only once it is let go. */
async function publisher(files) {
  const held = Object.keys(files).at(-1)
  let letGo = () => {}
  const released = new Promise<void>((resolve) => {
    letGo = resolve
  })
  const server = await ftpServer(
    Object.fromEntries(
      Object.entries(files).map(([name, body]) => [`${FOLDER}/${name}.dbc`, { body, modified: MARCH }]),
    ),
    { RETR: ({ argument, proceed }) => (argument.includes(held) ? released.then(proceed) : proceed()) },
  )
  const mirror = mirrorOf('datasus', server)
  const flags = ['-i', mirror.dir, '-o', mirror.lake, '--base-url', server.url, '--allow-sleep', '--no-references']
  const pipeline = () => start(['datasus', 'pipeline', 'sih-rd', '--years', '2024', '--json', ...flags])
  const parquets = () =>
    (existsSync(mirror.lake) ? filesUnder(mirror.lake) : []).filter((path) => /\.parquet$/.test(path))
  // A Parquet is in its place a moment before its commit counts.
  const isCommitted = () => parquets().length > 0 && !filesUnder(mirror.lake).some((path) => path.includes('/.commit/'))
  const firstParquet = () => vi.waitFor(() => expect(isCommitted()).toBe(true), { timeout: 60_000 })
  const counts = () =>
    mirror.query('SELECT mes, count(*)::int AS n FROM datasus_sih_rd GROUP BY ALL ORDER BY ALL').map(({ n }) => n)
  return { mirror, pipeline, letGo, parquets, firstParquet, counts }
}

test('a month is converted once all its states have arrived, and one report tells of all the files', async () => {
  const { mirror, pipeline, letGo, parquets, firstParquet, counts } = await publisher({
    RDAC2401: admissions(3),
    RDAC2402: admissions(4),
    RDSP2401: admissions(LARGE),
    RDSP2402: admissions(5, ' NOVA:C1'),
  })
  const { done } = pipeline()
  await firstParquet()
  expect(parquets()).toEqual([expect.stringContaining('mes=01')])
  expect(counts()).toEqual([LARGE + 3])
  letGo()
  const { status, stdout, stderr } = await done
  expect(status, stdout + stderr).toBe(0)
  const { convert } = JSON.parse(stdout)
  expect(convert).toMatchObject({ converted: 4, skipped: 0, errors: 0, rows: { written: LARGE + 12 } })
  expect(convert.sources[0].tasks[0].failedValues).toEqual({ dt_saida: 4 })
  expect(counts()).toEqual([LARGE + 3, 9])
  expect(mirror.query('SELECT count(nova)::int AS n FROM datasus_sih_rd')).toEqual([{ n: 5 }])
  mirror.throughToAudit()
})

test.skipIf(process.platform === 'win32')(
  'the process that waits for the next files ends with the command',
  async () => {
    const { pipeline, letGo, firstParquet, counts } = await publisher({
      RDSP2401: admissions(LARGE),
      RDSP2402: admissions(5),
    })
    const { child, done } = pipeline()
    await firstParquet()
    const waiting = descendantsOf(child.pid)
    expect(waiting.some(({ command }) => command.includes('task-main'))).toBe(true)
    child.kill('SIGKILL')
    await done
    await eventually(() => survivorsOf(waiting).length === 0)
    letGo()
    expect((await pipeline().done).status).toBe(0)
    expect(counts()).toEqual([LARGE, 5])
  },
)

test('a file that failed early is reported, and Ctrl+C keeps only whole outputs', async () => {
  const { pipeline, letGo, firstParquet, counts } = await publisher({
    RDSP2401: admissions(4).subarray(0, -300),
    RDSP2402: admissions(LARGE),
    RDSP2403: admissions(5),
  })
  const stopped = pipeline()
  await firstParquet()
  stopped.child.kill('SIGINT')
  expect((await stopped.done).status).toBe(130)
  expect(counts()).toEqual([LARGE])
  letGo()
  const { status, stdout } = await pipeline().done
  expect(status).toBe(1)
  expect(JSON.parse(stdout).convert).toMatchObject({ converted: 1, skipped: 1, errors: 1 })
  expect(counts()).toEqual([LARGE, 5])
})
