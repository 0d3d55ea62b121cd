// The columns and the footer key by which other programs know a table of geometries.
export const GEO_KEY = 'geo'
export const GEOMETRY_COLUMN = 'geom_wkb'
export const BBOX_COLUMNS = ['bbox_minx', 'bbox_miny', 'bbox_maxx', 'bbox_maxy'] as const

/** The EPSG codes of SIRGAS 2000 and WGS 84, the two systems that the lake's standard allows. */
export type LakeCrs = 4674 | 4326

/** A query may mix the two, and a point has the same coordinates in both. */
export const QUERY_CRS: LakeCrs = 4326

const SYSTEMS = {
  4674: ['SIRGAS 2000', 'Sistema de Referencia Geocentrico para las AmericaS 2000', 'GRS 1980', 298.257222101],
  4326: ['WGS 84', 'World Geodetic System 1984', 'WGS 84', 298.257223563],
} as const

/** GeoParquet stores longitude first, whatever the order of the axes here. */
function projJson(code: LakeCrs): object {
  const [name, datum, ellipsoid, flattening] = SYSTEMS[code]
  return {
    type: 'GeographicCRS',
    name,
    datum: {
      type: 'GeodeticReferenceFrame',
      name: datum,
      ellipsoid: { name: ellipsoid, semi_major_axis: 6378137, inverse_flattening: flattening },
    },
    coordinate_system: {
      subtype: 'ellipsoidal',
      axis: [
        { name: 'Geodetic latitude', abbreviation: 'Lat', direction: 'north', unit: 'degree' },
        { name: 'Geodetic longitude', abbreviation: 'Lon', direction: 'east', unit: 'degree' },
      ],
    },
    id: { authority: 'EPSG', code },
  }
}

/** It states no extent and no list of types, so it is true of any part or partition of the table. */
export function geoParquetValues(code: LakeCrs, column: string = GEOMETRY_COLUMN): Record<string, string> {
  const columns = { [column]: { encoding: 'WKB', geometry_types: [], crs: projJson(code) } }
  return { [GEO_KEY]: JSON.stringify({ version: '1.1.0', primary_column: column, columns }) }
}

/** Whether the readers of vector data wrote it, which other programs' metadata would not match. */
export function isLakeGeoValue(value: unknown): value is string {
  return typeof value === 'string' && ([4674, 4326] as const).some((code) => geoParquetValues(code)[GEO_KEY] === value)
}
