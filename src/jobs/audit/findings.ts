import { bare, type Message } from '../../platform/index.js'
import type { Finding } from './report.js'

export interface DatasetName {
  readonly source: string
  readonly dataset: string
}

/** A finding as a check gives it. */
export interface Found extends Pick<Finding, 'category' | 'source' | 'dataset' | 'path' | 'details'> {
  readonly message: Message
  readonly repair: Message
}

export function lakePath({ source, dataset }: DatasetName, path: string): string {
  return [source, dataset, path].filter(Boolean).join('/')
}

/** Collects findings. */
export class Findings {
  readonly all: Finding[] = []

  add({ category, source, dataset, path, message, repair, details }: Found): void {
    const texts = { ...bare(message), repair: repair.message, repairMessage: repair }
    this.all.push({ category, source, dataset, path, ...texts, ...(details && { details }) })
  }

  /** A finding whose `path` starts at the dataset's folder. */
  addTo(name: DatasetName, finding: Omit<Found, 'source' | 'dataset'>): void {
    this.add({ ...finding, source: name.source, dataset: name.dataset, path: lakePath(name, finding.path) })
  }
}
