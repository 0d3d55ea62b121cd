import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { commitStamp, listDatasets, listDeltaTables } from '../../lake/index.js'
import { commandOf, mapping, shellWord, tryOr } from '../../platform/index.js'
import { job } from '../protocol.js'

export const PLACE_JOBS = {
  place: job({
    args: mapping({}),
    run: (_, { lakeDir, workDir, inputDir, rawDir, launcher }) => ({
      ...{ lakeDir, workDir, inputDir, rawDir, launcher: launcher.map(shellWord).join(' ') },
      buildCommand: inputDir && commandOf('lake', 'build', '--input', inputDir, '--lake', lakeDir),
      isEmpty: listDatasets(lakeDir).length + listDeltaTables(lakeDir).length === 0,
    }),
  }),

  /** It changes when a table is added, removed or written to. */
  stamp: job({
    args: mapping({}),
    run(_, { lakeDir }) {
      const timeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs
      const stamps = [
        ...listDatasets(lakeDir).map(({ dir }) => [dir, tryOr('', () => commitStamp(dir)), timeOf(dir)]),
        ...listDeltaTables(lakeDir).map(({ dir }) => [dir, timeOf(join(dir, '_delta_log'))]),
      ]
      return createHash('sha256').update(JSON.stringify(stamps)).digest('hex')
    },
  }),
}
