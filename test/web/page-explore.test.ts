// Tables, charts and maps that are asked for by a form.
import { execFileSync, execSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ingest, tabulate } from '../../dist/index.js'
import { deaths, lakeOf, MUNICIPALITIES, population } from '../support/health.js'
import { python, samples, testWith } from '../support/outside.js'
import { expectAccessible, opened, served, soon } from '../support/page.js'
import { dbc } from '../support/sources.js'

const read = (path) => readFileSync(join(samples, path))

testWith(
  'chromium',
  'samples',
  'python',
)("a table of DATASUS's own variables is TabWin's, on screen and saved", async () => {
  const ui = await served({ LAGOA_LANG: 'pt' })
  await lakeOf(
    {
      'RDAC2401.dbf': read('more-raw/datasus/sih-rd/202401/sih-rd_202401-ac.dbf'),
      'TAB_SIH.zip': read('more-raw/datasus/_auxiliar/sih/TAB_SIH.zip'),
    },
    ui.root,
  )
  const golden = (id) => JSON.parse(read('tabwin/golden.json')).tables.find((table) => table.id === id)
  const lines = (rows) => rows.map((row) => row.map((cell) => cell.toLocaleString('pt-BR').trim()).join('|'))
  const page = await opened(ui, 'explore', { viewport: { width: 360, height: 800 }, colorScheme: 'dark' })
  await page.follow('Internações hospitalares (AIH reduzida)')
  await page.getByText('Mais opções').click()
  await page.tick('Mostrar linhas zeradas')
  await page.choose('Não classificados', 'Ignorar')
  const [crossed, filtered] = [golden('G002'), golden('G004')]
  await page.choose('Linhas', crossed.row)
  await page.choose('Colunas', crossed.column)
  const withTotals = crossed.rows.map(([label, ...cells]) => [label, ...cells, cells.reduce((a, b) => a + b)])
  await soon(() => page.rowsOf('Tabela')).toEqual(lines(withTotals))
  await expectAccessible(page)

  const script =
    'import json, sys, openpyxl; print(json.dumps(list(openpyxl.load_workbook(open(sys.argv[1], "rb")).active.values)))'
  const saved = JSON.parse(execFileSync(python, ['-c', script, (await page.saved('Salvar para Excel')).path]))
  expect(saved.slice(withTotals.length + 3).map(([note]) => note)).toContainEqual(
    expect.stringMatching(/^Fonte: .*DATASUS/),
  )
  expect(saved.slice(0, withTotals.length + 2)).toEqual([
    [crossed.row, ...crossed.columns, 'Total'],
    ...withTotals,
    ['Total', ...crossed.total, 4315],
  ])

  await page.choose('Colunas', '—')
  await page.choose('Adicionar filtro', filtered.filters[0].variable)
  await page.tick(filtered.filters[0].categories[0])
  await soon(() => page.rowsOf('Tabela')).toEqual(lines(filtered.rows))
  await page.pick('Gráfico')
  await page.sees('Caráter atendimento: 01 Eletivo')
  await expectAccessible(page)
})

testWith('chromium')("a table's order is in its address, and stays with its column", async () => {
  const ui = await served()
  await ingest([ui.put('t.csv', 'uf;grupo;n\nAC;b;5\nRJ;b;9\nSP;b;1\nSP;a;20\n')], { lakeDir: ui.lakeDir })
  const page = await opened(ui, 'explore?subject=bronze/t&rows=uf&columns=grupo&measure=n')
  const states = () => soon(async () => (await page.rowsOf('Table')).map((row) => row.split('|')[0]).join())
  await page.push('b')
  await states().toBe('RJ,AC,SP')
  await page.push('b')
  await page.reload()
  await states().toBe('SP,AC,RJ')
  await page.goto(`${page.url()}&where=grupo%3Db`)
  await soon(() => page.getByRole('button', { name: 'a', exact: true }).count()).toBe(0)
  await states().toBe('SP,AC,RJ')
  await page.push('b')
  await states().toBe('AC,RJ,SP')
  expect(page.url()).not.toContain('sort')
})

