import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { archived, yazlZip } from '../support/archives.js'
import { convert, NULL_SHAPE, partsShape, pointShape, SIRGAS_PRJ, shapefile, withHeader } from '../support/geo.js'
import { runPython, testWith } from '../support/outside.js'
import { tempDir } from '../support/workspace.js'
import { dataset } from '../support/writing.js'

const POINTS = [pointShape(-35, -8), NULL_SHAPE, pointShape(-47.5, -15.25)]
const ROWS = [
  ['n0', 'POINT (-35 -8)'],
  ['n1', null],
  ['n2', 'POINT (-47.5 -15.25)'],
]
const rowsOf = async (files, options?) => (await convert(files, options)).select('nome, wkt')

describe('the files of a layer', () => {
  test('give the same rows loose, zipped, in capitals and beside indexes', async () => {
    const files = shapefile(POINTS)
    const loose = await convert(files)
    expect(await loose.select('nome, wkt')).toEqual(ROWS)
    expect(await loose.select('bbox_minx, bbox_maxy')).toEqual([
      [-35, -8],
      [null, null],
      [-47.5, -15.25],
    ])
    expect([loose.epsg(), loose.warnings]).toEqual([4674, []])
    const { 'a.dbf': dbf, 'a.shx': _, ...rest } = files
    expect(await rowsOf({ ...rest, 'A.DBF': dbf })).toEqual(ROWS)
    const extras = {
      'a.sbn': '\0\0',
      'a.shp.xml': '<metadata/>',
      'a.qmd': '<qgis/>',
      'wfsrequest.txt': 'GET',
      '__MACOSX/._a.shp': 'x',
    }
    expect(await rowsOf({ 'a.zip': await yazlZip({ ...rest, 'A.DBF': dbf, ...extras }) })).toEqual(ROWS)
  })

  testWith('tar')('are gathered in any order, for each of several layers', async () => {
    const [a, b] = [shapefile(POINTS), shapefile([pointShape(-40, -3)], { layer: 'sub/b', names: ['b'] })]
    const mixed = Object.entries({ ...a, ...b }).sort(([x], [y]) => y.slice(-3).localeCompare(x.slice(-3)))
    for (const order of [mixed, mixed.toReversed()]) {
      const files = { 'all.tar': archived('tar -cf', Object.fromEntries(order)) }
      const { lake, select } = await convert(files, { splitMembers: true })
      expect(lake.parquets()).toHaveLength(2)
      expect(await select('nome, wkt')).toEqual([...ROWS, ['b', 'POINT (-40 -3)']])
      expect(await rowsOf(files, { read: { members: ['b.shp'] } })).toEqual([['b', 'POINT (-40 -3)']])
    }
  })

  test('leave no scratch file when they are too large for memory', async () => {
    const line = partsShape([Array.from({ length: 20_000 }, (_, at) => [at / 1000, 1])], 3)
    const scratchDir = tempDir()
    const zip = await yazlZip(shapefile(Array(56).fill(line)), { compress: false })
    const { select } = await convert({ 'a.zip': zip }, {}, dataset({ scratchDir }))
    expect(await select('count(*)::INT, max(bbox_maxx)')).toEqual([[56, 19.999]])
    expect(readdirSync(scratchDir)).toEqual([])
  })

  test('make the output stale when any of them changes, comes or goes', async () => {
    const { lake, path, select } = await convert(shapefile(POINTS))
    const again = async () => (await lake.writer.writeFile(path)).kind
    lake.raw('a.prj', SIRGAS_PRJ)
    expect(await again()).toBe('skipped')
    lake.raw('a.dbf', shapefile(POINTS, { names: ['x0', 'x1', 'x2'] })['a.dbf'])
    expect(await again()).toBe('converted')
    expect(await select('nome')).toEqual([['x0'], ['x1'], ['x2']])
    lake.raw('a.cpg', '1252')
    expect(await again()).toBe('converted')
    rmSync(path.replace(/shp$/, 'prj'))
    expect([await again(), await again()]).toEqual(['converted', 'skipped'])
  })

  test.each([
    ['fewer records', { 'a.dbf': shapefile(POINTS.slice(1))['a.dbf'] }, /has 3 shapes, but its .dbf has 2 records/],
    ['more records', { 'a.dbf': shapefile([...POINTS, NULL_SHAPE])['a.dbf'] }, /has 3 shapes, but its .dbf has 4/],
    ['shapes beyond the index', { 'a.shp': shapefile([...POINTS, NULL_SHAPE])['a.shp'] }, /has 4 shapes/],
    ['a cut .shp', { 'a.shp': shapefile(POINTS)['a.shp'].subarray(0, 140) }, /has 140 of its 168 bytes/],
    ['a cut .dbf', { 'a.dbf': shapefile(POINTS)['a.dbf'].subarray(0, -9) }, /expected 3 records, found 2/],
    ['another index', { 'a.shx': shapefile([NULL_SHAPE])['a.shx'] }, /shape 1 is not where its .shx says/],
    ['an error page', { 'a.shp': '<html>Not found</html>' }, /does not start with a Shapefile header/],
    ['no .dbf', { 'a.dbf': undefined }, /has no .dbf beside it/],
  ])('with %s are refused', async (_, change, message) => {
    const files = Object.entries({ ...shapefile(POINTS), ...change }).filter(([, content]) => content)
    const lake = dataset()
    await expect(convert(Object.fromEntries(files), {}, lake)).rejects.toThrow(message)
    await expect(convert({ 'a.zip': await yazlZip(files) }, {}, lake)).rejects.toThrow(message)
    expect(lake.parquets()).toEqual([])
  })
})

