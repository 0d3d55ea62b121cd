import { type Month, monthToken, twoDigits } from '../calendar.js'
import type { Dataset, Files } from '../declared/form.js'
import { stockBy } from '../views/apart.js'
import { DELAYS, FLIGHT_TIMES, MOVEMENTS, REGISTER } from './layers.js'

const MONTHS = 'Janeiro Fevereiro Março Abril Maio Junho Julho Agosto Setembro Outubro Novembro Dezembro'.split(' ')
const FLIGHTS = 'Voos e operações aéreas'
const PUBLIC = 'Aerodromos/Aeródromos Públicos'
const PRIVATE = 'Aerodromos/Aeródromos Privados/Lista de aeródromos privados'
const PDA = 'pda_aerodromos_publicos'
const WORLD_CUP = ['2014-06', '2014-07']

const addressOf = (path: string): string => `https://sistemas.anac.gov.br/dadosabertos/${encodeURI(path)}`

const monthFolder = ({ year, month }: Month): string => `${year}/${twoDigits(month)} - ${MONTHS[month - 1]}`

/** The best of the formats that the month has. */
function registerFormat(token: string): string {
  if (token >= '2024-09') return 'csv'
  return token >= '2022-09' && token <= '2023-12' && !['2023-04', '2023-11'].includes(token) ? 'xls' : 'json'
}

function monthly(from: string, lag: number, path: (month: Month) => string, more?: Partial<Files>): Files[] {
  return [{ every: 'month', from, lag, url: (month) => addressOf(path(month as Month)), ...more }]
}

const flightsPath = (each: Month): string =>
  `${FLIGHTS}/Voo Regular Ativo (VRA)/${monthFolder(each)}/VRA_${each.year}${each.month}.csv`
const movementsPath = ({ year, month }: Month): string =>
  `Operador Aeroportuário/Dados de Movimentação Aeroportuárias/${year}/Movimentacoes_Aeroportuarias_${year}${twoDigits(month)}.csv`
const registerPath = (each: Month): string =>
  `Aeronaves/RAB/Historico_RAB/${monthToken(each)}.${registerFormat(monthToken(each))}`
const dronesPath = ({ year, month }: Month): string =>
  `Aeronaves/drones cadastrados/Historico/SISANT_${twoDigits(month)}${year}.csv`

export const MONTHLY: readonly Dataset[] = [
  {
    id: 'vra',
    description: {
      en: 'Every scheduled flight, with its planned and actual times',
      pt: 'Voo Regular Ativo: cada voo, com horários previstos e realizados',
    },
    files: monthly('2000-01', 4, flightsPath, { gaps: WORLD_CUP }),
    ...FLIGHT_TIMES,
  },
  {
    id: 'atrasos-cancelamentos',
    description: {
      en: 'Shares of delayed and cancelled flights, in three annexes',
      pt: 'Percentuais de atrasos e cancelamentos, em três anexos',
    },
    files: ['i', 'ii', 'iii'].flatMap((annex) => {
      const pathOf = (each: Month): string =>
        `${FLIGHTS}/Percentuais de atrasos e cancelamentos/${monthFolder(each).toLowerCase().replace('ç', 'c')}/Anexo ${annex.toUpperCase()}.csv`
      const table = `anexo-${annex}`
      return monthly('2000-01', 4, pathOf, { name: `atrasos-cancelamentos-${table}`, table, gaps: WORLD_CUP })
    }),
    ...DELAYS,
  },
  {
    id: 'movimentacao-aeroportuaria',
    description: {
      en: 'Every landing and take-off, with passengers and cargo',
      pt: 'Cada pouso e decolagem, com passageiros e carga',
    },
    files: monthly('2019-03', 12, movementsPath),
    ...MOVEMENTS,
  },
  {
    id: 'rab',
    description: {
      en: 'The aircraft register, month by month',
      pt: 'Registro Aeronáutico Brasileiro (RAB), mês a mês',
    },
    system: REGISTER,
    apart: stockBy('ano', 'mes'),
    files: monthly('2017-01', 3, registerPath, { name: 'rab-hist', gaps: ['2019-05', '2019-12'] }),
  },
  {
    id: 'drones',
    description: { en: 'The drone register, month by month', pt: 'Drones cadastrados (SISANT), mês a mês' },
    apart: stockBy('ano', 'mes'),
    files: monthly('2022-08', 3, dronesPath, { name: 'drones-hist' }),
  },
]

const withFormat = (path: string): string => addressOf(path.endsWith('.json') ? path : `${path}.csv`)

function single(id: string, en: string, pt: string, path: string): Dataset {
  return { id, description: { en, pt }, files: [{ url: withFormat(path) }] }
}

