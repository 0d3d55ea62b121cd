import { inhibitSleep, LagoaError, msg, ProcessTrees } from '../../platform/index.js'
import type { BuildScope } from './build.js'
import type { BuildOptions } from './options.js'
import type { BuildSummary } from './summary.js'
import { ProcessSupply } from './task-process.js'

/** Owns the processes of a build: however it ends, none is left. */
export async function runBuild(scope: BuildScope, options: BuildOptions): Promise<BuildSummary> {
  const { signal } = options
  const trees = new ProcessTrees()
  const killAll = (): Promise<void> => trees.killAll()
  const allowSleep = options.allowSleep ? undefined : await inhibitSleep(trees, 'Building a lake')
  signal?.addEventListener('abort', killAll)
  try {
    signal?.throwIfAborted()
    const supply = new ProcessSupply(trees)
    // The first child loads its code while this process loads the rest of its own.
    supply.startAhead()
    return await (await import('./build.js')).build(scope, options, trees, supply)
  } catch (cause) {
    if (!signal?.aborted) throw cause
    throw new LagoaError(msg('build.interrupted'), {
      code: 'interrupted',
      hint: options.force ? msg('lake.run-again') : msg('build.go-on'),
      cause,
    })
  } finally {
    signal?.removeEventListener('abort', killAll)
    allowSleep?.()
    await trees.close()
  }
}
