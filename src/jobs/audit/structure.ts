// Walks the lake once, and reports what lies where it should not.

import { existsSync, readdirSync, readlinkSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import {
  hasOpenCommit,
  isDeltaTable,
  type LinkAction,
  LinkGuard,
  LOCK_FILE,
  listDatasets,
  listDeltaTables,
  surveyDataset,
} from '../../lake/index.js'
import { compareText, isFolder, isWithin, readFolder } from '../../platform/files/index.js'
import { commandOf, type Message, msg } from '../../platform/index.js'
import { lakeSourceIds } from '../../sources/index.js'
import { type DatasetName, type Findings, type Found, lakePath } from './findings.js'
import { buildCommand, repairText } from './repair-text.js'
import type { AuditLink } from './report.js'

export interface LakeDataset extends DatasetName {
  readonly dir: string
  /** From `dir`. */
  readonly parquets: readonly string[]
}

const IN_STAGING = /^((?:.*?\/)?\.tmp)\//

export class LakeWalk {
  readonly sources: string[] = []
  readonly links: AuditLink[] = []
  /** Those with an open commit. What else they show may be gone once it is rolled back. */
  readonly unsettled = new Set<string>()
  private readonly guard: LinkGuard

  constructor(
    private readonly lakeDir: string,
    private readonly inputDir: string | undefined,
    private readonly findings: Findings,
  ) {
    this.guard = new LinkGuard(lakeDir)
  }

  /** Yields each dataset as soon as it is listed. */
  *visit(isWanted: (source: string) => boolean): Generator<LakeDataset> {
    const { lakeDir } = this
    const tables = listDeltaTables(lakeDir)
    const datasets = new Set(listDatasets(lakeDir).map(({ dir }) => dir))
    for (const source of this.foldersIn('', (name) => !/^[._]/.test(name) && isWanted(name))) {
      this.sources.push(source)
      for (const dataset of this.foldersIn(`${source}/`, (name) => !name.startsWith('.'))) {
        const dir = join(lakeDir, source, dataset)
        if (hasOpenCommit(dir) || (!datasets.has(dir) && !isDeltaTable(dir) && existsSync(join(dir, LOCK_FILE))))
          this.unfinished({ source, dataset })
        else if (datasets.has(dir) || !tables.some((table) => isWithin(dir, table.dir)))
          yield this.visitDataset({ source, dataset })
      }
      const staging = join(lakeDir, source, '.tmp')
      if (isFolder(staging) && readdirSync(staging).length > 0) this.leftover(`${source}/.tmp`)
    }
  }

  /** The folders to enter at one of the two levels above the datasets. */
  private foldersIn(prefix: string, isWanted: (name: string) => boolean): string[] {
    const folders: string[] = []
    if (isDeltaTable(join(this.lakeDir, prefix))) return folders
    for (const entry of readFolder(join(this.lakeDir, prefix)).sort((a, b) => compareText(a.name, b.name))) {
      const path = prefix + entry.name
      const absolute = join(this.lakeDir, path)
      if (entry.isDirectory()) {
        if (isWanted(entry.name)) folders.push(entry.name)
      } else if (entry.isSymbolicLink() && (isFolder(absolute) || !existsSync(absolute))) {
        if (isWanted(entry.name) && this.link(path, this.guard.visit(absolute))) folders.push(entry.name)
      } else if (path.endsWith('.tmp')) this.leftover(path)
      else if (path.endsWith('.parquet')) this.misplaced(path, msg('finding.outside-datasets'))
    }
    return folders
  }

  private visitDataset(name: DatasetName): LakeDataset {
    const dir = join(this.lakeDir, name.source, name.dataset)
    const { parquets, others, hidden, links, deltaTables } = surveyDataset(dir, this.guard)
    for (const { path, action } of links) this.link(lakePath(name, path), action, name)
    const leftovers = new Set<string>()
    for (const path of [...others, ...hidden]) {
      if (deltaTables.some((table) => path.startsWith(`${table}/`))) continue
      const leftover = IN_STAGING.exec(path)?.[1] ?? (path.endsWith('.tmp') ? path : undefined)
      if (leftover) leftovers.add(leftover)
      else if (path.endsWith('.parquet')) {
        this.misplaced(lakePath(name, path), msg('finding.hidden-parquet'), name)
      }
    }
    for (const path of leftovers) this.leftover(lakePath(name, path), name)
    return { ...name, dir, parquets }
  }

  /** Records a link, and says whether to enter it. */
  private link(path: string, action: LinkAction, name?: DatasetName): boolean {
    const absolute = join(this.lakeDir, path)
    const target = action === 'broken' ? readlinkSync(absolute) : realpathSync(absolute)
    this.links.push({ path, target, action })
    if (action === 'broken') {
      const message = msg('finding.broken-link', { target })
      this.report({ category: 'fora_do_layout', path, message, repair: this.linkRepair(path) }, name)
    }
    return action === 'followed'
  }

  private linkRepair(path: string): Message {
    const { lakeDir, inputDir } = this
    const [source = ''] = path.split('/')
    const canBuild = inputDir !== undefined && lakeSourceIds().includes(source) && isFolder(join(inputDir, source))
    return repairText(msg('repair.mount-or-give-up'), {
      outOfLake: [join(lakeDir, path)],
      commands: canBuild ? [buildCommand(lakeDir, inputDir, source)] : [],
    })
  }

  private unfinished(name: DatasetName): void {
    this.unsettled.add(name.source)
    const clean = commandOf('lake', 'clean', lakePath(name, ''), '--keep-undo', '--lake', this.lakeDir)
    this.findings.addTo(name, {
      category: 'tmp_sobrando',
      path: '',
      message: msg('finding.open-commit', { source: name.source }),
      repair: repairText(msg('repair.to-roll-back'), { commands: [clean] }),
    })
  }

  private leftover(path: string, name?: DatasetName): void {
    const repair = msg('repair.delete-leftover', { path: join(this.lakeDir, path) })
    this.report({ category: 'tmp_sobrando', path, message: msg('finding.leftover'), repair }, name)
  }

  private misplaced(path: string, message: Message, name?: DatasetName): void {
    const repair = repairText(msg('repair.to-mend'), { outOfLake: [join(this.lakeDir, path)] })
    this.report({ category: 'fora_do_layout', path, message, repair }, name)
  }

  private report(finding: Omit<Found, 'source' | 'dataset'>, name: DatasetName | undefined): void {
    const source = /^([^/]+)\//.exec(finding.path)?.[1] ?? null
    this.findings.add({ ...finding, source, dataset: name?.dataset ?? null })
  }
}
