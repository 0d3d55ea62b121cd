// The Python tools keep several tables in one dataset, where Lagoa makes a dataset of each.
import { rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fileKey } from '../../dist/index.js'
import { follow, site } from '../support/audited-lake.js'
import { foreignDataset, sha256 } from '../support/foreign-lake.js'
import { latin1, zipOf } from '../support/sources.js'
import { lagoa } from '../support/workspace.js'

const table = (header, rows) => latin1(header, ...Array(rows).fill('1;2'))
const filings = (rows) =>
  zipOf({ 'dfp_cia_aberta_2022.csv': table('A;B', 2), 'dfp_cia_aberta_DRE_con_2022.csv': table('C;D', rows) })

/** The first raw file has a table of `rows` rows. `outputs` are their Parquets, with the raw file and rows of each. */
const KINDS = [
  {
    dataset: 'comex/auxiliary-tables',
    files: async (rows) => ({
      'comex/auxiliary-tables/ncm.csv': table('CO_NCM;NO_NCM', rows),
      'comex/auxiliary-tables/pais.csv': table('CO_PAIS;NO_PAIS', 2),
    }),
    outputs: [
      ['ncm.parquet', 0, 3],
      ['pais.parquet', 1, 2],
    ],
  },
  {
    dataset: 'cvm/cia-dfp',
    partitions: { ano: 'int' },
    files: async (rows) => ({ 'cvm/cia-dfp/dfp_cia_aberta_2022.zip': await filings(rows) }),
    outputs: [
      ['ano=2022/dfp_cia_aberta_2022__dfp_cia_aberta_2022.parquet', 0, 2],
      ['ano=2022/dfp_cia_aberta_2022__dfp_cia_aberta_dre_con_2022.parquet', 0, 3],
    ],
  },
]

async function written({ dataset, partitions, files, outputs }, { besideOurs = false } = {}) {
  const [made, raw] = [site(), await files(3)]
  made.add(raw)
  if (besideOurs) await made.build()
  rmSync(join(made.lake, dataset), { recursive: true, force: true })
  const theirs = foreignDataset(made.lake, dataset, partitions)
  for (const [path, at, rows] of outputs) {
    const [origin, content] = Object.entries(raw)[at]
    const keys = { file_key: fileKey(path), origin_file: basename(origin), origin_sha256: sha256(content) }
    await theirs.write(path, `SELECT '1' AS x FROM range(${rows})`, keys)
  }
  const build = (...flags) => lagoa(['lake', 'build', '-i', made.raw, '-o', made.lake, '--allow-sleep', ...flags])
  return { ...made, build }
}

describe.each(KINDS)('$dataset', (kind) => {
  test('is left alone by a build, which stores nothing twice', async () => {
    const made = await written(kind)
    const published = () => Object.entries(made.digests()).filter(([path]) => !path.startsWith('.'))
    const before = published()
    expect(made.build()).toMatchObject({ status: 0, stdout: expect.stringContaining(`lake drop ${kind.dataset} `) })
    expect(published()).toEqual(before)
    await made.expectApproved(5)
  })

  test.each(['build', 'audit'])('takes no revised file, until it is converted as the %s says', async (adviser) => {
    const made = await written(kind)
    made.add(await kind.files(7))
    const { status, stdout } = made.build()
    expect([status, stdout.match(/failed: /g).length]).toEqual([1, 1])
    const { findings, counts } = await made.audit()
    expect(counts.rows).toBe(5)
    if (adviser === 'audit') made.follow(findings[0])
    else {
      follow({ repair: `run: ${/lagoa lake drop .*/.exec(stdout)}` })
      expect(made.build().status).toBe(0)
    }
    await made.expectApproved(9)
  })

  test('beside our datasets is found, with or without the input, and repaired', async () => {
    const made = await written(kind, { besideOurs: true })
    const duplicate = { category: 'versao_duplicada', path: expect.stringContaining(`${kind.dataset}/`) }
    expect((await made.audit({ inputDir: undefined })).findings[0]).toMatchObject(duplicate)
    const [finding] = (await made.audit()).findings
    expect(finding).toMatchObject(duplicate)
    made.follow(finding)
    await made.expectApproved(5, { readers: true })
  })
})

test('a combined dataset that has the name of one of ours is converted whole by --force', async () => {
  const made = await written(KINDS[1])
  expect(made.build('--force', '--dataset', 'cia-dfp').status).toBe(0)
  await made.expectApproved(5)
  expect(await made.query('SELECT count(*)::INT FROM cvm_cia_dfp_dre_con')).toEqual([[3]])
})

test('the repair names the rows that only the combined dataset has', async () => {
  const made = await written(KINDS[0], { besideOurs: true })
  for (const path of [
    join(made.raw, 'comex/auxiliary-tables/pais.csv'),
    join(made.lake, 'comex/auxiliary-tables-pais'),
  ])
    rmSync(path, { recursive: true })
  const duplicate = (await made.audit()).findings.find(({ category }) => category === 'versao_duplicada')
  expect(duplicate.repair).toContain('the rows of pais.csv leave the lake')
  made.follow(duplicate)
  await made.expectApproved(3)
})
