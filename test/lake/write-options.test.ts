// What a program hands to a `LakeWriter` is honoured or refused, and never ignored.
import { dirname } from 'node:path'
import pl from 'nodejs-polars'
import { expect, test } from 'vitest'
import { DataContract, selectCurrent } from '../../dist/index.js'
import { dataset } from '../support/writing.js'

const usage = (hint) => expect.objectContaining({ code: 'usage', hint: expect.stringContaining(hint) })
const field = { name: 'n', type: 'int32' }

test.each([
  [{ nulltokens: ['999'] }, 'nullTokens'],
  [{ decimalmark: ',' }, 'decimalMark'],
  [{ fields: [{ ...field, nulltokens: ['999'] }] }, 'nullTokens'],
  [{ fields: [{ ...field, alias: ['N'] }] }, 'aliases'],
  [{ fields: [{ ...field, aliases: 'N' }] }, '[a, b]'],
  [{ patterns: [{ match: ['n*'], type: 'double', thousand: true }] }, 'thousands'],
])('the contract with %j is refused', (more, hint) => {
  const contract = { id: 'c', fields: [field], ...more }
  expect(() => new DataContract(contract)).toThrow(usage(hint))
  expect(() => dataset({ contract })).toThrow(usage(hint))
})

test('a contract may have every key of the manual', () => {
  const rule = {
    ...{ type: 'date', format: ['DD/MM/YY'], decimalMark: ',', thousands: true, trim: true, nullTokens: ['9'] },
    ...{ pivot: 30, keepText: true, partial: true, padTo: 3, trueTokens: ['s'], falseTokens: ['n'] },
  }
  const contract = {
    ...{ id: 'c', version: 2, renames: { a: 'b' }, dropSuffixes: ['_x'], trim: true, nullTokens: [], decimalMark: '.' },
    fields: [{ name: 'd', aliases: ['D'], required: true, ...rule }],
    patterns: [{ match: ['*'], ...rule }],
  }
  expect({ ...new DataContract(new DataContract(contract)) }).toEqual(contract)
})

const CALLS = Object.entries({
  writeFile: (writer, path, options) => writer.writeFile(path, options),
  writeFiles: (writer, path, options) => writer.writeFiles([path], options),
  writeGroup: (writer, path, options) => writer.writeGroup('g', [{ path }], options),
  writeSql: (writer, _, options) => writer.writeSql('SELECT 2 AS n', { key: 'b', ...options }),
  writePolars: (writer, _, options) => writer.writePolars(pl.DataFrame({ n: ['2'] }), { key: 'b', ...options }),
  remove: (writer, _, options) => writer.remove(['a'], options),
})

test.each(CALLS)("%s stops at its own signal or the writer's, and refuses unknown options", async (_, call) => {
  const lake = dataset()
  await lake.writer.writeFile(lake.raw('a.csv', 'n\n1\n'))
  const [path, live, dead] = [lake.raw('b.csv', 'n\n2\n'), new AbortController().signal, AbortSignal.abort()]
  for (const [own, signal] of [
    [undefined, dead],
    [live, dead],
    [dead, live],
  ])
    await expect(call(lake.another({ signal: own }), path, { signal })).rejects.toMatchObject({ code: 'interrupted' })
  await expect(call(lake.writer, path, { partiton: { ano: 2024 } })).rejects.toEqual(usage('partition'))
  expect(await lake.rows()).toEqual([['1']])
  await call(lake.writer, path, { signal: live, force: true })
  expect(await lake.rows()).not.toEqual([['1']])
})

test('a signal stops a query that is running, and the writer goes on', async () => {
  const lake = dataset()
  const endless = 'SELECT sum(hash(range)::DOUBLE) AS n FROM range(1e13::BIGINT)'
  await expect(lake.writer.writeSql(endless, { key: 'a', signal: AbortSignal.timeout(300) })).rejects.toMatchObject({
    code: 'interrupted',
  })
  await lake.writer.writeSql('SELECT 1 AS n', { key: 'a' })
  expect(await lake.rows()).toEqual([['1']])
})

test('the writer, a listed file and a member refuse unknown keys too', async () => {
  expect(() => dataset({ partitionkeys: ['ano'] })).toThrow(usage('partitionKeys'))
  const { writer, raw } = dataset()
  const path = raw('a.csv', 'n\n1\n')
  await expect(writer.writeFiles([{ path, partitions: {} }])).rejects.toEqual(usage('partition'))
  await expect(writer.writeGroup('g', [{ path, column: {} }])).rejects.toEqual(usage('columns'))
})

test('raw files are taken as they are listed', async () => {
  const lake = dataset()
  await lake.writer.writeFiles(await selectCurrent(dirname(lake.raw('a.csv', 'n\n1\n'))))
  expect(await lake.rows()).toEqual([['1']])
})

test.each(
  Object.entries({
    writeSql: (writer, rows, options) => writer.writeSql(`SELECT range AS n FROM range(${rows})`, options),
    writePolars: (writer, rows, options) =>
      writer.writePolars(pl.DataFrame({ n: [1, 2, 3, 4] }).slice(0, rows), options),
  }),
)('%s needs force for a result with under half of the rows', async (_, write) => {
  for (const hasOrigin of [false, true]) {
    const lake = dataset()
    const options = (content) => (hasOrigin ? { origin: lake.raw('a.txt', content) } : { key: 'a' })
    await write(lake.writer, 4, options('first'))
    expect((await write(lake.writer, 3, options('second'))).warnings).toMatchObject([{ id: 'write.result-fewer-rows' }])
    await expect(write(lake.writer, 0, options('third'))).rejects.toMatchObject({ code: 'lost-rows' })
    expect(await lake.rows()).toHaveLength(3)
    await write(lake.writer, 0, { ...options('third'), force: true })
    expect(await lake.rows()).toEqual([])
  }
})
