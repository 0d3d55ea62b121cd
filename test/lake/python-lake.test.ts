// Lagoa on a lake that Python wrote by the standard alone.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished } from 'vitest'
import { LakeWriter } from '../../dist/index.js'
import { digest, GOOD_FILES, GROUPED, PLAIN, PLAIN_RAW, site, stateFile } from '../support/audited-lake.js'
import { eventually, start, trade } from '../support/builds.js'
import { python, runPython, testWith } from '../support/outside.js'
import { dbf } from '../support/sources.js'
import { filesUnder, lagoa } from '../support/workspace.js'

const withPython = testWith('python')
const SCRIPT = fileURLToPath(new URL('../support/standard_lake.py', import.meta.url))

const stays = (uf, count) => Array.from({ length: count }, (_, row) => [`00${uf}${row}`, `${row + 1}`])
const stateDbf = (uf, count) => dbf('N_AIH:C13 DIAS_PERM:N5', ...stays(uf, count))
const dbfPath = (...name) => stateFile(...name).replace('.dbc', '.dbf')
const STATES = { ac: 3, ba: 5, sp: 7 }
const ROWS = 70 + 2 * 15

function pythonSite(options = {}) {
  const made = site()
  made.add(Object.fromEntries(Object.entries(GOOD_FILES).filter(([path]) => path.startsWith('comex/'))))
  for (const month of ['01', '02'])
    for (const [uf, count] of Object.entries(STATES)) made.add({ [dbfPath(uf, month)]: stateDbf(uf, count) })
  execFileSync(python, [SCRIPT, made.raw, made.lake, JSON.stringify(options)])
  const buildArgs = ['lake', 'build', '-i', made.raw, '-o', made.lake, '--allow-sleep']
  return {
    ...made,
    buildArgs,
    build(status = 0) {
      const run = lagoa(buildArgs)
      expect(run.status, run.stdout + run.stderr).toBe(status)
      return run.stdout
    },
    /** Of the descriptors and Parquets. Lagoa's own files start with a dot. */
    published: () => Object.fromEntries(Object.entries(made.digests()).filter(([path]) => !/(^|\/)\./.test(path))),
  }
}

const READ_GROUPED = `
import json, sys, pyarrow.parquet as pq
with pq.ParquetFile(sys.argv[1]) as file:
    rows = [[row["_origem"], row["uf"], row["n_aih"], str(row["dias_perm"])] for row in file.read().to_pylist()]
    groups = [file.metadata.row_group(at).num_rows for at in range(file.num_row_groups)]
    members = json.loads(file.metadata.metadata[b"quantilica.members"])
print(json.dumps({"rows": sorted(rows), "groups": groups, "members": members}))`

withPython(
  'its plain files, parts and grouped files are skipped by build, byte for byte, and pass the audit',
  async () => {
    const { build, published, audit } = pythonSite()
    const before = published()
    expect(Object.keys(before).filter((path) => path.startsWith('comex/exp/ano'))).toEqual([
      'comex/exp/ano=2023/exp_2023.parquet',
      ...['001', '002', '003'].map((part) => `comex/exp/ano=2024/exp_2024-${part}.parquet`),
    ])
    const printed = build()
    expect(printed).toContain('comex: converted=0 skipped=2 errors=0')
    expect(printed).toContain('datasus: converted=0 skipped=6 errors=0')
    expect(published()).toEqual(before)
    expect(await audit({ readers: true, allPages: true })).toMatchObject({
      findings: [],
      warnings: [],
      checks: { leitores: expect.stringContaining('PyArrow') },
      counts: { parquets: 6, rows: ROWS, members: 6, expected_files: 8, with_parquet: 8 },
    })
  },
)

const FORCE = /run: (lagoa lake build .*? --force(?: --prune)?)/

