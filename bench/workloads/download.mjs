// `sync` of one large file from a server on loopback.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pack } from '../inputs/files.mjs'
import { csvChunks, uniqueText } from '../inputs/tables.mjs'
import { atMost, generated, here, lagoa, memory, race, remove, times } from '../measure.mjs'

const BYTES = 2e9

function* repeated() {
  const piece = Buffer.concat([...csvChunks(uniqueText(), 50_000, { encoding: 'utf8', header: true, quoted: false })])
  for (let left = BYTES; left > 0; left -= piece.length) yield piece.subarray(0, left)
}

async function download({ dir: root, runs }) {
  const dir = await generated(root, 'download', (folder) => pack(join(folder, 'table.csv'), repeated()))
  const server = spawn(process.execPath, [here('serve-file.mjs'), join(dir, 'table.csv')], {
    stdio: ['ignore', 'pipe', 2],
  })
  const url = String(await once(server.stdout, 'data')).trim()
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

export const downloads = [
  { name: 'download', title: 'A download of 2 GB over loopback, with its SHA-256', measure: download },
]
