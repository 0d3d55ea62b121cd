import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { datasetLock, ingest } from '../../dist/index.js'
import { python, testWith } from '../support/outside.js'
import { expectAccessible, opened, served, soon, testInBrowser } from '../support/page.js'
import { start } from '../support/syncs.js'
import { filesUnder, put, tempDir } from '../support/workspace.js'
import { duck, sha256 } from '../support/writing.js'

const SIH = 'lake?table=datasus/sih-rd'

async function withAdmissions(route, options = {}, env = {}) {
  const ui = await served(env)
  await ui.buildAdmissions()
  return [ui, await opened(ui, route, options)]
}

testInBrowser('a dataset shows its gaps, the column that emptied, its schema, rows, origins and rejects', async () => {
  const [ui, page] = await withAdmissions('lake')
  await soon(() => page.rowsOf('datasus')).toEqual([
    expect.stringMatching(/^sih-rd\s+Hospital admissions \(AIH\)\|datasus_sih_rd\|344\|[\d.]+ kB$/),
  ])
  await page.getByRole('link', { name: 'sih-rd' }).click()
  await page.sees('3 gaps')
  const gaps = await page.locator('td.gap').evaluateAll((cells) => cells.map(({ title }) => title))
  expect(gaps).toEqual(['AC · 2024-03 · 0 rows', 'AC · 2024-04 · 0 rows', 'SP · 2024-03 · 0 rows'])
  expect((await page.rowsOf('Nulls over time'))[0]).toContain('diag_secun empty in 2024-04')
  await page.getByRole('region', { name: 'Nulls over time' }).press('ArrowRight')
  await page.sees('diag_secun · 2024-01 · 25% null')

  await page.sees('0 rows rejected, 2 values made null')
  await page.tab('Columns')
  await soon(() => page.rowsOf('Columns')).toEqual(
    expect.arrayContaining(['dt_inter|date|Date of admission', 'ano|int partition']),
  )
  await page.tab('Preview')
  await soon(() => page.rowsOf('Rows')).toContain('J189|I10|2024-01-15|200.50|ac|sih-rd_202401-ac|2024|01')
  await page.tab('Provenance')
  const name = 'sih-rd_202405-ac@20250301.dbc'
  const hash = sha256(readFileSync(join(ui.inputDir, 'datasus/sih-rd/202405', name)))
  await page.field('File, address or hash').fill(hash.slice(0, 12))
  await soon(() => page.rowsOf('Origins')).toEqual([
    expect.stringMatching(new RegExp(`^${name}.*\\|8\\|generated:${name}.*\\|${hash}$`, 's')),
  ])
  await page.tab('Rejects')
  await soon(() => page.rowsOf('Losses by file')).toEqual(
    ['ac', 'sp'].map((uf) => `sih-rd_202402-${uf}@20250301.dbc|0|val_tot: 1`),
  )
  expect((await page.rowsOf('Examples of rejects'))[0]).toMatch(/\|1\|val_tot\|.*\|\*{4}$/)
})

test('a scan of the rows gives the same map as the footers, and a table with no partitions gets one too', async () => {
  const ui = await served()
  await ui.buildAdmissions()
  const map = async (args) => (await ui.job('coverage', args)).result
  const { axes, ...fromFooters } = await map({ name: 'datasus/sih-rd' })
  expect(axes).toEqual({ period: 'ano', state: 'uf' })
  expect(await map({ name: 'datasus/sih-rd', period: 'dt_inter' })).toMatchObject(fromFooters)

  await ingest([ui.put('v.csv', 'dia;sigla_uf;n\n31/12/2023;sp;1\n01/02/2024;SP;2\n;;4\n')], { lakeDir: ui.lakeDir })
  expect(await map({ name: 'bronze/v' })).toMatchObject({
    periods: ['2023-12', '2024-01', '2024-02', ''],
    states: [
      { state: 'SP', rows: [1, 0, 1, 0] },
      { state: '', rows: [0, 0, 0, 1] },
    ],
  })
})

testWith('chromium', 'python')('the snippets open the same rows in DuckDB and Python', async () => {
  const ui = await served()
  await ingest([ui.put('v.csv', 'uf;n\nSP;1\nAC;2\n')], { lakeDir: ui.lakeDir, partitionBy: ['uf'] })
  const page = await opened(ui, 'lake?table=bronze/v&tab=code', { permissions: ['clipboard-read', 'clipboard-write'] })
  async function copied(name) {
    await page.getByRole('region', { name, exact: true }).getByRole('button').click()
    return page.evaluate(() => navigator.clipboard.readText())
  }
  expect((await duck(await copied('DuckDB'))).sort()).toEqual([
    ['1', 'SP'],
    ['2', 'AC'],
  ])
  const printed = execFileSync(python, ['-c', `${await copied('Python')}\nprint(sorted(rows.fetchall()))`], {
    encoding: 'utf8',
  })
  expect(printed).toContain("[(1, 'SP'), (2, 'AC')]")
  expect(await copied('R')).toContain(ui.lakeDir)
})