test('zero is told from no data in tables, lines and maps, and each answer says what it lacks', async () => {
  const ui = await served()
  const many = Array.from({ length: 25 }, () => '01032019 450 1 120040 I219')
  await lakeOf(
    {
      'DOAC2019.dbc': deaths(...many, '01012019 450 2 120000 I219'),
      'DOAC2021.dbc': deaths('01012021 450 2 120001 C509', '01012021 450 2 330455 C509'),
      'DORR2021.dbc': deaths('01012021 450 1 140010 C509'),
      'POPSBR19.zip': population(2019, { 1200401: 10, 1200013: 1 }),
      'municipios.json': MUNICIPALITIES,
    },
    ui.root,
  )
  const ask = async (question) => {
    const { result, failure } = await ui.job('answer', { subject: 'br.obitos', ...question })
    expect(failure).toBeUndefined()
    return result
  }
  const said = (messages) => messages.map(({ message }) => message)

  const byYear = await ask({ rows: ['uf'], columns: 'ano' })
  expect(byYear.table.rows).toEqual([
    ['AC', 26, 1, 27],
    ['RR', null, 1, 1],
    ['RJ', null, 1, 1],
  ])
  expect((await tabulate('br.obitos', { lakeDir: ui.lakeDir, rows: 'uf', columns: 'ano' })).rows[1]).toEqual([
    'RR',
    null,
    1,
  ])
  expect(byYear.charts[0]).toMatchObject({ type: 'line', categories: ['2019', '2020', '2021'] })
  expect(byYear.charts[0].series[0]).toMatchObject({ name: 'AC', values: [26, null, 1] })
  expect([said(byYear.coverage), said(byYear.gaps)]).toEqual([
    ['2019: AC', '2021: AC and RR'],
    [
      '2020: the lake has no file',
      '2019: the lake has only the files of AC',
      '2021: the lake has only the files of AC and RR',
    ],
  ])
  expect(byYear.map.layers.map(({ name, zeroIn, places }) => [name.message, zeroIn, Object.keys(places)])).toEqual([
    ['2019', ['12'], ['12']],
    ['2021', ['12', '14'], ['12', '14']],
  ])
  expect(said(byYear.map.layers[1].notes)).toEqual([expect.stringMatching(/lacks the files of their states: RJ/)])

  const elsewhere = await ask({ filters: [{ name: 'uf', operator: '=', value: 'SP' }] })
  expect(elsewhere.table.rows).toEqual([['Total', null]])
  const threeYears = [{ name: 'ano', operator: '=', value: '2019-2021' }]
  const partial = await ui.job('answer', { subject: 'br.obitos', rows: ['sexo'], filters: threeYears })
  expect(partial.failure.message).toContain('nothing of 2020')
  expect((await ask({ rows: ['ano'], filters: threeYears })).table.rows).toHaveLength(2)

  const in2019 = [{ name: 'ano', operator: '=', value: '2019' }]
  const months = await ask({ rows: ['ano', 'mes'], filters: in2019 })
  expect([months.charts[0].categories, months.charts[0].series[0].values]).toEqual([
    ['2019-01', '2019-02', '2019-03'],
    [1, 0, 25],
  ])
  const unasked = await ask({ rows: ['ano', 'mes'], filters: [...in2019, { name: 'mes', operator: '!=', value: '2' }] })
  expect(unasked.charts[0].series[0].values).toEqual([1, null, 25])

  const [counts] = (await ask({ rows: ['municipio'], filters: in2019 })).map.layers
  expect(counts).toMatchObject({ zeroIn: ['12'], places: { 120040: { value: 25, class: 0 } } })
  expect(said(counts.notes)).toEqual([expect.stringContaining('Município ignorado/AC')])
  const [rates] = (await ask({ indicator: 'mortalidade-geral', rows: ['municipio'] })).map.layers
  expect([rates.zeroIn, rates.places]).toEqual([
    [],
    { 120001: { value: 0, isFew: true }, 120040: { value: expect.closeTo(25 / 1.62), isFew: false, class: 0 } },
  ])
  const { values } = (await ui.job('values', { question: { subject: 'br.obitos' }, name: 'municipio', search: 'ACRE' }))
    .result
  expect(values).toEqual([{ value: '1200013', label: 'Acrelândia/AC' }])
})

test('a disease without its file, a year that only late rows have, and blanks are no zeros', async () => {
  const ui = await served()
  const notified = (day) => dbc('ID_AGRAVO:C4 DT_NOTIFIC:D8 SG_UF:C2', ['A90', day, '12'])
  const files = {
    'DENGBR19.dbc': notified('20190301'),
    'ZIKABR20.dbc': notified('20200301'),
    'RDAC2401.dbc': dbc(
      'UF_ZI:C6 ANO_CMPT:C4 MES_CMPT:C2 IDENT:C1 DT_INTER:C8',
      ...['20231230', '20240102'].map((day) => ['120000', '2024', '01', '1', day]),
    ),
  }
  await lakeOf(files, ui.root)
  await ingest([ui.put('t.csv', 'uf;grupo;valor\nAC;Ana;\nRJ;ANA;0\nSP;Ana;5\nSP;ANA;2\n')], { lakeDir: ui.lakeDir })
  const ask = async (subject, question) => (await ui.job('answer', { subject, ...question })).result

  expect((await ask('br.notificacoes', { rows: ['ano'], columns: 'agravo' })).table.rows).toEqual([
    [2019, 1, null, 1],
    [2020, null, 1, 1],
  ])
  const admissions = await ask('br.internacoes', { rows: ['ano'] })
  expect(admissions.warnings).toContainEqual(expect.stringContaining('no file of 2023'))
  expect(admissions.charts[0].series[0].values).toEqual([null, 1])
  const sums = { rows: ['uf'], measures: ['valor'] }
  expect((await ask('bronze/t', sums)).table.rows.map(([, sum]) => sum)).toEqual([null, 0, 7])
  const ticked = await ask('bronze/t', { ...sums, filters: [{ name: 'grupo', operator: '=', value: 'Ana' }] })
  expect(ticked.table.total).toEqual(['Total', 5])
})

test("a user's own values are filtered as they are, by the page and by the command that it shows", async () => {
  const ui = await served()
  const names = ['Silva, Ana', 'Ana', "d'Ávila $HOME `x`", '"a"', '=1']
  const lines = names.map((name, at) => `"${name.replaceAll('"', '""')}";SP;${2 ** at}`)
  await ingest([ui.put('t.csv', `nome;uf;n\n${lines.join('\n')}\n`)], { lakeDir: ui.lakeDir })
  for (const [at, value] of names.entries()) {
    const question = {
      subject: 'bronze/t',
      rows: ['uf'],
      measures: ['n'],
      filters: [{ name: 'nome', operator: '=', value }],
    }
    const { table, map, command } = (await ui.job('answer', question)).result
    expect([table.rows, map.layers[0].zeroIn], value).toEqual([[['SP', 2 ** at]], []])
    if (at % 2 === 0) {
      const { launcher } = (await ui.job('place')).result
      expect(JSON.parse(execSync(`${command.replace('lagoa', launcher)} --json`)).total, command).toEqual([2 ** at])
    }
  }
})
