import { type Month, monthToken, twoDigits } from '../calendar.js'

/** One table's file. */
export interface Published {
  readonly slug: string
  /** Under `/dadosabertos`. */
  readonly path: string
}

export interface Monthly {
  readonly id: string
  readonly description: string
  readonly from: string
  /** Months that were never published. */
  readonly gaps?: readonly string[]
  /** How many months late it may come. */
  readonly lag: number
  readonly filesOf: (month: Month) => readonly Published[]
}

export interface Snapshot {
  readonly id: string
  readonly description: string
  readonly files: readonly Published[]
}

const MONTH_NAMES = 'Janeiro Fevereiro Março Abril Maio Junho Julho Agosto Setembro Outubro Novembro Dezembro'.split(
  ' ',
)
const FLIGHTS = 'Voos e operações aéreas'
const PUBLIC = 'Aerodromos/Aeródromos Públicos'
const PRIVATE = 'Aerodromos/Aeródromos Privados/Lista de aeródromos privados'
const PDA = 'pda_aerodromos_publicos'
const WORLD_CUP = ['2014-06', '2014-07']

export const ANNEXES: readonly string[] = ['i', 'ii', 'iii']

const monthFolder = ({ year, month }: Month): string => `${year}/${twoDigits(month)} - ${MONTH_NAMES[month - 1]}`

/** The best of the formats that the month has. */
function registerFormat(token: string): string {
  if (token >= '2024-09') return 'csv'
  return token >= '2022-09' && token <= '2023-12' && !['2023-04', '2023-11'].includes(token) ? 'xls' : 'json'
}

export const MONTHLY: readonly Monthly[] = [
  {
    id: 'vra',
    description: 'Every scheduled flight, with its planned and actual times',
    ...{ from: '2000-01', gaps: WORLD_CUP, lag: 4 },
    filesOf: (each) => [
      {
        slug: 'vra',
        path: `${FLIGHTS}/Voo Regular Ativo (VRA)/${monthFolder(each)}/VRA_${each.year}${each.month}.csv`,
      },
    ],
  },
  {
    id: 'atrasos-cancelamentos',
    description: 'Shares of delayed and cancelled flights, in three annexes',
    ...{ from: '2000-01', gaps: WORLD_CUP, lag: 4 },
    filesOf: (each) =>
      ANNEXES.map((annex) => ({
        slug: `atrasos-cancelamentos-anexo-${annex}`,
        path: `${FLIGHTS}/Percentuais de atrasos e cancelamentos/${monthFolder(each).toLowerCase().replace('ç', 'c')}/Anexo ${annex.toUpperCase()}.csv`,
      })),
  },
  {
    id: 'movimentacao-aeroportuaria',
    description: 'Every landing and take-off, with passengers and cargo',
    ...{ from: '2019-03', lag: 12 },
    filesOf: ({ year, month }) => [
      {
        slug: 'movimentacao-aeroportuaria',
        path: `Operador Aeroportuário/Dados de Movimentação Aeroportuárias/${year}/Movimentacoes_Aeroportuarias_${year}${twoDigits(month)}.csv`,
      },
    ],
  },
  {
    id: 'rab',
    description: 'The aircraft register, month by month',
    ...{ from: '2017-01', gaps: ['2019-05', '2019-12'], lag: 3 },
    filesOf: (each) => {
      const format = registerFormat(monthToken(each))
      return [{ slug: `rab-hist-${format}`, path: `Aeronaves/RAB/Historico_RAB/${monthToken(each)}.${format}` }]
    },
  },
  {
    id: 'drones',
    description: 'The drone register, month by month',
    ...{ from: '2022-08', lag: 3 },
    filesOf: ({ year, month }) => [
      { slug: 'drones-hist', path: `Aeronaves/drones cadastrados/Historico/SISANT_${twoDigits(month)}${year}.csv` },
    ],
  },
]

