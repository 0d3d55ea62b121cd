// The commands that answer questions without SQL.
import { type Command, Option } from 'commander'
import { untilInterrupted } from '../exit.js'
import { say } from '../language.js'
import { lakeCommand, parsePath, parsePositiveInteger, repeated } from '../options.js'
import { addResultFlags } from '../query/command.js'

const byFlag = (): Option => new Option('--by <names>', say('flag.by')).argParser(repeated)
const whereFlag = (): Option => new Option('--where <filter>', say('flag.where')).argParser(repeated)

export function register(program: Command): void {
  lakeCommand(program, 'search', say('help.search'), say('flag.json-list'))
    .argument('<words...>', say('flag.search-words'))
    .action(async (words, flags) => (await import('./search.js')).search(words, flags))
  lakeCommand(program, 'describe', say('help.describe'))
    .argument('<name>', say('flag.subject'))
    .action((name, flags) => untilInterrupted(async () => (await import('./describe.js')).describe(name, flags)))

  const tab = lakeCommand(program, 'tab', say('help.tab'))
    .argument('<name>', say('flag.subject'))
    .option('--rows <variable>', say('flag.rows'), repeated)
    .option('--columns <variable>', say('flag.tab-columns'))
    .option('--measure <name>', say('flag.measure'), repeated)
    .addOption(whereFlag())
    .option('--all-rows', say('flag.all-rows'))
    .addOption(new Option('--unclassified <mode>', say('flag.unclassified')).choices(['include', 'ignore', 'list']))
    .option('--def <file>', say('flag.def'))
    .option('--variables', say('flag.variables'))
    .option('--sql', say('flag.print-sql'))
  addResultFlags(tab).action((name, flags) => untilInterrupted(async () => (await import('./tab.js')).tab(name, flags)))

  const indicator = lakeCommand(program, 'indicator', say('help.indicator'))
    .argument('[name]', say('flag.indicator'))
    .addOption(byFlag())
    .addOption(whereFlag())
    .option('--per <n>', say('flag.per'), parsePositiveInteger)
    .option('--sql', say('flag.print-sql'))
  addResultFlags(indicator).action((name, flags) =>
    untilInterrupted(async () => (await import('./indicator.js')).indicator(name, flags)),
  )

  lakeCommand(program, 'cnpj', say('help.cnpj'))
    .argument('<number...>', say('flag.cnpj'))
    .action((words, flags) => untilInterrupted(async () => (await import('./cnpj.js')).cnpj(words, flags)))

  lakeCommand(program, 'cite', say('help.cite'))
    .argument('<name>', say('flag.cited'))
    .addOption(byFlag())
    .addOption(whereFlag())
    .addOption(new Option('--format <name>', say('flag.cite-format')).choices(['abnt', 'bibtex']))
    .option('--pin <file>', say('flag.cite-pin'), parsePath)
    .option('--force', say('flag.pin-force'))
    .action((name, flags) => untilInterrupted(async () => (await import('./cite.js')).cite(name, flags)))
}
