import { existsSync, readdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { sumOf } from '../../platform/index.js'
import type { Column } from '../../tables/index.js'
import { outputName, partOf, partSets } from '../check/part-sets.js'
import { isMisfiled } from '../content/stored-content.js'
import type { Dataset } from '../dataset.js'
import { LAYOUT_VERSION, partitionPath, partNumber } from '../layout.js'
import { type Input, originKindOf, partitionsOf } from '../plan.js'
import { FooterCache, type Holding, headersOf, holdsValues, isForeign } from './stored-files.js'

/** All that one conversion wrote, and nothing else. */
export function isWhole(held: readonly Holding[]): boolean {
  const [first] = held
  if (!first || held.some(({ file }) => file.layoutVersion !== String(LAYOUT_VERSION))) return false
  const { outputs, optionsDigest } = first.origin
  if (held.length === 1 && first.file.grouped && (outputs?.length ?? 1) === 1) return partOf(first.file) === 0
  // We put a member in one group only, so a second place is what a move that was cut short left.
  if (held.some(({ file, origin }) => file.grouped && origin.optionsDigest !== undefined)) return false
  const plain = held.filter(({ file }) => !file.grouped).map(({ file }) => file)
  if (plain.some((file) => partOf(file) === undefined)) return false
  if (partSets(plain).some(({ missing, mixed }) => mixed || missing.length > 0)) return false
  if (optionsDigest !== undefined && held.some(({ file }) => file.convertedAt !== first.file.convertedAt)) return false
  const namesOf = ({ file, origin }: Holding): string[] =>
    [origin.key, file.fileKey ?? ''].map((key) => outputName(file.partition, key))
  const present = new Set(held.flatMap(namesOf))
  const isDeclared = (holding: Holding): boolean => namesOf(holding).some((name) => outputs?.includes(name) ?? true)
  return (outputs ?? []).every((output) => present.has(output)) && held.every(isDeclared)
}

/** Another writer may not have declared its outputs, so the plan must tell if one is missing. */
function fillsItsPartitions(dataset: Dataset, input: Input, held: readonly Holding[]): boolean {
  if (!input.memberPartitions) return true
  const planned = new Set(partitionsOf(input).map((partition) => partitionPath(dataset.partitionKeys, partition)))
  const filled = new Set(held.map(({ file }) => file.partition))
  return planned.size === filled.size && [...planned].every((folder) => filled.has(folder))
}

/** Whether the rows that the lake holds of an input were made as they would be now. Its digest is compared apart. */
export function followsPlan(dataset: Dataset, input: Input, held: readonly Holding[]): boolean {
  const version = dataset.plan.contract?.version.toString()
  const follows = (holding: Holding): boolean => {
    const { file, origin } = holding
    const { optionsDigest, contractVersion, member } = origin
    if (file.grouped && sumOf(file.origins, ({ rows }) => rows) !== file.rows) return false
    if (origin.counts && origin.counts.written !== origin.rows) return false
    if (!isForeign(holding)) {
      if (!file.grouped && file.kind !== originKindOf(input)) return false
      return contractVersion === version && optionsDigest === dataset.optionsDigest(input, headersOf(holding))
    }
    // Another writer's rows have its conventions, and never passed the gate.
    if (!dataset.plan.shared || dataset.plan.gate?.length) return false
    const sameColumns =
      !member || dataset.memberColumns.every((name) => (member[name] ?? null) === (input.constants?.[name] ?? null))
    return sameColumns && contractVersion === version
  }
  if (!isWhole(held) || !held.every(follows) || !fillsItsPartitions(dataset, input, held)) return false
  // Only a new footer can record the trust in a file that an earlier version converted unchecked.
  const { trustNames, signs } = dataset.plan
  return !(trustNames && signs && isMisfiled(held, signs))
}

export function comesFrom(held: readonly Holding[], sha256: string | undefined): boolean {
  return sha256 !== undefined && held.every(({ origin }) => String(origin.sha256).toLowerCase() === sha256)
}

/**
 * Whether a column's new type gives another result from the raw file than from the stored values: `007` read as a
 * number cannot become the text `007`, and a value that failed may now fit.
 */
export function needsRawFile(held: readonly Holding[], schema: readonly Column[]): boolean {
  return held.some(({ file, origin }) =>
    retypedColumns(file.columns, schema).some(
      ({ name, type }) => Number(origin.castNulls[name]) > 0 || (type === 'text' && holdsValues(file, name)),
    ),
  )
}

const retyped = new WeakMap<object, { schema: readonly Column[]; columns: Column[] }>()

/** The columns of the schema that a file has with another type. */
export function retypedColumns(stored: Holding['file']['columns'], schema: readonly Column[]): Column[] {
  const known = retyped.get(stored)
  if (known?.schema === schema) return known.columns
  const types = new Map(stored.map(({ name, type }) => [name, type]))
  const columns = schema.filter(({ name, type }) => (types.get(name) ?? type) !== type)
  retyped.set(stored, { schema, columns })
  return columns
}

/** Whether a partition's folder holds all the parts of a key, from one conversion of this content and contract. */
export function originMatches(partitionDir: string, key: string, sha256: string, contractVersion?: number): boolean {
  const names = existsSync(partitionDir) ? readdirSync(partitionDir) : []
  const { all } = FooterCache.of(resolve(partitionDir)).read(
    names.filter((name) => partNumber(name, key) !== undefined),
  )
  const held = all
    .filter(({ file }) => file.fileKey === key)
    // Its outputs in other folders are not in question.
    .map((holding) => ({ ...holding, origin: { ...holding.origin, outputs: undefined } }))
  const sameContract = held.every(({ origin }) => origin.contractVersion === contractVersion?.toString())
  return isWhole(held) && sameContract && comesFrom(held, sha256.toLowerCase())
}
