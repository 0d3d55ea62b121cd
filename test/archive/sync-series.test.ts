// SIDRA and SGS, from servers that keep their limits. All values are generated.
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { startUi } from '../../scripts/browser.mjs'
import { rowsOf } from '../support/health.js'
import { httpServer } from '../support/servers.js'
import { mirrorOf, start } from '../support/syncs.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

const json = (value, status = 200) => ({ status, body: JSON.stringify(value) })
const ids = (list) => list.map((id) => ({ id }))
const HEADER = {
  V: 'Valor',
  D1C: 'Município (Código)',
  D2C: 'Variável (Código)',
  D3C: 'Ano (Código)',
  D4C: 'Sexo (Código)',
}

async function sidra({ places, limit }) {
  const axes = {
    n6: Array.from({ length: places }, (_, at) => String(1100000 + at)),
    v: ['93', '94'],
    c2: ['0', '4', '5'],
  }
  const state = { isChallenging: false, revision: 1 }
  const answer = (response, period, asked) => {
    const [where, variables, categories] = Object.keys(axes).map((axis) =>
      asked[axis] === 'all' ? axes[axis] : asked[axis].split(/[,|]/),
    )
    const rows = where.flatMap((D1C) =>
      variables.flatMap((D2C) => categories.map((D4C) => ({ V: `${state.revision}`, D1C, D2C, D3C: period, D4C }))),
    )
    if (rows.length <= limit) return response.end(JSON.stringify([HEADER, ...rows]))
    response.writeHead(400).end(`Quantidade de valores solicitados: ${rows.length} excedeu o limite: ${limit}`)
  }
  const server = await httpServer({
    '/api/v3/agregados/200/metadados': json({
      periodicidade: { frequencia: 'anual' },
      nivelTerritorial: { Administrativo: ['N6'], Especial: ['N7'], IBGE: [] },
      variaveis: ids([93, 94]),
      classificacoes: [{ id: 2, categorias: ids([0, 4, 5]) }],
    }),
    '/api/v3/agregados/200/periodos': json([
      { id: '2000', modificacao: '15/02/2020' },
      { id: '2010', modificacao: '16/02/2020' },
    ]),
    '/api/v3/agregados/200/localidades/N6': json(ids(axes.n6)),
    '/api/v3/agregados/200/localidades/N7': json([]),
    '*': ({ url }, response) => {
      const own = /^\/values\/t\/200\/n6\/(?<n6>.+)\/v\/(?<v>.+)\/p\/(?<p>\d+)\/c2\/(?<c2>.+)\/h\/y\/f\/a\/d\/m$/.exec(
        url,
      )?.groups
      const flat =
        /200\/periodos\/(?<p>\d+)\/variaveis\/(?<v>.+)\?localidades=N6\[(?<n6>.+)\]&classificacao=2\[(?<c2>.+)\]&view=flat$/.exec(
          decodeURI(url),
        )?.groups
      if (own && state.isChallenging) return response.writeHead(403).end('<html>Just a moment…</html>')
      return (own ?? flat) ? answer(response, (own ?? flat).p, own ?? flat) : response.writeHead(404).end()
    },
  })
  const mirror = mirrorOf('sidra', server)
  const cells = () => {
    const replies = mirror
      .files()
      .filter((path) => /_\d{4}-n6/.test(path))
      .map((path) => JSON.parse(mirror.read(path)))
    for (const reply of replies) expect(reply[0]).toEqual(HEADER)
    return replies.flatMap((reply) => reply.slice(1).map((row) => Object.values(row).join()))
  }
  return { server, mirror, state, cells }
}

test('sidra: requests are split to the limit that the server states, and every value is archived once', async () => {
  const { server, mirror, state, cells } = await sidra({ places: 30, limit: 25 })
  await mirror.sync('200')
  expect(mirror.files()).toEqual(
    ['200_2000-n6@20200215', '200_2010-n6@20200216', '200_localidades-n6', '200_metadados', '200_periodos'].map(
      (name) => `200/${name}.json`,
    ),
  )
  expect([cells().length, new Set(cells()).size]).toEqual([360, 360])
  await mirror.expectNothingNew('200', ({ path }) => path.startsWith('/values'))

  state.revision = 2
  server.files['/api/v3/agregados/200/periodos'] = json([
    { id: '2000', modificacao: '15/02/2020' },
    { id: '2010', modificacao: '01/03/2021' },
  ])
  const { files } = await mirror.sync('200')
  expect(files.filter(({ outcome, year }) => outcome === 'downloaded' && year).map(({ path }) => path)).toEqual([
    '200/200_2010-n6@20210301.json',
  ])
})