withPython('a new file is not written among theirs, and the printed command converts the dataset whole', async () => {
  const made = pythonSite({ all_text: true })
  const before = made.published()
  made.add({ [dbfPath('ba', '03')]: stateDbf('ba', 9) })
  const printed = made.build(1)
  expect(printed).toContain('another tool wrote datasus/sih-rd')
  expect(made.published()).toEqual(before)

  made.follow({ repair: `run: ${FORCE.exec(printed)[1]}` })
  expect(await made.query('SELECT count(*), max(dias_perm) FROM sih_rd')).toEqual([[39, 9]])
  await made.expectApproved(ROWS + 9, { readers: true })
  expect(made.build()).toContain('datasus: converted=0 skipped=7 errors=0')
  expect(lagoa(['lake', 'undo', 'datasus/sih-rd', '--lake', made.lake]).status).toBe(0)
  expect(made.published()).toEqual(before)
})

withPython('it is not converted whole while a raw file is absent or fails, unless it is pruned', async () => {
  const made = pythonSite()
  const before = made.published()
  const force = () => lagoa([...made.buildArgs, '--dataset', 'sih-rd', '--force'])
  made.add({ [dbfPath('ac', '01')]: stateDbf('ac', 3).subarray(0, 110) })
  expect(force().status).toBe(1)
  rmSync(join(made.raw, dbfPath('ac', '01')))
  const { status, stdout } = force()
  expect([status, stdout, made.published()]).toEqual([1, expect.stringContaining('which the input lacks'), before])
  made.follow({ repair: `run: ${FORCE.exec(stdout)[1]}` })
  await made.expectApproved(ROWS - 3)
})

withPython('converting it whole does not go back to an older stamp unasked', () => {
  const made = pythonSite()
  const before = made.published()
  rmSync(join(made.raw, PLAIN_RAW))
  made.add({ [PLAIN_RAW.replace('@2025', '@2024')]: trade(0) })
  const { status, stdout } = lagoa([...made.buildArgs, '--dataset', 'exp', '--force'])
  expect([status, stdout, made.published()]).toEqual([1, expect.stringContaining('rows of exp_2024@2025'), before])
})

withPython('their Parquets in a dataset of ours are stale, and never retype ours', async () => {
  const [theirs, made] = [pythonSite({ all_text: true }), pythonSite()]
  lagoa([...made.buildArgs, '--force'])
  const overrun = () => copyFileSync(join(theirs.lake, GROUPED), join(made.lake, GROUPED))
  const typeOf = async () => (await made.query('SELECT typeof(dias_perm) FROM datasus_sih_rd LIMIT 1'))[0][0]
  const ours = await typeOf()
  overrun()
  expect(await typeOf()).toBe('VARCHAR')
  expect(made.build()).toContain('datasus: converted=3 skipped=3 errors=0')
  expect(await typeOf()).toBe(ours)

  overrun()
  rmSync(join(made.raw, dbfPath('ac', '01')))
  const printed = made.build(1)
  expect(printed).toContain('has rows that another tool wrote')
  made.follow({ repair: `run: ${/(lagoa lake build .*? --prune)/.exec(printed)[1]}` })
  expect(await typeOf()).toBe(ours)
  await made.expectApproved(ROWS - 3, { readers: true })
})

for (const [layout, options, groups] of [
  ['a row group for each member', {}, [3, 5, 7]],
  ['row groups that span members', { row_group_rows: 6 }, [6, 6, 3]],
]) {
  withPython(`a LakeWriter with their types updates a member, and the others keep their rows: ${layout}`, async () => {
    const made = pythonSite(options)
    const readGrouped = () => runPython(READ_GROUPED, join(made.lake, GROUPED))
    const before = readGrouped()
    expect(before.groups).toEqual(groups)
    made.add({ [dbfPath('ba', '01', '20240610')]: stateDbf('ba', 9) })
    const write = (type) =>
      new LakeWriter({
        ...{ lakeDir: made.lake, sourceId: 'datasus', datasetId: 'sih-rd', partitionKeys: ['ano', 'mes'] },
        contract: { id: 'sih-rd', version: 1, fields: [{ name: 'dias_perm', type }] },
      }).writeGroup(
        'sih-rd_202401',
        [{ path: join(made.raw, dbfPath('ba', '01', '20240610')), columns: { uf: 'ba' } }],
        {
          partition: { ano: 2024, mes: '01' },
        },
      )
    await expect(write('text')).rejects.toThrow('another tool wrote datasus/sih-rd')
    expect(await write('int64')).toMatchObject([{ kind: 'converted' }])
    const { rows, members } = readGrouped()
    expect(rows).toEqual(
      Object.entries({ ...STATES, ba: 9 }).flatMap(([uf, count]) =>
        stays(uf, count).map((stay) => [`sih-rd_202401-${uf}`, uf, ...stay]),
      ),
    )
    const origin = { origin_file: 'sih-rd_202401-ba@20240610.dbf', origin_sha256: digest(stateDbf('ba', 9)) }
    expect(members).toEqual({
      ...before.members,
      'sih-rd_202401-ba': expect.objectContaining({ ...origin, rows: 9, uf: 'ba' }),
    })
    await made.expectApproved(ROWS + 4, { readers: true })
  })
}

