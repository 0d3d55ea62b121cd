// What a spreadsheet shows its user, and a plain reading of its cells would get wrong.
import { describe, expect, test } from 'vitest'
import { ingest, undoDataset } from '../../dist/index.js'
import { desk } from '../support/ingests.js'
import { testWith } from '../support/outside.js'
import { odsOf, savedByPython, sheetXml, xlsxOf, zipOf } from '../support/workbooks.js'

const ROWS = [
  ['nome', 'uf', 'valor'],
  ['a', 'SP', 10],
  ['b', 'RJ', 20],
  ['c', 'SP', 35],
]
const RAISED = '<r><t>548</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r>'
const withRow = (row, options?) => xlsxOf({ Dados: sheetXml([...ROWS, row]) }, options)
const pageWith = (cell) =>
  `<html><table>${ROWS.map((row) => `<tr><td>${row.join('<td>')}`).join('')}<tr><td>d<td>RJ${cell}</table></html>`
const SUBTOTAL = { attributes: '', xml: '<f>SUBTOTAL(9,C2:C4)</f><v>45</v>' }

const odsCell = (value) =>
  typeof value === 'number'
    ? `<table:table-cell office:value-type="float" office:value="${value}"/>`
    : value.startsWith('<')
      ? value
      : `<table:table-cell><text:p>${value}</text:p></table:table-cell>`
const odsTable = (name, rows, style = '') =>
  `<table:table table:name="${name}" table:style-name="${style}">${rows.map((row) => `<table:table-row>${row.map(odsCell).join('')}</table:table-row>`).join('')}</table:table>`
const ODS_STYLES = `<style:style style:name="T1"><style:text-properties style:text-position="33% 58%"/></style:style>
  <style:style style:name="T2"><style:text-properties style:text-position="0% 100%"/></style:style>
  <style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>`
const odsWith = (...row) => odsOf(ODS_STYLES + odsTable('Dados', [...ROWS, row]))
const odsSpan = (style) =>
  `<table:table-cell><text:p>548<text:span text:style-name="${style}">1</text:span></text:p></table:table-cell>`

const xmlCell = (value) =>
  String(value).startsWith('<')
    ? value
    : `<Cell><Data ss:Type="${typeof value === 'number' ? 'Number' : 'String'}">${value}</Data></Cell>`
const xmlSheet = (name, rows, options = '') =>
  `<Worksheet ss:Name="${name}"><Table>${rows.map((row) => `<Row>${row.map(xmlCell).join('')}</Row>`).join('')}</Table>${options}</Worksheet>`
const xmlOf = (sheets) => `<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">${sheets}</Workbook>`
const xmlWith = (...row) => xmlOf(xmlSheet('Dados', [...ROWS, row]))

