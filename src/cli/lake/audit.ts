import { readFileSync, writeFileSync } from 'node:fs'
import type { Command } from 'commander'
import type { AuditOptions, AuditReport, AuditStep } from '../../jobs/audit/report.js'
import { groupBy, sumOf } from '../../platform/collections.js'
import { exitWithFailure } from '../exit.js'
import { collectList, LAKE_HELP, lakeOrDefault, parsePath, parsePositiveInteger } from '../options.js'
import { formatCount, note, print, printJson } from '../output.js'

interface AuditFlags {
  readonly lake?: string
  readonly input?: string
  readonly ledger?: string
  readonly sources?: readonly string[]
  readonly exceptions?: string
  readonly readers: boolean
  readonly integrity: boolean
  readonly allPages?: boolean
  readonly rehash?: boolean
  readonly workers?: number
  readonly json?: boolean
  readonly jsonFile?: string
  readonly verbose?: boolean
}

const LISTED_ITEMS = 20
const PROGRESS_INTERVAL_MS = 10_000
const STEP_WORDS: Partial<Record<AuditStep, string>> = {
  rodapes: 'Parquets read',
  proveniencia: 'raw files identified',
  leitores: 'datasets read',
}

function progressLines(): AuditOptions['onProgress'] {
  let lastAt = performance.now()
  return ({ step, done, total }) => {
    if (performance.now() - lastAt < PROGRESS_INTERVAL_MS) return
    lastAt = performance.now()
    note(`${formatCount(done)} of ${formatCount(total)} ${STEP_WORDS[step] ?? step}`)
  }
}

/** The verdict and the totals, in the words that scripts written for the standard match. */
function printSummary({ ok, lake_dir, counts, ignored, delta_tables, checks, seconds }: AuditReport): void {
  const n = (count: number | undefined): string => formatCount(count ?? 0)
  print(`Auditoria do lake ${lake_dir}: ${ok ? 'APROVADO' : `REPROVADO (${counts.findings} achados)`}`)
  print(
    `  ${n(counts.parquets)} Parquets em ${n(counts.datasets)} datasets, ${n(counts.rows)} linhas, ` +
      `${n(counts.members)} membros de arquivos agrupados; ${seconds.toFixed(1)}s`,
  )
  if (delta_tables)
    print(`  tabelas Delta: ${n(delta_tables.length)}, ${n(sumOf(delta_tables, ({ rows }) => rows))} linhas`)
  if (counts.expected_files !== undefined) {
    const reasons = Object.entries(ignored).filter(([, count]) => count > 0)
    const detail = reasons.length > 0 ? ` (${reasons.map(([reason, count]) => `${reason}=${count}`).join(' ')})` : ''
    print(
      `  cobertura: ${n(counts.expected_files)} arquivos vigentes de fontes com conversor, ` +
        `${n(counts.with_parquet)} com Parquet, ${n(sumOf(reasons, ([, count]) => count))} ignorados${detail}`,
    )
  }
  for (const [step, outcome] of Object.entries(checks)) {
    if (outcome !== 'ok' && (['integridade', 'leitores'].includes(step) || !outcome.startsWith('ok')))
      print(`  ${step}: ${outcome.replace(/^ok \((.*)\)$/, '$1')}`)
  }
}

function printReport(report: AuditReport, limit: number): void {
  const printRest = ({ length }: readonly unknown[]): void => {
    if (length > limit) print(`  … and ${formatCount(length - limit)} more, which --verbose and --json list`)
  }
  printSummary(report)
  for (const { path, target, action } of report.links) print(`  link ${path} -> ${target} (${action})`)
  for (const text of report.notes) print(`  nota: ${text}`)
  for (const { source, dataset, message } of report.warnings.slice(0, limit)) {
    print(`  aviso: ${dataset ? `${source}/${dataset}` : source}: ${message}`)
  }
  printRest(report.warnings)
  for (const [category, findings] of groupBy(report.findings, (finding) => finding.category)) {
    print(`\n${category} (${findings.length})`)
    for (const [repair, alike] of groupBy(findings.slice(0, limit), (finding) => finding.repair)) {
      for (const { path, message } of alike) print(`  ${path}: ${message}`)
      print(repair.replace(/^/gm, '    '))
    }
    printRest(findings)
  }
}

function isReport(path: string): boolean {
  try {
    const { lake_dir, findings } = JSON.parse(readFileSync(path, 'utf8'))
    return typeof lake_dir === 'string' && Array.isArray(findings)
  } catch {
    return false
  }
}

/** It takes the place of an earlier report, and of no other file. */
async function saveReport(path: string, report: AuditReport): Promise<void> {
  const { writeOutputFile } = await import('../../platform/output-file.js')
  await writeOutputFile(path, (staged) => writeFileSync(staged, `${JSON.stringify(report, null, 2)}\n`), {
    isOwn: isReport,
    whyKept: async (existing) => (isReport(existing) ? undefined : 'the file that is there is no report of an audit'),
  })
}

async function runAudit(flags: AuditFlags): Promise<void> {
  const { auditLake } = await import('../../jobs/audit/audit.js')
  const { readUserList } = await import('../../archive/raw/user-list.js')
  const { ledger, sources, readers, integrity, allPages, workers } = flags
  const report = await auditLake(await lakeOrDefault(flags.lake), {
    inputDir: flags.input,
    ledger,
    sources,
    exceptions: flags.exceptions ? readUserList(flags.exceptions) : [],
    readers,
    integrity,
    allPages,
    rehash: flags.rehash ?? /^(1|true|yes|on)$/i.test(process.env.QUANTILICA_LAKE_REHASH?.trim() ?? ''),
    workers,
    onProgress: progressLines(),
  })
  if (flags.json) printJson(report)
  else printReport(report, flags.verbose ? Infinity : LISTED_ITEMS)
  if (flags.jsonFile) await saveReport(flags.jsonFile, report)
  if (!report.ok) exitWithFailure()
}

export function register(parent: Command): void {
  parent
    .command('audit')
    .description('prove that the lake is complete and sound, and say how to repair it if not')
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('-i, --input <dir>', 'the view to check origins and coverage against', parsePath)
    .option('--ledger <file>', "check origins against the archive's register too (JSON Lines or CSV)", parsePath)
    .option('--sources <ids>', 'only these sources, with commas between them', collectList)
    .option(
      '--exceptions <file>',
      'raw files that may lack a Parquet or be missing: a path or a pattern on each line',
      parsePath,
    )
    .option('--no-readers', 'skip the slowest step, reading each dataset with independent readers')
    .option('--no-integrity', "read only each Parquet's footer")
    .option('--all-pages', 'check every page of every Parquet, not one column of its last row group')
    .option('--rehash', 'hash every raw file instead of trusting its manifest')
    .option(
      '--workers <n>',
      'threads that read footers and hash files (default: one for each core)',
      parsePositiveInteger,
    )
    .option('--json', 'print the report as JSON')
    .option('--json-file <file>', 'also write the report to a file, as JSON', parsePath)
    .action(runAudit)
}
