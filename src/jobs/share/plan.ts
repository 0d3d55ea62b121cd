// Which files the receiving side of a push or a pull is to have, and in what order they go in.

import { compareText } from '../../platform/files/index.js'
import { errorOf, someOf } from '../../platform/index.js'
import type { Manifest, SharedFile } from './manifest.js'

export interface Choice {
  /** Of datasets that are partitioned by `ano`. The receiving side keeps its other years. */
  readonly years?: readonly number[]
  /** Also remove whole years that the sending side lacks. */
  readonly prune?: boolean
  /** Write over what was changed on the receiving side since the two were last alike. */
  readonly force?: boolean
}

export const markOf = ({ path, sha256 }: SharedFile): string => `${path} ${sha256}`

const yearOf = ({ path }: SharedFile): number | undefined => Number(/(?:^|\/)ano=(\d+)\//.exec(path)?.[1]) || undefined

export const yearsIn = (files: readonly SharedFile[]): number[] =>
  [...new Set(files.flatMap((file) => yearOf(file) ?? []))].sort()

export const isLog = ({ path }: SharedFile): boolean => path.startsWith('_delta_log/')
const isPointer = ({ path }: SharedFile): boolean => path === '_delta_log/_last_checkpoint'
export const commitOf = ({ path }: SharedFile): number => Number(/^_delta_log\/(\d{20})\.json$/.exec(path)?.[1] ?? -1)
export const latestCommit = (files: readonly SharedFile[]): number =>
  files.reduce((most, file) => Math.max(most, commitOf(file)), -1)

/** Each entry of a log comes after all that it names. */
export const inLogOrder = <File extends SharedFile>(files: readonly File[]): File[] => {
  const rank = ({ path }: SharedFile): string => path.replace('/_sidecars/', '/!').replace(/(\d{20})\.json$/, '$1!')
  return files.filter(isLog).sort((a, b) => compareText(rank(a), rank(b)))
}

/** A commit is never written over, so a side that has others than the sender's cannot follow it. */
function checkFollows(table: string, sent: readonly SharedFile[], held: readonly SharedFile[]): void {
  const digests = new Map(sent.map(({ path, sha256 }) => [path, sha256]))
  const latest = latestCommit(sent)
  const isOther = (file: SharedFile): boolean =>
    commitOf(file) > latest || (digests.get(file.path) ?? file.sha256) !== file.sha256
  if (held.some((file) => isLog(file) && !isPointer(file) && isOther(file)))
    throw errorOf('conflict', 'share.other-commits', { table })
}

/** Undefined where the choice leaves nothing of the table. A year that the sender lacks stays, unless it `wasRemoved` there. */
export function filesToHave(
  table: string,
  { kind, files }: Pick<Manifest, 'kind' | 'files'>,
  held: readonly SharedFile[],
  { years, prune }: Choice,
  wasRemoved: (file: SharedFile) => boolean,
): SharedFile[] | undefined {
  if (kind === 'delta') {
    checkFollows(table, files, held)
    return files
  }
  const isChosen = (file: SharedFile): boolean => years?.includes(yearOf(file) ?? (years[0] as number)) ?? true
  const sent = files.filter(isChosen)
  if (sent.length < files.length && !sent.some(({ shape }) => shape)) return undefined
  const [sentYears, shapes] = [new Set(sent.map(yearOf)), new Set(sent.map(({ shape }) => shape))]
  const revisions = new Map(sent.flatMap(({ origins = {} }) => Object.entries(origins)))
  // Two revisions of one file would be mixed.
  const isStale = ({ origins = {} }: SharedFile): boolean =>
    Object.entries(origins).some(([key, own]) => (revisions.get(key) ?? own) !== own)
  const leaves = (file: SharedFile): boolean => isChosen(file) && (prune || isStale(file) || wasRemoved(file))
  const kept = held.filter((file) => yearOf(file) && !sentYears.has(yearOf(file)) && !leaves(file))
  const odd = yearsIn(kept.filter((file) => !shapes.has(file.shape) || isStale(file))).map(String)
  if (odd.length > 0) throw errorOf('conflict', 'share.other-columns', { table, years: someOf(odd, 12) })
  return [...sent, ...kept]
}

/** Those of `files` that are not among `others`. */
export function apartFrom<File extends SharedFile>(files: readonly File[], others: readonly SharedFile[]): File[] {
  const marks = new Set(others.map(markOf))
  return files.filter((file) => !marks.has(markOf(file)))
}
