import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { auditLake, ingest, readRejects } from '../../dist/index.js'
import { pointShape, shapefile } from '../support/geo.js'
import { desk } from '../support/ingests.js'
import { runPython, testWith } from '../support/outside.js'
import { zipOf } from '../support/sources.js'
import { filesUnder, lagoa } from '../support/workspace.js'

const SALES =
  'pedido_id,cliente_nome,valor,data_pedido\n1,Ana,10.50,2024-03-15 10:00:00\n2,Bia,x,2024-03-16\n,Caio,3,\n'
const SPEC_SCHEMA = {
  columns: [
    { name: 'pedido_id', target_type: 'BIGINT', nullable: false, order: 0 },
    { name: 'cliente_nome', target_type: 'TEXT', nullable: true, order: 1 },
    { name: 'valor', target_type: 'DECIMAL', nullable: true, order: 2 },
    { name: 'data_pedido', target_type: 'TIMESTAMP', nullable: true, order: 3 },
  ],
}
const typed = (types) => ({ columns: Object.entries(types).map(([name, target_type]) => ({ name, target_type })) })
const parquetsOf = (lakeDir) => filesUnder(lakeDir).filter((path) => path.endsWith('.parquet'))
const expectAudited = async (lakeDir) => expect((await auditLake(lakeDir)).findings).toEqual([])

test('one command makes an audited dataset, skips it next time, and drop removes it', async () => {
  const { file, lakeDir, rows } = desk()
  const path = file('Vendas São João.csv', 'Item;Preço\nbolo;R$ 12,50\n')
  const run = (...args) => lagoa([...args, '--lake', lakeDir])
  expect(run('ingest', path)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^bronze\/vendas_sao_joao: converted=1.*preco +DECIMAL/s),
  })
  expect(await rows('FROM bronze_vendas_sao_joao')).toEqual([['bolo', '12.50']])
  expect(run('lake', 'audit').stdout).toContain('APROVADO')
  expect(run('ingest', path).stdout).toContain('converted=0 skipped=1')
  expect(run('lake', 'drop', 'bronze')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('bronze/vendas_sao_joao'),
  })
  expect(run('lake', 'drop', 'bronze/vendas_sao_joao').stdout).toContain('1 row in 1 Parquet')
  expect([parquetsOf(lakeDir), existsSync(path)]).toEqual([[], true])
  expect(run('ingest', `${path}x`)).toMatchObject({ status: 1, stderr: expect.stringContaining('There is no file') })
})

