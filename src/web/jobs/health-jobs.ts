import * as v from 'valibot'
import { auditLake } from '../../jobs/audit/audit.js'
import type { AuditOptions } from '../../jobs/audit/report.js'
import { buildRuns } from '../../jobs/build/run-history.js'
import { BOOLEAN, mapping } from '../../platform/validation.js'
import { type JobContext, job } from '../protocol.js'

const MOST_RUNS = 20

type AuditProgress = Parameters<NonNullable<AuditOptions['onProgress']>>[0]

export const HEALTH_JOBS = {
  runs: job({ args: mapping({}), run: (_, { lakeDir }) => buildRuns(lakeDir, MOST_RUNS) }),
  audit: job({
    args: mapping({ readers: v.optional(BOOLEAN) }),
    isHeavy: true,
    run: ({ readers }, { lakeDir, inputDir, report }: JobContext<AuditProgress>) =>
      auditLake(lakeDir, { inputDir, readers, onProgress: report }),
  }),
}
