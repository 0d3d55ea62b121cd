import { join } from 'node:path'
import { runPipeline } from '../../dist/index.js'
import { put, tempDir } from './workspace.js'
import { duck } from './writing.js'

export const WRITER = 'lakehouse_writer: { dataset: t }\n'

/** A folder for a pipeline and its files, with a lake and a scratch folder inside. */
export function project() {
  const dir = tempDir()
  const [lakeDir, scratchDir] = [join(dir, 'lake'), join(dir, 'scratch')]
  const runText = (text, options = {}) => runPipeline(put(dir, 'p.yaml', text), { lakeDir, scratchDir, ...options })
  const run = (nodes, options = {}) =>
    runText(`version: 1\n${nodes}\n${nodes.includes('lakehouse_writer') ? '' : WRITER}`, options)
  return {
    ...{ dir, lakeDir, scratchDir, run, runText },
    put: (path, content) => put(dir, path, content),
    kinds: async (nodes, options = {}) =>
      (await run(nodes, options)).datasets[0].outcomes.map(({ kind }) => kind).join(),
    rows: (dataset = 'bronze/t') =>
      duck(`SELECT COLUMNS(*)::VARCHAR FROM '${lakeDir}/${dataset}/**/*.parquet' ORDER BY ALL`),
  }
}
