import { existsSync, readlinkSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { LagoaError } from '../platform/errors.js'
import { isFolder, isWithin, readFolder } from '../platform/folders.js'
import { sweepDeadOwners, writeFileAtomic } from '../platform/publish.js'
import { sha256File } from './digest.js'
import { VIEW_MARKER } from './listing.js'
import type { ViewPlan } from './select.js'
import { standsFor } from './view-entry.js'

const MARKER_TEXT = '`lagoa lake select` made this folder, and deletes from it whatever is not a current raw file.\n'

/** Resolves the links in the part of the path that exists. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path)
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path))
}

export function refuseOverlap(rawDir: string, outDir: string): void {
  const [raw, out] = [realPath(rawDir), realPath(outDir)]
  if (!isWithin(raw, out) && !isWithin(out, raw)) return
  throw new LagoaError(`The view ${outDir} and the raw archive ${rawDir} overlap.`, {
    code: 'conflict',
    hint: 'Put the view in a folder beside the archive.',
  })
}

async function hasContentOf(path: string, source: string): Promise<boolean> {
  if (standsFor(path, source)) return true
  const original = statSync(source, { throwIfNoEntry: false })
  if (!original?.isFile() || original.size !== statSync(path).size) return false
  return (await sha256File(path)) === (await sha256File(source))
}

/** The first entry whose loss would be a loss of data, because the archive does not have it. */
async function findStranger(rawDir: string, outDir: string, plan: ViewPlan, prefix = ''): Promise<string | undefined> {
  for (const entry of readFolder(join(outDir, prefix))) {
    const path = join(outDir, prefix, entry.name)
    const source = plan.get(prefix)?.get(entry.name) ?? join(rawDir, prefix, entry.name)
    if (entry.isDirectory()) {
      const stranger = await findStranger(rawDir, outDir, plan, `${prefix}${entry.name}/`)
      if (stranger) return stranger
    } else if (entry.isSymbolicLink()) {
      const target = realPath(resolve(dirname(path), readlinkSync(path)))
      if (target !== realPath(source) && !isWithin(realPath(rawDir), target)) return prefix + entry.name
    } else if (!entry.isFile() || !(await hasContentOf(path, source))) return prefix + entry.name
  }
  return undefined
}

/** Marks the folder as a view, unless that would let `select` delete something that exists nowhere else. */
export async function claimView(rawDir: string, outDir: string, plan: ViewPlan): Promise<void> {
  if (existsSync(join(outDir, VIEW_MARKER))) return
  const refuse = (problem: string): never => {
    throw new LagoaError(`${outDir} is not a view: ${problem}. Nothing was changed.`, {
      code: 'conflict',
      hint: 'select deletes whatever it did not choose. Give it a new or empty folder for the view.',
    })
  }
  if (existsSync(outDir)) {
    if (!isFolder(outDir)) refuse('it is a file')
    await sweepDeadOwners(outDir)
    if (existsSync(join(rawDir, VIEW_MARKER)) && readFolder(outDir).length > 0) {
      refuse(`${rawDir} is one, so the two may have been swapped`)
    }
    const stranger = await findStranger(rawDir, outDir, plan)
    if (stranger) refuse(`it holds ${stranger}, which is not in the raw archive`)
  }
  await writeFileAtomic(join(outDir, VIEW_MARKER), MARKER_TEXT)
}
