// The top of a station's file: what it says of the station, and which field holds which measure.

import { DAMAGED_FILE_HINT, decodeSmallText, errorOf, LagoaError, type Message, msg } from '../../platform/index.js'
import { normalizeHeader } from '../../tables/index.js'
import { MEASURES, MISSING, STATION_FACTS } from './columns.js'
import { dayOf, isoDate } from './moments.js'

export const HEAD_BYTES = 8192

export interface StationHead {
  readonly code: string
  /** One for each of `STATION_FACTS`. */
  readonly facts: readonly string[]
  /** The names of those that are absent, or do not fit their type. */
  readonly faultyFacts: readonly string[]
  /** For each measure, its field in a line. */
  readonly places: readonly number[]
  /** The header ends in `;`, and so must each line. */
  readonly endsInSeparator: boolean
  /** The header's. */
  readonly line: number
  /** Where the data starts. */
  readonly end: number
}

export const isNumber = (text: string): boolean => /^-?(\d+(,\d*)?|,\d+)$/.test(text)

const misfit = (fault: Message): LagoaError =>
  new LagoaError(fault, { code: 'contract-violation', hint: msg('inmet.misfit-hint') })

function placesOf(headers: readonly string[], label: string): number[] {
  const places = new Map<string, number>()
  for (const [place, header] of headers.entries()) {
    if (place < 2) continue
    const [name] = [...MEASURES].find(([, start]) => normalizeHeader(header).startsWith(start)) ?? []
    if (!name) throw misfit(msg('inmet.unknown-header', { label, header: JSON.stringify(header) }))
    if (places.has(name)) throw misfit(msg('inmet.two-headers', { label, name }))
    places.set(name, place)
  }
  const absent = [...MEASURES.keys()].filter((name) => !places.has(name))
  if (absent.length > 0) throw misfit(msg('inmet.headers-lacking', { label, absent }))
  return Array.from(MEASURES.keys(), (name) => places.get(name) as number)
}

/** The stations of a year share their header. */
let lastHeader: { readonly text: string; readonly places: readonly number[] } | undefined

function factsOf(lines: readonly string[], label: string): Pick<StationHead, 'code' | 'facts' | 'faultyFacts'> {
  const stated = lines.map((line) => {
    const [name = '', ...value] = line.replace(/(?<![;\s])[;\s]+$/, '').split(';')
    return { name: normalizeHeader(name), value: value.join(';').trim() }
  })
  const facts = new Map<string, string>()
  const faultyFacts: string[] = []
  for (const { field, label: pattern } of STATION_FACTS) {
    const text = stated.find(({ name }) => pattern.test(name))?.value
    const value = field.type === 'date' ? isoDate(text ?? '') : (text ?? '')
    const fits = field.type === 'text' || (field.type === 'date' ? dayOf(value) !== undefined : isNumber(value))
    if (text === undefined || !(fits || value === '' || value === MISSING)) faultyFacts.push(field.name)
    facts.set(field.name, value)
  }
  const code = facts.get('codigo_wmo')
  if (!code) throw misfit(msg('inmet.no-code', { label }))
  return { code, facts: [...facts.values()], faultyFacts }
}

/** `bytes` are the first `HEAD_BYTES` of the file. */
export function readStationHead(bytes: Buffer, label: string): StationHead {
  if (bytes.length === 0) throw errorOf('truncated-source', 'inmet.empty', { label }, DAMAGED_FILE_HINT)
  const above: string[] = []
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf('\n', start) + 1 || bytes.length
    const text = decodeSmallText(bytes.subarray(start, end)).trim()
    if (/^data[^;,]*,\s*hora/i.test(text)) throw misfit(msg('inmet.commas', { label }))
    if (!/^data[^;]*;\s*hora/i.test(text)) {
      above.push(text)
      continue
    }
    if (lastHeader?.text !== text) lastHeader = { text, places: placesOf(text.replace(/;$/, '').split(';'), label) }
    const { places } = lastHeader
    return { ...factsOf(above, label), places, endsInSeparator: text.endsWith(';'), line: above.length + 1, end }
  }
  throw misfit(msg('inmet.no-header', { label }))
}
