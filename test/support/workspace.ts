import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

export const cliPath = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url))

/** A folder that is removed when the running test ends. */
export function tempDir() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'lagoa-test-')))
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }))
  return dir
}

export function put(dir, path, content) {
  const target = join(dir, path)
  mkdirSync(dirname(target), { recursive: true })
  writeFileSync(target, content)
  return target
}

/** Sorted relative paths of everything under a folder that is not itself a folder. */
export function filesUnder(dir) {
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(dir, join(entry.parentPath, entry.name)).replaceAll('\\', '/'))
    .sort()
}

/** Runs the built command. */
export function lagoa(args, { env = {}, cwd = undefined, input = undefined } = {}) {
  const options = { encoding: 'utf8', env: { ...process.env, ...env }, cwd, input, maxBuffer: 1 << 28 } as const
  const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath, ...args], options)
  return { status, stdout, stderr }
}

/** The variables under which a command meets the disk that `odd-disk.cjs` imitates. */
export const oddDisk = (settings) => ({
  ODD_DISK: JSON.stringify(settings),
  NODE_OPTIONS: `${process.env.NODE_OPTIONS} --require ${JSON.stringify(fileURLToPath(new URL('./odd-disk.cjs', import.meta.url)))}`,
})