test('sidra: a period of more than 50,000 values is archived in parts', async () => {
  const { mirror, cells } = await sidra({ places: 9000, limit: 50_000 })
  const { files } = await mirror.sync('200 --years 2010')
  expect(files.filter(({ year }) => year).map(({ path }) => /\d+of\d+/.exec(path)[0])).toEqual(['1of2', '2of2'])
  expect([cells().length, new Set(cells()).size]).toEqual([54_000, 54_000])
})

test('sidra: a filter narrows the request, and one that matches nothing is an error', async () => {
  const { mirror, cells } = await sidra({ places: 2, limit: 100 })
  await mirror.sync('200 --variables 93 --classifications 2=4,5 --periods last1')
  expect(cells()).toEqual(
    ['1100000,93,2010,4', '1100000,93,2010,5', '1100001,93,2010,4', '1100001,93,2010,5'].map((cell) => `1,${cell}`),
  )
  const { status, stderr } = await mirror.begin('200 --variables 95').done
  expect([status, stderr]).toEqual([2, expect.stringMatching(/"95" matches nothing[\s\S]*It has 93, 94/)])
  expect((await mirror.sync('999', 1)).datasets[0].error.message).toContain('404')
  expect(mirror.status()).not.toContain('999')
})

test("sidra: a project's repair has each entry's options, in the command and the page", async () => {
  const [{ server }, cwd] = [await sidra({ places: 2, limit: 100 }), tempDir()]
  const entry = (options) => `  - { source: sidra, datasets: 200, base_url: '${server.url}', options: ${options} }\n`
  const entries = [93, 94].map((id) => entry(`{ variables: ${id}, classifications: '2=${id - 89}' }`))
  put(cwd, 'lagoa.yaml', `version: 1\nsources:\n${entries.join('')}`)
  const answer = server.files['*']
  server.files['*'] = (request, response) =>
    request.url.includes('/2010/') ? response.writeHead(500).end() : answer(request, response)
  expect((await start(['update', cwd], { QUANTILICA_HTTP_ATTEMPTS: '1' }).done).status).not.toBe(0)
  server.files['*'] = answer

  const { findings } = JSON.parse(lagoa(['lake', 'audit', '--no-readers', '--json'], { cwd }).stdout)
  const ui = await startUi([], {}, cwd)
  onTestFinished(ui.stop)
  const reply = await fetch(`${ui.url}jobs/audit`, { method: 'POST', body: '{"readers":false}' })
  const { result } = JSON.parse((await reply.text()).trim().split('\n').at(-1))
  const commandsIn = (text) => [...new Set<string>(text.match(/(?<=lagoa )sidra pipeline .*/g))]
  const commands = commandsIn(findings.map(({ repair }) => repair).join('\n'))
  expect(commandsIn(result.findings.map(({ repair }) => repair).join('\n'))).toEqual(commands)
  for (const command of commands)
    expect(await start([...command.split(' '), '--allow-sleep']).done).toMatchObject({ status: 0 })
  expect(lagoa(['lake', 'audit', '--no-readers'], { cwd }).status).toBe(0)
  expect(await rowsOf('SELECT count(*) FROM sidra_200', { lakeDir: join(cwd, 'lake') })).toEqual([[8]])
})

test('sidra: a failed period is owed as it was asked, until no entry of the project asks for it', async () => {
  const [{ server }, cwd] = [await sidra({ places: 2, limit: 100 }), tempDir()]
  const answer = server.files['*']
  server.files['*'] = (request, response) =>
    request.url.includes('/2010/') ? response.writeHead(500).end() : answer(request, response)
  const ask = (...periods) => {
    const entry = (each) => `{ source: sidra, datasets: 200, base_url: '${server.url}', options: { periods: ${each} } }`
    put(cwd, 'lagoa.yaml', `version: 1\nsources: [${periods.map(entry)}]`)
  }
  const update = async () => (await start(['update', cwd], { QUANTILICA_HTTP_ATTEMPTS: '1' }).done).status
  ask(2010, 2000)
  expect(await update()).not.toBe(0)
  ask(2000)
  expect(lagoa(['lake', 'audit', '--no-readers'], { cwd }).stdout).toContain('--years 2010 --periods 2010')
  expect(await update()).toBe(0)
})

