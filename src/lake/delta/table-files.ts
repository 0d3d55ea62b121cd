// The files that make up a Delta table, for copying it. Paths start at its folder.

import { existsSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { isFolder, readFolder } from '../../platform/files/index.js'
import { errorOf } from '../../platform/index.js'
import { vectorFile } from './deletion-vector.js'
import { isLogFile, LOG_FOLDER, listLog, readCommit } from './log/files.js'
import { loadSnapshot } from './log/snapshot.js'
import { dataPath } from './paths.js'
import { dataFilesOf } from './scan.js'
import { Work } from './work.js'

function filesIn(dir: string, folder: string): string[] {
  const entries = isFolder(join(dir, folder)) ? readFolder(join(dir, folder)) : []
  return entries.flatMap((entry) => (entry.isFile() && !entry.name.startsWith('.') ? `${folder}/${entry.name}` : []))
}

export const logFilesOf = (dir: string): string[] => [
  ...filesIn(dir, LOG_FOLDER).filter(isLogFile),
  ...filesIn(dir, `${LOG_FOLDER}/_sidecars`),
]

/** The log up to the latest version, and the files that it names, as far as vacuum has left them. */
export async function filesOfTable(dir: string): Promise<string[]> {
  const snapshot = await Work.during({}, ({ connection }) => loadSnapshot(connection, dir))
  // It throws if the latest version lacks a file.
  dataFilesOf(snapshot)
  const isReached = (version: number): boolean => !(version > snapshot.version)
  const logged = listLog(dir)
    .commits.filter(isReached)
    .flatMap((version) => readCommit(dir, version).flatMap(({ add }) => add ?? []))
  const named = [...snapshot.files, ...snapshot.tombstones, ...logged]
  const absolute = snapshot.files.find(
    ({ path, deletionVector }) => /^(\/|\.\.|\w+:)/.test(path) || deletionVector?.storageType === 'p',
  )
  if (absolute) throw errorOf('unsupported-format', 'share.outside-table', { dir, path: absolute.path })
  const paths = named.flatMap((file) => [
    dataPath(dir, file),
    ...(file.deletionVector?.storageType === 'u' ? [vectorFile(dir, file.deletionVector)] : []),
  ])
  return [
    ...[...new Set(paths)]
      .filter((path) => path.startsWith(dir + sep) && existsSync(path))
      .map((path) => relative(dir, path).replaceAll(sep, '/')),
    ...logFilesOf(dir).filter((path) => isReached(Number(/\d{20}/.exec(path)?.[0]))),
  ]
}
