/** A dataset of files that keep their names. */
export interface Snapshot {
  readonly id: string
  readonly description: string
  /** What its slugs start with, which the names of its tables leave out. */
  readonly prefix?: string
  /** Paths under `arquivos/`, by slug. They end in `.csv` unless they say `.zip`. */
  readonly files: Readonly<Record<string, string>>
}

export const BY_SEMESTER = {
  'shpc-ca': 'Pump prices of petrol, ethanol and diesel, by station and week',
  'shpc-glp': 'Prices of cooking gas, by seller and week',
}

/** Each with its product, as the files name it. */
export const BY_MONTH_PRODUCTS = {
  'shpc-diesel-gnv': 'diesel-gnv',
  'shpc-gasolina-etanol': 'gasolina-etanol',
  'shpc-glp-mensal': 'glp',
}

const each = (names: string, entry: (name: string) => [slug: string, path: string]): Record<string, string> =>
  Object.fromEntries(names.split(' ').map(entry))

export const SNAPSHOTS: readonly Snapshot[] = [
  {
    id: 'shpc-4s',
    description: 'Prices of the last four weeks',
    prefix: 'shpc-4s',
    files: each('diesel-gnv gasolina-etanol glp', (product) => [
      `shpc-4s-${product}`,
      `shpc/qus/ultimas-4-semanas-${product}`,
    ]),
  },
  {
    id: 'producao-el',
    description: 'Output of oil and gas, by state, onshore and offshore',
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
    description: 'Incidents in exploration and production',
    prefix: 'issm',
    files: {
      'issm-incidentes': 'issm/incidentes',
      ...each('classificacao feridos substancias tipo', (name) => [`issm-${name}`, `issm/incidentes-${name}`]),
    },
  },
  {
    id: 'rodadas',
    description: 'Bidding rounds: blocks, winners and transfers',
    prefix: 'rlpgn',
    files: {
      'rlpgn-blocos': 'rlpgn/blocos-ofertados-rodadas',
      'rlpgn-vencedoras': 'rlpgn/ofertas-vencedoras-rodadas',
      'rlpgn-cessao': 'rlpgn/processos-cessao-contratos',
    },
  },
  {
    id: 'concessionarios',
    description: 'Holders of concessions',
    prefix: 'rc',
    files: { 'rc-relacao': 'rc/relacao-concessionarios', 'rc-pais-origem': 'rc/relacao-pais-origem-concessionarios' },
  },
  {
    id: 'movimentacao-derivados',
    description: 'Movements of oil products, from suppliers to sellers',
    prefix: 'mdpg',
    files: {
      ...each('asfalto aviacao liquidos glp lubrificante solvente trr', (name) => [`mdpg-${name}`, `mdpg/${name}.zip`]),
      'mdpg-fornecedores': 'mdpg/fornecedores-vendas-diretas.zip',
      'mdpg-logistica': 'mdpg/movimentacaologistica.zip',
    },
  },
  {
    id: 'movimentacao-terminais',
    description: 'Movements at water terminals',
    files: {
      movterm: 'arquivos-movimentacao-dos-terminais-aquaviarios/dados-abertos-movimentacao-terminais-aquaviarios',
    },
  },
  {
    id: 'armazenagem-terminais',
    description: 'Storage at terminals',
    files: { armazterm: 'cat/capacidade-armazenagem-terminais' },
  },
  {
    id: 'revendedores',
    description: 'Register of filling stations',
    files: {
      'revendedores-varejistas':
        'arquivos-dados-cadastrais-dos-revendedores-varejistas-de-combustiveis-automotivos/dados-cadastrais-revendedores-varejistas-combustiveis-automoveis',
    },
  },
  {
    id: 'revendas-glp',
    description: 'Register of sellers of cooking gas',
    files: {
      'revendas-glp': 'arquivos-dados-cadastrais-das-revendas-de-gas-liquefeito-de-petroleo-glp/cadastro-revendas-glp',
    },
  },
  {
    id: 'registro-lubrificantes',
    description: 'Register of lubricants',
    files: { 'registro-lubrificantes': 'arquivos-registro/dados-abertos-registro-produtos' },
  },
  { id: 'pml', description: 'Quality monitoring of lubricants', files: { pml: 'arquivos-pml/dados-abertos-pml' } },
  {
    id: 'vdpb-abertos',
    description: 'Sales of fuels and biodiesel',
    prefix: 'vdpb-a',
    files: {
      'vdpb-a-combustiveis-m3': 'vdpb/vendas-derivados-petroleo-e-etanol/vendas-combustiveis-m3-1990-2025',
      'vdpb-a-segmento': 'vdpb/vcs/vendas-combustiveis-segmento-m3',
      'vdpb-a-biodiesel': 'vdpb/vendas-de-biodiesel/vendas-biodiesel-b100-m3',
    },
  },
  {
    id: 'pp-abertos',
    description: 'Oil processed in refineries',
    prefix: 'pp-a',
    files: { 'pp-a-processamento-m3': 'pppd/processamento-petroleo-m3-1990-2025' },
  },
  {
    id: 'ie-abertos',
    description: 'Imports and exports of oil and its products',
    prefix: 'iea',
    files: each('petroleo derivados', (name) => [
      `iea-${name}`,
      `ie/${name}/importacoes-exportacoes-${name}-2000-2025`,
    ]),
  },
  {
    id: 'pb-abertos',
    description: 'Output of ethanol',
    prefix: 'pba',
    files: { 'pba-etanol': 'arquivos-producao-de-biocombustiveis/producao-etanol-anidro-hidratado-m3-2012-2026' },
  },
]
