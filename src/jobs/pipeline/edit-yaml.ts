// Gives a YAML text other data, and touches only the nodes that differ, so that comments and spellings stay.
import { isDeepStrictEqual } from 'node:util'
import type { Tags, YAMLMap, YAMLSeq } from 'yaml'
import { type Document, isCollection, isMap, isNode, isScalar, isSeq, type Node, parseDocument, visit } from 'yaml'
import { isRecord } from '../../platform/index.js'

/** What tells an item of a list from its neighbours after it has moved or changed. */
const identityOf = (value: unknown): unknown =>
  isRecord(value) ? (value.name ?? [value.rule, value.column, value.columns].join()) : value

class Editor {
  constructor(private readonly document: Document) {}

  #valueOf(node: unknown): unknown {
    return isNode(node) ? node.toJS(this.document) : node
  }

  /** The items of a list take a line each. */
  #created(value: unknown, isItem: boolean): Node {
    const node = this.document.createNode(value, { aliasDuplicateObjects: false })
    visit(node, (key, inner) => {
      const isShort = isSeq(inner) ? inner.items.every(isScalar) : typeof key === 'number' || (isItem && inner === node)
      if (isCollection(inner) && isShort) inner.flow = true
    })
    return node
  }

  #editMap(map: YAMLMap, value: Record<string, unknown>): void {
    const keyOf = ({ key }: YAMLMap['items'][number]): string => String(this.#valueOf(key))
    const names = Object.keys(value)
    const gone = map.items.filter((pair) => !Object.hasOwn(value, keyOf(pair)))
    map.items = map.items.filter((pair) => !gone.includes(pair))
    for (const [at, name] of names.entries()) {
      const pair = map.items.find((each) => keyOf(each) === name)
      if (pair) {
        pair.value = this.edited(pair.value, value[name])
        continue
      }
      const added = this.document.createPair<Node>(name, this.#created(value[name], false))
      const former = gone.shift()?.key
      // A key that takes another's place takes its comment too.
      if (isNode(former))
        Object.assign(added.key, { commentBefore: former.commentBefore, spaceBefore: former.spaceBefore })
      else added.key.spaceBefore = map === this.document.contents && map.items.length > 0
      map.items.splice(1 + map.items.findIndex((each) => keyOf(each) === names[at - 1]), 0, added)
    }
  }

  #editList(list: YAMLSeq, values: readonly unknown[]): void {
    // The parser gives the first item's comment to the list, where it would stay when the item moves.
    const [first] = list.items
    if (isNode(first) && !list.flow && !first.commentBefore && values.length > 0)
      [first.commentBefore, list.commentBefore] = [list.commentBefore, undefined]
    const free = new Map(list.items.map((node) => [node, this.#valueOf(node)]))
    const matched: unknown[] = []
    const likenesses = [isDeepStrictEqual, (a: unknown, b: unknown) => identityOf(a) === identityOf(b)]
    for (const isLike of likenesses) {
      for (const [at, value] of values.entries()) {
        matched[at] ??= [...free].find(([, held]) => isLike(held, value))?.[0]
        free.delete(matched[at])
      }
    }
    const inPlace = (at: number): unknown => (free.has(list.items[at]) ? list.items[at] : undefined)
    if (list.items.length === 0) list.flow = !values.some(isRecord)
    list.items = values.map((value, at) => this.edited(matched[at] ?? inPlace(at), value, true))
  }

  edited(node: unknown, value: unknown, isItem = false): unknown {
    if (
      isDeepStrictEqual(this.#valueOf(node), value) ||
      (isScalar(node) && typeof node.value === 'number' && node.source === value)
    )
      return node
    if (isMap(node) && isRecord(value)) this.#editMap(node, value)
    else if (isSeq(node) && Array.isArray(value)) this.#editList(node, value)
    else {
      const { comment, commentBefore, spaceBefore } = isNode(node) ? node : ({} as Partial<Node>)
      return Object.assign(this.#created(value, isItem), { comment, commentBefore, spaceBefore })
    }
    return node
  }
}

/** A change to an anchored node would also reach its aliases, so they become copies first. */
function expandAliases(document: Document): void {
  visit(document, {
    Alias(_, alias) {
      const { comment, commentBefore } = alias
      return Object.assign(alias.resolve(document)?.clone() as Node, { anchor: undefined, comment, commentBefore })
    },
  })
}

/** The library would write `007` as 7, and round a long decimal. */
const withNumbersAsTyped = (tags: Tags): Tags =>
  tags.map((tag) => {
    if (typeof tag === 'string' || tag.collection || !/:(int|float)$/.test(tag.tag)) return tag
    return { ...tag, stringify: (node, ...rest) => node.source ?? tag.stringify?.(node, ...rest) ?? '' }
  })

/** `text` must be valid YAML. A string that spells one of its numbers counts as that number. */
export function editYaml(text: string, data: unknown): string {
  const document: Document = parseDocument(text, { customTags: withNumbersAsTyped })
  expandAliases(document)
  const written = (): string => document.toString({ lineWidth: 0 })
  const before = written()
  document.contents = new Editor(document).edited(document.contents, data) as Node
  const after = written()
  if (after === before) return text
  return text.includes('\r\n') ? after.replaceAll('\n', '\r\n') : after
}