withPython('a republished file and a lost part are found, and their repairs work', async () => {
  for (const [damage, category, rows] of [
    [(made) => made.add({ [PLAIN_RAW.replace('@2025', '@2026')]: trade(45) }), 'origem_superada', ROWS - 5],
    [(made) => rmSync(join(made.lake, PLAIN.replace('.parquet', '-002.parquet'))), 'sem_parquet', ROWS],
  ]) {
    const made = pythonSite()
    damage(made)
    const { findings } = await made.audit()
    expect(findings).toMatchObject([{ category }])
    made.follow(findings[0])
    expect(filesUnder(join(made.lake, 'comex/exp/ano=2024'))).toEqual(['exp_2024.parquet'])
    await made.expectApproved(rows, { readers: true })
  }
})

withPython('a dataset with other partitions is audited and left alone, with advice that works', async () => {
  const made = pythonSite({ year_key: 'year' })
  const before = made.published()
  expect(made.build()).toMatch(FORCE)
  await made.expectApproved(ROWS, { readers: true })

  made.add({ [PLAIN_RAW]: trade(45) })
  expect(made.build(1)).toMatch(FORCE)
  expect(made.published()).toEqual(before)
  const { findings } = await made.audit()
  expect(findings).toMatchObject([{ category: 'sha256_divergente' }])
  made.follow(findings[0])
  await made.expectApproved(ROWS - 5, { readers: true })
})

const HOLD_LOCK = `
import fcntl, sys
with open(sys.argv[1], "a") as lock:
    fcntl.flock(lock, fcntl.LOCK_EX)
    print("held", flush=True)
    sys.stdin.read()`

const WRITERS = {
  'lake build': async ({ buildArgs }) => expect((await start(buildArgs).ended).status).toBe(0),
  LakeWriter: ({ lake, raw }) =>
    new LakeWriter({ lakeDir: lake, sourceId: 'comex', datasetId: 'exp', partitionKeys: ['ano'] }).writeFile(
      join(raw, PLAIN_RAW),
      { partition: { ano: 2024 } },
    ),
}

for (const [name, write] of process.platform === 'win32' ? [] : Object.entries(WRITERS)) {
  withPython(`Python's flock makes ${name} wait`, async () => {
    const made = site()
    const target = { ...made, buildArgs: ['lake', 'build', '-i', made.raw, '-o', made.lake, '--allow-sleep'] }
    made.add({ [PLAIN_RAW]: trade(3) })
    await write(target)
    const holder = spawn(python, ['-c', HOLD_LOCK, join(made.lake, 'comex/exp/.lock')])
    onTestFinished(() => void holder.kill())
    await once(holder.stdout, 'data')

    made.add({ [PLAIN_RAW]: trade(8) })
    const writing = write(target)
    const staging = join(made.lake, 'comex/exp/.tmp')
    const isWhole = (file) => /.PAR1$/s.test(readFileSync(join(staging, file), 'latin1'))
    await eventually(() => existsSync(staging) && filesUnder(staging).some(isWhole))
    // Only publishing is left to do, and a whole other process starts and ends meanwhile.
    const listed = await start(['lake', 'audit', '--lake', made.lake, '--no-readers']).ended
    expect(listed.stdout).toContain(' 3 linhas')

    holder.stdin.end()
    await writing
    await made.expectApproved(8)
  })
}
