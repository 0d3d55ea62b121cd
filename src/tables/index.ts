// The door: all that other rooms may use of this one.

export { boundsIn, type Chunk, countValues, isCountable } from './columnar/chunk-values.js'
export * from './columnar/footer-reader.js'
export { MAGIC } from './columnar/footer-writer.js'
export { normalizeHeader } from './columnar/names.js'
export { physicalLayout, type StoredColumn } from './columnar/parquet-schema.js'
export type { ChunkMeta, ChunkStatistics, EncodedRowGroup } from './columnar/parquet-types.js'
export { type Checkpoint, ParquetWriter } from './columnar/parquet-writer.js'
export { plainRowGroup } from './columnar/plain-rows.js'
export { RowGroupBuilder } from './columnar/row-group-builder.js'
export type { StoredChunk, StoredRowGroup } from './columnar/stored-chunk.js'
export { ThriftReader } from './columnar/thrift.js'
export { isUntidySql } from './columnar/tidy-text.js'
export { type Column, type ColumnType, decimalParts, MAX_PRECISION, parseColumnType } from './columnar/types.js'
export { decompressFrame, ZSTD_LEVEL, zstdCodec } from './columnar/zstd.js'
export * from './convert/convert-tables.js'
export { type EncodedGroup, encodeBlock } from './convert/encode-block.js'
export { type Destination, planTable, type TablePlan } from './convert/encode-plan.js'
export { EncoderPool, SMALL_BLOCKS_AT_ONCE } from './convert/encoder-pool.js'
export { type Gate, KeyCursor, KeySet } from './convert/gate-keys.js'
export type { BlockProfile } from './convert/profile-block.js'
export { type Reject, type RowCounts, shownDrops, type Warning } from './convert/report.js'
export type { TableHints } from './convert/table-hints.js'
export { Tally } from './convert/tally.js'
export { ByteStream } from './formats/byte-stream.js'
export type { Cell, SourceRow } from './formats/cells.js'
export { cellText } from './formats/cells.js'
export { isNonData } from './formats/containers/junk.js'
export type { MemberSizes } from './formats/containers/member.js'
export { unpack } from './formats/containers/unpack.js'
export { dbcBytes, dbfBytes, type GeneratedField } from './formats/dbf/generate.js'
export { readDbfRecordCount } from './formats/dbf/header.js'
export { WrongEncoding } from './formats/encoding.js'
export { firstBlocks, SAMPLE_BYTES } from './formats/first-blocks.js'
export { endOf, type FixedField } from './formats/fixed/layout.js'
export { parseLayout, readLayout } from './formats/fixed/read-layout.js'
export {
  BBOX_COLUMNS,
  GEO_KEY,
  GEOMETRY_COLUMN,
  geoParquetValues,
  isLakeGeoValue,
  QUERY_CRS,
} from './formats/geo/geoparquet.js'
export { shpBeside } from './formats/geo/shapefile/names.js'
export { siblingDigests } from './formats/geo/shapefile/siblings.js'
export { wrongWidth } from './formats/load-report.js'
export { type OpenedTable, type OpenOptions, openTables } from './formats/open-tables.js'
export * from './formats/read-options.js'
export { filledIn, isSymbol, isValue, plainUnit } from './formats/report/cells.js'
export { type Frame, frameOf, isLone } from './formats/report/frame.js'
export { isCountry } from './formats/report/places.js'
export { summariesAmong } from './formats/report/repeats.js'
export { reshaped } from './formats/report/reshape.js'
export { isStatisticLabel } from './formats/report/statistics.js'
export { type Report, surveyTables } from './formats/report/survey.js'
export { mayBeTotalLabel } from './formats/report/total-labels.js'
export { isKeyName } from './formats/report/total-signs.js'
export { MOST_GROUPED_CELLS } from './formats/report/totals.js'
export { rowTable } from './formats/row-table.js'
export { withWorkbook } from './formats/sheets/loose-workbook.js'
export {
  columnLetters,
  isFilled,
  MAX_SHEET_COLUMNS,
  type SheetCell,
  type SheetRow,
  shownText,
} from './formats/sheets/workbook.js'
export {
  type Block,
  type BlockSupply,
  type Detected,
  type Doubt,
  type Grid,
  type SourceColumn,
  separatorOf,
  type Table,
} from './formats/table.js'
export { type Category, type CodeList, type CodeRange, parseCnv, shortCode } from './formats/tabwin/cnv.js'
export { type Def, type DefVariable, parseDef } from './formats/tabwin/def.js'
export { parseLookup } from './formats/tabwin/lookup.js'
export { ColumnMapper, type MappedColumn, TEXT_SUFFIX } from './schema/column-mapper.js'
export { COLUMNS } from './schema/column-schema.js'
export type { CastRule, ColumnPattern, Contract, Field } from './schema/contract.js'
export { DataContract } from './schema/data-contract.js'
export type { GateRule } from './schema/gate.js'
export { bindGate, type GateChecks } from './schema/gate-checks.js'
export { checkGate, GateMistake } from './schema/gate-rules.js'
export { GATE } from './schema/gate-schema.js'
export { areFloats, digitCodesIn, isNamedForCodes } from './schema/infer/codes.js'
export * from './schema/infer/column.js'
export * from './schema/infer/dates.js'
export { looksGrouped, type Mark, type NumberReading, readNumbers } from './schema/infer/numbers.js'
export { type ColumnProfile, countOf, EMPTY_PROFILE, mergeProfiles, type Shape } from './schema/infer/profile.js'
export * from './schema/infer/readings.js'
export * from './schema/infer/respell.js'
export * from './schema/infer/traits.js'
export type { SchemaColumn, TableSchema } from './schema/table-schema.js'
export { columnOfType, fieldOf, parseTableSchema, storedTypeOf } from './schema/user-contract.js'
export { widen } from './schema/widen.js'
export { type BatchSize, exactCast, queryBatches, sqlTypeOf } from './sql/batches.js'
export { exactValues, type QueryValue } from './sql/exact-values.js'
export { inexactValueOf, raiseInexact } from './sql/inexact-value.js'
export { arrayLiteral, type Postgres, withPostgres } from './sql/postgres.js'
export { postgresAddress } from './sql/postgres-address.js'
export { escapeGlob, quoteGlobFreePath, quoteIdentifier, quoteLiteral } from './sql/quote.js'
export { SqlSession } from './sql/session.js'
export { parametersIn, splitStatements, type Token, tokensOf } from './sql/statements.js'
