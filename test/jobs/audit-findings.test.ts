// Each category, found in a damaged copy of a good lake and then repaired as the finding says.
import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { LakeWriter } from '../../dist/index.js'
import {
  admissions,
  GOOD_FILES,
  GOOD_ROWS,
  GROUPED,
  goodSites,
  jsonLedger,
  PLAIN,
  PLAIN_RAW,
  stateFile,
} from '../support/audited-lake.js'
import { trade } from '../support/builds.js'
import { put } from '../support/workspace.js'

const good = goodSites()

/** Expects just these findings, follows the repair of the first, and expects a lake of `rows` rows that passes. */
async function expectRepaired(site, expected, { rows = GOOD_ROWS, message = /./, ...options } = {}) {
  const { ok, findings } = await site.audit(options)
  expect(findings.map(({ category, path }) => [category, path])).toEqual(expected)
  expect(ok).toBe(false)
  expect(findings[0].message).toMatch(message)
  site.follow(findings[0])
  await site.expectApproved(rows, options)
}

const KINDS = [
  { kind: 'plain', parquet: PLAIN, raw: PLAIN_RAW, held: [PLAIN_RAW], rows: 50, make: trade },
  {
    kind: 'grouped',
    parquet: GROUPED,
    raw: stateFile('sp'),
    held: [stateFile('ac'), stateFile('sp')],
    rows: 7,
    make: admissions,
  },
]

describe.each(KINDS)('a $kind file', ({ parquet, raw, held, rows, make }) => {
  const uncovered = held.map((path) => ['sem_parquet', path])
  const restamped = raw.replace(/@\d+/, '@20260101')
  const withSixty = GOOD_ROWS - rows + 60

  test.each([
    ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ['emptied', () => ''],
  ])('parquet_corrompido: %s', async (_, damage) => {
    const site = good()
    site.rewrite(parquet, damage)
    await expectRepaired(site, [['parquet_corrompido', parquet], ...uncovered])
  })

  test('parquet_corrompido: a flipped byte in the page that is read, which --no-integrity skips', async () => {
    const site = good()
    site.flipPage(parquet, (groups) => groups.at(-1)[0])
    expect(await site.found({ integrity: false })).toEqual([])
    await expectRepaired(site, [['parquet_corrompido', parquet]], { message: /CRC/ })
  })

  test('parquet_corrompido: a flipped byte in any other page takes --all-pages', async () => {
    const site = good()
    site.flipPage(parquet, (groups) => groups[0].at(-1))
    expect(await site.found()).toEqual([])
    await expectRepaired(site, [['parquet_corrompido', parquet]], { allPages: true, message: /CRC/ })
  })

  test('sem_proveniencia', async () => {
    const site = good()
    site.editFooter(parquet, 'origin_sha256', 'origin_sha999')
    await expectRepaired(
      site,
      held.map(() => ['sem_proveniencia', parquet]),
      { message: /has no origin_sha256/ },
    )
  })

  test('sha256_divergente', async () => {
    const site = good()
    site.add({ [raw]: make(60) })
    await expectRepaired(site, [['sha256_divergente', parquet]], { rows: withSixty })
  })

  test('origem_sem_bruto', async () => {
    const site = good()
    rmSync(join(site.raw, raw))
    await expectRepaired(site, [['origem_sem_bruto', parquet]], { rows: GOOD_ROWS - rows })
  })

  test('origem_superada, which a new stamp on the same content is not', async () => {
    const site = good()
    site.add({ [restamped]: GOOD_FILES[raw] })
    expect(await site.found()).toEqual([])
    site.add({ [restamped]: make(60) })
    await expectRepaired(site, [['origem_superada', parquet]], { rows: withSixty, message: /a newer version/ })
  })

  test('origem_fora_do_ledger', async () => {
    const site = good()
    const { [raw]: _, ...listed } = GOOD_FILES
    const ledger = put(site.root, 'ledger.jsonl', jsonLedger(listed))
    const { findings } = await site.audit({ ledger })
    expect(findings).toMatchObject([{ category: 'origem_fora_do_ledger', path: parquet }])
    site.follow(findings[0])
    await site.expectApproved(GOOD_ROWS - rows, { ledger })
  })

  test.each([
    ['under another name', parquet.replace('.parquet', ' (1).parquet')],
    ['under a name that sorts later', parquet.replace('.parquet', '_old.parquet')],
    ['in an earlier partition', parquet.replace('ano=2024', 'ano=2001')],
    ['in a later partition', parquet.replace('ano=2024', 'ano=2031')],
  ])('versao_duplicada: a copy %s', async (_, copy) => {
    const site = good()
    site.copy(parquet, copy)
    await expectRepaired(
      site,
      held.map(() => ['versao_duplicada', copy]),
    )
  })

  test('versao_duplicada: an older version, put back beside the new one', async () => {
    const [site, before] = [good(), good()]
    site.add({ [restamped]: make(60) })
    await site.build()
    const old = parquet.replace('.parquet', '_old.parquet')
    renameSync(join(before.lake, parquet), join(site.lake, old))
    const { findings } = await site.audit()
    const duplicate = findings.find(({ message }) => message.includes('another version of it'))
    expect(duplicate).toMatchObject({ category: 'versao_duplicada', path: old })
    site.follow(duplicate)
    await site.expectApproved(withSixty)
  })

  test('sem_parquet', async () => {
    const site = good()
    rmSync(join(site.lake, parquet))
    await expectRepaired(site, uncovered)
  })

  test('particao_mista', async () => {
    const site = good()
    const astray = parquet.replace('/ano=2024', '')
    site.copy(parquet, astray)
    rmSync(join(site.lake, parquet))
    const mixed = (await site.audit()).findings.filter(({ category }) => category === 'particao_mista')
    expect(mixed).toMatchObject([{ path: parquet.split('/ano=')[0] }])
    site.follow(mixed[0])
    await site.expectApproved(GOOD_ROWS, { readers: true })
  })

  test('leitores: a footer of another dataset', async () => {
    const site = good()
    site.editFooter(parquet, 'quantilica.dataset_id', 'quantilica.dataset_no')
    expect(await site.found()).toEqual([])
    await expectRepaired(site, [['leitores', parquet]], { readers: true, message: /lacks quantilica\.dataset_id/ })
  })
})

