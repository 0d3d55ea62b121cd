import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { checkDataset, checkGate, readRejects } from '../../dist/index.js'
import { dataset } from '../support/writing.js'

const contractOf = (types) => ({
  id: 'sale',
  version: 1,
  fields: Object.entries(types).map(([name, type]) => ({ name, type })),
})
const gated = (types, gate, more = {}) => dataset({ contract: contractOf(types), gate, ...more })
const unique = (action, ...columns) => ({ rule: 'unique', columns, action })

async function rejectsOf({ dir }) {
  const rejects = []
  for await (const reject of readRejects(dir)) rejects.push(reject)
  return rejects
}

describe('a rule on values', () => {
  test.each([
    ['int32', { rule: 'not_null' }, ['0', '7'], ['', 'x']],
    [
      'int64',
      { rule: 'range', min: -1, max: '9007199254740992' },
      ['-1', '9007199254740992', '', 'x'],
      ['-2', '9007199254740993'],
    ],
    [
      'decimal(38,20)',
      { rule: 'range', min: -0.1, max: 0.3 },
      ['0,3', '-0,1'],
      ['0,30000000000000000001', '-0,10000000000000000001'],
    ],
    ['decimal(9,2)', { rule: 'allowed', values: [1.5, '2'] }, ['1,50', '2,00', '02'], ['1,51']],
    ['double', { rule: 'range', min: 0, max: 0.1 }, ['0,1', '-0'], ['0,1000001']],
    ['date', { rule: 'range', min: '1969-12-31' }, ['1969-12-31'], ['1969-12-30']],
    ['timestamp', { rule: 'range', max: '2024-12-31' }, ['2024-12-31 23:59:59.999999'], ['2025-01-01 00:00:00']],
    ['timestamp', { rule: 'range', max: '2024-12-31 00:00' }, ['2024-12-31'], ['2024-12-31 00:00:01']],
    [
      'text',
      { rule: 'pattern', pattern: String.raw`\d{5}\-\d{3}|\p{Lu}+` },
      ['01001-000', 'SÃO', ''],
      ['01001-0000', 'xSÃO'],
    ],
    ['text', { rule: 'allowed', values: ['São', 1] }, ['São', '1'], ['são', '01']],
    ['boolean', { rule: 'allowed', values: [true] }, ['sim', '1'], ['não']],
    [
      'text',
      { rule: 'cpf' },
      ['529.982.247-25', '52998224725', '00000000191'],
      ['529.982.247-24', '52998224735', '111.111.111-11', '191', '529 982 247 25'],
    ],
    ['int64', { rule: 'cpf' }, ['191', '52998224725'], ['192', '0', '-191']],
    [
      'text',
      { rule: 'cnpj' },
      ['00.000.000/0001-91', '11222333000181', '12.ABC.345/01DE-35', '12ABC34501DE35'],
      ['12ABC34501DF35', '11222333000182', '00000000000000', '52998224725'],
    ],
  ])('%s under %j', async (type, rule, good, bad) => {
    const lake = gated({ n: 'int32', v: type }, [{ ...rule, column: 'V', action: 'reject' }])
    const lines = [...bad, ...good].map((value, n) => `${n};${value}`)
    const { rows } = await lake.writer.writeFile(lake.raw('a.csv', `n;v\n${lines.join('\n')}\n`))
    expect(rows).toEqual({ read: lines.length, written: good.length, rejected: bad.length, dropped: {} })
    expect(await lake.rows('n')).toEqual(good.map((_, n) => [String(bad.length + n)]))
    const reason = expect.stringContaining(`${rule.rule}: `)
    expect(await rejectsOf(lake).then((all) => all.filter(({ kind }) => kind === 'row'))).toMatchObject(
      bad.map((_, n) => ({ kind: 'row', file: 'a.csv', line: n + 2, column: 'v', reason, text: lines[n] })),
    )
  })

  test('warns and keeps the row, or fails and keeps the earlier Parquet', async () => {
    const rule = { rule: 'range', column: 'v', min: 0 }
    const lake = gated({ v: 'decimal(9,2)' }, [{ ...rule, action: 'warn' }])
    const path = lake.raw('a.csv', 'v;w\n1;a\n-0,5;b\n-2;c\n')
    const told = '2 rows break the rule range on v (line 3: -0.50 is below 0)'
    expect((await lake.writer.writeFile(path)).warnings).toMatchObject([{ kind: 'gate', message: `a.csv: ${told}` }])
    expect(await lake.rows()).toHaveLength(3)
    const before = lake.state()
    await expect(lake.another({ gate: [{ ...rule, action: 'fail' }] }).writeFile(path)).rejects.toMatchObject({
      code: 'gate-failed',
      message: `a.csv fails the quality gate: ${told}`,
    })
    expect([lake.state(), lake.staged()]).toEqual([before, []])
  })

  test('judges query results, partition keys and columns that a file lacks', async () => {
    const gate = [
      { rule: 'range', column: 'price', max: '9.99', action: 'reject' },
      { rule: 'allowed', column: 'ano', values: [2024], action: 'reject' },
    ]
    const lake = dataset({ gate, partitionKeys: ['ano'], partitionSource: 'rows' })
    const sql = `FROM (VALUES (2024, 9.99, 'a', DATE '2024-01-02'), (2024, 10.00, 'b,c', NULL), (2023, 1, 'd', DATE '2023-01-02')) t(ano, price, name, day)`
    await lake.writer.writeSql(sql, { key: 'q' })
    expect(lake.parquets()).toEqual(['ano=2024/q.parquet'])
    expect((await rejectsOf(lake)).map(({ line, text }) => [line, text])).toEqual([
      [2, '2024,10.00,"b,c",'],
      [3, '2023,1.00,d,2023-01-02'],
    ])
    const strict = lake.another({ gate: [{ rule: 'not_null', column: 'name', action: 'fail' }] })
    await expect(strict.writeSql('SELECT 2024 AS ano, 1.00 AS price', { key: 'r' })).rejects.toThrow('lacks the column')
    const fixed = await lake.writer.writeSql('SELECT 1.00 AS price', { key: 's', partition: { ano: 2020 } })
    expect(fixed.rows).toMatchObject({ written: 0, rejected: 1 })
  })
})

