// A seal records that a dataset was found up to date with raw files and Parquets of exactly these names, inodes, sizes
// and times. While it holds, a build need not read a footer or a manifest. It is only ever a shortcut.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { DESCRIPTOR_FILE } from '../descriptor.js'
import { datasetDir, SCHEMA_FILE, STAGING_FOLDER } from '../layout.js'
import { listParquets } from '../listing.js'
import type { DatasetRequest } from './dataset-work.js'
import { identityOf } from './raw-stat.js'

const SEAL_FILE = '.seal'
/** Fewer are checked about as quickly as they are sealed. */
export const FEWEST_SEALED_INPUTS = 256

function sealOf(dir: string, { plan }: DatasetRequest, rawIdentity: string, parquets: readonly string[]): string {
  const facts = [
    JSON.stringify({ ...plan, inputs: rawIdentity }),
    ...[DESCRIPTOR_FILE, SCHEMA_FILE].map((name) => identityOf(join(dir, name))),
    ...parquets,
  ]
  return createHash('sha256').update(facts.join('\n')).digest('hex')
}

/** `rawIdentity` stands for the raw files as they were before the dataset was checked. */
export async function sealIfFresh(request: DatasetRequest, rawIdentity: string): Promise<void> {
  const { Survey } = await import('./survey.js')
  const survey = new Survey({ ...request, force: false, rehash: false })
  const { dir } = survey.blueprint
  if (!existsSync(join(dir, SCHEMA_FILE)) || !survey.isKnownToBeFresh()) return
  const parquets = survey.holdings.files.map(({ path, identity }) => `${path} ${identity}`)
  writeFileSync(join(dir, SEAL_FILE), sealOf(dir, request, rawIdentity, parquets))
}

export function isSealed(request: DatasetRequest, rawIdentity: string): boolean {
  const dir = datasetDir(request.lakeDir, request.plan.sourceId, request.plan.datasetId)
  if (request.force || request.rehash) return false
  try {
    const seal = readFileSync(join(dir, SEAL_FILE), 'latin1')
    if (readdirSync(join(dir, STAGING_FOLDER)).length > 0) return false
    const parquets = listParquets(dir).map((path) => `${path} ${identityOf(dir + sep + path)}`)
    return seal === sealOf(dir, request, rawIdentity, parquets)
  } catch {
    // The full check then runs, and reports whatever is wrong.
    return false
  }
}
