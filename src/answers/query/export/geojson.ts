// A result with a geometry as RFC 7946's GeoJSON.

import wkx from 'wkx'
import { errorOf } from '../../../platform/index.js'
import type { QueryValue } from '../../../tables/index.js'
import { isGeometry, type QueryBatch, type QueryColumn } from '../query.js'
import { isNumeric, type ResultFormat } from './text-formats.js'

/** DuckDB spells the bytes that are not printable as `\xNN`. */
const bytesOf = (blob: string): Buffer =>
  Buffer.from(
    blob.replace(/\\x(..)/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))),
    'latin1',
  )

export function geoJsonFormat({ columns }: QueryBatch): ResultFormat {
  const shape = columns.findIndex(isGeometry)
  if (shape < 0) throw errorOf('usage', 'query.no-geometry')
  // A decimal comes as text, which a map could not colour by.
  const spelt = (value: QueryValue, column: QueryColumn): string =>
    typeof value === 'string' && isNumeric(column) ? (/\d/.test(value) ? value : 'null') : JSON.stringify(value)
  function feature(row: readonly QueryValue[]): string {
    const properties = columns.flatMap((column, at) =>
      at === shape ? [] : `${JSON.stringify(column.name)}:${spelt(row[at] ?? null, column)}`,
    )
    const geometry = row[shape] === null ? null : wkx.Geometry.parse(bytesOf(String(row[shape]))).toGeoJSON()
    return `{"type":"Feature","properties":{${properties.join(',')}},"geometry":${JSON.stringify(geometry)}}`
  }
  let separator = '\n'
  return {
    head: '{"type":"FeatureCollection","features":[',
    body(rows: QueryBatch['rows']): string {
      const text = rows.length > 0 ? separator + rows.map(feature).join(',\n') : ''
      separator = ',\n'
      return text
    },
    tail: () => '\n]}\n',
  }
}
