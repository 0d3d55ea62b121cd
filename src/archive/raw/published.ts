// What a publisher listed, as sync keeps it: `<source>/.lagoa/listings/<dataset>.json`.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isFolder, readFolder } from '../../platform/files/index.js'
import { bare, describeError, errorOf, type LagoaError, type Message, msg, verbatim } from '../../platform/index.js'
import { STATE_FOLDER } from './listing.js'

export const LISTING_VERSION = 1

/** The part of a dataset that a file holds. */
export interface Slice {
  readonly year?: number
  readonly month?: number
  readonly semester?: number
  /** A state or a region, in lower case. */
  readonly uf?: string
  /** The states that a region holds. */
  readonly states?: readonly string[]
  /** Tells apart the files of a split period and state, all of which are needed: `a`, `2`. */
  readonly part?: string
}

/**
 * - `listed`: the publisher has it, and nobody has asked for it.
 * - `pending`: it was asked for, and the sync has not got to it.
 */
export type PublishedStatus = 'listed' | 'pending' | 'archived' | 'not-published' | 'blocked' | 'failed'

/** Release 0.1.0 stored only the text. */
export interface StoredError {
  readonly error?: string
  readonly errorMessage?: Message
}

export const storedError = (cause: Message | undefined): StoredError =>
  cause ? { error: cause.message, errorMessage: bare(cause) } : {}

export const errorIn = ({ error, errorMessage }: StoredError): Message | undefined =>
  errorMessage ?? (error ? verbatim(error) : undefined)

/** It has an error if it is `blocked` or `failed`. */
export interface PublishedFile extends Slice, StoredError {
  /** Where it goes in the source's folder, without a stamp: `sih-rd/202401/sih-rd_202401-ac.dbc`. */
  readonly path: string
  readonly url: string
  readonly status: PublishedStatus
  /** What the publisher last said of it. `modified` is in ISO 8601. */
  readonly size?: number
  readonly modified?: string
  readonly etag?: string
  /** The name of the newest copy that sync has archived or found equal. */
  readonly archived_as?: string
  /** The publisher has a newer version than `archived_as`. */
  readonly outdated?: boolean
  /** The source's own options that fetch it, while it is owed. */
  readonly options?: Readonly<Record<string, string | undefined>>
}

/** It has an error if the last sync could not list the whole dataset. */
export interface PublishedListing extends StoredError {
  readonly format_version: number
  readonly source_id: string
  readonly dataset_id: string
  readonly listed_at: string
  readonly files: readonly PublishedFile[]
}

export const listingsFolder = (sourceDir: string): string => join(sourceDir, STATE_FOLDER, 'listings')

export function readListing(path: string): PublishedListing {
  const unreadable = (reason: Message, cause?: unknown): LagoaError =>
    errorOf('corrupt-source', 'raw.bad-listing', { path, reason }, { cause })
  let listing: PublishedListing
  try {
    listing = { ...JSON.parse(readFileSync(path, 'utf8')) }
  } catch (cause) {
    throw unreadable(cause instanceof SyntaxError ? msg('raw.not-json') : describeError(cause), cause)
  }
  if (listing.format_version > LISTING_VERSION) throw unreadable(msg('raw.later-listing'))
  if (!Array.isArray(listing.files)) throw unreadable(msg('raw.listing-without-files'))
  return listing
}

/** The paths of a source's listings. */
export function listingPaths(sourceDir: string): string[] {
  const folder = listingsFolder(sourceDir)
  const names = isFolder(folder) ? readFolder(folder).map(({ name }) => name) : []
  return names
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => join(folder, name))
}
