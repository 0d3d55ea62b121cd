// Brings a project's lake up to date: every step in order, then the audit, and what changed.

import { join } from 'node:path'
import { listCurrent } from '../../archive/index.js'
import { stateDir } from '../../lake/index.js'
import { isFolder, makeDurableFolder, withFileLock } from '../../platform/files/index.js'
import {
  about,
  checkStop,
  errorOf,
  type Failure,
  groupBy,
  hinted,
  inhibitSleep,
  inRun,
  localPath,
  type Message,
  msg,
  ProcessTrees,
  secondsSince,
  toFailure,
  verbatim,
  type Warned,
  warned,
} from '../../platform/index.js'
import { auditLake } from '../audit/index.js'
import { auditOptionsOf } from './audit-options.js'
import { ChangeLog, type FileChange } from './changes.js'
import { type Project, pathIn, readProject } from './project-file.js'
import { listed } from './project-format.js'
import { sourceStep } from './source-step.js'
import { type Done, inOrder, type OrderedStep, type Step, type UpdateOptions } from './step.js'
import { deltaStep, martStep, pipelineStep } from './table-steps.js'
import { requestsOf } from './wishes.js'

export interface StepReport extends Warned {
  readonly name: string
  readonly kind: Step['kind']
  /** `skipped`: a step that it needs did not end well. `planned`: a dry run would have run it. */
  readonly status: 'ok' | 'failed' | 'skipped' | 'planned'
  readonly needs: readonly string[]
  readonly summary?: Message
  readonly failures: readonly Failure[]
  readonly seconds: number
}

export interface ProjectReport extends Warned {
  readonly ok: boolean
  readonly dryRun: boolean
  readonly project: string
  readonly lakeDir: string
  readonly steps: readonly StepReport[]
  /** Since the last update that reached its end. In a dry run, what the publishers have that the archive lacks. */
  readonly changes: readonly FileChange[]
}

/** They look at the lake as it is, whatever became of the other steps. */
function closingSteps(project: Project, { baseUrl }: UpdateOptions): OrderedStep[] {
  const { data, lakeDir, rawDir } = project
  const alone = { reads: [], after: [], needs: [] }
  async function writeViews(): Promise<Done> {
    const { writeViewsDatabase } = await import('../../answers/query/all-views.js')
    const { views, problems } = await writeViewsDatabase(lakeDir, pathIn(project, data.views ?? '', ['views']))
    return {
      summary: msg('update.views', { views }),
      failures: problems.map((problem) => ({ code: 'invalid-lake', ...problem })),
    }
  }
  /** A dataset whose step has failed has its own advice, which the audit's would contradict. */
  async function audit(failed: readonly string[]): Promise<Done> {
    await makeDurableFolder(rawDir)
    const { counts, findings } = await auditLake(lakeDir, {
      ...(await auditOptionsOf(project, { baseUrl })),
      readers: false,
    })
    const isTold = ({ source, dataset }: (typeof findings)[number]): boolean =>
      failed.some((name) => `${source}/${dataset}-`.startsWith(`${name}-`))
    const told = findings.filter(isTold).length
    return {
      summary: msg('update.audited', { parquets: counts.parquets, rows: counts.rows }),
      failures: [
        ...findings
          .filter((finding) => !isTold(finding))
          .map(
            (finding): Failure => ({
              code: 'invalid-lake',
              ...about(finding.path, finding),
              ...hinted(finding.repairMessage ?? verbatim(finding.repair)),
            }),
          ),
        ...(told > 0 ? [{ code: 'invalid-lake', ...msg('update.more-findings', { count: told }) } as const] : []),
      ],
    }
  }
  return [
    ...(data.views ? [{ name: 'views', kind: 'views', ...alone, run: writeViews } as const] : []),
    { name: 'audit', kind: 'audit', ...alone, run: audit },
  ]
}

async function stepsOf(project: Project, options: UpdateOptions): Promise<OrderedStep[]> {
  const [{ data }, requests] = [project, await requestsOf(project)]
  const byDataset = groupBy(requests, ({ sourceId, datasetId }) => `${sourceId}/${datasetId}`)
  const steps = await Promise.all([
    ...Array.from(byDataset.values(), (own) => sourceStep(own, { project, requests, options })),
    ...listed(data.delta).map((entry, at) => deltaStep(project, entry, at)),
    ...listed(data.pipelines).map((entry, at) => pipelineStep(project, entry, at)),
    ...listed(data.marts).map((entry, at) => martStep(project, entry, at, options)),
  ])
  return [...inOrder(steps), ...closingSteps(project, options)]
}

