import { msg } from '../../../../platform/index.js'
import { type Context, corrupt, MULTI_VOLUME, unsupported } from '../entry.js'
import { checkMemberCount } from '../limits.js'
import { type Archive, explain, list } from './run.js'

export interface Listed {
  readonly name: string
  /** False for folders and links. A link's target is extracted as its content, so it has a size too. */
  readonly isFile: boolean
  readonly isEncrypted: boolean
  readonly size: number
  /** Absent where RAR 5 keeps a BLAKE2 hash instead. */
  readonly crc: number | undefined
  /** It can be unpacked without unpacking the members before it. */
  readonly isIndependent: boolean
  /** The version of RAR 4's format that it needs, such as 29. */
  readonly rarVersion: number
}

type Fields = Readonly<Record<string, string | undefined>>

function fieldsOf(block: string): Fields {
  const pairs = [...block.matchAll(/(?<=^|\n)([\w ]+) = ([^\n]*)/g)]
  return Object.fromEntries(pairs.map(([, key, value]) => [key, value]))
}

function toListed(fields: Fields, previous: Fields | undefined): Listed {
  const attributes = fields.Attributes ?? ''
  const isFolder = fields.Folder === '+' || /^[A-Z]*D/.test(attributes)
  const isLink = /(^| )l[-r][-w]/.test(attributes) || Boolean(fields['Symbolic Link'] || fields['Hard Link'])
  return {
    name: fields.Path ?? '',
    isFile: !isFolder && !isLink && fields.Anti !== '+' && fields['Alternate Stream'] !== '+',
    isEncrypted: fields.Encrypted === '+',
    size: Number(fields.Size || 0),
    crc: fields.CRC ? Number.parseInt(fields.CRC, 16) : undefined,
    isIndependent: fields.Block ? fields.Block !== previous?.Block : fields.Solid === '-',
    rarVersion: Number(fields.Version || 0),
  }
}

/** The members of a 7z or RAR in stored order, which is the order in which 7-Zip extracts them. */
export async function listMembers(archive: Archive, context: Context): Promise<Listed[]> {
  const text = (await list(archive, context)).replaceAll('\r\n', '\n')
  const rule = text.lastIndexOf('\n----------\n')
  if (rule < 0) throw corrupt(context, msg('unpack.nothing-listed'))
  const summary = text.slice(0, rule)
  if (/^Multivolume = \+/m.test(summary)) throw unsupported(context, MULTI_VOLUME)
  // 7-Zip lists what it can of a damaged archive, and for some damage it only warns and exits with 0.
  const complaints = summary.replace(/^WARNINGS:\nThere are data after the end of archive\n(?=[\w ]+ = )/m, '')
  if (/^(ERRORS?|WARNINGS?)\b/m.test(complaints)) throw explain(complaints, context)
  const blocks = text
    .slice(rule)
    .split('\n\n')
    .filter((block) => /(^|\n)Path = /.test(block))
  checkMemberCount(blocks.length, context)
  return blocks.map(fieldsOf).map((fields, index, all) => toListed(fields, all[index - 1]))
}
