import { existsSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { expect, test } from 'vitest'
import { importFiles } from '../../dist/index.js'
import { deaths, rowsOf } from '../support/health.js'
import { latin1, zipOf } from '../support/sources.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

function folder(files) {
  const root = tempDir()
  const [dir, rawDir, lakeDir] = ['Meus arquivos', 'raw', 'lake'].map((name) => join(root, name))
  for (const [name, content] of Object.entries(files)) put(dir, name, content)
  const run = (...flags) => lagoa(['import', dir, '--raw', rawDir, '--lake', lakeDir, '--allow-sleep', ...flags])
  return { dir, rawDir, lakeDir, run }
}
const death = (year, count = 1) => deaths(...Array(count).fill(`0101${year} 460 1 120040 I219`))

test("every source's own names find their places", async () => {
  const places = {
    'DOTO2012.dbc': 'datasus/sim-do-cid10/2012/sim-do-cid10_2012-to.dbc',
    'rdac2401 (1).DBC': 'datasus/sih-rd/202401/sih-rd_202401-ac.dbc',
    'DOFET95.dbc': 'datasus/sim-dofet-cid09/1995/sim-dofet-cid09_1995.dbc',
    'PRELIM/DENGBR24.dbc': 'datasus/sinan-deng/2024/sinan-deng-preliminar_2024-br.dbc',
    'TAB_SIH.zip': 'datasus/_auxiliar/sih/tab_sih.zip',
    'CAGEDEXC202301.7z': 'pdet/caged-2020-exc/2023/caged-2020-exc_202301.7z',
    'AC2015.7z': 'pdet/rais-vinculos/2015/rais-vinculos_2015-ac.7z',
    '2025-12/Empresas0.zip': 'rfb-cnpj/empresas/empresas_0_2025-12.zip',
    'IMP_2020_MUN.csv': 'comex/imp-mun/imp-mun_2020.csv',
    'dfp_cia_aberta_DRE_con_2022.csv': 'cvm/cia-dfp/dfp_cia_aberta_dre_con_2022.csv',
    'votacao_secao_2022_AC.zip': 'tse/votacao-secao/votacao_secao_2022-ac.zip',
    'microdados_enem_2023.zip': 'inep/enem/enem-microdados_2023.zip',
    '2018.zip': 'inmet/bdmep/2018/inmet-bdmep_2018.zip',
    'VRA_20257.csv': 'anac/vra/vra_2025-07.csv',
    'ultimas-4-semanas-diesel-gnv.csv': 'anp/shpc-4s/shpc-4s-diesel-gnv.csv',
    'serie_historica_mar22.xlsx': 'rtn/rtn/rtn.xlsx',
    'malha-uf.geojson': 'ibge/malha-uf/malha-uf.geojson',
  }
  const { dir, rawDir } = folder(Object.fromEntries(Object.keys(places).map((name) => [name, ''])))
  const { files } = await importFiles([dir], { rawDir, dryRun: true })
  const slashed = (from, path = '') => relative(from, path).replaceAll('\\', '/')
  expect(Object.fromEntries(files.map(({ file, path }) => [slashed(dir, file), slashed(rawDir, path)]))).toEqual(places)
  expect(existsSync(rawDir)).toBe(false)
})

test('files are filed with manifests and converted once, and the originals stay', async () => {
  const { dir, rawDir, lakeDir, run } = folder({
    'DOAC2012.dbc': death(2012),
    'cópia/DOAC2012.dbc': death(2012),
    'notas.txt': 'x',
  })
  const before = filesUnder(dir)
  expect(run()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/filed=1 present=1 in_doubt=0 unknown=1[\s\S]*notas\.txt[\s\S]*br\.obitos/),
  })
  expect(run().stdout).toMatch(/filed=0 present=2[\s\S]*converted=0 skipped=1/)
  expect(filesUnder(dir)).toEqual(before)
  expect(lagoa(['lake', 'audit', '--lake', lakeDir, '-i', rawDir, '--no-readers']).stdout).toContain(': APROVADO')

  put(dir, 'DOAC2012.dbc', death(2012, 2))
  const count = () => rowsOf('SELECT count(*) FROM br.obitos', { lakeDir })
  expect(run()).toMatchObject({ status: 1, stdout: expect.stringContaining('--replace') })
  expect(await count()).toEqual([[1]])
  expect(lagoa(['import', join(dir, 'DOAC2012.dbc'), '--replace', '--raw', rawDir, '--lake', lakeDir]).status).toBe(0)
  expect(await count()).toEqual([[2]])
  const kept = filesUnder(rawDir).filter((path) => path.endsWith('.dbc'))
  expect(kept.map((path) => readFileSync(join(rawDir, path)))).toEqual(
    expect.arrayContaining([death(2012), death(2012, 2)]),
  )
})

test('what a name cannot tell is asked, and never guessed', async () => {
  const year = new Date().getFullYear() - 1
  const companies = await zipOf({ 'K.D51213.CNAECSV': latin1('"0111301";"Cultivo de arroz"') })
  const { dir, rawDir, lakeDir, run } = folder({ [`DOAC${year}.dbc`]: death(year), 'Cnaes.zip': companies })
  expect(run()).toMatchObject({ status: 1, stdout: expect.stringMatching(/in_doubt=2[\s\S]*--period[\s\S]*--edition/) })
  const ask = async ({ option }) => ({ period: '12/2025', edition: 'preliminar' })[option]
  expect(await importFiles([dir], { rawDir, lakeDir, ask, allowSleep: true })).toMatchObject({ ok: true })
  expect(
    await rowsOf('SELECT preliminar, (SELECT ano || mes FROM rfb_cnpj_cnaes) FROM br.obitos', { lakeDir }),
  ).toEqual([[true, '202512']])
})

test('a file that is not what its name says is not converted', () => {
  const { run } = folder({ 'DOAC2012.dbc': death(2015, 30) })
  expect(run()).toMatchObject({ status: 1, stdout: expect.stringContaining('2015') })
})

test('build, convert and ingest point to import', () => {
  const { dir, lakeDir } = folder({ 'DOAC2012.dbc': death(2012) })
  for (const command of [
    ['lake', 'build', '-i', dir],
    ['datasus', 'convert', '-i', dir],
    ['ingest', join(dir, 'DOAC2012.dbc')],
  ]) {
    const { stdout, stderr } = lagoa([...command, '--lake', lakeDir])
    expect(stdout + stderr, command[0]).toContain('"lagoa import"')
  }
})
