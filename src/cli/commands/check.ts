import { existsSync } from 'node:fs'
import { isAbsolute, join, relative, sep } from 'node:path'
import type { Command } from 'commander'
import type { CheckReport } from '../../lake/check/report.js'
import { LagoaError } from '../../platform/errors.js'
import { exitWithFailure } from '../exit.js'
import { LAKE_HELP, lakeOrDefault, parsePath } from '../options.js'
import { note, plural, print, printJson } from '../output.js'

interface CheckFlags {
  readonly lake?: string
  readonly json?: boolean
}

/** A name is `source/dataset` or `source` in the lake, or else a dataset's folder. */
async function findDatasets(names: readonly string[], lakeDir: string): Promise<string[]> {
  const { listDatasets } = await import('../../lake/listing.js')
  const datasets = listDatasets(lakeDir)
  if (names.length === 0 && datasets.length === 0) {
    throw new LagoaError(`There is no dataset in ${lakeDir}.`, {
      code: 'not-found',
      hint: 'Name the lake with --lake.',
    })
  }
  if (names.length === 0) return datasets.map(({ dir }) => dir)
  const dirs = names.flatMap((name) => {
    const named = datasets.filter(
      ({ sourceId, dir }) => !isAbsolute(name) && (name === sourceId || join(lakeDir, name, '.') === dir),
    )
    if (named.length > 0) return named.map(({ dir }) => dir)
    if (existsSync(parsePath(name))) return [parsePath(name)]
    throw new LagoaError(`${name} is neither a folder nor a dataset of ${lakeDir}.`, {
      code: 'not-found',
      hint: 'See: lagoa lake list',
    })
  })
  return [...new Set(dirs)]
}

function printReport({ dir, ok, parquets, rows, readers, problems }: CheckReport, lakeDir: string): void {
  const name = dir.startsWith(lakeDir + sep) ? relative(lakeDir, dir).replaceAll(sep, '/') : dir
  const totals = `${plural(parquets, 'Parquet')}, ${plural(rows, 'row')}; readers: ${readers.join(', ') || 'none'}`
  print(`${name}: ${ok ? 'ok' : plural(problems.length, 'problem')} (${totals})`)
  for (const { check, path, message } of problems) print(`  ${check}: ${path ? `${path}: ` : ''}${message}`)
}

async function runCheck(names: string[], flags: CheckFlags): Promise<void> {
  const { checkDatasets } = await import('../../lake/check/check.js')
  const lakeDir = await lakeOrDefault(flags.lake)
  const datasets = await checkDatasets(await findDatasets(names, lakeDir))
  const ok = datasets.every((report) => report.ok)
  if (flags.json) printJson({ ok, datasets })
  else for (const report of datasets) printReport(report, lakeDir)
  const lacksPyarrow = datasets.some(({ readers }) => readers.length > 0 && !readers.includes('PyArrow'))
  if (lacksPyarrow && process.env.LAGOA_PYTHON) note(`warning: ${process.env.LAGOA_PYTHON} could not load PyArrow.`)
  if (!ok) exitWithFailure()
}

export function register(parent: Command): void {
  parent
    .command('check')
    .description('check datasets against the standard, and that independent readers agree on them')
    .argument('[datasets...]', 'dataset folders, or names such as comex/exp (default: the whole lake)')
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--json', 'print the report as JSON')
    .action(runCheck)
}
