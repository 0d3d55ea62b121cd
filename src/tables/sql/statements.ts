// DuckDB's binding has no tokenizer, and though it can split a script, it does not give the text of the statements.
const TOKEN =
  /--[^\r\n]*|\/\*|[eE]'(?:\\[\s\S]|[^'\\]|'')*'|(?:'[^']*')+|(?:"[^"]*")+|\$((?!\d)[\w\p{L}\p{M}]*)\$[\s\S]*?\$\1\$|[\w\p{L}\p{M}$]+|\S/gu

export interface Token {
  /** In lower case. */
  readonly text: string
  readonly start: number
  readonly end: number
}

/** Without the comments, which nest. One that never closes is a token, for DuckDB to refuse. */
export function tokensOf(sql: string): Token[] {
  const [tokens, next, mark]: [Token[], RegExp, RegExp] = [[], new RegExp(TOKEN), /\/\*|\*\/|$/g]
  for (let found = next.exec(sql); found; found = next.exec(sql)) {
    let depth = Number(found[0] === '/*')
    for (mark.lastIndex = next.lastIndex; depth > 0 && mark.lastIndex < sql.length; next.lastIndex = mark.lastIndex)
      depth += { '/*': 1, '*/': -1 }[String(mark.exec(sql))] ?? 0
    if (depth > 0 || !/^(--|\/\*)/.test(found[0]))
      tokens.push({ text: found[0].toLowerCase(), start: found.index, end: next.lastIndex })
  }
  return tokens
}

/** The statements of a script, each without its semicolon and without the comments around it. */
export function splitStatements(sql: string): string[] {
  const statements: Token[][] = [[]]
  for (const token of tokensOf(sql)) token.text === ';' ? statements.push([]) : statements.at(-1)?.push(token)
  return statements.flatMap((tokens) => (tokens[0] ? sql.slice(tokens[0].start, tokens.at(-1)?.end) : []))
}

/** The uses of `$name`, `$1`, and `?`, which is named by its number. `filled` gives the statement with SQL in place of each. */
export function parametersIn(statement: string): { names: string[]; filled(standIns: readonly unknown[]): string } {
  const uses = tokensOf(statement).filter(({ text }) => /^(\?|\$[^$]+)$/.test(text))
  const raw = [{ end: 0 }, ...uses].map(({ end }, at) => statement.slice(end, uses[at]?.start))
  return {
    names: uses.map(({ text }, at) => text.slice(1) || String(at + 1)),
    filled: (standIns) => String.raw({ raw }, ...standIns.map((sql) => ` ${sql} `)),
  }
}
