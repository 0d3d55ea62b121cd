import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { removeDroppedTables, type SourcePlans } from '../lake/write/dropped-tables.js'
import { blankResult, type TaskResult, taskName } from './summary.js'

/** Removes the tables that new revisions of archives no longer have, and adds that to the tasks' results. */
export async function sweepDroppedTables(
  sources: readonly SourcePlans[],
  settings: { readonly lakeDir: string; readonly scratchDir: string },
  results: TaskResult[],
): Promise<void> {
  for (const source of sources) {
    for (const swept of await removeDroppedTables(source, settings)) {
      // The Python tools' list of the source's Parquets is no longer true.
      rmSync(join(settings.lakeDir, source.sourceId, '_build.json'), { force: true })
      const at = results.findIndex((result) => taskName(result) === taskName(swept))
      const result = results[at] ?? blankResult(swept, 'ok')
      results[at < 0 ? results.length : at] = {
        ...result,
        status: swept.failures.length > 0 ? 'failed' : result.status,
        errors: result.errors + swept.failures.length,
        failures: [...result.failures, ...swept.failures],
        removed: [...result.removed, ...swept.removed],
      }
    }
  }
}
