import { type Command, Option } from 'commander'
import type { ViewReport } from '../../archive/raw/view.js'
import type { LinkMode } from '../../archive/raw/view-entry.js'
import { parsePath } from '../options.js'
import { note, print, printJson } from '../output.js'

interface SelectFlags {
  readonly raw: string
  readonly out: string
  readonly exclude?: string
  readonly mode: LinkMode
  readonly ledger?: string
  readonly asOf?: string
  readonly pin?: string
  readonly fromPin?: string
  readonly force?: boolean
  readonly json?: boolean
}

/** Scripts written for the standard match these words. */
function printReport({ out, files, created, kept, excluded, removed, warnings }: ViewReport): void {
  print(`✓ Visão em ${out}`)
  print(`  arquivos:   ${files}`)
  print(`  criados:    hardlink=${created.hardlink} symlink=${created.symlink} copy=${created.copy}`)
  print(`  mantidos:   ${kept}`)
  print(`  excluídos:  ${excluded}`)
  print(`  removidos:  ${removed}`)
  for (const warning of warnings) note(`warning: ${warning}`)
}

async function runSelect({ raw, out, exclude, json, ...rest }: SelectFlags): Promise<void> {
  const { materializeView } = await import('../../archive/raw/view.js')
  const { readUserList } = await import('../../archive/raw/user-list.js')
  const report = await materializeView(raw, out, { ...rest, exclude: exclude ? readUserList(exclude) : [] })
  if (json) printJson(report)
  else printReport(report)
}

export function register(parent: Command): void {
  parent
    .command('select')
    .description('make a view of the raw archive with only the current version of each file')
    .requiredOption('--raw <dir>', 'the raw archive, with a folder for each source', parsePath)
    .requiredOption('--out <dir>', 'the view: a new folder, or one that select made', parsePath)
    .option('--exclude <file>', 'files to leave out: a SHA-256 or a path from the raw root on each line', parsePath)
    .addOption(
      new Option('--mode <mode>', 'the first way to try; each falls back to the next')
        .choices(['hardlink', 'symlink', 'copy'] satisfies LinkMode[])
        .default('hardlink'),
    )
    .option('--ledger <file>', 'link content that a compact mirror holds once under each of its names', parsePath)
    .option('--as-of <day>', 'the view as it was published by the end of this day, such as 2024-03-31')
    .option('--pin <file>', "write the paths and hashes of the view's files, for a study to cite", parsePath)
    .option('--force', 'let --pin overwrite a file that is not a pin')
    .option('--from-pin <file>', 'restore exactly the view of a pin', parsePath)
    .option('--json', 'print the report as JSON')
    .action(runSelect)
}
