// One table, saved as people save it. Each form gives the clean file's result, or a message that names the doubt.
import { describe, expect, test } from 'vitest'
import { ingest } from '../../dist/index.js'
import { desk } from '../support/ingests.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'
import { lagoa } from '../support/workspace.js'

const CLEAN = [
  ['Código', 'Nome', 'Valor', 'Fração', 'Data', 'Momento', 'Ativo'],
  ['0012', 'João Conceição', '1234.50', '0.125', '2024-03-15', '2024-03-15 14:30:00', 'true'],
  ['0340', 'Silva, Ana', '-7.25', '0.5', '2024-04-03', '2024-04-03 08:05:00', 'false'],
  ['5600', "Zé d'Ávila", '1000000.00', '12.3456', '2023-12-01', '2023-12-01 00:10:00', 'true'],
]
const [HEADER, ...BODY] = CLEAN
const [VALOR, FRACAO, DATA, MOMENTO, ATIVO] = [2, 3, 4, 5, 6]
const TYPES = {
  codigo: 'TEXT',
  nome: 'TEXT',
  valor: 'DECIMAL',
  fracao: 'DOUBLE',
  data: 'DATE',
  momento: 'TIMESTAMP',
  ativo: 'BOOLEAN',
}
const AS_TEXT = 'SELECT COLUMNS(*)::VARCHAR FROM bronze_t ORDER BY ALL'

/** The clean table with some columns written another way. */
const respelt = (ways) => [HEADER, ...BODY.map((row, line) => row.map((cell, at) => ways[at]?.(cell, line) ?? cell))]
const each =
  (...cells) =>
  (_, line) =>
    cells[line]
const dated = (pattern) => (cell) => cell.replace(/^(\d\d)(\d\d)-(\d\d)-(\d\d)/, pattern)
const dates = (pattern) => ({ [DATA]: dated(pattern), [MOMENTO]: dated(pattern) })
const money = (...cells) => ({ [VALOR]: each(...cells) })
const moments = (...cells) => ({ [MOMENTO]: each(...cells) })
const BRAZILIAN = {
  ...money('1.234,50', '-7,25', '1.000.000,00'),
  ...dates('$4/$3/$1$2'),
  [FRACAO]: (cell) => cell.replace('.', ','),
  [ATIVO]: each('Sim', 'Não', 'Sim'),
}

function csv(rows, separator = ';', end = '\n') {
  const field = (cell) => (cell.includes(separator) ? `"${cell}"` : cell)
  return rows.map((row) => row.map(field).join(separator) + end).join('')
}
/** As a spreadsheet that expects `;` saves a file of commas. */
const resaved = (isQuoted, padding = '') =>
  csv(CLEAN, ',').replace(
    /(.+)\n/g,
    (_, line) => `${isQuoted(line) ? `"${line.replaceAll('"', '""')}"` : line}${padding}\r\n`,
  )
const records = ([header, ...body]) => body.map((row) => Object.fromEntries(header.map((key, at) => [key, row[at]])))
const json = (rows) => JSON.stringify(records(rows))
const asCell = (cell) => (typeof cell === 'boolean' ? { attributes: 't="b"', xml: `<v>${Number(cell)}</v>` } : cell)
const xlsx = (rows) =>
  xlsxOf({ Plan1: sheetXml(rows.map((row) => row.map(asCell))) }, { formats: ['dd/mm/yyyy', 'dd/mm/yyyy hh:mm'] })
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')

async function expectClean(name, content) {
  const { add, rows } = desk()
  const { types, kinds } = await add({ [name]: await content })
  expect(await rows(AS_TEXT)).toEqual(BODY)
  expect(types).toEqual(TYPES)
  expect(kinds).not.toContain('mixed-column')
}

