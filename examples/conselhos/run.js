// Keeps a Delta table equal to a database of generated council acts. It uses DATABASE_URL, or else PGlite.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import pg from 'pg'
import { isLogFile } from '../../lib/lake/delta/log/files.js'
import { isOwnDataFile } from '../../lib/lake/delta/paths.js'
import { removeOwn } from '../../lib/platform/files/own-files.js'
import { localPath } from '../../lib/platform/local-path.js'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const sql = (name) => readFileSync(here(`${name}.sql`), 'utf8')
const SCHEMA = 'lagoa_example_conselhos'
const dataDir = localPath(process.argv[2] ?? here('data'))
const tableDir = (name) => join(dataDir, 'silver', name)

const server = process.env.DATABASE_URL ? undefined : await (await import('./pglite-server.js')).startPglite()
const url = new URL(process.env.DATABASE_URL || server.url)

async function execute(statements) {
  const client = new pg.Client({ connectionString: url.href })
  await client.connect()
  await client.query(statements).finally(() => client.end())
}

async function lagoa(title, ...args) {
  console.log(`\n${title}`)
  // On the command line, other users of the machine could read the password.
  const env = { ...process.env, ...(url.password && { PGPASSWORD: decodeURIComponent(url.password) }) }
  const [status] = await once(
    spawn(process.execPath, [here('../../dist/cli/main.js'), ...args], { stdio: 'inherit', env }),
    'exit',
  )
  if (status !== 0) throw new Error(`lagoa ${args[0]} failed`)
}

const from = Object.assign(new URL(url), { password: '' }).href
const source = (name, key) => [
  '--from',
  from,
  '--query',
  `SELECT * FROM ${SCHEMA}.${name}_para_o_lago`,
  '--key',
  key,
  '--to',
  tableDir(name),
]
const syncActs = (title) => lagoa(title, 'delta', 'sync', ...source('atos', 'ato_id'), '--partition-by', 'ano')
const query = (title, text) =>
  lagoa(
    title,
    'query',
    ...['atos', 'conselhos'].flatMap((name) => ['--delta', `${name}=${tableDir(name)}`]),
    '--',
    text,
  )

/** Removes the table of an earlier run. A file that the example did not write stays, and stops it. */
function startOver(dir) {
  const firstCommit = join(dir, '_delta_log', `${'0'.repeat(20)}.json`)
  const isOurs =
    process.argv[2] === undefined || (existsSync(firstCommit) && readFileSync(firstCommit, 'utf8').includes(SCHEMA))
  removeOwn(dir, (path) => isOurs && (isLogFile(path) || isOwnDataFile(dir)(path)))
}

try {
  // Each run starts over, in a schema and in tables of the example's own.
  for (const name of ['atos', 'conselhos']) startOver(tableDir(name))
  await execute(`DROP SCHEMA IF EXISTS ${SCHEMA} CASCADE; CREATE SCHEMA ${SCHEMA}; SET LOCAL search_path = ${SCHEMA};
    ${sql('schema')} ${sql('generate')}
    CREATE VIEW atos_para_o_lago AS ${sql('atos')}; CREATE VIEW conselhos_para_o_lago AS ${sql('conselhos')}`)
  console.log(`215 generated acts are in ${server ? 'PGlite' : 'PostgreSQL'}.`)

  await syncActs('The first sync inserts them:')
  await syncActs('The second finds nothing to do:')
  await execute(`INSERT INTO ${SCHEMA}.classificacao (ato_id, tipologia_sigla, revisor_id) VALUES (3, 'FISC', 2)`)
  await syncActs('Act 3 is reclassified:')
  await execute(
    `SET LOCAL search_path = ${SCHEMA}; UPDATE ato SET orgao_id = 6 WHERE orgao_id = 8; DELETE FROM conselho WHERE orgao_id = 8`,
  )
  await syncActs('Council 8 turns out to be council 6, and its acts move:')
  await lagoa('The councils themselves:', 'delta', 'sync', ...source('conselhos', 'orgao_id'))

  await lagoa('Every value is compared with the source:', 'delta', 'verify', ...source('atos', 'ato_id'))
  await query(
    'No act is there twice:',
    'SELECT count(*) AS linhas, count(DISTINCT ato_id) AS atos, count(DISTINCT ano) AS anos FROM atos',
  )
  await query('Acts by council and typology:', sql('validation'))
  await query('Silence in the gazette:', sql('silence'))
} finally {
  await server?.stop()
}
