// What a table is made of: a ready view, or any dataset of the lake.

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import {
  datasetsOfLake,
  isDeltaTable,
  lakeRoot,
  openDataset,
  type ReadableDataset,
  SETTINGS_FILE,
} from '../../lake/index.js'
import { errorOf, localPath, suggest } from '../../platform/index.js'
import {
  type Apart,
  BUILT_IN,
  declaredDataset,
  loadDeclared,
  snapshotsOf,
  stockBy,
  type View,
  type ViewPart,
} from '../../sources/index.js'
import { quoteIdentifier, SqlSession } from '../../tables/index.js'
import { columnsOf, type LakeTable, tablesOf } from '../explore/tables.js'
import { type Guard, guardsAmong } from '../sums/guards.js'
import { lackingError } from '../views/lacking.js'
import type { ShownColumn } from '../views/published.js'
import { Shelf } from '../views/shelf.js'

export interface SubjectColumn extends ShownColumn {
  readonly name: string
  /** In lower case. */
  readonly type: string
}

export interface SubjectPart extends Pick<ViewPart, 'constants' | 'regions'> {
  /** `source/dataset`. */
  readonly name: string
  readonly dataset: ReadableDataset
}

export interface Subject {
  /** `br.obitos` or `datasus/sih-rd`. */
  readonly name: string
  /** As SQL names it. */
  readonly sql: string
  readonly lakeDir: string
  readonly columns: ReadonlyMap<string, SubjectColumn>
  /** Each with the datasets of which one would bring it. */
  readonly absent: ReadonlyMap<string, readonly string[]>
  readonly guards: readonly Guard[]
  /** The columns that are published figures, besides the prices and rates of its guards. */
  readonly figures?: RegExp
  /** The columns each of whose values repeats the whole stock. */
  readonly snapshots: readonly string[]
  /** The official datasets that its rows come from. None for a user's table. */
  readonly parts: () => readonly SubjectPart[]
  readonly view?: View
  readonly table?: LakeTable
}

export const folded = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/\s+/g, ' ').trim()

export const sqlName = (name: string): string =>
  /^[a-z]\w*_\w+$|^(ano|mes|uf|cid|sexo|regiao|municipio)$/.test(name) ? name : quoteIdentifier(name)

/** A number, or null where it stands for "unknown". */
export const knownSql = ({ name, unknown }: SubjectColumn): string =>
  unknown ? `CASE WHEN ${sqlName(name)} NOT IN (${unknown.join(', ')}) THEN ${sqlName(name)} END` : sqlName(name)

export const isText = ({ type }: SubjectColumn): boolean => /^(text|varchar|string)/.test(type)
export const isNumber = ({ type }: SubjectColumn): boolean => /int|long|short|decimal|double|float/.test(type)

function guarded(declared: readonly Apart[], names: readonly string[]): Pick<Subject, 'guards' | 'snapshots'> {
  const guards = guardsAmong(declared, names)
  return { guards, snapshots: guards.flatMap(({ column, why, per }) => (why === 'periods' && !per && column) || []) }
}

export async function shelfOf(lakeDir: string, ...names: string[]): Promise<Shelf> {
  const declared = await loadDeclared(
    ({ views, indicators }) => names.length > 0 && names.every((name) => views.has(name) || indicators.has(name)),
  )
  return new Shelf(declared, datasetsOfLake(lakeDir))
}

export const partsOfView = (view: View, shelf: Shelf): SubjectPart[] =>
  shelf
    .partsOf(view)
    .flatMap(({ part, dataset }) => (dataset ? { ...part, name: part.dataset as string, dataset } : []))

export async function viewSubject(view: View, shelf: Shelf, lakeDir: string): Promise<Subject> {
  const name = `br.${view.name}`
  if (shelf.partsOf(view).length === 0)
    throw lackingError(
      name,
      view.parts.flatMap(({ dataset }) => dataset ?? []),
      lakeDir,
    )
  // Its types do not depend on its rows.
  const { sql, columns, absent } = shelf.assemble(view, { isExact: true, isSample: true })
  const session = await SqlSession.open()
  const described = await session.connection.runAndReadAll(`DESCRIBE ${sql}`).finally(() => session.close())
  const typed = (described.getRows() as string[][]).map(([name = '', type = '']) => ({
    ...columns.get(name),
    name,
    type: type.toLowerCase(),
  }))
  return {
    name,
    sql: name,
    lakeDir,
    view,
    absent,
    figures: view.figures,
    ...guarded(
      [...stockBy(...(view.snapshots ?? [])), ...(view.apart ?? [])],
      typed.map(({ name }) => name),
    ),
    parts: () => partsOfView(view, shelf),
    columns: new Map(typed.map((column) => [column.name, column])),
  }
}

