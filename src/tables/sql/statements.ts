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
