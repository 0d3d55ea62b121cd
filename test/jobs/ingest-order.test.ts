// Files that arrive one by one give the dataset that they give together, and flags stay with the files that need them.
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { auditLake, ingest, runPipeline, undoDataset } from '../../dist/index.js'
import { desk } from '../support/ingests.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'
import { lagoa } from '../support/workspace.js'

const ALL = 'SELECT COLUMNS(*)::VARCHAR FROM bronze_t ORDER BY ALL'
const typesOf = async (rows) =>
  Object.fromEntries((await rows('DESCRIBE bronze_t')).map(([name, type]) => [name, type]))

/** Each file is deleted once it is in, so that no type can lean on it. */
async function oneByOne(files, options) {
  const own = desk()
  for (const [name, content] of Object.entries(files)) {
    await own.add({ [name]: content }, options)
    rmSync(join(own.dir, name))
  }
  return own
}

test.each([
  [
    'whole numbers, dates and codes widen',
    ['id;qtd;data;nota\n1;2;15/03/2024;123\n', 'id;qtd;data;nota\n2;1,5;15/04/2024 10:30;00126\n'],
    [
      ['1', '2.0', '2024-03-15 00:00:00', '123'],
      ['2', '1.5', '2024-04-15 10:30:00', '00126'],
    ],
  ],
  [
    'an empty column has no type yet',
    ['id;v\n1;\n2;-\n', 'id;v\n3;1.200,50\n4;950,00\n'],
    [
      ['1', null],
      ['2', null],
      ['3', '1200.50'],
      ['4', '950.00'],
    ],
  ],
  [
    'values that become text are as their file wrote them',
    ['id;v;d;b\n1;R$ 1.200,50;15/03/2024;Sim\n2;-;1/4/2024;Não\n', 'id;v;d;b\n3;grátis;ontem;talvez\n'],
    [
      ['1', 'R$ 1.200,50', '15/03/2024', 'Sim'],
      ['2', '-', '1/4/2024', 'Não'],
      ['3', 'grátis', 'ontem', 'talvez'],
    ],
  ],
  [
    'a day that its month lacks',
    ['id;d\n1;15/03/2024\n', 'id;d\n2;31/02/2024\n'],
    [
      ['1', '15/03/2024'],
      ['2', '31/02/2024'],
    ],
  ],
])('%s', async (_, contents, expected) => {
  for (const order of [contents, contents.toReversed()]) {
    const { rows, lakeDir } = await oneByOne({ 'a.csv': order[0], 'b.csv': order[1] })
    expect(await rows(ALL)).toEqual(expected)
    expect((await auditLake(lakeDir, { readers: false })).findings).toEqual([])
  }
})

test('any files, in any order, give what one run gives', async () => {
  const digits = (least, most) => fc.integer({ min: least, max: most })
  const two = (number) => String(number).padStart(2, '0')
  const day = fc.tuple(digits(13, 28), digits(1, 12), digits(1990, 2030))
  const SPELLINGS = [
    fc.constant(''),
    fc.constant('-'),
    digits(-99, 999).map(String),
    digits(0, 999).map((number) => `00${number}`),
    digits(1, 999).map((number) => `${number},5`),
    fc.tuple(digits(1, 99), digits(100, 999), digits(0, 99)).map(([a, b, c]) => `R$ ${a}.${b},${two(c)}`),
    fc.tuple(digits(0, 99), digits(0, 99)).map(([a, b]) => `${a},${two(b)}`),
    digits(1, 99).map((number) => `${number}%`),
    day.map(([d, m, y]) => `${d}/${two(m)}/${y}`),
    day.map(([d, m, y]) => `${y}-${two(m)}-${d} 10:${d}`),
    day.map(([d, m, y]) => `${y}${two(m)}${d}`),
    fc.constantFrom('sim', 'não'),
    fc.constantFrom('Ana', 'Zé'),
  ]
  const column = fc.constantFrom(...SPELLINGS).chain((value) => fc.array(value, { minLength: 3, maxLength: 3 }))
  const file = fc.array(column, { minLength: 10, maxLength: 12 })
  const property = fc.asyncProperty(fc.array(file, { minLength: 2, maxLength: 4 }), async (tables) => {
    const entries = tables.map((columns, at) => {
      const lines = [0, 1, 2].map((row) => [`f${at}r${row}`, ...columns.map((values) => values[row])])
      return [
        `f${at}.csv`,
        [['id', ...columns.map((_, place) => `c${place}`)], ...lines].map((cells) => `${cells.join(';')}\n`).join(''),
      ]
    })
    const together = desk()
    await together.add(Object.fromEntries(entries))
    const { rows } = await oneByOne(Object.fromEntries(entries.toReversed()))
    expect(await typesOf(rows)).toEqual(await typesOf(together.rows))
    expect(await rows(ALL)).toEqual(await together.rows(ALL))
  })
  await fc.assert(property, { seed: 13, numRuns: Number(process.env.LAGOA_RUNS ?? 6), endOnFailure: true })
})

