// The door: all that other rooms may use of this one.

export { type Changes, changesOf } from './changes.js'
export { loadConfined } from './confined-pipeline.js'
export { type Draft, type DraftData, draftOf } from './draft.js'
export { PipelineError } from './pipeline-error.js'
export { pipelineKeyOf } from './pipeline-keys.js'
export { PREVIEW_NODES, previewPipeline } from './preview.js'
export { type PipelineReport, type Run, runLoaded } from './run-pipeline.js'
export { type Secrets, variablesIn } from './secrets.js'
export { findFiles } from './source-files.js'
export { readYamlText } from './yaml-file.js'
