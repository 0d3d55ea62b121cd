import type { Intervals, Label, TabOptions } from '../../answers/index.js'
import { say, told } from '../language.js'
import { print, printJson, warn } from '../output.js'
import type { QueryFlags } from '../query/run.js'
import { column, formatTable } from '../table.js'
import { exportResult, isForTerminal, isMap, printResult } from './result.js'

type Flags = QueryFlags & TabOptions & { readonly variables?: boolean; readonly sql?: boolean }

async function printVariables(name: string, options: TabOptions, json = false): Promise<void> {
  const listed = told(await (await import('../../answers/tables/variables.js')).listVariables(name, options))
  if (json) return printJson(listed)
  const rows = listed.variables.map(({ name, kind, roles, description = '', problem }) => [
    ...[name, kind === 'def' ? String(listed.def) : say('heading.column')],
    ...[
      roles.includes('measure') ? say('report.yes') : '',
      problem ? say('report.unusable', { problem }) : description,
    ],
  ])
  print(
    formatTable(
      [column('heading.variable'), column('heading.from'), column('heading.measure'), column('heading.description')],
      rows,
    ),
  )
  for (const warning of listed.warnings) warn(warning)
}

/** A total is no row of data, so only a table for people has it. */
const isForPeople = (flags: Flags): boolean =>
  isForTerminal(flags) || /^(xlsx|table)$/.test(flags.format ?? flags.out?.split('.').at(-1)?.toLowerCase() ?? '')

/** A map needs a municipality's code, since many share a name. Only the subject tells whether `a b` is one name or two. */
async function mapRows(name: string, options: TabOptions): Promise<string[]> {
  const { requestOf } = await import('../../answers/tables/request.js')
  const { subjectOf } = await import('../../answers/tables/subject.js')
  const names = (await requestOf(await subjectOf(name, options), options)).rows.map((variable) => variable.name)
  const codes = names
    .flatMap((each) => /^munic[ií]pio(_ocorrencia|)$/i.exec(each)?.slice(1) ?? [])
    .map((end) => `municipio_codigo${end}`)
  return [options.rows ?? [], codes.filter((code) => !names.includes(code))].flat()
}

export async function tab(name: string, flags: Flags): Promise<void> {
  const options = { ...flags, lakeDir: flags.lake }
  if (flags.variables) return printVariables(name, options, flags.json)
  if (isMap(flags)) options.rows = await mapRows(name, options)
  const { tabulate, tabulationSql } = await import('../../answers/tables/tabulate.js')
  if (flags.sql) return print(await tabulationSql(name, options))
  const { sql: _, ...table } = told(await tabulate(name, options))
  if (flags.json && !flags.out) printJson(table)
  else {
    const labels = table.labels.length > 0 ? table.labels : ['']
    const { intervals, columns } = table
    const ends = (some: Intervals = []): Label[] => some.flatMap((each) => each ?? [null, null])
    const endNames = columns.flatMap((name) =>
      ['ic_inferior', 'ic_superior'].map((end) => (columns.length > 1 ? `${name} ${end}` : end)),
    )
    const rows = table.rows.map((row, at) => [...row, ...ends(intervals?.rows[at])])
    const total: Label[] = [
      ...labels.map((_, at) => (at === 0 ? 'Total' : '')),
      ...table.total,
      ...ends(intervals?.total),
    ]
    const hasTotal = isForPeople(flags) && table.labels.length > 0 && table.total.some((cell) => cell !== null)
    const result = {
      names: [...labels, ...columns, ...(intervals ? endNames : [])],
      labels: labels.length,
      rows: hasTotal ? [...rows, total] : rows,
    }
    if (isForTerminal(flags)) printResult(result)
    else await exportResult(result, flags)
  }
  for (const warning of table.warnings) warn(warning)
}
