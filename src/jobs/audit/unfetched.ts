// A file that never arrived has neither a raw copy nor a Parquet. The publisher's listing shows it, or its other parts.

import { join, posix, relative, sep } from 'node:path'
import {
  byListedPath,
  errorIn,
  fileKey,
  isGap,
  listingPaths,
  type PublishedFile,
  type PublishedListing,
  type RawFile,
  readListing,
  type Slice,
  sliceName,
} from '../../archive/index.js'
import { describeError, type Message, msg, sentences } from '../../platform/index.js'
import { holdsAnyOf, missingParts, type SourceScope } from '../../sources/index.js'
import type { Claims } from './claims.js'
import { type FetchRepair, fetchRepairs } from './fetch-repair.js'
import type { Found } from './findings.js'
import type { SourceState } from './repairs.js'
import type { SourceContext } from './tally.js'

interface Gap extends Pick<Found, 'message' | 'details'> {
  readonly dataset: string
  /** From the raw root. */
  readonly path: string
  readonly slice?: Slice
  /** The line that excepts it, where that is not its path. */
  readonly line?: string
}

const wholeOf = ({ year, month, semester, uf }: Slice): string => `${year} ${month} ${semester} ${uf}`

/** One line for paths that differ in a single character, as the parts of a whole mostly do. */
function patternOf(paths: readonly string[]): string | undefined {
  const [first = '', second = first] = paths
  const at = [...first].findIndex((character, position) => character !== second[position])
  const [start, end] = [first.slice(0, at), first.slice(at + 1)]
  if (at < 0 || paths.some((path) => path !== start + path[at] + end)) return undefined
  return `${start}[${paths.map((path) => path[at]).join('')}]${end}`
}

/** The files of one source that are missing from the raw side too. */
export class Unfetched {
  readonly #fetchRepair: FetchRepair
  /** A listing and the other parts may show the same file. */
  readonly #seen = new Set<string>()

  constructor(
    private readonly state: SourceState,
    /** By dataset. */
    private readonly claims: ReadonlyMap<string, Claims>,
    private readonly context: SourceContext,
  ) {
    this.#fetchRepair = fetchRepairs(context, state)
  }

  /** Whether it is still to be reported. It counts an exception. */
  #isOwed(path: string): boolean {
    if (this.#seen.size === this.#seen.add(path).size) return false
    const isExcepted = this.context.isException(path)
    if (isExcepted) this.context.tally.ignored.excecao_conhecida++
    return !isExcepted
  }

  #report({ slice, line, ...gap }: Gap): void {
    const orExcept = msg('repair.if-it-never-comes', { line: line ?? gap.path })
    const repair = sentences(orExcept, this.#fetchRepair(gap.dataset, slice))
    this.context.findings.add({ ...gap, category: 'sem_parquet', source: this.state.source, repair })
  }

  /** Whether its rows are in the lake or the input, under whatever name. */
  #isAtHand(dataset: string, { path, year, month }: PublishedFile): boolean {
    const partition = { ano: year ?? null, mes: month ? String(month).padStart(2, '0') : null }
    const extent = this.state.converter?.extentOf?.(fileKey(posix.basename(path)), partition)
    return extent !== undefined && holdsAnyOf(this.claims.get(dataset)?.get(extent.scope) ?? [], extent)
  }

  #checkListing(listing: PublishedListing, copies: ReadonlyMap<string, RawFile>): void {
    const { source } = this.state
    const dataset = listing.dataset_id
    const begun = new Set(listing.files.filter(({ part, path }) => part && copies.has(path)).map(wholeOf))
    const messageFor = (file: PublishedFile): Message | undefined => {
      const copy = copies.get(file.path)
      const isLeftOut = !copy && file.part && file.status !== 'not-published' && begun.has(wholeOf(file))
      if (!isGap(file, copy))
        return isLeftOut && !this.#isAtHand(dataset, file)
          ? msg('finding.part-left-out', { slice: sliceName(file) })
          : undefined
      const slice = file.year || file.uf ? ` (${sliceName(file)})` : ''
      const reason = errorIn(file) ?? msg('audit.sync-unfinished')
      return msg('finding.never-arrived', { isNewer: Boolean(file.outdated), slice, reason })
    }
    for (const file of listing.files) {
      const [path, message] = [`${source}/${file.path}`, messageFor(file)]
      if (message && this.#isOwed(path))
        this.#report({ dataset, path, message, slice: file, details: { url: file.url, status: file.status } })
    }
    const reason = errorIn(listing)
    if (!reason) return
    const [path, message] = [`${source}/${dataset}`, msg('finding.not-listed', { dataset, reason })]
    if (listing.files.length > 0)
      this.context.tally.warnings.push({ kind: 'inventory', source, dataset, path: null, ...message })
    else if (this.#isOwed(path)) this.#report({ dataset, path, message })
  }

  checkListings(scope: SourceScope | undefined): void {
    const { source, input } = this.state
    const { inputDir } = this.context.folders
    const paths = inputDir && input ? listingPaths(join(inputDir, source)) : []
    const copies = byListedPath((paths.length > 0 && input?.files) || [])
    for (const path of paths) {
      let listing: PublishedListing
      try {
        listing = readListing(path)
      } catch (error) {
        this.context.findings.add({
          category: 'sem_parquet',
          source,
          dataset: null,
          path: relative(inputDir ?? '', path).replaceAll(sep, '/'),
          message: describeError(error),
          repair: msg('repair.bad-listing', { path }),
        })
        continue
      }
      const files = listing.files.filter((file) => scope?.asks(listing.dataset_id, file) ?? true)
      if (scope?.asks(listing.dataset_id) ?? true) this.#checkListing({ ...listing, files }, copies)
    }
  }

  checkParts(): void {
    const { source } = this.state
    const { isException } = this.context
    for (const [dataset, scopes] of this.claims) {
      for (const claims of scopes.values()) {
        const needing = claims.filter(
          ({ extent, holding, input }) =>
            extent.needs && (holding || !isException(`${source}/${input?.file.relativePath}`)),
        )
        if (needing.length === 0) continue
        const owed = missingParts(needing, claims)
          .map((part) => ({ slice: part, path: `${source}/${part.path}` }))
          .filter(({ path }) => this.#isOwed(path))
        if (owed.length === 0) continue
        const line = patternOf(owed.map(({ path }) => path))
        const message = msg('finding.missing-part')
        for (const gap of owed) this.#report({ ...gap, dataset, message, line })
      }
    }
  }
}