test.each([
  ['a nameless subtotal under a filter', 'xlsx', () => withRow([null, null, SUBTOTAL]), 65],
  ['a named one', 'xlsx', () => withRow(['Total', null, SUBTOTAL]), 65],
  [
    'a raised digit',
    'xlsx',
    () => withRow(['d', 'RJ', { attributes: 't="s"', xml: '<v>0</v>' }], { strings: [RAISED] }),
    613,
  ],
  [
    'an inline one',
    'xlsx',
    () => withRow(['d', 'RJ', { attributes: 't="inlineStr"', xml: `<is>${RAISED}</is>` }]),
    613,
  ],
  [
    'a company called Total, and a formula that numbers the rows',
    'xlsx',
    () => withRow(['Posto Total', { xml: '<f>SUBTOTAL(3,$A$2:A5)</f><v>4</v>' }, 7]),
    72,
  ],
  ['a raised digit in an ods', 'ods', () => odsWith('d', 'RJ', odsSpan('T1')), 613],
  ['a digit in another font', 'ods', () => odsWith('d', 'RJ', odsSpan('T2')), 5546],
  [
    'a subtotal in an ods',
    'ods',
    () =>
      odsWith(
        '',
        '',
        '<table:table-cell table:formula="of:=SUBTOTAL(9;[.C2:.C4])" office:value-type="float" office:value="45"/>',
      ),
    65,
  ],
  ["a raised digit in Excel's XML", 'xls', () => xmlWith('d', 'RJ', '548<Sup>1</Sup>'), 613],
  [
    'a subtotal there',
    'xls',
    () => xmlWith('', '', '<Cell ss:Formula="=SUBTOTAL(9,R[-3]C:R[-1]C)"><Data ss:Type="Number">45</Data></Cell>'),
    65,
  ],
  ['a deletion that is never closed', 'xls', () => pageWith('<td>1<del>0<tr><td>e<td>SP<td>2'), 68],
  ['a raised (1)', 'xls', () => pageWith('<td>548<sup>(1)</sup>'), 613],
  ['one on a page', 'xls', () => pageWith('<td>548<sup>1</sup>'), 613],
  ['a deleted number', 'xls', () => pageWith('<td><del>100</del><br>120'), 185],
  ['an unseen sort key', 'xls', () => pageWith('<td><span style="display:none"><b>0</b>200</span>200'), 265],
  ['an exact value behind a rounded one', 'xls', () => pageWith('<td x:num="1234.5">1,23E+03'), 1299.5],
])('the sum is right with %s', async (_, extension, content, sum) => {
  const { add, rows } = desk()
  await add({ [`t.${extension}`]: await content() })
  expect(await rows('SELECT sum(valor)::double FROM bronze_t')).toEqual([[sum]])
})

test('a raised digit leaves a name, and stays on a unit', async () => {
  const { add, rows } = desk()
  const cells = [
    ['Campinas<sup>2</sup>', 'Campinas'],
    ['Campinas <sup>1,4</sup> (SP)', 'Campinas (SP)'],
    ['AM<sup>3</sup>', 'AM'],
    ['Lote 5<sup>1</sup>', 'Lote 5'],
    ['m<sup>2</sup>', 'm²'],
    ['hab/km<sup>2</sup>', 'hab/km²'],
    ['10<sup>3</sup> m<sup>3</sup>', '10³ m³'],
    ['kg ha<sup>-1</sup>', 'kg ha-1'],
    ['R<sup>2</sup>', 'R²'],
    ['Emissão de CO²', 'Emissão de CO²'],
    ['SÃO PAULO¹ ²', 'SÃO PAULO'],
  ]
  const body = cells.map(([cell], at) => `<tr><td>${cell}<td>${at}<td>1`).join('')
  const { types } = await add({
    't.xls': `<html><table><tr><th>nome<sup>1</sup><th>n<th>Área (km<sup>2</sup>)${body}</table></html>`,
  })
  expect(Object.keys(types)).toEqual(['nome', 'n', 'area_km2'])
  expect((await rows('SELECT nome FROM bronze_t ORDER BY n')).flat()).toEqual(cells.map(([, stored]) => stored))
})