const withFormat = (path: string): string => (path.endsWith('.json') ? path : `${path}.csv`)
const single = (id: string, description: string, path: string): Snapshot => ({
  id,
  description,
  files: [{ slug: id, path: withFormat(path) }],
})
const several = (id: string, description: string, path: string, kinds: readonly string[]): Snapshot => ({
  id,
  description,
  files: kinds.map((kind) => ({ slug: `${id}-${kind.toLowerCase()}`, path: withFormat(path.replace('*', kind)) })),
})

/** Those in JSON have a CSV that is mangled, or has no header. */
export const SNAPSHOTS: readonly Snapshot[] = [
  single('rab-atual', 'The aircraft register today', 'Aeronaves/RAB/dados_aeronaves'),
  single('drones-atual', 'The drone register today', 'Aeronaves/drones cadastrados/SISANT'),
  single(
    'dados-estatisticos',
    'Traffic by airline, route and month',
    `${FLIGHTS}/Dados Estatísticos do Transporte Aéreo/Dados_Estatisticos`,
  ),
  single('ocorrencias', 'Accidents and incidents', 'Seguranca Operacional/Ocorrencia/V_OCORRENCIA_AMPLA'),
  single(
    'recomendacoes-seguranca',
    'Safety recommendations',
    'Seguranca Operacional/Recomendação de Segurança/RECOMENDACAO_SEGURANCA',
  ),
  single('empresas-aereas', 'Brazilian airlines', 'Operador Aéreo/pda_empresas_aereas_nacionais.json'),
  several('aero-pzr', 'Noise zoning plans', 'Aerodromos/Lista de PZRs Registrados/PZR_*_Registrados', ['PBZR', 'PEZR']),
  several(
    'aero-plano-diretor',
    'Airport master plans',
    'Aerodromos/PlanoDiretorAeroportuário/Plano Diretor Aeroportuario *',
    ['Aprovados', 'Validados'],
  ),
  single('aero-lista-publicos', 'Public aerodromes', `${PUBLIC}/Lista de aeródromos públicos/AerodromosPublicos`),
  single(
    'aero-caracteristicas',
    'Public aerodromes: general features',
    `${PUBLIC}/Características Gerais/${PDA}_caracteristicas_gerais`,
  ),
  single(
    'aero-pistas-pouso',
    'Public aerodromes: runways',
    `${PUBLIC}/Pistas de Pouso e Decolagem/${PDA}_pistas_pouso_decolagem.json`,
  ),
  single('aero-pistas-taxi', 'Public aerodromes: taxiways', `${PUBLIC}/Pistas de Táxi/${PDA}_pistas_de_taxi`),
  single('aero-patio', 'Public aerodromes: aprons', `${PUBLIC}/Dados Pátio/V_AERODROMO_PUBLICO_DADOS_PATIO`),
  single(
    'aero-posicoes-estacionamento',
    'Public aerodromes: stands',
    `${PUBLIC}/Posicoes_Estacionamento/${PDA}_posicoes_estacionamento.json`,
  ),
  single(
    'aero-helipontos-publicos',
    'Public aerodromes: helipads',
    `${PUBLIC}/Áreas de Pouso e Decolagem de Helicópteros/Aerodromos Publicos Areas de Pouso e Decolagem de Helicopteros`,
  ),
  single(
    'aero-excluidos',
    'Aerodromes taken off the register',
    `${PUBLIC}/Aerodromos Excluidos/Aerodromos_Publicos_Excluidos`,
  ),
  single('aero-seguranca', 'Airport security programmes', `${PUBLIC}/Programa de Seguranca Aeroportuaria/Psa`),
  single('aero-lista-privados', 'Private aerodromes', `${PRIVATE}/Aerodromos Privados/AerodromosPrivados`),
  single('aero-helideck', 'Helidecks', `${PRIVATE}/Helideck/Helidecks`),
  single('aero-heliponto-privado', 'Private helipads', `${PRIVATE}/Heliponto/Helipontos`),
]
