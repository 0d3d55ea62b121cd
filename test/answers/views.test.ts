// The ready views, over generated files.
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { DuckDBInstance } from '@duckdb/node-api'
import { expect, test } from 'vitest'
import { cite, describeTable, searchCatalogue } from '../../dist/index.js'
import { deaths, lakeOf, MUNICIPALITIES, rowsOf } from '../support/health.js'
import { dbc } from '../support/sources.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

const OLD = 'TIPOBITO:C1 DATAOBITO:C6 IDADE:C3 SEXO:C1 MUNIRES:C7 CAUSABAS:C4'
const FILES = {
  'DOAC2021.dbc': deaths('05032021 487 1 1200401 I219', '032021 502 2 120001 C509', '31122020 212 9 120000 P220'),
  'DOAC2022.dbc': deaths('01012022 999 M 120040 X954', '30022022 400 0 120040 R99'),
  'DODF2022.dbc': deaths('02012022 305 F 530180 A09'),
  'DORGO85.dbc': dbc(OLD, ['2', '850300', '430', '1', '5202106', '8147'], ['1', '850304', '', '1', '5208707', '7680']),
  'municipios.json': MUNICIPALITIES,
}

test('dates, ages, sexes and places are decoded in every era, and nothing that was published is lost', async () => {
  const lake = await lakeOf(FILES)
  const sql =
    'SELECT data, ano, mes, idade_anos, idade_dias, faixa_etaria, sexo, municipio_codigo, uf, cid_capitulo FROM br.obitos'
  expect(await rowsOf(`${sql} ORDER BY ano, mes, data`, lake)).toEqual([
    [null, 1985, 3, 30, null, '30-34', 'Masculino', '1702109', 'TO', 'XVII'],
    ['2020-12-31', 2020, 12, 0, 12, '0-4', 'Ignorado', '120000', 'AC', 'XVI'],
    ['2021-03-05', 2021, 3, 87, null, '80+', 'Masculino', '1200401', 'AC', 'IX'],
    [null, 2021, 3, 102, null, '80+', 'Feminino', '1200013', 'AC', 'II'],
    ['2022-01-01', 2022, 1, null, null, null, 'Masculino', '1200401', 'AC', 'XX'],
    ['2022-01-02', 2022, 1, 0, 150, '0-4', 'Feminino', '5300108', 'DF', 'I'],
    [null, 2022, 2, 0, null, '0-4', 'Ignorado', '1200401', 'AC', 'XVIII'],
  ])
  expect(await rowsOf('SELECT dtobito_texto FROM datasus_sim_do_cid10 WHERE dtobito IS NULL ORDER BY 1', lake)).toEqual(
    [['032021'], ['30022022']],
  )

  // Under OFFSET, no filter reaches the view, and so none skips a file.
  for (const where of [
    ...['ano = 2020', 'ano < 2021', 'ano IN (1985, 2022)', 'NOT ano = 2021', "ano > 2021 OR uf = 'to'", "uf = 'TO'"],
    ...["uf IN ('df', 'AC') AND ano <= 2022", "regiao = 'Norte'", "codigo_ibge6 = '530010'", "uf = 'AC' OR uf IS NULL"],
  ]) {
    const [[count]] = await rowsOf(`SELECT count(*) FROM (FROM br.obitos OFFSET 0) WHERE ${where}`, lake)
    expect(count, where).toBeGreaterThan(0)
    expect(await rowsOf(`SELECT count(*) FROM br.obitos WHERE ${where}`, lake), where).toEqual([[count]])
  }
  const outer = 'SELECT (SELECT count(*) FROM br.obitos WHERE o.ano = 1985) FROM (SELECT 1985 AS ano) AS o'
  expect(await rowsOf(outer, lake)).toEqual([[7]])
  const { pin } = await cite('SELECT count(*) FROM br.obitos WHERE ano = 2020', lake)
  expect(pin.map(({ path }) => path).join()).toMatch(/^[^9]*sim-do-cid10_2021-ac\.dbc[^9]*$/)

  await expect(rowsOf("FROM br.obitos WHERE sexo = '2'", lake)).rejects.toMatchObject({
    hint: expect.stringContaining('Feminino'),
  })
  const bound = 'SELECT count(*) FROM br.obitos WHERE uf = $uf AND ano = $ano'
  for (const uf of ["ac' OR '1' = '1", 'AC,RR', 12])
    await expect(rowsOf(bound, { ...lake, parameters: { uf, ano: 2022 } })).rejects.toMatchObject({
      id: 'view.no-label',
    })
  const optional = bound.replace('uf = $uf', "($uf = 'todos' OR uf = $uf)")
  expect((await rowsOf(optional, { ...lake, parameters: { uf: 'todos', ano: 2022 } }))[0][0]).toBeGreaterThan(1)
  expect(await rowsOf(bound, { ...lake, parameters: { uf: 'ac', ano: 2022 } })).toEqual([[2]])

  const session = await (await DuckDBInstance.create()).connect()
  await session.run(lagoa(['lake', 'views', '--lake', lake.lakeDir]).stdout)
  expect(
    (await session.runAndReadAll("SELECT count(*) FROM br.obitos WHERE municipio = 'rio branco'")).getRows(),
  ).toEqual([[3n]])
})

