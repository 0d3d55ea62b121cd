// `lake drop`, `lake undo` and `lake clean`.

import { join } from 'node:path'
import type { Command } from 'commander'
import { anyOf, LagoaError, msg, someOf, sumOf } from '../../platform/index.js'
import { commandName } from '../invocation.js'
import { say } from '../language.js'
import { type LakeFlags, lakeCommand, lakeOrDefault, parsePath } from '../options.js'
import { formatSize, print, printJson, shellWord } from '../output.js'
import { currentProject } from '../project/current.js'
import { column, formatTable } from '../table.js'

interface Flags extends LakeFlags {
  readonly redo?: boolean
  readonly dryRun?: boolean
  readonly keepUndo?: boolean
  readonly input?: string
  readonly verbose?: boolean
}

const LISTED_USES = 15

const asTyped = (words: string, lakeDir: string): string => `${commandName} lake ${words} --lake ${shellWord(lakeDir)}`

async function drop(typed: string, flags: Flags): Promise<void> {
  const { chosenDatasets, datasetName } = await import('./datasets.js')
  const [lakeDir, name] = [await lakeOrDefault(flags.lake), typed.replace(/\/$/, '')]
  const { checkIsDataset, dropDataset } = await import('../../lake/write/index.js')
  if (/^[^/.][^/]*\/[^/.][^/]*$/.test(name)) await checkIsDataset(join(lakeDir, name))
  const chosen = await chosenDatasets(lakeDir, name)
  const dataset = chosen.find((each) => datasetName(each) === name)
  if (!dataset) {
    const hint = msg('suggest.near', { names: anyOf(chosen.slice(0, 5).map(datasetName)) })
    throw new LagoaError(msg('usage.drop-full-name'), { code: 'usage', hint })
  }
  const { sourceId, datasetId } = dataset
  const report = await dropDataset(lakeDir, sourceId, datasetId)
  if (flags.json) return printJson({ lakeDir, sourceId, datasetId, ...report })
  print(say('report.dropped', { name, rows: report.rows, files: report.files }))
  if (report.wasLink) print(`  ${say('report.was-link')}`)
  else if (!report.kept) print(`  ${say('report.parquets-deleted')}`)
  else {
    print(`  ${say('report.rows-kept', { command: asTyped(`clean ${name}`, lakeDir) })}`)
    print(`  ${say('report.bring-back', { command: asTyped(`undo ${name}`, lakeDir) })}`)
  }
  if (report.left.length > 0) print(`  ${say('report.left-in', { dir: dataset.dir, names: someOf(report.left) })}`)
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
  const { changedAt, rows, rowsBefore, exists } = report
  if (report.wasUnfinished) return print(say('report.rolled-back', { changedAt, name, rows }))
  print(say('report.undone', { redo: redo ?? false, changedAt, name, rowsBefore, exists, rows }))
  if (!redo) print(`  ${say('report.redo-with', { command: asTyped(`undo ${name} --redo`, lakeDir) })}`)
}

async function clean(
  only: string | undefined,
  { lake, input, json, dryRun = false, keepUndo, verbose }: Flags,
): Promise<void> {
  const lakeDir = await lakeOrDefault(lake)
  const report = await (await import('../../lake/write/index.js')).cleanLake(lakeDir, {
    only: only?.replace(/\/$/, ''),
    dryRun,
    keepUndo,
  })
  const all = await (await import('../../jobs/space/space.js')).spaceOf(lakeDir, input ?? currentProject()?.rawDir)
  const space = all.filter(({ name }) => only === undefined || `${name}/`.startsWith(only.replace(/\/?$/, '/')))
  if (json) return printJson({ lakeDir, ...report, space })
  const largest = space.slice(0, verbose ? undefined : LISTED_USES)
  const rows = largest.map(({ kind, name, bytes }) => [
    formatSize(bytes),
    name,
    say('report.use', { kind: kind.replace('-', '_') }),
  ])
  if (space.length > 0) {
    print(formatTable([column('heading.size', true), column('heading.name'), column('heading.kind')], rows))
    print(
      `${say('report.space', { bytes: sumOf(space, ({ bytes }) => bytes), more: space.length - largest.length })}\n`,
    )
  }
  for (const { sourceId, datasetId, changes, bytes } of report.datasets)
    print(`${sourceId}/${datasetId}: ${say('report.changes-kept', { changes, bytes })}`)
  const total = sumOf(report.datasets, ({ bytes }) => bytes)
  if (keepUndo) print(say('report.swept', { dryRun, lakeDir }))
  else if (report.datasets.length === 0) print(say('report.nothing-kept', { lakeDir }))
  else print(say('report.freed', { dryRun, total }))
}

export function register(parent: Command): void {
  lakeCommand(parent, 'drop', say('help.drop')).argument('<source/dataset>').action(drop)
  lakeCommand(parent, 'undo', say('help.undo'))
    .argument('<source/dataset>')
    .option('--redo', say('flag.redo'))
    .action(undo)
  lakeCommand(parent, 'clean', say('help.clean'))
    .argument('[dataset]', say('flag.only-dataset'))
    .option('-i, --input <dir>', say('flag.clean-input'), parsePath)
    .option('--keep-undo', say('flag.keep-undo'))
    .option('--dry-run', say('flag.clean-dry-run'))
    .action(clean)
}
