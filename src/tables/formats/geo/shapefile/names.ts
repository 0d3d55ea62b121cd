// Which files make up a Shapefile. Only their names tie them together.
import { readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'

/** `cst` is GeoServer's name for `cpg`. */
const PART_NAMES = ['shp', 'dbf', 'shx', 'prj', 'cpg', 'cst'] as const
export type PartName = (typeof PART_NAMES)[number]

/** The others are indexes, styles and metadata. */
const EXTENSION = new RegExp(
  `\\.(${PART_NAMES.join('|')}|sb[nx]|fb[nx]|ai[nh]|qix|fix|ixs|mxs|qpj|qmd|qml|sld|lyrx?|shp\\.xml|[^./]+\\.atx)$`,
  'i',
)

export interface LayerFile {
  /** The path without its extension, in lower case. */
  readonly layer: string
  /** Undefined for a file that is not read. */
  readonly part: PartName | undefined
}

export function layerFileOf(path: string): LayerFile | undefined {
  const match = EXTENSION.exec(path)
  if (!match) return undefined
  const extension = match[1]?.toLowerCase()
  return {
    layer: path.slice(0, match.index).normalize().toLowerCase(),
    part: PART_NAMES.find((name) => name === extension),
  }
}

export const isShp = (path: string): boolean => /\.shp$/i.test(path)

/** The files beside this one that share its layer. Where names differ only in case, the closest spelling wins. */
export function looseParts(path: string): Map<PartName, string> {
  const name = basename(path)
  const own = layerFileOf(name)
  const isExact = (other: string): number => Number(other.slice(0, -4) === name.slice(0, -4)) + Number(other === name)
  const parts = new Map<PartName, string>()
  for (const other of own ? readdirSync(dirname(path)).sort((a, b) => isExact(a) - isExact(b)) : []) {
    const file = layerFileOf(other)
    if (file?.part && file.layer === own?.layer) parts.set(file.part, join(dirname(path), other))
  }
  return parts
}

/** The .shp that a loose file such as a .dbf belongs to. Reading both would double the rows. */
export function shpBeside(path: string): string | undefined {
  return isShp(path) ? undefined : looseParts(path).get('shp')
}
