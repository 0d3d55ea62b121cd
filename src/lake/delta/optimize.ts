import { errorOf, localPath, sumOf, type Warned, warned } from '../../platform/index.js'
import { isChecked } from './paths.js'
import { dataFilesOf, partitionOf, rowsIn, scanSql } from './scan.js'
import type { DeltaOptions } from './work.js'
import { DataFileWriter, FILE_BYTES, packed } from './write/data-files.js'
import { sweepLeftovers } from './write/leftovers.js'
import { loadWritable, publish, withRetries } from './write/transaction.js'

export interface OptimizeOptions extends DeltaOptions {
  /** The size to aim at. Files of less than half that are joined. Default 64 MB. */
  readonly targetBytes?: number
}

export interface OptimizeReport extends Warned {
  readonly dir: string
  readonly version: number
  readonly committed: boolean
  readonly filesRemoved: number
  readonly filesAdded: number
  readonly rows: number
}

/** Joins the small files of each partition, in one commit that changes no row. */
export async function optimizeDelta(tableDir: string, options: OptimizeOptions = {}): Promise<OptimizeReport> {
  const [dir, targetBytes] = [localPath(tableDir), options.targetBytes ?? FILE_BYTES]
  return withRetries(options, async (work) => {
    const snapshot = await loadWritable(work, dir)
    await sweepLeftovers(dir)
    const small = dataFilesOf(snapshot)
      .filter(({ add }) => add.size < targetBytes / 2)
      .map((file) => ({ ...file, bytes: file.add.size, partition: partitionOf(file.add, snapshot.partitions) }))
    const bins = packed(small, targetBytes).filter((bin) => bin.length > 1)
    const writer = new DataFileWriter(work, dir, snapshot)
    const added = await writer.collect(async () => {
      for (const bin of bins)
        await writer.start(
          scanSql(snapshot, bin),
          bin[0].partition,
          bin.every(({ add }) => isChecked(add)),
        )
    })
    const [removed, rows] = [bins.flat().map(({ add }) => add), rowsIn(bins.flat())]
    if (sumOf(added, (file) => file.rows) !== rows) throw errorOf('invalid-lake', 'delta.footers-differ', { dir })
    const report = { dir, filesRemoved: removed.length, filesAdded: added.length, rows }
    if (bins.length === 0) return { ...report, version: snapshot.version, committed: false, ...warned([]) }
    const info = {
      operation: 'OPTIMIZE',
      operationParameters: { targetSize: String(targetBytes) },
      operationMetrics: { numFilesAdded: String(added.length), numFilesRemoved: String(removed.length) },
    }
    const change = { info, added, removed, changesData: false, readsAllRows: false }
    return { ...report, committed: true, ...(await publish(work, { dir, snapshot }, change)) }
  })
}