const SPELLINGS = {
  'ISO values': {},
  'Brazilian values': BRAZILIAN,
  reais: money('R$ 1.234,50', '-R$ 7,25', 'R$\u00a01.000.000,00'),
  'English thousands': money('1,234.50', '(7.25)', '1,000,000.00'),
  'spaces for thousands': money('1 234,50', '-7,25', '1\u00a0000\u00a0000,00'),
  'no idle zeros': { ...money('1234,5', '-7,25', '1000000'), [FRACAO]: each(',125', ',5', '12,3456') },
  exponents: { [FRACAO]: each('1,25E-01', '5,00E-01', '1,23456E+01') },
  'month first': dates('$3/$4/$1$2'),
  'dotted dates': dates('$4.$3.$1$2'),
  'two-digit years': dates('$4/$3/$2'),
  'packed dates': { [DATA]: dated('$1$2$3$4') },
  'unpadded dates': { [DATA]: each('15/3/2024', '3/4/2024', '1/12/2023') },
  'no seconds': moments('15/03/2024 14:30', '03/04/2024 8:05', '01/12/2023 0:10'),
  'a T and milliseconds': { [MOMENTO]: (cell) => `${cell.replace(' ', 'T')}.000` },
  'a comma before the time': moments('15/03/2024, 14:30:00', '03/04/2024, 08:05:00', '01/12/2023, 00:10:00'),
  'capital booleans': { [ATIVO]: each('VERDADEIRO', 'FALSO', 'VERDADEIRO') },
  'mixed booleans': { [ATIVO]: each('SIM', 'NÃO', 'sim') },
  accounting: money(' R$  1.234,50 ', ' R$ (7,25)', ' R$ 1.000.000,00 '),
  'a minus after the number': money('1.234,50', '7,25-', '1.000.000,00'),
  'a typographic minus': money('1234,50', '−7,25', '1000000,00'),
  'narrow spaces for thousands': money('1\u202f234,50', '-7,25', '1\u202f000\u202f000,00'),
  'month names': { [DATA]: each('15-mar-2024', '03-abr-2024', '01-dez-2023') },
  'AM and PM': moments('3/15/2024 2:30 PM', '4/3/2024 8:05 AM', '12/1/2023 12:10 AM'),
  'no-break spaces after dates': { [DATA]: (cell) => `${cell}\u00a0` },
  'codes guarded for Excel': { 0: (cell) => `="${cell}"` },
}
const UNREAD = { 'dates in two formats': { [DATA]: each('15/03/2024', '2024-04-03', '01/12/2023') } }
const LAYOUTS = {
  'a title': [['Relatório de vendas'], ['Emitido em', '01/05/2024'], [], ...CLEAN],
  'a title as wide as the table': [['Vendas', '', '', '', '', '', ''], ...CLEAN],
  'blank rows': [[], HEADER, [], BODY[0], HEADER.map(() => ''), BODY[1], BODY[2], [], []],
  'an empty first column': CLEAN.map((row) => ['', ...row]),
  'empty last columns': CLEAN.map((row) => [...row, '', '']),
  'a repeated header': [HEADER, BODY[0], HEADER, BODY[1], BODY[2]],
  'a header repeated in capitals': [HEADER, BODY[0], HEADER.map((name) => ` ${name.toUpperCase()}`), BODY[1], BODY[2]],
  'a header repeated without accents': [
    HEADER,
    BODY[0],
    HEADER.map((name) => name.normalize('NFD').replace(/\p{M}/gu, '')),
    BODY[1],
    BODY[2],
  ],
  'a line under the names': [HEADER, HEADER.map(() => '-----'), ...BODY],
  'short dashes under the names': [HEADER, HEADER.map(() => '--'), ...BODY],
  'a row of spaces': [HEADER, BODY[0], HEADER.map(() => ' '), BODY[1], BODY[2]],
  'numbers of pages': [HEADER, BODY[0], ['Página 1 de 2'], HEADER, BODY[1], BODY[2], ['Página 2 de 2']],
  "a terminal's count of rows": [HEADER, ['----+----'], ...BODY, ['(3 rows)']],
  'capital headers': [HEADER.map((name) => name.toUpperCase()), ...BODY],
  'decomposed accents in the header': [HEADER.map((name) => name.normalize('NFD')), ...BODY],
  'a row of units': [HEADER, ['', '', 'R$', '(kg)', 'dd/mm/aaaa', '', ''], ...BODY],
  'a total and notes': [
    ...CLEAN,
    ['Total', '', '1001227.25', '', '', '', ''],
    [],
    ['Fonte: vendas da loja'],
    ['Valores sem impostos'],
  ],
  'decomposed accents': CLEAN.map((row) => row.map((cell) => cell.normalize('NFD'))),
  'hard spaces and invisible marks': [
    HEADER,
    ...BODY.map((row) => row.map((cell) => `\u200e${cell.replace(' ', '\u00a0')}\u00a0`)),
  ],
  'padded cells': CLEAN.map((row) => row.map((cell) => ` ${cell} `)),
}

