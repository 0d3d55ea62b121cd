import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // A process that goes from file to file keeps the package loaded and warm.
    isolate: false,
    // Tests spend much of their time waiting for the disk and for child processes.
    maxWorkers: availableParallelism() + 1,
    // A pool that shrinks ends processes that still have a file to run.
    minWorkers: availableParallelism() + 1,
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests load the built package as users do, with its worker threads and WebAssembly files.
    // The command's own modules keep the language that they were loaded in, so each file gets them anew.
    server: { deps: { external: [/\/(dist|lib(?!\/cli))\//] } },
  },
})
