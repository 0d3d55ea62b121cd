// Which of the options that a dataset remembers apply to a file. One file's header row may be the next one's data.
import { resolve } from 'node:path'
import { keyOf, namesOf } from '../../lake/index.js'
import { msg } from '../../platform/index.js'
import { ColumnMapper, openTables, type ReadOptions } from '../../tables/index.js'
import type { IngestOptions } from './options.js'
import type { FileOptions, IngestSettings } from './settings-types.js'
import type { SourceInput } from './sources.js'

/** They choose what to read or what to make of it, and no layout can belie them. */
const LASTING: readonly string[] = [
  'sheets',
  'hiddenSheets',
  'mergedNumbers',
  'members',
  'jsonPath',
  'long',
  'keepTotals',
  'dropTotals',
  'asWritten',
  'nullTokens',
  'fallbackEncoding',
]
const QUIET: readonly string[] = ['sheets', 'members', 'jsonPath', 'long', 'fallbackEncoding']
/** Names that the user supplies always match, so they count for less than most of a file's own. */
const SUPPLIED_NAMES = 0.5

const only = (read: ReadOptions, isKept: (name: string) => boolean): ReadOptions =>
  Object.fromEntries(Object.entries(read).filter(([name, value]) => value !== undefined && isKept(name)))

/** A last row belongs to one file, and a code page only to text that is not UTF-8. */
function carried({ lastRow: _, encoding, ...read }: ReadOptions): ReadOptions {
  return encoding && encoding !== 'utf-8' ? { ...read, fallbackEncoding: encoding } : read
}

/** The share of the file's columns that the dataset has, and whether its reader is sure of them. */
async function fitOf(
  { file }: SourceInput,
  read: ReadOptions,
  known: ReadonlySet<string>,
): Promise<{ share: number; isSure: boolean }> {
  try {
    for await (const { table } of openTables(file.path, { read, isKnown: () => false, headsOnly: true })) {
      const names = namesOf(table, new ColumnMapper(undefined)).filter((name) => name !== undefined)
      const share = names.filter((name) => known.has(name)).length / Math.max(1, names.length)
      return { share: read.columns || read.layout ? SUPPLIED_NAMES : share, isSure: !table.doubts?.().length }
    }
  } catch {
    // Its conversion tells why, if the other options fail too.
  }
  return { share: -1, isSure: false }
}

/** What the dataset remembers after this run. */
export function withGiven(
  earlier: FileOptions | undefined,
  { read = {}, decimalMark, dateOrder }: IngestOptions,
): FileOptions {
  // Either would override the choice to drop totals.
  const isUndone = (name: string): boolean =>
    Boolean(read.dropTotals) && (name === 'keepTotals' || name === 'asWritten')
  return {
    read: { ...only(carried(earlier?.read ?? {}), (name) => !isUndone(name)), ...only(read, () => true) },
    decimal_mark: decimalMark ?? earlier?.decimal_mark,
    date_order: dateOrder ?? earlier?.date_order,
  }
}

export async function withOptions(
  input: SourceInput,
  saved: IngestSettings | undefined,
  given: IngestOptions & { readonly lakeDir: string },
): Promise<SourceInput> {
  const [keyAtPath] =
    Object.entries(saved?.files ?? {}).find(([, path]) => resolve(given.lakeDir, path) === input.file.path) ?? []
  const own = saved?.file_options.get(keyAtPath ?? keyOf(input))
  const all = withGiven(own ?? saved, given)
  const isGiven = (name: string): boolean => given.read?.[name as keyof ReadOptions] !== undefined
  const plain = only(all.read, (name) => isGiven(name) || LASTING.includes(name))
  let { read } = all
  if (input.kind !== 'query' && Object.keys(plain).length < Object.keys(read).length) {
    const known = new Set(saved?.columns.map(({ name }) => name))
    const [remembered, detected] = [await fitOf(input, read, known), await fitOf(input, plain, known)]
    if (detected.share > remembered.share || (detected.share === remembered.share && detected.isSure && !own))
      read = plain
  }
  const inherited = only(read, (name) => !own && !isGiven(name) && !QUIET.includes(name))
  const shown = Object.entries(inherited).map(([name, value]) =>
    typeof value === 'object' ? name : `${name}=${value}`,
  )
  const notices =
    shown.length > 0
      ? [{ kind: 'inventory', ...msg('ingest.remembered-options', { file: input.file.name, shown }) } as const]
      : []
  return {
    ...input,
    options: { ...all, read },
    notices: [...(input.notices ?? []), ...notices],
    read,
    conventions: { decimalMark: all.decimal_mark, dateOrder: all.date_order },
  }
}
