import { localPath } from '../../platform/index.js'
import { loadSnapshot } from './log/snapshot.js'
import { withPostgresSource } from './postgres/source.js'
import { dataFilesOf } from './scan.js'
import { isAuditColumn } from './schema.js'
import { checkKeyedRows, type KeyedRows } from './sync.js'
import { Work } from './work.js'
import { compare, type Difference, someKeys } from './write/compare.js'
import { planTable } from './write/plan.js'

export interface DeltaVerifyReport {
  readonly ok: boolean
  readonly dir: string
  readonly version: number
  readonly sourceRows: number
  readonly tableRows: number
  readonly onlyInSource: number
  readonly onlyInTable: number
  readonly different: number
  readonly columnsOnlyInSource: readonly string[]
  /** The first keys of each kind, as `id=7`. */
  readonly examples: Readonly<Record<'onlyInSource' | 'onlyInTable' | 'different', readonly string[]>>
}

/** Compares every stored value with the source's. The stored checksums play no part. */
export async function verifyDelta(options: KeyedRows): Promise<DeltaVerifyReport> {
  checkKeyedRows(options)
  const dir = localPath(options.to)
  return Work.during(options, async (work) => {
    const snapshot = await loadSnapshot(work.connection, dir)
    return withPostgresSource(work, options, snapshot.fields, async (source) => {
      const plan = planTable(source, snapshot, { key: options.key })
      const found = await compare(work, { source, plan, files: dataFilesOf(snapshot) }, true)
      const keysOf = (kind: Difference): Promise<string[]> =>
        someKeys(work, plan.keys, `FROM differences WHERE kind = '${kind}'`)
      const columnsOnlyInSource = plan.added.filter((field) => !isAuditColumn(field)).map(({ name }) => name)
      return {
        ok: found.new + found.gone + found.changed + columnsOnlyInSource.length === 0,
        ...{ dir, version: snapshot.version, sourceRows: found.sourceRows, tableRows: found.tableRows },
        ...{ onlyInSource: found.new, onlyInTable: found.gone, different: found.changed, columnsOnlyInSource },
        examples: {
          onlyInSource: await keysOf('new'),
          onlyInTable: await keysOf('gone'),
          different: await keysOf('changed'),
        },
      }
    })
  })
}
