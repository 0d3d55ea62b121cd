import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { connect } from 'node:net'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { parse } from 'yaml'
import { ingest } from '../../dist/index.js'
import { pageVoice } from '../../lib/web/voice.js'
import { opened, served, soon, testInBrowser } from '../support/page.js'
import { start } from '../support/syncs.js'
import { filesUnder, put } from '../support/workspace.js'

const SECRET = 'guardado'

/** A server with a dataset `bronze_t`, and files beside its folders that it must not reach. */
async function besideSecrets() {
  const ui = await served()
  await ingest([ui.put('t.csv', 'n\n1\n')], { lakeDir: ui.lakeDir })
  const secret = put(ui.root, 'work-other/secret.csv', `${SECRET}\n${SECRET}\n`)
  put(ui.root, 'lake-other/secret.csv', `${SECRET}\n${SECRET}\n`)
  put(ui.root, 'work-other/secret.yaml', `${SECRET}: 1\n`)
  symlinkSync(join(ui.root, 'work-other'), join(ui.workDir, 'link'))
  const before = () => filesUnder(ui.root).filter((path) => !path.startsWith('scratch'))
  return {
    ...{ ...ui, secret },
    async expectRefusal(name, args, words) {
      const files = before()
      const reply = await ui.job(name, args)
      expect(reply.failure?.message, JSON.stringify(args)).toMatch(words)
      expect(JSON.stringify(reply)).not.toContain(SECRET)
      expect(before()).toEqual(files)
    },
  }
}

async function statusOf(url, options = {}) {
  const [reply] = await once(request(url, options).end(options.method ? '{}' : undefined), 'response')
  return reply.resume().statusCode
}

describe('the server', () => {
  test('needs its token, a loopback name and its own origin, on every route', async () => {
    const { url } = await served()
    const { origin, port } = new URL(url)
    const routes = [
      ['GET', ''],
      ['GET', 'main.js'],
      ['POST', 'jobs/tables'],
      ['POST', 'cancel/1'],
      ['PUT', 'uploads'],
      ['GET', 'exports/0.csv'],
    ]
    for (const [verb, path] of routes) {
      const ask = (base, headers = {}) => statusOf(base + path, { method: verb === 'GET' ? undefined : verb, headers })
      expect(await ask(url, { origin })).not.toBeOneOf([401, 403])
      expect([await ask(`${origin}/`), await ask(`${url.slice(0, -2)}/`)]).toEqual([401, 401])
      const strangers = [
        ...[{ host: `example.test:${port}` }, { host: `127.0.0.1.example.test:${port}` }],
        ...[
          { origin: 'http://example.test' },
          { origin: 'http://127.0.0.1:1' },
          { origin: 'null' },
          { 'sec-fetch-site': 'same-site' },
        ],
      ]
      for (const headers of strangers) expect(await ask(url, headers), JSON.stringify(headers)).toBe(403)
    }
    expect(await statusOf(url, { headers: { host: `localhost:${port}` } })).toBe(200)
    for (const path of ['..%2Findex.js', 'exports/..%2F..%2Fx.csv']) expect(await statusOf(url + path)).toBe(404)
  })

  test('listens on 127.0.0.1 alone, has a new token each time, and names a port that is taken', async () => {
    const [first, second] = [new URL((await served()).url), new URL((await served()).url)]
    expect(first.pathname).toMatch(/^\/[\w-]{32}\/$/)
    expect(first.pathname).not.toBe(second.pathname)
    // Another address of loopback would answer if it listened on all.
    await expect(once(connect(Number(first.port), '127.0.0.2'), 'connect')).rejects.toThrow()
    expect(await start(['ui', '--port', first.port]).done).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--port'),
    })
    expect((await start(['ui', '--dir', 'no-such-folder']).done).status).toBe(2)
  })

  test('answers a malformed request with its fault, and goes on', async () => {
    const ui = await served()
    expect((await ui.job('constructor')).failure.message).toContain('no job named')
    expect((await ui.job('query', { sql: 5 })).failure.message).toContain('request.sql')
    expect((await ui.job('columns', { name: '../..' })).failure.code).toBe('not-found')
    expect((await fetch(`${ui.url}jobs/query`, { method: 'POST', body: '{' })).status).toBe(400)
    expect((await ui.job('tables')).result).toEqual([])
  })

  test("refuses in the user's language, and leaves the user's data as it is", async () => {
    const ui = await served({ LAGOA_LANG: '' })
    const refusal = async (language) =>
      (await fetch(new URL('/', ui.url), { headers: { 'accept-language': language } })).text()
    expect(await refusal('es, pt-BR;q=0.8, en;q=0.5')).toMatch(/^Abra o endereço/)
    expect(await refusal('en-US, pt;q=0.5')).toMatch(/^Open the whole/)
    const upload = await fetch(`${ui.url}uploads?batch=a&name=.env&language=pt-BR`, { method: 'PUT' })
    expect((await upload.json()).failure.hint).toMatch(/^Mude o nome/)
    const lookalike = { id: 'web.cancelled', params: {}, message: 'mine' }
    const { result } = await ui.job('draft?language=pt', { path: 'p.yaml', text: JSON.stringify(lookalike) })
    expect([result.pipeline, result.mistakes[0].message]).toEqual([lookalike, 'o nível principal precisa de version'])
  })

  test.each([
    ['headerRow', true, '"Linha do cabeçalho" (na fonte)'],
    ['jsonPath', true, 'read.json_path (no YAML)'],
    ['lakeDir', true, '--lake (na linha de comando)'],
    ['headerRow', false, '--header-row (na linha de comando)'],
  ])('names its own control for %s', (option, isBuilder, control) => {
    expect(pageVoice('pt', isBuilder).option(option)).toBe(control)
  })

  testInBrowser('cannot be used by a page of another origin, even one that knows the token', async () => {
    const ui = await served()
    const other = createServer((_, reply) => reply.end('another page')).listen(0, '127.0.0.1')
    onTestFinished(() => void other.close())
    await once(other, 'listening')
    const page = await (await opened(ui, 'lake')).context().browser().newPage()
    await page.goto(`http://127.0.0.1:${other.address().port}/`)
    const text = 'version: 1\nsource: { sql: SELECT 1 }\nlakehouse_writer: { dataset: t }\n'
    const send = (url, body) =>
      page.evaluate(
        ([to, sent]) => fetch(to, { method: 'POST', mode: 'no-cors', body: sent }).catch(() => {}),
        [url, body],
      )
    await send(`${ui.url}jobs/save`, JSON.stringify({ path: 'theirs.yaml', text }))
    await ui.job('save', { path: 'ours.yaml', text })
    expect(filesUnder(ui.workDir)).toEqual(['ours.yaml'])
    await page.close()
  })
})

