// The datasets that hold rows of an earlier version of a workbook or an archive, whose sheets may since have changed.

import { readdirSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { withoutStamp } from '../../archive/index.js'
import { readHoldings } from '../../lake/index.js'
import { groupBy, remembered, tryOr } from '../../platform/index.js'
import type { IngestOptions } from './options.js'
import { loadSettings } from './settings.js'
import { type SourceInput, stampOfName } from './sources.js'

export interface FormerPart {
  /** Added to the dataset's name. */
  readonly suffix: string
  readonly columns: readonly string[]
  /** Of the file's rows there. */
  readonly key: string
  /** Of the file, without its stamp. */
  readonly path: string
  /** The name of the revision whose rows are there, if any are: a dataset remembers the paths of files that have left. */
  heldName(): string | undefined
}

const unstamped = ({ file }: SourceInput): string => withoutStamp(file.path)
const hasRows = (part: FormerPart): boolean => part.heldName() !== undefined
const heldVersion = (part: FormerPart): string => stampOfName(part.heldName() ?? '')

/** Those of the dataset in `dir` and of the ones that were split from it. */
function partsBeside(dir: string): FormerPart[] {
  const [folder, name] = [dirname(dir), basename(dir)]
  const heldNames = remembered(
    (own: { dir: string }) =>
      new Map(readHoldings(own.dir).all.map(({ rawKey, origin }) => [rawKey, origin.file ?? rawKey])),
  )
  const alike = tryOr([], () => readdirSync(folder)).filter((each) => each === name || each.startsWith(`${name}-`))
  return alike.flatMap((each) => {
    const own = { dir: resolve(folder, each) }
    const settings = tryOr(undefined, () => loadSettings(own.dir))
    if (!settings || (each !== name && settings.part_of !== name)) return []
    const columns = settings.columns.map((column) => column.name)
    const paths = new Map(Object.entries(settings.files).map(([key, path]) => [key, resolve(folder, '..', path)]))
    // Of a file that another lake ingested only the name is known, so it counts as lying elsewhere.
    for (const { rawKey, file, origin } of readHoldings(own.dir).all)
      if (file.kind === 'file' && origin.file && !paths.has(rawKey)) paths.set(rawKey, origin.file)
    return Array.from(
      paths,
      ([key, path]): FormerPart => ({
        ...{ suffix: each.slice(name.length), columns, key, path: withoutStamp(path) },
        heldName: () => heldNames(own).get(key),
      }),
    )
  })
}

export class FormerParts {
  readonly #all: readonly FormerPart[]
  readonly #byPath: ReadonlyMap<string, readonly FormerPart[]>
  readonly #byName: ReadonlyMap<string, readonly FormerPart[]>
  readonly #inputsByName: ReadonlyMap<string, readonly SourceInput[]>

  constructor(
    dir: string,
    private readonly inputs: readonly SourceInput[],
    private readonly options: IngestOptions,
  ) {
    this.#all = partsBeside(dir)
    this.#byPath = groupBy(this.#all, ({ path }) => path)
    this.#byName = groupBy(this.#all, ({ path }) => basename(path))
    this.#inputsByName = groupBy(inputs, (input) => basename(unstamped(input)))
  }

  /** Those of the file at its path, or else of the one in another folder whose place it takes. */
  of(input: SourceInput): readonly FormerPart[] {
    const [own, name] = [this.#byPath.get(unstamped(input)) ?? [], basename(unstamped(input))]
    const namesakes = this.#byName.get(name) ?? []
    const { sameName } = this.options
    if (own.length === namesakes.length || own.some(hasRows) || sameName === 'add' || input.hasOwnKey) return own
    const held = namesakes.filter(hasRows)
    const isLater = held.every((part) => heldVersion(part) !== '' && heldVersion(part) < input.file.version)
    const isSole = this.#inputsByName.get(name)?.length === 1 && new Set(held.map(({ path }) => path)).size === 1
    return isSole && (isLater || sameName === 'replace') ? held : own
  }

  /** Whether its stamps all count, as the user has said in this run or an earlier one. */
  keepsStamps(input: SourceInput): boolean {
    const parts = this.of(input)
    const isTwice = (some: readonly FormerPart[]): boolean => some.length > 1 && some.filter(hasRows).length > 1
    return this.options.sameName === 'add' || [...groupBy(parts, ({ suffix }) => suffix).values()].some(isTwice)
  }

  /** One that holds a later revision of the file, unless the run may go back. */
  laterThan(input: SourceInput): FormerPart | undefined {
    const { force, replace, sample } = this.options
    if (force || replace || sample || input.file.version === '' || this.keepsStamps(input)) return undefined
    return this.of(input).find((part) => heldVersion(part) > input.file.version)
  }

  /** Those with rows of the file, in other datasets than these. */
  outside(input: SourceInput, suffixes: readonly string[]): FormerPart[] {
    return this.of(input).filter((part) => !suffixes.includes(part.suffix) && hasRows(part))
  }

  /** What a prune takes from the datasets that get nothing from the run. The others prune themselves. */
  pruned(fed: readonly string[]): FormerPart[] {
    const { replace, inheritRead, prune } = this.options
    // A pipeline that starts over has all its files in the run.
    const keys = (replace && inheritRead === false) || prune
    if (!keys) return []
    const inRun = new Set(this.inputs.flatMap((input) => this.of(input)))
    return this.#all.filter(
      (part) =>
        !inRun.has(part) && !fed.includes(part.suffix) && (keys === true || keys.includes(part.key)) && hasRows(part),
    )
  }
}
