import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLayout } from '../../dist/index.js'
import { contractOf, convert, latin1, refusal, runs } from '../support/reading.js'
import { put, tempDir } from '../support/workspace.js'

const layout = [
  { name: 'UF', start: 1, width: 2 },
  { name: 'nome', start: 3, width: 6 },
  { name: 'renda', start: 9, width: 5, decimals: 2 },
]
const fixed = (content, read = {}, options = {}) =>
  convert(content, { name: 'a.txt', read: { layout, ...read }, ...options })
const joined = ({ rows }) => rows.map((row) => row.join('|'))
const TEXT = '07Maceió01234\n35Itu      -5\n'

test.each([
  ['UTF-8', TEXT],
  ['Latin-1', latin1(TEXT)],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['a byte order mark and no last line break', `\ufeff${TEXT.trim()}`],
  ['padded DOS lines', `${TEXT.replaceAll('\n', '   \r\n')}\r\n\x1a`],
  ['CR', TEXT.replaceAll('\n', '\r')],
])('fixed width in %s', async (_, content) => {
  const table = await fixed(content)
  expect([joined(table), table.warned]).toEqual([['07|Maceió|12.34', '35|Itu|-0.05'], []])
})

test('implied decimals are exact under any decimal mark, and other text fails with its line', async () => {
  const contract = contractOf([{ name: 'renda', type: 'decimal(9,2)', decimalMark: ',', thousands: true }])
  const cells = ['00000', '+0100', '001.5', '    .', '     ', ' 12,5', '12X45']
  const table = await fixed(`\n${cells.map((cell) => `35Itu   ${cell}\n`).join('')}`, {}, { contract })
  expect(table.rows.map(([value]) => value)).toEqual(['0.00', '1.00', '1.50', null, null, '12.50', null])
  expect(table.rejects).toMatchObject([{ line: 8, text: '12X45' }])
})

test('short lines are completed and reported; long ones and cut numbers are rejected', async () => {
  const table = await fixed(`${TEXT}35Itu\n35Santos 01234\n35Santos012\n`)
  expect(joined(table).slice(2)).toEqual(['35|Itu|'])
  expect(table.rejects).toMatchObject([
    { line: 4, reason: '14 characters, expected 13' },
    { line: 5, reason: '11 characters, and ends inside renda' },
  ])
  expect(table.warnings[1].message).toContain('2, from line 3')
  expect(await refusal(`${TEXT}35Sant`, { read: { layout } })).toMatch(/^truncated-source: .*line 3/)
  expect(await refusal(TEXT.replaceAll('\n', ''), { read: { layout } })).toMatch(/no line breaks/)
})

test('a layout of some fields says so, and still notices a line of another length', async () => {
  const table = await fixed(`${TEXT}35Santos 01234\n`, { layout: layout.slice(0, 1) })
  expect([joined(table), table.warned]).toEqual([
    ['07', '35'],
    ['rejected-rows', 'doubtful-shape'],
  ])
})

test('headerRow and lastRow bound the data', async () => {
  const table = await fixed(`Título\nUFNOME\n${TEXT}Total\n`, { headerRow: 2, lastRow: 4 })
  expect([table.counts, table.warned]).toEqual([
    { read: 4, written: 2, rejected: 0, dropped: { preamble: 1, after_last_row: 1 } },
    [],
  ])
})

test('fields equal slices of the line, across windows and blocks', async () => {
  const line = fc.string({ unit: fc.constantFrom(...'a7 ã€😀;"'), minLength: 11, maxLength: 11 })
  const place = fc.tuple(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 6 }))
  const property = fc.asyncProperty(fc.array(line, { minLength: 1 }), fc.array(place), async (some, places) => {
    const lines = Array.from({ length: 9000 }, (_, at) => `x${some[at % some.length]}`)
    const fields = [...places, [12, 1]].map(([start, width], at) => ({ name: `c${at}`, start, width }))
    const table = await fixed(lines.join('\n'), { layout: fields }, { rowGroupBytes: 100_000 })
    const slices = (text) =>
      fields.map(
        ({ start, width }) =>
          [...text]
            .slice(start - 1, start - 1 + width)
            .join('')
            .trim() || null,
      )
    expect(table.rows).toEqual(lines.map(slices))
  })
  await fc.assert(property, runs(4))
})

test.each([
  ['a.csv', 'name,start,width,decimals\nUF,1,2,\nnome,3,6,\nrenda,9,5,2\n'],
  [
    'b.csv',
    latin1(
      'Variável;Descrição;Posição inicial;Posição final;Decimais\r\nUF;x;1;2;\r\nnome;x;3;8;\r\nrenda;x;9;13;2\r\n;;;;\r\n',
    ),
  ],
  ['c.json', `\ufeff${JSON.stringify(layout)}`],
  [
    'd.sas',
    latin1(
      "/* input; é */\ndata a; infile 'x' lrecl=13;\nINPUT\n@0001 UF $2. /* Região; @9 */\n@0003\tnome $CHAR6.\n@0009 renda 5.2\n;\nrun;",
    ),
  ],
  ['e.txt', 'input UF $ 1-2 nome $6. renda 9-13 .2;'],
])('the layout %s is loaded', async (name, content) => {
  expect(await readLayout(put(tempDir(), name, content))).toEqual(
    layout.map((field) => (/sas|txt/.test(name) && !field.decimals ? { ...field, text: true } : field)),
  )
})

test.each([
  ['name,start,width\nuf,0,2\n', /field 1.*start from 1/],
  ['name,start,width,end\nuf,1,2,3\n', /field 1/],
  ['input @1 uf $2. @3 dia ddmmyy8.;', /"@3 dia ddmmyy8." is not a field/],
  ['', /no fields/],
])('the layout %j is refused', async (content, cause) => {
  await expect(readLayout(put(tempDir(), 'layout', content))).rejects.toThrow(cause)
})