function several(id: string, en: string, pt: string, path: string, kinds: readonly string[]): Dataset {
  const filesOf = (kind: string, table: string): Files => ({
    name: `${id}-${table}`,
    table,
    url: withFormat(path.replace('*', kind)),
  })
  return { id, description: { en, pt }, files: kinds.map((kind) => filesOf(kind, kind.toLowerCase())) }
}

/** Those in JSON have a CSV that is mangled, or has no header. */
// biome-ignore format: a table
export const SNAPSHOTS: readonly Dataset[] = [
  {
    ...single('rab-atual', 'The aircraft register today', 'Registro Aeronáutico Brasileiro (RAB), posição atual',
      'Aeronaves/RAB/dados_aeronaves'),
    system: REGISTER,
  },
  single('drones-atual', 'The drone register today', 'Drones cadastrados (SISANT), posição atual',
    'Aeronaves/drones cadastrados/SISANT'),
  single('dados-estatisticos', 'Traffic by airline, route and month', 'Dados estatísticos por empresa, rota e mês',
    `${FLIGHTS}/Dados Estatísticos do Transporte Aéreo/Dados_Estatisticos`),
  single('ocorrencias', 'Accidents and incidents', 'Ocorrências aeronáuticas: acidentes e incidentes',
    'Seguranca Operacional/Ocorrencia/V_OCORRENCIA_AMPLA'),
  single('recomendacoes-seguranca', 'Safety recommendations', 'Recomendações de segurança',
    'Seguranca Operacional/Recomendação de Segurança/RECOMENDACAO_SEGURANCA'),
  single('empresas-aereas', 'Brazilian airlines', 'Empresas aéreas nacionais',
    'Operador Aéreo/pda_empresas_aereas_nacionais.json'),
  several('aero-pzr', 'Noise zoning plans', 'Planos de zoneamento de ruído',
    'Aerodromos/Lista de PZRs Registrados/PZR_*_Registrados', ['PBZR', 'PEZR']),
  several('aero-plano-diretor', 'Airport master plans', 'Planos diretores aeroportuários',
    'Aerodromos/PlanoDiretorAeroportuário/Plano Diretor Aeroportuario *', ['Aprovados', 'Validados']),
  single('aero-lista-publicos', 'Public aerodromes', 'Aeródromos públicos',
    `${PUBLIC}/Lista de aeródromos públicos/AerodromosPublicos`),
  single('aero-caracteristicas', 'Public aerodromes: general features', 'Aeródromos públicos: características gerais',
    `${PUBLIC}/Características Gerais/${PDA}_caracteristicas_gerais`),
  single('aero-pistas-pouso', 'Public aerodromes: runways', 'Aeródromos públicos: pistas de pouso e decolagem',
    `${PUBLIC}/Pistas de Pouso e Decolagem/${PDA}_pistas_pouso_decolagem.json`),
  single('aero-pistas-taxi', 'Public aerodromes: taxiways', 'Aeródromos públicos: pistas de táxi',
    `${PUBLIC}/Pistas de Táxi/${PDA}_pistas_de_taxi`),
  single('aero-patio', 'Public aerodromes: aprons', 'Aeródromos públicos: pátios',
    `${PUBLIC}/Dados Pátio/V_AERODROMO_PUBLICO_DADOS_PATIO`),
  single('aero-posicoes-estacionamento', 'Public aerodromes: stands', 'Aeródromos públicos: posições de estacionamento',
    `${PUBLIC}/Posicoes_Estacionamento/${PDA}_posicoes_estacionamento.json`),
  single('aero-helipontos-publicos', 'Public aerodromes: helipads',
    'Aeródromos públicos: áreas de pouso de helicópteros',
    `${PUBLIC}/Áreas de Pouso e Decolagem de Helicópteros/Aerodromos Publicos Areas de Pouso e Decolagem de Helicopteros`),
  single('aero-excluidos', 'Aerodromes taken off the register', 'Aeródromos excluídos do cadastro',
    `${PUBLIC}/Aerodromos Excluidos/Aerodromos_Publicos_Excluidos`),
  single('aero-seguranca', 'Airport security programmes', 'Programas de segurança aeroportuária',
    `${PUBLIC}/Programa de Seguranca Aeroportuaria/Psa`),
  single('aero-lista-privados', 'Private aerodromes', 'Aeródromos privados',
    `${PRIVATE}/Aerodromos Privados/AerodromosPrivados`),
  single('aero-helideck', 'Helidecks', 'Helideques', `${PRIVATE}/Helideck/Helidecks`),
  single('aero-heliponto-privado', 'Private helipads', 'Helipontos privados', `${PRIVATE}/Heliponto/Helipontos`),
]
