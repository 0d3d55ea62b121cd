// When one file may take the place of another.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { buildLake, ingest, LakeWriter, queryLake } from '../../dist/index.js'
import { writeAdmissions } from '../../scripts/generated-admissions.mjs'
import { project, trade } from '../support/builds.js'
import { desk } from '../support/ingests.js'
import { lagoa } from '../support/workspace.js'

const numbers = (...some) => `v\n${some.map((value) => `${value}\n`).join('')}`

function lake() {
  const made = desk()
  const run = (files, ...flags) => {
    const paths = Object.entries(files).map(([name, content]) => made.file(name, content))
    return lagoa(['ingest', ...paths, '--to', 'bronze/t', '--lake', made.lakeDir, ...flags])
  }
  return { ...made, run, values: async () => (await made.rows('SELECT v FROM bronze_t ORDER BY v')).flat() }
}

describe('a known name from another folder', () => {
  test('stops the run, which names both choices', async () => {
    const { add, run, values } = lake()
    await add({ '2023/vendas.csv': numbers(1) })
    for (const [name, ...flags] of [
      ['2024/vendas.csv'],
      ['2024/vendas.csv', '--dry-run'],
      ['2024/VENDAS.csv', '--force'],
      ['2023/vendas.txt'],
    ]) {
      const { status, stderr } = run({ [name]: numbers(2) }, ...flags)
      expect([status, stderr]).toEqual([
        1,
        expect.stringMatching(/2023.vendas\.csv.*--same-name add.*--same-name replace/s),
      ])
    }
    expect(await values()).toEqual([1])
  })

  test('is added, and from then on each path replaces its own rows', async () => {
    const { add, run, values } = lake()
    await add({ '2023/vendas.csv': numbers(1) })
    expect(run({ '2024/vendas.csv': numbers(2) }, '--same-name', 'add').status).toBe(0)
    await add({ '2024/vendas.csv': numbers(3) })
    await add({ '2023/vendas.csv': numbers(4) })
    expect(await values()).toEqual([3, 4])
    expect(run({ '2025/vendas.csv': numbers(5) }).status).toBe(1)
    expect(run({ '2025/vendas.csv': numbers(5) }, '--same-name', 'replace').stderr).toContain('save it over the one')
    await add({ '2023/vendas.csv': numbers(4), '2024/vendas.csv': numbers(3), '2025/vendas.csv': numbers(5) })
    expect(await values()).toEqual([3, 4, 5])
  })

  test('or replaces, and the earlier path is then the stranger', async () => {
    const { add, run, values } = lake()
    await add({ 'a/vendas.csv': numbers(1) })
    await add({ 'b/vendas.csv': numbers(2) }, { sameName: 'replace' })
    await add({ 'b/vendas.csv': numbers(3) })
    expect([run({ 'a/vendas.csv': numbers(4) }).status, await values()]).toEqual([1, [3]])
  })

  test('in one run is kept, however deep the folders differ, and does not displace an earlier one', async () => {
    const { add, run, values } = lake()
    await add({ '2023/01/c.csv': numbers(1), '2024/01/c.csv': numbers(2), '2024/02/c.csv': numbers(3) })
    await add({ '2024/01/c.csv': numbers(4) })
    expect(await values()).toEqual([1, 3, 4])
    await add({ 'x/d.csv': numbers(5) })
    expect(run({ 'y/d.csv': numbers(6), 'z/d.csv': numbers(7) }).status).toBe(1)
    expect(await values()).toEqual([1, 3, 4, 5])
  })

  test('replaces with a later stamp, and not with an earlier one', async () => {
    const { add, run, values } = lake()
    await add({ 'a/v@20240101.csv': numbers(1) })
    await add({ 'b/v@20240201.csv': numbers(2) })
    expect(run({ 'b/v@20240115.csv': numbers(3) })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('keeps v@20240201.csv'),
    })
    expect([run({ 'c/v@20240115.csv': numbers(4) }).status, await values()]).toEqual([1, [2]])
    await add({ 'b/v@20240115.csv': numbers(3) }, { force: true })
    expect(await values()).toEqual([3])
  })

  test('is not decided by its stamp beside other namesakes, or beside one without a stamp', async () => {
    const { add, run, values } = lake()
    await add({ 'rj/v@20250101.csv': numbers(1), 'sp/v@20250101.csv': numbers(2), 'sp/w.csv': numbers(3) })
    expect(run({ 'sp/v@20250201.csv': numbers(4), 'mg/v@20250201.csv': numbers(5) }).status).toBe(1)
    expect([run({ 'rj/w@20250201.csv': numbers(6) }).status, await values()]).toEqual([1, [1, 2, 3]])
  })

  test('two stamps that were both added stay two files', async () => {
    const { add, run, values } = lake()
    const both = { 'v@20250101.csv': numbers(1), 'v@20250201.csv': numbers(2) }
    await add({ 'v@20250101.csv': numbers(1) })
    for (const sameName of ['add', 'add', undefined]) await add(both, { sameName })
    expect([run({ 'v@20250301.csv': numbers(3) }).status, await values()]).toEqual([1, [1, 2]])
  })

  test('corrects its own rows after the folders have moved, and never beside the file that it would replace', async () => {
    const { add, run, values } = lake()
    await add({ '2023/v.csv': numbers(1), '2024/v.csv': numbers(2) })
    await add({ 'dados/2024/v.csv': numbers(3), 'dados/2023/v.csv': numbers(1) }, { sameName: 'replace' })
    const all = { '2023/v.csv': numbers(1), 'dados/2024/v.csv': numbers(3), 'corr/v.csv': numbers(4) }
    expect([run(all, '--same-name', 'replace').status, await values()]).toEqual([1, [1, 3]])
  })

  test.skipIf(process.platform === 'win32')('is one file where its folder is a link', async () => {
    const { add, dir, values } = lake()
    symlinkSync('.', join(dir, 'aqui'))
    await add({ 'v.csv': numbers(1), 'aqui/v.csv': numbers(1) })
    expect(await values()).toEqual([1])
  })

  test('is the same file when it has moved, and when the whole project has', async () => {
    const { add, dir, lakeDir, file } = lake()
    await add({ 'a/v.csv': numbers(1) })
    rmSync(join(dir, 'a'), { recursive: true })
    expect((await add({ 'b/v.csv': numbers(1) })).outcomes).toMatchObject([{ kind: 'skipped' }])
    const moved = file('new/b/v.csv', numbers(2))
    renameSync(lakeDir, join(dir, 'new/lake'))
    expect((await ingest([moved], { lakeDir: join(dir, 'new/lake'), to: 'bronze/t' })).datasets).toMatchObject([
      { replacedRows: 1 },
    ])
  })

  test("in a pipeline's files stops it too", async () => {
    const { file, lakeDir, rows } = lake()
    const run = (year, ...flags) => {
      file(`${year}/v.csv`, numbers(year))
      return lagoa([
        'run',
        file(
          'p.yaml',
          `version: 1\nsource:\n  files: ${year}/v.csv\nlakehouse_writer: { layer: bronze, dataset: t }\n`,
        ),
        '--lake',
        lakeDir,
        ...flags,
      ]).status
    }
    expect([run(2023), run(2024), run(2024, '--same-name', 'add')]).toEqual([0, 1, 0])
    expect(await rows()).toHaveLength(2)
  })
})

