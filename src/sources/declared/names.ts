// Reads the names that a source declares: ours, `<name>_<period>`, and the publisher's.
import { posix } from 'node:path'
import { groupBy } from '../../platform/index.js'
import type { Dataset, FileLabel, Files, Naming, Source } from './form.js'
import { layered } from './layers.js'

const DATED = /^(?<name>.+)_(?<year>(?:19|20)\d\d)(?:-?s?(?<part>\d\d?))?$/
const TABLE_FILE = /^\.(csv|zip|xlsx?|ods)$/
const PARTS_IN_A_YEAR = { year: 0, semester: 2, month: 12 }

interface Named extends Pick<FileLabel, 'dataset' | 'anyFormat'> {
  readonly files: Files
  readonly name: string
}

/** Undefined unless the period is of the kind that its files have. */
function labelOf(named: Named | undefined, year?: string, part?: string): FileLabel | undefined {
  if (!named) return undefined
  const { every, partitionOf } = named.files
  const most = every ? PARTS_IN_A_YEAR[every] : 0
  if (!every !== !year || (most ? !(Number(part) >= 1 && Number(part) <= most) : part)) return undefined
  const digits = part?.padStart(2, '0')
  const identity = named.name + (year ? `_${year}` : '') + (digits ? `-${digits}` : '')
  const period =
    every === 'semester' ? { partition: { ano: Number(year), semestre: Number(part) } } : { year, month: digits }
  return {
    ...named,
    identity,
    spellings: [identity],
    ...period,
    ...(partitionOf && { partition: partitionOf(year ?? '') }),
  }
}

const spans = ({ files: { from = '', to = '9999' } }: Named, year: string): boolean =>
  year >= from.slice(0, 4) && year <= to.slice(0, 4)

/** A series may change its kind of period over the years, under one name. */
function labelAmong(namesakes: readonly Named[] = [], year = '', part?: string): FileLabel | undefined {
  const fitting = namesakes.length > 1 ? namesakes.filter((each) => spans(each, year)) : namesakes
  return fitting.map((each) => labelOf(each, year || undefined, part)).find(Boolean)
}

export function declaredNames(source: Source): Naming['byName'] {
  const nameOf = (dataset: Dataset, files: Files): Named => {
    const { read, reader } = layered(source, dataset.system, dataset, files)
    const anyFormat = Boolean(reader || read?.formats?.some((format) => format !== 'delimited' && format !== 'dbf'))
    return { dataset, files, anyFormat, name: files.name ?? dataset.id }
  }
  const all = source.datasets
    .filter(({ lakeId }) => lakeId !== null)
    .flatMap((dataset) => dataset.files?.map((files) => nameOf(dataset, files)) ?? [])
  const ours = groupBy(all, ({ name }) => name)
  return (anyCase) => {
    const key = anyCase.toLowerCase()
    const { name = '', year, part } = DATED.exec(key)?.groups ?? {}
    const label = labelAmong(ours.get(key)) ?? labelAmong(ours.get(name), year, part)
    if (label) return label
    const theirs = all.find(({ dataset }) => dataset.publishedAs?.test(key))
    const period = theirs?.dataset.publishedAs?.exec(key)?.groups
    return labelOf(theirs, period?.year, period?.month)
  }
}

/** For `import`: a name that `byName` reads is filed under it, in whichever format it comes. */
export const filedByName =
  (byName: Naming['byName']): Source['filed'] =>
  (name) => {
    const { name: key, ext } = posix.parse(name)
    const label = TABLE_FILE.test(ext) && byName(key)
    if (!label) return []
    return [{ datasetId: label.dataset.id, folder: label.dataset.id, base: label.identity, extension: ext.slice(1) }]
  }
