// Of the dated revisions of one file, such as `vendas@20250301.csv`, only the latest counts.

import { dirname } from 'node:path'
import { keyOf, type Outcome } from '../../lake/index.js'
import { groupBy, type Message, msg } from '../../platform/index.js'
import type { SourceInput } from './sources.js'

const skippedFor = ({ file }: SourceInput, reason: Message): Outcome => ({
  kind: 'skipped',
  file: file.relativePath,
  warnings: [{ kind: 'inventory', ...reason }],
})

/** Each input that has a later stamp beside it in the run, with the latest. */
export function outdatedAmong(inputs: readonly SourceInput[]): Map<SourceInput, SourceInput> {
  const stamped = inputs.filter(({ file, hasOwnKey }) => file.version !== '' && !hasOwnKey)
  const outdated = new Map<SourceInput, SourceInput>()
  for (const revisions of groupBy(stamped, (input) => `${dirname(input.file.path)}/${keyOf(input)}`).values()) {
    const latest = revisions.reduce((a, b) => (b.file.version > a.file.version ? b : a))
    for (const input of revisions) if (input.file.version < latest.file.version) outdated.set(input, latest)
  }
  return outdated
}

export const besideLater = (input: SourceInput, later: SourceInput): Outcome =>
  skippedFor(input, msg('ingest.later-in-run', { later: later.file.name }))

export const afterLater = (input: SourceInput, later: string): Outcome =>
  skippedFor(input, msg('write.later-kept', { later, name: input.file.name, remedy: msg('write.go-back') }))
