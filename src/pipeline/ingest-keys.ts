// Decides whose rows each file replaces. A file of a known name from another folder may be a correction or another year.
import { existsSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { type Input, keyOf } from '../lake/plan.js'
import type { Holding, Holdings } from '../lake/state/stored-files.js'
import { groupBy, someOf } from '../platform/collections.js'
import { LagoaError } from '../platform/errors.js'
import { sha256File } from '../raw/digest.js'
import { versionOf, withoutStamp } from '../raw/names.js'
import type { IngestOptions } from './ingest-options.js'
import type { IngestSettings } from './ingest-settings.js'
import { keyForName, type SourceInput, safeKey } from './ingest-sources.js'

export interface Keyed {
  readonly inputs: readonly Input[]
  readonly paths: IngestSettings['files']
}

/** `c`, `01_c`, `2023_01_c` and so on. */
function keysByFolder(input: Input): string[] {
  const folders = input.file.path
    .split(/[/\\:]+/)
    .slice(0, -1)
    .filter(Boolean)
  return [keyOf(input), ...folders.map((_, at) => safeKey(`${folders.slice(-1 - at).join('_')}_${keyOf(input)}`))]
}

function undecided({ file }: Input, earlier: readonly string[], canReplace: boolean): LagoaError {
  const message = `${file.relativePath} has the name of ${someOf(earlier)}, which the dataset already has. It could be more data or a correction.`
  const replace = canReplace
    ? 'or --same-name replace to put it in its place'
    : 'or save it over the one that it corrects'
  return new LagoaError(message, { code: 'same-name', hint: `Give --same-name add to keep both, ${replace}.` })
}

export async function assignKeys(
  inputs: readonly SourceInput[],
  { lakeDir, holdings, paths }: { lakeDir: string; holdings: Holdings; paths: IngestSettings['files'] },
  sameName: IngestOptions['sameName'],
): Promise<Keyed> {
  const pathOf = ({ file }: Input): string => relative(lakeDir, file.path).replaceAll('\\', '/')
  const placeOf = (input: Input): string => withoutStamp(pathOf(input))
  const nameOf = ({ origin, rawKey }: Holding): string => keyForName(origin.file ?? rawKey).toLowerCase()
  const held = [...new Map(holdings.all.map((holding) => [holding.rawKey, holding])).values()]
  const known = new Map(Object.entries(paths).filter(([key]) => holdings.ofRawKey(key).length > 0))
  const byPlace = new Map(Array.from(known, ([key, path]) => [withoutStamp(path), key]))
  const files = inputs.filter(({ kind, hasOwnKey }) => kind === 'file' && !hasOwnKey)
  const keys = new Map(files.map((input) => [input, byPlace.get(placeOf(input))]))
  const claimed = new Set(inputs.map((input) => (keys.has(input) ? keys.get(input) : keyOf(input))))
  const taken = new Set([...held.map(({ rawKey }) => rawKey), ...claimed].map((key) => key?.toLowerCase()))
  const [heldByName, byName] = [groupBy(held, nameOf), groupBy(files, (input) => keyOf(input).toLowerCase())]

  /** Undefined if the file is a new one. */
  async function earlierKey(input: Input, isAlone: boolean): Promise<string | undefined> {
    const rivals = (heldByName.get(keyOf(input).toLowerCase()) ?? []).filter(({ rawKey }) => !claimed.has(rawKey))
    const [only] = rivals.length === 1 && isAlone ? rivals : []
    if (rivals.length === 0) return undefined
    const sha256 = await sha256File(input.file.path)
    const copy = rivals.find(({ origin }) => origin.sha256 === sha256)
    if (copy) return copy.rawKey
    if (sameName === 'add') return undefined
    // Where no path was recorded, the key is all there is to go by.
    const unrecorded = keysByFolder(input)
      .slice(isAlone ? 0 : 1)
      .findLast((key) => !known.has(key) && rivals.some(({ rawKey }) => rawKey === key))
    const isRevision = only && input.file.version !== '' && input.file.version !== versionOf(only.origin.file ?? '')
    if (unrecorded ?? (only && (isRevision || sameName === 'replace'))) return unrecorded ?? only?.rawKey
    const shown = ({ rawKey, origin }: Holding): string =>
      known.has(rawKey) ? resolve(lakeDir, known.get(rawKey) as string) : `an earlier ${origin.file}`
    throw undecided(input, rivals.map(shown), only !== undefined)
  }

  for (const input of files.filter((each) => keys.get(each) === undefined)) {
    const namesakes = byName.get(keyOf(input).toLowerCase()) ?? []
    const others = namesakes.filter((other) => resolve(other.file.path, '..') !== resolve(input.file.path, '..'))
    // Two formats or stamps of one name in one folder get one key, and are refused for it.
    const twin = namesakes.find((other) => !others.includes(other) && keyOf(other) === keyOf(input) && keys.get(other))
    let key =
      twin && sameName !== 'add'
        ? keys.get(twin)
        : await earlierKey(
            input,
            namesakes.every((other) => other === input || byPlace.has(placeOf(other))),
          )
    const wanted = keysByFolder(input)
    const isFree = (candidate: string, at: number): boolean =>
      !taken.has(candidate.toLowerCase()) &&
      !others.some((other) => keysByFolder(other)[at]?.toLowerCase() === candidate.toLowerCase())
    key ??= wanted.find(isFree)
    for (let number = 2; key === undefined; number++)
      if (!taken.has(`${wanted[0]}_${number}`.toLowerCase())) key = `${wanted[0]}_${number}`
    keys.set(input, key)
    claimed.add(key)
    taken.add(key.toLowerCase())
  }

  const isCopyOfKnown = (input: Input, key: string): boolean => {
    const earlier = known.get(key)
    return (
      sameName !== 'replace' &&
      input.file.version === '' &&
      earlier !== undefined &&
      existsSync(resolve(lakeDir, earlier))
    )
  }
  const recorded = [...keys].filter(([input, key]) => !isCopyOfKnown(input, key as string))
  return {
    inputs: inputs.map(({ hasOwnKey, ...input }, at) => {
      const key = keys.get(inputs[at] as SourceInput) ?? keyOf(input)
      return { ...input, key: key === input.file.key && input.kind !== 'query' ? undefined : key }
    }),
    paths: Object.fromEntries(recorded.map(([input, key]) => [key, pathOf(input)])),
  }
}
