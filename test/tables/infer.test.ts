import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { inferSchema } from '../../dist/index.js'
import { desk } from '../support/ingests.js'
import { lagoa } from '../support/workspace.js'

const column = (name, values, separator = ';') =>
  [`k${separator}${name}`, ...values.map((value) => `x${separator}"${value}"`)].join('\n')

test.each([
  ['n', ['1', '-20', '+3'], 'BIGINT', [1, -20, 3]],
  ['n', ['1.234.567', '12'], 'BIGINT', [1234567, 12]],
  ['n', ['1.234,56', ',5', '-3'], 'DECIMAL', ['1234.56', '0.50', '-3.00']],
  ['n', ['1,234.56', '7'], 'DECIMAL', ['1234.56', '7.00']],
  [
    'n',
    ['R$ 1.234,56', '-R$ 2', 'R$\u00a0-3,1', '(R$ 4,00)', '5'],
    'DECIMAL',
    ['1234.56', '-2.00', '-3.10', '-4.00', '5.00'],
  ],
  ['n', [' R$ 1.234,56 ', ' R$ -   ', '-R$ 2,00'], 'DECIMAL', ['1234.56', '0.00', '-2.00']],
  ['n', ['1 234,5', '2,25'], 'DECIMAL', ['1234.50', '2.25']],
  ['n', ['12,5%', '3 %'], 'DOUBLE', [12.5, 3]],
  ['n', ['12%', '0,12'], 'TEXT', ['12%', '0,12']],
  ['n', ['R$ 1', 'US$ 1'], 'TEXT', ['R$ 1', 'US$ 1']],
  ['n', [',5', '0,125'], 'DOUBLE', [0.5, 0.125]],
  ['n', ['1,5e-3', '2'], 'DOUBLE', [0.0015, 2]],
  ['n', ['12E345', '2'], 'TEXT', ['12E345', '2']],
  ['preco', ['5,999', '6,1'], 'DECIMAL', ['5.999', '6.100']],
  ['n', ['0,1234567890123456789'], 'DECIMAL', ['0.1234567890123456789']],
  ['n', ['12345678901234567890', '1'], 'TEXT', ['12345678901234567890', '1']],
  ['n', ['1.299,99', '1.234', '1.5'], 'TEXT', ['1.299,99', '1.234', '1.5']],
  ['n', ['1', 'NA', '-', 'N/D', '', 'null'], 'BIGINT', [1, null, null, null, null, null]],
  ['n', ['21,5', '-9999'], 'DOUBLE', [21.5, -9999]],
  ['n', ['-9999', '-12000', '5'], 'BIGINT', [-9999, -12000, 5]],
  ['valor', ['10,50', '-9999,00'], 'DECIMAL', ['10.50', '-9999.00']],
  ['data_nascimento', ['20/07/35', '20/07/05'], 'DATE', ['1935-07-20', '2005-07-20']],
  ['latitude', ['-23.550', '-22.906'], 'DOUBLE', [-23.55, -22.906]],
  ['regiao', ['NO', 'NO'], 'TEXT', ['NO', 'NO']],
  ['sistema', ['SIM', 'SIM'], 'TEXT', ['SIM', 'SIM']],
  ['item', ['1.1', '1.10'], 'TEXT', ['1.1', '1.10']],
  ['competencia', ['10.2020', '11.2020'], 'TEXT', ['10.2020', '11.2020']],
  ['valor', ['1234,56', '1,5E+03', '0,1'], 'DECIMAL', ['1234.56', '1500.00', '0.10']],
  ['n', ['15/mar/2024', '1/dez/2023'], 'DATE', ['2024-03-15', '2023-12-01']],
  ['n', ['15 de março de 2024'], 'DATE', ['2024-03-15']],
  ['n', ['15/03/2024', '31/02/2024'], 'TEXT', ['15/03/2024', '31/02/2024']],
  ['n', ['15/03/2024 10:00', '15/03/2024 25:00'], 'TEXT', ['15/03/2024 10:00', '15/03/2024 25:00']],
  ['n', ['BR', 'NA'], 'TEXT', ['BR', 'NA']],
  ['cod_ibge', ['3550308.0', '', '35'], 'TEXT', ['3550308', null, '35']],
  ['cod_ibge', ['3550308', 'NA', '-', '0'], 'TEXT', ['3550308', null, null, '0']],
  ['cod_pais', ['BR', 'NA'], 'TEXT', ['BR', 'NA']],
  ['cod_conta', ['10.0', '10.1'], 'TEXT', ['10.0', '10.1']],
  ['n', ['000001234,50', '-000000010,00'], 'DECIMAL', ['1234.50', '-10.00']],
  ['n', ['0101.21', '0102.29'], 'TEXT', ['0101.21', '0102.29']],
  ['n', ['10', '007'], 'TEXT', ['10', '007']],
  ['n', ['+5511987654321'], 'TEXT', ['+5511987654321']],
  ['n', ['Sim', 'NÃO', 'nao', ''], 'BOOLEAN', [true, false, false, null]],
  ['n', ['S', 'N'], 'TEXT', ['S', 'N']],
  ['n', ['15/03/2024', '1/4/2024'], 'DATE', ['2024-03-15', '2024-04-01']],
  ['n', ['03/15/2024', '04/01/2024'], 'DATE', ['2024-03-15', '2024-04-01']],
  ['n', ['15.03.2024', '00/00/0000'], 'DATE', ['2024-03-15', null]],
  ['n', ['05/03/2024', '13/03/2024', '00/00/0000', '  /  /    '], 'DATE', ['2024-03-05', '2024-03-13', null, null]],
  ['n', ['05/03/2024', '13/03/2024', '00/01/1900', '__/__/____'], 'DATE', ['2024-03-05', '2024-03-13', null, null]],
  ['n', ['1\u00a0', '\u00a0', '-\u00a0'], 'BIGINT', [1, null, null]],
  ['n', ['15/03/24'], 'DATE', ['2024-03-15']],
  ['n', ['2024/03/15'], 'DATE', ['2024-03-15']],
  ['n', ['20240315', '19991231', '0', '00000000'], 'DATE', ['2024-03-15', '1999-12-31', null, null]],
  ['n', ['05032024', '31121999'], 'DATE', ['2024-03-05', '1999-12-31']],
  ['n', ['20240315', '20241350'], 'BIGINT', [20240315, 20241350]],
  ['pedido_id', ['20240101', '20240102'], 'BIGINT', [20240101, 20240102]],
  ['n', ['15/03/2024', '2024-03-16'], 'TEXT', ['15/03/2024', '2024-03-16']],
  ['n', ['15/03/2024', '03/15/2024'], 'TEXT', ['15/03/2024', '03/15/2024']],
  [
    'n',
    ['15/03/2024 8:30', '16/03/2024', '17/03/2024 10:00:01.5'],
    'TIMESTAMP',
    ['2024-03-15T08:30:00', '2024-03-16T00:00:00', '2024-03-17T10:00:01.5'],
  ],
  [
    'n',
    ['2024-03-15T23:30:00-03:00', '2024-03-15T10:00Z'],
    'TIMESTAMP',
    ['2024-03-16T02:30:00Z', '2024-03-15T10:00:00Z'],
  ],
  ...['CPF', 'cnpj_basico', 'CEP', 'Cód. IBGE', 'cnae', 'CBO2002', 'CO_NCM'].map((name) => [
    name,
    ['12345'],
    'TEXT',
    ['12345'],
  ]),
  ['qtd_cnpj', ['12345'], 'BIGINT', [12345]],
  ['documento', ['52998224725', '11144477735'], 'TEXT', ['52998224725', '11144477735']],
  ['documento', ['11222333000181', '12ABC34501DE35'], 'TEXT', ['11222333000181', '12ABC34501DE35']],
  ['lugar', ['3550308', '3304557', '5300108'], 'TEXT', ['3550308', '3304557', '5300108']],
  ['habitantes', ['3550309', '3304551', '5300102'], 'BIGINT', [3550309, 3304551, 5300102]],
])('%s %j is %s', async (name, values, type, stored) => {
  const { add, rows } = desk()
  const { schema, outcomes } = await add({ 't.csv': column(name, values) }, { read: { headerRow: 1 } })
  expect(schema.columns[1].target_type).toBe(type)
  expect((await rows()).map((row) => row[1])).toEqual(stored)
  expect(outcomes[0].failedValues).toEqual({})
})

