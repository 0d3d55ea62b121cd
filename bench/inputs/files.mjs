// Writes generated tables the way the publishers pack them.
import { execFileSync, spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createWriteStream, mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import yazl from 'yazl'
import { dbcBytes, dbfBytes } from '../../lib/tables/formats/dbf/generate.js'

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
}

export function putWithManifest(path, content) {
  put(path, content)
  const sha256 = createHash('sha256').update(content).digest('hex')
  const manifest = {
    dataset_id: 'generated',
    fetched_at: '2026-01-01T00:00:00+00:00',
    manifest_version: 2,
    metadata: {},
    producer: 'bench',
    sha256,
    size_bytes: content.length,
    source_id: 'generated',
    url: `https://example.org/${sha256}`,
  }
  writeFileSync(`${path}.manifest.json`, JSON.stringify(manifest, null, 2))
}

/** Packs by the path's extension. `quick` trades size for time, for the largest inputs. */
export async function pack(path, chunks, quick = false) {
  mkdirSync(dirname(path), { recursive: true })
  let bytes = Readable.from(chunks, { objectMode: false })
  if (path.endsWith('.7z')) {
    const flags = ['-sitable.txt', '-m0=lzma2:d23', '-mmt1', quick ? '-mx1' : '-mx3']
    const packer = spawn('7zz', ['a', ...flags, path], { stdio: ['pipe', 'ignore', 'inherit'] })
    await Promise.all([pipeline(bytes, packer.stdin), once(packer, 'close')])
    execFileSync('7zz', ['l', path])
    return
  }
  if (path.endsWith('.zip')) {
    const zip = new yazl.ZipFile()
    zip.addReadStream(bytes, 'table.csv', {
      mtime: new Date(2026, 0),
      compressionLevel: quick ? 1 : 6,
      forceZip64Format: quick,
    })
    zip.end()
    bytes = zip.outputStream
  }
  await pipeline(bytes, createWriteStream(path))
}

/** A DBF, made in pieces because its rows as strings would not fit in memory. */
export function dbfOf(fields, rows) {
  const empty = dbfBytes(fields, [])
  const header = empty.subarray(0, -1)
  header.writeUInt32LE(rows, 4)
  const pieces = []
  for (let done = 0; done < rows; done += 5000) {
    const some = Array.from({ length: Math.min(5000, rows - done) }, () => fields.map(({ make }) => make()))
    pieces.push(dbfBytes(fields, some).subarray(header.length, -1))
  }
  return Buffer.concat([header, ...pieces, empty.subarray(-1)])
}

export const dbcOf = (fields, rows) => dbcBytes(dbfOf(fields, rows))
