// A YAML or JSON file that can say on which line and column each of its parts is.

import { readFileSync, statSync } from 'node:fs'
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml'
import {
  decodeSmallText,
  errorOf,
  hinted,
  type Message,
  type Mistake,
  msg,
  type Path,
  rewritten,
} from '../../platform/index.js'
import { PipelineError, type PipelineMistake } from './pipeline-error.js'
import { masked } from './secrets.js'

const MAX_BYTES = 16 << 20
const syntaxHint = (code: string): Message => msg('yaml.syntax-hint', { code, inside: ': # { }' })

export function readYamlText(file: string): string {
  const stat = statSync(file, { throwIfNoEntry: false })
  if (!stat?.isFile()) throw errorOf('not-found', 'yaml.no-file', { file })
  if (stat.size > MAX_BYTES)
    throw new PipelineError([{ file, line: 1, column: 1, ...msg('yaml.too-large'), ...hinted(msg('yaml.is-it-data')) }])
  return decodeSmallText(readFileSync(file))
}

export class YamlFile {
  readonly #document: Document
  readonly #lines = new LineCounter()

  /** With `text`, the file need not exist yet. */
  constructor(
    readonly path: string,
    text: string = readYamlText(path),
  ) {
    this.#document = parseDocument(text, { lineCounter: this.#lines, prettyErrors: false, logLevel: 'error' })
    // Later syntax errors mostly follow from the first.
    const [error] = [...this.#document.errors, ...this.#document.warnings]
    if (error) {
      const message = msg('yaml.syntax', { code: error.code, words: error.message })
      throw new PipelineError([this.#at(error.pos[0], message, syntaxHint(error.code))])
    }
    visit(this.#document, {
      Alias: (_, alias) => {
        if (alias.resolve(this.#document)) return
        throw new PipelineError([this.#at(alias.range?.[0] ?? 0, msg('yaml.alias'), syntaxHint('BAD_ALIAS'))])
      },
    })
  }

  #at(offset: number, text: Message, hint: Message | undefined): PipelineMistake {
    const { line, col } = offset > 0 ? this.#lines.linePos(offset) : { line: 1, col: 1 }
    return { file: this.path, line, column: col, ...rewritten(text, masked), ...hinted(hint) }
  }

  /** The deepest node on the path, and the key above it. */
  #find(path: Path): { key: unknown; node: unknown } {
    let found: { key: unknown; node: unknown } = { key: undefined, node: this.#document.contents }
    for (const step of path) {
      const parent = isAlias(found.node) ? found.node.resolve(this.#document) : found.node
      const pair = isMap(parent)
        ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === step)
        : undefined
      const item = isSeq(parent) ? parent.items[step as number] : undefined
      if (!pair && !item) break
      found = { key: pair?.key, node: pair ? pair.value : item }
    }
    return found
  }

  data(): unknown {
    try {
      return this.#document.toJS()
    } catch {
      throw new PipelineError([this.#at(0, msg('yaml.many-aliases'), msg('yaml.fewer-aliases'))])
    }
  }

  /** A scalar as it was typed, which keeps the zero of `01` and every digit of a decimal. */
  spelling(path: Path): string | undefined {
    const found = this.#find(path).node
    const node = isAlias(found) ? found.resolve(this.#document) : found
    return isScalar(node) ? node.source : undefined
  }

  error(mistakes: readonly Mistake[]): PipelineError {
    const located = mistakes.map((mistake) => {
      const { path, inKey, hintMessage } = mistake
      const { key, node } = this.#find(path)
      const isWritten = isScalar(node) ? node.source !== '' : isAlias(node)
      const place = key && (inKey || !isWritten) ? key : node
      return { ...this.#at((isNode(place) && place.range?.[0]) || 0, mistake, hintMessage), path }
    })
    return new PipelineError(located.sort((a, b) => a.line - b.line || a.column - b.column))
  }
}
