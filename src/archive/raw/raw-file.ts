/** A data file of the raw archive or of a view of it. Plain data, made without touching the file. */
export interface RawFile {
  /** Absolute. */
  readonly path: string
  /** From the folder that was listed, with `/` between folders. */
  readonly relativePath: string
  readonly name: string
  /** `fileKey(name)`. */
  readonly key: string
  /** The stamp as 14 digits, or the empty string, which sorts first, when there is none. */
  readonly version: string
}
