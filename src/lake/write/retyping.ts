// A new type for a stored column rewrites the whole dataset, so a header that asks for one must first earn it.

import { about, describeError, type Failure, hinted, type Message, msg } from '../../platform/index.js'
import {
  type Column,
  type ColumnType,
  decimalParts,
  EncoderPool,
  exactCast,
  inexactValueOf,
  quoteGlobFreePath,
  quoteIdentifier,
  SqlSession,
  sqlTypeOf,
} from '../../tables/index.js'
import type { Dataset } from '../dataset.js'
import type { Input } from '../plan.js'
import type { StoredFile } from '../state/stored-files.js'
import { convertInput } from './convert-input.js'
import { failureOf } from './job.js'

interface Retyping {
  /** With their new types. */
  readonly columns: readonly Column[]
  /** Those that have the header. */
  readonly inputs: ReadonlySet<Input>
  readonly staying: readonly StoredFile[]
}

function holdsAll(from: ColumnType, to: ColumnType): boolean {
  const [a, b] = [decimalParts(from), decimalParts(to)]
  if (a && b) return a.scale <= b.scale && a.precision - a.scale <= b.precision - b.scale
  return from === to || to === 'text'
}

/** Names a stored value that its new type would round, if there is one. */
async function firstRounded({ columns, staying }: Retyping): Promise<Message | undefined> {
  let session: SqlSession | undefined
  try {
    for (const file of staying) {
      const counts = columns.flatMap((column) => {
        const from = file.columns.find(({ name }) => name === column.name)?.type
        if (!from || holdsAll(from, column.type)) return []
        return `count(${exactCast(quoteIdentifier(column.name), sqlTypeOf(from), column)})`
      })
      if (counts.length === 0) continue
      session ??= await SqlSession.open()
      const source = `read_parquet(${quoteGlobFreePath(file.location)}, hive_partitioning = false)`
      try {
        await session.connection.run(`SELECT ${counts} FROM ${source}`)
      } catch (error) {
        const inexact = inexactValueOf(error)
        return about(file.path, inexact ? msg('sql.inexact-value', inexact) : describeError(error))
      }
    }
    return undefined
  } finally {
    session?.close()
  }
}

/** The inputs that would round stored values, or that turn out to be damaged before a sound one is found. */
export async function refusalsOfRetyping(dataset: Dataset, retyping: Retyping): Promise<[Input, Failure][]> {
  const rounded = await firstRounded(retyping)
  if (rounded) {
    const hint = hinted(msg('write.would-round-hint'))
    return Array.from(retyping.inputs, (input) => {
      const message = msg('write.would-round', { file: input.file.name, rounded })
      return [input, { code: 'conflict', ...message, ...hint }]
    })
  }
  // Alone, a damaged input takes nothing with it.
  if (dataset.plan.inputs.length === 1) return []
  const refusals: [Input, Failure][] = []
  const pool = new EncoderPool({ threads: 1 })
  const ignore = (): void => {}
  const flow = { pool, sink: { add: ignore, reset: ignore }, onProgress: ignore }
  for (const input of retyping.inputs) {
    try {
      await convertInput(dataset, { ...input, position: 0 }, flow)
      break
    } catch (error) {
      refusals.push([input, failureOf(input, error)])
    }
  }
  await pool.close()
  return refusals
}
