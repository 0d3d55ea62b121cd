import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { auditLake, buildLake, diffRevisions, materializeView } from '../../dist/index.js'
import { dbcBytes, dbfBytes } from '../../lib/tables/formats/dbf/generate.js'
import { yazlZip } from '../support/archives.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'
import { duck, sha256 } from '../support/writing.js'

function archive(files) {
  const root = tempDir()
  const [raw, out] = [join(root, 'raw'), join(root, 'view')]
  for (const [path, content] of Object.entries(files)) put(raw, path, content)
  return {
    ...{ root, raw, out },
    select: (...flags) =>
      lagoa(['lake', 'select', '--raw', raw, '--out', out, ...flags], { cwd: root, env: { TZ: 'America/Sao_Paulo' } }),
    viewed: () => filesUnder(out).filter((path) => !/manifest|lagoa-view/.test(path)),
  }
}

const manifest = (content, fields) => JSON.stringify({ sha256: sha256(content), size_bytes: content.length, ...fields })
const admissions = (...amounts) =>
  dbcBytes(
    dbfBytes(
      [
        { name: 'N_AIH', type: 'C', width: 4 },
        { name: 'VAL_TOT', type: 'N', width: 8, decimals: 2 },
      ],
      amounts.map((amount, at) => [`${at}`, amount]),
    ),
  )

describe('select --as-of', () => {
  test('takes what was published by the end of the day, by its stamp or else by its manifest', () => {
    const { select, viewed } = archive({
      ...{
        's/a@20240101.csv': '1',
        's/a@20240331T235959.csv': '2',
        's/a@20240401.csv': '3',
        's/later@20240401.csv': '4',
      },
      ...{ 's/b.csv': '5', 's/b.csv.manifest.json': manifest('5', { fetched_at: '2024-03-31T22:00:00-03:00' }) },
      's/c.csv': '6',
      's/c.csv.manifest.json': manifest('6', {
        fetched_at: '2025-01-01T00:00:00Z',
        source_meta: { last_modified: 'Sun, 31 Mar 2024 23:00:00 GMT' },
      }),
      ...{ 's/undated.csv': '7', 's/.lagoa/listings/x.json': '{}' },
    })
    expect(select('--as-of', '2024-03-31').stderr).toMatch(/^warning: .*dates them: s\/undated.csv\.\n$/)
    expect(viewed()).toEqual(['s/a@20240331T235959.csv', 's/c.csv', 's/undated.csv'])
    expect(select('--as-of', '2024-03-30').stdout).toContain('after 2024-03-30: 5 files')
    expect(viewed()).toEqual(['s/a@20240101.csv', 's/undated.csv'])
    for (const day of ['2024-02-30', '31/03/2024'])
      expect(select('--as-of', day)).toMatchObject({ status: 2, stderr: expect.stringContaining('2024-03-31') })
  })

  test('a day before every file is refused, and the view stays', () => {
    const { select, viewed } = archive({ 's/a@20240101.csv': '1' })
    select()
    expect(select('--as-of', '2023-12-31')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('after 2023-12-31'),
    })
    expect(viewed()).toEqual(['s/a@20240101.csv'])
  })

  test("a build from it gives that day's lake, also in a lake that has moved on", async () => {
    const { raw, out, root } = archive({
      'datasus/sih-rd/202401/sih-rd_202401-sp@20240301.dbc': admissions('1.00'),
      'datasus/sih-rd/202401/sih-rd_202401-sp@20240601.dbc': admissions('1.00', '2.00'),
      'datasus/sih-rd/202402/sih-rd_202402-sp@20240601.dbc': admissions('4.00'),
    })
    const lakeDir = join(root, 'lake')
    for (const [asOf, total] of [
      [undefined, '7.00'],
      ['2024-05-31', '1.00'],
      ['2024-06-01', '7.00'],
    ]) {
      await materializeView(raw, out, { asOf })
      await buildLake({ inputDir: out, lakeDir, prune: true })
      expect(await duck(`SELECT sum(val_tot)::VARCHAR FROM '${lakeDir}/datasus/**/*.parquet'`)).toEqual([[total]])
      expect((await auditLake(lakeDir, { inputDir: out, readers: false })).findings).toEqual([])
    }
  })
})