describe('a revision that lost its rows', () => {
  test.each([
    ['an error message', [1], '{"error":"token expired"}'],
    ['a header alone', [1], numbers()],
    ['a third of them', [1, 2, 3], numbers(1)],
  ])('%s is refused, and --force accepts it', async (_, held, content) => {
    const { add, run, values } = lake()
    await add({ 't.csv': numbers(...held) })
    expect(run({ 't.csv': content })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/earlier rows stay.*--force/s),
    })
    expect([run({ 't.csv': content }, '--dry-run').status, await values()]).toEqual([1, held])
    expect(run({ 't.csv': content }, '--force').status).toBe(0)
    expect(await values()).not.toEqual(held)
  })

  test.each([
    'lakehouse_writer: { layer: bronze, dataset: t, mode: replace }',
    'delta_writer: { layer: bronze, table: t, mode: overwrite }',
  ])('is refused by %s', async (writer) => {
    const { file, lakeDir, values } = lake()
    const pipeline = file('p.yaml', `version: 1\nsource:\n  files: t.csv\n${writer}\n`)
    const run = (content) => file('t.csv', content) && lagoa(['run', pipeline, '--lake', lakeDir]).status
    expect([run(numbers(1)), run(numbers(2)), run('{"error":"token expired"}'), run(numbers())]).toEqual([0, 0, 1, 1])
    expect(await values()).toEqual([2])
  })

  test.each([0, 3198])('a raw one with %i of 9,368 is refused at every build, until it is forced', (rows) => {
    const { add, build, query, run, raw } = project({ 'comex/exp/exp_2024@20250101.csv': trade(9368) })
    const count = () => query('SELECT count(*) AS n FROM comex_exp')[0].n
    build()
    add('comex/exp/exp_2024@20250201.csv', trade(rows))
    for (const _ of [1, 2])
      expect(build()).toMatchObject({
        status: 1,
        stdout: expect.stringMatching(
          new RegExp(`has ${rows.toLocaleString('en')} of the 9,368 rows.*--dataset comex/exp --force`, 's'),
        ),
      })
    expect([count(), run('lake', 'audit', '-i', raw, '--no-readers').status]).toEqual([9368, 1])
    expect([build('--force').status, count()]).toEqual([0, rows])
  })

  test('as a member of a grouped file keeps its rows, while the others change', () => {
    const { raw, build, query } = project()
    const write = (rowsOf) => writeAdmissions(raw, { states: ['ac', 'ba', 'sp'], periods: ['202401'], rowsOf })
    write(() => 10)
    build()
    write((state) => (state === 'ba' ? 4 : 12))
    expect(build().stdout).toContain('converted=2 skipped=0 errors=1')
    expect(query('SELECT count(*) AS n FROM datasus_sih_rd GROUP BY uf ORDER BY uf').map(({ n }) => n)).toEqual([
      12, 10, 12,
    ])
  })
})

