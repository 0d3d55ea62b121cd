// A small result on the terminal, or through `query`'s own formats.
import { errorOf, formatNumber, someOf } from '../../platform/index.js'
import { quoteIdentifier, quoteLiteral } from '../../tables/index.js'
import { COMMAND, say } from '../language.js'
import { print, warn } from '../output.js'
import type { QueryFlags } from '../query/run.js'
import { formatTable } from '../table.js'

export type Value = string | number | boolean | null

export interface Result {
  readonly names: readonly string[]
  /** How many of the columns are labels. */
  readonly labels: number
  readonly rows: readonly (readonly Value[])[]
}

export const isForTerminal = ({ format, out }: QueryFlags): boolean =>
  (format ?? (out ? '' : 'table')) === 'table' && !out

export function printResult({ names, labels, rows }: Result): void {
  const places = names.map((_, at) =>
    rows.some((row) => typeof row[at] === 'number' && !Number.isInteger(row[at])) ? 2 : 0,
  )
  const shown = (value: Value, at: number): string => {
    if (typeof value !== 'number' || at < labels) return String(value ?? '')
    // A small rate keeps two digits.
    const digits = value !== 0 && Math.abs(value) < 0.1 ? 1 - Math.floor(Math.log10(Math.abs(value))) : places[at]
    return formatNumber(value, COMMAND.language, { maximumFractionDigits: digits })
  }
  print(
    formatTable(
      names.map((name, at) => ({ name, numeric: at >= labels })),
      rows.map((row) => row.map(shown)),
    ),
  )
}

function columnSql(values: readonly Value[], isLabel: boolean): string {
  const kinds = new Set(values.flatMap((value) => (value === null ? [] : typeof value)))
  const isText = isLabel && !(kinds.size === 1 && kinds.has('number'))
  const places =
    Math.max(0, ...new Set(values.map((value) => /\.(\d+)$|e/.exec(String(value ?? ''))?.[0].length ?? 1))) - 1
  const type = isText
    ? 'VARCHAR'
    : values.some((value) => /e/.test(String(value ?? ''))) || places > 6
      ? 'DOUBLE'
      : places > 0
        ? `DECIMAL(38, ${places})`
        : 'BIGINT'
  return `unnest([${values.map((value) => (value === null ? 'NULL' : quoteLiteral(String(value))))}]::${type}[])`
}

export const isMap = ({ format, out = '' }: QueryFlags): boolean =>
  format ? format === 'geojson' : /\.geojson$/i.test(out)

/** Each row gets its place's outline. One that has none, such as "unknown", stays without. */
async function mapSql(table: string, { names }: Result, flags: QueryFlags): Promise<string> {
  const code = names.find((name) => /^(municipio_codigo|codigo_ibge6)(_ocorrencia)?$/.test(name))
  const place = code ?? names.find((name) => /^uf(_ocorrencia)?$/.test(name))
  if (!place) throw errorOf('usage', 'map.no-place')
  const [mesh, key] = code ? ['malha_municipios', 'left(malha.municipio_codigo, 6)'] : ['malha_ufs', 'malha.uf']
  const from = `FROM (SELECT *, row_number() OVER () AS _row FROM (${table})) AS t LEFT JOIN br.${mesh} AS malha ON ${key} = left(t.${place}, 6)`
  const { allRows } = await import('../../answers/query/query.js')
  const strays = await allRows(`SELECT DISTINCT t.${place} ${from} WHERE geom_wkb IS NULL ORDER BY ALL`, {
    lakeDir: flags.lake,
    isExact: true,
  })
  if (strays.length > 0) warn(say('map.no-outline', { places: someOf(strays.map(([each]) => String(each ?? '-'))) }))
  return `SELECT t.* EXCLUDE (_row), geom_wkb ${from} ORDER BY _row`
}

export async function exportResult(result: Result, flags: QueryFlags): Promise<void> {
  const { names, labels, rows } = result
  const columns = names.map(
    (name, at) =>
      `${columnSql(
        rows.map((row) => row[at] ?? null),
        at < labels,
      )} AS ${quoteIdentifier(name || '-')}`,
  )
  const table = `SELECT ${columns.join(', ')}`
  await (await import('../query/run.js')).runQuery(isMap(flags) ? await mapSql(table, result, flags) : table, flags)
}
