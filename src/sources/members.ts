import { unpack } from '../formats/containers/unpack.js'
import type { RawFile } from '../raw/raw-file.js'

/** The paths inside an archive, for a converter whose datasets or partitions depend on them. */
export async function listMembers(file: RawFile): Promise<string[]> {
  const names: string[] = []
  for await (const member of unpack(file.path, { headsOnly: true })) names.push(member.path)
  return names
}
