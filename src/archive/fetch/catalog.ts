// What a publisher offers, and what its files are called in the archive.
import type { Message } from '../../platform/index.js'
import type { Slice } from '../raw/published.js'
import type { Portal } from './portal.js'

export interface Described {
  /** One line. */
  readonly description: string
  /** The same, for the user's language. A plug-in may leave it out. */
  readonly descriptionMessage?: Message
}

export interface CatalogDataset extends Described {
  readonly id: string
  /** Such as `1997 on, yearly` or `snapshot`. */
  readonly coverage: string
  readonly coverageMessage?: Message
  /** Other names that the commands take for it. A name that several datasets share stands for them all. */
  readonly aliases?: readonly string[]
  /** Left out of a sync that names no dataset. */
  readonly onRequest?: boolean
}

/** What the user asked for. Sync leaves out the files that fall outside it, so a catalogue uses it only to ask less. */
export interface Selection {
  readonly years?: readonly number[]
  readonly months?: readonly number[]
  /** In lower case. */
  readonly ufs?: readonly string[]
  /** Values of the catalogue's own `options`, by name. */
  readonly options: Readonly<Record<string, string | undefined>>
}

export interface ListingContext extends Selection {
  readonly portal: Portal
  readonly now: Date
  warn(message: string | Message): void
}

/**
 * What a download's first and last bytes must show.
 * - `archive`: zip (xlsx too), 7z, RAR, gzip and the like.
 * - `table`: delimited text, or any archive or workbook, since extensions lie.
 * - `any`: whatever is not a web page. `page`: anything.
 */
export type Signature = 'archive' | 'dbc' | 'table' | 'json' | 'any' | 'page'

export interface RemoteFile {
  readonly url: string
  /** From the source's folder, with `/` between folders: `sih-rd/202401`. */
  readonly folder: string
  /** The name before its stamp: `sih-rd_202401-ac`. */
  readonly base: string
  /** Without the first dot: `dbc`, `csv.gz`. */
  readonly extension: string
  readonly slice?: Slice
  /** Values of the catalogue's `options` that select it. They are stored while it is owed, for the command that fetches it. */
  readonly options?: Selection['options']
  /** Default `date`. */
  readonly precision?: 'date' | 'datetime'
  /** By default, what the extension suggests. */
  readonly signature?: Signature
  /** What a listing says of it. With `modified` or `etag`, an unchanged file costs no request. */
  readonly size?: number
  readonly modified?: Date
  readonly etag?: string
  /**
   * For an address that was built and not listed. Until this moment its absence means "not published yet", and from
   * then on it is a failure. `never` is for a file that may not exist at all.
   */
  readonly dueBy?: Date | 'never'
  readonly headers?: Readonly<Record<string, string>>
  /** Finds the true address, where that takes a request. Called only if the file is needed. */
  readonly resolve?: () => Promise<string>
  /** Gives the bytes, where they are not one download. Called only if the file is needed. */
  readonly content?: () => Promise<Uint8Array>
  /** A lesser copy, fetched under its own name where the server blocks this one. */
  readonly fallback?: RemoteFile
}

/** How to treat a publisher's servers. */
export interface Access {
  /** The most at once to one host. Default 4. */
  readonly connections?: number
  /** The least time between the starts of two requests to one host. */
  readonly pauseMs?: number
  /** How long a transfer may go without a byte. Default 90. */
  readonly stallSeconds?: number
  /** How long to wait for a connection, and for the reply that dates a file. Default 30. */
  readonly probeSeconds?: number
  readonly headers?: Readonly<Record<string, string>>
  /** Send the headers of a web browser. */
  readonly asBrowser?: boolean
  /** The TLS key exchanges to offer, as in Node's `ecdhCurve`. */
  readonly curves?: string
  /** Whether these first bytes are how the server says that a file does not exist. */
  readonly meansAbsent?: (head: Buffer) => boolean
}

/** A flag of `sync` and `pipeline` that one source has. It takes a value. */
export interface CatalogOption extends Described {
  /** In kebab case, as the flag is written. */
  readonly name: string
}

export interface Catalog {
  readonly datasets: readonly CatalogDataset[]
  /** For a source whose datasets are ids without end, such as table numbers. `datasets` then holds examples. */
  readonly openIds?: Described & { readonly pattern: RegExp }
  readonly access?: Access
  readonly options?: readonly CatalogOption[]
  /** The files of one dataset. An error fails that dataset alone, and the files given before it are still fetched. */
  list(datasetId: string, context: ListingContext): AsyncIterable<RemoteFile> | Iterable<RemoteFile>
}
