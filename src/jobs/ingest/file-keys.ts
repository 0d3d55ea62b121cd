// Decides whose rows each file replaces. A file of a known name from another folder may be a correction or another year.

import { existsSync } from 'node:fs'
import { dirname, relative, resolve } from 'node:path'
import { sha256File, withoutStamp } from '../../archive/index.js'
import { type Holdings, type Input, keyOf } from '../../lake/index.js'
import { groupBy, LagoaError, msg, someOf } from '../../platform/index.js'
import type { IngestOptions } from './options.js'
import type { IngestSettings } from './settings-types.js'
import { keyForName, type SourceInput, safeKey, stampOfName } from './sources.js'

type SameName = IngestOptions['sameName']

export interface Keyed {
  readonly inputs: readonly SourceInput[]
  readonly paths: IngestSettings['files']
}

/** A file whose rows the dataset has. */
interface Earlier {
  readonly key: string
  readonly name: string
  readonly sha256: string | undefined
  /** Absolute. Undefined where none was recorded. */
  readonly path: string | undefined
  /** Its writer recorded no paths in any lake, so its key is all there is to go by. */
  readonly isOnlyKey: boolean
  /** The file at hand has its very content. */
  readonly isCopied?: boolean
}

interface Assigned {
  readonly input: Input
  readonly key: string
  /** To record for the key. */
  readonly path: string | undefined
}

/** `c`, `01_c`, `2023_01_c` and so on. */
function keysByFolder(input: Input): string[] {
  const folders = dirname(input.file.path)
    .split(/[/\\:]+/)
    .filter(Boolean)
  return [keyOf(input), ...folders.map((_, at) => safeKey(`${folders.slice(-1 - at).join('_')}_${keyOf(input)}`))]
}

/** The one whose path ends most like the file's, as after the folders have moved. */
function closest(input: Input, candidates: readonly Earlier[]): Earlier | undefined {
  const steps = (path: string): string[] => dirname(path).split(/[/\\]/).reverse()
  const own = steps(input.file.path)
  const likeness = ({ path = '' }: Earlier): number =>
    [...steps(path), undefined].findIndex((name, at) => !name || name !== own[at])
  const [best, next] = candidates.toSorted((a, b) => likeness(b) - likeness(a))
  return best && likeness(best) > (next ? likeness(next) : 0) ? best : undefined
}

/** Where no path is recorded, as in a pulled dataset, a key may still tell its file's folders. */
const namedAlike = (input: Input, candidates: readonly Earlier[]): Earlier | undefined =>
  keysByFolder(input)
    .slice(1)
    .flatMap((key) => candidates.filter((candidate) => candidate.path === undefined && candidate.key === key))
    .at(-1)

/** Of one name. */
interface NameGroup {
  readonly earlier: readonly Earlier[]
  /** Those that the run does not have at their known paths. */
  readonly candidates: readonly Earlier[]
  /** How many the run has at new paths. */
  readonly newFiles: number
}

/** Which earlier file of its name a file at a new path takes the place of, if any. */
async function replacedBy(
  input: Input,
  { earlier, candidates, newFiles }: NameGroup,
  sameName: SameName,
): Promise<Earlier | undefined> {
  const { path, relativePath, version } = input.file
  const sha256 = candidates.length > 0 && (await sha256File(path))
  const copy = candidates.find((candidate) => candidate.sha256 === sha256)
  if (copy) return { ...copy, isCopied: true }
  if (sameName === 'add' || (sameName === 'replace' ? earlier : candidates).length === 0) return undefined
  const byKey = keysByFolder(input)
    .slice(newFiles === 1 ? 0 : 1)
    .flatMap((key) => candidates.filter((candidate) => candidate.isOnlyKey && candidate.key === key))
  if (byKey.length > 0) return byKey.at(-1)
  const likely =
    newFiles === 1 && candidates.length === 1
      ? candidates[0]
      : (closest(input, candidates) ?? namedAlike(input, candidates))
  const stamp = likely && earlier.length === 1 && newFiles === 1 ? stampOfName(likely.name) : ''
  if (likely && (sameName === 'replace' || (stamp !== '' && version > stamp))) return likely
  const earlierFiles = someOf(
    (candidates.length > 0 ? candidates : earlier).map(
      ({ path, name }) => path ?? msg('ingest.earlier-file', { name }),
    ),
  )
  const hint = likely
    ? msg('ingest.add-or-replace', { earlier: likely.path ?? likely.name })
    : msg(candidates.some(({ path }) => !path) ? 'ingest.add-or-show' : 'ingest.add-or-overwrite')
  throw new LagoaError(msg('ingest.same-name', { file: relativePath, earlierFiles }), { code: 'same-name', hint })
}

