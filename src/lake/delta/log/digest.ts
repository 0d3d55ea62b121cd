// Delta has no checksums, and a line that is lost from its log loses rows in silence. Lagoa's own entries carry one.
import { createHash } from 'node:crypto'
import type { Action } from './actions.js'

export const DIGEST_KEY = 'lagoaDigest'

export const digestOfLines = (lines: readonly string[]): string =>
  lines.reduce((hash, line) => hash.update(`${line.trim()}\n`), createHash('sha256')).digest('hex')

/** Of what decides a checkpoint's rows, in a form that its trip through Parquet does not change. */
export function digestOfState(actions: readonly Action[]): string {
  const facts = actions.flatMap(({ add, metaData, txn }) => [
    ...(add ? [[add.path, Object.entries(add.partitionValues ?? {}).sort()]] : []),
    ...(metaData ? [[metaData.schemaString, metaData.partitionColumns ?? []]] : []),
    ...(txn ? [[txn.appId, txn.version]] : []),
  ])
  return digestOfLines(facts.map((fact) => JSON.stringify(fact)).sort())
}
