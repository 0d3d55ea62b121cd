// The coordinate systems that Brazilian data uses, with the parameters of the EPSG dataset.
import type { LakeCrs } from './geoparquet.js'

export interface Datum {
  /** Matches its names in WKT, in lower case and with only letters and digits. */
  readonly names: RegExp
  readonly ellipsoid: string
  /** The figure of the earth that its projections use, where that is not its ellipsoid. */
  readonly projectedOn?: string
  /** Metres to add to geocentric X, Y and Z to reach SIRGAS 2000. */
  readonly shift?: string
  readonly target: LakeCrs
}

/** SIRGAS 1995 lies within centimetres of it. */
export const SIRGAS: Datum = { names: /sirgas|sistemaderef.*geoc/, ellipsoid: 'GRS80', target: 4674 }
const WGS84: Datum = { names: /wgs(19)?84|worldgeodeticsystem1984/, ellipsoid: 'WGS84', target: 4326 }
const SAD69: Datum = {
  names: /sad(19)?69|southamerican(datum)?1969/,
  ellipsoid: 'aust_SA',
  shift: '-67.35,3.88,-38.22',
  target: 4674,
}
/** The codes that EPSG has withdrawn, and old files still use, project on a slightly different ellipsoid. */
const OLD_SAD69: Datum = { ...SAD69, projectedOn: '+ellps=GRS67' }
/** The adjustment of 1970-72. That of 1961 has no such shift, only a grid. */
const CORREGO_ALEGRE: Datum = {
  names: /corregoalegre(?!.*61)/,
  ellipsoid: 'intl',
  shift: '-206.05,168.28,-3.82',
  target: 4674,
}
export const DATUMS: readonly Datum[] = [SIRGAS, WGS84, SAD69, CORREGO_ALEGRE]

export interface Definition {
  readonly datum: Datum
  /** In PROJ's notation. None for degrees. */
  readonly projection?: string
}

const BRAZIL_ORIGIN = '+x_0=5000000 +y_0=10000000'
const POLYCONIC = `+proj=poly +lon_0=-54 ${BRAZIL_ORIGIN}`

type Entry = [code: number, Definition]

const same = (codes: number[], datum: Datum, projection?: string): Entry[] =>
  codes.map((code) => [code, { datum, projection }])

/** Consecutive codes for consecutive zones. */
function utm(datum: Datum, firstCode: number, side: 'N' | 'S', firstZone: number, lastZone = firstZone): Entry[] {
  return Array.from({ length: lastZone - firstZone + 1 }, (_, step) => [
    firstCode + step,
    { datum, projection: `+proj=utm +zone=${firstZone + step}${side === 'S' ? ' +south' : ''}` },
  ])
}

export const EPSG: ReadonlyMap<number, Definition> = new Map([
  ...same([4674, 4989, 4170], SIRGAS),
  ...same([4326, 4979], WGS84),
  ...same([4618, 4291, 5527], SAD69),
  ...same([4225], CORREGO_ALEGRE),
  ...same([5880], SIRGAS, POLYCONIC),
  ...same([29101, 5530], SAD69, POLYCONIC),
  ...same([29100], OLD_SAD69, POLYCONIC),
  ...same([5641], SIRGAS, `+proj=merc +lat_ts=-2 +lon_0=-43 ${BRAZIL_ORIGIN}`),
  ...same([10857], SIRGAS, `+proj=aea +lat_0=-12 +lon_0=-54 +lat_1=-2 +lat_2=-22 ${BRAZIL_ORIGIN}`),
  ...same([3857, 3785, 900913, 102100, 102113], { ...WGS84, projectedOn: '+a=6378137 +b=6378137' }, '+proj=merc'),
  ...utm(WGS84, 32601, 'N', 1, 60),
  ...utm(WGS84, 32701, 'S', 1, 60),
  ...utm(SIRGAS, 31965, 'N', 11, 22),
  ...utm(SIRGAS, 6210, 'N', 23, 24),
  ...utm(SIRGAS, 31977, 'S', 17, 25),
  ...utm(SIRGAS, 5396, 'S', 26),
  ...utm(SIRGAS, 31986, 'N', 17, 22),
  ...utm(SIRGAS, 31992, 'S', 17, 25),
  ...utm(SAD69, 29168, 'N', 18, 22),
  ...utm(SAD69, 29187, 'S', 17, 25),
  ...utm(OLD_SAD69, 29118, 'N', 18, 22),
  ...utm(OLD_SAD69, 29177, 'S', 17, 25),
  ...utm(SAD69, 5875, 'S', 18, 20),
  ...utm(SAD69, 5531, 'S', 21),
  ...utm(SAD69, 5858, 'S', 22),
  ...utm(SAD69, 5533, 'S', 23, 25),
  ...utm(CORREGO_ALEGRE, 22521, 'S', 21, 25),
])