describe('a rule on a file', () => {
  test('row_count counts the rows that are written', async () => {
    const gate = [
      { rule: 'not_null', column: 'v', action: 'reject' },
      { rule: 'row_count', min: 2, action: 'fail' },
      { rule: 'row_count', max: 2, action: 'warn' },
    ]
    const lake = gated({ v: 'int32' }, gate)
    const write = (rows) => lake.writer.writeFile(lake.raw('a.csv', `v;w\n${rows}`))
    await expect(write('1;a\n;b\n')).rejects.toThrow('at least 2 rows, and it gives 1')
    await expect(write('')).rejects.toThrow('and it gives 0')
    expect((await write('1;a\n2;b\n')).warnings).toEqual([])
    expect((await write('1;a\n2;b\n3;c\n')).warnings[0].message).toContain('at most 2 rows, and it gives 3')
  })

  test('failed_casts counts the values of rejected rows too, and no empty ones', async () => {
    const content = 'v;w\n1;1\n2;2\n3;3\nx;4\n;5\n'
    const write = (max_share) => {
      const lake = gated({ v: 'int32', w: 'int32' }, [
        { rule: 'not_null', column: 'v', action: 'reject' },
        { rule: 'failed_casts', max_share, action: 'fail' },
      ])
      return lake.writer.writeFile(lake.raw('a.csv', content))
    }
    expect(await write(0.25)).toMatchObject({ rows: { written: 3, rejected: 2 }, failedValues: {} })
    await expect(write(0.24)).rejects.toThrow('allows 24%, and the column v lost 1 of 4 values (25%)')
  })
})