test.each([
  ['1.234', ';', 1234, '`decimalMark` "."', { decimalMark: '.' }, 1.234],
  ['1.234', ',', 1.234, '`decimalMark` ","', { decimalMark: ',' }, 1234],
  ['03/04/2024', ';', '2024-04-03', '`dateOrder` mdy', { dateOrder: 'mdy' }, '2024-03-04'],
])(
  '%s alone, with %s, says how it was read and what changes that',
  async (value, separator, taken, flag, options, other) => {
    const { add, rows } = desk()
    const files = { 't.csv': column('n', [value], separator) }
    expect((await add(files)).warnings).toMatchObject([{ message: expect.stringContaining(flag) }])
    expect(await rows()).toEqual([['x', taken]])
    expect((await add(files, options)).warnings).toEqual([])
    expect(await rows()).toEqual([['x', other]])
  },
)

test('another column of the file settles the mark and the order', async () => {
  const { add, rows } = desk()
  const { warnings } = await add({ 't.csv': 'a;b;c;d\n1.234;0.5;03/04/2024;12/31/2024\n' })
  expect(warnings).toEqual([])
  expect(await rows()).toEqual([[1.234, 0.5, '2024-03-04', '2024-12-31']])
})

test('a sample can miss a late value, which --full and ingest never do', async () => {
  const { add, rows, file } = desk()
  const content = `id;n;\n${Array.from({ length: 300_000 }, (_, row) => `${row};${row};\n`).join('')}1;late;note\n`
  const path = file('t.csv', content)
  expect(await inferSchema([path])).toMatchObject({
    columns: [{}, { target_type: 'BIGINT' }],
    tables: [{ complete: false }],
  })
  expect((await inferSchema([path], { full: true })).columns[1].reason).toContain('"late"')
  expect((await add({ 't.csv': content })).kinds).toContain('mixed-column')
  expect(await rows('SELECT count(n), max(n), max(column2) FROM bronze_t')).toEqual([[300_001, 'late', 'note']])
})

