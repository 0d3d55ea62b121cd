// The demo's names and outlines. Each state is a square, about where it lies.

import { STATE_LIST } from '../../sources/index.js'

export interface GeneratedFile {
  /** From the archive's root. */
  readonly path: string
  readonly datasetId: string
  readonly bytes: Buffer
}

interface Capital {
  readonly uf: string
  /** Without its check digit. */
  readonly capital: string
  readonly digit: number
  readonly name: string
}

const GRID = [
  '.. RR AP',
  '.. AM PA MA CE RN',
  'AC RO TO PI PE PB',
  '.. MT GO BA SE AL',
  '.. MS DF MG ES',
  '.. .. SP RJ',
  '.. .. PR',
  '.. .. SC',
  '.. RS',
]

function square(uf: string, codarea: string, margin: number): object {
  const row = GRID.findIndex((line) => line.includes(uf))
  const [left, top] = [-70 + (5 * (GRID[row] as string).indexOf(uf)) / 3, 5 - 5 * row]
  const [west, east, north, south] = [left + margin, left + 5 - margin, top - margin, top - 5 + margin]
  const ring = [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
    [west, south],
  ]
  return { type: 'Feature', properties: { codarea }, geometry: { type: 'Polygon', coordinates: [ring] } }
}

export function placeFiles(capitals: readonly Capital[]): GeneratedFile[] {
  const file = (datasetId: string, extension: string, content: object): GeneratedFile => ({
    ...{ datasetId, path: `ibge/${datasetId}/${datasetId}@20240405.${extension}` },
    bytes: Buffer.from(JSON.stringify(content)),
  })
  const mesh = (id: string, features: object[]): GeneratedFile =>
    file(id, 'geojson', { type: 'FeatureCollection', features })
  return [
    file(
      'municipios',
      'json',
      capitals.map(({ capital, digit, name }) => ({ 'municipio-id': capital + digit, 'municipio-nome': name })),
    ),
    mesh(
      'malha-uf',
      STATE_LIST.map(({ uf, code }) => square(uf, String(code), 0.2)),
    ),
    mesh(
      'malha-municipios',
      capitals.map(({ uf, capital, digit }) => square(uf.toUpperCase(), capital + digit, 1)),
    ),
  ]
}
