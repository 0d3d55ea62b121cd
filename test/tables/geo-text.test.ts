import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { yazlZip } from '../support/archives.js'
import { convert } from '../support/geo.js'
import { dataset } from '../support/writing.js'

describe('GeoJSON', () => {
  const point = (...coordinates) => ({ type: 'Point', coordinates })
  const feature = (geometry, properties = {}) => ({ type: 'Feature', properties, geometry })
  const collection = (features, more = {}) => JSON.stringify({ type: 'FeatureCollection', features, ...more })
  const crs = (name) => ({ crs: { type: 'name', properties: { name } } })
  const features = [feature(point(-35, -8), { nome: 'Goiás' }), feature(null, { tarde: 1.5 })]
  const lines = features.map((each) => JSON.stringify(each))
  const sorted = features.map(({ geometry, properties, type }) => ({ geometry, properties, type }))

  test.each([
    ['a collection', collection(features)],
    ['one feature a line', `${lines.join('\r\n\r\n')}\n`],
    ['a text sequence', lines.map((line) => `\x1e${line}\n`).join('')],
    ['an array', JSON.stringify(features, null, 2)],
    ['several collections', features.map((each) => collection([each])).join('\n')],
    ['sorted keys', JSON.stringify({ features: sorted, type: 'FeatureCollection' })],
    ['Windows-1252', Buffer.from(collection(features), 'latin1')],
    ['UTF-16', Buffer.from(`\ufeff${collection(features)}`, 'utf16le')],
    ['gzip with a BOM', gzipSync(`\ufeff${collection(features)}`)],
  ])('as %s', async (_, content) => {
    const { select, epsg, warnings } = await convert({ 'a.json': content })
    expect(await select('nome, tarde::TEXT, wkt')).toEqual([
      ['Goiás', null, 'POINT (-35 -8)'],
      [null, '1.5', null],
    ])
    expect([epsg(), warnings]).toEqual([4326, []])
  })

  test('keeps every geometry, and rejects what is none', async () => {
    const line = [
      [0, 0],
      [1, 1],
    ]
    const geometries = [
      { type: 'GeometryCollection', geometries: [point(1, 2), { type: 'MultiLineString', coordinates: [line] }] },
      { type: 'Polygon', coordinates: [[...line, [1, 0]]] },
      point(1, 2, 3),
      point(),
      point(1, null),
      { type: 'Polygon', coordinates: line },
      { type: 'Circle' },
    ]
    const { select, rejects } = await convert({
      'a.geojson': collection([...geometries.map((each, n) => feature(each, { n })), 7]),
    })
    expect(await select('wkt, bbox_maxy')).toEqual([
      ['GEOMETRYCOLLECTION (POINT (1 2), MULTILINESTRING ((0 0, 1 1)))', 2],
      ['POLYGON ((0 0, 1 1, 1 0, 0 0))', 1],
      ['POINT Z (1 2 3)', 2],
      ['POINT EMPTY', null],
    ])
    expect(rejects.map(([line, , text]) => [line, text])).toEqual([
      [5, '4'],
      [6, '5'],
      [7, '6'],
      [8, '7'],
    ])
  })

  test('keeps ids, nested values, long numbers and repeated keys', async () => {
    const text =
      '{"type":"Feature","id":"x.1","title":"t","geometry":null,"properties":{"a":{"b":[1.10]},"n":12345678901234567890,"n":2}}'
    const { select } = await convert({ 'a.geojson': text })
    expect(await select('feature_id, title, a, n, n_1')).toEqual([
      ['x.1', 't', '{"b":[1.10]}', '12345678901234567890', '2'],
    ])
  })

  test('follows a legacy crs that comes last, with longitude first whatever its name', async () => {
    const degrees = await convert({ 'a.json': collection(features, crs('urn:ogc:def:crs:EPSG::4674')) })
    expect([degrees.epsg(), (await degrees.select('wkt'))[0]]).toEqual([4674, ['POINT (-35 -8)']])
    const metres = await convert({ 'a.json': collection([feature(point(5e5, 1e7))], crs('EPSG:31983')) })
    expect(await metres.select('round(bbox_minx, 9), abs(round(bbox_miny, 9))')).toEqual([[-45, 0]])
  })

  test('says when it is one page of several', async () => {
    const warningsOf = async (more) => (await convert({ 'a.json': collection(features, more) })).warnings
    expect(await warningsOf({ totalFeatures: 2 })).toEqual([])
    expect(await warningsOf({ numberMatched: 9 })).toEqual([expect.stringMatching(/^partial-reply.* 2 of the 9/)])
    expect(await warningsOf({ exceededTransferLimit: true })).toEqual([expect.stringMatching(/^partial-reply/)])
  })

  test.each([
    [collection(features).slice(0, -2), /is truncated/],
    [collection([feature(point(5e5, 9e6))]), /1 of 1 geometry do not fit EPSG:4326/],
    [collection(features, crs('EPSG:27700')), /"EPSG:27700", which cannot be converted/],
    ['{"exceptions":[{"text":"No such layer"}]}', /holds no GeoJSON feature.*No such layer/],
  ])('is refused: %#', async (content, message) => {
    await expect(convert({ 'a.geojson': content })).rejects.toThrow(message)
  })
})

