// SQL that counts by the place that a view's files do not go by, on a lake with only some states.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { lakeOf, MUNICIPALITIES, rowsOf } from '../support/health.js'
import { dbc } from '../support/sources.js'
import { lagoa } from '../support/workspace.js'

const root = mkdtempSync(join(tmpdir(), 'lagoa-test-'))
afterAll(() => rmSync(root, { recursive: true, force: true }))

const PLACES = { AC: '120040', RR: '140010', SP: '355030', AM: '130260' }
const deaths = (year, home, ...places) =>
  dbc(
    'TIPOBITO:C1 DTOBITO:C8 SEXO:C1 CODMUNRES:C6 CODMUNOCOR:C6',
    ...places.map((uf) => ['2', `0101${year}`, uf === 'SP' ? '2' : '1', PLACES[home], PLACES[uf] ?? '']),
  )
const bills = (hospital, ...homes) =>
  dbc(
    'IDENT:C1 MUNIC_MOV:C6 DT_INTER:C8 MUNIC_RES:C6 CNES:C7 DIAS_PERM:N5 DIAG_PRINC:C4',
    ...homes.map((uf) => ['1', hospital, '20221201', PLACES[uf], '2001578', '3', 'J189']),
  )

let lake = null
beforeAll(async () => {
  const files = {
    'DOAC2022.dbc': deaths(2022, 'AC', 'AC', 'AC', 'RR', 'SP', 'unknown'),
    'DORR2022.dbc': deaths(2022, 'RR', 'RR'),
    'DOAC2021.dbc': deaths(2021, 'AC', 'AC'),
    'RDAC2212.dbc': bills(PLACES.AC, 'AC', 'AC', 'AM'),
    'municipios.json': JSON.stringify([
      ...JSON.parse(MUNICIPALITIES),
      { 'municipio-id': 3550308, 'municipio-nome': 'São Paulo' },
      { 'municipio-id': 1302603, 'municipio-nome': 'Manaus' },
    ]),
  }
  lake = await lakeOf(files, root)
})
const run = (...args) => lagoa([...args, '--lake', lake.lakeDir])

test('the command stops, and names the missing states and the choices', () => {
  const { status, stdout, stderr } = run('query', 'SELECT municipio_ocorrencia, count(*) FROM br.obitos GROUP BY ALL')
  expect([status, stdout]).toEqual([1, ''])
  expect(stderr).toMatch(/lacks those of 2022 \(RO AM PA .* SP .*DF\)[\s\S]*import[\s\S]*group by uf too/)
  expect(stderr).not.toContain('warning')
  expect(run('query', 'SELECT count(*) FROM br.obitos WHERE uf_ocorrencia = $1', '--param', '1=SP').status).toBe(1)
})

test('it names only the missing states that the query picks', async () => {
  const sql = "SELECT count_if(regiao_ocorrencia = 'Norte') FROM br.obitos WHERE ano = 2022"
  await expect(rowsOf(sql, lake)).rejects.toThrow('lacks those of 2022 (RO AM PA AP TO).')
})

