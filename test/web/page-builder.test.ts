import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { parse } from 'yaml'
import { testWith } from '../support/outside.js'
import { opened, served, soon, testInBrowser } from '../support/page.js'
import { database } from '../support/postgres.js'
import { start } from '../support/syncs.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'
import { filesUnder } from '../support/workspace.js'
import { duck } from '../support/writing.js'

const SALES = Buffer.from(
  'Pedido ID;Cliente Nome;Valor;Data Pedido\r\n1001;Cliente Açaí;R$ 1.234,56;13/01/2025 09:15:00\r\n1002;;R$ 89,90;14/01/2025 14:02:31\r\n',
  'latin1',
)
const textOf = ({ workDir }, name) => readFileSync(join(workDir, name), 'utf8')
const typesIn = (page) => page.getByLabel(/^Type of /).evaluateAll((selects) => selects.map(({ value }) => value))

async function openPipeline(page, name) {
  await page.push('Open…')
  await page.getByRole('dialog').getByRole('button', { name }).click()
  await soon(() => page.field('Pipeline file').inputValue()).toBe(name)
}

testInBrowser('a sales export is dropped, typed, saved, run and found by query', async () => {
  const ui = await served()
  const page = await opened(ui, 'builder')
  await page.drop('vendas.csv', SALES)
  await page.sees('Cliente Açaí')
  await page.tab('Schema cast')
  await soon(() => typesIn(page)).toEqual(['BIGINT', 'TEXT', 'DECIMAL', 'TIMESTAMP'])
  expect((await page.rowsOf('Columns'))[2]).toMatch(/^valor.*DECIMAL\samounts, kept exact.*R\$ 1\.234,56/s)
  await page.field('Type of pedido_id').selectOption('INTEGER')
  await page.field('pedido_id may be null').uncheck()
  await page.push('Move up data_pedido')
  await page.push('Save')
  await page.sees('saved')
  expect(parse(textOf(ui, 'vendas.yaml')).schema_cast.columns).toMatchObject([
    { name: 'pedido_id', target_type: 'INTEGER', nullable: false, order: 0 },
    { name: 'cliente_nome', order: 1 },
    { name: 'data_pedido', order: 2 },
    { name: 'valor', order: 3 },
  ])
  expect(existsSync(ui.lakeDir)).toBe(false)

  await page.push('Save and run')
  await page.getByRole('link', { name: 'Query bronze_vendas' }).click()
  await soon(() => page.rowsOf('Rows')).toEqual([
    '1001|Cliente Açaí|2025-01-13T09:15:00|1,234.56',
    '1002|null|2025-01-14T14:02:31|89.90',
  ])
  await page.query('SELECT DISTINCT typeof(COLUMNS(*)) FROM bronze_vendas')
  await soon(() => page.rowsOf('Rows')).toEqual(['INTEGER|VARCHAR|TIMESTAMP|DECIMAL(18,2)'])
  const again = await start(['run', join(ui.workDir, 'vendas.yaml'), '--lake', ui.lakeDir, '--json']).done
  expect(JSON.parse(again.stdout).datasets[0].outcomes).toMatchObject([{ kind: 'skipped' }])

  await page.getByRole('link', { name: 'Builder' }).click()
  await page.tab('Source')
  await page.drop('vendas.csv', Buffer.concat([SALES, Buffer.from('1003;C;R$ 1,00;15/01/2025 00:00:00\r\n')]))
  await page.sees('3 rows from the start')
  await page.push('Save and run')
  await page.push('Replace the earlier file')
  await page.sees('takes the place of the 2 rows')
  const stored = () => duck(`SELECT count(*) FROM '${ui.lakeDir}/bronze/vendas/*.parquet'`)
  expect(await stored()).toEqual([['3']])

  await page.drop('vendas.csv', SALES.subarray(0, SALES.indexOf('1002')))
  await page.sees('1 row from the start')
  await page.push('Save and run')
  await page.push('Replace the earlier file')
  await page.sees('has 1 of the 3 rows')
  await page.push('Replace the rows anyway')
  await page.sees('takes the place of the 3 rows')
  expect(await stored()).toEqual([['1']])
})

