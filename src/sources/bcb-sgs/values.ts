// The whole history of a series. Old values are revised without notice, so it is never asked for in part.
import type { ListingContext, Reply } from '../../archive/index.js'
import { compareText } from '../../platform/files/index.js'
import { errorOf, groupBy, isRecord, LagoaError, type Message, msg } from '../../platform/index.js'
import { arrayFault, excerptOf, parseJson } from '../json-reply.js'

interface Observation {
  readonly data: string
  readonly dataFim?: string
  readonly valor?: unknown
}

/** An empty window need not be the start of a series, so the walk covers every year from this one. */
const EARLIEST_YEAR = 1900
/** The server takes ten years to the day. */
const WINDOW_YEARS = 9
const DAY = /^\d\d\/\d\d\/\d{4}$/

export const seriesUrl = (id: string): string =>
  `https://api.bcb.gov.br/dados/serie/bcdata.sgs.${id}/dados?formato=json`

function faultOf({ status, body }: Reply): Message | undefined {
  if (status >= 400) return undefined
  const rows = parseJson(body)
  if (!Array.isArray(rows)) return arrayFault(body)
  if (rows.every((row) => isRecord(row) && DAY.test(String(row.data)))) return undefined
  return msg('sgs.not-values', { excerpt: excerptOf(body).slice(0, 160) })
}

/** Undefined where the server says that there are no values. Any other refusal is a failure. */
function bodyOf(reply: Reply, id: string): Buffer | undefined {
  if (reply.status < 400) return reply.body
  if (reply.status === 404 && reply.text().includes('Value(s) not found')) return undefined
  const isUnknown = /s[eé]rie n[aã]o existe/i.test(reply.text())
  const message = isUnknown
    ? msg('sgs.no-series', { id })
    : msg('source.answered', { url: reply.url, status: reply.status, excerpt: excerptOf(reply.body) })
  throw new LagoaError(message, { code: 'transfer-failed' })
}

/** Oldest first. They reach the end of next year, since some series have future dates. */
function windowsUpTo(now: Date): string[] {
  const windows: string[] = []
  for (let last = now.getUTCFullYear() + 1; last >= EARLIEST_YEAR; last -= WINDOW_YEARS)
    windows.unshift(`&dataInicial=01/01/${Math.max(EARLIEST_YEAR, last - WINDOW_YEARS + 1)}&dataFinal=31/12/${last}`)
  return windows
}

const sortable = (day = ''): string => day.split('/').reverse().join('')
const periodOf = ({ data, dataFim }: Observation): string => sortable(data) + sortable(dataFim ?? '')

/** In order of date, without the repeats of overlapping windows. */
function join(bodies: readonly Buffer[], id: string, warn: ListingContext['warn']): Buffer {
  const all = bodies.flatMap((body) => parseJson(body) as Observation[])
  if (all.some(({ valor }) => typeof valor === 'number')) throw errorOf('transfer-failed', 'sgs.not-joined', { id })
  const distinct = [...new Map(all.map((row) => [JSON.stringify(row), row])).values()]
  const clash = [...groupBy(distinct, periodOf).values()].find((rows) => rows.length > 1)
  if (clash) warn(msg('sgs.two-values', { id, day: clash[0].data }))
  return Buffer.from(JSON.stringify(distinct.sort((a, b) => compareText(periodOf(a), periodOf(b)))))
}

/** The reply as it came or, for a daily series, its windows as one array. One failed window fails it all. */
export async function readSeries(id: string, context: ListingContext): Promise<Buffer> {
  const ask = (window = ''): Promise<Reply> =>
    context.portal.request(seriesUrl(id) + window, { accept: [400, 404, 406], check: faultOf })
  const whole = await ask()
  const isDaily = whole.status === 406
  const replies = isDaily ? [] : [bodyOf(whole, id)]
  for (const window of isDaily ? windowsUpTo(context.now) : []) replies.push(bodyOf(await ask(window), id))
  const bodies = replies.filter((body): body is Buffer => body !== undefined && (parseJson(body) as []).length > 0)
  // An empty file would pass for a revision that withdraws every value.
  if (!bodies[0]) throw errorOf('not-found', 'sgs.no-values', { id })
  return isDaily ? join(bodies, id, (message) => context.warn(message)) : bodies[0]
}
