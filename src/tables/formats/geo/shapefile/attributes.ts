// The .dbf of a Shapefile, as cells to join to its shapes.

import { isUtf8 } from 'node:buffer'
import { DAMAGED_FILE_HINT, errorOf, msg, requirePackage } from '../../../../platform/index.js'
import { ByteStream } from '../../byte-stream.js'
import { type DbfHeader, DELETED_FLAG, looksLikeDbf } from '../../dbf/header.js'
import { openDbf } from '../../dbf/records.js'
import { cutsCharacters, declaredType } from '../../dbf/table.js'
import { decodeText, EncodingDetector } from '../../encoding.js'
import type { Encoding, ReadOptions } from '../../read-options.js'
import type { Doubt, SourceColumn } from '../../table.js'

const BLOCK_BYTES = 1 << 20
const SPACE = 0x20

export interface Attributes {
  readonly columns: readonly SourceColumn[]
  readonly count: number
  /** Undefined for a deleted record. */
  readonly records: AsyncIterable<(string[] | undefined)[]>
  doubts(): Doubt[]
}

function knownEncoding(codePage: string): Encoding | undefined {
  if (/^(utf8|65001)$/.test(codePage)) return 'utf-8'
  if (/^((ansi|cp|windows)?1252|(iso)?88591|28591|latin1|ansi)$/.test(codePage)) return 'windows-1252'
  return /^((oem|cp|ibm)?850|oem)$/.test(codePage) ? 'cp850' : undefined
}

/** For code pages that the detector does not know. A name such as `System` says nothing, and leaves it to detect. */
function foreignDecoder(codePage: string): ((bytes: Buffer) => string) | undefined {
  const name = codePage.replace(/^(ansi|oem)/, '').replace(/^8859/, 'iso8859')
  if (!name || knownEncoding(codePage) || /ascii/.test(name)) return undefined
  const iconv = requirePackage('iconv-lite')
  return iconv.encodingExists(name) ? (bytes) => iconv.decode(bytes, name) : undefined
}

/** Writers cut text at the field's width, even inside a character. Blanks those bytes, and counts the fields. */
function blankCutCharacters(block: Buffer, { fields, recordLength }: DbfHeader): number {
  let cuts = 0
  for (let record = 0; record < block.length; record += recordLength) {
    let end = record + 1
    for (const { width } of fields) {
      end += width
      let lead = end - 1
      while (lead > end - width && ((block[lead] as number) & 0xc0) === 0x80) lead--
      if ((block[lead] as number) < 0xc2 || isUtf8(block.subarray(lead, end))) continue
      block.fill(SPACE, lead, end)
      cuts++
    }
  }
  return cuts
}

function cellsOf(block: Buffer, record: number, { fields }: DbfHeader, decode: (bytes: Buffer) => string): string[] {
  let next = record + 1
  return fields.map(({ width, type }) => {
    const start = next
    next += width
    let end = next
    while (end > start && (block[end - 1] === SPACE || block[end - 1] === 0)) end--
    let highBits = 0
    for (let at = start; at < end; at++) highBits |= block[at] as number
    const text = highBits < 0x80 ? block.toString('latin1', start, end) : decode(block.subarray(start, end))
    // GDAL and QGIS write a null number as asterisks.
    return (type === 'N' || type === 'F') && /^\*+$/.test(text) ? '' : text
  })
}

/** `cpg` is often wrong, so text that is valid UTF-8 is read as such, and text that is not never is. */
export async function openAttributes(
  source: ByteStream,
  label: string,
  cpg: string,
  read: ReadOptions,
): Promise<Attributes> {
  if (!looksLikeDbf(await source.peek(32)))
    throw errorOf('corrupt-source', 'shapefile.no-dbf-header', { file: label }, DAMAGED_FILE_HINT)
  const { header, records } = await openDbf(source, label)
  const codePage = cpg.toLowerCase().replace(/[^a-z0-9]/g, '')
  const declared = read.encoding ?? knownEncoding(codePage)
  const foreign = read.encoding ? undefined : foreignDecoder(codePage)
  const detector = new EncodingDetector(
    { ...read, fallbackEncoding: read.fallbackEncoding ?? (declared === 'utf-8' ? undefined : declared) },
    () => errorOf('corrupt-source', 'read.not-utf8', { label }),
  )
  let cuts = 0

  function mended(block: Buffer): Buffer {
    if (declared !== 'utf-8' || isUtf8(block)) return block
    const copy = Buffer.from(block)
    const found = blankCutCharacters(copy, header)
    if (!isUtf8(copy)) return block
    cuts += found
    return copy
  }

  async function* decoded(): AsyncGenerator<(string[] | undefined)[]> {
    const { recordLength } = header
    const stream = new ByteStream(records)
    const memory = Buffer.allocUnsafe(Math.ceil(BLOCK_BYTES / recordLength) * recordLength)
    while (!(await stream.atEnd())) {
      const block = mended(memory.subarray(0, await stream.readInto(memory)))
      const encoding = foreign ? 'utf-8' : detector.next(block, () => cutsCharacters(block, header))
      const decode = foreign ?? ((bytes: Buffer): string => decodeText(bytes, encoding))
      yield Array.from({ length: block.length / recordLength }, (_, at) =>
        block[at * recordLength] === DELETED_FLAG ? undefined : cellsOf(block, at * recordLength, header, decode),
      )
    }
  }

  const columns = header.fields.map((field) => {
    const name = Buffer.from(field.name, 'latin1')
    const whole = declared === 'utf-8' ? Buffer.from(field.name.replace(/(?<=^.{9,})[\xc2-\xdf]$/, ''), 'latin1') : name
    const encoding = isUtf8(whole) ? 'utf-8' : declared === 'cp850' ? 'cp850' : 'windows-1252'
    return { header: foreign?.(name) ?? decodeText(whole, encoding), type: declaredType(field) }
  })
  const doubts = (): Doubt[] => {
    const message = msg('shapefile.cut-characters', { file: label, cuts })
    return [...detector.doubts(label), ...(cuts > 0 ? [{ kind: 'mixed-encoding', ...message } as const] : [])]
  }
  return { columns, count: header.records, records: decoded(), doubts }
}