describe('under a declared exact type', () => {
  const NOISE = [
    ['0.30000000000000004', '0.30'],
    ['1234.5600000000002', '1234.56'],
    ['-99.99999999999999', '-100.00'],
    ['0.0100000000093132', '0.01'],
    ['5.551115123125783e-17', '0.00'],
    ['123456789012.34001', '123456789012.34'],
  ]
  const REAL = ['0.3333333333333333', '0.300000001', '2.6751'].map((text) => [text, null])
  const csv = (texts) => `id,v\n${texts.map((text, at) => `${at},${text}\n`).join('')}`
  const json = (texts) => `[${texts.map((text, at) => `{"id":${at},"v":${text}}`)}]`
  const book = (texts) => xlsxOf({ Dados: sheetXml([['id', 'v'], ...texts.map((text, at) => [at, Number(text)])]) })
  const [DECIMALS, RANGE] = ['more decimals than', 'outside the range of']

  test.each([
    ['csv', 'DECIMAL(14,2)', csv, [...NOISE, ...REAL], DECIMALS],
    ['json', 'DECIMAL(38,2)', json, [...NOISE, ...REAL], DECIMALS],
    [
      'csv',
      'DECIMAL(4,2)',
      csv,
      [
        ['9.999999999999998', '10.00'],
        ['100.5', null],
        ['99.99999999999999', null],
      ],
      RANGE,
    ],
    [
      'csv',
      'DECIMAL(38,2)',
      csv,
      [
        ['99999999999999999999.9999999999', '100000000000000000000.00'],
        ['99999999999999999999.99001', null],
      ],
      DECIMALS,
    ],
    [
      'csv',
      'BIGINT',
      csv,
      [
        ['2.9999999999999996', '3'],
        ['5.551115123125783e-17', '0'],
        ['1e+05', '100000'],
        ['1.25e+07', '12500000'],
        ['1.5', null],
      ],
      DECIMALS,
    ],
    [
      'xlsx',
      'BIGINT',
      book,
      [
        ['2.9999999', '3'],
        ['1.5', null],
      ],
      DECIMALS,
    ],
    [
      'csv',
      'BIGINT',
      csv,
      [
        ['7', '7'],
        ['1.23457E+13', null],
      ],
      '1.23457E+13',
    ],
    ['xlsx', 'DECIMAL(14,2)', book, [...NOISE, [String(1 / 3), '0.33'], ['-2.675', '-2.68'], ['1e13', null]], RANGE],
  ])(
    'a double in %s loses its noise as %s, and a failure names its cause',
    async (extension, type, save, cases, cause) => {
      const { add, rows } = desk()
      const { warnings } = await add(
        { [`t.${extension}`]: await save(cases.map(([text]) => text)) },
        { types: [{ name: 'v', target_type: type }] },
      )
      expect((await rows('SELECT v::VARCHAR FROM bronze_t ORDER BY id')).flat()).toEqual(
        cases.map(([, stored]) => stored),
      )
      expect(warnings.map(({ message }) => message).join()).toContain(cause)
    },
  )
})

test('a subtotal that has only the name of its group is no row, and a formula that does not add up is one', async () => {
  const subtotal = (range, value) => ({ xml: `<f>SUBTOTAL(9,${range})</f><v>${value}</v>` })
  const { add, rows } = desk()
  const groups = [
    ['Saúde', 'a', 10],
    ['Saúde', 'b', 20],
    ['Saúde', null, subtotal('C2:C3', 30)],
    ['Obras', 'c', 15],
    ['Obras', null, subtotal('C5:C5', 15)],
  ]
  await add({
    't.xlsx': await xlsxOf({
      Dados: sheetXml([ROWS[0], ...groups, ['Cultura', 'd', 2], ['Outros', 'e', subtotal('Gastos[valor]', 100)]]),
    }),
  })
  expect(await rows('SELECT sum(valor)::int FROM bronze_t')).toEqual([[147]])
})

test('a hidden sheet joins a visible one only when asked to, and the answer lasts', async () => {
  const { add, rows, file, lakeDir } = desk()
  const sheets = { Dados: sheetXml(ROWS), Rascunho: sheetXml([ROWS[0], ['x', 'AC', 1]]) }
  const hiding = (xml) => xml.replace('name="Rascunho"', '$& state="hidden"')
  const book = await xlsxOf(sheets, { respell: hiding })
  await expect(ingest([file('t.xlsx', book)], { lakeDir })).rejects.toThrow('the hidden sheet "Rascunho"')
  await add({ 't.xlsx': book }, { read: { hiddenSheets: 'read' } })
  expect(await rows('SELECT sum(valor)::int FROM bronze_t')).toEqual([[66]])
  await add({ 't.xlsx': book }, { read: { hiddenSheets: 'skip' } })
  const next = { Fev: sheetXml([ROWS[0], ['y', 'PA', 100]]), Rascunho: sheets.Rascunho }
  await add({ 'fev.xlsx': await xlsxOf(next, { respell: hiding }) })
  expect(await rows('SELECT sum(valor)::int FROM bronze_t')).toEqual([[165]])
})

