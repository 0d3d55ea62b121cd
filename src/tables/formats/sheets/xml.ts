// A streaming XML scanner for machine-written parts. It makes no object for a tag, which a sheet has by the ten million.

import { isUtf8, transcode } from 'node:buffer'
import { msg } from '../../../platform/index.js'
import { decodeText } from '../encoding.js'
import { MAX_RECORD_BYTES } from '../limits.js'
import { damaged, tooLarge } from './workbook.js'

export interface Tag {
  /** By its name without a prefix. Valid until the handler returns. */
  attribute(name: string): string | undefined
}

/** Names come without their prefixes. An empty element is opened and closed. */
export interface XmlHandler {
  open(name: string, tag: Tag): void
  close?(name: string): void
  text?(text: string): void
  /** Offered each tag first. It may take whole elements by itself, and returns where they end; otherwise `start`. */
  shortcut?(text: string, start: number): number
}

export type Bytes = AsyncIterable<Uint8Array>

const [SPACE, BANG, QUOTE, APOSTROPHE, SLASH, COLON, LESS, EQUALS, GREATER, QUESTION] = [
  32, 33, 34, 39, 47, 58, 60, 61, 62, 63,
] as const
const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }
/** Small enough for a piece and its rows to die young. */
const PIECE_BYTES = 1 << 16
const MAX_DEPTH = 256
const INCOMPLETE = -1

class Scanner implements Tag {
  readonly #openNames: string[] = []
  /** For each attribute of the current tag: where its name starts and ends, and where its value does. */
  readonly #spans: number[] = []
  #spanCount = 0
  #text = ''
  #hasRoot = false

  constructor(
    private readonly handler: XmlHandler,
    private readonly label: string,
  ) {}

