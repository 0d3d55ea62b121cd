import { readFileSync, writeFileSync } from 'node:fs'
import type { Command } from 'commander'
import type { AuditOptions, AuditReport } from '../../jobs/audit/index.js'
import { ENGINE_FLAGS, groupBy, msg, setEngineFlags, sumOf, tryOr } from '../../platform/index.js'
import { exitWithFailure } from '../exit.js'
import { say, told } from '../language.js'
import { collectList, type LakeFlags, lakeCommand, lakeOrDefault, parsePath, parsePositiveInteger } from '../options.js'
import { formatCount, note, print, printJson } from '../output.js'
import { currentProject } from '../project/current.js'
import { warningLines } from '../warnings.js'

interface AuditFlags extends LakeFlags, Omit<AuditOptions, 'exceptions'> {
  readonly input?: string
  readonly exceptions?: string
  readonly jsonFile?: string
  readonly verbose?: boolean
}

const LISTED_ITEMS = 20
const PROGRESS_INTERVAL_MS = 10_000
const STEP_WORDS = {
  rodapes: 'meter.parquets-read',
  proveniencia: 'meter.files-identified',
  leitores: 'meter.datasets-read',
} as const

function progressLines(): AuditOptions['onProgress'] {
  let lastAt = performance.now()
  return ({ step, done, total }) => {
    if (performance.now() - lastAt < PROGRESS_INTERVAL_MS) return
    lastAt = performance.now()
    const what = step in STEP_WORDS ? say(STEP_WORDS[step as keyof typeof STEP_WORDS]) : step
    note(say('meter.audit', { done, total, what }))
  }
}

/** The verdict and the totals, in the words that scripts written for the standard match. */
function printSummary({ ok, lake_dir, counts, ignored, delta_tables, checkMessages, seconds }: AuditReport): void {
  const n = (count: number | undefined): string => formatCount(count ?? 0)
  print(`Auditoria do lake ${lake_dir}: ${ok ? 'APROVADO' : `REPROVADO (${counts.findings} achados)`}`)
  print(
    `  ${n(counts.parquets)} Parquets em ${n(counts.datasets)} datasets, ${n(counts.rows)} linhas, ` +
      `${n(counts.members)} membros de arquivos agrupados; ${say('report.seconds', { seconds })}`,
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
  for (const [step, { message }] of Object.entries(checkMessages)) print(`  ${step}: ${message}`)
}

function printReport(report: AuditReport, verbose = false): void {
  const limit = verbose ? Infinity : LISTED_ITEMS
  printSummary(report)
  for (const link of report.links) print(`  ${say('report.link', link)}`)
  for (const text of report.notes) print(`  nota: ${text}`)
  const warnings = report.warnings.map((warning) => ({
    owner: [warning.source, warning.dataset].filter(Boolean).join('/'),
    warning,
  }))
  for (const line of warningLines(warnings, verbose, (text) => `aviso: ${text}`)) print(`  ${line}`)
  for (const [category, findings] of groupBy(report.findings, (finding) => finding.category)) {
    print(`\n${category} (${findings.length})`)
    for (const [repair, alike] of groupBy(findings.slice(0, limit), (finding) => finding.repair)) {
      for (const { path, message } of alike) print(`  ${path}: ${message}`)
      print(repair.replace(/^/gm, '    '))
    }
    if (findings.length > limit) print(`  ${say('report.more-findings', { more: findings.length - limit })}`)
  }
}

function isReport(path: string): boolean {
  return tryOr(false, () => {
    const { lake_dir, findings } = JSON.parse(readFileSync(path, 'utf8'))
    return typeof lake_dir === 'string' && Array.isArray(findings)
  })
}

/** It takes the place of an earlier report, and of no other file. */
async function saveReport(path: string, report: AuditReport): Promise<void> {
  const { writeOutputFile } = await import('../../platform/files/output-file.js')
  await writeOutputFile(path, (staged) => writeFileSync(staged, `${JSON.stringify(report, null, 2)}\n`), {
    isOwn: isReport,
    whyKept: async (existing) => (isReport(existing) ? undefined : msg('usage.not-an-audit-report')),
  })
}

async function runAudit(flags: AuditFlags): Promise<void> {
  const { auditLake } = await import('../../jobs/audit/audit.js')
  const { readUserList } = await import('../../archive/raw/user-list.js')
  // Its walk of the lake would keep the program's timer waiting.
  setEngineFlags(ENGINE_FLAGS)
  const [project, folders] = [currentProject(), { inputDir: flags.input, lakeDir: flags.lake }]
  const own: AuditOptions = project
    ? await (await import('../../jobs/project/audit-options.js')).auditOptionsOf(project, folders)
    : { inputDir: flags.input }
  const found = await auditLake(await lakeOrDefault(flags.lake), {
    ...flags,
    ...own,
    exceptions: flags.exceptions ? readUserList(flags.exceptions) : own.exceptions,
    rehash: flags.rehash ?? /^(1|true|yes|on)$/i.test(process.env.QUANTILICA_LAKE_REHASH?.trim() ?? ''),
    onProgress: progressLines(),
  })
  const report = told(found)
  if (flags.json) printJson(report)
  else printReport(report, flags.verbose)
  if (flags.jsonFile) await saveReport(flags.jsonFile, report)
  if (!report.ok) exitWithFailure()
}

export function register(parent: Command): void {
  lakeCommand(parent, 'audit', say('help.audit'), say('flag.json-report'))
    .option('-i, --input <dir>', say('flag.audit-input'), parsePath)
    .option('--ledger <file>', say('flag.audit-ledger'), parsePath)
    .option('--sources <ids>', say('flag.sources'), collectList)
    .option('--exceptions <file>', say('flag.audit-exceptions'), parsePath)
    .option('--no-readers', say('flag.no-readers'))
    .option('--no-integrity', say('flag.no-integrity'))
    .option('--all-pages', say('flag.all-pages'))
    .option('--rehash', say('flag.rehash'))
    .option('--workers <n>', say('flag.audit-workers'), parsePositiveInteger)
    .option('--json-file <file>', say('flag.json-file'), parsePath)
    .action(runAudit)
}
