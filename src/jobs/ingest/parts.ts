// Decides which dataset each table of a workbook or an archive goes to.

import { existsSync } from 'node:fs'
import { fileKey } from '../../archive/index.js'
import { namesOf } from '../../lake/index.js'
import { errorOf, groupBy, msg, someOf } from '../../platform/index.js'
import { ColumnMapper, normalizeHeader, openTables, type ReadOptions } from '../../tables/index.js'
import { MOST_NOTE_COLUMNS, notesAmong } from './notes-sheets.js'
import { groupHeaders, OTHER_EXTENSIONS, type SourceInput } from './sources.js'

interface Head {
  readonly member: string
  readonly format: string | undefined
  readonly isHidden?: boolean
  readonly names: readonly (string | undefined)[]
}

/** The tables of one source that go to one dataset. */
export interface SourcePart {
  /** Added to the dataset's name. */
  readonly suffix: string
  readonly input: SourceInput
  readonly tables: number
}

const isSheet = ({ format = '', member }: Head): boolean => /^(xlsx|xls|ods)$/.test(format) && !member.includes('/')

/** None for a file that cannot be opened, which fails later, by name. */
async function headsOf({ kind, file, read = {}, isSample }: SourceInput): Promise<Head[]> {
  const mapper = new ColumnMapper(undefined)
  const heads: Head[] = []
  try {
    for await (const { table, member = '' } of kind === 'query'
      ? []
      : openTables(file.path, { read, isKnown: mapper.isKnown, headsOnly: true, isSample }))
      heads.push({
        member,
        format: table.detected?.format ?? 'dbf',
        isHidden: table.detected?.isHidden,
        names: namesOf(table, mapper),
      })
    return heads
  } catch {
    return []
  }
}

/** An option that no file has a use for was meant for another file. */
function checkOptionsApply({ sheets, members, jsonPath, crs }: ReadOptions, heads: readonly Head[]): void {
  const lacks = (formats: RegExp): boolean => heads.length > 0 && !heads.some(({ format = '' }) => formats.test(format))
  const idle =
    (sheets && lacks(/xls|ods/) && msg('ingest.idle-sheets')) ||
    (members && heads.length > 0 && heads.every(({ member }) => member === '') && msg('ingest.idle-members')) ||
    (jsonPath && lacks(/json/) && msg('ingest.idle-json-path')) ||
    (crs && lacks(/shapefile|geojson|gml/) && msg('ingest.idle-crs'))
  if (idle) throw errorOf('usage', 'ingest.idle-option', { idle })
}

/** A hidden sheet may be an earlier month, or a draft. */
function refuseHidden(file: string, kind: readonly Head[]): void {
  const [hidden = [], shown = []] = [true, false].map((wanted) =>
    kind.filter(({ isHidden = false }) => isHidden === wanted).map(({ member }) => JSON.stringify(member)),
  )
  if (hidden.length === 0 || shown.length === 0) return
  const facts = { file, count: hidden.length, hidden: someOf(hidden, 12), shown: someOf(shown, 12) }
  throw errorOf('ambiguous-source', 'ingest.hidden-sheets', facts, msg('ingest.hidden-sheets-hint'))
}

/** Its tables by kind, without the sheets of notes. */
async function kindsOf(
  input: SourceInput,
  all: readonly Head[],
): Promise<{ input: SourceInput; kinds: [Head, ...Head[]][]; isNarrowed: boolean }> {
  const { read = {} } = input
  const mayHaveNotes = all.length > 1 && all.every(isSheet) && !read.sheets && !read.asWritten
  const narrow = mayHaveNotes
    ? all.filter(({ names }) => names.length <= MOST_NOTE_COLUMNS).map(({ member }) => member)
    : []
  const found = await notesAmong(input.file.path, narrow, read)
  const notes = found.size < all.length ? found : new Map<string, string[]>()
  const heads = all.filter(({ member }) => !notes.has(member))
  const groups = groupHeaders(heads.map(({ names }) => names))
  const kinds = [...groupBy(heads, (head) => groups[heads.indexOf(head)]).values()]
  for (const kind of read.sheets || read.hiddenSheets || read.asWritten ? [] : kinds)
    refuseHidden(input.file.name, kind)
  return {
    input: { ...input, notes: [...notes.values()].flat() },
    kinds,
    isNarrowed: kinds.length > 1 || notes.size > 0,
  }
}

/**
 * A source with one kind of table goes to the dataset that was named. Of several kinds, so does the one that is like its
 * `columns`, and each other has a dataset of its own, beside `dir`.
 */
export async function splitSources(
  inputs: readonly SourceInput[],
  given: ReadOptions,
  { dir, columns }: { readonly dir: string; readonly columns: readonly string[] | undefined },
): Promise<SourcePart[]> {
  const sources = []
  const all: Head[] = []
  for (const input of inputs) {
    const heads = await headsOf(input)
    all.push(...heads)
    sources.push(await kindsOf(input, heads))
  }
  checkOptionsApply(given, all)
  const named = columns ?? sources.find(({ kinds }) => kinds.length === 1)?.kinds[0]?.[0].names ?? []
  const likeness = ([{ names }]: [Head, ...Head[]]): number =>
    names.filter((name) => named.includes(name)).length / Math.max(1, names.length)
  return sources.flatMap(({ input, kinds, isNarrowed }) => {
    if (kinds.length === 0) return [{ suffix: '', input, tables: 0 }]
    const main = kinds.toSorted((a, b) => likeness(b) - likeness(a)).find((kind) => likeness(kind) >= 1 / 2)
    const taken = new Set<string>()
    return kinds.map((kind, index) => {
      const slug = normalizeHeader(fileKey(kind[0].member).replace(OTHER_EXTENSIONS, '')).replaceAll('_', '-')
      const own = slug && !taken.has(slug) ? `-${slug}` : `-${slug}${index + 1}`
      taken.add(slug)
      // A workbook that has lost its other sheets still feeds the dataset that it fed.
      const isNamed =
        kinds.length === 1 ? columns !== undefined || !existsSync(dir + own) : kind === main && !existsSync(dir + own)
      const members = kind.map(({ member }) => member)
      // Naming the sheets spares opening the others.
      const narrowed = kind.every(isSheet) ? { read: { ...input.read, sheets: members } } : { tables: members }
      return { suffix: isNamed ? '' : own, input: isNarrowed ? { ...input, ...narrowed } : input, tables: kind.length }
    })
  })
}
