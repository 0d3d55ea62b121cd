// The door: all that other rooms may use of this one.

export { type Changes, changesOf } from './changes.js'
export { loadConfined } from './confined-pipeline.js'
export { type Draft, type DraftData, draftOf } from './draft.js'
export { PipelineError } from './pipeline-error.js'
export { loadPipeline, type PipelineFile } from './pipeline-file.js'
export { pipelineKeyOf } from './pipeline-keys.js'
export { PREVIEW_NODES, previewPipeline } from './preview.js'
export { type PipelineReport, type Run, runLoaded, targetDirOf } from './run-pipeline.js'
export { type Secrets, variablesIn } from './secrets.js'
export { findFiles } from './source-files.js'
export { type Environment, Variables } from './variables.js'
export { readYamlText, YamlFile } from './yaml-file.js'
