// One record of a .shp file.
import { msg } from '../../../../platform/index.js'
import { BadGeometry, type Geometry, lineString, type Path, point, STRIDE } from '../geometry.js'
import { polygonsOf } from './rings.js'

const [POINT, LINE, POLYGON, MULTIPOINT] = [1, 3, 5, 8]
const MULTIPATCH = 31
const BOX_END = 36
const RANGE_BYTES = 16
/** The format's mark for a value that is not set is anything below this. */
const NO_DATA = -1e38

export interface Shape {
  readonly geometry: Geometry | undefined
  readonly hasMeasures: boolean
}

function countAt(view: DataView, at: number): number {
  const count = at + 4 <= view.byteLength ? view.getInt32(at, true) : -1
  if (count < 0) throw new BadGeometry(msg('shapefile.short-shape'))
  return count
}

function assemble(kind: number, paths: Path[]): Geometry | undefined {
  const [first = []] = paths
  if (kind === POINT) return Number.isNaN(first[0]) || (first[0] as number) < NO_DATA ? undefined : point(first)
  if (kind === POLYGON) return polygonsOf(paths)
  if (kind === LINE)
    return paths.length > 1 ? { type: 'MultiLineString', parts: paths.map(lineString) } : lineString(first)
  const parts = Array.from({ length: first.length / STRIDE }, (_, at) =>
    point(first.slice(at * STRIDE, (at + 1) * STRIDE)),
  )
  return { type: 'MultiPoint', parts }
}

export function parseShape(record: Buffer): Shape {
  const view = new DataView(record.buffer, record.byteOffset, record.length)
  const type = record.length === 0 ? 0 : countAt(view, 0)
  if (type === 0) return { geometry: undefined, hasMeasures: false }
  const kind = type % 10
  if (type > 28 || ![POINT, LINE, POLYGON, MULTIPOINT].includes(kind))
    throw new BadGeometry(type === MULTIPATCH ? msg('shapefile.multipatch') : msg('shapefile.unknown-type', { type }))
  const hasParts = kind === LINE || kind === POLYGON
  const parts = hasParts ? countAt(view, BOX_END) : 1
  const points = kind === POINT ? 1 : countAt(view, BOX_END + (hasParts ? 4 : 0))
  const xyAt = kind === POINT ? 4 : BOX_END + 4 + (hasParts ? 4 + 4 * parts : 0)
  const rangeBytes = kind === POINT ? 0 : RANGE_BYTES
  const hasZ = type > 10 && type < 20 && points > 0
  const zAt = xyAt + 16 * points + rangeBytes
  const end = hasZ ? zAt + 8 * points : zAt - rangeBytes
  if (end > record.length) throw new BadGeometry(msg('shapefile.short-shape'))

  const starts = Array.from({ length: parts }, (_, part) => (hasParts ? countAt(view, BOX_END + 8 + 4 * part) : 0))
  if ((starts[0] ?? points) !== 0) throw new BadGeometry(msg('shapefile.stray-points'))
  const paths = starts.map((start, part) => {
    const stop = starts[part + 1] ?? points
    if (stop < start || stop > points) throw new BadGeometry(msg('shapefile.disordered-parts'))
    const path: Path = []
    for (let at = start; at < stop; at++) {
      const z = hasZ ? view.getFloat64(zAt + 8 * at, true) : NaN
      path.push(view.getFloat64(xyAt + 16 * at, true), view.getFloat64(xyAt + 16 * at + 8, true), z < NO_DATA ? NaN : z)
    }
    return path
  })

  // Writers fill measures that nobody set with zeros as well.
  let hasMeasures = false
  for (let at = end + rangeBytes; type > 10 && at + 8 <= record.length && !hasMeasures; at += 8) {
    const measure = view.getFloat64(at, true)
    hasMeasures = measure > NO_DATA && measure !== 0
  }
  return { geometry: assemble(kind, paths), hasMeasures }
}
