// `tab` over a user's own table.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ingest, tabulate } from '../../dist/index.js'
import { served } from '../support/page.js'
import { put, tempDir } from '../support/workspace.js'

const CSV = 'uf;ano;valor\nSP;2021;10,5\nSP;2022;12,5\nSP;2023;0\nRJ;2021;7,5\nRJ;2023;9,5\nAC;2023;3,5\n'

test.each(['bronze/meu', 'inep/meu'])('in %s, a sum of no rows is empty and their count is 0', async (to) => {
  const lakeDir = join(tempDir(), 'lake')
  await ingest([put(tempDir(), 'meu.csv', CSV)], { lakeDir, to })
  const table = (options) => tabulate(to, { lakeDir, rows: 'uf', columns: 'ano', ...options })
  expect(await table({ measure: 'valor' })).toMatchObject({
    rows: [
      ['AC', null, null, 3.5],
      ['RJ', 7.5, null, 9.5],
      ['SP', 10.5, 12.5, 0],
    ],
    total: [18, 12.5, 13],
  })
  expect((await table({})).rows[0]).toEqual(['AC', 0, 0, 1])
  for (const rows of [[], ['uf']]) {
    const none = await table({ rows, columns: undefined, measure: ['valor', 'n'], where: ['uf=AC', 'ano=2021'] })
    expect(none.total).toEqual([null, 0])
  }
})

test('the page breaks the line and greys the state where there is no row', async () => {
  const ui = await served()
  await ingest([ui.put('meu.csv', CSV)], { lakeDir: ui.lakeDir })
  const question = { subject: 'bronze/meu', rows: ['uf'], columns: 'ano', measures: ['valor'] }
  const { table, charts, map } = (await ui.job('answer', question)).result
  expect(table.rows[1]).toEqual(['RJ', 7.5, null, 9.5, 17])
  expect(charts[0].series.find(({ name }) => name === 'RJ').values).toEqual([7.5, null, 9.5])
  expect(map.layers.map(({ places, zeroIn }) => [...Object.keys(places), ...zeroIn].join())).toEqual([
    '33,35',
    '35',
    '12,33,35',
  ])
})