describe('day after day', () => {
  test('a new file is added, a changed one replaces its rows, and each has its own spellings', async () => {
    const { add, rows, lakeDir } = desk()
    await add({ 'jan.csv': 'dia;valor\n15/01/2024;1.000,50\n' })
    await add({ 'fev.csv': 'Valor,DIA\n2.125,2024-02-01\n0.5,2024-02-02\n' })
    await add({ 'jan.csv': 'dia;valor\n02/01/2024;7\n' })
    expect(await rows('FROM bronze_t ORDER BY dia')).toEqual([
      ['2024-01-02', '7.000'],
      ['2024-02-01', '2.125'],
      ['2024-02-02', '0.500'],
    ])
    await expectAudited(lakeDir)
  })

  test('a declared type holds: a value that fails is null, counted and kept', async () => {
    const { add, rows, lakeDir } = desk()
    await add({ 'a.csv': 'id;n\na;1\n' }, { types: [{ name: 'n', target_type: 'BIGINT' }] })
    const { outcomes, kinds } = await add({ 'b.csv': 'id;n\nb;muitos\nc;007\n' })
    expect([outcomes[0].failedValues, kinds]).toEqual([{ n: 1 }, ['leading-zero', 'lossy-column']])
    expect(await rows('FROM bronze_t ORDER BY id')).toEqual([
      ['a', 1],
      ['b', null],
      ['c', 7],
    ])
    expect((await readRejects(join(lakeDir, 'bronze/t')).next()).value).toMatchObject({
      file: 'b.csv',
      line: 2,
      column: 'n',
      text: 'muitos',
    })
  })

  test('a missing and a new column are reported, and the new one is typed and saved', async () => {
    const { add, rows, lakeDir } = desk()
    await add({ 'a.csv': 'id;n\na;1\n' })
    const { warnings } = await add({ 'b.csv': 'id;quando\nb;15/01/2024\n' })
    expect(warnings).toMatchObject([
      { message: expect.stringContaining('lacks the column n') },
      { message: expect.stringContaining('new column quando') },
    ])
    expect(await rows('FROM bronze_t ORDER BY id')).toEqual([
      ['a', 1, null],
      ['b', null, '2024-01-15'],
    ])
    const saved = JSON.parse(readFileSync(join(lakeDir, 'bronze/t/.ingest.json'), 'utf8'))
    expect(saved.columns.map(({ target_type, nullable }) => [target_type, nullable])).toEqual([
      ['TEXT', true],
      ['BIGINT', true],
      ['DATE', true],
    ])
    expect((await add({ 'a.csv': 'id;n\na;1\n' })).outcomes).toMatchObject([{ kind: 'skipped' }])
  })

  test('--replace starts over, but only once the new rows are whole', async () => {
    const { add, rows, file, lakeDir } = desk()
    await add({ 'a.csv': 'id;n\na;1\n' }, { partitionBy: ['id'] })
    expect((await ingest([file('bad.csv', '')], { lakeDir, to: 'bronze/t', replace: true })).ok).toBe(false)
    expect(await rows()).toEqual([[1, 'a']])
    await add({ 'b.csv': 'n;m\nx;2\n' }, { replace: true })
    expect([await rows(), parquetsOf(lakeDir)]).toEqual([[['x', 2]], ['bronze/t/b.parquet']])
    await expectAudited(lakeDir)
  })

  test('a damaged file stops the whole run, and a dry run writes nothing', async () => {
    const { file, lakeDir } = desk()
    const good = file('a.csv', 'id;n\na;1\n')
    const cut = file('b.zip', (await zipOf({ 'b.csv': 'id;n\nb;2\n' })).subarray(0, 40))
    const { ok, datasets } = await ingest([good, cut], { lakeDir })
    expect([ok, datasets[0].outcomes]).toMatchObject([
      false,
      [{ kind: 'failed', error: { message: expect.stringContaining('b.zip') } }],
    ])
    expect((await ingest([good], { lakeDir, dryRun: true })).datasets[0].preview).toEqual([{ id: 'a', n: 1 }])
    expect(existsSync(lakeDir)).toBe(false)
  })

  test('files of one name in two folders both stay, and each later replaces only itself', async () => {
    const { add, rows } = desk()
    await add({ '2023/v.csv': 'id;n\na;1\n' })
    await add({ '2023/v.csv': 'id;n\na;1\n', '2024/v.csv': 'id;n\nb;2\n' })
    await add({ '2024/v.csv': 'id;n\nb;3\n' })
    expect(await rows('FROM bronze_t ORDER BY id')).toEqual([
      ['a', 1],
      ['b', 3],
    ])
  })

  test('a file that takes the place of another says so', async () => {
    const { add } = desk()
    await add({ '2023/v.csv': 'id;n\na;1\n' })
    expect((await add({ '2023/v.csv': 'id;n\nb;2\n' })).warnings).toMatchObject([
      { kind: 'replaced-file', message: expect.stringContaining('1 row') },
    ])
  })
})

