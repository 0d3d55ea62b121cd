// Walks a GML document or a WFS reply, and holds one feature at a time.

import { SaxesParser, type SaxesTagNS } from 'saxes'
import { DAMAGED_FILE_HINT, errorOf, LagoaError, type Message, msg, verbatim } from '../../../../platform/index.js'
import type { ReplyCounts } from '../feature-table.js'

const MAX_DEPTH = 100
/** In characters. */
const MAX_FEATURE_SIZE = 128 << 20
const MEMBER = /^(featureMembers?|member)$/
const COLLECTION = /^(Simple)?FeatureCollection$/
const EXCEPTION = /^(Service)?Exception(Report)?$/
const DECLARATIONS = 'http://www.w3.org/2000/xmlns/'

/** Names have no prefix. */
export interface Element {
  readonly name: string
  readonly isGml: boolean
  readonly attributes: Readonly<Record<string, string>>
  readonly children: Element[]
  text: string
}

/** What a document says outside its features. Complete once they have been read. */
export interface Envelope {
  counts?: ReplyCounts
  /** Of the collection's bounding box. */
  srsName?: string
  isMapServer?: boolean
}

function elementOf(tag: SaxesTagNS): Element {
  const attributes: Record<string, string> = Object.create(null)
  for (const key in tag.attributes) {
    const { local, uri, value } = tag.attributes[key] as SaxesTagNS['attributes'][string]
    if (uri !== DECLARATIONS) attributes[local] = value
  }
  return {
    name: tag.local,
    isGml: tag.uri.startsWith('http://www.opengis.net/gml'),
    attributes,
    children: [],
    text: '',
  }
}

function countsOf({ attributes }: Element): ReplyCounts {
  const count = (text = ''): number | undefined => (/^\d+$/.test(text) ? Number(text) : undefined)
  return {
    matched: count(attributes.numberMatched ?? attributes.numberOfFeatures),
    returned: count(attributes.numberReturned),
    hasOtherPages: Boolean(attributes.next ?? attributes.previous),
  }
}

function wordsOf({ attributes, text, children }: Element): string {
  return [attributes.exceptionCode ?? attributes.code, text, ...children.map(wordsOf)].join(' ')
}

class Walker {
  /** A member that only links to its feature stands for it. */
  features: Element[] = []
  /** Where in the text the last feature ended. */
  settled = 0
  readonly parser = new SaxesParser({ xmlns: true })
  /** The open elements: those around the features, and those from a feature or an exception down. */
  readonly #outer: { readonly element: Element; isEmpty: boolean }[] = []
  readonly #inner: Element[] = []
  #isFailure = false
  #hasMembers = false

  constructor(
    private readonly label: string,
    private readonly envelope: Envelope,
  ) {
    const addText = (text: string): void => {
      const element = this.#inner.at(-1)
      if (element) element.text += text
    }
    this.parser.on('opentag', (tag) => this.#open(tag))
    this.parser.on('closetag', () => this.#close())
    this.parser.on('text', addText)
    this.parser.on('cdata', addText)
  }

  #open(tag: SaxesTagNS): void {
    const { label, envelope } = this
    if (this.#outer.length + this.#inner.length >= MAX_DEPTH)
      throw errorOf('limit-exceeded', 'gml.too-deep', { file: label, limit: MAX_DEPTH })
    const element = elementOf(tag)
    const parent = this.#inner.at(-1)
    if (parent) {
      parent.children.push(element)
      this.#inner.push(element)
      return
    }
    const around = this.#outer.at(-1)
    if (around) around.isEmpty = false
    else {
      envelope.counts = countsOf(element)
      envelope.isMapServer = Object.values(tag.ns).some((uri) => uri.includes('mapserver.gis.umn.edu'))
    }
    const isMember = MEMBER.test(around?.element.name ?? '') && !COLLECTION.test(element.name)
    this.#isFailure = !isMember && EXCEPTION.test(element.name)
    this.#hasMembers ||= isMember
    if (isMember || this.#isFailure) this.#inner.push(element)
    else {
      if (element.name === 'truncatedResponse') envelope.counts = { ...envelope.counts, hasOtherPages: true }
      if (around?.element.name === 'boundedBy') envelope.srsName ??= element.attributes.srsName
      else if (element.isGml && element.attributes.srsName) throw this.#strayContent()
      this.#outer.push({ element, isEmpty: true })
    }
  }

  #strayContent(): LagoaError {
    return errorOf('unsupported-format', 'gml.stray-content', { file: this.label })
  }

  #close(): void {
    const element = this.#inner.pop()
    if (!element) {
      const { element: closed, isEmpty } = this.#outer.pop() as { element: Element; isEmpty: boolean }
      if (isEmpty && MEMBER.test(closed.name) && closed.attributes.href) this.features.push(closed)
      if (this.#outer.length === 0 && !this.#hasMembers && !/Collection$/.test(closed.name)) throw this.#strayContent()
    } else if (this.#inner.length === 0) {
      if (this.#isFailure) {
        const words = wordsOf(element).replace(/\s+/g, ' ').trim().slice(0, 1000)
        throw errorOf('corrupt-source', 'gml.server-error', { file: this.label, words })
      }
      this.features.push(element)
      this.settled = this.parser.position
    }
  }
}

export const isLink = (feature: Element): boolean => MEMBER.test(feature.name) && feature.children.length === 0

function faultOf(saxesText: string): Message {
  const text = saxesText.replace(/^\d+:\d+: /, '')
  const prefix = /^unbound namespace prefix: (.*)\.$/.exec(text)?.[1]
  if (prefix) return msg('gml.unbound-prefix', { prefix })
  if (text.includes('entity')) return msg('gml.bad-entity')
  if (text.includes('close tag')) return msg('gml.bad-close-tag')
  return text.startsWith('disallowed character') ? msg('gml.bad-character') : verbatim(text)
}

/** The parser knows XML's five entities and no other, and reads no DTD or schema. */
export async function* featureElements(
  pieces: AsyncIterable<string>,
  label: string,
  envelope: Envelope = {},
): AsyncGenerator<Element[]> {
  const walker = new Walker(label, envelope)
  const { parser } = walker
  let isAtEnd = false
  let length = 0
  parser.on('error', ({ message }) => {
    const place = { file: label, line: parser.line, column: parser.column }
    throw new LagoaError(
      isAtEnd ? msg('gml.truncated', place) : msg('gml.malformed', { ...place, cause: faultOf(message) }),
      { code: isAtEnd ? 'truncated-source' : 'corrupt-source', hint: DAMAGED_FILE_HINT },
    )
  })
  for await (const each of pieces) {
    // Servers print blank lines above the declaration, which XML forbids.
    const piece = length === 0 ? each.trimStart() : each
    length += piece.length
    parser.write(piece)
    if (length - walker.settled > MAX_FEATURE_SIZE)
      throw errorOf('limit-exceeded', 'gml.feature-too-large', { file: label, limit: MAX_FEATURE_SIZE >> 20 })
    yield walker.features.splice(0)
  }
  isAtEnd = true
  parser.close()
}
