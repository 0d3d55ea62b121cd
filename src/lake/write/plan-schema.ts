// Fixes the schema that stale inputs will be written with, from their headers and from the files that stay.
import type { Column } from '../../columnar/types.js'
import type { Failure } from '../../platform/errors.js'
import { MEMBER_KEY_COLUMN } from '../footer-keys.js'
import type { PlannedInput } from '../plan.js'
import { loadSchema, SchemaBuilder } from './dataset-schema.js'
import type { DatasetRequest } from './dataset-work.js'
import { retypedColumns } from './freshness.js'
import { readHeaders } from './open-input.js'
import type { Header, StoredFile } from './stored-files.js'
import type { Survey } from './survey.js'

export interface PlannedSchema {
  readonly schema: readonly Column[]
  /** Inputs that would have changed the type of a stored column, and have no right to. */
  readonly refused: ReadonlyMap<PlannedInput, Failure>
}

function stayingFiles(survey: Survey, stale: readonly PlannedInput[]): StoredFile[] {
  const leaving = new Set(stale.flatMap((input) => survey.heldOf(input)))
  return [...new Set(survey.holdings.all.filter((holding) => !leaving.has(holding)).map(({ file }) => file))]
}

function schemaFor(
  survey: Survey,
  request: DatasetRequest,
  stale: readonly PlannedInput[],
  headers: Iterable<Header>,
): Column[] {
  const { blueprint, holdings } = survey
  const staying = stayingFiles(survey, stale)
  const builder = new SchemaBuilder(blueprint)
  for (const column of (request.narrow && loadSchema(blueprint.dir)) || []) builder.require(column)
  // Columns outlive the files that brought them, so that queries keep working, until the dataset is forced anew.
  builder.mentionFiles(request.force ? staying : holdings.files)
  for (const header of headers) builder.requireHeader(header)
  for (const column of blueprint.plan.constantColumns ?? []) builder.require(column)
  if (stale.some((input) => input.group !== undefined)) builder.require({ name: MEMBER_KEY_COLUMN, type: 'text' })
  builder.requireFiles(staying)
  return builder.build()
}

/** The columns whose stored type gives way to this header's, and not to the contract's. */
function retypedBy({ blueprint, holdings }: Survey, header: Header, schema: readonly Column[]): Column[] {
  const undeclared = blueprint.mapper.map(header).filter(({ declared }) => !declared)
  const types = new Map(undeclared.map(({ name, cast }) => [name, cast.type]))
  const retyped = [...new Set(holdings.files.map(({ columns }) => columns))].flatMap((stored) =>
    retypedColumns(stored, schema).filter(
      ({ name }) => types.has(name) && types.get(name) !== stored.find((column) => column.name === name)?.type,
    ),
  )
  return [...new Set(retyped)]
}

export async function planSchema(
  survey: Survey,
  request: DatasetRequest,
  stale: readonly PlannedInput[],
): Promise<PlannedSchema> {
  const headers = await readHeaders(survey.blueprint, stale, request.scratchDir)
  const schema = schemaFor(survey, request, stale, headers.keys())
  const refused = new Map<PlannedInput, Failure>()
  for (const [header, inputs] of request.narrow ? [] : headers) {
    const columns = retypedBy(survey, header, schema)
    if (columns.length === 0) continue
    const { refusalsOfRetyping } = await import('./retyping.js')
    const staying = stayingFiles(survey, stale)
    for (const refusal of await refusalsOfRetyping(
      survey.blueprint,
      { ...request, schema },
      { columns, inputs, staying },
    ))
      refused.set(...refusal)
  }
  if (refused.size === 0) return { schema, refused }
  const isKept = (input: PlannedInput): boolean => !refused.has(input)
  const kept = [...headers].filter(([, inputs]) => [...inputs].some(isKept)).map(([header]) => header)
  return { schema: schemaFor(survey, request, stale.filter(isKept), kept), refused }
}