test("sidra: behind a challenge page, IBGE's other API gives the rows under another name", async () => {
  const { mirror, state, cells } = await sidra({ places: 2, limit: 100 })
  state.isChallenging = true
  expect((await mirror.sync('200 --years 2000')).warnings).toContainEqual(expect.stringContaining('fewer decimals'))
  expect(mirror.files()).toContain('200/200_2000-n6-flat@20200215.json')
  expect(cells()).toHaveLength(12)
  expect(mirror.status()).not.toMatch(/missing:/)
})

const DAILY = ['28/11/1984', '31/12/2000', '01/01/2001', '02/01/2024'].map((data, at) => ({ data, valor: `0.0${at}0` }))
const sortable = (day) => day.split('/').reverse().join('')

async function sgs() {
  const state = { brokenYear: undefined, expiries: 0 }
  const sessions = new Map()
  const session = ({ headers }) => /JSESSIONID=(\d+)/.exec(headers.cookie ?? '')?.[1]
  const server = await httpServer({
    '/dados/serie/bcdata.sgs.433/dados': json([{ data: '01/01/2024', valor: '0.42' }]),
    '/dados/serie/bcdata.sgs.5/dados': { status: 404, body: 'A serie nao existe!' },
    '/dados/serie/bcdata.sgs.1/dados': (request, response) => {
      const query = new URL(request.url, 'http://x').searchParams
      const [from, to] = ['dataInicial', 'dataFinal'].map((name) => sortable(query.get(name) ?? ''))
      if (!from || to - from > 100_000) return response.writeHead(406).end('{"error":"no máximo, 10 anos"}')
      if (from <= `${state.brokenYear}0101` && `${state.brokenYear}1231` <= to)
        return response.end('<html>Requisição inválida</html>')
      const rows = DAILY.filter(({ data }) => sortable(data) >= from && sortable(data) <= to)
      response
        .writeHead(rows.length ? 200 : 404)
        .end(JSON.stringify(rows.length ? rows : { erro: { detail: 'Value(s) not found' } }))
    },
    '/sgspub/index.jsp': (_, response) => {
      sessions.set(String(sessions.size), undefined)
      response
        .writeHead(302, { 'set-cookie': `JSESSIONID=${sessions.size - 1}; Path=/`, location: '/sgspub/home' })
        .end()
    },
    '/sgspub/home': '<html></html>',
    '/sgspub/localizarseries/localizarSeries.do': (request, response) =>
      request
        .on('data', (form) => sessions.set(session(request), String(form).split('=')[1]))
        .on('end', () => response.end('ok')),
    '/sgspub/JSP/consultarmetadados/cmiDadosBasicos.jsp': (request, response) =>
      response.end(
        Buffer.from(
          `<html><td>Dados básicos da série ${state.expiries-- > 0 ? 999 : sessions.get(session(request))}</td></html>`,
          'latin1',
        ),
      ),
    '/sgspub/JSP/consultarmetadados/cmiMetadados.jsp': '<html>Metodologia</html>',
  })
  return { server, state, mirror: mirrorOf('bcb-sgs', server) }
}

test('bcb-sgs: a daily series comes in windows, with its pages, and is stored again only when it changes', async () => {
  const { server, state, mirror } = await sgs()
  state.expiries = 1
  await mirror.sync('1 433')
  expect(mirror.files()).toEqual([
    '1/000001_basic.html',
    '1/000001_full.html',
    '1/series_1.json',
    '433/000433_basic.html',
    '433/000433_full.html',
    '433/series_433.json',
  ])
  expect(JSON.parse(mirror.read('1/series_1.json'))).toEqual(DAILY)
  expect(mirror.read('1/000001_basic.html').toString('latin1')).toContain('série 1<')
  expect((await mirror.sync('1,433')).counts).toMatchObject({ downloaded: 0, unchanged: 6 })
  server.files['/dados/serie/bcdata.sgs.433/dados'] = json([{ data: '01/01/2024', valor: '0.43' }])
  expect((await mirror.sync('433 --metadata no')).files).toMatchObject([
    { path: expect.stringMatching(/series_433@\d{8}T\d{6}\.json/) },
  ])
})

test('bcb-sgs: an outage does not pass for a short history, nor an unknown series for an empty one', async () => {
  const { state, mirror } = await sgs()
  state.brokenYear = 1984
  const { files } = await mirror.sync('1 5 433 --metadata no', 3)
  expect(files.map(({ error }) => error?.message)).toEqual([
    expect.stringContaining('not a JSON array'),
    'SGS has no series 5.',
    undefined,
  ])
  expect(mirror.files()).toEqual(['433/series_433.json'])
})
