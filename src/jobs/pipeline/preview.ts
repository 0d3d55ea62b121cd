// Runs a sample of a pipeline's rows as far as one of its nodes, and writes nothing.
import { LagoaError } from '../../platform/index.js'
import type { IngestedDataset } from '../ingest/index.js'
import { loadConfined } from './confined-pipeline.js'
import { type DraftData, draftOf } from './draft.js'
import { PipelineError } from './pipeline-error.js'
import { type Run, runLoaded } from './run-pipeline.js'

/** At `source`, the types are those that the sample suggests. */
export const PREVIEW_NODES = ['source', 'cast', 'gate'] as const
export type PreviewNode = (typeof PREVIEW_NODES)[number]

/** Later nodes may be unfinished, so they are left out. */
function upTo({ source, schema_cast, convert_type, quality_gate }: DraftData, node: PreviewNode): DraftData {
  // The number of rows in a sample says nothing.
  const rules = quality_gate?.rules.filter(({ rule }) => rule !== 'row_count') ?? []
  return {
    ...{ version: 1, source },
    ...(node !== 'source' && { schema_cast, convert_type }),
    ...(node === 'gate' && rules.length > 0 && { quality_gate: { rules } }),
    lakehouse_writer: { layer: 'sample', dataset: 'sample', mode: 'replace' },
  }
}

export async function previewPipeline(
  path: string,
  pipeline: DraftData,
  node: PreviewNode,
  run: Run & { readonly confinedTo: readonly string[] },
): Promise<readonly IngestedDataset[]> {
  const { text, secrets } = draftOf(path, '', upTo(pipeline, node))
  try {
    const file = await loadConfined(path, text, run)
    return (await runLoaded(file, { ...run, env: { ...run.env, ...secrets }, sample: true })).datasets
  } catch (error) {
    // Its lines are those of a text that nobody sees.
    const [mistake] = error instanceof PipelineError ? error.mistakes : []
    throw mistake ? new LagoaError(mistake, { code: 'usage', hint: mistake.hintMessage }) : error
  }
}
