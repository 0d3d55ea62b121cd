import { isAscii, isUtf8 } from 'node:buffer'
import { msg, requirePackage } from '../../platform/index.js'
import { UTF8_CHARACTER } from '../columnar/kernel-rule.js'
import type { Decoding, Encoding, ReadOptions } from './read-options.js'
import type { Doubt } from './table.js'

export type Utf16 = 'utf-16le' | 'utf-16be'
type CodePage = Exclude<Encoding, 'utf-8'>

export const isMixed = (decoding: Decoding): boolean => decoding.startsWith('utf-8+')
const lastOf = (decoding: Decoding): Encoding => decoding.replace('utf-8+', '') as Encoding

const HIGH_BYTES = Buffer.from(Array.from({ length: 128 }, (_, index) => 0x80 + index))

// Node 20's TextDecoder reads this code page as Latin-1. Its five unassigned bytes keep their own code points.
const WINDOWS_1252 = `€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ${HIGH_BYTES.toString('latin1', 32)}`
const rareCodePages: Partial<Record<CodePage, string>> = {}

/** The characters of bytes 0x80 to 0xFF, or undefined for UTF-8. */
export function highCharacters(decoding: Decoding): string | undefined {
  const encoding = lastOf(decoding)
  if (encoding === 'utf-8') return undefined
  if (encoding === 'windows-1252') return WINDOWS_1252
  // iconv-lite leaves the byte of Apple's logo unassigned.
  rareCodePages[encoding] ??= requirePackage('iconv-lite').decode(HIGH_BYTES, encoding).replace('\ufffd', '\uf8ff')
  return rareCodePages[encoding]
}

const MIXED_CHARACTERS = new RegExp(`${UTF8_CHARACTER.source}|[\\x80-\\xff]`, 'g')

export function decodeText(bytes: Buffer, decoding: Decoding): string {
  const characters = highCharacters(decoding)
  if (!characters) return bytes.toString('utf8')
  return bytes
    .toString('latin1')
    .replace(isMixed(decoding) ? MIXED_CHARACTERS : /[\x80-\xff]/g, (found) =>
      found.length > 1 ? Buffer.from(found, 'latin1').toString() : characters.charAt(found.charCodeAt(0) - 0x80),
    )
}

/** Whether some characters of this line take several bytes. */
export const hasWideCharacters = (line: Buffer, decoding: Decoding): boolean =>
  decoding.startsWith('utf-8') && !isAscii(line) && (decoding === 'utf-8' || isUtf8(line))

// What Portuguese letters look like in each code page, where the other would make them symbols or misspellings.
const CP850_LETTERS =
  /[a-zA-Z][\x82\x83\x87\x88\x90\xa1-\xa3\xb5\xc6\xd6\xe4\xe5]|[\x82\x90][a-zA-Z]|\xb5[a-zA-Z]{2}|[A-Z][\x80\xd2\xe0\xe2\xe9]{1,2}[A-Z]|[\x80DHJMSTVZ]\xc7[OE]/g
const WINDOWS_LETTERS =
  /[a-zA-Z][\xc0-\xc3\xc9\xca\xcd\xd3-\xd5\xda\xe0-\xe3\xe7\xe9\xea\xed\xf3-\xf5\xfa](?![A-Z])|[A-Z][\xc0-\xc3\xc9\xca\xcd\xd3-\xd5\xda][A-Z]|[AEIOUNR]\xc7/g
// `ção`, `ções` and `ão` in either case, which the other two cannot mean; and letters that count only beside those.
const MAC_ROMAN_SYLLABLES = /\x8d[\x8b\x9b]|\x82[\xcc\xcd][OE]|[a-zS]\x8bo|[A-Z]\xccO/
const MAC_ROMAN_LETTERS =
  /[a-zA-Z][\x87-\x89\x8b\x8d\x8e\x90\x92\x97\x99\x9b\x9c]|[A-Z][\x82\x83\xcc\xcd\xe5-\xe7\xea\xee\xef\xf2]/g
// Accented letters, `ºª°`, dashes and quotes in UTF-8. In a code page they would be `Ã§` and the like, which no word has.
// `TUPÃ` may well be followed by a quote, a dash, a hard space or a footnote's mark.
const UTF8_SIGN =
  /^.(\xc3[\x81-\x83\x87\x89\x8a\x8d\x9a\xa1-\xa3\xa7\xa9\xaa\xad\xb5\xba]|\xc3[\x93-\x95][A-Za-z]|(?<![A-ZÇ])\xc3[\xa0\xb3\xb4]|\xc2[\xaa\xb0\xba]|\xe2\x80)/s