test('a type narrows again when the file that widened it is corrected, and undo takes a widening back', async () => {
  const { add, rows, lakeDir } = await oneByOne({ 'a.csv': 'id;v\na;1.200,50\n', 'b.csv': 'id;v\nb;muito\n' })
  expect((await add({ 'b.csv': 'id;v\nb;3\n' })).kinds).toContain('retyped-column')
  expect(await rows('SELECT sum(v) FROM bronze_t')).toEqual([['1203.50']])
  for (const _ of ['b corrected', 'b']) await undoDataset(lakeDir, 'bronze', 't')
  expect([await rows(), (await typesOf(rows)).v]).toEqual([[['a', '1200.50']], 'DECIMAL(18,2)'])
})

test('a dry run shows the types that the run would give', async () => {
  const { add } = await oneByOne({ 'a.csv': 'id;v\na;007\n' })
  expect((await add({ 'b.csv': 'id;v\nb;3\n' }, { dryRun: true })).preview).toEqual([{ id: 'b', v: '3' }])
})

test('a type that the user edits in the settings is declared', async () => {
  const { add, lakeDir } = await oneByOne({ 'a.csv': 'id;v\na;1\n' })
  const path = join(lakeDir, 'bronze/t/.ingest.json')
  writeFileSync(path, readFileSync(path, 'utf8').replace('BIGINT', 'DOUBLE'))
  expect((await add({ 'b.csv': 'id;v\nb;3\n' })).types.v).toBe('DOUBLE')
})

test('a partition column keeps its type, or the run stops', async () => {
  const { file, lakeDir } = await oneByOne({ 'a.csv': 'ano;v\n2023;1\n' }, { partitionBy: ['ano'] })
  await expect(ingest([file('b.csv', 'ano;v\n2023/24;1\n')], { lakeDir, to: 'bronze/t' })).rejects.toThrow(
    /partitioned by ano as BIGINT/,
  )
})

test('a percentage has one scale in text and in a sheet', async () => {
  const sheet = await xlsxOf(
    {
      Plan1: sheetXml([
        ['id', 'taxa'],
        ['b', { xml: '<v>0.155</v>', attributes: 's="1"' }],
      ]),
    },
    { formats: ['0.0%'] },
  )
  const { rows } = await oneByOne({ 'a.csv': 'id;taxa\na;15%\n', 'b.xlsx': sheet })
  expect(await rows(ALL)).toEqual([
    ['a', '15.0'],
    ['b', '15.5'],
  ])
})

