// The tables of a source, by their headers alone, and which of them are of one kind.

import { namesOf } from '../../lake/index.js'
import { errorOf, groupBy, msg, someOf } from '../../platform/index.js'
import { ColumnMapper, openTables, type ReadOptions } from '../../tables/index.js'
import { MOST_NOTE_COLUMNS, notesAmong } from './notes-sheets.js'
import { groupHeaders, type SourceInput } from './sources.js'

export interface Head {
  readonly member: string
  readonly format: string | undefined
  readonly isHidden?: boolean
  readonly names: readonly (string | undefined)[]
}

export type Kind = readonly [Head, ...Head[]]

export const isSheet = ({ format = '', member }: Head): boolean =>
  /^(xlsx|xls|ods)$/.test(format) && !member.includes('/')

/** None for a file that cannot be opened, which fails later, by name. */
export async function headsOf(input: SourceInput): Promise<{ heads: Head[] } & Pick<SourceInput, 'notices'>> {
  const { kind, file, read = {}, isSample, notices = [] } = input
  const documents = new Set<string>()
  const onDocument = (member: string): void => void documents.add(member)
  const mapper = new ColumnMapper(undefined)
  const heads: Head[] = []
  try {
    for await (const { table, member = '' } of kind === 'query'
      ? []
      : openTables(file.path, { read, isKnown: mapper.isKnown, headsOnly: true, isSample, onDocument }))
      heads.push({
        member,
        format: table.detected?.format ?? 'dbf',
        isHidden: table.detected?.isHidden,
        names: namesOf(table, mapper),
      })
  } catch {
    return { heads: [], notices }
  }
  const leftOut = msg('ingest.documents-left-out', {
    file: file.name,
    count: documents.size,
    members: someOf([...documents]),
  })
  return { heads, notices: documents.size > 0 ? [...notices, { kind: 'inventory', ...leftOut }] : notices }
}

/** An option that no file has a use for was meant for another file. */
export function checkOptionsApply({ sheets, members, jsonPath, crs }: ReadOptions, heads: readonly Head[]): void {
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
export async function kindsOf(
  input: SourceInput,
  all: readonly Head[],
): Promise<{ input: SourceInput; kinds: Kind[]; isNarrowed: boolean }> {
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
