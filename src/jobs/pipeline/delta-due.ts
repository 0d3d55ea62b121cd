// Which of a run's sources a Delta table still lacks.
import { basename } from 'node:path'
import { sha256File } from '../../archive/index.js'
import { type DataFile, dataFilesOf, type Snapshot } from '../../lake/delta/index.js'
import type { Outcome } from '../../lake/index.js'
import { groupBy, msg } from '../../platform/index.js'
import type { IngestOptions, IngestSource } from '../ingest/index.js'
import {
  CONTENT_TAG,
  emptyMarkOf,
  FILE_MARK,
  holds,
  lastContent,
  lastFiles,
  MOST_PARTS,
  PATH_TAG,
  pathMarkOf,
  RECIPE_TAG,
  type RunFiles,
  recipeOf,
  stemMarkOf,
  versionOf,
} from './delta-marks.js'
import type { PipelineFile } from './pipeline-file.js'

export interface DueFiles extends RunFiles {
  readonly due: readonly IngestSource[]
  /** The marks of their contents that the table lacks. */
  readonly fresh: readonly string[]
  /** Unchanged files that are appended anew, each in the place of these data files. */
  readonly redone: ReadonlyMap<string, readonly DataFile[]>
  readonly skipped: readonly Outcome[]
}

const COPY_NAME = /\(\d+\)|c[oó]pia|copy|backup|bkp/i

type Choices = Pick<IngestOptions, 'force' | 'sameName'>

export const pathOf = (source: IngestSource): string | undefined =>
  typeof source === 'string' ? source : 'path' in source ? source.path : undefined

export const isByFile = ({ pipeline }: PipelineFile): boolean =>
  pipeline.delta_writer?.mode === 'append' && 'files' in pipeline.source

/** Those that were appended under another recipe, and whose rows can still be replaced. */
function outdatedFiles(snapshot: Snapshot, { pipeline, contents }: RunFiles): [string, DataFile[]][] {
  const recipe = recipeOf(pipeline)
  const outdated = dataFilesOf(snapshot).filter(({ add }) => (add.tags?.[RECIPE_TAG] ?? recipe) !== recipe)
  const marks = new Set(outdated.map(({ add }) => add.tags?.[CONTENT_TAG]))
  return [...contents].flatMap(([file, content]) => {
    const last = marks.has(content) ? lastFiles(snapshot, pathMarkOf(pipeline, file)) : undefined
    return last?.[0]?.add.tags?.[CONTENT_TAG] === content ? [[file, last]] : []
  })
}

interface SecondNames {
  /** Each takes over the rows that came under a path which no longer has them, so that its correction finds them. */
  readonly renamed: Map<string, DataFile[]>
  /** Each with its original. */
  readonly copies: Map<string, string>
}

function secondNames(
  snapshot: Snapshot | undefined,
  { pipeline, contents }: RunFiles,
  { sameName }: Choices,
): SecondNames {
  const found: SecondNames = { renamed: new Map(), copies: new Map() }
  if (!snapshot) return found
  const markOf = (file: string): string => pathMarkOf(pipeline, file)
  const changed = new Set([...contents].flatMap(([file, content]) => (holds(snapshot, content) ? [] : markOf(file))))
  const tagged = groupBy(dataFilesOf(snapshot), ({ add }) => add.tags?.[CONTENT_TAG])
  for (const [content, files] of groupBy(contents.keys(), (file) => contents.get(file))) {
    if (!holds(snapshot, content)) continue
    const holders = groupBy(tagged.get(content) ?? [], ({ add }) => add.tags?.[PATH_TAG] as string)
    const owners = files.filter((file) =>
      holders.size > 0 ? holders.has(markOf(file)) : versionOf(snapshot, markOf(file)),
    )
    const [[holder, rows] = []] = owners.length > 0 ? [] : holders
    const known = files.find((file) => versionOf(snapshot, markOf(file)))
    // A file that has changed may be a correction of these rows. But a copy is not kept under a name that is in use.
    const isClaimed = (mark: string): boolean =>
      !known && changed.has(mark) && sameName !== 'add' && lastContent(snapshot, mark) === content
    const heir = known ?? files[0]
    if (holder && rows && !isClaimed(holder)) found.renamed.set(heir, rows)
    const original = found.renamed.has(heir) ? heir : owners[0]
    if (!original) continue
    for (const file of files)
      if (!owners.includes(file) && stemMarkOf(pipeline, file) !== stemMarkOf(pipeline, original))
        found.copies.set(file, original)
  }
  return found
}

/** Of new files that share a content. Under `add`, the cast would take them all. */
function newCopies(held: Snapshot | undefined, { contents }: RunFiles): [copy: string, original: string][] {
  const fresh = [...contents.keys()].filter((file) => !holds(held, contents.get(file)))
  const alike = groupBy(
    fresh.sort((a, b) => a.length - b.length),
    (file) => contents.get(file),
  )
  return [...alike.values()].flatMap(([original, ...others]) =>
    others.map((file): [string, string] => [file, original]),
  )
}

/** `held` is the table, unless the run overwrites it. */
export async function dueFiles(
  sources: readonly IngestSource[],
  pipeline: PipelineFile,
  held: Snapshot | undefined,
  choices: Choices,
): Promise<DueFiles> {
  const contents = new Map<string, string>()
  for (const path of sources.map(pathOf)) if (path) contents.set(path, FILE_MARK + (await sha256File(path)))
  const [files, table] = [{ pipeline, contents }, isByFile(pipeline) ? held : undefined]
  const { renamed, copies } = secondNames(choices.force ? undefined : table, files, choices)
  const redone = new Map([
    ...(table ? outdatedFiles(table, files) : []),
    ...(renamed.size <= MOST_PARTS ? renamed : []),
  ])
  // Beside a new content, `add` is the answer to another question.
  const mayCountCopies =
    choices.sameName === 'add' && [...contents.values()].every((content) => versionOf(held, content) !== undefined)
  if (isByFile(pipeline) && choices.sameName === 'add')
    for (const [file, original] of newCopies(held, files)) copies.set(file, original)
  const isDue = (source: IngestSource): boolean => {
    const path = pathOf(source) ?? ''
    const content = contents.get(path) ?? ''
    if (choices.force || pipeline.pipeline.delta_writer?.mode === 'merge') return true
    if (!holds(held, content)) return !holds(held, emptyMarkOf(pipeline, content)) && !copies.has(path)
    return redone.has(path) || (copies.has(path) && mayCountCopies && !COPY_NAME.test(basename(path).normalize()))
  }
  const skipped = sources
    .filter((source) => !isDue(source))
    .map((source): Outcome => {
      const file = pathOf(source) ?? ''
      const other = copies.get(file)
      if (!other) return { kind: 'skipped', file }
      const warning = { kind: 'inventory', ...msg('pipeline.copy', { other: basename(other) }) } as const
      return { kind: 'skipped', file, warnings: [warning] }
    })
  const due = sources.filter(isDue)
  const fresh = due.flatMap((source) => contents.get(pathOf(source) ?? '') ?? []).filter((mark) => !holds(held, mark))
  return { ...files, due, skipped, fresh, redone }
}
