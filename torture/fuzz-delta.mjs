// Cases for the reader of the Delta log: one entry of a generated table's log is damaged.
import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deltaHistory, queryLake, runPipeline, vacuumDelta } from '../dist/index.js'
import { mutated } from './mutate.mjs'

const TOKENS = ['null', '"', '{}', '[]', '\n', ',', ':', '-1', '1e999', '\\u0000', '%', '../', '"add"', '"remove"']
const VERSIONS = 13
const rowsAt = (version) =>
  Array.from({ length: version + 3 }, (_, id) => [id, 2020 + (id % 3), id === version ? 1 : 0])

async function generateTable(dir) {
  const writer = 'delta_writer: { path: growing, mode: merge, key: id, partition_by: ano }'
  writeFileSync(join(dir, 'p.yaml'), `version: 1\nsource: { files: rows.csv }\n${writer}\n`)
  for (let version = 0; version < VERSIONS; version++) {
    writeFileSync(join(dir, 'rows.csv'), `id,ano,n\n${rowsAt(version).join('\n')}\n`)
    await runPipeline(join(dir, 'p.yaml'), { lakeDir: dir })
  }
  renameSync(join(dir, 'growing'), join(dir, 'table'))
}

export async function delta(dir, random) {
  const [table, log] = [join(dir, 'table'), join(dir, 'table/_delta_log')]
  if (!existsSync(table)) await generateTable(dir)
  const names = readdirSync(log).sort()
  const name = random.below(3) ? names[random.below(names.length)] : names.find((each) => each.endsWith('.parquet'))
  const [path, first] = [join(log, name), Number.parseInt(name, 10) || 0]
  const version = first + random.below((first < 10 ? 10 : VERSIONS) - first)
  const whole = readFileSync(path)
  // Another writer's commits have no digest, so all that can be asked of them is a result or a clear error.
  const isForeign = name.endsWith('.json') && random.below(2) === 0
  const damaged = mutated(
    isForeign ? Buffer.from(String(whole).replace('lagoaDigest', 'other')) : whole,
    random,
    TOKENS,
  )
  writeFileSync(path, damaged)
  try {
    const rows = []
    for await (const batch of queryLake('SELECT id, ano, n FROM t ORDER BY id', {
      lakeDir: dir,
      delta: { t: { dir: table, version } },
    }))
      rows.push(...batch.rows)
    if (damaged.includes('lagoaDigest') && !isForeign) assert.deepEqual(rows, rowsAt(version))
    await deltaHistory(table)
    if (random.below(4) === 0) await vacuumDelta(table, { dryRun: true })
  } finally {
    writeFileSync(path, whole)
  }
}
