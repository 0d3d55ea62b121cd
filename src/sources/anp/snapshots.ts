import type { Entry } from '../../platform/index.js'
import { AGENCY } from './site.js'

/** A dataset of files that keep their names. */
export interface Snapshot {
  readonly id: string
  readonly description: Entry
  /** What its slugs start with, which the names of its tables leave out. */
  readonly prefix?: string
  /** Its files are spans of one table, and their slugs end in their years. */
  readonly isSeries?: boolean
  readonly onRequest?: boolean
  /** Addresses, or paths under `arquivos/`, by slug. They end in `.csv` unless they have another extension. */
  readonly files: Readonly<Record<string, string>>
}

export const each = (names: string, entry: (name: string) => [slug: string, path: string]): Record<string, string> =>
  Object.fromEntries(names.split(' ').map(entry))

const SALES_BY_STATE = 'arquivos-vendas-anuais-de-etanol-hidratado-e-derivados-de-petroleo-por-estado'
const GAS_MARKET = `${AGENCY}/assuntos/movimentacao-estocagem-e-comercializacao-de-gas-natural/acompanhamento-do-mercado-de-gas-natural/ppg`
const INSPECTIONS = `${AGENCY}/centrais-de-conteudo/paineis-dinamicos-da-anp/arquivos-dados-brutos-do-painel-dinamico-da-fiscalizacao-do-abastecimento-da-sfi`

/** The year in which each product's sales by state start. They all end in 1989. */
const EARLY_SALES: Readonly<Record<string, number>> = {
  'etanol-hidratado': 1980,
  'gasolina-c': 1947,
  'gasolina-aviacao': 1947,
  glp: 1953,
  'oleo-combustivel': 1947,
  'oleo-diesel': 1947,
  'querosene-aviacao': 1959,
  'querosene-iluminante': 1947,
}
const PRODUCTS = Object.keys(EARLY_SALES).join(' ')

