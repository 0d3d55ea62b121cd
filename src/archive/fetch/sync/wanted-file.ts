// One file that the publisher offers, from its entry in the listing to its place in the archive.

import { createHash } from 'node:crypto'
import { join, posix } from 'node:path'
import { removeOwn, withScratch } from '../../../platform/files/index.js'
import { checkStop, type Failure, type Message, msg, toFailure } from '../../../platform/index.js'
import { DownloadManifest, toSecond } from '../../raw/download-manifest.js'
import { isOwed } from '../../raw/gaps.js'
import { isSyncState, STATE_FOLDER } from '../../raw/listing.js'
import { errorIn, type PublishedFile, type Slice, storedError } from '../../raw/published.js'
import type { RemoteFile } from '../catalog.js'
import type { Download, RemoteState, Transport } from '../transport.js'
import { type Naming, type Place, placeOf, type Revision, type SourceArchive } from './archive.js'
import { isDated, type ListingKeeper, saidOf, saysTheSame } from './listing-keeper.js'
import type { SyncedFile, SyncOutcome } from './report.js'

/** What the files of one sync share. */
export interface Run {
  readonly sourceId: string
  readonly archive: SourceArchive
  readonly transport: Transport
  readonly force: boolean
  readonly now: Date
  warn(message: Message): void
}

/** No other file would fare better. */
const STOPS_THE_RUN = ['no-space', 'interrupted']

const cadenceOf = ({ year, month, semester }: Slice): string | undefined =>
  month ? 'monthly' : semester ? 'semiannual' : year ? 'yearly' : undefined

/** As the publisher has it, so that a month 13 does not keep a file out of the archive. */
const periodOf = ({ year, month, semester }: Slice): string =>
  year ? [year, month && String(month).padStart(2, '0'), semester && `S${semester}`].filter(Boolean).join('-') : ''

export class WantedFile {
  readonly place: Place
  remote: RemoteState
  /** Set once its fate is known. */
  result: SyncedFile | undefined
  readonly #url: string
  /** The server is known to have a version that the archive lacks. */
  #isOutdated = false

  constructor(
    readonly file: RemoteFile,
    readonly datasetId: string,
    private readonly listing: ListingKeeper,
    private readonly run: Run,
  ) {
    this.place = placeOf(file)
    this.remote = { size: file.size, modified: file.modified, etag: file.etag }
    this.#url = run.transport.shownAddress(file.url)
  }

