// A file that never arrived has neither a raw copy nor a Parquet. Only the publisher's listing shows it.
import { join } from 'node:path'
import { messageOf } from '../platform/errors.js'
import { shellWord } from '../platform/shell.js'
import { byListedPath, isGap, sliceName } from '../raw/gaps.js'
import { listingPaths, type PublishedFile, type PublishedListing, readListing } from '../raw/published.js'
import type { RawFile } from '../raw/raw-file.js'
import type { SourceContext } from './source-audit.js'

function syncCommand({ source_id, dataset_id }: PublishedListing, file?: PublishedFile): string {
  const flags = Object.entries({ years: file?.year, months: file?.month, uf: file?.uf }).flatMap(([flag, value]) =>
    value ? `--${flag} ${value}` : [],
  )
  return ['lagoa', source_id, 'sync', shellWord(dataset_id), ...flags].join(' ')
}

export function checkUnfetched(
  source: string,
  inputDir: string,
  files: readonly RawFile[],
  { findings, tally, isException }: SourceContext,
): void {
  const paths = listingPaths(join(inputDir, source))
  const copies = byListedPath(paths.length > 0 ? files : [])
  const report = (listing: PublishedListing, message: string, file?: PublishedFile): void => {
    const path = `${source}/${file?.path ?? listing.dataset_id}`
    const repair = `If it will never come, list it in a file given to --exceptions; otherwise, with the archive's -o and before the next select, run: ${syncCommand(listing, file)}`
    if (isException(path)) tally.ignored.excecao_conhecida++
    else
      findings.add({
        category: 'sem_parquet',
        source,
        dataset: listing.dataset_id,
        path,
        message,
        repair,
        details: file && { url: file.url, status: file.status },
      })
  }
  for (const path of paths) {
    let listing: PublishedListing
    try {
      listing = readListing(path)
    } catch (error) {
      const repair = 'Delete it, and sync that dataset again.'
      findings.add({
        category: 'sem_parquet',
        source,
        dataset: null,
        path: path.slice(inputDir.length + 1),
        message: messageOf(error),
        repair,
      })
      continue
    }
    for (const file of listing.files.filter((each) => isGap(each, copies.get(each.path)))) {
      const what = `${file.outdated ? 'its new version' : 'it'}${file.year || file.uf ? ` (${sliceName(file)})` : ''}`
      report(
        listing,
        `${what} was asked for and never arrived: ${file.error ?? 'the sync did not finish.'}`.replace(/\.$/, ''),
        file,
      )
    }
    if (!listing.error) continue
    const message = `the last sync could not list ${listing.dataset_id}: ${listing.error.replace(/\.$/, '')}`
    if (listing.files.length === 0) report(listing, message)
    else tally.warnings.push({ kind: 'inventory', source, dataset: listing.dataset_id, path: null, message })
  }
}
