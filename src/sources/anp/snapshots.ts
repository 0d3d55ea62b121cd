import type { Entry } from '../../platform/index.js'

/** A dataset of files that keep their names. */
export interface Snapshot {
  readonly id: string
  readonly description: Entry
  /** What its slugs start with, which the names of its tables leave out. */
  readonly prefix?: string
  /** Paths under `arquivos/`, by slug. They end in `.csv` unless they say `.zip`. */
  readonly files: Readonly<Record<string, string>>
}

const each = (names: string, entry: (name: string) => [slug: string, path: string]): Record<string, string> =>
  Object.fromEntries(names.split(' ').map(entry))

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
    },
  },
  {
    id: 'pp-abertos',
    description: { en: 'Oil processed in refineries', pt: 'Processamento de petróleo nas refinarias' },
    prefix: 'pp-a',
    files: { 'pp-a-processamento-m3': 'pppd/processamento-petroleo-m3-1990-2025' },
  },
  {
    id: 'ie-abertos',
    description: {
      en: 'Imports and exports of oil and its products',
      pt: 'Importações e exportações de petróleo e derivados',
    },
    prefix: 'iea',
    files: each('petroleo derivados', (name) => [
      `iea-${name}`,
      `ie/${name}/importacoes-exportacoes-${name}-2000-2025`,
    ]),
  },
  {
    id: 'pb-abertos',
    description: { en: 'Output of ethanol', pt: 'Produção de etanol' },
    prefix: 'pba',
    files: { 'pba-etanol': 'arquivos-producao-de-biocombustiveis/producao-etanol-anidro-hidratado-m3-2012-2026' },
  },
]
