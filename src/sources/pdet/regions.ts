/** RAIS came by state until 2017, and since then by these groups of states. `ni` is "not identified". */
export const REGIONS: ReadonlyMap<string, readonly string[]> = new Map([
  ['centrooeste', ['df', 'go', 'ms', 'mt']],
  ['mgesrj', ['es', 'mg', 'rj']],
  ['ni', []],
  ['nordeste', ['al', 'ba', 'ce', 'ma', 'pb', 'pe', 'pi', 'rn', 'se']],
  ['norte', ['ac', 'am', 'ap', 'pa', 'ro', 'rr', 'to']],
  ['sul', ['pr', 'rs', 'sc']],
])

/** How the ministry spells the file of workers whose state is unknown. */
export const UNKNOWN_STATE = /^ignoran?dos?$/
