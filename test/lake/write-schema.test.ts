import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { auditLake, checkDataset } from '../../dist/index.js'
import { flipped } from '../support/archives.js'
import { dbc } from '../support/sources.js'
import { dataset, numbered, sha256 } from '../support/writing.js'

const kindsOf = (outcomes) => outcomes.map(({ kind }) => kind).join()
/** Its header reads well, and only its checksum, at the end of the reading, shows the damage. */
const damaged = (file) => flipped(file, file.readUInt16LE(8))

describe('one schema', () => {
  test('a new column reaches older files, which need no raw file and keep their footers', async () => {
    const lake = dataset()
    const path = lake.raw('a.csv', 'x;y\n1;2\n')
    await lake.writer.writeFile(path)
    const footer = lake.footer('a.parquet')
    rmSync(path)
    await lake.writer.writeFile(lake.raw('b.csv', 'z;x\n3;4\n'))
    expect(lake.schema()).toEqual(['x UTF8', 'y UTF8', 'z UTF8'])
    expect(await lake.rows()).toEqual([
      ['1', '2', null],
      ['4', null, '3'],
    ])
    expect(lake.footer('a.parquet')).toEqual(footer)
    expect((await lake.writer.writeFile(lake.raw('a.csv', 'x;y\n1;2\n'))).kind).toBe('skipped')
  })

  test('a wider decimal reaches older files', async () => {
    const lake = dataset()
    const values = ['1.5::DECIMAL(4,1)', '123456.5::DECIMAL(9,1)', '0.125::DECIMAL(4,3)', '1e25::DECIMAL(30,0)']
    for (const [at, value] of values.entries()) await lake.writer.writeSql(`SELECT ${value} x`, { key: `k${at}` })
    expect(lake.schema()).toEqual(['x DECIMAL(38,3)'])
    expect((await lake.rows()).join()).toMatch(/^0\.125,1\.500,1\d{25}\.000,123456\.500$/)
    expect((await checkDataset(lake.dir)).problems).toEqual([])
  })

  test('a number that becomes text is read again from its raw file', async () => {
    const lake = dataset()
    const number = lake.raw('a.dbc', dbc('CODE:N3', ['007']))
    await lake.writer.writeFile(number)
    const outcomes = await lake.writer.writeFiles([number, lake.raw('b.dbc', dbc('CODE:C3', ['A01']))])
    expect(kindsOf(outcomes)).toBe('converted,converted')
    expect([lake.schema(), (await lake.rows()).join()]).toEqual([['code UTF8'], '007,A01'])
  })

  test.each(['plain', 'grouped'])('without its raw file a %s number is cast, until that file returns', async (how) => {
    const lake = dataset()
    const write = async (path) =>
      kindsOf(await (how === 'plain' ? lake.writer.writeFiles([path]) : lake.writer.writeGroup('g', [{ path }])))
    const number = lake.raw('a.dbc', dbc('CODE:N3', ['007']))
    await write(number)
    await write(lake.raw('b.dbc', dbc('CODE:C3', ['A01'])))
    expect((await lake.rows('code')).join()).toBe('7,A01')
    expect([await write(number), await write(number)]).toEqual(['converted', 'skipped'])
    expect((await lake.rows('code')).join()).toBe('007,A01')
  })

  test.each(['NEW:C1 CODE:N3', 'CODE:N12,4', 'CODE:C3'])('a corrupt file with %s changes nothing', async (fields) => {
    const lake = dataset()
    const old = lake.raw('a.dbc', dbc('CODE:N3', ['007']))
    await lake.writer.writeFile(old)
    const [before, schema] = [lake.state(), lake.schema()]
    const corrupt = lake.raw('b.dbc', damaged(dbc(fields, ['1', '1'])))
    await expect(lake.writer.writeFile(corrupt)).rejects.toMatchObject({ code: 'corrupt-source' })
    const outcomes = await lake.writer.writeFiles([old, corrupt, lake.raw('c.dbc', dbc('CODE:N3', ['8']))])
    expect(kindsOf(outcomes)).toBe('skipped,failed,converted')
    expect(lake.state()).toEqual({ ...before, 'c.parquet': expect.anything() })
    expect([lake.schema(), lake.staged()]).toEqual([schema, []])
  })

  test('the only file that has a column decides its type, and force forgets a column', async () => {
    const lake = dataset()
    for (const [sql, force, schema] of [
      [`SELECT 1 x, 2 y`, false, ['x INT32', 'y INT32']],
      [`SELECT 'a' x`, false, ['x UTF8', 'y INT32']],
      ['SELECT 1 x', false, ['x INT32', 'y INT32']],
      ['SELECT 1 x', true, ['x INT32']],
    ]) {
      await lake.writer.writeSql(sql, { key: 'a', force })
      expect(lake.schema()).toEqual(schema)
    }
  })

  test('columns that differ only in case are refused', async () => {
    const lake = dataset()
    await lake.writer.writeSql('SELECT 1 total', { key: 'a' })
    await expect(lake.writer.writeSql('SELECT 1 "Total"', { key: 'b' })).rejects.toThrow('SQL cannot tell apart')
  })
})

