// `lake drop`, `lake undo` and `lake clean`.
import { join } from 'node:path'
import type { Command } from 'commander'
import { formatBytes } from '../../platform/bytes.js'
import { someOf, sumOf } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import { commandName } from '../invocation.js'
import { LAKE_HELP, lakeOrDefault, parsePath } from '../options.js'
import { plural, print, printJson, shellWord } from '../output.js'

interface Flags {
  readonly lake?: string
  readonly json?: boolean
  readonly redo?: boolean
  readonly dryRun?: boolean
  readonly keepUndo?: boolean
}

const lakeCommand = (words: string, lakeDir: string): string =>
  `${commandName} lake ${words} --lake ${shellWord(lakeDir)}`

async function drop(typed: string, flags: Flags): Promise<void> {
  const { chosenDatasets, datasetName } = await import('./datasets.js')
  const [lakeDir, name] = [await lakeOrDefault(flags.lake), typed.replace(/\/$/, '')]
  const { checkIsDataset, dropDataset } = await import('../../lake/write/index.js')
  if (/^[^/.][^/]*\/[^/.][^/]*$/.test(name)) await checkIsDataset(join(lakeDir, name))
  const chosen = await chosenDatasets(lakeDir, name)
  const dataset = chosen.find((each) => datasetName(each) === name)
  if (!dataset) {
    const hint = `Did you mean ${chosen.slice(0, 5).map(datasetName).join(' or ')}?`
    throw new LagoaError('A dataset is dropped only by its full name, <source>/<dataset>.', { code: 'usage', hint })
  }
  const { sourceId, datasetId } = dataset
  const report = await dropDataset(lakeDir, sourceId, datasetId)
  if (flags.json) return printJson({ lakeDir, sourceId, datasetId, ...report })
  print(`Dropped ${name}: ${plural(report.rows, 'row')} in ${plural(report.files, 'Parquet')}.`)
  if (report.wasLink) print('  It was a link. The folder that it led to is untouched.')
  else if (!report.kept) print('  Its Parquets are deleted. A build makes them again from the raw files.')
  else {
    print(`  Its rows are kept, with no time limit, until you run: ${lakeCommand(`clean ${name}`, lakeDir)}`)
    print(`  To bring them back: ${lakeCommand(`undo ${name}`, lakeDir)}`)
  }
  if (report.left.length > 0) print(`  Left in ${dataset.dir}, since Lagoa did not make them: ${someOf(report.left)}`)
}

/** A dropped dataset is in no list, so its full name is taken as it is. */
async function idsOf(typed: string, lakeDir: string): Promise<[string, string]> {
  const [sourceId, datasetId, ...rest] = typed.split('/').filter(Boolean)
  if (sourceId && datasetId && rest.length === 0) return [sourceId, datasetId]
  const { soleDataset } = await import('../../lake/view-names.js')
  const dataset = soleDataset(typed, await (await import('./datasets.js')).chosenDatasets(lakeDir, typed))
  return [dataset.sourceId, dataset.datasetId]
}

async function undo(typed: string, { lake, json, redo }: Flags): Promise<void> {
  const lakeDir = await lakeOrDefault(lake)
  const [sourceId, datasetId] = await idsOf(typed, lakeDir)
  const report = await (await import('../../lake/write/index.js')).undoDataset(lakeDir, sourceId, datasetId, { redo })
  if (json) return printJson({ lakeDir, sourceId, datasetId, ...report })
  const name = `${sourceId}/${datasetId}`
  if (report.wasUnfinished)
    return print(
      `Rolled back the run of ${report.changedAt}, which had been cut short: ${name} has ${plural(report.rows, 'row')}.`,
    )
  const now = report.exists ? `has ${plural(report.rows, 'row')}` : 'is gone'
  print(
    `Took back the ${redo ? 'undo' : 'change'} of ${report.changedAt}: ${name} had ${plural(report.rowsBefore, 'row')}, and now ${now}.`,
  )
  if (!redo) print(`  To make that change again: ${lakeCommand(`undo ${name} --redo`, lakeDir)}`)
}

async function clean(only: string | undefined, { lake, json, dryRun, keepUndo }: Flags): Promise<void> {
  const lakeDir = await lakeOrDefault(lake)
  const report = await (await import('../../lake/write/index.js')).cleanLake(lakeDir, {
    only: only?.replace(/\/$/, ''),
    dryRun,
    keepUndo,
  })
  if (json) return printJson({ lakeDir, ...report })
  for (const { sourceId, datasetId, changes, bytes } of report.datasets)
    print(`${sourceId}/${datasetId}: ${plural(changes, 'change')}, ${formatBytes(bytes)}`)
  const total = formatBytes(sumOf(report.datasets, ({ bytes }) => bytes))
  if (keepUndo) print(`${dryRun ? 'Would remove' : 'Removed'} what interrupted runs left in ${lakeDir}.`)
  else if (report.datasets.length === 0) print(`Nothing is kept for undo in ${lakeDir}.`)
  else print(dryRun ? `Cleaning would free ${total}.` : `Freed ${total}. These changes can no longer be undone.`)
}

export function register(parent: Command): void {
  const command = (name: string, description: string): Command =>
    parent
      .command(name)
      .description(description)
      .option('--lake <dir>', LAKE_HELP, parsePath)
      .option('--json', 'print the result as JSON')
  command('drop', 'remove a dataset from the lake; rows from your own files are kept for undo')
    .argument('<source/dataset>')
    .action(drop)
  command('undo', "take back a dataset's last ingest or drop")
    .argument('<source/dataset>')
    .option('--redo', 'take back the last undo instead')
    .action(undo)
  command('clean', 'free the rows that are kept for undo, and what interrupted runs left')
    .argument('[dataset]', 'only this source or source/dataset')
    .option('--keep-undo', 'remove only what interrupted runs left')
    .option('--dry-run', 'show what is kept, and free nothing')
    .action(clean)
}
