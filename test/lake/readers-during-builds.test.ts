import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { auditLake, buildLake, queryLake } from '../../dist/index.js'
import { writeAdmissions } from '../../scripts/generated-admissions.mjs'
import { tempDir } from '../support/workspace.js'

test('while two builds keep replacing the files, a query finds each one whole, old or new', async () => {
  const root = tempDir()
  const lakeDir = join(root, 'lake')
  const periods = ['2021', '2022', '2023'].flatMap((year) =>
    ['01', '02', '03', '04', '05', '06'].map((month) => year + month),
  )
  const sizes = [300, 2000]
  for (const rows of sizes)
    writeAdmissions(join(root, `raw${rows}`), { states: ['ac', 'sp'], periods, rowsOf: () => rows })
  const build = (rows) =>
    buildLake({ inputDir: join(root, `raw${rows}`), lakeDir, force: true, workers: 1, allowSleep: true })
  await build(sizes[0])
  let building = sizes.length
  const builds = sizes.map(async (rows) => {
    const summaries = []
    for (let round = 0; round < 5; round++) summaries.push(await build(rows))
    building--
    return summaries.flatMap(({ sources }) => sources[0].tasks.flatMap(({ failures }) => failures))
  })
  const seen = new Set()
  const sql = 'SELECT count(*), sum(val_tot)::BIGINT FROM datasus_sih_rd GROUP BY ano, mes, uf'
  while (building > 0) {
    const found = []
    for await (const { rows } of queryLake(sql, { lakeDir })) found.push(...rows)
    expect(found).toHaveLength(2 * periods.length)
    for (const row of found) seen.add(String(row))
  }
  expect((await Promise.all(builds)).flat()).toEqual([])
  expect([...seen].sort()).toEqual(['2000,1230000', '300,105000'])
  expect(readdirSync(join(lakeDir, '.build')).filter((name) => !name.endsWith('.jsonl'))).toEqual([])
  expect((await auditLake(lakeDir, { readers: false })).findings).toEqual([])
}, 240_000)

test('a query whose files are replaced after it has given rows fails', async () => {
  const root = tempDir()
  const [inputDir, lakeDir] = [join(root, 'raw'), join(root, 'lake')]
  writeAdmissions(inputDir, { states: ['sp'], periods: ['202401'], rowsOf: () => 5000 })
  await buildLake({ inputDir, lakeDir })
  const batches = queryLake('FROM datasus_sih_rd', { lakeDir })
  await batches.next()
  await buildLake({ inputDir, lakeDir, force: true })
  await expect(async () => {
    for await (const _ of batches);
  }).rejects.toThrow('changed while the query ran')
})
