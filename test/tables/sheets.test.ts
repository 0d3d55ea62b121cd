import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { runPython, samples, testWith } from '../support/outside.js'
import { contractOf, convert, latin1, refusal, sql } from '../support/reading.js'
import { headsOf, odsOf, savedByPython, sheetXml, xlsxOf, zipOf } from '../support/workbooks.js'
import { put, tempDir } from '../support/workspace.js'

const read = async (book, options = {}, rest = {}) => convert(await book, { name: 'a.xlsx', read: options, ...rest })
const refused = async (book, options = {}, name = 'a.xlsx') => refusal(await book, { name, read: options })
const grid = (rows, merges = []) => xlsxOf({ Dados: sheetXml(rows, merges) })
const styled = (style, value) => ({ attributes: `s="${style}"`, xml: `<v>${value}</v>` })
const shared = (index) => ({ attributes: 't="s"', xml: `<v>${index}</v>` })
const said = ({ warnings }) => warnings.map(({ message }) => message).join('\n')

async function expectCells(cases, settings = '') {
  const rows = cases.map(([, value], at) => [styled(at + 1, value)])
  const book = xlsxOf({ Dados: sheetXml([['v'], ...rows]) }, { formats: cases.map(([format]) => format), settings })
  const result = await read(book)
  expect(result.rows.flat()).toEqual(cases.map(([, , text]) => text))
  return result
}

