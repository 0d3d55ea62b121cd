import type { DiffReport, DiffRow, TableDiff } from '../../jobs/diff/index.js'
import { sumOf } from '../../platform/index.js'
import { say } from '../language.js'
import { formatCount, print, warn } from '../output.js'
import { column, formatTable, type TableColumn } from '../table.js'

const SHOWN = { characters: 60, columns: 12 }

const cell = (value: string | null): string =>
  value === null ? 'NULL' : value.length > SHOWN.characters ? `${value.slice(0, SHOWN.characters)}…` : value

function printRows(title: string, rows: readonly DiffRow[], total: number, columns?: readonly TableColumn[]): void {
  const names = Object.keys(rows[0] ?? {})
  if (names.length === 0) return
  const shown = names.slice(0, SHOWN.columns)
  const sizes = {
    rows: rows.length,
    total,
    isCut: names.length > shown.length,
    shown: shown.length,
    columns: names.length,
  }
  print(`\n${title} (${say('report.diff-shown', sizes)})`)
  print(
    formatTable(
      columns ?? shown.map((name) => ({ name })),
      rows.map((row) => shown.map((name) => cell(row[name] ?? null))),
    ),
  )
}

function printTable(table: TableDiff): void {
  const { added, removed, changed, unchanged, examples } = table
  const lists = [
    ['report.columns-added', table.columnsAdded],
    ['report.columns-removed', table.columnsRemoved],
    [
      'report.columns-retyped',
      table.columnsRetyped.map(({ name, before, after }) => `${name} (${before} -> ${after})`),
    ],
    [
      'report.values-changed',
      Object.entries(table.changedValues).map(([name, count]) => `${name} ${formatCount(count)}`),
    ],
  ] as const
  const counts = Object.entries({ added, removed, changed, unchanged }).map((pair) => pair.join('='))
  print(
    `${table.name && `\n${table.name}: `}${formatCount(table.rowsBefore)} -> ${say('report.rows', { rows: table.rowsAfter })}: ${counts.join(' ')}`,
  )
  for (const [title, items] of lists) if (items.length > 0) print(`  ${say(title)}: ${items.join(', ')}`)
  for (const { table: name, before, after } of table.titlesChanged) {
    const marked = (mark: string, title: string): string[] =>
      title ? title.split('\n').map((line) => `    ${mark} ${line}`) : []
    print(`  ${say('report.title-changed')}${name && ` (${name})`}:`)
    for (const line of [...marked('-', before), ...marked('+', after)]) print(line)
  }
  printRows(say('report.diff-added'), examples.added, added)
  printRows(say('report.diff-removed'), examples.removed, removed)
  const values = examples.changed.map(({ key, ...change }) => ({
    key: Object.values(key).map(cell).join(' '),
    ...change,
  }))
  const columns = [column('heading.key'), column('heading.column'), column('heading.before'), column('heading.after')]
  printRows(say('report.diff-changed'), values, sumOf(Object.values(table.changedValues)), columns)
}

export function printDiff({ before, after, differs, tables, warnings }: DiffReport): void {
  print(`- ${before}\n+ ${after}`)
  for (const table of tables) printTable(table)
  if (!differs) print(say('report.diff-same'))
  for (const warning of warnings) warn(warning)
}
