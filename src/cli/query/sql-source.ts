import { existsSync, readFileSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { decodeSmallText, errorOf } from '../../platform/index.js'

/** The argument, the file that it or `--file` names, or else standard input. */
export async function sqlOf(typed: string | undefined, file: string | undefined): Promise<string> {
  if (typed !== undefined && file) throw errorOf('usage', 'usage.two-queries')
  const path =
    file ??
    (/^[^\n]*\.sql$/i.test(typed ?? '') && (existsSync(typed as string) || !/\s/.test(typed as string))
      ? typed
      : undefined)
  if (path) return decodeSmallText(readFileSync(path))
  if (typed !== undefined && typed !== '-') return typed
  if (typed === undefined && process.stdin.isTTY) throw errorOf('usage', 'query.empty')
  return decodeSmallText(await buffer(process.stdin))
}
