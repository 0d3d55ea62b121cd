import { type FileInfo, parseList } from 'basic-ftp'
import { decodeSmallText, msg, tryOr } from '../../../platform/index.js'
import type { RemoteEntry } from '../portal.js'
import { RetryableFailure } from './retryable.js'

export type Listed = Omit<RemoteEntry, 'url'>

const DOS_DATE = /^(\d\d)-(\d\d)-(\d\d|\d{4}) (\d\d?):(\d\d)([AP]M)?$/i
const NOT_AN_ENTRY = /^\s*$|^total |\s\.\.?$/

/** Unix servers leave the year or the time out, so their files are dated one by one. */
function dosDate(text: string): Date | undefined {
  const [, month, day, year, hour, minute, half] = DOS_DATE.exec(text) ?? []
  if (!year) return undefined
  const fullYear = Number(year) + (year.length === 4 ? 0 : year < '70' ? 2000 : 1900)
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)
  return new Date(Date.UTC(fullYear, Number(month) - 1, Number(day), hours, Number(minute)))
}

function entriesIn(text: string): FileInfo[] {
  return tryOr([], () => parseList(text))
}

/** `text` has a character for each byte. A line that is not understood fails it all, or its file would go unnoticed. */
export function parseFtpListing(text: string): Listed[] {
  const entries = entriesIn(text)
  const lines = text.split(/\r?\n/).filter((line) => !NOT_AN_ENTRY.test(line)).length
  if (entries.length < lines)
    throw new RetryableFailure(msg('transfer.unread-listing', { unread: lines - entries.length, lines }))
  return entries.map(({ name, isDirectory, isFile, size, rawModifiedAt }) => {
    const details = isFile && { size, modified: dosDate(rawModifiedAt) }
    return { name: decodeSmallText(Buffer.from(name, 'latin1')), isFolder: isDirectory, ...details }
  })
}
