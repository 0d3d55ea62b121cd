// What a project file may say. The build writes it to dist/project.schema.json, for editors.

import * as v from 'valibot'
import {
  anyMapping,
  BOOLEAN,
  described,
  expecting,
  isRecord,
  listOf,
  mapping,
  matching,
  mismatch,
  msg,
  numeric,
  oneOf,
  oneOrMore,
  type Schema,
  sense,
  TEXT,
} from '../../platform/index.js'
import { STATES } from '../../sources/index.js'
import { parseYears, YEARS } from './years.js'

const optional = (text: string, schema: Schema): Schema => v.optional(described(text, schema))
/** A heading with nothing under it is an empty list. */
const section = (text: string, item: Schema): Schema => v.nullish(described(text, listOf(item, 0)))

const TEXTS = oneOrMore(TEXT)
const ID = expecting(v.union([TEXT, v.number()]), msg('valid.text'))
const YEAR = v.pipe(
  expecting(v.union([v.pipe(v.string(), v.regex(YEARS)), v.number()]), msg('project.years')),
  sense((path, value) => {
    const { named, isOpenEnded } = parseYears(value as string)
    return named.length > 0 || isOpenEnded ? [] : mismatch(path, value, msg('project.years'))
  }),
)
const UF = v.pipe(
  matching(/^[A-Za-z]+$/, msg('project.state')),
  sense((path, name: string) =>
    name.length > 2 || STATES.has(name.toLowerCase()) || /^(br|zz|ni)$/i.test(name)
      ? []
      : mismatch(path, name, msg('project.state')),
  ),
)

const ORDER = {
  name: optional('Its name in reports, and for `after`.', TEXT),
  after: optional('Steps that it needs, where its SQL does not show that.', TEXTS),
}
const POSTGRES = described(msg('project.postgres-purpose'), TEXT)

const SOURCE = mapping({
  source: described(msg('project.source-purpose'), TEXT),
  datasets: optional('As `lagoa <source> list` names them. Default: the usual ones.', oneOrMore(ID)),
  years: optional('2021, 2019-2021, 2019- or `last 3`. Default: all.', oneOrMore(YEAR)),
  months: optional('From 1 to 12. Default: all.', oneOrMore(numeric('integer', 1, 12))),
  uf: optional('States. Default: all.', oneOrMore(UF)),
  options: optional("The flags that only this source's `sync` has.", v.pipe(anyMapping(), v.record(v.string(), ID))),
  base_url: optional("A mirror, in place of the publisher's host.", TEXT),
  references: optional('Also fetch the reference tables that the lake lacks. Default true.', BOOLEAN),
})
const PIPELINE = mapping({ file: TEXT, ...ORDER })
const DELTA = mapping(
  {
    from: POSTGRES,
    table: optional('A table or a view.', TEXT),
    query: optional('A SELECT.', TEXT),
    key: described(msg('project.key-purpose'), TEXTS),
    to: optional("The Delta table's folder. Default: _delta/bronze/<table> in the lake.", TEXT),
    partition_by: optional('Columns.', TEXTS),
    delete_missing: optional('Remove the rows that the source lacks.', BOOLEAN),
    max_delete: optional('The most that may be removed, in percent. Default 50.', numeric('number', 0, 100)),
    ...ORDER,
  },
  { some: ['table', 'query'], exclusive: [['table', 'query']] },
)
const MART = mapping({
  query: TEXT,
  to: POSTGRES,
  table: TEXT,
  max_rows: optional('Default 1,000,000.', numeric('integer', 1)),
  ...ORDER,
})

export const PROJECT: Schema = mapping({
  version: expecting(v.literal(1), '1', msg('project.later-version')),
  raw: optional('The raw archive, from this file. Default: raw.', TEXT),
  lake: optional('The lake, from this file. Default: lake.', TEXT),
  sources: section('What to download and convert.', SOURCE),
  pipelines: section(
    'Pipeline files.',
    oneOf([TEXT, PIPELINE], (value) => (isRecord(value) ? PIPELINE : TEXT)),
  ),
  delta: section('PostgreSQL tables to keep as Delta tables.', DELTA),
  marts: section('Results to publish to PostgreSQL.', MART),
  views: optional('A DuckDB database to write with every view.', TEXT),
  exceptions: section('Raw files that the audit is not to expect in the lake.', TEXT),
})
