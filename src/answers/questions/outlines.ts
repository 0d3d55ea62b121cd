// The shapes that a map is drawn on, from the lake's own copy of IBGE's.

import wkx from 'wkx'
import { allRows } from '../query/query.js'
import type { MapLevel } from './map.js'

type Ring = readonly (readonly [longitude: number, latitude: number])[]

export interface Outline {
  /** As a map's places have it. */
  readonly code: string
  readonly name: string
  readonly polygons: readonly (readonly Ring[])[]
}

const SQL = {
  uf: 'SELECT uf_codigo, uf_nome, to_base64(geom_wkb) FROM br.malha_ufs JOIN br.ufs USING (uf)',
  municipio: `SELECT codigo_ibge6, municipio || '/' || uf, to_base64(geom_wkb) FROM br.malha_municipios JOIN br.municipios USING (municipio_codigo)`,
}

export async function outlinesOf(level: MapLevel, lakeDir: string): Promise<Outline[]> {
  const rows = (await allRows(`${SQL[level]} WHERE geom_wkb IS NOT NULL ORDER BY 1`, {
    lakeDir,
    isExact: true,
  })) as string[][]
  return rows.map(([code = '', name = '', shape = '']) => {
    const { type, coordinates } = wkx.Geometry.parse(Buffer.from(shape, 'base64')).toGeoJSON() as {
      type: string
      coordinates: never
    }
    return { code, name, polygons: type === 'Polygon' ? [coordinates] : type === 'MultiPolygon' ? coordinates : [] }
  })
}
