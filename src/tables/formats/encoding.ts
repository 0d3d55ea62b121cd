import { isAscii, isUtf8 } from 'node:buffer'
import { msg, requirePackage } from '../../platform/index.js'
import type { Encoding, ReadOptions } from './read-options.js'
import type { Doubt } from './table.js'

export type Utf16 = 'utf-16le' | 'utf-16be'
type CodePage = Exclude<Encoding, 'utf-8'>

const HIGH_BYTES = Buffer.from(Array.from({ length: 128 }, (_, index) => 0x80 + index))

// Node 20's TextDecoder reads this code page as Latin-1. Its five unassigned bytes keep their own code points.
const WINDOWS_1252 = `€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ${HIGH_BYTES.toString('latin1', 32)}`
const rareCodePages: Partial<Record<CodePage, string>> = {}

/** The characters of bytes 0x80 to 0xFF, or undefined for UTF-8. */
export function highCharacters(encoding: Encoding): string | undefined {
  if (encoding === 'utf-8') return undefined
  if (encoding === 'windows-1252') return WINDOWS_1252
  // iconv-lite leaves the byte of Apple's logo unassigned.
  rareCodePages[encoding] ??= requirePackage('iconv-lite').decode(HIGH_BYTES, encoding).replace('\ufffd', '\uf8ff')
  return rareCodePages[encoding]
}

export function decodeText(bytes: Buffer, encoding: Encoding): string {
  const characters = highCharacters(encoding)
  if (!characters) return bytes.toString('utf8')
  return bytes.toString('latin1').replace(/[\x80-\xff]/g, (byte) => characters.charAt(byte.charCodeAt(0) - 0x80))
}

// What Portuguese letters look like in each code page, where the other would make them symbols or misspellings.
const CP850_LETTERS =
  /[a-zA-Z][\x82\x83\x87\x88\x90\xa1-\xa3\xb5\xc6\xd6\xe4\xe5]|[\x82\x90][a-zA-Z]|\xb5[a-zA-Z]{2}|[A-Z][\x80\xd2\xe0\xe2\xe9]{1,2}[A-Z]|[\x80DHJMSTVZ]\xc7[OE]/g
const WINDOWS_LETTERS =
  /[a-zA-Z][\xc0-\xc3\xc9\xca\xcd\xd3-\xd5\xda\xe0-\xe3\xe7\xe9\xea\xed\xf3-\xf5\xfa](?![A-Z])|[A-Z][\xc0-\xc3\xc9\xca\xcd\xd3-\xd5\xda][A-Z]|[AEIOUNR]\xc7/g
// `ção`, `ções` and `ão` in either case, which the other two cannot mean; and letters that count only beside those.
const MAC_ROMAN_SYLLABLES = /\x8d[\x8b\x9b]|\x82[\xcc\xcd][OE]|[a-zS]\x8bo|[A-Z]\xccO/
const MAC_ROMAN_LETTERS =
  /[a-zA-Z][\x87-\x89\x8b\x8d\x8e\x90\x92\x97\x99\x9b\x9c]|[A-Z][\x82\x83\xcc\xcd\xe5-\xe7\xea\xee\xef\xf2]/g
// In UTF-8 these letters start with 0xC3; read as Windows-1252 they are pairs such as `Ã§`, which no word has.
const UTF8_LEAD = 0xc3
const UTF8_LETTER_ENDS = new Set([...'áàâãçéêíóôõúÁÂÃÇÉÍÚ'].map((letter) => Buffer.from(letter)[1]))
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

/** For a file that is at hand whole. */
export const encodingOf = (bytes: Buffer): Encoding => (isUtf8(bytes) ? 'utf-8' : guessCodePage(bytes))

function holdsUtf8Letter(bytes: Buffer): boolean {
  for (let at = bytes.indexOf(UTF8_LEAD); at >= 0; at = bytes.indexOf(UTF8_LEAD, at + 1)) {
    if (UTF8_LETTER_ENDS.has(bytes[at + 1])) return true
  }
  return false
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
  #isMixed = false

  /** `refuse` makes the error for text that was declared UTF-8 and is not. */
  constructor(
    private readonly options: ReadOptions,
    private readonly refuse: () => Error,
  ) {
    this.#decided = options.encoding
  }

  /** Undefined while all has been ASCII. */
  get decided(): Encoding | undefined {
    return this.#decided
  }

  /** The encoding of a piece judged alone, such as a header; `context` is the text around it. */
  peek(bytes: Buffer, context: Buffer): Encoding {
    if (this.#decided && this.#decided !== 'utf-8') return this.#decided
    if (isUtf8(bytes)) return 'utf-8'
    this.#guessed ??= this.options.fallbackEncoding ?? guessCodePage(context)
    return this.#guessed
  }

  /** The encoding of the next block. `cutsCharacters` finds text that is valid as a whole but not field by field. */
  next(block: Buffer, cutsCharacters?: () => boolean): Encoding {
    const encoding = this.#decide(block, cutsCharacters)
    if (encoding !== 'utf-8' && !this.options.encoding) this.#isMixed ||= holdsUtf8Letter(block)
    return encoding
  }

  doubts(label: string): Doubt[] {
    if (!this.#isMixed) return []
    return [{ kind: 'mixed-encoding', ...msg('read.mixed-encoding', { label, encoding: String(this.#decided) }) }]
  }

  #decide(block: Buffer, cutsCharacters?: () => boolean): Encoding {
    if ((this.#decided && this.#decided !== 'utf-8') || isAscii(block)) return this.#decided ?? 'utf-8'
    if (isUtf8(block) && !cutsCharacters?.()) {
      this.#decided = 'utf-8'
      return 'utf-8'
    }
    if (this.options.encoding) throw this.refuse()
    const codePage = this.options.fallbackEncoding ?? guessCodePage(block)
    if (this.#decided) throw new WrongEncoding(codePage)
    this.#decided = codePage
    return codePage
  }
}
