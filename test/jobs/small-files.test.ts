// Small files are read side by side, and none may take another's bytes, encoding or failure.
import { expect, test } from 'vitest'
import { ERROR_PAGE, project, trade } from '../support/builds.js'
import { desk } from '../support/ingests.js'

const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1)

test('an ingest of small files around a large one gives each its own rows', async () => {
  const { add, rows } = desk()
  const rowsIn = (file) => (file === 20 ? 30_000 : file)
  const files = upTo(40).map((file) => {
    const text = `nome;valor\n${`São João ${file};${file}\n`.repeat(rowsIn(file))}`
    return [`f${file}.csv`, Buffer.from(file % 3 ? text : text.replaceAll(';', ','), file % 2 ? 'latin1' : 'utf8')]
  })
  await add(Object.fromEntries(files))
  expect(await rows('SELECT valor, nome, _file, count(*) FROM bronze_t GROUP BY ALL ORDER BY ALL')).toEqual(
    upTo(40).map((file) => [file, `São João ${file}`, `f${file}.csv`, rowsIn(file)]),
  )
})

test('a build converts the small files beside those that fail', () => {
  const isBad = (file) => file % 7 === 0
  const files = upTo(40).map((file) => [
    `comex/exp/exp_${1980 + file}@20250101.csv`,
    isBad(file) ? ERROR_PAGE : trade(file, 1980 + file),
  ])
  const { build, query, staged } = project(Object.fromEntries(files))
  const { status, stdout, stderr } = build('--workers', '1')
  expect(status).toBe(1)
  expect(stdout + stderr).toContain('converted=35 skipped=0 errors=5')
  expect(query('SELECT ano, count(*) AS n, max(vl_fob)::INT AS last FROM comex_exp GROUP BY ALL ORDER BY ALL')).toEqual(
    upTo(40).flatMap((file) => (isBad(file) ? [] : { ano: 1980 + file, n: file, last: file })),
  )
  expect(staged()).toEqual([])
})
