// Generated Comex archives, and ways to watch a build from outside.
import { execFileSync, spawn } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { cliPath, filesUnder, lagoa, put, tempDir } from './workspace.js'

const HEADER = 'CO_ANO;CO_MES;CO_NCM;CO_UNID;CO_PAIS;SG_UF_NCM;CO_VIA;CO_URF;QT_ESTAT;KG_LIQUIDO;VL_FOB\n'

export const tradeRow = (value, year = 2024) => `${year};01;01012100;10;063;SP;01;0817800;1;2;${value}\n`

/** `vl_fob` counts from 1 to `rows`. */
export const trade = (rows, year = 2024) =>
  HEADER + Array.from({ length: rows }, (_, row) => tradeRow(row + 1, year)).join('')

/** The same, with the columns that only imports have. */
export const imports = (rows, year = 2024) =>
  trade(rows, year).replaceAll('\n', ';0;0\n').replace(';0;0', ';VL_FRETE;VL_SEGURO')

export const ERROR_PAGE = '<html>\n<p>Not found</p>\n</html>\n'

/** A raw archive and a lake, under a name that needs quoting everywhere. */
export function project(files = {}) {
  const root = join(tempDir(), "d'água [1]")
  const [raw, lake, scratch] = ['raw', 'lake', 'scratch'].map((name) => join(root, name))
  const add = (path, content) => put(raw, path, content)
  for (const [path, content] of Object.entries(files)) add(path, content)
  const buildArgs = ['lake', 'build', '-i', raw, '-o', lake, '--scratch', scratch, '--allow-sleep']
  const build = (...flags) => lagoa([...buildArgs, ...flags])
  const run = (...args) => lagoa([...args, '--lake', lake])
  return {
    ...{ root, raw, lake, scratch, add, buildArgs, build, run },
    summary: (...flags) => JSON.parse(build('--json', ...flags).stdout),
    query(sql) {
      const { stdout, stderr } = run('query', sql, '--format', 'json')
      expect(stderr).toBe('')
      return JSON.parse(stdout)
    },
    /** The lines of each state file, oldest first. */
    runs: () =>
      readdirSync(join(lake, '.build'))
        .map((name) => name.replace('.jsonl', ''))
        .sort()
        .map((id) => readFileSync(join(lake, '.build', `${id}.jsonl`), 'utf8'))
        .map((text) => text.split('\n').flatMap((line) => (line.endsWith('}') ? [JSON.parse(line)] : []))),
    staged: () => filesUnder(root).filter((path) => /\/\.tmp\/|^scratch\//.test(path)),
  }
}

export const tasksOf = (summary) =>
  Object.fromEntries(summary.sources.flatMap(({ tasks }) => tasks.map((task) => [task.datasetId, task])))

export const statusesOf = (summary) =>
  Object.fromEntries(Object.entries(tasksOf(summary)).map(([id, task]) => [id, task.status]))

export async function eventually(look) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) {
    const found = look()
    if (found) return found
    await new Promise((resolve) => setTimeout(resolve, 10))
  }
  throw new Error(`never came true: ${look}`)
}

/** Starts the command without waiting for it. */
export function start(args, env = {}) {
  const child = spawn(process.execPath, [cliPath, ...args], { env: { ...process.env, ...env } })
  const printed = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (printed[name] += text))
  const ended = new Promise((resolve) => child.on('close', (status) => resolve({ status, ...printed })))
  onTestFinished(() => void child.kill('SIGKILL'))
  return { child, printed, ended }
}

function liveProcesses() {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => /^\s*(\d+)\s+(\d+)\s+(\S+)\s*(.*)/.exec(line))
    .map(([, pid, parent, state, command]) => ({ pid: Number(pid), parent: Number(parent), state, command }))
    .filter(({ state }) => !state.startsWith('Z'))
}

export function descendantsOf(pid, all = liveProcesses()) {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)])
}

export const survivorsOf = (processes) => liveProcesses().filter(({ pid }) => processes.some((p) => p.pid === pid))

export function script(dir, name, body) {
  const path = put(dir, name, `#!/bin/sh\n${body}\n`)
  chmodSync(path, 0o755)
  return path
}
