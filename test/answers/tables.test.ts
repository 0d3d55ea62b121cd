// `tab` and `indicator`, over generated files.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { computeIndicator, listIndicators, tabulate } from '../../dist/index.js'
import { deaths, lakeOf, MUNICIPALITIES, population, rowsOf } from '../support/health.js'
import { samples, testWith } from '../support/outside.js'
import { dbc, dbf, zipOf } from '../support/sources.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

const root = mkdtempSync(join(tmpdir(), 'lagoa-test-'))
afterAll(() => rmSync(root, { recursive: true, force: true }))
const births = (...rows) =>
  dbc('DTNASC:C8 CODMUNRES:C6 PESO:C4 PARTO:C1', ...rows.map((row) => ['01062022', '120040', ...row.split(' ')]))

let lake = null
beforeAll(async () => {
  lake = await lakeOf(
    {
      'DOAC2022.dbc': deaths(
        ...['01012022 450 2 120040 C509', '02012022 482 2 120040 C500', '03012022 420 1 120040 X700'],
        ...['04012022 203 1 120040 P220', '05012022 999 1 120000 X954'],
      ),
      'DORR2022.dbc': deaths('01012022 460 1 140010 I219'),
      'DOAC2021.dbc': deaths('01012021 460 1 120040 I219'),
      'DORAC95.dbc': dbc('TIPOBITO:C1 DATAOBITO:C6 MUNIRES:C7 CAUSABAS:C4', ['2', '950101', '1200401', '410X']),
      'DNAC2022.dbc': births('2499 2', '2500 1', '9999 9', '3000 2'),
      'DENGBR22.dbc': dbc(
        'DT_NOTIFIC:D8 CLASSI_FIN:C2 ID_MN_RESI:C6',
        ['20220301', '10', '120040'],
        ['20220301', '5', '120040'],
        ['20220301', '', '120001'],
      ),
      'POPSBR22.zip': population(2022, { 1200401: 10, 1200013: 5, 1400100: 20, 2502151: 1 }),
      'municipios.json': MUNICIPALITIES,
    },
    root,
  )
})
const run = (...args) => lagoa([...args, '--lake', lake.lakeDir])
const tab = (options) => tabulate('br.obitos', { ...lake, ...options })
const rate = async (name, by, ...where) => (await computeIndicator(name, { ...lake, by, where })).rows

test('a table has its totals, and its SQL gives the same cells', async () => {
  const args = [
    'tab',
    'br.obitos',
    '--rows',
    'CID_Capítulo',
    '--columns',
    'sexo',
    '--where',
    'ano=2022',
    '--where',
    'uf=ac',
  ]
  expect(JSON.parse(run(...args, '--json').stdout)).toMatchObject({
    columns: ['Masculino', 'Feminino'],
    rows: [
      ['II', 0, 2],
      ['XVI', 1, 0],
      ['XX', 2, 0],
    ],
    total: [3, 2],
  })
  expect(await rowsOf(run(...args, '--sql').stdout, lake)).toEqual([
    ['II', 'Feminino', 2],
    ['XVI', 'Masculino', 1],
    ['XX', 'Masculino', 2],
  ])
  const out = join(tempDir(), 'tabela.csv')
  expect(run(...args, '--out', out).status).toBe(0)
  expect(readFileSync(out, 'utf8')).toMatch(/cid_capitulo,Masculino,Feminino\r?\nII,0,2\r?\nXVI,1,0\r?\nXX,2,0\r?\n$/)
})

test('no record vanishes unless that is asked for', async () => {
  const options = { rows: 'faixa_etaria', where: ['ano=2022', 'uf=AC'] }
  expect(await tab(options)).toMatchObject({
    rows: [
      ['0-4', 1],
      ['20-24', 1],
      ['50-54', 1],
      ['80+', 1],
      ['Não classificados', 1],
    ],
    total: [5],
  })
  expect(await tab({ ...options, unclassified: 'ignore' })).toMatchObject({
    total: [4],
    warnings: [expect.stringContaining('1')],
  })
  expect((await tab({ ...options, allRows: true })).rows).toHaveLength(18)
})

