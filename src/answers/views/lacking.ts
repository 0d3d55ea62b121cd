// What to tell a user whose lake lacks a dataset.
import { anyOf, groupBy, LagoaError, type Message, msg, shellWord, someOf } from '../../platform/index.js'

/** These feed several of the lake's datasets, each named after them. */
const PUBLISHED = /^(.+-auxiliar|auxiliary-tables|cbo)-.+$/

/** The first of some `source/dataset`s, as its source's `pipeline` takes it. A month may follow its name. */
export function fetchHint([first = '']: readonly string[], lakeDir: string): Message {
  const [, source, dataset = '', year, month] = /^(.*)\/(\S*)(?: (\d+)-(\d+))?$/.exec(first) ?? []
  const period = year ? ` --years ${year} --months ${Number(month)}` : ''
  const published = dataset.replace(PUBLISHED, '$1')
  return msg('view.fetch', {
    dataset: `${source}/${published}`,
    command: `lagoa ${source} pipeline ${published}${period} --lake ${shellWord(lakeDir)}`,
  })
}

const MOST_NAMED = 3

/** `name` is a view, a column of one, or a dataset. */
export function lackingError(name: string, datasets: readonly string[], lakeDir: string): LagoaError {
  const text = msg('view.lacking', { name, datasets: anyOf(datasets.slice(0, MOST_NAMED)) })
  return new LagoaError(text, { code: 'not-found', hint: fetchHint(datasets, lakeDir) })
}

/** One for each command that would bring some of the columns. */
export function leftOutNotices(
  absent: Iterable<readonly [column: string, datasets: readonly string[]]>,
  lakeDir: string,
): Message[] {
  const hinted = Array.from(new Map(absent), ([name, datasets]) => ({ name, hint: fetchHint(datasets, lakeDir) }))
  return Array.from(groupBy(hinted, ({ hint }) => hint.message).values(), (some) =>
    msg('view.columns-left-out', { columns: someOf(some.map(({ name }) => name)), hint: some[0].hint }),
  )
}
