import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runPython, testWith } from '../support/outside.js'
import { lagoa, tempDir } from '../support/workspace.js'

function exported(sql, name, ...flags) {
  const dir = tempDir()
  const path = join(dir, name)
  return {
    dir,
    path,
    ...lagoa(['query', sql, '--lake', tempDir(), '--out', path, ...flags], { env: { TZ: 'America/Sao_Paulo' } }),
  }
}

testWith('excel')('xlsx has typed cells, and text where a spreadsheet would change the value', () => {
  const cases = [
    ['42', 'n', '42'],
    ['1234.50::DECIMAL(38,10)', 'n', '1234.5'],
    ['0.1::DOUBLE', 'n', '0.1'],
    ['true', 'b', 'True'],
    ["DATE '2024-03-15'", 'd', '2024-03-15 00:00:00'],
    ["TIMESTAMP '2024-03-15 10:30:00.25'", 'd', '2024-03-15 10:30:00.250000'],
    ["TIMESTAMPTZ '2024-03-15 10:30:00-03'", 'd', '2024-03-15 10:30:00'],
    ["TIME '10:30:00'", 'd', '10:30:00'],
    ['NULL', 'n', 'None'],
    ["'00123'", 's', '00123'],
    ["'=1+1'", 's', '=1+1'],
    ["' <ç> & ' || chr(13) || chr(10)", 's', ' <ç> & \r\n'],
    ['[1, 2]', 's', '[1,2]'],
    ['1234567890123456', 's', '1234567890123456'],
    ['12345678901234.56', 's', '12345678901234.56'],
    ["DATE '1899-12-31'", 's', '1899-12-31'],
    ["TIMESTAMP '2024-03-15 10:30:00.807126'", 's', '2024-03-15T10:30:00.807126'],
    ["'nan'::DOUBLE", 's', 'NaN'],
  ]
  const { path, stderr } = exported(`SELECT ${cases.map(([sql], at) => `${sql} AS "=c${at}"`).join(', ')}`, 'a.xlsx')
  const program = `import sys, json, openpyxl
print(json.dumps([[[c.data_type, str(c.value)] for c in row] for row in openpyxl.load_workbook(sys.argv[1]).active]))`
  expect(runPython(program, path)).toEqual([cases.map((_, at) => ['s', `=c${at}`]), cases.map(([, ...cell]) => cell)])
  expect(stderr).toContain('5 values as text')
})

testWith('python')(
  'past the last row of a sheet, xlsx goes on in another',
  () => {
    const { path, stderr } = exported('SELECT i FROM range(1048577) t(i)', 'a.xlsx')
    const program = `import sys, json, re, zipfile
book = zipfile.ZipFile(sys.argv[1])
sheets = [book.read(f'xl/worksheets/sheet{n}.xml').decode() for n in (1, 2)]
values = [re.findall(r'<v>(\\d+)', xml) for xml in sheets]
print(json.dumps([values[0] == [str(i) for i in range(1048575)], values[1], ['<t>i</t>' in xml for xml in sheets], book.read('xl/workbook.xml').count(b'<sheet ')]))`
    expect(runPython(program, path)).toEqual([true, ['1048575', '1048576'], [true, true], 2])
    expect(stderr).toContain('on 2 sheets')
  },
  120_000,
)

test('an xlsx that cannot be whole is not written', () => {
  const { dir, status, stderr } = exported("SELECT repeat('a', i * 8) AS texto FROM range(5000) t(i)", 'a.xlsx')
  expect([status, readdirSync(dir)]).toEqual([1, []])
  expect(stderr).toContain('texto has a value of 32,768 characters')
  expect(lagoa(['query', 'SELECT 1', '--format', 'xlsx']).status).toBe(2)
})

test('csv-br is spelt for an Excel set up for Brazil', () => {
  const cases = [
    ['-1234.50', '-1234,50'],
    ['1.5e-7', '1,5e-7'],
    ["DATE '2024-03-04'", '04/03/2024'],
    ["TIMESTAMP '2024-03-04 10:30:00.25'", '04/03/2024 10:30:00,25'],
    ['false', 'FALSO'],
    ['NULL', ''],
    [`'São; "x", 1.5'`, '"São; ""x"", 1.5"'],
    ["'01310'", '"=""01310"""'],
    ["'33000167000101'", '"=""33000167000101"""'],
    ["'3.10'", '"=""3.10"""'],
    ["'1-2'", '"=""1-2"""'],
    ["'3550308'", '3550308'],
    ["'01310-100'", '01310-100'],
    ['1234567890123456', '"=""1234567890123456"""'],
    ["'=1+1'", "'=1+1"],
  ]
  const { path } = exported(
    `SELECT ${cases.map(([sql], at) => `${sql} AS c${at}`).join(', ')}`,
    'a.csv',
    '--format',
    'csv-br',
  )
  const lines = [cases.map((_, at) => `c${at}`), cases.map(([, text]) => text)]
  expect(readFileSync(path, 'utf8')).toBe(`\ufeff${lines.map((line) => `${line.join(';')}\r\n`).join('')}`)
})

test('csv-br guards months and amounts that are text, and gives an instant its local day', () => {
  const { path } = exported(
    "SELECT 'jan/24', '1-MAR', 'R$ 5,00', 'maria 2', TIMESTAMPTZ '2024-01-31 22:00:00-03'",
    'a.csv',
    '--format',
    'csv-br',
  )
  expect(readFileSync(path, 'utf8').split('\r\n')[1]).toBe(
    '"=""jan/24""";"=""1-MAR""";"=""R$ 5,00""";maria 2;31/01/2024 22:00:00',
  )
})
