// Public test tables of the Delta project, most of them written by Spark.
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { optimizeDelta, vacuumDelta } from '../../dist/index.js'
import { queryDelta } from '../support/delta.js'
import { samples, testWith } from '../support/outside.js'
import { lagoa, tempDir } from '../support/workspace.js'

const REFUSED = {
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
  const feature = REFUSED[name]
  testWith('samples')(
    `${name} ${feature ? `is refused for ${feature}` : 'has its rows at every version'}`,
    async () => {
      const dir = unpacked(name)
      const { deltaTables } = JSON.parse(lagoa(['lake', 'check', dir, '--lake', dir, '--json']).stdout)
      expect(deltaTables).toMatchObject([
        { problems: [], ...(feature && { unsupported: expect.stringContaining(feature) }) },
      ])
      if (feature) {
        for (const attempt of [() => queryDelta(dir, 'FROM t'), () => optimizeDelta(dir), () => vacuumDelta(dir)])
          await expect(attempt()).rejects.toThrow(`uses ${feature}`)
        return
      }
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
      await optimizeDelta(dir)
      await vacuumDelta(dir, { retainHours: 0, force: true })
      expect(await queryDelta(dir, asText('t')), 'after optimize and vacuum').toEqual(latest)
    },
  )
}

testWith('samples')('a maximum that Spark cut to milliseconds hides no row', async () => {
  const dir = unpacked('timestamp-truncation-stats')
  const [column] = await queryDelta(dir, "SELECT column_name FROM (DESCRIBE t) WHERE column_type LIKE 'TIMESTAMP%'")
  const times = await queryDelta(dir, `SELECT ${column}::VARCHAR FROM t`)
  expect(times).toHaveLength(6)
  for (const time of times)
    expect(await queryDelta(dir, `SELECT ${column}::VARCHAR FROM t WHERE ${column} = '${time}'`)).toContain(time)
})
