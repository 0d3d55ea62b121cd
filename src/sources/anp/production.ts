// What wells and fields produce.
import { posix } from 'node:path'
import { errorOf, msg } from '../../platform/index.js'
import { twoDigits } from '../calendar.js'
import type { Dataset, FileLabel, Files, Layer, Planner } from '../declared/form.js'
import { BY_YEAR } from '../period.js'
import { REPORT } from '../reports/layer.js'
import { slugOf } from '../slug.js'
import type { Found } from '../sorter.js'
import { placeMembers } from '../table-router.js'
import { FILES, PRODUCTION, STATISTICS } from './site.js'

const NATIONAL = `${PRODUCTION}/arquivos-producao-de-petroleo-e-gas-natural-nacional`
const BY_WELL = `${FILES}/arquivos-producao-de-petroleo-e-gas-natural-por-poco`

/** A partition `ano` would be wrong for a file of several years, and would hide the column that tells them apart. */
export const BY_SPAN: Layer = { partitionTypes: { periodo: 'varchar' } }

/** A file of several years is stored under its last. */
function spansOfYears(all: string, urlOf: (span: string) => string): Files {
  const spans = new Map(all.split(' ').map((span) => [span.slice(-4), span]))
  const years = [...spans.keys()]
  return {
    every: 'year',
    from: years[0],
    to: years.at(-1),
    url: ({ year }) => (spans.has(String(year)) ? urlOf(spans.get(String(year)) as string) : undefined),
    partitionOf: (year) => ({ periodo: spans.get(year) ?? year }),
  }
}

const WITHIN_A_YEAR: Partial<Files> = { partitionOf: (year) => ({ periodo: year }) }

function onshoreQuarter(year: number, quarter: number): string {
  const irregular: Record<string, string> = {
    '2019-1': 'producaoterra20191trim',
    '2019-4': 'producao-terra-2019-4-trim',
    '2021-2': 'producao-terra-2021-2-trim-ago21',
    '2024-4': 'producao_por_poco_terra_trim_4',
  }
  const name = irregular[`${year}-${quarter}`]
  if (name) return name
  if (year <= 2019) return `producao-terra-${year}-${quarter}trim`
  if (year <= 2021 || (year === 2022 && quarter <= 2)) return `producao-terra-${year}-${quarter}-trim`
  if (year <= 2023) return `producao-terra-${quarter}-trim`
  return year === 2024 ? `producao-por-poco-terra-trim-${quarter}` : `producao_por_poco_terra_${year}_${quarter}_trim`
}

function wellsOfMonth(year: number, month: number): string {
  const mm = twoDigits(month)
  if (year === 2021) return month <= 7 ? `2021_${mm}_producao` : `2021-${mm}-producao`
  if (year === 2022) return [5, 11, 12].includes(month) ? `2022/2022_${mm}_producao` : `2022/producao-2022-${mm}`
  return `2023/producao-${mm}`
}

/** For zips that have a member for each environment. */
const WELLS: Partial<Files> = {
  ...REPORT,
  partitionTypes: BY_YEAR,
  partitionOf: (year) => ({ ano: Number(year) }),
  splitMembers: true,
  contract: {
    renames: {
      gas_natural_mm3_dia_assoc: 'gas_natural_mm3_dia_associado',
      gas_natural_mm3_dia_n_assoc: 'gas_natural_mm3_dia_nao_associado',
      gas_natural_mm3_dia_total: 'gas_natural_mm3_dia_gas_total',
    },
  },
}

export const hasWells = ({ files }: FileLabel): boolean => files?.name?.startsWith('producao-poco') ?? false

/** The pre-salt wells are also among the offshore ones, so each environment is a table. */
export async function placeWells(found: Found<FileLabel>, { sorter, shapeOf, wholeOf }: Planner): Promise<void> {
  const { file, label } = found
  const whole = wholeOf(found)
  await placeMembers(sorter, whole, (members) =>
    members.map((path) => {
      const name = slugOf(posix.basename(path))
      const environment = /pre-?sal/.test(name) ? 'presal' : /\b(mar|terra)\b/.exec(name)?.[0]
      if (!environment)
        throw errorOf(
          'contract-violation',
          'anp.unknown-environment',
          { file: file.name, path },
          msg('source.unknown-member-hint'),
        )
      const table = [label.files?.table, environment].filter(Boolean).join('-')
      return [path, { shape: shapeOf(label, table), partition: whole.partition }]
    }),
  )
}

