// Finds the row groups that may hold a text, without decoding their values. DuckDB takes about 50 ns for each value.

import type { Decoder } from '@toondepauw/node-zstd'
import { requirePackage } from '../../platform/index.js'
import { readFooter, withParquetBytes } from './footer-reader.js'
import type { StoredChunk } from './stored-chunk.js'
import { ThriftReader } from './thrift.js'

const [ZSTD, DATA_PAGE, DICTIONARY_PAGE] = [6, 0, 2]
/** PLAIN, RLE and both of dictionaries. Under these, a text is in some page as it is. */
const VERBATIM_ENCODINGS = (1 << 0) | (1 << 2) | (1 << 3) | (1 << 8)
const AT_ONCE = 4

async function mayHold(pages: Buffer, text: string, decoder: Decoder): Promise<boolean> {
  for (const reader = new ThriftReader(pages); reader.offset < pages.length; ) {
    const { field_1: kind, field_3: storedBytes } = reader.struct()
    if (kind !== DATA_PAGE && kind !== DICTIONARY_PAGE) return true
    reader.offset += storedBytes
    if ((await decoder.decode(pages.subarray(reader.offset - storedBytes, reader.offset))).includes(text)) return true
  }
  return false
}

/** The numbers of the first and the last row that may have this ASCII text in the column. Undefined if none has. */
export async function rowsWithText(
  path: string,
  column: string,
  text: string,
): Promise<[first: number, last: number] | undefined> {
  const footer = readFooter(path, true)
  const at = footer.columns.findIndex(({ name }) => name === column)
  if (at < 0 || footer.columns.some(({ type }) => !type)) return [0, footer.rows]
  let next = 0
  const groups = footer.rowGroups().flatMap(({ rows, chunks }) => {
    const [chunk, first] = [chunks[at] as StoredChunk, next]
    const { min = '', max = text } = chunk.statistics
    next += rows
    return min <= text && text <= max ? { chunk, first, last: next - 1 } : []
  })
  const found: number[] = []
  const search = async (): Promise<void> => {
    const decoder: Decoder = new (requirePackage('@toondepauw/node-zstd').Decoder)()
    for (let group = groups.pop(); group; group = groups.pop()) {
      const { chunk, first, last } = group
      const isSearchable = chunk.codec === ZSTD && (chunk.encodings & ~VERBATIM_ENCODINGS) === 0
      const pages = withParquetBytes(path, 0, (file) => file.range(chunk.offset, chunk.bytes))
      if (!isSearchable || (await mayHold(pages, text, decoder))) found.push(first, last)
    }
  }
  await Promise.all(Array.from({ length: Math.min(AT_ONCE, groups.length) }, search))
  return found.length > 0 ? [Math.min(...found), Math.max(...found)] : undefined
}