testInBrowser(
  'the preview shows what a type, a format or a rule would lose, and the run ends with the same',
  async () => {
    const ui = await served()
    ui.put('dados/p.csv', 'id;valor;dia\n1;1,50;03/04/2024\n2;a combinar;25/04/2024\n2;3,00;05/04/2024\n')
    const page = await opened(ui, 'builder')
    await page.push('Pick from the work folder')
    await page.push('dados/')
    await page.getByRole('button', { name: 'p.csv' }).click()
    await page.tab('Schema cast')
    await page.sees('every value fits')
    await page.field('Type of valor').selectOption('DOUBLE')
    await page.field('Format of dia').fill('MM/DD/YYYY')
    await soon(() => page.locator('.misfit').allInnerTexts()).toEqual(['a combinar', '25/04/2024'])
    await page.field('Format of dia').fill('DD/MM/YYYY')
    await page.sees('1 value would fail')

    await page.tab('Quality gate')
    await page.push('Add a rule')
    await page.field('Rule').selectOption('unique')
    await page.sees('1 row would be rejected')
    await page.push('Save and run')
    const run = page.getByRole('region', { name: 'Run', exact: true })
    await soon(() => run.locator('dd').allInnerTexts()).toEqual(['3', '2', '1', '0', '1'])
    expect(await run.innerText()).toMatch(/a combinar.*unique|unique.*a combinar/s)
    expect(readdirSync(ui.workDir).sort()).toEqual(['dados', 'p.yaml'])
  },
)

testInBrowser('convert type changes one column, and a Delta writer merges', async () => {
  const ui = await served()
  const page = await opened(ui, 'builder')
  await page.drop('t.csv', 'id;n\n1;10\n2;20\n')
  await page.sees('every value fits')
  await page.tab('Schema cast')
  await page.pick('Convert type')
  await page.field('Type of n').selectOption('INTEGER')
  await page.tab('Lakehouse writer')
  await page.pick('Delta table')
  await page.field('At each run').selectOption('merge')
  await page.push('Save')
  await page.sees('delta_writer lacks key')
  await page.field('Key').fill('id')
  await page.push('Save and run')
  await page.getByRole('link', { name: 'See in the lake' }).click()
  await page.tab('Columns')
  await soon(() => page.rowsOf('Columns')).toEqual([
    'id|string',
    'n|integer',
    'checksum|string',
    'atualizado_em|timestamp',
  ])
  await page.tab('History')
  await soon(() => page.rowsOf('Versions')).toEqual([expect.stringMatching(/^0\|.*\|MERGE.*\|2\|0\|0\|Lagoa/s)])
})

testInBrowser('a file written by hand keeps its comments, and is not saved over a change made meanwhile', async () => {
  const ui = await served()
  const text = `# Vendas da loja
version: 1
source:
  files: v.csv # do ERP

schema_cast:
  columns:
    # A chave
    - { name: Pedido ID, target_type: BIGINT }
    - name: valor # em reais
      target_type: DOUBLE # por ora

lakehouse_writer: { dataset: v }
`
  ui.put('v.csv', SALES)
  ui.put('mao.yaml', text)
  const page = await opened(ui, 'builder')
  await openPipeline(page, 'mao.yaml')
  await page.tab('Schema cast')
  await page.field('Type of valor').selectOption('TEXT')
  await page.sees('R$ 89,90')
  await page.push('Save')
  await soon(() => textOf(ui, 'mao.yaml')).toBe(text.replace('DOUBLE', 'TEXT'))

  ui.put('mao.yaml', `${text}# do editor\n`)
  await page.field('Type of valor').selectOption('DECIMAL')
  await page.push('Save')
  await page.sees('was changed by something else')
  expect(textOf(ui, 'mao.yaml')).toContain('do editor')
})

