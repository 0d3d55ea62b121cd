import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { ParquetWriter } from '../../columnar/parquet-writer.js'
import type { Column } from '../../columnar/types.js'
import { LagoaError } from '../../platform/errors.js'
import { stagingName } from '../../platform/publish.js'
import { STAGING_FOLDER } from '../layout.js'
import type { StoredFile } from './stored-files.js'

/** A new Parquet, under a name that no reader's pattern matches. */
export function stageParquet(datasetDir: string, schema: readonly Column[]): ParquetWriter {
  const folder = join(datasetDir, STAGING_FOLDER)
  if (!existsSync(folder)) mkdirSync(folder, { recursive: true })
  return new ParquetWriter(join(folder, stagingName('.parquet.tmp')), schema)
}

export function nameTaken(datasetDir: string, file: StoredFile): LagoaError {
  const owner = file.grouped ? `the group ${file.fileKey}` : (file.origins[0]?.file ?? `the key ${file.fileKey}`)
  return new LagoaError(`${join(datasetDir, file.path)} would be overwritten, but it belongs to ${owner}`, {
    code: 'conflict',
    hint: 'Give one of the two another name, or delete that Parquet.',
  })
}
