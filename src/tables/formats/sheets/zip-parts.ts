import { msg } from '../../../platform/index.js'
import type { Context, Entry } from '../containers/entry.js'
import { Allowance } from '../containers/limits.js'
import type { Source } from '../containers/source.js'
import { zipEntries } from '../containers/zip.js'
import { readZipDirectory } from '../containers/zip-directory.js'
import { damaged } from './workbook.js'
import type { Bytes } from './xml.js'

/** The parts of an xlsx or ods, by name in any case, with their CRCs checked. */
export interface ZipParts {
  has(name: string): boolean
  read(name: string): Bytes
}

export async function zipParts(source: Source, context: Context, label: string): Promise<ZipParts> {
  const entries = new Map<string, Entry>()
  for (const entry of zipEntries(source, await readZipDirectory(source, context), context))
    entries.set(entry.name.toLowerCase(), entry)
  return {
    has: (name) => entries.has(name.toLowerCase()),
    read(name) {
      const entry = entries.get(name.toLowerCase())
      if (!entry) throw damaged(label, msg('sheet.part-missing', { name }))
      return new Allowance(source.size, context).metered(entry.read(), 0)
    },
  }
}
