// Refusals of a write that a pipeline's run tells in its own way.

import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { errorOf, type Failure, LagoaError, type Message, msg, toFailure } from '../../platform/index.js'
import type { IngestReport } from '../ingest/index.js'

export interface Refused {
  /** Of a dry run: why a real run would stop. The rest of the report is then what `force` would write. */
  readonly wouldStop?: readonly Failure[]
}

const isLoss = ({ code }: Failure): boolean => code === 'lost-rows'

/** Whether a loss is right can only be judged from the rows, so a dry run that meets one shows them all the same. */
export async function showingLosses<Report extends IngestReport>(
  write: (force?: true) => Promise<Report>,
): Promise<Report & Refused> {
  let wouldStop: Failure[]
  try {
    const report = await write()
    wouldStop = report.datasets.flatMap(({ outcomes }) =>
      outcomes.flatMap((each) => (each.kind === 'failed' && isLoss(each.error) ? each.error : [])),
    )
    if (wouldStop.length === 0) return report
  } catch (error) {
    if (!(error instanceof LagoaError && isLoss(error))) throw error
    wouldStop = [toFailure(error)]
  }
  return { ...(await write(true)), ok: false, wouldStop }
}

/** A table keeps only the name of its pipeline's file, so two files of one name would read as the same source. */
export function explainOtherOrigin(error: unknown): never {
  if (!(error instanceof LagoaError && error.id === 'delta.other-origin')) throw error
  const { dir, earlier, now, isReplaced } = error.params as Record<'earlier' | 'now', Message> & Message['params']
  const path = String(now.params?.pipeline)
  const name = basename(path)
  const hint = msg('pipeline.own-table')
  if (!isReplaced && isDeepStrictEqual(earlier.params, { ...now.params, pipeline: name }))
    throw errorOf('conflict', 'pipeline.namesake', { dir: String(dir), name, path }, hint)
  throw new LagoaError(error, { code: error.code, hint })
}
