// Takes the passwords out of a pipeline's source, and leaves environment variables in their place.
import { unescape as decodePercents } from 'node:querystring'
import { isRecord } from '../../platform/index.js'

export type Secrets = Readonly<Record<string, string>>

/** Up to the last `@`, since people paste passwords that hold `/` or `@` unescaped. */
const IN_USER_PART = /(:\/\/[^:/]*:)(?!\d+(?:\/[^@]*\?[^@]*=|\?|\/?$))(.+)(?=@)/s
/** In a web address, digits and a slash are a port and a path. */
const IN_WEB_USER_PART = /(:\/\/[^:/]*:)(?!\d+(?:[/?]|$))(.+)(?=@)/s
const IN_QUERY = /((?:[?&;\s]|^)\w*(?:password|passwd|pwd|senha|token|secret|api_?key) *= *)('[^']*'|[^&#\s]+)/gi
const SECRET_HEADER = /authorization|cookie|token|secret|key|password|senha|chave/i
const VARIABLE = /(?<!\$)\$\{([A-Za-z_]\w*)\}/g

/** For a value that a mistake quotes, which may have been cut before its `@`. */
export const masked = (text: string): string =>
  text
    .replace(/(:\/\/[^:/]*:)(?:.*(?=@)|.*)/s, '$1***')
    .replace(IN_QUERY, '$1***')
    .replace(/\b(Bearer|Basic) [^\s"]+/g, '$1 ***')

export const variablesIn = (source: unknown): string[] => [
  ...new Set(Array.from(JSON.stringify(source ?? '').matchAll(VARIABLE), ([, name]) => name as string)),
]

/** As it is copied from a `.env` file, a command or another library's settings. */
const bareAddress = (pasted: string): string =>
  pasted
    .trim()
    .replace(
      /^(?:(?:export |set |\$env:)?[A-Z_a-z]\w* *= *|psql +)?(["'`]?)(?:jdbc:)?([a-z]+)(?:\+\w+)?(:\/\/.*?)\1;?$/is,
      '$2$3',
    )
    .replace(/(?<=^\w+:\/\/)[^:/]*(?=:.*@)/s, (user) => user.replaceAll('@', '%40'))

export function withoutSecrets(source: unknown): { source: unknown; secrets: Secrets } {
  const secrets: Record<string, string> = {}
  if (!isRecord(source)) return { source, secrets }
  const taken = variablesIn(source)
  const hidden = (typed: string, value: string): string => {
    if (variablesIn(typed).length > 0) return typed
    let name = 'LAGOA_PASSWORD'
    for (let number = 2; taken.includes(name); number++) name = `LAGOA_PASSWORD_${number}`
    taken.push(name)
    secrets[name] = value
    return `\${${name}}`
  }
  const hide = (_: string, start: string, typed: string): string => start + hidden(typed, decodePercents(typed))
  const clean = { ...source }
  for (const key of ['postgres', 'url']) {
    const address = source[key]
    if (typeof address === 'string')
      clean[key] = (
        key === 'url'
          ? bareAddress(address).replace(IN_WEB_USER_PART, hide)
          : bareAddress(address).replace(IN_USER_PART, hide)
      ).replace(IN_QUERY, hide)
  }
  if (isRecord(source.headers)) {
    const headers = Object.entries(source.headers).map(([name, value]) => [
      name,
      SECRET_HEADER.test(name) && value ? hidden(String(value), String(value)) : value,
    ])
    clean.headers = Object.fromEntries(headers)
  }
  return { source: clean, secrets }
}
