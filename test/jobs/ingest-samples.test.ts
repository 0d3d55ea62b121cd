// Real files, ingested with no options, against results that other programs computed from them.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { auditLake, ingest } from '../../dist/index.js'
import { desk } from '../support/ingests.js'
import { samples, testWith } from '../support/outside.js'

const REPORT_SHEETS = {
  'other/xlsx/site_previsao_de_safra-por_produto-dez-2025.xlsx': {
    sheets: ['Soja'],
    headerRow: 5,
    headerRows: 3,
    asWritten: true,
  },
  'raw/anp/vendas/vendas-combustiveis-m3.xls': { sheets: ['Sheet1'] },
}
const snake = (header) =>
  header
    .normalize('NFKD')
    .replace(/[^ -~]/g, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_|_$/g, '')
const plain = (sum) =>
  String(sum)
    .replace(/(\.\d*?)0+$/, '$1')
    .replace(/\.$/, '')

async function expectCheck(check, { rows, dataset, path }) {
  const { columns } = dataset.schema
  const [, letter, sheetRow] = /^([A-Z])(\d+)$/.exec(check.cell ?? '') ?? []
  const position = letter ? letter.charCodeAt(0) - 65 : check.column
  const { name, target_type } =
    typeof position === 'number' ? columns[position] : columns.find((each) => each.name === snake(position))
  const label = `${path} ${name}`
  const tokens = dataset.cleaning.find(({ column }) => column === name)?.nullTokens ?? {}
  const row = letter ? sheetRow - 8 : check.row
  if (row !== undefined) {
    const [[value]] = await rows(`SELECT "${name}"::VARCHAR FROM bronze_t LIMIT 1 OFFSET ${row}`)
    if (check.value_rounded_3) expect(Number(value).toFixed(3), label).toBe(check.value_rounded_3)
    else expect(value, label).toBe(check.value in tokens ? null : check.value.trim())
    return
  }
  const [[sum, nulls]] = await rows(`SELECT sum("${name}")::VARCHAR, count(*) - count("${name}") FROM bronze_t`)
  if (target_type === 'DOUBLE' || check.sum_rounded_3)
    expect(Number(sum), label).toBeCloseTo(Number(check.sum ?? check.sum_rounded_3), 2)
  else expect(plain(sum), label).toBe(plain(check.sum))
  if ('blank' in check)
    expect([nulls, tokens['-9999'] ?? 0], label).toEqual([
      check.blank + (check['excluded -9999'] ?? 0),
      check['excluded -9999'] ?? 0,
    ])
}

