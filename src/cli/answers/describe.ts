import type { ColumnDescription, HeldYear } from '../../answers/index.js'
import { STATES } from '../../sources/index.js'
import { say, told } from '../language.js'
import type { LakeFlags } from '../options.js'
import { formatCount, print, printJson, warn } from '../output.js'
import { column, formatTable } from '../table.js'

const MOST_LABELS = 30

const yearRow = ({ ano, months, states, preliminary, rows }: HeldYear): string[] => [
  `${ano}${preliminary ? ` (${say('report.preliminary')})` : ''}`,
  formatCount(rows),
  months.length === 12 ? '1-12' : months.join(' '),
  states.length === STATES.size ? say('report.all-states') : states.join(' '),
]

function meaningOf({ description = '', codes, labels, unknownCodes }: ColumnDescription): string {
  const values = codes
    ? Object.entries(codes)
        .sort()
        .map(([code, label]) => `${code}=${label}`)
    : labels && labels.length <= MOST_LABELS
      ? labels
      : []
  const unknown = unknownCodes?.map(({ code, rows }) => `${code} (${formatCount(rows)})`)
  return [
    description,
    values.length > 0 && `[${values.join('; ')}]`,
    unknown && say('report.unknown-codes', { codes: unknown }),
  ]
    .filter(Boolean)
    .join(' ')
}

export async function describe(name: string, { lake, json }: LakeFlags): Promise<void> {
  const found = told(await (await import('../../answers/catalogue/describe.js')).describeTable(name, { lakeDir: lake }))
  if (json) return printJson(found)
  print(`${found.name}${found.description && `: ${found.description}`}`)
  if (found.related.length > 0) print(say('report.related', { kind: found.kind, names: found.related }))
  if (!found.inLake) print(say('report.not-in-lake'))
  if (found.periods.length > 0)
    print(
      `\n${formatTable([column('heading.year'), column('heading.rows', true), column('heading.months'), column('heading.states')], found.periods.map(yearRow))}`,
    )
  const rows = found.columns.map((each) => [each.name, each.type ?? '', meaningOf(each)])
  if (rows.length > 0)
    print(`\n${formatTable([column('heading.column'), column('heading.type'), column('heading.description')], rows)}`)
  for (const warning of found.warnings) (found.inLake ? warn : print)(warning)
}
