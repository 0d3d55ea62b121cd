// The door: all that other rooms may use of this one.

export { type DownloadOptions, download, publishedOf, type StepState, sizeDownload } from './download.js'
export type { Choice } from './plan.js'
export { lackedReferences } from './references.js'
