// The conversion kernel, in AssemblyScript. src/columnar/kernel.ts is its only caller.
export { allocate, mark, release } from './arena'
export { greatest, greatestLength, least, leastLength, sawNaN } from './bounds'
export { appendDelimited, countByte, setDialect } from './delimited'
export { appendFixed } from './fixed-width'
export {
  beginChunk,
  castCell,
  codesPage,
  dictionaryPage,
  failedRows,
  failures,
  nulls,
  nullTokens,
  page,
  pageBytes,
  pageHasDeltas,
  pageValues,
  plainPage,
  valuesWithNul,
} from './pages'
export { createRule } from './rule'
export {
  appendBlock,
  appendValues,
  beginTable,
  block,
  blockRecords,
  cellLength,
  cellStart,
  columnAt,
  constantColumn,
  lines,
  rows,
  selectRows,
} from './table'