test('a date keeps its spelling beside its day number', async () => {
  const { add } = desk()
  const page =
    '<html><table><tr><th>dia<th>n<tr><td x:num="45366">15.03.2024<td>1<tr><td x:num="45356">05.03.2024<td>2</table></html>'
  expect((await add({ 't.xls': page })).types.dia).toBe('DATE')
})

testWith('excel')('a raised digit of an xls is a footnote, and its subtotal is no row', async () => {
  const book = savedByPython(`import xlwt
book = xlwt.Workbook(); sheet = book.add_sheet('Dados')
for r, row in enumerate(${JSON.stringify([...ROWS, ['d', 'RJ'], ['e', 'SP']])}):
    for c, value in enumerate(row): sheet.write(r, c, value)
sheet.write_rich_text(4, 2, ['548', ('1', xlwt.easyfont('escapement superscript'))])
sheet.write_rich_text(5, 2, ['10', ('00', xlwt.easyfont('bold on'))])
sheet.write(6, 2, xlwt.Formula('SUBTOTAL(9;C2:C4)'))`)
  // xlwt stores no formula's result.
  const result = book.indexOf(Buffer.from('030000000000ffff', 'hex'))
  book.writeDoubleLE(45, result)
  const { add, rows } = desk()
  await add({ 't.xls': book })
  expect(await rows('SELECT sum(valor)::int FROM bronze_t')).toEqual([[1613]])
})

test.each([
  ['ods', () => odsOf(ODS_STYLES + odsTable('Rascunho', [ROWS[0], ['x', 'AC', 1]], 'ta2') + odsTable('Dados', ROWS))],
  [
    'xls',
    () =>
      xmlOf(
        xmlSheet(
          'Rascunho',
          [ROWS[0], ['x', 'AC', 1]],
          '<WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions>',
        ) + xmlSheet('Dados', ROWS),
      ),
  ],
])('a hidden sheet is known in a streamed %s too', async (extension, content) => {
  const { add, rows, file, lakeDir } = desk()
  const [name, book] = [`t.${extension}`, await content()]
  await expect(ingest([file(name, book)], { lakeDir })).rejects.toThrow('the hidden sheet "Rascunho"')
  await add({ [name]: book }, { read: { hiddenSheets: 'skip' } })
  expect(await rows('SELECT sum(valor)::int FROM bronze_t')).toEqual([[65]])
})

