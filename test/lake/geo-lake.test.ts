import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { auditLake, checkDataset, duckdbViewSql, queryLake } from '../../dist/index.js'
import { EPSG } from '../../lib/tables/formats/geo/epsg.js'
import { yazlZip } from '../support/archives.js'
import { convert, pointShape, SIRGAS_PRJ, shapefile } from '../support/geo.js'
import { runPython, samples, testWith } from '../support/outside.js'
import { lagoa } from '../support/workspace.js'
import { dataset, duck, sha256 } from '../support/writing.js'

describe('coordinate systems', () => {
  testWith('geopandas')('agree with pyproj within a centimetre, by code and by each kind of WKT', async () => {
    const codes = [...EPSG.keys()].filter((code) => code < 1e5 && code !== 3785 && (code < 32600 || code % 20 === 3))
    const cases = runPython(
      `import json, sys, pyproj
SHIFTS = {'SAD69': 15485, 'Corrego': 6193}
cases = []
for code in json.loads(sys.argv[1]):
  crs = pyproj.CRS(code).to_2d()
  west, south, east, north = crs.area_of_use.bounds
  if crs.utm_zone: west, east = (6 * int(crs.utm_zone[:-1]) - edge for edge in (186, 180))
  south, north = (max(south, -40), min(north, 40)) if south >= -90 else (-5, 5)
  if west < -180: west, east = -70, -40
  project = pyproj.Transformer.from_crs(crs.geodetic_crs, crs, always_xy=True)
  shift = next((pyproj.Transformer.from_pipeline(f'EPSG:{op}') for name, op in SHIFTS.items() if name in crs.name), None)
  wkts = [crs.to_wkt(kind) for kind in ('WKT1_ESRI', 'WKT1_GDAL', 'WKT2_2019')]
  for lon, lat in ((west * .8 + east * .2, south * .7 + north * .3), (west * .3 + east * .7, 0.0001)):
    cases += [[name, project.transform(lon, lat), shift.transform(lat, lon)[::-1] if shift else (lon, lat)] for name in [f'EPSG:{code}', *wkts]]
print(json.dumps(cases))`,
      JSON.stringify(codes),
    )
    const features = cases.map(([name, coordinates]) => ({
      type: 'Feature',
      geometry: { type: 'Point', coordinates, crs: name },
    }))
    const { select } = await convert({ 'a.geojson': JSON.stringify(features) })
    const found = await select('bbox_minx, bbox_miny')
    expect(found).toHaveLength(codes.length * 8)
    const wrong = cases.filter(([, , [lon, lat]], at) => !(Math.hypot(found[at][0] - lon, found[at][1] - lat) < 9e-8))
    expect(wrong.map(([name]) => name.slice(0, 60))).toEqual([])
  })

  test('are assumed, with a warning, only for degrees', async () => {
    const degrees = await convert(shapefile([pointShape(-35, -8)], { prj: '' }))
    expect([degrees.epsg(), degrees.warnings]).toEqual([4674, [expect.stringMatching(/taken as EPSG:4674/)]])
    const metres = shapefile([...Array(600).fill(pointShape(0, 0)), pointShape(5e5, 1e7)], { prj: '' })
    await expect(convert(metres)).rejects.toMatchObject({
      code: 'ambiguous-source',
      hint: expect.stringContaining('`crs`'),
    })
    const named = await convert(shapefile([pointShape(5e5, 1e7)], { prj: '' }), { read: { crs: 'EPSG:31983' } })
    expect([await named.select('round(bbox_minx, 9)'), named.warnings]).toEqual([[[-45]], []])
  })

  test('that are wrong or unknown are never followed in silence', async () => {
    const points = [pointShape(-35, -8)]
    const overridden = await convert(shapefile(points), { read: { crs: 'EPSG:31983' } })
    expect(overridden.warnings.join()).toMatch(/names GCS_SIRGAS_2000, and was read as EPSG:31983.*look like degrees/)
    await expect(convert(shapefile([pointShape(5e5, 9e6)]))).rejects.toThrow(/do not fit GCS_SIRGAS_2000/)
    for (const prj of [SIRGAS_PRJ.replaceAll('SIRGAS_2000', 'Aratu'), 'LOCAL_CS["x"]', 'GEOGCS["cut",DAT', 'UTM 23'])
      await expect(convert(shapefile(points, { prj }))).rejects.toThrow(/cannot be converted to SIRGAS 2000/)
  })
})

const features = (count, more = {}, crs = 'EPSG:4674') =>
  Array.from({ length: count }, (_, n) =>
    JSON.stringify({
      type: 'Feature',
      crs,
      properties: { uf: n % 2 ? 'PE' : 'AL', noise: sha256(String(n)), ...more },
      geometry: { type: 'Point', coordinates: [-35 - n / 1000, -8] },
    }),
  ).join('\n')

