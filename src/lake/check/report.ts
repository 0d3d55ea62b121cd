import type { Message } from '../../platform/index.js'

/** The six checks of the standard, in their order. */
export type CheckName = 'descriptor' | 'hierarchy' | 'names' | 'footers' | 'partition_columns' | 'readers'

export type ReaderName = 'DuckDB' | 'Polars' | 'hyparquet' | 'PyArrow'

export interface Problem extends Message {
  readonly check: CheckName
  /** From the dataset's folder. Empty when it concerns the dataset as a whole. */
  readonly path: string
}

export interface CheckReport {
  readonly dir: string
  readonly ok: boolean
  readonly parquets: number
  readonly rows: number
  /** Those that ran. None does on a dataset without Parquets, or whose descriptor, folders or files are unusable. */
  readonly readers: readonly ReaderName[]
  readonly problems: readonly Problem[]
}
