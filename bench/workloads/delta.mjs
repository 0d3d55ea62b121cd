// `delta sync` against a script with deltalake, and two choices of layout on the example's acts.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { DuckDBInstance } from '@duckdb/node-api'
import pg from 'pg'
import { from as copyFrom } from 'pg-copy-streams'
import { startPostgres } from '../../scripts/postgres.mjs'
import { fromCondaForge } from '../../scripts/programs.mjs'
import { seeded } from '../inputs/values.mjs'
import { atLeast, bytesUnder, here, lagoa, memory, race, remove, run, times } from '../measure.mjs'

const ROWS = 1e6
const COLUMNS = 'ano, orgao_id, data_publicacao, tipologia, valor, conteudo'

function* acts() {
  const { below, rank, words, amount } = seeded(6)
  const [text, value] = [words(170, 170), amount(5000, '.')]
  for (let start = 0; start < ROWS; start += 1000) {
    const line = (_, at) => {
      const year = 2014 + below(12)
      const day = `${year}-${1 + below(12)}-${1 + below(28)}`
      const kind = ['DEF', 'GEST', 'FISC', 'AUTO', 'IP'][rank(5)]
      return `${[start + at, year, rank(82), day, kind, value(), text().slice(0, 1000)].join('\t')}\n`
    }
    yield Array.from({ length: 1000 }, line).join('')
  }
}

async function withServer(use) {
  const server = await startPostgres()
  const client = new pg.Client({ connectionString: server.url })
  try {
    await client.connect()
    return await use(server.url, client)
  } finally {
    await client.end()
    server.stop()
  }
}

/** `atos`, and `alterados`, where one row in a hundred differs, all over the table. */
async function fill(client, repeats) {
  console.error(`Generating ${repeats * ROWS} rows in PostgreSQL`)
  await client.query(`CREATE UNLOGGED TABLE atos (id bigint, ano int, orgao_id int, data_publicacao date, tipologia text,
    valor numeric(12, 2), conteudo text)`)
  await pipeline(acts(), client.query(copyFrom('COPY atos FROM STDIN')))
  for (let copy = 1; copy < repeats; copy++)
    await client.query(`INSERT INTO atos SELECT id + ${copy * ROWS}, ${COLUMNS} FROM atos WHERE id < ${ROWS}`)
  const changed = COLUMNS.replace('tipologia', "CASE id % 100 WHEN 0 THEN '99' ELSE tipologia END AS tipologia")
  await client.query(`ALTER TABLE atos ADD PRIMARY KEY (id); CREATE VIEW alterados AS SELECT id, ${changed} FROM atos`)
  await client.query('VACUUM (FREEZE, ANALYZE) atos')
}

const keyed = (url, table, dir) => ['--from', url, '--table', table, '--key', 'id', '--to', dir]

/** conda-forge's later versions are debug builds, and so no measure of speed. */
const withDeltalake = (script, ...args) => [
  fromCondaForge('deltalake', 'bin/python', 'deltalake=0.18.2', 'pyarrow', 'psycopg2'),
  ...[here(`peers/${script}.py`), ...args],
]