/** By `source/dataset`, by its name in SQL, or by its id if no other has that. */
export function tableCalled(lakeDir: string, name: string): LakeTable | undefined {
  const [tables, wanted] = [tablesOf(lakeDir), name.toLowerCase().replace(/\\/g, '/').replace(/\/$/, '')]
  const plain = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]+/g, '_')
  const byId = tables.filter(({ datasetId }) => plain(datasetId) === plain(wanted))
  return (
    tables.find((table) => table.name.toLowerCase() === wanted) ??
    tables.find((table) => table.view.toLowerCase() === wanted || plain(table.name) === wanted) ??
    (byId.length === 1 ? byId[0] : undefined)
  )
}

export async function tableSubject(table: LakeTable, lakeDir: string): Promise<Subject> {
  const declared = await declaredDataset(table.sourceId, table.datasetId)
  const { columns: notes, apart = [], figures, sentinels } = declared ?? {}
  const columns = new Map<string, SubjectColumn>()
  for (const { name, type } of await columnsOf(table))
    columns.set(name, {
      ...(sentinels?.columns.test(name) && { unknown: sentinels.values }),
      ...notes?.[name],
      name,
      type,
    })
  const sql = /^[a-z_]\w*$/.test(table.view) && table.view.includes('_') ? table.view : quoteIdentifier(table.view)
  const guards = guarded([...stockBy(...(snapshotsOf(table.name)?.columns ?? [])), ...apart], [...columns.keys()])
  // A user's table may lie in a publisher's folder.
  const isOwn = !declared && (existsSync(join(table.dir, SETTINGS_FILE)) || isDeltaTable(table.dir))
  const parts = (): SubjectPart[] =>
    BUILT_IN.has(table.sourceId) && !isOwn ? [{ name: table.name, dataset: openDataset(table.dir) }] : []
  return { name: table.name, sql, lakeDir, table, ...guards, figures, parts, columns, absent: new Map() }
}

export const viewNameIn = (name: string): string => folded(name).replace(/^br[./]/, '')

export async function subjectOf(name: string, options: { readonly lakeDir?: string }): Promise<Subject> {
  const lakeDir = localPath(options.lakeDir ?? lakeRoot())
  const table = /^br\./i.test(name) ? undefined : tableCalled(lakeDir, name)
  if (table) return tableSubject(table, lakeDir)
  const shelf = await shelfOf(lakeDir, viewNameIn(name))
  const view = shelf.declared.views.get(viewNameIn(name))
  if (view) return viewSubject(view, shelf, lakeDir)
  const [sourceId = '', datasetId = ''] = name.split('/')
  if (await declaredDataset(sourceId, datasetId)) throw lackingError(name, [name], lakeDir)
  const known = [
    ...tablesOf(lakeDir).map((each) => each.name),
    ...Array.from(shelf.declared.views.keys(), (each) => `br.${each}`),
  ]
  throw errorOf('not-found', 'query.no-dataset', { lake: lakeDir, name }, suggest(name, known))
}

/** Names ignore case and accents. Undefined if it has none such, and no other dataset would bring it. */
export function columnCalled({ columns, absent, lakeDir }: Subject, name: string): SubjectColumn | undefined {
  const wanted = folded(name).replaceAll(' ', '_')
  if (absent.has(wanted)) throw lackingError(wanted, absent.get(wanted) as string[], lakeDir)
  return columns.get(name) ?? [...columns.values()].find((column) => folded(column.name) === wanted)
}

export const noVariable = (subject: Subject, name: string, others: readonly string[] = []): Error =>
  errorOf(
    'usage',
    'tab.no-variable',
    { subject: subject.name, name },
    suggest(name, [...subject.columns.keys(), ...others]),
  )