test('values of a variable unite, variables intersect, and a value that cannot match is refused', async () => {
  const count = async (...where) => (await tab({ where })).total[0]
  expect(await count('ano=2022', 'uf=AC', 'uf=RR', 'sexo=masc')).toBe(4)
  expect(await count('ano=2021-2022', 'idade_anos>=60')).toBe(3)
  expect(await count('cid=C50.9,X60-X84')).toBe(2)
  expect(await count('municipio=boa vista/RR')).toBe(1)
  expect(await count("cid_descricao_ausente=x'; --").catch(({ code }) => code)).toBe('usage')
  await expect(count('sexo=3')).rejects.toMatchObject({ hint: expect.stringContaining('Feminino') })
  await expect(count('municipio=Boa Vista')).rejects.toThrow(/Boa Vista\/RR.*Boa Vista\/PB/)
  await expect(tab({ rows: 'cid_capitulo' })).rejects.toThrow(/cid_revisao/)
  await expect(tabulate('datasus/sim-do-cid10', { ...lake, where: ['idade>=60'] })).rejects.toMatchObject({
    code: 'usage',
  })
  expect((await tabulate('br.nascimentos', { ...lake, measure: 'media(peso)' })).total[0]).toBeCloseTo(7999 / 3)
})

testWith('samples')('single codes fall where TabWin puts them', async () => {
  const { probes } = JSON.parse(readFileSync(join(samples, 'tabwin/golden.json'), 'utf8'))
  const codes = probes.flatMap(({ category_of }) => category_of.map(([code]) => code))
  // Only a number has blanks on its left.
  const fieldOf = (code) => (/^ +\d$/.test(code) ? `N${code.length}` : 'CNES')
  const rowOf = (code, at) => [String(at), code, ...Array(2).fill(fieldOf(code) === 'CNES' ? '' : code.trim())]
  const dir = tempDir()
  const own = await lakeOf({ 'PFAC2201.dbc': dbc('LINHA:N3 CNES:C3 N2:N2 N3:N3', ...codes.map(rowOf)) }, dir)
  const def = put(
    dir,
    'A.DEF',
    [';Teste', ...['CNES', 'N2', 'N3'].map((field) => `LPor ${field},${field},1,a.cnv`), ''].join('\r\n'),
  )
  for (const { cnv, category_of, shows } of probes) {
    put(dir, 'A.CNV', cnv)
    const labels = cnv.split('\r\n').map((text) => text.slice(9, 59).trim())
    const fields = [...new Set(category_of.map(([code]) => fieldOf(code)))]
    const { rows } = await tabulate('datasus/cnes-pf', {
      ...own,
      def,
      rows: ['linha', ...fields.map((field) => `Por ${field}`)],
    })
    expect(
      category_of.map(([code]) => rows[codes.indexOf(code)][1 + fields.indexOf(fieldOf(code))]),
      shows,
    ).toEqual(category_of.map(([, number]) => (number ? labels[number] : 'Não classificados')))
  }
})

test('a rate has only the places and years that both sides cover', async () => {
  const result = await computeIndicator('mortalidade-geral', { ...lake, by: ['municipio', 'ano'] })
  expect(result.rows.map((row) => [row.municipio_codigo, row.ano, row.numerador, row.denominador])).toEqual([
    ['1200013', 2022, 0, 810],
    ['1400100', 2022, 1, 3240],
    ['1200401', 2022, 4, 1620],
  ])
  expect(result.warnings.join('\n')).toMatch(/2021 \(AC\)/)
  expect(await rate('mortalidade-geral', ['uf'])).toMatchObject([
    { uf: 'AC', numerador: 5, denominador: 2430 },
    { uf: 'RR' },
  ])
  expect(run('indicator', 'mortalidade-geral')).toMatchObject({ status: 1, stdout: '' })
  await expect(rate('mortalidade-geral', ['regiao'])).rejects.toMatchObject({ code: 'not-found' })
  expect((await rowsOf(result.sql, lake)).map((row) => row.at(-1)).sort()).toEqual(
    result.rows
      .map(({ valor }) => valor)
      .sort()
      .map((valor) => expect.closeTo(valor, 9)),
  )
})

