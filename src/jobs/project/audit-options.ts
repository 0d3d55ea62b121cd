// What a project tells an audit, whether the command, an update or the page runs it.

import { existsSync } from 'node:fs'
import { tryOr } from '../../platform/index.js'
import type { AuditOptions } from '../audit/index.js'
import { type Project, urlIn } from './project-file.js'
import { listed } from './project-format.js'
import { type Request, requestsOf, scopeOf } from './wishes.js'

interface Given {
  readonly inputDir?: string
  readonly lakeDir?: string
  /** In place of the project's mirrors. */
  readonly baseUrl?: string
}

/** A file is fetched as by the entries that ask for it. Entries that differ only in their options cannot be told apart. */
function downloadsIn(project: Project, requests: readonly Request[], given?: string): AuditOptions['downloadsOf'] {
  const { wishes } = scopeOf(project, requests)
  const has = <Value>(wanted: readonly Value[] | undefined, value: Value | null | undefined): boolean =>
    !wanted || !value || wanted.includes(value)
  // An audit needs no password, so a variable that is not set does not stop it.
  const mirrorOf = ({ entry: { base_url: written }, at }: Request): string | undefined =>
    given ?? (written ? tryOr('', () => urlIn(project, written, at)) : undefined)
  return (source, dataset, { year, month, uf }) => {
    const ofSource = requests.filter(({ sourceId }) => sourceId === source)
    const own = ofSource.filter(({ datasetId }) => datasetId === dataset)
    // Another dataset's options, such as its variables, would fetch something else.
    if (own.length === 0) return [{ baseUrl: ofSource[0] ? mirrorOf(ofSource[0]) : given }]
    const asking = own.filter((request) => {
      const { years, months, ufs } = wishes[requests.indexOf(request)] ?? {}
      return has(years, year) && has(months, month) && has(ufs, uf?.toLowerCase())
    })
    return (asking.length > 0 ? asking : own.slice(0, 1)).map((request) => ({
      baseUrl: mirrorOf(request),
      options: request.options,
      references: request.entry.references,
    }))
  }
}

/** Its downloads hold for any folders; its years, states and exceptions only for its own archive and lake. */
export async function auditOptionsOf(project: Project, given: Given): Promise<AuditOptions> {
  const { rawDir, lakeDir, data } = project
  const requests = await requestsOf(project)
  const downloadsOf = downloadsIn(project, requests, given.baseUrl)
  if ((given.inputDir ?? rawDir) !== rawDir || (given.lakeDir ?? lakeDir) !== lakeDir)
    return { downloadsOf, inputDir: given.inputDir }
  const inputDir = given.inputDir ?? (existsSync(rawDir) ? rawDir : undefined)
  return { downloadsOf, inputDir, scope: scopeOf(project, requests), exceptions: listed(data.exceptions) }
}