testWith('samples')(
  'every sample that is one table ingests with no options, and agrees with what was published',
  async () => {
    const all = Object.entries(JSON.parse(readFileSync(join(samples, 'expected.json'), 'utf8')))
    const files = all.filter(([path]) => /^(raw|other)\//.test(path) && !path.startsWith('raw/datasus/'))
    expect(files.length).toBeGreaterThan(30)
    for (const [path, expected] of files) {
      const { lakeDir, rows } = desk()
      const { datasets } = await ingest([join(samples, path)], {
        lakeDir,
        to: 'bronze/t',
        read: path.includes('/inmet/') ? { nullTokens: ['-9999'] } : REPORT_SHEETS[path],
      })
      const [dataset] = datasets
      expect.soft(datasets, path).toMatchObject([{ outcomes: [{ kind: 'converted', rows: { rejected: 0 } }] }])
      const [{ rows: counts, failedValues }] = dataset.outcomes
      // The report's table ends in two lines of notes, which the published count leaves out.
      expect.soft(counts.written - (expected.first_data_row ? 2 : 0), path).toBe(expected.rows)
      expect.soft(failedValues, path).toEqual({})
      const own = dataset.schema.columns.filter(({ name }) => !/^(geom_wkb|bbox_|feature_id)/.test(name))
      // Every line of INMET ends in a separator, which the published count takes for a column.
      expect.soft(own.length, path).toBe(expected.columns - Number(path.includes('/inmet/')))
      for (const check of expected.checks) await expectCheck(check, { rows, dataset, path })
      expect.soft((await auditLake(lakeDir, { readers: false })).findings, path).toEqual([])
    }
  },
)

const SAFRA = '../other/xlsx/site_previsao_de_safra-por_produto-dez-2025.xlsx'
const AREA = "variavel LIKE 'Área plantada%' AND unidade = 'Hectares'"

// The sums are the totals that each file prints, which are not among the rows.
describe.each([
  ['tabnet-obitos-ma.csv', {}, 'count(*), sum(total), sum("2009"), count("2009") FROM bronze_t', [147, 828, 56, 147]],
  [
    'tabnet-obitos-ma.csv',
    { long: true },
    'count(*), sum(valor), min(ano), max(ano) FROM bronze_t',
    [1470, 828, 2009, 2018],
  ],
  ['tabnet-sih-uf.csv', {}, 'count(*), sum("2008_jan") FROM bronze_t', [27, 408424859.23]],
  [
    'tabnet-sih-uf.csv',
    { long: true },
    'count(*), sum(valor) FROM bronze_t WHERE ano = 2008 AND mes = 2',
    [27, 613174269.21],
  ],
  [
    'tabela1612-brasil.csv',
    {},
    `count(*), sum("2000_total") FILTER (${AREA}), count(DISTINCT variavel) FROM bronze_t`,
    [8, 45573754, 8],
  ],
  [
    'tabela1612-brasil.csv',
    { long: true },
    `sum(arroz_em_casca) FROM bronze_t WHERE ano = 2001 AND ${AREA}`,
    [3171300],
  ],
  [
    'tabela1612-sp.csv',
    {},
    `count(*), sum("2000_cana_de_acucar") FILTER (cod = '3500204' AND ${AREA}) FROM bronze_t`,
    [8 * 642, 0],
  ],
  [
    'tabela5457.xlsx',
    {},
    `count(*), sum("2018_total"), sum("2018_laranja") FROM bronze_t WHERE ${AREA}`,
    [28, 78586195, 595458],
  ],
  ['estimativa_dou_2021.xls', {}, 'count(*), sum(populacao_estimada) FROM bronze_t_municipios', [5570, 213317639]],
  ['estimativa_dou_2021.xls', {}, 'count(*), sum(populacao_estimada) FROM bronze_t_brasil_e_ufs', [27, 213317639]],
  [
    'divulgacao_regioes_ufs_ideb_2023.xlsx',
    {},
    "count(*), max(vl_aprovacao_2005_si_4) FILTER (regiao_unidade_da_federacao = 'Rondônia' AND rede = 'Total') FROM bronze_t_uf_e_regioes_ai",
    [128, 82.4],
  ],
  ['finbra-2021.zip', {}, "count(*), max(valor) FILTER (cod_ibge = '1100205') FROM bronze_t", [8867, 1705973062.02]],
  [SAFRA, { sheets: ['Soja'] }, 'count(*), round(sum(area_em_mil_ha_safra_24_25_a), 1) FROM bronze_t', [27, 47346.1]],
])('%s with %j', (name, read, sql, expected) => {
  testWith('samples')('is a typed table with the right sums', async () => {
    const { lakeDir, rows } = desk()
    const { datasets } = await ingest([join(samples, 'exports', name)], { lakeDir, to: 'bronze/t', read })
    expect((await rows(`SELECT ${sql}`))[0].map(Number)).toEqual(expected)
    const outcomes = datasets.flatMap((dataset) => dataset.outcomes)
    for (const outcome of outcomes) expect(outcome).toMatchObject({ rows: { rejected: 0 }, failedValues: {} })
    const warnings = [...datasets, ...outcomes].flatMap((each) => each.warnings)
    expect(warnings.filter(({ id }) => id !== 'layout.total-columns')).toEqual([])
    const texts = datasets.flatMap(({ schema }) => schema.columns).filter(({ target_type }) => target_type === 'TEXT')
    expect(texts.filter(({ name }) => /\d{4}|valor|populacao/.test(name))).toEqual([])
  })
})
