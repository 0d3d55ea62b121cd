// Gathers the files of each Shapefile while the members of a raw file go by, in whatever order they come.

import { basename } from 'node:path'
import { errorOf } from '../../../../platform/index.js'
import type { Chunks } from '../../containers/entry.js'
import { isNonData } from '../../containers/junk.js'
import type { Member, UnpackOptions } from '../../containers/member.js'
import { spool } from '../../containers/scratch.js'
import { fileSource } from '../../containers/source.js'
import { unpack } from '../../containers/unpack.js'
import { isShp, layerFileOf, looseParts, type PartName } from './names.js'
import type { Parts } from './table.js'

/** Room for the longest header of a DBF. */
const HEAD_BYTES = 1 << 17

/** The request that GeoServer answered, and the schemas beside a GML file. */
const DESCRIPTIONS = /(^|\/)wfsrequest\.txt$|\.(xsd|gfs)$/i

interface Gathering {
  readonly awaited: Set<PartName>
  readonly parts: Parts
  member?: Member
  repeated?: string
  isWanted: boolean
}

/** Copies, which may be kept. */
async function* chunksOf(member: Member, limit: number): Chunks {
  let bytes = 0
  for await (const chunk of member.read()) {
    yield Buffer.from(chunk)
    bytes += chunk.length
    if (bytes >= limit) return
  }
}

async function listLayers(path: string, isWanted: (member: Member) => boolean): Promise<Map<string, Gathering>> {
  const layers = new Map<string, Gathering>()
  for await (const member of unpack(path, { headsOnly: true, mayRead: () => false })) {
    const { layer, part } = layerFileOf(member.path) ?? {}
    if (layer === undefined || !part || (isNonData(member.path) && !isWanted(member))) continue
    const gathering = layers.get(layer) ?? { awaited: new Set(), parts: {}, isWanted: false }
    if (gathering.awaited.has(part)) gathering.repeated = member.path
    gathering.awaited.add(part)
    gathering.isWanted ||= part === 'shp' && isWanted(member)
    layers.set(layer, gathering)
  }
  const repeated = [...layers.values()].find((layer) => layer.isWanted && layer.repeated)?.repeated
  if (!repeated) return layers
  throw errorOf('ambiguous-source', 'shapefile.repeated-file', { file: basename(path), name: repeated })
}

function release(parts: Parts): void {
  for (const name of Object.keys(parts) as PartName[]) {
    parts[name]?.close()
    delete parts[name]
  }
}

/** The wanted members of a raw file, with each Shapefile as one layer in place of its files. */
export async function* membersAndLayers(
  path: string,
  options: UnpackOptions,
  isWanted: (member: Pick<Member, 'path' | 'packed'>) => boolean,
  expectsLayers: boolean,
): AsyncGenerator<{ readonly member: Member; readonly parts?: Parts }> {
  const context = { ...options, file: path, member: '' }
  const loose: Parts = {}
  let layers: Map<string, Gathering> | undefined
  // A layer's files are read for its sake, whatever their own names.
  const mayRead = (path: string): boolean =>
    isWanted({ path, packed: true }) || (expectsLayers && layerFileOf(path) !== undefined)
  try {
    for await (const member of unpack(path, { ...options, mayRead })) {
      if (!expectsLayers) {
        if (isWanted(member)) yield { member }
        continue
      }
      if (!member.packed && isShp(member.path)) {
        for (const [part, sibling] of looseParts(path)) loose[part] = fileSource(sibling, { file: sibling, member: '' })
        yield { member, parts: loose }
        continue
      }
      if (member.packed && DESCRIPTIONS.test(member.path)) continue
      const file = member.packed ? layerFileOf(member.path) : undefined
      if (file) layers ??= await listLayers(path, isWanted)
      const layer = file && layers?.get(file.layer)
      // Of a layer that was not asked for, the .dbf may still be asked for by name, as a plain table.
      if (!file || !layer?.isWanted) {
        if (isWanted(member)) yield { member }
        continue
      }
      if (!file.part || !layer.awaited.delete(file.part)) continue
      layer.parts[file.part] = await spool(chunksOf(member, options.headsOnly ? HEAD_BYTES : Infinity), context)
      if (file.part === 'shp') layer.member = member
      if (layer.awaited.size > 0) continue
      yield { member: layer.member as Member, parts: layer.parts }
      release(layer.parts)
    }
  } finally {
    for (const parts of [loose, ...[...(layers?.values() ?? [])].map((layer) => layer.parts)]) release(parts)
  }
}
