// JSON and JSON Lines as a table. A key may first appear in the last record, so the file is read once for its columns.

import { createReadStream } from 'node:fs'
import { LagoaError } from '../../../platform/index.js'
import type { ByteStream } from '../byte-stream.js'
import type { SourceRow } from '../cells.js'
import { EncodingDetector, readAgainDoubt, type Utf16, WrongEncoding } from '../encoding.js'
import { excerptOf, unlessTooShort, withinExcerpt } from '../excerpt.js'
import type { LocalFile } from '../local-file.js'
import type { Encoding, ReadOptions } from '../read-options.js'
import { rowTable } from '../row-table.js'
import type { Doubt, Table } from '../table.js'
import { firstWholeLine, lineRecords } from './lines.js'
import { type Outline, outlineOf } from './outline.js'
import { JsonReader } from './reader.js'
import { documentRecords, type JsonRecord } from './records.js'
import { type Survey, survey } from './survey.js'
import { decodedPieces } from './text.js'

export interface JsonContext {
  readonly label: string
  readonly file: LocalFile
  readonly headerOnly: boolean
  readonly isSample: boolean | undefined
  readonly utf16: Utf16 | undefined
  /** The bytes of a byte order mark, which `source` has passed. */
  readonly skipped: number
  /** The error for text that was declared UTF-8 and is not. */
  readonly refuse: () => Error
}

type Pieces = () => AsyncIterable<string>

interface Reading {
  readonly outline: Outline
  readonly survey: Survey
  readonly byLine: boolean
}

type FirstPass = Reading & {
  readonly encoding: Encoding
  readonly declared?: Encoding
  readonly doubts: readonly Doubt[]
}

const MOST_REMEMBERED = 256
const remembered = new Map<string, FirstPass>()

async function* recordsOf(
  pieces: AsyncIterable<string>,
  { outline, byLine }: Omit<Reading, 'survey'>,
  label: string,
): AsyncGenerator<JsonRecord[]> {
  if (byLine) return yield* withinExcerpt(lineRecords(pieces, outline, label))
  const reader = new JsonReader(pieces, label)
  try {
    yield* withinExcerpt(documentRecords(reader, outline))
  } finally {
    await reader.close()
  }
}

async function findReading(pieces: Pieces, options: ReadOptions, label: string): Promise<Reading> {
  const attempt = async (start: AsyncIterable<string>, byLine: boolean): Promise<Reading> => {
    const reader = new JsonReader(start, label)
    const outline = await outlineOf(reader, label, options.jsonPath).finally(() => reader.close())
    return {
      outline,
      byLine,
      survey: await survey(recordsOf(pieces(), { outline, byLine }, label), outline, options, label),
    }
  }
  try {
    return await attempt(pieces(), false)
  } catch (error) {
    const isSyntax = error instanceof LagoaError && ['corrupt-source', 'truncated-source'].includes(error.code)
    const line = isSyntax ? await firstWholeLine(pieces(), label) : undefined
    if (line === undefined) throw error
    async function* twice(): AsyncGenerator<string> {
      yield `${line}\n${line}`
    }
    return attempt(twice(), true)
  }
}

async function firstPass(
  bytes: () => AsyncIterable<Uint8Array>,
  options: ReadOptions,
  context: JsonContext,
): Promise<FirstPass> {
  const { label } = context
  const readAs = async (encoding: Encoding | undefined): Promise<FirstPass> => {
    const detector = new EncodingDetector({ ...options, encoding }, context.refuse)
    const reading = await findReading(() => decodedPieces(bytes(), detector), options, label)
    return { ...reading, encoding: detector.detected(), declared: encoding, doubts: detector.doubts(label) }
  }
  try {
    return await readAs(context.utf16 ? 'utf-8' : options.encoding)
  } catch (error) {
    if (!(error instanceof WrongEncoding)) throw error

    return { ...(await readAs(error.encoding)), doubts: [readAgainDoubt(label, error.encoding)] }
  }
}

export async function openJson(source: ByteStream, options: ReadOptions, context: JsonContext): Promise<Table> {
  const { label, file, utf16 } = context
  const key = `${await file.identity()}\0${JSON.stringify(options)}`
  const excerpt = context.isSample ? await excerptOf(source) : undefined
  const sampled = excerpt && (await unlessTooShort(firstPass(excerpt, options, context)))
  let bytes = (sampled && excerpt) || ((): AsyncIterable<Uint8Array> => source.rest())
  let found = sampled ?? remembered.get(key)
  if (!found) {
    const { path, isCopy } = await file.onDisk(source, utf16 !== undefined)
    bytes = () => {
      const stream = createReadStream(path, { start: isCopy ? 0 : context.skipped, highWaterMark: 1 << 20 })
      file.onRelease(() => stream.destroy())
      return stream
    }
    found = await firstPass(bytes, options, context)
    if (remembered.size >= MOST_REMEMBERED) remembered.delete(remembered.keys().next().value as string)
    remembered.set(key, found)
  }
  const { outline, survey, encoding, declared, doubts } = found
  async function* rows(reading: Reading): AsyncGenerator<SourceRow[]> {
    const pieces = decodedPieces(bytes(), new EncodingDetector({ ...options, encoding: declared }, context.refuse))
    let toSkip = survey.headerRow ?? 0
    for await (const batch of recordsOf(pieces, reading, label)) {
      yield batch.slice(toSkip).map(survey.rowOf)
      toSkip = Math.max(0, toSkip - batch.length)
    }
  }
  const header = survey.headerRow === undefined ? {} : { headerRow: survey.headerRow }
  return rowTable(
    {
      label,
      columns: survey.headers.map((name) => ({ header: name })),
      preamble: survey.preamble,
      rows: rows(found),
      top: { header: [0, 0], rows: [] },
      detected: { format: 'json', encoding: utf16 ?? encoding, jsonPath: outline.path || '$', ...header },
      doubts: () => [...survey.doubts, ...doubts],
    },
    context.headerOnly,
  )
}
