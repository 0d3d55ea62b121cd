// DuckDB's binding can split a script too, but it does not give the text of the statements.
const TOKEN =
  /(?<comment>--[^\n]*|\/\*[\s\S]*?\*\/)|[eE]'(?:\\[\s\S]|[^'\\]|'')*'|'[^']*'|"[^"]*"|\$(?<tag>[A-Za-z_]\w*|)\$[\s\S]*?\$\k<tag>\$|\w+|\S/g

/** The statements of a script, each without its semicolon and without the comments around it. */
export function splitStatements(sql: string): string[] {
  const statements: string[] = []
  let start: number | undefined
  let end = 0
  for (const token of sql.matchAll(TOKEN)) {
    if (token.groups?.comment) continue
    if (token[0] === ';') {
      if (start !== undefined) statements.push(sql.slice(start, end))
      start = undefined
    } else {
      start ??= token.index
      end = token.index + token[0].length
    }
  }
  return start === undefined ? statements : [...statements, sql.slice(start, end)]
}

/** A statement cut at its parameters: `$name`, `$1`, and `?`, which is named by its number. */
export function splitAtParameters(statement: string): { texts: string[]; names: string[] } {
  const [texts, names]: [string[], string[]] = [[], []]
  let start = 0
  for (const { 0: token, index } of statement.matchAll(TOKEN)) {
    const use = token === '?' ? token : token === '$' && /^\$\w+/.exec(statement.slice(index))?.[0]
    if (!use) continue
    texts.push(statement.slice(start, index))
    names.push(use.slice(1) || String(names.length + 1))
    start = index + use.length
  }
  return { texts: [...texts, statement.slice(start)], names }
}
