// Decides whose rows each file replaces. A file of a known name from another folder may be a correction or another year.
import { existsSync } from 'node:fs'
import { dirname, relative, resolve } from 'node:path'
import { type Input, keyOf } from '../lake/plan.js'
import type { Holdings } from '../lake/state/stored-files.js'
import { groupBy, someOf } from '../platform/collections.js'
import { LagoaError } from '../platform/errors.js'
import { sha256File } from '../raw/digest.js'
import { versionOf, withoutStamp } from '../raw/names.js'
import type { IngestOptions } from './ingest-options.js'
import type { IngestSettings } from './ingest-settings.js'
import { keyForName, type SourceInput, safeKey } from './ingest-sources.js'

type SameName = IngestOptions['sameName']

export interface Keyed {
  readonly inputs: readonly Input[]
  readonly paths: IngestSettings['files']
}

/** A file whose rows the dataset has. */
interface Earlier {
  readonly key: string
  readonly name: string
  readonly sha256: string | undefined
  /** Absolute. Undefined where none was recorded. */
  readonly path: string | undefined
}

/** `c`, `01_c`, `2023_01_c` and so on. */
function keysByFolder(input: Input): string[] {
  const folders = dirname(input.file.path)
    .split(/[/\\:]+/)
    .filter(Boolean)
  return [keyOf(input), ...folders.map((_, at) => safeKey(`${folders.slice(-1 - at).join('_')}_${keyOf(input)}`))]
}

/** Which of its namesakes a file at a new path takes the place of, if any. `isAlone`: the run has no other such file. */
async function replacedBy(
  input: Input,
  rivals: readonly Earlier[],
  isAlone: boolean,
  sameName: SameName,
): Promise<Earlier | undefined> {
  if (rivals.length === 0) return undefined
  const { path, relativePath, version } = input.file
  const sha256 = await sha256File(path)
  const copy = rivals.find((rival) => rival.sha256 === sha256)
  if (copy || sameName === 'add') return copy
  // Without a recorded path, the key is all there is to go by.
  for (const key of keysByFolder(input)
    .slice(isAlone ? 0 : 1)
    .reverse()) {
    const unrecorded = rivals.find((rival) => rival.path === undefined && rival.key === key)
    if (unrecorded) return unrecorded
  }
  const [only] = isAlone && rivals.length === 1 ? rivals : []
  if (only && (sameName === 'replace' || (version !== '' && version !== versionOf(only.name)))) return only
  const names = someOf(rivals.map((rival) => rival.path ?? `an earlier ${rival.name}`))
  const orElse = only ? '--same-name replace to put it in its place' : 'save it over the one that it corrects'
  throw new LagoaError(
    `${relativePath} has the name of ${names}, which the dataset already has. It could be more data or a correction.`,
    {
      code: 'same-name',
      hint: `Give --same-name add to keep both, or ${orElse}.`,
    },
  )
}

/** The key of each file of one name. `taken` has all the dataset's keys in lower case, and gains the new ones. */
async function keysOfNamesakes(
  files: readonly Input[],
  earlier: readonly Earlier[],
  taken: Set<string>,
  sameName: SameName,
): Promise<(readonly [Input, string])[]> {
  const byPath = new Map(earlier.map((each) => [each.path && withoutStamp(each.path), each]))
  const knownAs = ({ file }: Input): Earlier | undefined => byPath.get(withoutStamp(file.path))
  // Two formats or stamps in one folder get one key, and the writer refuses them for it.
  const placeOf = ({ file }: Input): string =>
    sameName === 'add' ? withoutStamp(file.path) : `${dirname(file.path)}/${file.key}`
  const places = [...groupBy(files, placeOf).values()].map((inputs) => ({
    inputs,
    known: inputs.map(knownAs).find(Boolean),
  }))
  const rivals = new Set(earlier)
  for (const { known } of places) if (known) rivals.delete(known)
  const isAlone = places.filter(({ known }) => !known).length === 1
  const wanted = groupBy(
    places.flatMap(({ inputs }) => keysByFolder(inputs[0])),
    (key) => key.toLowerCase(),
  )
  const isFree = (key: string): boolean =>
    !taken.has(key.toLowerCase()) && (wanted.get(key.toLowerCase())?.length ?? 1) === 1
  const keys: (readonly [Input, string])[] = []
  for (const { inputs, known } of places) {
    const replaced = known ?? (await replacedBy(inputs[0], [...rivals], isAlone, sameName))
    let key = replaced?.key ?? keysByFolder(inputs[0]).find(isFree)
    for (let number = 2; key === undefined; number++) key = [`${keyOf(inputs[0])}_${number}`].find(isFree)
    if (replaced) rivals.delete(replaced)
    taken.add(key.toLowerCase())
    for (const input of inputs) keys.push([input, key])
  }
  return keys
}

export async function assignKeys(
  inputs: readonly SourceInput[],
  { lakeDir, holdings, paths }: { lakeDir: string; holdings: Holdings; paths: IngestSettings['files'] },
  sameName: SameName,
): Promise<Keyed> {
  const recorded = new Map(Object.entries(paths).map(([key, path]) => [key, resolve(lakeDir, path)]))
  const earlier = new Map<string, Earlier>()
  for (const { rawKey: key, origin } of holdings.all)
    earlier.set(key, { key, name: origin.file ?? key, sha256: origin.sha256, path: recorded.get(key) })
  const earlierByName = groupBy(earlier.values(), ({ name }) => keyForName(name).toLowerCase())
  const goesByName = ({ kind, hasOwnKey }: SourceInput): boolean => kind === 'file' && !hasOwnKey
  const chosen = inputs.filter((input) => !goesByName(input)).map(keyOf)
  const taken = new Set([...earlier.keys(), ...chosen].map((key) => key.toLowerCase()))
  const keys = new Map<Input, string>()
  for (const [name, files] of groupBy(inputs.filter(goesByName), (input) => keyOf(input).toLowerCase())) {
    for (const pair of await keysOfNamesakes(files, earlierByName.get(name) ?? [], taken, sameName)) keys.set(...pair)
  }
  // A mere copy leaves the key with the original, for as long as that is there.
  const ownsKey = ([{ file }, key]: [Input, string]): boolean =>
    sameName === 'replace' || file.version !== '' || !existsSync(earlier.get(key)?.path ?? '')
  const pathOf = ({ file }: Input): string => relative(lakeDir, file.path).replaceAll('\\', '/')
  return {
    inputs: inputs.map((input) => {
      const key = keys.get(input)
      return key === undefined ? input : { ...input, key: key === input.file.key ? undefined : key }
    }),
    paths: Object.fromEntries([...keys].filter(ownsKey).map(([input, key]) => [key, pathOf(input)])),
  }
}
