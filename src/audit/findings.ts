import { join } from 'node:path'
import { isFolder } from '../platform/folders.js'
import { shellWord } from '../platform/shell.js'
import { lakeSourceIds } from '../sources/registry.js'
import type { Finding } from './report.js'

export interface DatasetName {
  readonly source: string
  readonly dataset: string
}

export function lakePath({ source, dataset }: DatasetName, path: string): string {
  return [source, dataset, path].filter(Boolean).join('/')
}

/** Collects findings, and words their repairs with the folders of this audit. */
export class Findings {
  readonly all: Finding[] = []
  /** Datasets, as `source/dataset`, that a build leaves alone because another tool partitioned them in another way. */
  readonly leftAlone = new Set<string>()
  /** The sources that a build converts. */
  readonly buildable: readonly string[] = lakeSourceIds()

  constructor(
    private readonly lakeDir: string,
    private readonly inputDir: string | undefined,
  ) {}

  add({ category, source, dataset, path, message, repair, details }: Finding): void {
    this.all.push({ category, source, dataset, path, message, repair, ...(details && { details }) })
  }

  /** A finding whose `path` starts at the dataset's folder. */
  addTo(name: DatasetName, finding: Omit<Finding, 'source' | 'dataset'>): void {
    this.add({ ...finding, source: name.source, dataset: name.dataset, path: lakePath(name, finding.path) })
  }

  /** The end of a sentence that asks for a conversion. */
  build({ source, dataset }: DatasetName, ...flags: string[]): string {
    if (!this.buildable.includes(source)) return `write ${source}/${dataset} again with the tool that made it.`
    const input = this.inputDir === undefined ? '<view>' : shellWord(this.inputDir)
    const rest = ['--lake', this.lakeDir, '--sources', source, '--dataset', dataset, ...flags].map(shellWord)
    const dir = join(this.lakeDir, source, dataset)
    const first = this.leftAlone.has(`${source}/${dataset}`)
      ? `move ${dir} out of the lake, since a build leaves its partitions alone, and `
      : ''
    return `${first}run: lagoa lake build --input ${input} ${rest.join(' ')}`
  }

  convertAgain(name: DatasetName, ...flags: string[]): string {
    return `To convert it again, ${this.build(name, ...flags)}`
  }

  /** Deleting a file makes a build convert only what it held, where `--force` would convert the whole dataset. */
  deleteAndBuild(name: DatasetName, path: string): string {
    const file = join(this.lakeDir, lakePath(name, path))
    // A build can make a Parquet again. Anything else may be somebody's only copy.
    const removal = path.endsWith('.parquet') ? `Delete ${file}` : `Move ${file} out of the lake`
    return `${removal}, then ${this.build(name)}`
  }

  /** The end of a sentence that takes out the rows of absent raw files. A build never prunes a source that it lacks. */
  prune(name: DatasetName): string {
    if (this.inputDir === undefined || isFolder(join(this.inputDir, name.source))) return this.build(name, '--prune')
    return `move ${join(this.lakeDir, name.source, name.dataset)} out of it, since the input has no folder ${name.source}.`
  }

  /** For a file that is unusable but in its right place. */
  overwrite(name: DatasetName): string {
    const shortcut = this.buildable.includes(name.source)
      ? ' (to spare the rest, delete this file and omit --force)'
      : ''
    return `To convert the dataset again${shortcut}, ${this.build(name, '--force')}`
  }
}
