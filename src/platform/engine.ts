import { requirePackage } from './package.js'

/**
 * Node 20 optimises lukewarm JavaScript, which on two cores costs a command more than it gains: a tenth of an audit.
 * So does waking threads to collect a small heap. Later engines have other flags.
 */
export const ENGINE_FLAGS: readonly string[] = process.versions.v8.startsWith('11.')
  ? ['--interrupt-budget=1000000', '--no-allocation-site-pretenuring', '--no-parallel-scavenge']
  : []

/** For a process whose only WebAssembly is the HTTP parser. Optimising that takes a fifth of a small download. */
export const DOWNLOAD_FLAGS: readonly string[] = ['--wasm-tiering-budget=2000000000']

/** Once a flag has changed, Node compiles each of its own modules that it has not loaded yet. */
export function setEngineFlags(flags: readonly string[]): void {
  for (const flag of flags) requirePackage('node:v8').setFlagsFromString(flag)
}

/** By then a short job has ended, and a long one has loaded its modules. */
const SHORT_JOB_MS = 100

export function tuneEngineIfLong(): void {
  setTimeout(setEngineFlags, SHORT_JOB_MS, ENGINE_FLAGS).unref()
}
