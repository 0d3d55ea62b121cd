// What each name in a query can mean: a dataset of the lake, a Delta table in it, or one that the caller names.

import type { DuckDBConnection } from '@duckdb/node-api'
import { loadSnapshot, type Snapshot, type VersionChoice } from '../delta/log/snapshot.js'
import { deltaViewSql } from '../delta/scan.js'
import { listDeltaTables } from '../delta/tables.js'
import { defaultAlias } from '../lake/descriptor.js'
import type { DatasetLocation } from '../lake/listing.js'
import { soleDataset, viewNames } from '../lake/view-names.js'
import { localPath } from '../platform/local-path.js'
import { type DatasetView, datasetView } from './dataset-view.js'

export interface DeltaReference {
  readonly dir: string
  /** A number, or a time: the last version committed by then. Default: the latest. */
  readonly version?: VersionChoice
}

export interface ViewTarget extends DatasetLocation {
  readonly delta?: DeltaReference
}

export interface OpenedView extends DatasetView {
  readonly name: string
  readonly dir: string
  /** Only for a Delta table. */
  readonly snapshot?: Snapshot
}

export function lakeDeltaTargets(lakeDir: string): ViewTarget[] {
  return listDeltaTables(lakeDir).map(({ layer, table, dir }) => ({
    ...{ sourceId: `_delta/${layer}`, datasetId: table, dir, delta: { dir } },
  }))
}

export const deltaAlias = ({ sourceId, datasetId }: DatasetLocation): string =>
  defaultAlias(sourceId.replace('_delta/', ''), datasetId)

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

export async function openView(
  connection: DuckDBConnection,
  name: string,
  targets: readonly ViewTarget[],
  linksDir?: string,
): Promise<OpenedView> {
  const { dir, delta } = soleDataset(name, targets)
  if (!delta) return { name, dir, ...datasetView(dir, name, linksDir) }
  const snapshot = await loadSnapshot(connection, dir, delta.version)
  return { name, dir, snapshot, sql: deltaViewSql(snapshot, name), hasChanged: () => false }
}
