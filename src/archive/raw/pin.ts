// A pin is a ledger of exactly the files of one view.

import { constants } from 'node:buffer'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { resolve } from 'node:path'
import { isInside, writeOutputFile } from '../../platform/files/index.js'
import { errorOf, groupBy, type Message, msg, someOf } from '../../platform/index.js'
import { digestOf } from './digest.js'
import { readLedger } from './ledger.js'
import { byRelativePath, prefixOf, type RawFolder, rawFile, walkRaw } from './listing.js'
import { MANIFEST_SUFFIX } from './manifest.js'
import { ContentIndex, emptyFolder } from './mirror.js'
import type { RawFile } from './raw-file.js'
import type { Selection } from './selection.js'

const MOST_NAMED = 50

async function digestsOf(files: readonly RawFile[]): Promise<Map<RawFile, string>> {
  const [digests, waiting] = [new Map<RawFile, string>(), files.values()]
  const hashSome = async (): Promise<void> => {
    for (const file of waiting) digests.set(file, await digestOf(file.path))
  }
  await Promise.all(Array.from({ length: Math.min(4, availableParallelism()) }, hashSome))
  return digests
}

const CSV_HEADER = 'path,sha256'
const JSON_PIN_LINE = /^\{"path":"([^"\\]|\\.)+","sha256":"[0-9a-f]{64}"\}$/
const CSV_PIN_LINE = /^".+",[0-9a-f]{64}$/

/** Exactly as `writePin` spells one, so that a ledger with more fields, or a pin with notes, is not taken for one. */
function isPin(path: string): boolean {
  if (statSync(path).size > constants.MAX_STRING_LENGTH) return false
  const lines = readFileSync(path, 'latin1').trimEnd().split(/\r?\n/)
  return lines[0] === CSV_HEADER
    ? lines.slice(1).every((line) => CSV_PIN_LINE.test(line))
    : lines.every((line) => JSON_PIN_LINE.test(line))
}

export interface PinRules {
  readonly force?: boolean
  readonly ledger?: string
  readonly fromPin?: string
}

/** The same files give the same bytes, so the pin's own hash can be cited. */
export async function writePinOf(
  pinPath: string,
  recordsOf: () => Promise<readonly { readonly path: string; readonly sha256: string | undefined }[]>,
  { force, ledger, fromPin }: PinRules,
): Promise<void> {
  const write = async (staged: string): Promise<void> => {
    const records = await recordsOf()
    const lines = /\.csv$/i.test(pinPath)
      ? [CSV_HEADER, ...records.map(({ path, sha256 }) => `"${path.replaceAll('"', '""')}",${sha256}`)]
      : records.map((record) => JSON.stringify(record))
    writeFileSync(staged, lines.map((line) => `${line}\n`).join(''))
  }
  const input = ledger ?? fromPin
  const whyKept = async (existing: string): Promise<Message | undefined> =>
    input !== undefined && isInside([resolve(input)], existing) ? msg('pin.is-input') : undefined
  await writeOutputFile(pinPath, write, { force, isOwn: isPin, whyKept })
}

export function writePin(pinPath: string, { folders }: Selection, rules: PinRules): Promise<void> {
  const files = folders.flatMap((folder) => folder.files).sort(byRelativePath)
  const recordsOf: Parameters<typeof writePinOf>[1] = async () => {
    const digests = await digestsOf(files)
    return files.map((file) => ({ path: file.relativePath, sha256: digests.get(file) }))
  }
  return writePinOf(pinPath, recordsOf, rules)
}

/** Content that has moved or been renamed is found by its hash. */
export async function choosePinned(rawDir: string, pinPath: string): Promise<Selection> {
  const pin = await readLedger(pinPath)
  if (pin.size === 0) throw errorOf('corrupt-source', 'pin.empty', { pinPath })
  const onDisk = new Map([...walkRaw(rawDir)].map((folder) => [folder.prefix, folder]))
  const all = [...onDisk.values()].flatMap(({ files }) => files)
  const named = await digestsOf(all.filter(({ relativePath }) => pin.has(relativePath)))
  const held = new Map(Array.from(named, ([file, digest]) => [file.relativePath, { file, digest }]))
  const content = new ContentIndex(all, new Map(Array.from(held, ([path, { digest }]) => [path, [digest]])))
  const [folders, missing, moved]: [RawFolder[], Message[], string[]] = [[], [], []]
  for (const [prefix, paths] of groupBy(pin.keys(), prefixOf)) {
    const folder = onDisk.get(prefix) ?? emptyFolder(prefix)
    const [files, manifests, symlinks] = [[] as RawFile[], new Set(folder.manifests), new Set(folder.symlinks)]
    for (const path of paths) {
      const [wanted = '', here, name] = [pin.get(path)?.at(-1), held.get(path), path.slice(prefix.length)]
      const found = here?.digest === wanted ? here.file.path : await content.find(wanted)
      if (found) files.push(rawFile(found, path, name))
      else missing.push(msg('pin.lacked-file', { path, isThere: here !== undefined, sha256: wanted }))
      if (!found || found === here?.file.path) continue
      moved.push(path)
      symlinks.add(name)
      manifests.delete(name + MANIFEST_SUFFIX)
    }
    folders.push({ ...folder, files, manifests, symlinks, hasState: false })
  }
  if (missing.length > 0) {
    const files = missing.slice(0, MOST_NAMED)
    const counts = { missing: missing.length, total: pin.size, more: Math.max(0, missing.length - MOST_NAMED) }
    throw errorOf('not-found', 'pin.lacks-files', { rawDir, pinPath, files, ...counts })
  }
  return { folders, excluded: 0, warnings: moved.length > 0 ? [msg('pin.renamed', { files: someOf(moved) })] : [] }
}
