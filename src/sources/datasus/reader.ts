// TabWin's bundles, as tables: their dictionaries byte for byte, and the names of the ICD's codes.
import { posix } from 'node:path'
import { buffer } from 'node:stream/consumers'
import type { ReaderRequest } from '../../lake/index.js'
import {
  type OpenedTable,
  parseCnv,
  parseLookup,
  rowTable,
  type SourceColumn,
  type SourceRow,
  unpack,
} from '../../tables/index.js'

const PIECE_BYTES = 1 << 20
const FILE_COLUMNS: readonly SourceColumn[] = [
  { header: 'arquivo' },
  { header: 'parte' },
  { header: 'conteudo', type: 'binary', typed: true },
]
const NAME_COLUMNS: readonly SourceColumn[] = [{ header: 'codigo' }, { header: 'descricao' }]
const HAS_NAMES = /^(cid10_(\d\d|3d)\.cnv|cid9_3d\.cnv|cid10\.dbf)$/i
/** `A00.1 Colera`. */
const NAMED_CODE = /^\s*([A-Z]\d\d)\.?(\d?) +(?:- +)?(\S.*)/
/** `E830 - Acidente`, which SIM writes without its letter, and which would pass for ICD-10's E83.0. */
const NAMED_OLD_CODE = /^\s*E?(\d{3})() +(?:- +)?(\S.*)/

async function* membersOf({ input, options }: ReaderRequest, wanted: RegExp): AsyncGenerator<[string, Buffer]> {
  async function* copied(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) yield Buffer.from(chunk)
  }
  for await (const member of unpack(input.file.path, { onProgress: options.onProgress })) {
    const path = member.path.replaceAll('\\', '/')
    if (wanted.test(posix.basename(path))) yield [path, await buffer(copied(member.read()))]
  }
}

async function* fileRows(request: ReaderRequest): AsyncGenerator<SourceRow[]> {
  let line = 0
  for await (const [path, bytes] of membersOf(request, /\.(def|cnv|dbf)$/i)) {
    for (let part = 0; part * PIECE_BYTES < bytes.length; part++) {
      const piece = bytes.subarray(part * PIECE_BYTES, (part + 1) * PIECE_BYTES)
      yield [{ line: ++line, cells: [path, String(part), piece] }]
    }
  }
}

async function* nameRows(request: ReaderRequest): AsyncGenerator<SourceRow[]> {
  const names = new Map<string, string>()
  for await (const [file, bytes] of membersOf(request, HAS_NAMES)) {
    const { categories } = /dbf$/i.test(file)
      ? parseLookup(bytes, { file, field: 'cd_cod', labelField: 'cd_descr', isBare: true })
      : parseCnv(bytes, file)
    for (const { label } of categories) {
      const [, category = '', digit = '', name] =
        (/cid9_3d/i.test(file) ? NAMED_OLD_CODE : NAMED_CODE).exec(label) ?? []
      if (name) names.set(category + digit, name)
    }
  }
  yield Array.from(names, (cells, at) => ({ line: at + 1, cells }))
}

export async function* readTables(request: ReaderRequest): AsyncGenerator<OpenedTable> {
  const [columns, rows] = request.datasetId.endsWith('-cid')
    ? [NAME_COLUMNS, nameRows(request)]
    : [FILE_COLUMNS, fileRows(request)]
  // The first rows of a bundle are as large as the bundle, and no type depends on them.
  yield {
    member: undefined,
    table: await rowTable({ label: request.input.file.name, columns, preamble: 0, rows }, true),
  }
}
