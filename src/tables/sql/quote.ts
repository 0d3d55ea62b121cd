import { sep } from 'node:path'

export { quoteIdentifier } from './identifier.js'

export function quoteLiteral(text: string): string {
  return `'${text.replaceAll("'", "''")}'`
}

/** A glob pattern, with `/` between folders, that matches the path itself. */
export function escapeGlob(path: string): string {
  // DuckDB splits a pattern at backslashes on every system, so one inside a name can only be matched by a wildcard.
  return path.replaceAll(sep, '/').replace(/[*?[]/g, '[$&]').replaceAll('\\', '?')
}

/** A SQL literal for reading one file, whatever glob characters its path holds. `COPY TO` wants `quoteLiteral`. */
export function quoteGlobFreePath(path: string): string {
  return quoteLiteral(escapeGlob(path))
}
