// The views and indicators of every source.

import { BUILT_IN } from '../built-in.js'
import type { Answers, Indicator, View } from './form.js'
import { joinedBy } from './joins.js'

export interface Declared {
  readonly views: ReadonlyMap<string, View>
  readonly indicators: ReadonlyMap<string, Indicator>
}

async function ofPlugins(): Promise<Answers[]> {
  const { listSources, pluginOf } = await import('../registry.js')
  // A broken one says so when its own commands run.
  const loading = listSources().flatMap(({ id, plugin }) => (plugin ? pluginOf(id).catch(() => undefined) : []))
  return (await Promise.all(loading)).filter((plugin) => plugin !== undefined)
}

/** Plug-ins are slow to load, so they are asked only where `isEnough` fails. They cannot take a built-in name. */
export async function loadDeclared(isEnough: (builtIn: Declared) => boolean = () => false): Promise<Declared> {
  const gathered = (all: readonly Answers[]): Declared => ({
    views: byName(all.flatMap(({ views = [] }) => views)),
    indicators: byName(all.flatMap(({ indicators = [] }) => indicators)),
  })
  const builtIn = await Promise.all([...BUILT_IN.values()].flatMap(({ loadAnswers }) => loadAnswers?.() ?? []))
  return isEnough(gathered(builtIn)) ? gathered(builtIn) : gathered([...builtIn, ...(await ofPlugins())])
}

function byName<Each extends { readonly name: string }>(all: readonly Each[]): Map<string, Each> {
  const named = new Map<string, Each>()
  for (const each of all) if (!named.has(each.name)) named.set(each.name, each)
  return named
}

/** The datasets, as `source/dataset`, that give names to the views of these. Each list holds alternatives, the best first. */
export function referencesOf(datasets: readonly string[], views: Declared['views']): string[][] {
  const needs = (view: View, columns: readonly string[]): string[][] =>
    columns
      .flatMap((name) => joinedBy(view, name, views))
      .flatMap(({ join, view: other, column }) => [
        // Another snapshot is no small table of names.
        ...(join.byMonth ? [] : [other.parts.flatMap(({ dataset }) => dataset ?? [])]),
        ...needs(other, [column, join.key]),
      ])
  const fed = [...views.values()].filter(({ parts }) => parts.some(({ dataset = '' }) => datasets.includes(dataset)))
  const all = fed.flatMap((view) => needs(view, Object.keys(view.columns))).filter(({ length }) => length > 0)
  return [...new Map(all.map((choices) => [String(choices), choices])).values()]
}
