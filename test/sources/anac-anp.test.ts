// The two agencies, on generated files.
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { httpServer } from '../support/servers.js'
import { archiveOf, latin1, zipOf } from '../support/sources.js'
import { dated, mirrorOf } from '../support/syncs.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'

const under = (root, files) => Object.fromEntries(Object.entries(files).map(([path, body]) => [root + path, body]))
const values = (lake, sql) => lake.query(sql).map(Object.values)

const FLIGHTS = `ICAO Empresa Aérea;Número Voo;Código Autorização (DI);Código Tipo Linha;ICAO Aeródromo Origem;ICAO Aeródromo Destino;Partida Prevista;Partida Real;Chegada Prevista;Chegada Real;Situação Voo;Código Justificativa
AAA;0101;0;N;SBRJ;SBSP;2023-03-01 10:30:00.000000000;null;2023-03-01 11:35:00;null;CANCELADO;N/A\n`
const DELAYS = 'Aeroporto_Origem_Nome_UF_Pais ;Etapas_Previstas;Percentuais_de_Cancelamentos\nGERADO;31;3,2258\n'
const movements = (month) =>
  `"ANO";"MES";"NR_VOO_NUMERO";"DT_CALCO";"HH_CALCO";"QT_PAX_LOCAL";"QT_CARGA"\n"2023";"${month}";"0101";"2023-0${month}-01";"10:05";"120";"3.5"\n`

test('anac: months, annexes and snapshots go from the server to the lake', async () => {
  const files = {
    'Voos e operações aéreas/Voo Regular Ativo (VRA)/2023/03 - Março/VRA_20233.csv': `\ufeffAtualizado em: 2023-05-01\n${FLIGHTS}`,
    'Voos e operações aéreas/Voo Regular Ativo (VRA)/2023/04 - Abril/VRA_20234.csv': latin1(
      FLIGHTS.trim().replaceAll('2023-03', '2023-04'),
    ),
    'Operador Aeroportuário/Dados de Movimentação Aeroportuárias/2023/Movimentacoes_Aeroportuarias_202303.csv': `Criado em: 2023-09-01\n${movements(3)}`,
    'Operador Aeroportuário/Dados de Movimentação Aeroportuárias/2023/Movimentacoes_Aeroportuarias_202304.csv':
      movements(4),
    'Aeronaves/RAB/Historico_RAB/2023-03.xls': await xlsxOf({
      a: sheetXml([
        ['MARCA', 'NR_CERT_MATRICULA'],
        ['PPAAA', '007'],
      ]),
    }),
    'Aeronaves/RAB/Historico_RAB/2023-04.json': latin1(
      '[{"MARCA":"PPAÇA","NRCERTMATRICULA":"008"}][{"MARCA":"PPAAB","NRCERTMATRICULA":"009"}]',
    ),
    'Aeronaves/RAB/dados_aeronaves.csv':
      'Atualizado em: 2023-05-01\n"MARCA";"DS_GRAVAME";"NR_SERIE"\n"A";"sem fim;"1"\n"B";"tipo "X" novo";"2"\n"C";"a;b";"3"\n',
    'Aeronaves/drones cadastrados/Historico/SISANT_032023.csv': 'CODIGO;PESO\nPP-1;0,25\n',
    'Aeronaves/drones cadastrados/Historico/SISANT_042023.csv': 'CODIGO;PESO\nPP-1;0,25\n',
    'Operador Aéreo/pda_empresas_aereas_nacionais.json':
      '{"Razao Social":"A","ICAO":"AAA"}\n{"Razao Social":"B","ICAO":"BBB"}\n',
    'Aerodromos/Lista de PZRs Registrados/PZR_PBZR_Registrados.csv': 'OACI;Data\nSBAA;01/01/2020\n',
    'Aerodromos/Lista de PZRs Registrados/PZR_PEZR_Registrados.csv': 'OACI;Portaria\nSBAA;1\n',
  }
  for (const folder of ['03 - marco', '04 - abril'])
    for (const annex of ['I', 'II', 'III'])
      files[`Voos e operações aéreas/Percentuais de atrasos e cancelamentos/2023/${folder}/Anexo ${annex}.csv`] = DELAYS
  const server = await httpServer(dated(under('/dadosabertos/', files)))
  const mirror = mirrorOf('anac', server)
  const asked =
    'vra atrasos-cancelamentos movimentacao-aeroportuaria rab drones rab-atual empresas-aereas aero-pzr --years 2023 --months 3-4'
  await mirror.sync(asked)
  expect(mirror.files()).toHaveLength(Object.keys(files).length)
  expect(server.requests[0].url).toContain(
    '/Voos%20e%20opera%C3%A7%C3%B5es%20a%C3%A9reas/Voo%20Regular%20Ativo%20(VRA)/',
  )
  const printed = mirror.throughToAudit()
  expect(printed).toMatch(/rejected=0 .*failed_values=0/)
  expect(printed.match(/warning.*/g)).toEqual([expect.stringMatching(/rab-atual.*stray quote/)])
  expect(
    values(
      mirror,
      'select numero_voo, partida_prevista::text, partida_real, codigo_justificativa from anac_vra order by mes',
    ),
  ).toEqual(['03', '04'].map((month) => ['0101', `2023-${month}-01 10:30:00`, null, null]))
  expect(
    values(
      mirror,
      'select mes, hh_calco::text, qt_pax_local, qt_carga::double from anac_movimentacao_aeroportuaria order by 1',
    ),
  ).toEqual([
    ['03', '10:05:00', 120, 3.5],
    ['04', '10:05:00', 120, 3.5],
  ])
  expect(
    values(
      mirror,
      'select distinct aeroporto_origem_nome_uf_pais, percentuais_de_cancelamentos::double from anac_atrasos_cancelamentos_anexo_ii',
    ),
  ).toEqual([['GERADO', 3.2258]])
  expect(values(mirror, 'select marca, nr_cert_matricula from anac_rab order by 2')).toEqual([
    ['PPAAA', '007'],
    ['PPAÇA', '008'],
    ['PPAAB', '009'],
  ])
  expect(values(mirror, 'select ds_gravame, nr_serie from anac_rab_atual')).toEqual([
    ['sem fim', '1'],
    ['tipo "X" novo', '2'],
    ['a;b', '3'],
  ])
  await mirror.expectNothingNew(asked, ({ method, path }) => method === 'GET' && !path.endsWith('/'))
})

