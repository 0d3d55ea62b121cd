import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { loadSgs, loadSidra } from '../../dist/index.js'
import { samples, testWith } from '../support/outside.js'
import { database } from '../support/postgres.js'
import { start } from '../support/syncs.js'
import { put, tempDir } from '../support/workspace.js'

async function archive(loader) {
  const [db, inputDir] = [await database(), tempDir()]
  const load = (options = {}) => loader({ inputDir, to: db.url, ...options })
  return {
    ...{ ...db, inputDir, load },
    put: (path, content) => put(inputDir, path, typeof content === 'string' ? content : JSON.stringify(content)),
    /** The first id's counts, without the zeros. */
    async changes() {
      const { id, filesLoaded, filesSkipped, warnings, warningMessages, ...counts } = (await load()).loaded[0]
      return Object.fromEntries(Object.entries(counts).filter(([, count]) => count !== 0))
    },
  }
}

describe('bcb-sgs load', () => {
  const months = (...values) => values.map((valor, at) => ({ data: `01/0${at + 1}/2024`, valor }))
  const HISTORY = 'SELECT extract(month FROM date), value, ativo FROM series_data ORDER BY date, ativo, id'

  testWith('samples')('loads real series exactly, and a second run changes nothing', async () => {
    const db = await database()
    const load = () => start(['bcb-sgs', 'load', '-i', join(samples, 'raw/bcb-sgs'), '--to', db.url]).done
    expect(await load()).toMatchObject({ status: 0, stdout: expect.stringContaining('226: inserted=3 ') })
    const stored = await db.sql('SELECT * FROM series_data ORDER BY id')
    expect((await load()).stdout).toMatch(/^226: inserted=0 .*\n433: inserted=0 .*1 loaded before\n$/)
    expect(await db.sql('SELECT * FROM series_data ORDER BY id')).toEqual(stored)
    expect(await db.sql('SELECT date, date_end, value FROM series_data WHERE series_id = 226 ORDER BY 1')).toEqual([
      '2026-09-19|2026-10-19|0.1056',
      '2026-09-20|2026-10-20|0.1371',
      '2026-09-21|2026-10-21|0.1686',
    ])
  })

  test('a copy that has lost most values waits for a whole one, or for force', async () => {
    const raw = await archive(loadSgs)
    const copy = (month, count) =>
      raw.put(`433/series_433@20240${month}01T000000.json`, months(...'123456'.slice(0, count)))
    const command = (...flags) => start(['bcb-sgs', 'load', '-i', raw.inputDir, '--to', raw.url, ...flags]).done
    const current = async () => Number(await raw.sql('SELECT count(*) FROM series_data WHERE ativo'))
    copy(1, 6)
    await raw.load()
    copy(2, 2)
    expect(await command()).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/has 2 values .* had 6.*--force/s),
    })
    copy(3, 2)
    expect([(await raw.load()).ok, await current()]).toEqual([false, 6])
    copy(4, 6)
    expect([(await raw.load()).ok, await current()]).toEqual([true, 6])
    // Another tool's copy of some dates, and exactly half.
    raw.put('series_433@20240415T000000.json', months('1'))
    expect([(await raw.load()).ok, await current()]).toEqual([true, 6])
    copy(5, 3)
    expect([(await raw.load()).ok, await current()]).toEqual([true, 3])
    copy(6, 1)
    expect([(await command('--force')).status, await current()]).toEqual([0, 1])
  })

  test.each([[['01/01']], [['01/07', '01/08', '01/09', '01/10']]])(
    "another tool's copy is not blamed for a loss, and does not hide it: %j",
    async (days) => {
      const raw = await archive(loadSgs)
      raw.put('433/series_433@20240101T000000.json', months(...'123456'))
      raw.put('433/series_433@20240201T000000.json', months(...'12'))
      raw.put(
        'series_433@20240301T000000.json',
        days.map((day) => ({ data: `${day}/2024`, valor: '1' })),
      )
      expect(await start(['bcb-sgs', 'load', '-i', raw.inputDir, '--to', raw.url]).done).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('series_433@20240201T000000.json has 2 values where an earlier copy had 6'),
      })
    },
  )

  test('keeps revised and withdrawn values as history, and an older copy undoes nothing', async () => {
    const raw = await archive(loadSgs)
    raw.put('433/series_433@20240401T000000.json', months('0.42', '', '0.16'))
    expect(await raw.changes()).toEqual({ inserted: 3 })
    raw.put('433/series_433@20240501T000000.json', months('0.420', '0.83'))
    expect(await raw.changes()).toEqual({ unchanged: 1, revised: 1, withdrawn: 1 })
    raw.put('433/series_433@20240301T000000.json', months('0.40'))
    expect(await raw.changes()).toEqual({ superseded: 1 })
    expect(await raw.changes()).toEqual({})
    expect(await raw.sql(HISTORY)).toEqual(['1|0.40|f', '1|0.42|t', '2|null|f', '2|0.83|t', '3|0.16|f'])

    await raw.load({ schema: 'at "once"' })
    const current = (schema) => raw.sql(`SELECT date, value::float FROM ${schema}.series_data WHERE ativo ORDER BY 1`)
    expect(await current('"at ""once"""')).toEqual(await current('public'))
  })

  test("leaves a stranger's tables of the same names alone", async () => {
    const raw = await archive(loadSgs)
    raw.put('433/series_433.json', months('0.42'))
    await raw.load({ schema: 'ours' })
    await raw.sql('CREATE TABLE theme (name text)')
    await expect(raw.load()).rejects.toThrow('holds theme')
    await raw.sql(`CREATE TABLE series_data AS TABLE ours.series_data; UPDATE series_data SET value = 7;
      CREATE TABLE series_metadata (LIKE ours.series_metadata INCLUDING ALL)`)
    await expect(raw.load()).rejects.toMatchObject({ code: 'conflict', hint: expect.stringContaining('`schema`') })
    await raw.sql('CREATE TABLE lagoa_loaded_files (LIKE ours.lagoa_loaded_files)')
    await expect(raw.load()).rejects.toThrow('holds series_data')
    expect(await raw.sql(HISTORY)).toEqual(['1|7|t'])
  })

  test('loads every file again once its tables have been dropped', async () => {
    const raw = await archive(loadSgs)
    raw.put('433/series_433.json', months('0.42'))
    await raw.load()
    await raw.sql('DROP TABLE series_data, series_metadata, theme')
    expect(await raw.changes()).toEqual({ inserted: 1 })
  })

  test('takes a byte order mark and bare numbers, and describes the series from its page', async () => {
    const raw = await archive(loadSgs)
    raw.put('1/series_1.json', '\ufeff[{"data":"01/01/2024","valor":12345678901234567890.123}]\r\n')
    const cells = { 'Nome completo': 'Taxa de c&acirc;mbio', Periodicidade: 'Diária', 'Unidade padrão': 'R$' }
    const rows = Object.entries({ ...cells, 'Cadeia de temas': 'Setor externo<br>Câmbio' })
    raw.put('1/000001_basic.html', `<table>${rows.map(([a, b]) => `<tr><td>${a}</td><td>${b}</td></tr>`).join('')}`)
    for (const _ of ['first', 'again']) await raw.load()
    expect(await raw.sql(HISTORY)).toEqual(['1|12345678901234567890.123|t'])
    expect(await raw.sql('SELECT name, frequency_acronym, unit, theme_hierarchy FROM series_metadata')).toEqual([
      'Taxa de câmbio|D|R$|{"Setor externo",Câmbio}',
    ])
    expect(await raw.sql('SELECT name, level FROM theme ORDER BY 2')).toEqual(['Setor externo|1', 'Câmbio|2'])
  })

  test.each([
    ['<html>Erro</html>', 'not a JSON list'],
    [[{ data: '30/02/2024', valor: '1' }], '"30/02/2024" is not a date'],
    [months('1,5'), 'the value of 01/01/2024 is "1,5"'],
    [[...months('1'), ...months('2')], 'two values for 01/01/2024'],
  ])('a bad file fails its own series whole, and no other: %j', async (content, words) => {
    const raw = await archive(loadSgs)
    raw.put('1/series_1@20240101T000000.json', months('1'))
    raw.put('1/series_1@20240201T000000.json', content)
    raw.put('2/series_2.json', months('2'))
    const { status, stderr } = await start(['bcb-sgs', 'load', '-i', raw.inputDir, '--to', raw.url]).done
    expect([status, stderr]).toEqual([1, expect.stringContaining(words)])
    expect(await raw.sql('SELECT series_id FROM series_data')).toEqual(['2'])
    await expect(raw.load({ ids: ['3'] })).rejects.toThrow('holds nothing of bcb-sgs 3')
  })

  testWith('postgres')('two loads at once store each value once', async () => {
    const raw = await archive(loadSgs)
    raw.put('1/series_1.json', months('1', '2'))
    const reports = await Promise.all([raw.load(), raw.load()])
    expect(reports.map(({ loaded }) => loaded[0].inserted).sort()).toEqual([0, 2])
    expect(await raw.sql(HISTORY)).toHaveLength(2)
  })
})

