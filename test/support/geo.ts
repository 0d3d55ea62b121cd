// Generated Shapefiles, and what other readers see of the lake that they become.

import { readRejects } from '../../dist/index.js'
import { dbfBytes } from '../../lib/tables/formats/dbf/generate.js'
import { dataset, duck } from './writing.js'

export const SIRGAS_PRJ =
  'GEOGCS["GCS_SIRGAS_2000",DATUM["D_SIRGAS_2000",SPHEROID["GRS_1980",6378137.0,298.257222101]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]'

const ints = (...values) => Buffer.from(Int32Array.from(values).buffer)
const doubles = (values) => Buffer.from(Float64Array.from(values).buffer)

export const NULL_SHAPE = ints(0)
export const pointShape = (x, y) => Buffer.concat([ints(1), doubles([x, y])])

/** Each part is a list of `[x, y]`. Type 5 is a polygon. */
export function partsShape(parts, type = 5) {
  const starts = parts.map((_, at) => parts.slice(0, at).flat().length)
  const counts = ints(parts.length, parts.flat().length, ...starts)
  return Buffer.concat([ints(type), Buffer.alloc(32), counts, doubles(parts.flat(2))])
}

export function withHeader(body) {
  const file = Buffer.concat([Buffer.alloc(100), ...body])
  file.writeInt32BE(9994, 0)
  file.writeInt32BE(file.length / 2, 24)
  return file
}

/** The files of a layer, by name. Its one attribute is `NOME`, written byte for byte. */
export function shapefile(shapes, { layer = 'a', names = shapes.map((_, at) => `n${at}`), prj = SIRGAS_PRJ } = {}) {
  const records = shapes.map((shape, at) => Buffer.concat([ints(at + 1, shape.length / 2).swap32(), shape]))
  let end = 100
  const index = records.map((record) => {
    end += record.length
    return ints((end - record.length) / 2, record.length / 2 - 4).swap32()
  })
  return {
    [`${layer}.shp`]: withHeader(records),
    [`${layer}.shx`]: withHeader(index),
    [`${layer}.dbf`]: dbfBytes(
      [{ name: 'NOME', type: 'C', width: 8 }],
      names.map((name) => [name]),
    ),
    ...(prj && { [`${layer}.prj`]: prj }),
  }
}

/** Saves the files side by side and converts the first. */
export async function convert(files, options = {}, lake = dataset()) {
  const [path] = Object.entries(files).map(([name, content]) => lake.raw(name, content))
  const result = await lake.writer.writeFile(path, options)
  const rejects = []
  for await (const { line, reason, text } of readRejects(lake.dir)) rejects.push([line, reason, text])
  const source = `read_parquet('${lake.dir}/**/*.parquet')`
  return {
    ...{ lake, path, result, rejects },
    warnings: result.warnings?.map(({ kind, message }) => `${kind}: ${message}`),
    /** In order. DuckDB gives `geom_wkb` a geometry's type only if it understands the footer. */
    select: (columns) => duck(`SELECT ${columns.replace('wkt', 'ST_AsText(geom_wkb)')} FROM ${source}`),
    epsg: () => JSON.parse(lake.footer(lake.parquets()[0]).geo).columns.geom_wkb.crs.id.code,
  }
}
