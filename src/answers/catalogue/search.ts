// Finds datasets, views and indicators by words of either language, downloaded or not.

import { existsSync } from 'node:fs'
import { lakeRoot, listDatasets } from '../../lake/index.js'
import { type Entry, errorOf, localPath, type Message, ownText, render, sumOf, verbatim } from '../../platform/index.js'
import { listSources, loadCatalog, loadDeclared, publisherId } from '../../sources/index.js'
import { tablesOf } from '../explore/tables.js'
import { folded } from '../tables/subject.js'
import { Shelf } from '../views/shelf.js'

export interface SearchResult {
  readonly kind: 'view' | 'indicator' | 'dataset'
  /** As `describe`, `tab` or `indicator` takes it. */
  readonly name: string
  readonly description: string
  readonly descriptionMessage: Message
  readonly inLake: boolean
}

interface Findable extends Omit<SearchResult, 'description'> {
  /** Words that count for less than its name and description. */
  readonly more: string
  readonly title?: Entry
}

const FILLERS = new Set('a o as os de da do das dos e em no na por para the of in by and for'.split(' '))

/** Plurals and genders fall together: `internações` and `internação`. */
const stemOf = (word: string): string =>
  word.length > 4 ? word.replace(/(oes|aes|ao|ais|al|ies|[aeoy]s?|s)$/, '') : word.replace(/(?<=...)s$/, '')
export const stemsIn = (text: string): string[] =>
  (folded(text).match(/[a-z\d]+/g) ?? []).filter((word) => !FILLERS.has(word)).map(stemOf)
const inBoth = (text: Message): string =>
  (['en', 'pt'] as const).map((language) => render(text, { language, option: String })).join(' ')

async function everything(lakeDir: string): Promise<Findable[]> {
  const tables = existsSync(lakeDir) ? tablesOf(lakeDir) : []
  const shelf = new Shelf(await loadDeclared(), listDatasets(lakeDir))
  const { views, indicators } = shelf.declared
  const found: Findable[] = [
    ...Array.from(
      views.values(),
      (view): Findable => ({
        kind: 'view',
        name: `br.${view.name}`,
        descriptionMessage: ownText(view.description),
        inLake: shelf.lacking(view).length === 0,
        more: view.keywords ?? '',
        title: view.title,
      }),
    ),
    ...Array.from(
      indicators.values(),
      (each): Findable => ({
        kind: 'indicator',
        name: each.name,
        descriptionMessage: ownText(each.title),
        inLake: shelf.canCompute(each),
        more: `${each.definition.en} ${each.definition.pt} ${each.keywords ?? ''} taxa rate`,
      }),
    ),
  ]
  const unclaimed = new Set(tables)
  for (const { id: sourceId, descriptionMessage: source } of listSources()) {
    // A broken plug-in says so when its own commands run.
    const { datasets = [] } = (await loadCatalog(sourceId).catch(() => undefined)) ?? {}
    const datasetIds = datasets.map(({ id }) => id)
    for (const { id, description, descriptionMessage = verbatim(description), aliases = [] } of datasets) {
      const name = `${sourceId}/${id}`
      const own = tables.filter(
        (table) => table.sourceId === sourceId && publisherId({ datasetIds }, table.datasetId) === id,
      )
      const fed = [...views.values()].filter(
        ({ parts }) => parts.length < 4 && parts.some(({ dataset }) => dataset === name),
      )
      for (const table of own) if (table.name === name) unclaimed.delete(table)
      found.push({
        kind: 'dataset',
        name,
        descriptionMessage,
        inLake: own.length > 0,
        more: [inBoth(source), ...aliases, ...fed.map(({ keywords }) => keywords)].join(' '),
      })
    }
  }
  return [
    ...found,
    ...Array.from(
      unclaimed,
      ({ name }): Findable => ({ kind: 'dataset', name, descriptionMessage: verbatim(''), inLake: true, more: '' }),
    ),
  ]
}

/** Those that have every word, the likeliest first. */
export async function searchCatalogue(
  words: string,
  options: { readonly lakeDir?: string } = {},
): Promise<SearchResult[]> {
  const wanted = stemsIn(words)
  if (wanted.length === 0) throw errorOf('usage', 'search.no-words')
  const scored = (await everything(localPath(options.lakeDir ?? lakeRoot()))).flatMap(({ more, title, ...each }) => {
    const fields = [[each.name, title?.en, title?.pt].join(' '), inBoth(each.descriptionMessage), more].map(stemsIn)
    const places = wanted.map((word) =>
      fields.findIndex((stems) => stems.some((stem) => stem === word || (word.length > 3 && stem.startsWith(word)))),
    )
    return places.includes(-1) ? [] : { each, score: sumOf(places, Number) + (each.kind === 'dataset' ? 0.5 : 0) }
  })
  return scored
    .sort((a, b) => a.score - b.score)
    .map(({ each }) => ({ ...each, description: each.descriptionMessage.message }))
}