testInBrowser('the editor completes datasets and columns, and the result is paged, drawn and exported', async () => {
  const [ui, page] = await withAdmissions('query')
  await page.getByRole('link', { name: 'datasus_sih_rd' }).waitFor()
  const editor = page.getByRole('textbox', { name: 'SQL' })
  for (const [typed, offered] of [
    ['FROM datasus_s', 'datasus_sih_rd'],
    [' SELECT uf, val_t', 'val_tot'],
  ]) {
    await editor.pressSequentially(typed)
    await page.getByRole('option', { name: offered }).click()
  }
  expect(await editor.innerText()).toBe('FROM datasus_sih_rd SELECT uf, val_tot')
  await page.push('Run')
  await page.sees('1–100 of 344')

  await page.query("SELECT range AS n, '=1+1' AS texto FROM range(25000)")
  await page.sees('The first 10,000 rows')
  await page.getByRole('region', { name: 'Rows' }).evaluate((grid) => grid.scrollTo(0, 900))
  await page.push('Next')
  expect(await page.getByRole('region', { name: 'Rows' }).evaluate((grid) => grid.scrollTop)).toBe(0)
  expect((await page.rowsOf('Rows'))[0]).toBe('100|=1+1')
  await page.field('Format').selectOption('csv')
  const [download] = await Promise.all([page.waitForEvent('download'), page.push('Export')])
  const lines = readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\n')
  expect([download.suggestedFilename(), lines.length, lines.at(-1)]).toEqual(['lagoa.csv', 25_001, "24999,'=1+1"])
  await soon(() => filesUnder(ui.scratchDir).filter((name) => name.endsWith('.csv'))).toEqual([])
  await page.pick('Bars')
  await page.sees('Group them in the query')

  await page.query("FROM (VALUES (2022, 'a', 1), (1997, 'a', 2), (2009, 'b', 3), (1997, 'b', 4)) AS t(ano, kind, n)")
  await page.pick('Lines')
  const picture = page.getByRole('img', { name: 'n by ano' })
  expect(await picture.locator('circle title').allTextContents()).toEqual([
    '1997 · a: 2',
    '2022 · a: 1',
    '1997 · b: 4',
    '2009 · b: 3',
  ])

  await editor.fill('')
  await editor.pressSequentially('SELECT 1 AS tota')
  await page.getByRole('option').first().waitFor()
  await editor.pressSequentially('l\nFROM br.inter')
  await page.getByRole('option', { name: 'internacoes' }).waitFor()
  await page.waitForTimeout(200)
  await editor.press('Tab')
  expect(await editor.innerText()).toBe('SELECT 1 AS total\nFROM br.internacoes')
  await editor.fill('')
  await editor.pressSequentially('icsa')
  await page.getByRole('option', { name: 'icsap' }).click()
  await soon(() => editor.innerText()).toMatch(/^WITH events AS/)
  await ingest([ui.put('r.csv', 'natural\n1\n')], { lakeDir: ui.lakeDir })
  await page.reload()
  await editor.fill('')
  await page.getByRole('link', { name: 'bronze_r' }).waitFor()
  await editor.pressSequentially('FROM bronze_r SELECT natu')
  await page.getByRole('option', { name: /natural.*bronze_r/ }).click()
  expect(await editor.innerText()).toBe('FROM bronze_r SELECT "natural"')

  await page.query('FROM datasus_sih')
  await page.sees('datasus_sih_rd?')
})

test("an export has the grid's rows, of any type, even where the query would give others", async () => {
  const ui = await served()
  await ui.buildAdmissions()
  async function exported(sql, format) {
    const { rows, columns, kept: id } = (await ui.job('query', { sql })).result
    const { file } = (await ui.job('export', { sql, format, kept: { id, names: columns.map(({ name }) => name) } }))
      .result
    return { rows, content: Buffer.from(await (await fetch(`${ui.url}exports/${file}`)).arrayBuffer()) }
  }
  const typed = `1.50 AS a, [1, NULL] AS "A", MAP {'k': DATE '2024-01-31'} AS m, {'x y': 'a'::BLOB} AS s, NULL AS z, INTERVAL 1 DAY AS i,
    'b'::ENUM('a', 'b') AS e, '{}'::JSON AS j, sum(1) OVER () AS h, uuid() AS u, 'x' COLLATE NOCASE AS c`
  const { rows, content } = await exported(`SELECT random() AS r, ${typed} FROM range(1e5::INT) LIMIT 12000`, 'json')
  const lines = JSON.parse(String(content)).map(Object.values)
  expect([rows.length, lines.length, lines.slice(0, 10_000)]).toEqual([10_000, 12_000, rows])
  const few = await exported('SELECT random() AS r', 'parquet')
  expect((await duck(`FROM '${put(ui.root, 'r.parquet', few.content)}'`)).map(Number)).toEqual(few.rows[0])
})

