// The library's options, as a pipeline file spells them.

import type { ReadOptions } from '../../tables/index.js'
import { READ_OPTIONS } from '../../tables/index.js'
import type { Read } from './pipeline-format.js'
import { snakeCase } from './pipeline-schema.js'

const READ_NAMES = Object.keys(READ_OPTIONS)

/** `read.header_row` for `headerRow`. */
export const readKeyOf = (option: string): string | undefined =>
  [...READ_NAMES, 'decimalMark', 'dateOrder'].includes(option) ? `read.${snakeCase(option)}` : undefined

const KEYS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    schema: 'schema_cast',
    types: 'schema_cast',
    convert: 'convert_type',
    gate: 'quality_gate',
    to: 'lakehouse_writer.dataset',
    replace: 'mode: replace',
    partitionBy: 'partition_by',
    headers: 'source.headers',
    from: 'source.postgres',
    table: 'source.table',
    query: 'source.query',
    mode: 'delta_writer.mode',
    key: 'delta_writer.key',
    deleteMissing: 'delete_missing',
    maxDeleteShare: 'max_delete',
    adopt: 'adopt: true',
  }),
)

/** Undefined for an option that belongs to the run, such as `force`. */
export const pipelineKeyOf = (option: string): string | undefined => readKeyOf(option) ?? KEYS.get(option)

export function readOptionsOf(read: Read, layout: ReadOptions['layout']): ReadOptions {
  const names = READ_NAMES.filter((name) => snakeCase(name) in read)
  return { ...Object.fromEntries(names.map((name) => [name, read[snakeCase(name)]])), layout }
}