function syncs(repeats) {
  return ({ dir: root, runs, peers }) =>
    withServer(async (url, client) => {
      await fill(client, repeats)
      const dir = join(root, 'delta')
      const commands = {
        Lagoa: (table, to) => lagoa('delta', 'sync', ...keyed(url, table, to), '--partition-by', 'ano', '--adopt'),
        ...(peers && repeats === 1 && { deltalake: (table, to) => withDeltalake('delta_merge', url, table, to) }),
      }
      const steps = [
        { step: 'first load', table: 'atos', folder: 'first', target: 1.8 },
        { step: 'no change', table: 'atos', folder: 'same', target: 2 },
        { step: '1% update', table: 'alterados', folder: 'changed', target: 2 },
      ]
      const lines = steps.flatMap(({ step, table, folder, target }) => {
        const contenders = Object.entries(commands).map(([name, command]) => {
          const [first, to] = ['first', folder].map((each) => join(dir, name, each))
          const before = () => [remove(to), to !== first && run(['cp', '-al', first, to])]
          return [`${step}, ${name}`, { command: command(table, to), before }]
        })
        const floor = () => ({ command: withDeltalake('copy_only', url, table, folder === 'first' ? '*' : 'id') })
        if (commands.deltalake) contenders.push([`${step}, only the server's work`, floor()])
        const results = race(Object.fromEntries(contenders), runs)
        // It fails unless every value equals the source's.
        for (const name of Object.keys(commands))
          run(lagoa('delta', 'verify', ...keyed(url, table, join(dir, name, folder))))
        const [ours, theirs] = Object.values(results)
        const ratio = theirs ? [atLeast(`${step}, speed against deltalake`, theirs.seconds / ours.seconds, target)] : []
        return [...times(results), ...ratio, memory(`${step}, peak memory`, ours.peak, 1e9)]
      })
      remove(dir)
      return lines
    })
}

const QUERIES = {
  aggregation: 'SELECT orgao_nome, ano, tipologia_sigla, count(*) FROM atos GROUP BY ALL',
  'text search': "SELECT count(*) FROM atos WHERE conteudo ILIKE '%medida a%'",
}
const REPETITIONS = 200

async function measureLayout(connection, name, dir) {
  const files = readdirSync(dir, { recursive: true }).filter((path) => path.endsWith('.parquet'))
  const [bytes, took] = [bytesUnder(dir, '.parquet'), []]
  await connection.run(
    `CREATE OR REPLACE VIEW atos AS FROM read_parquet('${dir}/**/*.parquet', hive_partitioning = true)`,
  )
  for (const [query, sql] of Object.entries(QUERIES)) {
    const start = performance.now()
    for (let left = REPETITIONS; left > 0; left--) await connection.run(sql)
    took.push(`${query} ${((performance.now() - start) / REPETITIONS).toFixed(1)} ms`)
  }
  return { what: name, value: `${files.length} files, ${Math.round(bytes / 1000)} kB, ${took.join(', ')}` }
}

function layouts({ dir: root }) {
  return withServer(async (url, client) => {
    const sql = (name) => readFileSync(here(`../examples/conselhos/${name}.sql`), 'utf8')
    await client.query(sql('schema') + sql('generate'))
    const dir = join(root, 'delta-layouts')
    const connection = await (await DuckDBInstance.create()).connect()
    remove(dir)
    const lines = []
    for (const [name, columns] of Object.entries({ yearly: 'ano', daily: 'ano,data_publicacao' })) {
      const source = ['--from', url, `--query=${sql('atos')}`, '--key', 'ato_id']
      run(lagoa('delta', 'sync', ...source, '--to', join(dir, name), '--partition-by', columns))
      lines.push(await measureLayout(connection, `${name} partitions, zstd`, join(dir, name)))
    }
    // Lagoa writes only zstd, so its own encoder, DuckDB, writes the same rows with Snappy.
    await connection.run(`COPY (FROM read_parquet('${dir}/yearly/**/*.parquet', hive_partitioning = true))
      TO '${dir}/snappy' (FORMAT parquet, COMPRESSION snappy, PARTITION_BY (ano))`)
    return [...lines, await measureLayout(connection, 'yearly partitions, Snappy', join(dir, 'snappy'))]
  })
}

export const deltaJobs = [
  { name: 'delta', title: 'delta sync, 1M rows with 1 kB of text, in 12 partitions', measure: syncs(1) },
  { name: 'delta-x10', title: 'delta sync, ten times over', onRequest: true, measure: syncs(10) },
  { name: 'delta-layouts', title: "The example's 215 acts: zstd or Snappy, yearly or daily", measure: layouts },
]
