import type { Command } from 'commander'
import type { InferredSchema } from '../../jobs/ingest/infer-schema.js'
import { withFlagNames } from '../hints.js'
import { collectPaths } from '../options.js'
import { plural, print, printJson } from '../output.js'
import { addReadFlags, type ReadFlags, readOptionsOf } from './read-flags.js'

const COLUMNS = ['column', 'type', 'examples', 'why'].map((name) => ({ name }))

function describeTable({ label, rows, complete, ...detected }: InferredSchema['tables'][number]): string {
  const words = (key: string): string => key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
  const facts = Object.entries(detected)
    .filter(([, value]) => String(value ?? '') !== '')
    .map(([key, value]) => `${words(key)} ${/separator|titles/.test(key) ? JSON.stringify(value) : value}`)
  return `${label}: ${[...facts, complete ? `all ${plural(rows, 'row')} read` : `a sample of ${plural(rows, 'row')} read (--full reads all)`].join(', ')}`
}

async function infer(files: string[], flags: ReadFlags & { full?: boolean }): Promise<void> {
  const [{ inferSchema }, { typeName }, { formatTable }] = await Promise.all([
    import('../../jobs/ingest/infer-schema.js'),
    import('./report.js'),
    import('../table.js'),
  ])
  const schema = await inferSchema(files, { ...(await readOptionsOf(flags)), full: flags.full })
  if (flags.json) return printJson(schema)
  for (const table of schema.tables) print(describeTable(table))
  const rows = schema.columns.map((column) => {
    const tokens = column.null_tokens
      ? `; null tokens: ${column.null_tokens.map((token) => JSON.stringify(token)).join(' ')}`
      : ''
    return [
      column.name,
      typeName(column),
      column.examples?.map((example) => example.slice(0, 20)).join(' | ') ?? '',
      column.reason + tokens,
    ]
  })
  print(formatTable(COLUMNS, rows))
  for (const { name, ambiguity } of schema.columns) if (ambiguity) print(`ambiguous: ${name}: ${ambiguity}`)
  for (const { message } of schema.warnings) print(`warning: ${withFlagNames(message)}`)
}

export function register(parent: Command): void {
  const command = parent
    .command('schema')
    .description('suggest the types of a file')
    .command('infer')
    .description('detect how a file is written, and suggest a type for each column')
    .argument('<file...>', 'tables, packed or not', collectPaths)
    .option('--full', 'read every row, and not only a sample')
  addReadFlags(command).action(infer)
}
