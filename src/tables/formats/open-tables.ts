import { basename } from 'node:path'
import { anyOf, DAMAGED_FILE_HINT, errorOf, msg } from '../../platform/index.js'
import { ByteStream } from './byte-stream.js'
import { isDocument, isNonData } from './containers/junk.js'
import type { Member, UnpackOptions } from './containers/member.js'
import { corruptFile, truncatedFile } from './damaged.js'
import { looksLikeDbf } from './dbf/header.js'
import { openDbfTable } from './dbf/table.js'
import { openDelimited } from './delimited/table.js'
import { EncodingDetector, type Utf16 } from './encoding.js'
import { openVectorText } from './geo/open.js'
import { membersAndLayers } from './geo/shapefile/layers.js'
import { looksLikeJson } from './json/sniff.js'
import { LocalFile } from './local-file.js'
import { checkReadOptions, type Encoding, expects, type ReadOptions } from './read-options.js'
import { expectsWorkbook, WORKBOOK_HEAD_BYTES, workbookKind } from './sheets/signatures.js'
import type { Table } from './table.js'

export interface OpenOptions extends UnpackOptions {
  readonly read: ReadOptions
  /** Whether a contract knows this header, which helps to find it below a title. */
  readonly isKnown: (header: string) => boolean
  /** Read a sheet's cell that shows 15% as 15, and not as 0.15. */
  readonly asShown?: boolean
  /** All the rows will be read again, so a slow reader may keep them. */
  readonly isFirstReading?: boolean
  /** Told of each member that is left out for being a document. */
  readonly onDocument?: (member: string) => void
  /** By position among the tables: encodings that an earlier attempt found. */
  readonly encodings?: ReadonlyMap<number, Encoding>
}

export interface OpenedTable {
  readonly table: Table
  /** Its path inside the archive, or its sheet's name, or the two with `/` between them. */
  readonly member: string | undefined
}

