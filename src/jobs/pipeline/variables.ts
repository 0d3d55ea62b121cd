// Fills in a pipeline's text from the environment. The values may be secrets, so messages only ever quote the file.
import { type Message, type Mistake, mistakeAt, msg, type Path, spellPath } from '../../platform/index.js'
import type { YamlFile } from './yaml-file.js'

export type Environment = Readonly<Record<string, string | undefined>>

export const USER_PART = /^([^/]*\/\/)[^/?#]*@/
const VARIABLE = /\$\$\{|\$\{(?:([A-Za-z_]\w*)\})?/g

const SPELLINGS = { variable: `\${NAME}`, escaped: '$${' }

export class Variables {
  readonly #mistakes: Mistake[] = []

  constructor(private readonly env: Environment) {}

  refuse(path: Path, text: Message, hint: Message): void {
    if (!this.#mistakes.some((known) => String(known.path) === String(path)))
      this.#mistakes.push(mistakeAt(path, text, hint))
  }

  expand(template: string, path: Path, isEncodedAt: (offset: number) => boolean = () => false): string {
    return template.replace(VARIABLE, (found, name: string | undefined, offset: number) => {
      if (found.startsWith('$$')) return found.slice(1)
      const value = name !== undefined && Object.hasOwn(this.env, name) ? this.env[name]?.trim() : undefined
      if (value) return isEncodedAt(offset) ? encodeURIComponent(value) : value
      const where = spellPath(path)
      if (name !== undefined) this.refuse(path, msg('pipeline.unset', { where, name }), msg('pipeline.set-variable'))
      else this.refuse(path, msg('pipeline.bad-variable', { where }), msg('pipeline.write-variable', SPELLINGS))
      return ''
    })
  }

  /** Values before the `@` and after the `?` are percent-encoded. */
  expandUrl(template: string, path: Path): string {
    const [userEnd, queryStart] = [USER_PART.exec(template)?.[0].length ?? 0, template.search(/\?|$/)]
    return this.expand(template, path, (offset) => offset < userEnd || offset > queryStart)
  }

  throwMistakes(yaml: YamlFile): void {
    if (this.#mistakes.length > 0) throw yaml.error(this.#mistakes)
  }
}
