// The door: all that other rooms may use of this one.

export { boundsIn, type Chunk, countValues, isCountable } from './columnar/chunk-values.js'
export {
  checkedRowGroups,
  type Footer,
  type ParquetBytes,
  parseFooter,
  readFooter,
  withParquetBytes,
} from './columnar/footer-reader.js'
export { MAGIC } from './columnar/footer-writer.js'
export { physicalLayout, type StoredColumn } from './columnar/parquet-schema.js'
export type { ChunkMeta, ChunkStatistics, EncodedRowGroup } from './columnar/parquet-types.js'
export { type Checkpoint, ParquetWriter } from './columnar/parquet-writer.js'
export { plainRowGroup } from './columnar/plain-rows.js'
export { RowGroupBuilder } from './columnar/row-group-builder.js'
export type { StoredChunk, StoredRowGroup } from './columnar/stored-chunk.js'
export { ThriftReader } from './columnar/thrift.js'
export { type Column, type ColumnType, decimalParts, MAX_PRECISION, parseColumnType } from './columnar/types.js'
export { decompressFrame, ZSTD_LEVEL } from './columnar/zstd.js'
export {
  type Conversion,
  type ConversionRequest,
  type ConvertedTable,
  convertTables,
  type RowGroupSink,
} from './convert/convert-tables.js'
export { type EncodedGroup, encodeBlock } from './convert/encode-block.js'
export { type Destination, planTable, type TablePlan } from './convert/encode-plan.js'
export { EncoderPool } from './convert/encoder-pool.js'
export { type Gate, KeyCursor, KeySet } from './convert/gate-keys.js'
export type { BlockProfile } from './convert/profile-block.js'
export type { Reject, RowCounts, Warning } from './convert/report.js'
export type { TableHints } from './convert/table-hints.js'
export { Tally } from './convert/tally.js'
export { ByteStream } from './formats/byte-stream.js'
export { isNonData } from './formats/containers/junk.js'
export type { MemberSizes } from './formats/containers/member.js'
export { unpack } from './formats/containers/unpack.js'
export { dbcBytes, dbfBytes, type GeneratedField } from './formats/dbf/generate.js'
export { readDbfRecordCount } from './formats/dbf/header.js'
export { WrongEncoding } from './formats/encoding.js'
export { firstBlocks, SAMPLE_BYTES } from './formats/first-blocks.js'
export { readLayout } from './formats/fixed/read-layout.js'
export { BBOX_COLUMNS, GEO_KEY, GEOMETRY_COLUMN, isLakeGeoValue } from './formats/geo/geoparquet.js'
export { shpBeside } from './formats/geo/shapefile/names.js'
export { siblingDigests } from './formats/geo/shapefile/siblings.js'
export { type OpenedTable, type OpenOptions, openTables } from './formats/open-tables.js'
export { checkReadOptions, type Encoding, FORMATS, type ReadOptions } from './formats/read-options.js'
export { type Cell, rowTable, type SourceRow } from './formats/row-table.js'
export { withWorkbook } from './formats/sheets/loose-workbook.js'
export {
  columnLetters,
  isFilled,
  MAX_SHEET_COLUMNS,
  type SheetCell,
  type SheetRow,
  shownText,
} from './formats/sheets/workbook.js'
export type { Block, BlockSupply, Detected, Doubt, SourceColumn, Table } from './formats/table.js'
export { ColumnMapper, type MappedColumn } from './schema/column-mapper.js'
export { COLUMNS } from './schema/column-schema.js'
export type { CastRule, ColumnPattern, Contract, Field } from './schema/contract.js'
export { DataContract } from './schema/data-contract.js'
export type { GateRule } from './schema/gate.js'
export { bindGate, type GateChecks } from './schema/gate-checks.js'
export { checkGate, GateMistake } from './schema/gate-rules.js'
export { GATE } from './schema/gate-schema.js'
export {
  ambiguityOf,
  type Conventions,
  decimalFor,
  type Evidence,
  inferType,
  readingsOf,
  serialDateOf,
} from './schema/infer/column.js'
export { type DateOrder, type DateReading, farShortYear, looksSwapped, readDates } from './schema/infer/dates.js'
export { type Mark, type NumberReading, readNumbers } from './schema/infer/numbers.js'
export { type ColumnProfile, countOf, EMPTY_PROFILE, mergeProfiles } from './schema/infer/profile.js'
export { normalizeHeader } from './schema/names.js'
export type { SchemaColumn, TableSchema } from './schema/table-schema.js'
export { columnOfType, fieldOf, parseTableSchema, storedTypeOf } from './schema/user-contract.js'
export { widen } from './schema/widen.js'
export { type BatchSize, exactCast, queryBatches, sqlTypeOf } from './sql/batches.js'
export { exactValues, type QueryValue } from './sql/exact-values.js'
export { inexactValueOf, raiseInexact } from './sql/inexact-value.js'
export { arrayLiteral, type Postgres, postgresConfig, withPostgres } from './sql/postgres.js'
export { escapeGlob, quoteGlobFreePath, quoteIdentifier, quoteLiteral } from './sql/quote.js'
export { SqlSession } from './sql/session.js'
export { splitStatements } from './sql/statements.js'
