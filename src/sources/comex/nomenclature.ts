// The NCM in force: a JSON list, below two keys that hold for all of it.
import type { ReaderRequest } from '../../lake/index.js'
import { DAMAGED_FILE_HINT, errorOf, isRecord, msg } from '../../platform/index.js'
import { ByteStream, type OpenedTable, rowTable, type SourceRow, unpack } from '../../tables/index.js'
import { parseJson } from '../json-reply.js'

/** Twenty times its size today. */
const MAX_BYTES = 64 << 20
const ADDED = ['codigo_ncm', 'nivel_digitos', 'vigente_em', 'ato']

const textOf = (value: unknown): string =>
  typeof value === 'object' && value ? JSON.stringify(value) : String(value ?? '')

async function documentOf({
  input: { file },
  options,
}: ReaderRequest): Promise<Record<string, unknown> & { Nomenclaturas: unknown[] }> {
  let document: unknown
  for await (const member of unpack(file.path, options)) {
    const bytes = await new ByteStream(member.read()).peek(MAX_BYTES)
    if (bytes.length === MAX_BYTES)
      throw errorOf('limit-exceeded', 'comex.too-large', { file: file.name, megabytes: MAX_BYTES >> 20 })
    document = parseJson(bytes)
  }
  if (isRecord(document) && Array.isArray(document.Nomenclaturas))
    return { ...document, Nomenclaturas: document.Nomenclaturas }
  throw errorOf('corrupt-source', 'comex.not-nomenclature', { file: file.name }, DAMAGED_FILE_HINT)
}

export async function* readTables(request: ReaderRequest): AsyncGenerator<OpenedTable> {
  const { Nomenclaturas: items, Data_Ultima_Atualizacao_NCM: inForce, Ato: act } = await documentOf(request)
  const keys = [...new Set(items.flatMap((item) => (isRecord(item) ? Object.keys(item) : [])))]
  const rowOf = (item: unknown, at: number): SourceRow => {
    if (!isRecord(item)) return { line: at + 1, rejected: msg('comex.not-an-object'), text: textOf(item) }
    const digits = textOf(item.Codigo).replace(/\D/g, '')
    const added = [digits, String(digits.length || ''), textOf(inForce).replace(/^vigente em /i, ''), textOf(act)]
    return { line: at + 1, cells: [...keys.map((key) => textOf(item[key])), ...added] }
  }
  async function* rows(): AsyncGenerator<SourceRow[]> {
    yield items.map(rowOf)
  }
  const columns = [...keys, ...ADDED].map((header) => ({ header }))
  yield {
    member: undefined,
    table: await rowTable({ label: request.input.file.name, columns, preamble: 0, rows: rows() }),
  }
}