test('schema infer describes the file, and its JSON is a schema that ingest takes', async () => {
  const { file, lakeDir, rows } = desk()
  const path = file(
    't.csv',
    Buffer.from('Relatório de vendas\n\nRegião;Valor (%);Valor ($)\nSul;1,5;2\nNorte;2,5;3\n', 'latin1'),
  )
  expect(lagoa(['schema', 'infer', path]).stdout).toMatch(
    /encoding windows-1252, separator ";".*header row 3[\s\S]*regiao +TEXT +Sul \| Norte/,
  )
  const { stdout } = lagoa(['schema', 'infer', path, '--json'])
  expect(JSON.parse(stdout).columns[1]).toMatchObject({
    name: 'valor',
    target_type: 'DECIMAL',
    nullable: true,
    order: 1,
    decimal_mark: ',',
  })
  expect(lagoa(['ingest', path, '--lake', lakeDir, '--schema', file('s.json', stdout)]).status).toBe(0)
  file('t.csv', 'Valor ($);Valor (%);Região\n2;1,5;Sul\n')
  lagoa(['ingest', path, '--lake', lakeDir])
  expect(await rows()).toEqual([['Sul', '1.50', 2]])
})

test('remarks come with their messages, which a schema may hold and a dataset never stores', async () => {
  const { add, file, lakeDir } = desk()
  const content = 'nome;n;dia;mes\nAna;1;01/02/2024;01/jan/2024\nBia;x;03/04/2024;01/fev/2024\n'
  const schema = JSON.parse(JSON.stringify(await inferSchema([file('t.csv', content)])))
  expect(schema.columns).toMatchObject([
    { reason: 'text', reasonMessage: { id: 'infer.text' } },
    { reasonMessage: { id: 'infer.mostly' } },
    { ambiguityMessage: { id: 'infer.ambiguous-date' } },
    { reasonMessage: { id: 'infer.dates' } },
  ])
  const { warnings } = await add({ 't.csv': content })
  expect(warnings.filter(({ kind }) => kind === 'mixed-column')).toMatchObject([
    { id: 'ingest.mixed-column', params: { column: 'n' } },
  ])
  expect(readFileSync(join(lakeDir, 'bronze/t/.ingest.json'), 'utf8')).not.toMatch(/reason|ambiguity/)
  expect((await add({ 't.csv': content }, { schema, replace: true })).kinds).not.toContain('mixed-column')
})

test('no value fails the type that was inferred from it', async () => {
  const piece = fc.constantFrom(...'1 23 456 0 00 . . , , - + ( ) % e / :'.split(' '), ' ', 'R$', '2024', '12')
  const value = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(''))
  const columns = fc.sample(fc.array(value, { minLength: 1, maxLength: 2 }), {
    seed: Number(process.env.LAGOA_SEED ?? 4),
    numRuns: 6000,
  })
  const lines = [columns.map((_, at) => `c${at}`), ...[0, 1].map((row) => columns.map((values) => values[row] ?? ''))]
  const { outcomes, types } = await desk().add(
    { 't.csv': lines.map((cells) => cells.join(';')).join('\n') },
    { read: { headerRow: 1, separator: ';' } },
  )
  expect(Object.keys(outcomes[0].failedValues).map((name) => [types[name], columns[name.slice(1)]])).toEqual([])
  expect(Object.values(types).filter((type) => type !== 'TEXT').length).toBeGreaterThan(300)
})
