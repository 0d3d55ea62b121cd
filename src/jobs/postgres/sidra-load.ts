// IBGE's aggregate tables, into `dados` and the four tables that it refers to.

import { type RawFile, readManifest } from '../../archive/index.js'
import { groupBy, type Message, msg, someOf } from '../../platform/index.js'
import {
  CELL_COLUMNS,
  cellsOf,
  DIMENSIONS,
  formatName,
  parseName,
  type SidraCell,
  spanOf,
  type TableFacts,
  tableFactsOf,
  type ValuesName,
} from '../../sources/index.js'
import type { Postgres } from '../../tables/index.js'
import {
  type Changes,
  type LoadOptions,
  type LoadReport,
  loadSeries,
  type SeriesLoader,
  type ValuesFile,
} from './series-load.js'

const ID = 'id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY'
const CODES = [2, ...DIMENSIONS.slice(3)].map((at) => `d${at}c`)
const NAMES = CODES.map((code) => code.replace('c', 'n'))
const OF_DIMENSION = ['mc', 'mn', ...CODES.flatMap((code, at) => [code, NAMES[at]])]
/** The variable and its categories name a cell. The unit does not, since SIDRA leaves it out where there is no value. */
const CELL_KEY = `concat_ws('.', ${CODES})`

const TABLES = `
  CREATE TABLE tabela_sidra (id text PRIMARY KEY, nome text, periodicidade text, metadados jsonb);
  CREATE TABLE localidade (${ID}, nc text NOT NULL, nn text, d1c text NOT NULL, d1n text, UNIQUE (nc, d1c));
  CREATE TABLE dimensao (${ID}, tabela_sidra_id text NOT NULL REFERENCES tabela_sidra, chave text NOT NULL,
    ${OF_DIMENSION.map((name) => `${name} text`)});
  CREATE UNIQUE INDEX ON dimensao (tabela_sidra_id, chave, coalesce(mc, ''));
  CREATE TABLE periodo (${ID}, tabela_sidra_id text NOT NULL REFERENCES tabela_sidra, codigo text NOT NULL, nome text,
    ano int, mes int, trimestre int, data_inicio date, data_fim date, UNIQUE (tabela_sidra_id, codigo));
  CREATE TABLE dados (${ID}, tabela_sidra_id text NOT NULL REFERENCES tabela_sidra,
    localidade_id bigint NOT NULL REFERENCES localidade, dimensao_id bigint NOT NULL REFERENCES dimensao,
    periodo_id bigint NOT NULL REFERENCES periodo, modificacao date, ativo boolean NOT NULL, v text, valor numeric,
    simbolo text, pedido text NOT NULL, precedencia text COLLATE "C" NOT NULL);
  CREATE UNIQUE INDEX ON dados (periodo_id, localidade_id, dimensao_id) WHERE ativo;
  CREATE INDEX ON dados (periodo_id)`

const DIMENSION_STEPS = [
  `INSERT INTO localidade (nc, nn, d1c, d1n) SELECT DISTINCT ON (nc, d1c) nc, nn, d1c, d1n FROM lagoa_cells c
    WHERE $1 <> '' AND NOT EXISTS (SELECT FROM localidade l WHERE (l.nc, l.d1c) = (c.nc, c.d1c))`,
  `INSERT INTO dimensao (tabela_sidra_id, chave, ${OF_DIMENSION})
    SELECT DISTINCT ON (${CELL_KEY}, coalesce(mc, '')) $1, ${CELL_KEY}, ${OF_DIMENSION} FROM lagoa_cells ON CONFLICT DO NOTHING`,
]

/**
 * $1 table, $2 period, $3 request, $4 rank, $5 whether no later copy of the request is loaded. A row that a file
 * confirms takes on its request and rank, so that neither an older file nor another request's can undo it.
 */