test('causes narrow the deaths alone, and sex and age narrow both sides', async () => {
  expect(await rate('mortalidade-geral', [], 'uf=AC', 'cid=C50')).toMatchObject([{ numerador: 2, denominador: 2430 }])
  expect(
    await rate('mortalidade-geral', [], 'uf=AC', 'cid=X60-X84', 'sexo=Masculino', 'idade_anos=20-29'),
  ).toMatchObject([{ numerador: 1, denominador: 150 }])
  await expect(rate('mortalidade-geral', ['raca_cor'], 'uf=AC')).rejects.toMatchObject({ code: 'usage' })
  await expect(rate('mortalidade-geral', [], 'uf=AC', 'idade_anos>=85')).rejects.toMatchObject({ code: 'usage' })
  const [standardised] = await rate('mortalidade-padronizada', [], 'municipio=Rio Branco')
  expect(standardised.valor).toBeCloseTo((1000 * ((8.86 + 8.22 + 5.37) / 100 + 1.545 / 20)) / 100.035, 9)
})

test('a rate is of all the years that were named, and a standardised one of whole age groups', async () => {
  const refusal = (...asked) =>
    rate(...asked).then(
      () => undefined,
      ({ id }) => id,
    )
  expect(await refusal('mortalidade-geral', ['uf'], 'ano=2021-2022')).toBe('indicator.part-of-period')
  expect(await refusal('cesareas', [], 'uf=AC', 'ano=2021,2022')).toBe('indicator.part-of-period')
  expect(await rate('mortalidade-geral', ['uf', 'ano'], 'ano=2021-2022')).toHaveLength(2)
  expect(await rate('mortalidade-geral', ['uf'], 'ano=2022')).toHaveLength(2)
  expect(await refusal('mortalidade-padronizada', ['uf'], 'idade_anos>=18')).toBe('indicator.standard-cut')
  expect(await refusal('mortalidade-padronizada', ['uf'], 'idade_anos>=20', 'idade_anos<70')).toBeUndefined()
})

test("a count by a place that the files do not go by says which states' files it has", async () => {
  expect((await tab({ rows: 'uf_ocorrencia', where: ['ano=2022'] })).warnings).toEqual([
    expect.stringContaining('residents of 2022 (AC RR)'),
  ])
  expect((await tab({ rows: 'uf_ocorrencia', where: ['ano=2022', 'uf=AC'] })).warnings).toEqual([])
})

test('SQL that counts by a place that the files do not go by says so too', async () => {
  const notices = async (sql, own = lake) => {
    const told = []
    await rowsOf(sql, { ...own, onNotice: ({ message }) => told.push(message) })
    return told
  }
  const count = 'count(*) FROM br.obitos WHERE ano = 2022'
  for (const sql of [
    `SELECT uf_ocorrencia, ${count} GROUP BY ALL`,
    `SELECT ${count} AND uf_ocorrencia = 'AC'`,
    `SELECT ${count} AND uf <> uf_ocorrencia`,
    `SELECT ${count} AND (uf = 'AC' OR regiao_ocorrencia = 'Norte')`,
    "CREATE TABLE t AS FROM br.obitos WHERE ano = 2022; SELECT count(*) FROM t WHERE uf_ocorrencia = 'AC'",
  ])
    expect(await notices(sql), sql).toContainEqual(expect.stringContaining('2022 (AC RR), so a count'))
  for (const sql of [
    `SELECT uf, ${count} GROUP BY ALL`,
    `SELECT uf, uf_ocorrencia, ${count} GROUP BY 1, 2`,
    `SELECT uf_ocorrencia, ${count} AND uf IN ('AC', 'RR') GROUP BY ALL`,
    `SELECT ${count}`,
    'SELECT uf_ocorrencia FROM br.obitos',
  ])
    expect(await notices(sql), sql).toEqual([])
  const bill = (code) => dbc('IDENT:C1 MUNIC_MOV:C6 DT_INTER:C8 MUNIC_RES:C6', ['1', code, '20221201', '130260'])
  const own = await lakeOf({ 'RDAC2212.dbc': bill('120040') })
  const run = lagoa(['query', "SELECT count(*) FROM br.internacoes WHERE uf = 'AC'", '--lake', own.lakeDir])
  expect([run.status, run.stderr]).toEqual([0, expect.stringContaining('providers of 2022 (AC)')])
  expect(await notices("SELECT uf, count(*) FROM br.aih WHERE uf_ocorrencia = 'AC' GROUP BY ALL", own)).toEqual([])
  const states = 'RO AC AM RR PA AP TO MA PI CE RN PB PE AL SE BA MG ES RJ SP PR SC RS MS MT GO DF'.split(' ')
  const all = await lakeOf(Object.fromEntries(states.map((uf) => [`RD${uf}2212.dbc`, bill('')])))
  expect(await notices('SELECT uf, count(*) FROM br.aih GROUP BY ALL', all)).toEqual([])
})

