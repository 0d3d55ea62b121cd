import { msg } from '../../../../platform/index.js'
import { JsonNumber, JsonObject, type JsonValue } from '../../json/value.js'
import { BadGeometry, type Geometry, lineString, type Path, point, polygon } from '../geometry.js'

function listOf(value: JsonValue | undefined): JsonValue[] {
  if (Array.isArray(value)) return value
  throw new BadGeometry(msg('geojson.wrong-coordinates'))
}

/** Some programs quote their numbers. */
function numberOf(value: JsonValue | undefined): number {
  if (value instanceof JsonNumber) return Number(value.text)
  return typeof value === 'string' && value.trim() !== '' ? Number(value) : NaN
}

/** `onMeasure` hears of a position's fourth number, which is left out. */
export function geometryOf(value: JsonValue, onMeasure: () => void): Geometry {
  if (!(value instanceof JsonObject)) throw new BadGeometry(msg('geojson.not-an-object'))
  const type = value.get('type')
  if (type === 'GeometryCollection')
    return { type, parts: listOf(value.get('geometries')).map((part) => geometryOf(part, onMeasure)) }
  const pathOf = (positions: JsonValue): Path => {
    const path: Path = []
    for (const each of listOf(positions)) {
      const position = listOf(each)
      if (position.length > 3) onMeasure()
      path.push(numberOf(position[0]), numberOf(position[1]), numberOf(position[2]))
    }
    return path
  }
  const pointOf = (position: JsonValue): Geometry => point(listOf(position).length > 0 ? pathOf([position]) : [])
  const lineOf = (positions: JsonValue): Geometry => lineString(pathOf(positions))
  const polygonOf = (rings: JsonValue): Geometry => polygon(listOf(rings).map(pathOf))
  const coordinates = (): JsonValue[] => (value.get('coordinates') === null ? [] : listOf(value.get('coordinates')))
  if (type === 'Point') return pointOf(coordinates())
  if (type === 'LineString') return lineOf(coordinates())
  if (type === 'Polygon') return polygonOf(coordinates())
  if (type === 'MultiPoint') return { type, parts: coordinates().map(pointOf) }
  if (type === 'MultiLineString') return { type, parts: coordinates().map(lineOf) }
  if (type === 'MultiPolygon') return { type, parts: coordinates().map(polygonOf) }
  throw new BadGeometry(
    typeof type === 'string' ? msg('geojson.unknown-type', { type: type.slice(0, 40) }) : msg('geojson.no-type'),
  )
}
