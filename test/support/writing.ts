// A dataset to write to, and readers other than Lagoa's to see what it then holds.
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DuckDBInstance } from '@duckdb/node-api'
import { parquetMetadata } from 'hyparquet'
import { expect } from 'vitest'
import { LakeWriter } from '../../dist/index.js'
import { filesUnder, put, tempDir } from './workspace.js'

export const LIBRARY = new URL('../../dist/index.js', import.meta.url).href
export const sha256 = (content) => createHash('sha256').update(content).digest('hex')

/** A CSV whose `n` counts from `from`, with text that does not compress. */
export const numbered = (rows, from = 0) =>
  `n;noise\n${Array.from({ length: rows }, (_, row) => `${from + row};${sha256(String(from + row))}\n`).join('')}`

const connection = DuckDBInstance.create().then((instance) => instance.connect())
export const duck = async (sql) => (await (await connection).runAndReadAll(sql)).getRowsJson()

export function dataset(options = {}) {
  const root = tempDir()
  const settings = { lakeDir: join(root, 'lake'), sourceId: 'shop', datasetId: 'sales', ...options }
  const writer = new LakeWriter(settings)
  const dir = writer.datasetDir
  const files = () => (existsSync(dir) ? filesUnder(dir) : [])
  const parquets = () => files().filter((path) => path.endsWith('.parquet'))
  const metadata = (path) => parquetMetadata(new Uint8Array(readFileSync(join(dir, path))).buffer)
  const columnsOf = (path) =>
    metadata(path)
      .schema.slice(1)
      .map(({ name, type, converted_type, precision, scale }) =>
        precision ? `${name} DECIMAL(${precision},${scale})` : `${name} ${converted_type ?? type}`,
      )
  const source = `read_parquet('${dir}/**/*.parquet', hive_partitioning = true, hive_types_autocast = false)`
  return {
    ...{ root, settings, writer, dir, parquets, metadata, columnsOf },
    raw: (name, content) => put(join(root, 'raw/shop'), name, content),
    another: (more = {}) => new LakeWriter({ ...settings, ...more }),
    staged: () => files().filter((path) => path.startsWith('.tmp/')),
    footer: (path) => Object.fromEntries(metadata(path).key_value_metadata.map(({ key, value }) => [key, value])),
    /** Changes whenever a Parquet is written, even with the same bytes. */
    state: () =>
      Object.fromEntries(parquets().map((path) => [path, statSync(join(dir, path), { bigint: true }).ctimeNs])),
    /** Sorted, as text. */
    rows: async (columns = '*') =>
      parquets().length > 0
        ? duck(`SELECT COLUMNS(*)::VARCHAR FROM (SELECT ${columns} FROM ${source}) ORDER BY ALL`)
        : [],
    /** Proves that there is just one. */
    schema() {
      const [first, ...others] = parquets().map(columnsOf)
      for (const other of others) expect(other).toEqual(first)
      const stored = JSON.parse(readFileSync(join(dir, '.schema.json'), 'utf8')).columns
      expect(stored.map(({ name }) => name)).toEqual(first.map((column) => column.replace(/ \S+$/, '')))
      return first
    },
  }
}

/** Node's arguments for a program that has `writer` in scope. */
export const writerProgram = (settings, body) => [
  '--input-type=module',
  '-e',
  `const { LakeWriter } = await import('${LIBRARY}'); const writer = new LakeWriter(${JSON.stringify(settings)}); ${body}`,
]

/** Resolves to the exit code or the signal. */
export const runNode = (args) =>
  new Promise((resolve) =>
    spawn(process.execPath, args, { stdio: 'inherit' }).on('close', (status, signal) => resolve(signal ?? status)),
  )

/** Code that makes its own process die just before its nth rename, link or removal of a published file. */
export const dieAtStep = (step) => `
  const fs = (await import('node:fs')).default
  let steps = 0
  for (const name of ['renameSync', 'linkSync', 'unlinkSync']) {
    const real = fs[name]
    fs[name] = (path, ...rest) => {
      const counts = name !== 'unlinkSync' || /\\.(parquet|jsonl)$/.test(path)
      if (counts && ++steps === ${step}) process.kill(process.pid, 'SIGKILL')
      return real(path, ...rest)
    }
  }
  (await import('node:module')).syncBuiltinESMExports();`
