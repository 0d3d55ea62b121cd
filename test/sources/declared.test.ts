import { describe, expect, test } from 'vitest'
import { fileKey } from '../../lib/archive/raw/names.js'
import { inVoice } from '../../lib/platform/messages/render.js'
import { BUILT_IN } from '../../lib/sources/built-in.js'
import { catalogOf } from '../../lib/sources/declared/catalog.js'
import { converterOf } from '../../lib/sources/declared/converter.js'
import { listSources, loadCatalog } from '../../lib/sources/registry.js'

const description = { en: 'Rainfall', pt: 'Chuvas' }
const rule = (type, name) => ({ type, match: [name] })
const rawFile = (name) => ({ path: name, relativePath: name, name, key: fileKey(name), version: '' })

const SOURCE = {
  contract: { trim: true, patterns: [rule('text', '*')], renames: { a: 'b', c: 'd' } },
  read: { separator: ';', headerRow: 1 },
  datasets: [
    {
      id: 'diaria',
      description,
      system: { contract: { fields: [{ name: 'dia', type: 'text' }], patterns: [rule('int32', 'qt_*')] } },
      contract: { fields: [{ name: 'dia', type: 'date' }], patterns: [rule('double', 'qt_mm')], renames: { c: 'e' } },
      files: [
        {
          url: 'https://chuvas.example/{year}{month}.CSV?v=1',
          every: 'month',
          from: '2023-11',
          gaps: ['2023-12'],
          lag: 1,
          read: { headerRow: 2 },
        },
      ],
      publishedAs: /^chv(?<month>\d\d)(?<year>\d{4})$/,
    },
    { id: 'postos', description, files: [{ url: 'https://chuvas.example/postos.csv.gz', table: 'ativos' }] },
    { id: 'manual', description, lakeId: null, files: [{ url: 'https://chuvas.example/manual.pdf' }] },
  ],
}
const inventoryOf = (...names) => converterOf('chuvas', SOURCE).inventory(names.map(rawFile))

describe('a declared source', () => {
  test('offers a file for each period that has begun', async () => {
    const files = []
    for (const id of ['diaria', 'postos'])
      for await (const file of catalogOf(SOURCE).list(id, { now: new Date('2024-01-10') })) files.push(file)
    expect(files).toMatchObject([
      { url: 'https://chuvas.example/202311.CSV?v=1', folder: 'diaria', base: 'diaria_2023-11', extension: 'csv' },
      { base: 'diaria_2024-01', slice: { year: 2024, month: 1 }, dueBy: new Date('2024-03-01') },
      { base: 'postos', extension: 'csv.gz' },
    ])
  })

  test('lets the nearest layer win', async () => {
    const [{ contract, read }] = (await inventoryOf('diaria_2024-01.csv')).datasets
    expect(contract).toEqual({
      ...{ id: 'diaria', version: 1, trim: true, fields: [{ name: 'dia', type: 'date' }] },
      patterns: [rule('double', 'qt_mm'), rule('int32', 'qt_*'), rule('text', '*')],
      renames: { a: 'b', c: 'e' },
    })
    expect(read).toMatchObject({ separator: ';', headerRow: 2 })
  })

  test("converts one copy of a period, under our name or the publisher's, and no name that lacks its period", async () => {
    const misnamed = ['diaria.csv', 'diaria_2024.csv', 'diaria_2024-13.csv', 'postos_2024.csv', 'manual.csv']
    const { datasets, ignored, unknown } = await inventoryOf(
      'CHV012024.csv',
      'diaria_202401.csv',
      'postos.csv.gz',
      ...misnamed,
    )
    expect(datasets).toMatchObject([
      {
        datasetId: 'diaria',
        snapshot: false,
        inputs: [{ partition: { ano: 2024, mes: '01' }, replaces: ['diaria_202401', 'diaria_2024-01'] }],
      },
      { datasetId: 'postos-ativos', snapshot: true },
    ])
    expect(ignored).toMatchObject([{ file: { name: 'diaria_202401.csv' }, reason: 'gemeo' }])
    expect(unknown.map(({ name }) => name)).toEqual(misnamed)
  })
})

describe.each([...BUILT_IN])('%s', (id, { load }) => {
  test('gives no two of its files one name', async () => {
    const { datasets } = (await load()).default
    const all = datasets.flatMap(({ id, files = [] }) => files.map((each) => ({ id, name: id, ...each })))
    expect(all.map(({ name }) => name)).toEqual(all.map(({ name }) => name.toLowerCase()))
    // One dataset's series may go on under its name, in another kind of period or in later years.
    const goesOn = (earlier, later) =>
      earlier.id === later.id && (earlier.every !== later.every || earlier.to < later.from)
    const clashing = all.filter((later, at) =>
      all.slice(0, at).some((earlier) => earlier.name === later.name && !goesOn(earlier, later)),
    )
    expect(clashing).toEqual([])
  })

  test('describes itself in Portuguese', async () => {
    const { datasets, options = [] } = await loadCatalog(id)
    const all = [listSources().find((source) => source.id === id), ...datasets, ...options]
    const texts = inVoice(all, { language: 'pt', option: String }).map((each) => `${each.description} ${each.coverage}`)
    expect(texts.filter((text) => /\b(and|the|of|by|on|yearly|monthly|snapshot)\b/.test(text))).toEqual([])
  })
})