describe('schema cast', () => {
  test('the example of the standard applies, and a null where none may be rejects its row', async () => {
    const { add, rows } = desk()
    const { outcomes } = await add({ 't.csv': SALES }, { schema: SPEC_SCHEMA })
    expect(outcomes).toMatchObject([{ rows: { read: 3, written: 2, rejected: 1 }, failedValues: { valor: 1 } }])
    expect(await rows()).toEqual([
      [1, 'Ana', '10.5000000000', '2024-03-15T10:00:00'],
      [2, 'Bia', null, '2024-03-16T00:00:00'],
    ])
    expect((await add({ 't.csv': SALES })).outcomes).toMatchObject([{ kind: 'skipped' }])
  })

  test('order, headers as names, and a column that the schema does not list', async () => {
    const { add, rows } = desk()
    const schema = {
      columns: [
        { name: 'Preço', target_type: 'decimal(9,2)', order: 1 },
        { name: 'ID', target_type: 'INTEGER', order: 0 },
      ],
    }
    const files = { 't.csv': 'preco;extra;id\n1.299,99;sim;1\n1.234;não;2\n1.5;sim;3000000000\n' }
    const { kinds, outcomes } = await add(files, { schema })
    expect([kinds[0], outcomes[0].failedValues]).toEqual(['new-column', { preco: 1, id: 1 }])
    expect(await rows()).toEqual([
      [1, '1299.99', true],
      [2, '1234.00', false],
      [null, null, true],
    ])
    expect((await add(files, { schema })).outcomes).toMatchObject([{ kind: 'skipped' }])
  })

  test('a declared schema takes -9999 for a number unless it says otherwise', async () => {
    const { add, rows } = desk()
    await add(
      { 't.csv': 'a;b\n-9999;-9999\n1;1\n' },
      {
        schema: {
          columns: [
            { name: 'a', target_type: 'BIGINT' },
            { name: 'b', target_type: 'BIGINT', null_tokens: ['-9999'] },
          ],
        },
      },
    )
    expect(await rows()).toEqual([
      [-9999, null],
      [1, 1],
    ])
  })

  test('convert changes only the columns that it names, and --type only one of those inferred', async () => {
    const { add, rows } = desk()
    const files = { 't.csv': 'a;b;c\n 1 ;2;03\n' }
    await add(files, { convert: typed({ b: 'BIGINT' }).columns })
    expect(await rows()).toEqual([[' 1 ', 2, '03']])
    await add(files, { types: typed({ c: 'BIGINT' }).columns, replace: true })
    expect(await rows()).toEqual([[1, 2, 3]])
    await expect(add(files, { types: typed({ d: 'TEXT' }).columns })).rejects.toThrow('no column d')
  })

  test('a type that stored rows of other files cannot take is refused, and not passed over', async () => {
    const { add, rows } = desk()
    await add({ 'a.csv': 'id;n\na;x\n', 'b.csv': 'id;n\nb;2\n' })
    await expect(add({ 'b.csv': 'id;n\nb;2\n' }, { types: typed({ n: 'BIGINT' }).columns })).rejects.toThrow(
      /n .*BIGINT/,
    )
    expect(await rows('FROM bronze_t ORDER BY id')).toEqual([
      ['a', 'x'],
      ['b', '2'],
    ])
  })

  test.each([
    [{ columns: [{ name: 'a', target_type: 'NUMBER' }] }, 'one of TEXT'],
    [{ columns: [{ name: 'a', target_type: 'TEXT', nulable: false }] }, 'unknown key "nulable"'],
    [{ columns: [{ name: 'a', target_type: 'DATE', format: 'DD/mm/YYYY' }] }, 'DD/mm/YYYY'],
    [typed({ a: 'TEXT', A: 'TEXT' }), 'as an earlier one does'],
    [{}, 'no list of columns'],
  ])('the schema %j is refused', async (schema, message) => {
    await expect(desk().add({ 't.csv': 'a;b\n1;2\n' }, { schema })).rejects.toThrow(message)
  })
})

test('the members of an archive are one dataset if they are one table, and otherwise several', async () => {
  const { file, lakeDir, rows } = desk()
  const path = file(
    'loja.zip',
    await zipOf({ 'clientes.csv': 'nome;uf\nAna;SP\n', 'v1.csv': 'id;valor\n1;2\n', 'v2.csv': 'ID;Valor\n2;2,5\n' }),
  )
  const { datasets } = await ingest([path], { lakeDir })
  expect(datasets.map(({ datasetId }) => datasetId)).toEqual(['loja-clientes', 'loja-v1'])
  expect(await rows('FROM bronze_loja_v1 ORDER BY id')).toEqual([
    [1, '2.00', 'v1.csv'],
    [2, '2.50', 'v2.csv'],
  ])
  expect(
    (await ingest([path], { lakeDir })).datasets.flatMap(({ outcomes }) => outcomes.map(({ kind }) => kind)),
  ).toEqual(['skipped', 'skipped'])
  await expectAudited(lakeDir)
})

