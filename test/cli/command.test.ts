import { execSync, spawnSync } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { cliPath, filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

const onPosix = test.skipIf(process.platform === 'win32')
const outsideNpm = { npm_lifecycle_event: '' }

test('help and the version exit 0, and a mistake exits 2 with a suggestion', () => {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))
  expect(lagoa(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' })
  expect(lagoa(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('Usage: lagoa') })
  expect(lagoa(['lake', 'biuld'])).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean build?') })
  expect(lagoa(['lake', 'list', '--lake', ''])).toMatchObject({ status: 2, stdout: '' })
})

test('the reference names every command and every flag', () => {
  const docs = ['commands', 'audit', 'ingest', 'pipelines', 'revisions', 'import', 'views', 'tables', 'sharing']
    .map((page) => readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8'))
    .join()
  const lakeCommands = lagoa(['help', 'lake'])
    .stdout.match(/^ {2}(?!help)[a-z]+(?= \[)/gm)
    .map((name) => `lake ${name.trim()}`)
  expect(lakeCommands).toContain('lake drop')
  for (const command of [
    'demo',
    'import',
    'search',
    'describe',
    'tab',
    'indicator',
    'cite',
    'query',
    'ingest',
    'schema infer',
    'run',
    'datasus convert',
    ...lakeCommands,
  ]) {
    const flags = lagoa([...command.split(' '), '--help']).stdout.match(/--[a-z-]+/g)
    expect(flags).toContain('--verbose')
    for (const word of [command, ...flags]) expect(docs).toContain(word)
  }
})

test('a trace needs --verbose', () => {
  const args = ['lake', 'list', '--lake', join(tempDir(), 'absent')]
  expect(lagoa(args).stderr).toMatch(/^error: There is no lake at .*absent\.\n {2}Give .*\n$/)
  expect(lagoa([...args, '--verbose']).stderr).toMatch(/^ +at /m)
})

onPosix('the command takes the name that it was called by', () => {
  const link = join(tempDir(), 'quantilica')
  symlinkSync(cliPath, link)
  const { stdout } = spawnSync(process.execPath, [link, 'lake', '--help'], { encoding: 'utf8' })
  expect(stdout).toContain('Usage: quantilica lake')
})

test('the demo walks the whole road, again and again, and its suggestions work as printed', () => {
  const cwd = tempDir()
  const demo = () => lagoa(['demo', '--dir', "d'água 1"], { cwd, env: outsideNpm })
  const first = demo()
  expect(first.stdout + first.stderr).not.toContain('another URL')
  expect(first.status, first.stdout + first.stderr).toBe(0)
  const kept = put(cwd, "d'água 1/notes.txt", 'mine')

  const { status, stdout } = demo()
  expect(status).toBe(0)
  expect(readFileSync(kept, 'utf8')).toBe('mine')
  expect(stdout).toContain('datasus: converted=10 skipped=0 errors=0')
  expect(stdout).toContain('read=23569 written=23568 rejected=1 dropped=0 | failed_values=3')
  expect(stdout).toContain('APROVADO')
  // The second edition of Acre's January has 25 more rows than the first.
  expect(stdout).toMatch(/^ac +01 +425 /m)
  expect(stdout).toMatch(/sih-rd_202402-ba@20240405\.dbc +17 +dt_inter .*20240231/)
  expect(stdout).toMatch(
    /Masculino +Feminino\n[\s\S]*\nDoenças do aparelho circulatório +\d[\s\S]*\nTotal [\s\S]*\nAC +100 /,
  )

  const suggestions = stdout
    .split('Try next:\n')[1]
    .split('\n')
    .filter((line) => /^ {2}[^#]/.test(line))
  // The last one serves the page until it is stopped.
  expect(suggestions.pop()).toMatch(/ ui --lake "d'água 1\/lake" --input "d'água 1\/view"$/)
  const printed = suggestions.map((line) => execSync(line, { cwd, encoding: 'utf8', stdio: 'pipe' }))
  expect(printed).toEqual(
    ['datasus_sih_rd', 'EXEMPLO GERADO', 'converted=0 skipped=10', 'Usage'].map((words) =>
      expect.stringContaining(words),
    ),
  )
})

test('the demo refuses a folder that is not its own', () => {
  const dir = tempDir()
  put(dir, 'lake/precious.txt', 'mine')
  expect(lagoa(['demo', '--dir', dir])).toMatchObject({ status: 1, stderr: expect.stringContaining('did not make it') })
  expect(filesUnder(dir)).toEqual(['lake/precious.txt'])
})
