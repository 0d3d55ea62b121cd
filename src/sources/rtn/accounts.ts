// The code of each account of a sheet.

export interface Account {
  readonly code: string
  readonly name: string
  readonly level: number
}

export interface AccountRow {
  readonly label: string
  /** The sheets of quarters have a column for it. */
  readonly code?: string
  /** Of the label's cell style. */
  readonly indent: number
}

const PART = '(?:\\d+[a-z]?|[a-z]\\d*)'
// A lone letter, or a number with no dot, could be the label's first word.
const LEADING_CODE = new RegExp(`^(${PART}(?:\\.${PART})+\\.?|${PART}\\.)(?:\\s+|(?<=\\.)(?=\\D)|(?=-))`, 'i')
const NOTE_MARKS = /(?<!\s)(\s*\d{1,2}\/){1,99}$/

const nameOf = (text: string): string =>
  text
    .trim()
    .replace(NOTE_MARKS, '')
    .replace(/^[\s–-]+|(?<![\s–-])[\s–-]+$/g, '')

function statedCode({ label, code }: AccountRow): { code: string | undefined; name: string } {
  if (code !== undefined)
    return {
      code: (code.includes('.') ? code.replace(/\.$/, '') : [...code].join('.')) || undefined,
      name: nameOf(label),
    }
  const [whole = '', token] = LEADING_CODE.exec(label) ?? []
  return { code: token?.replace(/\.$/, ''), name: nameOf(label.slice(whole.length)) }
}

/** Numbers rows by their indents, as an outline: 1, 1.1, 1.2, 2. */
class Outline {
  readonly #levels: { indent: number; count: number }[] = []

  next(indent: number): string {
    const levels = this.#levels
    let closed: (typeof levels)[number] | undefined
    while ((levels.at(-1)?.indent ?? -1) > indent) closed = levels.pop()
    // A row between two depths goes on with the count of the level that it closed, so that no number repeats.
    if (levels.at(-1)?.indent !== indent) levels.push({ indent, count: closed?.count ?? 0 })
    ;(levels.at(-1) as (typeof levels)[number]).count++
    return levels.map(({ count }) => count).join('.')
  }
}

export function accountsOf(rows: readonly AccountRow[]): Account[] {
  const outline = new Outline()
  const seen = new Map<string, number>()
  return rows.map((row) => {
    // "d/q" is "of which", a part of the row above even where the indent is the same.
    const isPart = row.code === undefined && /d\/q/i.test(row.label)
    const position = outline.next(2 * row.indent + Number(isPart))
    const { code: stated, name } = statedCode(row)
    const code = stated ?? `auto.${position}`
    const times = (seen.get(code) ?? 0) + 1
    seen.set(code, times)
    return { code: times > 1 ? `${code}#${times}` : code, name, level: (stated ?? position).split('.').length }
  })
}
