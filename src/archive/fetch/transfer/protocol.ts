// What a download needs of HTTP or of FTP. Each call is one try, and throws a `RetryableFailure`.
import type { RemoteFile } from '../catalog.js'
import type { RemoteState } from '../transport.js'

export interface Stated extends RemoteState {
  /** Changes when the file does. Without one, a transfer cannot be resumed safely. */
  readonly version?: string
}

/** The bytes that are here already, and of which version. */
export interface Held {
  readonly bytes: number
  readonly version: string
  readonly size?: number
}

export interface Opened extends Stated {
  /** Where `chunks` start: at the held bytes' end, or at 0. */
  readonly start: number
  readonly contentType?: string
  readonly chunks: AsyncIterable<Buffer>
  close(): void
}

export interface Protocol {
  stat(url: URL, file: RemoteFile): Promise<Stated>
  open(url: URL, file: RemoteFile, held: Held | undefined): Promise<Opened>
}
