import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { JsonReader } from '../../lib/tables/formats/json/reader.js'
import { jsonText } from '../../lib/tables/formats/json/value.js'
import { yazlZip } from '../support/archives.js'
import { samples, testWith } from '../support/outside.js'
import { contractOf, convert, latin1, refusal, runs, sql } from '../support/reading.js'

const json = (content, read = {}, options = {}) => convert(content, { name: 'a.json', read, ...options })
const seen = ({ names, rows }) => [names, ...rows].map((row) => row.join('|')).join(' / ')
const said = ({ warnings }) => warnings.map(({ message }) => message).join('\n')

const RECORDS = [
  { uf: 'SP', nome: 'São Paulo' },
  { uf: 'AL', nome: 'Maceió' },
]
const [FIRST, SECOND] = RECORDS.map((record) => JSON.stringify(record))
const COMPACT = JSON.stringify(RECORDS)

test.each([
  ['a list', COMPACT],
  ['indented, with CRLF', JSON.stringify(RECORDS, null, '\t').replaceAll('\n', '\r\n')],
  ['a byte order mark', `\ufeff${COMPACT}`],
  ['UTF-16', Buffer.from(`\ufeff${COMPACT}`, 'utf16le')],
  ['UTF-16 big-endian', Buffer.from(COMPACT, 'utf16le').swap16()],
  ['Latin-1', latin1(COMPACT)],
  ['escapes', COMPACT.replace('ã', '\\u00e3')],
  ['lines', `${FIRST}\r\n\r\n${SECOND}`],
  ['joined objects', RECORDS.map((record) => JSON.stringify(record, null, 2)).join('')],
  ['joined lists', `[${FIRST}]\n\ufeff[${SECOND}]`],
  ['a wrapper', `{"resposta":{"capitais":${COMPACT}}}`],
  ['lists under a header', '[["uf","nome"],["SP","São Paulo"],["AL","Maceió"]]'],
  ['a list on each line', '["uf","nome"]\n["SP","São Paulo"]\n["AL","Maceió"]\n'],
  ['names beside the data', '{"data":[["SP","São Paulo"],["AL","Maceió"]],"columns":["uf","nome"]}'],
  ['columns', '{"uf":["SP","AL"],"nome":["São Paulo","Maceió"]}'],
  ['columns by row number', '{"uf":{"0":"SP","1":"AL"},"nome":{"0":"São Paulo","1":"Maceió"}}'],
  ['gzip', gzipSync(`\ufeff${COMPACT}`)],
])('JSON as %s gives the same table, whatever its name', async (_, content) => {
  const table = await convert(content, { name: 'reply' })
  expect([seen(table), said(table)]).toEqual(['uf|nome / SP|São Paulo / AL|Maceió', ''])
})

test('the columns are all the keys, however late, in every member', async () => {
  const early = '{"id":1,"end":null}\n'.repeat(20_000)
  const late = latin1(`${early}{"id":2,"end":{"uf":"AL","cid":{"nome":"Maceió"}},"tags":[1.50,{"a":"b"}]}\n`)
  const table = await convert(await yazlZip({ 'a.jsonl': late, 'b.json': '[{"novo":true}]' }), { name: 'a.zip' })
  expect(table.names).toEqual(['id', 'end_uf', 'end_cid_nome', 'tags', 'novo'])
  expect(table.rows.slice(19_999)).toEqual([
    ['1', null, null, null, null],
    ['2', 'AL', 'Maceió', '[1.50,{"a":"b"}]', null],
    [null, null, null, null, 'true'],
  ])
})

test('numbers keep every digit, and their point beside text with commas', async () => {
  const contract = contractOf([{ name: 'v', type: 'decimal(38,3)', decimalMark: ',', thousands: true }])
  const table = await json('[{"v":12345678901234567890123.001},{"v":1.234},{"v":"1.234"}]', {}, { contract })
  expect(table.rows.flat()).toEqual(['12345678901234567890123.001', '1.234', '1234.000'])
})

test('a repeated key, a key spelt like a path and half a character lose nothing', async () => {
  const table = await json('[{"a":1,"a":2,"b":{"c":3},"b.c":4,"__proto__":"\\ud83d"},{"a":5,"b":6}]')
  expect(table.rows).toEqual([
    ['1', '2', null, '3', '4', '\\ud83d'],
    ['5', null, '6', null, null, null],
  ])
  expect(said(table)).toContain('repeats the key "a"')
})