const SNIFF_BYTES = 512
const PARQUET_START = /^PAR1[^ -~\t\r\n]/
const CONTROLS = /[^\t-\r\cZ-\xff]/g
const OTHER_FORMATS: readonly [RegExp, string][] = [
  [/^\s*(<[?!][^>]*>\s*)*<(\w+:)?kml[\s>]/, 'kml'],
  [/^SQLite format 3\0[\s\S]{52}GP(KG|1\d)/, 'geopackage'],
  [/^SQLite format 3\0/, 'sqlite'],
  [/^\s*<(!doctype|html|head|body|\?php|\?xml)/i, 'markup'],
  [/^(PK.{2}|\xd0\xcf.\xe0)[\s\S]*\0/, 'office'],
  [/^%PDF-/, 'pdf'],
  [PARQUET_START, 'parquet'],
  [/^\s*(\[\s*)?\{\s*"[^"]*"\s*:/, 'json'],
]

function refuseOtherFormats(head: Buffer, label: string): void {
  const text = head.toString('latin1')
  const controls = text.match(CONTROLS) ?? []
  const isBinary =
    head.length >= 64 && controls.length * 16 > head.length && new Set(controls.filter((each) => each < '\t')).size > 2
  // A long comment can hide the root of a KML.
  const format =
    /\.kml$/i.test(label) && /^\s*(<\?[^>]*>\s*)*<!--(?![\s\S]*-->\s*<\w)/.test(text)
      ? 'kml'
      : (OTHER_FORMATS.find(([pattern]) => pattern.test(text))?.[1] ?? (isBinary ? 'binary' : undefined))
  if (format === 'kml' || format === 'geopackage' || format === 'sqlite')
    throw errorOf('unsupported-format', 'read.convert-first', { label, format })
  if (format) throw errorOf('unsupported-format', 'read.other-format', { label, format }, DAMAGED_FILE_HINT)
}

async function* utf16AsUtf8(source: ByteStream, encoding: string, label: string): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder(encoding, { fatal: true })
  const decode = (chunk?: Uint8Array): Buffer => {
    try {
      return Buffer.from(decoder.decode(chunk, { stream: chunk !== undefined }))
    } catch (cause) {
      throw corruptFile(msg('read.not-utf16', { label }), cause)
    }
  }
  for await (const chunk of source.rest()) yield decode(chunk)
  yield decode()
}

/** By its byte order mark, or by the zeros beside its first letters. */
function utf16Of(head: Buffer): Utf16 | undefined {
  const zerosAt = (offset: number): boolean =>
    head.length >= 8 && head.subarray(0, 8).every((byte, at) => (byte === 0) === (at % 2 === offset))
  if ((head[0] === 0xff && head[1] === 0xfe) || zerosAt(1)) return 'utf-16le'
  return (head[0] === 0xfe && head[1] === 0xff) || zerosAt(0) ? 'utf-16be' : undefined
}

async function openTable(
  source: ByteStream,
  label: string,
  read: ReadOptions,
  options: OpenOptions & { path: string; index: number; file: LocalFile },
): Promise<Table> {
  const { file } = options
  const refuse = (): Error => errorOf('corrupt-source', 'read.not-utf8', { label })
  const head = await source.peek(SNIFF_BYTES)
  if (head.length === 0) throw truncatedFile(msg('read.empty', { label }))
  if (looksLikeDbf(head)) {
    return openDbfTable(source, {
      label,
      detector: new EncodingDetector(read, refuse),
      headerOnly: options.headsOnly ?? false,
    })
  }
  if (/\.db[cf]$/i.test(label)) {
    refuseOtherFormats(head, label)
    throw corruptFile(msg('dbf.no-header', { label }))
  }
  if (PARQUET_START.test(head.toString('latin1', 0, 5)) && expects(read, 'parquet'))
    return (await import('./parquet/table.js')).openParquet(source, { label, file })
  const utf16 = utf16Of(head)
  const text = utf16 ? new ByteStream(utf16AsUtf8(source, utf16, label)) : source
  const skipped = head.toString('latin1', 0, 3) === '\xef\xbb\xbf' ? 3 : 0
  text.skip(skipped)
  const vector = await openVectorText({
    ...options,
    source,
    text,
    label,
    read: utf16 ? { ...read, encoding: 'utf-8' } : read,
  })
  if (vector) return vector
  if (expects(read, 'json') && looksLikeJson(await text.peek(SNIFF_BYTES), label)) {
    const context = {
      label,
      file,
      utf16,
      skipped,
      refuse,
      headerOnly: options.headsOnly ?? false,
      isSample: options.isSample,
    }
    return (await import('./json/table.js')).openJson(text, read, context)
  }
  refuseOtherFormats(await text.peek(SNIFF_BYTES), label)
  const detector = new EncodingDetector(utf16 ? { encoding: 'utf-8' } : read, refuse)
  if (read.layout)
    return (await import('./fixed/table.js')).openFixed(text, read.layout, read, { label, detector, utf16 })
  return openDelimited(text, read, { label, detector, isKnown: options.isKnown, utf16 })
}

async function memberFilter({
  read: { members: globs },
  onDocument,
}: OpenOptions): Promise<(member: Pick<Member, 'path' | 'packed'>) => boolean> {
  if (!globs) {
    return ({ packed, path }) => {
      if (packed && isDocument(path)) onDocument?.(path)
      return !packed || !isNonData(path)
    }
  }
  const { default: picomatch } = await import('picomatch')
  const matches = picomatch([...globs], { nocase: true })
  return (member) => !member.packed || (matches(basename(member.path)) && !member.path.includes('__MACOSX/'))
}

/** The tables of a raw file, in order. Each must be read, or left, before the next is asked for. */
export async function* openTables(path: string, options: OpenOptions): AsyncGenerator<OpenedTable> {
  checkReadOptions(options.read)
  const name = basename(path)
  const isWanted = await memberFilter(options)
  let count = 0
  for await (const { member, parts } of membersAndLayers(path, options, isWanted, expects(options.read, 'shapefile'))) {
    const source = new ByteStream(member.read())
    const file = new LocalFile(path, member, count)
    try {
      const read = { ...options.read, encoding: options.encodings?.get(count) ?? options.read.encoding }
      const label = member.packed ? `${name}/${member.path}` : name
      const workbook =
        !parts && expectsWorkbook(read) && workbookKind(await source.peek(WORKBOOK_HEAD_BYTES), member.path)
      if (workbook) {
        const { workbookTables } = await import('./sheets/tables.js')
        const input = { ...options, read, label, path, member, position: count, bytes: source }
        for await (const sheet of workbookTables(workbook, input)) {
          count++
          yield sheet
        }
        continue
      }
      const index = count++
      const table = parts
        ? await (await import('./geo/shapefile/table.js')).openShapefile(parts, label, read, options.headsOnly)
        : await openTable(source, label, read, { ...options, path, index, file })
      yield { table, member: member.packed ? member.path : undefined }
    } finally {
      file.release()
      await source.close()
    }
  }
  if (count > 0) return
  const { members } = options.read
  throw corruptFile(
    members ? msg('read.no-such-member', { name, globs: anyOf(members) }) : msg('read.no-data', { name }),
  )
}