const CLASSIFY = `
  WITH held AS (SELECT d.*, m.chave FROM dados d JOIN dimensao m ON m.id = dimensao_id WHERE periodo_id = $2),
  incoming AS (
    SELECT l.id AS localidade_id, m.id AS dimensao_id, m.chave, v, valor, simbolo
    FROM (SELECT *, ${CELL_KEY} AS chave FROM lagoa_cells) c JOIN localidade l USING (nc, d1c)
    JOIN dimensao m ON (m.tabela_sidra_id, m.chave, coalesce(m.mc, '')) = ($1, c.chave, coalesce(c.mc, '')))
  INSERT INTO lagoa_changes SELECT h.id, i.localidade_id, i.dimensao_id, i.v, i.valor, i.simbolo, CASE
    WHEN i.chave IS NULL THEN CASE WHEN $5 AND h.pedido = $3 THEN 'withdrawn' END
    WHEN NOT $5 OR h.precedencia > $4 THEN CASE WHEN (i.localidade_id, i.dimensao_id, coalesce(i.v, '')) IN
      (SELECT localidade_id, dimensao_id, coalesce(v, '') FROM held) THEN 'known' ELSE 'superseded' END
    WHEN h.id IS NULL THEN 'inserted'
    WHEN (h.dimensao_id, h.valor, h.simbolo) IS NOT DISTINCT FROM (i.dimensao_id, i.valor, i.simbolo) THEN 'unchanged'
    ELSE 'revised' END
  FROM incoming i FULL JOIN (SELECT * FROM held WHERE ativo) h ON (h.localidade_id, h.chave) = (i.localidade_id, i.chave)`

interface Table extends Omit<TableFacts, 'metadata' | 'nome'> {
  readonly id: string
  readonly warnings: Message[]
}

const nameOf = (file: RawFile): ValuesName | undefined =>
  file.name.endsWith('.json') ? parseName(file.key) : undefined

const csvLine = (cell: SidraCell): string =>
  `${cell.map((value) => (value === null ? '' : `"${value.replaceAll('"', '""')}"`)).join(',')}\n`

async function periodId(database: Postgres, table: Table, code: string, cells: readonly SidraCell[]): Promise<string> {
  const nome = table.literals.get(code) ?? cells[0]?.[CELL_COLUMNS.indexOf('d3n')] ?? null
  const { ano, mes, trimestre, data_inicio, data_fim } = spanOf(code, nome ?? '', table.frequency)
  const [period] = await database.rows(
    `INSERT INTO periodo (tabela_sidra_id, codigo, nome, ano, mes, trimestre, data_inicio, data_fim)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (tabela_sidra_id, codigo) DO UPDATE SET codigo = $2 RETURNING id`,
    ...[table.id, code, nome, ano, mes, trimestre, data_inicio, data_fim],
  )
  return period?.id
}

async function apply(database: Postgres, table: Table, file: ValuesFile, isLatest: boolean): Promise<Partial<Changes>> {
  const { period, level } = nameOf(file) as ValuesName
  const cells = cellsOf(file, period, table, table.warnings).cells.map((cell) =>
    cell.with(0, cell[0] ?? level.slice(1)),
  )
  if (cells.length === 0) {
    table.warnings.push(msg('series.empty-reply', { file: file.name }))
    const sql = 'SELECT FROM periodo WHERE (tabela_sidra_id, codigo) = ($1, $2)'
    // A new period has nothing to withdraw, and its name may have to come from a later reply's cells.
    if ((await database.rows(sql, table.id, period)).length === 0) return {}
  }
  await database.query('TRUNCATE lagoa_cells, lagoa_changes')
  await database.copyIn('COPY lagoa_cells FROM STDIN (FORMAT csv)', [cells.map(csvLine).join('')])
  for (const step of DIMENSION_STEPS) await database.rows(step, table.id)
  const ids = [table.id, await periodId(database, table, period, cells), file.request, file.rank]
  await database.rows(CLASSIFY, ...ids, isLatest)
  await database.query(
    `UPDATE dados SET ativo = false WHERE id IN (SELECT id FROM lagoa_changes WHERE kind IN ('revised', 'withdrawn'))`,
  )
  await database.rows(
    `UPDATE dados SET pedido = $1, precedencia = $2 WHERE id IN (SELECT id FROM lagoa_changes WHERE kind = 'unchanged')`,
    ...ids.slice(2),
  )
  await database.rows(
    `INSERT INTO dados (tabela_sidra_id, periodo_id, pedido, precedencia, modificacao, ativo, localidade_id, dimensao_id, v, valor, simbolo)
      SELECT $1, $2, $3, $4, $5, kind <> 'superseded', localidade_id, dimensao_id, v, valor, simbolo
      FROM lagoa_changes WHERE kind IN ('inserted', 'revised', 'superseded')`,
    ...[...ids, file.version.slice(0, 8) || null],
  )
  const counts = await database.rows(
    `SELECT replace(kind, 'known', 'unchanged') AS kind, count(*) FROM lagoa_changes WHERE kind IS NOT NULL GROUP BY 1`,
  )
  return Object.fromEntries(counts.map(({ kind, count }) => [kind, Number(count)]))
}