test.each([
  ['{"total":1,"result":{"fields":[{"id":"a"}],"records":[{"a":1}]}}', 'a / 1', 'taken from "result.records"'],
  ['{"erro":"limite"}', 'erro / limite', 'read as one row'],
  ['{"data":[{"a":1}]}{"data":[]}', 'data / [{"a":1}] / []', 'set `jsonPath` to "data"'],
  ['[[1,"x"],[2,"y"]]', 'column0|column1 / 1|x / 2|y', 'set `headerRow` to 1'],
  ['[["a","b"],[1]]', 'a|b / 1|', 'completed with nulls'],
  ['[{"a":1},7,null,{"a":2}]', 'a / 1 / 2', 'line 2 has a plain value instead of an object'],
])('%s is read with a warning', async (text, table, warning) => {
  const result = await json(text)
  expect(seen(result)).toBe(table)
  expect(said(result)).toContain(warning)
})

test.each([
  ['{"x":[{"a":1}],"y":[{"b":2}]}', { jsonPath: '$.y[*]' }, 'b / 2'],
  ['{"x":[{"a":1}],"n":2}', { jsonPath: '$' }, 'x|n / [{"a":1}]|2'],
  ['{"d.e":[{"a":1}]}{"d.e":[{"a":2}]}', { jsonPath: 'd.e' }, 'a / 1 / 2'],
  ['[{"page":1},[{"a":1}]]', { jsonPath: '[1]' }, 'a / 1'],
  ['[{"s":[{"a":1}]},{"s":[{"a":2}]}]', { jsonPath: 's' }, 'a / 1 / 2'],
  ['[["a","b"],["c","d"]]', { headerRow: 0 }, 'column0|column1 / a|b / c|d'],
  ['[{"a":1},{"a":"Total"}]', { lastRow: 1 }, 'a / 1'],
  ['{"a":{"2023":1,"2024":2}}', {}, 'index|a / 2023|1 / 2024|2'],
  ['[1,null,3]', {}, 'value / 1 /  / 3'],
])('%s with %j', async (text, read, table) => {
  const result = await json(text, read)
  expect([seen(result), said(result)]).toEqual([table, ''])
})

test('a bad line is a rejected row, even the first', async () => {
  const table = await json('{"a":\n{"a":2}\n\n{"a":3,}\n{"a":4}\n{"a":5}')
  expect(seen(table)).toBe('a / 2 / 4 / 5')
  expect(table.rejects).toMatchObject([
    { line: 1, text: '{"a":' },
    { line: 4, text: '{"a":3,}' },
  ])
})

test.each([
  ['{"a":1}\n{"a":2}\n{"a":3', {}, /^truncated-source: .*line 3/],
  ['[\n{"a":1}\n', {}, /^truncated-source/],
  ['[{"a":1},\n {"a":1,5}]', {}, /^corrupt-source: .*line 2, column 9/],
  ['{"x":[{"a":1}],"y":[{"b":2}]}', {}, /^ambiguous-source: .*"x", "y"/],
  [`\`\`\`json\n${JSON.stringify(RECORDS, null, 2)}\n\`\`\`\n`, {}, /^corrupt-source: .*line 1, column 1/],
  ['<html>503</html>', {}, /^unsupported-format: .*web page/],
  ['[]', {}, /holds no records/],
  ['{"fields":[{"id":"a"}],"records":[]}', {}, /holds no records at "records"/],
  [COMPACT, { jsonPath: 'dados' }, /holds no records at "dados"/],
  [COMPACT, { formats: ['delimited', 'dbf'] }, /^unsupported-format/],
  ['['.repeat(100_000), {}, /^limit-exceeded/],
  ['{"a":'.repeat(100_000), {}, /^limit-exceeded/],
  [JSON.stringify(Array.from({ length: 20_001 }, (_, key) => ({ [key]: 1 }))), {}, /^limit-exceeded/],
])('bad JSON is refused (%#)', async (text, read, cause) => {
  expect(await refusal(text, { name: 'a.json', read })).toMatch(cause)
})

test('a document is refused wherever it is cut', async () => {
  const text = '{"data":[\n{"a":-1.5e3}\n,\n{"a":"\\u00e3","b":true}\n]}'
  for (let end = 1; end < text.length; end++)
    expect(await refusal(text.slice(0, end), { name: 'a.json' }), text.slice(0, end)).toMatch(/^truncated-source/)
})

