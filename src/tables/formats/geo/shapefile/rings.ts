// A Shapefile lists a polygon's rings in any order. Shells should run clockwise and holes the other way, but some
// writers ignore that, so nesting decides, and direction only settles rings that cross or coincide.
import { type Box, boxOf, closedRing, encloses, type Geometry, type Path, STRIDE } from '../geometry.js'

interface Ring {
  readonly path: Path
  readonly box: Box
  /** Negative when clockwise. */
  readonly area: number
  /** Undefined for a hole. */
  holes?: Ring[]
  edges?: Bands<number>
}

/** At most this many vertices of a ring show whether it lies inside another. */
const TESTED_VERTICES = 64

/** Items by the horizontal bands that they reach, so that a search need not visit them all. */
class Bands<Item> {
  readonly #bands: Item[][]
  readonly #bottom: number
  readonly #scale: number

  constructor([, bottom, , top]: Box, items: number) {
    this.#bands = Array.from({ length: Math.ceil(Math.sqrt(items)) + 1 }, () => [])
    this.#bottom = bottom
    this.#scale = (this.#bands.length - 1) / (top - bottom)
  }

  #indexOf(y: number): number {
    return Math.min(this.#bands.length - 1, Math.floor((y - this.#bottom) * this.#scale) || 0)
  }

  add(item: Item, low: number, high: number): void {
    for (let at = this.#indexOf(low), last = this.#indexOf(high); at <= last; at++) this.#bands[at]?.push(item)
  }

  at(y: number): readonly Item[] {
    return this.#bands[this.#indexOf(y)] ?? []
  }
}

/** Twice the area, measured from the first vertex to keep the digits of small rings. */
function signedArea(path: Path): number {
  let sum = 0
  for (let at = STRIDE; at < path.length; at += STRIDE) {
    const middle = (path[at] as number) + (path[at - STRIDE] as number) - 2 * (path[0] as number)
    sum += middle * ((path[at + 1] as number) - (path[at + 1 - STRIDE] as number))
  }
  return sum
}

function edgesOf({ path, box }: Ring): Bands<number> {
  const edges = new Bands<number>(box, path.length / STRIDE)
  for (let at = 0; at + STRIDE < path.length; at += STRIDE) {
    const [from, to] = [path[at + 1] as number, path[at + STRIDE + 1] as number]
    edges.add(at, Math.min(from, to), Math.max(from, to))
  }
  return edges
}

function sideOf(ring: Ring, x: number, y: number): 'inside' | 'outside' | 'edge' {
  const { path } = ring
  ring.edges ??= edgesOf(ring)
  let isInside = false
  for (const at of ring.edges.at(y)) {
    const x1 = (path[at] as number) - x
    const y1 = (path[at + 1] as number) - y
    const x2 = (path[at + STRIDE] as number) - x
    const y2 = (path[at + STRIDE + 1] as number) - y
    const cross = x1 * y2 - x2 * y1
    if (cross === 0 && x1 * x2 <= 0 && y1 * y2 <= 0) return 'edge'
    if (y1 > 0 !== y2 > 0 && cross > 0 === y2 > y1) isInside = !isInside
  }
  return isInside ? 'inside' : 'outside'
}

function contains(outer: Ring, inner: Ring): boolean {
  if (!encloses(outer.box, inner.box)) return false
  const { path } = inner
  const edges = path.length / STRIDE - 1
  const votes = { inside: 0, outside: 0, edge: 0 }
  for (let edge = 0; edge < edges; edge += Math.ceil(edges / TESTED_VERTICES)) {
    const [x1 = 0, y1 = 0, , x2 = 0, y2 = 0] = path.slice(edge * STRIDE, (edge + 2) * STRIDE)
    const side = sideOf(outer, x1, y1)
    // Rings may touch at every vertex. An edge that they share has its middle a rounding error to either side.
    const isShared = side === 'edge' && sideOf(outer, x2, y2) === 'edge' && votes.inside + votes.outside > 0
    votes[side === 'edge' && !isShared ? sideOf(outer, (x1 + x2) / 2, (y1 + y2) / 2) : side]++
  }
  const claimsToBeHole = inner.area > 0 && outer.area < 0
  return claimsToBeHole ? votes.inside >= votes.outside : votes.inside > 0 && votes.outside === 0
}

export function polygonsOf(paths: readonly Path[]): Geometry {
  const closed = paths.filter((path) => path.length > 0).map(closedRing)
  if (closed.length <= 1) return { type: 'Polygon', paths: closed }
  const rings = closed.map((path): Ring => ({ path, box: boxOf([path]) as Box, area: signedArea(path) }))
  const larger = new Bands<Ring>(boxOf(closed) as Box, rings.length)
  const shellOf = new Map<Ring, Ring>()
  for (const ring of rings.toSorted((a, b) => Math.abs(b.area) - Math.abs(a.area))) {
    const around = larger.at(ring.box[1]).findLast((other) => contains(other, ring))
    if (around?.holes) shellOf.set(ring, around)
    else ring.holes = []
    larger.add(ring, ring.box[1], ring.box[3])
  }
  for (const ring of rings) shellOf.get(ring)?.holes?.push(ring)
  const parts = rings.flatMap(({ path, holes }): Geometry[] =>
    holes ? [{ type: 'Polygon', paths: [path, ...holes.map((hole) => hole.path)] }] : [],
  )
  return parts.length === 1 ? (parts[0] as Geometry) : { type: 'MultiPolygon', parts }
}
