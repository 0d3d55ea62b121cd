// Chooses the steps that mend a dataset, from what it holds and what the input can make again.

import { join } from 'node:path'
import { isView, type RawFile } from '../../archive/index.js'
import { isFolder } from '../../platform/files/index.js'
import { allOf, commandOf, groupBy, type Message, msg, remembered, sentences, someOf } from '../../platform/index.js'
import { type LakeConverter, publisherId } from '../../sources/index.js'
import type { Findings } from './findings.js'
import { type Holding, parquetsOf } from './holdings.js'
import type { Placement } from './placement.js'
import type { RawSide } from './raw-side.js'
import { buildCommand, type Folders, repairText, type Steps } from './repair-text.js'

export interface SourceState {
  readonly source: string
  /** Whether `lake build` converts this source. */
  readonly isBuildable: boolean
  /** Undefined for a plug-in that converts by its own function, or is broken. */
  readonly converter: LakeConverter | undefined
  /** By dataset. */
  readonly holdings: ReadonlyMap<string, readonly Holding[]>
  readonly placement: Placement
  readonly input: RawSide | undefined
  /** For each dataset in which another tool keeps several tables, and for each of those tables: that dataset. */
  readonly combined: ReadonlyMap<string, string>
}

/** What the checks of a source's datasets work with. */
export interface Checking {
  readonly side: RawSide | undefined
  readonly placement: Placement
  readonly findings: Findings
  readonly repairs: Repairs
}

const nameOf = ({ file, key }: Holding): string => file ?? key
const isUnder = (path: string, roots: readonly string[]): boolean =>
  roots.some((root) => path === root || path.startsWith(`${root}/`))

const originOf = ({ key, sha256 }: Holding): string => `${key}/${sha256}`
const byOrigin = remembered((holdings: readonly Holding[]) => groupBy(holdings, originOf))
const byParquet = remembered((holdings: readonly Holding[]) =>
  groupBy(
    holdings.flatMap((holding) => holding.set.files.map(({ path }) => ({ path, holding }))),
    ({ path }) => path,
  ),
)

/** The repairs of one source. Paths start at the dataset's folder. */
export class Repairs {
  /** Holdings whose rows are also elsewhere in their dataset, so that nothing is lost with them. */
  readonly copies = new Set<Holding>()
  readonly #known = new Map<string, unknown>()

  constructor(
    private readonly folders: Folders,
    private readonly state: SourceState,
  ) {}

  /** Thousands of findings may ask the same of one dataset. */
  #once<Answer>(question: string, answer: () => Answer): Answer {
    if (!this.#known.has(question)) this.#known.set(question, answer())
    return this.#known.get(question) as Answer
  }

