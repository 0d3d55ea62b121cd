// Tables of PostgreSQL, named so that a step that reads one and the mart that fills it have the same name for it.

import { tablesNamedIn } from '../../answers/index.js'
import { tryOr } from '../../platform/index.js'
import { postgresAddress } from '../../tables/index.js'
import { type Environment, Variables } from '../pipeline/index.js'

/** Whoever logs in. An address that is wrong fails its own step. */
function databaseAt(address: string, env: Environment): string {
  return tryOr(address, () => {
    const [config] = postgresAddress(new Variables(env).expandUrl(address, [])).configs
    return `${config?.host}:${config?.port ?? 5432}/${config?.database}`
  })
}

export async function postgresTables(
  address: string,
  { table, query }: { readonly table?: string; readonly query?: string },
  env: Environment,
): Promise<string[]> {
  const names = table
    ? [table.replaceAll('"', '')]
    : await tablesNamedIn(query ?? '', ({ schema_name: schema, table_name: name }) => `${schema}.${name}`)
  const database = databaseAt(address, env)
  return names.map((name) => `${database} ${name.toLowerCase().replace(/^(public)?\./, '')}`)
}