describe('sidra load', () => {
  const LABELS = { place: 'Município', variable: 'Variável', period: 'Ano', sex: 'Sexo' }
  /** A value for each of the places 1, 2 and so on. */
  function reply(values, { order = Object.keys(LABELS), period = ['2010', '2010'] } = {}) {
    const row = (V, dimensionOf) => {
      const codes = order.flatMap((name, at) => dimensionOf(name).map((text, n) => [`D${at + 1}${'CN'[n]}`, text]))
      return { NC: '6', NN: 'Município', MC: '45', MN: 'Pessoas', V, ...Object.fromEntries(codes) }
    }
    const fixed = { variable: ['93', 'População'], period, sex: ['4', 'Homens'] }
    return [
      row('Valor', (name) => [`${LABELS[name]} (Código)`, LABELS[name]]),
      ...values.map((value, at) => row(value, (name) => fixed[name] ?? [`${at + 1}`, `Lugar ${at + 1}`])),
    ]
  }
  const JOINED = `FROM dados JOIN localidade l ON l.id = localidade_id JOIN dimensao m ON m.id = dimensao_id
    JOIN periodo p ON p.id = periodo_id`

  testWith('samples')('loads a real reply that has no header row, and says what it took for the variable', async () => {
    const db = await database()
    const { status, stderr } = await start(['sidra', 'load', '6588', '-i', join(samples, 'raw/sidra'), '--to', db.url])
      .done
    expect([status, stderr]).toEqual([0, expect.stringContaining('D4, which sets the unit')])
    expect(await db.sql(`SELECT d1n, d2n, d4n, data_fim, valor, mn ${JOINED} WHERE ativo ORDER BY d2c`)).toEqual(
      [
        'Área plantada|12664905|Hectares',
        'Área colhida|12664905|Hectares',
        'Produção|45586022|Toneladas',
        'Rendimento médio|3599|Quilogramas por Hectare',
      ].map((line) => `Mato Grosso|${line.replace('|', '|1.17 Soja|2025-01-31|')}`),
    )
  })

  test('a dash is zero, other symbols are null, and each symbol is kept', async () => {
    const raw = await archive(loadSidra)
    raw.put('200/200_2010-n6.json', reply(['-', '0', 'X', '..', '...', '12345678901234567890.10']))
    await raw.load()
    expect(await raw.sql('SELECT valor, simbolo FROM dados ORDER BY localidade_id')).toEqual([
      '0|-',
      '0|null',
      'null|X',
      'null|..',
      'null|...',
      '12345678901234567890.10|null',
    ])
  })

  test('a reply that has lost most cells loads only by force', async () => {
    const raw = await archive(loadSidra)
    raw.put('200/200_2010-n6@20210301.json', reply(['10', '20', '30']))
    await raw.load()
    raw.put('200/200_2010-n6@20220301.json', reply(['10']))
    expect((await raw.load()).loaded).toMatchObject([{ error: { code: 'lost-rows' } }])
    expect((await raw.load({ force: true })).loaded).toMatchObject([{ withdrawn: 2 }])
  })

  test.each([[[]], [reply([])]])('an empty reply is named, and withdraws values only by force: %#', async (empty) => {
    const raw = await archive(loadSidra)
    const command = (...flags) => start(['sidra', 'load', '-i', raw.inputDir, '--to', raw.url, ...flags]).done
    const current = () => raw.sql(`SELECT p.nome, v ${JOINED} WHERE ativo`)
    raw.put('200/200_2010-n6@20200301.json', empty)
    expect(await command()).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('@20200301.json has no values'),
    })
    raw.put('200/200_2010-n6@20210301.json', reply(['10']))
    await raw.load()
    raw.put('200/200_2010-n6@20220301.json', empty)
    expect(await command()).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/@20220301.json has 0 values .* had 1.*--force/s),
    })
    expect(await current()).toEqual(['2010|10'])
    raw.put('200/200_2010-n6@20230301.json', reply(['11']))
    expect([(await command()).status, await current()]).toEqual([0, ['2010|11']])
    raw.put('200/200_2010-n6@20220601.json', empty)
    expect([(await command()).status, await current()]).toEqual([0, ['2010|11']])
    raw.put('200/200_2010-n6@20240301.json', empty)
    expect([(await command('--force')).status, await current()]).toEqual([0, []])
  })

  test('a revision stays as history, whatever the order of dimensions or of loading', async () => {
    const raw = await archive(loadSidra)
    raw.put('200/200_2010-n6@20210301.json', reply(['10', '20', '30']))
    expect(await raw.changes()).toEqual({ inserted: 3 })
    raw.put('200/200_2010-n6@20220301.json', reply(['10', '21'], { order: ['place', 'sex', 'period', 'variable'] }))
    expect(await raw.changes()).toEqual({ unchanged: 1, revised: 1, withdrawn: 1 })
    raw.put('200/200_2010-n6@20200301.json', reply(['9', '20']))
    expect(await raw.changes()).toEqual({ superseded: 1, unchanged: 1 })
    raw.put('200/200_2010-n6-v93@20220301.json', reply(['10']))
    expect(await raw.changes()).toEqual({ unchanged: 1 })
    expect(await raw.changes()).toEqual({})
    expect(await raw.sql(`SELECT d1c, v, modificacao, ativo ${JOINED} ORDER BY 1, 3`)).toEqual([
      '1|9|2020-03-01|f',
      '1|10|2021-03-01|t',
      '2|20|2021-03-01|f',
      '2|21|2022-03-01|t',
      '3|30|2021-03-01|f',
    ])
  })

  test('a reply without its header needs the metadata to tell the variable from a category', async () => {
    const raw = await archive(loadSidra)
    raw.put('200/200_2010-n6.json', reply(['1'], { order: ['place', 'period', 'sex', 'variable'] }).slice(1))
    expect((await raw.changes()).error.message).toContain('which of its dimensions is the variable')
    raw.put('200/200_metadados.json', {
      nome: 'Censo',
      variaveis: [{ id: 93 }],
      classificacoes: [{ categorias: [{ id: 4 }] }],
    })
    expect((await raw.load()).loaded).toMatchObject([{ inserted: 1, warnings: [] }])
    expect(await raw.sql('SELECT d2c, d4c, nome FROM dimensao, tabela_sidra')).toEqual(['93|4|Censo'])
  })

  test('a period gets its dates from its name, and an unknown form keeps none', async () => {
    const raw = await archive(loadSidra)
    const periods = [
      ['202402', 'fevereiro de 2024', '2024-02-01|2024-02-29'],
      ['202302', '2º trimestre 2023', '2023-04-01|2023-06-30'],
      ['202302', '2º semestre de 2023', '2023-07-01|2023-12-31'],
      ['201301', 'nov-dez-jan 2013', '2012-11-01|2013-01-31'],
      ['2023', '2020/2023', '2020-01-01|2023-12-31'],
      ['202301', 'safra das águas', 'null|null'],
    ]
    for (const [at, period] of periods.entries())
      raw.put(`${at + 1}/${at + 1}_${period[0]}-n6.json`, reply(['1'], { period: period.slice(0, 2) }))
    await raw.load()
    expect(await raw.sql('SELECT data_inicio, data_fim FROM periodo ORDER BY id')).toEqual(
      periods.map((each) => each[2]),
    )
  })

  test('a missing part is a warning; a cut file or a foreign period loads nothing', async () => {
    const raw = await archive(loadSidra)
    raw.put('200/200_2010-n6-1of2-0123abcd.json', reply(['1']))
    for (const content of [JSON.stringify(reply(['1'])).slice(0, -9), reply(['1'])]) {
      const path = raw.put('200/200_2011-n6.json', content)
      expect((await raw.changes()).error.message).toContain('200_2011-n6.json cannot be loaded')
      expect(await raw.sql('SELECT count(*) FROM dados')).toEqual(['0'])
      rmSync(path)
    }
    expect((await raw.load()).loaded).toMatchObject([
      { inserted: 1, warnings: [expect.stringContaining('lacks parts of 2010-n6')] },
    ])
  })
})
