// The Central Bank's series, into `series_data`, `series_metadata` and `theme`.

import { readFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import type { RawFile } from '../../archive/index.js'
import { type Message, msg } from '../../platform/index.js'
import { BASIC_PAGE, newest, observationsOf, SERIES_VALUES } from '../../sources/index.js'
import type { Postgres } from '../../tables/index.js'
import {
  type Changes,
  type LoadOptions,
  type LoadReport,
  loadSeries,
  type SeriesLoader,
  type ValuesFile,
} from './series-load.js'

const TABLES = `
  CREATE TABLE theme (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text NOT NULL, level int NOT NULL,
    parent_id int REFERENCES theme);
  CREATE UNIQUE INDEX ON theme (name, coalesce(parent_id, 0));
  CREATE TABLE series_metadata (series_id int PRIMARY KEY, name text, frequency_acronym text, unit text,
    theme_hierarchy text[], theme_id int REFERENCES theme);
  CREATE TABLE series_data (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    series_id int NOT NULL REFERENCES series_metadata, date date NOT NULL, date_end date, value numeric,
    loaded_at timestamptz NOT NULL DEFAULT now(), ativo boolean NOT NULL, file text);
  CREATE UNIQUE INDEX ON series_data (series_id, date, coalesce(date_end, 'infinity')) WHERE ativo;
  CREATE INDEX ON series_data (series_id, date)`

const INCOMING =
  'incoming AS (SELECT * FROM unnest($2::date[], $3::date[], $4::numeric[]) AS given (date, date_end, value))'
const SAME_PERIOD =
  "d.series_id = $1 AND d.date = i.date AND coalesce(d.date_end, 'infinity') = coalesce(i.date_end, 'infinity')"
const SAME_VALUE = `${SAME_PERIOD} AND d.value IS NOT DISTINCT FROM i.value`

async function apply(database: Postgres, id: string, file: ValuesFile, isLatest: boolean): Promise<Partial<Changes>> {
  const observations = observationsOf(file)
  const columns = [0, 1, 2].map((at) => observations.map((row) => row[at]))
  const run = async (sql: string, ...more: unknown[]): Promise<number> =>
    (await database.query(`WITH ${INCOMING} ${sql}`, [id, ...columns, ...more])).rowCount ?? 0
  const insert = (unless: string): Promise<number> =>
    run(
      `INSERT INTO series_data (series_id, date, date_end, value, ativo, file) SELECT $1, i.*, $5, $6 FROM incoming i
        WHERE NOT EXISTS (SELECT FROM series_data d WHERE ${unless}) ORDER BY i.date`,
      ...[isLatest, file.name],
    )
  if (!isLatest) {
    const superseded = await insert(SAME_VALUE)
    return { superseded, unchanged: observations.length - superseded }
  }
  const retire = 'UPDATE series_data d SET ativo = false'
  const revised = await run(
    `${retire} FROM incoming i WHERE d.ativo AND ${SAME_PERIOD} AND d.value IS DISTINCT FROM i.value`,
  )
  const withdrawn = file.isPartial
    ? 0
    : await run(
        `${retire} WHERE d.ativo AND d.series_id = $1 AND NOT EXISTS (SELECT FROM incoming i WHERE ${SAME_PERIOD})`,
      )
  const added = await insert(`d.ativo AND ${SAME_PERIOD}`)
  return { inserted: added - revised, revised, withdrawn, unchanged: observations.length - added }
}

async function describeSeries(database: Postgres, id: string, page: RawFile | undefined): Promise<Message[]> {
  await database.rows('INSERT INTO series_metadata (series_id) VALUES ($1) ON CONFLICT DO NOTHING', id)
  if (!page) return []
  const { factsOf } = await import('../../sources/bcb-sgs/page.js')
  const { name, frequency, unit, themes } = factsOf(readFileSync(page.path))
  if (!name) return [msg('series.no-name', { file: page.name })]
  let themeId: number | undefined
  for (const [at, theme] of themes.entries()) {
    const [held] = await database.rows(
      'SELECT id FROM theme WHERE name = $1 AND parent_id IS NOT DISTINCT FROM $2',
      theme,
      themeId,
    )
    const add = 'INSERT INTO theme (name, level, parent_id) VALUES ($1, $2, $3) RETURNING id'
    themeId = (held ?? (await database.rows(add, theme, at + 1, themeId))[0])?.id
  }
  const [columns, values] = [
    '(name, frequency_acronym, unit, theme_hierarchy, theme_id)',
    '($2, $3, $4, $5::text[], $6::int)',
  ]
  await database.rows(
    `UPDATE series_metadata SET ${columns} = ${values} WHERE series_id = $1 AND ${columns} IS DISTINCT FROM ${values}`,
    ...[id, name, frequency, unit, themes, themeId],
  )
  return []
}

const loader: SeriesLoader = {
  sourceId: 'bcb-sgs',
  tables: { names: ['series_data', 'series_metadata', 'theme'], sql: TABLES },
  idOf: ({ name }) => (SERIES_VALUES.exec(name) ?? BASIC_PAGE.exec(name))?.[1],
  async prepare(database, id, all) {
    const files = all
      .filter(({ name }) => SERIES_VALUES.test(name))
      // Only sync's own copies are known to hold the whole series.
      .map((file) => ({ ...file, request: id, rank: file.version, isPartial: basename(dirname(file.path)) !== id }))
    const warnings = await describeSeries(database, id, newest(all.filter(({ name }) => BASIC_PAGE.test(name))))
    if (files.length === 0) warnings.push(msg('series.no-values'))
    return { files, warnings, apply: (file, isLatest) => apply(database, id, file, isLatest) }
  },
}

/** Loads every archived copy of the series that is not yet in the database. A revised value stays, as inactive. */
export const loadSgs = (options: LoadOptions): Promise<LoadReport> => loadSeries(loader, options)
