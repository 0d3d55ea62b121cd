// All that the page can ask for. Each job only checks its arguments and calls the library.

import { commandOf, mapping, shellWord } from '../../platform/index.js'
import { job } from '../protocol.js'
import { BUILDER_JOBS } from './builder-jobs.js'
import { CATALOGUE_JOBS } from './catalogue-jobs.js'
import { EXPLORE_JOBS } from './explore-jobs.js'
import { HEALTH_JOBS } from './health-jobs.js'
import { LAKE_JOBS } from './lake-jobs.js'
import { QUERY_JOBS } from './query-jobs.js'

export const JOBS = {
  place: job({
    args: mapping({}),
    run: (_, { lakeDir, workDir, inputDir, rawDir, launcher }) => ({
      ...{ lakeDir, workDir, inputDir, rawDir, launcher: launcher.map(shellWord).join(' ') },
      buildCommand: inputDir && commandOf('lake', 'build', '--input', inputDir, '--lake', lakeDir),
    }),
  }),
  ...{ ...CATALOGUE_JOBS, ...EXPLORE_JOBS, ...LAKE_JOBS, ...QUERY_JOBS, ...HEALTH_JOBS, ...BUILDER_JOBS },
}
