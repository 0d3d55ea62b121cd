import type { NativeCell } from '../../formats/cells.js'

/** The values of a column that look alike. `text` has `9` for each digit, except a first digit that is `0`. */
export interface Shape {
  readonly text: string
  /** What the file says that these cells are, if it does. */
  readonly native: NativeCell['kind'] | undefined
  /** Values of one text are kept apart by whether they could be a date with the day first, or the month. */
  readonly dateClass?: number
  readonly example: string
  readonly count: number
  /** Whether any value differs from the example. */
  readonly varies: boolean
  /** How many are dates as `YYYYMMDD`, and as `DDMMYYYY`. */
  readonly yearFirstDates: number
  readonly dayFirstDates: number
  /** Of each of the first three runs of digits. */
  readonly least: readonly number[]
  readonly most: readonly number[]
}

export interface ColumnProfile {
  readonly shapes: readonly Shape[]
  readonly empty: number
  /** Values with spaces around them. */
  readonly trimmed: number
  /** Values that `tidyText` changes. */
  readonly tidied: number
  readonly unfitForFolder: boolean
  /** Some value may be a note, be guarded against a spreadsheet, or name a total of the rows beside it. */
  readonly hasReportSigns: boolean
  /** Some value sounds like a total, wherever its rows may be. */
  readonly hasTotalLabel: boolean
  /** A value that can only be text. The shapes are then incomplete. */
  readonly prose: string | undefined
}

export const EMPTY_PROFILE: ColumnProfile = {
  shapes: [],
  empty: 0,
  trimmed: 0,
  tidied: 0,
  unfitForFolder: false,
  hasReportSigns: false,
  hasTotalLabel: false,
  prose: undefined,
}

const MAX_SHAPES = 4096
/** They can no longer change its type, and codes that mix letters and digits bring new ones in every block. */
const MAX_SHAPES_OF_PROSE = 128

function mergeShapes(a: Shape, b: Shape): Shape {
  return {
    ...a,
    count: a.count + b.count,
    varies: a.varies || b.varies || a.example !== b.example,
    yearFirstDates: a.yearFirstDates + b.yearFirstDates,
    dayFirstDates: a.dayFirstDates + b.dayFirstDates,
    least: a.least.map((value, run) => Math.min(value, b.least[run] as number)),
    most: a.most.map((value, run) => Math.max(value, b.most[run] as number)),
  }
}

export function mergeProfiles(a: ColumnProfile, b: ColumnProfile): ColumnProfile {
  const shapes = new Map<string, Shape>()
  let prose = a.prose ?? b.prose
  const most = a.prose === undefined ? MAX_SHAPES : Math.max(a.shapes.length, MAX_SHAPES_OF_PROSE)
  for (const shape of [...a.shapes, ...b.shapes]) {
    const identity = `${shape.native} ${shape.dateClass} ${shape.text}`
    const known = shapes.get(identity)
    if (known || shapes.size < most) shapes.set(identity, known ? mergeShapes(known, shape) : shape)
    else prose ??= shape.example
  }
  const unfitForFolder = a.unfitForFolder || b.unfitForFolder
  return {
    shapes: [...shapes.values()],
    empty: a.empty + b.empty,
    trimmed: a.trimmed + b.trimmed,
    tidied: a.tidied + b.tidied,
    unfitForFolder,
    hasReportSigns: a.hasReportSigns || b.hasReportSigns,
    hasTotalLabel: a.hasTotalLabel || b.hasTotalLabel,
    prose,
  }
}

export const countOf = (shapes: readonly Shape[]): number => shapes.reduce((sum, { count }) => sum + count, 0)
