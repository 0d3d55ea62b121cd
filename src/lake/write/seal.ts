// A seal records that a dataset was found up to date with raw files and Parquets of exactly these names, inodes, sizes
// and times. While it holds, a build need not read a footer or a manifest. It is only ever a shortcut.

import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { tryOr } from '../../platform/index.js'
import { DESCRIPTOR_FILE } from '../descriptor.js'
import { identityOf } from '../inputs/raw-stat.js'
import { hasOpenCommit } from '../intent.js'
import { datasetDir, SCHEMA_FILE, SEAL_FILE, STAGING_FOLDER } from '../layout.js'
import { listParquets } from '../listing.js'
import type { Update } from '../plan.js'
import type { DatasetState } from '../state/dataset-state.js'

/** Fewer are checked about as quickly as they are sealed. */
export const FEWEST_SEALED_INPUTS = 256

function sealOf(dir: string, update: Update, parquets: readonly string[]): string {
  const {
    lakeDir,
    command,
    inputs,
    reconvert,
    acceptsLoss,
    acceptsOlder,
    prune,
    rehash,
    replace,
    trustNames,
    ...plan
  } = update
  const facts = [
    JSON.stringify(plan),
    ...[DESCRIPTOR_FILE, SCHEMA_FILE].map((name) => identityOf(join(dir, name))),
    ...parquets,
  ]
  return createHash('sha256').update(facts.join('\n')).digest('hex')
}

export function sealIfFresh(state: DatasetState): void {
  if (!existsSync(join(state.dataset.dir, SCHEMA_FILE)) || !state.isKnownToBeFresh()) return
  const parquets = state.holdings.files.map(({ path, identity }) => `${path} ${identity}`)
  writeFileSync(join(state.dataset.dir, SEAL_FILE), sealOf(state.dataset.dir, state.dataset.plan, parquets))
}

export function isSealed(update: Update): boolean {
  if (!update.rawIdentity || update.reconvert || update.rehash || update.trustNames) return false
  const dir = datasetDir(update.lakeDir, update.sourceId, update.datasetId)
  // The full check then runs, and reports whatever is wrong.
  return tryOr(false, () => {
    const seal = readFileSync(join(dir, SEAL_FILE), 'latin1')
    if (hasOpenCommit(dir) || readdirSync(join(dir, STAGING_FOLDER)).length > 0) return false
    const parquets = listParquets(dir).map((path) => `${path} ${identityOf(dir + sep + path)}`)
    return seal === sealOf(dir, update, parquets)
  })
}
