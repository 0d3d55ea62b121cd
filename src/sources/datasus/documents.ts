// Documentation and auxiliary tables. They belong to a system, not to one of its datasets.
import type { ListingContext, RemoteFile } from '../../archive/index.js'
import { documentsUnder, noneListed, nothingListed } from '../remote-folders.js'
import { addressOf } from './server.js'

export interface Collection {
  readonly system: string
  readonly kind: 'documentacao' | 'auxiliar'
  /** The current folder first. */
  readonly paths: readonly string[]
}

/** A system, its base folder, and the folders in it of its documentation and of its auxiliary tables. */
const SYSTEMS: readonly (readonly [string, string, readonly string[], readonly string[]])[] = [
  ['base-populacional-ibge', 'IBGE', ['DOC'], ['Auxiliar']],
  ['base-territorial', '/territorio', ['doc'], []],
  ['cih', 'CIH/200801_201012', [], ['Auxiliar']],
  ['ciha', 'CIHA/201101_', ['Doc'], ['Auxiliar']],
  ['cmd', 'CMD/201701_', ['doc'], ['Auxiliar']],
  ['cnes', 'CNES/200508_', ['doc'], ['Auxiliar']],
  ['pce', 'PCE', ['DOCS'], ['AUXILIAR']],
  ['po', 'PAINEL_ONCOLOGIA', ['DOC'], ['AUXILIAR']],
  ['resp', 'RESP', ['DOCS'], ['AUXILIAR']],
  ['sia', 'SIASUS/200801_', ['Doc'], ['Auxiliar']],
  ['sih', 'SIHSUS/200801_', ['Doc'], ['Auxiliar']],
  ['sim', 'SIM', ['CID10/DOCS', 'CID9/DOCS'], ['CID10/TAB', 'CID9/TAB']],
  ['sinan', 'SINAN', ['DOCS'], ['AUXILIAR']],
  ['sinasc', 'SINASC', ['NOV/DOCS', 'ANT/DOCS'], ['1996_/Auxiliar', '1994_1995/Auxiliar']],
  ['siscolo', 'SISCAN/SISCOLO4', [], ['Auxiliar']],
  ['sismama', 'SISCAN/SISMAMA', [], ['Auxiliar']],
  ['sisprenatal', 'SISPRENATAL/201201_', [], ['Auxiliar']],
]

export const COLLECTIONS: readonly Collection[] = SYSTEMS.flatMap(([system, base, documentation, auxiliary]) => [
  { system, kind: 'documentacao' as const, paths: documentation.map((folder) => `${base}/${folder}`) },
  { system, kind: 'auxiliar' as const, paths: auxiliary.map((folder) => `${base}/${folder}`) },
]).filter(({ paths }) => paths.length > 0)

export async function listCollection(
  { system, kind, paths }: Collection,
  context: ListingContext,
): Promise<RemoteFile[]> {
  const files: RemoteFile[] = []
  const bare: string[] = []
  for (const path of paths) {
    const taken = new Set(files.map(({ folder, base }) => `${folder}/${base}`))
    const era = path.split('/').at(-2)?.toLowerCase()
    const found = await documentsUnder(addressOf(path), `_${kind}/${system}`, context)
    if (found.length === 0) bare.push(addressOf(path))
    // Two eras name different documents alike, which must not pass for versions of one.
    for (const file of found)
      files.push(taken.has(`${file.folder}/${file.base}`) ? { ...file, base: `${file.base}-${era}` } : file)
  }
  if (files.length === 0) throw nothingListed(context.portal, 'file', bare)
  for (const url of bare) context.warn(noneListed(context.portal, 'file', [url]))
  return files
}
