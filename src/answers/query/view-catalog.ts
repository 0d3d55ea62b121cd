// What each name in a query can mean: a dataset of the lake, a Delta table in it, or one that the caller names.

import type { DuckDBConnection } from '@duckdb/node-api'
import { deltaViewSql, loadSnapshot, type Snapshot, type VersionChoice } from '../../lake/delta/index.js'
import { type DatasetLocation, deltaAlias, listDeltaTables, soleDataset, viewNames } from '../../lake/index.js'
import { localPath } from '../../platform/index.js'
import { type DatasetView, datasetView } from './dataset-view.js'

export interface DeltaReference {
  readonly dir: string
  /** A number, or a time: the last version committed by then. Default: the latest. */
  readonly version?: VersionChoice
}

export interface ViewTarget extends DatasetLocation {
  readonly delta?: DeltaReference
  /** Set where it was asked for by its id alone. */
  readonly shortName?: string
}

export interface OpenedView extends DatasetView {
  readonly name: string
  readonly dir: string
  /** Under a ready view, it is opened only for its columns. */
  readonly isIdle?: boolean
  /** Only for a Delta table. */
  readonly snapshot?: Snapshot
}

export const lakeDeltaTargets = (lakeDir: string): ViewTarget[] =>
  listDeltaTables(lakeDir).map((table) => ({ ...table, delta: { dir: table.dir } }))

/** By name in lower case. A name that the caller gives hides the lake's; any other clash has several targets. */
export function viewCatalog(
  lakeDir: string,
  datasets: readonly DatasetLocation[],
  named: Readonly<Record<string, DeltaReference>> = {},
): Map<string, ViewTarget[]> {
  const views: Map<string, ViewTarget[]> = viewNames(datasets)
  for (const target of lakeDeltaTargets(lakeDir)) {
    const name = deltaAlias(target).toLowerCase()
    views.set(name, [...(views.get(name) ?? []), target])
  }
  for (const [name, delta] of Object.entries(named))
    views.set(name.toLowerCase(), [{ sourceId: '_delta', datasetId: name, dir: localPath(delta.dir), delta }])
  return views
}

/** The view goes into a schema that is searched last, so whatever a script creates under its name comes first. */
const searchedLast = (viewSql: string): string => `CREATE SCHEMA IF NOT EXISTS short_names;
  SET search_path = 'main,short_names'; ${viewSql.replace(' VIEW ', ' VIEW short_names.')}`

export async function openView(
  connection: DuckDBConnection,
  name: string,
  targets: readonly ViewTarget[],
  linksDir: string | undefined,
  query: string,
): Promise<OpenedView> {
  const { dir, delta, shortName } = soleDataset(name, targets)
  const snapshot = delta && (await loadSnapshot(connection, dir, delta.version))
  const view = snapshot
    ? { snapshot, sql: deltaViewSql(snapshot, name), hasChanged: () => false }
    : datasetView(dir, name, linksDir, query)
  return { name, dir, ...view, sql: shortName ? searchedLast(view.sql) : view.sql }
}
