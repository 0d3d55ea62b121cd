import { join } from 'node:path'
import { fileKey, type RawFile } from '../../archive/index.js'
import { DatasetDescriptor, type DatasetPlan, listDatasets, listParquets, provenanceOf } from '../../lake/index.js'
import { readFooter } from '../../tables/index.js'

function originKeys(dir: string): string[] {
  return listParquets(dir)
    .flatMap((path) => provenanceOf(readFooter(join(dir, path))).origins)
    .map((origin) => fileKey(origin.file ?? ''))
}

/**
 * Plans without inputs, for the datasets of a source that are in the lake and have no raw file left. One whose raw
 * files are still there is not among them, even though the converter has no plan for it: another tool built it.
 */
export function abandonedDatasets(
  lakeDir: string,
  sourceId: string,
  isCandidate: (datasetId: string) => boolean,
  rawFiles: readonly RawFile[],
): DatasetPlan[] {
  const rawKeys = new Set(rawFiles.map((file) => file.key))
  return listDatasets(lakeDir)
    .filter((dataset) => dataset.sourceId === sourceId && isCandidate(dataset.datasetId))
    .flatMap(({ datasetId, dir }) => {
      const descriptor = DatasetDescriptor.load(dir)
      const keys = descriptor ? originKeys(dir) : []
      if (!descriptor || keys.length === 0 || keys.some((key) => rawKeys.has(key))) return []
      return [{ sourceId, datasetId, partitionTypes: descriptor.partitionTypes, inputs: [] }]
    })
}