test('brackets alone do not make text JSON', async () => {
  expect(seen(await convert('[id];[nome]\n1;a\n'))).toBe('id|nome / 1|a')
  expect(seen(await convert('[2024] Vendas\nid;nome\n1;a\n'))).toBe('id|nome / 1|a')
})

test("SIDRA's record of labels is dropped by name", async () => {
  const table = await json('[{"V":"Valor","D1C":"Ano (Código)"},{"V":"7","D1C":"2024"}]')
  expect([seen(table), table.counts.dropped]).toEqual(['v|d1c / 7|2024', { label_record: 1 }])
})

test('the reader agrees with JSON.parse, wherever the pieces end', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.jsonValue({ stringUnit: 'grapheme' })),
    fc.nat(9),
    async (values, size) => {
      const text = JSON.stringify(values, null, size % 3)
      async function* pieces() {
        for (let at = 0; at < text.length; at += size + 1) yield text.slice(at, at + size + 1)
      }
      const read = []
      for await (const items of new JsonReader(pieces(), 'a').items())
        read.push(...items.map(({ value }) => jsonText(value)))
      expect(`[${read}]`).toBe(JSON.stringify(values))
    },
  )
  await fc.assert(property, runs(300))
})

testWith('samples')('the JSON samples agree with what is expected', async () => {
  const expected = JSON.parse(readFileSync(join(samples, 'expected.json'), 'utf8'))
  const files = Object.entries(expected.files ?? expected).filter(([path]) => path.endsWith('.json'))
  expect(files.length).toBeGreaterThan(2)
  for (const [path, { rows, column_names: names, checks }] of files) {
    const table = await json(readFileSync(join(samples, path)))
    expect([table.rows.length, table.names, said(table)]).toEqual([rows, names.map((name) => name.toLowerCase()), ''])
    const [{ column, sum }] = checks
    expect(await sql(`SELECT sum(${column}::DECIMAL(18,4)) = ${sum} FROM read_parquet($1)`, [table.path])).toEqual([
      [true],
    ])
  }
})

test('records under a list get the keys of the items above them', async () => {
  const variable = (variavel, v) => ({ variavel, resultados: [{ sexo: ['M'], series: [{ uf: 'SP', v }] }] })
  const items = [variable('Pop', 10), variable('Area', 700)]
  const read = { jsonPath: 'resultados.series' }
  const expected = 'uf|v|above_root_variavel|above_resultados_sexo / SP|10|Pop|["M"] / SP|700|Area|["M"]'
  expect(seen(await json(JSON.stringify(items), read))).toBe(expected)
  expect(seen(await json(items.map((item) => JSON.stringify(item)).join('\n'), read, { name: 'a.jsonl' }))).toBe(
    expected,
  )
})

test.each([
  [[{ v: 1, root: { id: 77 } }, { v: 2 }], 'v|root_id|above_root_id / 1|77|5 / 2||5'],
  [[{ v: 2 }, { v: 1, root_id: 77 }], 'v|above_root_id|root_id / 2|5| / 1|5|77'],
  [[{ v: 2 }], 'v|above_root_id / 2|5'],
])('a carried key has one name, whatever keys the records have: %j', async (itens, expected) => {
  expect(seen(await json(JSON.stringify([{ id: 5, itens }]), { jsonPath: 'itens' }))).toBe(expected)
})

test('nested lists of one name keep their keys apart, also where the outer item has none', async () => {
  const text = '{"x":[{"x":[{"id":3,"x":[{"v":2}]}]},{"id":1,"x":[{"id":2,"x":[{"v":1}]}]}]}'
  expect(seen(await json(text, { jsonPath: 'x.x.x' }))).toBe('v|above_x_2_id|above_x_id / 2|3| / 1|2|1')
})

test.each([
  ['[{"id":1,"a":[{"v":1},{"above_root_id":2}]}]', 'a'],
  ['[{"a":[{"above.root":{"id":2}}]},{"id":1,"a":[{"v":1}]}]', 'a'],
  ['{"a":[{"b_id":1,"a_b":[{"id":2,"c":[{"v":1}]}]}]}', 'a.a_b.c'],
])('keys that would still share a column are refused: %s', async (text, jsonPath) => {
  await expect(json(text, { jsonPath })).rejects.toMatchObject({ id: 'json.carried-clash' })
})
