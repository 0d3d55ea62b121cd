// The Python tools leave two markers in a source's folder. By the standard, an audit only makes notes of them.

import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { type Message, msg, someOf, tryOr } from '../../platform/index.js'

function listedSizes(path: string): [string, unknown][] | undefined {
  return tryOr(undefined, () => Object.entries(JSON.parse(readFileSync(path, 'utf8')).parquets))
}

export function buildMarkerNotes(lakeDir: string, source: string): Message[] {
  const notes: Message[] = []
  if (existsSync(join(lakeDir, source, '_em-atualizacao.json'))) {
    notes.push(msg('audit.build-unfinished', { source }))
  }
  const record = join(lakeDir, source, '_build.json')
  if (!existsSync(record)) return notes
  const listed = listedSizes(record)
  if (!listed) return [...notes, msg('audit.build-record-unreadable', { source })]
  const sizeOf = (path: string): number | undefined => (existsSync(path) ? statSync(path).size : undefined)
  const changed = listed
    .filter(([path, bytes]) => (sizeOf(join(lakeDir, source, path)) ?? sizeOf(join(lakeDir, path))) !== bytes)
    .map(([path]) => path)
  return changed.length > 0 ? [...notes, msg('audit.build-record-stale', { source, files: someOf(changed) })] : notes
}