describe('cells', () => {
  test('numbers have the 15 digits that Excel shows', async () => {
    const result = await expectCells([
      [0, 0.1 + 0.2, '0.3'],
      [0, '2.2000000000000002', '2.2'],
      [0, '1.0', '1'],
      [0, '99.99999999999999', '100'],
      [0, '-0', '0'],
      [0, '1E-7', '0.0000001'],
      [0, '1.2345678901234E+13', '12345678901234'],
      [0, '1.5E-300', '1.5e-300'],
      ['0.00%', 0.1575, '0.1575'],
      ['"R$" #,##0.00;[Red]\\-"R$" #,##0.00', -1234.567, '-1234.567'],
      ['0.0 "dias"', 3, '3'],
      ['0.00E+00', 1200, '1200'],
      [0, '12345678901234567', '12345678901234600'],
    ])
    expect(said(result)).toMatch(/1 cell has a number of more than 15 digits \(A14 /)
  })

  test('a format with leading zeros makes a code', () =>
    expectCells([
      ['00000', 1310, '01310'],
      ['00000', 1234567, '1234567'],
      ['00000\\-000', 1310100, '01310-100'],
      ['000"."000"."000\\-00', 191, '000.000.001-91'],
      ['00\\.000\\.000\\/0000\\-00', 191, '00.000.000/0001-91'],
      ['00000', 1.5, '1.5'],
      ['00.00', 7, '7'],
    ]))

  test('dates and times are known by their format, in both date systems', async () => {
    const result = await expectCells([
      [14, 45366, '2024-03-15'],
      ['[$-416]mmmm\\-yy;@', 45366, '2024-03-15'],
      ['dd/mm/yyyy', 45366.5, '2024-03-15 12:00:00'],
      [22, 45366, '2024-03-15 00:00:00'],
      ['yyyy-mm-dd hh:mm:ss.000', 45366.43750289352, '2024-03-15 10:30:00.25'],
      [22, 45366.99999999999, '2024-03-16 00:00:00'],
      ['h:mm AM/PM', 0.4375, '10:30:00'],
      ['[h]:mm', 1.5, '36:00:00'],
      [14, 1, '1900-01-01'],
      [14, 59, '1900-02-28'],
      [14, 60, '60'],
      [14, 61, '1900-03-01'],
      [14, -1, '1899-12-29'],
      [14, 20240315, '20240315'],
    ])
    expect(said(result)).toMatch(/2 cells have a date's format .*\(A12 60, A15 20240315\)/)
    await expectCells(
      [
        [14, 43904, '2024-03-15'],
        [14, 0, '1904-01-01'],
      ],
      '<workbookPr date1904="true"/>',
    )
  })

  test('a cell that is a number or a date is not read by the conventions of the text beside it', async () => {
    const rows = [
      ['valor', 'dia'],
      [1.234, styled(1, 45355)],
      ['1.234,5', '04/03/2024'],
    ]
    const contract = contractOf([
      { name: 'valor', type: 'decimal(9,3)', decimalMark: ',', thousands: true },
      { name: 'dia', type: 'date', format: 'DD/MM/YYYY' },
    ])
    const result = await read(xlsxOf({ Dados: sheetXml(rows) }, { formats: [14] }), {}, { contract })
    expect(result.rows).toEqual([
      ['1.234', '2024-03-04'],
      ['1234.500', '2024-03-04'],
    ])
  })

  test('formulas give their stored results, and errors and missing results are reported', async () => {
    const result = await read(
      grid([
        ['v'],
        [{ xml: '<f>1+1</f><v>2</v>' }],
        [{ attributes: 't="str"', xml: '<f>"a"&amp;"b"</f><v>ab</v>' }],
        [{ attributes: 't="b"', xml: '<f>1=1</f><v>1</v>' }],
        [{ attributes: 't="e"', xml: '<f>1/0</f><v>#DIV/0!</v>' }],
        [{ xml: '<f>A2*2</f><v/>' }],
        [{ attributes: 't="str"', xml: '<f>""</f><v></v>' }],
      ]),
    )
    expect(result.rows.flat()).toEqual(['2', 'ab', 'true', null, null])
    expect(said(result)).toMatch(
      /1 cell has an error \(A5 #DIV\/0!\).*\n.*1 cell has a formula but no stored result \(A6\)/,
    )
    const uncomputed = { Dados: sheetXml([['v'], [{ xml: '<f>1+1</f><v>0</v>' }]]) }
    expect(said(await read(xlsxOf(uncomputed, { settings: '<calcPr fullCalcOnLoad="1"/>' })))).toMatch(
      /never have been computed/,
    )
  })

  test('many shared strings survive the cuts between pieces of XML', async () => {
    const texts = Array.from({ length: 70_000 }, (_, at) => `ação ${at} 🌊`)
    const book = xlsxOf(
      { Dados: sheetXml(texts.map((_, at) => [shared(at)])) },
      { strings: texts.map((text) => `<t>${text}</t>`) },
    )
    expect((await read(book, { headerRow: 0 })).rows.flat()).toEqual(texts)
  })
})

describe('ways of saving', () => {
  const strings = [
    '<r><t>São</t></r><r><rPr><b/></rPr><t xml:space="preserve"> Paulo</t></r><rPh><t>x</t></rPh>',
    '<t>a_x000D_&#10;&lt;b&gt; _x005F_x0041_</t>',
  ]
  const sheet = sheetXml([
    ['nome', 'n', 'dia'],
    [shared(0), 1.5, styled(1, 45366)],
    [shared(1), 2, styled(1, 45367)],
  ])
  const expected = [
    ['São Paulo', '1.5', '2024-03-15'],
    ['a\r\n<b> _x0041_', '2', '2024-03-16'],
  ]

  test.each(
    Object.entries({
      'as Excel does': (xml) => xml,
      'with prefixes': (xml) => xml.replace(/<(\/?)(?=[a-zA-Z])/g, '<$1x:').replace('xmlns=', 'xmlns:x='),
      'without references': (xml) => xml.replace(/ r="\w+"/g, ''),
      'with apostrophes and indentation': (xml) =>
        xml.replaceAll('"', "'").replace(/<(c|row) r=/g, '\n <!-- a > b --><$1\n r = '),
      'with CDATA': (xml) => xml.replace('São', '<![CDATA[São]]>'),
      'in UTF-16': (xml) => Buffer.from(`\ufeff${xml.replace('UTF-8', 'UTF-16')}`, 'utf16le'),
      'as strict OOXML': (xml) =>
        xml
          .replace(/schemas.openxmlformats.org\/(spreadsheetml|officeDocument)\/2006/g, 'purl.oclc.org/ooxml/$1')
          .replace('><v>45366', ' t="d"><v>2024-03-15T00:00:00.000Z'),
      'as Google Sheets does': (xml) =>
        xml
          .replace(/<v>(2|4536\d)</g, '<v>$1.0<')
          .replace('</sheetData>', '<row r="4"><c r="Z4" s="1"/></row><row r="1000"/></sheetData>'),
    }),
  )('%s', async (_, respell) => {
    const result = await read(xlsxOf({ Dados: sheet }, { strings, formats: [14], respell }))
    expect(result).toMatchObject({ names: ['nome', 'n', 'dia'], rows: expected, warned: [], counts: { read: 2 } })
  })

  testWith('excel')('by openpyxl and by xlwt', async () => {
    const rows = `[['cep', 'dia', 'ok', 'n', 'texto'], [1310, dt.date(2024, 3, 15), True, -0.07, 'é' * 9000 + 'Ω' * 9000]]`
    const books = [
      `import openpyxl; book = openpyxl.Workbook(); book.epoch = dt.datetime(1904, 1, 1)
for row in ${rows}: book.active.append(row)
book.active['A2'].number_format = '00000'`,
      `import xlwt; book = xlwt.Workbook(); book.dates_1904 = True; sheet = book.add_sheet('Plan1')
for r, row in enumerate(${rows}):
  for c, value in enumerate(row): sheet.write(r, c, value, xlwt.easyxf(num_format_str=['00000', 'dd/mm/yyyy', 'General'][min(c, 2)]))`,
    ]
    for (const program of books) {
      const { rows } = await read(savedByPython(program))
      expect(rows).toEqual([['01310', '2024-03-15', 'true', '-0.07', 'é'.repeat(9000) + 'Ω'.repeat(9000)]])
    }
  })

  test('as ods, with repeats, comments and a million empty rows', async () => {
    const cell = (shown, attributes = 'office:value-type="string"', inside = '') =>
      `<table:table-cell ${attributes}>${inside}<text:p>${shown}</text:p></table:table-cell>`
    const row = (cells, repeats = 1) =>
      `<table:table-row table:number-rows-repeated="${repeats}">${cells}<table:table-cell table:number-columns-repeated="16000"/></table:table-row>`
    const values = [
      cell(
        'a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c',
        undefined,
        '<office:annotation><text:p>nota</text:p></office:annotation>',
      ),
      cell('01310', 'office:value-type="float" office:value="1310"'),
      cell('1.234,50', 'office:value-type="currency" office:value="1234.5" table:number-columns-repeated="2"'),
      cell('15/03/24', 'office:value-type="date" office:date-value="2024-03-15"'),
      cell('10:30', 'office:value-type="time" office:time-value="PT10H30M00S"'),
      cell('#N/A', 'table:formula="of:=NA()" office:value-type="string" office:string-value=""'),
    ]
    const rows =
      row([...'abcdefg'].map((name) => cell(name)).join('')) + row('', 3) + row(values.join(''), 2) + row('', 1048570)
    const book = await odsOf(
      `<table:table table:name="Capa">${row(cell('x'))}</table:table><table:table table:name="Vazia"/><table:table table:name="Dados">${rows}</table:table>`,
    )
    const result = await read(book, { sheets: ['dados'] })
    expect(result.rows).toEqual(Array(2).fill(['a  b\nc', '01310', '1234.5', '1234.5', '2024-03-15', '10:30:00', null]))
    expect(result.counts.dropped).toEqual({ empty_row: 3 })
    expect(said(result)).toMatch(/G5 #N\/A, G6 #N\/A/)
    expect(await headsOf(result.input)).toEqual([
      ['Capa', ['x']],
      ['Dados', [...'abcdefg']],
    ])
    const flood = row(cell('x', 'table:number-columns-repeated="16000"'), 1_000_000)
    expect(await refused(odsOf(`<table:table table:name="A">${flood}</table:table>`))).toMatch(/^limit-exceeded/)
  })

  test.each(
    Object.entries({
      'a web page': latin1(
        '<html><style>td{}</style><table><tr><th>Munic&iacute;pio<th>n<tr><td> São\n Paulo <td><comment>nota</comment><b>1</b></table>',
      ),
      'tab-separated text': latin1('Município\tn\r\nSão Paulo\t1\r\n'),
      "Excel 2003's XML": `<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="A"><Table><Row><Cell><Data ss:Type="String">Município</Data></Cell><Cell ss:Index="3"><Data ss:Type="String">n</Data></Cell></Row><Row><Cell ss:MergeAcross="1"><Data ss:Type="String">São Paulo</Data><Comment><Data>nota</Data></Comment></Cell><Cell><Data ss:Type="Number">1.0</Data></Cell></Row></Table></Worksheet></Workbook>`,
    }),
  )('%s under the name .xls', async (_, content) => {
    expect(await convert(content, { name: 'a.xls' })).toMatchObject({
      names: ['municipio', 'n'],
      rows: [['São Paulo', '1']],
    })
  })
})

describe('headers and rows', () => {
  const report = [
    ['Safra'],
    ['Emitido em:', '01/02/2024'],
    [],
    ['UF', 'Área', null],
    [null, 2023, 2024],
    ['AC', 1, 2],
    [],
    ['AM', 3, 4],
    [],
    ['Fonte: Conab'],
  ]

  test('a merged header is found below titles, and a footnote is data until the last row is given', async () => {
    const book = grid(report, ['A1:C1', 'A4:A5', 'B4:C4'])
    const found = await read(book)
    expect(found.names).toEqual(['uf', 'area_2023', 'area_2024'])
    expect(found.rows.map(([first]) => first)).toEqual(['AC', 'AM', 'Fonte: Conab'])
    expect(found.counts.dropped).toEqual({ preamble: 3, empty_row: 2 })
    expect(said(found)).toMatch(/\[Dados]: rows 4 to 5 were taken for the header.*"Safra"/)
    const told = await read(book, { headerRow: 4, lastRow: 8 })
    expect(told).toMatchObject({
      warned: [],
      counts: { written: 2, dropped: { preamble: 3, empty_row: 1, after_last_row: 2 } },
    })
  })

  test('a merged cell above a header joins it only if it spreads over several names', async () => {
    const table = [
      ['uf', 'a', 'b'],
      ['AC', 1, 2],
    ]
    expect((await read(grid([[null, 'Área'], ...table], ['B1:C1']))).names).toEqual(['uf', 'area_a', 'area_b'])
    expect((await read(grid([[null, null, '(em ha)'], ...table], ['C1:D1']))).names).toEqual(['uf', 'a', 'b'])
  })

  test('the options override what was found', async () => {
    const book = grid(report)
    expect(said(await read(book, { headerRow: 4 }))).toMatch(/gaps that row 5 fills/)
    expect((await read(book, { headerRow: 4, headerRows: 2 })).names).toEqual(['uf', 'area_2023', 'area_2024'])
    expect(await read(book, { headerRow: 0 })).toMatchObject({
      names: ['column0', 'column1', 'column2'],
      counts: { written: 7 },
    })
    expect((await read(grid([[1, 2]]), { columns: ['a', 'b'] })).rows).toEqual([['1', '2']])
    expect(await refused(book, { headerRow: 3 })).toMatch(/^usage.*nothing in row 3/)
    expect(await refused(book, { headerRow: 4, lastRow: 2 })).toMatch(/^usage.*before the end of the header/)
  })

  test('what may be data is not silently taken for a header', async () => {
    expect(
      said(
        await read(
          grid([
            ['Ana', 1.5],
            ['Rui', 2],
          ]),
        ),
      ),
    ).toMatch(/row 1 looks like data \("Ana"\), so it was kept/)
    const narrow = await read(grid([['nome'], ['Ana'], ['Rui', 'x'], ['Eva'], ['Gil']]))
    expect(narrow).toMatchObject({ names: ['nome', 'column1'], counts: { written: 4 } })
    const merged = await read(
      grid(
        [
          ['uf', 'n'],
          ['AC', 1],
          [null, 2],
          ['uf', 'n'],
        ],
        ['A2:A3'],
      ),
    )
    expect(merged).toMatchObject({
      rows: [
        ['AC', '1'],
        [null, '2'],
      ],
      counts: { dropped: { repeated_header: 1 } },
    })
    expect(said(merged)).toMatch(/merged over several rows \(A2:A3\)/)
  })

  test.each([2000, 9000])('a lone value in row %i of a column without a header survives', async (line) => {
    const rows = Array.from({ length: 12_000 }, (_, at) =>
      at === 0 ? ['id'] : at + 1 === line ? [at, null, 'só'] : [at],
    )
    for (const respell of [(xml) => xml, (xml) => xml.replace(/<c r="(C\d+)" (t="\w+")/, '<c $2 r="$1"')]) {
      const result = await read(xlsxOf({ Dados: sheetXml(rows) }, { respell }))
      expect(result.rows.filter(([, text]) => text)).toEqual([[String(line - 1), 'só']])
      expect(result.counts.written).toBe(11_999)
    }
  })

  test("a failed value is kept with the sheet's name and row", async () => {
    const contract = contractOf([{ name: 'n', type: 'int32' }])
    const { rejects } = await read(grid([[], ['n'], [1], [], ['dois']]), {}, { contract })
    expect(rejects).toMatchObject([{ member: 'Dados', line: 5, text: 'dois' }])
  })
})

describe('sheets', () => {
  const book = xlsxOf({ 'Produção 1': sheetXml([['a'], [1]]), Vazia: sheetXml([[' ']]), Área: sheetXml([['a'], [2]]) })

  test('each that has a value is a table, also inside an archive', async () => {
    const { input, rows } = await read(book)
    expect(rows).toEqual([['1'], ['2']])
    expect((await headsOf(input)).map(([member]) => member)).toEqual(['Produção 1', 'Área'])
    const archive = put(tempDir(), 'a.zip', await zipOf({ 'x/b.xlsx': await book }))
    expect(await headsOf(archive, { sheets: ['AREA'] })).toEqual([['x/b.xlsx/Área', ['a']]])
  })

  test('sheets whose names differ only in signs all reach the lake', async () => {
    const names = ['2024.1', '2024.2', 'Área', 'Area', '%', '$']
    const alike = xlsxOf(Object.fromEntries(names.map((name) => [` ${name}`, sheetXml([['a'], [name]])])))
    const { path } = await read(alike)
    expect((await sql('SELECT a FROM read_parquet($1)', [join(path, '../*.parquet')])).flat().sort()).toEqual(
      names.sort(),
    )
  })

  test('names are matched leniently', async () => {
    const { input, rows } = await read(book, { sheets: ['producao_1'] })
    expect(rows).toEqual([['1']])
    await expect(headsOf(input, { sheets: ['Produto 1'] })).rejects.toMatchObject({
      code: 'usage',
      hint: expect.stringContaining('Produção 1'),
    })
    expect(await refused(book, { sheets: ['Vazia'] })).toMatch(/\[Vazia] is empty/)
  })

  test('a file that changes is surveyed again', async () => {
    const path = put(tempDir(), 'a.xlsx', await grid([['a']]))
    expect(await headsOf(path)).toEqual([['Dados', ['a']]])
    expect(await headsOf(put(path, '', await grid([['b', 'c']])))).toEqual([['Dados', ['b', 'c']]])
  })
})

describe('refusals', () => {
  const broken = (respell) => refused(xlsxOf({ Dados: sheetXml([['a'], [1], [2]]) }, { respell }))

  test('damaged and unexpected files are refused with their cause', async () => {
    expect(await broken((xml) => xml.replace(/<row r="3">.*/, ''))).toMatch(/corrupt: its XML ends early/)
    expect(await broken((xml) => xml.replace('<row r="3">', '<row r="2">'))).toMatch(/row 2 comes after row 2/)
    expect(await broken((xml) => xml.replace('"A2"', '"A2" t="s"'))).toMatch(/A2 refers to a text that is missing/)
    expect(await broken((xml) => xml.replace('"A2"', '"ZZZZ2"'))).toMatch(/^limit-exceeded.*16,384 columns/)
    expect(await broken((xml) => xml.replace('<worksheet', '<!DOCTYPE x [<!ENTITY e "e">]><worksheet'))).toMatch(
      /document type/,
    )
    expect(await broken((xml) => xml.replace('"xl/workbook.xml', '"xl/workbook.bin'))).toMatch(/xlsb/)
    expect(await refused((await grid([['a']])).subarray(0, 900))).toMatch(/^truncated-source/)
    expect(await refused(grid([]))).toMatch(/only empty sheets/)
    expect(await refused(odsOf('', '<manifest><encryption-data/></manifest>'))).toMatch(/password/)
    expect(await refused('<html><h1>404</h1></html>', {}, 'a.xls')).toMatch(/error page/)
    expect(await refused('<table><tr><td>a<tr><td>1', {}, 'a.xls')).toMatch(/^truncated-source/)
    expect(await refused(grid([['a']]), { formats: ['delimited', 'dbf'] }, 'a.csv')).toMatch(/^unsupported-format/)
  })

  testWith('excel')('an xls that is cut short or encrypted is refused', async () => {
    const book = savedByPython(`import xlwt; book = xlwt.Workbook(); sheet = book.add_sheet('A')
for row in range(900): sheet.write(row, 0, row)`)
    for (const length of [100, 600, book.length >> 1, book.length - 512])
      expect(await refused(book.subarray(0, length))).toMatch(/^truncated-source/)
    const locked = Buffer.from(book)
    locked.writeUInt16LE(0x2f, 512 + 20)
    expect(await refused(locked)).toMatch(/password/)
    const encryptedXlsx = Buffer.from(book)
    encryptedXlsx.write('EncryptedPackage\0', book.indexOf('Workbook', 0, 'utf16le'), 'utf16le')
    expect(await refused(encryptedXlsx)).toMatch(/password/)
  })
})

describe('real workbooks', () => {
  const sample = (suffix) => {
    const all = JSON.parse(readFileSync(join(samples, 'expected.json'), 'utf8'))
    const [path, expected] = Object.entries(all.files ?? all).find(([path]) => path.endsWith(suffix))
    return { path: join(samples, path), expected }
  }

  testWith('samples')("CONAB's report agrees with expected.json", async () => {
    const { path, expected } = sample('.xlsx')
    const lastRow = expected.first_data_row + expected.rows
    const { names, rows, counts } = await read(readFileSync(path), { sheets: [expected.sheet], lastRow })
    expect([rows.length, names.length]).toEqual([expected.rows, expected.columns])
    expect(names.slice(0, 2)).toEqual(['regiao_uf', 'area_em_mil_ha_safra_24_25_a'])
    expect(rows.at(-1).slice(0, 2)).toEqual([
      expected.checks[0].value,
      String(Number(expected.checks[1].value_rounded_3)),
    ])
    expect(counts.dropped).toEqual({ preamble: 4, after_last_row: 2 })
  })

  testWith('samples', 'excel')("ANP's xls agrees with expected.json, and cell by cell with xlrd", async () => {
    const { path, expected } = sample('.xls')
    const { names, rows } = await read(readFileSync(path), { sheets: [expected.sheet] })
    expect([rows.length, names.length]).toEqual([expected.rows, expected.columns])
    const sum = rows.reduce((total, row) => total + Number(row[names.indexOf('jan')]), 0)
    expect(sum.toFixed(3)).toBe(expected.checks[0].sum_rounded_3)
    const program = `import sys, json, xlrd
sheet = xlrd.open_workbook(sys.argv[1], on_demand=True).sheet_by_name(sys.argv[2])
print(json.dumps([['%.15g' % v if isinstance(v, float) else v or None for v in sheet.row_values(r)] for r in range(1, sheet.nrows)]))`
    expect(rows).toEqual(runPython(program, path, expected.sheet))
    expect(await headsOf(path)).toHaveLength(expected.sheet_count)
  })
})