async function describeTable(database: Postgres, id: string, all: readonly RawFile[]): Promise<Table> {
  const { metadata, nome, ...table } = tableFactsOf(id, all)
  await database.rows(
    `INSERT INTO tabela_sidra AS t VALUES ($1, $2, $3, $4) ON CONFLICT (id) DO UPDATE SET nome = $2, periodicidade = $3, metadados = $4
      WHERE $4 IS NOT NULL AND t.metadados IS DISTINCT FROM $4`,
    ...[id, nome, table.frequency || null, JSON.stringify(metadata)],
  )
  return { ...table, id, warnings: [] }
}

/** The requests that were split in parts, of which the archive lacks some. */
function incomplete(names: readonly ValuesName[]): string[] {
  const splits = groupBy(names, (name) => formatName({ ...name, part: 0, isFlat: false }))
  return [...splits.values()]
    .filter((found) => new Set(found.map(({ part }) => part)).size < found[0].parts)
    .map(([{ period, level }]) => `${period}-${level}`)
}

const loader: SeriesLoader = {
  sourceId: 'sidra',
  tables: { names: ['dados', 'tabela_sidra', 'localidade', 'dimensao', 'periodo'], sql: TABLES },
  idOf: (file) => nameOf(file)?.table ?? /^(\d+)_(metadados|periodos)$/.exec(file.key)?.[1],
  async prepare(database, id, all) {
    const table = await describeTable(database, id, all)
    const typed = CELL_COLUMNS.map((name) => `${name} ${name === 'valor' ? 'numeric' : 'text'}`)
    // The planner knows nothing of rows that this transaction wrote, and would join them one by one.
    await database.query(`SET LOCAL enable_nestloop = off; SET LOCAL jit = off; SET LOCAL work_mem = '64MB';
      CREATE TEMPORARY TABLE lagoa_cells (${typed}) ON COMMIT DROP;
      CREATE TEMPORARY TABLE lagoa_changes (id bigint, localidade_id bigint, dimensao_id bigint, v text, valor numeric,
        simbolo text, kind text) ON COMMIT DROP`)
    const files = all.flatMap((file) => {
      const name = nameOf(file)
      if (!name) return []
      // On one day of modification, SIDRA's own values outrank the other API's, which may be rounded.
      const rank = `${file.version.padStart(14, '0')}${Number(!name.isFlat)}${readManifest(file.path)?.fetched_at ?? ''}`
      return { ...file, request: formatName({ ...name, isFlat: false }), rank }
    })
    const lacking = incomplete(all.flatMap((file) => nameOf(file) ?? []))
    const { warnings } = table
    if (files.length === 0) warnings.push(msg('series.no-values'))
    if (lacking.length > 0) warnings.push(msg('series.missing-parts', { requests: someOf(lacking) }))
    return { files, warnings, apply: (file, isLatest) => apply(database, table, file, isLatest) }
  },
}

/** Loads every archived reply that is not yet in the database. A revised value stays, as inactive. */
export const loadSidra = (options: LoadOptions): Promise<LoadReport> => loadSeries(loader, options)
