// Draws a dataset's files as periods by states, or years by months.

import { sliceName } from '../../archive/index.js'
import {
  type DatasetStatus,
  FILE_STATES,
  type FileState,
  type FileStatus,
  type SourceStatus,
} from '../../jobs/audit/index.js'
import { groupBy, type MessageId } from '../../platform/index.js'
import { say } from '../language.js'
import { formatCount } from '../output.js'

const MARKS = {
  converted: ['#', 'grid.converted'],
  downloaded: ['+', 'grid.downloaded'],
  listed: ['.', 'grid.listed'],
  'out-of-date': ['o', 'grid.out-of-date'],
  missing: ['!', 'grid.missing'],
  ignored: ['=', 'grid.ignored'],
  excepted: ['x', 'grid.excepted'],
  'not-published': ['-', 'grid.not-published'],
} as const satisfies Record<FileState, readonly [mark: string, words: MessageId]>
const STATES = Object.keys(MARKS) as FileState[]
const MOST_REASONS = 20

const wordsOf = (state: FileState, count = 1): string => say(MARKS[state][1], { count })

const two = (value: number): string => String(value).padStart(2, '0')

/** Of the files of one cell, the worst. */
function markOf(files: readonly FileStatus[] = []): string {
  const state = FILE_STATES.find((each) => files.some((file) => file.state === each))
  return state ? MARKS[state][0] : ' '
}

/** A cell's row and column. */
function placer(files: readonly FileStatus[]): (file: FileStatus) => [string, string] {
  const [all, noPeriod] = [say('grid.all'), say('grid.no-period')]
  if (files.some(({ uf }) => uf)) return ({ year, month, uf }) => [sliceName({ year, month }) || noPeriod, uf ?? all]
  return ({ year, month, semester }) => [String(year), month ? two(month) : semester ? `S${semester}` : all]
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
  const labels = runs.map(({ first, last }) => (first === last ? first : say('grid.span', { first, last })))
  const width = Math.max(...labels.map((label) => label.length))
  return [
    `${''.padEnd(width)}  ${columns.join(' ')}`,
    ...runs.map(({ text }, at) => `${labels[at]?.padEnd(width)}  ${text}`.trimEnd()),
  ]
}

function datasetLines({ datasetId, listedAt, error, counts, files }: DatasetStatus): string[] {
  const totals = STATES.flatMap((state) =>
    counts[state] ? `${formatCount(counts[state])} ${wordsOf(state, counts[state])}` : [],
  )
  const isInGrid = ({ year, uf }: FileStatus): boolean => year !== undefined || uf !== undefined
  const troubled = files
    .filter(({ reason }) => reason)
    .sort((a, b) => FILE_STATES.indexOf(a.state) - FILE_STATES.indexOf(b.state))
  const lines = [
    ...gridLines(files.filter(isInGrid)),
    ...files.filter((file) => !isInGrid(file)).map((file) => `${markOf([file])} ${file.path}`),
    ...troubled.slice(0, MOST_REASONS).map(({ state, path, reason }) => `${wordsOf(state)}: ${path}: ${reason}`),
    ...(troubled.length > MOST_REASONS ? [say('grid.more', { more: troubled.length - MOST_REASONS })] : []),
    ...(error ? [say('grid.listing-failed', { error })] : []),
  ]
  const listed = listedAt ? say('grid.listed-at', { listedAt }) : say('grid.never-synced')
  return [
    `${datasetId}: ${totals.join(', ') || say('grid.no-files')} (${listed})`,
    ...lines.map((line) => `  ${line}`),
    '',
  ]
}

export function formatStatus({ sourceId, inputDir, lakeDir, datasets, warnings }: SourceStatus): string {
  return [
    say('grid.title', { sourceId, inputDir, lakeDir }),
    '',
    ...(datasets.length > 0 ? datasets.flatMap(datasetLines) : [say('grid.empty'), '']),
    ...warnings.map((text) => say('report.warning', { text })),
    STATES.map((state) => `${MARKS[state][0]} ${wordsOf(state)}`).join('   '),
  ].join('\n')
}
