// Fixes the schema that stale inputs will be written with, from their headers and from the files that stay.

import type { Failure } from '../../platform/index.js'
import type { Column } from '../../tables/index.js'
import { Dataset } from '../dataset.js'
import { MEMBER_KEY_COLUMN } from '../footer-keys.js'
import { readHeaders } from '../inputs/open-input.js'
import type { Input } from '../plan.js'
import type { DatasetState } from '../state/dataset-state.js'
import { retypedColumns } from '../state/freshness.js'
import { type Header, type Holding, isForeign, type StoredFile } from '../state/stored-files.js'
import { loadSchema, SchemaBuilder } from './dataset-schema.js'
import type { Inference } from './infer-types.js'

export interface PlannedSchema {
  readonly schema: readonly Column[]
  /** Inputs that would have changed the type of a stored column, and have no right to. */
  readonly refused: ReadonlyMap<Input, Failure>
  readonly inference?: Inference
}

function stayingFiles(state: DatasetState, stale: readonly Input[]): StoredFile[] {
  const leaving = new Set(stale.flatMap((input) => state.heldOf(input)))
  const stays = (holding: Holding): boolean =>
    !leaving.has(holding) && (state.dataset.plan.shared || !isForeign(holding))
  return [...new Set(state.holdings.all.filter(stays).map(({ file }) => file))]
}

function schemaFor(state: DatasetState, stale: readonly Input[], headers: Iterable<Header>): Column[] {
  const { dataset, files } = state
  const staying = stayingFiles(state, stale)
  const builder = new SchemaBuilder(dataset)
  for (const column of (state.dataset.plan.narrow && loadSchema(dataset.dir)) || []) builder.require(column)
  // Columns outlive the files that brought them, so that queries keep working, until the dataset is forced anew.
  builder.mentionFiles(dataset.plan.reconvert ? staying : files)
  for (const header of headers) builder.requireHeader(header)
  for (const column of dataset.plan.constantColumns ?? []) builder.require(column)
  if (stale.some((input) => input.group !== undefined)) builder.require({ name: MEMBER_KEY_COLUMN, type: 'text' })
  builder.requireFiles(staying)
  return builder.build()
}

/** The columns whose stored type gives way to this header's, and not to the contract's. */
function retypedBy({ dataset, files }: DatasetState, header: Header, schema: readonly Column[]): Column[] {
  const undeclared = dataset.mapper.map(header).filter(({ declared }) => !declared)
  const types = new Map(undeclared.map(({ name, cast }) => [name, cast.type]))
  const retyped = [...new Set(files.map(({ columns }) => columns))].flatMap((stored) =>
    retypedColumns(stored, schema).filter(
      ({ name }) => types.has(name) && types.get(name) !== stored.find((column) => column.name === name)?.type,
    ),
  )
  return [...new Set(retyped)]
}

export async function planSchema(state: DatasetState, stale: readonly Input[]): Promise<PlannedSchema> {
  const headers = await readHeaders(state.dataset, stale)
  const schema = schemaFor(state, stale, headers.keys())
  if (state.dataset.plan.infersTypes) {
    const inference = new (await import('./infer-types.js')).Inference(state.dataset)
    await inference.read(
      [...headers].flatMap(([header, inputs]) => (state.dataset.mustInfer(header) ? [...inputs] : [])),
    )
    // An input that fails leaves its earlier rows.
    const staying = stayingFiles(
      state,
      stale.filter((input) => !inference.failures.has(input)),
    )
    return { schema: inference.applied(schema, staying), refused: inference.failures, inference }
  }
  const refused = new Map<Input, Failure>()
  for (const [header, inputs] of state.dataset.plan.narrow ? [] : headers) {
    const columns = retypedBy(state, header, schema)
    if (columns.length === 0) continue
    const { refusalsOfRetyping } = await import('./retyping.js')
    const retyping = { columns, inputs, staying: stayingFiles(state, stale) }
    const widened = new Dataset({ ...state.dataset.plan, schema })
    for (const refusal of await refusalsOfRetyping(widened, retyping)) refused.set(...refusal)
  }
  if (refused.size === 0) return { schema, refused }
  const isKept = (input: Input): boolean => !refused.has(input)
  const kept = [...headers].filter(([, inputs]) => [...inputs].some(isKept)).map(([header]) => header)
  return { schema: schemaFor(state, stale.filter(isKept), kept), refused }
}
