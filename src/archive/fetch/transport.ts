// What sync needs of the network.
import type { Access, RemoteFile } from './catalog.js'
import type { Portal } from './portal.js'

export interface TransportOptions extends Access {
  /** Replaces the scheme, host and port of every address. */
  readonly baseUrl?: string
  /** Files of certificates in PEM, trusted beside the usual ones. */
  readonly caFiles?: readonly string[]
  /** Tries for one request. A try that brings new bytes does not count. Default 5. */
  readonly attempts?: number
  /** The first wait before another try, which then doubles. Default 1000. */
  readonly retryDelayMs?: number
}

/** What a server says of a file. */
export interface RemoteState {
  readonly size?: number
  readonly modified?: Date
  readonly etag?: string
}

export interface Download extends RemoteState {
  /** The address that was asked, without any password. */
  readonly url: string
  readonly size: number
  readonly sha256: string
  readonly contentType?: string
  readonly retries: number
}

/** Its errors are those of `Portal`. */
export interface Transport {
  readonly portal: Portal
  /** The address that is asked in place of this one, without any password. */
  shownAddress(address: string): string
  /** Asks the server about a file, without transferring it. */
  probe(file: RemoteFile): Promise<RemoteState>
  /**
   * Brings the whole file to `partialPath`, of the right size and signature and flushed to disk, for the caller to
   * rename. What an earlier run left there is continued if the remote file is the same. Anything else that it keeps
   * is named `<partialPath>.*`, and is gone after a success. The result describes the bytes that arrived.
   */
  download(
    file: RemoteFile,
    partialPath: string,
    onProgress?: (bytes: number, total?: number) => void,
  ): Promise<Download>
  close(): Promise<void>
}
