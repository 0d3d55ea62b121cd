// `sync` and `pipeline` from servers on loopback.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { pack } from '../inputs/files.mjs'
import { CNPJ_DIALECT, csvChunks, establishments, uniqueText } from '../inputs/tables.mjs'
import { atMost, generated, here, lagoa, memory, race, remove, retire, run, times } from '../measure.mjs'

const BYTES = 2e9

function* repeated() {
  const piece = Buffer.concat([...csvChunks(uniqueText(), 50_000, { encoding: 'utf8', header: true, quoted: false })])
  for (let left = BYTES; left > 0; left -= piece.length) yield piece.subarray(0, left)
}

async function serve(script, ...args) {
  const server = spawn(process.execPath, [here(script), ...args], { stdio: ['ignore', 'pipe', 2] })
  return { server, url: String(await once(server.stdout, 'data')).trim() }
}

async function download({ dir: root, runs }) {
  const dir = await generated(root, 'download', (folder) => pack(join(folder, 'table.csv'), repeated()))
  const { server, url } = await serve('serve-file.mjs', join(dir, 'table.csv'))
  const [raw, copy] = [join(dir, 'raw'), join(dir, 'copy.csv')]
  const flags = ['--years', '2023', '-o', raw, '--base-url', url, '--allow-sleep']
  const script = 'curl --silent --fail --noproxy "*" -o "$1" "$0" && sha256sum "$1" > "$1.sha256"'
  try {
    const results = race(
      {
        Lagoa: { command: lagoa('comex', 'sync', 'exp', ...flags), before: () => remove(raw) },
        'curl, then sha256sum': { command: ['sh', '-c', script, url, copy], before: () => remove(copy) },
      },
      runs,
    )
    const manifest = readdirSync(join(raw, 'exp')).find((name) => name.endsWith('.manifest.json'))
    const { sha256 } = JSON.parse(readFileSync(join(raw, 'exp', manifest), 'utf8'))
    if (!readFileSync(`${copy}.sha256`, 'utf8').startsWith(sha256)) throw new Error('The two digests differ')
    return [
      ...times(results),
      atMost('time against curl and sha256sum', results.Lagoa.seconds / results['curl, then sha256sum'].seconds, 1.5),
      memory('peak memory', results.Lagoa.peak, 200e6),
    ]
  } finally {
    server.kill()
    for (const path of [raw, copy]) remove(path)
  }
}

const [PARTS, PART_ROWS] = [30, 500_000]

/** The server's rate follows that at which `convert` was just seen to take the same files. One run each. */
async function pipeline({ dir: root }) {
  const dir = await generated(root, 'pipeline', (folder) =>
    pack(join(folder, 'part.zip'), csvChunks(establishments(), PART_ROWS, CNPJ_DIALECT)),
  )
  const [zip, raw, lake] = ['part.zip', 'raw', 'lake'].map((name) => join(dir, name))
  const before = () => [raw, lake].forEach(retire)
  const from = (url) => ['estabelecimentos', '--years', '2026', '--base-url', url, '--allow-sleep']
  const fast = await serve('serve-cnpj.mjs', zip, '1e10')
  try {
    run(lagoa('rfb-cnpj', 'sync', ...from(fast.url), '-o', raw))
  } finally {
    fast.server.kill()
  }
  const converting = lagoa('rfb-cnpj', 'convert', '-i', raw, '-o', lake, '--allow-sleep')
  const alone = race({ 'convert alone': { command: converting, before: () => retire(lake) } }, 1)
  const lines = times(alone)
  for (const share of [1, 0.75]) {
    const rate = (share * PARTS * statSync(zip).size) / alone['convert alone'].seconds
    const { server, url } = await serve('serve-cnpj.mjs', zip, String(rate))
    try {
      const both = lagoa('rfb-cnpj', 'pipeline', ...from(url), '-i', raw, '-o', lake, '--no-references')
      const sync = lagoa('rfb-cnpj', 'sync', ...from(url), '-o', raw)
      const results = race({ 'sync alone': { command: sync, before }, pipeline: { command: both, before } }, 1)
      const [{ n }] = JSON.parse(run(lagoa('query', `SELECT count(*) AS n FROM '${lake}/**/*.parquet'`, '--json')))
      if (n !== PARTS * PART_ROWS) throw new Error(`The lake has ${n} rows`)
      lines.push(
        { what: `at ${100 * share}% of the conversion's rate`, value: `${Math.round(rate / 1e6)} MB/s` },
        ...times(results),
        atMost('time against sync alone', results.pipeline.seconds / results['sync alone'].seconds, 1.15),
      )
    } finally {
      server.kill()
      for (const path of [raw, lake]) remove(path)
    }
  }
  return lines
}

export const downloads = [
  { name: 'download', title: 'A download of 2 GB over loopback, with its SHA-256', measure: download },
  {
    name: 'pipeline',
    title: 'pipeline of 30 CNPJ-like zips, from a server as slow as their conversion',
    measure: pipeline,
  },
]
