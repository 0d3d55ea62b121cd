// Holds stored rows against the names of their raw files, for a lake that was built without the check.

import { groupBy, type Message, remembered, tryOr } from '../../platform/index.js'
import {
  type Footer,
  type ParquetBytes,
  parseFooter,
  type StoredRowGroup,
  withParquetBytes,
} from '../../tables/index.js'
import { LagoaKey, MEMBER_KEY_COLUMN } from '../footer-keys.js'
import { partitionIn } from '../layout.js'
import { jsonKey, type Origin, type Provenance, provenanceOf } from '../provenance.js'
import type { Header, Holding, StoredFile } from '../state/stored-files.js'
import { type ChunkOf, Evidence } from './evidence.js'
import { placeOf } from './readings.js'
import type { Signs } from './signs.js'

export interface OpenParquet {
  readonly bytes: ParquetBytes
  readonly footer: Footer
  readonly provenance: Provenance
  /** Its partition's folders. */
  readonly partition: string
}

/** The rows of one origin in one Parquet. */
export interface StoredRows {
  readonly location: string
  readonly partition: string
  /** The origin's. */
  readonly key: string
}

const TAIL_BYTES = 32 << 10

const positionsIn = remembered((columns: Footer['columns']) => new Map(columns.map(({ name }, at) => [name, at])))

/** Neighbours have the same headers. */
let last: { text: string | undefined; headers: readonly Header[] } = { text: undefined, headers: [] }

function headersIn({ keyValues }: Footer): readonly Header[] {
  const text = keyValues.get(LagoaKey.headers)
  if (text !== last.text) last = { text, headers: jsonKey(keyValues, LagoaKey.headers, 'list') ?? [] }
  return last.headers
}

function chunksOf({ bytes, footer: { columns } }: OpenParquet, { rows, chunks }: StoredRowGroup): ChunkOf {
  return (column) => {
    const position = positionsIn(columns).get(column) ?? -1
    const [chunk, type] = [chunks[position], columns[position]?.type]
    if (!chunk || !type) return undefined
    return { type, rows, statistics: chunk.statistics, pages: () => bytes.range(chunk.offset, chunk.bytes) }
  }
}

/** Returns a function that adds one of the Parquet's origins to the evidence. */
function readerOf(parquet: OpenParquet, signs: Signs): (origin: Origin, evidence: Evidence) => void {
  const { footer, provenance } = parquet
  const [values, headers] = [partitionIn(parquet.partition), signs.layouts ? headersIn(footer) : []]
  const groups = signs.clues || signs.repeatedKeys ? footer.rowGroups() : []
  // A row group never spans members.
  const byMember = provenance.grouped
    ? groupBy(groups, (group) => chunksOf(parquet, group)(MEMBER_KEY_COLUMN)?.statistics.min)
    : undefined
  return ({ key, member, castNulls }, evidence) => {
    const place = placeOf(typeof member?.uf === 'string' ? { ...values, uf: member.uf } : values, signs)
    for (const header of member?.lagoa?.headers.map((at) => headers[at]) ?? headers)
      if (header) evidence.addHeader(header)
    evidence.addTable(place, key, castNulls)
    for (const group of byMember ? (byMember.get(key) ?? []) : groups)
      evidence.addRows(place, group.rows, chunksOf(parquet, group))
  }
}

/** The keys of the origins that this Parquet alone contradicts. Other writers' rows are not judged. */
export function suspectsIn(parquet: OpenParquet, signs: Signs): string[] {
  const { kind, origins } = parquet.provenance
  const judged = origins.filter(({ counts, trustedName }) => kind === 'raw' && counts && !trustedName)
  if (judged.length === 0) return []
  const read = readerOf(parquet, signs)
  return judged.flatMap((origin) => {
    const evidence = new Evidence(signs)
    read(origin, evidence)
    return evidence.contradiction ? origin.key : []
  })
}

function opening<Result>(location: string, partition: string, work: (parquet: OpenParquet) => Result): Result {
  return withParquetBytes(location, TAIL_BYTES, (bytes) => {
    const footer = parseFooter(bytes, true)
    return work({ bytes, footer, provenance: provenanceOf(footer), partition })
  })
}

/** What all the rows of one raw file show, if they contradict its name. One part of them may be unlike the rest. */
export function contradictionOf(parts: readonly StoredRows[], signs: Signs): Message | undefined {
  const evidence = new Evidence(signs)
  for (const { location, partition, key } of parts) {
    opening(location, partition, (parquet) => {
      const origin = parquet.provenance.origins.find((each) => each.key === key)
      if (origin) readerOf(parquet, signs)(origin, evidence)
    })
  }
  return evidence.contradiction
}

const suspects = new WeakMap<StoredFile, readonly string[]>()

/** Whether the lake holds an input against its name, and has no record that the user vouched for it. */
export function isMisfiled(held: readonly Holding[], signs: Signs): boolean {
  const isSuspect = ({ file, origin }: Holding): boolean => {
    const keys = suspects.get(file) ?? opening(file.location, file.partition, (parquet) => suspectsIn(parquet, signs))
    suspects.set(file, keys)
    return keys.includes(origin.key)
  }
  const parts = held.map(({ file: { location, partition }, origin: { key } }) => ({ location, partition, key }))
  // It is damaged, or another writer has just replaced it. Converting it again is right for both.
  return tryOr(true, () => held.some(isSuspect) && contradictionOf(parts, signs) !== undefined)
}
