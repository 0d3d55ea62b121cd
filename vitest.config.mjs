import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'
import { BaseSequencer } from 'vitest/node'

/** These take far longer than their size suggests. Started last, one would run alone while the other cores wait. */
const SLOW = /(torture|windows|guide|released|odd-paths|plugins|queue|commit|page-\w+|delta-\w+)\.test\.ts$/

class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => Number(SLOW.test(moduleId))
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a))
  }
}

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // A process that goes from file to file keeps the package loaded and warm.
    isolate: false,
    // Tests spend much of their time waiting for the disk and for child processes.
    maxWorkers: availableParallelism() + 1,
    // A pool that shrinks ends processes that still have a file to run.
    minWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests load the built package as users do, with its worker threads and WebAssembly files.
    // The command's own modules keep the language that they were loaded in, so each file gets them anew.
    server: { deps: { external: [/\/(dist|lib(?!\/cli))\//] } },
  },
})
