import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { materializeView, selectCurrent } from '../../dist/index.js'
import { sha256 } from '../support/foreign-lake.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

function archive(files) {
  const root = join(tempDir(), "acervo [1] d'ação")
  const [raw, out] = [join(root, 'raw'), join(root, 'view')]
  for (const [path, content] of Object.entries(files)) put(raw, path, content)
  const select = (...flags) => lagoa(['lake', 'select', '--raw', raw, '--out', out, ...flags])
  return { root, raw, out, select, view: () => filesUnder(out).filter((path) => !path.startsWith('.lagoa')) }
}

const manifest = (content, url = 'https://example.org/a') =>
  JSON.stringify({ sha256: sha256(content), size_bytes: content.length, url })
const jsonLines = (contents) =>
  Object.entries(contents)
    .map(([path, content]) => JSON.stringify({ path, sha256: sha256(content) }))
    .join('\n')

describe('lake select', () => {
  test('links the newest version of each file with its manifest, and reports in the words of the standard', () => {
    const { raw, out, select, view } = archive({
      's/a/x.csv': 'oldest',
      's/a/x@20240101.csv': 'old',
      's/a/x@20240101.csv.manifest.json': manifest('old'),
      's/a/x@20240202.csv': 'new',
      's/a/x@20240202.csv.manifest.json': manifest('new'),
      's/a/x@20240202T000000.zip': 'twin',
      's/a/X@20200101.csv': 'another key',
      's/a/orphan.csv.manifest.json': '{}',
      's/a/x@20250101.csv.tmp': 'half',
      's/b/x@20230101.csv': 'another folder',
      's/.lagoa/partial/y.csv': 'half',
      's/.lagoa/listings/ftp.json': '[]',
    })
    expect(select()).toEqual({
      status: 0,
      stderr: expect.stringMatching(/^warning: s\/a\/x\.csv is not used.*\n$/),
      stdout: `✓ Visão em ${out}\n  arquivos:   6\n  criados:    hardlink=6 symlink=0 copy=0\n  mantidos:   0\n  excluídos:  0\n  removidos:  0\n`,
    })
    expect(view()).toEqual([
      's/.lagoa/listings/ftp.json',
      's/a/X@20200101.csv',
      's/a/x@20240202.csv',
      's/a/x@20240202.csv.manifest.json',
      's/a/x@20240202T000000.zip',
      's/b/x@20230101.csv',
    ])
    expect(statSync(join(out, 's/a/x@20240202.csv')).ino).toBe(statSync(join(raw, 's/a/x@20240202.csv')).ino)
  })

  test('a second run keeps what is right, replaces what changed and removes what is superseded', async () => {
    const { raw, out, select, view } = archive({ 's/a/x@20240101.csv': '1', 's/a/y.csv': 'old', 's/a/z.csv': '3' })
    select()
    expect(JSON.parse(select('--json').stdout)).toMatchObject({
      files: 3,
      kept: 3,
      removed: 0,
      created: { hardlink: 0 },
    })
    put(raw, 's/a/x@20240202.csv', '2')
    rmSync(join(raw, 's/a/y.csv'))
    put(raw, 's/a/y.csv', 'new')
    expect(await materializeView(raw, out)).toMatchObject({ files: 3, kept: 1, removed: 1, created: { hardlink: 2 } })
    expect(view()).toEqual(['s/a/x@20240202.csv', 's/a/y.csv', 's/a/z.csv'])
    expect(readFileSync(join(out, 's/a/y.csv'), 'utf8')).toBe('new')
    expect(filesUnder(raw)).toHaveLength(4)
  })

  test.each(['symlink', 'copy'])('--mode %s is idempotent too', (mode) => {
    const { raw, out, select } = archive({ 's/x.csv': 'data' })
    expect(JSON.parse(select('--mode', mode, '--json').stdout).created[mode]).toBe(1)
    const entry = join(out, 's/x.csv')
    if (mode === 'symlink') expect(readlinkSync(entry)).toBe(join(raw, 's/x.csv'))
    else expect([lstatSync(entry).nlink, readFileSync(entry, 'utf8')]).toEqual([1, 'data'])
    expect(JSON.parse(select('--mode', mode, '--json').stdout).kept).toBe(1)
  })

  const hasSecondVolume = existsSync('/dev/shm') && statSync('/dev/shm').dev !== statSync(tmpdir()).dev
  test.runIf(hasSecondVolume)('falls back to symbolic links across volumes', async () => {
    const out = mkdtempSync('/dev/shm/lagoa-test-')
    onTestFinished(() => rmSync(out, { recursive: true }))
    const { created } = await materializeView(archive({ 's/x.csv': '1' }).raw, out)
    expect(created).toEqual({ hardlink: 0, symlink: 1, copy: 0 })
  })

  test('a linked file is resolved, and a linked folder is named instead of entered', () => {
    const { root, raw, out, select, view } = archive({ 's/x.csv': '1' })
    put(root, 'elsewhere/y.csv', 'far')
    symlinkSync('../../elsewhere/y.csv', join(raw, 's/y.csv'))
    symlinkSync(join(root, 'elsewhere'), join(raw, 's/more'))
    expect(select().stderr).toMatch(/not entered.*s\/more/)
    expect(view()).toEqual(['s/x.csv', 's/y.csv'])
    expect(readFileSync(join(out, 's/y.csv'), 'utf8')).toBe('far')
  })

  test('warns when a superseded file came from another URL', () => {
    const { select } = archive({
      's/x@20240101.csv': '1',
      's/x@20240101.csv.manifest.json': manifest('1', 'https://example.org/january'),
      's/x@20240202.csv': '2',
      's/x@20240202.csv.manifest.json': manifest('2', 'https://example.org/february'),
    })
    expect(select().stderr).toMatch(/another URL.*s\/x@20240101\.csv/)
  })

  test.each([
    ['UTF-8 with a BOM', (text) => `\ufeff${text}`],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Latin-1', (text) => Buffer.from(text, 'latin1')],
  ])('excludes by path and by digest from a list in %s, and no older version returns', (_, encode) => {
    const { root, select, view } = archive({
      's/ação@20230101.csv': 'old',
      's/ação@20240101.csv': 'bad',
      's/hashed.csv': 'bad too',
      's/listed.csv': 'abc',
      's/listed.csv.manifest.json': manifest('xyz'),
      's/good.csv': 'good',
    })
    const lines = [
      '.\\s\\ação@20240101.csv',
      '# comment',
      '',
      sha256('bad too').toUpperCase(),
      sha256('xyz'),
      's/*.csv',
    ]
    const { stdout, stderr } = select('--exclude', put(root, 'list.txt', encode(lines.join('\r\n'))))
    expect(stdout).toContain('excluídos:  3')
    expect(stderr).toMatch(/match no current file: s\/\*\.csv\./)
    expect(view()).toEqual(['s/good.csv'])
  })

  test('with a ledger, content held once is linked under each of its names', async () => {
    const { root, raw, out, select, view } = archive({
      's/01/p.csv': 'same',
      's/02/q@20230101.csv': 'old',
      's/01/stale.csv': 'before',
    })
    const contents = {
      's/01/p.csv': 'same',
      's/02/p.csv': 'same',
      's/02/q@20240101.csv': 'same',
      's/01/stale.csv': 'after',
      's/03/stale.csv': 'after',
    }
    const ledger = put(root, 'ledger.jsonl', jsonLines(contents))
    expect(select('--ledger', ledger).stderr).toMatch(/not in the archive: s\/03\/stale\.csv\./)
    expect(view()).toEqual(['s/01/p.csv', 's/01/stale.csv', 's/02/p.csv', 's/02/q@20240101.csv'])
    expect(statSync(join(out, 's/02/p.csv')).ino).toBe(statSync(join(raw, 's/01/p.csv')).ino)

    const rows = Object.entries(contents).map(([path, content]) => `${sha256(content)};1;"${path}"`)
    const fromExcel = put(root, 'ledger.CSV', `\ufeffSHA256;size;Path\r\n${rows.join('\r\n')}\r\n;;\r\n`)
    expect((await selectCurrent(raw, { ledger: fromExcel })).map((file) => file.relativePath)).toEqual(view())
  })

  test.each([
    ['{"path": "s/x.csv"}', 'line 1 has no sha256'],
    [`\n{"sha256": "${sha256('')}"}`, 'line 2 has no path'],
    ['path,sha256', 'line 1 is not JSON'],
    [jsonLines({ 's/../../x.csv': '1' }), 'below the raw root'],
  ])('refuses the ledger %s', (text, cause) => {
    const { root, out, select } = archive({ 's/x.csv': '1' })
    expect(select('--ledger', put(root, 'ledger.jsonl', text))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    })
    expect(existsSync(out)).toBe(false)
  })
})