test('anac: a month that its index lacks is not published, and one that it lists and does not give has failed', async () => {
  const year = '/dadosabertos/Voos e operações aéreas/Voo Regular Ativo (VRA)/2023/'
  const server = await httpServer({
    [year]: '<a href="../">..</a><a href="01 - Janeiro/">01</a><a href="03%20-%20Mar%C3%A7o/">03</a>',
    [`${year}01 - Janeiro/VRA_20231.csv`]: FLIGHTS,
  })
  const { files, warnings } = await mirrorOf('anac', server).sync('vra --years 2023 --months 1-3', 3)
  expect(files.map(({ outcome }) => outcome)).toEqual(['downloaded', 'not-published', 'failed'])
  expect(warnings).toEqual(["The agency's own index of vra lacks 2023-02."])
})

test('anac: of the formats of one table, one is converted', async () => {
  const sorted = await archiveOf('anac', [
    ...['csv', 'json', 'xls'].map((format) => `rab/rab-hist-${format}_2024-09.${format}`),
    ...['csv', 'json'].flatMap((format) => [
      `ocorrencias/ocorrencias-${format}.${format}`,
      `empresas-aereas/empresas-aereas-${format}.${format}`,
    ]),
    'aero-pistas-pouso/aero-pistas-pouso-csv.csv',
  ]).sort()
  expect(Object.keys(sorted.inputs)).toEqual([
    'empresas-aereas/empresas-aereas-json.json',
    'ocorrencias/ocorrencias-csv.csv',
    'rab/rab-hist-csv_2024-09.csv',
  ])
  expect(sorted.unknown).toEqual(['aero-pistas-pouso/aero-pistas-pouso-csv.csv'])
})

