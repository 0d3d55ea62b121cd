import { normalizeRawPath } from '../../archive/index.js'

const WILDCARD_OR_SYMBOL = /\*+|\?|\[(!?)(\]?[^\]]*)\]|\W/gu

/** Python's `fnmatch`, where glob libraries differ: `*` crosses `/`, and braces and parentheses are text. */
function fnmatchSource(pattern: string): string {
  return pattern.replace(WILDCARD_OR_SYMBOL, (token: string, negated?: string, members?: string) => {
    if (token.startsWith('*')) return '.*'
    if (token === '?') return '.'
    if (!members) return token.replace(/[\\^$.|+(){}[\]]/g, '\\$&')
    // A range that runs backwards matches nothing in fnmatch, and is an error in a regular expression.
    const ordered = members.replace(/(.)-(.)/g, (range, from: string, to: string) => (from > to ? '' : range))
    return `[${negated ? '^' : ''}${ordered.replace(/[\\^[\]]/g, '\\$&')}]`
  })
}

/** Whether a path from the raw root is known to have no Parquet. */
export function exceptionMatcher(entries: readonly string[]): (path: string) => boolean {
  const exact = new Set(entries.map((entry) => normalizeRawPath(entry).normalize()))
  const patterns = [...exact]
    .filter((entry) => /[*?[]/.test(entry))
    .map((entry) => new RegExp(`^${fnmatchSource(entry)}$`, 's'))
  return (given) => {
    const path = given.normalize()
    return exact.has(path) || patterns.some((pattern) => pattern.test(path))
  }
}
