import fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { contractOf, convert, latin1, runs, sql } from '../support/reading.js'
import { put, tempDir } from '../support/workspace.js'

const textOf = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength, size: 'max' })
const namesOf = (width) => Array.from({ length: width }, (_, column) => `c${column}`)
const blockBytes = fc.oneof(fc.integer({ min: 1, max: 64 }), fc.integer({ min: 64, max: 2000 }))

const value = fc.oneof(
  { weight: 4, arbitrary: textOf([..."abcXY019 .-çãÉº'\\"], 12) },
  { weight: 2, arbitrary: fc.constantFrom('', 'SP', 'São Paulo', '12345678', '123456789', ' ') },
  { weight: 2, arbitrary: textOf([...'a;,|\t"\né ', '\r\n', '""'], 8) },
  { weight: 1, arbitrary: fc.nat(200).map((length) => 'x'.repeat(length)) },
)

const wellFormed = fc.integer({ min: 2, max: 9 }).chain((width) =>
  fc.record({
    rows: fc.array(fc.array(value, { minLength: width, maxLength: width }), { maxLength: 40, size: 'max' }),
    names: fc.constant(namesOf(width)),
    separator: fc.constantFrom(';', ',', '\t', '|'),
    newline: fc.constantFrom('\n', '\r\n'),
    quoteAll: fc.boolean(),
    endsInNewline: fc.boolean(),
    encoding: fc.constantFrom('utf-8', 'windows-1252', 'cp850'),
  }),
)

function csvOf({ names, rows, separator = ';', newline = '\n', quoteAll = false, endsInNewline = true }) {
  const cell = (text) =>
    quoteAll || text.includes(separator) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
  return [names, ...rows].map((row) => row.map(cell).join(separator)).join(newline) + (endsInNewline ? newline : '')
}

const withNulls = (rows) => rows.map((row) => row.map((text) => text || null))

function readByDuckdb(text, { names, separator }) {
  const columns = names.map((name) => `${name}: 'VARCHAR'`).join()
  const options = `header = true, auto_detect = false, quote = '"', escape = '"', columns = {${columns}}`
  return sql(`FROM read_csv($1, delim = $2, ${options})`, [put(tempDir(), 'plain.csv', text), separator])
}

test('the kernel, the scalar parser and DuckDB read a well-formed table alike, whatever the block size', async () => {
  const property = fc.asyncProperty(wellFormed, blockBytes, async (table, rowGroupBytes) => {
    const [text, expected] = [csvOf(table), withNulls(table.rows)]
    const read = { trustQuotes: true, fallbackEncoding: table.encoding === 'cp850' ? 'cp850' : 'windows-1252' }
    // A few bytes of a code page can happen to be valid UTF-8.
    const bytes = iconv.encode(text, table.encoding)
    fc.pre(table.encoding === 'utf-8' || !/[\xc2-\xf4][\x80-\xbf]/.test(bytes.toString('latin1')))
    expect(await readByDuckdb(text, table)).toEqual(expected)
    for (const options of [{}, { rowGroupBytes }, { rowGroupBytes, parser: 'scalar' }]) {
      const { names, rows, warnings, counts } = await convert(bytes, { read, ...options })
      expect({ names, rows, warnings, read: counts.read }).toEqual({
        names: table.names,
        rows: expected,
        warnings: [],
        read: expected.length,
      })
    }
  })
  await fc.assert(property, runs(30))
}, 3_600_000)

test('threads and overflowing dictionaries keep every value in its place', async () => {
  const names = ['unique', 'few', 'many', 'late', 'broken', 'long'].map((name) => `${name}_values`)
  const rows = Array.from({ length: 150_000 }, (_, row) => [
    String(row),
    ['SP', '', 'Pará'][row % 3],
    `code ${row >> 1}`,
    row < 100_000 ? 'same' : `different ${row}`,
    row % 7 === 0 ? `two\n"lines" ${row % 50}` : '',
    row % 30_000 === 0 ? 'ç;'.repeat(400_000) : 'the first eight bytes are equal, and the last eight',
  ])
  const text = csvOf({ names, rows })
  const expected = JSON.stringify(withNulls(rows))
  const choices = [{}, { threads: 2, rowGroupBytes: 100_003 }, { threads: 2, rowGroupBytes: 70_001, parser: 'scalar' }]
  for (const options of choices) {
    const converted = await convert(text, options)
    expect(JSON.stringify(converted.rows) === expected).toBe(true)
    expect(converted.rowGroups > 50).toBe('threads' in options)
  }
})