describe.each([
  ['t.csv', csv],
  ['t.xlsx', xlsx],
  ['t.json', json],
])('%s', (name, save) => {
  // Text is cast alike in every format, so the others get only the commonest spellings.
  const spellings = Object.entries(SPELLINGS).slice(0, save === csv ? undefined : 2)
  test.each(spellings)('with %s', (_, ways) => expectClean(name, save(respelt(ways))))
  if (save !== json) test.each(Object.entries(LAYOUTS))('with %s', (_, rows) => expectClean(name, save(rows)))
})

const NATIVE = { [VALOR]: Number, [FRACAO]: Number, [ATIVO]: (cell) => cell === 'true' }
const serial = (cell) => Date.parse(`${cell.replace(' ', 'T')}${cell.includes(':') ? 'Z' : ''}`) / 86_400_000 + 25_569
const CELLS = {
  ...NATIVE,
  [DATA]: (cell) => ({ xml: `<v>${serial(cell)}</v>`, attributes: 's="1"' }),
  [MOMENTO]: (cell) => ({ xml: `<v>${serial(cell)}</v>`, attributes: 's="2"' }),
}
const typedIn = (lines) =>
  Object.fromEntries(
    Object.keys(CELLS).map((at) => [at, (cell, line) => (lines.includes(line) ? BRAZILIAN : CELLS)[at](cell, line)]),
  )

test.each([
  ['t.csv', 'commas', csv(respelt(BRAZILIAN), ',')],
  ['t.csv', 'tabs', csv(CLEAN, '\t')],
  ['t.csv', 'bars', csv(CLEAN, '|')],
  ['t.csv', 'a sep= line', `sep=;\r\n${csv(CLEAN)}`],
  ['t.csv', 'a byte order mark and CRLF', `\ufeff${csv(CLEAN, ';', '\r\n')}`],
  ['t.csv', 'bare CR', csv(CLEAN, ';', '\r')],
  ['t.csv', 'Windows-1252', Buffer.from(csv(respelt(BRAZILIAN)), 'latin1')],
  ['t.txt', 'UTF-16', utf16(csv(CLEAN, '\t', '\r\n'))],
  ['t.csv', 'quotes everywhere', csv(CLEAN.map((row) => row.map((cell) => `"${cell}"`)))],
  ['t.csv', 'a row of empty quotes', csv([...CLEAN, HEADER.map(() => '""')])],
  [
    't.csv',
    'a second file joined to it, quoted and in Windows-1252',
    Buffer.concat([
      Buffer.from(csv(CLEAN.slice(0, 2))),
      Buffer.from(csv([HEADER.map((name) => `"${name}"`), BODY[1], BODY[2]]), 'latin1'),
    ]),
  ],
  ['t.csv', 'every line in quotes', resaved(() => true)],
  ['t.csv', 'the lines that have quotes in quotes', resaved((line) => line.includes('"'))],
  ['t.csv', 'lines padded with another separator', resaved((line) => line.includes('"'), ';;;')],
  ['t.csv', 'lines in quotes and padded', resaved(() => true, ';')],
  ['t.csv', 'spaces before quotes', CLEAN.map((row) => `${row.map((cell) => `"${cell}"`).join(', ')}\n`).join('')],
  ['t.xlsx', 'number, date and boolean cells', xlsx(respelt(CELLS))],
  ['t.xlsx', 'one row typed in as text', xlsx(respelt(typedIn([1])))],
  ['t.xlsx', 'most rows typed in as text', xlsx(respelt(typedIn([0, 2])))],
  ['t.json', 'numbers and booleans', json(respelt(NATIVE))],
  ['t.json', 'an envelope', JSON.stringify({ total: 3, dados: records(CLEAN) }, null, 2)],
  ['t.json', 'arrays for rows', JSON.stringify(CLEAN)],
  ['t.json', 'Windows-1252', Buffer.from(json(CLEAN), 'latin1')],
  ['t.json', 'UTF-16', utf16(json(CLEAN))],
  [
    't.jsonl',
    'blank lines',
    `\ufeff${records(CLEAN)
      .map((row) => JSON.stringify(row))
      .join('\r\n\r\n')}`,
  ],
])('%s with %s', (name, _, content) => expectClean(name, content))