const PRICES =
  'Regiao - Sigla;Estado - Sigla;Municipio;Revenda;CNPJ da Revenda;Nome da Rua;Numero Rua;Complemento;Bairro;Cep;Produto;Data da Coleta;Valor de Venda;Valor de Compra;Unidade de Medida;Bandeira'
const prices = (month, price, complement = '', product = 'GASOLINA') =>
  `${PRICES}\r\nSE;SP;SÃO GERADO;POSTO; 00.000.000/0001-00;RUA A;S/N;${complement};CENTRO;01000-000;${product};02/${month};${price};;R$ / litro;BRANCA\r\n`
const gasPrices = (month, price) => prices(month, price, '', 'GLP')
const SITE = '/anp/pt-br/centrais-de-conteudo/dados-abertos/'

/** As the agency's server does: no HEAD, no date and no tag. */
const undated = (files) =>
  Object.fromEntries(
    Object.entries(under(`${SITE}arquivos/`, files)).map(([path, body]) => [path, { body, head: 403 }]),
  )

test('anp: prices keep one schema, whatever their name, container and encoding', async () => {
  const link = (name) => `<a href="https://www.gov.br${SITE}arquivos/shpc/dsan/2026/${name}">x</a>`
  const server = await httpServer({
    [`${SITE}serie-historica-de-precos-de-combustiveis`]: [
      '02-cados-abertos-preco-glp.xlsx',
      '02-cados-abertos-preco-glp.csv',
      '04-dados-abertos-precos-glp',
      '02-diesel-gnv.csv',
    ]
      .map(link)
      .join(''),
    ...undated({
      'shpc/dsas/ca/ca-2014-01.csv': await zipOf({
        'Preços 1º sem.csv': `\ufeff${prices('01/2014', '1,967')}`,
        'Thumbs.db': 'x',
      }),
      'shpc/dsas/ca/ca-2014-02.csv': Buffer.from(prices('07/2014', '2,2', '"LOTE: 04;"'), 'latin1'),
      'shpc/dsas/ca/precos-semestrais-ca.zip': await zipOf({
        'a.csv': `${prices('06/2022', '30')}${';'.repeat(15)}\r\n`,
      }),
      'shpc/dsas/ca/ca-2022-02.zip': await zipOf({ 'a.csv': prices('12/2022', 'N/D') }),
      'shpc/dsan/2025/precos-glp-02.csv': gasPrices('02/2025', '100'),
      'shpc/dsan/2025/precos-glp-04.csv': gasPrices('04/2025', '101'),
      'shpc/dsan/2026/02-cados-abertos-preco-glp.csv': gasPrices('02/2026', '102'),
      'shpc/dsan/2026/04-dados-abertos-precos-glp': gasPrices('04/2026', '103'),
    }),
  })
  const mirror = mirrorOf('anp', server)
  await mirror.sync('shpc-ca --years 2014,2022')
  await mirror.sync('shpc-glp-mensal --years 2025-2026 --months 2,4')
  expect(mirror.files().slice(0, 3)).toEqual(
    ['2014-01.csv', '2014-02.csv', '2022-01.zip'].map((name) => `shpc-ca/shpc-ca_${name}`),
  )
  expect(mirror.throughToAudit()).toMatch(/empty_row=1\) \| failed_values=0\n +result/)
  const sql =
    'select ano::int, semestre::int, municipio, cnpj_da_revenda, complemento, valor_de_venda::double, typeof(valor_de_compra) from anp_shpc_ca order by 1, 2'
  expect(values(mirror, sql)).toEqual(
    [
      [2014, 1, null, 1.967],
      [2014, 2, 'LOTE: 04;', 2.2],
      [2022, 1, null, 30],
      [2022, 2, null, null],
    ].map(([year, half, complement, price]) => [
      ...[year, half, 'SÃO GERADO', '00.000.000/0001-00', complement, price, 'DECIMAL(18,6)'],
    ]),
  )
  expect(values(mirror, 'select valor_de_venda::int from anp_shpc_glp_mensal order by ano, mes').flat()).toEqual([
    100, 101, 102, 103,
  ])
  expect((await mirror.sync('shpc-ca --years 2014,2022')).counts).toMatchObject({ downloaded: 0, unchanged: 4 })
})

