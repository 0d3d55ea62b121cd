// `lagoa lake build` against other converters, on the same input.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { generatedMonth, realFiles } from '../inputs/dbc-jobs.mjs'
import { largeFile, tinyFiles } from '../inputs/text-jobs.mjs'
import {
  atLeast,
  atMost,
  build,
  bytesUnder,
  generated,
  here,
  memory,
  python,
  race,
  retire,
  run,
  times,
} from '../measure.mjs'

const SCRIPTS = {
  Polars: 'with_polars',
  DuckDB: 'with_duckdb',
  'NumPy + PyArrow': 'dbf_numpy',
  'Python by record': 'dbf_records',
}

function contest(dir, { runs, peers: withPeers }, { targets, queries, sizes = true }) {
  const [raw, job, lake] = ['raw', 'job.json', 'lake'].map((name) => join(dir, name))
  const peers = withPeers ? Object.keys(targets) : []
  const outOf = (peer) => join(dir, SCRIPTS[peer])
  const contenders = peers.map((peer) => [
    peer,
    { command: python(SCRIPTS[peer], job, outOf(peer)), before: () => retire(outOf(peer)) },
  ])
  const results = race(
    {
      Lagoa: { command: build(raw, lake), before: () => retire(lake) },
      ...Object.fromEntries(contenders),
      'only unpacking': { command: [process.execPath, here('unpack-only.mjs'), raw] },
    },
    runs,
  )
  for (const peer of peers) run(python('compare', job, lake, outOf(peer)))
  const lines = [
    ...times(results),
    ...peers.map((peer) =>
      atLeast(`speed against ${peer}`, results[peer].seconds / results.Lagoa.seconds, targets[peer]),
    ),
    memory('peak memory', results.Lagoa.peak),
  ]
  const size = bytesUnder(lake, '.parquet')
  const smallest = Math.min(...peers.map((peer) => bytesUnder(outOf(peer), '.parquet')))
  lines.push({ what: 'output', value: `${(size / 1e6).toFixed(1)} MB` })
  if (sizes && withPeers) lines.push(atMost("size against the smaller peer's", size / smallest, 1.05))
  if (queries && withPeers) {
    const [ours, its] = JSON.parse(run(python('queries', JSON.stringify(queries), lake, outOf('DuckDB'))))
    lines.push(atMost("DuckDB's query time, against that on its own files", ours / its, 1))
  }
  return lines
}

const text = (name, title, options) => ({
  name,
  title,
  measure: async (settings) =>
    contest(await generated(settings.dir, name, (dir) => largeFile(dir, name)), settings, options),
})
const AHEAD = { Polars: 1, DuckDB: 1 }
const DBF_TARGETS = { targets: { 'NumPy + PyArrow': 2.5, 'Python by record': 10 } }

export const conversions = [
  text('cnpj', 'CNPJ-like zip, 2M rows × 30', {
    targets: { Polars: 2.5, DuckDB: 2 },
    queries: [
      'SELECT uf, situacao_cadastral, count(*) FROM t GROUP BY ALL',
      "SELECT year(data_inicio_atividade), count(DISTINCT municipio) FROM t WHERE cnae_fiscal_principal < '5' GROUP BY 1",
      "SELECT count(*) FROM t WHERE nome_fantasia LIKE '%MARO%' OR logradouro LIKE '%MARO%'",
      "SELECT * FROM t WHERE cnpj_basico LIKE '1234%'",
    ],
  }),
  text('rais', 'RAIS-like 7z, 1M rows × 60, decimal commas', {
    targets: { Polars: 1.4, DuckDB: 1.8 },
    queries: [
      'SELECT municipio, sexo, avg(vl_rem_media_nom) FROM t GROUP BY ALL',
      'SELECT cbo_2002_ocupacao, sum(vl_rem_dezembro_nom), count(*) FROM t WHERE idade < 30 GROUP BY 1',
      "SELECT sum(COLUMNS('^vl_rem')) FROM t",
    ],
  }),
  {
    name: 'dbc',
    title: 'Generated DBC, a month of 27 states, 1M rows × 113',
    measure: async (settings) => contest(await generated(settings.dir, 'dbc', generatedMonth), settings, DBF_TARGETS),
  },
  {
    name: 'dbc-real',
    title: 'Real DBC files, the four largest samples 16 times each, 108M cells',
    async measure(settings) {
      const samples = process.env.LAGOA_SAMPLES
      if (!samples || !existsSync(join(samples, 'raw/datasus')))
        return [{ what: 'skipped', value: 'LAGOA_SAMPLES has no raw/datasus' }]
      return contest(await generated(settings.dir, 'dbc-real', (dir) => realFiles(dir, samples)), settings, DBF_TARGETS)
    },
  },
  text('unique', 'All-unique text, 1M rows × 5', { targets: { ...AHEAD, Polars: 1.1 } }),
  text('wide', '400,000 rows × 200', { targets: AHEAD }),
  text('widest', '20,000 rows × 3,800', { targets: AHEAD }),
  {
    name: 'tiny',
    title: '3,000 files of 50 rows, in 24 datasets',
    measure: async (settings) =>
      contest(await generated(settings.dir, 'tiny', (dir) => tinyFiles(dir, 3000)), settings, {
        targets: AHEAD,
        sizes: false,
      }),
  },
]