  attribute(name: string): string | undefined {
    const spans = this.#spans
    for (let at = 0; at < this.#spanCount; at += 4) {
      const start = spans[at] as number
      if ((spans[at + 1] as number) - start === name.length && this.#text.startsWith(name, start))
        return this.#unescape(this.#text.slice(spans[at + 2], spans[at + 3]))
    }
    return undefined
  }

  feed(piece: string): void {
    // Joining gives a flat string, where `+` gives a pair that is slower to index.
    const text = [this.#text, piece].join('')
    this.#text = text
    let at = 0
    while (at < text.length) {
      const end = text.charCodeAt(at) === LESS ? this.#markup(text, at) : this.#content(text, at)
      if (end === INCOMPLETE) break
      at = end
    }
    this.#text = text.slice(at)
    if (this.#text.length > MAX_RECORD_BYTES)
      throw tooLarge(msg('sheet.value-too-large', { file: this.label, limit: MAX_RECORD_BYTES >> 20 }))
  }

  end(): void {
    if (!this.#hasRoot || this.#openNames.length > 0) throw damaged(this.label, msg('sheet.xml-ends-early'))
  }

  #content(text: string, start: number): number {
    const end = text.indexOf('<', start)
    if (end >= 0) this.handler.text?.(this.#unescape(text.slice(start, end)))
    return end
  }

  #markup(text: string, start: number): number {
    const taken = this.handler.shortcut?.(text, start) ?? start
    if (taken > start) return taken
    const kind = text.charCodeAt(start + 1)
    if (kind === SLASH) return this.#endTag(text, start)
    if (kind !== BANG && kind !== QUESTION) return this.#startTag(text, start)
    if (text.length - start < '<![CDATA['.length) return INCOMPLETE
    const isData = text.startsWith('<![CDATA[', start)
    const closer = kind === QUESTION ? '?>' : isData ? ']]>' : text.startsWith('<!--', start) ? '-->' : undefined
    if (!closer) throw damaged(this.label, msg('sheet.xml-doctype'))
    const end = text.indexOf(closer, start)
    if (end < 0) return INCOMPLETE
    if (isData) this.handler.text?.(text.slice(start + '<![CDATA['.length, end))
    return end + closer.length
  }

  #startTag(text: string, start: number): number {
    const spans = this.#spans
    let count = 0
    let name: string | undefined
    let wordStart = start + 1
    let wordEnd = wordStart
    for (let at = wordStart; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (code > GREATER) wordEnd = at + 1
      else if (code === QUOTE || code === APOSTROPHE) {
        const valueStart = ++at
        while (at < text.length && text.charCodeAt(at) !== code) at++
        spans[count++] = wordStart
        spans[count++] = wordEnd
        spans[count++] = valueStart
        spans[count++] = at
        wordStart = wordEnd = at + 1
      } else if (code === COLON) {
        // A declaration such as `xmlns:r` keeps its prefix, or it would pass for the attribute `r`.
        if (!text.startsWith('xmlns:', wordStart)) wordStart = at + 1
      } else if (code === GREATER) {
        name ??= text.slice(wordStart, wordEnd)
        this.#spanCount = count
        this.#hasRoot = true
        this.handler.open(name, this)
        if (text.charCodeAt(at - 1) === SLASH) this.handler.close?.(name)
        else if (this.#openNames.push(name) > MAX_DEPTH)
          throw tooLarge(msg('sheet.xml-too-deep', { file: this.label, limit: MAX_DEPTH }))
        return at + 1
      } else if (code <= SPACE) {
        if (name === undefined) {
          name = text.slice(wordStart, wordEnd)
          wordEnd = wordStart
        }
        if (wordEnd <= wordStart) wordStart = wordEnd = at + 1
      } else if (code !== SLASH && code !== EQUALS) wordEnd = at + 1
    }
    return INCOMPLETE
  }

  #endTag(text: string, start: number): number {
    let end = start + 2
    while (end < text.length && text.charCodeAt(end) !== GREATER) end++
    if (end === text.length) return INCOMPLETE
    let nameEnd = end
    while (text.charCodeAt(nameEnd - 1) <= SPACE) nameEnd--
    const name = this.#openNames.pop()
    if (name === undefined || !text.startsWith(name, nameEnd - name.length))
      throw damaged(this.label, msg('sheet.xml-misplaced', { tag: text.slice(start, Math.min(end + 1, start + 40)) }))
    this.handler.close?.(name)
    return end + 1
  }

  #unescape(text: string): string {
    if (!text.includes('&')) return text
    return text.replace(/&(?:#(\d+|x[\da-fA-F]+)|(amp|lt|gt|quot|apos));/g, (whole, number, name) => {
      if (name) return ENTITIES[name] as string
      const code = Number(`0${number}`)
      if (code > 0x10ffff) throw damaged(this.label, msg('sheet.xml-character', { character: whole }))
      return String.fromCodePoint(code)
    })
  }
}

/** Decodes piece by piece, in the encoding that the first piece shows. */
function decoderFor(head: Buffer, label: string): (piece: Buffer) => string {
  const utf16 = head[0] === 0xff || head[1] === 0 ? 'utf-16le' : head[0] === 0xfe || head[0] === 0 ? 'utf-16be' : ''
  if (utf16) {
    const decoder = new TextDecoder(utf16)
    return (piece) => decoder.decode(piece, { stream: true })
  }
  if (/^\s*<\?xml[^>]*encoding=["'](iso-8859-1|windows-1252|latin-?1)["']/i.test(head.toString('latin1', 0, 200)))
    return (piece) => decodeText(piece, 'windows-1252')
  let held = Buffer.alloc(0)
  return (piece) => {
    const bytes = held.length > 0 ? Buffer.concat([held, piece]) : piece
    // The last character may be cut, so it waits for the next piece unless it is ASCII.
    let end = bytes.length
    while (end > 0 && ((bytes[end - 1] as number) & 0xc0) === 0x80) end--
    if ((bytes[end - 1] ?? 0) >= 0xc0) end--
    held = Buffer.from(bytes.subarray(end))
    if (held.length > 4 || !isUtf8(bytes.subarray(0, end))) throw damaged(label, msg('sheet.xml-not-utf8'))
    // Over twice as fast as `toString`, once a piece has an accent.
    return transcode(bytes.subarray(0, end), 'utf8', 'utf16le').toString('utf16le')
  }
}

export async function* xmlPieces(bytes: Bytes, label: string): AsyncGenerator<string> {
  let decode: ReturnType<typeof decoderFor> | undefined
  let heldReturn = ''
  for await (const chunk of bytes) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const piece = Buffer.from(chunk.buffer, chunk.byteOffset + at, Math.min(PIECE_BYTES, chunk.length - at))
      decode ??= decoderFor(piece, label)
      const text = heldReturn + decode(piece)
      // In XML every line ends in LF, however it was written.
      heldReturn = text.endsWith('\r') ? '\r' : ''
      yield text.includes('\r') ? text.slice(0, text.length - heldReturn.length).replace(/\r\n?/g, '\n') : text
    }
  }
}

/** Pauses after each piece, so that the caller can take what the handler has gathered. */
export async function* scanXml(
  pieces: AsyncIterable<string>,
  handler: XmlHandler,
  label: string,
): AsyncGenerator<void> {
  const scanner = new Scanner(handler, label)
  for await (const piece of pieces) {
    scanner.feed(piece)
    yield
  }
  scanner.end()
}

export async function readXml(bytes: Bytes, handler: XmlHandler, label: string): Promise<void> {
  for await (const _ of scanXml(xmlPieces(bytes, label), handler, label));
}
