import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import * as library from '../../dist/index.js'
import { project as archive, trade } from '../support/builds.js'
import { desk } from '../support/ingests.js'
import { project } from '../support/pipelines.js'
import { filesUnder, put, tempDir } from '../support/workspace.js'

const INTERRUPTED = { code: 'interrupted' }

test.each(['reading', 'converting'])('an ingest that is stopped while %s changes nothing', async (when) => {
  const { add, file, lakeDir, rows } = desk()
  await add({ 't.csv': 'a;b\n1;x\n' })
  // Digests are remembered whenever a file is old enough.
  const stored = () => filesUnder(lakeDir).filter((path) => !path.endsWith('.digests'))
  const [before, stop] = [stored(), new AbortController()]
  const onProgress = ({ step }) => step === when && stop.abort()
  const options = { to: 'bronze/t', lakeDir, signal: stop.signal, onProgress }
  await expect(library.ingest([file('u.csv', 'a;b\n2;y\n')], options)).rejects.toMatchObject(INTERRUPTED)
  expect([stored(), await rows('SELECT b FROM bronze_t')]).toEqual([before, [['x']]])
})

test('stopping one of two calls in a process leaves the other to finish', async () => {
  const { file, lakeDir } = desk()
  const [path, stop] = [file('t.csv', 'a;b\n1;x\n'), new AbortController()]
  const results = await Promise.allSettled([
    library.ingest([path], { to: 'bronze/a', lakeDir, signal: stop.signal, onProgress: () => stop.abort() }),
    library.ingest([path], { to: 'bronze/b', lakeDir }),
  ])
  expect(results).toMatchObject([{ reason: INTERRUPTED }, { value: { ok: true } }])
})

test('a pipeline that is stopped in its download ends at once, and leaves no scratch', async () => {
  const { run, scratchDir, lakeDir } = project()
  const stop = new AbortController()
  const server = createServer((_, response) => response.write('a;b\n', () => stop.abort()))
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => void server.close().closeAllConnections())
  const source = `source: { url: 'http://127.0.0.1:${server.address().port}/a.csv', timeout_seconds: 600 }`
  await expect(run(source, { signal: stop.signal })).rejects.toMatchObject(INTERRUPTED)
  expect([filesUnder(scratchDir), existsSync(lakeDir)]).toEqual([[], false])
})

test('a writer that is stopped ends its query', async () => {
  const lakeDir = tempDir()
  const writer = new library.LakeWriter({ lakeDir, sourceId: 's', datasetId: 'd', signal: AbortSignal.timeout(300) })
  const endless = 'SELECT sum(hash(range))::DOUBLE AS n FROM range(10000000000000)'
  await expect(writer.writeSql(endless, { key: 'k' })).rejects.toMatchObject(INTERRUPTED)
  expect(filesUnder(lakeDir).filter((path) => path.includes('.parquet'))).toEqual([])
})

test('the other long calls take a signal too', async () => {
  const { raw, lake, root } = archive({ 'comex/exp/exp_2024.csv': trade(3) })
  await library.buildLake({ inputDir: raw, lakeDir: lake, allowSleep: true })
  const signal = AbortSignal.abort()
  const csv = put(root, 'a.csv', 'a;b\n1;2\n')
  for (const call of [
    () => library.auditLake(lake, { signal }),
    () => library.checkDataset(join(lake, 'comex', 'exp'), { signal }),
    () => library.inferSchema([csv], { signal }),
    () => library.materializeView(raw, join(root, 'view'), { signal }),
    () => library.cleanLake(lake, { signal }),
    () => library.diffRevisions(csv, { against: csv, signal }),
  ])
    await expect(call(), String(call)).rejects.toMatchObject(INTERRUPTED)
})
