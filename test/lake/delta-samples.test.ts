// Public test tables of the Delta project, most of them written by Spark.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { optimizeDelta, vacuumDelta } from '../../dist/index.js'
import { queryDelta } from '../support/delta.js'
import { samples, testWith } from '../support/outside.js'
import { lagoa, tempDir } from '../support/workspace.js'

/** They are read, and not written. */
const READ_ONLY = {
  'v2-checkpoint-parquet': 'v2Checkpoint',
  'dv-partitioned-with-checkpoint': 'deletionVectors',
  'table-with-dv-small': 'deletionVectors',
  'table-with-columnmapping-mode-name': 'columnMapping',
}
const listing = join(samples, 'delta/expected.json')
const expected = existsSync(listing) ? JSON.parse(readFileSync(listing, 'utf8')) : { 'each public table': {} }

function unpacked(name) {
  const dir = tempDir()
  execFileSync('tar', ['-xzf', join(samples, 'delta/tables.tar.gz'), '-C', dir, `tables/${name}`])
  return join(dir, 'tables', name)
}

const asText = (from) => `SET TimeZone = 'UTC'; SELECT COLUMNS(*)::VARCHAR FROM ${from} ORDER BY ALL`

for (const [name, { rowsByVersion, rows }] of Object.entries(expected)) {
  testWith('samples')(`${name} has its rows at every version`, async () => {
    const dir = unpacked(name)
    for (const [version, count] of Object.entries(rowsByVersion)) {
      const reading = queryDelta(dir, 'FROM t', Number(version))
      if (count === null) await expect(reading).rejects.toThrow('is gone')
      else expect(await reading, `version ${version}`).toHaveLength(count)
    }
    const latest = await queryDelta(dir, asText('t'))
    if (rows) {
      const published = await queryDelta(dir, asText(`'${join(samples, 'delta', rows)}/*.parquet'`))
      // The published rows took a time without a zone for local time, and hold instants as times without one.
      const alike = (lines) => lines.map((line) => line.replace('18:11:11', '11:11:11').replaceAll('+00', ''))
      expect(alike(latest)).toEqual(alike(published))
    }
    const { deltaTables } = JSON.parse(lagoa(['lake', 'check', dir, '--lake', dir, '--json']).stdout)
    expect(deltaTables).toMatchObject([{ problems: [], rows: latest.length }])
    if (READ_ONLY[name]) {
      for (const write of [optimizeDelta, vacuumDelta])
        await expect(write(dir)).rejects.toThrow(`uses ${READ_ONLY[name]}`)
      return
    }
    await optimizeDelta(dir)
    await vacuumDelta(dir, { retainHours: 0, force: true })
    expect(await queryDelta(dir, asText('t')), 'after optimize and vacuum').toEqual(latest)
  })
}

testWith('samples')('a maximum that Spark cut to milliseconds hides no row', async () => {
  const dir = unpacked('timestamp-truncation-stats')
  const [column] = await queryDelta(dir, "SELECT column_name FROM (DESCRIBE t) WHERE column_type LIKE 'TIMESTAMP%'")
  const times = await queryDelta(dir, `SELECT ${column}::VARCHAR FROM t`)
  expect(times).toHaveLength(6)
  for (const time of times)
    expect(await queryDelta(dir, `SELECT ${column}::VARCHAR FROM t WHERE ${column} = '${time}'`)).toContain(time)
})

testWith('samples')('deleted rows stay out under a filter, and a damaged deletion vector stops the query', async () => {
  const dir = unpacked('table-with-dv-small')
  expect(await queryDelta(dir, 'FROM t WHERE value > 6 OR value < 2 ORDER BY ALL')).toEqual(['1', '7', '8'])
  const path = join(
    dir,
    readdirSync(dir).find((name) => name.endsWith('.bin')),
  )
  const bytes = readFileSync(path)
  bytes[bytes.length - 6] ^= 1
  writeFileSync(path, bytes)
  await expect(queryDelta(dir, 'FROM t')).rejects.toThrow('deleted rows')
})

testWith('samples')('a V2 checkpoint stands for the commits before it, unless it lacks a sidecar', async () => {
  const dir = unpacked('v2-checkpoint-parquet')
  for (const name of readdirSync(join(dir, '_delta_log')))
    if (/^\d+\.json$/.test(name)) rmSync(join(dir, '_delta_log', name))
  expect(await queryDelta(dir, 'SELECT count(*) FROM t')).toEqual(['10'])
  const sidecars = join(dir, '_delta_log/_sidecars')
  rmSync(
    join(
      sidecars,
      readdirSync(sidecars).find((name) => name.endsWith('.parquet')),
    ),
  )
  await expect(queryDelta(dir, 'FROM t')).rejects.toThrow('checkpoint')
})

testWith('samples')('columns that are mapped by id are found by it', async () => {
  const dir = unpacked('table-with-columnmapping-mode-name')
  const byName = await queryDelta(dir, asText('t'))
  const commit = join(dir, '_delta_log', `${'0'.repeat(20)}.json`)
  const text = readFileSync(commit, 'utf8')
  writeFileSync(
    commit,
    text
      .replace('"delta.columnMapping.mode":"name"', '"delta.columnMapping.mode":"id"')
      .replace(/col-363f/, 'col-0000'),
  )
  expect(readFileSync(commit, 'utf8')).toMatch(/col-0000.*mode":"id"/)
  expect(await queryDelta(dir, asText('t'))).toEqual(byName)
})
