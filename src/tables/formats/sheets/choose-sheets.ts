import { errorOf, LagoaError, msg, suggest } from '../../../platform/index.js'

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
    const asked = { file: label, name: JSON.stringify(name) }
    if (alike.length === 0) throw errorOf('usage', 'sheet.none-named', asked, suggest(name, names))
    const hint = msg('sheet.several-named-hint', { names: alike.map((each) => JSON.stringify(each)) })
    throw new LagoaError(msg('sheet.several-named', asked), { code: 'usage', hint })
  })
  return [...new Set(chosen)].sort((a, b) => a - b)
}
