import { posix } from 'node:path'
import { type Message, msg, someOf } from '../platform/index.js'

/** Loading every source takes longer than a small ingest, so only names that look like a publisher's are tried. */
const MAY_BE_PUBLISHED = /\.(db[cf]|7z|zip)$|^[A-Z]{3}_[\dA-Z_]+\.(csv|CSV)$|^INMET_|TesouroDireto|^(cad|inf|dfp|itr)_/

/** For a command that was given files under their publishers' names. */
export async function importHint(paths: readonly string[]): Promise<Message | undefined> {
  const names = paths
    .map((path) => posix.basename(path.replaceAll('\\', '/')))
    .filter((name) => MAY_BE_PUBLISHED.test(name))
  const filingsOf = names.length > 0 ? await (await import('./filings.js')).openFilings() : () => []
  const known = names.filter((name) => filingsOf(name, {}).length > 0)
  return known.length > 0 ? msg('import.hint', { count: known.length, names: someOf(known) }) : undefined
}