testInBrowser(
  'a file with mistakes opens as text, with their lines, and the nodes return once it is mended',
  async () => {
    const ui = await served()
    const text = 'version: 1\nsource: { files: v.csv }\nquality_gate: 5\nlakehouse_writer: { dataset: v }\n'
    ui.put('torto.yaml', text)
    const page = await opened(ui, 'builder')
    await openPipeline(page, 'torto.yaml')
    await page.sees('Line 3: quality_gate')
    await page.field('Text of the pipeline').fill('source: [')
    await page.sees('The nodes cannot be drawn')
    await page.field('Text of the pipeline').fill(text.replace('quality_gate: 5\n', ''))
    await page.sees('no file matches v.csv')
  },
)

testInBrowser('a PostgreSQL query is sampled and run, and its password is saved as a variable', async () => {
  const db = await database("CREATE TABLE t AS SELECT n AS id, 'x' || n AS nome FROM generate_series(1, 3000) n")
  const address = new URL(db.url)
  address.password ||= 'segredo'
  const ui = await served()
  const page = await opened(ui, 'builder')
  await page.pick('PostgreSQL')
  await page.field('Address').fill(address.href)
  await page.getByRole('textbox', { name: 'Query' }).fill('SELECT * FROM t ORDER BY id;')
  await page.sees('set the environment variable LAGOA_PASSWORD')
  await page.tab('Schema cast')
  await page.sees('1,000 rows from the start')
  expect(await typesIn(page)).toEqual(['INTEGER', 'TEXT'])
  await page.tab('Lakehouse writer')
  await page.field('Name').fill('t')
  await page.push('Save and run')
  await page.sees('3,000')
  expect(textOf(ui, 't.yaml')).toMatch(/:\$\{LAGOA_PASSWORD\}@/)
  const stored = filesUnder(ui.root).map((path) => readFileSync(join(ui.root, path), 'latin1'))
  expect(
    [stored, ui.stderr(), await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))].join(),
  ).not.toContain(address.password)
  const run = start(['run', join(ui.workDir, 't.yaml'), '--lake', ui.lakeDir], { LAGOA_PASSWORD: address.password })
  expect((await run.done).status).toBe(0)
})

testInBrowser('a run shows its progress, and a cancelled one leaves nothing', async () => {
  const ui = await served()
  ui.put(
    'longa.yaml',
    'version: 1\nsource: { sql: "FROM range(100000000000) t(n)" }\nlakehouse_writer: { dataset: t }\n',
  )
  const page = await opened(ui, 'builder')
  await openPipeline(page, 'longa.yaml')
  await page.push('Save and run')
  await page.sees(/Reading the source|Converting/)
  await page.push('Cancel')
  await page.sees('Cancelled.')
  await soon(() => filesUnder(ui.root)).toEqual(['work/longa.yaml'])
})

testWith('strace')('a sample reads only the start of a large file', async () => {
  const ui = await served()
  const path = ui.put('big.csv', Buffer.concat([Buffer.from('id;nome\n'), Buffer.alloc(120e6, '1234;"a\nb"\n')]))
  const program = `import { ingest } from '${new URL('../../dist/index.js', import.meta.url)}'
    const { datasets: [{ outcomes }] } = await ingest([process.argv[1]], { sample: true }); console.log(outcomes[0].rows.rejected)`
  const trace = join(ui.root, 'trace')
  const tracing = ['-ff', '-qq', '-o', trace, '-P', path, '-e', 'trace=read,pread64,readv,preadv']
  const env = { ...process.env, UV_USE_IO_URING: '0' }
  expect(
    String(execFileSync('strace', [...tracing, process.execPath, '--input-type=module', '-e', program, path], { env })),
  ).toBe('0\n')
  const calls = readdirSync(ui.root)
    .filter((name) => name.startsWith('trace'))
    .map((name) => readFileSync(join(ui.root, name), 'latin1'))
  const bytes = Array.from(calls.join('').matchAll(/= (\d+)$/gm)).reduce((sum, [, count]) => sum + Number(count), 0)
  expect(bytes).toSatisfy((read) => read > 1e6 && read < 40e6)
})