describe('grouped files', () => {
  const PATH = 'ano=2024/g.parquet'
  function group(options = {}) {
    const lake = dataset({ partitionKeys: ['ano'], ...options })
    const partition = { ano: 2024 }
    const member = ([uf, content]) => ({ path: lake.raw(`m-${uf}.dat`, content), columns: { uf } })
    return {
      ...lake,
      write: async (members, more = {}) =>
        kindsOf(await lake.writer.writeGroup('g', Object.entries(members).map(member), { partition, ...more })),
      members: () => JSON.parse(lake.footer(PATH)['quantilica.members']),
      /** The bytes of the row groups that hold this member alone. */
      bytesOf: (key) =>
        lake
          .metadata(PATH)
          .row_groups.filter(({ columns }) => {
            const { min_value, max_value } = columns.at(-1).meta_data.statistics
            expect(min_value).toBe(max_value)
            return min_value === key
          })
          .map(({ file_offset, total_compressed_size }) =>
            sha256(
              readFileSync(join(lake.dir, PATH)).subarray(
                Number(file_offset),
                Number(file_offset + total_compressed_size),
              ),
            ),
          ),
    }
  }

  test('list their members in place of an origin, and pass the audit', async () => {
    const lake = group({ contract: { id: 'c', version: 2, fields: [] } })
    expect(await lake.write({ sp: 'x;uf\n1;35\n2;35\n', rj: 'x;uf\n' })).toBe('converted,converted')
    expect(lake.schema()).toEqual(['x UTF8', 'uf_original UTF8', 'uf UTF8', '_origem UTF8'])
    expect(await lake.rows('x, uf, _origem')).toEqual([
      ['1', 'sp', 'm-sp'],
      ['2', 'sp', 'm-sp'],
    ])
    const footer = lake.footer(PATH)
    expect(Object.keys(footer).filter((key) => /^quantilica\.(origin|contract)/.test(key))).toEqual([])
    expect(footer).toMatchObject({
      'quantilica.file_key': 'g',
      'quantilica.member_columns': '["uf"]',
      'lagoa.rows_read': '2',
    })
    expect(lake.members()).toMatchObject({
      'm-sp': { origin_file: 'm-sp.dat', rows: 2, uf: 'sp', contract_version: 2, converted_at: expect.any(String) },
      'm-rj': { origin_sha256: sha256('x;uf\n'), rows: 0 },
    })
    expect((await auditLake(lake.settings.lakeDir, { inputDir: join(lake.root, 'raw') })).findings).toEqual([])
  })

  test('a changed member leaves the bytes of the others as they were, with or without their raw files', async () => {
    const lake = group({ rowGroupBytes: 8192 })
    await lake.write({ sp: numbered(300), rj: numbered(1, 300), mg: numbered(1, 301) })
    const [bytes, entry] = [lake.bytesOf('m-sp'), lake.members()['m-sp']]
    expect(bytes.length).toBeGreaterThan(1)
    rmSync(join(lake.root, 'raw/shop/m-sp.dat'))
    expect(await lake.write({ rj: numbered(2, 400), mg: numbered(1, 301), ac: numbered(1, 500) })).toBe(
      'converted,skipped,converted',
    )
    expect([lake.bytesOf('m-sp'), lake.members()['m-sp']]).toEqual([bytes, entry])
    expect((await lake.rows('n')).flat().sort()).toEqual([...Array(300).keys(), 301, 400, 401, 500].map(String).sort())
  })

  test.each([false, true])(
    'a member that fails keeps its rows, whatever the others become (force: %s)',
    async (force) => {
      const lake = group()
      await lake.write({ sp: dbc('CODE:C3 OLD:C1', ['007', 'o']), rj: dbc('CODE:C3', ['A01']) })
      const revisions = { sp: damaged(dbc('CODE:N3', ['1'])), rj: dbc('CODE:N3', ['002']) }
      expect(await lake.write(revisions, { force })).toBe('failed,converted')
      expect(await lake.rows('code, old, uf')).toEqual([
        ['002', null, 'rj'],
        ['007', 'o', 'sp'],
      ])
      expect(lake.staged()).toEqual([])
    },
  )

  test('a file is never in two places, and remove takes it out', async () => {
    const lake = group()
    const partition = { ano: 2024 }
    await lake.write({ sp: 'x\n1\n', rj: 'x\n2\n', mg: 'x\n3\n' })
    const path = join(lake.root, 'raw/shop/m-sp.dat')
    await lake.writer.writeGroup('h', [{ path }], { partition })
    await lake.writer.writeFile(join(lake.root, 'raw/shop/m-rj.dat'), { partition })
    expect([(await lake.rows('x')).join(), Object.keys(lake.members())]).toEqual(['1,2,3', ['m-mg']])
    expect(await lake.writer.remove(['m-sp'], { partition: { ano: 2023 } })).toEqual([])
    expect(await lake.writer.remove(['m-sp', 'm-rj', 'absent'], { partition })).toEqual(['m-sp', 'm-rj'])
    expect([lake.parquets(), await lake.rows('x')]).toEqual([[PATH], [['3']]])
  })

  test('a member found in two groups, with the same content, is left in one', async () => {
    const lake = dataset()
    const members = [{ path: lake.raw('a.csv', 'x\n1\n') }]
    await lake.writer.writeGroup('g', members)
    const first = readFileSync(join(lake.dir, 'g.parquet'))
    await lake.writer.writeGroup('h', members)
    writeFileSync(join(lake.dir, 'g.parquet'), first)
    await lake.writer.writeGroup('h', members)
    expect(lake.parquets()).toEqual(['h.parquet'])
  })

  test('one that cannot be read is written anew, with a warning', async () => {
    const lake = dataset()
    const members = ['a', 'b'].map((key) => ({ path: lake.raw(`${key}.csv`, `x\n${key}\n`) }))
    await lake.writer.writeGroup('g', members)
    writeFileSync(join(lake.dir, 'g.parquet'), 'PAR1')
    const [{ warnings }] = await lake.writer.writeGroup('g', members.slice(1))
    expect(warnings[0].message).toContain('g.parquet could not be read')
    expect(await lake.rows('x')).toEqual([['b']])
  })

  test('a group and a plain file cannot take each other’s name', async () => {
    const lake = dataset()
    await lake.writer.writeFile(lake.raw('a.csv', 'x\n1\n'))
    const path = lake.raw('b.csv', 'x\n2\n')
    expect(await lake.writer.writeGroup('a', [{ path }])).toMatchObject([{ error: { code: 'conflict' } }])
    await lake.writer.writeGroup('g', [{ path }])
    await expect(lake.writer.writeFile(lake.raw('g.csv', 'x\n3\n'))).rejects.toThrow('belongs to the group g')
    expect((await lake.rows('x')).join()).toBe('1,2')
  })

  test.each(['rows', 'origin_file', '_origem', 'ano'])('a member column cannot be named %s', async (name) => {
    const lake = group()
    const members = [{ path: lake.raw('a.csv', 'x\n1\n'), columns: { [name]: 'v' } }]
    await expect(lake.writer.writeGroup('g', members)).rejects.toMatchObject({ code: 'usage' })
  })
})
