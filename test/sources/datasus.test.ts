import { describe, expect, test } from 'vitest'
import { loadLakeConverter } from '../../lib/sources/registry.js'
import { archiveOf, dbc, dbf, latin1, zipOf } from '../support/sources.js'

const STATES = 'ac al am ap ba ce df es go ma mg ms mt pa pb pe pi pr rj rn ro rr rs sc se sp to'.split(' ')
/** It has a telling column of SINASC, of SINAN and of CIHA, so it passes for any of them. */
const rows = (count, mark = 'x') =>
  dbc('MARK:C8 LOCNASC:C1 SEM_NOT:C6 MODALIDADE:C2', ...Array.from({ length: count }, () => [mark, '', '', '']))

describe('names', () => {
  test('each dataset has a place for its files', async () => {
    const { datasetIds } = await loadLakeConverter('datasus')
    expect(new Set(datasetIds).size).toBe(130)
    const series = datasetIds.filter((id) => !/^base-territorial|-auxiliar/.test(id))
    const tokenOf = (id) => {
      if (/^(sih|sia|cnes|cih|sis)/.test(id)) return '201001-ac'
      if (/^(sim-do-|sinasc-dn$|pce|resp)/.test(id)) return '2010-ac'
      return /^(sim|sinasc)/.test(id) ? '2010' : '2010-br'
    }
    const paths = series.map((id) => `${id}/${id}_${tokenOf(id)}@20200101.dbc`)
    const { datasets, unknown } = await archiveOf('datasus', paths).sort()
    expect(unknown).toEqual([])
    expect(datasets.map(({ datasetId }) => datasetId)).toEqual(series)
    const grouped = datasets.filter(({ inputs }) => inputs[0].group).map(({ datasetId }) => datasetId)
    expect(grouped).toEqual(series.filter((id) => tokenOf(id).endsWith('-ac')))
  })

  test('either spelling of a month, any letter case and any folders give the same place', async () => {
    const paths = [
      'sih-rd/202401/sih-rd_202401-ac.dbc',
      'sih-rd/sih-rd_2024-01-al.dbc',
      'SIH-RD/2024/SIH-RD_202401-AM.DBC',
    ]
    const { inputs } = await archiveOf('datasus', paths).sort()
    expect(paths.map((path) => inputs[path])).toMatchObject(
      ['ac', 'al', 'am'].map((uf) => ({
        partition: { ano: 2024, mes: '01' },
        group: 'sih-rd_202401',
        constants: { uf },
      })),
    )
  })

  test('what cannot be placed is unknown', async () => {
    const paths = [
      'sia-zz/202504/sia-zz_202504-rj_2.dbc',
      'sih-rd/202401/RDAC2401.dbc',
      'sih-rd/202401/sih-rd_202401-ac.xlsx',
      'sih-rd/202401/sih-rd_202401-xx.dbc',
      'sih-rd/202401/sih-rd_202401.dbc',
      'sih-rd/sih-rd-preliminar_202401-al.dbc',
      'sih-rd/sih-rd_2024-ac.dbc',
      'sih-rd/sih-rd_202413-ac.dbc',
      'sinan-deng/sinan-deng_2020-sp.dbc',
      'sinasc-dn/sinasc-dn_202001-sp.dbc',
    ]
    expect((await archiveOf('datasus', paths).sort()).unknown.sort()).toEqual(paths)
  })

  test('documents, maps and spare copies are ignored, each for its reason', async () => {
    const ignored = {
      '_auxiliar/sih/LEIAME@20240101.pdf': 'auxiliar',
      '_documentacao/sih/IT_SIHSUS@20240101.pdf': 'auxiliar',
      'base-territorial-conversao/base-territorial-conversao_ac.zip': 'nao_tabular',
      'base-territorial-mapas/2013/base-territorial-mapas_2013-ac.zip': 'nao_tabular',
      'sih-rd/LEIAME.txt': 'nao_tabular',
      'sih-rd/202401/sih-rd_202401-ac@20250209.dbf': 'gemeo',
      'sih-rd/sih-rd_2024-01-ac@20240301.dbc': 'superado',
    }
    const kept = 'sih-rd/202401/sih-rd_202401-ac@20250209.dbc'
    const sorted = await archiveOf('datasus', [...Object.keys(ignored), kept]).sort()
    expect(sorted.ignored).toEqual(ignored)
    expect(sorted.inputs[kept].replaces).toEqual(['sih-rd_2024-01-ac'])
  })

  test.each([
    [['-a', '-b', '-c'], []],
    [['_1', '_2'], []],
    [['-a', '-c'], ['b']],
    [['-a'], ['b']],
    [['-b'], ['a']],
    [['_3'], ['1', '2']],
  ])('the parts %j are all members, and lack %j', async (parts, lacking) => {
    const paths = parts.map((part) => `sia-pa/201805/sia-pa_201805-sp${part}.dbc`)
    const { inputs, missing } = await archiveOf('datasus', paths).sort()
    expect(Object.values(inputs)).toMatchObject(parts.map(() => ({ group: 'sia-pa_201805', constants: { uf: 'sp' } })))
    expect(missing).toEqual(lacking.map((part) => `sia-pa/201805/sia-pa_201805-sp-${part}.dbc`))
  })
})