const rowsIn = async ({ lakeDir }, sql = 'COLUMNS(*)::VARCHAR') =>
  duck(`SELECT ${sql} FROM '${lakeDir}/bronze/t/**/*.parquet' ORDER BY ALL`)
async function ran(page, ...buttons) {
  for (const name of ['Save and run', ...buttons]) await page.push(name)
  await page.sees('The run is done')
  await page.push('Close')
}

testInBrowser(
  'a setting that is taken back leaves the lake as the preview is, and types outlast a second file',
  async () => {
    const ui = await served()
    const page = await opened(ui, 'builder')
    await page.drop('t.csv', 'id;v\na;1.500\n')
    await page.getByText('How to read it').click()
    await page.field('Decimal mark').selectOption('.')
    await page.tab('Schema cast')
    await soon(() => typesIn(page)).toEqual(['TEXT', 'DOUBLE'])
    await page.tab('Source')
    // The first of the two is held back until the second has arrived.
    let release = () => {}
    const held = new Promise((resolve) => {
      release = resolve
    })
    await page.route(/name=u\.csv/, (route) => held.then(() => route.continue()))
    await page.drop('u.csv', 'id;v\nb;2\n')
    await page.drop('w.csv', 'id;v\nc;3\n')
    await page.sees(/t\.csv, w\.csv/)
    release()
    await page.sees(/t\.csv, w\.csv, u\.csv/)
    await page.sees('2 columns')
    await ran(page)
    expect((await rowsIn(ui))[0]).toEqual(['a', '1.5'])
    await page.getByText('How to read it').click()
    await page.field('Decimal mark').selectOption('')
    await soon(async () => (await page.rowsOf('Rows'))[0]).toBe('a|1,500')
    await ran(page)
    expect((await rowsIn(ui))[0]).toEqual(['a', '1500.0'])
  },
)

testInBrowser('before a run, the page says what is added, replaced and removed, and asks', async () => {
  const ui = await served()
  await start(['ingest', ui.put('antigo.csv', 'id;v\nz;9\n'), '--to', 'bronze/t', '--lake', ui.lakeDir]).done
  const page = await opened(ui, 'builder')
  const question = () => page.getByRole('region', { name: 'Before the run' }).getByRole('listitem').allInnerTexts()
  await page.drop('t.csv', 'id;v\njan;1\n')
  await page.sees('1 row from the start')
  await page.push('Save and run')
  await soon(question).toEqual(['Added: t.csv', 'Stays, though it is not in the source: antigo.csv (1 row)'])
  await page.field('Remove the rows that are not in the source').check()
  await soon(question).toEqual(['Added: t.csv', 'Removed: antigo.csv (1 row)'])
  expect(await rowsIn(ui, 'id')).toEqual([['z']])
  await page.push('Run')
  await page.sees('The run is done')
  await page.drop('t.csv', 'id;v\nfev;2\n')
  await page.sees('fev')
  await page.push('Save and run')
  await soon(question).toEqual(['Replaced: t.csv (1 row)'])
  await page.push('Keep both')
  await page.sees('The run is done')
  expect(await rowsIn(ui, 'id')).toEqual([['fev'], ['jan']])
})

testInBrowser('in Portuguese, bounds and lists are read as they are typed, and echoed', async () => {
  const ui = await served({ LAGOA_LANG: 'pt' })
  const page = await opened(ui, 'builder')
  await page.drop(
    't.csv',
    'uf;v;dia\nSP;4999,50;15/01/2024\nRJ;6000,00;15/01/2024\nMG;7000,00;15/01/2024\nSP;8000,00;31/12/2023\n',
  )
  await page.sees('4.999,50')
  await page.tab('Quality gate')
  for (const [rule, column, field, typed, echo] of [
    ['range', 'v', 'De', '5.000', '5 000'],
    ['range', 'v', 'Até', '9000,00', '9 000'],
    ['range', 'dia', 'De', '01/01/2024', '1 de janeiro de 2024'],
    ['allowed', 'uf', 'Valores', 'SP, RJ', '[SP] [RJ]'],
  ]) {
    await page.push('Adicionar uma regra')
    await page.field('Regra').last().selectOption(rule)
    await page.field('Coluna').last().selectOption(column)
    await page.field(field).last().fill(typed)
    await page.sees(`Lido como: ${echo}`)
  }
  await page.push('Salvar e executar')
  await page.sees('Execução concluída')
  expect(await rowsIn(ui, 'uf')).toEqual([['RJ']])
})

