import type { Command } from 'commander'
import { addReadFlags, type ReadFlags, readOptionsOf } from '../ingest/read-flags.js'
import { collectColumns, parsePath, parsePositiveInteger } from '../options.js'
import { printJson } from '../output.js'

type Flags = ReadFlags & { readonly key?: readonly string[]; readonly limit?: number }

async function diff(first: string, second: string | undefined, flags: Flags): Promise<void> {
  const [{ diffRevisions }, { printDiff }, { tidyOnStop }] = await Promise.all([
    import('../../jobs/diff/diff-revisions.js'),
    import('./report.js'),
    import('../tidy-stop.js'),
  ])
  tidyOnStop(undefined, flags.scratch)
  const { key, limit } = flags
  const report = await diffRevisions(second ?? first, {
    ...(await readOptionsOf(flags)),
    key,
    limit,
    against: second && first,
  })
  if (flags.json) printJson(report)
  else printDiff(report)
}

export function register(parent: Command): void {
  const command = parent
    .command('diff')
    .description('show what changed between two revisions of a raw file')
    .argument('<file>', 'the earlier revision; or, alone, one to compare with the one before it', parsePath)
    .argument('[later]', 'the later revision', parsePath)
    .option('--key <columns>', 'the columns that tell rows apart, to find changed values', collectColumns)
    .option('--limit <n>', 'examples of each kind (default: 10)', parsePositiveInteger)
  addReadFlags(command).action(diff)
}
