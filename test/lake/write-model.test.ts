// Random histories of a dataset, against a model that only remembers the last sound revision of each file.
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { auditLake } from '../../dist/index.js'
import { flipped } from '../support/archives.js'
import { dbc } from '../support/sources.js'
import { dataset } from '../support/writing.js'

const revision = fc.record({
  // `a-001` would be refused beside parts of `a`, which these small files never have.
  key: fc.constantFrom('a', 'a-001', 'ab', 'b'),
  years: fc.array(fc.constantFrom('2020', '2021', ''), { maxLength: 3 }),
  amount: fc.constantFrom('N4', 'N8,2', 'N19,4', 'C6'),
  extras: fc.shuffledSubarray(['P', 'Q', 'R']),
  fate: fc.constantFrom('sound', 'sound', 'sound', 'corrupt', 'raw file deleted', 'removed'),
})
const step = fc.record({
  revisions: fc.uniqueArray(revision, { selector: ({ key }) => key, minLength: 1, maxLength: 3 }),
  group: fc.constantFrom('g', 'h', undefined),
  withUnchanged: fc.boolean(),
  force: fc.constantFrom(false, false, true),
  newWriter: fc.boolean(),
})

function contentOf({ key, years, amount, extras, fate }, serial) {
  const value = amount.includes(',') ? '-1.25' : '012'
  const fields = [`ID:C20 ANO:C4 AMOUNT:${amount}`, ...extras.map((name) => `${name}:C1`)].join(' ')
  const file = dbc(fields, ...years.map((year, row) => [`${key} ${serial} ${row}`, year, value, ...extras]))
  const rows = years.map((year, row) => [
    `${key} ${serial} ${row}`,
    year || null,
    String(Number(value).toFixed(2)),
    extras.toSorted().join(''),
  ])
  return { file: fate === 'corrupt' ? flipped(file, file.readUInt16LE(8)) : file, rows }
}

async function play(steps, shape) {
  const lake = dataset(shape === 'partitions from rows' ? { partitionKeys: ['ano'], partitionSource: 'rows' } : {})
  const model = new Map()
  let { writer } = lake
  for (const [serial, { revisions, group, withUnchanged, force, newWriter }] of steps.entries()) {
    if (newWriter) writer = lake.another()
    const offered = new Map()
    if (withUnchanged) for (const [key, { path }] of model) if (path) offered.set(key, { path, fails: false })
    for (const each of revisions) {
      const { key, fate } = each
      if (fate === 'removed') {
        expect(await writer.remove([key])).toEqual(model.delete(key) ? [key] : [])
        offered.delete(key)
        continue
      }
      const { file, rows } = contentOf(each, serial)
      const path = lake.raw(`${key}@2024010${serial}.dbc`, file)
      const fails = fate === 'corrupt' || (!force && 2 * rows.length < (model.get(key)?.rows.length ?? 0))
      offered.set(key, { path, fails, deleted: fate === 'raw file deleted' })
      if (!fails) model.set(key, { rows, path: fate === 'sound' && path })
    }
    const files = [...offered.values()]
    const write = (options) =>
      shape === 'groups' && group
        ? writer.writeGroup(
            group,
            files.map(({ path }) => ({ path, columns: { uf: 'sp' } })),
            options,
          )
        : writer.writeFiles(
            files.map(({ path }) => ({ path })),
            options,
          )
    if (files.length === 1 && !files[0].fails && !(shape === 'groups' && group))
      await writer.writeFile(files[0].path, { force })
    else expect((await write({ force })).map(({ kind }) => kind === 'failed')).toEqual(files.map(({ fails }) => fails))
    const settled = lake.state()
    expect((await write({})).map(({ kind }) => kind)).toEqual(files.map(({ fails }) => (fails ? 'failed' : 'skipped')))
    expect([lake.state(), lake.staged()]).toEqual([settled, []])
    for (const { path, deleted } of files) if (deleted) rmSync(path)

    if (lake.parquets().length > 0) lake.schema()
    const stored = lake.parquets().length > 0 ? readFileSync(join(lake.dir, '.schema.json'), 'utf8') : ''
    const extras = ['p', 'q', 'r'].filter((name) => stored.includes(`"${name}"`))
    const rows = await lake.rows(`id, ano, amount::DECIMAL(9,2), concat(${["''", ...extras]})`)
    expect(rows).toEqual([...model.values()].flatMap((file) => file.rows).sort())
  }
  if (model.size > 0) expect((await auditLake(lake.settings.lakeDir, { readers: false })).findings).toEqual([])
}

test.each(['plain files', 'partitions from rows', 'groups'])(
  '%s hold the last sound revisions, with one schema',
  (shape) =>
    fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 6 }), (steps) => play(steps, shape)),
      { seed: 2026, numRuns: Number(process.env.LAGOA_MODEL_RUNS ?? 12) },
    ),
)