const MANY = 'SP,x\n'.repeat(20_000)
test.each([
  ['a header that gains accents', `municipio,obs\n${MANY}município,obs\nRJ,a\n`, ['a']],
  ['one that starts with an accent', Buffer.from(`area,obs\n${MANY}Área,obs\nRJ,a\n`, 'latin1'), ['a']],
  ['one in a report', 'regiao,obs\nSul,1\nregião,obs\nNorte,2\nTotal,3\n', ['1', '2']],
  ['dashes among the data', 'uf,obs\nRJ,a\n-,-\n', ['-', 'a']],
  ['dashes for values from the first row on', 'uf;obs\n-;-\n+;a\n-;-\n', ['-', '-', 'a']],
  ['single dashes in the first row alone', 'uf;obs\n-;-\nRJ;a\n', ['-', 'a']],
  ['dashes for values far below a ruler', `uf,obs\n--,--\n${MANY}-,-\n`, ['-']],
  ["Markdown's shortest ruler", '|uf|obs|\n|-|-|\n|RJ|a|\n', ['a']],
  ['the same with no outer bars', 'uf|obs\n-|-\nRJ|a\n', ['a']],
  [
    'one column of lists of names',
    'obs\n"nome,idade"\n"nome,sexo"\n"uf,idade"\n',
    ['nome,idade', 'nome,sexo', 'uf,idade'],
  ],
  ['a column of lists that starts like names', 'obs\n"nome,cpf"\n"saude,lazer"\n', ['nome,cpf', 'saude,lazer']],
  ['titles in quotes', 'Relatório\n"Vendas por uf,ano"\n"Fonte: IBGE, 2022"\nobs,n\nSP,1\nRJ,2\n', ['RJ', 'SP']],
  ['one column of coordinates', 'obs\n"-23.5,-46.6"\n"-22.9,-43.1"\n', ['-22.9,-43.1', '-23.5,-46.6']],
  ['one column of addresses', 'obs\n"Rua A,12"\n"Rua B,13"\n', ['Rua A,12', 'Rua B,13']],
  ['a second title with a comma', 'Vendas;;\nPor uf,ano;;\nuf;obs;n\nSP;a,b;1,5\nRJ;c,d;2,5\n', ['a,b', 'c,d']],
  ['a header whose one letter changes case', 'obs;n\na;1\nOBS;N\nb;2\n', ['a', 'b']],
  ['padding where most lines were cut', 'id,tags,obs;;\n1,a;b,3;\n2,x;y;z,4\n3,c;d,5;\n', ['3', '4', '5']],
  ['padding after quotes', 'id,tags,obs;\n1,"a; b",3;\n2,b,4;\n3,"c, d",5;\n', ['3', '4', '5']],
  [
    'an address that a spreadsheet cut',
    'uf;obs;n,,\nSP;Rua A, 12, ap 3;1\nMG;Rua C;3,,\n',
    ['Rua A, 12, ap 3', 'Rua C'],
  ],
  ['a title in quotes', '"Vendas,total"\nuf,obs\nRJ,1\nMG,2\nES,3\n', ['1', '2', '3']],
  ['a late line in quotes', `uf,obs\n${MANY}"RJ,""a, """"b"""""""\n`, ['a, "b"']],
  ['a note in quotes', 'uf,obs\nRJ,a\n"Fonte: IBGE, 2020"\n', ['a']],
  ['a line that a spreadsheet cut', 'uf,obs;\nRJ,a; b\nMG,c;\nES,d;\n', ['a; b', 'c', 'd']],
  ['a title with a comma', 'Vendas,2024;\nuf;obs\nRJ;1,5\nMG;2,5\n', ['1.5', '2.5']],
  ['one column with commas', 'obs\n"a,b"\n"c,d"\n', ['a,b', 'c,d']],
  ['a late space before a quote', `uf,obs\n${MANY}RJ, "a, ""b""" \n`, ['a, "b"']],
  ['backslashes', `uf,obs\n${MANY}RJ,"a \\"b\\", c"\nMG,"1/2\\""\nES,"d\n\\"e\\""\n`, ['1/2"', 'a "b", c', 'd\n"e"']],
  ['Windows paths', 'obs,uf\n"C:\\a\\","RJ"\n"\\\\b\\",D"A\n', ['C:\\a\\', '\\\\b\\']],
  ['stray quotes after spaces', 'uf,obs\nRJ, "a\nMG,b\nES,c"\n', ['"a', 'b', 'c"']],
])('text with %s', async (_, content, values) => {
  const { add, rows } = desk()
  await add({ 't.csv': content })
  const found = await rows("SELECT obs::VARCHAR FROM bronze_t WHERE obs::VARCHAR IS DISTINCT FROM 'x' ORDER BY 1")
  expect(found.flat()).toEqual(values)
})

