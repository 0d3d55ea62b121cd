// The project in whose folder the command was started.

import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Project } from '../../jobs/project/index.js'
import { errorOf, setProjectFolders } from '../../platform/index.js'
import type { Scope } from '../../sources/index.js'

export const PROJECT_FILE = 'lagoa.yaml'

let current: Project | undefined

export const currentProject = (): Project | undefined => current

/** In this folder, or the nearest above it. */
export function projectPath(dir = process.cwd()): string | undefined {
  if (existsSync(join(dir, PROJECT_FILE))) return join(dir, PROJECT_FILE)
  return dirname(dir) === dir ? undefined : projectPath(dirname(dir))
}

export async function enterProject(): Promise<void> {
  const path = projectPath()
  current = path ? (await import('../../jobs/project/project-file.js')).readProject(path) : undefined
  if (current) setProjectFolders(current)
}

/** The project's archive, unless a flag names another. */
export function rawRoot(given: string | undefined, flag: string): string {
  const dir = given ?? current?.rawDir
  if (dir) return dir
  throw errorOf('usage', 'project.needs-flag', { flag })
}

/** The years and states of the project hold for its own archive and lake. */
export async function scopeFor({
  input,
  lake,
}: {
  readonly input?: string
  readonly lake?: string
}): Promise<Scope | undefined> {
  if (!current || (input ?? current.rawDir) !== current.rawDir || (lake ?? current.lakeDir) !== current.lakeDir)
    return undefined
  return (await import('../../jobs/project/wishes.js')).projectScope(current)
}

/** For a command that converts an archive: it takes whatever the project does not narrow. */
export async function buildScope(flags: {
  readonly input?: string
  readonly lake?: string
  readonly output?: string
}): Promise<Scope | undefined> {
  const scope = await scopeFor({ input: flags.input, lake: flags.lake ?? flags.output })
  return scope && { wishes: scope.wishes, takesOthers: true }
}