  get #earlier(): PublishedFile | undefined {
    return this.listing.files.get(this.place.path)
  }

  get isDue(): boolean {
    const { dueBy } = this.file
    return dueBy === undefined || (dueBy !== 'never' && dueBy <= this.run.now)
  }

  #record(fields: Pick<PublishedFile, 'status'> & Partial<PublishedFile>): void {
    const [{ path }, { slice, options }] = [this.place, this.file]
    this.listing.set({
      path,
      url: this.#url,
      ...slice,
      ...saidOf(this.remote),
      ...fields,
      ...(isOwed(fields) && { options }),
    })
  }

  /** The copy that the server still has, as far as that shows without a download. */
  #freshCopy(): Revision | undefined {
    if (!isDated(this.remote)) return undefined
    const { archive } = this.run
    const revisions = archive.revisionsOf(this.place)
    const [earlier, current] = [this.#earlier, revisions.at(-1)]
    const isAsBefore = earlier && !earlier.outdated && saysTheSame(earlier, saidOf(this.remote))
    const known = isAsBefore ? revisions.find(({ path }) => posix.basename(path) === earlier.archived_as) : undefined
    if (known && archive.intactSize(known) !== undefined) return known
    return current && archive.matches(current, this.remote, this.file.precision) ? current : undefined
  }

  /** Enters it in the listing, before any request is made for it. */
  enter(isAsked: boolean): void {
    const [earlier, current] = [this.#earlier, this.run.archive.revisionsOf(this.place).at(-1)]
    if (current && !isDated(this.remote)) {
      if (!earlier?.archived_as) this.#record({ status: 'archived', archived_as: posix.basename(current.path) })
      return
    }
    const fresh = current && this.#freshCopy()
    if (fresh) {
      this.#record({ status: 'archived', archived_as: posix.basename(fresh.path) })
      return
    }
    const copy = current && { archived_as: posix.basename(current.path), outdated: true }
    if (isAsked) this.#record({ status: 'pending', ...copy })
    // What was once asked for stays owed.
    else if (earlier && isOwed(earlier))
      this.#record({ status: earlier.status, ...storedError(errorIn(earlier)), ...copy })
    else if (current) this.#record({ status: 'archived', ...copy })
    else if (this.isDue && (this.file.dueBy === undefined || earlier?.status !== 'not-published'))
      this.#record({ status: 'listed' })
  }

  settle(outcome: SyncOutcome, details: Partial<Pick<SyncedFile, 'path' | 'bytes' | 'error'>> = {}): void {
    const { datasetId, place, file, remote } = this
    const heldAs = details.path ? undefined : this.run.archive.revisionsOf(place).at(-1)?.path
    this.result = {
      datasetId,
      path: place.path,
      url: this.#url,
      ...file.slice,
      outcome,
      bytes: remote.size ?? null,
      ...(heldAs && { heldAs }),
      ...details,
    }
  }

  #keep(outcome: 'unchanged' | 'downloaded', path: string, bytes: number | undefined): void {
    this.#record({ status: 'archived', archived_as: posix.basename(path) })
    this.settle(outcome, { path, bytes: bytes ?? null })
  }

  fail(error: unknown): void {
    checkStop()
    const failure: Failure = toFailure(error)
    if (STOPS_THE_RUN.includes(failure.code)) throw error
    const current = this.run.archive.revisionsOf(this.place).at(-1)
    const isAbsent = failure.code === 'not-published' || (failure.code === 'not-found' && !this.isDue)
    const outcome = isAbsent && !current ? 'not-published' : failure.code === 'blocked' ? 'blocked' : 'failed'
    if (outcome === 'not-published' && this.isDue) this.run.warn(msg('sync.overdue', { path: this.place.path }))
    const cause = outcome === 'not-published' ? undefined : failure
    // A copy that could not be checked is no gap, unless a newer one is known of.
    if (!current) this.#record({ status: outcome, ...storedError(cause) })
    else if (this.#isOutdated)
      this.#record({
        status: outcome,
        ...storedError(cause),
        archived_as: posix.basename(current.path),
        outdated: true,
      })
    this.settle(outcome, { error: cause })
  }

  /** Settles it, unless it must be downloaded. */
  async check(): Promise<void> {
    const { transport, archive, force } = this.run
    if (!isDated(this.remote) && !this.file.content) this.remote = await transport.probe(this.file)
    const fresh = this.#freshCopy()
    this.#isOutdated = !fresh && isDated(this.remote)
    if (fresh && !force) this.#keep('unchanged', fresh.path, archive.intactSize(fresh))
    else if (this.#isOutdated) this.enter(true)
  }

  /** Settles it if the server dates nothing and sends the same bytes again. */
  async compareContent(): Promise<void> {
    const { archive, transport } = this.run
    const current = archive.revisionsOf(this.place).at(-1)
    if (!current || isDated(this.remote)) return
    const { sha256, size } = await withScratch('.check', (dir) => transport.download(this.file, join(dir, 'file')))
    if (await archive.holds(current, sha256)) this.#keep('unchanged', current.path, size)
  }

  #manifestOf(download: Download, { path, stampSource }: Naming, startedAt: number): DownloadManifest {
    const { modified, etag } = this.remote
    const { slice = {} } = this.file
    const { uf, states = uf ? [uf] : undefined } = slice
    const period = periodOf(slice)
    return new DownloadManifest({
      source_id: this.run.sourceId,
      dataset_id: this.datasetId,
      url: download.url,
      sha256: download.sha256,
      size_bytes: download.size,
      path: join(this.run.archive.dir, path),
      metadata: { stamp_source: stampSource },
      source_meta: {
        etag: etag ?? download.etag,
        last_modified: modified?.toUTCString(),
        published_at: modified && toSecond(modified),
        expected_cadence: cadenceOf(slice),
      },
      fingerprint: {
        content_type: download.contentType,
        temporal_extent: period ? [period, period] : undefined,
        geographic_extent: states,
      },
      lineage: {},
      quality: { validation_status: 'passed' },
      execution: {
        duration_ms: Date.now() - startedAt,
        retry_count: download.retries,
        environment: `node ${process.versions.node} on ${process.platform}`,
      },
    })
  }

  async download(onProgress: (bytes: number, total?: number) => void): Promise<void> {
    const { archive, transport, warn } = this.run
    const { file, place } = this
    const startedAt = Date.now()
    const name = createHash('sha256').update(place.path).digest('hex').slice(0, 24)
    const partialPath = join(archive.dir, STATE_FOLDER, 'partial', `${name}.part`)
    const download = await transport.download({ ...file, ...this.remote }, partialPath, onProgress)
    // A listing's date stands, unless the file has been replaced since. Over FTP, a download's date is its listing's.
    const said = isDated(file) && (file.size ?? download.size) === download.size && !download.url.startsWith('ftp:')
    if (!said && isDated(download))
      this.remote = { size: download.size, modified: download.modified ?? this.remote.modified, etag: download.etag }

    const current = archive.revisionsOf(place).at(-1)
    if (current && (await archive.holds(current, download.sha256))) {
      removeOwn(partialPath, isSyncState)
      return this.#keep('unchanged', current.path, download.size)
    }
    const naming = archive.nameFor(place, {
      sha256: download.sha256,
      modified: this.remote.modified,
      precision: file.precision,
    })
    await archive.store(partialPath, naming.path, this.#manifestOf(download, naming, startedAt))
    if (current && naming.isBehind) warn(msg('sync.older-copy', { path: naming.path, current: current.path }))
    this.#keep('downloaded', naming.path, download.size)
  }

  /** Its lesser copy, which is then what is owed. */
  giveWay(): WantedFile | undefined {
    const { fallback } = this.file
    if (!fallback || this.result?.outcome !== 'blocked') return undefined
    const { archived_as, outdated } = this.#earlier ?? {}
    this.#record({ status: archived_as ? 'archived' : 'listed', archived_as, outdated })
    this.result = undefined
    const other = new WantedFile(fallback, this.datasetId, this.listing, this.run)
    other.enter(true)
    return other
  }
}
