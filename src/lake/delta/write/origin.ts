// A table keeps a record of what fills it, so that the rows of one source are never changed by another's.
import { relative, resolve, sep } from 'node:path'
import { LagoaError } from '../../../platform/errors.js'
import { realPath } from '../../../platform/inside.js'
import { ANY_TEXT, BOOLEAN, listOf, record } from '../../../platform/shape.js'
import { listLog, readCommit } from '../log/files.js'
import type { Snapshot } from '../log/snapshot.js'
import { isChecked } from '../paths.js'

/** A property of the table, since a checkpoint keeps those and forgets what commits said of themselves. */
export const ORIGINS_KEY = 'lagoa.sources'

export interface Origin {
  /** `host:port/database`, if the rows come from PostgreSQL. */
  readonly address?: string
  /** The server's own identifier and the database's name, if the server tells them. */
  readonly database?: string
  /** Those that are read, with their schemas. */
  readonly tables?: readonly string[]
  /** The same, as the role that read them would write them. */
  readonly shownTables?: readonly string[]
  /** The pipeline's file. */
  readonly pipeline?: string
  /** That file from the table's folder, which holds when the two move together. */
  readonly pipelineFromTable?: string
  /** It only adds rows, so it can share a table with others that do. */
  readonly appends?: boolean
  /** Words for a writer of which no more is known. */
  readonly other?: string
}

const NAMES = listOf(ANY_TEXT, 0)
const ORIGINS = listOf(
  record({
    ...{ address: ANY_TEXT, database: ANY_TEXT, tables: NAMES, shownTables: NAMES },
    ...{ pipeline: ANY_TEXT, pipelineFromTable: ANY_TEXT, appends: BOOLEAN },
  }),
)
const SOURCE_LABEL = /^(?:the query on|(.+) at) (.+:\d+\/.*)$/s
const THIS_MACHINE = /^(localhost|127\.0\.0\.1|\[?::1\]?|\/[^:]*)(?=:\d+\/)/i

function recorded(text: string): readonly Origin[] {
  try {
    const origins: Origin[] = JSON.parse(text)
    if (ORIGINS.check(origins, []).length === 0) return origins
  } catch {
    // It is no JSON.
  }
  return [{ other: `a source that its ${ORIGINS_KEY} does not make clear` }]
}

/** For a table without the record: what Lagoa's last commit says of its source, or else that another tool wrote it. */
function fromCommits({ dir, files }: Snapshot, mine: Origin): readonly Origin[] {
  let engine: string | undefined
  for (const version of listLog(dir).commits.toReversed()) {
    const { engineInfo, operationParameters } =
      readCommit(dir, version).find((each) => each.commitInfo)?.commitInfo ?? {}
    if (!String(engineInfo).startsWith('Lagoa/')) engine ??= engineInfo
    else if (operationParameters?.source) {
      const [, table, address] = SOURCE_LABEL.exec(String(operationParameters.source)) ?? []
      if (address) return [{ address, shownTables: table ? [table] : undefined }]
      return mine.pipeline ? [] : [{ other: 'a pipeline' }]
    }
  }
  return files.some(isChecked) ? [] : [{ other: `another tool${engine ? ` (${engine})` : ''}` }]
}

/** A query may gain or lose a join. One that trades a table for another reads something else. */
function readsAlike(some: readonly string[], others: readonly string[]): boolean {
  const shared = some.filter((name) => others.includes(name)).length
  return shared > 0 ? shared === Math.min(some.length, others.length) : some.length + others.length === 0
}

function isSameDatabase(held: Origin, mine: Origin): boolean {
  if (held.database && mine.database) return held.database === mine.database
  return held.address?.replace(THIS_MACHINE, '') === mine.address?.replace(THIS_MACHINE, '')
}

function isSame(held: Origin, mine: Origin, realDir: string): boolean {
  if (held.other || !isSameDatabase(held, mine)) return false
  const [theirs, ours] = held.tables ? [held.tables, mine.tables] : [held.shownTables, mine.shownTables]
  if (theirs && ours && !readsAlike(theirs, ours)) return false
  const { pipeline } = mine
  if (!held.pipeline || !pipeline) return true
  return [held.pipeline, resolve(realDir, held.pipelineFromTable ?? '')].some((path) => relative(path, pipeline) === '')
}

function inWords({ address, tables, shownTables, pipeline, other }: Origin): string {
  const rows = address && `${(tables ?? shownTables)?.join(', ') || 'a query'} at ${address}`
  return other ?? [pipeline && `the pipeline ${pipeline}`, rows].filter(Boolean).join(', from ')
}

export interface Claim {
  /** The record that the table should have. */
  readonly origins: string
  /** The table changes hands, which takes a commit even if no row changes. */
  readonly isAdoption: boolean
}

/** Throws if the table has rows from elsewhere, unless it is to be adopted. */
export function claimTable(dir: string, snapshot: Snapshot | undefined, origin: Origin, adopt = false): Claim {
  const realDir = realPath(dir)
  const pipeline = origin.pipeline && realPath(resolve(origin.pipeline))
  const mine = { ...origin, pipeline, pipelineFromTable: pipeline && relative(realDir, pipeline).replaceAll(sep, '/') }
  const text = snapshot?.metadata.configuration?.[ORIGINS_KEY]
  const held = !snapshot?.files.length ? [] : text ? recorded(text) : fromCommits(snapshot, mine)
  const others = held.filter((each) => !isSame(each, mine, realDir))
  const stranger = others.find(({ appends }) => !appends || !mine.appends)
  if (stranger && !adopt) {
    const isReplaced = stranger.address === mine.address && !isSameDatabase(stranger, mine) && !stranger.other
    const now = `${inWords(mine)}${isReplaced ? ', where another server now answers' : ''}`
    throw new LagoaError(
      `The Delta table ${dir} was filled by ${inWords(stranger)}, and these rows come from ${now}.`,
      {
        code: 'conflict',
        hint: 'Give this source a table of its own. If the source has moved, or is to take the table over, add --adopt once (adopt: true in a delta_writer).',
      },
    )
  }
  const kept = [...(stranger ? [] : others), mine].map((each) => JSON.stringify(each))
  return { origins: `[${kept.sort()}]`, isAdoption: stranger !== undefined }
}