describe('flags for one file', () => {
  const TITLED = 'x;y\nw;z\nloja;n\nAlfa;1\n'

  test('a header row applies to files like it, and not to a plain one', async () => {
    const { add, rows } = desk()
    await add({ 'a.csv': TITLED }, { read: { headerRow: 3 } })
    expect((await add({ 'b.csv': 'loja;n\nBeta;2\nGama;3\nDelta;4\n' })).warnings).toEqual([])
    await add({ 'c.csv': TITLED.replace('Alfa;1', 'Zeta;5') })
    expect(await rows('SELECT count(*), sum(n) FROM bronze_t')).toEqual([[5, 15]])
    expect((await add({ 'a.csv': TITLED })).outcomes).toMatchObject([{ kind: 'skipped' }])
  })

  test('a code page does not misread a later file in UTF-8', async () => {
    const { add, rows } = desk()
    await add({ 'a.csv': Buffer.from('nome;n\nJosé;1\n', 'latin1') }, { read: { encoding: 'windows-1252' } })
    await add({ 'b.csv': 'nome;n\nJoão;2\n' })
    expect(await rows('SELECT nome FROM bronze_t ORDER BY n')).toEqual([['José'], ['João']])
  })

  test('a decimal mark gives way to what a later file shows', async () => {
    const { add, rows } = desk()
    await add({ 'a.csv': 'id;n\na;1.500\n' }, { decimalMark: '.' })
    await add({ 'b.csv': 'id;n\nb;1.234,5\n' })
    expect(await rows('SELECT n FROM bronze_t ORDER BY id')).toEqual([[1.5], [1234.5]])
  })

  test("a file with none of the dataset's columns is refused", async () => {
    const { file, lakeDir } = await oneByOne({ 'a.csv': 'loja;n\nAlfa;1\n' })
    await expect(ingest([file('b.csv', 'uf;valor\nSP;2\n')], { lakeDir, to: 'bronze/t' })).rejects.toThrow(
      /none of the dataset's columns/,
    )
  })

  test('a date that could be either is asked about after a file with the month first', async () => {
    const { add, rows, file, lakeDir } = await oneByOne({ 'a.csv': 'id;d\na;03/15/2024\n' })
    const later = 'id;d\nb;04/05/2024\n'
    await expect(ingest([file('b.csv', later)], { lakeDir, to: 'bronze/t' })).rejects.toMatchObject({
      hint: 'Say which with `dateOrder`: mdy or dmy.',
    })
    await add({ 'b.csv': later }, { dateOrder: 'dmy' })
    expect(await rows('SELECT d FROM bronze_t ORDER BY id')).toEqual([['2024-03-15'], ['2024-05-04']])
  })

  test('the command refuses --sheet for text, shows years in order, and says a guess once', () => {
    const { file, lakeDir } = desk()
    const path = file('t.csv', 'uf;2022;2021\nSP;1.234;2.345\n')
    expect(lagoa(['ingest', path, '--lake', lakeDir, '--sheet', 'a'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--sheet applies to workbooks'),
    })
    const { stdout } = lagoa(['ingest', path, '--lake', lakeDir, '--dry-run'])
    expect(stdout).toMatch(/uf +2022 +2021/)
    expect(stdout.match(/^CHECK THIS: .*/gm)).toEqual([expect.stringContaining('columns 2022, 2021: "1.234"')])
  })

  test('-9999 is a number, which is said, until it is declared to be none', async () => {
    const { add, rows } = desk()
    const files = { 'a.csv': 'id;t\na;21,5\nb;-9999\nc;-9999\n' }
    expect((await add(files)).kinds).toEqual(['doubtful-number'])
    await add(files, { read: { nullTokens: ['-9999'] } })
    await add({ 'b.csv': 'id;t\nd;-9999\ne;-1000\n' })
    expect(await rows('SELECT sum(t), count(t) FROM bronze_t')).toEqual([[-978.5, 2]])
  })
})

describe('a pipeline', () => {
  function project(files) {
    const own = desk()
    for (const [name, content] of Object.entries(files)) own.file(`in/${name}`, content)
    const run = ({ source, writer, ...nodes } = {}, options = {}) => {
      const pipeline = {
        version: 1,
        source: { files: 'in/*.csv', ...source },
        ...nodes,
        lakehouse_writer: { dataset: 't', ...writer },
      }
      return runPipeline(own.file('p.yaml', JSON.stringify(pipeline)), { lakeDir: own.lakeDir, ...options })
    }
    return { ...own, run }
  }
  const cast = (column) => ({ schema_cast: { columns: [column] } })

  test.each([
    ['a decimal mark', { source: { read: { decimal_mark: '.' } } }],
    ['a date order', { source: { read: { date_order: 'mdy' } } }],
    ['a type', cast({ name: 'v', target_type: 'TEXT' })],
    ['a not-null', cast({ name: 'obs', target_type: 'TEXT', nullable: false })],
    ['a column that no file has', cast({ name: 'extra', target_type: 'TEXT' })],
    ['a conversion', { convert_type: { columns: [{ name: 'v', target_type: 'DOUBLE' }] } }],
    ['a partition', { writer: { partition_by: 'uf' } }],
  ])('leaves no trace of %s that was taken out of its file', async (_, setting) => {
    const { run, rows } = project({ 'a.csv': 'uf;v;d;obs\nSP;1.500;03/04/2024;\nRJ;2.000;05/06/2024;x\n' })
    await run(setting)
    await run()
    expect(await rows('FROM bronze_t ORDER BY v')).toEqual([
      ['SP', 1500, '2024-04-03', null],
      ['RJ', 2000, '2024-06-05', 'x'],
    ])
    expect((await run()).datasets[0].outcomes).toMatchObject([{ kind: 'skipped' }])
  })

  test('keeps the partitions of a spaced list, and their rows, when a type changes', async () => {
    const { run, rows } = project({ 'a.csv': 'uf;ano;v\nSP;2023;1\n', 'b.csv': 'uf;ano;v\nRJ;2024;2\n' })
    const writer = { partition_by: 'uf ano' }
    await run({ writer })
    await run({ writer, source: { files: 'in/a.csv' }, ...cast({ name: 'v', target_type: 'BIGINT' }) })
    expect(await rows('SELECT uf FROM bronze_t ORDER BY v')).toEqual([['SP'], ['RJ']])
  })

  test('counts a renamed file once, and removes the rows of a file that it no longer names only when asked', async () => {
    const { run, rows, dir } = project({ 'a.csv': 'id;v\na;1\n', 'b.csv': 'id;v\nb;2\n' })
    await run()
    renameSync(join(dir, 'in/a.csv'), join(dir, 'in/c.csv'))
    await run()
    const [[, ...all]] = await rows("SELECT 'é', * FROM bronze_t ORDER BY v")
    const [first] = await rows(
      "SELECT 'é', _file, * FROM bronze_t UNION SELECT 'é', t._file, t.* FROM bronze_t t ORDER BY v",
    )
    expect(first.slice(2)).toEqual(all)
    expect((await rows('SELECT _file, * EXCLUDE v FROM bronze_t'))[0]).toHaveLength(all.length)
    expect(await rows('SELECT _file, v FROM bronze_t ORDER BY v')).toEqual([
      ['c.csv', 1],
      ['b.csv', 2],
    ])
    const fewer = { source: { exclude: 'in/b.csv' } }
    expect((await run(fewer)).datasets[0].warnings).toMatchObject([{ id: 'ingest.unnamed-files' }])
    expect((await run(fewer, { prune: true })).datasets[0].replacedRows).toBe(1)
    expect(await rows()).toEqual([['a', 1]])
  })
})

test.each([true, false])('a copy stays out after its original is corrected (met together: %s)', async (together) => {
  const { add, rows } = desk()
  const [first, corrected] = ['id;v\na;1\nb;2\nc;3\n', 'id;v\na;1\nb;2\nc;30\n']
  if (!together) await add({ 'v.csv': first })
  await add({ ...(together && { 'v.csv': first }), 'v (1).csv': first })
  await add({ 'v.csv': corrected, 'v (1).csv': first })
  expect(await rows('SELECT count(*), sum(v) FROM bronze_t')).toEqual([[3, 33]])
})

test('a file that is renamed to make room for the next month keeps its rows', async () => {
  const { add, file, rows } = desk()
  const [january, february] = ['m;v\njan;1\njan;2\n', 'm;v\nfev;3\nfev;4\n']
  await add({ 'atual.csv': january })
  file('atual.csv', february)
  await add({ 'jan.csv': january })
  await add({ 'atual.csv': february })
  expect(await rows('SELECT count(*), sum(v) FROM bronze_t')).toEqual([[4, 10]])
})

test('a column is not renamed under the rows of a file that the run lacks', async () => {
  const { add } = desk()
  await add({ 'a.csv': 'id;vl\na;1\n' })
  const schema = { columns: [{ name: 'valor', header: 'vl', target_type: 'BIGINT' }] }
  await expect(add({ 'b.csv': 'id;vl\nb;2\n' }, { schema })).rejects.toThrow('vl is now to be called valor')
})