describe("the units in a column's formats", () => {
  const FORMATS = {
    pct: '0%',
    real: '"R$" #,##0.00',
    brl: '_-[$R$-416]\\ * #,##0.00_-',
    usd: '[$$-409]0.00',
    own: '"$"0.00',
  }
  const styled = (cell) =>
    Array.isArray(cell)
      ? { attributes: `s="${Object.keys(FORMATS).indexOf(cell[0]) + 1}"`, xml: `<v>${cell[1]}</v>` }
      : cell
  const bookOf = (cells, prefix = 'n') =>
    xlsxOf(
      { Dados: sheetXml([['nome', 'valor'], ...cells.map((cell, at) => [prefix + at, styled(cell)])]) },
      { formats: Object.values(FORMATS) },
    )
  const SUM = 'SELECT round(sum(valor), 2)::double FROM bronze_t'
  const SHARES = Array(70).fill(['pct', 0.1])

  test.each([
    ['two currencies', [['real', 10], 5, ['usd', 20]], 'B2 (R$ 10) and B4 (US$ 20)', 35],
    ['points among percentages', [['pct', 0.15], 20], 'B2 (15%) and B3 (20)', 20.15],
    ['a percentage among points', [10, 5, ['pct', 0.2], 15], 'B4 (20%) and B2 (10)', 30.2],
    ['a plain number far down', [...SHARES, 0.2], 'B2 (10%) and B72 (0.2)', 720],
  ])('%s stop the run, until the type is declared', async (_, cells, named, sum) => {
    const { add, rows, file, lakeDir } = desk()
    const book = await bookOf(cells)
    await expect(ingest([file('t.xlsx', book)], { lakeDir })).rejects.toThrow(named)
    const { warnings } = await add({ 't.xlsx': book }, { types: [{ name: 'valor', target_type: 'DOUBLE' }] })
    expect(JSON.stringify(warnings)).toContain(named)
    expect(await rows(SUM)).toEqual([[sum]])
  })

  test.each([
    ['two spellings of one currency', [['real', 10], ['brl', 20], 5], 35],
    ['a plain zero among percentages', [0, ['pct', 0.15]], 15],
    ['a share among large amounts', [2000, ['pct', 0.15], 300], 2300.15],
  ])('%s is no reason to stop', async (_, cells, sum) => {
    const { add, rows } = desk()
    await add({ 't.xlsx': await bookOf(cells) })
    expect(await rows(SUM)).toEqual([[sum]])
  })

  const years = (first, second) =>
    xlsxOf(
      {
        Dados: sheetXml([
          ['uf', '2022', '2023'],
          ['SP', styled(first), styled(second)],
          ['RJ', 0, 0],
        ]),
      },
      { formats: Object.values(FORMATS) },
    )

  test.each([
    [['pct', 0.15], 0.16, 'B2 (15%) and C2 (0.16)'],
    [['real', 50], ['usd', 12], 'B2 (R$ 50) and C2 (US$ 12)'],
  ])('years in %j and %j do not become one column', async (first, second, named) => {
    await expect(desk().add({ 't.xlsx': await years(first, second) }, { read: { long: true } })).rejects.toThrow(named)
  })

  test('years in one unit do, unless a row of units tells them apart', async () => {
    const { add, rows, file, lakeDir } = desk()
    await add({ 't.xlsx': await years(['pct', 0.15], ['pct', 0.2]) }, { read: { long: true } })
    expect(await rows(SUM)).toEqual([[35]])
    const text = file('u.csv', 'uf;Valor 2022;Valor 2023\n;R$;R$ mil\nSP;5000;6\nRJ;3000;4\n')
    const { datasets } = await ingest([text], { lakeDir, read: { long: true } })
    expect(datasets[0].outcomes).toMatchObject([{ error: { id: 'layout.other-units' } }])
  })

  const DOUBLE = { types: [{ name: 'valor', target_type: 'DOUBLE' }] }

  test('a declared type over files of two scales stops the run, until they are alike', async () => {
    const { add, rows } = desk()
    const files = { 'a.xlsx': await bookOf([['pct', 0.15]], 'a'), 'b.xlsx': await bookOf([0.16], 'b') }
    await expect(add(files, DOUBLE)).rejects.toMatchObject({ id: 'ingest.percent-and-shares' })
    await add({ ...files, 'b.xlsx': await bookOf([['pct', 0.16]], 'b'), 'c.csv': 'nome;valor\nc;20\n' }, DOUBLE)
    expect(await rows(SUM)).toEqual([[51]])
  })

  test.each([
    ['15%', '0,5', 'ingest.percent-and-shares', 16],
    ['0,5', '15%', 'ingest.percent-and-shares', 30.5],
    ['R$ 1,00', 'US$ 2,00', 'ingest.other-stated-unit', 5],
  ])('under a declared type, %s and then %s stop the run, until it is forced once', async (first, next, id, sum) => {
    const { add, rows } = desk()
    const csv = (name, value) => ({ [`${name}.csv`]: `nome;valor\n${name};${value}\nz${name};sem dado\n` })
    await add(csv('a', first), DOUBLE)
    await expect(add(csv('b', next))).rejects.toMatchObject({ id })
    await add(csv('b', next), { force: true })
    await add(csv('c', next))
    expect(await rows(SUM)).toEqual([[sum]])
  })

  test('a later workbook in another currency stops the run', async () => {
    const { add, rows } = desk()
    await add({ 'a.xlsx': await bookOf([['real', 10]], 'a') })
    await add({ 'b.xlsx': await bookOf([['own', 20]], 'b') })
    await expect(add({ 'c.xlsx': await bookOf([['usd', 40]], 'c') })).rejects.toThrow(
      /in US\$, and a.xlsx gives it in R\$/,
    )
    expect(await rows(SUM)).toEqual([[30]])
  })
})