  #holdingsOf(dataset: string): readonly Holding[] {
    return this.state.holdings.get(dataset) ?? []
  }

  pathOf(dataset: string, path: string): string {
    return join(this.folders.lakeDir, this.state.source, dataset, path)
  }

  /** The name by which a build makes this dataset, with the other tables of its raw files. */
  #familyOf(dataset: string): string | undefined {
    const { isBuildable, converter, placement } = this.state
    return this.#once(`family ${dataset}`, () => {
      const holdings = this.#holdingsOf(dataset)
      const isPlanned = placement.datasets.has(dataset)
      if (!isBuildable || (!isPlanned && holdings.length > 0 && !holdings.some(({ isRaw }) => isRaw))) return undefined
      return converter ? (publisherId(converter, dataset) ?? (isPlanned ? dataset : undefined)) : dataset
    })
  }

  #hasInputFor(dataset: string): boolean {
    const { converter, placement, input } = this.state
    const family = this.#familyOf(dataset)
    if (family === undefined || !input?.files.length) return false
    return !converter || [...placement.datasets.keys()].some((id) => this.#familyOf(id) === family)
  }

  /** Whether a build from the input would give the lake this holding's rows, or those that take their place. */
  #comesBack(holding: Holding): boolean {
    const { converter, placement, input } = this.state
    if (!holding.isRaw || !input || this.#familyOf(holding.dataset) === undefined) return false
    const isPlaced = converter && placement.datasets.get(holding.dataset)?.followsPlan
    if (!isPlaced || this.state.combined.has(holding.dataset)) return input.withKey(holding.key).length > 0
    return placement.inputOf(holding) !== undefined || placement.replacementsOf(holding).length > 0
  }

  #hasRevisions(dataset: string): boolean {
    const { placement, input } = this.state
    const isRevised = (holding: Holding): boolean => {
      const file = holding.sha256 === undefined ? undefined : placement.inputOf(holding)?.file
      return file !== undefined && !input?.isOriginOf(file, holding)
    }
    return this.#once(`revisions ${dataset}`, () => this.#holdingsOf(dataset).some(isRevised))
  }

  #lostFrom(datasets: readonly string[]): Holding[] {
    return datasets.flatMap((dataset) => this.#holdingsOf(dataset).filter((holding) => !this.#comesBack(holding)))
  }

  dropCommand(dataset: string): string {
    return commandOf('lake', 'drop', `${this.state.source}/${dataset}`, '--lake', this.folders.lakeDir)
  }

  #planBuild(dataset: string, family: string, inputDir: string, wanted: readonly string[]): Steps {
    const { source, placement, combined, holdings } = this.state
    const build = (id: string, flags: Iterable<string>): string =>
      buildCommand(this.folders.lakeDir, inputDir, source, '--dataset', id, ...flags)
    const placed = placement.datasets.get(dataset)
    const own = this.#holdingsOf(dataset)
    const theirs = combined.get(dataset)
    // A build leaves alone what another tool wrote or partitioned, unless it is forced to convert it whole.
    const isLeftAlone = !theirs && placed && (!placed.followsPlan || own.some(({ isOurs }) => !isOurs))
    const lost = theirs || isLeftAlone ? this.#lostFrom([theirs ?? dataset]) : []
    const flags = new Set([...wanted, ...(isLeftAlone ? ['--force', ...(lost.length > 0 ? ['--prune'] : [])] : [])])
    const tables = flags.has('--prune') ? [...holdings.keys()].filter((id) => this.#familyOf(id) === family) : []
    const losing = [...lost, ...this.#lostFrom(tables).filter(({ isRaw }) => isRaw)].map(nameOf)
    if (theirs) return { losing, commands: [this.dropCommand(theirs), build(family, flags)] }
    // Not even then does it take away rows of a user's file.
    const outOfLake = lost.some(({ isRaw }) => !isRaw) ? [this.pathOf(dataset, '')] : undefined
    const isNarrow = placed && flags.has('--force') && !flags.has('--prune')
    return { losing, outOfLake, commands: [build(isNarrow ? dataset : family, flags)] }
  }

  #build(dataset: string, flags: readonly string[]): Steps {
    const { inputDir } = this.folders
    const family = this.#familyOf(dataset)
    if (family === undefined) {
      const isIngested = this.#holdingsOf(dataset).some(({ isRaw }) => !isRaw)
      const name = `${this.state.source}/${dataset}`
      return {
        byHand: isIngested ? msg('repair.ingest-again', { name }) : msg('repair.write-with-its-tool', { name }),
      }
    }
    if (inputDir === undefined) return { byHand: msg('repair.ask-for-input') }
    if (!flags.includes('--prune') && !this.#hasInputFor(dataset)) return { byHand: msg('repair.put-raw-files') }
    return this.#once(`build ${dataset} ${flags}`, () => this.#planBuild(dataset, family, inputDir, flags))
  }

  /** A build of the dataset, with what must come before it. */
  convert(aim: Message, dataset: string, flags: readonly string[] = [], first?: Steps): Message {
    const steps = this.#build(dataset, flags)
    const text = (): Message => {
      const losing = [...(first?.losing ?? []), ...(steps.losing ?? [])]
      return repairText(aim, { ...first, ...steps, losing, outOfLake: steps.outOfLake ?? first?.outOfLake })
    }
    return first ? text() : this.#once(`text ${dataset} ${flags} ${aim.message}`, text)
  }

  /** Takes raw files out of the input, and builds. `held` are the holdings that must go. */
  withdraw(aim: Message, dataset: string, files: readonly RawFile[], held: readonly Holding[]): Message {
    const { inputDir } = this.folders
    const lines = files.map(({ relativePath }) => `${this.state.source}/${relativePath}`)
    const isUndone = inputDir !== undefined && lines.length > 0 && isView(inputDir)
    const first = inputDir === undefined ? {} : { losing: held.map(nameOf), outOfInput: files.map(({ path }) => path) }
    const repair = this.convert(aim, dataset, held.length > 0 ? ['--prune'] : [], first)
    return isUndone ? sentences(msg('repair.select-puts-back', { files: allOf(lines) }), repair) : repair
  }

  /** Takes out the rows of a raw file that should no longer be in the lake, and of those that the input lacks. */
  prune(aim: Message, holding: Holding, file?: RawFile): Message {
    const { source, placement, input, converter, combined } = this.state
    const { dataset } = holding
    const { inputDir } = this.folders
    const all = this.#holdingsOf(dataset)
    const isAbandoned = this.#once(`abandoned ${dataset}`, () => !all.some(({ key }) => input?.withKey(key).length))
    const isPlanned = placement.datasets.has(dataset) || combined.has(dataset)
    // A build never prunes a source that its input lacks.
    const isPruned = inputDir === undefined || isPlanned || (isAbandoned && isFolder(join(inputDir, source)))
    if (converter && this.#familyOf(dataset) !== undefined && isPruned)
      return file ? this.withdraw(aim, dataset, [file], [holding]) : this.convert(aim, dataset, ['--prune'])
    const drop = this.#once(`drop ${dataset} ${aim.message}`, () =>
      input && isAbandoned && all.every(({ isRaw }) => isRaw)
        ? repairText(aim, { losing: all.map(nameOf), commands: [this.dropCommand(dataset)] })
        : undefined,
    )
    if (drop) return drop
    const outOfInput = file ? [file.path] : []
    return repairText(aim, { outOfInput, ...this.#removal(dataset, parquetsOf([holding]), () => true) })
  }

  #heldIn(dataset: string, paths: readonly string[]): Holding[] {
    const parquets = byParquet(this.#holdingsOf(dataset))
    const within = (root: string): string[] =>
      root.endsWith('.parquet') ? [root] : [...parquets.keys()].filter((path) => isUnder(path, [root]))
    return [
      ...new Set(paths.flatMap(within).flatMap((path) => parquets.get(path)?.map(({ holding }) => holding) ?? [])),
    ]
  }

  /** The rest of a file that cannot be made again goes with it, since a part would pass for the whole. */
  #removal(dataset: string, paths: readonly string[], isLost: (holding: Holding) => boolean): Steps {
    const outputs = paths.map((path) => path.replace(/(-\d{3})?\.parquet$/, ''))
    const here = this.#heldIn(dataset, paths)
    const all = this.#holdingsOf(dataset)
    const declaresIt = (holding: Holding): boolean =>
      [holding.set.output, ...(holding.outputs ?? [])].some((name) => outputs.includes(name))
    // An unreadable Parquet is known by the others that were written with it.
    const concerned = here.length > 0 ? here : all.filter(declaresIt)
    const lost = concerned.filter((holding) => !this.copies.has(holding) && isLost(holding))
    const whole = [...new Set(lost.map(originOf))].flatMap((origin) => byOrigin(all).get(origin) ?? [])
    const others = parquetsOf(whole).filter((path) => !isUnder(path, paths))
    return { losing: lost.map(nameOf), outOfLake: [...paths, ...others].map((path) => this.pathOf(dataset, path)) }
  }

  /** For files that must go. Moving keeps what may be somebody's only copy. */
  takeOut(dataset: string, paths: readonly string[]): Message {
    const here = this.#heldIn(dataset, paths)
    const removal = this.#removal(dataset, paths, (holding) => !this.#comesBack(holding))
    const isUnread = here.length === 0 && paths.some((path) => path.endsWith('.parquet'))
    if (!isUnread && here.every((holding) => this.copies.has(holding)))
      return repairText(msg('repair.to-mend'), removal)
    const isConverted = this.#familyOf(dataset) !== undefined && here.every(({ isRaw }) => isRaw)
    if (isConverted && this.folders.inputDir === undefined)
      return repairText(msg('repair.to-mend'), { byHand: msg('repair.ask-for-input') })
    const isLosing = isUnread || Boolean(removal.losing?.length)
    const from = removal.losing?.length ? someOf([...new Set(removal.losing)]) : msg('repair.its-origin')
    const aim = isLosing ? msg('repair.cannot-be-remade', { isConverted, from }) : msg('repair.to-mend')
    return this.#hasInputFor(dataset) ? this.convert(aim, dataset, [], removal) : repairText(aim, removal)
  }

  /** For a Parquet that is in its right place, but is unusable or incomplete. */
  restore(dataset: string, path: string, flags: readonly string[] = []): Message {
    const { placement, converter } = this.state
    const here = this.#heldIn(dataset, [path])
    const placed = placement.datasets.get(dataset)
    const writers = here.length > 0 ? [] : placement.writersOf(dataset, path)
    const isRemade =
      here.length > 0
        ? here.every((holding) => this.#comesBack(holding))
        : writers.length > 0 || (this.#hasInputFor(dataset) && (!converter || placed?.followsPlan === false))
    if (!isRemade) return this.takeOut(dataset, [path])
    // Forcing a build would also accept, unseen, a revision that has lost most of its rows.
    if (flags.includes('--force') && this.#hasRevisions(dataset))
      return this.convert(msg('repair.to-convert-again'), dataset, [], { outOfLake: [this.pathOf(dataset, path)] })
    const kind = { isGrouped: Boolean(writers[0]?.group), isForced: flags.includes('--force') }
    return this.convert(msg('repair.to-restore', kind), dataset, flags)
  }
}