test('the lake keeps a later revision than the input has, and says so; --prune goes back', () => {
  const { add, build, query } = project({ 'comex/exp/exp_2024@20250101.csv': trade(4) })
  const later = add('comex/exp/exp_2024@20250601.csv', trade(6))
  build()
  rmSync(later)
  for (const flags of [[], ['--force']]) {
    expect(build(...flags)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/keeps exp_2024@20250601\.csv.*--prune/),
    })
    expect(query('FROM comex_exp')).toHaveLength(6)
  }
  expect([build('--prune').status, query('FROM comex_exp').length]).toEqual([0, 4])
})

test('a lake inside its input is refused', () => {
  const { raw } = project({ 'comex/exp/exp_2024.csv': trade(1) })
  expect(lagoa(['lake', 'build', '-i', raw, '-o', join(raw, 'lake')]).status).toBe(2)
  expect(existsSync(join(raw, 'lake'))).toBe(false)
})

test('the library takes no address for a lake', async () => {
  const { dir, file } = desk()
  const lakeDir = 's3://bucket/lake'
  for (const call of [
    () => ingest([file('t.csv', numbers(1))], { lakeDir }),
    () => buildLake({ inputDir: project({ 'comex/exp/exp_2024.csv': trade(1) }).raw, lakeDir }),
    () => queryLake('SELECT 1', { lakeDir }).next(),
    async () => new LakeWriter({ lakeDir, sourceId: 'a', datasetId: 'b' }),
  ])
    await expect(call()).rejects.toMatchObject({ code: 'usage' })
  const run = lagoa(['ingest', 't.csv'], { cwd: dir, env: { QUANTILICA_LAKE_DIR: lakeDir } })
  expect([run.status, readdirSync(dir)]).toEqual([2, ['t.csv']])
})

test('the advice to go back names the other rows that would leave', () => {
  const { add, build } = project({ 'comex/exp/exp_2024@20250101.csv': trade(4) })
  const gone = [
    add('comex/exp/exp_2024@20250601.csv', trade(6)),
    add('comex/exp/exp_2023.csv', trade(2).replaceAll('2024;', '2023;')),
  ]
  build()
  for (const path of gone) rmSync(path)
  expect(build().stdout).toContain('To go back, and lose the rows of exp_2023.csv, which the input lacks, run:')
})

test('another member of the same archive says whose place it takes', async () => {
  const { add, file, lakeDir } = lake()
  file('a.csv', numbers(1, 2))
  const tar = execFileSync('tar', ['-c', 'a.csv', 'b.csv'], { cwd: dirname(file('b.csv', numbers(3, 4))) })
  await add({ 't.tar': tar }, { read: { members: ['a.csv'] } })
  const { stdout } = lagoa(['ingest', file('t.tar', tar), '--member', 'b.csv', '--lake', lakeDir])
  expect(stdout).toMatch(/name them all in one run.*2 earlier rows left the dataset/s)
})

test('a dataset whose name in SQL another has is refused', async () => {
  const { add } = lake()
  await add({ 't.csv': numbers(1) }, { to: 'bronze/a-b' })
  await expect(add({ 't.csv': numbers(1) }, { to: 'bronze/A_b' })).rejects.toThrow('which is bronze/a-b')
})