test('a number that a spreadsheet cut at its comma stops the file', () => {
  const { file, lakeDir } = desk()
  const run = lagoa(['ingest', file('t.csv', 'uf;valor,\nRJ;2,\nSP;1,5\n'), '--lake', lakeDir, '--to', 'bronze/t'])
  expect([run.status, run.stderr]).toEqual([1, expect.stringMatching(/wrong separator.* line 3/)])
})

test('lines that were saved again under a title are read once their header is named', async () => {
  const { add, rows } = desk()
  const text = 'Vendas\n"uf,n"\n"SP,13"\n"RJ,14"\n'
  await add({ 't.csv': text }, { read: { headerRow: 2 } })
  expect(await rows('SELECT sum(n)::INT FROM bronze_t')).toEqual([[27]])
})

test.each([
  ['t.csv', csv],
  ['t.xlsx', xlsx],
])('%s keeps a first row of dashes, and drops a header that is typed again', async (name, save) => {
  const { add, rows } = desk()
  const lines = [
    'nome_municipio;obs',
    '-;-',
    'Santos;a',
    'Nome Município;OBS',
    'Recife;b',
    'NOME_MUNICÍPIO;Obs',
    'Natal;c',
  ]
  await add({ [name]: await save(lines.map((line) => line.split(';'))) })
  expect((await rows('SELECT obs FROM bronze_t ORDER BY 1')).flat()).toEqual(['-', 'a', 'b', 'c'])
})

test('one column of decimal commas is not cut in two, and stops where its name leaves a doubt', async () => {
  const numbers = '\n"1,05"\n"2,50"\n'
  const { add, rows, file, lakeDir } = desk()
  await add({ 't.csv': `"Valor (R$ 1,00)"${numbers}` })
  expect(await rows('SELECT COLUMNS(*)::DOUBLE FROM bronze_t ORDER BY 1')).toEqual([[1.05], [2.5]])
  const run = lagoa(['ingest', file('u.csv', `"peso,kg"${numbers}`), '--lake', lakeDir])
  expect([run.status, run.stderr]).toEqual([1, expect.stringContaining('one column of numbers')])
  await add({ 'u.csv': `"peso,kg"${numbers}` }, { to: 'bronze/u', read: { separator: ',' } })
  expect(await rows('SELECT peso FROM bronze_u ORDER BY 1')).toEqual([[1], [2]])
})

