// Says DuckDB's common errors in our own words, and quotes the rest.
import { anyOf, type Message, type MessageId, msg, rewritten, sentences } from '../../platform/index.js'

/** A pattern's named groups are its message's parameters. The first that matches wins. */
const COMMON: readonly (readonly [MessageId, RegExp])[] = [
  ['query.syntax', /^Parser Error: syntax error at or near (?<near>".*")$/s],
  ['query.ends-early', /^Parser Error: syntax error at end of input/],
  ['query.open-quote', /^Parser Error: unterminated quoted \w+ at or near "(?<near>.*?)"?$/m],
  ['query.no-column', /^Binder Error: Referenced column "(?<name>.*)" not found in FROM/],
  ['query.before-real', /^Invalid Input Error: (?<month>\S+) is before the real/],
  ['query.no-deflator', /^Invalid Input Error: No deflator for (?<year>\d+)-(?<quarter>\d)/],
  ['query.no-month', /^Invalid Input Error: (?<value>.*) is no month/],
  ['query.no-from', /^Binder Error: Referenced column "(?<name>.*)" was not found because the FROM/],
  ['query.no-column-in', /^Binder Error: Table "(?<table>.*)" does not have a column named "(?<name>.*)"/],
  ['query.no-table', /^Binder Error: Referenced table "(?<name>.*)" not found/],
  ['query.no-function', /^Catalog Error: \w+ Function with name (?<name>.*) does not exist!/],
  ['query.no-type', /^Catalog Error: Type with name (?<name>.*) does not exist!/],
  ['query.no-file', /^IO Error: No files found that match the pattern "(?<pattern>.*)"/],
  ['query.ambiguous', /^Binder Error: Ambiguous .* name "(?<name>.*)" \(use: "(?<first>.*)" or "(?<second>.*)"\)/],
  ['query.not-grouped', /^Binder Error: column "?(?<name>.*?)"? must appear in the GROUP BY/],
  [
    'query.column-not-converted',
    /^Conversion Error: Could not convert string (?<value>.*) to (?<type>\S+) when casting from source column (?<column>.*)$/,
  ],
  ['query.not-converted', /^Conversion Error: Could not convert string (?<value>.*) to (?<type>\S+)$/],
  ['query.out-of-range', /^Conversion Error: Type \S+ with value (?<value>\S+) .* out of range .* type (?<type>\S+)$/],
  ['query.date-format', /^Conversion Error: invalid \w+ field format: (?<value>".*"), .* is \((?<format>.*)\)$/],
  ['query.no-such-date', /^Conversion Error: \w+ field value out of range: (?<value>".*")$/],
  ['query.not-comparable', /^Binder Error: Cannot compare values of type (?<first>\S+) and type (?<second>\S+) - /],
  ['query.wrong-arguments', /^Binder Error: No function matches .* types '(?<call>.*)'.*functions:(?<candidates>.*)/s],
  ['query.out-of-memory', /^Out of Memory Error: (?!failed to offload).*\((?<used>[^(]+)\/(?<limit>.+) used\)/],
  ['query.no-access', /^Permission Error: Cannot access \w+ "(?<path>.*)" - file system/],
]

function problemOf(text: string): Message {
  const [id, pattern] = COMMON.find(([, each]) => each.test(text)) ?? []
  if (!id) return msg('query.duckdb-says', { text })
  const problem = (msg as (id: MessageId, params?: object) => Message)(id, pattern?.exec(text)?.groups)
  const names = /^(?:Candidate (?:bindings|tables):|Did you mean) .*/m.exec(text)?.[0].match(/".*?"/g)
  return sentences(problem, names ? msg('suggest.near', { names: anyOf(names) }) : undefined)
}

export function describeSqlError(duckdbText: string): Message {
  const [, above = duckdbText, line, text = '', caret = ''] =
    /^(.*)\n\nLINE (\d+): (.*)\n( *\^)$/s.exec(duckdbText) ?? []
  const problem = problemOf(above.trimEnd())
  return line ? msg('query.at-line', { problem, line, text, caret }) : problem
}

export function hintForSqlError(duckdbText: string): Message | undefined {
  if (duckdbText.startsWith('Permission Error')) return msg('query.no-access-hint')
  return duckdbText.startsWith('Out of Memory Error') ? msg('query.out-of-memory-hint') : undefined
}

/** For SQL that the user did not write, of which an excerpt says nothing. */
export function inOneLine(error: Message): Message {
  const problem = error.id === 'query.at-line' ? (error.params?.problem as Message) : error
  return rewritten(problem, (text) => text.split('\n')[0] as string)
}