test('intervals are those of the published tables', async () => {
  // Garwood's limits for counts of 0 and 4, and Wilson's for 1 in 3.
  const [none, , four] = await rate('mortalidade-geral', ['municipio'])
  expect([none.ic_inferior, none.ic_superior * 0.81]).toEqual([0, expect.closeTo(3.6889, 3)])
  expect([four.ic_inferior * 1.62, four.ic_superior * 1.62]).toEqual([
    expect.closeTo(1.0899, 3),
    expect.closeTo(10.2416, 3),
  ])
  expect(await rate('baixo-peso', ['uf'])).toMatchObject([
    { numerador: 1, denominador: 3, ic_inferior: expect.closeTo(6.15, 1), ic_superior: expect.closeTo(79.23, 1) },
  ])
})

test('births and notifications give their own rates', async () => {
  expect(await rate('mortalidade-neonatal', ['uf'])).toMatchObject([
    { uf: 'AC', numerador: 1, denominador: 4, valor: 250 },
  ])
  expect(await rate('mortalidade-materna', ['uf'])).toMatchObject([{ numerador: 0, denominador: 4 }])
  expect(await rate('cesareas', ['uf'])).toMatchObject([{ numerador: 2, denominador: 3 }])
  expect(await rate('incidencia', [], 'agravo=dengue', 'uf=AC')).toMatchObject([{ numerador: 2, denominador: 2430 }])
  await expect(rate('incidencia', ['uf'])).rejects.toThrow(/agravo/)
  expect(JSON.parse(run('indicator', '--json').stdout)).toHaveLength((await listIndicators()).length)
  expect(JSON.parse(run('indicator', 'homicidios', '--by', 'uf,ano', '--json').stdout).map(Object.keys)[0]).toEqual([
    'uf',
    'ano',
    'numerador',
    'denominador',
    'valor',
    'ic_inferior',
    'ic_superior',
  ])
})

test.each([
  ['data=02/01/2022-03/01/2022', 2],
  ['data=2022-01-02..2022-01-04', 3],
  ['data=2022-01', 6],
  ['data=2021-2022', 7],
  ['data>01/2021', 6],
  ['data<=2021', 2],
  ['idade_anos>=49,5', 4],
])('%s takes the whole of what it names', async (where, deaths) => {
  expect((await tab({ where: [where] })).total).toEqual([deaths])
})

test.each([
  ['br.obitos', { where: ['data=31/02/2022'] }, 'tab.not-a-date'],
  ['br.obitos', { where: ['cid=C5O'] }, 'tab.not-a-code'],
  ['datasus/sim-do-cid10', { where: ['sexo=Mulher'] }, 'view.no-label'],
  ['br.populacao', { measure: 'media(idade_anos)' }, 'indicator.open-age'],
  ['br.populacao', { where: ['idade_anos>=85'] }, 'indicator.open-age'],
])('%s with %j is refused, and not answered with a wrong number', async (name, options, id) => {
  await expect(tabulate(name, { ...lake, ...options })).rejects.toMatchObject({ id })
})

test('a filter by cause tells of the years that have the other revision', async () => {
  const { total, warnings } = await tab({ where: ['cid=I21'] })
  expect([total, warnings]).toEqual([[2], [expect.stringMatching(/ICD-9 \(1995\)/)]])
})

test('years of population are not added up, nor filtered by a detail that they lack', async () => {
  const total = zipOf({ 'POPTBR21.dbf': dbf('MUNIC_RES:C7 ANO:C4 POPULACAO:N8', ['1200401', '2021', '900']) })
  const [POPSBR22, POPSBR23] = [2022, 2023].map((year) => population(year, { 1200401: 1 }))
  const people = await lakeOf({ 'POPSBR22.zip': POPSBR22, 'POPSBR23.zip': POPSBR23, 'POPTBR21.zip': total })
  await expect(tabulate('br.populacao', { ...people, rows: 'ano', where: ['sexo=Feminino'] })).rejects.toMatchObject({
    id: 'tab.no-detail',
  })
  const bySex = await tabulate('br.populacao', { ...people, rows: 'ano', columns: 'sexo' })
  expect(bySex.rows[0]).toEqual([2021, null, null, 900])
  await expect(tabulate('datasus/base-populacional-ibge-pops', { ...people, measure: 'pop' })).rejects.toMatchObject({
    id: 'tab.mixed-periods',
  })
})