test('timestamps that end in UTC are read as those in Z', async () => {
  const { add, rows } = desk()
  await add({ 't.csv': 'uf,t\nSP,2024-03-01 10:00:00 UTC\nRJ,2024-03-01 10:00:00.5 UTC\nMG,2024-03-01T10:00:01Z\n' })
  const since = await rows('SELECT (epoch_ms(t) - 1709287200000)::INT FROM bronze_t ORDER BY 1')
  expect(since.flat()).toEqual([0, 500, 1000])
})

const messagesOf = ({ warnings }) => warnings.map(({ message }) => message).join('\n')

test.each(Object.entries(UNREAD))('%s: the column stays as it was written, with a warning', async (_, ways) => {
  const { add, rows } = desk()
  const [table, at] = [respelt(ways), Number(Object.keys(ways)[0])]
  expect(messagesOf(await add({ 't.csv': csv(table) }))).toContain(`the column ${Object.keys(TYPES)[at]} is TEXT`)
  expect((await rows(AS_TEXT)).map((row) => row[at])).toEqual(
    table.slice(1).map((row) => row[at].replace(/^ | $/g, '')),
  )
})

test.each([
  ['thousands or a fraction', ['a;n\nx;1.234\n'], /read as 1234. `decimalMark`/],
  ['thousands beside hundreds', ['a,n\nx,12.345\ny,837\n'], /read as 12345. `decimalMark`/],
  ['thousands of people', ['a,População\nx,12.345\n'], /read as 12345. `decimalMark`/],
  ['a fraction beside units', ['a,n\nx,12.345\ny,2\n'], /read as 12.345. `decimalMark`/],
  ['a fraction beside round hundreds', ['a,n\nx,40.123\ny,100\n'], /read as 40.123. `decimalMark`/],
  ['thousands beside the points of codes', ['cod_conta;n\n1.1;1.234\n'], /read as 1234. `decimalMark`/],
  ['a rounded code', ['cnpj;n\n1,23457E+13;1\n'], /"1,23457E\+13" is a code that a spreadsheet has rounded/],
  ['no date, like those beside it', ['a;d\nx;13/03/2024\ny;99/99/9999\n'], /"99\/99\/9999" is not written as they/],
  ['day or month', ['a;d\nx;03/04/2024\n'], /with the day first. `dateOrder` mdy/],
  ['a date that lost its format', ['a;data\nx;45366\n'], /may be a spreadsheet's date/],
  ['a two-digit year of birth', ['a;d\nx;25/04/65\n'], /65 is 2065/],
  ['as many words as numbers', ['a;n\nx;1,50\ny;grátis\n'], /"grátis" is not written as they are/],
  ['day or month, after ISO dates', ['a;d\nx;2024-03-15\n', 'a;d\nx;03/04/2024\n'], /`dateOrder` mdy/],
  ['a percentage, after fractions', ['a;n\nx;0,15\n', 'a;n\nx;15%\n'], /n is TEXT: .* with % and others as shares/],
  ['a fraction, after percentages', ['a;n\nx;1,5%\n', 'a;n\nx;0,15\n'], /n is TEXT: .* with % and others as shares/],
  ['dollars, after reais', ['a;n\nx;R$ 1,50\n', 'a;n\nx;US$ 1,50\n'], /n is TEXT: .*R\$ and US\$/],
  [
    'a file that belies a guess',
    ['a;d\nx;03/04/2024\n', 'a;d\nx;03/25/2024\n'],
    /ingest dia0.csv again with `dateOrder` mdy/,
  ],
  ['a fraction, after files of another style', ['a;n\nx;1,5\n', 'a,n\nx,1.234\n'], /read as 1.234. `decimalMark`/],
])('a doubt is named: %s', async (_, days, message) => {
  const { add } = desk()
  const results = []
  for (const [day, content] of days.entries()) results.push(await add({ [`dia${day}.csv`]: content }))
  expect(messagesOf(results.at(-1))).toMatch(message)
})

test.each([
  ['t.csv', csv],
  ['t.xlsx', xlsx],
])('%s with the header again in another order stops, and symbols are values', async (name, save) => {
  const joined = ['uf;pago;devido', 'SP;1;20', 'uf;devido;pago', 'RJ;40;3'].map((line) => line.split(';'))
  const { add, rows, file, lakeDir } = desk()
  const { datasets } = await ingest([file(name, await save(joined))], { lakeDir })
  expect(datasets[0].outcomes[0].error.message).toContain('line 3 has the names of the header in another order')
  await add({ [name]: await save(['mae;pai', '+;-', '--;++', '-;-'].map((line) => line.split(';'))) })
  expect(await rows()).toHaveLength(3)
})

test.each([
  ['cidade,casos\nA,12\nB,950\n\nFonte: IBGE,2022\n', 962],
  ['cidade,casos\nA,12\nB,950\nTotal,962\nFonte: IBGE, 2022\nNota: prévia, sem 2021, 2020\n', 962],
  ['recurso, casos\nFonte: Tesouro, 12\nFonte: Convênios, 950\n', 962],
  ['cidade;2022;;2023;\n;H;M;H;M\nItu;10;47;84;30\nJaú;67;13;50;87\n', 137, '"2022_h" + "2022_m"'],
  [
    'ano,2022,2022,All\nsexo,F,M,\ncidade,,,\nItu,10,47,57\nRio,33,70,103\nAll,43,117,160\n',
    160,
    '"2022_f" + "2022_m"',
  ],
])('%j adds up to %d', async (text, total, column = 'casos') => {
  const { add, rows } = desk()
  await add({ 't.csv': text })
  expect(await rows(`SELECT sum(${column})::INT FROM bronze_t`)).toEqual([[total]])
})

test("pandas' margin of means is no row", async () => {
  const { add, rows } = desk()
  await expect(add({ 'a.csv': 'cidade,2022,2023\nA,10,20\nB,30,50\nC,20,80\nAll,21,51\n' })).rejects.toThrow()
  await add({ 'b.csv': 'cidade,preco\nA,10\nB,30\nC,25\nAll,21.2\n' })
  expect(await rows()).toHaveLength(3)
})

test('two files are not guessed to have different marks', async () => {
  const { add } = desk()
  await add({ 'a.csv': 'a,n\nx,12.345\ny,837\n' })
  await expect(add({ 'b.csv': 'a,n\nz,1.200\n' })).rejects.toThrow('"1.200" can be read in two ways')
})

test('tidied text is counted, and stays as it is written on request', async () => {
  const cities = ['São Paulo', 'São Paulo'.normalize('NFD'), 'São\u00a0Paulo\u00a0', 'nº 5 – “a” 👩\u200d💻']
  const file = { 't.csv': `cidade;n\n${cities.map((city) => `${city};1\n`).join('')}` }
  const [tidied, kept] = [desk(), desk()]
  expect((await tidied.add(file)).cleaning).toMatchObject([{ column: 'cidade', tidied: 2 }])
  expect((await tidied.rows()).map(([city]) => city)).toEqual(['São Paulo', 'São Paulo', 'São Paulo', cities[3]])
  expect((await kept.add(file, { read: { asWritten: true } })).cleaning).toEqual([])
  expect((await kept.rows()).map(([city]) => city)).toEqual(cities)
})

test('date cells that a spreadsheet seems to have swapped are warned of', async () => {
  const sheet = await xlsx([
    ['a', 'd'],
    ['x', CELLS[DATA]('2024-01-03')],
    ['y', CELLS[DATA]('2024-12-03')],
    ['z', '13/03/2024'],
  ])
  expect(messagesOf(await desk().add({ 't.xlsx': sheet }))).toContain('may have swapped day and month')
})

test('each day may come in another form', async () => {
  const { add, rows } = desk()
  const only = (line, table) => [table[0], table[line]]
  await add({ 'dia1.csv': csv(only(1, respelt(BRAZILIAN))) })
  await add({ 'dia2.xlsx': await xlsx(only(2, respelt(CELLS))) })
  await add({ 'dia3.json': json(only(3, CLEAN).map((row) => row.toReversed())) })
  expect(await rows(AS_TEXT)).toEqual(BODY)
})

test.each([
  ['t.csv', csv],
  ['t.xlsx', xlsx],
  ['t.json', json],
])('%s keeps a text that only the last of 2,000 rows has', async (name, save) => {
  const { add, rows } = desk()
  const body = Array.from({ length: 2000 }, (_, at) => (at < 1999 ? [`${at}`, '', '1'] : [`${at}`, 'fim', 'x']))
  await add({ [name]: await save([['a', 'b', 'c'], ...body]) })
  expect(await rows('SELECT count(c)::INT, max(b), max(c) FROM bronze_t')).toEqual([[2000, 'fim', 'x']])
})

test('an xlsx export comes back the same, and Parquet refuses a last row', async () => {
  const { add, rows, dir, lakeDir } = desk()
  await add({ 't.csv': csv(CLEAN) })
  const [book, parquet] = [`${dir}/back.xlsx`, `${lakeDir}/bronze/t/t.parquet`]
  expect(lagoa(['query', 'FROM bronze_t', '--lake', lakeDir, '--out', book]).status).toBe(0)
  await expect(ingest([parquet], { lakeDir, to: 'bronze/p', read: { lastRow: 1 } })).rejects.toThrow(
    /`lastRow` applies/,
  )
  await ingest([book], { lakeDir, to: 'bronze/t', replace: true })
  expect(await rows(AS_TEXT)).toEqual(BODY)
})

test('two ingests at once both leave their columns in the saved schema', async () => {
  const { add, lakeDir } = desk()
  await Promise.all([add({ 'p.csv': 'a;x\n1;2\n' }), add({ 'q.csv': 'a;y\nabc;4\n' })])
  const { kinds, types } = await add({ 'r.csv': 'a;x;y\n5;6;7\n' })
  expect([kinds, types]).toEqual([[], { a: 'TEXT', x: 'BIGINT', y: 'BIGINT' }])
  expect(lagoa(['lake', 'audit', '--lake', lakeDir]).status).toBe(0)
})

test.each([
  [
    'a sign after the digits',
    2,
    'JOAO  00012345\nJOSE  0001000-\n',
    [
      ['JOAO', 123.45],
      ['JOSE', -10],
    ],
  ],
  [
    'groups of thousands',
    0,
    'JOAO    20.000\nJOSE       100\n',
    [
      ['JOAO', 20000],
      ['JOSE', 100],
    ],
  ],
  [
    'fractions',
    0,
    'JOAO    20.125\nJOSE       1.5\n',
    [
      ['JOAO', 20.125],
      ['JOSE', 1.5],
    ],
  ],
  [
    'UTF-8 padded by bytes',
    0,
    'JOÃO 12345678\nJOSE  00000002\n',
    [
      ['JOÃO', 12345678],
      ['JOSE', 2],
    ],
  ],
  [
    'UTF-8 padded by characters',
    0,
    'JOÃO  12345678\nJOSÉ  00000002\n',
    [
      ['JOÃO', 12345678],
      ['JOSÉ', 2],
    ],
  ],
])('fixed width with %s', async (_, decimals, content, expected) => {
  const { add, rows } = desk()
  await add(
    { 'a.txt': content },
    {
      read: {
        layout: [
          { name: 'nome', start: 1, width: 6 },
          { name: 'n', start: 7, width: 8, decimals },
        ],
      },
    },
  )
  expect(await rows('SELECT nome, n::double FROM bronze_t')).toEqual(expected)
})
