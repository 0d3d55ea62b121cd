// Years that a filter would pass over in silence, because their rows cannot answer it.
import { errorOf, type Message, msg, someOf } from '../../platform/index.js'
import { allRows } from '../query/query.js'
import type { Request } from './request.js'

/** It fails where a year lacks a detail, and tells of the years whose codes are of another revision. */
export async function gapsOf({ subject, filters }: Request): Promise<Message[]> {
  const notices: Message[] = []
  const yearsWhere = async (conditions: readonly string[], having = 'true'): Promise<string[]> => {
    const where = [...filters.filter(({ column }) => column === 'ano').map(({ sql }) => sql), 'ano > 0', ...conditions]
    const sql = `SELECT ano FROM ${subject.sql} WHERE ${where.join(' AND ')} GROUP BY ALL HAVING ${having} ORDER BY ALL`
    return (await allRows(sql, { ...subject, isExact: true })).map(String)
  }
  for (const { column, values } of filters) {
    const { isKnown, within, isHierarchy } = subject.columns.get(column) ?? {}
    const lacking = isKnown ? await yearsWhere([], `NOT (${isKnown})`) : []
    if (lacking.length > 0) throw errorOf('usage', 'tab.no-detail', { name: column, years: someOf(lacking) })
    const revisions = new Set(values.map((code) => (/^\d/.test(code) ? 9 : 10)))
    if (!within || !isHierarchy || revisions.size > 1 || filters.some((each) => each.column === within)) continue
    const revision = revisions.has(9) ? 10 : 9
    const years = await yearsWhere([`${within} = ${revision}`])
    if (years.length > 0) notices.push(msg('tab.other-revision', { revision, years: someOf(years) }))
  }
  return notices
}
