// Delta tables that last until their test file ends, when deltalake reads every version of each.
import { execFile } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { afterAll, expect } from 'vitest'
import { deltaHistory, queryLake, syncDelta, verifyDelta } from '../../dist/index.js'
import { isThorough, python, testWith } from './outside.js'
import { database } from './postgres.js'
import { start } from './syncs.js'
import { filesUnder, put } from './workspace.js'

const root = realpathSync(mkdtempSync(join(tmpdir(), 'lagoa-test-')))
const written = []
afterAll(() => rmSync(root, { recursive: true, force: true }))

/** The rows of a query on the view `t`, each as its values joined by `|`. */
export async function queryDelta(dir, sql, version = undefined) {
  const lines = []
  const show = (value) => (typeof value === 'object' ? JSON.stringify(value) : value)
  for await (const { rows } of queryLake(sql, { lakeDir: root, delta: { t: { dir, version } } }))
    lines.push(...rows.map((row) => row.map(show).join('|')))
  return lines
}

export function deltaTable(path = 'table') {
  const home = mkdtempSync(join(root, 'case-'))
  const dir = join(home, path)
  written.push(dir)
  const logFile = (version, ending = 'json') =>
    join(dir, '_delta_log', `${String(version).padStart(20, '0')}.${ending}`)
  return {
    ...{ home, dir, logFile },
    rows: (columns = '* EXCLUDE (checksum, atualizado_em)', version = undefined) =>
      queryDelta(dir, `SELECT ${columns} FROM t ORDER BY ALL`, version),
    version: async () => (await deltaHistory(dir))[0].version,
    files: () => (existsSync(dir) ? filesUnder(dir) : []),
    /** The actions of one kind in a commit. */
    actions: (version, kind) =>
      readFileSync(logFile(version), 'utf8')
        .trim()
        .split('\n')
        .flatMap((line) => JSON.parse(line)[kind] ?? []),
    /** For a table that its test has damaged, or given a feature that deltalake lacks. */
    keepFromOracle: () => written.splice(written.indexOf(dir), 1),
  }
}

/** A database with these statements run, and a Delta table that follows its table `t` by `id`. */
export async function syncedPair(statements, defaults = {}, settings = '') {
  const [source, table] = [await database(statements, settings), deltaTable()]
  const optionsOf = (options) => ({
    ...{ from: source.url, table: (options.query ?? defaults.query) ? undefined : 't', key: ['id'], to: table.dir },
    ...{ ...defaults, ...options },
  })
  const pair = {
    ...{ ...source, ...table, optionsOf },
    sync: (options = {}) => syncDelta(optionsOf(options)),
    verify: (options = {}) => verifyDelta(optionsOf(options)),
    /** Inserted, updated, unchanged and deleted. */
    async counts(options = {}) {
      const { inserted, updated, unchanged, deleted } = await pair.sync(options)
      return [inserted, updated, unchanged, deleted]
    },
    command: (name, ...flags) =>
      start(['delta', name, '--from', source.url, '--table', 't', '--key', 'id', '--to', table.dir, ...flags]).done,
    /** The sync fails with these words, and leaves the table's folder as it was. */
    async expectRefusal(words, options = {}) {
      const before = table.files()
      await expect(pair.sync(options)).rejects.toThrow(words)
      expect(table.files()).toEqual(before)
    },
  }
  return pair
}

/** Call it at the end of a test file. */
export function testThatDeltalakeAgrees() {
  testWith('deltalake')(
    'deltalake reads the same rows from these tables, with and without filters',
    async () => {
      const cases = []
      for (const dir of written.filter((each) => existsSync(join(each, '_delta_log'))))
        for (const { version } of (await deltaHistory(dir)).slice(0, isThorough ? undefined : 1)) {
          const path = join(root, `${cases.length}.parquet`)
          await queryDelta(dir, `COPY t TO '${path}'`, version).then(
            () => cases.push([dir, version, path]),
            (error) => expect(error.message, 'only vacuum may cost a version').toMatch(/its file .* is gone/),
          )
        }
      const program = fileURLToPath(new URL('delta_oracle.py', import.meta.url))
      const { stdout } = await promisify(execFile)(python, [program, put(root, 'cases.json', JSON.stringify(cases))])
      expect(cases.length).toBeGreaterThan(0)
      expect(JSON.parse(stdout)).toEqual([])
    },
    600_000,
  )
}
