// The folders that select refuses, before it changes anything.

import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { isFolder, isWithin, readFolder } from '../../platform/files/index.js'
import { errorOf, type LagoaError, type Message, msg, someOf } from '../../platform/index.js'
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

function notAView(outDir: string, problem: Message): LagoaError {
  return errorOf('conflict', 'select.not-a-view', { outDir, problem })
}

export function checkFolders(rawDir: string, outDir: string): void {
  const [raw, out] = [realPath(rawDir), realPath(outDir)]
  if (isWithin(raw, out) || isWithin(out, raw)) throw errorOf('conflict', 'select.overlap', { outDir, rawDir })
  if (!existsSync(outDir) || isView(outDir)) return
  if (!isFolder(outDir)) throw notAView(outDir, msg('select.is-a-file'))
  if (isView(rawDir) && readFolder(outDir).length > 0) throw notAView(outDir, msg('select.swapped', { rawDir }))
}

/**
 * Other people's files stay in a view, unless a build would then read something else than what was selected. The view
 * of a day or of a pin `isExact`, and takes no other file in a source's folder.
 */
export function checkStrangers(outDir: string, strangers: readonly string[], plan: ViewPlan, isExact: boolean): void {
  const [first] = strangers
  if (first === undefined) return
  if (!isView(outDir)) throw notAView(outDir, msg('select.holds-stranger', { path: first }))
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
  throw errorOf('conflict', 'select.in-the-way', { outDir, files: someOf(inTheWay) })
}
