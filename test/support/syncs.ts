// Runs the command beside the test's own servers, which a synchronous run would keep from answering.
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished } from 'vitest'
import { cliPath, filesUnder, lagoa, tempDir } from './workspace.js'

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')

export function start(args, env = {}) {
  const child = spawn(process.execPath, [cliPath, ...args], {
    env: { ...process.env, QUANTILICA_HTTP_RETRY_DELAY: '0.01', ...env },
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  const done = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)])
  return { child, done: done.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) }
}

/** One source's archive, its lake, and the server that fills it. Arguments are written as one string. */
export function mirrorOf(sourceId, server, env = {}) {
  const root = tempDir()
  const [raw, view, lake] = ['raw', 'view', 'lake'].map((name) => join(root, name))
  const dir = join(raw, sourceId)
  const words = (args) => (Array.isArray(args) ? args : args.split(' ').filter(Boolean))
  const begin = (args = '') =>
    start([sourceId, 'sync', '-o', dir, '--base-url', server.url, '--allow-sleep', ...words(args)], env)
  const run = (status, ...args) => {
    const result = lagoa(args, { env })
    expect(result.status, result.stdout + result.stderr).toBe(status)
    return result.stdout
  }
  const mirror = {
    ...{ root, raw, dir, lake, begin },
    /** Expects this exit code, and returns the report. */
    async sync(args = '', status = 0) {
      const result = await begin([...words(args), '--json']).done
      expect(result.status, result.stdout + result.stderr).toBe(status)
      return JSON.parse(result.stdout)
    },
    /** The data files. Each must have a manifest that is true. */
    files() {
      const all = existsSync(dir) ? filesUnder(dir).filter((path) => !path.startsWith('.lagoa/')) : []
      const data = all.filter((path) => !path.endsWith('.manifest.json'))
      expect(all).toEqual(data.flatMap((path) => [path, `${path}.manifest.json`]).sort())
      for (const path of data)
        expect(mirror.manifest(path)).toMatchObject({
          sha256: sha256(mirror.read(path)),
          size_bytes: mirror.read(path).length,
        })
      return data
    },
    read: (path) => readFileSync(join(dir, path)),
    manifest: (path) => JSON.parse(readFileSync(join(dir, `${path}.manifest.json`), 'utf8')),
    build(status = 0) {
      run(0, 'lake', 'select', '--raw', raw, '--out', view)
      return run(status, 'lake', 'build', '-i', view, '-o', lake, '--allow-sleep', '--no-disk-check')
    },
    audit: (...flags) =>
      JSON.parse(
        lagoa(['lake', 'audit', '--lake', lake, '-i', view, '--no-readers', '--json', ...flags], { env }).stdout,
      ),
    /** Select, build and an audit with its readers. Returns what the build printed. */
    throughToAudit() {
      const printed = mirror.build()
      expect(run(0, 'lake', 'audit', '--lake', lake, '-i', view)).toContain(': APROVADO')
      return printed
    },
    status: (...flags) => run(0, sourceId, 'status', '-i', dir, '--lake', lake, ...flags),
    query: (sql) => JSON.parse(run(0, 'query', sql, '--lake', lake, '--format', 'json')),
    /** A second sync finds everything unchanged, and the server sends no file. */
    async expectNothingNew(args = '', isFile = ({ method, command }) => method === 'GET' || command === 'RETR') {
      const before = mirror.files()
      server.requests.length = 0
      expect((await mirror.sync(args)).counts.downloaded).toBe(0)
      expect(server.requests.filter(isFile)).toEqual([])
      expect(mirror.files()).toEqual(before)
    },
  }
  return mirror
}

export const MARCH = new Date('2024-03-15T12:00:00Z')

/** Gives each file a date, as a static server does. */
export function dated(files, modified = MARCH) {
  return Object.fromEntries(Object.entries(files).map(([path, body]) => [path, { body, modified }]))
}

/** A table of `bytes` bytes that differs with `seed`. */
export function bigTable(bytes, seed = 0) {
  const lines = Array.from({ length: Math.ceil(bytes / 10) }, (_, at) => `${String(at).padStart(7, '0')};${seed}\n`)
  return Buffer.from(lines.join('')).subarray(0, bytes)
}
