import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openTables } from '../../lib/tables/formats/open-tables.js'
import { samples, testWith } from '../support/outside.js'
import { convert, latin1, refusal } from '../support/reading.js'
import { put, tempDir } from '../support/workspace.js'

const seen = ({ names, rows }) => [names, ...rows].map((row) => row.join('|')).join(' / ')
const said = ({ warnings }) => warnings.map(({ message }) => message).join('\n')

testWith('samples')('every text sample has its header found, and keeps every row', async () => {
  const expected = JSON.parse(readFileSync(join(samples, 'expected.json'), 'utf8'))
  const texts = Object.entries(expected.files ?? expected).filter(([, facts]) => 'lines_before_header' in facts)
  expect(texts.length).toBeGreaterThan(15)
  for (const [path, facts] of texts) {
    const table = await convert(readFileSync(join(samples, path)), { name: path.split('/').at(-1) })
    const headers = JSON.parse(table.footer['lagoa.headers'])[0].map(({ header }) => header)
    expect([path, table.counts.written, table.counts.dropped.preamble ?? 0, headers.length]).toEqual([
      path,
      facts.rows,
      facts.lines_before_header,
      facts.columns,
    ])
    expect(headers).toEqual(facts.header ? facts.column_names : headers.map((_, at) => `column${at}`))
    // ANAC's one line above its header is only a date.
    expect(table.warned.includes('doubtful-header'), path).toBe(!facts.header || facts.lines_before_header > 1)
  }
})

test.each([
  ['UF:;SP\nALTITUDE:;609,33\nCODIGO:;A713\nDia;Chuva;Vento;\n2024/01/01;0;,5;\n', 'dia|chuva|vento / 2024/01/01|0|,5'],
  ['Vendas;;\nEmitido em:;01/02/2024;\n;;\nLoja;Itens;Soma\nA;1;2\n', 'loja|itens|soma / A|1|2'],
  ['Período:;2024\nLoja;Itens\nA;1\nB;2\n', 'loja|itens / A|1 / B|2'],
  ['Vendas, por loja\nLoja,Itens,Soma\nA,1,2\n', 'loja|itens|soma / A|1|2'],
  [';Vendas;\nLoja;Itens;Soma\nA;1;2\n', 'loja|itens|soma / A|1|2'],
  ['Vendas\nLoja;Itens\nA;1;\nB;2;\n', 'loja|itens / A|1 / B|2'],
  ['"0111301";"Arroz"\n"0111302";"Milho"\n', 'column0|column1 / 0111301|Arroz / 0111302|Milho'],
  ['Cereais\n1;Arroz\n2;Milho\n', 'column0|column1 / 1|Arroz / 2|Milho'],
  ['1;;\n2;Milho;x\n3;Soja;y\n', 'column0|column1|column2 / 1|| / 2|Milho|x / 3|Soja|y'],
  ['A00;Cólera\nA01;Tifo\n', 'column0|column1 / A00|Cólera / A01|Tifo'],
  ['Santos;SP\nItu;SP\n', 'column0|column1 / Santos|SP / Itu|SP'],
  ['NA;1\n7;2\n', 'column0|column1 / NA|1 / 7|2'],
  ['2023;10\n2024;20\n', 'column0|column1 / 2023|10 / 2024|20'],
  ['00012\n00013\n', 'column0 / 00012 / 00013'],
  ['Ana;Santos\nRui;Itu\n', 'ana|santos / Rui|Itu'],
  ['safra;1;2;3\n2020;5;9;7\n', 'safra|1|2|3 / 2020|5|9|7'],
])('%j is read by a guess that names the option', async (text, table) => {
  const result = await convert(text)
  expect([seen(result), result.counts.rejected]).toEqual([table, 0])
  expect(said(result)).toContain('headerRow')
})

test.each([
  ['Nome;Cidade\nAna;Santos\n', 'nome|cidade / Ana|Santos'],
  ['Loja;01/2024;02/2024\nA;1;2\n', 'loja|01_2024|02_2024 / A|1|2'],
  [',peso\n0,3.5\n1,4\n', 'column0|peso / 0|3.5 / 1|4'],
  ['Loja;Soma\nA;R$ 1,00\n', 'loja|soma / A|R$ 1,00'],
])('%j leaves no doubt', async (text, table) => {
  const result = await convert(text)
  expect([seen(result), said(result)]).toEqual([table, ''])
})

test.each([
  ['Ana;Santos\nRui;Itu\n', { headerRow: 0 }, 'column0|column1 / Ana|Santos / Rui|Itu'],
  ['sep=,\na,b\n', { headerRow: 0 }, 'column0|column1 / a|b'],
  ['1;2\n3;4\n', { headerRow: 1 }, '1|2 / 3|4'],
  ['"Nota;x\n\na,b\n1,"2"\n', { headerRow: 3 }, 'a|b / 1|2'],
  [`${'nota;;x\n'.repeat(20_000)}a;b\n1;2\n`, { headerRow: 20_001 }, 'a|b / 1|2'],
  ['a;b\n1;2\n', { headerRow: 1, columns: ['x', 'y'] }, 'x|y / 1|2'],
  [
    'T\nUF;2023;;Fim\n;Área;Peso;\nSP;1;2;3\n',
    { headerRow: 2, headerRows: 2 },
    'uf|2023_area|2023_peso|fim / SP|1|2|3',
  ],
  ['a;b\n\n1;2\n', { headerRows: 2 }, 'a|b / 1|2'],
])('options settle it (%#)', async (text, read, table) => {
  const result = await convert(text, { read })
  expect([seen(result), said(result)]).toEqual([table, ''])
})

test('lines keep their numbers below a declared header, which must exist', async () => {
  const { rejects } = await convert('T\na;b\nc;d\n1;2\n3\n', { read: { headerRow: 2, headerRows: 2 } })
  expect(rejects).toMatchObject([{ line: 5, text: '3' }])
  for (const headerRow of [2, 9])
    expect(await refusal('T\n\na;b\n1;2\n', { read: { headerRow } })).toContain(`no header at line ${headerRow}`)
})

test('quotes that are text or never close lose no row, and the option is named', async () => {
  const text = 'id;nome;uf\n1;"ALFA" S.A.;SP\n2;"BETA;RJ\n3;"A" e "B";MG\n'
  const guessed = await convert(text)
  expect(guessed.rows.map(([id, , uf]) => id + uf)).toEqual(['1SP', '2RJ', '3MG'])
  expect(said(guessed)).toContain('`quoting` "none"')
  const declared = await convert(text, { read: { quoting: 'none' } })
  expect(declared.rows.map(([, name]) => name)).toEqual(['"ALFA" S.A.', '"BETA', '"A" e "B"'])
})

test('a table tells what was detected', async () => {
  const path = put(tempDir(), 'a.csv', latin1('Relatório\n\nuf|total\nSP|1\n'))
  const detected = []
  for await (const { table } of openTables(path, { read: {}, isKnown: () => false })) detected.push(table.detected)
  expect(detected).toEqual([
    {
      format: 'delimited',
      encoding: 'windows-1252',
      separator: '|',
      quoting: 'standard',
      titles: ['Relatório'],
      headerRow: 3,
    },
  ])
})

test('lastRow drops and counts the lines below it, across blocks', async () => {
  const text = `T\na;b\n${'1;2\n'.repeat(5000)}Total;9\nFonte`
  const { counts } = await convert(text, { read: { lastRow: 2002 }, rowGroupBytes: 3000 })
  expect(counts).toMatchObject({ written: 2000, rejected: 0, dropped: { preamble: 1, after_last_row: 3002 } })
})