describe('twins and editions', () => {
  const pathOf = (place) =>
    `sinasc-dn/2024/sinasc-dn${place.endsWith('?') ? '-preliminar' : ''}_2024-${place.slice(0, 2)}.dbc`
  const each = (places, value) => Object.fromEntries(places.map((place) => [place, value]))
  const early = STATES.map((uf) => `${uf}?`)
  const filesOf = (counts) =>
    Object.fromEntries(Object.entries(counts).map(([place, count]) => [pathOf(place), rows(count, place)]))

  // Places with their numbers of rows, `?` marking a preliminary edition; then those that are left out.
  test.each([
    ['a lone BR', { br: 3 }, {}],
    ['all the states, even with fewer rows', { ...each(STATES, 1), br: 30 }, { br: 'gemeo' }],
    ['the few states that had any rows', { ac: 1, al: 2, br: 3 }, { br: 'gemeo' }],
    ['too few states', { ac: 1, al: 1, br: 3 }, { ac: 'gemeo', al: 'gemeo' }],
    ['one state in both editions', { ac: 1, 'ac?': 2, 'al?': 2 }, { 'ac?': 'superado' }],
    ['a final BR and every preliminary state', { ...each(early, 1), br: 3 }, each(early, 'superado')],
    ['every final state and a preliminary BR', { ...each(STATES, 1), 'br?': 3 }, { 'br?': 'superado' }],
    [
      'a final state among complete preliminary ones',
      { ...each(early, 1), ac: 1, 'br?': 27 },
      { 'ac?': 'superado', 'br?': 'gemeo' },
    ],
    ['a grown final state beside a preliminary BR', { ac: 5, 'br?': 3 }, { ac: 'gemeo' }],
    ['both editions of BR', { br: 2, 'br?': 3, 'ac?': 1 }, { 'br?': 'superado', 'ac?': 'superado' }],
  ])('%s', async (_, counts, leftOut) => {
    const { ignored, unknown, inputs } = await archiveOf('datasus', filesOf(counts)).sort()
    expect(ignored).toEqual(Object.fromEntries(Object.entries(leftOut).map(([place, why]) => [pathOf(place), why])))
    expect(unknown).toEqual([])
    const keys = Object.values(inputs).map(({ file }) => file.key)
    const rivals = Object.values(inputs).flatMap(({ replaces, coveredBy }) => [...replaces, ...coveredBy])
    expect(rivals.filter((key) => keys.includes(key))).toEqual([])
    const replaced = Object.values(inputs).flatMap(({ replaces }) => replaces)
    for (const path of Object.keys(ignored)) expect(replaced).toContain(path.slice('sinasc-dn/2024/'.length, -4))
  })

  test('a damaged BR is reported and stops no state', async () => {
    const sorted = await archiveOf('datasus', { ...filesOf({ ac: 1 }), [pathOf('br')]: '<html>' }).sort()
    expect(sorted).toMatchObject({ unknown: [pathOf('br')], warnings: [expect.stringContaining('not a DBF')] })
    expect(Object.keys(sorted.inputs)).toEqual([pathOf('ac')])
  })

  test('as the four editions of a year arrive, the lake holds each row once', () => {
    const archive = archiveOf('datasus')
    const held = (counts) => {
      archive.add(filesOf(counts))
      archive.build()
      expect(archive.audit().findings).toEqual([])
      return archive.query(`select preliminar, count(distinct uf)::int as places, count(*)::int as births
        from datasus_sinasc_dn group by 1 order by 1`)
    }
    expect(held({ 'br?': 27, 'ac?': 1 })).toEqual([{ preliminar: true, places: 1, births: 27 }])
    expect(held({ ...each(early, 1), ac: 2 })).toEqual([
      { preliminar: false, places: 1, births: 2 },
      { preliminar: true, places: 26, births: 26 },
    ])
    expect(held({ br: 54 })).toEqual([{ preliminar: false, places: 1, births: 54 }])
    expect(held(each(STATES, 2))).toEqual([{ preliminar: false, places: 27, births: 54 }])
    expect(archive.parquets()).toEqual(['sinasc-dn/ano=2024/sinasc-dn_2024.parquet'])
  })

  test('a state is not added to a lake that holds BR, though the archive has lost it', () => {
    const archive = archiveOf('datasus', filesOf({ br: 3 }))
    archive.build()
    archive.remove(pathOf('br'))
    archive.add(filesOf({ ac: 1 }))
    expect(archive.build(1)).toContain('sinasc-dn_2024-br')
    expect(archive.query('select uf, count(*)::int as n from datasus_sinasc_dn group by 1')).toEqual([
      { uf: 'br', n: 3 },
    ])
  })

  test('a damaged final file leaves the preliminary rows in place', () => {
    const archive = archiveOf('datasus', { 'sinan-deng/sinan-deng-preliminar_2020-br.dbc': rows(3) })
    archive.build()
    archive.add({ 'sinan-deng/sinan-deng_2020-br.dbc': rows(200).subarray(0, -6) })
    expect(archive.build(1)).toContain('sinan-deng_2020-br.dbc')
    expect(archive.query('select count(*)::int as n from datasus_sinan_deng')).toEqual([{ n: 3 }])
  })

  test('a final file with fewer rows displaces its preliminary', () => {
    const archive = archiveOf('datasus', {
      'sinan-deng/2020/sinan-deng-preliminar_2020-br@20210101.dbc': rows(3, 'early'),
    })
    archive.build()
    archive.add({ 'sinan-deng/2020/sinan-deng_2020-br@20220101.dbc': rows(2, 'final') })
    archive.build()
    const final = { mark: 'final', preliminar: false }
    expect(archive.query('select mark, preliminar from datasus_sinan_deng')).toEqual([final, final])
    expect(archive.parquets()).toEqual(['sinan-deng/ano=2020/sinan-deng_2020-br.parquet'])
    expect(archive.audit()).toMatchObject({ ok: true, ignored: { superado: 1 } })
  })

  test('a file that is renamed to the other spelling is not counted twice', () => {
    const archive = archiveOf('datasus', { 'ciha/ciha_2013-10-ba.dbc': rows(2) })
    archive.build()
    archive.remove('ciha/ciha_2013-10-ba.dbc')
    archive.add({ 'ciha/201310/ciha_201310-ba.dbc': rows(2) })
    archive.build()
    expect(archive.query('select _origem from datasus_ciha')).toEqual(Array(2).fill({ _origem: 'ciha_201310-ba' }))
  })
})

