import { jsonKey, LagoaKey, MEMBER_KEY_COLUMN, type ReadableDataset } from '../../lake/index.js'
import { type ColumnNotes, labelled, type View, type ViewColumn, type ViewPart } from '../../sources/index.js'
import { quoteIdentifier, readFooter, TEXT_SUFFIX } from '../../tables/index.js'

// The columns that a view passes on from its dataset.

export type ShownColumn = Omit<ViewColumn, 'sql' | 'description'> & Partial<ColumnNotes>

const NOT_PUBLISHED = ['ano', 'mes', 'uf', 'preliminar', MEMBER_KEY_COLUMN]
/** Those of the publisher's dictionary, which its reader has put in the footer. */
export function notesIn(dictionary: ReadableDataset | undefined): Readonly<Record<string, ColumnNotes>> {
  const [location] = dictionary?.locations ?? []
  return (location && jsonKey(readFooter(location).keyValues, LagoaKey.columnNotes, 'object')) || {}
}

/** The dataset's other columns, each with its SQL. */
export function* publishedIn(
  view: View,
  part: ViewPart,
  types: ReadonlyMap<string, string>,
): Generator<[string, string, ShownColumn]> {
  for (const [name, type] of part.published ? types : []) {
    if (name in view.columns || NOT_PUBLISHED.includes(name) || name.endsWith(TEXT_SUFFIX) || view.hidden?.test(name))
      continue
    const [column, notes = {} as ShownColumn] = [quoteIdentifier(name), part.published?.[name]]
    const { codes, unknown, ...rest } = notes
    // A dictionary also lists the special values of a quantity.
    if (codes && type !== 'text' && part.dictionary) yield [name, column, rest]
    else if (codes) {
      yield [name, labelled(`CAST(${column} AS VARCHAR)`, codes), notes]
      yield [`${name}_codigo`, column, rest]
    } else if (unknown) {
      const number = type === 'text' ? `TRY_CAST(${column} AS BIGINT)` : column
      yield [name, `CASE WHEN ${number} NOT IN (${unknown.join(', ')}) THEN ${number} END`, rest]
    } else yield [name, column, rest]
  }
}
