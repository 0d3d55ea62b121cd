// From the name or the WKT of a coordinate system to a way of reaching the lake's.

import type Proj4 from 'proj4'
import { LagoaError, type Message, msg, requirePackage, sentences, tryOr } from '../../../platform/index.js'
import { DATUMS, type Datum, type Definition, EPSG, SIRGAS } from './epsg.js'
import { type Path, STRIDE } from './geometry.js'
import type { LakeCrs } from './geoparquet.js'

export interface Crs {
  readonly name: string
  readonly target: LakeCrs
  readonly isProjected: boolean
  /** The name is of a kind that puts the axes in EPSG's order, and that order is latitude first. */
  readonly latitudeFirst: boolean
  /** Its datum has no name, and was taken for SIRGAS 2000 by its ellipsoid. */
  readonly isGuessed?: boolean
  /** In place. None where the coordinates are right as they are. */
  readonly reproject?: (path: Path) => void
}

export const CRS_HINT: Message = msg('geo.crs-hint')

const SHORT_NAME = /^(?:(?:EPSG|ESRI):+|https?:\/\/www\.opengis\.net\/gml\/srs\/epsg\.xml#)?(\d+)$/i
const OGC_NAME =
  /^(?:urn:(?:x-)?(?:ogc|opengis):(?:def:)?crs:|https?:\/\/www\.opengis\.net\/def\/crs\/)EPSG[:/](?:[\d.]*[:/])?(\d+)$/i
const CRS84 = /(^|[:/])CRS:?84h?$/i
const WKT = /^[A-Z_]+\s*\[\s*"([^"]*)"/i
const GRS80_FLATTENING = 298.257222101

/** The fields of a parsed projection that proj4's own types leave out. */
type Projection = InstanceType<typeof Proj4.Proj> & {
  rf?: number
  projName: string
  lat1?: number
  lat_ts?: number
  from_greenwich?: number
  datum: unknown
}

const proj4 = (): typeof Proj4 => requirePackage('proj4')
const parse = (definition: string): Projection => new (proj4().Proj)(definition) as Projection

function onDatum(projection: Projection, { ellipsoid, shift = '0,0,0' }: Datum): Projection {
  projection.datum = parse(`+proj=longlat +ellps=${ellipsoid} +towgs84=${shift}`).datum
  return projection
}

/** Heights are left as they are: they are nearly always above sea level, which no change of datum moves. */
function reprojection(from: Projection): (path: Path) => void {
  const converter = proj4()(from, parse('WGS84'))
  return (path) => {
    try {
      for (let at = 0; at < path.length; at += STRIDE) {
        const { x, y } = converter.forward({ x: path[at] as number, y: path[at + 1] as number })
        path[at] = x
        path[at + 1] = y
      }
    } catch {
      // proj4 throws, or returns nothing, for a point that is outside the projection.
      path.fill(NaN)
    }
  }
}

function fromDefinition(name: string, { datum, projection }: Definition, inEpsgOrder: boolean): Crs {
  const parameters = `${projection ?? '+proj=longlat'} ${datum.projectedOn ?? `+ellps=${datum.ellipsoid}`}`
  return {
    name,
    target: datum.target,
    isProjected: projection !== undefined,
    latitudeFirst: inEpsgOrder && !projection,
    reproject: projection || datum.shift ? reprojection(onDatum(parse(parameters), datum)) : undefined,
  }
}

/** proj4 knows a Mercator with a standard parallel by only one of its names, and then ignores the parallel. */
function parseWkt(wkt: string): Projection {
  const projection = parse(wkt.replace(/"Mercator(_2SP| \(variant B\))"/i, '"Mercator"'))
  if (projection.projName === 'Mercator' && /standard.parallel/i.test(wkt)) {
    projection.lat_ts = projection.lat1
    projection.init()
  }
  return projection
}

function fromWkt(name: string, wkt: string): Crs | undefined {
  if (/Mercator_Auxiliary_Sphere|Pseudo.Mercator|Web.Mercator/i.test(wkt))
    return fromDefinition(name, EPSG.get(3857) as Definition, false)
  const projection = parseWkt(wkt)
  if (projection.projName === 'identity' || projection.projName === 'geocent') return undefined
  const datumName = /\b(?:DATUM|ENSEMBLE)\s*\[\s*"([^"]*)"/i.exec(wkt)?.[1] ?? ''
  const plainName = datumName
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '')
  const named = DATUMS.find(({ names }) => names.test(plainName))
  const isGuessed = !named && /unknown/.test(plainName) && Math.abs((projection.rf ?? 0) - GRS80_FLATTENING) < 1e-7
  const datum = named ?? (isGuessed ? SIRGAS : undefined)
  // proj4 takes a datum that it does not know for WGS 84, which would move everything by tens of metres in silence.
  if (!datum && !/TOWGS84\s*\[/i.test(wkt)) return undefined
  if (datum) onDatum(projection, datum)
  const isProjected = projection.projName !== 'longlat'
  if (!isProjected && !/UNIT\s*\[\s*"[^"]*deg/i.test(wkt)) return undefined
  const isReady = datum && !datum.shift && !isProjected && !projection.from_greenwich
  const reproject = isReady ? undefined : reprojection(projection)
  return { name, target: datum?.target ?? 4326, isProjected, latitudeFirst: false, isGuessed, reproject }
}

function find(text: string): Crs | undefined {
  if (CRS84.test(text)) return fromDefinition(text, EPSG.get(4326) as Definition, false)
  const ogcCode = OGC_NAME.exec(text)?.[1]
  const definition = EPSG.get(Number(ogcCode ?? SHORT_NAME.exec(text)?.[1]))
  if (definition) return fromDefinition(text, definition, ogcCode !== undefined)
  const name = WKT.exec(text)?.[1]
  // proj4 throws bare strings for WKT that it cannot parse and for projections that it lacks.
  return tryOr(undefined, () => (name === undefined ? undefined : fromWkt(name, text)))
}

export const crsNameOf = (text: string): string => WKT.exec(text.trim())?.[1] ?? text.trim().slice(0, 80)

/** `isChosen` says that the text came from the read option, and not from the file. */
export function resolveCrs(text: string, file: string, isChosen = false): Crs {
  const crs = find(text.trim())
  if (crs) return crs
  throw new LagoaError(msg(isChosen ? 'geo.unknown-chosen-crs' : 'geo.unknown-crs', { file, name: crsNameOf(text) }), {
    code: 'unsupported-format',
    hint: sentences(CRS_HINT, msg('geo.wkt-hint')),
  })
}
