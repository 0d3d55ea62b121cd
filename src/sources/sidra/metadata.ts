// What IBGE's aggregates API says of a table.
import type { Portal } from '../../archive/index.js'
import { errorOf, isRecord, type LagoaError, type Message, msg } from '../../platform/index.js'
import { arrayFault, parseJson } from '../json-reply.js'

export const AGGREGATES = 'https://servicodados.ibge.gov.br/api/v3/agregados'

export interface Answer<Value> {
  readonly url: string
  readonly body: Buffer
  readonly value: Value
}

export interface Table {
  readonly isMonthly: boolean
  /** In lower case: `n6`. */
  readonly levels: readonly string[]
  readonly variables: readonly string[]
  /** The categories of each classification, in the table's order. */
  readonly classifications: ReadonlyMap<string, readonly string[]>
}

export interface Period {
  readonly id: string
  readonly modified: Date | undefined
}

type Listed = 'variables' | 'levels' | 'classifications' | 'categories' | 'periods' | 'places'

function unreadable(url: string, what: Listed): LagoaError {
  return errorOf('transfer-failed', 'sidra.unreadable', { url, what })
}

/** Ids go into addresses and file names, so anything but digits is refused. */
function idsIn(items: unknown, url: string, what: Listed): string[] {
  const ids = Array.isArray(items) ? items.map((item) => String(item?.id)) : ['']
  if (!ids.every((id) => /^\d+$/.test(id))) throw unreadable(url, what)
  return [...new Set(ids)]
}

export const inNumericOrder = (ids: Iterable<string>): string[] => [...ids].sort((a, b) => Number(a) - Number(b))

async function ask(
  portal: Portal,
  url: string,
  faultOf: (body: Buffer) => Message | undefined,
): Promise<Answer<unknown>> {
  const { body } = await portal.request(url, { check: (reply) => faultOf(reply.body) })
  return { url, body, value: parseJson(body) }
}

export async function askTable(portal: Portal, tableId: string): Promise<Answer<Table>> {
  const { url, body, value } = await ask(portal, `${AGGREGATES}/${tableId}/metadados`, (bytes) =>
    parseJson(bytes) === undefined ? msg('sidra.not-json') : undefined,
  )
  const { variaveis, classificacoes, nivelTerritorial, periodicidade } = isRecord(value) ? value : ({} as never)
  const variables = inNumericOrder(idsIn(variaveis, url, 'variables'))
  if (variables.length === 0) throw unreadable(url, 'variables')
  const levels = Object.values(nivelTerritorial ?? {}).flatMap((group) => group ?? [])
  if (levels.length === 0 || !levels.every((level) => /^N\d+$/i.test(level))) throw unreadable(url, 'levels')
  const listed = (classificacoes ?? []) as { categorias?: unknown }[]
  const classifications = idsIn(listed, url, 'classifications').map(
    (id, at) => [id, inNumericOrder(idsIn(listed[at]?.categorias, url, 'categories'))] as const,
  )
  const table = {
    isMonthly: isRecord(periodicidade) && /^mensal$/i.test(String(periodicidade.frequencia)),
    levels: [...new Set(levels.map((level) => String(level).toLowerCase()))],
    variables,
    classifications: new Map(classifications),
  }
  return { url, body, value: table }
}

function dayOf(text: unknown): Date | undefined {
  const iso = /^(\d\d)\/(\d\d)\/(\d{4})$/.exec(String(text))?.slice(1).reverse().join('-')
  const day = new Date(`${iso}T00:00:00Z`)
  return day.toJSON()?.slice(0, 10) === iso && iso ? day : undefined
}

/** Oldest first. They have gaps, so they are never worked out from the table's first and last. */
export async function askPeriods(portal: Portal, tableId: string): Promise<Answer<Period[]>> {
  const { url, body, value } = await ask(portal, `${AGGREGATES}/${tableId}/periodos`, arrayFault)
  const ids = inNumericOrder(idsIn(value, url, 'periods'))
  if (ids.length === 0) throw unreadable(url, 'periods')
  const days = new Map((value as Record<string, unknown>[]).map((item) => [String(item.id), dayOf(item.modificacao)]))
  return { url, body, value: ids.map((id) => ({ id, modified: days.get(id) })) }
}

export async function askPlaces(portal: Portal, tableId: string, level: string): Promise<Answer<string[]>> {
  const answer = await ask(portal, `${AGGREGATES}/${tableId}/localidades/${level.toUpperCase()}`, arrayFault)
  return { ...answer, value: inNumericOrder(idsIn(answer.value, answer.url, 'places')) }
}