const JOINED = 'br.obitos o JOIN br.municipios m ON m.municipio_codigo = o.municipio_codigo_ocorrencia'
test.each([
  `SELECT m.uf, count(*) FROM ${JOINED} GROUP BY m.uf`,
  `SELECT m.municipio, count(*) FROM ${JOINED.replace('JOIN', 'LEFT JOIN')} GROUP BY ALL`,
  `SELECT count(*) FROM ${JOINED} WHERE m.uf = 'SP'`,
  'SELECT m.regiao, count(*) FROM br.internacoes JOIN br.municipios m USING (municipio_codigo) GROUP BY 1',
  'SELECT uf_ocorrencia AS uf, count(1) FROM br.obitos GROUP BY 1',
  'SELECT regiao_ocorrencia, count(sexo) FROM br.obitos o WHERE o.ano = 2022 GROUP BY ALL',
  "SELECT count(*) FROM br.obitos WHERE uf_ocorrencia IN ('ac', 'sp')",
  "SELECT count(*) FROM br.obitos WHERE uf_ocorrencia = 'RS'",
  "SELECT count(*) FROM br.obitos WHERE uf_ocorrencia = 'SP' OR uf_ocorrencia = 'RS'",
  "SELECT count(*) FROM br.obitos WHERE uf_ocorrencia = 'RR' AND ano = 2021",
  "SELECT count(*) FILTER (uf_ocorrencia = 'SP') FROM br.obitos",
  'WITH t AS (SELECT uf, uf_ocorrencia, count(*) n FROM br.obitos GROUP BY ALL) SELECT uf_ocorrencia, sum(n) FROM t GROUP BY 1',
  "CREATE TABLE t AS FROM br.obitos; SELECT count(*) FROM t WHERE uf_ocorrencia = 'SP'",
  'PIVOT br.obitos ON sexo USING count(*) GROUP BY uf_ocorrencia',
  'SELECT uf, count(*) FROM br.internacoes GROUP BY ALL',
  'SELECT municipio_codigo, sum(dias_perm) FROM br.aih GROUP BY ALL',
  "SELECT count_if(uf_ocorrencia = 'SP') FROM br.obitos",
  "SELECT count_if(uf_ocorrencia = 'RR' AND ano = 2021) FROM br.obitos",
  "SELECT count(*) FILTER (regiao_ocorrencia = 'Sul') FROM br.obitos",
  "SELECT count(*) FILTER (uf_ocorrencia = 'AC' OR uf_ocorrencia = 'RS') FROM br.obitos",
  "SELECT sum(CASE WHEN uf_ocorrencia = 'RS' THEN 1 ELSE 0 END) FROM br.obitos",
  "SELECT sum(CASE WHEN uf = 'AM' THEN dias_perm ELSE 0 END) FROM br.aih",
  "SELECT sum(dias_perm * (uf = 'AM')::int) FROM br.aih",
  "SELECT count(if(uf_ocorrencia = 'RS' AND sexo = 'Feminino', 1, NULL)) FROM br.obitos",
  "SELECT count_if(starts_with(codigo_ibge6_ocorrencia,'43')) FROM br.obitos",
  "SELECT count_if(uf_ocorrencia IN (SELECT 'RS')) FROM br.obitos",
  "SELECT count_if(m.uf = 'RJ') FROM br.obitos o JOIN br.municipios m ON m.municipio_codigo = o.municipio_codigo_ocorrencia",
  "SELECT count(*) FROM br.obitos WHERE regiao_ocorrencia = 'Norte'",
  "SELECT count(*) FROM br.obitos WHERE municipio_ocorrencia = 'manaus'",
  'SELECT count(*) FROM br.obitos WHERE municipio_codigo_ocorrencia = 3304557',
  "SELECT count(*) FROM br.obitos WHERE municipio_ocorrencia ILIKE 'bras%'",
  "SELECT count(*) FROM br.obitos WHERE municipio_ocorrencia = 'Boa Vista'",
  "SELECT count(*) FROM br.obitos WHERE codigo_ibge6_ocorrencia = '431490'",
  "SELECT count(*) FROM br.aih WHERE munic_res LIKE '43%'",
  "SELECT count(*) FROM br.aih WHERE munic_res >= '500000'",
  "SELECT count(*) FROM (SELECT if(uf = 'RS', 'dentro', 'fora') AS origem FROM br.aih) WHERE origem = 'dentro'",
  "SELECT count(*) FROM br.obitos o JOIN br.municipios m ON m.municipio_codigo = o.municipio_codigo_ocorrencia WHERE m.uf = 'RJ'",
  "SELECT sum(n) FROM (SELECT ano, count_if(uf_ocorrencia = 'RS') n FROM br.obitos GROUP BY 1)",
  "SELECT sum(n) FROM (SELECT uf, count_if(uf_ocorrencia = 'SP') n FROM br.obitos GROUP BY 1)",
])('is refused: %s', async (sql) => {
  await expect(rowsOf(sql, lake)).rejects.toThrow('the few who travelled')
})