describe('a workbook whose sheets have changed', () => {
  const sales = (valor) => sheetXml([ROWS[0], ['a', 'SP', valor]])
  const CLIENTS = sheetXml([
    ['cliente', 'cidade', 'idade'],
    ['Ana', 'Itu', 30],
  ])

  async function shop() {
    const { rows, file, lakeDir } = desk()
    const save = async (sheets, options?) =>
      (await ingest([file('loja.xlsx', await xlsxOf(sheets))], { lakeDir, ...options })).datasets.map(
        ({ datasetId }) => datasetId,
      )
    await save({ Vendas: sales(1), Clientes: CLIENTS })
    return { rows, lakeDir, save, file }
  }

  test('a renamed sheet goes on to its dataset, time after time', async () => {
    const { rows, save } = await shop()
    for (const valor of [2, 3]) {
      expect(await save({ [`Vendas v${valor}`]: sales(valor), Clientes: CLIENTS })).toEqual([
        'loja-vendas',
        'loja-clientes',
      ])
      expect(await rows('SELECT valor FROM bronze_loja_vendas')).toEqual([[valor]])
    }
  })

  test('a sheet that is gone stops the run, until its rows are kept or taken out', async () => {
    const { rows, save, lakeDir } = await shop()
    const counts = () =>
      rows('SELECT sum(valor)::int, (SELECT count(*) FROM bronze_loja_clientes) FROM bronze_loja_vendas')
    await expect(save({ Vendas: sales(2) })).rejects.toThrow(
      'no longer has the table that went to bronze/loja-clientes',
    )
    expect(await counts()).toEqual([[1, 1]])
    await save({ Vendas: sales(2) }, { read: { sheets: ['Vendas'] } })
    expect(await counts()).toEqual([[2, 1]])
    await save({ Vendas: sales(3) }, { force: true })
    expect(await save({ Vendas: sales(4) })).toEqual(['loja-vendas'])
    expect(await counts()).toEqual([[4, 0]])
    await undoDataset(lakeDir, 'bronze', 'loja-clientes')
    expect(await counts()).toEqual([[4, 1]])
  })

  test.each(['', 'novo/'])('an older stamp does not refill what a later one in "%s" emptied', async (folder) => {
    const { rows, file, lakeDir } = desk()
    const older = file('loja@20250101.xlsx', await xlsxOf({ Vendas: sales(1), Clientes: CLIENTS }))
    const later = file(`${folder}loja@20250201.xlsx`, await xlsxOf({ Vendas: sales(2) }))
    const counts = () => rows('SELECT valor, (SELECT count(*) FROM bronze_loja_clientes) FROM bronze_loja_vendas')
    await ingest([older], { lakeDir })
    await expect(ingest([later], { lakeDir })).rejects.toMatchObject({ id: 'ingest.table-gone' })
    await ingest([later], { lakeDir, force: true })
    const sameName = folder ? 'replace' : undefined
    expect(JSON.stringify(await ingest([older], { lakeDir, sameName }))).toContain('write.later-kept')
    if (!folder) expect((await ingest([older, later], { lakeDir, prune: true })).ok).toBe(true)
    expect(await counts()).toEqual([[2, 0]])
    await ingest([older], { lakeDir, sameName, force: true })
    expect(await counts()).toEqual([[1, 1]])
  })

  test('of two stamps in one run the later counts, unless both were added', async () => {
    const files = { 't@20250201.csv': 'a;n\nx;2\n', 't@20250101.csv': 'a;n\nx;1\n' }
    for (const [sameName, sum] of [
      [undefined, 2],
      ['add', 3],
    ]) {
      const { add, rows } = desk()
      const { warnings } = await add(files, { sameName })
      expect(warnings.map(({ id }) => id)).toEqual(sameName ? [] : ['ingest.later-in-run'])
      await add(files, { prune: true })
      expect(await rows('SELECT sum(n)::int FROM bronze_t')).toEqual([[sum]])
    }
  })

  test.each(['xlsx', 'xlsm'])('the latest stamp of an %s counts in any order, and is not pruned', async (ending) => {
    const { add, rows } = desk()
    const month = async (n) => ({ [`t@20250${n}01.${ending}`]: await xlsxOf({ Vendas: sales(n) }) })
    await add({ ...(await month(2)), ...(await month(1)) })
    await add(await month(4))
    await add({ ...(await month(3)), 'u.xlsx': await xlsxOf({ Vendas: sales(10) }) }, { prune: true })
    expect(await rows('SELECT valor FROM bronze_t ORDER BY ALL')).toEqual([[4], [10]])
  })

  test('a type is for the sheets that have its column, and one for none changes nothing', async () => {
    const { rows, save } = await shop()
    const typed = (...names) => ({ types: names.map((name) => ({ name, target_type: 'TEXT' })) })
    const sheets = { Vendas: sales(2), Clientes: CLIENTS }
    const values = () => rows('SELECT valor, idade FROM bronze_loja_vendas, bronze_loja_clientes')
    await expect(save(sheets, typed('valor', 'peso'))).rejects.toThrow('have no column peso')
    await save(sheets, { ...typed('idade'), dryRun: true })
    expect(await values()).toEqual([[1, 30]])
    await save(sheets, typed('idade'))
    expect(await values()).toEqual([[2, '30']])
  })

  test('a sheet that is chosen by its new name goes on to its dataset', async () => {
    const { save } = await shop()
    expect(await save({ Pedidos: sales(2) }, { read: { sheets: ['Pedidos'] } })).toEqual(['loja-vendas'])
  })

  test.each([{ prune: true }, { replace: true, inheritRead: false }])(
    '%j takes a file out of every dataset that it fed',
    async (options) => {
      const { rows, lakeDir, file } = await shop()
      await ingest([file('fev.xlsx', await xlsxOf({ Vendas: sales(2) }))], { lakeDir, to: 'loja', ...options })
      expect(await rows('SELECT valor, (SELECT count(*) FROM bronze_loja_clientes) FROM bronze_loja_vendas')).toEqual([
        [2, 0],
      ])
    },
  )

  test('a dataset that the user made of the same file is left alone', async () => {
    const { save } = await shop()
    await save({ Clientes: CLIENTS }, { to: 'bronze/loja-copia' })
    expect(await save({ Vendas: sales(2), Clientes: CLIENTS })).toEqual(['loja-vendas', 'loja-clientes'])
  })
})

