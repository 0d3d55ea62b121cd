// Decides where a JSON file keeps its records, from its first value.

import { errorOf, type Message, msg, someOf } from '../../../platform/index.js'
import { EndOfExcerpt } from '../excerpt.js'
import type { JsonReader } from './reader.js'
import { JsonObject, type JsonValue } from './value.js'

export interface Outline {
  /**
   * - `path`: the items of the lists at `path`.
   * - `values`: each value at the top level.
   * - `columns`: one object that holds a column under each key.
   */
  readonly records: 'path' | 'values' | 'columns'
  readonly path: string
  /** The top-level values are as the items of a list. */
  readonly isOneALine?: boolean
  /** Of records that are lists, where the file states them apart. */
  readonly names?: readonly string[]
  /** What the user should know of this choice. */
  readonly doubt?: Message
}

const USUAL_WRAPPER =
  /(^|\.)(data|dados|records|registros|results?|resultados?|rows|items|itens|values?|features|content)$/i
const NAME_LIST = /(^|\.)(columns|colunas|headers?|fields)$/i
const MAX_WRAPPER_DEPTH = 4
const MAX_KEYS = 1000

interface Branch {
  readonly path: string
  readonly holds: 'records' | 'nothing' | 'other'
  readonly names?: string[]
}

const isContainer = (value: JsonValue | undefined): boolean => value instanceof JsonObject || Array.isArray(value)
const listed = (branches: readonly Branch[]): Message | readonly (string | Message)[] =>
  someOf(
    branches.map(({ path }) => JSON.stringify(path)),
    5,
  )

async function listBranch(reader: JsonReader, path: string): Promise<Branch> {
  let holds: Branch['holds'] = 'nothing'
  let names: string[] | undefined = NAME_LIST.test(path) ? [] : undefined
  try {
    for await (const items of reader.items()) {
      for (const { value } of items) {
        if (holds === 'nothing' && value !== null) holds = isContainer(value) ? 'records' : 'other'
        if (typeof value === 'string') names?.push(value)
        else names = undefined
      }
    }
  } catch (error) {
    if (error instanceof EndOfExcerpt && holds === 'records' && USUAL_WRAPPER.test(path)) error.path = path
    throw error
  }
  return { path, holds, names }
}

/** Adds the branches of the object at hand. Returns whether each of its keys holds a list of values, or one by row number. */
async function addBranches(reader: JsonReader, branches: Branch[], prefix = '', depth = 1): Promise<boolean> {
  let holdsColumns = true
  for await (const key of reader.keys()) {
    const [kind, path] = [await reader.peek(), prefix + key]
    if (kind === 'object' && depth < MAX_WRAPPER_DEPTH) {
      const before = branches.length
      await addBranches(reader, branches, `${path}.`, depth + 1)
      holdsColumns &&= branches.slice(before).every((inner) => /^\d+$/.test(inner.path.slice(path.length + 1)))
      continue
    }
    const branch: Branch = kind === 'array' ? await listBranch(reader, path) : { path, holds: 'other' }
    if (kind !== 'array') await reader.skip()
    holdsColumns &&= kind === 'array'
    if (branches.length < MAX_KEYS || branch.holds === 'records') branches.push(branch)
  }
  return holdsColumns
}

async function outlineOfObject(reader: JsonReader, label: string): Promise<Outline> {
  const branches: Branch[] = []
  const holdsColumns = await addBranches(reader, branches)
  const lists = branches.filter(({ holds }) => holds === 'records')
  const usual = branches.filter(({ path, holds }) => holds !== 'other' && USUAL_WRAPPER.test(path))
  const usualLists = usual.filter(({ holds }) => holds === 'records')
  const choices = [usualLists, usual, lists].find((some) => some.length > 0) ?? []
  const [chosen] = choices
  if ((await reader.peek()) !== 'end') {
    const doubt = msg('json.pages', { paths: listed(usualLists) })
    return { records: 'values', path: '', doubt: usualLists.length > 0 ? doubt : undefined }
  }
  if (!chosen) {
    if (holdsColumns) return { records: 'columns', path: '' }
    return { records: 'values', path: '', doubt: msg('json.no-list') }
  }
  if (choices.length > 1)
    throw errorOf('ambiguous-source', 'json.several-lists', { file: label, paths: listed(choices) })
  const parentOf = ({ path }: Branch): string => path.slice(0, path.lastIndexOf('.') + 1)
  const header = branches.find((branch) => branch.names?.length && parentOf(branch) === parentOf(chosen))
  const others = branches.filter((branch) => branch !== chosen && branch !== header)
  const doubt = msg('json.chosen-list', { path: listed([chosen]), others: listed(others) })
  return { records: 'path', path: chosen.path, names: header?.names, doubt: others.length > 0 ? doubt : undefined }
}

/** Lists of plain values, one after another, are rows; a single one is a column. */
async function outlineOfArray(reader: JsonReader): Promise<Outline> {
  let isFirst = true
  for await (const [first] of reader.items()) {
    if (isFirst && isContainer(first?.value)) return { records: 'path', path: '' }
    isFirst = false
  }
  return { records: isFirst || (await reader.peek()) === 'end' ? 'path' : 'values', path: '' }
}

export async function outlineOf(reader: JsonReader, label: string, jsonPath: string | undefined): Promise<Outline> {
  const path = jsonPath
    ?.replace(/\[(\d+)\]/g, '.$1')
    .replace(/\[\*?\]/g, '')
    .replace(/^\$(\.|$)|^\./, '')
  const isOneALine = /\.(jsonl|ndjson)$/i.test(label)
  if (path) return { records: 'path', path, isOneALine }
  if ((await reader.peek()) === 'array') return outlineOfArray(reader)
  if (path === '' || isOneALine || (await reader.peek()) !== 'object') return { records: 'values', path: '' }
  return outlineOfObject(reader, label).catch((error: unknown) => {
    // A list with a usual name that outlasts a sample is surely the one with the records.
    if (error instanceof EndOfExcerpt && error.path) return { records: 'path', path: error.path }
    throw error
  })
}
