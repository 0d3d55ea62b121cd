// Loads a pipeline that may touch only some folders.
import { dirname, resolve } from 'node:path'
import picomatch from 'picomatch'
import { confined } from '../../platform/files/index.js'
import { loadPipeline, type PipelineFile } from './pipeline-file.js'
import type { Pipeline } from './pipeline-format.js'
import { findFiles, withHome } from './source-files.js'

/** The folder in which a pattern's search starts. One that climbs after a wildcard could end up anywhere. */
function baseOf(pattern: string): string {
  const { base, glob } = picomatch.scan(withHome(pattern))
  return /(^|[/{,(|])\.\.(?=[/},)|]|$)|[{,(|]\//.test(glob) ? '/' : base
}

function pathsOf({ source, schema_cast: cast, delta_writer: writer }: Pipeline): string[] {
  const patterns = 'files' in source ? [source.files, source.exclude ?? []].flat() : []
  const named = ['read' in source && source.read?.layout, cast && 'file' in cast && cast.file, writer?.path]
  return [...patterns.map(baseOf), ...named.filter((path) => typeof path === 'string')]
}

export async function loadConfined(
  path: string,
  text: string,
  { lakeDir, confinedTo }: { readonly lakeDir: string; readonly confinedTo: readonly string[] },
): Promise<PipelineFile> {
  const file = loadPipeline(path, text, (pipeline) => {
    for (const named of pathsOf(pipeline)) confined(confinedTo, resolve(dirname(path), named))
  })
  const { source } = file.pipeline
  for (const found of 'files' in source ? await findFiles(source, file, lakeDir) : []) confined(confinedTo, found)
  return file
}
