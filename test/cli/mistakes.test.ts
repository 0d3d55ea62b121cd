// Slips that a newcomer makes, and damage that could pass for success.
import { mkdirSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { auditLake, buildLake, LakeWriter } from '../../dist/index.js'
import { imports, project, statusesOf, trade } from '../support/builds.js'

const EXP = 'comex/exp/exp_2024.csv'

test.each(['plain', 'grouped'])('a %s revision that lost many rows is published with a warning', async (layout) => {
  const { add, lake } = project()
  const writer = new LakeWriter({ lakeDir: lake, sourceId: 's', datasetId: 'd' })
  const warningsOf = async (stamp, rows) => {
    const path = add(`t@${stamp}.csv`, trade(rows))
    const [outcome] = await (layout === 'plain' ? writer.writeFiles([path]) : writer.writeGroup('g', [{ path }]))
    expect(outcome.rows.written).toBe(rows)
    return outcome.warnings.map(({ message }) => message)
  }
  expect(await warningsOf(20250101, 100)).toEqual([])
  expect(await warningsOf(20250102, 96)).toEqual([])
  expect(await warningsOf(20250103, 90)).toEqual([expect.stringMatching(/03\.csv replaced .*02\.csv.* from 96 to 90/)])
  expect(await warningsOf(20250104, 45)).toEqual([expect.stringContaining('from 90 to 45')])
})

test('an input with only unknown names is an error', () => {
  const { build } = project({ 'datasus/RDSP2401.dbc': 'x' })
  expect(build()).toMatchObject({ status: 1, stderr: expect.stringMatching(/RDSP2401\.dbc.*\n.*lagoa import/) })
})

test('what the system refuses comes with a next step', () => {
  const { build, raw, add, run } = project({ [EXP]: trade(1) })
  const file = add('file', '')
  expect(build('--scratch', file)).toMatchObject({ status: 2, stderr: expect.stringContaining('with --scratch') })
  symlinkSync('gone', join(raw, 'comex/exp/exp_2023.csv'))
  expect(build()).toMatchObject({ status: 1, stdout: expect.stringMatching(/exp_2023\.csv.*\n.*If it is a link/) })
  const report = run('lake', 'audit', '--no-readers', '--json-file', join(file, 'report.json'))
  expect(report).toMatchObject({ status: 1, stderr: expect.stringContaining('where a folder should be') })
})

test('--retry-errors says when it had nothing to retry', () => {
  const { build } = project({ [EXP]: trade(1) })
  expect(build('--retry-errors').stderr).not.toContain('to retry')
  expect(build('--retry-errors').stderr).toContain('none of these tasks to retry')
})

test('a resumed run makes again a Parquet that was damaged meanwhile', () => {
  const { lake, summary, query } = project({ [EXP]: trade(3), 'comex/imp/imp_2024.csv': imports(2) })
  const state = join(lake, '.build', `${summary().runId}.jsonl`)
  writeFileSync(state, readFileSync(state, 'utf8').replace(/.*run_complete.*\n/, ''))
  truncateSync(join(lake, 'comex/exp/ano=2024/exp_2024.parquet'), 100)
  expect(statusesOf(summary())).toEqual({ exp: 'ok', imp: 'already-done' })
  expect(query('SELECT count(*) AS n FROM comex_exp')).toEqual([{ n: 3 }])
})

test('the audit never advises deleting a raw file, nor a prune that cannot run', async () => {
  const { raw, lake } = project({ [EXP]: trade(1) })
  await buildLake({ inputDir: raw, lakeDir: lake, allowSleep: true })
  const swapped = (await auditLake(raw, { inputDir: lake })).findings.map(({ repair }) => repair).join('\n')
  expect(swapped).toContain(`move ${join(raw, EXP)} out`)
  expect(swapped).not.toMatch(/delete|drop/i)
  await expect(auditLake(lake, { sources: ['comx'] })).rejects.toMatchObject({
    code: 'usage',
    hint: 'Did you mean comex?',
  })

  const repair = async () => (await auditLake(lake, { inputDir: raw, readers: false })).findings[0].repair
  rmSync(join(raw, 'comex'), { recursive: true })
  expect(await repair()).toContain('lake drop comex/exp')
  mkdirSync(join(raw, 'comex'))
  expect(await repair()).toContain('--prune')
})