testWith('geopandas')('parts, partitions, groups and rewritten files stay GeoParquet for every reader', async () => {
  const lake = dataset({ partitionKeys: ['uf'], partitionSource: 'rows', maxPartBytes: 8000 })
  const { lakeDir } = lake.settings
  await lake.writer.writeFile(lake.raw('a.geojson', features(600)), { originKind: 'file' })
  await lake.writer.writeFile(lake.raw('b.geojson', features(2, { nova: 'x' }, 'EPSG:4326')), { originKind: 'file' })
  expect(lake.parquets()).toContain('uf=PE/a.geojson-002.parquet')
  expect(lake.schema()).toContain('nova UTF8')
  const grouped = lake.another({ datasetId: 'grouped', partitionKeys: [], partitionSource: 'file' })
  for (const name of ['c', 'd'])
    await grouped.writeGroup('all', [{ path: lake.raw(`${name}.geojson`, features(2)) }], { originKind: 'file' })

  const seen = runPython(
    `import geopandas, json, sys
frames = [geopandas.read_parquet(path, **({} if at == 0 else {'partitioning': None})) for at, path in enumerate(sys.argv[1:])]
print(json.dumps([[frame.crs.to_epsg(), len(frame), bool((frame.geometry.x == frame.bbox_minx).all())] for frame in frames]))`,
    lake.dir,
    join(grouped.datasetDir, 'all.parquet'),
    ...lake.parquets().map((path) => join(lake.dir, path)),
  )
  expect(seen.slice(0, 2)).toEqual([
    [4674, 602, true],
    [4674, 4, true],
  ])
  expect(seen.slice(2).map(([code]) => code)).toEqual(lake.parquets().map(() => 4674))
  // A DuckDB with its default settings, which refuses a mixture of systems.
  expect(await duck(`${duckdbViewSql(lake.dir)} SELECT count(geom_wkb)::INT FROM shop_sales`)).toEqual([[602]])
  expect(await checkDataset(lake.dir)).toMatchObject({
    problems: [],
    readers: ['DuckDB', 'Polars', 'hyparquet', 'PyArrow'],
  })
  expect((await auditLake(lakeDir)).findings).toEqual([])

  const sql =
    "SELECT geom_wkb, ST_AsText(ST_GeomFromWKB(geom_wkb)) AS wkt FROM shop_sales WHERE nova = 'x' AND uf = 'AL'"
  const { stdout, stderr } = lagoa(['query', sql, '--lake', lakeDir, '--format', 'json'])
  expect([stderr, JSON.parse(stdout)]).toEqual(['', [{ geom_wkb: expect.any(String), wkt: 'POINT (-35 -8)' }]])
  let rows = 0
  for await (const batch of queryLake('FROM shop_sales', { lakeDir })) rows += batch.rows.length
  expect(rows).toBe(602)
})

test('a geometry that a contract renames gets no metadata that would be false', async () => {
  const files = { 'a.zip': await yazlZip(shapefile([pointShape(-35, -8)])) }
  const contract = { id: 'c', version: 1, fields: [{ name: 'forma', type: 'binary', aliases: ['geom_wkb'] }] }
  const { lake } = await convert(files, {}, dataset({ contract }))
  expect(lake.footer('a.parquet').geo).toBeUndefined()
})

testWith('geopandas', 'samples')(
  'the real samples agree with their expected values, as GeoPandas reads them',
  async () => {
    const all = JSON.parse(readFileSync(join(samples, 'expected.json'), 'utf8'))
    const entries = Object.entries(all.files ?? all).filter(([path]) => path.startsWith('other/geo/'))
    expect(entries).toHaveLength(3)
    const lakes = entries.map(() => dataset())
    for (const [at, [path]] of entries.entries()) await lakes[at].writer.writeFile(join(samples, path))
    const seen = runPython(
      `import geopandas, json, sys, shapefile, shapely
frames = [geopandas.read_parquet(path) for path in sys.argv[2:]]
theirs = [shapely.geometry.shape(shape) for shape in shapefile.Reader(sys.argv[1]).shapes()]
assert all(a.normalize().equals_exact(b.normalize(), 0) for a, b in zip(frames[0].geometry, theirs, strict=True))
for frame in frames: assert (frame.bounds.values == frame.filter(like='bbox_').values).all() and frame.is_valid.all()
print(json.dumps([dict(crs=f.crs.to_string(), bounds=list(f.total_bounds), columns=f.drop(columns='geom_wkb').astype(str).fillna('').to_dict('list')) for f in frames], default=str))`,
      join(samples, entries[0][0]),
      ...lakes.map((lake) => lake.dir),
    )
    for (const [at, [, expected]] of entries.entries()) {
      const { crs, bounds, columns } = seen[at]
      expect(crs).toBe(expected.crs)
      expect(bounds).toEqual(expected.bounds_lon_lat.map((value) => expect.closeTo(value, 5)))
      expect(columns.bbox_minx).toHaveLength(expected.rows)
      const names = Object.keys(columns).filter((name) => !/^(bbox_|feature_id)/.test(name))
      expect(names).toEqual(expected.column_names.map((name) => name.toLowerCase()))
      for (const { column, row, value, sum } of expected.checks) {
        if (sum) expect(Number(await lakes[at].rows(`sum(${column})`))).toBeCloseTo(Number(sum), 6)
        else expect(columns[column.toLowerCase()][row]).toBe(value)
      }
    }
  },
)