const UTF8_SIGN_STARTS = [0xc3, 0xc2, 0xe2]
const GUESS_BYTES = 1 << 18

function guessCodePage(bytes: Buffer): CodePage {
  let start = 0
  while (start < bytes.length && isAscii(bytes.subarray(start, start + 4096))) start += 4096
  const text = bytes.toString('latin1', Math.max(0, start - 1), start + GUESS_BYTES)
  const count = (letters: RegExp): number => text.match(letters)?.length ?? 0
  const [dos, windows] = [count(CP850_LETTERS), count(WINDOWS_LETTERS)]
  if (MAC_ROMAN_SYLLABLES.test(text) && count(MAC_ROMAN_LETTERS) >= Math.max(dos, windows)) return 'mac-roman'
  return dos > windows ? 'cp850' : 'windows-1252'
}

function showsUtf8(bytes: Buffer): boolean {
  for (const start of UTF8_SIGN_STARTS)
    for (let at = bytes.indexOf(start); at >= 0; at = bytes.indexOf(start, at + 1)) {
      if (((bytes[at + 1] ?? 0) & 0xc0) !== 0x80) continue
      if (UTF8_SIGN.test(String.fromCharCode(bytes[at - 1] ?? 0) + bytes.toString('latin1', at, at + 3))) return true
    }
  return false
}

/** For text that is at hand whole. */
export function decodingOf(bytes: Buffer, codePage?: CodePage): Decoding {
  if (isUtf8(bytes)) return 'utf-8'
  const other = codePage ?? guessCodePage(bytes)
  return showsUtf8(bytes) ? `utf-8+${other}` : other
}

/** Text that was taken for UTF-8 turned out not to be, so its member must be read again in `encoding`. */
export class WrongEncoding extends Error {
  constructor(readonly encoding: CodePage) {
    super(`The text is ${encoding}, not UTF-8`)
  }
}

export const readAgainDoubt = (label: string, encoding: Encoding): Doubt => ({
  kind: 'mixed-encoding',
  ...msg('read.not-utf8-after-all', { label, encoding }),
})

/** Decides one member's encoding while its blocks go by. ASCII fits every choice, so it decides nothing. */
export class EncodingDetector {
  #decided: Encoding | undefined
  #guessed: CodePage | undefined
  #showsUtf8 = false

  /** `refuse` makes the error for text that was declared UTF-8 and is not. */
  constructor(
    private readonly options: ReadOptions,
    private readonly refuse: () => Error,
  ) {
    this.#decided = options.encoding
  }

  /** By the blocks so far, or else by the text's head. Of mixed text, its code page. */
  detected(head: Buffer = Buffer.alloc(0)): Encoding {
    return this.#decided ?? lastOf(this.peek(head, head))
  }

  /** For a piece judged alone, such as a header; `context` is the text around it. */
  peek(bytes: Buffer, context: Buffer): Decoding {
    if (this.options.encoding && this.options.encoding !== 'utf-8') return this.options.encoding
    if (isUtf8(bytes)) return 'utf-8'
    this.#guessed ??= this.options.fallbackEncoding ?? guessCodePage(context)
    return decodingOf(bytes, this.#guessed)
  }

  /** For the next block. `cutsCharacters` finds text that is valid as a whole but not field by field. */
  next(block: Buffer, cutsCharacters?: () => boolean): Decoding {
    if (isAscii(block)) return this.#decided ?? 'utf-8'
    this.#showsUtf8 ||= !this.options.encoding && showsUtf8(block)
    this.#decided = this.#decide(block, cutsCharacters)
    return this.#decided !== 'utf-8' && this.#showsUtf8 ? `utf-8+${this.#decided}` : this.#decided
  }

  doubts(label: string): Doubt[] {
    if (!this.#showsUtf8 || this.#decided === 'utf-8') return []
    return [{ kind: 'mixed-encoding', ...msg('read.mixed-encoding', { label, encoding: String(this.#decided) }) }]
  }

  #decide(block: Buffer, cutsCharacters?: () => boolean): Encoding {
    if (this.#decided && this.#decided !== 'utf-8') return this.#decided
    if (isUtf8(block) && !cutsCharacters?.()) return 'utf-8'
    if (this.options.encoding) throw this.refuse()
    const codePage = this.options.fallbackEncoding ?? guessCodePage(block)
    if (this.#decided && !this.#showsUtf8) throw new WrongEncoding(codePage)
    return codePage
  }
}
