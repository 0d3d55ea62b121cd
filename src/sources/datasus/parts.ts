import { groupBy } from '../../platform/collections.js'
import type { Sorter } from '../sorter.js'
import type { SeriesFile } from './editions.js'

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'

/** Warns of what the names show to be wrong with the split files of one period. A missing last part does not show. */
export function checkParts(files: readonly SeriesFile[], sorter: Sorter): void {
  const split = files.filter(({ label }) => label.part !== undefined)
  for (const [uf, parts] of groupBy(split, ({ label }) => label.uf)) {
    const { name } = parts[0].file
    const present = parts.map(({ label }) => label.part ?? '')
    const lastLetter = Math.max(...present.map((part) => LETTERS.indexOf(part) + 1))
    const lastNumber = Math.max(...present.map((part) => Number(part) || 0))
    const expected = [...LETTERS.slice(0, lastLetter), ...Array.from({ length: lastNumber }, (_, at) => `${at + 1}`)]
    // A lone first part has lost at least its second.
    if (expected.length === 1) expected.push(lastLetter ? 'b' : '2')
    const missing = expected.filter((part) => !present.includes(part))
    if (missing.length > 0) {
      sorter.warn(`${name} is a part of a split file that lacks ${missing.join(', ')}, so its period is incomplete.`)
    }
    const rival = files.find(({ label }) => label.uf === uf && schemeOf(label.part) !== schemeOf(present[0]))
    if (rival) {
      sorter.warn(
        `${rival.file.name} and ${name} are the same state and period, divided in different ways. Both are converted ` +
          'and rows may be doubled: exclude the files that were replaced.',
      )
    }
  }
}

function schemeOf(part: string | undefined): 'whole' | 'letters' | 'numbers' {
  if (part === undefined) return 'whole'
  return LETTERS.includes(part) ? 'letters' : 'numbers'
}
