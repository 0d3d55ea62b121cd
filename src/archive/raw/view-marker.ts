// The file that marks a view and lists what select put in it: a sentence, then a line of JSON for each folder.

import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { foldersAround, writeFileAtomic } from '../../platform/files/index.js'
import { tryOr } from '../../platform/index.js'
import { VIEW_MARKER } from './listing.js'
import type { ViewPlan } from './select.js'

const HEADING = '`lagoa lake select` made this folder. It removes from it only these entries:\n'

/** For each folder's prefix, the names of its entries. */
export type ViewEntries = ReadonlyMap<string, ReadonlySet<string>>

export const isView = (dir: string): boolean => existsSync(join(dir, VIEW_MARKER))

/** The view that a folder is or lies in, through links too. The folder need not exist. */
export const viewAround = (dir: string): string | undefined => foldersAround(resolve(dir, VIEW_MARKER)).find(isView)

export class ViewMarker {
  readonly #text: string | undefined

  constructor(private readonly dir: string) {
    this.#text = isView(dir) ? readFileSync(join(dir, VIEW_MARKER), 'utf8') : undefined
  }

  get exists(): boolean {
    return this.#text !== undefined
  }

  /** Undefined if it has no list, as in the views of release 0.1.0, or a damaged one. */
  entries(): ViewEntries | undefined {
    const text = this.#text
    if (!text?.startsWith(HEADING)) return undefined
    return tryOr(undefined, () => {
      const lines = text.slice(HEADING.length).split('\n').filter(Boolean)
      return new Map(lines.map((line) => JSON.parse(line)).map(([prefix, names]) => [prefix, new Set(names)]))
    })
  }

  async save(plan: ViewPlan): Promise<void> {
    const lines = Array.from(plan, ([prefix, entries]) => `${JSON.stringify([prefix, [...entries.keys()]])}\n`)
    const text = HEADING + lines.join('')
    if (text !== this.#text) await writeFileAtomic(join(this.dir, VIEW_MARKER), text, this.dir, () => this.exists)
  }
}