test('the editor and its export only read, and only the lake', async () => {
  const ui = await besideSecrets()
  const [inLake, parquet] = [join(ui.lakeDir, 'x.csv'), join(ui.lakeDir, 'bronze/t/t.parquet')]
  const writes = [
    ...[`COPY bronze_t TO '${inLake}'`, `COPY (SELECT 1) TO '${parquet}'`, `SELECT 1; COPY bronze_t TO '${inLake}'`],
    ...[`EXPLAIN ANALYZE COPY bronze_t TO '${inLake}'`, `ATTACH '${inLake}'`, `EXPORT DATABASE '${ui.lakeDir}/out'`],
    ...['INSTALL httpfs', 'SET enable_external_access = true', 'CREATE TABLE x AS SELECT 1'],
    `FROM enable_logging(storage = 'file', storage_path = '${inLake}')`,
    `FROM query('FROM enable_logging(storage = ''file'', storage_path = ''${inLake}'')')`,
  ]
  symlinkSync(ui.secret, join(ui.lakeDir, 'link.csv'))
  const outside = [
    ui.secret,
    `${ui.lakeDir}/../work-other/secret.csv`,
    `${ui.lakeDir}-other/secret.csv`,
    `${ui.lakeDir}/link.csv`,
    `${ui.workDir}/t.csv`,
  ]
  const reads = [
    ...outside.map((path) => `FROM read_text('${path}')`),
    `FROM '${ui.secret}'`,
    `FROM glob('${ui.root}/*/*')`,
  ]
  for (const sql of writes) await ui.expectRefusal('query', { sql }, /can run here|cannot run here/)
  for (const sql of reads) await ui.expectRefusal('query', { sql }, /Permission/)
  await ui.expectRefusal('export', { sql: writes[0], format: 'csv' }, /can run here/)
  await ui.expectRefusal('export', { sql: reads[0], format: 'parquet' }, /Permission/)

  const allowed = [
    'SHOW TABLES',
    'DESCRIBE bronze_t',
    'SUMMARIZE bronze_t',
    'EXPLAIN FROM bronze_t',
    `FROM '${parquet}'; -- fim`,
  ]
  for (const sql of allowed) expect((await ui.job('query', { sql })).result?.rows, sql).toHaveLength(1)
  for (const format of ['parquet', 'xlsx', 'json', 'csv-br'])
    expect(await ui.job('export', { sql: 'FROM bronze_t', format })).toMatchObject({ result: { rows: 1 } })
})

