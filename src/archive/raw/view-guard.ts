// The folders that select refuses, before it changes anything.
import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { someOf } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import { isFolder, isWithin, readFolder } from '../../platform/folders.js'
import { prefixOf } from './listing.js'
import { fileKey } from './names.js'
import type { ViewPlan } from './select.js'
import { withParents } from './view-contents.js'
import { isView } from './view-marker.js'

/** Resolves the links in the part of the path that exists. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path)
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path))
}

function notAView(outDir: string, problem: string): LagoaError {
  return new LagoaError(`${outDir} is not a view: ${problem}. Nothing was changed.`, {
    code: 'conflict',
    hint: 'Give select a new or empty folder for the view.',
  })
}

export function checkFolders(rawDir: string, outDir: string): void {
  const [raw, out] = [realPath(rawDir), realPath(outDir)]
  if (isWithin(raw, out) || isWithin(out, raw)) {
    throw new LagoaError(`The view ${outDir} and the raw archive ${rawDir} overlap.`, {
      code: 'conflict',
      hint: 'Put the view in a folder beside the archive.',
    })
  }
  if (!existsSync(outDir) || isView(outDir)) return
  if (!isFolder(outDir)) throw notAView(outDir, 'it is a file')
  if (isView(rawDir) && readFolder(outDir).length > 0)
    throw notAView(outDir, `${rawDir} is one, so the two may have been swapped`)
}

/**
 * Other people's files stay in a view, unless a build would then read something else than what was selected. The view
 * of a day or of a pin `isExact`, and takes no other file in a source's folder.
 */
export function checkStrangers(outDir: string, strangers: readonly string[], plan: ViewPlan, isExact: boolean): void {
  if (strangers.length === 0) return
  if (!isView(outDir)) throw notAView(outDir, `it holds ${strangers[0]}, which is not in the raw archive`)
  const needed = withParents(plan.keys())
  const inTheWay = strangers.filter((path) => {
    const [source, ...below] = path.split('/')
    if (needed.has(`${path}/`)) return true
    if (isExact && below.length > 0 && needed.has(`${source}/`) && !basename(path).startsWith('.')) return true
    const bare = path.replace(/\/$/, '')
    const names = [...(plan.get(prefixOf(bare))?.keys() ?? [])]
    return bare === path ? names.some((name) => fileKey(name) === fileKey(path)) : names.includes(basename(bare))
  })
  if (inTheWay.length === 0) return
  throw new LagoaError(
    `The view ${outDir} holds ${someOf(inTheWay)}, which select did not put there and a build could take for a selected file. Nothing was changed.`,
    { code: 'conflict', hint: 'Move it into the raw archive if it is data, and otherwise out of the view.' },
  )
}
