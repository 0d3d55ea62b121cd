import { existsSync, readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { stateDir } from '../../lake/index.js'
import type { Message } from '../../platform/index.js'
import { sumOf } from '../../platform/index.js'
import { liveNotes } from './live-run.js'
import type { BuildProgress } from './options.js'
import { causeIn, readRun } from './run-state.js'
import type { FileCounts } from './summary.js'

export interface BuildRun extends FileCounts {
  readonly id: string
  readonly state: 'running' | 'interrupted' | 'failed' | 'ok'
  readonly startedAt: string | null
  readonly finishedAt: string | null
  readonly tasks: number
  readonly failures: readonly ({ readonly task: string } & Message)[]
  readonly progress?: BuildProgress
}

/** The latest runs, newest first. */
export function buildRuns(lakeDir: string, most: number): BuildRun[] {
  const [dir, notes] = [stateDir(lakeDir), liveNotes(lakeDir)]
  const ids = (existsSync(dir) ? readdirSync(dir) : []).flatMap((name) =>
    name.endsWith('.jsonl') ? basename(name, '.jsonl') : [],
  )
  return ids
    .sort()
    .reverse()
    .slice(0, most)
    .map((id) => {
      const { closed, lastFinishedAt, tasks } = readRun(join(dir, `${id}.jsonl`))
      const [live, lines] = [notes.find(({ runId }) => runId === id), [...tasks.values()]]
      const failures = [...tasks].flatMap(([task, line]) => (line.status === 'ok' ? [] : { task, ...causeIn(line) }))
      const total = (key: keyof FileCounts): number => sumOf(lines, (line) => Number(line[key]) || 0)
      const ending = failures.length > 0 ? 'failed' : 'ok'
      return {
        ...{ id, failures, tasks: lines.length, progress: live?.progress },
        ...{ converted: total('converted'), skipped: total('skipped'), errors: total('errors') },
        state: closed ? ending : live ? 'running' : 'interrupted',
        startedAt: live?.startedAt ?? lines.flatMap((line) => line.started_at ?? []).sort()[0] ?? null,
        finishedAt: lastFinishedAt || null,
      }
    })
}
