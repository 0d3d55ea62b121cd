// A dataset without its `.ingest.json`, as a pull or a copy leaves it, takes files as the original does.
import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ingest, runPipeline } from '../../dist/index.js'
import { rowsOf } from '../support/health.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'
import { put, tempDir } from '../support/workspace.js'

function lakes() {
  const root = tempDir()
  const [original, copy] = [join(root, 'a'), join(root, 'b')]
  return {
    ...{ root, original, copy },
    add: (lakeDir, path, text, options = {}) =>
      ingest([put(root, path, text)], { lakeDir, to: 'bronze/t', ...options }),
    duplicate: () =>
      cpSync(original, copy, { recursive: true, filter: (path) => !/\.(ingest\.json|undo)$/.test(path) }),
    rows: async (lakeDir) =>
      (await rowsOf("SELECT concat_ws(':', *COLUMNS(*)) FROM bronze_t ORDER BY ALL", { lakeDir })).flat(),
  }
}

const typed = (name, target_type, more = {}) => ({ types: [{ name, target_type, ...more }] })

test.each([
  ['a partition', { partitionBy: ['ano'] }, 'ano;v\n2023;1\n', 'ano;v\n2024;2,5\n', '2.5:2024'],
  ['a slug', { partitionBy: ['c'] }, 'c;v\nSão Paulo;1\n', 'c;v\nPoá;2\n', 'Poá:2:poa'],
  ['a declared text', typed('n', 'TEXT'), 'k;n\na;1\n', 'k;n\nb;2,50\n', 'b:2,50'],
  ['a declared number', typed('n', 'BIGINT'), 'k;n\na;1\n', 'k;n\nb;x1\nc;2\nd;3\n', 'b'],
  [
    'a new name',
    { schema: { columns: [{ name: 'm', header: 'N', target_type: 'BIGINT' }] } },
    'k;N\na;1\n',
    'k;N\nb;2\n',
    '2:b',
  ],
  ['a null token', { read: { nullTokens: ['999'] } }, 'k;n\na;1\n', 'k;n\nb;999\nc;2\n', 'b'],
  ['a decimal mark', { decimalMark: '.' }, 'k;n\na;1\n', 'k;n\nb;1.234\n', 'b:1.234'],
  ['a date order', { dateOrder: 'mdy' }, 'k;d\na;01/02/2024\n', 'k;d\nb;03/04/2024\n', 'b:2024-03-04'],
  ['an inferred type', {}, 'k;n\na;1\n', 'k;n\nb;x\n', 'b:x'],
])('the next file gets %s', async (_, options: object, first, next, row) => {
  const { original, copy, add, duplicate, rows } = lakes()
  await add(original, 'um.csv', first, options)
  duplicate()
  for (const lakeDir of [original, copy]) expect((await add(lakeDir, 'dois.csv', next)).ok).toBe(true)
  expect((await add(copy, 'um.csv', first)).datasets[0].outcomes).toMatchObject(
    (await add(original, 'um.csv', first)).datasets[0].outcomes.map(({ kind }) => ({ kind })),
  )
  expect(await rows(copy)).toEqual(await rows(original))
  expect(await rows(copy)).toContain(row)
})

test('a known name is asked about, and the answer holds', async () => {
  const { original, copy, add, duplicate, rows } = lakes()
  await add(original, '2023/w.csv', 'k;n\na;1\n')
  duplicate()
  await expect(add(copy, '2024/w.csv', 'k;n\nb;2\n')).rejects.toMatchObject({ code: 'same-name' })
  await add(copy, '2024/w.csv', 'k;n\nb;2\n', { sameName: 'add' })
  await add(copy, '2024/w.csv', 'k;n\nb;3\n')
  expect(await rows(copy)).toEqual(['a:1', 'b:3'])
})

test('so it is where only the Parquets were copied', async () => {
  const { original, copy, add, duplicate } = lakes()
  await add(original, '2023/w.csv', 'k;n\na;1\n')
  duplicate()
  for (const name of ['_dataset.json', '.schema.json']) rmSync(join(copy, 'bronze/t', name))
  await expect(add(copy, '2024/w.csv', 'k;n\nb;2\n')).rejects.toMatchObject({ code: 'same-name' })
})

test('of several of one name, only the one that the folder tells is replaced', async () => {
  const { original, copy, add, duplicate, rows } = lakes()
  await add(original, '2023/w.csv', 'k;n\na;1\n')
  await add(original, '2024/w.csv', 'k;n\nb;2\n', { sameName: 'add' })
  duplicate()
  await expect(add(copy, 'x/w.csv', 'k;n\na;5\n', { sameName: 'replace' })).rejects.toMatchObject({ code: 'same-name' })
  await add(copy, 'x/w.csv', 'k;n\na;1\n')
  await add(copy, 'x/w.csv', 'k;n\na;5\n')
  await add(copy, '2024/w.csv', 'k;n\nb;6\n', { sameName: 'replace' })
  expect(await rows(copy)).toEqual(['a:5', 'b:6'])
})

test('a pipeline skips what is there, and adds what is new', async () => {
  const { root, original, copy, duplicate, rows } = lakes()
  const text = 'version: 1\nsource: { files: "*.csv" }\nlakehouse_writer: { dataset: t, partition_by: [ano] }\n'
  const run = (lakeDir) => runPipeline(put(root, 't.yaml', text), { lakeDir })
  put(root, 'a.csv', 'ano;v\n2023;1\n')
  await run(original)
  duplicate()
  put(root, 'b.csv', 'ano;v\n2024;2\n')
  expect((await run(copy)).datasets[0].outcomes).toMatchObject([{ kind: 'skipped' }, { kind: 'converted' }])
  expect(await rows(copy)).toEqual(['1:2023', '2:2024'])
})

test('the sheets of a workbook go on to their datasets', async () => {
  const { original, copy, add, duplicate } = lakes()
  const book = (name, n) =>
    xlsxOf({
      A: sheetXml([
        ['k', 'n'],
        ['a', 1],
      ]),
      B: sheetXml([
        ['k', 'n'],
        ['b', 2],
      ]),
      [name]: sheetXml([
        ['uf', 'meta'],
        ['SP', n],
      ]),
    })
  await add(original, 'w.xlsx', await book('Metas', 1))
  duplicate()
  await expect(add(copy, 'w.xlsx', await book('Alvos', 2))).rejects.toMatchObject({ code: 'same-name' })
  const { datasets } = await add(copy, 'w.xlsx', await book('Alvos', 2), { sameName: 'replace' })
  expect(datasets.map(({ datasetId }) => datasetId)).toEqual(['t-a', 't-metas'])
  const sql = "SELECT string_agg(_table, '' ORDER BY k), (SELECT sum(meta)::INT FROM bronze_t_metas) FROM bronze_t_a"
  expect(String(await rowsOf(sql, { lakeDir: copy }))).toBe('AB,2')
})
