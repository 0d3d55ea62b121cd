// What was asked of a publisher and is not in the archive.
import { withoutStamp } from './names.js'
import type { PublishedFile, PublishedStatus, Slice } from './published.js'
import type { RawFile } from './raw-file.js'

const OWED: readonly PublishedStatus[] = ['pending', 'blocked', 'failed']

export const isOwed = ({ status }: Pick<PublishedFile, 'status'>): boolean => OWED.includes(status)

/** By their paths without a stamp, as a listing has them. */
export function byListedPath(files: readonly RawFile[]): Map<string, RawFile> {
  return new Map(files.map((file) => [withoutStamp(file.relativePath).normalize(), file]))
}

/** The publisher has a later version than this copy. One that has arrived since, by any means, is taken for it. */
export const isOutdated = (listed: PublishedFile, copy: RawFile): boolean =>
  Boolean(listed.outdated) && copy.name === listed.archived_as

export const isGap = (listed: PublishedFile, copy: RawFile | undefined): boolean =>
  isOwed(listed) && (!copy || isOutdated(listed, copy))

/** `2024-01 sp`, or `2024-01 sp #b` for a part. */
export function sliceName({ year, month, semester, uf, part }: Slice): string {
  const period = [year, month && String(month).padStart(2, '0'), semester && `S${semester}`].filter(Boolean).join('-')
  return [period, uf, part && `#${part}`].filter(Boolean).join(' ')
}
