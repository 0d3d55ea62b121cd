// What a project asks of each dataset.

import { join } from 'node:path'
import { type Catalog, chooseDatasets, listingPaths, readListing } from '../../archive/index.js'
import { type Mistake, mistakeAt, msg, type Path, suggest, toFailure, tryOr } from '../../platform/index.js'
import { catalogOfSource, type Scope, type Wish } from '../../sources/index.js'
import type { Project } from './project-file.js'
import { listed, type SourceEntry } from './project-format.js'
import { parseYears, type Years, yearsAmong } from './years.js'

export interface Request extends Omit<Wish, 'years'> {
  readonly years?: Years
  readonly options: Readonly<Record<string, string>>
  readonly entry: SourceEntry
  readonly at: Path
  readonly catalog: Catalog
}

/** One for each dataset of each entry. A name that is not known is a mistake in the file. */
export async function requestsOf({ data, yaml }: Project): Promise<Request[]> {
  const [requests, mistakes]: [Request[], Mistake[]] = [[], []]
  for (const [index, entry] of listed(data.sources).entries()) {
    const [at, sourceId] = [['sources', index], entry.source]
    let key = 'source'
    try {
      const catalog = await catalogOfSource(sourceId)
      const options = Object.fromEntries(
        Object.entries(entry.options ?? {}).map(([name, value]) => [name, String(value)]),
      )
      const known = catalog.options?.map(({ name }) => name) ?? []
      for (const name of Object.keys(options).filter((each) => !known.includes(each)))
        mistakes.push(
          mistakeAt([...at, 'options', name], msg('project.no-option', { sourceId, name }), suggest(name, known)),
        )
      key = 'datasets'
      const years = entry.years === undefined ? undefined : parseYears(entry.years)
      const months = entry.months === undefined ? undefined : listed(entry.months)
      const ufs = entry.uf === undefined ? undefined : listed(entry.uf).map((uf) => uf.toLowerCase())
      for (const datasetId of chooseDatasets(sourceId, catalog, listed(entry.datasets).map(String)))
        requests.push({ sourceId, datasetId, years, months, ufs, options, entry, at, catalog })
    } catch (error) {
      const failure = toFailure(error)
      mistakes.push(mistakeAt([...at, key], failure, failure.hintMessage))
    }
  }
  if (mistakes.length > 0) throw yaml.error(mistakes)
  return requests
}

/** It asks no server: the last years are those of the listings that sync has kept. */
export function scopeOf({ rawDir }: Project, requests: readonly Request[]): Scope {
  const wishes = requests.map(({ sourceId, datasetId, years, months, ufs }): Wish => {
    const published = (years?.last ? listingPaths(join(rawDir, sourceId)) : [])
      .flatMap((path) => tryOr([], () => [readListing(path)]))
      .flatMap(({ dataset_id, files }) => (dataset_id === datasetId ? files : []))
      .flatMap(({ status, year }) => (status === 'archived' || status === 'listed' ? [year] : []))
    return { sourceId, datasetId, months, ufs, years: years && yearsAmong(years, published) }
  })
  return { wishes, prunesOnlySurplus: true }
}

/** What `lake build` and `lake audit` go by, inside a project. */
export const projectScope = async (project: Project): Promise<Scope> => scopeOf(project, await requestsOf(project))
