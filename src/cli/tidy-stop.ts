import type { IngestOptions } from '../pipeline/ingest-options.js'
import { TidyStop } from '../pipeline/tidy-stop.js'
import { ExitCode } from './exit.js'
import { note } from './output.js'

/** From now on, Ctrl+C and SIGTERM remove this process's temporary files and exit. Give the ingest what this returns. */
export function tidyOnStop(lakeDir?: string, scratchDir?: string): IngestOptions['onProgress'] {
  const end = (): void => {
    note('Interrupted.')
    process.exit(ExitCode.interrupted)
  }
  const { stop, onProgress } = new TidyStop(end, lakeDir, scratchDir)
  process.on('SIGINT', stop).on('SIGTERM', stop)
  return onProgress
}
