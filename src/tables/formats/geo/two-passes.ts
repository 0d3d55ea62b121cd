// GeoJSON and GML declare no columns, and may name their coordinate system last, so a survey precedes the rows.

import { statSync } from 'node:fs'
import { errorOf } from '../../../platform/index.js'
import { ByteStream } from '../byte-stream.js'
import type { UnpackOptions } from '../containers/member.js'
import { spool } from '../containers/scratch.js'
import { EncodingDetector, readAgainDoubt, WrongEncoding } from '../encoding.js'
import { excerptOf, unlessTooShort } from '../excerpt.js'
import { decodedPieces } from '../json/text.js'
import type { Encoding, ReadOptions } from '../read-options.js'
import type { Doubt } from '../table.js'

const MOST_REMEMBERED = 1000

export interface TextInput extends UnpackOptions {
  readonly text: ByteStream
  /** The member's own stream, which is closed when the table is left. */
  readonly source: ByteStream
  readonly label: string
  readonly read: ReadOptions
  /** The raw file, and the table's position in it. */
  readonly path: string
  readonly index: number
}

interface Findings<Survey> {
  readonly survey: Survey
  readonly encoding: Encoding | undefined
  readonly doubts: readonly Doubt[]
}

export interface Surveyed<Survey> extends Findings<Survey> {
  /** The text from its start. */
  readonly pieces: AsyncIterable<string>
}

const remembered = new Map<string, Findings<unknown>>()

function detectorFor({ read, label }: TextInput, encoding = read.encoding): EncodingDetector {
  const refuse = (): Error => errorOf('corrupt-source', 'read.not-utf8', { label })
  return new EncodingDetector({ ...read, encoding }, refuse)
}

async function* copies(text: ByteStream): AsyncGenerator<Buffer, void> {
  for await (const chunk of text.rest()) yield Buffer.from(chunk)
}

async function findingsOf<Survey>(
  input: TextInput,
  piecesIn: (detector: EncodingDetector) => AsyncIterable<string>,
  makeSurvey: (pieces: AsyncIterable<string>) => Promise<Survey>,
): Promise<Findings<Survey>> {
  const { label, read } = input
  try {
    const detector = detectorFor(input)
    return { survey: await makeSurvey(piecesIn(detector)), encoding: read.encoding, doubts: detector.doubts(label) }
  } catch (error) {
    if (!(error instanceof WrongEncoding)) throw error
    const { encoding } = error
    const survey = await makeSurvey(piecesIn(detectorFor(input, encoding)))
    return { survey, encoding, doubts: [readAgainDoubt(label, encoding)] }
  }
}

async function sampled<Survey>(
  input: TextInput,
  makeSurvey: (pieces: AsyncIterable<string>) => Promise<Survey>,
): Promise<Surveyed<Survey> | undefined> {
  const excerpt = await excerptOf(input.text)
  if (!excerpt) return undefined
  const piecesIn = (detector: EncodingDetector): AsyncIterable<string> => decodedPieces(excerpt(), detector)
  const findings = await findingsOf(input, piecesIn, makeSurvey)
  return { ...findings, pieces: piecesIn(detectorFor(input, findings.encoding)) }
}

/** Surveys a file once in each process. A copy that the first time needs is removed when `input.source` is closed. */
export async function surveyed<Survey>(
  input: TextInput,
  makeSurvey: (pieces: AsyncIterable<string>) => Promise<Survey>,
): Promise<Surveyed<Survey>> {
  const { text, label, path, index, read } = input
  const { ino, size, mtimeMs, ctimeMs } = statSync(path)
  const key = JSON.stringify([path, ino, size, mtimeMs, ctimeMs, index, label, read.encoding, read.fallbackEncoding])
  const known = remembered.get(key) as Findings<Survey> | undefined
  if (known) return { ...known, pieces: decodedPieces(text.rest(), detectorFor(input, known.encoding)) }
  const sample = input.isSample && (await unlessTooShort(sampled(input, makeSurvey)))
  if (sample) return sample

  const copy = await spool(copies(text), { ...input, file: path, member: '' })
  const passes: ByteStream[] = []
  input.source.onClose(async () => {
    for (const pass of passes) await pass.close()
    copy.close()
  })
  const piecesIn = (detector: EncodingDetector): AsyncIterable<string> => {
    const pass = new ByteStream(copy.range(0, copy.size))
    passes.push(pass)
    return decodedPieces(pass.rest(), detector)
  }
  const findings = await findingsOf(input, piecesIn, makeSurvey)
  if (remembered.size >= MOST_REMEMBERED) remembered.clear()
  remembered.set(key, findings)
  return { ...findings, pieces: piecesIn(detectorFor(input, findings.encoding)) }
}