describe('records', () => {
  test('that are deleted are counted, and take their shapes along', async () => {
    const files = shapefile(POINTS)
    files['a.dbf'].write('*', 65)
    const { result, select } = await convert(files)
    expect(result.rows).toEqual({ read: 3, written: 2, rejected: 0, dropped: { deleted_record: 1 } })
    expect(await select('nome, wkt')).toEqual(ROWS.slice(1))
  })

  test('that an editor moved to the end are found by the index', async () => {
    const files = shapefile(POINTS)
    const moved = shapefile([pointShape(-36, -9)])['a.shp'].subarray(100)
    files['a.shx'].writeInt32BE(files['a.shp'].length / 2, 100)
    files['a.shp'] = withHeader([files['a.shp'].subarray(100), moved])
    expect(await rowsOf(files)).toEqual([['n0', 'POINT (-36 -9)'], ...ROWS.slice(1)])
  })

  test('that cannot be converted are rejected with their attributes', async () => {
    const short = partsShape(
      [
        [
          [0, 0],
          [1, 1],
        ],
      ],
      3,
    ).subarray(0, -8)
    const { result, rejects } = await convert(shapefile([...POINTS, partsShape([], 31), short, pointShape(5e5, 9e6)]))
    expect(result.rows).toMatchObject({ read: 6, written: 3, rejected: 3 })
    expect(rejects).toEqual([
      [4, 'a MultiPatch, which is not converted', 'n3'],
      [5, 'a shape that is shorter than it declares', 'n4'],
      [6, 'coordinates outside GCS_SIRGAS_2000', 'n5'],
    ])
  })

  const utf8 = (text) => Buffer.from(text).toString('latin1')
  test.each([
    ['UTF-8', utf8('Goiás'), 'Goiás'],
    ['ANSI 1252', 'Goi\xe1s', 'Goiás'],
    ['850', 'Goi\xa0s', 'Goiás'],
    ['', 'Goi\xe1s', 'Goiás'],
    ['UTF-8', 'Goi\xe1s', 'Goiás'],
    ['ISO-8859-1', utf8('Goiás'), 'Goiás'],
    ['1251', '\xcc\xe8\xf0', 'Мир'],
    ['UTF-8', utf8('Tarauacá').slice(0, 8), 'Tarauac'],
  ])('are decoded under the .cpg "%s": %j', async (cpg, bytes, text) => {
    const { select, warnings } = await convert({ ...shapefile([NULL_SHAPE], { names: [bytes] }), 'a.cpg': cpg })
    expect(await select('nome')).toEqual([[text]])
    expect(warnings).toHaveLength(text === 'Tarauac' ? 1 : 0)
  })
})

