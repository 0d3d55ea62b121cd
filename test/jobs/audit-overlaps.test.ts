// Raw files with rows in common never reach the lake together, and a lake that has both sides fails the audit.
import { cpSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { LakeWriter, materializeView } from '../../dist/index.js'
import { admissions, notifications, procedures, site } from '../support/audited-lake.js'
import { trade } from '../support/builds.js'
import { latin1, zipOf } from '../support/sources.js'

const table = (header, row) => (rows) => latin1(header, ...Array(rows).fill(row))
const jobs = table('Tempo Emprego;Idade', '1,0;30')
const moves = table('Município;Sexo', '355030;1')
const plain = table('A;B', '1;2')
const daily = table('CNPJ_FUNDO;DT_COMPTC', '1;2004-03-01')
const zipped = (member, make) => (rows) => zipOf({ [member]: make(rows) })
const companies = table('"0111301";"A"', '"0111302";"B"')

/** The wider file has 5 rows and the narrower 2. */
const PAIRS = [
  ['a whole and a part', 'datasus/sia-pa/sia-pa_200607-ap.dbc', 'sia-pa_200607-ap-a@20250101.dbc', procedures],
  ['a whole and a later part', 'datasus/sih-rd/sih-rd_202401-sp.dbc', 'sih-rd_2024-01-sp_3.dbc', admissions],
  [
    'a national whole and a part',
    'datasus/sinan-deng/sinan-deng_2024-br.dbc',
    'sinan-deng_2024-br-b.dbc',
    notifications,
  ],
  ['a region and a state', 'pdet/rais/rais-vinculos_2020-sul.txt', 'rais-vinculos_2020-pr.txt', jobs],
  ['the country and a region', 'pdet/rais/rais-vinculos_2020.txt', 'rais-vinculos_2020-norte.txt', jobs],
  ['a year and a month', 'pdet/ajustes/caged-ajustes_2009.txt', 'caged-ajustes_200912.txt', moves],
  [
    'years up to one, and that year',
    'tesouro-direto/i/investidores-do-tesouro-direto-ate-2018.csv',
    'investidores-do-tesouro-direto-de-2018.csv',
    table('Codigo do Investidor;Genero', '1;F'),
  ],
  [
    'both rounds and the first',
    'tse/boletim-urna/bweb_2022-ac.zip',
    'bweb_2022-ac-1t.zip',
    zipped('bweb_AC.csv', plain),
  ],
  [
    "a fund report's year and a month",
    'cvm/fi/inf_diario_fi_2004.zip',
    'inf_diario_fi_2004-03.csv',
    (rows) => (rows === 5 ? zipped('inf_diario_fi_2004.csv', daily)(rows) : daily(rows)),
  ],
].map(([kind, wide, narrow, make]) => ({ kind, wide, narrow: wide.replace(basename(wide), narrow), make }))

async function messagesOf(made, options = {}) {
  const tasks = (await made.build(options)).flatMap((source) => source.tasks)
  return tasks.flatMap(({ failures }) => failures.map(({ message }) => message))
}

const naming = (...paths) => expect.stringMatching(new RegExp(paths.map((path) => `(?=.*${basename(path)})`).join('')))
const rowsOf = async (made) => (await made.audit()).counts.rows

describe.each(PAIRS)('$kind', ({ wide, narrow, make }) => {
  const both = async () => ({ [wide]: await make(5), [narrow]: await make(2) })

  test('in one input stop the build, which names both, and the repair keeps the wider', async () => {
    const made = site()
    made.add(await both())
    expect(await messagesOf(made)).toEqual(Array(2).fill(naming(wide, narrow)))
    const { findings, counts } = await made.audit()
    expect(counts.rows).toBe(0)
    expect(findings.map(({ path }) => path)).toEqual([wide, narrow].sort())
    made.follow(findings[0])
    await made.expectApproved(5)
  })

  test('are not added to a lake that holds the other, until it is pruned', async () => {
    const [made, files] = [site(), await both()]
    made.add({ [wide]: files[wide] })
    await made.build()
    rmSync(join(made.raw, wide))
    made.add({ [narrow]: files[narrow] })
    expect(await messagesOf(made)).toEqual([naming(wide, narrow)])
    expect(await rowsOf(made)).toBe(5)

    expect(await messagesOf(made, { prune: true })).toEqual([])
    rmSync(join(made.raw, narrow))
    made.add({ [wide]: files[wide] })
    expect(await messagesOf(made)).toEqual([naming(wide, narrow)])
    expect(await rowsOf(made)).toBe(2)
    const blocked = (await made.audit()).findings.find(({ path }) => path === wide)
    expect(blocked.repair).toContain(`the rows of ${basename(narrow)} leave the lake`)
    made.follow(blocked)
    await made.expectApproved(5)
  })
})

/** A lake with both sides, as an earlier version built it. */
async function doubled({ wide, narrow, make }) {
  const [made, other] = [site(), site()]
  made.add({ [wide]: await make(5), [narrow]: await make(2) })
  const [, dataset, ano, mes, uf] = /([^/]+)_(\d{4})(\d\d)-(..)\.dbc/.exec(wide) ?? []
  if (dataset) {
    const layout = { partitionKeys: ['ano', 'mes'], partitionTypes: { ano: 'int', mes: 'varchar' } }
    const writer = new LakeWriter({ lakeDir: made.lake, sourceId: 'datasus', datasetId: dataset, ...layout })
    const members = [wide, narrow].map((path) => ({ path: join(made.raw, path), columns: { uf } }))
    await writer.writeGroup(`${dataset}_${ano}${mes}`, members, { partition: { ano: Number(ano), mes } })
    return made
  }
  for (const path of [wide, narrow]) {
    for (const folder of [other.raw, other.lake]) rmSync(folder, { recursive: true, force: true })
    cpSync(join(made.raw, path), join(other.raw, path))
    await other.build()
    cpSync(other.lake, made.lake, { recursive: true })
  }
  return made
}

test.each(PAIRS)('a lake that holds $kind fails the audit, with or without its input', async (pair) => {
  const made = await doubled(pair)
  const duplicate = { category: 'versao_duplicada', message: naming(pair.wide, pair.narrow) }
  expect(await made.audit({ inputDir: undefined })).toMatchObject({ findings: [duplicate], counts: { rows: 7 } })
  const { findings } = await made.audit()
  expect(findings).toMatchObject([duplicate])
  made.follow(findings[0])
  await made.expectApproved(5)
})

test('without the input, the repair moves the narrower Parquet, or asks for the input if it is grouped', async () => {
  const repairOf = async (made) => (await made.audit({ inputDir: undefined })).findings[0]
  const made = await doubled(PAIRS[3])
  made.follow(await repairOf(made))
  await made.expectApproved(5, { inputDir: undefined })
  expect((await repairOf(await doubled(PAIRS[0]))).repair).toMatch(/audit again with `inputDir`[^<]*$/)
})

test('the repair keeps a later set of parts that has no gap, and says what keeps the whole out of a view', async () => {
  const made = site()
  const [whole, ...parts] = ['@20240101', '-a@20250101', '-b@20250101'].map(
    (end) => `datasus/sia-pa_201805-sp${end}.dbc`,
  )
  made.add({ [whole]: procedures(5) })
  await made.build()
  made.add({ [parts[0]]: procedures(4), [parts[1]]: procedures(3), 'datasus/sia-pa_201805-ac.dbc': procedures(1) })
  const inputDir = join(made.root, 'view')
  await materializeView(made.raw, inputDir)
  expect(await messagesOf(made, { inputDir })).toHaveLength(3)
  expect(await rowsOf(made)).toBe(6)
  const [finding] = (await made.audit({ inputDir })).findings
  expect(finding.repair).toContain(`\`exclude\` does not list: ${whole}.`)
  made.follow(finding)
  await made.expectApproved(8, { inputDir })
})

test.each([
  ['anac/anexo-i_2024-01.csv', 'anac/atrasos-cancelamentos-anexo-i_2024-01.csv', plain],
  ['anp/shpc-ca_2024-S1.csv', 'anp/shpc-ca_2024-01.csv', table('Regiao - Sigla;Produto;Valor de Venda', 'S;GNV;1,5')],
  ['comex/EXP_2024.csv', 'comex/exp_2024.csv', trade],
  ['datasus/SIH-RD_202401-AM.DBC', 'datasus/sih-rd_202401-am.dbc', admissions],
  ['inep/microdados_enem_2023.zip', 'inep/enem-microdados_2023.zip', zipped('DADOS/ITENS_2023.csv', plain)],
  ['rfb-cnpj/2025-12/CNAES.csv', 'rfb-cnpj/cnaes_2025-12.csv', (rows) => companies(rows - 1)],
  ['tse/votacao_secao_2022_AC.zip', 'tse/votacao_secao_2022-ac.zip', zipped('votacao_secao_2022_AC.csv', plain)],
])('%s is not counted again as %s', async (before, after, make) => {
  const made = site()
  made.add({ [before]: await make(3) })
  await made.build()
  rmSync(join(made.raw, before))
  made.add({ [after]: await make(3) })
  expect(await messagesOf(made)).toEqual([naming(before, after)])
  expect(await rowsOf(made)).toBe(3)
  made.follow((await made.audit()).findings.at(-1))
  await made.expectApproved(3)
})

test('files that only look alike are all converted', async () => {
  const made = site()
  const places = ['1990', '1990-pr', '2022-sul', '2022-sp', '2022-ni', '2023-pr']
  made.add(Object.fromEntries(places.map((place) => [`pdet/rais-vinculos_${place}.txt`, jobs(1)])))
  made.add({ 'pdet/caged-ajustes_2009.txt': moves(1), 'pdet/caged-ajustes_201001.txt': moves(1) })
  for (const end of ['sp-a', 'sp-b', 'rj']) made.add({ [`datasus/sia-pa_201805-${end}.dbc`]: procedures(1) })
  for (const series of ['trimestral', 'quadrimestral']) made.add({ [`cvm/inf_${series}_fip_2023.csv`]: plain(1) })
  expect(await messagesOf(made)).toEqual([])
  await made.expectApproved(13)
  await made.expectApproved(13, { inputDir: undefined })
})

test('a dataset of over a thousand files is not doubled by the whole of a part, or by a respelt name', async () => {
  const made = site()
  const one = procedures(1)
  const held = ['datasus/sia-pa_201805-sp-b.dbc', 'datasus/SIA-PA_201906-RJ.DBC']
  for (const path of held) made.add({ [path]: one })
  await made.build()
  for (const path of held) rmSync(join(made.raw, path))
  const states = 'ac al am ap ba ce df es go ma mg ms mt pa pb pe pi pr rj rn ro rr rs sc se sp to'.split(' ')
  const months = Array.from(
    { length: 38 },
    (_, at) => `${2018 + Math.floor(at / 10)}${`${(at % 10) + 1}`.padStart(2, '0')}`,
  )
  for (const month of months) for (const uf of states) made.add({ [`datasus/sia-pa_${month}-${uf}.dbc`]: one })
  expect((await messagesOf(made)).sort()).toEqual([
    naming('sia-pa_201805-sp.dbc', held[0]),
    naming('sia-pa_201906-rj.dbc', held[1]),
  ])
  expect(await rowsOf(made)).toBe(38 * 27)
})
