// An output file of a command that reads a lake. It takes the place of nothing that the lake or the result is made from.

import { isReadBy } from '../../answers/index.js'
import { insideTable, type OutputRules, writeOutputFile } from '../../platform/files/index.js'
import { localPath, type Message, msg } from '../../platform/index.js'
import { datasetAround, tableMadeFrom } from './lake-origins.js'

export interface ResultRules extends Omit<OutputRules, 'whyKept'> {
  readonly lakeDir: string
  /** The query that makes the result. */
  readonly sql?: string
  readonly parameters?: Readonly<Record<string, string>>
}

export async function writeResultFile(
  path: string,
  write: (stagedPath: string) => Promise<void> | void,
  { lakeDir, sql, parameters = {}, ...rules }: ResultRules,
): Promise<void> {
  const dataset = datasetAround(lakeDir, localPath(path))
  if (dataset) throw insideTable(path, dataset)
  const whyKept = async (existing: string): Promise<Message | undefined> => {
    if (sql !== undefined && (await isReadBy(sql, existing, Object.values(parameters))))
      return msg('usage.query-reads-it')
    const table = await tableMadeFrom(lakeDir, existing)
    return table ? msg('usage.file-was-ingested', { table }) : undefined
  }
  await writeOutputFile(path, write, { ...rules, whyKept })
}