const malformed = fc.record({
  width: fc.integer({ min: 1, max: 4 }),
  body: fc.oneof(
    textOf([...'\\""";;;\n\n\r ab\0\x1a\xe9', '\r\n', '";"', '"\n"', 'a;b\n', 'c0;c1\n', 'x'.repeat(61)], 120),
    fc
      .array(
        fc.array(textOf([...'aaab" ', '"a"'], 2), { maxLength: 4 }).map((row) => `${row.join(';')}\n`),
        {
          maxLength: 40,
          size: 'max',
        },
      )
      .map((lines) => lines.join('')),
  ),
  read: fc.record({
    quoting: fc.constantFrom(undefined, undefined, 'standard', 'line', 'none'),
    trustQuotes: fc.boolean(),
    dropEmptyRows: fc.boolean(),
  }),
})

async function resultOf(bytes, options) {
  try {
    const { rows, counts, rejects, warnings, footer } = await convert(bytes, options)
    return { rows, counts, rejects, warnings, nuls: JSON.parse(footer['lagoa.nuls_removed'] ?? '{}') }
  } catch (error) {
    expect(['truncated-source', 'ambiguous-source', 'contract-violation']).toContain(error.code)
    return { refused: error.message }
  }
}

test('malformed text gives one result in the kernel and the scalar parser, and loses no letter', async () => {
  const property = fc.asyncProperty(malformed, blockBytes, async ({ width, body, read: choices }, rowGroupBytes) => {
    const names = namesOf(width)
    const text = `${names.join(';')}\n${names.map(() => 'z').join(';')}\n${body}`
    const read = { ...choices, separator: ';', encoding: 'windows-1252' }
    const contract = contractOf(names.map((name) => ({ name, type: 'text' })))
    const result = await resultOf(latin1(text), { contract, read, parser: 'scalar' })
    expect(await resultOf(latin1(text), { contract, read })).toEqual(result)
    expect(await resultOf(latin1(text), { contract, read, rowGroupBytes })).toEqual(result)
    if (result.refused) return

    const lines = text.replace(/\n$/, '').split('\n')
    const rejected = result.rejects.filter(({ kind }) => kind === 'row')
    expect(rejected.length).toBe(result.counts.rejected)
    for (const reject of rejected) {
      expect(reject.text.split('\n')[0].replace(/\r+$/, '')).toBe(lines[reject.line - 1].replace(/\r+$/, ''))
    }
    const kept = [...result.rows.flat(), ...result.rejects.map((reject) => reject.text)].join('')
    const letters = (some) => some.replace(/[^abx\xe9]/g, '').length
    expect(letters(kept)).toBe(letters(body))
    if (read.quoting && read.quoting !== 'standard') expect(result.counts.read).toBe(lines.length - 1)
  })
  await fc.assert(property, runs(50))
}, 3_600_000)

test('rows with stray quotes are never merged without a refusal', async () => {
  const cell = fc.oneof({ weight: 3, arbitrary: fc.constant('a') }, { weight: 1, arbitrary: textOf([...'a"'], 4) })
  const table = fc
    .integer({ min: 0, max: 3 })
    .chain((others) =>
      fc.array(fc.array(cell, { minLength: others, maxLength: others }), { minLength: 1, maxLength: 12 }),
    )
  const property = fc.asyncProperty(table, async (cells) => {
    const rows = cells.map((row, id) => [String(id), ...row].join(';'))
    const result = await resultOf(`${[namesOf(cells[0].length + 1).join(';'), ...rows].join('\n')}\n`, {})
    if (result.refused) expect(result.refused).toMatch(/a quote opens at line \d+|no row of the expected shape/)
    else expect(result.counts.read).toBe(rows.length)
  })
  await fc.assert(property, runs(60))
}, 3_600_000)
