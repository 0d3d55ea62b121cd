import type { IndicatorOptions, SmallTable } from '../../answers/index.js'
import { say, told } from '../language.js'
import { print, printJson, warn } from '../output.js'
import type { QueryFlags } from '../query/run.js'
import { exportResult, isForTerminal, isMap, printResult } from './result.js'

type Flags = QueryFlags & IndicatorOptions & { readonly sql?: boolean }

const FIGURES = ['numerador', 'denominador', 'valor', 'ic_inferior', 'ic_superior']

export async function indicator(name: string | undefined, flags: Flags): Promise<void> {
  const { computeIndicator, listIndicators, totalQuery } = await import('../../answers/indicators/indicator.js')
  if (name === undefined) {
    const all = told(await listIndicators())
    if (flags.json) return printJson(all)
    return print(
      all.map(({ name, title, definition, source }) => `${name}: ${title}\n  ${definition}. (${source})`).join('\n'),
    )
  }
  const options = { ...flags, lakeDir: flags.lake }
  // A total may have more rows than can be gathered.
  const skipsGathering = flags.sql || (!isMap(flags) && (flags.json || !isForTerminal(flags)))
  const total = skipsGathering ? told(await totalQuery(name, options)) : undefined
  if (total) {
    if (flags.sql) print(total.forReader)
    else await (await import('../query/run.js')).runQuery(total.sql, flags, true)
    for (const warning of total.warnings) warn(warning)
    return
  }
  const result = told(await computeIndicator(name, options))
  const names = [...result.labels, ...FIGURES]
  const shown = names.filter(
    (name) => !FIGURES.includes(name) || !result.rows[0] || result.rows.some((row) => row[name] !== null),
  )
  const tableOf = (some: readonly string[]): SmallTable => ({
    ...{ names: some, labels: names.length - FIGURES.length },
    rows: result.rows.map((row) => some.map((name) => row[name] ?? null)),
  })
  if (flags.sql) print(result.sql)
  else if (flags.json && !flags.out) printJson(result.rows)
  else if (isForTerminal(flags)) {
    print(
      say('report.indicator', {
        title: result.title,
        per: result.per,
        hasIntervals: result.rows.some((row) => row.ic_inferior !== null),
      }),
    )
    // A total is its own numerator.
    printResult(tableOf(shown.filter((name) => name !== 'numerador' || shown.includes('denominador'))))
  } else await exportResult(tableOf(names), flags)
  for (const warning of result.warnings) warn(warning)
}
