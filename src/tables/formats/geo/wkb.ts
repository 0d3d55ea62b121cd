// ISO Well-Known Binary, little-endian.
import { type Geometry, type Path, pathsOf, STRIDE } from './geometry.js'

const CODES = {
  Point: 1,
  LineString: 2,
  Polygon: 3,
  MultiPoint: 4,
  MultiLineString: 5,
  MultiPolygon: 6,
  GeometryCollection: 7,
} as const
const Z_OFFSET = 1000
const EMPTY_POINT: Path = [NaN, NaN, NaN]

function hasHeights(path: Path): boolean {
  for (let at = 2; at < path.length; at += STRIDE) if (!Number.isNaN(path[at])) return true
  return false
}

function sizeOf(geometry: Geometry, pointBytes: number): number {
  if ('parts' in geometry) return geometry.parts.reduce((sum, part) => sum + sizeOf(part, pointBytes), 9)
  if (geometry.type === 'Point') return 5 + pointBytes
  const countBytes = geometry.type === 'Polygon' ? 4 : 0
  return geometry.paths.reduce((sum, path) => sum + countBytes + (path.length / STRIDE) * pointBytes, 9)
}

export function toWkb(whole: Geometry): Uint8Array {
  const hasZ = pathsOf(whole).some(hasHeights)
  const dimensions = hasZ ? 3 : 2
  const bytes = Buffer.allocUnsafe(sizeOf(whole, 8 * dimensions))
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  let end = 0
  const writeCount = (count: number): void => {
    end = bytes.writeUInt32LE(count, end)
  }
  const writePoints = (path: Path): void => {
    for (let at = 0; at < path.length; at += STRIDE) {
      for (let axis = 0; axis < dimensions; axis++, end += 8) view.setFloat64(end, path[at + axis] as number, true)
    }
  }
  const writePath = (path: Path): void => {
    writeCount(path.length / STRIDE)
    writePoints(path)
  }
  const write = (geometry: Geometry): void => {
    bytes[end++] = 1
    writeCount(CODES[geometry.type] + (hasZ ? Z_OFFSET : 0))
    if ('parts' in geometry) {
      writeCount(geometry.parts.length)
      geometry.parts.forEach(write)
    } else if (geometry.type === 'Polygon') {
      writeCount(geometry.paths.length)
      geometry.paths.forEach(writePath)
    } else if (geometry.type === 'Point') writePoints(geometry.paths[0] ?? EMPTY_POINT)
    else writePath(geometry.paths[0] ?? [])
  }
  write(whole)
  return bytes
}
