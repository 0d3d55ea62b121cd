// The geometries of GML 2, 3.1 and 3.2 that are made of straight lines.
import { msg } from '../../../../platform/index.js'
import {
  BadGeometry,
  type CollectionType,
  type Geometry,
  lineString,
  type Path,
  point,
  polygon,
  STRIDE,
} from '../geometry.js'
import type { Element } from './document.js'

const GEOMETRY =
  /^((Multi|Composite|Orientable|Polyhedral|Triangulated)?(Point|LineString|Curve|Polygon|Surface|Solid|Geometry)|(Linear)?Ring|Box|Envelope|Tin|GeometricComplex)$/
const COLLECTIONS: Readonly<Record<string, readonly [CollectionType, part?: Geometry['type']]>> = {
  MultiPoint: ['MultiPoint', 'Point'],
  MultiLineString: ['MultiLineString', 'LineString'],
  MultiCurve: ['MultiLineString', 'LineString'],
  MultiPolygon: ['MultiPolygon', 'Polygon'],
  MultiSurface: ['MultiPolygon', 'Polygon'],
  CompositeSurface: ['MultiPolygon', 'Polygon'],
  Surface: ['MultiPolygon', 'Polygon'],
  MultiGeometry: ['GeometryCollection'],
}
const METADATA = /^(name|description|descriptionReference|identifier|metaDataProperty)$/
const THREE_DIMENSIONS = /\D(4979|4989)$|CRS84h$/

export const isGeometry = ({ isGml, name }: Element): boolean => isGml && GEOMETRY.test(name)

/** The system of a geometry, which some writers name only on its parts. */
export function srsNameOf(geometry: Element): string | undefined {
  const names = new Set<string>()
  const visit = ({ attributes, children }: Element): void => {
    if (attributes.srsName) names.add(attributes.srsName)
    children.forEach(visit)
  }
  visit(geometry)
  if (names.size > 1) throw new BadGeometry(msg('gml.mixed-systems'))
  return [...names][0]
}

const contentOf = ({ children }: Element): Element[] => children.filter(({ name }) => !METADATA.test(name))

/** What an element's properties, such as `surfaceMember` or `segments`, hold. */
function membersOf(element: Element): Element[] {
  return contentOf(element).flatMap((property) => {
    if (property.attributes.href && property.children.length === 0) throw new BadGeometry(msg('gml.linked-geometry'))
    return property.children
  })
}

function dimensionsOf({ attributes }: Element, inherited: number | undefined): number | undefined {
  const stated = attributes.srsDimension ?? attributes.dimension
  return stated ? Number(stated) : THREE_DIMENSIONS.test(attributes.srsName ?? '') ? 3 : inherited
}

const numberOf = (text: string | undefined): number => (text?.trim() ? Number(text) : NaN)

function addPosition(path: Path, words: readonly (string | undefined)[]): void {
  if (words.length > STRIDE) throw new BadGeometry(msg('gml.long-position', { count: words.length }))
  path.push(numberOf(words[0]), numberOf(words[1]), numberOf(words[2]))
}

/** GML 2's list, which chooses its own separators. */
function addCoordinates(path: Path, { text, attributes }: Element): void {
  const { cs = ',', ts = ' ', decimal = '.' } = attributes
  const split = (whole: string, separator: string): string[] => whole.trim().split(separator.trim() || /\s+/)
  const tight = cs.trim()
    ? split(text, cs)
        .map((piece) => piece.trim())
        .join(cs)
    : text
  for (const tuple of split(tight, ts).filter(Boolean))
    addPosition(
      path,
      split(tuple, cs).map((word) => word.replace(decimal, '.')),
    )
}

