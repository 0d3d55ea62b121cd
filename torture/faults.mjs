// Runs a command under a fault, looks at what it left, runs it again, and compares with a run that nothing disturbed.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { orderFaults, TRACED_CALLS } from './call-order.mjs'
import { SCENARIOS } from './scenarios.mjs'
import { answersOf, stateOf, UNFINISHED } from './state.mjs'

export const FAULT_KINDS = ['kill', 'full', 'permission', 'rename', 'hangup']

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const HANG_MS = 90_000

const differences = (found, wanted) =>
  Object.keys({ ...found, ...wanted }).flatMap((name) =>
    found[name] === wanted[name] ? [] : `${name} is ${found[name] ?? 'missing'}, not ${wanted[name] ?? 'absent'}`,
  )

export class Trial {
  #home = realpathSync(mkdtempSync(join(tmpdir(), 'lagoa-torture-')))
  #root = join(this.#home, 'root')

  /** `outside.postgres` is the address of a database, for the scenarios that need one. */
  static async of(name, outside = {}) {
    const trial = new Trial()
    Object.assign(trial, { name, scenario: await SCENARIOS[name](outside) })
    await trial.#prepare()
    return trial
  }

  async #run(args, { env = {}, prefix = [], killAfterMs = HANG_MS, killSignal = 'SIGKILL' } = {}) {
    const [program, ...rest] = [...prefix, process.execPath, here('../dist/cli/main.js'), ...args]
    const settings = {
      QUANTILICA_LAKE_SCRATCH: join(this.#root, 'scratch'),
      QUANTILICA_HTTP_RETRY_DELAY: '0.01',
      LAGOA_LANG: 'en',
      UV_USE_IO_URING: '0',
    }
    const child = spawn(program, rest, {
      env: { ...process.env, ...settings, ...env },
      timeout: killAfterMs,
      killSignal,
    })
    const [[status], stdout, stderr] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)])
    // A killed command's children are ended by a process of its own, a moment later.
    if (status === null) await new Promise((resolve) => setTimeout(resolve, 50))
    return { status, said: stdout + stderr }
  }

  async #restore() {
    rmSync(this.#root, { recursive: true, force: true })
    execFileSync('cp', ['-a', join(this.#home, 'before'), this.#root])
    await this.scenario.reset?.()
  }

  async #prepare() {
    const mustRun = async (args) => {
      const { status, said } = await this.#run(args)
      if (status !== 0) throw new Error(`${this.name} fails undisturbed: ${said}`)
    }
    execFileSync('cc', ['-shared', '-fPIC', '-o', join(this.#home, 'fault.so'), here('fault.c'), '-ldl'])
    mkdirSync(join(this.#root, 'scratch'), { recursive: true })
    await this.scenario.prepare(this.#root, mustRun, (args, step) => this.#struck(args, 'rename-kill', step))
    execFileSync('cp', ['-a', this.#root, join(this.#home, 'before')])
    await this.#restore()
    this.args = this.scenario.args(this.#root)
    this.before = await stateOf(this.#root, this.scenario)
    const start = performance.now()
    await mustRun(this.args)
    this.tookMs = performance.now() - start
    this.after = await stateOf(this.#root, this.scenario)
    const broken = [this.before, this.after].flatMap(Object.values).find((content) => content.startsWith('broken'))
    if (broken) throw new Error(`${this.name} is ${broken}`)
    if (differences(this.before, this.after).length === 0) throw new Error(`${this.name} changes nothing`)
  }

  async #judge(what, { status, said }) {
    const { before, after } = this
    const left = await stateOf(this.#root, this.scenario)
    const finals = Object.keys({ ...before, ...left }).filter((name) => !UNFINISHED.test(name))
    const isSound = (name) =>
      left[name] === before[name] ||
      left[name] === after[name] ||
      (!(name in left) && this.scenario.mayLack?.test(name))
    const faults = finals.filter((name) => !isSound(name)).map((name) => `it left ${name} ${left[name] ?? 'missing'}`)
    const unfinished =
      status === 0 ? finals.concat(Object.keys(after)).filter((name) => left[name] !== after[name]) : []
    if (unfinished.length > 0) faults.push(`it exited 0 without ${unfinished}`)
    if (/^ +at .*:\d+|not expected/m.test(said)) faults.push(`it crashed: ${said.slice(0, 500)}`)
    const { queries = [], whenDone, undo } = this.scenario
    const isDone = whenDone && queries.every((sql) => left[sql] === after[sql])
    const again = await this.#run(isDone ? whenDone(this.#root) : this.args)
    if (again.status !== 0) faults.push(`the next run failed: ${again.said.slice(0, 500)}`)
    else
      faults.push(
        ...differences(await stateOf(this.#root, this.scenario), after).map((each) => `after the next run, ${each}`),
      )
    if (undo) {
      await this.#run(undo(this.#root))
      const wanted = Object.fromEntries(queries.map((sql) => [sql, before[sql]]))
      faults.push(...differences(await answersOf(this.#root, this.scenario), wanted).map((each) => `undone, ${each}`))
    }
    return faults.map((fault) => `${this.name}, ${what}: ${fault}`)
  }

  async #disturbed(kind, step) {
    await this.#restore()
    return this.#struck(this.args, kind, step)
  }

  async #struck(args, kind, step) {
    const path = join(this.#home, 'state')
    writeFileSync(path, Buffer.alloc(12))
    const env = {
      LD_PRELOAD: join(this.#home, 'fault.so'),
      FAULT_ROOT: this.#root,
      FAULT_STATE: path,
      FAULT_KIND: kind,
      FAULT_STEP: step,
    }
    const start = performance.now()
    const ended = await this.#run(args, { env })
    return { ...ended, steps: readFileSync(path).readInt32LE(), hasHung: performance.now() - start >= HANG_MS }
  }

  /** How many calls this kind of fault can strike. */
  async steps(kind) {
    return (await this.#disturbed(kind, 0)).steps
  }

  async failAt(kind, step) {
    const ended = await this.#disturbed(kind, step)
    return ended.hasHung
      ? [`${this.name}, ${kind} at step ${step}: it hung`]
      : this.#judge(`${kind} at step ${step}`, ended)
  }

  /** A signal from outside, at this share of an undisturbed run's time. Undefined if the run ended first. */
  async killAt(share, killSignal) {
    await this.#restore()
    const start = performance.now()
    const ended = await this.#run(this.args, { killAfterMs: Math.ceil(share * this.tookMs), killSignal })
    if (ended.status !== 0) return this.#judge(`${killSignal} at ${Math.round(100 * share)}%`, ended)
    // The machine may be less busy than when the run was timed, and then no signal would ever arrive in time.
    this.tookMs = Math.min(this.tookMs, performance.now() - start)
  }

  async traceOrder() {
    const log = join(this.#home, 'trace')
    await this.#restore()
    await this.#run(this.args, {
      prefix: ['strace', '-f', '-y', '-qq', '-s', '0', '-o', log, '-e', `trace=${TRACED_CALLS}`],
    })
    const { published, faults } = orderFaults(readFileSync(log, 'utf8'), this.#root, this.scenario)
    return { published, faults: faults.map((fault) => `${this.name}: ${fault}`) }
  }

  close() {
    this.scenario.close?.()
    rmSync(this.#home, { recursive: true, force: true })
  }
}
