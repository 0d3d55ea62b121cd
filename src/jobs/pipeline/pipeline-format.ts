// Version 1 of the pipeline file. Users keep these files, so a key is never renamed and never changes its meaning.

import { basename } from 'node:path'
import { toFailure } from '../../platform/errors.js'
import { localPath } from '../../platform/local-path.js'
import {
  ANY_TEXT,
  ANYTHING,
  BOOLEAN,
  choice,
  described,
  keyedBy,
  leaf,
  listOf,
  mappingOf,
  matching,
  numeric,
  oneOrMore,
  record,
  type Shape,
  spellPath,
  TEXT,
  taggedBy,
} from '../../platform/shape.js'
import { MAX_PRECISION } from '../../tables/columnar/types.js'
import { FORMATS, type ReadOptions } from '../../tables/formats/read-options.js'
import type { GateRule } from '../../tables/schema/gate.js'
import { GATE_SHAPE } from '../../tables/schema/gate-rules.js'
import { normalizeHeader } from '../../tables/schema/names.js'
import { type SchemaColumn, TARGET_TYPES } from '../../tables/schema/table-schema.js'

/** Its other keys are those of `ReadOptions`, in snake case. */
interface Read extends Readonly<Record<string, unknown>> {
  /** A path. */
  readonly layout?: string
  readonly decimal_mark?: ',' | '.'
  readonly date_order?: 'dmy' | 'mdy'
}

export interface FilesSource {
  readonly files: string | readonly string[]
  readonly exclude?: string | readonly string[]
  readonly read?: Read
}

export interface UrlSource {
  readonly url: string
  readonly headers?: Readonly<Record<string, string>>
  readonly timeout_seconds?: number
  readonly retries?: number
  readonly key?: string
  readonly read?: Read
}

export interface PostgresSource {
  readonly postgres: string
  readonly table?: string
  readonly query?: string
}

export interface DeltaWriter {
  readonly mode: 'append' | 'overwrite' | 'merge'
  readonly layer?: string
  readonly table?: string
  readonly path?: string
  readonly partition_by?: string | readonly string[]
  readonly key?: string | readonly string[]
  readonly delete_missing?: boolean
  readonly max_delete?: number
  readonly adopt?: boolean
}

export interface Pipeline {
  readonly source: FilesSource | UrlSource | PostgresSource | { readonly sql: string }
  readonly schema_cast?: { readonly columns: readonly SchemaColumn[] } | { readonly file: string }
  readonly convert_type?: { readonly columns: readonly SchemaColumn[] }
  readonly quality_gate?: { readonly rules: readonly GateRule[] }
  readonly delta_writer?: DeltaWriter
  readonly lakehouse_writer?: {
    readonly layer?: string
    readonly dataset: string
    readonly partition_by?: string | readonly string[]
    readonly mode?: 'update' | 'replace'
  }
}

export const RULES_PATH = ['quality_gate', 'rules'] as const

/** The mistake does not quote an address, which may hold a password. */
const PATH: Shape = {
  json: TEXT.json,
  check(value, path) {
    try {
      if (typeof value === 'string') localPath(value)
      return TEXT.check(value, path)
    } catch (error) {
      const { message, hint } = toFailure(error)
      return [{ path, message: `${spellPath(path)}: ${message}`, hint }]
    }
  },
}

const READ_SHAPES: Readonly<Record<keyof ReadOptions, Shape>> = {
  encoding: choice(['utf-8', 'windows-1252', 'cp850', 'mac-roman']),
  fallbackEncoding: choice(['windows-1252', 'cp850', 'mac-roman']),
  separator: matching(
    /^[\t !#-~]$/,
    'one ASCII character other than a quote',
    'Put it in double quotes; a tab is "\\t".',
  ),
  quoting: choice(['standard', 'line', 'none']),
  trustQuotes: BOOLEAN,
  wrappedValues: BOOLEAN,
  mendRows: BOOLEAN,
  columns: listOf(ANY_TEXT),
  dropEmptyRows: BOOLEAN,
  members: listOf(TEXT),
  crs: TEXT,
  jsonPath: TEXT,
  layout: described('The file that holds a fixed-width layout.', PATH),
  sheets: listOf(TEXT),
  lastRow: numeric('integer', 1),
  formats: listOf(choice(FORMATS)),
  headerRow: numeric('integer', 0),
  headerRows: numeric('integer', 1),
}

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)

