// The door: all that other rooms may use of this one.

export type {
  Access,
  Catalog,
  CatalogDataset,
  CatalogOption,
  ListingContext,
  RemoteFile,
  Selection,
} from './fetch/catalog.js'
export type { Link, Portal, RemoteEntry, Reply } from './fetch/portal.js'
export { askedAmong, chooseDatasets } from './fetch/sync/choice.js'
export { type FilingOutcome, fileCopy } from './fetch/sync/file-copy.js'
export type { NetworkOptions, SyncEvent, SyncedFile, SyncOptions, SyncReport } from './fetch/sync/report.js'
export { parseBaseUrl, unescaped } from './fetch/transfer/address.js'
export { Hosts } from './fetch/transfer/hosts.js'
export { HttpClient, refusalOf } from './fetch/transfer/http-client.js'
export { RetryableFailure } from './fetch/transfer/retryable.js'
export { defaultRawFolder } from './raw/default-folder.js'
export { CLOCK_SLACK_MS, digestOf, sha256File, trustedDigest } from './raw/digest.js'
export { DownloadManifest } from './raw/download-manifest.js'
export { byListedPath, isGap, isOutdated, sliceName } from './raw/gaps.js'
export { type Ledger, readLedger } from './raw/ledger.js'
export {
  byRelativePath,
  listCurrent,
  newestOf,
  prefixOf,
  rawFile,
  rawFileAt,
  sourceFolders,
  walkRaw,
} from './raw/listing.js'
export { MANIFEST_SUFFIX, type Manifest, readManifest } from './raw/manifest.js'
export { compositeFileKey, fileKey, stampIn, versionOf, withoutStamp } from './raw/names.js'
export * from './raw/published.js'
export type { RawFile } from './raw/raw-file.js'
export { freshDownloadWarnings, type Outranked, outrankedAmong } from './raw/unstamped.js'
export { normalizeRawPath } from './raw/user-list.js'
export type { ViewOptions, ViewReport } from './raw/view.js'
export type { LinkMode } from './raw/view-entry.js'
export { isView } from './raw/view-marker.js'