describe('a pin', () => {
  const FILES = { 's/a@20240101.csv': 'old', 's/a@20240201.csv': 'pinned', 's/x/b, "é".csv': 'other' }

  test.each(['pin.jsonl', 'pin.csv'])('%s restores its view after the archive has grown, and is a ledger', (pin) => {
    const { raw, root, select, viewed } = archive(FILES)
    select('--pin', pin)
    const [written, view] = [readFileSync(join(root, pin), 'utf8'), viewed()]
    expect(written).toMatch(new RegExp(`s/a@20240201.csv.*${sha256('pinned')}`))
    put(raw, 's/a@20240301.csv', 'newer')
    put(raw, 's/c.csv', 'new')
    expect(select('--ledger', pin).status).toBe(0)
    expect(viewed()).not.toEqual(view)
    expect(select('--from-pin', pin, '--pin', `again-${pin}`)).toMatchObject({ status: 0, stderr: '' })
    expect([viewed(), readFileSync(join(root, `again-${pin}`), 'utf8')]).toEqual([view, written])
  })

  test('finds content that has moved, and names what is missing or changed before it touches the view', () => {
    const { raw, out, select, viewed } = archive(FILES)
    select('--pin', 'pin.jsonl')
    mkdirSync(join(raw, 'moved'))
    renameSync(join(raw, 's/a@20240201.csv'), join(raw, 'moved/z'))
    put(raw, 's/a@20240201.csv', 'rewritten')
    expect(select('--from-pin', 'pin.jsonl').stderr).toContain('Found under other names: s/a@20240201.csv')
    expect(readFileSync(join(out, 's/a@20240201.csv'), 'utf8')).toBe('pinned')

    const view = viewed()
    for (const folder of ['moved', 's/x']) rmSync(join(raw, folder), { recursive: true })
    const { status, stderr } = select('--from-pin', 'pin.jsonl')
    expect([status, viewed()]).toEqual([1, view])
    expect(stderr).toMatch(/lacks 2 of the 2 files.*a@20240201.csv \(it has other content.*b, "é".csv \(SHA-256/s)
    expect([
      select('--from-pin', 'pin.jsonl', '--as-of', '2024-01-01').status,
      select('--pin', 'view/pin').status,
    ]).toEqual([2, 2])
  })
})

describe('lake diff', () => {
  async function diff(before, after, options = {}, extension = 'csv') {
    const dir = tempDir()
    return diffRevisions(put(dir, `b.${extension}`, after), { against: put(dir, `a.${extension}`, before), ...options })
  }

  test('names columns, rows and values, and finds the revision before by itself', () => {
    const { raw } = archive({
      'v@20240101.csv': 'x\n1\n',
      'v@20240201.csv': 'Código;nome;velha\n01;Ana;x\n02;Bia;x\n03;;x\n',
      'v@20240301.csv': 'nova;nome;Código\ny;Caio;03\ny;Ana;01\ny;Davi;04\n',
    })
    const { stdout } = lagoa(['lake', 'diff', join(raw, 'v@20240301.csv'), '--key', 'Código'])
    expect(stdout).toMatch(/^- .*v@20240201.csv\n.*\n3 -> 3 rows: added=1 removed=1 changed=1 unchanged=1\n/)
    expect(stdout).toMatch(
      /columns added: nova\n.*columns removed: velha\n.*values changed: nome 1\n.*Davi +04.*Bia +02.*03 +nome +NULL +Caio/s,
    )
    const both = ['v@20240201.csv', 'v@20240301.csv'].map((name) => join(raw, name))
    expect(JSON.parse(lagoa(['lake', 'diff', ...both, '--json']).stdout).tables).toMatchObject([
      { added: 2, removed: 2, changed: 0 },
    ])
    expect(lagoa(['lake', 'diff', join(raw, 'v@20240101.csv')])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no revision before'),
    })
  })

  test('another encoding, separator, order or container is no change, but another spelling of a value is', async () => {
    const saved = gzipSync(Buffer.from('n,nome\r\n2,ç\r\n1,é\r\n', 'latin1'))
    expect((await diff('nome;n\né;1\nç;2\n', saved)).differs).toBe(false)
    expect((await diff('id;n\n1;007\n2;a\n', 'id;n\n1;7\n2;a \n', { key: ['id'] })).tables[0].changedValues).toEqual({
      n: 2,
    })
  })

  test('a title with another unit is a change, but not one with another separator or padding', async () => {
    const report = (unit) => `Receita por estado\nValores em;${unit}\n\nuf;2022;2023\nSP;10;11\nRJ;5;6\n`
    const [thousands, millions] = [report('R$ mil'), report('R$ milhões')]
    const dir = tempDir()
    expect(lagoa(['lake', 'diff', put(dir, 'a.csv', thousands), put(dir, 'b.csv', millions)]).stdout).toMatch(
      /unchanged=2\n +title changed:\n.*- Valores em;R\$ mil\n.*\+ Valores em;R\$ milhões\n$/s,
    )
    expect((await diff(thousands, millions, { read: { long: true } })).differs).toBe(true)
    expect((await diff(thousands, thousands.split('\n\n')[1])).differs).toBe(true)
    expect((await diff(thousands, thousands.replace('estado', 'estado;;').replaceAll(';', ','))).differs).toBe(false)
    const zip = (x, y) => yazlZip({ 'x.csv': x, 'y.csv': y.replace('SP', 'MG') })
    const { tables } = await diff(await zip(thousands, millions), await zip(millions, thousands), {}, 'zip')
    expect(tables[0].titlesChanged.map(({ table }) => table)).toEqual(['x.csv', 'y.csv'])
  })

  test('a DBC is compared by its values, and what could not be read is said', async () => {
    const { tables, warnings } = await diff(
      admissions('1.00', '2.00', '***'),
      admissions('1.0', '2.50', '***'),
      { key: ['n_aih'] },
      'dbc',
    )
    expect(tables[0].examples.changed).toEqual([
      { key: { n_aih: '1' }, column: 'val_tot', before: '2.00', after: '2.50' },
    ])
    expect(warnings.join()).toContain('compared as null: 1')
    expect((await diff('a;b\n1;2\n', 'a;b\n1;2\n1;2;3\n')).warnings.join()).toMatch(/1 row.*rejected/)
  })

  test('a key that repeats or is not there is refused by name', async () => {
    await expect(diff('id;n\n1;a\n1;a\n', 'id;n\n1;a\n1;a\n', { key: ['id'] })).rejects.toThrow(
      'repeats in the earlier revision: id=1',
    )
    await expect(diff('id;n\n1;a\n', 'id;n\n1;a\n', { key: ['di'] })).rejects.toThrow('di is not a column')
  })

  test('its counts are those of a plain comparison, repeated rows and nulls included', async () => {
    const rows = fc.array(fc.tuple(fc.constantFrom('x', 'xy', ''), fc.constantFrom('y', '', 'null')), {
      minLength: 1,
      maxLength: 12,
    })
    const text = (some, idOf) => `id;a;b\n${some.map((row, at) => `${idOf(at)};${row.join(';')}\n`).join('')}`
    const surplus = (some, others) =>
      others
        .map(String)
        .reduce((left, row) => (left.includes(row) ? left.toSpliced(left.indexOf(row), 1) : left), some.map(String))
        .length
    const property = fc.asyncProperty(rows, rows, async (before, after) => {
      const options = { read: { headerRow: 1 } }
      const [plain] = (
        await diff(
          text(before, () => 0),
          text(after, () => 0),
          options,
        )
      ).tables
      expect(plain).toMatchObject({ added: surplus(after, before), removed: surplus(before, after) })
      const [keyed] = (await diff(text(before, Number), text(after, Number), { ...options, key: ['id'] })).tables
      const changed = before.filter((row, at) => after[at] && String(row) !== String(after[at])).length
      expect(keyed).toMatchObject({
        changed,
        added: Math.max(0, after.length - before.length),
        removed: Math.max(0, before.length - after.length),
      })
    })
    await fc.assert(property, { seed: 8, numRuns: 15 })
  })
})

test('a diff sees figures that move between members, unless all have new names, and takes --long', async () => {
  const dir = tempDir()
  const [few, many] = ['uf;n\nSP;100\nRJ;50\n', 'uf;n\nSP;180\nRJ;70\n']
  const zip = async (name, files) => put(dir, name, await yazlZip(files))
  const against = await zip('a.zip', { '2022.csv': few, '2023.csv': many })
  const swapped = await zip('b.zip', { '2022.csv': many, '2023.csv': few })
  expect((await diffRevisions(swapped, { against, key: ['_table', 'uf'] })).tables[0].changedValues).toEqual({ n: 4 })
  expect((await diffRevisions(await zip('c.zip', { 'x.csv': few, 'y.csv': many }), { against })).differs).toBe(false)

  const wide = (name, last) => put(dir, name, `uf;2022;2023\nSP;1;2\nRJ;3;${last}\n`)
  const long = await diffRevisions(wide('e.csv', 9), {
    against: wide('d.csv', 4),
    read: { long: true },
    key: ['uf', 'ano'],
  })
  expect(long.tables[0]).toMatchObject({ changed: 1, unchanged: 3 })
})
