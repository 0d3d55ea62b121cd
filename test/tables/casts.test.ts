import fc from 'fast-check'
import { parquetReadObjects } from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { describe, expect, test } from 'vitest'
import { runPython, testWith } from '../support/outside.js'
import { arrayBufferOf, contractOf, convert, refusal, runs } from '../support/reading.js'
import { put, tempDir } from '../support/workspace.js'

const column = (values, rule, rest = {}) =>
  convert(`id;x\n${values.map((value) => `1;${value}\n`).join('')}`, {
    contract: contractOf([{ name: 'x', ...rule }], rest),
  })
const cast = async (values, rule, rest?) => (await column(values, rule, rest)).rows.map(([value]) => value)

/** Casts every value by every rule, once through a dictionary and once without, and compares with `oracle`. */
async function expectCasts(values, rules, oracle) {
  const contract = contractOf(rules.map((rule, at) => ({ name: `c${at}`, ...rule })))
  for (const list of [values, [...values, ...values]]) {
    const lines = [contract.fields.map(({ name }) => name), ...list.map((value) => rules.map(() => value))]
    const table = await convert(lines.map((cells) => `${cells.join(';')}\n`).join(''), { contract })
    rules.forEach((rule, at) => {
      const expected = list.map((value, row) => oracle(value, rule, row % values.length))
      const wrong = list.flatMap((value, row) => {
        const [found, wanted] = [table.rows[row][at], expected[row]]
        return found === wanted ? [] : [{ rule, value, found, wanted }]
      })
      expect(wrong.slice(0, 3)).toEqual([])
      expect(expected.some((value) => value !== null)).toBe(true)
      expect(table.failed[`c${at}`] ?? 0).toBe(expected.filter((value) => value === null).length)
    })
  }
}

const digits = (maxLength) => fc.string({ unit: fc.constantFrom(...'00123456799'), maxLength, size: 'max' })
const grouped = (text, mark) => text.replace(/\B(?=(\d{3})+$)/g, mark)
const numberText = fc.oneof(
  fc
    .tuple(
      fc.constantFrom('', '', '-', '+'),
      fc.oneof(digits(4), digits(42)),
      fc.boolean(),
      fc.oneof(digits(3), digits(40)),
    )
    .map(([sign, whole, inGroups, fraction]) => `${sign}${inGroups ? grouped(whole, '.') : whole},${fraction}`),
  fc.string({ unit: fc.constantFrom(...'0011259..,-+e'), minLength: 1, maxLength: 9 }),
)
const EDGES = [7n, 8n, 15n, 16n, 31n, 32n, 63n, 64n, 127n, 128n]
  .map((bits) => 1n << bits)
  .concat([9n, 18n, 19n, 20n, 28n, 38n].map((power) => 10n ** power))
  .flatMap((edge) => [edge - 1n, edge, edge + 1n].flatMap((value) => [`${value}`, `-${value}`]))

