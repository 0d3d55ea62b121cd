import { type Command, Option } from 'commander'
import type { LinkMode, ViewOptions, ViewReport } from '../../archive/index.js'
import { say, told } from '../language.js'
import { parsePath } from '../options.js'
import { print, printJson, warn } from '../output.js'
import { rawRoot } from '../project/current.js'

interface SelectFlags extends Omit<ViewOptions, 'exclude'> {
  readonly raw?: string
  readonly out: string
  readonly exclude?: string
  readonly json?: boolean
}

/** Scripts written for the standard match these words. */
function printReport({ out, files, created, kept, excluded, later, removed, warnings }: ViewReport, day = ''): void {
  print(`✓ Visão em ${out}`)
  print(`  arquivos:   ${files}`)
  print(`  criados:    hardlink=${created.hardlink} symlink=${created.symlink} copy=${created.copy}`)
  print(`  mantidos:   ${kept}`)
  print(`  excluídos:  ${excluded}`)
  print(`  removidos:  ${removed}`)
  if (later) print(say('report.left-as-later', { later, day }))
  for (const warning of warnings) warn(warning)
}

async function runSelect({ raw, out, exclude, json, ...rest }: SelectFlags): Promise<void> {
  const { materializeView } = await import('../../archive/raw/view.js')
  const { readUserList } = await import('../../archive/raw/user-list.js')
  const report = told(
    await materializeView(rawRoot(raw, '--raw'), out, { ...rest, exclude: exclude ? readUserList(exclude) : [] }),
  )
  if (json) printJson(report)
  else printReport(report, rest.asOf)
}

export function register(parent: Command): void {
  parent
    .command('select')
    .description(say('help.select'))
    .option('--raw <dir>', say('flag.select-raw'), parsePath)
    .requiredOption('--out <dir>', say('flag.select-out'), parsePath)
    .option('--exclude <file>', say('flag.exclude'), parsePath)
    .addOption(
      new Option('--mode <mode>', say('flag.mode'))
        .choices(['hardlink', 'symlink', 'copy'] satisfies LinkMode[])
        .default('hardlink'),
    )
    .option('--ledger <file>', say('flag.select-ledger'), parsePath)
    .option('--as-of <day>', say('flag.as-of'))
    .option('--pin <file>', say('flag.pin'), parsePath)
    .option('--force', say('flag.pin-force'))
    .option('--from-pin <file>', say('flag.from-pin'), parsePath)
    .option('--json', say('flag.json-report'))
    .action(runSelect)
}