// In a footer, a key and its value are parted by a field mark and the value's length.
const pair = (key, value) => `lagoa.${key}\x18${String.fromCharCode(value.length)}${value}`

test.each([
  ['members that do not add up', GROUPED, '"rows":7', '"rows":8', /members add up to 11 rows, but it has 10/, 2],
  ["a member's rows read", GROUPED, '"read":7', '"read":9', /member sih-rd_202401-sp does not account for its 9/, 1],
  ['rows read', PLAIN, pair('rows_read', '50'), pair('rows_read', '51'), /51 rows read: 50 written, 0 rej/, 1],
  ['rows written', PLAIN, pair('rows_written', '50'), pair('rows_written', '49'), /50 rows, but 49 were/, 1],
  ['rows rejected', PLAIN, pair('rows_rejected', '0'), pair('rows_rejected', '1'), /50 written, 1 rejected/, 1],
])('membros_divergentes: %s', async (_, parquet, from, to, message, count) => {
  const site = good()
  site.editFooter(parquet, from, to)
  await expectRepaired(site, Array(count).fill(['membros_divergentes', parquet]), { message })
})

test('membros_divergentes: members that are not JSON', async () => {
  const site = good()
  site.editFooter(GROUPED, '{"sih-rd_202401-ac"', '["sih-rd_202401-ac"')
  const uncovered = ['ac', 'sp'].map((uf) => ['sem_parquet', stateFile(uf)])
  await expectRepaired(site, [['membros_divergentes', GROUPED], ...uncovered], { message: /malformed/ })
})

test('sem_parquet: a state that its grouped file lacks', async () => {
  const site = good()
  site.add({ [stateFile('ba')]: admissions(5) })
  await expectRepaired(site, [['sem_parquet', stateFile('ba')]], { rows: GOOD_ROWS + 5 })
})

test('sem_parquet: a source that the lake lacks', async () => {
  const site = good()
  rmSync(join(site.lake, 'comex'), { recursive: true })
  await expectRepaired(
    site,
    [PLAIN_RAW.replace('2024', '2023'), PLAIN_RAW].map((path) => ['sem_parquet', path]),
  )
})

test.each([0, 1, -1])('sem_parquet: the lost part at index %i shows even with no raw side', async (index) => {
  const site = good()
  const path = put(site.raw, 'own/sales/sales.csv', trade(400))
  const sizes = { maxPartBytes: 1000, rowGroupBytes: 4096 }
  const writer = new LakeWriter({ lakeDir: site.lake, sourceId: 'own', datasetId: 'sales', ...sizes })
  await writer.writeFile(path)
  await site.expectApproved(GOOD_ROWS + 400)
  const parts = Object.keys(site.digests()).filter((path) => /sales-\d+\.parquet$/.test(path))
  expect(parts.length).toBeGreaterThan(2)

  rmSync(join(site.lake, parts.at(index)))
  const finding = { category: 'sem_parquet', details: { missing: [parts.at(index)] } }
  expect(await site.audit()).toMatchObject({ findings: [finding], counts: { expected_files: 7, with_parquet: 6 } })
  expect(await site.audit({ inputDir: undefined })).toMatchObject({ findings: [finding] })
  await writer.writeFile(path)
  await site.expectApproved(GOOD_ROWS + 400)
})

test.each([
  ['tmp_sobrando', 'comex/exp/.tmp/exp_2024.parquet.tmp', 'comex/exp/.tmp'],
  ['tmp_sobrando', `${GROUPED}.tmp`, `${GROUPED}.tmp`],
  ['tmp_sobrando', 'comex/.tmp/x', 'comex/.tmp'],
  ['fora_do_layout', 'loose.parquet', 'loose.parquet'],
  ['fora_do_layout', 'comex/loose.parquet', 'comex/loose.parquet'],
  ['fora_do_layout', 'comex/exp/.old/exp_2024.parquet', 'comex/exp/.old/exp_2024.parquet'],
])('%s: %s', async (category, path, reported) => {
  const site = good()
  site.copy(PLAIN, path)
  await expectRepaired(site, [[category, reported]])
})

test('root folders that start with . or _ are not the lake', async () => {
  const site = good()
  for (const path of ['_old/x.parquet', '.trash/a/x.parquet.tmp']) site.copy(PLAIN, path)
  await site.expectApproved(GOOD_ROWS)
})

test.each([
  ['a lost descriptor', '_dataset.json', undefined],
  ['a broken descriptor', '_dataset.json', '{"source_id": '],
  ['a file that is no Parquet', 'notes.txt', 'mine'],
])('leitores: %s', async (_, name, content) => {
  const site = good()
  const path = `comex/exp/${name}`
  if (content) put(site.lake, path, content)
  else rmSync(join(site.lake, path))
  await expectRepaired(site, [['leitores', path]], { readers: true })
})
