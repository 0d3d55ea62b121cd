import { posix } from 'node:path'
import type { RawFile } from '../../archive/index.js'
import { allOf, groupBy, msg } from '../../platform/index.js'
import { isNonData } from '../../tables/index.js'
import { listMembers, memberGlob } from '../members.js'
import { PERIOD } from '../period.js'
import { type DatasetShape, otherKeys, type Sorter } from '../sorter.js'

const MONTHS = ['jan', 'fev', 'mar', 'abr', 'mai', 'jun', 'jul', 'ago', 'set', 'out', 'nov', 'dez']
const NAMED_MONTH = new RegExp(`(?<![a-z])(?<month>${MONTHS.join('|')})[a-z]*[-_ ]?(?:20)?(?<year>\\d\\d)(?!\\d)`)
const NUMBERED_MONTH = new RegExp(`(?<!\\d)${PERIOD}(?!\\d)`)

/** Each table comes in several formats. These can be read, best first. */
const FORMATS = ['.dbf', '.dbc', '.csv']

/** Sorts editions by the month in their name, as an old one can be stamped again; failing that, by their stamp. */
function ageOf(file: RawFile): string {
  const key = file.key.toLowerCase()
  const named = NAMED_MONTH.exec(key)?.groups
  const numbered = NUMBERED_MONTH.exec(key)?.groups
  let month = file.version.slice(0, 6)
  if (named) month = `20${named.year}${String(MONTHS.indexOf(named.month ?? '') + 1).padStart(2, '0')}`
  else if (numbered?.month) month = numbered.year + numbered.month
  return `${month} ${file.version} ${file.relativePath}`
}

function tableOf(member: string): string {
  const words = posix.parse(member).name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  return words.match(/[a-z0-9]+/g)?.join('-') ?? ''
}

/** Makes a dataset of each table of the newest edition. */
export async function placeTerritory(
  editions: readonly RawFile[],
  sorter: Sorter,
  shapeOf: (table?: string) => DatasetShape,
): Promise<void> {
  const [file, ...older] = editions.toSorted((a, b) => (ageOf(a) < ageOf(b) ? 1 : -1))
  if (!file) return
  for (const edition of older) sorter.ignore(edition, 'superado')
  // With no table to name, a damaged zip is placed as a whole: it then fails and gives the cause.
  const members = await listMembers(file).catch(() => undefined)
  if (!members) return sorter.place(shapeOf(), { file, partition: {} })

  const data = members.filter((member) => !isNonData(member) && !/_layout\.txt$/i.test(member))
  const replaces = otherKeys(
    file,
    older.map(({ key }) => key),
  )
  let isPlaced = false
  for (const [table, copies] of groupBy(data, tableOf)) {
    const byFormat = groupBy(copies, (member) => posix.extname(member).toLowerCase())
    const best = FORMATS.map((format) => byFormat.get(format)).find(Boolean)
    if (!best || !table) {
      sorter.warn(msg('datasus.not-a-table', { file: file.name, member: copies[0] }))
      continue
    }
    if (best.length > 1) sorter.warn(msg('datasus.one-table', { file: file.name, members: allOf(best) }))
    sorter.place(shapeOf(table), { file, partition: {}, read: { members: best.map(memberGlob) }, replaces })
    isPlaced = true
  }
  if (!isPlaced) sorter.unknown(file)
}
