import { mkdirSync, rmdirSync, unlinkSync } from 'node:fs'
import { join, resolve, sep } from 'node:path'
import { sumOf } from '../platform/collections.js'
import { LagoaError } from '../platform/errors.js'
import { readFolder } from '../platform/folders.js'
import { isInside } from '../platform/inside.js'
import { prefixOf, VIEW_MARKER } from './listing.js'
import { writePin } from './pin.js'
import { chooseCurrent, planView, type SelectOptions, type ViewPlan } from './select.js'
import { createEntry, LINK_MODES, type LinkMode, standsFor } from './view-entry.js'
import { claimView, refuseOverlap } from './view-guard.js'

export interface ViewOptions extends SelectOptions {
  /** The first way to try. `hardlink`, the default, falls back to `symlink`, and that to `copy`. */
  readonly mode?: LinkMode
  /** Where to write the paths and hashes of the view's files. */
  readonly pin?: string
}

/** Every count includes manifests, except `excluded`. */
export interface ViewReport {
  readonly out: string
  readonly files: number
  readonly created: Readonly<Record<LinkMode, number>>
  readonly kept: number
  readonly excluded: number
  readonly removed: number
  readonly warnings: readonly string[]
}

/** The planned folders and all those above them. */
function neededFolders(plan: ViewPlan): Set<string> {
  const needed = new Set([''])
  for (let prefix of plan.keys()) {
    for (; !needed.has(prefix); prefix = prefixOf(prefix.slice(0, -1))) needed.add(prefix)
  }
  return needed
}

/** Deletes all that the plan does not want. Links are removed, never followed. */
function prune(outDir: string, plan: ViewPlan): { kept: Map<string, Set<string>>; removed: number } {
  const needed = neededFolders(plan)
  const kept = new Map<string, Set<string>>()
  let removed = 0
  const visit = (dir: string, prefix: string): void => {
    const keptHere = new Set<string>()
    const wanted = plan.get(prefix)
    for (const entry of readFolder(dir)) {
      const source = wanted?.get(entry.name)
      const path = dir + entry.name
      if (entry.isDirectory()) visit(path + sep, `${prefix}${entry.name}/`)
      else if (source !== undefined && standsFor(path, source)) keptHere.add(entry.name)
      else if (prefix !== '' || entry.name !== VIEW_MARKER) {
        unlinkSync(path)
        removed += source === undefined ? 1 : 0
      }
    }
    if (needed.has(prefix)) kept.set(prefix, keptHere)
    else rmdirSync(dir)
  }
  visit(join(outDir, sep), '')
  return { kept, removed }
}

/** Makes `outDir` hold the current files of a raw archive and their manifests, and nothing else. */
export async function materializeView(rawDir: string, outDir: string, options: ViewOptions = {}): Promise<ViewReport> {
  const [raw, out] = [resolve(rawDir), resolve(outDir)]
  const mode = options.mode ?? 'hardlink'
  if (!LINK_MODES.includes(mode)) {
    throw new LagoaError(`The mode ${JSON.stringify(mode)} is not one of ${LINK_MODES.join(', ')}.`, { code: 'usage' })
  }
  refuseOverlap(raw, out)
  if (options.pin !== undefined && isInside([raw, out], options.pin))
    throw new LagoaError(`The pin ${options.pin} would lie among the raw files.`, {
      code: 'usage',
      hint: 'Put it outside the archive and the view.',
    })
  const selection = await chooseCurrent(raw, options)
  const plan = planView(selection)
  await claimView(raw, out, plan)

  const { kept, removed } = prune(out, plan)
  const created = { hardlink: 0, symlink: 0, copy: 0 }
  for (const [prefix, entries] of plan) {
    const dir = join(out, prefix, sep)
    const keptHere = kept.get(prefix)
    if (!keptHere) mkdirSync(dir, { recursive: true })
    for (const [name, source] of entries) if (!keptHere?.has(name)) created[createEntry(source, dir + name, mode)]++
  }
  if (options.pin !== undefined) await writePin(resolve(options.pin), selection)
  return {
    out,
    files: sumOf(plan.values(), (entries) => entries.size),
    created,
    kept: sumOf(kept.values(), (names) => names.size),
    excluded: selection.excluded,
    removed,
    warnings: selection.warnings,
  }
}