/** The number as a count of units of its last place, or undefined. */
function unitsOf(text, scale, thousands) {
  const match = /^([-+]?)(\d*|0*[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$/.exec(text)
  if (!match || !/\d/.test(text) || (!thousands && text.includes('.'))) return undefined
  const fraction = (match[3] ?? '').replace(/0+$/, '')
  if (fraction.length > scale) return undefined
  return BigInt(`${match[1]}0${match[2].replaceAll('.', '')}${fraction.padEnd(scale, '0')}`)
}

function exactNumber(text, { type, thousands }) {
  const [size, scale = 0] = type.match(/\d+/g).map(Number)
  const units = unitsOf(text, scale, thousands)
  if (units === undefined) return null
  if (type.includes('int'))
    return BigInt[type[0] === 'u' ? 'asUintN' : 'asIntN'](size, units) === units ? `${units}` : null
  const all = `${units < 0n ? -units : units}`
  if (all.length > size) return null
  const padded = all.padStart(scale + Number(size > scale), '0')
  return `${units < 0n ? '-' : ''}${scale ? `${padded.slice(0, -scale)}.${padded.slice(-scale)}` : padded}`
}

test('integers and decimals equal BigInt arithmetic, or are null and counted', async () => {
  const integers = [8, 16, 32, 64].flatMap((bits) => [`int${bits}`, `uint${bits}`])
  const decimals = ['1,0', '4,4', '9,2', '10,0', '18,0', '18,6', '19,0', '38,0', '38,10', '38,38']
  const rules = [...integers, ...decimals.map((size) => `decimal(${size})`)].flatMap((type) =>
    [false, true].map((thousands) => ({ type, thousands, decimalMark: ',' })),
  )
  await expectCasts([...EDGES, '0', '-0', ...fc.sample(numberText, runs(600))], rules, exactNumber)
})

test('floats are the nearest to their text, and neither overflow nor vanish', async () => {
  const generated = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => `${value}`.replace('.', ',')),
    numberText,
  )
  const values = ['1e309', '1e-400', '3,5e38', '1e-46', '9007199254740993', 'NaN', ...fc.sample(generated, runs(2000))]
  for (const [type, round] of [
    ['double', Number],
    ['float', Math.fround],
  ]) {
    const { path } = await column(values, { type, decimalMark: ',' })
    const found = await parquetReadObjects({ file: arrayBufferOf(path), compressors })
    const expected = values.map((text) => {
      const value = text.includes('.') ? Number.NaN : round(Number(text.replace(',', '.')))
      return Number.isFinite(value) && (value !== 0 || !/^[^e]*[1-9]/.test(text)) ? value : null
    })
    expect(found.map(({ x }) => x)).toEqual(expected)
  }
})

const STRPTIME = `
import json, sys
from datetime import datetime
values, spelling, kind = json.load(open(sys.argv[1]))
def read(text):
    try: moment = datetime.strptime(text, spelling + ('.%f' if '.' in text else ''))
    except ValueError: return None
    shown = str({'date': moment.date(), 'time': moment.time()}.get(kind, moment))
    return shown.rstrip('0') if '.' in shown else shown
print(json.dumps([read(text) for text in values]))`

testWith('python')("dates, times and timestamps equal Python's", async () => {
  const part = (max, width = 2) => fc.nat(max).map((value) => `${value}`.padStart(width, '0'))
  const moment = fc.record({
    YYYY: fc.oneof(part(9999, 4), fc.constantFrom('0000', '0001', '1900', '1969', '2000', '2024')),
    MM: fc.oneof(part(13), fc.constant('02')),
    DD: fc.oneof(part(32), fc.constant('29')),
    HH: part(24),
    mm: part(60),
    ss: fc.tuple(part(60), fc.option(part(999_999, 6))).map((parts) => parts.filter(Boolean).join('.')),
  })
  const formats = [
    ['date', 'DD/MM/YYYY', '%d/%m/%Y'],
    ['time', 'HH:mm:ss', '%H:%M:%S'],
    ['timestamp', 'YYYY-MM-DD HH:mm:ss', '%Y-%m-%d %H:%M:%S'],
  ]
  for (const [type, format, spelling] of formats) {
    const values = fc.sample(moment, runs(1500)).map((parts) => format.replace(/\w+/g, (name) => parts[name]))
    const expected = runPython(STRPTIME, put(tempDir(), 'values.json', JSON.stringify([values, spelling, type])))
    await expectCasts(values, [{ type, format }], (_value, _rule, row) => expected[row])
  }
})

test.each([
  ['date', 'YYMMDD', { '991231': '1999-12-31', '690101': '2069-01-01', '99123': null }],
  ['date', 'YYYYMM', { '202402': '2024-02-01', '20242': null, '202413': null }],
  ['date', 'DD/MM/YYYY', { '1/3/2024': '2024-03-01', '03/03/20': null, '01/03/2024 10:00': null }],
  ['date', 'YYYY-MM-DD HH:mm', { '2024-03-01 00:00': '2024-03-01', '2024-03-01 10:00': null }],
  [
    'timestamp',
    undefined,
    { '2024-03-01T10:00:00.807126': '2024-03-01 10:00:00.807126', '2024-03-01 10:00:00.0000001': null },
  ],
])('a %s as %s is never guessed or cut', async (type, format, cases) => {
  expect(await cast(Object.keys(cases), { type, format })).toEqual(Object.values(cases))
})