const BY_OTHER = 'SELECT uf_ocorrencia, count(*) AS n FROM br.obitos'
test.each([
  [`${BY_OTHER} WHERE uf = 'AC' GROUP BY 1`, 6],
  [`${BY_OTHER} WHERE 'AC' = uf GROUP BY 1`, 6],
  [`${BY_OTHER} WHERE uf IS NOT NULL GROUP BY 1`, 7],
  [`${BY_OTHER} WHERE codmunres LIKE '12%' GROUP BY 1`, 6],
  [`${BY_OTHER} WHERE uf <> uf_ocorrencia GROUP BY 1`, 2],
  [`${BY_OTHER} JOIN (VALUES ('AC')) t(uf) USING (uf) GROUP BY 1`, 6],
  [`${BY_OTHER} WHERE uf IN (SELECT 'AC') GROUP BY 1`, 6],
  [`${BY_OTHER} GROUP BY uf, uf_ocorrencia`, 7],
  [`SELECT m.uf, count(*) AS n FROM ${JOINED.replace('_ocorrencia', '')} GROUP BY 1`, 7],
  [`SELECT m.uf, count(*) AS n FROM ${JOINED} WHERE o.uf = 'AC' GROUP BY 1`, 5],
  [`SELECT m.municipio, count(*) AS n FROM ${JOINED} WHERE m.uf = 'AC' GROUP BY 1`, 3],
  [`SELECT o.sexo, count(*) AS n FROM ${JOINED} GROUP BY 1`, 6],
  [`${BY_OTHER} WHERE uf_ocorrencia IN ('AC', 'RR') GROUP BY 1`, 5],
  [`${BY_OTHER} WHERE sexo = 'Masculino' GROUP BY 1`, 6],
  [`FROM (${BY_OTHER} GROUP BY 1) WHERE uf_ocorrencia = 'AC'`, 3],
  [`SELECT sum(n) AS n FROM (${BY_OTHER} GROUP BY 1)`, 7],
  ["WITH t AS (FROM br.obitos WHERE uf = 'AC') SELECT uf_ocorrencia, count(*) AS n FROM t GROUP BY 1", 6],
  ["WITH t AS (FROM br.obitos) SELECT uf_ocorrencia, count(*) AS n FROM t WHERE uf = 'AC' GROUP BY 1", 6],
  ["SELECT uf_ocorrencia, count_if(uf = 'AC') AS n FROM br.obitos GROUP BY 1", 6],
  ["SELECT uf, count(*) FILTER (uf_ocorrencia = 'SP') AS n FROM br.obitos GROUP BY 1", 1],
  ['SELECT uf = uf_ocorrencia, count(*) AS n FROM br.obitos GROUP BY 1', 7],
  ['SELECT count(*) AS n FROM br.obitos WHERE uf_ocorrencia IS NULL', 1],
  ["SELECT count(*) AS n FROM br.obitos WHERE (uf_ocorrencia = 'AC') IS FALSE", 3],
  ["SELECT sum(1 - (uf_ocorrencia = 'SP')::int) AS n FROM br.obitos", 5],
  ["SELECT count(*) AS n FROM (SELECT if(uf = 'AC', 'dentro', 'fora') AS origem FROM br.aih) WHERE origem = 'fora'", 1],
  ["SELECT count(*) AS n FROM br.aih WHERE (municipio = 'Rio Branco') = false", 1],
  ["SELECT count(*) AS n FROM br.aih WHERE municipio || '/' || uf = 'Rio Branco/AC'", 2],
  ["SELECT count(*) AS n FROM br.obitos WHERE uf_ocorrencia NOT IN ('AC', 'RR')", 1],
  ["SELECT count(*) AS n FROM br.obitos WHERE uf_ocorrencia = 'AC' OR uf_ocorrencia = 'RR'", 5],
  ["SELECT count(*) AS n FROM br.obitos WHERE uf_ocorrencia = 'SP' OR uf = 'RR'", 2],
  ["SELECT count(*) AS n FROM br.obitos WHERE uf_ocorrencia = 'SP' OR uf_ocorrencia IS NULL", 2],
  ["SELECT count(*) AS n FROM br.obitos WHERE uf_ocorrencia = 'SP' OR sexo = 'Masculino'", 7],
  ["SELECT count(*) AS n FROM br.obitos WHERE uf = 'AC' AND (uf_ocorrencia = 'SP' OR uf_ocorrencia = 'RR')", 2],
  ['SELECT count(DISTINCT uf_ocorrencia) AS n FROM br.obitos', 3],
  ["SELECT uf, count(*) AS n FROM br.aih WHERE cnes = '2001578' GROUP BY 1", 3],
  ['SELECT uf, avg(dias_perm) AS n FROM br.aih GROUP BY 1', 6],
  ["SELECT count(*) AS n FROM br.obitos WHERE municipio_ocorrencia = 'Boa Vista' AND uf_ocorrencia = 'RR'", 2],
  ["SELECT count(*) AS n FROM br.obitos WHERE municipio_ocorrencia = 'Acrelândia'", 0],
  ["SELECT count_if(uf_ocorrencia = 'AC') + count_if(uf_ocorrencia <> 'AC') AS n FROM br.obitos", 6],
  ["SELECT sum(CASE WHEN uf_ocorrencia = 'SP' THEN 0 ELSE 1 END) AS n FROM br.obitos", 6],
  ['SELECT count(*) AS n FROM br.obitos WHERE length(municipio_codigo_ocorrencia) = 7', 6],
  ["SELECT count_if(regiao_ocorrencia = 'Sudeste') AS n FROM br.obitos WHERE uf = 'AC'", 1],
  ["SELECT munic_res, count(*) AS n FROM br.aih WHERE munic_mov = '120040' GROUP BY 1", 3],
])('runs: %s', async (sql, total) => {
  const { stdout } = run('query', sql, '--json')
  expect(JSON.parse(stdout).reduce((sum, { n }) => sum + Number(n), 0)).toBe(total)
})

