// Real files, ingested with no options, against results that other programs computed from them.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { auditLake, ingest } from '../../dist/index.js'
import { desk } from '../support/ingests.js'
import { samples, testWith } from '../support/outside.js'

const REPORT_SHEETS = {
  'other/xlsx/site_previsao_de_safra-por_produto-dez-2025.xlsx': { sheets: ['Soja'], headerRow: 5, headerRows: 3 },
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
      const { datasets } = await ingest([join(samples, path)], { lakeDir, to: 'bronze/t', read: REPORT_SHEETS[path] })
      const [dataset] = datasets
      expect.soft(datasets, path).toMatchObject([{ outcomes: [{ kind: 'converted', rows: { rejected: 0 } }] }])
      const [{ rows: counts, failedValues }] = dataset.outcomes
      // The report's table ends in two lines of notes, which are data until the user says otherwise.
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
