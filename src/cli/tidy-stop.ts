import { type IngestOptions, TidyStop } from '../jobs/ingest/index.js'
import { ExitCode, STOP_SIGNALS } from './exit.js'
import { say } from './language.js'
import { note } from './output.js'

/** From now on, Ctrl+C, SIGTERM and a closed terminal remove this process's temporary files and exit. Give the ingest what this returns. */
export function tidyOnStop(lakeDir?: string, scratchDir?: string): IngestOptions['onProgress'] {
  const end = (): void => {
    note(say('run.interrupted'))
    process.exit(ExitCode.interrupted)
  }
  const { stop, onProgress } = new TidyStop(end, lakeDir, scratchDir)
  for (const name of STOP_SIGNALS) process.on(name, stop)
  return onProgress
}
