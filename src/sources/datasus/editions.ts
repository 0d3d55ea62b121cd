import { describeError, msg } from '../../platform/index.js'
import { readDbfRecordCount } from '../../tables/index.js'
import { type Found, otherKeys, type Sorter } from '../sorter.js'
import { STATES } from '../states.js'
import { keysOf, NATION, type SeriesLabel } from './names.js'

// A period can be published four times over: by state and for the nation, preliminary and final. The lake gets each
// row once. The final edition comes before the preliminary, and the states before the nation if they are complete.

export type SeriesFile = Found<SeriesLabel>

export interface Choice {
  readonly found: SeriesFile
  readonly replaces: readonly string[]
  readonly coveredBy?: readonly string[]
}

interface Edition {
  readonly states: readonly SeriesFile[]
  readonly nation: readonly SeriesFile[]
}

/** A place and whether its edition is the preliminary one. */
type Rival = readonly [uf: string, preliminary: boolean]

const FINAL_NATION: Rival = [NATION, false]
const EARLY_NATION: Rival = [NATION, true]
const FINAL_STATES = [...STATES].map((uf): Rival => [uf, false])
const EARLY_STATES = [...STATES].map((uf): Rival => [uf, true])

const ownKeysOf = ({ keys, label }: SeriesFile): string[] => keys.concat(keysOf(label))

/** Picks the files to convert among those of one dataset and period, and hands the others to the sorter. */
export async function chooseEditions(files: readonly SeriesFile[], sorter: Sorter): Promise<Choice[]> {
  const hasTwins = files.some(
    ({ label }) => label.series.scope === 'state' && (label.series.nationalTwin || label.uf === NATION),
  )
  if (!hasTwins && !files[0]?.label.series.preliminary)
    return files.map((found) => ({ found, replaces: otherKeys(found.file, ownKeysOf(found)) }))
  const choose = (found: SeriesFile, beats: Rival[], yieldsTo: Rival[]): Choice =>
    choiceOf(found, { files, hasTwins }, beats, yieldsTo)
  const final = editionOf(files, false)
  const early = editionOf(files, true)
  const finalStates = statesOf(final.states)
  const latestStates = [...final.states, ...early.states.filter(({ label }) => !finalStates.has(label.uf))]
  const damaged = new Set<SeriesFile>()

  /** Whether the edition's states hold all its rows. Undefined when nothing can tell. */
  async function isCompleteByState({ states, nation }: Edition): Promise<boolean | undefined> {
    if (statesOf(states).size === STATES.size) return true
    if (nation.length === 0) return undefined
    if (states.length === 0) return false
    try {
      const wanted = await countRecords(nation)
      // A state that cannot be read is not there to be counted on.
      return (await countRecords(states).catch(() => -1)) >= wanted
    } catch (error) {
      for (const found of nation) damaged.add(found)
      sorter.warn(msg('datasus.not-compared', { file: nation[0]?.file.name ?? '', cause: describeError(error) }))
      return undefined
    }
  }

  async function decide(): Promise<Choice[]> {
    const finalIsComplete = await isCompleteByState(final)
    if (finalIsComplete) {
      const stateless = EARLY_STATES.filter(([uf]) => !finalStates.has(uf))
      return final.states.map((found) => choose(found, [FINAL_NATION, EARLY_NATION, ...stateless], []))
    }
    if (finalIsComplete === false) {
      return final.nation.map((found) => choose(found, [EARLY_NATION, ...FINAL_STATES, ...EARLY_STATES], []))
    }
    // Rows are counted within one edition only: a final one grows, which could hide a missing state.
    const isComplete = statesOf(latestStates).size === STATES.size || (await isCompleteByState(early))
    if (isComplete) return latestStates.map((found) => choose(found, [EARLY_NATION], [FINAL_NATION]))
    if (isComplete === undefined) {
      return latestStates.map((found) => choose(found, [], [FINAL_NATION, EARLY_NATION]))
    }
    if (final.states.length > 0) {
      sorter.warn(
        msg('datasus.preliminary-stays', {
          file: early.nation[0]?.file.name ?? '',
          found: finalStates.size,
          all: STATES.size,
        }),
      )
    }
    const present = FINAL_STATES.filter(([uf]) => finalStates.has(uf))
    const absent = FINAL_STATES.filter(([uf]) => !finalStates.has(uf))
    return early.nation.map((found) => choose(found, [...EARLY_STATES, ...present], [FINAL_NATION, ...absent]))
  }

  const choices = await decide()
  const chosen = new Set(choices.map(({ found }) => found))
  const isAllFinal = choices.every(({ found }) => !found.label.preliminary)
  for (const found of files) {
    if (chosen.has(found)) continue
    const { preliminary, uf } = found.label
    if (damaged.has(found)) sorter.unknown(found.file)
    else sorter.ignore(found.file, preliminary && (isAllFinal || finalStates.has(uf)) ? 'superado' : 'gemeo')
  }
  return choices
}

function editionOf(files: readonly SeriesFile[], preliminary: boolean): Edition {
  const edition = files.filter(({ label }) => label.preliminary === preliminary)
  return {
    states: edition.filter(({ label }) => label.uf !== NATION),
    nation: edition.filter(({ label }) => label.uf === NATION),
  }
}

function statesOf(files: readonly SeriesFile[]): Set<string> {
  return new Set(files.map(({ label }) => label.uf))
}

async function countRecords(files: readonly SeriesFile[]): Promise<number> {
  let count = 0
  for (const { file } of files) count += await readDbfRecordCount(file.path)
  return count
}

/** Rivals are named even when the archive lacks them, as the lake may still hold them. */
function choiceOf(
  found: SeriesFile,
  { files, hasTwins }: { files: readonly SeriesFile[]; hasTwins: boolean },
  beats: Rival[],
  yieldsTo: Rival[],
): Choice {
  const { label, file } = found
  const { series } = label
  const own = ownKeysOf(found)
  const keysOfRivals = (rivals: Rival[]): string[] =>
    rivals
      .filter(([uf, preliminary]) => (hasTwins || uf === label.uf) && (series.preliminary || !preliminary))
      .flatMap(([uf, preliminary]) => [
        ...keysOf({ ...label, uf, preliminary, part: undefined }),
        ...files.flatMap((rival) =>
          rival.label.uf === uf && rival.label.preliminary === preliminary ? rival.keys : [],
        ),
      ])
  const otherEdition: Rival = [label.uf, !label.preliminary]
  return {
    found,
    replaces: otherKeys(file, [...own, ...keysOfRivals(label.preliminary ? beats : [otherEdition, ...beats])]),
    coveredBy: otherKeys(file, keysOfRivals(label.preliminary ? [otherEdition, ...yieldsTo] : yieldsTo)),
  }
}
