// Puts a table's geometries in the lake's coordinate system, and watches for signs that the file's is not what it says.

import { errorOf, LagoaError, msg } from '../../../platform/index.js'
import type { Doubt } from '../table.js'
import { CRS_HINT, type Crs, crsNameOf, resolveCrs } from './crs.js'
import { BadGeometry, type Box, boxOf, encloses, type Geometry, pathsOf, swapAxes } from './geometry.js'
import type { LakeCrs } from './geoparquet.js'

/** Some world maps run to 360 degrees east, and many overshoot a limit by a rounding error. */
const DEGREES: Box = [-180.001, -90.001, 360.001, 90.001]
const BRAZIL: Box = [-75, -35, -28, 6]
const SWAPPED_BRAZIL: Box = [-35, -75, 6, -28]

export interface Referencing {
  /** As the file names or describes it. */
  readonly declared: string | undefined
  /** The read option. */
  readonly chosen: string | undefined
  /** What the format means where the file says nothing. */
  readonly implied?: string
  /** The format follows the order of axes that the system's name implies. The others put x first. */
  readonly followsAxisOrder?: boolean
}

export class Placer {
  readonly target: LakeCrs
  readonly #main: Crs
  readonly #byName = new Map<string, Crs | undefined>()
  readonly #counts = { placed: 0, outside: 0, swapped: 0, tiny: 0 }

  constructor(
    private readonly label: string,
    private readonly referencing: Referencing,
  ) {
    const { chosen, declared, implied } = referencing
    this.#main = resolveCrs(chosen ?? declared ?? implied ?? 'EPSG:4674', label, Boolean(chosen))
    this.target = this.#main.target
  }

  get #isAssumed(): boolean {
    const { chosen, declared, implied } = this.referencing
    return (chosen ?? declared ?? implied) === undefined
  }

  #crsFor(name: string | undefined): Crs {
    if (name === undefined || this.referencing.chosen) return this.#main
    const crs = this.#byName.get(name) ?? resolveCrs(name, this.label)
    this.#byName.set(name, crs)
    return crs
  }

  #inLake(geometry: Geometry, crs: Crs, box: Box): Box | undefined {
    const paths = pathsOf(geometry)
    if (!crs.isProjected && !encloses(DEGREES, box)) return undefined
    if (!crs.reproject) return box
    paths.forEach(crs.reproject)
    const placed = paths.some((path) => !Number.isFinite(path[0])) ? undefined : boxOf(paths)
    return placed && encloses(DEGREES, placed) ? placed : undefined
  }

  /** Changes the coordinates in place, and returns their box. `crsName` is the geometry's own, if it has one. */
  place(geometry: Geometry, crsName?: string): Box | undefined {
    const crs = this.#crsFor(crsName)
    const { chosen, followsAxisOrder } = this.referencing
    const paths = pathsOf(geometry)
    if (crs.latitudeFirst && (followsAxisOrder || chosen)) paths.forEach(swapAxes)
    const given = boxOf(paths)
    if (!given) return undefined
    const box = this.#inLake(geometry, crs, given)
    if (!box && this.#isAssumed)
      throw errorOf('ambiguous-source', 'geo.not-degrees', { file: this.label, x: given[2], y: given[3] }, CRS_HINT)
    this.#counts[box ? 'placed' : 'outside']++
    if (!box) throw new BadGeometry(msg('geo.outside', { name: crs.name }))
    if (crs.isProjected && encloses(DEGREES, given)) this.#counts.tiny++
    if (!crs.isProjected && encloses(SWAPPED_BRAZIL, box) && !encloses(BRAZIL, box)) this.#counts.swapped++
    return box
  }

  /** A few stray geometries are rejected rows. When most are, the system is wrong, and the rest are misplaced too. */
  finish(): void {
    const { placed, outside } = this.#counts
    if (outside <= placed) return
    const message = msg('geo.mostly-outside', {
      file: this.label,
      outside,
      all: placed + outside,
      name: this.#main.name,
    })
    throw new LagoaError(message, { code: 'ambiguous-source', hint: CRS_HINT })
  }

  doubts(): Doubt[] {
    const { chosen, declared } = this.referencing
    const { placed, swapped, tiny } = this.#counts
    const { name, isGuessed, target } = this.#main
    const file = this.label
    const otherOrder =
      this.#main.latitudeFirst && (chosen || this.referencing.followsAxisOrder) ? 'EPSG:' : 'urn:ogc:def:crs:EPSG::'
    const sayings = [
      this.#isAssumed && placed > 0 && msg('geo.assumed-crs', { file }),
      isGuessed && msg('geo.guessed-datum', { file }),
      chosen &&
        declared &&
        chosen !== declared.trim() &&
        msg('geo.overridden-crs', { file, declared: crsNameOf(declared), name }),
      2 * swapped > placed && msg('geo.swapped-axes', { file, name: otherOrder + target }),
      2 * tiny > placed && msg('geo.looks-like-degrees', { file, name }),
    ]
    return sayings.flatMap((saying) => (saying ? [{ kind: 'doubtful-crs', ...saying }] : []))
  }
}
