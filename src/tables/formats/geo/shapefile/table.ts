import { DAMAGED_FILE_HINT, errorOf, LagoaError, msg } from '../../../../platform/index.js'
import { ByteStream } from '../../byte-stream.js'
import { decodeName } from '../../containers/entry.js'
import type { Source } from '../../containers/source.js'
import type { ReadOptions } from '../../read-options.js'
import type { Doubt, Table } from '../../table.js'
import { type Feature, featureTable, type Located, measuresDoubts } from '../feature-table.js'
import { Placer } from '../placer.js'
import { openAttributes } from './attributes.js'
import type { PartName } from './names.js'
import { parseShape } from './shape.js'
import { checkHeader, shapeRecords } from './shape-records.js'

const BATCH_BYTES = 1 << 20
const MAX_TEXT_BYTES = 1 << 16

export type Parts = Partial<Record<PartName, Source>>

function textOf(source: Source | undefined): string | undefined {
  return (source && decodeName(source.slice(0, MAX_TEXT_BYTES)).replaceAll('\0', '').trim()) || undefined
}

export async function openShapefile(
  parts: Parts,
  label: string,
  read: ReadOptions,
  headerOnly?: boolean,
): Promise<Table> {
  const { shx, dbf } = parts
  const shp = parts.shp as Source
  checkHeader(shp, label)
  if (!dbf) throw errorOf('not-found', 'shapefile.no-dbf', { file: label })
  const placer = new Placer(label, { declared: textOf(parts.prj), chosen: read.crs })
  const codePage = textOf(parts.cpg) ?? textOf(parts.cst) ?? ''
  const attributes = await openAttributes(new ByteStream(dbf.range(0, dbf.size)), `${label} (.dbf)`, codePage, read)
  let measured = 0

  function locate(record: Buffer): (Located | undefined)[] {
    const { geometry, hasMeasures } = parseShape(record)
    if (hasMeasures) measured++
    return [geometry && { geometry }]
  }

  async function* features(): AsyncGenerator<Feature[]> {
    const shapes = shapeRecords(shp, shx, label)
    let count = 0
    for await (const records of attributes.records) {
      let batch: Feature[] = []
      let bytes = 0
      for (const cells of records) {
        const { value: record } = shapes.next()
        if (!record) break
        count++
        batch.push(cells ? { cells, locate: () => locate(record) } : { dropped: 'deleted_record' })
        bytes += record.length
        if (bytes < BATCH_BYTES) continue
        yield batch
        batch = []
        bytes = 0
      }
      yield batch
    }
    for (const _ of shapes) count++
    if (count === attributes.count) return
    const message = msg('shapefile.counts-differ', { file: label, shapes: count, records: attributes.count })
    throw new LagoaError(message, { code: 'corrupt-source', hint: DAMAGED_FILE_HINT })
  }

  const doubts = (): Doubt[] => [...attributes.doubts(), ...measuresDoubts(label, measured)]
  return featureTable(
    { label, format: 'shapefile', attributes: attributes.columns, placer, features: features(), doubts },
    headerOnly,
  )
}