testInBrowser(
  'sheets are a list, paths follow the file into a folder, and a refused save clears the last success',
  async () => {
    const ui = await served()
    const page = await opened(ui, 'builder')
    await page.drop(
      't.xlsx',
      await xlsxOf({
        Lojas: sheetXml([
          ['loja', 'n'],
          ['Alfa', 1],
        ]),
        Metas: sheetXml([
          ['uf', 'meta'],
          ['SP', 7],
        ]),
      }),
    )
    await page.field('Metas').check()
    await page.field('Pipeline file').fill('mensais/2024/t.yaml')
    await page.push('Save and run')
    await page.sees('The run is done')
    expect(await rowsIn(ui)).toEqual([['SP', '7']])
    expect(parse(textOf(ui, 'mensais/2024/t.yaml')).source.files).toEqual([
      expect.stringMatching(/^\.\.\/\.\.\/uploads\//),
    ])
    ui.put('mensais/2024/t.yaml', '# outro\n')
    await page.push('Save and run')
    await page.getByRole('alert').waitFor()
    expect(await page.locator('main').innerText()).not.toMatch(/The run is done|\bsaved\b/)
  },
)

testInBrowser('no form of an address leaves its password in the file', async () => {
  const ui = await served()
  const page = await opened(ui, 'builder')
  await page.pick('PostgreSQL')
  await page.getByRole('textbox', { name: 'Query' }).fill('SELECT 1')
  await page.tab('Lakehouse writer')
  await page.field('Name').fill('t')
  await page.tab('Source')
  for (const [at, [typed, kept]] of [
    ['postgres://bia@empresa:s3gredo@h/db', 'postgres://bia%40empresa:*@h/db'],
    ['postgresql+psycopg2://bia:s3gredo@h:5432/db', 'postgresql://bia:*@h:5432/db'],
    ['export DATABASE_URL="postgres://bia:s3gredo@h/db"', 'postgres://bia:*@h/db'],
    ["'postgres://ana:s3gredo@h/db'", 'postgres://ana:*@h/db'],
    ['postgres://bia:12/s3gredo@h/outro', 'postgres://bia:*@h/outro'],
    ["host=h password = 'um s3gredo'", 'host=h password = *'],
  ].entries()) {
    await page.field('Address').fill(typed)
    await page.field('Pipeline file').fill(`t${at}.yaml`)
    await page.push('Save')
    await soon(() => existsSync(join(ui.workDir, `t${at}.yaml`))).toBe(true)
    await page.sees('saved')
    expect(parse(textOf(ui, `t${at}.yaml`)).source.postgres.replace(/\$\{\w+\}/, '*')).toBe(kept)
  }
})

testWith('chromium', 'postgres')('cancelling a PostgreSQL source stops its query on the server', async () => {
  const db = await database('CREATE TABLE t (n int)')
  const ui = await served({ ADDRESS: db.url })
  ui.put(
    'p.yaml',
    `version: 1\nsource: { postgres: "\${ADDRESS}", query: "SELECT 1 AS n FROM pg_sleep(600)" }\nlakehouse_writer: { dataset: t }\n`,
  )
  const sleeping = async () =>
    (await db.sql("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()"))
      .length
  const page = await opened(ui, 'builder')
  await openPipeline(page, 'p.yaml')
  await page.push('Save and run')
  await soon(sleeping).toBe(1)
  await page.push('Cancel')
  await soon(sleeping).toBe(0)
})
