// A table keeps a record of what fills it, so that the rows of one source are never changed by another's.

import { createHash } from 'node:crypto'
import { relative, resolve, sep } from 'node:path'
import * as v from 'valibot'
import { realPath } from '../../../platform/files/index.js'
import { errorOf, type Message, msg, verbatim } from '../../../platform/index.js'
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
  /** The pipeline's file. A table may be shared, so its record has only the name. */
  readonly pipeline?: string
  /** Digests of that file's path, and of the way to it from the table, which holds when the two move together. */
  readonly places?: readonly string[]
  /** It only adds rows, so it can share a table with others that do. */
  readonly appends?: boolean
  /** Words for a writer of which no more is known. */
  readonly other?: Message
}

const [TEXT, NAMES] = [v.optional(v.string()), v.optional(v.array(v.string()))]
const PLACES = { address: TEXT, database: TEXT, tables: NAMES, shownTables: NAMES }
const PIPELINE = { pipeline: TEXT, places: NAMES, pipelineFromTable: TEXT }
const ORIGINS = v.pipe(
  v.array(v.strictObject({ ...PLACES, ...PIPELINE, appends: v.optional(v.boolean()) })),
  v.nonEmpty(),
)
const SOURCE_LABEL = /^(?:the query on|(.+) at) (.+:\d+\/.*)$/s
const THIS_MACHINE = /^(localhost|127\.0\.0\.1|\[?::1\]?|\/[^:]*)(?=:\d+\/)/i

function withoutPath({ pipeline, appends, ...origin }: Origin, fromTable: string): Origin {
  if (!pipeline) return { ...origin, appends }
  const whole = process.platform === 'win32' ? pipeline.toLowerCase() : pipeline
  const places = [whole, fromTable].map((path) =>
    createHash('sha256').update(path.normalize()).digest('hex').slice(0, 16),
  )
  return { ...origin, pipeline: pipeline.split(/[/\\]/).at(-1), places, appends }
}

/** An earlier record has the paths themselves, which the next commit leaves out. */
function recorded(text: string): readonly Origin[] {
  try {
    return v
      .parse(ORIGINS, JSON.parse(text))
      .map(({ pipelineFromTable = '', ...origin }) => (origin.places ? origin : withoutPath(origin, pipelineFromTable)))
  } catch {
    return [{ other: msg('delta.origin-unclear', { key: ORIGINS_KEY }) }]
  }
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
      return mine.pipeline ? [] : [{ other: msg('delta.origin-some-pipeline') }]
    }
  }
  const other = engine ? msg('delta.origin-engine', { engine: String(engine) }) : msg('delta.origin-other-tool')
  return files.some(isChecked) ? [] : [{ other }]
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

function isSame(held: Origin, mine: Origin): boolean {
  if (held.other || !isSameDatabase(held, mine)) return false
  const [theirs, ours] = held.tables ? [held.tables, mine.tables] : [held.shownTables, mine.shownTables]
  if (theirs && ours && !readsAlike(theirs, ours)) return false
  return !held.places || !mine.places || held.places.some((place) => mine.places?.includes(place))
}

function inWords({ address, tables, shownTables, pipeline, other }: Origin): Message {
  if (other) return other
  const names = tables ?? shownTables ?? []
  const rows =
    address && msg('delta.origin-rows', { names: names.length > 0 ? names : msg('delta.origin-query'), address })
  if (!pipeline) return rows || verbatim('')
  return rows ? msg('delta.origin-pipeline-rows', { pipeline, rows }) : msg('delta.origin-pipeline', { pipeline })
}

export interface Claim {
  /** The record that the table should have. */
  readonly origins: string
  /** The table changes hands, which takes a commit even if no row changes. */
  readonly isAdoption: boolean
  /** The record already has this source as one that appends. */
  readonly hasAppended: boolean
}

/** Throws if the table has rows from elsewhere, unless it is to be adopted. */
export function claimTable(dir: string, snapshot: Snapshot | undefined, origin: Origin, adopt = false): Claim {
  const realDir = realPath(dir)
  const pipeline = origin.pipeline && realPath(resolve(origin.pipeline))
  const mine = withoutPath({ ...origin, pipeline }, pipeline ? relative(realDir, pipeline).replaceAll(sep, '/') : '')
  const text = snapshot?.metadata.configuration?.[ORIGINS_KEY]
  const held = !snapshot?.files.length ? [] : text ? recorded(text) : fromCommits(snapshot, mine)
  const others = held.filter((each) => !isSame(each, mine))
  const foreign = others.find(({ appends }) => !appends || !mine.appends)
  if (foreign && !adopt) {
    const isReplaced = foreign.address === mine.address && !isSameDatabase(foreign, mine) && !foreign.other
    const [earlier, now] = [inWords(foreign), inWords({ ...mine, pipeline })]
    throw errorOf('conflict', 'delta.other-origin', { dir, earlier, now, isReplaced })
  }
  const kept = [...(foreign ? [] : others), mine].map((each) => JSON.stringify(each))
  const hasAppended = Boolean(text) && recorded(text ?? '').some((each) => each.appends && isSame(each, mine))
  return { origins: `[${kept.sort()}]`, isAdoption: foreign !== undefined, hasAppended }
}
