import type { Command } from 'commander'
import type { InferredSchema } from '../../jobs/ingest/index.js'
import type { MessageId } from '../../platform/index.js'
import type { Detected } from '../../tables/index.js'
import { untilInterrupted } from '../exit.js'
import { say, told } from '../language.js'
import { collectFiles } from '../options.js'
import { print, printJson } from '../output.js'
import { addReadFlags, type ReadFlags, readOptionsOf } from './read-flags.js'

const FACTS = {
  format: 'report.fact-format',
  encoding: 'report.fact-encoding',
  separator: 'report.fact-separator',
  quoting: 'report.fact-quoting',
  titles: 'report.fact-titles',
  headerRow: 'report.fact-header-row',
  headerRows: 'report.fact-header-rows',
  jsonPath: 'report.fact-json-path',
  sheet: 'report.fact-sheet',
  isHidden: 'report.fact-hidden',
} as const satisfies Record<keyof Detected, MessageId>

function describeTable({ label, rows, complete, ...detected }: InferredSchema['tables'][number]): string {
  const facts = Object.entries(detected)
    .filter(([key, value]) => key in FACTS && String(value ?? '') !== '')
    .map(([key, value]) =>
      say(FACTS[key as keyof Detected], {
        value: value === true || /separator|titles/.test(key) ? JSON.stringify(value) : value,
      }),
    )
  return `${label}: ${[...facts, say('report.rows-read', { complete, rows })].join(', ')}`
}

async function infer(files: string[], flags: ReadFlags & { full?: boolean }): Promise<void> {
  const [{ inferSchema }, { typeName }, { column, formatTable }] = await Promise.all([
    import('../../jobs/ingest/infer-schema.js'),
    import('./report.js'),
    import('../table.js'),
  ])
  const options = { ...(await readOptionsOf(flags)), full: flags.full }
  const schema = told(await untilInterrupted(() => inferSchema(files, options), flags))
  if (flags.json) return printJson(schema)
  for (const table of schema.tables) print(describeTable(table))
  const rows = schema.columns.map((each) => {
    const tokens = each.null_tokens?.map((token) => JSON.stringify(token)).join(' ')
    return [
      each.name,
      typeName(each),
      each.examples?.map((example) => example.slice(0, 20)).join(' | ') ?? '',
      `${each.reason}${tokens ? `; ${say('report.null-tokens', { tokens })}` : ''}`,
    ]
  })
  print(
    formatTable(
      [column('heading.column'), column('heading.type'), column('heading.examples'), column('heading.why')],
      rows,
    ),
  )
  for (const { name, ambiguity } of schema.columns) if (ambiguity) print(say('report.ambiguous', { name, ambiguity }))
  for (const text of schema.warnings) print(say('report.warning', { text }))
}

export function register(parent: Command): void {
  const command = parent
    .command('schema')
    .description(say('help.schema'))
    .command('infer')
    .description(say('help.infer'))
    .argument('<file...>', say('flag.infer-files'), collectFiles)
    .option('--full', say('flag.full'))
  addReadFlags(command).action(infer)
}