test('one damaged Parquet hides nothing of the others, and coverage goes by the event and by abbreviations', async () => {
  const ui = await served()
  await ui.buildAdmissions()
  put(ui.lakeDir, 'datasus/sih-rd/ano=2024/mes=01/sih-rd_202401.parquet', 'cut')
  const of = async (job) => (await ui.job(job, { name: 'datasus/sih-rd' })).result
  expect([(await of('coverage')).periods[0], (await of('origins')).total]).toEqual(['2024-02', 5])
  expect((await of('columns')).map(({ name }) => name)).toContain('val_tot')
  expect((await ui.job('query', { sql: await of('first-rows') })).result.rows).toHaveLength(88)
  await ingest(
    [ui.put('t.csv', 'data_vencimento;data_base;uf\n01/01/2045;02/01/2024;11\n01/01/2030;02/02/2024;12\n')],
    { lakeDir: ui.lakeDir },
  )
  const { periods, states } = (await ui.job('coverage', { name: 'bronze/t' })).result
  expect([periods, states.map(({ state }) => state)]).toEqual([
    ['2024-01', '2024-02'],
    ['AC', 'RO'],
  ])
})

test('on a desktop the browser is opened, at an address that works once', async () => {
  const browser = put(tempDir(), 'browser', '#!/bin/sh\nprintf %s "$1" > "$0.url"\n')
  chmodSync(browser, 0o755)
  const ui = await served({
    DISPLAY: ':99',
    BROWSER: browser,
    ...Object.fromEntries(
      ['CONFIG_HOME', 'CONFIG_DIRS', 'DATA_DIRS'].map((name) => [`XDG_${name}`, `${browser}.none`]),
    ),
    XDG_CURRENT_DESKTOP: 'X-Generic',
    SSH_CONNECTION: '',
  })
  await soon(() => (existsSync(`${browser}.url`) ? readFileSync(`${browser}.url`, 'utf8') : '')).toMatch(/^http/)
  const url = readFileSync(`${browser}.url`, 'utf8')
  expect([url === ui.url, (await fetch(url)).url, (await fetch(url)).status]).toEqual([false, ui.url, 401])
})

testInBrowser('other screens work during an endless query, which can be cancelled', async () => {
  const [, page] = await withAdmissions('query')
  await page.query('SELECT sum(hash(range)) FROM range(1e15::BIGINT)')
  await page.sees('Running…')
  await page.getByRole('link', { name: 'Lake' }).click()
  await page.sees('344')
  await page.getByRole('link', { name: 'Query' }).click()
  await page.push('Cancel')
  await page.sees('Cancelled.')
  await page.query('SELECT 42')
  await soon(() => page.rowsOf('Rows')).toEqual(['42'])
})

testInBrowser("health shows a build as it runs, and a finding's command repairs it", async () => {
  const [ui, page] = await withAdmissions('health')
  await page.sees('No findings.')
  const datasetDir = join(ui.lakeDir, 'datasus/sih-rd')
  put(datasetDir, 'ano=2024/mes=01/sih-rd_202401.parquet', 'cut')
  await page.push('Full audit')
  const command = await page.getByRole('article').filter({ hasText: 'Damaged Parquet' }).locator('pre').innerText()

  const build = await datasetLock(datasetDir, async () => {
    const started = start(command.split(' ').slice(2))
    await page.sees(/^datasus\/sih-rd: (converting|checking)/)
    await page.sees('The audit starts when the build ends.')
    return started
  })
  expect((await build.done).status).toBe(0)
  await page.sees('No findings.')
  expect(await page.rowsOf('Builds')).toEqual([
    expect.stringContaining('|finished|1|7|0|0'),
    expect.stringContaining('|finished|1|7|0|0'),
  ])
  expect(readdirSync(join(ui.lakeDir, '.build'))).toHaveLength(2)
})

testInBrowser('an empty lake and a stopped server both say what to do', async () => {
  const ui = await served()
  const page = await opened(ui, 'lake')
  await page.sees('This lake has no data yet.')
  await page.getByRole('link', { name: 'Query' }).click()
  await page.getByRole('link', { name: 'Bring a file of yours' }).waitFor()
  await page.getByRole('link', { name: 'Health' }).click()
  await page.sees(`lake build --input ${ui.inputDir} --lake ${ui.lakeDir}`)
  expect(await ui.stop()).toBe(0)
  await page.sees('Run lagoa ui again')
  expect(readdirSync(ui.scratchDir)).toEqual([])
})

