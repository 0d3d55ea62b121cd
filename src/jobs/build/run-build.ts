import {
  checkStop,
  currentRun,
  inhibitSleep,
  inRun,
  LagoaError,
  msg,
  onStop,
  ProcessTrees,
} from '../../platform/index.js'
import type { BuildScope } from './build.js'
import type { BuildOptions, RoundOptions } from './options.js'
import type { BuildSummary } from './summary.js'
import { ProcessSupply } from './task-process.js'

/** Owns the processes of a build: however it ends, none is left. */
export function runBuild(scope: BuildScope, options: BuildOptions & RoundOptions): Promise<BuildSummary> {
  return inRun(options, async () => {
    const trees = new ProcessTrees()
    const allowSleep = options.allowSleep ? undefined : await inhibitSleep(trees, 'Building a lake')
    const unwatch = onStop(() => trees.killAll())
    try {
      checkStop()
      const supply = new ProcessSupply(trees)
      // The first child loads its code while this process loads the rest of its own.
      supply.startAhead()
      return await (await import('./build.js')).build(scope, options, trees, supply)
    } catch (cause) {
      if (!currentRun().signal?.aborted) throw cause
      const hint = options.force ? msg('lake.run-again') : msg('build.go-on')
      throw new LagoaError(msg('build.interrupted'), { code: 'interrupted', hint, cause })
    } finally {
      unwatch()
      allowSleep?.()
      await trees.close()
    }
  })
}
