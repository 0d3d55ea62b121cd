import { readFileSync } from 'node:fs'
import type { Command } from 'commander'
import type { IngestOptions } from '../../jobs/ingest/index.js'
import { commaParted, decodeSmallText, errorOf, messageOf } from '../../platform/index.js'
import { importHint } from '../../sources/index.js'
import type { SchemaColumn, TableSchema } from '../../tables/index.js'
import { untilInterrupted } from '../exit.js'
import { say, tell } from '../language.js'
import { collectFiles, LAKE_HELP, parsePath, repeated } from '../options.js'
import { note } from '../output.js'
import { FORCE_HELP, sameNameOption } from './flags.js'
import { addReadFlags, type ReadFlags, readOptionsOf } from './read-flags.js'

interface Flags extends ReadFlags, Pick<IngestOptions, 'to' | 'replace' | 'sameName' | 'force' | 'dryRun'> {
  readonly lake?: string
  readonly schema?: string
  readonly type?: readonly string[]
  readonly partitionBy?: readonly string[]
}

async function loadSchema(path: string): Promise<TableSchema> {
  const { parseTableSchema } = await import('../../tables/schema/user-contract.js')
  const bytes = readFileSync(path)
  let parsed: unknown
  try {
    parsed = JSON.parse(decodeSmallText(bytes))
  } catch (cause) {
    throw errorOf('usage', 'usage.schema-not-json', { path, cause: messageOf(cause) }, { cause })
  }
  return parseTableSchema(parsed, path)
}

async function typeOverride(text: string): Promise<SchemaColumn> {
  const { isTargetType } = await import('../../tables/schema/column-schema.js')
  const at = text.lastIndexOf('=')
  if (at < 1) throw errorOf('usage', 'usage.type-form', { text })
  const type = text.slice(at + 1)
  // The library would name the key of a schema, which the user never wrote.
  if (!isTargetType(type)) throw errorOf('usage', 'usage.unknown-type', { text })
  return { name: text.slice(0, at), target_type: type as SchemaColumn['target_type'] }
}

async function run(files: string[], flags: Flags): Promise<void> {
  const [{ ingest }, { printIngestReport }] = await Promise.all([
    import('../../jobs/ingest/ingest.js'),
    import('./report.js'),
  ])
  const { to, lake: lakeDir, replace, sameName, force, dryRun } = flags
  const hint = await importHint(files)
  if (hint) note(tell(hint))
  const report = await ingest(files, {
    ...(await readOptionsOf(flags)),
    ...{ to, lakeDir, replace, sameName, force, dryRun },
    schema: flags.schema === undefined ? undefined : await loadSchema(flags.schema),
    types: flags.type && (await Promise.all(flags.type.map(typeOverride))),
    partitionBy: flags.partitionBy?.flatMap(commaParted),
  })
  printIngestReport(report, flags)
}

export function register(parent: Command): void {
  const command = parent
    .command('ingest')
    .description(say('help.ingest'))
    .argument('<file...>', say('flag.ingest-files'), collectFiles)
    .option('--to <source/dataset>', say('flag.ingest-to'))
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--schema <file>', say('flag.schema'), parsePath)
    .option('--type <column=type>', say('flag.type'), repeated)
    .option('--partition-by <column>', say('flag.partition-by'), repeated)
    .option('--replace', say('flag.replace'))
    .addOption(sameNameOption())
    .option('--force', FORCE_HELP)
    .option('--dry-run', say('flag.ingest-dry-run'))
  addReadFlags(command).action((files: string[], flags: Flags) => untilInterrupted(() => run(files, flags), flags))
}