describe('columns', () => {
  test('SIH dates are read in the format of their era, and junk is counted', () => {
    const archive = archiveOf('datasus', {
      'sih-rd/sih-rd_199501-ac.dbc': dbc('DT_INTER:C6 NASC:C6 SEXO:N1', ['941230', '250101', '3']),
      'sih-rd/sih-rd_202401-ac.dbc': dbc('DT_INTER:C8 NASC:C8', ['20240102', '19250101'], ['********', '']),
    })
    expect(archive.build()).toContain('dt_inter')
    expect(archive.query('select dt_inter, nasc, sexo from datasus_sih_rd order by ano, 1')).toEqual([
      { dt_inter: '1994-12-30', nasc: '1925-01-01', sexo: '3' },
      { dt_inter: '2024-01-02', nasc: '1925-01-01', sexo: null },
      { dt_inter: null, nasc: null, sexo: null },
    ])
  })

  test('SIA-PA adds up across its eras and parts, and keeps its two procedure codes apart', () => {
    const recent = 'PA_PROC_ID:C10 PA_QTDPRO:N11 PA_VALPRO:N20,2'
    const archive = archiveOf('datasus', {
      'sia-pa/sia-pa_200607-ap.dbc': dbc('PA_CODPRO:C8 PA_QTDPRO:C5 PA_VALPRO:N10,2', ['01022230', '00007', '1.10']),
      'sia-pa/sia-pa_201805-sp-a.dbc': dbc(recent, ['0301010072', '2', '2.20']),
      'sia-pa/sia-pa_201805-sp-b.dbc': dbc(recent, ['0301010072', '3', '3.30']),
    })
    archive.build()
    const sql = `select _origem, uf, pa_codpro, pa_proc_id, pa_qtdpro, pa_valpro::text as valor from datasus_sia_pa order by 1`
    expect(archive.query(sql).map(Object.values)).toEqual([
      ['sia-pa_200607-ap', 'ap', '01022230', null, 7, '1.10'],
      ['sia-pa_201805-sp-a', 'sp', null, '0301010072', 2, '2.20'],
      ['sia-pa_201805-sp-b', 'sp', null, '0301010072', 3, '3.30'],
    ])
  })

  test('SIM keeps partial dates and coded numbers; RESP and SINAN keep what their columns mean', () => {
    const archive = archiveOf('datasus', {
      'sim-do-cid10/sim-do-cid10_1997-rr.dbc': dbc('DTOBITO:C8 IDADE:N3 QTDFILVIVO:C2', ['011997', '487', 'XX']),
      'resp/resp_2016-pe.dbc': dbc('DT_NOTIFIC:C8 DT_OBITO:D8', ['02012016', '20160304']),
      'sinan-deng/sinan-deng_2003-br.dbc': dbc('UF:C2 ANO:C4 DT_NOTIFIC:D8', ['35', '1999', '20030102']),
    })
    archive.build()
    const sql = `select dtobito_texto, idade, qtdfilvivo, r.dt_notific, dt_obito, uf_hospital, ano_dengue_anterior, d.ano
      from datasus_sim_do_cid10, datasus_resp r, datasus_sinan_deng d`
    expect(archive.query(sql).map(Object.values)).toEqual([
      ['011997', '487', null, '2016-01-02', '2016-03-04', '35', '1999', 2003],
    ])
  })
})

