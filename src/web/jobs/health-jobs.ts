import * as v from 'valibot'
import { type AuditOptions, auditLake } from '../../jobs/audit/index.js'
import { buildRuns } from '../../jobs/build/index.js'
import { isFolder } from '../../platform/files/index.js'
import { BOOLEAN, mapping } from '../../platform/index.js'
import { type JobContext, job } from '../protocol.js'

const MOST_RUNS = 20

type AuditProgress = Parameters<NonNullable<AuditOptions['onProgress']>>[0]

export const HEALTH_JOBS = {
  runs: job({ args: mapping({}), run: (_, { lakeDir }) => buildRuns(lakeDir, MOST_RUNS) }),
  audit: job({
    args: mapping({ readers: v.optional(BOOLEAN) }),
    isHeavy: true,
    run: ({ readers }, { lakeDir, inputDir, rawDir, network, report }: JobContext<AuditProgress>) =>
      auditLake(lakeDir, {
        inputDir: inputDir ?? (rawDir && isFolder(rawDir) ? rawDir : undefined),
        readers,
        baseUrlOf: () => network.baseUrl,
        onProgress: report,
      }),
  }),
}