testInBrowser('it speaks Portuguese, follows the dark setting, and works by keyboard alone', async () => {
  const [ui, page] = await withAdmissions('lake', { locale: 'pt-BR', colorScheme: 'dark' }, { LAGOA_LANG: '' })
  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)
  async function tabTo(text) {
    for (let presses = 0; presses < 30; presses++) {
      await page.keyboard.press('Tab')
      if (
        await page.evaluate(
          (wanted) => [document.activeElement.textContent, document.activeElement.ariaLabel].includes(wanted),
          text,
        )
      )
        return
    }
    throw new Error(`Tab does not reach ${text}`)
  }
  await page.sees('344 linhas')
  expect(await background()).toBe('rgb(15, 22, 25)')
  await tabTo('Claro ou escuro')
  await page.keyboard.press('Enter')
  expect(await background()).toBe('rgb(244, 247, 248)')
  await tabTo('sih-rd')
  await page.keyboard.press('Enter')
  await page.sees('3 lacunas')
  await tabTo('Cobertura')
  await page.keyboard.press('ArrowRight')
  await page.sees('partição')
  await tabTo('Consulta')
  await page.keyboard.press('Enter')
  await tabTo('SQL')
  await page.keyboard.type('SELECT 7 ')
  await tabTo('Executar')
  await page.keyboard.press('Enter')
  await soon(() => page.rowsOf('Linhas')).toEqual(['7'])

  await page.query('FROM datasus_sih_rb')
  await page.sees('Você quis dizer datasus_sih_rd')

  await page.goto(`${ui.url}#builder`)
  await page.drop('a.csv', 'n;v\n1;a\n')
  await page.tab('Schema cast')
  await page.sees('números inteiros')
  ui.put('p.yaml', 'version: 1\nsource: { files: a.csv, raed: {} }\nlakehouse_writer: { dataset: t }\n')
  page.once('dialog', (dialog) => dialog.accept())
  await page.push('Abrir…')
  await page.getByRole('button', { name: 'p.yaml' }).click()
  await page.sees('Linha 2: source tem a chave desconhecida "raed"')
  await page.sees('Você quis dizer read?')
  await page.getByRole('tab', { name: 'Fonte tem um erro' }).waitFor()

  put(ui.lakeDir, 'datasus/sih-rd/ano=2024/mes=01/sih-rd_202401.parquet', 'cut')
  await page.goto(`${ui.url}#health`)
  const finding = page.getByRole('article').filter({ hasText: 'Parquet corrompido' })
  expect(await finding.locator('pre').innerText()).toMatch(/^node \S+ lake build /)
  const [cause, repair] = await finding.locator('.told').allInnerTexts()
  expect(cause).toMatch(/\b(não|arquivo|rodapé)\b/)
  expect(repair).toMatch(/^Para converter de novo.*rode:/)
})

testInBrowser("the server's LAGOA_LANG wins over the browser's language", async () => {
  const page = await opened(await served({ LAGOA_LANG: 'pt' }), 'query')
  await page.getByRole('link', { name: 'Consulta', exact: true }).waitFor()
})

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 360],
]) {
  testInBrowser(
    `every screen passes axe, and fits ${width} pixels, in ${colorScheme}`,
    async () => {
      const [ui, page] = await withAdmissions('builder', { colorScheme, viewport: { width, height: 800 } })
      async function check(text) {
        await page.sees(text)
        await expectAccessible(page)
      }
      await page.drop('v.csv', 'id;valor;dia\n1;R$ 1,50;31/01/2024\n')
      await check('every value fits')
      for (const [tab, text] of Object.entries({
        'Schema cast': 'kept exact',
        'Quality gate': 'Add a rule',
        'Lakehouse writer': 'Layer',
      })) {
        await page.tab(tab)
        await check(text)
      }
      const screens = {
        ...{ lake: '344 rows', [SIH]: '3 gaps', [`${SIH}&tab=origins`]: 'generated:', [`${SIH}&tab=rejects`]: '****' },
        ...{
          [`${SIH}&tab=code`]: 'import duckdb',
          'query?view=datasus_sih_rd': 'J189',
          health: 'No findings.',
          catalogue: 'Civil aviation',
          'lake?view=br.aih': 'Read from',
        },
      }
      for (const [route, text] of Object.entries(screens)) {
        await page.goto(`${ui.url}#${route}`)
        await check(text)
      }
    },
    240_000,
  )
}