describe('rings', () => {
  const clockwise = (x, y, side) => [
    [x, y],
    [x, y + side],
    [x + side, y + side],
    [x + side, y],
    [x, y],
  ]
  const counter = (x, y, side) => clockwise(x, y, side).reverse()
  const text = (...rings) => `(${rings.map((ring) => `(${ring.map((xy) => xy.join(' ')).join(', ')})`).join(', ')})`
  const [land, lake, island, pond, far] = [
    clockwise(0, 0, 9),
    counter(1, 1, 7),
    clockwise(2, 2, 5),
    counter(3, 3, 1),
    clockwise(20, 0, 1),
  ]
  const bay = [
    [0, 0],
    [0, 9],
    [9, 9],
    [9, 8],
    [1, 8],
    [1, 1],
    [9, 1],
    [9, 0],
    [0, 0],
  ]
  const touching = [
    [0, 4],
    [4, 0],
    [9, 4],
    [0, 4],
  ]
  const crossing = [
    [0.5, 2],
    [0.5, 3],
    [5, 3],
    [5, 2],
    [0.5, 2],
  ]

  test.each([
    ['a hole before its shell', [lake, land], `POLYGON ${text(land, lake)}`],
    [
      'a pond on an island in a lake',
      [pond, land, far, island, lake],
      `MULTIPOLYGON (${text(land, lake)}, ${text(far)}, ${text(island, pond)})`,
    ],
    ['reversed directions', [counter(0, 0, 9), island], `POLYGON ${text(counter(0, 0, 9), island)}`],
    ['a hole that runs clockwise', [land, island], `POLYGON ${text(land, island)}`],
    ['a ring in a bay, which is no hole', [bay, pond], `MULTIPOLYGON (${text(bay)}, ${text(pond)})`],
    ['a hole that touches at every vertex', [land, touching], `POLYGON ${text(land, touching)}`],
    ['shells that cross', [bay, crossing], `MULTIPOLYGON (${text(bay)}, ${text(crossing)})`],
    ['a ring left open', [land.slice(0, -1)], `POLYGON ${text(land)}`],
    ['no ring', [], 'POLYGON EMPTY'],
  ])('%s', async (_, rings, expected) => {
    expect(await rowsOf(shapefile([partsShape(rings)]))).toEqual([['n0', expected]])
  })
})

testWith('geopandas')('every type of shape and field that pyshp writes is read', async () => {
  const dir = tempDir()
  runPython(
    `import shapefile, sys, datetime
ring = [[0, 0, 1, None], [0, 1, 2, None], [1, 1, 3, None], [0, 0, 1, None]]
calls = dict(pointz=(1, 2, 3), pointm=(1, 2, 7), multipoint=([[1, 2], [3, 4]],), multipointz=([[1, 2, 3, 9]],),
  line=([[[0, 0], [1, 1]], [[2, 2], [3, 3]]],), linez=([ring[:2]],), linem=([[[0, 0, 5], [1, 1, 6]]],), polyz=([ring],))
for name, args in calls.items():
  with shapefile.Writer(f'{sys.argv[1]}/{name}') as w:
    w.field('área', 'N', 24, 15); w.field('n', 'N', 9); w.field('dia', 'D'); w.field('ok', 'L'); w.field('bbox_minx', 'C')
    getattr(w, name)(*args); w.record(12.5, None, datetime.date(2024, 3, 15), True, '007')`,
    dir,
  )
  const expected = {
    pointz: 'POINT Z (1 2 3)',
    pointm: 'POINT (1 2)',
    multipoint: 'MULTIPOINT (1 2, 3 4)',
    multipointz: 'MULTIPOINT Z (1 2 3)',
    line: 'MULTILINESTRING ((0 0, 1 1), (2 2, 3 3))',
    linez: 'LINESTRING Z (0 0 1, 0 1 2)',
    linem: 'LINESTRING (0 0, 1 1)',
    polyz: 'POLYGON Z ((0 0 1, 0 1 2, 1 1 3, 0 0 1))',
  }
  for (const [name, wkt] of Object.entries(expected)) {
    const lake = dataset()
    const { warnings, failedValues } = await lake.writer.writeFile(join(dir, `${name}.shp`), {
      read: { crs: 'EPSG:4674' },
    })
    expect(await lake.rows('ST_AsText(geom_wkb), area, n, dia, ok, bbox_minx_original')).toEqual([
      [wkt, '12.500000000000000', null, '2024-03-15', 'true', '007'],
    ])
    expect(failedValues).toEqual({})
    expect(warnings.map(({ kind }) => kind)).toEqual(/m$|multipointz/.test(name) ? ['lossy-column'] : [])
  }
})
