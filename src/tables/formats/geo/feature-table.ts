// What the readers of vector data share: features become rows of attributes, a geometry and its box.

import { DAMAGED_FILE_HINT, errorOf, type Message, msg, sumOf } from '../../../platform/index.js'
import { type Cell, cellText, type SourceRow } from '../cells.js'
import { rowTable } from '../row-table.js'
import type { Doubt, SourceColumn, Table } from '../table.js'
import { BadGeometry, type Box, type Geometry } from './geometry.js'
import { BBOX_COLUMNS, GEOMETRY_COLUMN, geoParquetValues } from './geoparquet.js'
import type { Placer } from './placer.js'
import { toWkb } from './wkb.js'

export const ID_COLUMN = 'feature_id'
/** The largest geometry as WKB, which is four million points. */
export const MAX_GEOMETRY_BYTES = 64 << 20

export interface Located {
  readonly geometry: Geometry
  /** Where it may differ from the file's. */
  readonly crsName?: string
}

/** `locate` gives the main geometry and then the others, and throws `BadGeometry` to reject the feature. */
export type Feature =
  | { readonly cells: readonly Cell[]; locate(): readonly (Located | undefined)[] }
  | { readonly dropped: string }
  | { readonly rejected: Message; readonly text: string }

export interface FeatureSource {
  readonly label: string
  readonly format: 'shapefile' | 'geojson' | 'gml'
  readonly attributes: readonly SourceColumn[]
  /** The columns of geometries other than the main one. */
  readonly otherGeometries?: readonly string[]
  readonly placer: Placer
  readonly features: AsyncIterable<readonly Feature[]>
  readonly doubts?: () => Doubt[]
}

const OWN_NAMES = new RegExp(
  `^[^a-z0-9]*(${[GEOMETRY_COLUMN, ...BBOX_COLUMNS].join('|').replaceAll('_', '[^a-z0-9]+')})[^a-z0-9]*$`,
  'i',
)

function boxCells(box: Box | undefined): Cell[] {
  if (!box) return BBOX_COLUMNS.map(() => null)
  const bytes = Buffer.allocUnsafe(32)
  return box.map((value, at) => bytes.subarray(8 * at, bytes.writeDoubleLE(value, 8 * at)))
}

function rowOf(feature: Feature, line: number, { attributes, otherGeometries = [], placer }: FeatureSource): SourceRow {
  if (!('cells' in feature)) return { line, ...feature }
  const cells = attributes.map((_, at) => feature.cells[at])
  try {
    const [main, ...others] = feature.locate().map((located) => {
      if (!located) return undefined
      const box = placer.place(located.geometry, located.crsName)
      const wkb = toWkb(located.geometry)
      if (wkb.length <= MAX_GEOMETRY_BYTES) return { box, wkb }
      throw new BadGeometry(msg('geo.geometry-too-large', { limit: MAX_GEOMETRY_BYTES >> 20 }))
    })
    cells.push(...otherGeometries.map((_, at) => others[at]?.wkb), main?.wkb, ...boxCells(main?.box))
    return { line, cells }
  } catch (error) {
    if (!(error instanceof BadGeometry)) throw error
    return { line, rejected: error.reason, text: cells.map(cellText).join(';') }
  }
}

/** A feature's line is its position in the file, from 1: replies often come as one line of text. */
async function* rowsOf(source: FeatureSource): AsyncGenerator<SourceRow[]> {
  let line = 0
  for await (const features of source.features) yield features.map((feature) => rowOf(feature, ++line, source))
  source.placer.finish()
}

export function featureTable(source: FeatureSource, headerOnly: boolean | undefined): Promise<Table> {
  const { label, attributes, otherGeometries = [], placer } = source
  const columns: SourceColumn[] = [
    ...attributes.map((column) =>
      OWN_NAMES.test(column.header) ? { ...column, header: `${column.header}_original` } : column,
    ),
    ...[...otherGeometries, GEOMETRY_COLUMN].map((header) => ({ header, type: 'binary', typed: true }) as const),
    ...BBOX_COLUMNS.map((header) => ({ header, type: 'double', typed: true }) as const),
  ]
  const doubts = (): Doubt[] => [...placer.doubts(), ...(source.doubts?.() ?? [])]
  const keyValues = geoParquetValues(placer.target)
  return rowTable(
    { label, columns, preamble: 0, detected: { format: source.format }, keyValues, rows: rowsOf(source), doubts },
    headerOnly,
  )
}

/** What a web service says of the features that it sent. */
export interface ReplyCounts {
  matched?: number
  returned?: number
  /** It links to another page, or says that it was cut at the server's limit. */
  hasOtherPages?: boolean
}

/** A file may hold several pages, one after another. */
export function replyDoubts(label: string, held: number, pages: readonly ReplyCounts[]): Doubt[] {
  const returned = sumOf(pages, (page) => page.returned ?? 0)
  if (held < returned)
    throw errorOf('truncated-source', 'geo.features-missing', { file: label, returned, held }, DAMAGED_FILE_HINT)
  const matched = pages.find((page) => page.matched !== undefined)?.matched
  if (matched === undefined ? !pages.at(-1)?.hasOtherPages : held >= matched) return []
  const message =
    matched === undefined
      ? msg('geo.page-with-more', { file: label, held })
      : msg('geo.page-of-matched', { file: label, held, matched })
  return [{ kind: 'partial-reply', ...message }]
}

export function measuresDoubts(label: string, geometries: number): Doubt[] {
  return geometries > 0 ? [{ kind: 'lossy-column', ...msg('geo.measures', { file: label, geometries }) }] : []
}
