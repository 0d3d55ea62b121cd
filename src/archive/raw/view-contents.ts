// Sorts what a view holds into what is right, what select put there and no longer wants, and what is someone else's.
import { existsSync, lstatSync, readlinkSync } from 'node:fs'
import { dirname, join, resolve, sep } from 'node:path'
import { haveSameBytes, isFolder, isInside, ownerOf, readFolder } from '../../platform/files/index.js'
import { isSyncState, prefixOf, STATE_FOLDER, VIEW_MARKER } from './listing.js'
import { MANIFEST_SUFFIX } from './manifest.js'
import { stampIn } from './names.js'
import type { ViewPlan } from './select.js'
import { standsFor } from './view-entry.js'
import { isView, type ViewEntries, type ViewMarker } from './view-marker.js'

/** From the view's root. No build looks there. */
export const SET_ASIDE_FOLDER = `${STATE_FOLDER}/set-aside/`

export interface OldEntry {
  /** From the view's root. */
  readonly path: string
  /** The view is to have another file under its name. */
  readonly isReplaced: boolean
  /** `archived`: the archive has its content. `listed`: the marker names it. `presumed`: it only looks like an entry. */
  readonly evidence: 'archived' | 'listed' | 'presumed'
}

export interface ViewContents {
  /** For each needed folder that exists, the names that are as they should be. */
  readonly kept: Map<string, Set<string>>
  readonly old: OldEntry[]
  /** Paths from the view's root. A folder that select never used is one path, which ends in `/`. */
  readonly strangers: string[]
  /** Folders of earlier selections, each after those inside it. */
  readonly oldFolders: string[]
  /** Folders where a select that was killed may have left a staged file. */
  readonly unswept: Set<string>
}

/** These folders and all those above them. */
export function withParents(prefixes: Iterable<string>): Set<string> {
  const all = new Set([''])
  for (let prefix of prefixes) for (; !all.has(prefix); prefix = prefixOf(prefix.slice(0, -1))) all.add(prefix)
  return all
}

const hasContentOf = (entry: string, source: string): boolean =>
  standsFor(entry, source) || (lstatSync(entry).isFile() && haveSameBytes(entry, source))

function isLinkInto(dir: string, path: string): boolean {
  if (!lstatSync(path).isSymbolicLink() || isFolder(path)) return false
  return isInside([dir], resolve(dirname(path), readlinkSync(path)))
}

/** For a view whose marker has no list: a stamp, a manifest or a link tells a raw file from a note or a lake's file. */
function looksLikeEntry(rawDir: string, entry: string, path: string): boolean {
  if (stampIn(path) || path.endsWith(MANIFEST_SUFFIX) || existsSync(entry + MANIFEST_SUFFIX)) return true
  if (!existsSync(entry) || isSyncState(path)) return true
  const isInSource = isFolder(join(rawDir, path.slice(0, path.indexOf('/') + 1)))
  return isInSource && !path.endsWith('.parquet') && lstatSync(entry).nlink > 1
}

export function readViewContents(rawDir: string, outDir: string, plan: ViewPlan, marker: ViewMarker): ViewContents {
  const contents: ViewContents = { kept: new Map(), old: [], strangers: [], oldFolders: [], unswept: new Set() }
  const needed = withParents(plan.keys())
  // Most runs find nothing but what they want, and need not read the list.
  let list: { readonly entries?: ViewEntries; readonly folders: ReadonlySet<string> } | undefined
  const listed = (): NonNullable<typeof list> => {
    if (list) return list
    const entries = marker.entries()
    list = { entries, folders: withParents(entries?.keys() ?? []) }
    return list
  }

  function evidenceOf(entry: string, prefix: string, name: string, wanted?: string): OldEntry['evidence'] | undefined {
    const inRaw = join(rawDir, prefix, name)
    const source = wanted ?? (existsSync(inRaw) && !isLinkInto(outDir, inRaw) ? inRaw : undefined)
    if (source !== undefined && hasContentOf(entry, source)) return 'archived'
    const { entries } = listed()
    if (entries) return entries.get(prefix)?.has(name) ? 'listed' : undefined
    if (isLinkInto(rawDir, entry)) return 'archived'
    const isPresumed = marker.exists && (source !== undefined || looksLikeEntry(rawDir, entry, prefix + name))
    return isPresumed ? 'presumed' : undefined
  }

  const wasUsed = (prefix: string): boolean => listed().folders.has(prefix) || isFolder(join(rawDir, prefix))

  function mayHoldEntries(dir: string, prefix: string): boolean {
    if (needed.has(prefix) || prefix === `${STATE_FOLDER}/` || wasUsed(prefix)) return true
    return !listed().entries && !isView(dir)
  }

  function visit(dir: string, prefix: string): void {
    const [wanted, kept, oldBefore] = [plan.get(prefix), new Set<string>(), contents.old.length]
    for (const found of readFolder(dir)) {
      const { name } = found
      const source = wanted?.get(name)
      if (found.isDirectory()) {
        const inner = `${prefix}${name}/`
        if (inner === SET_ASIDE_FOLDER) continue
        if (mayHoldEntries(dir + name, inner)) visit(dir + name + sep, inner)
        else contents.strangers.push(inner)
      } else if (source !== undefined && standsFor(dir + name, source)) kept.add(name)
      else if (ownerOf(name) && (needed.has(prefix) || wasUsed(prefix))) contents.unswept.add(dir)
      else if (prefix + name !== VIEW_MARKER) {
        const evidence = evidenceOf(dir + name, prefix, name, source)
        if (evidence) contents.old.push({ path: prefix + name, isReplaced: source !== undefined, evidence })
        else contents.strangers.push(prefix + name)
      }
    }
    if (needed.has(prefix)) contents.kept.set(prefix, kept)
    else if (contents.old.length > oldBefore || wasUsed(prefix)) contents.oldFolders.push(dir)
  }

  if (existsSync(outDir)) visit(join(outDir, sep), '')
  return contents
}
