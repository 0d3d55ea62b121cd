import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { sha256 } from '../support/foreign-lake.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

const RELEASED_MARKER =
  '`lagoa lake select` made this folder, and deletes from it whatever is not a current raw file.\n'

function selected(files, { mode = 'hardlink', byRelease = false } = {}) {
  const root = join(tempDir(), 'João')
  const [raw, out] = [join(root, 'raw'), join(root, 'view')]
  for (const [path, content] of Object.entries(files)) put(raw, path, content)
  const args = ['lake', 'select', '--raw', raw, '--out', out, '--mode', mode]
  const select = (...flags) => lagoa([...args, ...flags])
  expect(select().status).toBe(0)
  if (byRelease) put(out, '.lagoa-view', RELEASED_MARKER)
  const contents = (paths) => paths.map((path) => [path, readFileSync(join(out, path), 'utf8')])
  const view = () => Object.fromEntries(contents(filesUnder(out).filter((path) => !path.startsWith('.lagoa'))))
  const setAside = () =>
    contents(filesUnder(out).filter((path) => path.startsWith('.lagoa/set-aside/'))).map(([path, content]) => [
      path.split('/').slice(3).join('/'),
      content,
    ])
  return { root, raw, out, args, select, view, setAside }
}

/** As an editor saves, which parts a hard link from its raw file. */
function replace(dir, path, content) {
  rmSync(join(dir, path))
  put(dir, path, content)
}

describe.each([
  ['a view', false],
  ['a view of release 0.1.0', true],
])('in %s', (_, byRelease) => {
  test('notes, links and a whole lake stay, while superseded entries go', () => {
    const { root, raw, out, select, setAside } = selected({ 's/a/x@20240101.csv': '1' }, { byRelease })
    const lake = join(out, 'lake')
    expect(lagoa(['ingest', put(root, 'v.csv', 'a;b\n1;2\n'), '--lake', lake]).status).toBe(0)
    const ofLake = filesUnder(lake)
    linkSync(join(lake, 'bronze/v/v.parquet'), join(root, 'backup.parquet'))
    put(out, 's/a/leia-me.txt', 'mine')
    mkdirSync(join(out, 's/empty'))
    symlinkSync(raw, join(out, 'shortcut'))
    for (const stamp of ['20240202', '20240303']) {
      put(raw, `s/a/x@${stamp}.csv`, stamp)
      expect(select()).toMatchObject({ status: 0, stderr: expect.stringContaining('select did not put them there') })
      expect(filesUnder(join(out, 's'))).toEqual(['a/leia-me.txt', `a/x@${stamp}.csv`])
    }
    expect(filesUnder(lake)).toEqual(ofLake)
    expect(['s/empty', 'shortcut'].filter((path) => !existsSync(join(out, path)))).toEqual([])
    expect(setAside()).toEqual([])
  })

  test.each(['hardlink', 'copy'])('the last copy of a raw file leaves the view and is kept (%s)', (mode) => {
    const files = { 's/x@20240101.csv': 'good', 's/x@20240202.csv': 'bad', 's/gone/y@20240101.csv': 'only' }
    const { raw, out, select, view, setAside } = selected(files, { mode, byRelease })
    for (const path of ['s/x@20240202.csv', 's/gone']) rmSync(join(raw, path), { recursive: true })
    expect(select()).toMatchObject({ status: 0, stderr: expect.stringMatching(/Moved to .*set-aside.*s\/gone\/y/) })
    expect(select()).toMatchObject({ status: 0, stderr: '' })
    expect(view()).toEqual({ 's/x@20240101.csv': 'good' })
    expect(existsSync(join(out, 's/gone'))).toBe(false)
    expect(setAside()).toEqual([
      ['s/gone/y@20240101.csv', 'only'],
      ['s/x@20240202.csv', 'bad'],
    ])
  })

  test('an entry that the user edited gives way to the raw file, and each edit is kept', () => {
    const { out, select, view, setAside } = selected({ 's/x.csv': 'raw' }, { byRelease })
    for (const edit of ['one', 'two']) {
      replace(out, 's/x.csv', edit)
      expect(select().stderr).toContain('s/x.csv')
    }
    expect(view()).toEqual({ 's/x.csv': 'raw' })
    expect(setAside().sort()).toEqual([
      ['s/x.csv', 'one'],
      ['s/x.csv', 'two'],
    ])
  })

  test.each(['hardlink', 'symlink'])('a raw file that was renamed is there once (%s)', (mode) => {
    const { raw, select, view } = selected({ 's/a/x.csv': '1' }, { mode, byRelease })
    renameSync(join(raw, 's/a'), join(raw, 's/b'))
    expect(select().status).toBe(0)
    expect(view()).toEqual({ 's/b/x.csv': '1' })
  })

  test('an equal copy and an old listing go without a word', () => {
    const files = { 's/x.csv': '1', 's/.lagoa/listings/a.json': '[]' }
    const { raw, select, view, setAside } = selected(files, { mode: 'copy', byRelease })
    utimesSync(join(raw, 's/x.csv'), 1e9, 1e9)
    replace(raw, 's/.lagoa/listings/a.json', '[1]')
    expect(select()).toMatchObject({ status: 0, stderr: '' })
    expect([view(), setAside()]).toEqual([{ ...files, 's/.lagoa/listings/a.json': '[1]' }, []])
  })
})

