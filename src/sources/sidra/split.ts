// Cuts a request into smaller ones that together hold each of its values once.

/** What is asked of one dimension of a table. */
export interface Axis {
  /** As in the address: `n6`, `v`, `c315`. */
  readonly name: string
  readonly ids: readonly string[]
  /** These are all its ids, so the address says `all`. */
  readonly isWhole: boolean
}

/** Every combination of the ids of its axes: the places, the variables, and then each classification. */
export type Block = readonly Axis[]

/** Keeps an address far below the length that servers refuse. */
const MOST_LISTED_IDS = 100

export function valuesIn(block: Block): number {
  return block.reduce((count, { ids }) => count * Math.max(1, ids.length), 1)
}

function cut(axis: Axis, size: number): Axis[] {
  if (size >= axis.ids.length) return [axis]
  return Array.from({ length: Math.ceil(axis.ids.length / size) }, (_, at) => ({
    name: axis.name,
    ids: axis.ids.slice(at * size, (at + 1) * size),
    isWhole: false,
  }))
}

/** The longest axes are the first to be kept whole, since `all` makes for short addresses. */
export function splitBlock(block: Block, limit: number): Block[] {
  const pieces = new Map<Axis, Axis[]>()
  let room = limit
  for (const axis of block.toSorted((a, b) => b.ids.length - a.ids.length)) {
    const length = Math.max(1, axis.ids.length)
    const size = axis.isWhole && length <= room ? length : Math.min(length, room, MOST_LISTED_IDS)
    pieces.set(axis, cut(axis, size))
    room = Math.floor(room / size)
  }
  return block.reduce<Block[]>(
    (blocks, axis) => blocks.flatMap((start) => (pieces.get(axis) ?? []).map((piece) => [...start, piece])),
    [[]],
  )
}
