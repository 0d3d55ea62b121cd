/**
 * Node 20 optimises lukewarm JavaScript, which on two cores costs a command more than it gains: a tenth of an audit.
 * Later engines have other flags.
 */
export const ENGINE_FLAGS: readonly string[] = process.versions.v8.startsWith('11.')
  ? ['--interrupt-budget=1000000']
  : []