test('anp: the other tables are read by their first bytes, each into a dataset of its own', async () => {
  const output = (measure) => `\ufeffANO;MÊS;PRODUTO;${measure}\n2024;JAN;GÁS;-9999\n2024;FEV;GÁS;1,234\n`
  const places = 'Situação;Município\nAutorização;São João\nRevogação;Conceição\n'
  const files = {
    'vdpb/vendas-derivados-petroleo-e-etanol/vendas-combustiveis-m3-1990-2025.csv': output('VENDAS'),
    'vdpb/vcs/vendas-combustiveis-segmento-m3.csv': `Vendas por segmento\n\n${output('VENDAS').slice(1)}`,
    'vdpb/vendas-de-biodiesel/vendas-biodiesel-b100-m3.csv':
      'Mês/Ano,Região Origem,Vendas de Biodiesel\n01/2024,SUL,"12,5"\n',
    'arquivos-movimentacao-dos-terminais-aquaviarios/dados-abertos-movimentacao-terminais-aquaviarios.csv':
      await xlsxOf({
        Dados: sheetXml([
          ['Terminal', 'Volume'],
          ['T1', 2.5],
        ]),
        Vazia: sheetXml([]),
      }),
    'arquivos-dados-cadastrais-das-revendas-de-gas-liquefeito-de-petroleo-glp/cadastro-revendas-glp.csv':
      'CNPJ;BAIRRO;UF\n01;MINA D"AGUA;SP\n02;CENTRO;RJ\n03;OLHO D"AGUA;BA\n',
    'rlpgn/blocos-ofertados-rodadas.csv': iconv.encode(places, 'macroman'),
    'rlpgn/ofertas-vencedoras-rodadas.csv': iconv.encode(places, 'cp850'),
    'rlpgn/processos-cessao-contratos.csv': iconv.encode(places, 'utf-16'),
  }
  for (const name of 'asfalto aviacao liquidos glp lubrificante solvente trr fornecedores-vendas-diretas movimentacaologistica'.split(
    ' ',
  ))
    files[`mdpg/${name}.zip`] = await zipOf({
      'Entregas.csv': 'UF;Volume\nSP;1\n',
      'Vendas Atuais.csv': 'Ano;Agente\n2024;A\n',
      'Leia-me.pdf': '%PDF',
      '__MACOSX/._x.csv': 'x',
    })
  const mirror = mirrorOf('anp', await httpServer({ ...undated(files), '*': output('VENDAS') }))
  await mirror.sync('vdpb-abertos movimentacao-terminais revendas-glp rodadas movimentacao-derivados')
  expect(mirror.throughToAudit()).toMatch(/converted=46 [\s\S]*rejected=0 .*failed_values=0/)
  expect(values(mirror, 'select ano, mes, vendas from anp_vdpb_abertos_combustiveis_m3')).toEqual([
    [2024, 'JAN', -9999],
    [2024, 'FEV', 1.234],
  ])
  expect(values(mirror, 'select mes_ano::text, vendas_de_biodiesel from anp_vdpb_abertos_biodiesel')).toEqual([
    ['2024-01-01', 12.5],
  ])
  expect(
    values(mirror, 'select * from anp_movimentacao_terminais, anp_movimentacao_derivados_trr_vendas_atuais'),
  ).toEqual([['T1', 2.5, 2024, 'A']])
  expect(values(mirror, 'select bairro from anp_revendas_glp').flat()).toEqual(['MINA D"AGUA', 'CENTRO', 'OLHO D"AGUA'])
  for (const table of ['blocos', 'vencedoras', 'cessao'])
    expect(values(mirror, `select situacao, municipio from anp_rodadas_${table}`), table).toEqual([
      ['Autorização', 'São João'],
      ['Revogação', 'Conceição'],
    ])
})
