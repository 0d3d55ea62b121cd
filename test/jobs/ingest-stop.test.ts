import { randomBytes } from 'node:crypto'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { eventually, start } from '../support/builds.js'
import { desk } from '../support/ingests.js'
import { lagoa } from '../support/workspace.js'

function stagedIn(dir) {
  try {
    return readdirSync(join(dir, '.tmp'))
  } catch {
    return []
  }
}

test.skipIf(process.platform === 'win32').each([
  ['a new dataset', 'bronze/novo', 'bronze'],
  ['one that has rows', 'bronze/t', 'bronze/t'],
])('Ctrl+C while %s is written leaves the lake as it was', async (_, to, stagingIn) => {
  const { add, file, lakeDir, rows } = desk()
  await add({ 't.csv': 'a;b\n1;x\n' })
  // Rows that compress to little would stay in memory, and be staged only at the very end.
  const big = file('big.csv', `a;b\n${randomBytes(40e6).toString('hex').replace(/.{32}/g, '2;y$&\n')}`)
  const { child, ended } = start(['ingest', big, '--to', to, '--lake', lakeDir, '--memory', '160MB'])
  await eventually(() => stagedIn(join(lakeDir, stagingIn)).length > 0)
  child.kill('SIGINT')
  expect(await ended).toMatchObject({ status: 130 })
  expect(stagedIn(join(lakeDir, stagingIn))).toEqual([])
  expect(await rows('SELECT b FROM bronze_t LIMIT 2')).toEqual([['x']])
  expect(lagoa(['lake', 'audit', '--lake', lakeDir])).toMatchObject({ status: 0 })
})

test.skipIf(process.platform === 'win32')(
  'Ctrl+C after the first file is in place publishes the others too',
  async () => {
    const { file, lakeDir, rows } = desk()
    const interrupter = file(
      'interrupt.cjs',
      `const fs = require('node:fs'), { renameSync } = fs
    fs.renameSync = (from, to) => (renameSync(from, to), to.endsWith('.parquet') && process.kill(process.pid, 'SIGINT'))
    require('node:module').syncBuiltinESMExports()`,
    )
    const files = ['a', 'b', 'c'].map((name) => file(`${name}.csv`, `k;n\n${name};1\n`))
    const env = { NODE_OPTIONS: `${process.env.NODE_OPTIONS} --require ${JSON.stringify(interrupter)}` }
    expect(
      lagoa(['ingest', ...files, '--to', 'bronze/t', '--partition-by', 'k', '--lake', lakeDir], { env }).status,
    ).toBe(0)
    expect(await rows('SELECT k FROM bronze_t ORDER BY k')).toEqual([['a'], ['b'], ['c']])
  },
)
