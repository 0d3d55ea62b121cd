import type { Command } from 'commander'
import { untilInterrupted } from '../exit.js'
import { addReadFlags, type ReadFlags, readOptionsOf } from '../ingest/read-flags.js'
import { say, told } from '../language.js'
import { collectColumns, parsePath, parsePositiveInteger } from '../options.js'
import { printJson } from '../output.js'

type Flags = ReadFlags & { readonly key?: readonly string[]; readonly limit?: number }

async function diff(first: string, second: string | undefined, flags: Flags): Promise<void> {
  const [{ diffRevisions }, { printDiff }] = await Promise.all([
    import('../../jobs/diff/diff-revisions.js'),
    import('./report.js'),
  ])
  const { key, limit } = flags
  const options = { ...(await readOptionsOf(flags)), key, limit, against: second && first }
  const report = await untilInterrupted(() => diffRevisions(second ?? first, options), flags)
  // The tables hold rows of the user's data.
  const worded = { ...told({ ...report, tables: [] }), tables: report.tables }
  if (flags.json) printJson(worded)
  else printDiff(worded)
}

export function register(parent: Command): void {
  const command = parent
    .command('diff')
    .description(say('help.diff'))
    .argument('<file>', say('flag.diff-earlier'), parsePath)
    .argument('[later]', say('flag.diff-later'), parsePath)
    .option('--key <columns>', say('flag.diff-key'), collectColumns)
    .option('--limit <n>', say('flag.diff-limit'), parsePositiveInteger)
  addReadFlags(command).action(diff)
}
