// Generated raw archives of the built-in sources.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { expect } from 'vitest'
import { ZipFile } from 'yazl'
import { listCurrent } from '../../lib/archive/raw/listing.js'
import { loadLakeConverter } from '../../lib/sources/registry.js'
import { dbcBytes, dbfBytes } from '../../lib/tables/formats/dbf/generate.js'
import { filesUnder, lagoa, put, tempDir } from './workspace.js'

export const latin1 = (...lines) => Buffer.from(lines.map((line) => `${line}\r\n`).join(''), 'latin1')

export function zipOf(members) {
  const zip = new ZipFile()
  for (const [name, content] of Object.entries(members)) zip.addBuffer(Buffer.from(content), name)
  zip.end()
  return buffer(zip.outputStream)
}

/** Fields are written `NAME:C8` or `NAME:N10,2`. */
export function dbf(fields, ...rows) {
  const described = fields.split(' ').map((field) => {
    const [, name, type, width, decimals = 0] = /^(\w+):([CND])(\d+)(?:,(\d+))?$/.exec(field)
    return { name, type, width: Number(width), decimals: Number(decimals) }
  })
  return dbfBytes(described, rows)
}

export const dbc = (fields, ...rows) => dbcBytes(dbf(fields, ...rows))

/** A raw archive of one source, and a lake for it. `files` maps paths to contents, or lists paths of empty files. */
export function archiveOf(sourceId, files = {}) {
  const raw = join(tempDir(), 'raw')
  const lake = join(raw, '../lake')
  const folder = join(raw, sourceId)
  const archive = {
    lake,
    add(more) {
      const entries = Array.isArray(more) ? more.map((path) => [path, '']) : Object.entries(more)
      for (const [path, content] of entries) put(folder, path, content)
    },
    remove: (path) => rmSync(join(folder, path)),

    /** The inventory, with files as their paths. It checks that each file is accounted for in just one way. */
    async sort() {
      const current = await listCurrent(folder)
      const { datasets, ignored, unknown, warnings, missingParts } = await (
        await loadLakeConverter(sourceId)
      ).inventory(current)
      const inputs = datasets.flatMap(({ datasetId, inputs }) => inputs.map((input) => ({ datasetId, ...input })))
      const sorted = {
        datasets,
        inputs: Object.fromEntries(inputs.map((input) => [input.file.relativePath, input])),
        ignored: Object.fromEntries(ignored.map(({ file, reason }) => [file.relativePath, reason])),
        unknown: unknown.map((file) => file.relativePath),
        missing: missingParts().map(({ path }) => path),
        warnings: warnings.map(({ message }) => message),
      }
      const accounted = [
        ...Object.keys(sorted.inputs),
        ...ignored.map(({ file }) => file.relativePath),
        ...sorted.unknown,
      ]
      expect(accounted.sort()).toEqual(current.map((file) => file.relativePath).sort())
      return sorted
    },

    /** Builds, expects this exit code and returns all that was printed. */
    build(status = 0) {
      const run = lagoa(['lake', 'build', '-i', raw, '-o', lake, '--allow-sleep', '--no-disk-check'])
      expect(run.status, run.stdout + run.stderr).toBe(status)
      return run.stdout + run.stderr
    },
    audit: () => JSON.parse(lagoa(['lake', 'audit', '--lake', lake, '-i', raw, '--no-readers', '--json']).stdout),
    query(sql) {
      const run = lagoa(['query', sql, '--lake', lake, '--format', 'json'])
      expect(run.status, run.stderr).toBe(0)
      return JSON.parse(run.stdout)
    },
    parquets: () => filesUnder(join(lake, sourceId)).filter((path) => path.endsWith('.parquet')),
  }
  archive.add(files)
  return archive
}
