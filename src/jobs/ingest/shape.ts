// A dataset's settings, as its writer takes them.

import type { Update } from '../../lake/index.js'
import { type GateRule, SAMPLE_BYTES } from '../../tables/index.js'
import { contractOf } from './dataset-columns.js'
import { TABLE_COLUMN } from './hints.js'
import type { IngestOptions } from './options.js'
import type { IngestSettings } from './settings-types.js'

export function shapeOf(
  datasetId: string,
  { columns, partition_by: keys, table_column }: IngestSettings,
  { gate = [], dryRun, sample }: IngestOptions,
): Omit<Update, 'sourceId' | 'datasetId' | 'inputs' | 'lakeDir'> {
  const required = columns
    .filter(({ nullable }) => nullable === false)
    .map(({ name }): GateRule => ({ rule: 'not_null', column: name, action: 'reject' }))
  // The user's come first, so that a mistake names a rule by its place in their list.
  const rules = [...gate, ...required]
  const inferred = columns.filter(({ name, inferred }) => inferred && !keys.some(({ column }) => column === name))
  return {
    partitionTypes: Object.fromEntries(keys.map(({ key, type }) => [key, type])),
    partitionSource: keys.length > 0 ? 'rows' : undefined,
    derivedKeys: Object.fromEntries(
      keys.filter(({ key, column }) => key !== column).map(({ key, column }) => [key, column]),
    ),
    constantColumns: table_column ? [{ name: TABLE_COLUMN, type: 'text' }] : undefined,
    contract: contractOf(datasetId, columns),
    // A dry run's lake lacks the files that the types also follow from.
    inferredColumns: dryRun ? undefined : inferred.map(({ name }) => name),
    ...{ read: { dropEmptyRows: true }, gate: rules.length > 0 ? rules : undefined, splitMembers: table_column },
    ...(sample && { rowGroupBytes: SAMPLE_BYTES }),
  }
}
