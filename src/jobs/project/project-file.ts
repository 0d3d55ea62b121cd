// Reads `lagoa.yaml`, and refuses whatever is wrong with it before any data is touched.

import { dirname, resolve } from 'node:path'
import { lakeRoot } from '../../lake/index.js'
import { expandHome, isRecord, localPath, mistakesOf, type Path } from '../../platform/index.js'
import { type Environment, Variables, YamlFile } from '../pipeline/index.js'
import type { ProjectData } from './project-format.js'
import { PROJECT } from './project-schema.js'

export interface Project {
  readonly yaml: YamlFile
  readonly data: ProjectData
  readonly rawDir: string
  readonly lakeDir: string
  readonly env: Environment
}

/** A path that the file gives. Backslashes part its folders on every system. */
export function pathIn({ yaml, env }: Pick<Project, 'yaml' | 'env'>, text: string, at: Path): string {
  const variables = new Variables(env)
  const path = expandHome(variables.expand(text, at).replaceAll('\\', '/'))
  variables.throwMistakes(yaml)
  localPath(path)
  return resolve(dirname(yaml.path), path)
}

export function urlIn({ yaml, env }: Project, text: string, at: Path): string {
  const variables = new Variables(env)
  const url = variables.expandUrl(text, at)
  variables.throwMistakes(yaml)
  return url
}

/** `uf: ac, rr`, as the flags take it. */
function splitLists(entry: Record<string, unknown>): void {
  for (const key of ['datasets', 'years', 'months', 'uf']) {
    const text = entry[key]
    if (typeof text === 'string' && text.includes(','))
      entry[key] = text.split(',').map((item) => (key === 'months' && Number(item)) || item.trim())
  }
}

/** Undefined if it is a pipeline that happens to have that name. With `text`, the file need not exist yet. */
export function readProject(path: string, env: Environment = process.env, text?: string): Project | undefined {
  const yaml = new YamlFile(localPath(path), text)
  const data = yaml.data()
  if (isRecord(data) && 'source' in data && (data.lakehouse_writer || data.delta_writer)) return undefined
  for (const entry of isRecord(data) && Array.isArray(data.sources) ? data.sources.filter(isRecord) : [])
    splitLists(entry)
  const mistakes = mistakesOf(PROJECT, data)
  if (mistakes.length > 0) throw yaml.error(mistakes)
  const { raw = 'raw', lake = 'lake' } = data as ProjectData
  const folder = (text: string, key: string): string => pathIn({ yaml, env }, text, [key])
  return { yaml, env, data: data as ProjectData, rawDir: folder(raw, 'raw'), lakeDir: lakeRoot(folder(lake, 'lake')) }
}
