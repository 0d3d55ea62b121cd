// What a user of `lagoa ui` waits for, in a real browser.

import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { launchBrowser, startUi } from '../../scripts/browser.mjs'
import { writeDeaths } from '../inputs/deaths.mjs'
import { MONTHLY_SERIES, tinyFiles } from '../inputs/text-jobs.mjs'
import { generated } from '../measure.mjs'
import { builtLake } from './archive.mjs'

const TARGETS = { 'first screen, with its counts': 2 }

function writeSales(folder) {
  const path = join(folder, 'vendas.csv')
  const line = (_, n) => `${n};Cliente ${n % 9973};R$ ${n % 997},${10 + (n % 90)};${10 + (n % 18)}/01/2025 09:15:00\n`
  const block = Array.from({ length: 1e6 }, line).join('')
  writeFileSync(path, 'Pedido ID;Cliente Nome;Valor;Data Pedido\n')
  while (statSync(path).size < 2e9) appendFileSync(path, block)
}

/** By the server's processes that are alive, code and scratch files included. */
const bytesRead = (pid) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')
    .match(/\d+/g)
    .reduce((sum, child) => sum + Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${child}/io`, 'utf8'))[1]), 0)

async function visit(browser, lake, workDir) {
  const page = await browser.newPage({ locale: 'en' })
  const ui = await startUi(['--lake', lake, '--dir', workDir])
  const took = {}
  const click = (role, name) => page.getByRole(role, { name }).first().click()
  async function timed(what, act, text) {
    const start = performance.now()
    await act()
    await page.waitForFunction((wanted) => document.querySelector('main')?.textContent.includes(wanted), text)
    took[what] = (performance.now() - start) / 1000
  }
  await timed('first screen, with its counts', () => page.goto(ui.url), '16,000')
  await timed("a dataset's maps", () => page.locator('td a').first().click(), 'Nulls over time')
  await click('link', 'Builder')
  await click('button', 'Pick from')
  await page.getByRole('button', { name: 'vendas.csv' }).waitFor()
  const before = bytesRead(ui.pid)
  await timed(
    'the cast node of a 2 GB file',
    () => click('button', 'vendas.csv').then(() => click('tab', 'Schema cast')),
    'kept exact',
  )
  await page.getByText('every value fits').waitFor()
  took.read = bytesRead(ui.pid) - before
  await timed('the preview of another type', () => page.getByLabel('Type of valor').selectOption('DATE'), 'would fail')
  await click('link', 'Query')
  await page
    .getByRole('textbox', { name: 'SQL' })
    .fill('SELECT sum(hash(a.range + b.range)) FROM range(1e7::INT) a, range(1e7::INT) b')
  await click('button', 'Run')
  await page.waitForTimeout(1000)
  await timed('the datasets, during a long query', () => click('link', 'Lake'), 'Name in SQL')
  await click('link', 'Query')
  await timed('cancelling that query', () => click('button', 'Cancel'), 'Cancelled')
  await page.close()
  await ui.stop()
  return took
}

async function measure({ dir: root, runs }) {
  const { lake } = await builtLake(root, 'audit', (folder) => tinyFiles(folder, 16_000, MONTHLY_SERIES))
  const workDir = await generated(root, 'page', writeSales)
  const [browser, visits] = [await launchBrowser(), []]
  for (let left = runs; left > 0; left--) visits.push(await visit(browser, lake, workDir))
  await browser.close()
  return Object.keys(visits[0]).map((what) => {
    const median = visits.map((took) => took[what]).sort((a, b) => a - b)[runs >> 1]
    if (what === 'read') return { what: 'read meanwhile, code included', value: `${Math.round(median / 1e6)} MB` }
    const target = TARGETS[what]
    return { what, value: `${median.toFixed(2)} s`, ...(target && { target: `< ${target} s`, met: median < target }) }
  })
}

/** From the choice to the frame that shows its result. */
async function explore(browser, lake) {
  const [page, ui] = [await browser.newPage({ locale: 'en' }), await startUi(['--lake', lake])]
  const took = {}
  async function timed(what, act, title, shapes = 0) {
    const start = performance.now()
    await act()
    await page.waitForFunction(
      ([title, shapes]) =>
        document.querySelector('.answer [aria-busy=false]')?.textContent.replace(/\s+/g, ' ').includes(title) &&
        document.querySelectorAll('path > title').length === shapes,
      [title, shapes],
    )
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))))
    if (what) took[what] = (performance.now() - start) / 1000
    // A person takes a moment between choices.
    await page.waitForTimeout(1000)
  }
  const choose = (label, value) => () => page.getByLabel(label, { exact: true }).selectOption(value)
  const show = (name) => () => page.getByRole('radio', { name }).click()
  await timed('', () => page.goto(`${ui.url}#explore?subject=br.obitos`), 'Total')
  await timed('rows: ICD chapter', choose('Rows', 'cid_capitulo'), 'by ICD chapter')
  await timed('columns: sex', choose('Columns', 'sexo'), 'and Sex')
  await timed('rows: age group', choose('Rows', 'faixa_etaria'), 'by Age group')
  await timed('that table as a chart', show('Chart'), 'Save as PNG')
  await timed('', show('Table'), 'Save for Excel')
  await timed('', choose('Columns', ''), 'five years')
  await timed('rows: municipality', choose('Rows', 'municipio'), 'by Municipality')
  await timed('that table as a map of 5,570', show('Map'), 'Outlines', 5570)
  await timed(
    'the map, of the standardised rate',
    choose('Measure', 'indicator:mortalidade-padronizada'),
    'per 1,000',
    5570,
  )
  await page.close()
  await ui.stop()
  return took
}

async function exploring({ dir: root, runs }) {
  const years = ['2016', '2017', '2018', '2019', '2020', '2021', '2022']
  const lake = join(await generated(root, 'deaths-10m', (dir) => writeDeaths(dir, 10e6, years)), 'lake')
  const [browser, visits] = [await launchBrowser(), []]
  for (let left = runs; left > 0; left--) visits.push(await explore(browser, lake))
  await browser.close()
  return Object.keys(visits[0]).map((what) => {
    const median = visits.map((took) => took[what]).sort((a, b) => a - b)[runs >> 1]
    return { what, value: `${median.toFixed(2)} s`, target: '< 1 s', met: median < 1 }
  })
}

export const pageJobs = [
  { name: 'explore', title: 'Tables and maps in the page, on 10M deaths', measure: exploring },
  { name: 'page', title: 'lagoa ui on 16,000 Parquets, from a cold start', measure },
]