describe('zips', () => {
  test('a population zip gives its DBF or DBC, and not its CSV as well', async () => {
    const fields = 'MUNIC_RES:C7 ANO:C4 POPULACAO:N8'
    const id = 'base-populacional-ibge-popt'
    const archive = archiveOf('datasus', {
      [`${id}/2024/${id}_2024-br.zip`]: await zipOf({
        'POPTBR24.DBF': dbf(fields, ['1100015', '2024', '22853']),
        'POPTBR24.csv': latin1('MUNIC_RES,ANO,POPULACAO', '1100015,2024,22853'),
      }),
      [`${id}/2025/${id}_2025-br.zip`]: await zipOf({ 'poptbr25.dbc': dbc(fields, ['1100015', '2025', '22787']) }),
    })
    archive.build()
    expect(archive.query('select ano, populacao from datasus_base_populacional_ibge_popt order by 1')).toEqual([
      { ano: 2024, populacao: 22853 },
      { ano: 2025, populacao: 22787 },
    ])
  })

  const edition = (name) =>
    zipOf({
      'tb_municip.dbf': dbf('CO_MUNICIP:C6 DS_NOME:C20', ['355030', name]),
      'tb_municip.csv': latin1('CO_MUNICIP;DS_NOME', '355030;from the twin'),
      'tb_municip.txt': latin1('355030from the twin'),
      'tb_municip_layout.txt': latin1('CO_MUNICIP 6'),
      'rl_municip_regsaud (2).csv': latin1('CO_MUNICIP,CO_REGSAUD', '355030,03516'),
    })

  test('each table of the newest territorial edition is a dataset, whatever the stamps say', async () => {
    const older = 'base-territorial/base-territorial_11-base territorial_nov24@20260101.zip'
    const archive = archiveOf('datasus', { [older]: await edition('old name') })
    archive.build()
    archive.add({
      'base-territorial/base-territorial_01-base_territorial_jan25@20250117.zip': await edition('São Paulo'),
    })
    expect(await archive.sort()).toMatchObject({ ignored: { [older]: 'superado' }, warnings: [] })
    archive.build()
    expect(
      archive.query(`select ds_nome, co_regsaud from datasus_base_territorial_tb_municip
        join datasus_base_territorial_rl_municip_regsaud_2 using (co_municip)`),
    ).toEqual([{ ds_nome: 'São Paulo', co_regsaud: '03516' }])
    expect(archive.audit().findings).toEqual([])
  })

  test('a damaged territorial zip fails by name', async () => {
    const name = 'base-territorial_2026-06.zip'
    const archive = archiveOf('datasus', { [`base-territorial/${name}`]: (await edition('x')).subarray(0, 200) })
    expect(archive.build(1)).toContain(name)
  })
})
