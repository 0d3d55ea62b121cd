// What to tell a user whose lake lacks a dataset.
import { anyOf, LagoaError, type Message, msg, shellWord } from '../../platform/index.js'

/** The first of some `source/dataset`s, as its source's `pipeline` takes it. */
export function fetchHint([first = '']: readonly string[], lakeDir: string): Message {
  const [source, dataset = ''] = first.split('/')
  const command = `lagoa ${source} pipeline ${dataset.replace(/(?<=-auxiliar)-cid$/, '')} --lake ${shellWord(lakeDir)}`
  return msg('view.fetch', { command })
}

const MOST_NAMED = 3

/** `name` is a view, a column of one, or a dataset. */
export function lackingError(name: string, datasets: readonly string[], lakeDir: string): LagoaError {
  const text = msg('view.lacking', { name, datasets: anyOf(datasets.slice(0, MOST_NAMED)) })
  return new LagoaError(text, { code: 'not-found', hint: fetchHint(datasets, lakeDir) })
}
