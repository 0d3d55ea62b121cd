// The tests of fuel quality. Zips of whole years have taken the place of the monthly files, and revise them.
import { errorOf, msg } from '../../platform/index.js'
import { twoDigits } from '../calendar.js'
import type { Dataset, FileLabel, Planner } from '../declared/form.js'
import { BY_MONTH } from '../period.js'
import type { Found } from '../sorter.js'
import { placeMembers } from '../table-router.js'
import { FILES } from './site.js'

const FIRST_MONTHLY_YEAR = 2026
const MONTH_OF_MEMBER = /[-_](0[1-9]|1[0-2])\.csv$/i

export const QUALITY: Dataset = {
  id: 'pmqc',
  description: {
    en: 'Tests of fuel samples from filling stations',
    pt: 'Programa de Monitoramento da Qualidade dos Combustíveis',
  },
  onRequest: true,
  partitionTypes: BY_MONTH,
  files: [
    {
      name: 'pmqc-csv',
      every: 'year',
      from: '2016',
      to: String(FIRST_MONTHLY_YEAR - 1),
      url: `${FILES}/pmqc/pmqc_{year}.zip`,
    },
    {
      name: 'pmqc-csv',
      every: 'month',
      from: '2016-01',
      url: ({ year = 0, month = 0 }) =>
        year < FIRST_MONTHLY_YEAR ? undefined : `${FILES}/pmqc/pmqc_${year}_${twoDigits(month)}.zip`,
    },
    { name: 'pmqc-json', every: 'month', from: '2016-01', url: () => undefined },
  ],
}

/** Returns the months that it holds, as `2024-01`. */
async function placeMonths(found: Found<FileLabel>, { sorter, wholeOf }: Planner): Promise<string[]> {
  const { file, label } = found
  const whole = { ...wholeOf(found), partition: { ano: Number(label.year), mes: label.month ?? null } }
  const routes = await placeMembers(sorter, whole, (members) =>
    members
      .filter((path) => !/\.json$/i.test(path))
      .map((path) => {
        const mes = label.month ?? MONTH_OF_MEMBER.exec(path)?.[1]
        if (!mes)
          throw errorOf(
            'contract-violation',
            'anp.undated-member',
            { file: file.name, path },
            msg('source.unknown-member-hint'),
          )
        const replaces = label.month ? [] : [`pmqc-csv_${label.year}-${mes}`]
        return [path, { shape: whole.shape, partition: { ...whole.partition, mes }, replaces }]
      }),
  )
  return routes.map(({ partition }) => `${label.year}-${partition.mes}`)
}

export async function placeQuality(found: readonly Found<FileLabel>[], planner: Planner): Promise<void> {
  const isJson = ({ label }: Found<FileLabel>): boolean => label.files?.name === 'pmqc-json'
  const rankOf = (each: Found<FileLabel>): number => (isJson(each) ? 2 : each.label.month ? 1 : 0)
  const held = new Set<string>()
  for (const each of found.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    if (held.has(`${each.label.year}-${each.label.month}`))
      planner.sorter.ignore(each.file, isJson(each) ? 'gemeo' : 'superado')
    // The JSON nests a sample's tests, so it cannot stand in for a missing CSV.
    else if (isJson(each)) planner.sorter.unknown(each.file)
    else for (const month of await placeMonths(each, planner)) held.add(month)
  }
}
