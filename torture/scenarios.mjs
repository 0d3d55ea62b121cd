// Each command that writes, on a small state in which it has something to add, to replace and to keep.
import { once } from 'node:events'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname, join } from 'node:path'
import pg from 'pg'
import { writeAdmissions } from '../scripts/generated-admissions.mjs'

function put(root, path, content) {
  mkdirSync(dirname(join(root, path)), { recursive: true })
  writeFileSync(join(root, path), content)
}

async function rowsOf(url, text) {
  const client = new pg.Client({ connectionString: url })
  await client.connect()
  return [await client.query(text).finally(() => client.end())].flat().at(-1).rows
}

const trade = (year, rows) =>
  `"CO_ANO";"CO_MES";"CO_NCM";"VL_FOB"\n${Array.from({ length: rows }, (_, n) => `"${year}";"01";"01012100";${n}\n`).join('')}`

async function sync() {
  const files = { 2022: [trade(2022, 9), 2024], 2023: [trade(2023, 9), 2024] }
  const server = createServer((request, reply) => {
    const [body, year] = files[/EXP_(\d+)\.csv$/.exec(request.url)?.[1]] ?? []
    if (!body) return reply.writeHead(404).end()
    const headers = { 'last-modified': new Date(`${year}-02-01`).toUTCString(), 'content-length': body.length }
    reply.writeHead(200, headers).end(request.method === 'HEAD' ? undefined : body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  const args = (root, years = '2022-2024') => [
    'comex',
    'sync',
    'exp',
    '--years',
    years,
    '-o',
    join(root, 'raw'),
    '--base-url',
    url,
    '--allow-sleep',
  ]
  return {
    args,
    async prepare(root, run) {
      await run(args(root, '2022-2023'))
      Object.assign(files, { 2023: [trade(2023, 5000), 2025], 2024: [trade(2024, 9), 2025] })
    },
    close: () => server.close(),
  }
}

const select = (mode) => () => {
  const args = (root) => [
    'lake',
    'select',
    '--raw',
    join(root, 'raw'),
    '--out',
    join(root, 'view'),
    '--mode',
    mode,
    '--pin',
    join(root, 'pin.jsonl'),
  ]
  return {
    args,
    // A view is only links and copies, which the next run makes again.
    ...{ mayLack: /^view\//, isRebuiltAnyway: /\/view\// },
    async prepare(root, run) {
      for (const name of ['s/a@20240101.csv', 's/kept.csv']) put(root, `raw/${name}`, name)
      if (mode === 'hardlink') await run(args(root))
      for (const name of ['s/a@20240201.csv', 's/x/b.csv']) put(root, `raw/${name}`, name)
    },
  }
}

function build() {
  const args = (root) => [
    'lake',
    'build',
    '-i',
    join(root, 'raw'),
    '-o',
    join(root, 'lake'),
    '--workers',
    '1',
    '--allow-sleep',
  ]
  const admissions = (root, periods, rowsOf) =>
    writeAdmissions(join(root, 'raw'), { states: ['ac', 'sp'], periods, rowsOf, badIn: '202401' })
  return {
    args,
    // A build has a commit for each output.
    queries: [
      ...['01', '02'].map(
        (mes) => `SELECT uf, count(*) FROM datasus_sih_rd WHERE mes = '${mes}' GROUP BY uf ORDER BY uf`,
      ),
      ...['exp', 'imp'].map((id) => `SELECT ano, count(*) FROM comex_${id} GROUP BY ano ORDER BY ano`),
    ],
    async prepare(root, run) {
      admissions(root, ['202401'], () => 5)
      put(root, 'raw/comex/exp/exp_2022@20240201.csv', trade(2022, 9))
      put(root, 'raw/comex/exp/exp_2023@20240201.csv', trade(2023, 9))
      await run(args(root))
      admissions(root, ['202401', '202402'], (state) => (state === 'sp' ? 8 : 0))
      put(root, 'raw/comex/imp/imp_2023@20240201.csv', trade(2023, 9).replace('KG_LIQUIDO', 'VL_FRETE'))
      // Its new column must also reach the year that stays.
      put(root, 'raw/comex/exp/exp_2023@20250201.csv', trade(2023, 20).replaceAll('\n', ';NOVA\n'))
    },
  }
}

const inLake = (root, ...words) => [...words, '--lake', join(root, 'lake')]
const ingestArgs = (root, ...flags) =>
  inLake(
    root,
    'ingest',
    join(root, 'raw/a.csv'),
    join(root, 'raw/b.csv'),
    '--to',
    'bronze/t',
    '--partition-by',
    'uf',
    ...flags,
  )
const undoArgs = (root) => inLake(root, 'lake', 'undo', 'bronze/t')
const cleanArgs = (root) => inLake(root, 'lake', 'clean')

/** Leaves a changed file beside the dataset, and then does `next`. */
const ingested =
  (scenario, { isNew = false, next = async () => {} } = {}) =>
  () => ({
    ...scenario,
    queries: ['SELECT count(*), sum(n) FROM bronze_t'],
    async prepare(root, run, killAtRename) {
      put(root, 'raw/a.csv', 'uf;n\nSP;1\nRJ;2\n')
      put(root, 'raw/b.csv', 'uf;n\nSP;3\n')
      if (!isNew) await run(ingestArgs(root))
      put(root, 'raw/a.csv', 'uf;n\nSP;4\nAC;5\nBA;6\nAC;6;7\n')
      await next(root, run, killAtRename)
    },
  })

async function leaveOpenCommit(root, _, killAtRename) {
  await killAtRename(ingestArgs(root), 5)
  if (!existsSync(join(root, 'lake/bronze/t/.commit'))) throw new Error('the ingest was not killed in its commit')
}

function delta({ postgres }) {
  const args = (root, version = 10) => {
    const query = `SELECT n AS id, n % 2 AS p, least(n, ${version}) AS v FROM generate_series(1, 12) n`
    return [
      'delta',
      'sync',
      '--from',
      postgres,
      '--query',
      query,
      '--key',
      'id',
      '--partition-by',
      'p',
      '--to',
      join(root, 'delta'),
    ]
  }
  return {
    args,
    // The commit under test is the one that also writes a checkpoint.
    async prepare(root, run) {
      for (let version = 0; version < 10; version++) await run(args(root, version))
    },
  }
}

function mart({ postgres }) {
  const args = (root) => [
    'mart',
    'publish',
    '--adopt',
    '--query',
    'SELECT range AS n FROM range(30000)',
    '--to',
    postgres,
    '--table',
    'm',
    '--lake',
    join(root, 'lake'),
  ]
  return {
    args,
    prepare: (root) => mkdirSync(join(root, 'lake')),
    reset: () => rowsOf(postgres, 'DROP TABLE IF EXISTS m; CREATE TABLE m AS SELECT 7::bigint AS n'),
    outside: () => rowsOf(postgres, 'SELECT count(*), sum(n) FROM m'),
  }
}

export const SCENARIOS = {
  ...{ sync, select: select('hardlink'), 'select-copy': select('copy'), build },
  ingest: ingested({ args: ingestArgs, undo: undoArgs }),
  'ingest-new': ingested({ args: ingestArgs }, { isNew: true }),
  'ingest-replace': ingested({ args: (root) => ingestArgs(root, '--replace') }),
  // A second drop would find nothing, and a second undo would go further back.
  drop: ingested({ args: (root) => inLake(root, 'lake', 'drop', 'bronze/t'), whenDone: cleanArgs }),
  undo: ingested({ args: undoArgs, whenDone: cleanArgs }, { next: (root, run) => run(ingestArgs(root)) }),
  'roll-back': ingested({ args: cleanArgs }, { next: leaveOpenCommit }),
  ...{ delta, mart },
}