test("a joined table's `uf` is not taken for the place of the files", () => {
  const { status, stderr } = run('query', `SELECT m.uf, count(*) FROM ${JOINED} WHERE m.uf = 'AC' GROUP BY m.uf`)
  expect([status, stderr]).toEqual([0, expect.stringContaining('warning')])
})

test.each([
  'tab br.obitos --rows municipio_ocorrencia',
  'tab br.obitos --rows uf_ocorrencia --columns sexo --where ano=2022',
  'tab br.internacoes --rows municipio',
  'tab br.obitos --rows uf_ocorrencia --where regiao_ocorrencia=Norte --where ano=2022',
])('the SQL of %s runs', (command) => {
  const { status, stderr } = run('query', run(...command.split(' '), '--sql').stdout)
  expect(status, stderr).toBe(0)
})

test.each([
  ['tab br.obitos --where #=355030 --where ano=2022', 'codmunocor', 'codigo_ibge6_ocorrencia'],
  ['tab br.obitos --where #=120040,355030 --where ano=2022', 'codmunocor', 'codigo_ibge6_ocorrencia'],
  ['tab br.obitos --where #=355030 --where uf=AC', 'codmunocor', 'codigo_ibge6_ocorrencia'],
  ['tab br.obitos --where #=140010 --rows ano', 'codmunocor', 'codigo_ibge6_ocorrencia'],
  ['tab br.obitos --where #!=120040', 'codmunocor', 'codigo_ibge6_ocorrencia'],
  ['tab br.obitos --rows # --columns ano', 'codmunocor', 'codigo_ibge6_ocorrencia'],
  ['tab br.obitos --rows # --columns ano', 'codmunres', 'codigo_ibge6'],
  ['tab br.obitos --rows uf_ocorrencia --where #=120040', 'codmunres', 'codigo_ibge6'],
  ['tab br.obitos --where #=120040,140010 --where ano=2021', 'codmunres', 'codigo_ibge6'],
  ['tab br.aih --rows #', 'munic_res', 'codigo_ibge6'],
  ['tab br.aih --where #=130260', 'munic_res', 'codigo_ibge6'],
  ['tab br.aih --rows uf --where #=120040', 'munic_mov', 'codigo_ibge6_ocorrencia'],
  ['indicator icsap --by #', 'munic_res', 'codigo_ibge6'],
  ['indicator icsap --where #=120040', 'munic_res', 'codigo_ibge6'],
  ['indicator icsap --where #=130260', 'munic_res', 'codigo_ibge6'],
])('%s takes %s as it takes %s', (command, published, own) => {
  const [given, meant] = [published, own].map((name) => {
    const { status, stdout, stderr } = run(...command.replace('#', name).split(' '), '--format', 'csv')
    return [status, stdout.replace(name, ''), stderr]
  })
  expect(given).toEqual(meant)
  expect(given[0]).not.toBe(2)
})
