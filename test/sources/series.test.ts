// SGS and SIDRA replies as datasets, and inferred types across a source's files.
import { expect, test } from 'vitest'
import { archiveOf, latin1, zipOf } from '../support/sources.js'

const series = (...values) => JSON.stringify(values.map((valor, at) => ({ data: `01/0${at + 1}/2024`, valor })))

test('each series is a dataset with its latest revision, and br.series has them all', () => {
  const archive = archiveOf('bcb-sgs', {
    '433/series_433@20240301T000000.json': series('0.42', '0.80'),
    '433/series_433@20240401T000000.json': series('0.42', '0.83', '0.16'),
    'data/series_433.json': series('9'),
    'data/series_7777.json': series('1.5', ''),
  })
  archive.build()
  expect(
    archive.query('SELECT serie, list(valor ORDER BY data) AS valores FROM br.series GROUP BY ALL ORDER BY ALL'),
  ).toEqual([
    { serie: 433, valores: [0.42, 0.83, 0.16] },
    { serie: 7777, valores: [1.5, null] },
  ])
  expect(archive.audit().findings).toEqual([])
})

const HEADER = {
  NC: 'Nível Territorial (Código)',
  V: 'Valor',
  D1C: 'Unidade da Federação (Código)',
  D1N: 'Unidade da Federação',
  D2C: 'Variável (Código)',
  D2N: 'Variável',
  D3C: 'Ano (Código)',
  D3N: 'Ano',
  D4C: 'Sexo (Código)',
  D4N: 'Sexo',
}
/** Each cell is written `place variable value`. */
const reply = (...cells) =>
  JSON.stringify([
    HEADER,
    ...cells
      .map((cell) => cell.split(' '))
      .map(([D1C, D2C, V]) => ({ NC: '3', V, D1C, D2C, D3C: '2022', D3N: '2022', D4C: '4', D4N: 'Homens' })),
  ])

test("each of a table's cells is there once, with its latest value, whichever requests brought it", () => {
  const archive = archiveOf('sidra', {
    '77/77_2022-n3-v1_2@20230101.json': reply('12 1 10', '12 2 20', '14 1 -', '14 2 X'),
    '77/77_2022-n3-v1_2-flat@20230101.json': reply('12 1 11', '12 2 21'),
  })
  const cells = () =>
    archive
      .query(
        "SELECT concat_ws(' ', localidade_codigo, variavel_codigo, valor::INT, simbolo) AS c FROM sidra_77 ORDER BY 1",
      )
      .map(({ c }) => c)
  archive.build()
  expect(cells()).toEqual(['12 1 10', '12 2 20', '14 1 0 -', '14 2 X'])
  expect(archive.query('SELECT DISTINCT sexo, sexo_codigo, data, ano FROM sidra_77')).toEqual([
    { sexo: 'Homens', sexo_codigo: '4', data: '2022-01-01', ano: 2022 },
  ])
  archive.add({ '77/77_2022-n3-v2_3@20240101.json': reply('12 2 25', '14 2 5', '12 3 30') })
  archive.build()
  expect(cells()).toEqual(['12 1 10', '12 2 25', '12 3 30', '14 1 0 -', '14 2 5'])
  archive.add({ '77/77_2022-n3@20250101.json': reply('12 1 1', '12 2 2', '12 3 3', '14 1 4', '14 2 6') })
  archive.build()
  expect(cells()).toEqual(['12 1 1', '12 2 2', '12 3 3', '14 1 4', '14 2 6'])
  expect(archive.audit().findings).toEqual([])
})

test('a request that lacks one of its parts fails the audit', () => {
  const archive = archiveOf('sidra', { '77/77_2022-n3-1of2-0123abcd.json': reply('12 1 10') })
  expect(archive.build()).toContain('77_2022-n3-2of2-0123abcd')
  expect(archive.audit().findings).toHaveLength(1)
})

test('where a contract is silent, a column has the one type that all its files allow', async () => {
  const filing = async (year, ...rows) => ({
    [`cia-fre/fre_cia_aberta_${year}.zip`]: await zipOf({
      [`fre_cia_aberta_capital_${year}.csv`]: latin1(
        'CNPJ_Companhia;Codigo_Conta;Valor;Quantidade;Data_Posse;Eleito',
        ...rows,
      ),
    }),
  })
  const archive = archiveOf('cvm', await filing(2022, '1;10;9;5;2022-03-01;S', '2;20;100;;2022-04-01;N'))
  const row = () =>
    archive.query(
      'SELECT max(valor) AS valor, list(quantidade ORDER BY cnpj_companhia) AS quantidade, typeof(max(data_posse)) AS data, max(codigo_conta) AS conta, max(eleito) AS eleito FROM cvm_cia_fre_capital',
    )[0]
  archive.build()
  expect(row()).toEqual({ valor: 100, quantidade: [5, null], data: 'DATE', conta: '20', eleito: 'S' })
  archive.add(await filing(2023, '3;30;25.75;não informada;2023-01-01;S'))
  expect(archive.build()).toContain('failed_values=0')
  expect(row()).toMatchObject({ valor: '100.00', quantidade: ['5', null, 'não informada'] })
  expect(archive.build()).toContain('converted=0')
  expect(archive.audit().findings).toEqual([])
})
