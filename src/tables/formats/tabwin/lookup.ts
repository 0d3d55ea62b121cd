// A DBF of codes and their labels, which a DEF may name in place of a CNV.
import { errorOf } from '../../../platform/index.js'
import { DELETED_FLAG, parseDbfHeader } from '../dbf/header.js'
import { decodeText, decodingOf } from '../encoding.js'
import type { Category, CodeList, CodeRange } from './cnv.js'
import type { DefVariable } from './def.js'

export function parseLookup(
  bytes: Buffer,
  { file, field, labelField, isBare }: Pick<DefVariable, 'file' | 'field' | 'labelField' | 'isBare'>,
): CodeList {
  const { fields, records, headerLength, recordLength } = parseDbfHeader(bytes, file)
  const placeOf = (name: string): number => fields.findIndex((each) => each.name.toLowerCase() === name.toLowerCase())
  const [keyAt, labelAt] = [Math.max(0, placeOf(field)), placeOf(labelField)]
  if (labelAt < 0) throw errorOf('corrupt-source', 'tabwin.no-label-field', { file, field: labelField })
  if (bytes.length < headerLength + records * recordLength)
    throw errorOf('corrupt-source', 'tabwin.cut-short', { file })
  const encoding = decodingOf(bytes.subarray(headerLength))
  const readerOf = (at: number): ((record: number) => string) => {
    const offset = fields.slice(0, at).reduce((sum, { width }) => sum + width, 1)
    const width = fields[at]?.width ?? 0
    return (record) =>
      decodeText(bytes.subarray(record + offset, record + offset + width), encoding).replaceAll('\0', ' ')
  }
  const [keyOf, labelOf] = [readerOf(keyAt), readerOf(labelAt)]
  const [categories, ranges] = [[] as Category[], new Map<string, CodeRange>()]
  for (let record = headerLength; record < headerLength + records * recordLength; record += recordLength) {
    const key = keyOf(record)
    if (bytes[record] === DELETED_FLAG || ranges.has(key)) continue
    const label = isBare || keyAt === labelAt ? labelOf(record) : `${key.trim()} ${labelOf(record)}`
    const number = categories.push({ number: categories.length + 1, label: label.trim() })
    ranges.set(key, { low: key, high: key, category: number })
  }
  return { width: fields[keyAt]?.width ?? 0, mode: 'literal', categories, ranges: [...ranges.values()] }
}