const SERIES: readonly Dataset[] = [
  {
    id: 'producao-fdp-mar',
    aliases: ['producao-mar'],
    description: { en: 'Monthly volumes of each offshore well', pt: 'Volumes mensais de cada poço marítimo' },
    coverage: { from: '1941' },
    ...BY_SPAN,
    files: [
      spansOfYears(
        '1941-1979 1980-1988 1989-1993 1994-1997 1998-2000 2001-2004 2005-2009 2010-2012 2013-2015 2016-2018',
        (span) => `${NATIONAL}/pm/producao-mar-${span}.csv`,
      ),
      {
        ...WITHIN_A_YEAR,
        every: 'year',
        from: '2019',
        url: ({ year }) => `${NATIONAL}/pm/${year === 2024 ? 'producao_por_poco_' : 'producao-mar-'}${year}.csv`,
      },
    ],
  },
  {
    id: 'producao-fdp-terra',
    aliases: ['producao-terra'],
    description: { en: 'Monthly volumes of each onshore well', pt: 'Volumes mensais de cada poço terrestre' },
    coverage: { from: '1941' },
    ...BY_SPAN,
    files: [
      spansOfYears(
        '1941-1966 1967-1970 1970-1974 1975-1977 1978-1980 1981-1982',
        (span) => `${NATIONAL}/pt/1982-1941/producao-terra-${span}.csv`,
      ),
      {
        ...WITHIN_A_YEAR,
        every: 'year',
        from: '1983',
        to: '1988',
        url: `${NATIONAL}/pt/1988-1983/producao-terra-{year}.csv`,
      },
      {
        ...WITHIN_A_YEAR,
        every: 'semester',
        from: '1989',
        to: '2015',
        url: `${NATIONAL}/pt/{year}/producao-terra-{year}-{semester}sem.csv`,
      },
      {
        ...WITHIN_A_YEAR,
        // A quarter is stored under its last month.
        every: 'month',
        from: '2016-03',
        url: ({ year = 0, month = 0 }) =>
          month % 3 === 0 ? `${NATIONAL}/pt/${year}/${onshoreQuarter(year, month / 3)}.csv` : undefined,
      },
    ],
  },
  {
    id: 'producao-poco-abertos',
    description: { en: 'Daily rates of each well, by month', pt: 'Vazões diárias de cada poço, mês a mês' },
    coverage: { from: '2005', to: '2023' },
    files: [
      {
        ...WELLS,
        name: 'producao-poco-da',
        every: 'year',
        from: '2005',
        to: '2020',
        url: `${BY_WELL}/producao-por-poco-{year}.zip`,
      },
      {
        ...WELLS,
        name: 'producao-poco-da',
        every: 'month',
        from: '2021-01',
        to: '2023',
        url: ({ year = 0, month = 0 }) => `${BY_WELL}/${wellsOfMonth(year, month)}.zip`,
      },
    ],
  },
  {
    id: 'ppg',
    description: {
      en: 'Daily rates of wells and fields, in workbooks',
      pt: 'Vazões diárias de poços e campos, em planilhas',
    },
    coverage: { from: '2005', to: '2023', every: 'year' },
    files: [
      {
        ...WELLS,
        name: 'producao-poco',
        table: 'poco',
        every: 'year',
        from: '2005',
        to: '2023',
        url: `${STATISTICS}/de/ppg/pp/producao-pocos-{year}.zip`,
      },
      {
        ...REPORT,
        name: 'producao-campo',
        table: 'campo',
        every: 'year',
        from: '2009',
        to: '2016',
        url: ({ year }) => `${STATISTICS}/de/ppg/pc/producao-campo-${year}.${year === 2016 ? 'xlsx' : 'xls'}`,
      },
    ],
  },
  {
    id: 'producao-zona',
    description: { en: 'Daily rates of each well and zone, by month', pt: 'Vazões diárias por poço e zona, mês a mês' },
    files: [
      {
        every: 'month',
        from: '2014-10',
        // The agency's links for these months lead to another month's file.
        gaps: ['2022-02', '2023-04'],
        url({ year, month = 0 }) {
          const name = year === 2026 && month === 3 ? 'Produo_Zona_032026' : `producao_zona_${twoDigits(month)}-${year}`
          return `${PRODUCTION}/producao-por-zona/${name}.csv`
        },
      },
    ],
  },
  {
    id: 'sondas-operacao',
    description: { en: 'Rigs at work', pt: 'Sondas em operação' },
    files: [
      {
        every: 'year',
        from: '2013',
        lag: 12,
        url: `${PRODUCTION}/informacoes-sobre-pocos/sondas_em_operacao_por_periodo_{year}.csv`,
      },
    ],
  },
  {
    id: 'reservas-nacionais',
    description: {
      en: 'Volumes in place and produced, by field',
      pt: 'Volumes in place e produção acumulada, por campo',
    },
    ...REPORT,
    files: [
      {
        every: 'year',
        from: '2020',
        url: ({ year }) =>
          `${STATISTICS}/arquivos-reservas-nacionais-de-petroleo-e-gas-natural/tabela-${year === 2020 ? 'de-' : ''}dados-bar-${year}.xlsx`,
      },
    ],
  },
]

export const PRODUCTION_SERIES: readonly Dataset[] = SERIES.map((dataset) => ({
  ...dataset,
  onRequest: true,
  files: dataset.files?.map((files) => ({ ...files, signature: 'table' })),
}))
