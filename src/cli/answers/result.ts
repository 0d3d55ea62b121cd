// A small result on the terminal, or through `query`'s own formats.
import { type Label, type SmallTable, smallTableSql } from '../../answers/index.js'
import { errorOf, formatNumber, someOf } from '../../platform/index.js'
import { COMMAND, say } from '../language.js'
import { print, warn } from '../output.js'
import type { QueryFlags } from '../query/run.js'
import { formatTable } from '../table.js'

export const isForTerminal = ({ format, out }: QueryFlags): boolean =>
  (format ?? (out ? '' : 'table')) === 'table' && !out

export function printResult({ names, labels, rows }: SmallTable): void {
  const places = names.map((_, at) =>
    rows.some((row) => typeof row[at] === 'number' && !Number.isInteger(row[at])) ? 2 : 0,
  )
  const shown = (value: Label, at: number): string => {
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

export const isMap = ({ format, out = '' }: QueryFlags): boolean =>
  format ? format === 'geojson' : /\.geojson$/i.test(out)

/** Each row gets its place's outline. One that has none, such as "unknown", stays without. */
async function mapSql(table: string, { names }: SmallTable, flags: QueryFlags): Promise<string> {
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

export async function exportResult(result: SmallTable, flags: QueryFlags): Promise<void> {
  const table = smallTableSql(result)
  await (await import('../query/run.js')).runQuery(isMap(flags) ? await mapSql(table, result, flags) : table, flags)
}
