// Rows among the data that are none of it. Kept, each would add one to every count.
import { withoutAccents } from '../../platform/index.js'
import { tidyText } from '../columnar/tidy-text.js'

const BLANK = /^[\s\cZ]*$/
// A line of underscores is one to sign on, which tells what the rows under it are.
const RULE = /---|===|\.\.\./
const DASHES = /^\s*:?-+:?\s*$/
const SYMBOLS = /^[-=_.+:\s\cZ]*$/

const isDash = (cell: string): boolean => DASHES.test(cell)

/**
 * Whether the row under the names is a line of short dashes. One `-` in each cell is a row of missing values or zeros,
 * except between Markdown's bars. Longer ones are values too if the rows below have dashes.
 */
export function isRuler(cells: readonly string[], below: () => (readonly string[])[], hasBars = false): boolean {
  const drawn = hasBars && cells[0] === '' && cells.at(-1)?.trim() === '' ? cells.slice(1, -1) : cells
  if (drawn.length < 2 || !drawn.every(isDash)) return false
  if (!hasBars && drawn.every((cell) => cell.trim() === '-')) return false
  return drawn !== cells || !below().flat().some(isDash)
}

/** It has only blanks, or is a line that a terminal or Markdown draws under the names. */
export const isEmptyRow = (cells: readonly string[], width: number, ruler?: readonly string[]): boolean =>
  (ruler?.length === cells.length && ruler.every((cell, at) => cell === cells[at])) ||
  (cells.every((cell) => SYMBOLS.test(cell)) &&
    (cells.every((cell) => BLANK.test(cell)) || (width > 1 && cells.some((cell) => RULE.test(cell)))))

/** As names are compared: a header that is typed again may have other capitals and accents. */
export const folded = (text: string): string => (/[^\t-~]/.test(text) ? withoutAccents(text) : text).toLowerCase()

export const comparable = (name: string): string => folded(tidyText(name)).replaceAll('_', ' ')

/** `A` under the name `a` is likelier a value, unless longer names come again with it. */
function namesIn(cells: readonly string[]): string[] {
  const names = cells.map(tidyText)
  return names.some(({ length }) => length > 1) ? names.map(comparable) : names
}

const joined = (names: readonly string[]): string => names.join('\n').trimEnd()

/** How a row has the header's names, as where files were joined end to end. In another order, the rows under it would be misplaced. */
export function headerIn(cells: readonly string[], header: readonly string[]): 'repeated' | 'reordered' | undefined {
  const [own, names] = [namesIn(cells), namesIn(header)]
  if (joined(own) === joined(names)) return 'repeated'
  const areNames = names.some((name) => /\p{L}{2}/u.test(name))
  return areNames && joined(own.sort()).trim() === joined(names.sort()).trim() ? 'reordered' : undefined
}
