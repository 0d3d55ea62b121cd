// The index of basic education. Each edition is a workbook with the whole series, in a column for each measure and year.

import { groupBy } from '../../platform/index.js'
import type { Dataset, FileLabel, Files, Planner } from '../declared/form.js'
import { REPORT } from '../reports/layer.js'
import type { Found } from '../sorter.js'
import { STATE_LIST } from '../states.js'
import { placeMembers } from '../table-router.js'
import { noSum } from '../views/apart.js'

const REGION_NAMES = [...new Set(STATE_LIST.map(({ region }) => region))]
const STAGES = ['anos-iniciais', 'anos-finais', 'ensino-medio']

/** For the workbooks that have a sheet for each stage. */
const SHEETS: Readonly<Record<string, readonly string[]>> = {
  brasil: ['Brasil (Anos Iniciais)', 'Brasil (Anos Finais)', 'Brasil (EM)'],
  'regioes-ufs': ['UF e Regiões (AI)', 'UF e Regiões (AF)', 'UF e Regiões (EM)'],
}

function editions(table: string, subject: string): Files {
  const name = `divulgacao_${subject.replaceAll('-', '_')}`
  return {
    name,
    table,
    every: 'year',
    from: '2023',
    lag: 12,
    url: ({ year = 0 }) => (year % 2 ? `https://download.inep.gov.br/ideb/resultados/${name}_${year}.zip` : undefined),
    partitionOf: () => ({}),
  }
}

export const IDEB: Dataset = {
  id: 'ideb',
  description: {
    en: 'The index of basic education (IDEB), from the country to each school',
    pt: 'Índice de Desenvolvimento da Educação Básica (Ideb), do país a cada escola',
  },
  coverage: { from: '2005' },
  onRequest: true,
  ...REPORT,
  partitionTypes: {},
  // The row `Total` is the index of all schools, and no sum.
  read: { formats: ['xlsx', 'xls', 'ods'], long: true, keepTotals: true },
  contract: { nullTokens: ['-', 'ND', 'ND*', 'ND**', 'ND***'] },
  apart: [
    // A school is of one network, and has no row for a total.
    { column: 'rede', per: [], datasets: /^ideb-(?!escolas)/ },
    { column: 'regiao_unidade_da_federacao', per: [], totals: REGION_NAMES },
    noSum(/^vl_/),
  ],
  files: [
    ...Object.keys(SHEETS).map((level) => editions(level, `${level}-ideb`)),
    ...['municipios', 'escolas'].flatMap((level) =>
      STAGES.map((stage) => editions(`${level}-${stage}`, `${stage}-${level}`)),
    ),
  ],
}

/** A zip has the same workbook in two formats. */
function workbooksAmong(members: readonly string[]): string[] {
  const excel = members.filter((path) => /\.xlsx?$/i.test(path))
  return excel.length > 0 ? excel : members.filter((path) => /\.ods$/i.test(path))
}

export async function placeIdeb(
  found: readonly Found<FileLabel>[],
  { sorter, shapeOf, wholeOf }: Planner,
): Promise<void> {
  for (const [table = '', rivals] of groupBy(found, ({ label }) => label.files?.table)) {
    const newest = rivals.reduce((best, each) => (Number(each.label.year) > Number(best.label.year) ? each : best))
    for (const each of rivals) if (each !== newest) sorter.ignore(each.file, 'superado')
    const whole = wholeOf(newest)
    const bySheet = SHEETS[table]?.map((sheet, at) =>
      shapeOf(newest.label, `${table}-${STAGES[at]}`, { read: { sheets: [sheet] } }),
    )
    await placeMembers(sorter, whole, (members) =>
      workbooksAmong(members).flatMap((path) =>
        (bySheet ?? [whole.shape]).map((shape) => [path, { shape, partition: {} }] as const),
      ),
    )
  }
}
