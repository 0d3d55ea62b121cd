// Makes docs/page.png from generated data, in the folder that it is given.
import { join, resolve } from 'node:path'
import { buildLake } from '../dist/index.js'
import { STATES } from '../lib/sources/states.js'
import { launchBrowser, startUi } from './browser.mjs'
import { writeAdmissions } from './generated-admissions.mjs'

const [inputDir, lakeDir] = ['raw', 'lake'].map((name) => join(resolve(process.argv[2]), name))
const states = [...STATES]
const periods = Array.from(
  { length: 60 },
  (_, at) => `${2020 + Math.floor(at / 12)}${String(1 + (at % 12)).padStart(2, '0')}`,
)

function rowsOf(state, period) {
  const [row, month] = [states.indexOf(state), periods.indexOf(period)]
  if ((state === 'ma' && month > 26 && month < 31) || (state === 'rr' && month === 44)) return 0
  const dip = month > 2 && month < 7 ? 0.5 : 1
  return Math.round((100 + ((row * 137) % 400)) * dip * (1 + month / 120 + 0.15 * Math.sin(month / 1.9 + row)))
}

writeAdmissions(inputDir, { states, periods, rowsOf, emptiedIn: '202307', badIn: '202202' })
await buildLake({ inputDir, lakeDir })
const [ui, browser] = [await startUi(['--lake', lakeDir]), await launchBrowser()]
const page = await browser.newPage({ viewport: { width: 1180, height: 800 }, locale: 'en' })
await page.goto(`${ui.url}#lake?table=datasus/sih-rd`)
await page.getByText('Nulls over time').waitFor()
await page.locator('.place').evaluate((place) => place.replaceChildren('generated data'))
await page.screenshot({ path: new URL('../docs/page.png', import.meta.url).pathname, fullPage: true })
await Promise.all([browser.close(), ui.stop()])
