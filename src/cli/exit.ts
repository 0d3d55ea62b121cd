import { CommanderError } from 'commander'
import { type Failure, inRun, interrupted, setProcessRun, toFailure } from '../platform/index.js'
import { say, tell } from './language.js'
import { complain, note } from './output.js'

export const ExitCode = { ok: 0, failure: 1, usage: 2, partial: 3, interrupted: 130 } as const

/** For a command that ran to its end and has printed its failures or findings. */
export function exitWithFailure(): void {
  process.exitCode = ExitCode.failure
}

function exitCodeOf({ code }: Failure): number {
  if (code === 'usage') return ExitCode.usage
  return code === 'interrupted' ? ExitCode.interrupted : ExitCode.failure
}

/** The one place where a thrown error becomes words and an exit code. */
export function exitWithError(error: unknown, verbose: boolean): void {
  if (error instanceof CommanderError) {
    // Commander has printed the help or its own complaint.
    process.exitCode = error.exitCode === 0 ? ExitCode.ok : ExitCode.usage
    return
  }
  const failure = toFailure(error)
  if (failure.code === 'interrupted') note(tell(failure))
  else complain(failure)
  if (failure.code === 'internal' && !failure.hint && !verbose) note(`  ${say('report.unexpected')}`)
  for (let cause = error; verbose && cause instanceof Error; cause = cause.cause) note(cause.stack ?? cause.message)
  process.exitCode = exitCodeOf(failure)
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

export interface RunFlags {
  readonly threads?: number
  readonly memory?: number
  readonly scratch?: string
}

/** Makes a command one run, which Ctrl+C, SIGTERM and a closed terminal stop. A second one exits at once. */
export async function untilInterrupted<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  { threads, memory: memoryBytes, scratch: scratchDir }: RunFlags = {},
): Promise<Result> {
  const controller = new AbortController()
  let firstAt = 0
  const stop = (): void => {
    // npm passes on the Ctrl+C that the terminal also delivers, so one key press can arrive twice.
    if (firstAt && Date.now() - firstAt > 1000) process.exit(ExitCode.interrupted)
    firstAt ||= Date.now()
    controller.abort(interrupted())
  }
  for (const name of STOP_SIGNALS) process.on(name, stop)
  setProcessRun({ signal: controller.signal, threads, memoryBytes, scratchDir })
  try {
    return await inRun({}, () => work(controller.signal))
  } finally {
    if (!firstAt) for (const name of STOP_SIGNALS) process.off(name, stop)
  }
}