describe('unique', () => {
  test('equals a plain model across blocks, threads, partitions and files', async () => {
    const cell = (most) => fc.option(fc.nat(most), { freq: 12 })
    const file = fc.array(fc.tuple(cell(400), cell(2), cell(900), fc.nat(2)), {
      minLength: 1,
      maxLength: 700,
      size: 'max',
    })
    const gate = [
      { rule: 'range', column: 'c', min: 50, action: 'reject' },
      unique('reject', 'a', 'p'),
      unique('reject', 'c'),
    ]
    const property = fc.asyncProperty(fc.tuple(file, file, file), fc.constantFrom(1, 2), async (files, threads) => {
      const partitions = { partitionTypes: { p: 'int' }, partitionSource: 'rows' }
      const lake = gated({ a: 'decimal(20,2)', c: 'int32' }, gate, { rowGroupBytes: 4096, threads, ...partitions })
      const [pairs, singles, kept] = [new Set(), new Set(), []]
      const paths = files.map((rows, at) => {
        const lines = rows.map(([a, p, c, zeros], n) => {
          const pair = a === null || p === null ? Symbol() : `${a} ${p}`
          if ((c ?? 50) >= 50 && !pairs.has(pair) && !singles.has(c)) {
            pairs.add(pair)
            singles.add(c ?? Symbol())
            kept.push([`${at}-${n}\nend`])
          }
          return `${a === null ? '' : '0'.repeat(zeros) + a};${p ?? ''};${c ?? ''};"${at}-${n}\nend"\n`
        })
        return lake.raw(`${at}.csv`, `a;p;c;id\n${lines.join('')}`)
      })
      const outcomes = [await lake.writer.writeFile(paths[0]), ...(await lake.writer.writeFiles(paths.slice(1)))]
      expect(outcomes.map(({ rows }) => rows.read)).toEqual(files.map(({ length }) => length))
      expect(await lake.rows('id')).toEqual(kept.sort())
      expect(await rejectsOf(lake)).toHaveLength(files.flat().length - kept.length)
    })
    await fc.assert(property, { seed: 4, numRuns: 4, endOnFailure: true })
  })

  test('names the first row, lets a file replace itself, and gives a freed key back', async () => {
    const lake = gated({ id: 'int32' }, [unique('reject', 'id')])
    const b = lake.raw('b.csv', 'id;v\n1;b\n2;b\n')
    await lake.writer.writeFiles([lake.raw('z.csv', 'id;v\n\n1;z\n'), b])
    expect(await rejectsOf(lake)).toMatchObject([
      { file: 'b.csv', line: 2, reason: 'unique: 1 repeats line 3 of z.csv' },
    ])
    await lake.writer.writeFiles([lake.raw('z.csv', 'id;v\n1;y\n'), b])
    expect(String(await lake.rows())).toBe('1,y,2,b')
    await lake.writer.writeFiles([lake.raw('z.csv', 'id;v\n3;z\n'), b])
    expect([String(await lake.rows()), await rejectsOf(lake)]).toEqual(['1,b,2,b,3,z', []])
    const copy = await lake.writer.writeFile(lake.raw('copy.csv', 'id;v\n3;z\n'))
    expect(copy.rows).toMatchObject({ written: 0, rejected: 1 })
    expect((await checkDataset(lake.dir)).problems).toEqual([])
  })

  test('forgets the keys of a pass that took the wrong encoding', async () => {
    const lake = gated({ id: 'int32' }, [unique('fail', 'id')], { rowGroupBytes: 1 << 16 })
    const rows = Array.from({ length: 150_000 }, (_, id) => `${id};é\n`).join('')
    const content = Buffer.concat([Buffer.from(`id;v\n${rows}`), Buffer.from('-1;não\n', 'latin1')])
    const { rows: counts, warnings } = await lake.writer.writeFile(lake.raw('a.csv', content))
    expect([counts.written, warnings.map(({ kind }) => kind)]).toEqual([150_001, ['mixed-encoding']])
  })

  test('holds between writers that run at once, and takes -0 for 0', async () => {
    const lake = gated({ id: 'double' }, [unique('reject', 'id')])
    const paths = ['0', '-0', '0,0'].map((id, at) => lake.raw(`${at}.csv`, `id;v\n${id};x\n`))
    await Promise.all(paths.map((path) => lake.another().writeFile(path)))
    expect(await lake.rows('v')).toEqual([['x']])
    expect(await rejectsOf(lake)).toHaveLength(2)
  })
})

