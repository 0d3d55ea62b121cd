// What makes a build fast must never make it miss a change.
import { execFileSync } from 'node:child_process'
import {
  copyFileSync,
  existsSync,
  readFileSync,
  rmSync,
  statfsSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { eventually, imports, project, statusesOf, trade } from '../support/builds.js'
import { testWith } from '../support/outside.js'
import { cliPath } from '../support/workspace.js'

const MONTHS = Array.from(
  { length: 260 },
  (_, at) => `${2000 + Math.floor(at / 12)}-${String(1 + (at % 12)).padStart(2, '0')}`,
)
const rawOf = (month) => `rfb-cnpj/${month}/Paises.csv`
const countries = () => project(Object.fromEntries(MONTHS.map((month) => [rawOf(month), '"105";"BRASIL"\n'])))

function callsOf(lake, syscalls) {
  const log = join(lake.root, 'calls.log')
  execFileSync('strace', ['-f', '-e', `trace=${syscalls}`, '-o', log, process.execPath, cliPath, ...lake.buildArgs], {
    stdio: 'ignore',
  })
  return readFileSync(log, 'utf8').split('\n')
}

async function sealed() {
  const lake = countries()
  const dir = join(lake.lake, 'rfb-cnpj/paises')
  const reseal = async () => {
    rmSync(join(dir, '.seal'), { force: true })
    // A file that was written a moment ago could still change unseen, so it is not sealed.
    await eventually(() => lake.build().status === 0 && existsSync(join(dir, '.seal')))
  }
  await reseal()
  return { ...lake, reseal, parquet: (month) => join(dir, `ano=2000/mes=${month}/Paises.parquet`) }
}

testWith('strace')('a sealed dataset is skipped without opening a raw file or a Parquet', async () => {
  const lake = await sealed()
  const opened = callsOf(lake, '/^open')
  expect(opened.filter((call) => call.includes('.seal"'))).toHaveLength(1)
  expect(opened.filter((call) => /\.(parquet|csv)"/.test(call))).toEqual([])
  expect(lake.summary()).toMatchObject({ ok: true, converted: 0, skipped: 260 })
  expect(lake.summary('--force')).toMatchObject({ converted: 260 })
})

test('any change to a raw file or a Parquet breaks the seal', async () => {
  const lake = await sealed()
  const raw = join(lake.raw, rawOf('2000-01'))
  const rewriteKeepingSizeAndTime = () => {
    const { atimeMs, mtimeMs } = statSync(raw)
    writeFileSync(raw, '"063";"BRASIL"\n')
    utimesSync(raw, atimeMs / 1000, mtimeMs / 1000)
  }
  for (const change of [
    rewriteKeepingSizeAndTime,
    () => lake.add(rawOf('2030-01'), '"105";"BRASIL"\n'),
    () => rmSync(lake.parquet('02')),
    () => copyFileSync(lake.parquet('01'), lake.parquet('03')),
  ]) {
    change()
    expect(lake.summary()).toMatchObject({ ok: true, converted: 1 })
    await lake.reseal()
  }
  const months = lake.query('SELECT list(codigo) AS codes FROM rfb_cnpj_paises GROUP BY ano, mes ORDER BY 1')
  expect(months.map(({ codes }) => codes)).toEqual([['063'], ...Array(260).fill(['105'])])
})

testWith('strace')('files that are flushed together are each flushed before they get their name', () => {
  const calls = callsOf(countries(), '/^(open|rename|fsync|syncfs)')
  const isFlush = (call) => /(fsync|syncfs)(\(| resumed).*= 0$/.test(call)
  const renames = calls.flatMap(
    (call, at) =>
      /rename.*?"(.*?\.parquet\.tmp)"/
        .exec(call)
        ?.slice(1)
        .map((from) => ({ at, from })) ?? [],
  )
  expect(renames).toHaveLength(260)
  const isExt4 = statfsSync(tmpdir()).type === 0xef53
  expect(calls.some((call) => call.includes('syncfs(')) || !isExt4).toBe(true)
  for (const { at, from } of renames) {
    expect(
      calls
        .slice(
          calls.findIndex((call) => call.includes(from)),
          at,
        )
        .some(isFlush),
    ).toBe(true)
  }
  expect(calls.slice(renames.at(-1).at).some(isFlush)).toBe(true)
})

test('a resumed run makes again a Parquet that was deleted meanwhile', () => {
  const lake = project({ 'comex/exp/exp_2024.csv': trade(3), 'comex/imp/imp_2024.csv': imports(2) })
  const state = join(lake.lake, '.build', `${lake.summary().runId}.jsonl`)
  writeFileSync(state, readFileSync(state, 'utf8').replace(/.*run_complete.*\n/, ''))
  rmSync(join(lake.lake, 'comex/exp/ano=2024/exp_2024.parquet'))
  expect(statusesOf(lake.summary())).toEqual({ exp: 'ok', imp: 'already-done' })
  expect(lake.query('SELECT count(*) AS n FROM comex_exp')).toEqual([{ n: 3 }])
})