describe('lake select never deletes the only copy of anything', () => {
  test.each([
    ['a file that the archive lacks', 'notes/thesis.docx'],
    ['other content under a raw name', 's/x.csv'],
  ])('it refuses an unmarked folder with %s', (_, path) => {
    const { out, select } = archive({ 's/x.csv': '1' })
    put(out, path, 'mine')
    expect(select()).toMatchObject({ status: 1, stderr: expect.stringContaining(`holds ${path}`) })
    expect(filesUnder(out)).toEqual([path])
  })

  test("it adopts another tool's view, which holds only raw files", () => {
    const { raw, out, select, view } = archive({ 's/x@20230101.csv': '1', 's/x@20240101.csv': '2' })
    cpSync(raw, out, { recursive: true })
    expect(select().status).toBe(0)
    expect(view()).toEqual(['s/x@20240101.csv'])
  })

  test('it refuses swapped and overlapping folders, also through a link', async () => {
    const { root, raw, out, select } = archive({ 's/x.csv': '1' })
    select()
    await expect(materializeView(out, raw)).rejects.toThrow('swapped')
    symlinkSync(raw, join(root, 'alias'))
    for (const overlapping of [raw, root, join(raw, 'view'), join(root, 'alias/view')]) {
      await expect(materializeView(raw, overlapping)).rejects.toThrow('overlap')
    }
    expect(filesUnder(raw)).toEqual(['s/x.csv'])
  })

  test('an archive that cannot be listed leaves the view as it was', () => {
    const { raw, select, view } = archive({ 's/x.csv': '1' })
    select()
    rmSync(raw, { recursive: true })
    expect(select()).toMatchObject({ status: 1, stderr: expect.stringContaining(`${raw} does not exist`) })
    mkdirSync(raw)
    symlinkSync('/nowhere/x.csv', join(raw, 'x.csv'))
    expect(select()).toMatchObject({ status: 1, stderr: expect.stringContaining('leads nowhere') })
    expect(view()).toEqual(['s/x.csv'])
    expect(select('--mode', 'move').status).toBe(2)
  })
})
