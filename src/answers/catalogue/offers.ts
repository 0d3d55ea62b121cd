// The datasets that can be downloaded, found by what people call their subjects.

import type { CatalogDataset } from '../../archive/index.js'
import { datasetName, listDatasets } from '../../lake/index.js'
import { about, errorOf, type Message, ownText, verbatim } from '../../platform/index.js'
import { BUILT_IN, declaredDataset, listSources, loadCatalog, loadDeclared, type View } from '../../sources/index.js'
import { rowOf } from '../questions/menus.js'
import { searchCatalogue, stemsIn } from './search.js'

export interface Offer {
  /** `source/dataset`, as `sync` names it. */
  readonly name: string
  readonly title: Message
  readonly coverage: Message
  readonly source: Message
  /** The lake's datasets that came from it. */
  readonly tables: readonly string[]
  /** The ready views that it feeds. */
  readonly views: readonly { readonly name: string; readonly title: Message; readonly description: Message }[]
}

/** With each view's datasets, as `sync` names them. */
async function viewsFed(): Promise<{ view: View; names: string[] }[]> {
  const publishedName = async (name: string): Promise<string> => {
    const [sourceId = '', datasetId = ''] = name.split('/')
    return `${sourceId}/${(await declaredDataset(sourceId, datasetId))?.publishedId ?? datasetId}`
  }
  const { views } = await loadDeclared()
  return Promise.all(
    Array.from(views.values(), async (view) => ({
      view,
      names: await Promise.all(view.parts.flatMap(({ dataset }) => (dataset ? publishedName(dataset) : []))),
    })),
  )
}

/** `numbers` are tables and series that no list has. What is only archived is left out. */
async function allOffers(lakeDir: string, numbers: readonly string[]): Promise<Offer[]> {
  const [fed, offers] = [await viewsFed(), [] as Offer[]]
  const held = await Promise.all(
    listDatasets(lakeDir).map(async (table) => ({
      ...table,
      publishedId: (await declaredDataset(table.sourceId, table.datasetId))?.publishedId ?? table.datasetId,
    })),
  )
  for (const { id: sourceId, descriptionMessage: source, hasConverter } of listSources()) {
    const { datasets = [], openIds } = (hasConverter && (await loadCatalog(sourceId).catch(() => undefined))) || {}
    const archived = (await BUILT_IN.get(sourceId)?.load())?.default.datasets.filter(({ lakeId }) => lakeId === null)
    const open = numbers
      .filter((id) => openIds?.pattern.test(id) && !datasets.some((each) => each.id === id))
      .map(
        (id): CatalogDataset => ({
          id,
          description: '',
          descriptionMessage: about(source, verbatim(id)),
          coverage: '',
        }),
      )
    for (const { id, description, descriptionMessage, coverage, coverageMessage } of [...datasets, ...open]) {
      if (archived?.some((each) => each.id === id)) continue
      const name = `${sourceId}/${id}`
      offers.push({
        ...{
          name,
          source,
          title: descriptionMessage ?? verbatim(description),
          coverage: coverageMessage ?? verbatim(coverage),
        },
        tables: held.filter((table) => table.sourceId === sourceId && table.publishedId === id).map(datasetName),
        views: fed
          .filter(({ names }) => names.includes(name))
          .map(({ view }) => ({
            name: `br.${view.name}`,
            title: view.title ? ownText(view.title) : verbatim(view.name),
            description: rowOf(view),
          })),
      })
    }
  }
  return offers
}

/** With no words, all of them. A view or an indicator that has the words stands for its datasets. */
export async function findOffers(words: string, lakeDir: string): Promise<Offer[]> {
  const numbers: readonly string[] = words.match(/\b\d{1,6}\b/g) ?? []
  const offers = await allOffers(lakeDir, numbers)
  if (stemsIn(words).length === 0) return offers
  const [fed, { indicators }] = [await viewsFed(), await loadDeclared()]
  const found = await searchCatalogue(words, { lakeDir })
  const names = found.flatMap(({ kind, name }): readonly string[] => {
    const viewName = kind === 'indicator' ? indicators.get(name)?.numerator[0]?.view : name.replace('br.', '')
    const own: readonly string[] =
      kind === 'dataset' ? [name] : (fed.find(({ view }) => view.name === viewName)?.names ?? [])
    // Of a view that unites dozens, the words pick their own.
    return own.length > 4 && found.some((each) => own.includes(each.name)) ? [] : own
  })
  const numbered = offers.flatMap(({ name }) => (numbers.includes(name.split('/')[1] as string) ? [name] : []))
  return [...new Set([...numbered, ...names])].flatMap((name) => offers.find((offer) => offer.name === name) ?? [])
}

export async function offerNamed(name: string, lakeDir: string): Promise<Offer> {
  const offers = await allOffers(lakeDir, name.split('/').slice(1))
  const offer = offers.find((each) => each.name === name || each.tables.includes(name))
  if (offer) return offer
  throw errorOf('not-found', 'source.no-dataset', { id: name })
}