test.each([
  ["cid = 'C50'", /cid_categoria/],
  ["municipio = 'Araguaina'", /Araguaína/],
  ['municipio_codigo IN (1200401, 140010)', /codigo_ibge6/],
])('%s does not quietly find nothing', (where, advice) => {
  expect(run('query', `SELECT count(*) FROM br.obitos WHERE ${where}`)).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(advice),
  })
})

test('an indicator can be described, and a dataset is cited by the years that were asked for', () => {
  expect(run('describe', 'cesareas').stdout).toMatch(/caesarean.*\n.*br\.nascimentos/)
  const { pin } = JSON.parse(run('cite', 'datasus/sim-do-cid10', '--where', 'ano=2021', '--json').stdout)
  expect(pin.map(({ path }) => path)).toEqual([expect.stringContaining('2021')])
})

test.each([
  ['causa_materna=Materna', 'view.no-label'],
  ['idade_anos=0-1.000', 'tab.not-a-number'],
])('%s is refused, and not read as something else', async (where, id) => {
  await expect(tab({ where: ['ano=2022', where] })).rejects.toMatchObject({ id })
})

test('a yes or a no is read in either language', async () => {
  const totals = []
  for (const word of ['Sim', 'não', 'false', 'sim,nao'])
    totals.push(...(await tab({ where: ['ano=2022', 'uf=AC', `causa_materna=${word}`] })).total)
  expect(totals).toEqual([0, 5, 5, 5])
})

test.each([
  [{ where: ['ano=2022', 'uf=AC,SP'] }, '2022 (SP)'],
  [{ where: ['ano=2020-2022'] }, '2020'],
  [{ where: ['ano=2020-2022'], rows: 'uf' }, '2020'],
  [{ where: ['uf=AC,RR', 'ano>2000'], rows: 'uf' }, '2021 (RR)'],
  [{ where: ['data=2020-2022', 'uf=RR'] }, '2020 (RR), 2021 (RR)'],
  [{ where: ['ano=2022', 'uf=AC,SP'], rows: 'uf_ocorrencia' }, '2022 (SP)'],
  [{ where: ['ano=2022', 'regiao=Norte'] }, '2022 (RO AM PA AP TO)'],
  [{ where: ['ano=2022'], rows: 'regiao' }, '2022 (RO AM PA AP TO)'],
])('a figure that would be a part of what was asked for is refused: %j', async (options, cells) => {
  await expect(tab(options)).rejects.toThrow(`nothing of ${cells}, so`)
})

test.each([
  [{ where: ['ano=2022', 'uf=AC,SP'], rows: 'uf' }, '2022 (SP)', 5],
  [{ where: ['ano=2022', 'uf=SP,RJ'], rows: 'uf' }, '2022 (RJ SP)', null],
  [{ where: ['ano=2022', 'uf=AC SP'], rows: 'uf sexo' }, '2022 (SP)', 5],
  [{ where: ['ano=2021 2022', 'uf=AC'] }, undefined, 6],
  [{ where: ['ano=2020-2022'], columns: 'ano' }, '2020', 1],
  [{ where: ['ano=2022'], rows: 'regiao,municipio' }, '2022 (RO AM PA AP TO)', 6],
  [{ where: ['uf=SP'] }, '1995 (SP), 2021 (SP), 2022 (SP)', null],
  [{ where: ['ano=2021-2022', 'uf=AC'] }, undefined, 6],
  [{ where: ['uf=RR'] }, undefined, 1],
  [{ where: ['ano=2022', 'uf!=RR'] }, undefined, 5],
  [{ where: ['ano>=2021'] }, undefined, 7],
])('a table names the years and states that have no figure: %j', async (options, cells, first) => {
  const { warnings, total } = await tab(options)
  expect(warnings.flatMap((text) => /no file of (.*), so/.exec(text)?.[1] ?? [])).toEqual(cells ? [cells] : [])
  expect(total[0]).toBe(first)
})

