import { checkStop, currentRun, inhibitSleep, inRun, LagoaError, msg, onStop } from '../../platform/index.js'
import type { BuildScope } from './build.js'
import type { Earlier } from './earlier.js'
import type { BuildOptions, RoundOptions } from './options.js'
import { ProcessSupply } from './process-supply.js'
import type { BuildSummary } from './summary.js'

/** Owns the processes of a build: however it ends, none is left, unless a round hands them on to the next. */
export function runBuild(scope: BuildScope, options: BuildOptions & RoundOptions): Promise<BuildSummary> {
  return inRun(options, async () => {
    const supply = options.earlier?.takeSupply() ?? new ProcessSupply()
    const { trees } = supply
    let heir: Earlier | undefined
    const allowSleep = options.allowSleep ? undefined : await inhibitSleep(trees, 'Building a lake')
    const unwatch = onStop(() => trees.killAll())
    try {
      checkStop()
      // The first child loads its code while this process loads the rest of its own.
      supply.startAhead()
      const summary = await (await import('./build.js')).build(scope, options, supply)
      heir = options.awaited && options.earlier
      return summary
    } catch (cause) {
      if (!currentRun().signal?.aborted) throw cause
      const hint = options.force ? msg('lake.run-again') : msg('build.go-on')
      throw new LagoaError(msg('build.interrupted'), { code: 'interrupted', hint, cause })
    } finally {
      unwatch()
      allowSleep?.()
      await (heir ? heir.keepSupply(supply) : trees.close())
    }
  })
}