test('without a reference table, other columns answer and a name fails with the command that gets it', async () => {
  const lake = await lakeOf({ 'DOAC2022.dbc': FILES['DOAC2022.dbc'] })
  const query = (sql) => lagoa(['query', sql, '--lake', lake.lakeDir, '--format', 'csv'])
  expect(query('SELECT uf, count(*) AS n FROM br.obitos GROUP BY ALL')).toMatchObject({
    status: 0,
    stdout: 'uf,n\nAC,2\n',
    stderr: '',
  })
  expect(query('SELECT municipio FROM br.obitos')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('lagoa ibge pipeline municipios'),
  })
  expect(query('FROM br.obitos')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('lagoa datasus pipeline sim-auxiliar'),
  })
  expect(query('FROM br.nascimentos').stderr).toContain('lagoa datasus pipeline sinasc-dn')
  expect(query('FROM br.obito').stderr).toContain('br.obitos')

  const file = put(
    tempDir(),
    'óbitos.sql',
    '\ufeff-- Óbitos\r\nSELECT count(*) AS n FROM br.obitos WHERE uf = $uf;\r\n',
  )
  const flags = ['--param', 'uf=AC', '--lake', lake.lakeDir, '--format', 'csv']
  expect(lagoa(['query', '--file', file, ...flags]).stdout).toBe('n\n2\n')
  expect(lagoa(['query', '-', ...flags], { input: readFileSync(file) }).stdout).toBe('n\n2\n')
})

test('bills, notifications and beds count what their definitions say', async () => {
  const bill =
    'IDENT:C1 DT_INTER:C8 SEXO:C1 COD_IDADE:C1 IDADE:N2 RACA_COR:C2 MUNIC_RES:C6 DIAG_PRINC:C4 GESTOR_CPF:C11'
  const notified = 'DT_NOTIFIC:D8 NDUPLIC_N:C1 CLASSI_FIN:C2 NU_IDADE_N:N4 ID_MN_RESI:C6'
  const beds = (count, place = '120040') => dbc('CODUFMUN:C6 QT_EXIST:N4 QT_SUS:N4', [place, String(count), '1'])
  const lake = await lakeOf({
    'RDAC2201.dbc': dbc(
      bill,
      ['1', '20211230', '3', '5', '1', '03', '120040', 'J189', '12345678909'],
      ['5', '20211101', '1', '4', '40', '04', '120040', 'F200', ''],
    ),
    'DENGBR22.dbc': dbc(
      notified,
      ['20220101', '', '10', '4045', '120040'],
      ['20220102', '', '5', '3002', '120040'],
      ['20220102', '2', '10', '4045', '120040'],
    ),
    ...{ 'LTAC2201.dbc': beds(10), 'LTRR2201.dbc': beds(5, '140010'), 'LTAC2202.dbc': beds(12) },
  })
  expect(await rowsOf('SELECT ano, ano_arquivo, sexo, idade_anos, raca_cor FROM br.internacoes', lake)).toEqual([
    [2021, 2022, 'Feminino', 101, 'Parda'],
  ])
  expect(JSON.stringify(await rowsOf('FROM br.aih', lake))).not.toContain('12345678909')
  expect(
    await rowsOf('SELECT classificacao, idade_anos, semana_epidemiologica FROM br.notificacoes ORDER BY data', lake),
  ).toEqual([
    ['Confirmado', 45, 202152],
    ['Descartado', 0, 202201],
  ])
  const notices = []
  const onNotice = ({ message }) => notices.push(message)
  expect(await rowsOf('SELECT sum(leitos)::INT FROM br.leitos', { ...lake, onNotice })).toEqual([[12]])
  expect(notices).toEqual([expect.stringMatching(/2022-02.*RR/)])
  expect(lagoa(['tab', 'br.leitos_historico', '--rows', 'uf', '--lake', lake.lakeDir])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('mes'),
  })
})