export function readOptionsOf(read: Read, layout: ReadOptions['layout']): ReadOptions {
  const names = Object.keys(READ_SHAPES).filter((name) => snakeCase(name) in read)
  return { ...Object.fromEntries(names.map((name) => [name, read[snakeCase(name)]])), layout }
}

const read = described(
  'Overrides what is detected.',
  record({
    ...Object.fromEntries(Object.entries(READ_SHAPES).map(([name, shape]) => [snakeCase(name), shape])),
    decimal_mark: choice([',', '.']),
    date_order: choice(['dmy', 'mdy']),
  }),
)

const COLUMN_SHAPES: Readonly<Record<keyof SchemaColumn, Shape>> = {
  name: described("The column's name, or its header.", TEXT),
  target_type: choice(TARGET_TYPES),
  nullable: described('With false, a row whose value is absent or fails is rejected.', BOOLEAN),
  order: described('Its place in the table, from 0.', numeric('integer', 0)),
  header: ANY_TEXT,
  precision: numeric('integer', 1, MAX_PRECISION),
  scale: numeric('integer', 0, MAX_PRECISION),
  format: described('Such as DD/MM/YYYY HH:mm.', TEXT),
  decimal_mark: choice([',', '.']),
  unit: TEXT,
  null_tokens: listOf(ANY_TEXT, 0),
  trim: BOOLEAN,
  stored_as: TEXT,
  inferred: BOOLEAN,
  examples: ANYTHING,
  reason: ANYTHING,
  ambiguity: ANYTHING,
}

export const COLUMNS_SHAPE = described(
  'A list of {name, target_type, nullable, order}.',
  listOf(record(COLUMN_SHAPES, { required: ['name', 'target_type'] })),
)

const folderName = matching(
  /^[0-9A-Za-z][0-9A-Za-z._-]*$/,
  'the name of a folder',
  'Start with an ASCII letter or a digit, and go on with those, ".", "_" and "-".',
)

