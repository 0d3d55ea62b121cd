import { fileKey } from '../../archive/index.js'
import { msg } from '../../platform/index.js'
import type { Download } from './download.js'
import type { PipelineFile } from './pipeline-file.js'
import { defaultKey, type UrlSource } from './pipeline-format.js'
import { type Environment, USER_PART, Variables } from './variables.js'

const KEY = /^[0-9A-Za-z][0-9A-Za-z_-]*$/
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/

export interface UrlPlan extends Download {
  readonly key: string
  readonly fileName: string
}

export function planDownload(source: UrlSource, { yaml, pipeline }: PipelineFile, env: Environment): UrlPlan {
  const variables = new Variables(env)
  const address = variables.expandUrl(source.url, ['source', 'url'])
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    variables.refuse(['source', 'url'], msg('pipeline.not-http'), msg('pipeline.start-http'))
  const headers = Object.entries(source.headers ?? {}).map(([name, template]) => {
    const path = ['source', 'headers', name]
    const value = variables.expand(template, path).trim()
    if (!HEADER_VALUE.test(value))
      variables.refuse(path, msg('pipeline.bad-header', { name }), msg('pipeline.line-break'))
    return [name.toLowerCase(), value]
  })
  const key = source.key === undefined ? defaultKey(pipeline) : variables.expand(source.key, ['source', 'key'])
  if (!KEY.test(key)) variables.refuse(['source', 'key'], msg('pipeline.bad-key'), msg('pipeline.key-letters'))
  variables.throwMistakes(yaml)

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
