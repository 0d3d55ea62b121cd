// What goes into the footers. docs/lake-format.md describes each key.

import { VERSION } from '../../platform/index.js'
import { type Column, GEO_KEY, GEOMETRY_COLUMN, Tally, type Warning } from '../../tables/index.js'
import type { Dataset } from '../dataset.js'
import { type Counts, DEFAULT_CONVERTER, LagoaKey, type MemberRecord, StandardKey } from '../footer-keys.js'
import { LAYOUT_VERSION } from '../layout.js'
import { type Input, originKindOf } from '../plan.js'
import type { Header } from '../state/stored-files.js'
import type { ConvertedInput } from './convert-input.js'

const FORMAT_VERSION = 1

export type Values = Readonly<Record<string, string | number | object | undefined>>

export interface GroupMember {
  readonly record: MemberRecord
  readonly headers: readonly Header[]
}

/** Later values win, and an undefined one removes its key. */
export function footerOf(...values: Values[]): Map<string, string> {
  const footer = new Map<string, string>()
  for (const some of values) {
    for (const key of Object.keys(some)) {
      const value = some[key]
      if (value === undefined) footer.delete(key)
      else footer.set(key, typeof value === 'object' ? JSON.stringify(value) : String(value))
    }
  }
  return footer
}

export const timestampNow = (): string => `${new Date().toISOString().slice(0, 19)}Z`

export function identityValues({ plan }: Dataset, input: Input, key: string, convertedAt: string): Values {
  return {
    [StandardKey.layoutVersion]: LAYOUT_VERSION,
    [StandardKey.sourceId]: plan.sourceId,
    [StandardKey.datasetId]: plan.datasetId,
    [StandardKey.fileKey]: key,
    [StandardKey.convertedAt]: convertedAt,
    [StandardKey.formatVersion]: 1,
    [StandardKey.specVersion]: 1,
    [StandardKey.converter]: plan.converter ?? DEFAULT_CONVERTER,
    [StandardKey.writer]: `lagoa/${VERSION}`,
    [LagoaKey.formatVersion]: FORMAT_VERSION,
    [LagoaKey.originKind]: originKindOf(input),
  }
}

export function originValues(dataset: Dataset, converted: ConvertedInput, outputs: readonly string[]): Values {
  const { input, sha256, manifest, headers } = converted
  const { contract } = dataset.plan
  return {
    [StandardKey.originFile]: sha256 && input.file.name,
    [StandardKey.originSha256]: sha256,
    [StandardKey.originUrl]: manifest?.url,
    [StandardKey.fetchedAt]: manifest?.fetched_at,
    [StandardKey.producer]: manifest?.producer,
    [StandardKey.originOutputs]: outputs,
    [StandardKey.contractId]: contract?.id,
    [StandardKey.contractVersion]: contract?.version,
    [LagoaKey.inputKey]: input.key === input.file.key ? undefined : input.key,
    [LagoaKey.optionsDigest]: dataset.optionsDigest(input, headers),
    [LagoaKey.headers]: headers,
    [LagoaKey.trustedName]: converted.trustedName,
  }
}

/** The keys that tables, or earlier copies of a file, bring with them. The first to have a key wins. */
export function carriedValues(schema: readonly Column[], sources: readonly { keyValues?: Values }[]): Values {
  // Readers refuse a file whose GeoParquet metadata names a column that a contract has renamed or retyped.
  const hasGeometry = schema.some(({ name, type }) => name === GEOMETRY_COLUMN && type === 'binary')
  return Object.assign(
    {},
    ...sources.map(({ keyValues }) => keyValues).reverse(),
    hasGeometry ? {} : { [GEO_KEY]: undefined },
  )
}

const unlessEmpty = <Some extends object>(some: Some): Some | undefined =>
  Object.keys(some).length > 0 ? some : undefined

export function countValues(schema: readonly Column[], tally: Tally, warnings: readonly Warning[]): Values {
  const { read, written, rejected, dropped } = tally.rows
  const zeros: Counts = Object.fromEntries(schema.filter(({ type }) => type !== 'text').map(({ name }) => [name, 0]))
  return {
    [StandardKey.castNulls]: { ...zeros, ...tally.failed },
    [LagoaKey.rowsRead]: read,
    [LagoaKey.rowsWritten]: written,
    [LagoaKey.rowsRejected]: rejected,
    [LagoaKey.rowsDropped]: dropped,
    [LagoaKey.nullTokens]: unlessEmpty(tally.nullTokens),
    [LagoaKey.nulsRemoved]: unlessEmpty(tally.valuesWithNul),
    [LagoaKey.warnings]: unlessEmpty(warnings),
  }
}

export function groupMemberOf(dataset: Dataset, converted: ConvertedInput): GroupMember {
  const { input, sha256, manifest, tally, headers, warnings } = converted
  const record: MemberRecord = {
    ...Object.fromEntries(dataset.memberColumns.map((name) => [name, input.constants?.[name] ?? null])),
    origin_file: input.file.name,
    origin_sha256: sha256 as string,
    rows: tally.written,
    converted_at: timestampNow(),
    contract_version: dataset.plan.contract?.version,
    cast_nulls: unlessEmpty(tally.failed),
    lagoa: {
      rows: tally.rows,
      options_digest: dataset.optionsDigest(input, headers),
      headers: [],
      null_tokens: tally.nullTokens,
      nuls_removed: tally.valuesWithNul,
      warnings,
      origin_url: manifest?.url,
      fetched_at: manifest?.fetched_at,
      trusted_name: converted.trustedName,
    },
  }
  return { record, headers }
}

/** The members of a grouped file, with their totals. Headers that several share are stored once. */
export function memberValues(schema: readonly Column[], members: ReadonlyMap<string, GroupMember>): Values {
  const tally = new Tally()
  const positions = new Map<string, number>()
  const positionOf = (header: Header): number => {
    const text = JSON.stringify(header)
    if (!positions.has(text)) positions.set(text, positions.size)
    return positions.get(text) as number
  }
  const records = [...members.keys()].sort().map((key) => {
    const { record, headers } = members.get(key) as GroupMember
    const { rows, lagoa, cast_nulls: failed } = record
    tally.add({
      ...lagoa?.rows,
      written: rows,
      failed,
      nullTokens: lagoa?.null_tokens,
      valuesWithNul: lagoa?.nuls_removed,
    })
    return [key, { ...record, lagoa: lagoa && { ...lagoa, headers: headers.map(positionOf) } }]
  })
  const ours = positions.size > 0 && {
    ...countValues(schema, tally, []),
    [LagoaKey.headers]: `[${[...positions.keys()]}]`,
  }
  return { [StandardKey.members]: Object.fromEntries(records), ...ours }
}
