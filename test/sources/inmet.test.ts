// Generated stations, in both of INMET's layouts.
import { expect, test } from 'vitest'
import { follow } from '../support/audited-lake.js'
import { httpServer } from '../support/servers.js'
import { archiveOf, latin1, zipOf } from '../support/sources.js'
import { dated, mirrorOf } from '../support/syncs.js'

const HEADERS = [
  ...['PRECIPITAÇÃO TOTAL, HORÁRIO (mm)', 'PRESSAO ATMOSFERICA AO NIVEL DA ESTACAO, HORARIA (mB)'],
  ...['MAX.NA', 'MIN. NA'].map((which) => `PRESSÃO ATMOSFERICA ${which} HORA ANT. (AUT) (mB)`),
  ...[
    'RADIACAO GLOBAL (Kj/m²)',
    'TEMPERATURA DO AR - BULBO SECO, HORARIA (°C)',
    'TEMPERATURA DO PONTO DE ORVALHO (°C)',
  ],
  ...['MÁXIMA', 'MÍNIMA', 'ORVALHO MAX.', 'ORVALHO MIN.'].map(
    (which) => `TEMPERATURA ${which} NA HORA ANT. (AUT) (°C)`,
  ),
  ...['REL. MAX.', 'REL. MIN.', 'RELATIVA DO AR,'].map((which) => `UMIDADE ${which} (%)`),
  ...['DIREÇÃO HORARIA (gr)', 'RAJADA MAXIMA (m/s)', 'VELOCIDADE HORARIA (m/s)'].map((which) => `VENTO, ${which}`),
]

/** Each row is a moment and its first measures. */
function station(code, rows, { headers = HEADERS, altitude = '6,24', founded = '22/06/08', missing = '' } = {}) {
  const facts = [
    'REGIÃO:;NE',
    'UF:;BA',
    'ESTAÇÃO:;GERADA',
    `CODIGO (WMO):;${code}`,
    'LATITUDE:;-13,9',
    'LONGITUDE:;-38,97',
  ]
  const lines = rows.map(
    ([moment, ...values]) => `${moment};${HEADERS.map((_, at) => values[at] ?? missing).join(';')};`,
  )
  return latin1(
    ...facts,
    `ALTITUDE:;${altitude}`,
    `DATA DE FUNDAÇÃO:;${founded}`,
    `Data;Hora UTC;${headers.join(';')};`,
    ...lines,
  )
}

const nameOf = (code, last = '31-12-2022') => `2022/INMET_NE_BA_${code}_GERADA_01-01-2022_A_${last}.CSV`
const yearOf = async (members) => archiveOf('inmet', { 'bdmep/2022/inmet-bdmep_2022.zip': await zipOf(members) })

test('both eras go from the server to one table', async () => {
  const old = station('A001', [['2015-01-01;00:00', ',2', '886,8'], ['2015-01-01;01:00']], {
    missing: '-9999',
    founded: '2000-05-07',
    altitude: 'F',
  })
  const swapped = [HEADERS[1], HEADERS[0], ...HEADERS.slice(2)]
  const server = await httpServer(
    dated({
      '/uploads/dadoshistoricos/2015.zip': await zipOf({ 'INMET_CO_DF_A001_GERADA_01-01-2015_A_31-12-2015.CSV': old }),
      '/uploads/dadoshistoricos/2022.zip': await zipOf({
        [nameOf('A438', '31-08-2022')]: station('A438', [['2022/01/10;1700 UTC', '9']]),
        [nameOf('A438', '30-09-2022')]: station('A438', [
          ['2022/01/01;0000 UTC'],
          ['2022/01/10;1700 UTC', '-,5', '1011,4'],
        ]),
        [nameOf('A439')]: station('A439', [['2022/01/10;1700 UTC', '1000', '3']], { headers: swapped }),
      }),
    }),
  )
  const mirror = mirrorOf('inmet', server)
  await mirror.sync('--years 2015,2022')
  expect(mirror.files()).toEqual([2015, 2022].map((year) => `bdmep/${year}/inmet-bdmep_${year}@20240315.zip`))
  const printed = mirror.throughToAudit()
  expect(printed).toMatch(/no_measure=2/)
  expect(printed).toMatch(/altitude is null.*A001/)
  const sql = `select codigo_wmo, data_hora::text, precipitacao, pressao_atmosferica, radiacao, altitude, data_fundacao::text
    from inmet_bdmep order by 1`
  expect(mirror.query(sql).map(Object.values)).toEqual([
    ['A001', '2015-01-01 00:00:00', 0.2, 886.8, null, null, '2000-05-07'],
    ['A438', '2022-01-10 17:00:00', -0.5, 1011.4, null, 6.24, '2008-06-22'],
    ['A439', '2022-01-10 17:00:00', 3, 1000, null, 6.24, '2008-06-22'],
  ])
  await mirror.expectNothingNew('--years 2015,2022')
})

