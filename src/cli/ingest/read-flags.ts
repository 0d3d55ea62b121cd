// The flags that `ingest` and `schema infer` share: each overrides something that is otherwise detected.

import { type Command, InvalidArgumentError, Option } from 'commander'
import type { IngestOptions } from '../../jobs/ingest/index.js'
import type { ReadOptions } from '../../tables/index.js'
import type { RunFlags } from '../exit.js'
import { say } from '../language.js'
import { collectNames, parsePath, parsePositiveInteger, parseSize, repeated } from '../options.js'

export interface ReadFlags
  extends Omit<ReadOptions, 'layout'>,
    Pick<IngestOptions, 'decimalMark' | 'dateOrder'>,
    RunFlags {
  readonly sheet?: readonly string[]
  readonly member?: readonly string[]
  readonly nullToken?: readonly string[]
  readonly layout?: string
  readonly json?: boolean
  readonly verbose?: boolean
}

const ENCODINGS: readonly (readonly [RegExp, ReadOptions['encoding']])[] = [
  [/^utf-?8(-sig)?$/i, 'utf-8'],
  [/^((windows|cp)-?1252|latin-?1|iso-?8859-?1|ansi)$/i, 'windows-1252'],
  [/^(cp|ibm)-?850$/i, 'cp850'],
  [/^mac(-?roman|intosh)$/i, 'mac-roman'],
]

function parseEncoding(name: string): ReadOptions['encoding'] {
  const [, encoding] = ENCODINGS.find(([spellings]) => spellings.test(name)) ?? []
  if (!encoding) throw new InvalidArgumentError(say('usage.encoding'))
  return encoding
}

export function addReadFlags(command: Command): Command {
  return command
    .option('--sheet <name>', say('flag.sheet'), repeated)
    .addOption(new Option('--hidden-sheets <choice>', say('flag.hidden-sheets')).choices(['read', 'skip']))
    .addOption(new Option('--merged-numbers <choice>', say('flag.merged-numbers')).choices(['codes', 'amounts']))
    .option('--member <glob>', say('flag.member'), repeated)
    .option('--header-row <n>', say('flag.header-row'), (text) => (text === '0' ? 0 : parsePositiveInteger(text)))
    .option('--header-rows <n>', say('flag.header-rows'), parsePositiveInteger)
    .option('--last-row <n>', say('flag.last-row'), parsePositiveInteger)
    .option('--null-token <text>', say('flag.null-token'), repeated)
    .option('--long', say('flag.long'))
    .option('--keep-totals', say('flag.keep-totals'))
    .addOption(new Option('--drop-totals', say('flag.drop-totals')).conflicts(['keepTotals', 'asWritten']))
    .option('--as-written', say('flag.as-written'))
    .option('--columns <names>', say('flag.columns'), collectNames)
    .option('--separator <character>', say('flag.separator'), (text) => (/^(tab|\\t)$/i.test(text) ? '\t' : text))
    .option('--encoding <name>', say('flag.encoding'), parseEncoding)
    .addOption(new Option('--quoting <mode>', say('flag.quoting')).choices(['standard', 'line', 'none']))
    .option('--trust-quotes', say('flag.trust-quotes'))
    .addOption(new Option('--decimal-mark <mark>', say('flag.decimal-mark')).choices([',', '.']))
    .addOption(new Option('--date-order <order>', say('flag.date-order')).choices(['dmy', 'mdy']))
    .option('--json-path <path>', say('flag.json-path'))
    .option('--layout <file>', say('flag.layout'), parsePath)
    .option('--crs <code>', say('flag.crs'))
    .option('--threads <n>', say('flag.threads'), parsePositiveInteger)
    .option('--memory <size>', say('flag.memory'), parseSize)
    .option('--scratch <dir>', say('flag.read-scratch'), parsePath)
    .option('--json', say('flag.json-result'))
}

export async function readOptionsOf(flags: ReadFlags): Promise<IngestOptions> {
  const { encoding, separator, quoting, trustQuotes, headerRow, headerRows, lastRow, columns, jsonPath, crs } = flags
  const layout =
    flags.layout && (await (await import('../../tables/formats/fixed/read-layout.js')).readLayout(flags.layout))
  const same = { encoding, separator, quoting, trustQuotes, headerRow, headerRows, lastRow, columns, jsonPath, crs }
  const { long, keepTotals, dropTotals, asWritten } = flags
  const all = {
    ...same,
    long,
    keepTotals,
    dropTotals,
    asWritten,
    layout,
    sheets: flags.sheet,
    hiddenSheets: flags.hiddenSheets,
    mergedNumbers: flags.mergedNumbers,
    members: flags.member,
    nullTokens: flags.nullToken,
  }
  const read = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined))
  return { read, decimalMark: flags.decimalMark, dateOrder: flags.dateOrder }
}
