// Asks for the values of one period, in as many requests as the server's limit demands.
import type { Portal, Reply } from '../../archive/index.js'
import { errorOf, isRecord, type Message, msg } from '../../platform/index.js'
import { arrayFault, excerptOf, parseJson } from '../json-reply.js'
import { AGGREGATES } from './metadata.js'
import { type Axis, type Block, splitBlock, valuesIn } from './split.js'

export type Api = 'sidra' | 'agregados'

const OVER_THE_LIMIT = /solicitados:\s*(\d+)\s*excedeu o limite:\s*(\d+)/i

const listOf = ({ ids, isWhole }: Axis, separator = ','): string => (isWhole ? 'all' : ids.join(separator))

function valuesUrl(api: Api, table: string, period: string, block: Block): string {
  const [places, variables, ...classifications] = block as [Axis, Axis, ...Axis[]]
  if (api === 'sidra') {
    const segment = (axis: Axis): string => `${axis.name}/${listOf(axis)}`
    const segments = [segment(places), segment(variables), `p/${period}`, ...classifications.map(segment)]
    return `https://apisidra.ibge.gov.br/values/t/${table}/${segments.join('/')}/h/y/f/a/d/m`
  }
  const categories = classifications.map((axis) => `${axis.name.slice(1)}[${listOf(axis)}]`).join('|')
  const query = `localidades=${places.name.toUpperCase()}[${listOf(places)}]${categories && `&classificacao=${categories}`}`
  return `${AGGREGATES}/${table}/periodos/${period}/variaveis/${listOf(variables, '|')}?${query}&view=flat`
}

function faultOfRows({ status, body }: Reply): Message | undefined {
  if (status === 400) return undefined
  const rows = parseJson(body)
  if (!Array.isArray(rows)) return arrayFault(body)
  if (rows.every((row) => isRecord(row) && 'V' in row)) return undefined
  return msg('sidra.not-values', { excerpt: excerptOf(body).slice(0, 160) })
}

/** One header and every row, each as the server wrote its strings. */
function join(bodies: readonly Buffer[], url: string): Buffer {
  const replies = bodies.map((body) => parseJson(body) as Record<string, unknown>[]).filter((rows) => rows.length > 0)
  const header = replies[0]?.[0]
  const hasTheHeader = ([first]: Record<string, unknown>[]): boolean =>
    first?.V === 'Valor' && JSON.stringify(first) === JSON.stringify(header)
  const rows = replies.flatMap((reply) => reply.slice(1))
  if (!replies.every(hasTheHeader) || rows.some(({ V }) => typeof V === 'number'))
    throw errorOf('transfer-failed', 'sidra.not-joined', { url })
  return Buffer.from(JSON.stringify(header ? [header, ...rows] : []))
}

/** Reads one table from one API, and remembers the limit that the server states. */
export class ValuesReader {
  constructor(
    private readonly api: Api,
    private readonly table: string,
    private limit: number,
    private readonly portal: Portal,
  ) {}

  urlOf(period: string, block: Block): string {
    return valuesUrl(this.api, this.table, period, block)
  }

  /** The reply as it came or, where it took several, their rows under one header. */
  async read(period: string, block: Block): Promise<Buffer> {
    const bodies = await this.repliesTo(period, block, this.limit)
    return bodies.length === 1 ? (bodies[0] as Buffer) : join(bodies, this.urlOf(period, block))
  }

  private async repliesTo(period: string, block: Block, limit: number): Promise<Buffer[]> {
    const count = valuesIn(block)
    if (count > limit) {
      const bodies: Buffer[][] = []
      for (const piece of splitBlock(block, limit)) bodies.push(await this.repliesTo(period, piece, this.limit))
      return bodies.flat()
    }
    const url = this.urlOf(period, block)
    const reply = await this.portal.request(url, { accept: [400], check: faultOfRows })
    if (reply.status !== 400) return [reply.body]

    const [, asked = 0, allowed = 0] = OVER_THE_LIMIT.exec(reply.text())?.map(Number) ?? []
    if (allowed < 1 || asked <= allowed)
      throw errorOf('transfer-failed', 'source.answered', { url, status: 400, excerpt: excerptOf(reply.body) })
    if (asked > count) {
      // Listing the ids that we know would leave out, without a word, those that only the server knows.
      throw errorOf('transfer-failed', 'sidra.over-the-limit', { url, asked, allowed, count })
    }
    this.limit = Math.min(this.limit, allowed)
    return this.repliesTo(period, block, this.limit)
  }
}