async function runSteps(
  steps: readonly OrderedStep[],
  { dryRun, onEvent }: UpdateOptions,
): Promise<[StepReport[], FileChange[]]> {
  const [reports, changes]: [StepReport[], FileChange[]] = [[], []]
  for (const { name, kind, needs, fills, run } of steps) {
    const start = performance.now()
    const broken = reports.filter((each) => needs.includes(each.name) && /failed|skipped/.test(each.status))
    // A pipeline whose file cannot be read has nothing to run but its error.
    const isRun = broken.length === 0 && (!dryRun || kind === 'source' || (kind === 'pipeline' && !fills))
    if (isRun) onEvent?.({ kind: 'step', name })
    const failed = reports.flatMap((each) => (each.status === 'failed' ? each.name : []))
    const done: Done = isRun ? await run(failed).catch((error) => ({ failures: [toFailure(error)] })) : {}
    checkStop()
    const { failures = [], warnings = [] } = done
    const status = broken.length > 0 ? 'skipped' : failures.length > 0 ? 'failed' : dryRun ? 'planned' : 'ok'
    const summary = broken.length > 0 ? msg('update.skipped', { steps: broken.map((each) => each.name) }) : done.summary
    reports.push({ name, kind, status, needs, summary, failures, ...warned(warnings), seconds: secondsSince(start) })
    for (const change of done.changes ?? []) changes.push(change)
  }
  return [reports, changes]
}

/** The second of two updates waits for the first. */
async function runAlone(
  steps: readonly OrderedStep[],
  lakeDir: string,
  options: UpdateOptions,
): Promise<[StepReport[], FileChange[]]> {
  await makeDurableFolder(stateDir(lakeDir))
  const work = async (): Promise<[StepReport[], FileChange[]]> => {
    const log = new ChangeLog(lakeDir, options.prune)
    await log.begin()
    const [reports, told] = await runSteps(steps, options)
    return [reports, await log.end(told)]
  }
  const trees = new ProcessTrees()
  const allowSleep = await inhibitSleep(trees, 'Updating a lake')
  try {
    return await withFileLock(join(stateDir(lakeDir), 'update.lock'), work, () =>
      options.onEvent?.({ kind: 'waiting' }),
    )
  } finally {
    allowSleep()
    await trees.close()
  }
}

/** Only after the steps, since a revision may be accepted in the run that downloads it. */
async function unmatched(
  accept: readonly string[],
  rawDir: string,
  { steps, changes }: Pick<ProjectReport, 'steps' | 'changes'>,
): Promise<Message[]> {
  if (accept.length === 0) return []
  const known = new Set(changes.map(({ file }) => file))
  for (const { kind, name } of steps) if (kind === 'mart') known.add(name)
  for (const { name } of isFolder(rawDir) ? await listCurrent(rawDir) : []) known.add(name)
  return accept.filter((name) => !known.has(name)).map((name) => msg('update.accepts-nothing', { name }))
}

/** A mistake in the file throws. A step that fails stops only those that need it, and is part of the report. */
export function updateProject(path: string, given: UpdateOptions = {}): Promise<ProjectReport> {
  return inRun(given, async () => {
    const read = readProject(path, given.env)
    if (!read) throw errorOf('usage', 'project.is-pipeline', { path })
    const [lakeDir, rawDir] = [localPath(given.lakeDir ?? read.lakeDir), localPath(given.rawDir ?? read.rawDir)]
    const options = { ...given, dryRun: Boolean(given.dryRun || given.check) }
    const planned = await stepsOf({ ...read, lakeDir, rawDir }, options)
    const [steps, found] = await (options.dryRun ? runSteps(planned, options) : runAlone(planned, lakeDir, options))
    const changes = options.dryRun ? new ChangeLog(lakeDir, options.prune).withRows(found) : found
    const ok = steps.every(({ failures }) => failures.length === 0)
    const warnings = await unmatched(options.accept ?? [], rawDir, { steps, changes })
    return { ok, dryRun: options.dryRun, project: read.yaml.path, lakeDir, steps, changes, ...warned(warnings) }
  })
}
