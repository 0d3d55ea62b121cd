export { DatasetDescriptor, type DescriptorFields } from './lake/descriptor.js'
export {
  CANONICAL_PARTITION_TYPES,
  datasetLock,
  HIVE_DEFAULT_PARTITION,
  lakeRoot,
  type PartitionType,
} from './lake/layout.js'
export { duckdbViewSql } from './lake/views.js'
export { type ErrorCode, LagoaError } from './platform/errors.js'
export { buildStampedFilename, compositeFileKey, fileKey, formatPartitionToken, stampFilename } from './raw/names.js'