test('a municipality has an empty cell in a year without its state', async () => {
  const { rows } = await tab({ rows: 'municipio', columns: 'ano', where: ['ano>=2021'] })
  expect(rows).toContainEqual(['Boa Vista', null, 1])
  expect(rows).toContainEqual(['Rio Branco', 1, 4])
})

test('a category with no subdivisions is found however a range or a list spells it', async () => {
  const own = await lakeOf({
    'DOAC2022.dbc': deaths(...['I10', 'I10', 'I110', 'C61', 'C500'].map((cid) => `01012022 450 2 120040 ${cid}`)),
  })
  const count = async (cid) => (await tabulate('br.obitos', { ...own, where: [`cid=${cid}`] })).total[0]
  for (const cid of ['I10.0-I15.9', 'I100-I159', 'I10X,I110', 'I10X-I15']) expect(await count(cid), cid).toBe(3)
  expect(await count('C50.0-C50.4')).toBe(1)
  expect(await count('C50.9')).toBe(0)
  await expect(count('C61.0,C50.0')).rejects.toThrow('Write C61')
})

test('a code of another length is not lost in a list', async () => {
  const table = (where) => tabulate('datasus/sim-do-cid10', { ...lake, where: ['ano=2022', where] })
  await expect(table('codmunres=1400100,120040')).rejects.toThrow('Write 140010')
  await expect(table('idade=450,20')).rejects.toThrow('"20"')
  expect((await table('codmunres=120040,120001')).total).toEqual([4])
})

test('a comma among fractions is never taken for a list, and a year that is still being billed says so', async () => {
  const bills = (...rows) =>
    dbc(
      'IDENT:C1 MUNIC_MOV:C6 DT_INTER:C8 MUNIC_RES:C6 VAL_TOT:N9,2',
      ...rows.map((row) => ['1', '120040', ...row.split(' ')]),
    )
  const december = { 'RDAC2212.dbc': bills('20221201 120040 50.00', '20221202 130260 150.00') }
  const own = await lakeOf(december)
  const table = (...where) => tabulate('br.aih', { ...own, where })
  await expect(table('val_tot=100,50-200,50')).rejects.toMatchObject({ id: 'tab.comma-or-list' })
  expect(await table("val_tot='100,50-200,50'")).toMatchObject({ total: [1], warnings: [] })
  expect((await table('val_tot=50, 150')).total).toEqual([2])
  expect((await table('ano=2022', 'mes=12')).warnings).toEqual([expect.stringContaining('last months of 2022')])
  expect((await table('uf=AC')).warnings).toContainEqual(expect.stringContaining('providers of 2022 (AC)'))
  // Amazonas has no file of its own, and would show only the one who travelled.
  expect((await table('uf=AM')).total).toEqual([null])
  expect((await tabulate('br.aih', { ...own, rows: 'uf' })).rows).toEqual([['AC', 1]])
  expect((await table('uf=AM', 'uf_ocorrencia=AC')).total).toEqual([1])
  expect((await table('uf_ocorrencia=AM')).total).toEqual([null])
  const later = ['01', '02', '03'].map((month) => [`RDAC23${month}.dbc`, bills('20221231 120040 1.00')])
  const whole = await lakeOf({ ...december, ...Object.fromEntries(later) })
  expect(await tabulate('br.aih', { ...whole, where: ['data=2022-12'] })).toMatchObject({ total: [5], warnings: [] })
})

test('a region or a date with no file has empty cells, and not zeros', async () => {
  const { rows } = await tab({ rows: 'regiao', where: ['ano=2022', 'uf=AC,RR,PR'], allRows: true })
  expect(Object.fromEntries(rows)).toMatchObject({ Norte: 6, Sul: null })
  expect((await tab({ where: ['data=2020'] })).total).toEqual([null])
})

test('a number that stands for unknown is in no sum, mean or range of a dataset', async () => {
  const total = async (options) => (await tabulate('datasus/sinasc-dn', { ...lake, ...options })).total
  expect(await total({ measure: 'media(peso)' })).toEqual([7999 / 3])
  expect(await total({ where: ['peso>=3000'] })).toEqual([1])
  expect(await total({ where: ['peso=9999'] })).toEqual([1])
})