/** The key of each file of one name. `taken` has all the dataset's keys in lower case, and gains the new ones. */
async function keysOfGroup(
  files: readonly Input[],
  earlier: readonly Earlier[],
  taken: Set<string>,
  sameName: SameName,
): Promise<Assigned[]> {
  const byPath = new Map(earlier.map((each) => [each.path, each]))
  const byStem = groupBy(earlier, ({ path }) => path && withoutStamp(path))
  const knownAs = ({ file }: Input): Earlier | undefined => {
    const stamps = sameName === 'add' ? undefined : byStem.get(withoutStamp(file.path))
    return byPath.get(file.path) ?? (stamps?.length === 1 ? stamps[0] : undefined)
  }
  // Two formats in one folder get one key, and the writer refuses them for it.
  const placeOf = (input: Input): unknown =>
    knownAs(input) ?? (sameName === 'add' ? input : `${dirname(input.file.path)}/${input.file.key}`)
  const places = Array.from(groupBy(files, placeOf).values(), (inputs) => ({ inputs, known: knownAs(inputs[0]) }))
  const candidates = new Set(earlier)
  for (const { known } of places) if (known) candidates.delete(known)
  const newFiles = places.filter(({ known }) => !known).length
  const wanted = groupBy(
    places.flatMap(({ inputs }) => keysByFolder(inputs[0])),
    (key) => key.toLowerCase(),
  )
  const isFree = (key: string): boolean =>
    !taken.has(key.toLowerCase()) && (wanted.get(key.toLowerCase())?.length ?? 1) === 1
  const assigned: Assigned[] = []
  for (const { inputs, known } of places) {
    const replaced =
      known ?? (await replacedBy(inputs[0], { earlier, candidates: [...candidates], newFiles }, sameName))
    let key = replaced?.key ?? keysByFolder(inputs[0]).find(isFree)
    for (let number = 2; key === undefined; number++) key = [`${keyOf(inputs[0])}_${number}`].find(isFree)
    for (const candidate of replaced && !known ? candidates : [])
      if (candidate.key === key) candidates.delete(candidate)
    taken.add(key.toLowerCase())
    // A mere copy, or an older stamp, leaves the key with the file that has it.
    const keepsPath = ({ file }: Input): boolean =>
      replaced?.isCopied
        ? existsSync(replaced.path ?? '')
        : file.version !== '' && file.version < stampOfName(replaced?.name ?? '')
    for (const input of inputs) assigned.push({ input, key, path: keepsPath(input) ? undefined : input.file.path })
  }
  return assigned
}

export async function assignKeys(
  inputs: readonly SourceInput[],
  { lakeDir, holdings, saved }: { lakeDir: string; holdings: Holdings; saved: IngestSettings | undefined },
  sameName: SameName,
): Promise<Keyed> {
  const recorded = new Map(Object.entries(saved?.files ?? {}).map(([key, path]) => [key, resolve(lakeDir, path)]))
  const earlier = new Map<string, Earlier>()
  for (const { rawKey: key, origin, file } of holdings.all) {
    const path = recorded.get(key)
    // Other writers' datasets, and what release 0.1.0 ingested into this very lake.
    const isOnlyKey =
      path === undefined &&
      (saved ? !file.readings && saved.file_options.has(key) : !(file.readings && origin.contractVersion))
    earlier.set(key, { key, name: origin.file ?? key, sha256: origin.sha256, path, isOnlyKey })
  }
  const earlierByName = groupBy(earlier.values(), ({ name }) => keyForName(name).toLowerCase())
  const goesByName = ({ kind, hasOwnKey }: SourceInput): boolean => kind === 'file' && !hasOwnKey
  const chosen = inputs.filter((input) => !goesByName(input)).map(keyOf)
  const taken = new Set([...earlier.keys(), ...chosen].map((key) => key.toLowerCase()))
  const assigned = new Map<Input, Assigned>()
  for (const [name, files] of groupBy(inputs.filter(goesByName), (input) => keyOf(input).toLowerCase())) {
    for (const each of await keysOfGroup(files, earlierByName.get(name) ?? [], taken, sameName))
      assigned.set(each.input, each)
  }
  const fromLake = (path: string): string => relative(lakeDir, path).replaceAll('\\', '/')
  return {
    inputs: inputs.map((input) => {
      const key = assigned.get(input)?.key
      return key === undefined ? input : { ...input, key: key === input.file.key ? undefined : key }
    }),
    paths: Object.fromEntries([...assigned.values()].flatMap(({ key, path }) => (path ? [[key, fromLake(path)]] : []))),
  }
}
