// The Python tools keep all the tables of a publisher's dataset in one folder, where Lagoa makes a dataset of each.
// Converting them beside such a combined dataset would store every row twice.
import { digestOf, type RawFile } from '../archive/index.js'
import { type DatasetPlan, datasetDir, type PlannedInput } from '../lake/index.js'
import { groupBy, hinted, msg, shellWord } from '../platform/index.js'
import type { Warning } from '../tables/index.js'
import { type LakeConverter, publisherId } from './converter.js'
import { type HeldFile, heldFiles } from './held-files.js'

export interface Plans {
  readonly plans: readonly DatasetPlan[]
  readonly warnings: readonly Warning[]
}

/** The keys under which a lake may hold the input's rows. */
export const keysOfInput = ({ file, replaces = [] }: PlannedInput): string[] => [file.key, ...replaces]

async function isCurrent(file: RawFile, held: readonly HeldFile[]): Promise<boolean> {
  if (held.length === 0) return false
  const digest = await digestOf(file.path).catch(() => undefined)
  return digest !== undefined && held.every(({ sha256 }) => String(sha256).toLowerCase() === digest)
}

async function besideCombined(
  family: string,
  plans: readonly [DatasetPlan, ...DatasetPlan[]],
  lakeDir: string,
): Promise<Plans> {
  const [{ sourceId }] = plans
  const theirs = heldFiles(datasetDir(lakeDir, sourceId, family)).filter(({ isOurs }) => !isOurs)
  const held = groupBy(theirs, ({ key }) => key)
  const tables = plans.filter(
    ({ datasetId, inputs }) => datasetId !== family && inputs.flatMap(keysOfInput).some((key) => held.has(key)),
  )
  if (tables.length === 0) return { plans, warnings: [] }

  const name = `${sourceId}/${family}`
  const hint = msg('source.combined-hint', { name, lake: shellWord(lakeDir) })
  const seen = new Set<RawFile>()
  const remaining: DatasetPlan[] = []
  for (const plan of plans) {
    if (plan.datasetId !== family && !tables.includes(plan)) {
      remaining.push(plan)
      continue
    }
    const refused: PlannedInput[] = []
    for (const input of plan.inputs) {
      const { file } = input
      // An archive fails once, however many tables it has.
      if (seen.size === seen.add(file).size || (await isCurrent(file, held.get(file.key) ?? []))) continue
      refused.push({
        ...input,
        refusal: { code: 'conflict', ...msg('source.combined-refusal', { file: file.name, name }), ...hinted(hint) },
      })
    }
    if (refused.length > 0) remaining.push({ ...plan, inputs: refused })
  }
  return { plans: remaining, warnings: [{ kind: 'inventory', ...msg('source.combined', { name, hint }) }] }
}

/** Takes out of the plans what a combined dataset already holds, and refuses what would have to go into it. */
export async function leaveCombinedAlone(
  converter: LakeConverter,
  plans: readonly DatasetPlan[],
  { lakeDir, force }: { readonly lakeDir: string; readonly force: boolean },
): Promise<Plans> {
  const results: Plans[] = []
  for (const [family, some] of groupBy(plans, ({ datasetId }) => publisherId(converter, datasetId))) {
    const named = some.filter(({ datasetId }) => datasetId === family).length
    // Forcing the dataset of that very name converts it whole, which takes the other tables out of it.
    const isFree = family === undefined || named === some.length || (force && named > 0)
    results.push(isFree ? { plans: some, warnings: [] } : await besideCombined(family, some, lakeDir))
  }
  return { plans: results.flatMap((each) => each.plans), warnings: results.flatMap((each) => each.warnings) }
}
