import { sumOf } from '../../platform/index.js'
import type { EncodedGroup } from './encode-block.js'
import type { RowCounts } from './report.js'

type Counts = Record<string, number>

// Without a prototype, a column named `constructor` counts like any other.
const noCounts = (): Counts => Object.create(null)

function add(counts: Counts, name: string, count: number): void {
  if (count > 0) counts[name] = (counts[name] ?? 0) + count
}

export interface TallyCounts {
  readonly written?: number
  readonly rejected?: number
  readonly dropped?: Readonly<Counts>
  readonly failed?: Readonly<Counts>
  readonly nullTokens?: Readonly<Counts>
  readonly valuesWithNul?: Readonly<Counts>
}

/** What became of some rows and their values. */
export class Tally implements TallyCounts {
  written = 0
  rejected = 0
  readonly dropped = noCounts()
  readonly failed = noCounts()
  readonly nullTokens = noCounts()
  readonly valuesWithNul = noCounts()

  add(other: TallyCounts): void {
    this.written += other.written ?? 0
    this.rejected += other.rejected ?? 0
    for (const kind of ['dropped', 'failed', 'nullTokens', 'valuesWithNul'] as const) {
      for (const [name, count] of Object.entries(other[kind] ?? {})) add(this[kind], name, count)
    }
  }

  addGroup({ rowGroup, columns }: EncodedGroup): void {
    this.written += rowGroup.rows
    for (const { name, failed, nullTokens, valuesWithNul } of columns) {
      add(this.failed, name, failed)
      add(this.nullTokens, name, nullTokens)
      add(this.valuesWithNul, name, valuesWithNul)
    }
  }

  get rows(): RowCounts {
    const { written, rejected, dropped } = this
    return { read: written + rejected + sumOf(Object.values(dropped)), written, rejected, dropped: { ...dropped } }
  }
}