export const SNAPSHOTS: readonly Snapshot[] = [
  {
    id: 'shpc-4s',
    description: { en: 'Prices of the last four weeks', pt: 'Preços das últimas quatro semanas' },
    prefix: 'shpc-4s',
    files: each('diesel-gnv gasolina-etanol glp', (product) => [
      `shpc-4s-${product}`,
      `shpc/qus/ultimas-4-semanas-${product}`,
    ]),
  },
  {
    id: 'producao-el',
    description: {
      en: 'Output of oil and gas, by state, onshore and offshore',
      pt: 'Produção de petróleo e gás natural por UF, em terra e no mar',
    },
    prefix: 'pel',
    files: {
      'pel-petroleo': 'ppgn-el/producao-petroleo-m3',
      'pel-lgn': 'ppgn-el/producao-lgn-m3',
      'pel-gas-natural': 'ppgn-el/producao-gas-natural-1000m3',
      'pel-queima-perda': 'ppgn-el/queima-e-perda-gn-1000m3',
      'pel-consumo-proprio': 'ppgn-el/consumo-proprio-gn1000m3',
      'pel-gn-disponivel': 'ppgn-el/gn-disponivel-1000m3',
    },
  },
  {
    id: 'incidentes',
    description: { en: 'Incidents in exploration and production', pt: 'Incidentes de exploração e produção' },
    prefix: 'issm',
    files: {
      'issm-incidentes': 'issm/incidentes',
      ...each('classificacao feridos substancias tipo', (name) => [`issm-${name}`, `issm/incidentes-${name}`]),
    },
  },
  {
    id: 'rodadas',
    description: {
      en: 'Bidding rounds: blocks, winners and transfers',
      pt: 'Rodadas de licitações: blocos, vencedores e cessões',
    },
    prefix: 'rlpgn',
    files: {
      'rlpgn-blocos': 'rlpgn/blocos-ofertados-rodadas',
      'rlpgn-vencedoras': 'rlpgn/ofertas-vencedoras-rodadas',
      'rlpgn-cessao': 'rlpgn/processos-cessao-contratos',
    },
  },
  {
    id: 'concessionarios',
    description: { en: 'Holders of concessions', pt: 'Relação de concessionários' },
    prefix: 'rc',
    files: { 'rc-relacao': 'rc/relacao-concessionarios', 'rc-pais-origem': 'rc/relacao-pais-origem-concessionarios' },
  },
  {
    id: 'movimentacao-derivados',
    description: {
      en: 'Movements of oil products, from suppliers to sellers',
      pt: 'Movimentação de derivados de petróleo, dos fornecedores aos revendedores',
    },
    prefix: 'mdpg',
    files: {
      ...each('asfalto aviacao liquidos glp lubrificante solvente trr', (name) => [`mdpg-${name}`, `mdpg/${name}.zip`]),
      'mdpg-fornecedores': 'mdpg/fornecedores-vendas-diretas.zip',
      'mdpg-logistica': 'mdpg/movimentacaologistica.zip',
    },
  },
  {
    id: 'movimentacao-terminais',
    description: { en: 'Movements at water terminals', pt: 'Movimentação dos terminais aquaviários' },
    files: {
      movterm: 'arquivos-movimentacao-dos-terminais-aquaviarios/dados-abertos-movimentacao-terminais-aquaviarios',
    },
  },
  {
    id: 'armazenagem-terminais',
    description: { en: 'Storage at terminals', pt: 'Capacidade de armazenagem dos terminais' },
    files: { armazterm: 'cat/capacidade-armazenagem-terminais' },
  },
  {
    id: 'revendedores',
    description: { en: 'Register of filling stations', pt: 'Cadastro de revendedores varejistas de combustíveis' },
    files: {
      'revendedores-varejistas':
        'arquivos-dados-cadastrais-dos-revendedores-varejistas-de-combustiveis-automotivos/dados-cadastrais-revendedores-varejistas-combustiveis-automoveis',
    },
  },
  {
    id: 'revendas-glp',
    description: { en: 'Register of sellers of cooking gas', pt: 'Cadastro de revendas de GLP' },
    files: {
      'revendas-glp': 'arquivos-dados-cadastrais-das-revendas-de-gas-liquefeito-de-petroleo-glp/cadastro-revendas-glp',
    },
  },
  {
    id: 'registro-lubrificantes',
    description: { en: 'Register of lubricants', pt: 'Registro de lubrificantes' },
    files: { 'registro-lubrificantes': 'arquivos-registro/dados-abertos-registro-produtos' },
  },
  {
    id: 'pml',
    description: { en: 'Quality monitoring of lubricants', pt: 'Programa de Monitoramento dos Lubrificantes' },
    files: { pml: 'arquivos-pml/dados-abertos-pml' },
  },
  {
    id: 'vdpb-abertos',
    description: { en: 'Sales of fuels and biodiesel', pt: 'Vendas de derivados de petróleo e biocombustíveis' },
    prefix: 'vdpb-a',
    files: {
      'vdpb-a-combustiveis-m3': 'vdpb/vendas-derivados-petroleo-e-etanol/vendas-combustiveis-m3-1990-2025',
      'vdpb-a-segmento': 'vdpb/vcs/vendas-combustiveis-segmento-m3',
      'vdpb-a-biodiesel': 'vdpb/vendas-de-biodiesel/vendas-biodiesel-b100-m3',
      'vdpb-a-glp-tipo': 'vdpb/vct/vendas-glp-tipo-vasilhame-m3-2007-2025',
      'vdpb-a-diesel-tipo': 'vdpb/vct/vendas-oleo-diesel-tipo-m3-2013-2025',
      'vdpb-a-diesel-produtor': 'vdpb/vendas-por-produtor/vendas-oleo-diesel-produtores-m3-2025-2026',
      ...each(`asfalto ${PRODUCTS}`, (product) => {
        const name = product.replace('-aviacao', '-de-aviacao')
        return [`vdpb-a-muni-${product}`, `vdpb/vaehdpm/${name}/vendas-anuais-de-${name}-por-municipio`]
      }),
      ...each(PRODUCTS, (product) => [
        `vdpb-a-hist-${product.replace('-hidratado', '')}`,
        `${SALES_BY_STATE}/vendas-${product}-por-estado-${EARLY_SALES[product]}-1989`,
      ]),
    },
  },
  {
    id: 'pp-abertos',
    description: { en: 'Oil refined, and its products', pt: 'Processamento de petróleo e produção de derivados' },
    prefix: 'pp-a',
    files: {
      'pp-a-processamento-m3': 'pppd/processamento-petroleo-m3-1990-2025',
      'pp-a-derivados-refinaria': 'pppd/producao-derivados-petroleo-por-refinaria-m3-1990-2025',
      'pp-a-gas-combustivel': 'pppd/producao-gas-combustivel-1000m3-2000-2025',
      'pp-a-petroquimica': 'pppd/producao-derivados-centrais-petroquimicas-m3-2001-2025',
      'pp-a-xisto': 'pppd/producao-derivados-xisto-m3-2001-2025',
      'pp-a-outros-produtores': 'pppd/producao-derivados-outros-produtores-m3-2001-2026',
    },
  },
  {
    id: 'ie-abertos',
    description: {
      en: 'Imports and exports of oil and its products',
      pt: 'Importações e exportações de petróleo e derivados',
    },
    prefix: 'iea',
    files: {
      ...each('petroleo derivados', (name) => [`iea-${name}`, `ie/${name}/importacoes-exportacoes-${name}-2000-2025`]),
      'iea-gas-natural': 'ie/gn/importacao-gas-natural-2000-2025',
      'iea-etanol': 'ie/etanol/importacoes-exportacoes-etanol-2012-2025',
    },
  },
  {
    id: 'pb-abertos',
    description: { en: 'Output of ethanol and biodiesel', pt: 'Produção de etanol e biodiesel' },
    prefix: 'pba',
    files: {
      'pba-etanol': 'arquivos-producao-de-biocombustiveis/producao-etanol-anidro-hidratado-m3-2012-2026',
      // The first is by producer and the second by region, so they are two tables.
      ...each('2005-2023 2024-2026', (span) => [
        `pba-biodiesel-${span}`,
        `arquivos-producao-de-biocombustiveis/producao-biodiesel-m3-${span}`,
      ]),
    },
  },
  {
    id: 'comercializacao-gn',
    description: { en: 'Prices and volumes of natural gas sold', pt: 'Preços e volumes de venda de gás natural' },
    onRequest: true,
    prefix: 'cgn',
    files: {
      'cgn-distribuidoras': `${GAS_MARKET}/distribuidoras-consumidores-livres`,
      'cgn-produtores': `${GAS_MARKET}/vendas-entre-produtores`,
      'cgn-comercializadores': `${GAS_MARKET}/vendas-aos-comercializadores`,
    },
  },
  {
    id: 'autorizacoes-gn',
    description: { en: 'Permits for natural gas facilities', pt: 'Autorizações de instalações de gás natural' },
    onRequest: true,
    files: { 'autorizacoes-gn-csv': 'autorizacoes-gas-natural/autorizacoes-construcao-operacao-gas-natural' },
  },
  {
    id: 'fiscalizacao',
    description: { en: 'Inspections of fuel sellers', pt: 'Ações de fiscalização do abastecimento' },
    onRequest: true,
    prefix: 'fisc',
    isSeries: true,
    files: {
      'fisc-1998-2018': `${INSPECTIONS}/dados-fisc-1998-2018.xlsx`,
      'fisc-2019': `${INSPECTIONS}/dados-fisc-a-partir-2019.xlsx`,
    },
  },
  {
    id: 'multas',
    description: { en: 'Fines, by the year in which they fall due', pt: 'Multas aplicadas, por ano de vencimento' },
    onRequest: true,
    prefix: 'multas',
    isSeries: true,
    files: {
      'multas-2016-2019': 'mav/multas-aplicadas-2016a2019',
      'multas-2021': 'mav/multas-2021-junho22.xlsx',
      ...each('2020 2022 2023 2024 2025', (year) => [`multas-${year}`, `mav/multas-aplicadas-${year}`]),
    },
  },
  {
    id: 'distribuidores',
    description: { en: 'Register of fuel distributors', pt: 'Cadastro de distribuidores de combustíveis líquidos' },
    onRequest: true,
    prefix: 'distribuidores',
    files: {
      'distribuidores-filiais': 'dcl/planilha-aea-filiais',
      'distribuidores-cessao-espaco': 'dcl/ce-cr',
      'distribuidores-inutilizadores-glp': 'dcl/inutilizadores',
    },
  },
]
