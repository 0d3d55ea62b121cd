import type { Finding } from './report.js'

export interface DatasetName {
  readonly source: string
  readonly dataset: string
}

export function lakePath({ source, dataset }: DatasetName, path: string): string {
  return [source, dataset, path].filter(Boolean).join('/')
}

/** Collects findings. */
export class Findings {
  readonly all: Finding[] = []

  add({ category, source, dataset, path, message, repair, details }: Finding): void {
    this.all.push({ category, source, dataset, path, message, repair, ...(details && { details }) })
  }

  /** A finding whose `path` starts at the dataset's folder. */
  addTo(name: DatasetName, finding: Omit<Finding, 'source' | 'dataset'>): void {
    this.add({ ...finding, source: name.source, dataset: name.dataset, path: lakePath(name, finding.path) })
  }
}
