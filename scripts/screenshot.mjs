// node scripts/screenshot.mjs DIR MUNICIPALITIES.json MUNICIPALITIES.geojson STATES.geojson
// Makes docs/page.png in an empty folder: generated deaths and population, on IBGE's names and outlines.
import { createHash } from 'node:crypto'
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { buildLake } from '../dist/index.js'
import { stateOfCode } from '../lib/sources/states.js'
import { dbfBytes } from '../lib/tables/formats/dbf/generate.js'
import { launchBrowser, startUi } from './browser.mjs'

const [root, names, ...meshes] = process.argv.slice(2).map((path) => resolve(path))
const [inputDir, lakeDir] = [join(root, 'raw'), join(root, 'lake')]
function raw(path) {
  mkdirSync(dirname(join(inputDir, path)), { recursive: true })
  return join(inputDir, path)
}
function generate(path, widths, rows) {
  const fields = Object.entries(widths).map(([name, width]) => ({ name, width, type: name === 'POP' ? 'N' : 'C' }))
  const bytes = dbfBytes(
    fields,
    rows.map((row) => row.map(String)),
  )
  const manifest = {
    url: `generated:${path}`,
    sha256: createHash('sha256').update(bytes).digest('hex'),
    size_bytes: bytes.length,
  }
  writeFileSync(raw(path), bytes)
  writeFileSync(raw(`${path}.manifest.json`), JSON.stringify(manifest))
}

copyFileSync(names, raw('ibge/municipios/municipios.json'))
for (const [at, id] of ['malha-municipios', 'malha-uf'].entries())
  copyFileSync(meshes[at], raw(`ibge/${id}/${id}.geojson`))

const [people, deaths] = [[], new Map()]
for (const { properties, geometry } of JSON.parse(readFileSync(meshes[0], 'utf8')).features) {
  const [code, [x, y]] = [properties.codarea, geometry.coordinates.flat(3)]
  const [uf, size] = [stateOfCode(code).toLowerCase(), 300 + ((Number(code) * 7919) % 2300)]
  const risk = 1 + 0.25 * Math.sin(x / 3.1) * Math.cos(y / 2.6) + 0.08 * Math.sin(Number(code))
  if (!deaths.has(uf)) deaths.set(uf, [])
  for (let age = 0; age <= 80; age += 5) {
    people.push([code, 2022, 1, String(age).padStart(3, '0'), size])
    for (let left = Math.round(size * risk * 0.00012 * Math.exp(age / 14)); left > 0; left--)
      deaths.get(uf).push([2, '01062022', 400 + age, 1, code.slice(0, 6), 'I219'])
  }
}
const series = 'base-populacional-ibge-pops'
generate(`datasus/${series}/2022/${series}_2022-br.dbf`, { COD_MUN: 7, ANO: 4, SEXO: 1, IDADE: 3, POP: 8 }, people)
// One state is left out, to show a gap.
deaths.delete('am')
for (const [uf, rows] of deaths) {
  const widths = { TIPOBITO: 1, DTOBITO: 8, IDADE: 3, SEXO: 1, CODMUNRES: 6, CAUSABAS: 4 }
  generate(`datasus/sim-do-cid10/2022/sim-do-cid10_2022-${uf}.dbf`, widths, rows)
}

await buildLake({ inputDir, lakeDir })
const [ui, browser] = [await startUi(['--lake', lakeDir], { LAGOA_LANG: 'pt' }), await launchBrowser()]
const page = await browser.newPage({ viewport: { width: 1180, height: 1000 } })
await page.goto(`${ui.url}#explore?subject=br.obitos&indicator=mortalidade-padronizada&rows=municipio&show=map`)
await page.locator('.picture svg').first().waitFor()
await page.waitForLoadState('networkidle')
await page.locator('.place').evaluate((place) => place.replaceChildren('dados gerados'))
await page.screenshot({ path: new URL('../docs/page.png', import.meta.url).pathname })
await Promise.all([browser.close(), ui.stop()])
