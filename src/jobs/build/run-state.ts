// `<lake>/.build/<run id>.jsonl`: a line for each finished task, and a closing line when the run has ended.

import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
} from 'node:fs'
import { basename, join } from 'node:path'
import { listParquets, stateDir } from '../../lake/index.js'
import { isUnder, removeOwn } from '../../platform/files/index.js'
import { hinted, type Message, msg, systemCode, tryOr } from '../../platform/index.js'
import { blankResult, EVERY_DATASET, type TaskResult, taskName } from './summary.js'
import type { Task } from './task.js'

/** As the standard's tools write it, and as far as we read it. Only ours have the `lagoa_` keys. */
interface StateLine {
  readonly event?: string
  readonly started_at?: string
  readonly converted?: number
  readonly skipped?: number
  readonly finished_at?: string
  readonly source?: string
  readonly dataset?: string
  readonly status?: string
  readonly errors?: number
  readonly message?: string | null
  readonly lagoa_message?: Omit<Message, 'message'>
  readonly lagoa_inputs?: string
  readonly lagoa_parquets?: number
}

interface PastRun {
  readonly id: string
  readonly lastFinishedAt: string
  readonly closed: boolean
  readonly tasks: ReadonlyMap<string, StateLine>
}

export interface RunPlan {
  /** The interrupted run that this one continues. */
  readonly resumes: string | undefined
  readonly toRun: readonly Task[]
  /** Tasks that keep the result they had. */
  readonly settled: readonly TaskResult[]
}

const timestamp = (time: number): string => new Date(time).toISOString().replace('Z', '+00:00')

function parseLine(text: string): StateLine[] {
  // A crash can leave half a line.
  return tryOr([], () => {
    const line = JSON.parse(text)
    return typeof line.finished_at === 'string' ? [line] : []
  })
}

export function readRun(path: string): PastRun {
  const lines = readFileSync(path, 'utf8').split('\n').flatMap(parseLine)
  return {
    id: basename(path, '.jsonl'),
    lastFinishedAt: lines.reduce((last, { finished_at = '' }) => (finished_at > last ? finished_at : last), ''),
    closed: lines.some((line) => line.event === 'run_complete'),
    tasks: new Map(lines.filter((line) => !line.event).map((line) => [`${line.source}/${line.dataset}`, line])),
  }
}

function latestRun(lakeDir: string): PastRun | undefined {
  const dir = stateDir(lakeDir)
  const names = existsSync(dir) ? readdirSync(dir).filter((name) => name.endsWith('.jsonl')) : []
  let latest: PastRun | undefined
  for (const id of names.map((name) => basename(name, '.jsonl')).sort()) {
    const run = readRun(join(dir, `${id}.jsonl`))
    if (run.lastFinishedAt !== '' && run.lastFinishedAt >= (latest?.lastFinishedAt ?? '')) latest = run
  }
  return latest
}

/** Why a task failed. */
export const causeIn = ({ message, lagoa_message }: StateLine): Message =>
  message ? { ...lagoa_message, message: String(message) } : msg('build.no-cause')

function earlierFailure(task: Task, line: StateLine): TaskResult {
  const message = msg('build.failed-earlier', { cause: causeIn(line) })
  const failure = { code: 'failed-earlier', ...message, ...hinted(msg('build.failed-earlier-hint')) } as const
  return { ...blankResult(task, 'failed'), errors: Math.max(1, Number(line.errors) || 0), failures: [failure] }
}

/** A Parquet that was deleted since, as the audit may advise, or written over, must be checked again. */
function isStillInLake(task: Task, { lagoa_parquets: count, finished_at = '' }: StateLine): boolean {
  if (!task.inLake || count === undefined) return task.inLake
  const parquets = listParquets(task.dir)
  const isUntouched = (path: string): boolean => {
    const stat = statSync(join(task.dir, path), { throwIfNoEntry: false })
    return stat !== undefined && Math.floor(stat.mtimeMs) <= Date.parse(finished_at)
  }
  return parquets.length === count && parquets.every(isUntouched)
}

/** Decides from the latest run which tasks have to run now. */
export function planRun(
  lakeDir: string,
  tasks: readonly Task[],
  flags: { force?: boolean; retryErrors?: boolean },
): RunPlan {
  const latest = latestRun(lakeDir)
  const resuming = latest?.closed === false && !flags.force
  if (!latest || !(resuming || flags.retryErrors)) return { resumes: undefined, toRun: tasks, settled: [] }
  const toRun: Task[] = []
  const settled: TaskResult[] = []
  for (const task of tasks) {
    const line = latest.tasks.get(taskName(task))
    const unchanged = (line?.lagoa_inputs ?? task.fingerprint) === task.fingerprint
    if (!line) {
      if (!latest.closed || latest.tasks.has(`${task.sourceId}/${EVERY_DATASET}`)) toRun.push(task)
    } else if (line.status !== 'ok') {
      if (flags.retryErrors || !unchanged) toRun.push(task)
      else settled.push(earlierFailure(task, line))
    } else if (!resuming || (unchanged && isStillInLake(task, line))) settled.push(blankResult(task, 'already-done'))
    else toRun.push(task)
  }
  return { resumes: resuming ? latest.id : undefined, toRun, settled }
}

function createRun(dir: string): string {
  mkdirSync(dir, { recursive: true })
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '')
  for (let attempt = 1; ; attempt++) {
    const id = attempt === 1 ? time : `${time}-${attempt}`
    try {
      closeSync(openSync(join(dir, `${id}.jsonl`), 'wx'))
      return id
    } catch (error) {
      if (systemCode(error) !== 'EEXIST') throw error
    }
  }
}

/** The state file of the present run. It is not synced: a line that is lost only makes a task check its files again. */
export class RunLog {
  readonly id: string
  readonly #path: string

  constructor(lakeDir: string, resumes: string | undefined) {
    this.id = resumes ?? createRun(stateDir(lakeDir))
    this.#path = join(stateDir(lakeDir), `${this.id}.jsonl`)
    if (resumes && !readFileSync(this.#path, 'utf8').endsWith('\n')) appendFileSync(this.#path, '\n')
  }

  task(result: TaskResult, task?: Task): void {
    const { seconds, converted, skipped, errors, failures } = result
    const now = Date.now()
    const [first, more] = [failures[0], failures.length - 1]
    const cause = first && more > 0 ? msg('build.and-more', { first, more }) : first
    this.#append({
      source: result.sourceId,
      dataset: result.datasetId,
      started_at: timestamp(now - seconds * 1000),
      finished_at: timestamp(now),
      seconds,
      status: result.status === 'failed' ? 'erro' : 'ok',
      converted,
      skipped,
      errors,
      message: cause?.message ?? null,
      lagoa_message: cause?.id && { id: cause.id, params: cause.params },
      lagoa_inputs: task?.fingerprint,
      lagoa_parquets: task && result.status === 'ok' ? listParquets(task.dir).length : undefined,
    })
  }

  complete(results: readonly TaskResult[]): void {
    const failed = results.filter((result) => result.status === 'failed').length
    this.#append({ event: 'run_complete', finished_at: timestamp(Date.now()), tasks: results.length, failed })
  }

  /** A run that was stopped before it finished a task has nothing to resume. */
  removeIfEmpty(): void {
    if (statSync(this.#path, { throwIfNoEntry: false })?.size === 0) removeOwn(this.#path, isUnder(this.#path))
  }

  #append(line: object): void {
    appendFileSync(this.#path, `${JSON.stringify({ run_id: this.id, ...line })}\n`)
  }
}
