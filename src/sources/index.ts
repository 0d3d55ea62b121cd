// The door: all that other rooms may use of this one.

export { BUILT_IN, WITHOUT_CONVERTER } from './built-in.js'
export { keysOfInput, leaveCombinedAlone } from './combined-datasets.js'
export { type IgnoreReason, type Inventory, type LakeConverter, publisherId } from './converter.js'
export { byScope, type Claim, clash, type ExtentOf, holdsAnyOf, mayClash, missingParts, type Part } from './extents.js'
export { parseJson } from './json-reply.js'
export { refuseHeldRows } from './lake-overlaps.js'
export type { ConvertCall } from './plugins/child.js'
export type { Declaration } from './plugins/declaration.js'
export { lakeSourceIds, listSources, loadCatalog, loadLakeConverter, pluginOf, type SourceEntry } from './registry.js'
export { formatName, parseName, type ValuesName } from './sidra/names.js'
export { STATES } from './states.js'
