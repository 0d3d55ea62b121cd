// `lagoa ui` on folders of the test's own, and a real Chromium on its page.

import { mkdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished } from 'vitest'
import { buildLake } from '../../dist/index.js'
import { launchBrowser, startUi } from '../../scripts/browser.mjs'
import { writeAdmissions } from '../../scripts/generated-admissions.mjs'
import { testWith } from './outside.js'
import { put, tempDir } from './workspace.js'

export const testInBrowser = testWith('chromium')

let browser = null
afterAll(async () => (await browser)?.close())

/** Waits until what `read` gives passes the matcher that follows. */
export const soon = (read) => expect.poll(read, { timeout: 60_000 })

/** Once it has come to rest, the page passes axe and fits its width. */
export async function expectAccessible(page, what = page.url()) {
  await soon(() => page.locator('[aria-busy=true]:visible, progress:visible').count()).toBe(0)
  if (!(await page.evaluate(() => 'axe' in window)))
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core'), 'utf8'))
  const faults = await page.evaluate(async () => {
    // A map has thousands of shapes, and is one image.
    const context = { exclude: ['.picture [aria-hidden]'] }
    const { violations } = await window.axe.run(context, { runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa'] })
    const overflow = document.documentElement.scrollWidth > innerWidth ? ['overflow'] : []
    return [...overflow, ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)]
  })
  expect(faults, what).toEqual([])
}

export async function served(env = {}, flags = []) {
  const root = tempDir()
  const [lakeDir, workDir, inputDir, scratchDir] = ['lake', 'work', 'raw', 'scratch'].map((name) => join(root, name))
  for (const dir of [workDir, inputDir, scratchDir]) mkdirSync(dir)
  const ui = await startUi(['--lake', lakeDir, '--dir', workDir, '--input', inputDir, ...flags], {
    QUANTILICA_LAKE_SCRATCH: scratchDir,
    ...env,
  })
  onTestFinished(ui.stop)
  return {
    ...{ ...ui, root, lakeDir, workDir, inputDir, scratchDir },
    put: (path, content) => put(workDir, path, content),
    /** A job's last message, asked for as the page does. */
    async job(name, args = {}) {
      const reply = await fetch(`${ui.url}jobs/${name}`, { method: 'POST', body: JSON.stringify(args) })
      return JSON.parse((await reply.text()).trim().split('\n').at(-1))
    },
    /** Two states, January to May of 2024. March is missing, and so is Acre's April. */
    buildAdmissions() {
      const periods = ['202401', '202402', '202404', '202405']
      const rowsOf = (state, period) => (state === 'sp' ? 80 : period === '202404' ? 0 : 8)
      writeAdmissions(inputDir, { states: ['ac', 'sp'], periods, rowsOf, emptiedIn: '202404', badIn: '202402' })
      return buildLake({ inputDir, lakeDir })
    },
  }
}

/** Its test fails on any error in the page, and on any request to another address. */
export async function opened({ url }, route, options = {}) {
  browser ??= launchBrowser()
  const page = await (await browser).newPage({ locale: 'en-US', ...options })
  const faults = []
  page.on('pageerror', ({ message }) => faults.push(message))
  page.on(
    'request',
    (request) => request.url().startsWith(url) || /^(data|blob):/.test(request.url()) || faults.push(request.url()),
  )
  page.on('console', (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()))
  page.setDefaultTimeout(60_000)
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') console.error(await page.innerText('body').catch(String))
    await page.context().close()
    expect(faults).toEqual([])
  })
  await page.goto(`${url}#${route}`)
  const shown = (locator) => locator.filter({ visible: true })
  return Object.assign(page, {
    field: (label) => shown(page.getByLabel(label, { exact: true })),
    push: (name) => page.getByRole('button', { name, exact: true }).click(),
    tab: (name) => page.getByRole('tab', { name }).click(),
    pick: (name) => page.getByRole('radio', { name, exact: true }).check(),
    sees: (text) => shown(page.getByText(text)).first().waitFor(),
    /** The rows of a table, each as its cells joined by `|`. */
    async rowsOf(name) {
      const rows = await page.getByRole('region', { name, exact: true }).locator('tbody tr').allInnerTexts()
      return rows.map((row) => row.trim().replace(/\s*\t\s*/g, '|'))
    },
    choose: (label, option) => page.field(label).selectOption({ label: option }),
    tick: (name) => page.getByRole('checkbox', { name, exact: true }).click(),
    follow: (name) => page.getByRole('link', { name, exact: true }).first().click(),
    /** The file that a button gives. */
    async saved(name) {
      const [download] = await Promise.all([page.waitForEvent('download'), page.push(name)])
      return {
        name: download.suggestedFilename(),
        path: await download.path(),
        bytes: readFileSync(await download.path()),
      }
    },
    async query(sql) {
      // The editor keeps a selection of its own, which a user's keys set and `fill` does not.
      await page.getByRole('textbox', { name: 'SQL' }).press('ControlOrMeta+a')
      await page.keyboard.insertText(sql)
      await page.keyboard.press('Control+Enter')
    },
    async drop(name, content) {
      const dataTransfer = await page.evaluateHandle(
        ([fileName, bytes]) => {
          const transfer = new DataTransfer()
          transfer.items.add(new File([new Uint8Array(bytes)], fileName))
          return transfer
        },
        [name, [...Buffer.from(content)]],
      )
      await shown(page.locator('.drop')).dispatchEvent('drop', { dataTransfer })
    },
  })
}
