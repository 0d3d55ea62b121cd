import * as v from 'valibot'
import { type AuditOptions, auditLake } from '../../jobs/audit/index.js'
import { buildRuns } from '../../jobs/build/index.js'
import { auditOptionsOf, readProject } from '../../jobs/project/index.js'
import { isFolder } from '../../platform/files/index.js'
import { BOOLEAN, mapping } from '../../platform/index.js'
import { type JobContext, job, type Place } from '../protocol.js'

const MOST_RUNS = 20

type AuditProgress = Parameters<NonNullable<AuditOptions['onProgress']>>[0]

/** The project's file is read anew, since it may be edited while the page is open. */
async function optionsIn({
  lakeDir,
  rawDir,
  projectPath,
  network: { baseUrl },
  ...place
}: Place): Promise<AuditOptions> {
  const inputDir = place.inputDir ?? (rawDir && isFolder(rawDir) ? rawDir : undefined)
  const project = projectPath && readProject(projectPath)
  return project
    ? auditOptionsOf(project, { inputDir, lakeDir, baseUrl })
    : { inputDir, downloadsOf: () => [{ baseUrl }] }
}

export const HEALTH_JOBS = {
  runs: job({ args: mapping({}), run: (_, { lakeDir }) => buildRuns(lakeDir, MOST_RUNS) }),
  audit: job({
    args: mapping({ readers: v.optional(BOOLEAN) }),
    isHeavy: true,
    run: async ({ readers }, context: JobContext<AuditProgress>) =>
      auditLake(context.lakeDir, { ...(await optionsIn(context)), readers, onProgress: context.report }),
  }),
}