test('the documents that an archive holds are named', async () => {
  const { add } = desk()
  const zip = await zipOf({
    'jan.csv': 'a;b\n1;2\n',
    'fev.html': '<table></table>',
    '__MACOSX/._fev.html': 'x',
    md5sums: 'x',
  })
  expect(JSON.stringify((await add({ 't.zip': zip })).warnings)).toContain('a document was not read as data: fev.html')
})

test.each([
  'uf;produto;valor|SP;a;1|RJ;b;2||Legenda|sigla;nome;regiao|SP;São Paulo;Sudeste',
  'uf;produto;valor|SP;a;1|RJ;b;2|;;|sigla;nome;|SP;São Paulo;',
  'orgao;valor|Saúde;1|Obras;2||fornecedor;2023|Acme;3|Beta;4',
  'orgao;valor|Saúde;1|Obras;2||fornecedor;contratos|Acme;3|Beta;4',
  'nome;cargo;setor|Ana;x;y|Bia;x;z|;;|Setores;;|setor;chefe;sala|y;Ana;A',
])('a second table without numbers stops the run: %s', async (text) => {
  const { file, lakeDir } = desk()
  const { datasets } = await ingest([file('t.csv', `${text.replaceAll('|', '\n')}\n`)], { lakeDir })
  expect(datasets[0].outcomes).toMatchObject([{ error: { id: 'layout.other-table' } }])
})

