// Reads a pipeline file, and the schema file that it names, and refuses whatever is wrong before any data is touched.
import { existsSync } from 'node:fs'
import { dirname, isAbsolute, join } from 'node:path'
import { toFailure } from '../../platform/errors.js'
import { isRecord, type Mistake, type Path, spellPath } from '../../platform/shape.js'
import type { GateRule } from '../../tables/schema/gate.js'
import { gateMistakes } from '../../tables/schema/gate-rules.js'
import type { TableSchema } from '../../tables/schema/table-schema.js'
import { parseTableSchema } from '../../tables/schema/user-contract.js'
import { COLUMNS_SHAPE, PIPELINE_SHAPE, type Pipeline, RULES_PATH, VERSION_SHAPE } from './pipeline-format.js'
import { YamlFile } from './yaml-file.js'

export interface PipelineFile {
  readonly yaml: YamlFile
  readonly pipeline: Pipeline
  readonly schema: TableSchema | undefined
  readonly schemaPath: string | undefined
  readonly gate: readonly GateRule[]
}

/** Asks ingest's own check, of each column alone and then of longer and longer starts, to learn where the fault is. */
function columnMistakes(columns: readonly unknown[], path: Path): Mistake[] {
  const faultOf = (some: readonly unknown[], index: number): Mistake[] => {
    try {
      parseTableSchema(some, spellPath(path))
      return []
    } catch (error) {
      const { message, hint } = toFailure(error)
      return [{ path: [...path, index], message, hint }]
    }
  }
  if (faultOf(columns, 0).length === 0) return []
  const alone = columns.flatMap((column, index) => faultOf([column], index))
  if (alone.length > 0) return alone
  return faultOf(
    columns,
    columns.findIndex((_, index) => faultOf(columns.slice(0, index + 1), index).length > 0),
  )
}

/** Takes whatever `ingest --schema` does: the columns may stand alone, or beside what `schema infer` detected. */
function loadSchema(path: string): TableSchema {
  const yaml = new YamlFile(path)
  const data = yaml.data()
  const [columns, at] = isRecord(data) ? [data.columns, ['columns']] : [data, []]
  if (!Array.isArray(columns) || columns.length === 0) throw yaml.error(COLUMNS_SHAPE.check(columns, at))
  const mistakes = columnMistakes(columns, at)
  if (mistakes.length > 0) throw yaml.error(mistakes)
  return { columns }
}

/** YAML would read the code `01` as 1, and round a long decimal. */
export function asTyped(rule: GateRule, path: Path, yaml: YamlFile): GateRule {
  const typed = <Value>(value: Value, ...steps: Path): Value | string =>
    (typeof value === 'number' && yaml.spelling([...path, ...steps])) || value
  if (rule.rule === 'allowed') return { ...rule, values: rule.values.map((value, at) => typed(value, 'values', at)) }
  return rule.rule === 'range' ? { ...rule, min: typed(rule.min, 'min'), max: typed(rule.max, 'max') } : rule
}

export function mistakesIn(data: unknown): Mistake[] {
  if (!isRecord(data)) return PIPELINE_SHAPE.check(data, [])
  // The rest of a later version's file would only give false complaints.
  if (typeof data.version === 'number' && data.version > 1) return VERSION_SHAPE.check(data.version, ['version'])
  const found = PIPELINE_SHAPE.check(data, [])
  const isSound = (key: string): boolean => isRecord(data[key]) && !found.some(({ path }) => path[0] === key)
  const { quality_gate: gate } = data as unknown as Pipeline
  const casts = ['schema_cast', 'convert_type'].filter(isSound)
  return [
    ...found,
    ...(isSound('quality_gate') ? gateMistakes(gate?.rules, RULES_PATH) : []),
    ...casts.flatMap((key) => {
      const { columns } = data[key] as Partial<TableSchema>
      return columns ? columnMistakes(columns, [key, 'columns']) : []
    }),
  ]
}

/** `admit` sees the pipeline before any file that it names is opened. */
export function loadPipeline(path: string, text?: string, admit?: (pipeline: Pipeline) => void): PipelineFile {
  const yaml = new YamlFile(path, text)
  const data = yaml.data()
  const mistakes = mistakesIn(data)
  if (mistakes.length > 0) throw yaml.error(mistakes)
  const pipeline = data as Pipeline
  admit?.(pipeline)
  const gate = pipeline.quality_gate?.rules.map((rule, index) => asTyped(rule, [...RULES_PATH, index], yaml)) ?? []
  const cast = pipeline.schema_cast
  if (!cast || 'columns' in cast) return { yaml, pipeline, gate, schema: cast, schemaPath: undefined }
  const schemaPath = isAbsolute(cast.file) ? cast.file : join(dirname(path), cast.file)
  if (existsSync(schemaPath)) return { yaml, pipeline, gate, schema: loadSchema(schemaPath), schemaPath }
  const hint = 'Make one with: lagoa schema infer FILE --json'
  throw yaml.error([{ path: ['schema_cast', 'file'], message: `there is no file at ${schemaPath}`, hint }])
}
