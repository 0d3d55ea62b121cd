// What a queue costs against a local build, and `lake diff` on a large file.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { startPostgres } from '../../scripts/postgres.mjs'
import { generatedMonth } from '../inputs/dbc-jobs.mjs'
import { pack } from '../inputs/files.mjs'
import { largeFile, tinyFiles } from '../inputs/text-jobs.mjs'
import { build, bytesUnder, generated, lagoa, memory, race, retire, times } from '../measure.mjs'

const INPUTS = {
  cnpj: (dir) => largeFile(dir, 'cnpj'),
  rais: (dir) => largeFile(dir, 'rais'),
  dbc: generatedMonth,
  tiny: (dir) => tinyFiles(dir, 3000),
}

async function queue({ dir: root, runs }) {
  const dirs = {}
  for (const [name, generate] of Object.entries(INPUTS)) dirs[name] = await generated(root, name, generate)
  const server = await startPostgres()
  const [program, ...args] = lagoa('worker', '--queue', server.url, '--workers', '1', '--allow-sleep')
  const worker = spawn(program, args, { stdio: 'ignore' })
  try {
    return Object.entries(dirs).map(([name, dir]) => {
      const [raw, lake] = [join(dir, 'raw'), join(dir, 'queued')]
      const contender = (...flags) => ({ command: build(raw, lake, ...flags), before: () => retire(lake) })
      const { local, queued } = race(
        { local: contender('--workers', '1'), queued: contender('--queue', server.url) },
        runs,
      )
      const rate = (bytesUnder(raw) / local.seconds / 1e6).toFixed(1)
      return {
        what: name,
        value: `local ${local.seconds.toFixed(2)} s (${rate} MB/s of raw files), queue ${queued.seconds.toFixed(2)} s`,
      }
    })
  } finally {
    worker.kill()
    await once(worker, 'exit')
    server.stop()
  }
}

function* revision(rows, changedEvery) {
  yield Buffer.from('id;nome;valor;obs\n')
  for (let start = 0; start < rows; start += 1e5) {
    const line = (id) =>
      `${id};Cliente ${id % 99_991};${id % changedEvery ? id % 997 : -1},50;${(id * 2_654_435_761).toString(36)}\n`
    yield Buffer.from(Array.from({ length: 1e5 }, (_, at) => line(start + at)).join(''))
  }
}

async function diff({ dir: root, runs }) {
  const dir = await generated(root, 'diff', async (folder) => {
    await pack(join(folder, 'a.csv'), revision(20e6, 1e9))
    await pack(join(folder, 'b.csv'), revision(20.1e6, 100))
  })
  const command = lagoa('lake', 'diff', join(dir, 'a.csv'), join(dir, 'b.csv'), '--key', 'id')
  const results = race({ 'lake diff': { command } }, runs)
  return [...times(results), memory('peak memory', results['lake diff'].peak, 1e9)]
}

export const queueJobs = [
  { name: 'queue', title: 'One worker behind a queue, against a local build', measure: queue },
  { name: 'diff', title: 'lake diff --key, 20M rows of which 1% changed', onRequest: true, measure: diff },
]
