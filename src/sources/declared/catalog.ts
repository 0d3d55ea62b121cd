// What a declared source offers to sync.
import type { Catalog, ListingContext, RemoteFile, Slice } from '../../archive/index.js'
import { errorOf, type Message, msg, ownText } from '../../platform/index.js'
import { dueAfter, monthsFrom, twoDigits } from '../calendar.js'
import type { Dataset, Files, Source, Span, Text } from './form.js'

const MONTHS_IN = { year: 12, semester: 6, month: 1 }

const said = (text: Text): Message => ('message' in text ? text : ownText(text))

export function described(text: Text): { description: string; descriptionMessage: Message } {
  const descriptionMessage = said(text)
  return { description: descriptionMessage.message, descriptionMessage }
}

function coverageOf({ coverage, files = [] }: Dataset): Message {
  const span: Span | Text = coverage ?? { from: files[0]?.from, to: files.at(-1)?.to, every: files[0]?.every }
  if ('en' in span || 'message' in span) return said(span)
  const { from, to = '', every = '', byState = false } = span
  return from ? msg('source.span', { from, to, isOpen: !to, every, byState }) : msg('source.snapshot')
}

function remoteFile(id: string, files: Files, slice: Slice = {}): RemoteFile[] {
  const { name = id, url: address, signature, precision } = files
  const values: Record<string, unknown> = { ...slice, month: twoDigits(slice.month ?? 0) }
  const url =
    typeof address === 'string' ? address.replace(/\{(\w+)\}/g, (_, key) => String(values[key])) : address(slice)
  if (url === undefined) return []
  const extension = files.extension ?? /\.(\w+(?:\.gz)?)$/.exec(new URL(url).pathname.toLowerCase())?.[1] ?? ''
  return [{ url, folder: id, base: name, extension, signature, precision }]
}

/** Those of every period that has begun. */
function remoteFiles(id: string, files: Files, context: ListingContext): RemoteFile[] {
  const { every, from = '', to, gaps, lag = 6 } = files
  if (!every) return remoteFile(id, files)
  const length = MONTHS_IN[every]
  return monthsFrom(from, context).flatMap(({ year, month }) => {
    if ((month - 1) % length !== 0) return []
    const part = (month - 1) / length + 1
    const [slice, token] =
      every === 'year' ? [{ year }, `${year}`] : [{ year, [every]: part }, `${year}-${twoDigits(part)}`]
    if (gaps?.includes(token) || (to && token.slice(0, to.length) > to)) return []
    const dueBy = dueAfter({ year, month: part * length }, lag)
    return remoteFile(id, files, slice).map((file) => ({ ...file, base: `${file.base}_${token}`, slice, dueBy }))
  })
}

export function catalogOf({ datasets, access, options, openIds }: Source): Catalog {
  return {
    access,
    datasets: datasets.map((dataset) => {
      const { id, description, aliases, onRequest } = dataset
      const coverageMessage = coverageOf(dataset)
      return { id, ...described(description), coverage: coverageMessage.message, coverageMessage, aliases, onRequest }
    }),
    options: options && Object.entries(options).map(([name, text]) => ({ name, ...described(text) })),
    openIds: openIds && { pattern: openIds.pattern, ...described(openIds.description) },
    async *list(id, context) {
      if (openIds) return yield* await openIds.list(id, context)
      const dataset = datasets.find((each) => each.id === id)
      if (!dataset) throw errorOf('usage', 'source.no-dataset', { id })
      const declared = dataset.files?.flatMap((files) => remoteFiles(id, files, context)) ?? []
      yield* await (dataset.list?.(context, declared) ?? declared)
    },
  }
}
