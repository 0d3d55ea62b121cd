// What a folder holds, in a form that is equal wherever the data is.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { queryLake } from '../dist/index.js'

/** What is not under a final name. */
export const UNFINISHED =
  /(^|\/)(\.tmp\/|\.commit\/|lagoa-[\da-f]{8}-\d+-)|^scratch\/|\.lagoa\/(?!listings\/|[\w.]*lock$)/
/** Locks, caches, history and run state, which say when and how often a command ran. */
const BOOKKEEPING =
  /(^|\/)(\.build\/[^/]+\.jsonl|[\w.]*lock|\.digests|\.seal|\.last-commit|\.undo\/.*|\.lagoa\/listings\/.*)$|^delta\/_delta_log\//

const digestOf = (content) => createHash('sha256').update(content).digest('hex').slice(0, 12)

async function contentOf(path) {
  if (path.endsWith('.parquet')) {
    const rows = await parquetReadObjects({ file: await asyncBufferFromFile(path), compressors })
    // A column that is added to an older file holds only nulls.
    const values = rows.map((row) =>
      Object.entries(row).filter(([name, value]) => value !== null && name !== 'atualizado_em'),
    )
    return `${rows.length} rows ${digestOf(values.map(String).sort().join('\n'))}`
  }
  const bytes = readFileSync(path)
  if (!path.endsWith('.json')) return digestOf(bytes)
  const { sha256, columns } = JSON.parse(bytes)
  return sha256 ?? columns?.map(({ name }) => name).join() ?? 'JSON'
}

async function deltaRows(root) {
  const rows = []
  for await (const batch of queryLake('SELECT id, p, v FROM t ORDER BY id', {
    lakeDir: root,
    delta: { t: { dir: join(root, 'delta') } },
  }))
    rows.push(...batch.rows)
  return rows.join(' ')
}

/** What each of the scenario's queries gives. */
export async function answersOf(root, { queries = [] }) {
  const answers = {}
  for (const sql of queries) {
    try {
      answers[sql] = ''
      for await (const { rows } of queryLake(sql, { lakeDir: join(root, 'lake') })) answers[sql] += rows.join(' ')
      answers[sql] ||= 'nothing'
    } catch (error) {
      answers[sql] = /no (dataset named|lake at)/.test(error.message) ? 'nothing' : `broken: ${error.message}`
    }
  }
  return answers
}

export async function stateOf(root, scenario) {
  const state = await answersOf(root, scenario)
  const paths = readdirSync(root, { recursive: true }).filter((path) =>
    statSync(join(root, path), { throwIfNoEntry: false })?.isFile(),
  )
  for (const path of paths.filter((each) => UNFINISHED.test(each) || !BOOKKEEPING.test(each))) {
    const content = UNFINISHED.test(path)
      ? 'unfinished'
      : await contentOf(join(root, path)).catch((error) => `broken: ${error.message}`)
    // Delta's files have random names, so each goes by its content.
    let name = path.replace(/^(delta\/p=.*)part-.*/, `$1${content}`)
    while (name in state) name += ' again'
    state[name] = content
  }
  if (existsSync(join(root, 'delta'))) state['the Delta table'] = await deltaRows(root).catch(String)
  if (scenario.outside) state.outside = JSON.stringify(await scenario.outside())
  return state
}