const hour = ['2022/01/10;1700 UTC', '1']

test.each([
  ['an hour twice', station('A1', [hour, hour]), /line 11.*a second time/],
  ['a measure that is no number', station('A1', [[hour[0], 'x']]), /"x" in precipitacao/],
  ['an unknown header', station('A1', [hour], { headers: ['NEVE', ...HEADERS.slice(1)] }), /unknown header "NEVE"/],
  ['a repeated header', station('A1', [hour], { headers: [HEADERS[1], ...HEADERS.slice(1)] }), /two headers/],
  ['a line that is cut short', station('A1', [hour]).subarray(0, -8), /ends in the middle/],
])('%s fails the year', async (_, content, cause) => {
  const archive = await yearOf({ [nameOf('A1')]: content })
  expect(archive.build(1)).toMatch(cause)
  expect(archive.parquets()).toEqual([])
})

test('a zip without stations is an error, and a loose station is not counted beside its zip', async () => {
  expect((await yearOf({ 'leiame.pdf': '%PDF' })).build(1)).toMatch(/no station/)
  const archive = archiveOf('inmet', { [`bdmep/${nameOf('A1')}`]: station('A1', [hour]) })
  archive.build()
  archive.add({ 'bdmep/2022/inmet-bdmep_2022.zip': await zipOf({ [nameOf('A1')]: station('A1', [hour]) }) })
  archive.build()
  expect([archive.parquets(), archive.audit().findings]).toEqual([['bdmep/ano=2022/inmet-bdmep_2022.parquet'], []])
})

test('two files with days in common stop the build, in the input or between it and the lake', async () => {
  const cut = (first, last) => `bdmep/INMET_NE_BA_A1_GERADA_${first}-2022_A_${last}-2022.CSV`
  const [early, late] = [cut('01-01', '31-08'), cut('01-08', '31-12')]
  const archive = archiveOf('inmet', { [early]: station('A1', [hour]) })
  archive.build()
  archive.add({ [late]: station('A1', [hour]) })
  expect(archive.build(1)).toMatch(/A_31-12-2022.CSV was not converted: .* in common with .*A_31-08-2022/)
  archive.remove(late)
  archive.remove(early)
  archive.add({ 'bdmep/inmet-bdmep_2022.zip': await zipOf({ [nameOf('A1')]: station('A1', [hour]) }) })
  expect(archive.build(1)).toMatch(/inmet-bdmep_2022.zip was not converted: the lake holds .*A_31-08-2022/)
  follow(archive.audit().findings.at(-1))
  expect(archive.audit()).toMatchObject({ ok: true, counts: { rows: 1 } })

  // A station that the zip lacks is no overlap.
  archive.add({ [`bdmep/${nameOf('A2')}`]: station('A2', [hour]) })
  archive.build()
  expect(archive.audit()).toMatchObject({ ok: true, counts: { rows: 2 } })
})
