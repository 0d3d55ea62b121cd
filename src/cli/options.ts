// Parsers for commander's `.option(flags, description, parser)`. What they refuse exits 2.

import { type Command, InvalidArgumentError } from 'commander'
import { withWildcards } from '../platform/files/index.js'
import { about, expandHome, LagoaError, localPath, messageOf, msg, parseBytes } from '../platform/index.js'
import { say } from './language.js'

/** An absolute path. An address is refused with an error of ours, since commander's would quote its password. */
export function parsePath(text: string): string {
  if (text === '') throw new InvalidArgumentError(say('usage.empty-path'))
  return localPath(expandHome(text))
}

export const collectPaths = (text: string, earlier: readonly string[] = []): string[] => [...earlier, parsePath(text)]

/** Files as they were typed, with `~` and the wildcards that the shell has left. */
export const collectFiles = (text: string, earlier: string[] = []): string[] => {
  parsePath(text)
  // A shell may pass thousands.
  for (const path of withWildcards(expandHome(text))) earlier.push(path)
  return earlier
}

export function parsePositiveInteger(text: string): number {
  if (!/^\d{1,15}$/.test(text) || Number(text) < 1) throw new InvalidArgumentError(say('usage.whole-number'))
  return Number(text)
}

/** `--flag a,b --flag c` gives all three. */
export function collectList(text: string, earlier: readonly string[] = []): string[] {
  const items = text.split(/[\s,]+/).filter((item) => item !== '')
  if (items.length === 0) throw new InvalidArgumentError(say('usage.names'))
  return [...new Set([...earlier, ...items])]
}

/** Spaces can be part of a column's name. */
export const collectColumns = (text: string, earlier: readonly string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((name) => name.trim()),
]

/** A list that still has its commas did not come through PowerShell, so its spaces belong to the names. */
export function collectNames(text: string, earlier?: readonly string[]): string[] {
  if (!/[^\s,]/.test(text)) throw new InvalidArgumentError(say('usage.names'))
  return collectColumns(text.includes(',') ? text : text.trim().replace(/\s+/g, ','), earlier)
}

export function parseSize(text: string): number {
  const bytes = parseBytes(text)
  if (!bytes) throw new InvalidArgumentError(say('usage.size'))
  return bytes
}

/** Names that were given apart, or with commas between them. */
export const splitNames = (words: readonly string[]): string[] =>
  words.flatMap((word) => word.split(/[\s,]+/)).filter(Boolean)

export function fromEnvironment<Value>(name: string, parse: (text: string) => Value): Value | undefined {
  const text = process.env[name]?.trim()
  try {
    return text ? parse(text) : undefined
  } catch (cause) {
    if (cause instanceof LagoaError) throw new LagoaError(about(name, cause), cause)
    throw new LagoaError(msg('usage.bad-variable', { name, text: text ?? '' }), {
      code: 'usage',
      hint: messageOf(cause),
    })
  }
}

/** The `--lake` that was given, or else the standard's root. */
export async function lakeOrDefault(lake: string | undefined): Promise<string> {
  return lake ?? (await import('../lake/layout.js')).lakeRoot()
}

export interface LakeFlags {
  readonly lake?: string
  readonly json?: boolean
}

/** A command that works on a lake, and can answer in JSON. */
export const lakeCommand = (
  parent: Command,
  name: string,
  description: string,
  json = say('flag.json-result'),
): Command =>
  parent.command(name).description(description).option('--lake <dir>', LAKE_HELP, parsePath).option('--json', json)

export const repeated = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text]

export const LAKE_HELP = say('flag.lake')
export const POSTGRES_HELP = say('flag.postgres-url')
export const QUEUE_HELP = say('flag.queue-url')
