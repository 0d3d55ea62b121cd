// Fills in a URL source from the environment. The values may be secrets, so messages only ever quote the pipeline file.
import { type Mistake, type Path, spellPath } from '../platform/shape.js'
import { fileKey } from '../raw/names.js'
import type { Download } from './download.js'
import type { PipelineFile } from './pipeline-file.js'
import { defaultKey, type UrlSource } from './pipeline-format.js'

export type Environment = Readonly<Record<string, string | undefined>>

const VARIABLE = /\$\$\{|\$\{(?:([A-Za-z_]\w*)\})?/g
const USER_PART = /^([^/]*\/\/)[^/?#]*@/
const KEY = /^[0-9A-Za-z][0-9A-Za-z_-]*$/
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/

export interface UrlPlan extends Download {
  readonly key: string
  readonly fileName: string
}

export function planDownload(source: UrlSource, { yaml, pipeline }: PipelineFile, env: Environment): UrlPlan {
  const mistakes: Mistake[] = []
  const refuse = (path: Path, fault: string, hint: string): void => {
    if (!mistakes.some((known) => String(known.path) === String(path)))
      mistakes.push({ path, message: `${spellPath(path)} ${fault}`, hint })
  }
  const expand = (template: string, path: Path, isEncodedAt: (offset: number) => boolean = () => false): string =>
    template.replace(VARIABLE, (found, name: string | undefined, offset: number) => {
      if (found.startsWith('$$')) return found.slice(1)
      const value = name !== undefined && Object.hasOwn(env, name) ? env[name]?.trim() : undefined
      if (value) return isEncodedAt(offset) ? encodeURIComponent(value) : value
      if (name === undefined)
        refuse(path, 'has a variable with no name or no end', `Write \${NAME}, or $\${ for those characters.`)
      else refuse(path, `needs the environment variable ${name}`, 'Set it before the run.')
      return ''
    })

  const userEnd = USER_PART.exec(source.url)?.[0].length ?? 0
  const queryStart = source.url.search(/\?|$/)
  const address = expand(source.url, ['source', 'url'], (offset) => offset < userEnd || offset > queryStart)
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    refuse(['source', 'url'], 'is not an HTTP address', 'Start it with https:// or http://.')
  const headers = Object.entries(source.headers ?? {}).map(([name, template]) => {
    const path = ['source', 'headers', name]
    const value = expand(template, path).trim()
    if (!HEADER_VALUE.test(value)) refuse(path, 'holds a character that HTTP does not allow', 'Look for a line break.')
    return [name.toLowerCase(), value]
  })
  const key = source.key === undefined ? defaultKey(pipeline) : expand(source.key, ['source', 'key'])
  if (!KEY.test(key)) refuse(['source', 'key'], 'cannot name a Parquet', 'Use ASCII letters, digits, "_" and "-".')
  if (mistakes.length > 0) throw yaml.error(mistakes)

  // What was typed after `?`, or before `@`, may be a secret too.
  const label = source.url.replace(USER_PART, '$1').replace(/[?#].*/s, '')
  const lastName = label.slice(label.lastIndexOf('/') + 1)
  const extension = /(\.[a-z0-9]+)*$/i.exec(lastName.slice(fileKey(lastName).length))?.[0] ?? ''
  return {
    url: new URL(address),
    label,
    headers: Object.fromEntries(headers),
    timeoutMs: 1000 * (source.timeout_seconds ?? 60),
    retries: source.retries ?? 3,
    key,
    fileName: key + extension,
  }
}
