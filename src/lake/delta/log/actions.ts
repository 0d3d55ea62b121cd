// The lines of a commit. Only the fields that Lagoa uses are named; the others are carried along as they came.

export interface Protocol {
  readonly minReaderVersion: number
  readonly minWriterVersion: number
  readonly readerFeatures?: readonly string[] | null
  readonly writerFeatures?: readonly string[] | null
}

export interface Metadata {
  readonly id: string
  readonly format: { readonly provider: string; readonly options: Readonly<Record<string, string>> }
  readonly schemaString: string
  readonly partitionColumns: readonly string[]
  readonly configuration?: Readonly<Record<string, string | null>> | null
  readonly createdTime?: number
}

export type PartitionValues = Readonly<Record<string, string | null>>

/** Rows of a data file that count as deleted. */
export interface DeletionVector {
  /** `u`: a file in the table, by its UUID. `p`: a file, by its path. `i`: inline. */
  readonly storageType: string
  readonly pathOrInlineDv: string
  readonly offset?: number | null
  readonly sizeInBytes: number
  readonly cardinality: number
}

export interface AddFile {
  readonly deletionVector?: DeletionVector | null
  readonly tags?: Readonly<Record<string, string>> | null
  /** A URI reference. A `remove` must repeat it byte for byte. */
  readonly path: string
  readonly partitionValues: PartitionValues
  readonly size: number
  readonly modificationTime: number
  readonly dataChange: boolean
  readonly stats?: string | null
}

export interface RemoveFile {
  readonly deletionVector?: DeletionVector | null
  readonly path: string
  readonly dataChange: boolean
  readonly deletionTimestamp?: number | null
  readonly extendedFileMetadata?: boolean
  readonly partitionValues?: PartitionValues
  readonly size?: number
}

export interface Transaction {
  readonly appId: string
  readonly version: number
  readonly lastUpdated?: number
}

export interface CommitInfo {
  readonly timestamp?: number
  readonly inCommitTimestamp?: number
  readonly operation?: string
  readonly operationParameters?: Readonly<Record<string, unknown>>
  readonly operationMetrics?: Readonly<Record<string, unknown>>
  readonly engineInfo?: string
  readonly readVersion?: number
  readonly isBlindAppend?: boolean
  readonly txnId?: string
  /** Of the commit's other lines. */
  readonly lagoaDigest?: string
}

export interface Action {
  readonly protocol?: Protocol | null
  readonly metaData?: Metadata | null
  readonly add?: AddFile | null
  readonly remove?: RemoveFile | null
  readonly txn?: Transaction | null
  /** Only in a checkpoint: a file that has some of its `add` and `remove`. */
  readonly sidecar?: { readonly path: string } | null
  readonly commitInfo?: CommitInfo | null
}
