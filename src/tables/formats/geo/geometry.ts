import { type Message, msg } from '../../../platform/index.js'

/** x, y and z of each point in turn. A z that the source lacks is NaN. */
export type Path = number[]
export const STRIDE = 3

export type CollectionType = 'MultiPoint' | 'MultiLineString' | 'MultiPolygon' | 'GeometryCollection'

/** A point or a line has one path, and a polygon its shell and then its holes. An empty one has none. */
export interface SimpleGeometry {
  readonly type: 'Point' | 'LineString' | 'Polygon'
  readonly paths: readonly Path[]
}

export type Geometry = SimpleGeometry | { readonly type: CollectionType; readonly parts: readonly Geometry[] }

/** Rejects one feature. */
export class BadGeometry extends Error {
  constructor(readonly reason: Message) {
    super(reason.message)
  }
}

export function pathsOf(geometry: Geometry): readonly Path[] {
  return 'paths' in geometry ? geometry.paths : geometry.parts.flatMap(pathsOf)
}

/** GEOS refuses a whole file for one path that is too short, so its last point is repeated. */
function padded(path: Path, points: number): Path {
  while (path.length < points * STRIDE) path.push(...path.slice(-STRIDE))
  return path
}

export function closedRing(path: Path): Path {
  if (path[0] !== path.at(-STRIDE) || path[1] !== path.at(1 - STRIDE)) path.push(...path.slice(0, STRIDE))
  return padded(path, 4)
}

export function point(path: Path): SimpleGeometry {
  if (path.length > STRIDE) throw new BadGeometry(msg('geo.several-positions'))
  return { type: 'Point', paths: path.length > 0 ? [path] : [] }
}

export function lineString(path: Path): SimpleGeometry {
  return { type: 'LineString', paths: path.length > 0 ? [padded(path, 2)] : [] }
}

export function polygon(rings: readonly Path[]): SimpleGeometry {
  const paths = rings.filter((ring) => ring.length > 0).map(closedRing)
  if (paths.length > 0 && rings[0]?.length === 0) throw new BadGeometry(msg('geo.no-shell'))
  return { type: 'Polygon', paths }
}

/** Least x and y, then greatest. */
export type Box = [number, number, number, number]

export function boxOf(paths: readonly Path[]): Box | undefined {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const path of paths) {
    for (let at = 0; at < path.length; at += STRIDE) {
      const x = path[at] as number
      const y = path[at + 1] as number
      if (!Number.isFinite(x + y)) throw new BadGeometry(msg('geo.not-a-number'))
      if (x < minX) minX = x
      if (x > maxX) maxX = x
      if (y < minY) minY = y
      if (y > maxY) maxY = y
    }
  }
  return minX <= maxX ? [minX, minY, maxX, maxY] : undefined
}

export function encloses(outer: Box, inner: Box): boolean {
  return outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3]
}

export function swapAxes(path: Path): void {
  for (let at = 0; at < path.length; at += STRIDE) {
    const first = path[at] as number
    path[at] = path[at + 1] as number
    path[at + 1] = first
  }
}