test.each([
  'campo;descricao;tamanho|uf;Estado;2|sexo;Sexo;1|;;|nome;Cliente;|cpf;Documento;11',
  'nome;cargo;setor|Ana;x;y|Bia;x;z|;;|Cid;Responsável;y|Dea;x;z',
])('a gap among words starts no table: %s', async (text) => {
  const { add, rows } = desk()
  await add({ 't.csv': `${text.replaceAll('|', '\n')}\n` })
  expect(await rows('SELECT count(*) FROM bronze_t')).toEqual([[4]])
})

test('tables of one header under numbered titles are not merged', async () => {
  const { file, lakeDir, add, rows } = desk()
  const text =
    'Tabela 1 - Receitas|orgao;valor|Saúde;10|Obras;20||Tabela 2 - Despesas|orgao;valor|Saúde;8|Obras;15|'.replaceAll(
      '|',
      '\n',
    )
  const { datasets } = await ingest([file('t.csv', text)], { lakeDir })
  expect(datasets[0].outcomes).toMatchObject([{ error: { id: 'layout.other-title', params: { line: 6 } } }])
  for (const [read, sum] of [
    [{ lastRow: 4 }, 30],
    [{ headerRow: 7, lastRow: 9 }, 23],
  ]) {
    await add({ 't.csv': text }, { read, replace: true })
    expect(await rows('SELECT sum(valor)::int FROM bronze_t')).toEqual([[sum]])
  }
})

describe.each([
  ['no result', '<v/>'],
  ['the 0 that its writer leaves', '<v>0</v>'],
])('a formula with %s', (_, result) => {
  const formula = { xml: `<f>SUM(C2:C4)</f>${result}` }
  const options = { settings: '<calcPr fullCalcOnLoad="1"/>' }

  test('stops the run, unless cells are to be read as written', async () => {
    const { file, lakeDir, add } = desk()
    const book = await withRow(['d', 'RJ', formula], options)
    const { datasets } = await ingest([file('t.xlsx', book)], { lakeDir })
    expect(datasets[0].outcomes).toMatchObject([{ error: { id: 'sheet.not-computed' } }])
    expect((await add({ 't.xlsx': book }, { read: { asWritten: true } })).kinds).toEqual(['doubtful-cells'])
  })

  test('is left out with its total', async () => {
    const { outcomes, warnings } = await desk().add({ 't.xlsx': await withRow(['Total', '', formula], options) })
    expect([outcomes[0].rows.written, outcomes[0].rows.dropped, warnings]).toEqual([3, { total_row: 1 }, []])
  })
})

test('a 0 beside a formula that was computed is a result', async () => {
  const rows = [0, 7].map((value) => ['d', 'RJ', { xml: `<f>D1</f><v>${value}</v>` }])
  const book = await xlsxOf({ Dados: sheetXml([...ROWS, ...rows]) }, { settings: '<calcPr fullCalcOnLoad="1"/>' })
  expect((await desk().add({ 't.xlsx': book })).outcomes[0].rows.written).toBe(5)
})
