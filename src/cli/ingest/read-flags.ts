// The flags that `ingest` and `schema infer` share: each overrides something that is otherwise detected.

import { type Command, InvalidArgumentError, Option } from 'commander'
import type { IngestOptions } from '../../jobs/ingest/options.js'
import { pathFromEnvironment } from '../../platform/local-path.js'
import type { ReadOptions } from '../../tables/formats/read-options.js'
import { collectList, parsePath, parsePositiveInteger, parseSize } from '../options.js'

export interface ReadFlags
  extends Pick<ReadOptions, 'encoding' | 'separator' | 'quoting' | 'trustQuotes' | 'headerRow' | 'headerRows'>,
    Pick<IngestOptions, 'decimalMark' | 'dateOrder' | 'threads'> {
  readonly sheet?: readonly string[]
  readonly member?: readonly string[]
  readonly columns?: readonly string[]
  readonly lastRow?: number
  readonly jsonPath?: string
  readonly layout?: string
  readonly crs?: string
  readonly memory?: number
  readonly scratch?: string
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
  if (!encoding)
    throw new InvalidArgumentError(
      'Give utf-8, windows-1252 (or latin1), cp850 or mac-roman. UTF-16 is always detected.',
    )
  return encoding
}

export const repeated = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text]

export function addReadFlags(command: Command): Command {
  return command
    .option('--sheet <name>', 'only this sheet of a workbook (repeatable)', repeated)
    .option('--member <glob>', 'only these members of an archive (repeatable)', repeated)
    .option('--header-row <n>', "the header's line or row, from 1; 0 if there is none", (text) =>
      text === '0' ? 0 : parsePositiveInteger(text),
    )
    .option('--header-rows <n>', 'how many lines or rows the header spans', parsePositiveInteger)
    .option('--last-row <n>', 'the last line or row of data; what follows is dropped and counted', parsePositiveInteger)
    .option('--columns <names>', 'the names of a file that has no header, with commas between them', collectList)
    .option('--separator <character>', 'the separator of a text file, or "tab"', (text) =>
      /^(tab|\\t)$/i.test(text) ? '\t' : text,
    )
    .option('--encoding <name>', 'utf-8, windows-1252, cp850 or mac-roman', parseEncoding)
    .addOption(new Option('--quoting <mode>', 'what quotes mean in a text file').choices(['standard', 'line', 'none']))
    .option('--trust-quotes', 'accept quoted line breaks that also read as separate rows')
    .addOption(new Option('--decimal-mark <mark>', 'the mark before a fraction').choices([',', '.']))
    .addOption(new Option('--date-order <order>', 'whether the day or the month comes first').choices(['dmy', 'mdy']))
    .option('--json-path <path>', 'the key of a JSON file that holds its records')
    .option('--layout <file>', 'the layout of a fixed-width file', parsePath)
    .option('--crs <code>', 'the coordinate system of vector data, such as EPSG:31983')
    .option('--threads <n>', 'threads that encode', parsePositiveInteger)
    .option('--memory <size>', 'the most memory to use (default: 600MB)', parseSize)
    .option('--scratch <dir>', 'where containers that cannot be streamed are unpacked', parsePath)
    .option('--json', 'print the result as JSON')
}

export async function readOptionsOf(flags: ReadFlags): Promise<IngestOptions> {
  const { encoding, separator, quoting, trustQuotes, headerRow, headerRows, lastRow, columns, jsonPath, crs } = flags
  const layout =
    flags.layout && (await (await import('../../tables/formats/fixed/read-layout.js')).readLayout(flags.layout))
  const all = {
    encoding,
    separator,
    quoting,
    trustQuotes,
    headerRow,
    headerRows,
    lastRow,
    columns,
    jsonPath,
    crs,
    layout,
    sheets: flags.sheet,
    members: flags.member,
  }
  const {
    decimalMark,
    dateOrder,
    threads,
    memory: memoryBytes,
    scratch = pathFromEnvironment('QUANTILICA_LAKE_SCRATCH'),
  } = flags
  return {
    read: Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)),
    decimalMark,
    dateOrder,
    threads,
    memoryBytes,
    scratchDir: scratch,
  }
}
