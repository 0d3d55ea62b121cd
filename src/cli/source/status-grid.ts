// Draws a dataset's files as periods by states, or years by months.

import { sliceName } from '../../archive/raw/gaps.js'
import {
  type DatasetStatus,
  FILE_STATES,
  type FileState,
  type FileStatus,
  type SourceStatus,
} from '../../jobs/audit/status.js'
import { groupBy } from '../../platform/collections.js'
import { formatCount } from '../output.js'

const MARKS: Readonly<Record<FileState, readonly [mark: string, words: string]>> = {
  converted: ['#', 'converted'],
  downloaded: ['+', 'downloaded'],
  listed: ['.', 'listed'],
  'out-of-date': ['o', 'out of date'],
  missing: ['!', 'missing'],
  ignored: ['=', 'archived only'],
  excepted: ['x', 'excepted'],
  'not-published': ['-', 'not published yet'],
}
const MOST_REASONS = 20

const two = (value: number): string => String(value).padStart(2, '0')

/** Of the files of one cell, the worst. */
function markOf(files: readonly FileStatus[] = []): string {
  const state = FILE_STATES.find((each) => files.some((file) => file.state === each))
  return state ? MARKS[state][0] : ' '
}

/** A cell's row and column. */
function placer(files: readonly FileStatus[]): (file: FileStatus) => [string, string] {
  if (files.some(({ uf }) => uf))
    return ({ year, month, uf }) => [sliceName({ year, month }) || 'no period', uf ?? 'all']
  return ({ year, month, semester }) => [String(year), month ? two(month) : semester ? `S${semester}` : 'all']
}

function gridLines(files: readonly FileStatus[]): string[] {
  if (files.length === 0) return []
  const place = placer(files)
  const columns = [...new Set(files.map((file) => place(file)[1]))].sort()
  const rows = [...groupBy(files, (file) => place(file)[0])].sort(([a], [b]) => (a < b ? -1 : 1))
  const runs: { first: string; last: string; text: string }[] = []
  for (const [name, some] of rows) {
    const cells = groupBy(some, (file) => place(file)[1])
    const text = columns.map((column) => markOf(cells.get(column)).padStart(column.length)).join(' ')
    const run = runs.at(-1)
    // Decades of months that are all alike would bury the one that is not.
    if (run?.text === text && rows.length > 12) run.last = name
    else runs.push({ first: name, last: name, text })
  }
  const labels = runs.map(({ first, last }) => (first === last ? first : `${first} to ${last}`))
  const width = Math.max(...labels.map((label) => label.length))
  return [
    `${''.padEnd(width)}  ${columns.join(' ')}`,
    ...runs.map(({ text }, at) => `${labels[at]?.padEnd(width)}  ${text}`.trimEnd()),
  ]
}

function datasetLines({ datasetId, listedAt, error, counts, files }: DatasetStatus): string[] {
  const totals = Object.entries(MARKS).flatMap(([state, [, words]]) =>
    counts[state as FileState] ? `${formatCount(counts[state as FileState])} ${words}` : [],
  )
  const isInGrid = ({ year, uf }: FileStatus): boolean => year !== undefined || uf !== undefined
  const troubled = files
    .filter(({ reason }) => reason)
    .sort((a, b) => FILE_STATES.indexOf(a.state) - FILE_STATES.indexOf(b.state))
  const lines = [
    ...gridLines(files.filter(isInGrid)),
    ...files.filter((file) => !isInGrid(file)).map((file) => `${markOf([file])} ${file.path}`),
    ...troubled.slice(0, MOST_REASONS).map(({ state, path, reason }) => `${MARKS[state][1]}: ${path}: ${reason}`),
    ...(troubled.length > MOST_REASONS
      ? [`and ${formatCount(troubled.length - MOST_REASONS)} more, which --json shows`]
      : []),
    ...(error ? [`its last listing failed: ${error}`] : []),
  ]
  return [
    `${datasetId}: ${totals.join(', ') || 'no files'} (${listedAt ? `listed at ${listedAt}` : 'never synced'})`,
    ...lines.map((line) => `  ${line}`),
    '',
  ]
}

export function formatStatus({ sourceId, inputDir, lakeDir, datasets, warnings }: SourceStatus): string {
  return [
    `${sourceId}: raw files in ${inputDir}, lake in ${lakeDir}`,
    '',
    ...(datasets.length > 0 ? datasets.flatMap(datasetLines) : ['Nothing has been synced.', '']),
    ...warnings.map((warning) => `warning: ${warning}`),
    Object.values(MARKS)
      .map((entry) => entry.join(' '))
      .join('   '),
  ].join('\n')
}
