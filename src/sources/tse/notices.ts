// The court sometimes writes a sentence in place of a state's table.
import { buffer } from 'node:stream/consumers'
import type { RawFile } from '../../archive/index.js'
import { decodeSmallText } from '../../platform/index.js'
import { isNonData, unpack } from '../../tables/index.js'
import { describeMembers } from '../members.js'

const MOST_BYTES = 512

/** The text of each member that is one line and no header, by its path. */
export async function noticesIn(file: RawFile): Promise<Map<string, string>> {
  const small = (await describeMembers(file))
    .filter(({ path, sizes }) => sizes && sizes.size <= MOST_BYTES && !isNonData(path))
    .map(({ path }) => path)
  const notices = new Map<string, string>()
  if (small.length === 0) return notices
  for await (const member of unpack(file.path, { mayRead: (path) => small.includes(path) })) {
    if (!small.includes(member.path)) continue
    const text = decodeSmallText(await buffer(member.read())).trim()
    // A header that was cut short has no space in it, and must fail as the damage that it is.
    if (text.includes(' ') && !/[;\p{Cc}]/u.test(text)) notices.set(member.path, text)
  }
  return notices
}
