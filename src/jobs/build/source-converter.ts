import type { Message } from '../../platform/index.js'
import { convertSource } from './build-lake.js'
import type { ConvertOptions } from './options.js'
import { findSourceFolder } from './source-folders.js'
import type { BuildSummary } from './summary.js'

/** A source's converter as the library offers it. How it sorts and plans its files stays private. */
export interface SourceConverter {
  readonly sourceId: string
  readonly description: string
  readonly descriptionMessage?: Message
  /** The publisher's datasets. One that holds different tables becomes several, each named `<id>-<table>`. */
  readonly datasetIds: readonly string[]
  /** `convertSource`, with the arguments in the standard's order. */
  convert(inputDir: string, lakeDir?: string, options?: Omit<ConvertOptions, 'lakeDir'>): Promise<BuildSummary>
}

/** Undefined if the source has no converter. */
export async function loadLakeConverter(sourceId: string): Promise<SourceConverter | undefined> {
  const converter = (await findSourceFolder(sourceId, ''))?.converter
  if (!converter) return undefined
  return {
    sourceId,
    description: converter.description,
    descriptionMessage: converter.descriptionMessage,
    datasetIds: converter.datasetIds,
    convert: (inputDir, lakeDir, options) => convertSource(sourceId, { ...options, inputDir, lakeDir }),
  }
}