test('a Shapefile named with all its siblings is read once, and layers with other fields stay apart', async () => {
  const { file, lakeDir, rows } = desk()
  const rivers = shapefile([pointShape(-35, -8)], { layer: 'rios' })
  await ingest(
    Object.entries(rivers).map(([name, content]) => file(name, content)),
    { lakeDir },
  )
  expect(await rows('SELECT nome FROM bronze_rios')).toEqual([['n0']])
  const schools = shapefile([pointShape(-36, -9)], { layer: 'escolas' })
  schools['escolas.dbf'].write('REDE', 32)
  const { datasets } = await ingest([file('mapa.zip', await zipOf({ ...rivers, ...schools }))], { lakeDir })
  expect(datasets.map(({ datasetId }) => datasetId).sort()).toEqual(['mapa-escolas', 'mapa-rios'])
})

describe('partitions', () => {
  const CITIES =
    'ano;cidade;uf;quando;n\n2023;São Paulo;SP;2023-05-01 10:00;1\n2024;Sao Paulo;SP;2024-05-01 10:00;2\n2024;;RJ;;3\n2024;../..;RJ;;4\n'

  testWith('python')('values that cannot name a folder are kept beside their slug, for every reader', async () => {
    const { add, lakeDir } = desk()
    const { partitionKeys } = await add({ 't.csv': CITIES }, { partitionBy: ['Ano', 'uf', 'cidade', 'quando'] })
    expect(partitionKeys).toEqual(['ano', 'uf', 'cidade_slug', 'quando_day'])
    expect(parquetsOf(lakeDir)[0]).toBe('bronze/t/ano=2023/uf=SP/cidade_slug=sao-paulo/quando_day=2023-05-01/t.parquet')
    const read =
      "import json, sys, pyarrow.dataset as ds\nprint(json.dumps(ds.dataset(sys.argv[1], partitioning='hive').to_table(['n', 'ano', 'uf', 'cidade']).sort_by('n').to_pydict()))"
    expect(runPython(read, join(lakeDir, 'bronze/t'))).toMatchObject({
      cidade: ['São Paulo', 'Sao Paulo', null, '../..'],
      uf: ['SP', 'SP', 'RJ', 'RJ'],
    })
    await expectAudited(lakeDir)
  })

  test('they are remembered, and a run that cannot keep to them says what to do', async () => {
    const { add, file, lakeDir } = desk()
    await add({ 'a.csv': 'uf;n\nSP;1\n' }, { partitionBy: ['uf'] })
    await add({ 'b.csv': 'uf;n\nRJ;1\n' })
    expect(parquetsOf(lakeDir)).toEqual(['bronze/t/uf=RJ/b.parquet', 'bronze/t/uf=SP/a.parquet'])
    await expect(add({ 'b.csv': 'uf;n\nRJ;1\n' }, { partitionBy: ['n'] })).rejects.toThrow(
      'partitioned by uf, not by n',
    )
    await expect(ingest([file('c.csv', 'uf;n\nSão Paulo;1\n')], { lakeDir, to: 'bronze/t' })).rejects.toMatchObject({
      hint: expect.stringContaining('`replace`'),
    })
  })
})

test('a first row that may be data is doubted once, by its flag, although inference has named the columns', () => {
  const { file, lakeDir } = desk()
  const { stdout } = lagoa(['ingest', file('t.csv', 'Ana;Santos\nRui;Itu\n'), '--lake', lakeDir])
  expect(stdout.match(/could be data\. If it is, set --header-row to 0/g)).toHaveLength(1)
})

test.each(['FLOAT', 'texto', 'DECIMAL(5,9)', 'DECIMAL(50,2)', 'DECIMAL(18 2)', ''])(
  '--type valor=%s is refused in the words of the flag, with the types that there are',
  (type) => {
    const { file, lakeDir } = desk()
    const { status, stderr } = lagoa([
      'ingest',
      file('a.csv', 'id;valor\n1;2\n'),
      '--lake',
      lakeDir,
      '--type',
      `valor=${type}`,
    ])
    expect(status).toBe(2)
    expect(stderr).toContain(`--type valor=${type} does not name a valid type.\n  The types are TEXT, BIGINT`)
    expect(existsSync(lakeDir)).toBe(false)
  },
)
