// Flattens objects into rows: one column for each path of keys that ever holds a value.

import { errorOf } from '../../../platform/index.js'
import { normalizeHeader } from '../../columnar/names.js'
import type { Cell, NativeCell } from '../cells.js'
import { MAX_COLUMNS } from '../limits.js'
import { CarriedKeys, JsonNumber, JsonObject, type JsonValue, jsonText } from './value.js'

const TRUE: NativeCell = { kind: 'boolean', text: 'true' }
const FALSE: NativeCell = { kind: 'boolean', text: 'false' }

export function cellOf(value: JsonValue): Cell {
  if (value === null || typeof value === 'string' || value instanceof JsonNumber) return value
  return typeof value === 'boolean' ? (value ? TRUE : FALSE) : jsonText(value)
}

const isNested = (value: JsonValue): value is JsonObject => value instanceof JsonObject && value.keys.length > 0

class KeyNode {
  readonly children = new Map<string, KeyNode>()
  /** The children that the last object had, in its order: most objects have the same, which spares the lookup. */
  readonly recent: KeyNode[] = []
  /** For the same key again in one object. */
  again: KeyNode | undefined
  lastVisit = 0
  holdsValues = false
  isCarried = false
  isOwn = false
  column = -1

  constructor(
    readonly key: string,
    readonly header: string,
  ) {}
}

export class KeyColumns {
  readonly #root = new KeyNode('', '')
  #nodes = 0
  #visits = 0
  #width = 0
  /** The first key that an object had twice. */
  repeatedKey: string | undefined

  constructor(private readonly label: string) {}

  #newNode(parent: KeyNode, key: string): KeyNode {
    if (++this.#nodes > MAX_COLUMNS)
      throw errorOf('limit-exceeded', 'json.too-many-keys', { file: this.label, limit: MAX_COLUMNS })
    return new KeyNode(key, parent === this.#root ? key : `${parent.header}.${key}`)
  }

  #child(parent: KeyNode, key: string, at: number, visit: number): KeyNode {
    let node = parent.recent[at]
    if (node?.key !== key) {
      node = parent.children.get(key) ?? this.#newNode(parent, key)
      parent.children.set(key, node)
      parent.recent[at] = node
    }
    while (node.lastVisit === visit) {
      this.repeatedKey ??= node.header
      node.again ??= this.#newNode(parent, key)
      node = node.again
    }
    node.lastVisit = visit
    return node
  }

  add(object: JsonObject, parent = this.#root): void {
    const visit = ++this.#visits
    for (let at = 0; at < object.keys.length; at++) {
      const node = this.#child(parent, object.keys[at] as string, at, visit)
      const value = object.values[at] as JsonValue
      if (value instanceof CarriedKeys) node.isCarried = true
      else node.isOwn = true
      if (isNested(value)) this.add(value, node)
      else if (value !== null && !(value instanceof JsonObject)) node.holdsValues = true
    }
  }

  /** Numbering such columns would follow the order of the records, which differs from file to file. */
  #refuseClashes(headers: readonly string[], tops: readonly KeyNode[]): void {
    const lists = [...new Set(tops)].filter(({ isCarried }) => isCarried)
    if (lists.length === 0) return
    const names = headers.map(normalizeHeader)
    const prefixes = lists.map(({ header }) => `${normalizeHeader(header)}_`)
    const column = names.find((name, at) =>
      tops[at]?.isOwn
        ? prefixes.some((prefix) => `${name}_`.startsWith(prefix))
        : tops[names.indexOf(name)] !== tops[at],
    )
    if (column !== undefined) throw errorOf('ambiguous-source', 'json.carried-clash', { file: this.label, column })
  }

  /** Ends the adding. A key that is null in some records and an object in the others needs no column of its own. */
  settle(): string[] {
    const headers: string[] = []
    const tops: KeyNode[] = []
    const place = (node: KeyNode, top = node): void => {
      if (node.holdsValues || node.children.size === 0) {
        node.column = headers.push(node.header) - 1
        tops.push(top)
      }
      for (const child of node.children.values()) place(child, top)
      if (node.again) place(node.again, top === node ? node.again : top)
    }
    for (const node of this.#root.children.values()) place(node)
    this.#refuseClashes(headers, tops)
    this.#width = headers.length
    return headers
  }

  cells(object: JsonObject, parent = this.#root, cells: Cell[] = new Array(this.#width)): Cell[] {
    const visit = ++this.#visits
    for (let at = 0; at < object.keys.length; at++) {
      const node = this.#child(parent, object.keys[at] as string, at, visit)
      const value = object.values[at] as JsonValue
      if (isNested(value)) this.cells(value, node, cells)
      else if (node.column >= 0) cells[node.column] = cellOf(value)
      else if (value !== null && !(value instanceof JsonObject))
        throw errorOf('conflict', 'json.changed', { file: this.label })
    }
    return cells
  }
}