test('content that a ledger gave two names is kept once when the archive loses it', () => {
  const { root, raw, select, view, setAside } = selected({ 's/a.csv': 'same', 's/z.csv': 'z' })
  select('--ledger', put(root, 'ledger.jsonl', JSON.stringify({ path: 's/b.csv', sha256: sha256('same') })))
  expect(Object.keys(view())).toContain('s/b.csv')
  rmSync(join(raw, 's/a.csv'))
  select()
  expect([view(), setAside().map(([, content]) => content)]).toEqual([{ 's/z.csv': 'z' }, ['same']])
})

test('a folder of the archive may become a file', () => {
  const { raw, select, view } = selected({ 's/a/x.csv': '1' })
  rmSync(join(raw, 's/a'), { recursive: true })
  put(raw, 's/a', '2')
  expect(select().status).toBe(0)
  expect(view()).toEqual({ 's/a': '2' })
})

test.each([
  ['under the name of a new file', 's/new/y.csv', []],
  ['that would pass for a later version', 's/x@20990101.csv', []],
  ['where a folder is needed', 's/new', []],
  ['in a folder named like a new file', 's/new/y.csv/note', []],
  ['among the files of a past day', 's/other.csv', ['--as-of', '2030-01-01']],
])("a user's file %s stops select, and nothing changes", (_, path, flags) => {
  const { raw, out, select, view } = selected({ 's/x@20240101.csv': '1' })
  put(out, path, 'mine')
  const before = view()
  put(raw, 's/x@20240202.csv', '2')
  put(raw, 's/new/y.csv', '3')
  expect(select(...flags)).toMatchObject({ status: 1, stderr: expect.stringContaining('select did not put there') })
  expect(view()).toEqual(before)
})

test('old entries go on a Node whose rmSync removes nothing', () => {
  const { root, raw, args, view } = selected({ 's/a/x@20240101.csv': '1', 's/b/y.csv': '2' }, { mode: 'copy' })
  const preload = "require('node:fs').rmSync = () => {}; require('node:module').syncBuiltinESMExports()"
  const env = { NODE_OPTIONS: `${process.env.NODE_OPTIONS} --require ${JSON.stringify(put(root, 'rm.cjs', preload))}` }
  put(raw, 's/a/x@20240202.csv', '3')
  expect(lagoa([...args, '--exclude', put(root, 'list.txt', 's/b/y.csv')], { env }).status).toBe(0)
  expect(view()).toEqual({ 's/a/x@20240202.csv': '3' })
})

describe('--pin', () => {
  test.each([
    ['pin.jsonl', `{"path":"s/x.csv","sha256":"${sha256('1')}"}\n`],
    ['pin.csv', `path,sha256\n"s/x.csv",${sha256('1')}\n`],
  ])('overwrites %s of release 0.1.0', (name, released) => {
    const { root, raw, select } = selected({ 's/x.csv': '1' })
    put(raw, 's/y.csv', '2')
    expect(select('--pin', put(root, name, released)).status).toBe(0)
    expect(readFileSync(join(root, name), 'utf8')).toContain(sha256('2'))
  })

  test('takes the place of another file only with --force, and until then the view stays as it was', () => {
    const { root, raw, select, view } = selected({ 's/x.csv': '1' })
    put(raw, 's/y.csv', '2')
    const register = JSON.stringify({ path: 's/x.csv', size: '1', sha256: sha256('1') })
    const pin = put(root, 'register.jsonl', register)
    expect(select('--pin', pin)).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') })
    expect(select('--pin', pin, '--ledger', pin, '--force').stderr).toContain('select reads that file')
    expect([readFileSync(pin, 'utf8'), view()]).toEqual([register, { 's/x.csv': '1' }])
    expect(select('--pin', pin, '--force').status).toBe(0)
    expect(readFileSync(pin, 'utf8')).toContain(sha256('2'))
  })
})