test('of several formats, a file takes one for all its rows', async () => {
  const rule = { type: 'date', format: ['DD/MM/YYYY', 'MM/DD/YYYY'] }
  expect(await cast(['01/02/2024', '03/15/2024', '04/20/2024', '25/03/2024'], rule)).toEqual([
    '2024-01-02',
    '2024-03-15',
    '2024-04-20',
    null,
  ])
})

describe('decimal marks', () => {
  const money = { type: 'decimal(18,2)' }

  test('a file keeps to one, so 1.5 is never 15', async () => {
    const table = await column(['1.299,99', '1.234', '1.5'], { ...money, thousands: true })
    expect([table.rows.map(([value]) => value), table.failed]).toEqual([['1299.99', '1234.00', null], { x: 1 }])
    expect(table.rejects).toMatchObject([{ kind: 'value', line: 4, column: 'x', text: '1.5' }])
  })

  test('most of the first rows choose it, whatever the separator', async () => {
    expect(await cast(['2956.01', '10.5', '1,5'], money)).toEqual(['2956.01', '10.50', null])
    expect(await cast(['"62200,00"', ',2'], money)).toEqual(['62200.00', '0.20'])
    expect(await cast(['0.125', '1.500'], { type: 'decimal(9,3)' })).toEqual(['0.125', '1.500'])
    expect(await cast(['44', '44,00', '44,5'], { type: 'int32' })).toEqual(['44', '44', null])
  })

  test('one that nothing proves is reported', async () => {
    const fields = [{ name: 'total', type: 'int32' }]
    const { warnings } = await convert('uf,total\nSP,1.000\n', { contract: contractOf(fields) })
    expect(warnings).toMatchObject([{ kind: 'ambiguous-number', message: expect.stringContaining('"1.000"') }])
    const declared = await convert('uf,total\nSP,1.000\n', { contract: contractOf(fields, { decimalMark: '.' }) })
    expect(declared.warnings).toEqual([])
  })
})

test('declared nulls are counted apart from failures, and heavy loss is reported with examples', async () => {
  const rule = { type: 'int32', nullTokens: ['9999'] }
  const table = await column(['3200', '9999', '', ' N/D ', 'PDD'], rule, { nullTokens: ['N/D'] })
  expect(table.rows.map(([value]) => value)).toEqual(['3200', null, null, null, null])
  expect([table.footer['lagoa.null_tokens'], table.footer['quantilica.cast_nulls']]).toEqual(['{"x":2}', '{"x":1}'])
  expect(table.warnings).toMatchObject([{ kind: 'lossy-column', message: expect.stringMatching(/50.0%.*"PDD"/) }])
})

test('codes stay text, padded to their width', async () => {
  const values = ['010105', '10105', ' 7 ', 'A1', '1234567', '']
  expect(await cast(values, { type: 'text', padTo: 6 }, { trim: true })).toEqual([
    '010105',
    '010105',
    '000007',
    'A1',
    '1234567',
    null,
  ])
})

test('booleans take only listed codes, and a declared one overrules the usual', async () => {
  expect(await cast(['Sim', 'NÃO', '1', '0', '9'], { type: 'boolean' })).toEqual([
    'true',
    'false',
    'true',
    'false',
    null,
  ])
  expect(await cast(['1', '2'], { type: 'boolean', falseTokens: ['1'] })).toEqual(['false', null])
})

test.each([
  [{ type: 'integer' }, 'the unknown type "integer"'],
  [{ type: 'decimal(39,2)' }, 'the unknown type'],
  [{ type: 'timestamp', format: 'DD/mm/YYYY' }, 'the format "DD/mm/YYYY"'],
  [{ type: 'date', format: 'DD/MM' }, 'the format "DD/MM"'],
  [{ type: 'time', format: 'YYYY-MM-DD HH:mm' }, 'the format'],
  [{ type: 'text', padTo: -1 }, 'a padTo'],
  [{ type: 'int32', nullTokens: '9999' }, 'nullTokens'],
  [{ type: 'double', decimalMark: ';' }, 'a decimalMark'],
  [{ type: 'boolean', trueTokens: ['S'], falseTokens: ['s'] }, '"S" as both'],
])('the rule %j is a usage error', async (rule, cause) => {
  const message = await refusal('x\n1\n', { contract: contractOf([{ name: 'x', ...rule }]) })
  expect(message).toMatch(/^usage: /)
  expect(message).toContain(`for x, ${cause}`)
})
