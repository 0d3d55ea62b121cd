import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const pythonPath = execFileSync(process.execPath, [here('../scripts/python.mjs')], {
  encoding: 'utf8',
  stdio: ['ignore', 'pipe', 2],
}).trim()
// Extra certificates slow the start of every Node process, the baseline's included.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, LAGOA_LANG: 'en' }

export const python = (script, ...args) => [pythonPath, here(`peers/${script}.py`), ...args]
export const lagoa = (...args) => [process.execPath, here('../dist/cli/main.js'), ...args]
export const build = (raw, lake, ...flags) => lagoa('lake', 'build', '-i', raw, '-o', lake, '--allow-sleep', ...flags)
/** A floor: one process that does this to every file under the paths, and keeps nothing. */
export const eachFile = (action, ...paths) => ({
  command: ['sh', '-c', `find "$@" -type f ${action} > /dev/null`, 'sh', ...paths],
})
export const READ = '-exec cat {} +'
export const remove = (path) => execFileSync('rm', ['-rf', path])

const retired = []

/** Moves an output out of the way until the race ends. On ext4, creating files is slow just after deleting many. */
export function retire(path) {
  if (!existsSync(path)) return
  retired.push(`${path}.retired-${process.pid}-${retired.length}`)
  renameSync(path, retired.at(-1))
}

/** What the command printed. Throws if it failed. */
export function run([program, ...args]) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { env, encoding: 'utf8', maxBuffer: 1 << 28 })
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed: ${error ?? ''}${stdout}${stderr}`)
  return stdout
}

function timed(command) {
  run(['sync'])
  const measured = JSON.parse(run(python('timed', ...command)))
  if (measured.status !== 0) throw new Error(`${command.join(' ')} failed; run it by itself to see why`)
  return measured
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** Runs the contenders in turn, each after its `before`. Times are medians, and memory is the highest seen. */
export function race(contenders, runs) {
  const entries = Object.entries(contenders).map(([name, contender]) => ({ name, ...contender, samples: [] }))
  for (let round = 0; round < runs; round++) {
    for (const { command, before, samples } of entries) {
      before?.()
      samples.push(timed(command))
    }
  }
  for (const path of retired.splice(0)) remove(path)
  const summary = (samples) => ({
    seconds: median(samples.map(({ seconds }) => seconds)),
    cpu: median(samples.map(({ cpu }) => cpu)),
    peak: Math.max(...samples.map(({ peak }) => peak)),
  })
  return Object.fromEntries(entries.map(({ name, samples }) => [name, summary(samples)]))
}

export function bytesUnder(dir, ending = '') {
  const stats = readdirSync(dir, { recursive: true })
    .filter((path) => path.endsWith(ending))
    .map((path) => statSync(join(dir, path)))
  return stats.reduce((sum, stat) => sum + (stat.isFile() ? stat.size : 0), 0)
}

/** A folder of inputs that is generated once and kept. */
export async function generated(root, name, generate) {
  const dir = join(root, name)
  if (existsSync(join(dir, 'complete'))) return dir
  console.error(`Generating ${name} in ${dir}`)
  rmSync(dir, { recursive: true, force: true })
  mkdirSync(dir, { recursive: true })
  await generate(dir)
  writeFileSync(join(dir, 'complete'), '')
  return dir
}

// A result is a line of the table. Those with a target say whether they met it.
export const atLeast = (what, ratio, target) => ({
  what,
  value: `${ratio.toFixed(2)}×`,
  target: `≥ ${target}×`,
  met: ratio >= target,
})
export const atMost = (what, ratio, target) => ({
  what,
  value: `${ratio.toFixed(2)}×`,
  target: `≤ ${target}×`,
  met: ratio <= target,
})
export const memory = (what, peak, limit = 600e6) => ({
  what,
  value: `${Math.round(peak / 1e6)} MB`,
  target: `< ${limit / 1e6} MB`,
  met: peak < limit,
})
export const times = (results) =>
  Object.entries(results).map(([what, { seconds, cpu, peak }]) => ({
    what,
    value: `${seconds.toFixed(seconds < 0.5 ? 3 : 2)} s (CPU ${cpu.toFixed(2)} s, ${Math.round(peak / 1e6)} MB)`,
  }))
