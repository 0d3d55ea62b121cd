// A pipeline's paths start at its own folder, which is given as its steps from the work folder.
import type { DraftData } from '../../src/jobs/pipeline/index.js'

type Folder = readonly string[]

const ABSOLUTE = /^([/~\\]|[a-z]:)/i

export const lastName = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

/** Undefined for a path that does not lead down from the work folder. */
export function folderOf(path: string): string[] | undefined {
  const steps = path
    .split(/[/\\]/)
    .slice(0, -1)
    .filter((step) => step !== '.' && step !== '')
  return ABSOLUTE.test(path) || steps.includes('..') ? undefined : steps
}

/** The same file, from another folder. */
export function rebased(path: string, from: Folder, to: Folder): string {
  if (ABSOLUTE.test(path) || path === '') return path
  const steps: string[] = []
  for (const step of [...from, ...path.split('/')]) {
    if (step === '..' && (steps.at(-1) ?? '..') !== '..') steps.pop()
    else if (step !== '.') steps.push(step)
  }
  const shared = [...to, undefined].findIndex((step, at) => step === undefined || step !== steps[at])
  return [...to.slice(shared).map(() => '..'), ...steps.slice(shared)].join('/')
}

export function moved(pipeline: DraftData, from: Folder, to: Folder): DraftData {
  const copy = structuredClone(pipeline)
  const { source, schema_cast, delta_writer } = copy
  const places = [
    [source, 'files'],
    [source, 'exclude'],
    [source && 'read' in source && source.read, 'layout'],
    [schema_cast, 'file'],
    [delta_writer, 'path'],
  ] as const
  const move = (path: unknown): unknown =>
    typeof path === 'string' ? rebased(path, from, to) : Array.isArray(path) ? path.map(move) : path
  for (const [node, key] of places) if (node && key in node) Reflect.set(node, key, move(Reflect.get(node, key)))
  return copy
}
