import { mkdirSync } from 'node:fs'
import { join, sep } from 'node:path'
import { isInside } from '../../platform/files/index.js'
import { errorOf, inRun, localPath, msg, someOf, sumOf, type Warned, warned } from '../../platform/index.js'
import { writePin } from './pin.js'
import { chooseCurrent, planView, type SelectOptions } from './select.js'
import { clearOldEntries } from './view-clearing.js'
import { readViewContents } from './view-contents.js'
import { createEntry, LINK_MODES, type LinkMode } from './view-entry.js'
import { checkFolders, checkStrangers } from './view-guard.js'
import { ViewMarker } from './view-marker.js'

export interface ViewOptions extends SelectOptions {
  /** The first way to try. `hardlink`, the default, falls back to `symlink`, and that to `copy`. */
  readonly mode?: LinkMode
  /** Where to write the paths and hashes of the view's files. */
  readonly pin?: string
  /** Write the pin even over a file that is not one. */
  readonly force?: boolean
}

/** Every count includes manifests, except `excluded` and `later`. */
export interface ViewReport extends Warned {
  readonly out: string
  readonly files: number
  readonly created: Readonly<Record<LinkMode, number>>
  readonly kept: number
  readonly excluded: number
  /** With `asOf`: the files, revisions among them, that are dated after that day. */
  readonly later?: number
  readonly removed: number
}

/** Makes `outDir` hold the current files of a raw archive and their manifests. What others put there stays. */
export async function materializeView(rawDir: string, outDir: string, options: ViewOptions = {}): Promise<ViewReport> {
  const [raw, out] = [localPath(rawDir), localPath(outDir)]
  const mode = options.mode ?? 'hardlink'
  if (!LINK_MODES.includes(mode))
    throw errorOf('usage', 'select.unknown-mode', { mode: JSON.stringify(mode), modes: LINK_MODES })
  checkFolders(raw, out)
  const pin = options.pin === undefined ? undefined : localPath(options.pin)
  if (pin && isInside([raw, out], pin)) throw errorOf('usage', 'select.pin-inside', { pin })
  const selection = await inRun(options, () => chooseCurrent(raw, options))
  const plan = planView(selection)
  const marker = new ViewMarker(out)
  const contents = readViewContents(raw, out, plan, marker)
  const { kept, old, strangers } = contents
  checkStrangers(out, strangers, plan, Boolean(pin ?? options.fromPin ?? options.asOf))
  if (pin) await inRun(options, () => writePin(pin, selection, options))

  const warnings = [...selection.warnings, ...(await clearOldEntries(out, contents))]
  if (strangers.length > 0) warnings.push(msg('select.strangers-left', { files: someOf(strangers) }))
  // Between the removals and the additions, so that after a kill the marker lists every entry that is there.
  await marker.save(plan)
  const created = { hardlink: 0, symlink: 0, copy: 0 }
  for (const [prefix, entries] of plan) {
    const dir = join(out, prefix, sep)
    const keptHere = kept.get(prefix)
    if (!keptHere) mkdirSync(dir, { recursive: true })
    for (const [name, source] of entries) if (!keptHere?.has(name)) created[createEntry(source, dir + name, mode)]++
  }
  return {
    out,
    files: sumOf(plan.values(), (entries) => entries.size),
    created,
    kept: sumOf(kept.values(), (names) => names.size),
    excluded: selection.excluded,
    ...(selection.later === undefined ? {} : { later: selection.later }),
    removed: old.filter(({ isReplaced }) => !isReplaced).length,
    ...warned(warnings),
  }
}
