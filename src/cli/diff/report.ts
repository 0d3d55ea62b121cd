import type { DiffReport, DiffRow, TableDiff } from '../../jobs/diff/report.js'
import { formatCount, note, plural, print } from '../output.js'
import { formatTable } from '../table.js'

const SHOWN = { characters: 60, columns: 12 }

const cell = (value: string | null): string =>
  value === null ? 'NULL' : value.length > SHOWN.characters ? `${value.slice(0, SHOWN.characters)}…` : value

function printRows(title: string, rows: readonly DiffRow[], total: number): void {
  const names = Object.keys(rows[0] ?? {})
  if (names.length === 0) return
  const shown = names.slice(0, SHOWN.columns)
  const cut = names.length > shown.length ? `, in ${shown.length} of ${names.length} columns; --json has all` : ''
  print(`\n${title} (${rows.length} of ${formatCount(total)}${cut})`)
  print(
    formatTable(
      shown.map((name) => ({ name })),
      rows.map((row) => shown.map((name) => cell(row[name] ?? null))),
    ),
  )
}

function printTable(table: TableDiff): void {
  const { added, removed, changed, unchanged, examples } = table
  const lists = {
    'columns added': table.columnsAdded,
    'columns removed': table.columnsRemoved,
    'columns retyped': table.columnsRetyped.map(({ name, before, after }) => `${name} (${before} -> ${after})`),
    'values changed': Object.entries(table.changedValues).map(([name, count]) => `${name} ${formatCount(count)}`),
  }
  const counts = Object.entries({ added, removed, changed, unchanged }).map((pair) => pair.join('='))
  print(
    `${table.name && `\n${table.name}: `}${formatCount(table.rowsBefore)} -> ${plural(table.rowsAfter, 'row')}: ${counts.join(' ')}`,
  )
  for (const [title, items] of Object.entries(lists)) if (items.length > 0) print(`  ${title}: ${items.join(', ')}`)
  printRows('Added', examples.added, added)
  printRows('Removed', examples.removed, removed)
  const values = examples.changed.map(({ key, ...change }) => ({
    key: Object.values(key).map(cell).join(' '),
    ...change,
  }))
  printRows(
    'Changed values',
    values,
    Object.values(table.changedValues).reduce((sum, count) => sum + count, 0),
  )
}

export function printDiff({ before, after, differs, tables, warnings }: DiffReport): void {
  print(`- ${before}\n+ ${after}`)
  for (const table of tables) printTable(table)
  if (!differs) print('The rows that were read are the same.')
  for (const warning of warnings) note(`warning: ${warning}`)
}
