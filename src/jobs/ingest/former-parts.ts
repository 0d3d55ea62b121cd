// The datasets that hold rows of an earlier version of a workbook or an archive, whose sheets may since have changed.

import { readdirSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { withoutStamp } from '../../archive/index.js'
import { readHoldings } from '../../lake/index.js'
import { groupBy, remembered, tryOr } from '../../platform/index.js'
import { loadSettings } from './settings.js'
import type { SourceInput } from './sources.js'

export interface FormerPart {
  /** Added to the dataset's name. */
  readonly suffix: string
  readonly columns: readonly string[]
  /** Of the file's rows there. */
  readonly key: string
  readonly stem: string
  /** A dataset remembers the paths of files whose rows have left. */
  hasRows(): boolean
}

export const stemOf = ({ file }: SourceInput): string => withoutStamp(file.path)

/** Those of the dataset in `dir` and of the ones that were split from it, by their file's stem. */
export function formerParts(dir: string): Map<string, FormerPart[]> {
  const [folder, name] = [dirname(dir), basename(dir)]
  const heldKeys = remembered((own: { dir: string }) => new Set(readHoldings(own.dir).all.map(({ rawKey }) => rawKey)))
  const alike = tryOr([], () => readdirSync(folder)).filter((each) => each === name || each.startsWith(`${name}-`))
  const parts = alike.flatMap((each) => {
    const own = { dir: resolve(folder, each) }
    const settings = tryOr(undefined, () => loadSettings(own.dir))
    if (!settings || (each !== name && settings.part_of !== name)) return []
    const columns = settings.columns.map((column) => column.name)
    return Object.entries(settings.files).map(
      ([key, path]): FormerPart => ({
        ...{ suffix: each.slice(name.length), columns, key, stem: withoutStamp(resolve(folder, '..', path)) },
        hasRows: () => heldKeys(own).has(key),
      }),
    )
  })
  return groupBy(parts, ({ stem }) => stem)
}
