// Reads a pipeline file, and the schema file that it names, and refuses whatever is wrong before any data is touched.
import { existsSync } from 'node:fs'
import { dirname, isAbsolute, join } from 'node:path'
import { isRecord, type Mistake, mistakeAt, mistakesOf, msg, type Path } from '../../platform/index.js'
import { COLUMNS, type GateRule, type TableSchema } from '../../tables/index.js'
import { type Pipeline, RULES_PATH } from './pipeline-format.js'
import { PIPELINE, VERSION } from './pipeline-schema.js'
import { YamlFile } from './yaml-file.js'

export interface PipelineFile {
  readonly yaml: YamlFile
  readonly pipeline: Pipeline
  readonly schema: TableSchema | undefined
  readonly schemaPath: string | undefined
  readonly gate: readonly GateRule[]
}

/** Takes whatever `ingest --schema` does: the columns may stand alone, or beside what `schema infer` detected. */
function loadSchema(path: string): TableSchema {
  const yaml = new YamlFile(path)
  const data = yaml.data()
  const [columns, at] = isRecord(data) ? [data.columns, ['columns']] : [data, []]
  const mistakes = mistakesOf(COLUMNS, columns, at)
  if (mistakes.length > 0) throw yaml.error(mistakes)
  return { columns } as TableSchema
}

/** YAML would read the code `01` as 1, and round a long decimal. */
export function asTyped(rule: GateRule, path: Path, yaml: YamlFile): GateRule {
  const typed = <Value>(value: Value, ...steps: Path): Value | string =>
    (typeof value === 'number' && yaml.spelling([...path, ...steps])) || value
  if (rule.rule === 'allowed') return { ...rule, values: rule.values.map((value, at) => typed(value, 'values', at)) }
  return rule.rule === 'range' ? { ...rule, min: typed(rule.min, 'min'), max: typed(rule.max, 'max') } : rule
}

export function mistakesIn(data: unknown): Mistake[] {
  // The rest of a later version's file would only give false complaints.
  const isLater = isRecord(data) && typeof data.version === 'number' && data.version > 1
  return isLater ? mistakesOf(VERSION, data.version, ['version']) : mistakesOf(PIPELINE, data)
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
  const absent = msg('pipeline.no-schema-file', { path: schemaPath })
  throw yaml.error([mistakeAt(['schema_cast', 'file'], absent, msg('pipeline.make-schema'))])
}
