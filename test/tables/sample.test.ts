import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { ingest } from '../../dist/index.js'
import { put, tempDir } from '../support/workspace.js'

const many = (record, between = ',') => Array.from({ length: 100_000 }, (_, n) => record(n)).join(between)
const object = (n) => `{"n": ${n}, "nome": "ação ${'x'.repeat(40)}"}`
const feature = (n) =>
  `{"type": "Feature", "properties": ${object(n)}, "geometry": {"type": "Point", "coordinates": [-47, -15]}}`
const member = (n) =>
  `<gml:featureMember><t><n>${n}</n><nome>ação</nome><g><gml:Point srsName="EPSG:4326"><gml:coordinates>-47,-15</gml:coordinates></gml:Point></g></t></gml:featureMember>`

// Each ends in damage, which only a reader that goes past the sample meets.
test.each([
  ['a.csv', () => `n;nome\n${many((n) => `${n};ação ${'x'.repeat(60)}`, '\n')}\n1;2;3\n`],
  ['a.json', () => `[${many(object)}, {`],
  ['a.json.gz', () => gzipSync(Buffer.from(`{"total": 1, "data": [${many(object)}, {`, 'latin1'))],
  ['a.jsonl', () => `${many(object, '\n')}\n{`],
  ['a.geojson', () => `{"type": "FeatureCollection", "features": [${many(feature)}, {`],
  [
    'a.gml',
    () =>
      `<wfs:FeatureCollection xmlns:wfs="http://www.opengis.net/wfs" xmlns:gml="http://www.opengis.net/gml">${many(member, '')}<`,
  ],
])('a sample of %s has its first rows and their types', async (name, content) => {
  const dir = tempDir()
  const [{ outcomes, schema, preview }] = (await ingest([put(dir, name, content())], { lakeDir: dir, sample: true }))
    .datasets
  expect(outcomes).toMatchObject([{ kind: 'converted', rows: { rejected: 0 } }])
  expect(outcomes[0].rows.written).toSatisfy((rows) => rows > 1000 && rows < 100_000)
  expect(schema.columns.slice(0, 2).map(({ target_type }) => target_type)).toEqual(['BIGINT', 'TEXT'])
  expect(preview[1]).toMatchObject({ n: 1, nome: expect.stringContaining('ação') })
})

test('a JSON file whose records start past the sample is read whole', async () => {
  const dir = tempDir()
  const path = put(dir, 'a.json', `{"nota": "${'x'.repeat(5e6)}", "data": [{"n": 1}]}`)
  expect((await ingest([path], { lakeDir: dir, sample: true })).datasets[0].preview).toEqual([{ n: 1 }])
})