test('search and describe answer in either language, before anything is downloaded', async () => {
  const lakeDir = join(tempDir(), 'none')
  const first = async (words) => (await searchCatalogue(words, { lakeDir })).slice(0, 3).map(({ name }) => name)
  expect(await first('ÓBITO')).toContain('br.obitos')
  expect(await first('live births')).toContain('br.nascimentos')
  expect(await first('internação')).toContain('br.internacoes')
  expect(await first('dengue')).toContain('datasus/sinan-deng')
  for (const cause of ['suicídios', 'COVID-19']) expect(await first(cause)).toContain('br.obitos')
  expect(await first('taxa de homicídio')).toEqual(['homicidios'])
  const described = await describeTable('br.obitos', { lakeDir })
  expect(described).toMatchObject({
    inLake: false,
    warnings: [expect.stringContaining('datasus pipeline sim-do-cid10')],
  })
  expect(described.columns.find(({ name }) => name === 'sexo').labels).toEqual(['Masculino', 'Feminino', 'Ignorado'])
})

test('cite names the publisher and files, and its pin builds the same answer again', async () => {
  const root = tempDir()
  const { lakeDir } = await lakeOf(FILES, root)
  const [pin, view, again] = ['pin.jsonl', 'view', 'again'].map((name) => join(root, name))
  const sql = 'SELECT municipio, count(*) FROM br.obitos WHERE ano = 2022 GROUP BY ALL ORDER BY ALL'
  const { stdout } = lagoa(['cite', sql, '--lake', lakeDir, '--pin', pin])
  expect(stdout).toMatch(
    /BRASIL\. Ministério da Saúde\. DATASUS\..*sim-do-cid10_2022-df\.dbc.*Acesso em: \d+ \S+ \d{4}\./,
  )
  expect(stdout).toContain('@misc{ibge-municipios,')
  rmSync(join(root, 'downloads'), { recursive: true })
  expect(lagoa(['lake', 'select', '--raw', join(root, 'raw'), '--out', view, '--from-pin', pin]).status).toBe(0)
  expect(lagoa(['lake', 'build', '-i', view, '-o', again, '--allow-sleep']).status).toBe(0)
  expect(filesUnder(again).join()).not.toContain('cid09')
  expect(await rowsOf(sql, { lakeDir: again })).toEqual(await rowsOf(sql, { lakeDir }))
  await expect(cite("COPY (SELECT 1) TO 'x.csv'", { lakeDir })).rejects.toMatchObject({ code: expect.any(String) })
})

test.each([
  ['sum(n) * $x', '1.5', '49.5'],
  ['count(*) FILTER (n >= $x)', '10.4', 2],
  ['count(*) FILTER (n >= $x)', '1.04e1', 2],
  ['count(*) FILTER (n >= $x)', 10.4, 2],
  ['count(*) FILTER (n + $x < 10)', '-.4', 1],
  ['count(*) FILTER (valor > $x)', '2.5050', 1],
  ['count(*) FILTER (valor > $x)', '0.999', 3],
  ["concat($x, '?')", '1.000', '1.000?'],
  ['count(*) FILTER (cnae = $x)', '47.10', 1],
  ['count(*) FILTER (cnae = $x)', '01', 1],
  ['count(*) FILTER ($x IS NULL OR cnae = $x)', '47.1', 1],
  ['count(*) FILTER ($x IS NULL OR n = $x)', '10.4', 0],
  ["count(*) FILTER (cnae LIKE $x || '%')", '47.10', 1],
  ["concat($x, '?')", '01.10', '01.10?'],
  ["year(strptime($x, '%d/%m/%y'))", '01/03/24', 2024],
])('a parameter is not rounded, and text stays text: %s with %s', async (asked, x, expected) => {
  const lake = { lakeDir: tempDir() }
  const table = "(VALUES (10, 1.00, '47.10'), (11, 2.50, '47.1'), (12, 2.51, '01')) t(n, valor, cnae)"
  const sql = `SELECT ${asked} FROM ${table} GROUP BY ()`
  expect(await rowsOf(sql, { ...lake, parameters: { x } })).toEqual([[expected]])
  const parameters = asked.match(/\$x/g).map(() => x)
  expect(await rowsOf(sql.replaceAll('$x', '?'), { ...lake, parameters })).toEqual([[expected]])
})

test('a parameter with a point that could mark thousands is refused', async () => {
  const refusal = rowsOf('SELECT 3000 < $x', { lakeDir: tempDir(), parameters: { x: '2.500' } })
  await expect(refusal).rejects.toThrow('Write 2500 or 2.5000')
})

test('a parameter is no date of the year 1', async () => {
  const options = { lakeDir: tempDir(), parameters: { x: '01/03/24' } }
  await expect(rowsOf("SELECT DATE '2024-01-01' >= $x", options)).rejects.toMatchObject({ id: 'query.short-date' })
  expect(await rowsOf("SELECT d = $x FROM (VALUES ('01/03/24')) t(d)", options)).toEqual([[true]])
})
