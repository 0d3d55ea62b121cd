// Where in the raw archive a file may belong, by its publisher's name or by ours.
import { posix } from 'node:path'
import { type Portal, type RemoteFile, unescaped, withoutStamp } from '../archive/index.js'
import { errorOf, groupBy } from '../platform/index.js'
import { BUILT_IN } from './built-in.js'
import { catalogOf } from './declared/catalog.js'
import type { Clues, Filing, Source } from './declared/form.js'

export interface SourceFiling extends Filing {
  readonly sourceId: string
}

const unreachable = (): Promise<never> => Promise.reject(errorOf('not-found', 'sync.empty-listing'))
/** With it, a catalogue gives only the files whose addresses it can work out. */
const OFFLINE: Portal = {
  ...{ request: unreachable, json: unreachable, list: unreachable },
  ...{ links: async () => [], ckanResources: async () => [], shownAddress: (url) => url },
}
const FIRST_YEAR = 1979

function periodOf({ slice }: RemoteFile): string | undefined {
  const part = slice?.month ?? slice?.semester
  return slice?.year === undefined ? undefined : `${slice.year}${part ? `-${String(part).padStart(2, '0')}` : ''}`
}

/** By each name that a file may have, in lower case. */
async function declaredFilings(source: Source): Promise<Map<string, { filing: Filing }[]>> {
  const now = new Date()
  const years = Array.from({ length: now.getFullYear() - FIRST_YEAR + 1 }, (_, at) => FIRST_YEAR + at)
  const context = { years, options: {}, portal: OFFLINE, now, warn() {} }
  const named: { name: string; filing: Filing }[] = []
  for (const { id: datasetId } of source.datasets.filter(({ lakeId }) => lakeId !== null)) {
    try {
      for await (const file of catalogOf(source).list(datasetId, context)) {
        const { folder, base, extension, url } = file
        const filing = { datasetId, folder, base, extension, url, period: periodOf(file) }
        const published = posix.basename(unescaped(new URL(url).pathname))
        const names = [`${base}.${extension}`, published, `${published}.${extension}`].map((name) => name.toLowerCase())
        for (const name of new Set(names)) named.push({ name, filing })
      }
    } catch {
      // Its source's `filed` knows these names.
    }
  }
  return groupBy(named, ({ name }) => name)
}

/** Knows the names of every built-in source's files. */
export async function openFilings(): Promise<(name: string, clues: Clues) => SourceFiling[]> {
  const sources = await Promise.all(
    Array.from(BUILT_IN).map(async ([sourceId, { load }]) => {
      const source = (await load()).default
      return { sourceId, source, declared: await declaredFilings(source) }
    }),
  )
  return (typed, clues) => {
    // A browser numbers a second download.
    const name = withoutStamp(typed.normalize().toLowerCase()).replace(/ ?\(\d+\)(?=\.\w+$)/, '')
    return sources.flatMap(({ sourceId, source, declared }) => {
      const renamed = source.datasets.find(({ publishedAs }) => publishedAs?.test(posix.parse(name).name))
      const known = declared.get(name) ?? declared.get(renamed ? renamed.id + posix.extname(name) : '')
      const filings = known?.map(({ filing }) => filing) ?? source.filed?.(name, clues) ?? []
      return filings.map((filing) => ({ ...filing, sourceId }))
    })
  }
}
