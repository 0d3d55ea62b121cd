import { cpSync, rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { auditLake, datasetLock } from '../../dist/index.js'
import { eventually } from '../support/builds.js'
import { STRIDE } from '../support/outside.js'
import { dbc } from '../support/sources.js'
import { dataset, dieAtStep, numbered, runNode, writerProgram } from '../support/writing.js'

const findingsOf = async (lake) => (await auditLake(lake.settings.lakeDir, { readers: false })).findings

describe('several writers at once', () => {
  /** Each brings a column of its own, in a file and in a member of one group, and all write one shared file. */
  const callsOf = (lake, n) => [
    ['writeFile', lake.raw(`own${n}.csv`, `x;a${n}\nown${n};1\n`)],
    ['writeGroup', 'g', [{ path: lake.raw(`member${n}.csv`, `x;b${n}\nmember${n};1\n`) }]],
    ['writeFile', lake.raw('shared.csv', 'x\nshared\n')],
  ]
  async function expectAllOnce(lake) {
    expect((await lake.rows('x')).join()).toBe('member0,member1,member2,own0,own1,own2,shared')
    expect(lake.schema().toSorted()).toEqual('_origem a0 a1 a2 b0 b1 b2 x'.split(' ').map((name) => `${name} UTF8`))
    expect(await findingsOf(lake)).toEqual([])
  }

  test('in one process', async () => {
    const lake = dataset()
    const calls = [0, 1, 2].flatMap((n) => callsOf(lake, n))
    const results = await Promise.all(calls.map(([method, ...args]) => lake.another()[method](...args)))
    expect(results.filter(({ kind }) => kind === 'skipped').length).toBe(2)
    await expectAllOnce(lake)
  })

  test('in several processes', async () => {
    const lake = dataset()
    const bodies = [0, 1, 2].map(
      (n) =>
        `await Promise.all(${JSON.stringify(callsOf(lake, n))}.map(([method, ...args]) => writer[method](...args)))`,
    )
    expect(await Promise.all(bodies.map((body) => runNode(writerProgram(lake.settings, body))))).toEqual([0, 0, 0])
    await expectAllOnce(lake)
  })

  test('two revisions that wait for the lock leave the rows of one', async () => {
    const lake = dataset({ partitionKeys: ['ano'], partitionSource: 'rows' })
    await lake.writer.writeFile(lake.raw('a.csv', 'ano;x\n2019;a\n'))
    const writes = await datasetLock(lake.dir, async () => {
      const started = [2020, 2021].map((ano) =>
        lake.another().writeFile(lake.raw(`a@${ano}0101.csv`, `ano;x\n${ano};a\n`)),
      )
      await eventually(() => lake.staged().length === 2)
      expect(lake.parquets()).toEqual(['ano=2019/a.parquet'])
      return started
    })
    await Promise.all(writes)
    expect(await lake.rows('ano')).toEqual([[expect.stringMatching(/^202[01]$/)]])
  })
})

describe('a process that is killed before any of its steps leaves what the next run completes', () => {
  const years = (...some) => `ano;x\n${some.map((ano) => `${ano};a\n`).join('')}`
  const write = (lake, name, content) => ['writeFile', lake.raw(name, content)]
  const members = (lake, files) => Object.entries(files).map(([name, content]) => ({ path: lake.raw(name, content) }))
  const SCENES = {
    'the first write': [{}, () => [], (lake) => write(lake, 'a.csv', 'x;y\n1;2\n1;2;3\n')],
    'fewer parts': [
      { maxPartBytes: 10_000 },
      (lake) => [write(lake, 'a.csv', numbered(900))],
      (lake) => write(lake, 'a@20240101.csv', numbered(500, 1000)),
    ],
    'other years': [
      { partitionKeys: ['ano'], partitionSource: 'rows' },
      (lake) => [write(lake, 'a.csv', years(2020, 2021))],
      (lake) => write(lake, 'a@20240101.csv', years(2021, 2022)),
    ],
    'a member that moves and brings a column': [
      {},
      (lake) => [['writeGroup', 'g', members(lake, { 'a.csv': 'x\n1\n', 'b.csv': 'x\n2\n' })]],
      (lake) => ['writeGroup', 'h', members(lake, { 'a@20240101.csv': 'x;y\n3;4\n' })],
    ],
    'a number that becomes text': [
      {},
      (lake) => [write(lake, 'a.dbc', dbc('CODE:N3', ['007']))],
      (lake) => [
        'writeFiles',
        [lake.raw('b.dbc', dbc('CODE:C30', ['A01'], ['B02'])), lake.raw('a.dbc', dbc('CODE:N3', ['007']))],
      ],
    ],
  }

  test.each(Object.entries(SCENES))('%s', async (_, [options, history, last]) => {
    const lake = dataset(options)
    const { lakeDir } = lake.settings
    const run = ([method, ...args]) => lake.another()[method](...args)
    const look = async () => [lake.parquets(), lake.schema(), await lake.rows(), await findingsOf(lake)]
    for (const call of history(lake)) await run(call)
    const hasHistory = lake.parquets().length > 0
    if (hasHistory) cpSync(lakeDir, `${lakeDir}-before`, { recursive: true })
    const call = last(lake)
    await run(call)
    const whole = await look()
    expect(whole.at(-1)).toEqual([])
    for (let step = 1; ; step += STRIDE) {
      rmSync(lakeDir, { recursive: true })
      if (hasHistory) cpSync(`${lakeDir}-before`, lakeDir, { recursive: true })
      const body = `${dieAtStep(step)} await writer.${call[0]}(...${JSON.stringify(call.slice(1))})`
      const end = await runNode(writerProgram(lake.settings, body))
      if (end === 0) return expect(step).toBeGreaterThan(3)
      expect(end).toBe('SIGKILL')
      for (const path of lake.parquets()) expect(lake.columnsOf(path)).not.toEqual([])
      await run(call)
      expect(await look(), `killed at step ${step}`).toEqual(whole)
    }
  })
})
