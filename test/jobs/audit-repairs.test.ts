// Repairs where a plain build is not enough, or would lose rows. `audit-findings` has the usual one of each category.
import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import {
  site as emptySite,
  exceptionIn,
  GOOD_ROWS,
  GROUPED,
  goodSites,
  notifications,
  PLAIN,
  PLAIN_RAW,
  stateFile,
} from '../support/audited-lake.js'
import { trade } from '../support/builds.js'
import { foreignDataset, sha256 } from '../support/foreign-lake.js'
import { latin1, zipOf } from '../support/sources.js'
import { lagoa, put } from '../support/workspace.js'

const good = goodSites()
const cutShort = (bytes) => bytes.subarray(0, bytes.length >> 1)

/** Follows the repair of the first finding of this category, and expects a lake of `rows` rows that passes. */
async function expectRepaired(site, category, rows, { says = '', ...options } = {}) {
  const finding = (await site.audit(options)).findings.find((each) => each.category === category)
  expect(finding?.repair).toContain(says)
  site.follow(finding)
  await site.expectApproved(rows, options)
}

describe('a damaged Parquet that no build would write over', () => {
  test('under a stray name', async () => {
    const site = good()
    put(site.lake, PLAIN.replace('exp_2024', 'copy'), 'PAR1')
    await expectRepaired(site, 'parquet_corrompido', GOOD_ROWS)
  })

  test('whose raw file is gone', async () => {
    const site = good()
    site.rewrite(PLAIN, cutShort)
    rmSync(join(site.raw, PLAIN_RAW))
    await expectRepaired(site, 'parquet_corrompido', GOOD_ROWS - 50, { says: 'No build can make its rows again' })
  })

  test('with a member whose raw file is gone', async () => {
    const site = good()
    site.flipPage(GROUPED, (groups) => groups.at(-1)[0])
    rmSync(join(site.raw, stateFile('sp')))
    const says = `the rows of ${basename(stateFile('sp'))} leave the lake`
    await expectRepaired(site, 'parquet_corrompido', GOOD_ROWS - 7, { says })
  })
})

test('a revision that lost most of its rows is accepted by no repair, only by the command that its build prints', async () => {
  const site = good()
  site.add({ [PLAIN_RAW]: trade(9) })
  site.rewrite(PLAIN.replaceAll('2024', '2023'), cutShort)
  for (const { repair } of (await site.audit()).findings) expect(repair).not.toContain('force')
  const { stdout } = lagoa(['lake', 'build', '-i', site.raw, '-o', site.lake, '--allow-sleep'])
  expect((await site.audit()).counts.rows).toBe(GOOD_ROWS)
  site.follow({ repair: /run: lagoa .*/.exec(stdout)[0] })
  await site.expectApproved(GOOD_ROWS - 41)
})

test('origem_superada: the input has only an older version', async () => {
  const site = good()
  rmSync(join(site.raw, PLAIN_RAW))
  site.add({ [PLAIN_RAW.replace('@2025', '@2024')]: trade(40) })
  await expectRepaired(site, 'origem_superada', GOOD_ROWS - 10)
})

test('origem_sem_bruto: the repair names every file whose rows leave', async () => {
  const site = good()
  for (const month of ['01', '02']) rmSync(join(site.raw, stateFile('ac', month)))
  const says = ['01', '02'].map((month) => basename(stateFile('ac', month))).join(', ')
  await expectRepaired(site, 'origem_sem_bruto', GOOD_ROWS - 5, { says })
})

test.each(['comex', 'comex/exp'])('origem_sem_bruto: the input has lost all of %s', async (folder) => {
  const site = good()
  rmSync(join(site.raw, folder), { recursive: true })
  await expectRepaired(site, 'origem_sem_bruto', 16, { says: 'leave the lake' })
})

describe('an archive of several tables', () => {
  const filings = (year, ...tables) =>
    zipOf(Object.fromEntries(tables.map((table) => [`dfp_cia_aberta_${table}_${year}.csv`, latin1('A;B', '1;2')])))
  async function built() {
    const site = emptySite()
    for (const year of [2022, 2023]) site.add({ [`cvm/dfp_cia_aberta_${year}.zip`]: await filings(year, 'BPA', 'DRE') })
    await site.build()
    return site
  }

  test('that is gone leaves all its datasets by one repair', async () => {
    const site = await built()
    rmSync(join(site.raw, 'cvm/dfp_cia_aberta_2022.zip'))
    await expectRepaired(site, 'origem_sem_bruto', 2)
  })

  test('whose revisions have lost a table', async () => {
    const site = await built()
    for (const year of [2022, 2023])
      site.add({ [`cvm/dfp_cia_aberta_${year}@20260101.zip`]: await filings(year, 'DRE') })
    await expectRepaired(site, 'origem_superada', 2)
  })

  test('that cannot be opened is not sent to a build', async () => {
    const site = await built()
    site.add({ 'cvm/dfp_cia_aberta_2024.zip': cutShort(await filings(2024, 'DRE')), 'cvm/novo [1].csv': 'A;B' })
    const { findings } = await site.audit()
    expect(findings).toMatchObject([{ message: expect.stringContaining('a build refuses it') }, { dataset: null }])
    await site.expectApproved(4, { exceptions: findings.map(exceptionIn) })
  })
})