test('a dataset that is a link to another disk can be queried', async () => {
  const ui = await served()
  await ingest([ui.put('t.csv', 'n\n1\n')], { lakeDir: join(ui.root, 'disk') })
  mkdirSync(ui.lakeDir)
  symlinkSync(join(ui.root, 'disk/bronze'), join(ui.lakeDir, 'bronze'))
  expect((await ui.job('query', { sql: 'FROM bronze_t' })).result.rows).toEqual([[1]])
})

test('files, pipelines and uploads stay inside the folders', async () => {
  const ui = await besideSecrets()
  const sound = { version: 1, source: { files: 't.csv' }, lakehouse_writer: { dataset: 'u' } }
  for (const folder of ['..', '../work-other', 'link', ui.root]) {
    await ui.expectRefusal('files', { folder }, /outside/)
    for (const name of ['open', 'run']) await ui.expectRefusal(name, { path: `${folder}/secret.yaml` }, /outside/)
    await ui.expectRefusal('save', { path: `${folder}/new.yaml`, text: '', pipeline: sound }, /outside/)
  }
  await ui.expectRefusal('save', { path: 't.csv', text: '', pipeline: sound }, /\.yaml/)
  expect((await ui.job('files', { folder: '' })).result.map(({ name }) => name)).toEqual(['t.csv'])

  const patterns = [
    ui.secret,
    '../work-other/*.csv',
    'link/secret.csv',
    '*/secret.csv',
    '{..,x}/*/secret.csv',
    '*/../../*/secret.csv',
  ]
  const pipelines = [
    ...patterns.map((files) => ({ source: { files } })),
    { source: { files: 't.csv', read: { layout: ui.secret } } },
    { schema_cast: { file: 'link/secret.yaml' } },
    { source: { sql: `FROM '${ui.secret}'` } },
    { source: { sql: "COPY (SELECT 1) TO 't.csv'; SELECT 1" } },
  ]
  for (const nodes of pipelines) {
    const pipeline = { ...sound, ...nodes }
    ui.put('p.yaml', JSON.stringify(pipeline))
    const replies = [
      await ui.job('preview', { path: 'p.yaml', pipeline, node: 'cast' }),
      await ui.job('run', { path: 'p.yaml' }),
    ]
    for (const reply of replies)
      expect(JSON.stringify(reply), JSON.stringify(nodes)).toMatch(/is outside|Permission|can run here/)
    expect(JSON.stringify(replies)).not.toContain(SECRET)
  }
  ui.put('p.yaml', 'version: 1\nsource: { files: t.csv }\ndelta_writer: { path: link/table, mode: append }\n')
  await ui.expectRefusal('run', { path: 'p.yaml' }, /outside/)
  ui.put('p.yaml', `version: 1\nsource: { sql: "FROM bronze_t, 't.csv'" }\nlakehouse_writer: { dataset: u }\n`)
  expect((await ui.job('run', { path: 'p.yaml' })).result.datasets[0].outcomes[0]).toMatchObject({
    kind: 'converted',
    rows: { written: 1 },
  })

  const upload = async (batch, name) =>
    (await fetch(`${ui.url}uploads?${new URLSearchParams({ batch, name })}`, { method: 'PUT', body: name })).status
  const tries = [
    ['a', '../../x.csv'],
    ['..', 'x.csv'],
    ['a', '..\\x'],
    ['a', '.env'],
    ['a', 'ok é.csv'],
    ['a', 'ok é.csv'],
  ]
  const statuses = []
  for (const [batch, name] of tries) statuses.push(await upload(batch, name))
  expect(statuses).toEqual([400, 400, 400, 400, 200, 400])
  const cut = request(`${ui.url}uploads?batch=b&name=cut.csv`, { method: 'PUT', headers: { 'content-length': 100 } })
  cut.on('error', () => {}).write('half')
  await soon(() => filesUnder(join(ui.workDir, 'uploads'))).toHaveLength(2)
  cut.destroy()
  await soon(() => filesUnder(join(ui.workDir, 'uploads'))).toEqual(['a/ok é.csv'])
})

