// An indicator as one query.
import { groupBy } from '../../platform/index.js'
import { regionOf, stateOf } from '../../sources/index.js'
import { quoteLiteral } from '../../tables/index.js'
import { sqlName } from '../tables/subject.js'
import { type Covered, yearsSql } from './coverage.js'
import type { Plan, Side } from './plan.js'

const MUNICIPALITY = ['municipio', 'municipio_codigo', 'codigo_ibge6']
const PLACES = [...MUNICIPALITY, 'uf', 'regiao']

/** A name comes with its code, since many municipalities, and some activities, share one. */
export const shownBy = ({ by, events }: Plan): string[] =>
  by.flatMap((name) => {
    const code = events.columns.get(name)?.identity
    return code && !by.includes(code) ? [name, code] : name
  })

/** After the groups come `numerador`, `denominador` and `valor`. With `isForReader` false, so does what an interval needs, and events with no denominator stay. */
export function rateSql(plan: Plan, { cells, isNational }: Covered, isForReader: boolean): string {
  const { by, filters, indicator, denominator, isNarrow, isShare, per } = plan
  const { standard } = indicator
  const isByMunicipality = by.some((name) => MUNICIPALITY.includes(name))
  const others = by.filter((name) => !PLACES.includes(name) && name !== 'ano').map(sqlName)
  const narrow = by.filter(isNarrow).map(sqlName)
  // A municipality's code gives its state, its region and its name, so no row has to look them up.
  const place = isByMunicipality ? 'codigo_ibge6' : by.includes('regiao') ? 'uf, regiao' : 'uf'
  const placeKeys = isByMunicipality ? ['codigo_ibge6'] : by.filter((name) => PLACES.includes(name))
  const keys = [
    ...(by.includes('ano') ? ['ano'] : []),
    ...placeKeys,
    ...others.filter((name) => !narrow.includes(name)),
  ]
  const strata = standard ? ['faixa_etaria'] : []

  function counted(side: Side, own: Covered['cells'], isEvents: boolean): string {
    const groups = [...others.filter((name) => isEvents || !narrow.includes(name)), ...strata]
    const years = groupBy(own, ({ year }) => year)
    const spans = groupBy(years, ([, some]) =>
      String(
        [...some.map(({ uf }) => uf), ...(isNational && some.some(({ uf }) => uf === 'DF') ? [''] : [])]
          .sort()
          .map(quoteLiteral),
      ),
    )
    const conditions = [
      yearsSql([...years.keys()]),
      ...filters.filter(({ column }) => isEvents || !isNarrow(column)).map(({ sql }) => sql),
      ...[side.where, isEvents && isShare ? denominator.where : undefined].flatMap((where) =>
        where ? `(${where})` : [],
      ),
    ]
    const sum = side.declared.weight ? `sum(${side.declared.weight})` : 'count(*)'
    const state = `coalesce(${isByMunicipality ? stateOf('codigo_ibge6') : 'uf'}, '')`
    // Years that have the same states are added up at once.
    const ends = Array.from(spans.values(), (some) => `WHEN ${yearsSql(some.map(([year]) => year))} THEN ${some[0][0]}`)
    const year = by.includes('ano') ? ['ano'] : spans.size > 1 ? [`CASE ${ends.join(' ')} END AS periodo`] : []
    const covered = Array.from(spans, ([states, some]) => {
      const when = by.includes('ano') ? yearsSql(some.map(([year]) => year)) : `periodo = ${some[0][0]}`
      return `${spans.size > 1 ? `${when} AND ` : ''}${state} IN (${states})`
    })
    return `SELECT * FROM (
    SELECT ${[...year, place, ...groups].join(', ')}, ${sum} AS n FROM br.${side.view}
    WHERE ${conditions.join(' AND ')}
    GROUP BY ALL
  ) WHERE ${covered.join(' OR ')}`
  }

  const events = Array.from(
    groupBy(cells, ({ side }) => side),
    ([side, own]) => counted(plan.numerators[side] as Side, own, true),
  )
  const pooled = (columns: readonly string[], from: string): string =>
    `SELECT ${[...columns, 'sum(n) AS n'].join(', ')} FROM (\n  ${from}\n) GROUP BY ALL`
  const all = [...keys, ...narrow, ...strata]
  const tables = [
    `events AS (${pooled(all, events.join('\n  UNION ALL BY NAME '))})`,
    `exposure AS (${pooled([...keys, ...strata], counted(denominator, cells, false))})`,
  ]
  const exposure =
    narrow.length > 0 ? `(FROM exposure, (SELECT DISTINCT ${narrow.join(', ')} FROM events))` : 'exposure'
  const sameGroup = all.map((name) => `e.${name} IS NOT DISTINCT FROM d.${name}`).join(' AND ') || 'true'
  tables.push(`paired AS (SELECT ${[...all.map((name) => `coalesce(d.${name}, e.${name}) AS ${name}`), 'coalesce(e.n, 0) AS n', 'nullif(d.n, 0) AS d'].join(', ')}
  FROM ${exposure} AS d FULL JOIN events AS e ON ${sameGroup})`)
  if (standard) {
    const rows = Object.entries(standard).map(([group, weight]) => `(${quoteLiteral(group)}, ${weight})`)
    tables.push(`standard AS (SELECT faixa_etaria, weight / sum(weight) OVER () AS w FROM (VALUES ${rows.join(', ')}) AS weights(faixa_etaria, weight)
  WHERE faixa_etaria IN (SELECT faixa_etaria FROM exposure))`)
  }

  const isNamed = by.some((name) => name.startsWith('municipio'))
  const derived: Readonly<Record<string, string>> = {
    municipio: 'municipios.municipio',
    municipio_codigo: 'coalesce(municipios.municipio_codigo, paired.codigo_ibge6)',
    uf: stateOf('paired.codigo_ibge6'),
    regiao: regionOf('paired.codigo_ibge6'),
  }
  const usable = standard ? 'd IS NOT NULL AND w IS NOT NULL' : 'd IS NOT NULL'
  const items = [
    ...shownBy(plan).map(
      (name) => `${(isByMunicipality && derived[name]) || `paired.${sqlName(name)}`} AS ${sqlName(name)}`,
    ),
    `sum(n) FILTER (${usable}) AS numerador`,
    `sum(d) FILTER (${usable}) AS denominador`,
    `${per} * ${standard ? 'sum(w * n / d)' : 'numerador / denominador'} AS valor`,
    ...(isForReader
      ? []
      : [`sum(n) FILTER (NOT (${usable}))`, ...(standard ? ['sum(w * w * n / d / d)', 'max(w / d)'] : [])]),
  ]
  return [
    `WITH ${tables.join(',\n')}`,
    `SELECT ${items.join(', ')}`,
    `FROM paired${standard ? ' LEFT JOIN standard USING (faixa_etaria)' : ''}${isNamed ? ' LEFT JOIN br.municipios ON municipios.codigo_ibge6 = paired.codigo_ibge6' : ''}`,
    `GROUP BY ALL${isForReader ? ' HAVING denominador > 0' : ''} ORDER BY ALL`,
  ].join('\n')
}
