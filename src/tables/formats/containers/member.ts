export interface MemberSizes {
  readonly size: number
  readonly packedSize: number
}

/** One plain file inside a container, or the raw file itself when it is no container. */
export interface Member {
  /** Path inside the container, with `/` between folders and between nested containers. */
  readonly path: string
  /** False when the member is the raw file itself, which no checksum protects. */
  readonly packed: boolean
  /** What a zip's directory declares of it. */
  readonly sizes?: MemberSizes
  /**
   * The unpacked bytes. Call it at most once, before asking for the next member; stopping early is cheap.
   * A chunk is valid until the next one is asked for. A wrong size or checksum throws before the iteration ends.
   */
  read(): AsyncIterable<Uint8Array>
}

export interface UnpackOptions {
  /** Receives the share of the raw file that has been read so far, from 0 to 1. */
  readonly onProgress?: (share: number) => void
  /** Only the first bytes of each member will be read, so unpack as little as possible. */
  readonly headsOnly?: boolean
  /** Only the first rows are wanted, so a reader need not look through all of them for its columns. */
  readonly isSample?: boolean
  /** Members that fail this will not be read, so those that are named as plain files are not even looked into. */
  readonly mayRead?: (memberPath: string) => boolean
}