testInBrowser('values, column names and file names are shown as text', async () => {
  const ui = await served()
  const markup = '<img src=x onerror=alert(1)>'
  const page = await opened(ui, 'builder')
  await page.drop(`${markup}.csv`, `${markup};uf;n\n${markup};${markup};1\n${markup};x;2;${markup}\n`)
  await page.sees(`${markup}.csv`)
  await page.tab('Schema cast')
  await page.sees('1 row would be rejected')
  await page.push('Save and run')
  await page.getByRole('link', { name: 'See in the lake' }).click()
  for (const tab of ['Coverage', 'Preview', 'Provenance', 'Rejects']) {
    await page.tab(tab)
    await page.sees(markup)
    expect(await page.locator('main img').count()).toBe(0)
  }
  await page.getByRole('link', { name: 'Query', exact: true }).click()
  await page.query(`SELECT '${markup}' AS "${markup}"`)
  await soon(() => page.rowsOf('Rows')).toEqual([markup])
  expect(await page.locator('main img[src=x]').count()).toBe(0)
})

describe('saving', () => {
  test.each([
    [{ postgres: 'postgres://ana:s%40b@db:5432/x', table: 't' }, 's@b'],
    [{ postgres: 'postgres://ana:s@b/c@db/x', table: 't' }, 's@b/c'],
    [{ postgres: 'postgres://db/x?user=ana&password=abc', table: 't' }, 'abc'],
    [{ url: 'https://example.test/a.csv?api_key=abc&dia=1' }, 'abc'],
    [{ url: 'https://example.test:8443/a@b.csv', headers: { Authorization: 'Bearer abc' } }, 'Bearer abc'],
  ])('%j refers to its password by a variable', async (source, secret) => {
    const ui = await served()
    const text = JSON.stringify({ version: 1, source, lakehouse_writer: { dataset: 't' } })
    const { result } = await ui.job('save', { path: 'p.yaml', text })
    expect([result.secrets, result.unset]).toEqual([{ LAGOA_PASSWORD: secret }, ['LAGOA_PASSWORD']])
    expect(decodeURIComponent(readFileSync(join(ui.workDir, 'p.yaml'), 'utf8'))).not.toContain(secret)
    expect((await ui.job('open', { path: 'p.yaml' })).result).toMatchObject({ text: result.text, secrets: {} })
  })

  test('keeps comments with their items, numbers as they were typed, and line ends; an alias keeps its value', async () => {
    const ui = await served()
    const lines = [
      ...['version: 1', 'source: { files: t.csv }', 'schema_cast:', '  columns:'],
      ...[
        '    # primeira',
        '    - { name: a, target_type: &tipo TEXT }',
        '    # segunda',
        '    - { name: b, target_type: *tipo } # fim',
      ],
      ...['quality_gate:', '  rules:', '    - { rule: allowed, column: a, values: [007, 1.10], action: warn }'],
      ...[
        '    - { rule: range, column: b, max: 12345678901234567890.12, action: warn }',
        'lakehouse_writer: { dataset: t }',
        '',
      ],
    ]
    ui.put('p.yaml', `\ufeff${lines.join('\r\n')}`)
    const { text, stored, pipeline } = (await ui.job('open', { path: 'p.yaml' })).result
    expect(text).toBe(lines.join('\r\n'))
    pipeline.schema_cast.columns.reverse()[1].target_type = 'DATE'
    await ui.job('save', { path: 'p.yaml', text, stored, pipeline })
    const saved = readFileSync(join(ui.workDir, 'p.yaml'), 'utf8')
    expect(parse(saved).schema_cast.columns.map(({ target_type }) => target_type)).toEqual(['TEXT', 'DATE'])
    expect(saved).toMatch(/# segunda\r\n.*name: b.*# fim\r\n *# primeira\r\n.*name: a/)
    expect(saved).toMatch(/007, 1\.10.*max: 12345678901234567890\.12,/s)
  })

  test('refuses a pipeline with mistakes, and a name that another file has', async () => {
    const ui = await served()
    expect((await ui.job('save', { path: 'p.yaml', text: 'version: 1' })).failure.message).toContain('lacks source')
    expect(existsSync(join(ui.workDir, 'p.yaml'))).toBe(false)
    ui.put('compose.yaml', 'services: {}')
    const text = 'version: 1\nsource: { sql: SELECT 1 }\nlakehouse_writer: { dataset: t }\n'
    expect((await ui.job('save', { path: 'compose.yaml', text })).failure.code).toBe('conflict')
  })
})
