// A commit of several files is open while its dataset has `.commit/`: the intent, and each file as it was before.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { errorOf, type Message, msg, systemCode } from '../platform/index.js'

export const COMMIT_FOLDER = '.commit'
export const INTENT_FILE = 'intent.json'
/** The id of the latest intent. It tells a reader that a commit came and went while it looked. */
export const LAST_COMMIT_FILE = '.last-commit'

/** How long `lake undo` can bring rows back: until the next change, or until `lake clean`. */
export type Retention = 'next-change' | 'clean'

export interface FileChange {
  /** From the dataset's folder. */
  readonly path: string
  readonly existed: boolean
  /** Recognises the file that the commit puts there. Null where it only removes one. */
  readonly mark: string | null
}

export interface Intent {
  readonly format_version: 1
  /** Milliseconds since 1970, and greater than the dataset's earlier ids. */
  readonly id: number
  readonly action: 'write' | 'drop' | 'undo' | 'redo'
  /** Commits that share it are undone together. Without one, a commit belongs to the change before it. */
  readonly change?: string
  readonly kept_until?: Retention
  readonly files: readonly FileChange[]
}

/** Where a commit's folder has the earlier file. No reader's pattern matches it, and its partitions still show. */
export const earlierFile = (folder: string, path: string): string => join(folder, `${path}.old`)

/** Undefined if there is no such commit. */
export function readIntent(folder: string): Intent | undefined {
  const path = join(folder, INTENT_FILE)
  let fault: Message
  try {
    const intent: Intent = JSON.parse(readFileSync(path, 'utf8'))
    if (intent.format_version !== 1) fault = msg('intent.other-version')
    else if (intent.files.some((file) => file.path.split(/[/\\]/).includes('..'))) fault = msg('intent.path-outside')
    else return intent
  } catch (cause) {
    if (systemCode(cause) === 'ENOENT') return undefined
    if (systemCode(cause)) throw cause
    fault = msg('intent.damaged')
  }
  throw errorOf('invalid-lake', 'intent.unusable', { path, fault })
}

export const hasOpenCommit = (dir: string): boolean => existsSync(join(dir, COMMIT_FOLDER, INTENT_FILE))

/** Where each path that an open commit changes is to be read. Null for a file that it adds. */
export function pathsBeforeCommit(dir: string): Map<string, string | null> {
  const folder = join(dir, COMMIT_FOLDER)
  const locate = ({ path, existed }: FileChange): string | null => {
    if (!existed) return null
    return existsSync(earlierFile(folder, path)) ? earlierFile(folder, path) : join(dir, path)
  }
  return new Map(hasOpenCommit(dir) ? readIntent(folder)?.files.map((file) => [file.path, locate(file)]) : [])
}

/** A small file of the dataset as its last finished commit left it. Undefined if there was none. */
export function readCommittedText(dir: string, path: string): string | undefined {
  const earlier = pathsBeforeCommit(dir).get(path)
  try {
    return earlier === null ? undefined : readFileSync(earlier ?? join(dir, path), 'utf8')
  } catch (error) {
    if (systemCode(error) !== 'ENOENT') throw error
    // The commit has just ended.
    return earlier && earlier !== join(dir, path) ? readCommittedText(dir, path) : undefined
  }
}

export function lastCommitId(dir: string): number {
  const path = join(dir, LAST_COMMIT_FILE)
  return (existsSync(path) && Number(readFileSync(path, 'latin1'))) || 0
}