describe('a run', () => {
  const gate = [{ rule: 'not_null', column: 'v', action: 'fail' }]

  test('publishes all its files or none, and a failed first one leaves no folder', async () => {
    const lake = gated({ v: 'int32' }, gate)
    const write = (a, b) =>
      lake.writer.writeFiles([lake.raw('a.csv', `v;w\n${a};a\n`), lake.raw('b.csv', `v;w\n${b};b\n`)])
    expect((await write(1, '')).map(({ error }) => error.code)).toEqual(['held-back', 'gate-failed'])
    expect(readdirSync(lake.settings.lakeDir)).toEqual([])
    await write(1, 2)
    expect(readdirSync(join(lake.dir, '..'))).toEqual(['sales'])
    const before = lake.state()
    await write(3, '')
    const missing = await lake.writer.writeFiles([lake.raw('a.csv', 'v;w\n3;a\n'), join(lake.root, 'none.csv')])
    expect(missing.map(({ error }) => error.code)).toEqual(['held-back', 'not-found'])
    expect([lake.state(), lake.staged()]).toEqual([before, []])
    expect((await checkDataset(lake.dir)).problems).toEqual([])
  })

  test('converts again when the gate changes, and only then', async () => {
    const lake = gated({ v: 'int32' }, undefined)
    const path = lake.raw('a.csv', 'v;w\n1;a\n')
    const kinds = []
    for (const rules of [
      undefined,
      [],
      gate,
      [{ action: 'fail', ...gate[0] }],
      [{ ...gate[0], action: 'warn' }],
      undefined,
    ])
      kinds.push((await lake.another({ gate: rules }).writeFile(path)).kind)
    expect(kinds).toEqual(['converted', 'skipped', 'converted', 'skipped', 'converted', 'converted'])
  })

  test.each([
    [{ rule: 'not_null', column: 'valor_x' }, 'gate[0].column: there is no column "valor_x"'],
    [{ rule: 'range', column: 'valor', min: '1,5' }, '"1,5" does not fit the column valor'],
    [{ rule: 'range', column: 'valor', min: 0.001 }, '0.001 does not fit'],
    [{ rule: 'range', column: 'valor', min: 2, max: 1 }, 'greater than max'],
    [{ rule: 'range', column: 'valor', max: 2 ** 60 }, 'more digits'],
    [{ rule: 'range', column: 'w', min: 1 }, 'needs numbers or dates'],
    [{ rule: 'allowed', column: 'valor', values: [1, 'x'] }, 'gate[0].values[1]'],
    [{ rule: 'cpf', column: 'valor' }, 'needs text or whole numbers'],
  ])('refuses %j before it writes', async (rule, message) => {
    const lake = gated({ valor: 'decimal(9,2)' }, [{ ...rule, action: 'warn' }])
    const refusal = { code: 'usage', message: expect.stringContaining(message) }
    await expect(lake.writer.writeFile(lake.raw('a.csv', 'valor;w\n1;a\n'))).rejects.toMatchObject(refusal)
    expect(existsSync(lake.settings.lakeDir)).toBe(false)
  })
})

test.each([
  [{}, 'gate must be a list'],
  [[null], 'gate[0] must be a mapping'],
  [[{ rule: 'constructor' }], 'gate[0].rule must be one of'],
  [[{ rule: 'cpf', column: 'a' }], 'gate[0] lacks action'],
  [[{ rule: 'row_count', min: 1, action: 'reject' }], 'must be one of "warn", "fail"'],
  [[{ rule: 'failed_casts', max_share: 5, action: 'fail' }], 'a number from 0 to 1'],
  [[{ rule: 'range', column: 'a', action: 'fail' }], 'lacks min or max'],
  [[{ rule: 'pattern', column: 'a', pattern: 'a)|(b', action: 'fail' }], 'is not a regular expression'],
])('checkGate refuses %j', (rules, message) => {
  expect(() => checkGate(rules)).toThrow(message)
})