test('versao_duplicada: a preliminary edition beside the final', async () => {
  const [site, before] = [emptySite(), emptySite()]
  const early = { 'datasus/sinan-deng-preliminar_2020-br.dbc': notifications(3) }
  before.add(early)
  site.add({ ...early, 'datasus/sinan-deng_2020-br.dbc': notifications(4) })
  for (const each of [before, site]) await each.build()
  const parquet = 'datasus/sinan-deng/ano=2020/sinan-deng-preliminar_2020-br.parquet'
  renameSync(join(before.lake, parquet), join(site.lake, parquet))
  expect(await site.audit({ inputDir: undefined })).toMatchObject({ findings_by_category: { versao_duplicada: 1 } })
  await expectRepaired(site, 'versao_duplicada', 4)
})

test('versao_duplicada: a part of another conversion', async () => {
  const site = good()
  site.copy(PLAIN, PLAIN.replace('.parquet', '-001.parquet'))
  await expectRepaired(site, 'versao_duplicada', GOOD_ROWS)
})

test('particao_mista: a folder under another key is named as a whole', async () => {
  const site = good()
  const month = join(site.lake, 'datasus/sih-rd/ano=2024/month=01')
  renameSync(month.replace('month', 'mes'), month)
  await expectRepaired(site, 'particao_mista', GOOD_ROWS, { says: `move ${month} out`, readers: true })
})

test('fora_do_layout: a link to a disk that is gone', async () => {
  const site = good()
  const [link, disk] = [join(site.lake, 'comex/exp'), join(site.root, 'disk')]
  rmSync(link, { recursive: true })
  mkdirSync(disk)
  symlinkSync(disk, link, 'junction')
  rmSync(disk, { recursive: true })
  await expectRepaired(site, 'fora_do_layout', GOOD_ROWS)
})

test.each(['ano', 'year'])('a dataset that another tool partitioned by %s is converted whole', async (key) => {
  const site = emptySite()
  site.add({ [PLAIN_RAW]: trade(5), [PLAIN_RAW.replace('2024', '2023')]: trade(2, 2023) })
  const origin = { origin_file: basename(PLAIN_RAW), origin_sha256: sha256(trade(5)) }
  const { write } = foreignDataset(site.lake, 'comex/exp', { [key]: 'int' })
  await write(`${key}=2024/exp_2024.parquet`, "SELECT '1' AS vl_fob FROM range(5)", origin)
  await write(`${key}=2020/exp_2020.parquet`, "SELECT '1' AS vl_fob", { ...origin, origin_file: 'exp_2020.csv' })
  await expectRepaired(site, 'sem_parquet', 7, { says: 'the rows of exp_2020.csv leave the lake' })
  expect(await site.query('SELECT sum(vl_fob)::INT FROM comex_exp')).toEqual([[18]])
})

test('without the input, no repair has a command that cannot run', async () => {
  const site = good()
  site.rewrite(PLAIN, cutShort)
  site.copy(GROUPED, GROUPED.replace('.parquet', ' (1).parquet'))
  const [corrupt, copy] = (await site.audit({ inputDir: undefined })).findings
  expect(corrupt.repair).toMatch(/^[^<]*audit again with `inputDir`[^<]*prints the command\.$/)
  site.follow(copy)
  await expectRepaired(site, 'parquet_corrompido', GOOD_ROWS)
})

describe.each(['bronze/vendas', 'comex/vendas'])("a user's dataset %s", (name) => {
  const parquetOf = (store) => `${name}/loja=${store}/vendas.parquet`
  function ingested() {
    const site = good()
    const paths = [
      put(site.root, 'vendas.csv', 'loja;n\na;1\na;2\nb;3\n'),
      put(site.root, 'outra.csv', 'loja;n\nb;4\n'),
    ]
    const ingest = (...args) => {
      const run = lagoa(['ingest', ...args, '--to', name, '--partition-by', 'loja', '--lake', site.lake])
      expect(run.status, run.stderr).toBe(0)
    }
    ingest(...paths)
    return { ...site, ingestAgain: (...flags) => ingest(paths[0], ...flags) }
  }

  test.each([
    ['parquet_corrompido', (site) => site.rewrite(parquetOf('a'), cutShort)],
    ['sem_parquet', (site) => rmSync(join(site.lake, parquetOf('a')))],
  ])('%s: the file is ingested again, or leaves whole, and the repair says so', async (category, damage) => {
    const site = ingested()
    damage(site)
    expect((await site.audit()).findings[0].repair).toMatch(/ingest or write vendas.csv again with `force`(?!.*run:)/)
    site.ingestAgain('--force')
    await site.expectApproved(GOOD_ROWS + 4)
    damage(site)
    await expectRepaired(site, category, GOOD_ROWS + 1, { says: 'the rows of vendas.csv leave the lake' })
  })

  test('a copy of a Parquet goes alone, by either of its findings', async () => {
    const site = ingested()
    site.copy(parquetOf('a'), parquetOf('a').replace('.parquet', ' - Copia.parquet'))
    const { findings } = await site.audit({ readers: true })
    expect(findings).toMatchObject(
      ['versao_duplicada', 'leitores'].map((category) => ({ category, repair: findings[0].repair })),
    )
    await expectRepaired(site, 'versao_duplicada', GOOD_ROWS + 4)
  })

  test('a lost descriptor comes back with an ingest', async () => {
    const site = ingested()
    rmSync(join(site.lake, name, '_dataset.json'))
    expect((await site.audit({ readers: true })).findings).toMatchObject([
      { repair: expect.stringContaining('ingest a file of') },
    ])
    site.ingestAgain()
    await site.expectApproved(GOOD_ROWS + 4, { readers: true })
  })
})