test('rounds, versions, periods and stocks of a dataset are not added to each other', async () => {
  const csv = (...lines) => Buffer.from(`${lines.join('\n').replaceAll(' ', ';')}\n`, 'latin1')
  const member = (name, ...lines) => zipOf({ [name]: csv(...lines) })
  const schools = (year, ...lines) =>
    member(
      `dados/microdados_ed_basica_${year}.csv`,
      'NU_ANO_CENSO CO_ENTIDADE QT_DESKTOP_ALUNO',
      ...lines.map((line) => `${year} ${line}`),
    )
  const own = await lakeOf({
    'consulta_cand_2024.zip': member(
      'consulta_cand_2024_AC.csv',
      'ANO_ELEICAO NR_TURNO SQ_CANDIDATO DS_SIT_TOT_TURNO',
      ...['2024 1 1 SEGUNDO', '2024 2 1 ELEITO', '2024 1 2 ELEITO'],
    ),
    'votacao_candidato_munzona_2024.zip': member(
      'votacao_candidato_munzona_2024_AC.csv',
      'ANO_ELEICAO NR_TURNO CD_CARGO NM_CANDIDATO QT_VOTOS_NOMINAIS',
      ...['2024 1 11 A 10', '2024 1 11 B 5', '2024 2 11 A 12', '2024 1 13 C 7'],
    ),
    'itr_cia_aberta_2024.zip': member(
      'itr_cia_aberta_DRE_con_2024.csv',
      'CNPJ_CIA GRUPO_DFP CD_CONTA DT_REFER DT_FIM_EXERC DT_INI_EXERC VERSAO VL_CONTA',
      ...['a 2024-04-01 1 10', 'a 2024-01-01 1 25', 'b 2024-04-01 1 3', 'b 2024-04-01 2 4'].map((line) =>
        line.replace(' ', ' DRE 3.01 2024-06-30 2024-06-30 '),
      ),
    ),
    'microdados_censo_escolar_2023.zip': schools(2023, '1 3'),
    'microdados_censo_escolar_2024.zip': schools(2024, '1 4', '2 88888', '3 8'),
    'estoque-do-tesouro-direto.csv': csv(
      'Tipo_Titulo Vencimento_do_Titulo Mes_Estoque PU Quantidade Valor_Estoque',
      ...['A 01/01/2030 01/2024 2 1 2', 'A 01/01/2030 02/2024 3 1 3'],
    ),
  })
  const total = (name, measure, where, more) =>
    tabulate(name, { ...own, measure, where, ...more }).then(
      ({ total }) => total,
      ({ params }) => params.name,
    )

  expect(await total('tse/candidatos')).toBe('nr_turno')
  expect(await total('tse/candidatos', [], ['ds_sit_tot_turno=ELEITO'])).toEqual([2])
  expect(await total('tse/candidatos', [], [], { rows: 'ds_sit_tot_turno' })).toEqual([null])
  const votes = (where, more) => total('tse/votacao-munzona', 'qt_votos_nominais', where, more)
  expect(await votes([], { rows: 'nm_candidato' })).toBe('nr_turno')
  expect(await votes(['nr_turno=1'])).toBe('cd_cargo')
  expect(await votes(['cd_cargo=11'], { rows: 'nm_candidato', columns: 'nr_turno' })).toEqual([15, 12])
  expect(await total('cvm/cia-itr-dre-con', 'vl_conta', ['cnpj_cia=b'])).toBe('versao')
  expect(await total('cvm/cia-itr-dre-con', 'vl_conta', ['cnpj_cia=a'])).toBe('dt_ini_exerc')
  expect(await total('inep/censo-escolar-ed-basica', 'qt_desktop_aluno')).toBe('ano')
  expect(
    await total('inep/censo-escolar-ed-basica', ['qt_desktop_aluno', 'media(qt_desktop_aluno)'], ['ano=2024']),
  ).toEqual([12, 6])
  expect(await total('tesouro-direto/estoque-do-tesouro-direto', 'valor_estoque')).toBe('mes_estoque')
  expect(await total('tesouro-direto/estoque-do-tesouro-direto', 'valor_estoque', ['mes_estoque=2024-02'])).toEqual([3])
})
