// What a pipeline file may say. The build writes it to dist/pipeline.schema.json, for editors.

import * as v from 'valibot'
import {
  ANY_TEXT,
  about,
  anyMapping,
  BOOLEAN,
  choice,
  described,
  expecting,
  isRecord,
  localPath,
  type Mistake,
  mapping,
  matching,
  mistakeAt,
  msg,
  nearNames,
  numeric,
  oneOf,
  oneOrMore,
  type Path,
  type Schema,
  saying,
  sense,
  spellPath,
  TEXT,
  taggedBy,
  toFailure,
} from '../../platform/index.js'
import { COLUMNS, GATE, READ_OPTIONS } from '../../tables/index.js'
import type { DeltaWriter } from './pipeline-format.js'

/** Mappings that are told apart by a key that only one of them has, and requires. */
function keyedBy(variants: Readonly<Record<string, Schema>>): Schema {
  const keys = Object.keys(variants)
  const untold = v.pipe(anyMapping(keys), mapping({}, { some: keys, exclusive: [keys], isOpen: true }) as Schema)
  return oneOf(Object.values(variants), (value) => {
    const given = isRecord(value) ? Object.keys(value) : []
    const [key = given.flatMap((name) => nearNames(name, keys))[0], second] = given.filter((name) =>
      keys.includes(name),
    )
    return key && !second ? (variants[key] as Schema) : untold
  })
}

/** The mistake does not quote an address, which may hold a password. */
function addressMistakes(path: Path, text: string): Mistake[] {
  try {
    localPath(text)
    return []
  } catch (error) {
    const failure = toFailure(error)
    return [mistakeAt(path, about(spellPath(path), failure), failure.hintMessage)]
  }
}

const PATH = v.pipe(TEXT, sense(addressMistakes))
const may = (description: string, schema: Schema): Schema => v.optional(described(description, schema))

const READ_KEYS = { ...READ_OPTIONS, layout: described('The file that holds a fixed-width layout.', PATH) }

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)

const read = may(
  'Overrides what is detected.',
  mapping({
    ...Object.fromEntries(Object.entries(READ_KEYS).map(([name, schema]) => [snakeCase(name), v.optional(schema)])),
    decimal_mark: v.optional(choice([',', '.'])),
    date_order: v.optional(choice(['dmy', 'mdy'])),
  }),
)

/** A header's value may be a secret, so the mistake does not quote it. */
const headerValue = v.string(
  saying((path) => [
    mistakeAt(path, msg('pipeline.header-not-text', { where: spellPath(path) }), msg('valid.write-text')),
  ]),
)
const headerName = matching(/^[\w!#$%&'*+.^`|~-]+$/, msg('pipeline.a-header')) as v.GenericSchema<string>

const source = keyedBy({
  files: mapping({
    files: described("Paths or globs, from the pipeline file's folder.", oneOrMore(PATH)),
    exclude: may('Globs of files to leave out.', oneOrMore(PATH)),
    read,
  }),
  url: mapping({
    url: described('An HTTP or HTTPS address, which may hold environment variables.', TEXT),
    headers: v.optional(v.pipe(anyMapping(), v.record(headerName, headerValue) as Schema)),
    timeout_seconds: may('How long the server may stay silent. Default 60.', numeric('number', 0.1, 86_400)),
    retries: may('Further attempts after a passing failure. Default 3.', numeric('integer', 0, 20)),
    key: may("A download replaces the rows of the last with this key. Default: the dataset's name.", TEXT),
    read,
  }),
  sql: mapping({ sql: described("A DuckDB query over the lake's views.", TEXT) }),
  postgres: mapping(
    {
      postgres: described('A postgres:// address, which may hold environment variables.', TEXT),
      table: v.optional(described(msg('pipeline.about-table'), TEXT)),
      query: may("A SELECT in PostgreSQL's SQL.", TEXT),
    },
    { some: ['table', 'query'], exclusive: [['table', 'query']] },
  ),
})

const folderName = matching(/^[0-9A-Za-z][0-9A-Za-z._-]*$/, msg('pipeline.a-folder'), msg('pipeline.folder-letters'))
const layer = may('Default bronze.', folderName)
const partition_by = v.optional(oneOrMore(TEXT))

const deltaMode = (mode: DeltaWriter['mode'], entries: v.ObjectEntries = {}): Schema =>
  mapping(
    {
      ...{ mode: v.literal(mode), layer, partition_by },
      table: v.optional(described(msg('pipeline.about-delta-table'), folderName)),
      path: may("The table's folder, from the pipeline file's, in place of layer and table.", PATH),
      adopt: may('Takes over a table that something else filled. Remove it after one run.', BOOLEAN),
      ...entries,
    },
    { some: ['table', 'path'], exclusive: ['table', 'layer'].map((key) => [key, 'path']) },
  )

const deltaWriter = taggedBy('mode', {
  append: deltaMode('append'),
  overwrite: deltaMode('overwrite'),
  merge: deltaMode('merge', {
    key: described(msg('pipeline.about-key'), oneOrMore(TEXT)),
    delete_missing: may('Removes the rows that the source lacks.', BOOLEAN),
    max_delete: may('The most of the table that may be removed, in percent. Default 50.', numeric('number', 0, 100)),
  }),
})

const lakehouseWriter = mapping({
  ...{ layer, partition_by },
  dataset: described(msg('pipeline.about-dataset'), folderName),
  mode: may(
    'update, the default, adds new files and converts changed ones again. replace starts over at each run.',
    choice(['update', 'replace']),
  ),
})

export const VERSION = described(
  msg('pipeline.about-version'),
  expecting(v.literal(1), '1', msg('pipeline.later-version')),
)

const WRITERS = ['lakehouse_writer', 'delta_writer']
const listed = mapping({ columns: COLUMNS })

export const PIPELINE = mapping(
  {
    $schema: may('For editors.', v.unknown()),
    version: VERSION,
    description: v.optional(ANY_TEXT),
    source: described(msg('pipeline.about-source'), source),
    schema_cast: may(
      'The types and order of the columns. Without it or convert_type, they are inferred and saved.',
      keyedBy({
        columns: listed,
        file: mapping({ file: described('As "lagoa schema infer --json" prints it.', PATH) }),
      }),
    ),
    convert_type: may('Casts these columns, and leaves the others as the source has them.', listed),
    quality_gate: v.optional(mapping({ rules: described(msg('pipeline.about-rules'), GATE) })),
    lakehouse_writer: v.optional(
      described(msg('pipeline.about-writer', { example: '{dataset: vendas}' }), lakehouseWriter),
    ),
    delta_writer: may(
      'A Delta table, in place of lakehouse_writer: {table: vendas, mode: merge, key: id}.',
      deltaWriter,
    ),
  },
  { some: WRITERS, exclusive: [['schema_cast', 'convert_type'], WRITERS] },
)
