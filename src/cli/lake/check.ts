import { existsSync } from 'node:fs'
import { isAbsolute, join, relative, resolve, sep } from 'node:path'
import type { Command } from 'commander'
import type { DeltaCheckReport } from '../../lake/delta/index.js'
import type { CheckReport } from '../../lake/index.js'
import { errorOf } from '../../platform/index.js'
import { exitWithFailure } from '../exit.js'
import { say, told } from '../language.js'
import { type LakeFlags, lakeCommand, lakeOrDefault, parsePath } from '../options.js'
import { print, printJson, warn } from '../output.js'

/** A name is `source/dataset` or `source` in the lake, or else the folder of a lake, a source, a dataset or a Delta table. */
async function findDatasets(names: readonly string[], lakeDir: string): Promise<string[]> {
  const { listDatasets, listDeltaTables } = await import('../../lake/listing.js')
  const { tablesInFolder } = await import('../../lake/check/folders.js')
  const datasets = [...listDatasets(lakeDir), ...listDeltaTables(lakeDir)]
  if (names.length === 0 && datasets.length === 0) throw errorOf('not-found', 'usage.empty-lake', { lakeDir })
  if (names.length === 0) return datasets.map(({ dir }) => dir)
  const dirs = names.flatMap((name) => {
    const named = datasets.filter(
      ({ sourceId, dir }) => !isAbsolute(name) && (name === sourceId || join(lakeDir, name, '.') === dir),
    )
    if (named.length > 0) return named.map(({ dir }) => dir)
    if (existsSync(parsePath(name))) return tablesInFolder(parsePath(name))
    throw errorOf('not-found', 'usage.nothing-to-check', { name, lakeDir })
  })
  return [...new Set(dirs)]
}

function verdictOf(report: CheckReport | DeltaCheckReport): string {
  if ('unsupported' in report) return say('report.unsupported', { why: String(report.unsupported) })
  const { ok, problems, parquets, rows } = report
  const kind =
    'readers' in report
      ? say('report.readers', { hasAny: report.readers.length > 0, readers: report.readers })
      : say('report.delta-version', { isKnown: report.version !== null, version: String(report.version) })
  return say('report.checked', { ok, problems: problems.length, parquets, rows, kind })
}

function printReport(report: CheckReport | DeltaCheckReport, roots: readonly string[]): void {
  const { dir, problems } = report
  const root = roots.find((each) => dir.startsWith(each + sep))
  const name = root ? relative(root, dir).replaceAll(sep, '/') : dir
  print(`${name}: ${verdictOf(report)}`)
  for (const { check, path, message } of problems) print(`  ${check}: ${path ? `${path}: ` : ''}${message}`)
}

async function runCheck(names: string[], flags: LakeFlags): Promise<void> {
  const { checkDatasets } = await import('../../lake/check/check.js')
  const { checkDeltaTables } = await import('../../lake/delta/check.js')
  const { isDeltaTable } = await import('../../lake/listing.js')
  const lakeDir = await lakeOrDefault(flags.lake)
  const dirs = await findDatasets(names, lakeDir)
  const datasets = told(await checkDatasets(dirs.filter((dir) => !isDeltaTable(dir))))
  const deltaTables = told(await checkDeltaTables(dirs.filter(isDeltaTable)))
  const reports = [...datasets, ...deltaTables]
  const ok = reports.every((report) => report.ok)
  // Names from two folders could be alike.
  const roots = [lakeDir, ...(names.length === 1 ? names.map((name) => resolve(name)) : [])]
  if (flags.json) printJson({ ok, datasets, deltaTables })
  else for (const report of reports) printReport(report, roots)
  const lacksPyarrow = datasets.some(({ readers }) => readers.length > 0 && !readers.includes('PyArrow'))
  const python = process.env.LAGOA_PYTHON
  if (lacksPyarrow && python) warn(say('report.no-pyarrow', { python }))
  if (!ok) exitWithFailure()
}

export function register(parent: Command): void {
  lakeCommand(parent, 'check', say('help.check'), say('flag.json-report'))
    .argument('[datasets...]', say('flag.check-names'))
    .action(runCheck)
}
