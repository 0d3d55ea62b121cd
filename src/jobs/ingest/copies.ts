// A file's content counts once, under whatever names it arrives.

import { existsSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { sha256File } from '../../archive/index.js'
import { type DatasetState, type Holdings, keyOf, type Outcome, statOf } from '../../lake/index.js'
import { groupBy, msg } from '../../platform/index.js'
import type { FileOptions, IngestSettings } from './settings-types.js'
import type { SourceInput } from './sources.js'

export interface Originals {
  /** A file that was renamed replaces the rows that it had under its old name. */
  readonly inputs: readonly SourceInput[]
  readonly copies: readonly Outcome[]
  /** What `IngestSettings` remembers of them. */
  readonly remembered: IngestSettings['copies']
}

export const tablesChosenBy = (options: FileOptions | undefined): string =>
  JSON.stringify([options?.read.sheets, options?.read.members, options?.read.jsonPath])

/** `absent` are the rows that stay, of files that the run does not have. */
export async function withoutCopies(
  inputs: readonly SourceInput[],
  state: DatasetState,
  { absent, saved }: { readonly absent: Holdings['all']; readonly saved: IngestSettings | undefined },
): Promise<Originals> {
  const { lakeDir } = state.dataset.plan
  const keys = new Set(inputs.map(keyOf))
  const owners = new Map<string, { name: string; key: string }>()
  for (const { rawKey: key, origin } of absent)
    owners.set(origin.sha256 + tablesChosenBy(saved?.file_options.get(key)), { name: origin.file ?? key, key })
  // The rest of a Shapefile lies in other files.
  const files = inputs.filter(
    ({ kind, hasOwnKey, file }) => kind === 'file' && !hasOwnKey && !/\.shp$/i.test(file.name),
  )
  const fromLake = ({ file }: SourceInput): string => relative(lakeDir, file.path).replaceAll('\\', '/')
  const suspects = [...groupBy(files, (input) => statOf(input)?.size).values()].flatMap((alike) =>
    alike.filter((input) => alike.length > 1 || absent.length > 0 || saved?.copies[fromLake(input)]),
  )
  const digests = new Map<SourceInput, string | undefined>()
  for (const input of suspects) digests.set(input, await state.digestOf(input))
  const isHeld = (input: SourceInput): boolean =>
    state.heldOf(input).some(({ origin }) => origin.sha256 === digests.get(input))
  // `vendas.csv` goes before `vendas (1).csv`.
  const rank = (input: SourceInput): number => (isHeld(input) ? 0 : input.file.name.length)
  const stays = (key: string): boolean => keys.has(key) || absent.some(({ rawKey }) => rawKey === key)
  const remembered: Record<string, IngestSettings['copies'][string]> = {}
  const [copies, renamed] = [new Map<SourceInput, Outcome>(), new Map<SourceInput, string>()]
  for (const input of suspects.filter((each) => digests.get(each)).sort((a, b) => rank(a) - rank(b))) {
    const identity = digests.get(input) + tablesChosenBy(input.options)
    const owner = isHeld(input) ? undefined : owners.get(identity)
    const path = owner && !keys.has(owner.key) && saved?.files[owner.key]
    const hasMoved = path && (await sha256File(resolve(lakeDir, path)).catch(() => undefined)) !== digests.get(input)
    // A copy stays one after its original has been corrected.
    const earlier = isHeld(input) ? undefined : saved?.copies[fromLake(input)]
    const isStale =
      earlier &&
      earlier.sha256 === digests.get(input) &&
      stays(earlier.of) &&
      !(owner && hasMoved && !existsSync(resolve(lakeDir, path)))
    const original = isStale ? earlier.of : owner && !hasMoved ? owner.key : undefined
    if (original !== undefined) {
      const warnings = [
        { kind: 'inventory', ...msg('ingest.same-content', { other: owner?.name ?? original }) } as const,
      ]
      copies.set(input, { kind: 'skipped', file: input.file.relativePath, warnings })
      remembered[fromLake(input)] = { of: original, sha256: digests.get(input) as string }
      continue
    }
    if (owner) renamed.set(input, owner.key)
    owners.set(identity, { name: input.file.name, key: keyOf(input) })
  }
  const kept = inputs.filter((input) => !copies.has(input))
  return {
    inputs: kept.map((input) => (renamed.has(input) ? { ...input, replaces: [renamed.get(input) as string] } : input)),
    copies: [...copies.values()],
    remembered,
  }
}
