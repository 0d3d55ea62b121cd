// Turns a job's staged Parquets into one commit. Since the job was planned, other writers may have come and gone.
import { existsSync } from 'node:fs'
import { sep } from 'node:path'
import { exactSpelling } from '../../platform/files/index.js'
import { errorOf } from '../../platform/index.js'
import type { Dataset } from '../dataset.js'
import { ignoresCase, SCHEMA_FILE } from '../layout.js'
import type { Outcome } from '../outcome.js'
import { comparesKeys, isAtomic, keyOf, originKindOf } from '../plan.js'
import { rejectsPath } from '../rejects.js'
import { comesFrom, followsPlan, needsRawFile } from '../state/freshness.js'
import { FooterCache, type Holding, type Holdings } from '../state/stored-files.js'
import { type Commit, commit, type OnCommit } from './commit.js'
import type { ConvertedInput, Staged } from './convert-input.js'
import { schemaText } from './dataset-schema.js'
import { describe } from './describe.js'
import { removeEverything } from './folder.js'
import { RETENTION } from './history.js'
import { type Displacement, type Job, type StaleInput, skipped } from './job.js'
import { checkLease } from './lease.js'
import { removeHoldings } from './rewrite.js'

/** Whether another writer has published the same thing in the meantime. */
function isAlreadyHeld(dataset: Dataset, { input, sha256 }: ConvertedInput, holdings: Holdings): boolean {
  const held = dataset.inReach(input, holdings.of(input))
  // Which rows repeat a key depends on the other files too.
  if (dataset.plan.reconvert || comparesKeys(dataset.plan) || !comesFrom(held, sha256)) return false
  return followsPlan(dataset, input, held) && !needsRawFile(held, dataset.schema)
}

/** The Parquets that may have these rows, or lie under these names. */
function holdingsNear({ dir }: Dataset, job: Job, outputs: readonly Staged[]): Holdings {
  const paths = [...job.earlier, ...outputs.flatMap((output) => output.neighbours())]
  const present = paths.filter((path) => existsSync(dir + sep + path))
  // Otherwise one file would be found under two spellings.
  return FooterCache.of(dir).read(present.length > 0 && ignoresCase(dir) ? present.filter(exactSpelling(dir)) : present)
}

async function storeRejects(pending: Commit, dataset: Dataset, { input, rejects }: ConvertedInput): Promise<void> {
  const path = rejectsPath(dataset.rootOf(input), keyOf(input))
  if (rejects.length === 0) pending.remove(path)
  else await pending.write(path, rejects.map((reject) => `${JSON.stringify(reject)}\n`).join(''))
}

/** Returns what became of each converted input. */
export async function publish(
  dataset: Dataset,
  job: Job,
  outputs: readonly Staged[],
  displaced: readonly Displacement[],
  onCommit: OnCommit,
): Promise<Map<StaleInput, Outcome>> {
  const { dir, plan } = dataset
  const leavingOf = (holdings: Holdings, some: readonly Staged[]): Set<Holding> =>
    new Set([
      ...some.flatMap(({ converted }) => converted.flatMap(({ input }) => dataset.inReach(input, holdings.of(input)))),
      ...displaced.flatMap(({ key }) => holdings.ofRawKey(key)),
    ])
  for (const output of outputs) await output.assemble?.((holdings) => leavingOf(holdings, [output]))
  const outcomes = new Map<StaleInput, Outcome>()
  await commit(dir, async (pending) => {
    checkLease(plan.lease)
    pending.change = plan.change
    if (plan.replace) removeEverything(pending)
    await describe(pending, dataset)
    const holdings = plan.replace ? FooterCache.of(dir).read([]) : holdingsNear(dataset, job, outputs)
    const brokenOf = (output: Staged): string[] => [...holdings.broken.keys()].filter((path) => output.isOwnName(path))
    const due = outputs.filter(
      (output) =>
        brokenOf(output).length > 0 || !output.converted.every((each) => isAlreadyHeld(dataset, each, holdings)),
    )
    for (const { input } of outputs.flatMap(({ converted }) => converted)) outcomes.set(input, skipped(input))
    const leaving = leavingOf(holdings, due)
    for (const output of due) {
      const files = await output.files(holdings, leaving)
      // Last to first: until part 1 is there, outside readers can tell that a set is incomplete.
      for (const [path, staged] of [...files].reverse()) {
        if (pending.placed.has(path)) throw errorOf('conflict', 'write.same-path', { path })
        pending.placed.set(path, staged)
      }
      for (const path of brokenOf(output)) pending.remove(path)
      for (const { input, tally, warnings, notices } of output.converted) {
        pending.keep(RETENTION[originKindOf(input)])
        const counts = { rows: tally.rows, failedValues: { ...tally.failed }, warnings: [...warnings, ...notices] }
        outcomes.set(input, { kind: 'converted', file: input.file.relativePath, outputs: [...files.keys()], ...counts })
      }
    }
    // A grouped file that only gains a member is written over too.
    for (const { path } of holdings.files) if (pending.placed.has(path)) pending.remove(path)
    await removeHoldings(pending, [...leaving])
    for (const converted of due.flatMap((output) => output.converted)) await storeRejects(pending, dataset, converted)
    if (isAtomic(plan)) await pending.write(SCHEMA_FILE, schemaText(dataset.schema))
    await onCommit(pending)
  })
  return outcomes
}
