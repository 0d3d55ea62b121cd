// Generated files of DATASUS and IBGE, under their publishers' names.
import { join } from 'node:path'
import { expect } from 'vitest'
import { importFiles, queryLake } from '../../dist/index.js'
import { dbc, dbf, zipOf } from './sources.js'
import { put, tempDir } from './workspace.js'

export async function rowsOf(sql, options) {
  const rows = []
  for await (const batch of queryLake(sql, options)) rows.push(...batch.rows)
  return rows
}

export const MUNICIPALITIES = JSON.stringify(
  [
    [1200401, 'Rio Branco'],
    [1200013, 'Acrelândia'],
    [1400100, 'Boa Vista'],
    [2502151, 'Boa Vista'],
    [1702109, 'Araguaína'],
    [3304557, 'Rio de Janeiro'],
    [5300108, 'Brasília'],
  ].map(([id, name]) => ({ 'municipio-id': id, 'municipio-nome': name })),
)

/** Each death is written `date age sex municipality cause`. */
export const deaths = (...rows) =>
  dbc(
    'TIPOBITO:C1 DTOBITO:C8 IDADE:C3 SEXO:C1 CODMUNRES:C7 CAUSABAS:C4',
    ...rows.map((row) => ['2', ...row.split(' ')]),
  )

/** `people` residents of each sex and age from 0 to 80, by municipality. */
export function population(year, people) {
  const rows = Object.entries(people).flatMap(([code, count]) =>
    Array.from({ length: 162 }, (_, at) =>
      [code, year, 1 + (at % 2), String(at >> 1).padStart(3, '0'), count].map(String),
    ),
  )
  return zipOf({ [`POP${String(year).slice(2)}.dbf`]: dbf('COD_MUN:C7 ANO:C4 SEXO:C1 IDADE:C3 POP:N8', ...rows) })
}

/** Imports the files, and gives the options that name their lake. */
export async function lakeOf(files, root = tempDir()) {
  for (const [name, content] of Object.entries(files)) put(root, `downloads/${name}`, await content)
  const [lakeDir, rawDir] = [join(root, 'lake'), join(root, 'raw')]
  const options = { lakeDir, rawDir, edition: 'final', allowSleep: true, diskCheck: false }
  const report = await importFiles([join(root, 'downloads')], options)
  expect(
    report.ok,
    JSON.stringify(report.conversions.flatMap(({ sources }) => sources[0].tasks.flatMap(({ failures }) => failures))),
  ).toBe(true)
  expect(report.files.filter(({ outcome }) => outcome === 'unknown')).toEqual([])
  return { lakeDir }
}
