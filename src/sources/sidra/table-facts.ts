import { readFileSync } from 'node:fs'
import type { RawFile } from '../../archive/index.js'
import { isRecord, msg } from '../../platform/index.js'
import { damagedReply, newest, parseJson } from '../json-reply.js'
import type { KnownAxes } from './order.js'

// What a table's archived metadata and periods say. Each may be absent.

export interface TableFacts extends KnownAxes {
  readonly metadata: unknown
  readonly nome: unknown
  readonly frequency: string
  /** The name of each period. */
  readonly literals: ReadonlyMap<string, string>
}

const listed = (value: unknown): Record<string, unknown>[] => (Array.isArray(value) ? value.filter(isRecord) : [])
const idsOf = (value: unknown): Set<string> => new Set(listed(value).map((each) => String(each.id)))

export function tableFactsOf(id: string, files: readonly RawFile[]): TableFacts {
  const read = (name: string): unknown => {
    const file = newest(files.filter((each) => each.key === `${id}_${name}`))
    const value = file && parseJson(readFileSync(file.path))
    if (file && value === undefined) throw damagedReply(file, msg('series.not-json'))
    return value
  }
  const metadata = read('metadados')
  const { nome, periodicidade, variaveis, classificacoes }: Record<string, unknown> = isRecord(metadata) ? metadata : {}
  const literals = listed(read('periodos')).flatMap(
    ({ id: code, literals: [first] = [] }: { id?: unknown; literals?: string[] }) =>
      first ? [[String(code), first] as const] : [],
  )
  return {
    ...{ metadata, nome, literals: new Map(literals), variables: idsOf(variaveis) },
    frequency: isRecord(periodicidade) ? String(periodicidade.frequencia ?? '') : '',
    classifications: listed(classificacoes).map((each) => ({
      name: String(each.nome),
      categories: idsOf(each.categorias),
    })),
  }
}
