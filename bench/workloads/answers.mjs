// `tab` and `indicator`, against the SQL that an expert would write on the datasets themselves.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeCompanies } from '../inputs/companies.mjs'
import { writeDeaths } from '../inputs/deaths.mjs'
import { atMost, generated, lagoa, memory, race, run, times } from '../measure.mjs'

const [DEATHS, ESTABLISHMENTS] = [30e6, 20e6]
const CHAPTERS =
  `C00 I|D50 II|E00 III|F00 IV|G00 V|H00 VI|H60 VII|I00 VIII|J00 IX|K00 X|L00 XI|M00 XII|N00 XIII|O00 XIV|P00 XV|Q00 XVI|R00 XVII|S00 XVIII|U00 XIX|V00 XXII|Z00 XX`
    .split('|')
    .map((pair) => `WHEN causa < '${pair.replace(' ', "' THEN '")}'`)
const GROUP = "CASE WHEN idade < '400' THEN 0 ELSE least((idade::INT - 400) // 5, 16) END"
const WHO = '[8.86, 8.69, 8.6, 8.47, 8.22, 7.93, 7.61, 7.15, 6.59, 6.04, 5.37, 4.55, 3.72, 2.96, 2.21, 1.52, 1.545]'

// Both count by raw codes first, and decode only the groups.
const TABLE = `
  SELECT CASE ${CHAPTERS.join(' ')} ELSE 'XXI' END AS capitulo, ${GROUP} AS faixa,
    sum(n) FILTER (sexo = '1') AS homens, sum(n) FILTER (sexo = '2') AS mulheres
  FROM (SELECT left(causabas, 3) AS causa, sexo, idade, count(*) AS n FROM datasus_sim_do_cid10 WHERE tipobito <> '1' GROUP BY ALL)
  GROUP BY ALL ORDER BY ALL`
// Person-years add up a stock, which `lagoa query` allows only where the years are named.
const RATE = `
  WITH deaths AS (
    SELECT left(codmunres, 6) AS code, ${GROUP} AS faixa, count(*) AS n FROM datasus_sim_do_cid10 WHERE tipobito <> '1' GROUP BY ALL
  ), people AS (
    SELECT left(cod_mun, 6) AS code, idade::INT // 5 AS faixa, sum(pop) AS d FROM datasus_base_populacional_ibge_pops
    WHERE ano BETWEEN 2000 AND 2030 GROUP BY ALL
  )
  SELECT municipio_id, municipio_nome, 1000 * sum(${WHO}[faixa + 1] * coalesce(n, 0) / d) / 100.035 AS valor
  FROM people LEFT JOIN deaths USING (code, faixa) JOIN ibge_municipios ON left(municipio_id, 6) = code
  GROUP BY ALL ORDER BY ALL`

/** Each gives the figures of one side, in an order that both share. */
const JOBS = {
  table: {
    ours: ['tab', 'br.obitos', '--rows', 'cid_capitulo,faixa_etaria', '--columns', 'sexo'],
    theirs: TABLE,
    ourFigures: ({ rows }) => rows.map((row) => [row[0], Number.parseInt(row[1], 10) / 5, ...row.slice(2)].join()),
    theirFigures: (rows) => rows.map((row) => Object.values(row).join()),
  },
  rate: {
    ours: ['indicator', 'mortalidade-padronizada', '--by', 'municipio'],
    theirs: RATE,
    ourFigures: (rows) => rows.map((row) => `${row.municipio_codigo} ${row.valor.toPrecision(7)}`),
    theirFigures: (rows) => rows.map((row) => `${row.municipio_id} ${row.valor.toPrecision(7)}`),
  },
}

const ACTIVE = {
  ours: ['indicator', 'empresas-ativas', '--by', 'cnae,municipio'],
  theirs: `
SELECT cnae, municipio_nome, municipio_id, n
FROM (SELECT cnae_fiscal_principal AS cnae, municipio, count(*) AS n FROM rfb_cnpj_estabelecimentos
      WHERE identificador_matriz_filial = '1' AND situacao_cadastral = '02' GROUP BY ALL)
LEFT JOIN rfb_cnpj_municipios_ibge ON codigo_do_municipio_tom = municipio LEFT JOIN ibge_municipios ON municipio_id = codigo_do_municipio_ibge
ORDER BY ALL`,
}
const rowsOf = (path, ...columns) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .slice(1, -1)
    .map((line) => String(columns.map((at) => line.split(',')[at])))

function compared(name, command, expert, figures, runs) {
  if (String(figures[0].sort()) !== String(figures[1].sort())) throw new Error(`The ${name} differs from the expert's`)
  const results = race({ [name]: { command }, 'expert SQL': { command: expert } }, runs)
  return [
    ...times(results),
    atMost(`${name}: time against expert SQL`, results[name].seconds / results['expert SQL'].seconds, 1.3),
    memory(`${name}: peak memory`, results[name].peak, 1e9),
  ]
}

async function answers({ dir: root, runs }) {
  const lake = join(await generated(root, 'deaths', (dir) => writeDeaths(dir, DEATHS)), 'lake')
  return Object.entries(JOBS).flatMap(([name, { ours, theirs, ourFigures, theirFigures }]) => {
    const [command, expert] = [ours, ['query', theirs]].map((words) => lagoa(...words, '--lake', lake, '--json'))
    return compared(
      name,
      command,
      expert,
      [ourFigures(JSON.parse(run(command))), theirFigures(JSON.parse(run(expert)))],
      runs,
    )
  })
}

async function companies({ dir: root, runs }) {
  const dir = await generated(root, 'companies', (dir) => writeCompanies(dir, ESTABLISHMENTS))
  const [lake, out] = [['--lake', join(dir, 'lake')], join(dir, 'active.csv')]
  const [command, expert] = [ACTIVE.ours, ['query', ACTIVE.theirs]].map((words) =>
    lagoa(...words, ...lake, '--out', out, '--force'),
  )
  run(command)
  const ours = rowsOf(out, 0, 2, 5)
  run(expert)
  // The company of the twenty-first establishment, which has a branch.
  const lookup = lagoa('cnpj', '00965420', ...lake, '--json')
  if (JSON.parse(run(lookup)).estabelecimentos.length !== 2) throw new Error('lagoa cnpj lost a branch')
  const results = race({ cnpj: { command: lookup } }, runs)
  return [
    ...compared('active companies', command, expert, [ours, rowsOf(out, 0, 2, 3)], runs),
    ...times(results),
    atMost('cnpj: seconds', results.cnpj.seconds, 1),
  ]
}

export const answerJobs = [
  { name: 'answers', title: 'A table and a standardised rate, on 30M deaths', measure: answers },
  {
    name: 'companies',
    title: 'One company, and active companies by activity and municipality, on 20M establishments',
    measure: companies,
  },
]
