// A pipeline while it is being edited: its text, its data and what is still wrong with it.
import { isRecord } from '../../platform/index.js'
import type { GateRule } from '../../tables/index.js'
import { editYaml } from './edit-yaml.js'
import { PipelineError, type PipelineMistake } from './pipeline-error.js'
import { asTyped, mistakesIn } from './pipeline-file.js'
import { type Pipeline, RULES_PATH } from './pipeline-format.js'
import { type Secrets, withoutSecrets } from './secrets.js'
import { YamlFile } from './yaml-file.js'

export type DraftData = Partial<Pipeline> & { readonly version?: number }

export interface Draft {
  readonly text: string
  /** Null where the text is not a YAML mapping. With mistakes, it may have any shape. */
  readonly pipeline: DraftData | null
  readonly mistakes: readonly PipelineMistake[]
  /** The passwords that were taken out, by the variables that stand for them. */
  readonly secrets: Secrets
}

function read(path: string, text: string): Omit<Draft, 'secrets'> {
  try {
    const yaml = new YamlFile(path, text)
    const data = yaml.data()
    const found = mistakesIn(data)
    const { mistakes } = yaml.error(found)
    if (!isRecord(data)) return { text, pipeline: null, mistakes }
    const gate = data.quality_gate as { rules: GateRule[] } | undefined
    if (gate && !found.some(({ path: [node] }) => node === 'quality_gate'))
      gate.rules = gate.rules.map((rule, at) => asTyped(rule, [...RULES_PATH, at], yaml))
    return { text, pipeline: JSON.parse(JSON.stringify(data)), mistakes }
  } catch (error) {
    if (error instanceof PipelineError) return { text, pipeline: null, mistakes: error.mistakes }
    throw error
  }
}

/** The text with the `wanted` data in place of its own, and with no password. */
export function draftOf(path: string, text: string, wanted?: DraftData): Draft {
  const given = read(path, text)
  const data = wanted ?? given.pipeline
  if (!data || (!given.pipeline && text.trim())) return { ...given, secrets: {} }
  const { source, secrets } = withoutSecrets(data.source)
  return { ...read(path, editYaml(text, JSON.parse(JSON.stringify({ ...data, source })))), secrets }
}