describe('GML', () => {
  const URN = 'srsName="urn:ogc:def:crs:EPSG::4674"'
  const reply = (body, attributes = '', gml = 'http://www.opengis.net/gml/3.2') =>
    `<?xml version="1.0"?>\n<w:FeatureCollection xmlns:w="http://www.opengis.net/wfs/2.0" xmlns="${gml}" xmlns:a="urn:a" xmlns:x="http://www.w3.org/1999/xlink" ${attributes}>${body}</w:FeatureCollection>`
  const feature = (geometry, more = '<a:nome>Goiás</a:nome>') => `<a:f><a:geom>${geometry}</a:geom>${more}</a:f>`
  const member = (...args) => `<w:member>${feature(...args)}</w:member>`
  const point = (attributes, position = '-8 -35') => `<Point ${attributes}><pos>${position}</pos></Point>`
  const OLD = 'http://www.opengis.net/gml'

  test.each([
    ['a URN', reply(member(point(URN)))],
    ['an OGC address', reply(member(point('srsName="http://www.opengis.net/def/crs/EPSG/0/4674"')))],
    ['a short name', reply(member(point('srsName="EPSG:4674"', '-35 -8')))],
    [
      "MapServer's short name",
      reply(member(point('srsName="EPSG:4674"')), 'xmlns:ms="http://mapserver.gis.umn.edu/mapserver"', OLD),
    ],
    ["the collection's box", reply(`<w:boundedBy><Envelope ${URN}/></w:boundedBy>${member(point(''))}`)],
    [
      '3.1',
      reply(`<featureMembers>${feature(point('srsName="urn:x-ogc:def:crs:EPSG:6.9:4674"'))}</featureMembers>`, '', OLD),
    ],
    [
      '2',
      reply(
        `<featureMember>${feature(`<Point srsName="${OLD}/srs/epsg.xml#4674"><coordinates decimal="," cs=";">-35,0; -8</coordinates></Point>`)}</featureMember>`,
        '',
        OLD,
      ),
    ],
    ['Latin-1 under blank lines', Buffer.from(`\n\n${reply(member(point(URN)))}`, 'latin1')],
    [
      'collections in a collection',
      reply(`<w:member><w:FeatureCollection>${member(point(URN))}</w:FeatureCollection></w:member>`),
    ],
  ])('puts longitude first with %s', async (_, content) => {
    const { select, epsg, warnings } = await convert({
      'a.zip': await yazlZip({ 'a.xml': content, 'a.xsd': '<schema/>' }),
    })
    expect(await select('nome, wkt')).toEqual([['Goiás', 'POINT (-35 -8)']])
    expect([epsg(), warnings]).toEqual([4674, []])
  })

  test('warns of axes that look swapped, and the option that it names mends them', async () => {
    const files = { 'a.gml': reply(member(point('srsName="EPSG:4674"'))) }
    const [warning] = (await convert(files)).warnings
    expect(warning).toMatch(/^doubtful-crs.*axes swapped/)
    const { select } = await convert(files, { read: { crs: warning.split(' ').at(-1) } })
    expect(await select('wkt')).toEqual([['POINT (-35 -8)']])
  })

  test('converts straight geometries, and rejects curves and links', async () => {
    const list = (tag, text) => `<${tag}><posList>${text}</posList></${tag}>`
    const curve = (segments) => `<Curve><segments>${segments}</segments></Curve>`
    const bent = curve(list('LineStringSegment', '0 0 0 9') + list('LineStringSegment', '0 9 9 9 0 0'))
    const patch = `<PolygonPatch><exterior><Ring><curveMember>${bent}</curveMember></Ring></exterior><interior>${list('LinearRing', '1 5 2 5 2 6 1 5')}</interior></PolygonPatch>`
    const geometries = [
      `<MultiSurface><surfaceMembers><Surface><patches>${patch}</patches></Surface></surfaceMembers></MultiSurface>`,
      `<MultiCurve srsDimension="3"><curveMember>${list('LineString', '1 2 3 4 5 6')}</curveMember></MultiCurve>`,
      `<OrientableCurve orientation="-"><baseCurve>${list('LineString', '1 2 3 4')}</baseCurve></OrientableCurve>`,
      '<MultiGeometry><geometryMember><Point><coord><X>1</X><Y>2</Y></coord></Point></geometryMember></MultiGeometry>',
      '',
      curve(list('Arc', '0 0 1 1 2 0')),
      list('LineString', '1 2 3'),
      '<MultiPoint><pointMember x:href="#p"/></MultiPoint>',
    ]
    const body = `${geometries.map((each) => member(each)).join('')}<w:member x:href="#f1"/>`
    const { select, rejects, result, lake } = await convert({ 'a.gml': reply(body) }, { read: { crs: 'EPSG:4674' } })
    expect((await select('wkt')).flat()).toEqual([
      'MULTIPOLYGON (((0 0, 0 9, 9 9, 0 0), (1 5, 2 5, 2 6, 1 5)))',
      'MULTILINESTRING Z ((1 2 3, 4 5 6))',
      'LINESTRING (3 4, 1 2)',
      'GEOMETRYCOLLECTION (POINT (1 2))',
      null,
    ])
    expect(lake.schema().slice(0, 2)).toEqual(['nome UTF8', 'geom_wkb BYTE_ARRAY'])
    expect(result.rows).toMatchObject({ read: 9, written: 5, rejected: 4 })
    expect(rejects[0]).toEqual([6, expect.stringContaining('gml:Arc'), 'Goiás'])
  })

  test('keeps late, nested and repeated properties, other geometries and the types of features', async () => {
    const more = `<a:e><a:rua><![CDATA[A & B]]></a:rua></a:e><a:t>1</a:t><a:t>2</a:t><a:m uom="ha">3</a:m><a:sede>${point(URN, '-9 -36')}</a:sede>`
    const { select } = await convert({
      'a.gml': reply(`<w:member><a:g fid="g.1"/></w:member>${member(point(URN), more)}`),
    })
    expect(
      await select('feature_type, feature_id, e_rua, t, m, m_uom, wkt, ST_AsText(ST_GeomFromWKB(sede_wkb))'),
    ).toEqual([
      ['g', 'g.1', null, null, null, null, null, null],
      ['f', null, 'A & B', '["1","2"]', '3', 'ha', 'POINT (-35 -8)', 'POINT (-36 -9)'],
    ])
  })

  test('says when it is one page of several', async () => {
    const warningsOf = async (attributes, body = member(point(URN))) =>
      (await convert({ 'a.gml': reply(body, attributes) })).warnings
    expect(await warningsOf('numberMatched="1" numberReturned="1"')).toEqual([])
    expect(await warningsOf('numberMatched="0"', '')).toEqual([])
    expect(await warningsOf('numberMatched="7"')).toEqual([expect.stringMatching(/one page of several.* 1 of the 7/)])
    expect(await warningsOf('numberMatched="unknown" next="p2"')).toEqual([expect.stringMatching(/^partial-reply/)])
  })

  const report =
    '<o:ExceptionReport xmlns:o="urn:o"><o:Exception exceptionCode="Bad"><o:ExceptionText>No such layer</o:ExceptionText></o:Exception></o:ExceptionReport>'
  test.each([
    ['an exception', report, /report of an error: Bad No such layer/],
    [
      'an old exception',
      '<ServiceExceptionReport><ServiceException>Timeout</ServiceException></ServiceExceptionReport>',
      /error: Timeout/,
    ],
    [
      'a late exception',
      reply(`${member(point(URN))}<w:truncatedResponse>${report}</w:truncatedResponse>`),
      /No such layer/,
    ],
    ['a cut file', reply(member(point(URN))).replace('</w:FeatureCollection>', ''), /is truncated/],
    ['missing features', reply(member(point(URN)), 'numberReturned="2"'), /holds 2 features, but it holds 1/],
    ['features outside members', reply(member(point(URN)) + feature(point(URN))), /not in featureMember/],
    [
      'an entity',
      reply(member('', '<a:n>&e;</a:n>')).replace('\n', '<!DOCTYPE a [<!ENTITY e "x">]>'),
      /undefined entity/,
    ],
    ['deep nesting', reply(member('<a:n>'.repeat(200))), /more than 100 levels/],
  ])('is refused with %s', async (_, content, message) => {
    const lake = dataset()
    await expect(convert({ 'a.gml': content }, {}, lake)).rejects.toThrow(message)
    expect(lake.parquets()).toEqual([])
  })

  test('is refused where only tables are expected', async () => {
    const read = { formats: ['delimited', 'dbf'] }
    await expect(convert({ 'a.csv': reply('') }, { read })).rejects.toMatchObject({ code: 'unsupported-format' })
  })
})
