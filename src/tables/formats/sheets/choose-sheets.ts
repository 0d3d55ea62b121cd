import { LagoaError } from '../../../platform/errors.js'
import { suggestName } from '../../../platform/suggest.js'

const folded = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')

/** The positions of the wanted sheets, in the workbook's order. Case, accents and punctuation matter only in a tie. */
export function chooseSheets(names: readonly string[], wanted: readonly string[], label: string): number[] {
  const chosen = wanted.map((name) => {
    if (names.includes(name)) return names.indexOf(name)
    const alike = names.filter((other) => folded(other) === folded(name))
    if (alike.length === 1) return names.indexOf(alike[0] as string)
    const problem = alike.length > 1 ? 'several sheets named like' : 'no sheet named'
    throw new LagoaError(`${label} has ${problem} ${JSON.stringify(name)}`, {
      code: 'usage',
      hint:
        alike.length > 1
          ? `Give one of ${alike.map((each) => JSON.stringify(each)).join(', ')}.`
          : suggestName(name, names),
    })
  })
  return [...new Set(chosen)].sort((a, b) => a - b)
}
