// Under a header of several levels, pandas writes one more row, with the names of the index alone.
import { isUsualName, joinHeaderRows } from '../header-or-data.js'
import { filledIn, isValue, type Row, textOf } from './cells.js'
import { caseOf } from './habits.js'
import { isTotalLabel } from './total-labels.js'
import { isFirmName, isKeyName } from './total-signs.js'

const MOST_LEVELS = 5
const GROUP_NAME = /^(vendedor|filial|setor|grupo|departamento|canal|equipe|[oó]rg[aã]o|faixa|classe)\b/i

/** The header that these rows start with, if they do. A heading or a row with no values has that shape too, and other words. */
export function headerWithIndex(head: readonly Row[]): { top: number; bottom: number; names: string[] } | undefined {
  const rows = head.slice(0, MOST_LEVELS + 1).map(({ cells }) => cells.map(textOf))
  const count = rows.findIndex((texts, at) => at > 1 && texts[0] !== '' && texts.at(-1) === '' && !texts.some(isValue))
  const [levels, last, below] = [rows.slice(0, count), head[count], head.slice(count + 1)]
  if (!last || below.length === 0) return undefined
  const index = filledIn(last)
  const { length } = index
  const values = levels.map((texts) => texts.slice(length))
  const levelNames = levels.map((texts) => texts.slice(0, length).filter(Boolean))
  const spans = (texts: readonly string[]): boolean => texts.includes('') || new Set(texts).size < texts.length
  const areWords = !values.flat().some(isValue)
  const hasShape =
    rows[count]?.indexOf('') === length &&
    values.every(([first], at) => first && (levelNames[at]?.length ?? 0) <= 1) &&
    // A margin has a name at the first level alone.
    values.at(-1)?.every((text, at) => text || isTotalLabel(values[0]?.[at] ?? '')) &&
    below.some(({ cells }) => cells.slice(length).some(isValue))
  // Under a plain header, the second level would be a first row of data.
  const areLevels = values.some(spans)
    ? areWords || levelNames[0]?.length === 0 || levelNames.flat().some(isKeyName)
    : areWords && levelNames.flat().length === 0
  const isName = (name: string, at: number): boolean => {
    const others = below.map(({ cells }) => textOf(cells[at]))
    const isUsual = /^\S{2,}$/.test(name) && (isUsualName(name) || isFirmName(name) || GROUP_NAME.test(name))
    const isUnlike = caseOf(name) === 'lower' && !others.some((other) => caseOf(other) === 'lower')
    return (isUsual || isUnlike) && !others.includes(name) && !isTotalLabel(name)
  }
  if (!hasShape || !areLevels || !index.every(isName)) return undefined
  return { top: head[0]?.line ?? 0, bottom: last.line, names: [...index, ...joinHeaderRows(values)] }
}
