// A good lake that `lake build` made, and ways to damage and repair a copy of it.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { isAbsolute, join } from 'node:path'
import { parquetMetadata } from 'hyparquet'
import { afterAll, beforeAll, expect } from 'vitest'
import { auditLake, buildLake, queryLake } from '../../dist/index.js'
import { inVoice } from '../../lib/platform/messages/render.js'
import { flipped, replaced } from './archives.js'
import { trade } from './builds.js'
import { dbc } from './sources.js'
import { cliPath, filesUnder, lagoa, put, tempDir } from './workspace.js'

export const digest = (content) => createHash('sha256').update(content).digest('hex')

/** `dias_perm` counts from 1 to `rows`. */
export const admissions = (rows) =>
  dbc('N_AIH:C13 DIAS_PERM:N5', ...Array.from({ length: rows }, (_, row) => [`00${row}`, `${row + 1}`]))

const tableOf = (field) => (rows) => dbc(field, ...Array.from({ length: rows }, (_, row) => [`${row + 1}`]))
/** Of SIA-PA. */
export const procedures = tableOf('PA_QTDAPR:N5')
/** Of SINAN. */
export const notifications = tableOf('ID_MUNICIP:C6')

export const stateFile = (uf, month = '01', stamp = '20240405') =>
  `datasus/sih-rd/2024${month}/sih-rd_2024${month}-${uf}@${stamp}.dbc`

export const PLAIN_RAW = 'comex/exp/exp_2024@20250101.csv'
export const PLAIN = 'comex/exp/ano=2024/exp_2024.parquet'
export const GROUPED = 'datasus/sih-rd/ano=2024/mes=01/sih-rd_202401.parquet'

export const GOOD_FILES = {
  [PLAIN_RAW]: trade(50),
  'comex/exp/exp_2023@20250101.csv': trade(20, 2023),
  [stateFile('ac')]: admissions(3),
  [stateFile('sp')]: admissions(7),
  [stateFile('ac', '02')]: admissions(2),
  [stateFile('sp', '02')]: admissions(4),
}
export const GOOD_ROWS = 86

/** What a repair says to move or delete, and its commands as a script. `lagoa` there is the built command. */
export function stepsOf({ repair }, { syncFlags = '' } = {}) {
  const [, words, commands] = /^(.*?)(?:run: (lagoa .*))?$/s.exec(repair)
  const named = words.matchAll(/(?:move (\/.*?) out of the (?:lake|input)|delete (\/.*)$)/g)
  const paths = [...named].flatMap(([, moved, deleted]) => (moved ?? deleted).split(/(?:,| and) (?=\/)/))
  expect(paths.length > 0 || commands !== undefined, repair).toBe(true)
  const flags = `case $2 in build) set -- "$@" --allow-sleep;; sync|pipeline) set -- "$@" --allow-sleep ${syncFlags};; esac`
  const script = `set -e; lagoa() { ${flags}; "$NODE" "$CLI" "$@"; }; ${commands ?? ''}`
  return { paths, script, env: { ...process.env, NODE: process.execPath, CLI: cliPath } }
}

/** Does as a repair says: takes away what it names, and gives its commands to a shell. */
export function follow(finding) {
  const { paths, script, env } = stepsOf(finding)
  expect(script, 'a download needs the address of a test server').not.toMatch(/lagoa \S+ (sync|pipeline) /)
  for (const path of paths) rmSync(path, { recursive: true, force: true })
  const { status, stdout, stderr } = spawnSync('sh', ['-c', script], { env, encoding: 'utf8' })
  expect(status, `${finding.repair}\n${stdout}${stderr}`).toBe(0)
}

/** The line that a repair says to add to the exceptions. */
export const exceptionIn = ({ repair }) => /add the line (.*?) to the list given to \W+exceptions/.exec(repair)[1]