const source = keyedBy({
  files: record(
    {
      files: described("Paths or globs, from the pipeline file's folder.", oneOrMore(PATH)),
      exclude: described('Globs of files to leave out.', oneOrMore(PATH)),
      read,
    },
    { required: ['files'] },
  ),
  url: record(
    {
      url: described('An HTTP or HTTPS address, which may hold environment variables.', TEXT),
      headers: mappingOf(matching(/^[\w!#$%&'*+.^`|~-]+$/, 'the name of a header'), ANY_TEXT),
      timeout_seconds: described('How long the server may stay silent. Default 60.', numeric('number', 0.1, 86_400)),
      retries: described('Further attempts after a passing failure. Default 3.', numeric('integer', 0, 20)),
      key: described("A download replaces the rows of the last with this key. Default: the dataset's name.", TEXT),
      read,
    },
    { required: ['url'] },
  ),
  sql: record({ sql: described("A DuckDB query over the lake's views.", TEXT) }, { required: ['sql'] }),
  postgres: record(
    {
      postgres: described('A postgres:// address, which may hold environment variables.', TEXT),
      table: described('A table or a view.', TEXT),
      query: described("A SELECT in PostgreSQL's SQL.", TEXT),
    },
    { required: ['postgres'], some: ['table', 'query'], exclusive: [['table', 'query']] },
  ),
})

const deltaMode = (mode: DeltaWriter['mode'], fields: Record<string, Shape> = {}, required: string[] = []): Shape =>
  record(
    {
      mode: choice([mode]),
      layer: described('Default bronze.', folderName),
      table: described("The table's name in its layer, under the lake's _delta.", folderName),
      path: described("The table's folder, from the pipeline file's, in place of layer and table.", PATH),
      partition_by: oneOrMore(TEXT),
      adopt: described('Takes over a table that something else filled. Remove it after one run.', BOOLEAN),
      ...fields,
    },
    {
      required: ['mode', ...required],
      some: ['table', 'path'],
      exclusive: [
        ['table', 'path'],
        ['layer', 'path'],
      ],
    },
  )

const deltaWriter = taggedBy('mode', {
  append: deltaMode('append'),
  overwrite: deltaMode('overwrite'),
  merge: deltaMode(
    'merge',
    {
      key: described('The column, or the list of columns, that tells rows apart.', oneOrMore(TEXT)),
      delete_missing: described('Removes the rows that the source lacks.', BOOLEAN),
      max_delete: described(
        'The most of the table that may be removed, in percent. Default 50.',
        numeric('number', 0, 100),
      ),
    },
    ['key'],
  ),
})

export const VERSION_SHAPE = described(
  'Write "version: 1".',
  leaf({ const: 1 }, '1', (value) => value === 1, 'A later version needs a later release of Lagoa.'),
)

const WRITERS = ['lakehouse_writer', 'delta_writer']

export const PIPELINE_SHAPE = record(
  {
    $schema: described('For editors.', ANYTHING),
    version: VERSION_SHAPE,
    description: ANY_TEXT,
    source: described('Where the rows come from: files, url, sql or postgres.', source),
    schema_cast: described(
      'The types and order of the columns. Without it or convert_type, they are inferred and saved.',
      keyedBy({
        columns: record({ columns: COLUMNS_SHAPE }, { required: ['columns'] }),
        file: record({ file: described('As "lagoa schema infer --json" prints it.', PATH) }, { required: ['file'] }),
      }),
    ),
    convert_type: described(
      'Casts these columns, and leaves the others as the source has them.',
      record({ columns: COLUMNS_SHAPE }, { required: ['columns'] }),
    ),
    quality_gate: record(
      { rules: described('A list of rules, which judge values after the cast.', GATE_SHAPE) },
      { required: ['rules'] },
    ),
    lakehouse_writer: described(
      'Where the rows go, such as {dataset: vendas}.',
      record(
        {
          layer: described('Default bronze.', folderName),
          dataset: described("The dataset's name in its layer.", folderName),
          partition_by: oneOrMore(TEXT),
          mode: described(
            'update, the default, adds new files and converts changed ones again. replace starts over at each run.',
            choice(['update', 'replace']),
          ),
        },
        { required: ['dataset'] },
      ),
    ),
    delta_writer: described(
      'A Delta table, in place of lakehouse_writer: {table: vendas, mode: merge, key: id}.',
      deltaWriter,
    ),
  },
  { required: ['version', 'source'], some: WRITERS, exclusive: [['schema_cast', 'convert_type'], WRITERS] },
)

/** The build writes it to dist/pipeline.schema.json. */
export const PIPELINE_JSON_SCHEMA = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'Lagoa pipeline',
  ...PIPELINE_SHAPE.json,
}

export function targetOf({ lakehouse_writer: lake, delta_writer: delta }: Pipeline): { layer: string; name: string } {
  const name =
    lake?.dataset ?? delta?.table ?? (normalizeHeader(basename(delta?.path ?? '')).replace(/^_/, '') || 'table')
  return { layer: (lake ?? delta)?.layer ?? 'bronze', name }
}

/** The key of a download or a query. It stays when the address or the SQL is edited, so no row is stored twice. */
export const defaultKey = (pipeline: Pipeline): string => targetOf(pipeline).name.replaceAll('.', '_')