function addPositions(path: Path, element: Element, inherited: number | undefined): void {
  const { name, text, attributes, children } = element
  if (name === 'coordinates') addCoordinates(path, element)
  else if (name === 'coord')
    addPosition(
      path,
      children.map((axis) => axis.text),
    )
  else if (name === 'pointProperty' || name === 'pointRep' || name === 'Point') {
    if (attributes.href) throw new BadGeometry(msg('gml.linked-geometry'))
    for (const child of contentOf(element)) addPositions(path, child, inherited)
  } else if (/^(posList|pos|lowerCorner|upperCorner)$/.test(name)) {
    const words = text.match(/\S+/g) ?? []
    const counted = Number(attributes.count) > 0 ? words.length / Number(attributes.count) : undefined
    const step = name === 'posList' ? (dimensionsOf(element, inherited) ?? counted ?? 2) : words.length
    if (words.length > 0 && (step < 2 || !Number.isInteger(step) || words.length % step !== 0))
      throw new BadGeometry(msg('gml.cut-position'))
    for (let at = 0; at < words.length; at += step) addPosition(path, words.slice(at, at + step))
  } else throw new BadGeometry(msg('gml.not-coordinates', { name }))
}

function positionsOf(element: Element, dimensions: number | undefined): Path {
  const path: Path = []
  for (const child of contentOf(element)) addPositions(path, child, dimensions)
  return path
}

function unconverted({ name }: Element): BadGeometry {
  return new BadGeometry(msg('gml.not-straight', { name }))
}

function pathOf(element: Element, inherited: number | undefined): Path {
  const dimensions = dimensionsOf(element, inherited)
  if (/^(LineString|LinearRing|LineStringSegment)$/.test(element.name)) return positionsOf(element, dimensions)
  if (!/^((Composite|Orientable)?Curve|Ring)$/.test(element.name)) throw unconverted(element)
  const path: Path = []
  for (const member of membersOf(element)) {
    const next = pathOf(member, dimensions)
    const isJoined = next[0] === path.at(-STRIDE) && next[1] === path.at(1 - STRIDE)
    for (let at = isJoined ? STRIDE : 0; at < next.length; at++) path.push(next[at] as number)
  }
  if (element.attributes.orientation !== '-') return path
  return path.map((_, at) => path[path.length - STRIDE - at + 2 * (at % STRIDE)] as number)
}

export function geometryOf(element: Element, inherited?: number): Geometry {
  const { name } = element
  const dimensions = dimensionsOf(element, inherited)
  if (element.attributes.href) throw new BadGeometry(msg('gml.linked-geometry'))
  if (name === 'Point') return point(positionsOf(element, dimensions))
  if (/^(Polygon|PolygonPatch|Triangle|Rectangle)$/.test(name)) {
    const isShell = (boundary: Element): number => Number(/^(exterior|outerBoundaryIs)$/.test(boundary.name))
    const children = element.children.toSorted((a, b) => isShell(b) - isShell(a))
    const rings = membersOf({ ...element, children })
    if (rings.length > 0 && children.filter(isShell).length !== 1) throw new BadGeometry(msg('gml.exteriors'))
    return polygon(rings.map((ring) => pathOf(ring, dimensions)))
  }
  if (name === 'Box' || name === 'Envelope') {
    const [x1 = NaN, y1 = NaN, , x2 = NaN, y2 = NaN] = positionsOf(element, dimensions)
    return polygon([[x1, y1, NaN, x2, y1, NaN, x2, y2, NaN, x1, y2, NaN]])
  }
  if (!Object.hasOwn(COLLECTIONS, name)) return lineString(pathOf(element, dimensions))
  const [type, partType] = COLLECTIONS[name] as (typeof COLLECTIONS)[string]
  const members = membersOf(element).map((member) => geometryOf(member, dimensions))
  const parts = members.flatMap((member) =>
    partType && member.type === type && 'parts' in member ? member.parts : [member],
  )
  if (partType && parts.some((part) => part.type !== partType)) throw new BadGeometry(msg('gml.mixed-parts', { name }))
  return name === 'Surface' && parts.length === 1 ? (parts[0] as Geometry) : { type, parts }
}