/** The texts, at any depth, that would stay as they are in Portuguese. Only a name or a path may lack an id. */
const untranslated = (value) =>
  typeof value !== 'object' || value === null
    ? []
    : typeof value.message === 'string' && !value.id
      ? [value.message].filter((text) => text.includes(' ') && !isAbsolute(text))
      : Object.values(value.params ?? value).flatMap(untranslated)

/** Every finding, repair and note is from the catalogue, and a repair ends in the same commands in Portuguese. */
function expectTranslated({ findings, noteMessages }) {
  expect(untranslated([findings, findings.map(({ repairMessage }) => repairMessage), noteMessages])).toEqual([])
  const commandsIn = (some, pattern) => some.map(({ repair }) => pattern.exec(repair)?.[1])
  const inPortuguese = inVoice(findings, { language: 'pt', option: String })
  expect(commandsIn(inPortuguese, /rode: (lagoa .*)/s)).toEqual(commandsIn(findings, /run: (lagoa .*)/s))
}

/** A raw archive and its lake, under a name that a printed command must quote. */
export function site(root = join(tempDir(), "d'água [1]")) {
  const [raw, lake] = [join(root, 'raw'), join(root, 'lake')]
  const rewrite = (path, change) => writeFileSync(join(lake, path), change(readFileSync(join(lake, path))))
  const audit = async (options = {}) => {
    const report = await auditLake(lake, { inputDir: raw, readers: false, ...options })
    expectTranslated(report)
    return report
  }
  return {
    ...{ root, raw, lake, rewrite, audit },
    add(files) {
      for (const [path, content] of Object.entries(files)) put(raw, path, content)
    },
    async build(options = {}) {
      const summary = await buildLake({ inputDir: raw, lakeDir: lake, allowSleep: true, diskCheck: false, ...options })
      return summary.sources
    },
    command: (...flags) => lagoa(['lake', 'audit', '--lake', lake, ...flags]),
    found: async (options = {}) => (await audit(options)).findings.map(({ category, path }) => [category, path]),
    copy: (from, to) => put(lake, to, readFileSync(join(lake, from))),
    /** The texts must be equally long, so that the footer stays well formed. */
    editFooter(path, from, to) {
      expect(readFileSync(join(lake, path), 'latin1')).toContain(from)
      rewrite(path, (bytes) => replaced(bytes, from, to))
    },
    /** Flips the last byte of the column chunk that `pick` takes from those of each row group, smallest first. */
    flipPage: (path, pick) =>
      rewrite(path, (bytes) => {
        const chunks = parquetMetadata(new Uint8Array(bytes).buffer).row_groups.map(({ columns }) =>
          columns
            .map(({ meta_data: meta }) => ({
              start: Number(meta.dictionary_page_offset ?? meta.data_page_offset),
              size: Number(meta.total_compressed_size),
            }))
            .sort((a, b) => a.size - b.size),
        )
        const { start, size } = pick(chunks)
        return flipped(bytes, start + size - 1)
      }),
    digests: (dir = lake) =>
      Object.fromEntries(filesUnder(dir).map((path) => [path, digest(readFileSync(join(dir, path)))])),
    follow,
    async expectApproved(rows, options = {}) {
      expect(await audit({ allPages: true, ...options })).toMatchObject({ ok: true, findings: [], counts: { rows } })
    },
    async query(sql) {
      const rows = []
      for await (const batch of queryLake(sql, { lakeDir: lake })) rows.push(...batch.rows)
      return rows
    },
  }
}

/** Builds the good lake once for a test file. Each call of the result gives a copy of it. */
export function goodSites() {
  let original: string
  beforeAll(async () => {
    original = mkdtempSync(join(tmpdir(), 'lagoa-test-'))
    site(original).add(GOOD_FILES)
    await site(original).build()
  })
  afterAll(() => rmSync(original, { recursive: true, force: true }))
  return () => {
    const copy = site()
    cpSync(original, copy.root, { recursive: true, preserveTimestamps: true })
    return copy
  }
}

export const jsonLedger = (files) =>
  Object.entries(files)
    .map(([path, content]) => `${JSON.stringify({ path, sha256: digest(content) })}\n`)
    .join('')
