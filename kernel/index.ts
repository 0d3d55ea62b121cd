// The conversion kernel, in AssemblyScript. src/tables/columnar/kernel.ts is its only caller.
export { allocate, mark, release } from './arena'
export { addToBloom } from './bloom'
export { addHeaderName, appendDelimited, mayBeDropped, setDialect } from './delimited'
export { appendFixed } from './fixed-width'
export { beginChunk, castCell, chunkState, codesPage, dictionaryPage, page, plainPage } from './pages'
export { createRule } from './rule'
export { nextTotalLabel, profileColumn } from './shapes'
export {
  appendBlock,
  appendValues,
  beginTable,
  block,
  cellLength,
  cellStart,
  columnAt,
  constantColumn,
  dictionaryCodes,
  lines,
  rows,
  selectRows,
} from './table'
