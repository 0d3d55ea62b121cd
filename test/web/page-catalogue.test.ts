// From an empty lake and a publisher on loopback to a saved map, with no SQL and no terminal.
import { execSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { computeIndicator, ingest, syncSource } from '../../dist/index.js'
import { deaths, rowsOf } from '../support/health.js'
import { samples, testWith } from '../support/outside.js'
import { expectAccessible, opened, served, soon, testInBrowser } from '../support/page.js'
import { httpServer, withIndexes } from '../support/servers.js'
import { dated } from '../support/syncs.js'
import { filesUnder, put } from '../support/workspace.js'

const DATASUS = '/dissemin/publicos'
const DEATHS = `${DATASUS}/SIM/CID10/DORES`
const mesh = (level) =>
  `/api/v3/malhas/paises/BR?intrarregiao=${level}&qualidade=minima&formato=application/vnd.geo+json`
const read = (path) => readFileSync(join(samples, path))
const inPortuguese = { LAGOA_LANG: 'pt', QUANTILICA_HTTP_RETRY_DELAY: '0.01' }

testWith('chromium', 'samples')('a search for deaths ends in a saved map of the standardised rate', async () => {
  const files = {
    [`${DEATHS}/DOTO2022.dbc`]: read('more-raw/datasus/sim-do-cid10/2022/sim-do-cid10_2022-to.dbc'),
    [`${DEATHS}/DORR2022.dbc`]: read('raw/datasus/sim-do-cid10/2022/sim-do-cid10_2022-rr.dbc'),
    [`${DEATHS}/DOAC2022.dbc`]: deaths('01012022 450 1 120040 I219'),
    [`${DEATHS}/DORR2009.dbc`]: read('raw/datasus/sim-do-cid10/2009/sim-do-cid10_2009-rr.dbc'),
    [`${DATASUS}/SIM/CID10/TAB/OBITOS_CID10_TAB.zip`]: read('more-raw/datasus/_auxiliar/sim/OBITOS_CID10_TAB.zip'),
    [`${DATASUS}/IBGE/POPSVS/POPSBR22.zip`]: read(
      'more-raw/datasus/base-populacional-ibge-pops/2022/base-populacional-ibge-pops_2022-br.zip',
    ),
    '/api/v1/localidades/municipios': read('reference/ibge/localidades-municipios-nivelado.json'),
    [mesh('municipio')]: read('reference/ibge/malha-br-municipios.rebuilt.geojson'),
    [mesh('UF')]: read('reference/ibge/malha-br-uf.rebuilt.geojson'),
  }
  const publisher = await httpServer(withIndexes(dated(files)))
  const ui = await served(inPortuguese, ['--base-url', publisher.url])
  const page = await opened(ui, '')
  await page.field('Buscar em todas as fontes').fill('óbitos')
  await page.follow('Óbitos, na CID-10')
  for (const name of ['2022', 'RR', 'TO']) await page.tick(name)
  await page.sees('No total: 7 arquivos, 8,5 MB')
  await expectAccessible(page)
  await page.push('Baixar e converter')
  await page.follow('Explorar estes dados')
  expect(publisher.requests.filter(({ method, path }) => method === 'GET' && /DOAC|2009/.test(path))).toEqual([])

  await page.choose('Medida', 'Taxa de mortalidade padronizada por idade')
  await page.choose('Linhas', 'Município de residência')
  await page.pick('Mapa')
  await page.sees('Malha: IBGE')
  await expectAccessible(page)
  const [svg, png] = [await page.saved('Salvar em SVG'), await page.saved('Salvar em PNG')]
  expect([png.name, String(png.bytes.subarray(1, 4)), png.bytes.readUInt32BE(16)]).toEqual([
    'taxa-de-mortalidade-padronizada-por-idade-por-1-000-segundo-municipio-de-residencia.png',
    'PNG',
    1920,
  ])
  const drawn = await page.evaluate((text) => {
    const picture = new DOMParser().parseFromString(text, 'image/svg+xml')
    const places = [...picture.querySelectorAll('path > title')]
    return { text: picture.documentElement.textContent, places: places.map((each) => each.textContent) }
  }, String(svg.bytes))
  for (const text of ['Taxa de mortalidade padronizada', 'sem dados', 'Fonte: Ministério da Saúde, DATASUS'])
    expect(drawn.text).toContain(text)
  expect(drawn.places).toContain('Manaus/AM: sem dados')

  await page.getByText('O comando e o SQL').click()
  const [command, sql] = await page.locator('details[open] pre').allInnerTexts()
  const rates = JSON.parse(execSync(`${command} --json`, { stdio: 'pipe' }))
  expect(rates).toEqual((await computeIndicator('mortalidade-padronizada', { ...ui, by: 'municipio' })).rows)
  const titles = rates.map(({ municipio, municipio_codigo: code, valor, numerador }) => {
    const few = numerador < 20 ? ' (menos de 20 casos: taxa instável)' : ''
    return `${municipio}/${code.startsWith('14') ? 'RR' : 'TO'}: ${valor.toFixed(2).replace('.', ',')}${few}`
  })
  expect(titles).toHaveLength(154)
  expect(drawn.places.filter((title) => !title.endsWith('sem dados')).sort()).toEqual(titles.sort())
  expect((await ui.job('query', { sql })).result.rows).toHaveLength(154)

  await page.getByText('Citação', { exact: true }).click()
  const citation = String((await page.saved('Salvar a citação')).bytes)
  expect(citation).toMatch(
    /^BRASIL\. Ministério da Saúde.*sim-do-cid10_2022-rr@20240315\.dbc.*População.*Malha dos municípios/s,
  )

  await page.pick('Tabela')
  await page.reload()
  await page.push('Valor')
  const highest = rates.toSorted((a, b) => b.valor - a.valor)[0]
  expect((await page.rowsOf('Tabela'))[0]).toMatch(
    new RegExp(`^${highest.municipio}\\|${highest.municipio_codigo}\\|${highest.numerador}\\|`),
  )
  const lines = String((await page.saved('Salvar em CSV')).bytes)
    .trim()
    .split('\r\n')
  expect([lines.length, lines[1].split(';')[4]]).toEqual([155, String(highest.valor).replace('.', ',')])
  expect(lines.filter((line) => line.endsWith('taxa instável (Valor)')).length).toBe(
    rates.filter(({ numerador }) => numerador < 20).length,
  )
})

testInBrowser('a download can be cancelled and resumed, and a table that fails leaves the rest', async () => {
  const body = deaths(
    ...Array.from({ length: 3000 }, (_, at) => `01012022 4${10 + (at % 83)} 1 120040 I${100 + (at % 701)}`),
  )
  const files = withIndexes(dated({ [`${DEATHS}/DOAC2022.dbc`]: body }))
  files[`${DEATHS}/DOAC2022.dbc`].stallAfter = 2000
  const publisher = await httpServer(files)
  const ui = await served(inPortuguese, ['--base-url', publisher.url.replace('//', '//ana:segredo@')])
  const page = await opened(ui, 'catalogue?dataset=datasus/sim-do-cid10&ufs=ac')
  await page.push('Baixar e converter')
  await page.sees(/Baixando 2 kB de/)
  await page.push('Cancelar')
  await page.sees('Cancelado.')
  expect(existsSync(join(ui.lakeDir, 'datasus'))).toBe(false)

  files[`${DEATHS}/DOAC2022.dbc`].stallAfter = undefined
  await page.push('Continuar de onde parou')
  await page.sees('Explorar estes dados')
  await page.sees('incompleto')
  expect(await page.content()).not.toContain('segredo')
  expect(publisher.requests.findLast(({ path }) => path.endsWith('.dbc')).headers.range).toMatch(/^bytes=[1-9]/)
  await page.follow('Explorar estes dados')
  await soon(() => page.rowsOf('Tabela')).toEqual(['Total|3.000'])
  await page.choose('Medida', 'Taxa bruta de mortalidade')
  await page.follow('Baixar datasus/base-populacional-ibge-pops')
  await page.getByRole('heading', { name: 'População: estimativas por sexo e idade' }).waitFor()
})

testInBrowser("a folder is imported, the demo's rows never join it, and a terminal's ingest shows up", async () => {
  const ui = await served()
  const page = await opened(ui, 'lake')
  await page.push('Try it with generated data')
  await page.follow('Age-standardised death rate')
  await page.pick('Map')
  await page.sees('Source: generated data')
  expect(await page.locator('path > title').filter({ hasNotText: 'no data' }).count()).toBe(3)
  await page.getByText('Citation', { exact: true }).click()
  await page.sees('dados gerados pelo Lagoa')
  expect((await ui.job('download?demo', { name: 'ibge/municipios' })).failure.message).toMatch(
    /never goes into the demo/,
  )
  expect(existsSync(ui.lakeDir)).toBe(false)

  await page.follow('Leave the demo')
  const year = new Date().getFullYear()
  put(ui.root, 'mine/old/DOAC2015.dbc', deaths('01012015 450 1 120040 I219'))
  put(ui.root, `mine/DOAC${year}.dbc`, deaths(`0101${year} 450 1 120040 I219`, `0201${year} 450 2 120040 I219`))
  put(ui.root, 'mine/old/DOAC2016.dbc', deaths('01012016 450 1 120040 I219').subarray(0, -12))
  put(ui.root, 'mine/notes.txt', 'mine')
  await page.field('Choose a folder').setInputFiles(join(ui.root, 'mine'))
  await page.sees('mine/notes.txt')
  await page.push('Preliminary')
  await page.sees('2 files imported')
  await page.sees('expected 1 record')
  expect(await rowsOf('SELECT ano, preliminar, count(*) FROM br.obitos GROUP BY ALL ORDER BY 1', ui)).toEqual([
    [2015, false, 1],
    [year, true, 2],
  ])
  expect([filesUnder(join(ui.workDir, 'uploads')), readdirSync(join(ui.root, 'mine')).length]).toEqual([[], 3])

  await page.follow('Lake')
  await page.field('Find a dataset').fill('óbitos')
  await page.getByRole('link', { name: 'sim-do-cid10' }).waitFor()
  await page.field('Find a dataset').fill('')
  await ingest([ui.put('vendas.csv', 'a\n1\n')], { lakeDir: ui.lakeDir })
  await page.getByRole('link', { name: 'vendas' }).waitFor()
})

test('a download converts the choice, and not what else the archive holds', async () => {
  const row = '450 1 120040 I219'
  const files = Object.fromEntries([2020, 2021, 2022].map((y) => [`${DEATHS}/DOAC${y}.dbc`, deaths(`0101${y} ${row}`)]))
  const publisher = await httpServer(withIndexes(dated(files)))
  const ui = await served(inPortuguese, ['--base-url', publisher.url])
  const outputDir = join(ui.root, 'raw', 'datasus')
  await syncSource('datasus', { baseUrl: publisher.url, outputDir, datasets: ['sim-do-cid10'], years: [2020, 2021] })
  for (const year of [2021, 2022]) await ui.job('download', { name: 'datasus/sim-do-cid10', years: [year] })
  expect(filesUnder(outputDir).filter((path) => path.endsWith('.dbc'))).toHaveLength(3)
  expect(await rowsOf('SELECT ano FROM br.obitos ORDER BY 1', ui)).toEqual([[2021], [2022]])
})

test('plain words find the datasets of every source, and no job takes an address or a path of its own', async () => {
  const ui = await served({}, ['--base-url', (await httpServer()).url])
  const first = async (words) => (await ui.job('offers', { words })).result[0]?.name
  for (const [words, name] of Object.entries({
    ...{ óbitos: 'datasus/sim-do-cid10', internacoes: 'datasus/sih-rd', dengue: 'datasus/sinan-deng' },
    ...{ empresas: 'rfb-cnpj/empresas', companies: 'rfb-cnpj/empresas', homicídios: 'datasus/sim-do-cid10' },
    suicídio: 'datasus/sim-do-cid10',
  }))
    expect(await first(words), words).toBe(name)
  expect((await ui.job('offers', { words: 'tabela 9514' })).result.map(({ name }) => name)).toContain('sidra/9514')
  expect((await ui.job('size', { name: 'ibge/municipios', baseUrl: 'x' })).failure.message).toContain('baseUrl')
  for (const name of ['../x.dbc', 'a/../../x.dbc', '/x.dbc', 'a\\b.dbc']) {
    const reply = await fetch(`${ui.url}drops?${new URLSearchParams({ batch: 'b', name })}`, {
      method: 'PUT',
      body: 'x',
    })
    expect(reply.status, name).toBe(400)
  }
  expect(filesUnder(ui.root)).toEqual([])
})
