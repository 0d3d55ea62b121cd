// What a spreadsheet shows its user, and a plain reading of its cells would get wrong.
import { expect, test } from 'vitest'
import { ingest } from '../../dist/index.js'
import { desk } from '../support/ingests.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'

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
  ['a deletion that is never closed', 'xls', () => pageWith('<td>1<del>0<tr><td>e<td>SP<td>2'), 68],
  ['one on a page', 'xls', () => pageWith('<td>548<sup>1</sup>'), 613],
  ['a deleted number', 'xls', () => pageWith('<td><del>100</del><br>120'), 185],
  ['an unseen sort key', 'xls', () => pageWith('<td><span style="display:none"><b>0</b>200</span>200'), 265],
  ['an exact value behind a rounded one', 'xls', () => pageWith('<td x:num="1234.5">1,23E+03'), 1299.5],
])('the sum is right with %s', async (_, extension, content, sum) => {
  const { add, rows } = desk()
  await add({ [`t.${extension}`]: await content() })
  expect(await rows('SELECT sum(valor)::double FROM bronze_t')).toEqual([[sum]])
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
