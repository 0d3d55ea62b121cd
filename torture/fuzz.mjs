// Watches a fuzzing process, so that a crash or a hang is a finding like any other.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'

export const FUZZ_TARGETS = ['delimited', 'dbf', 'dbc', 'delta']

const HANG_MS = 90_000
const PROGRAM = fileURLToPath(new URL('fuzz-process.mjs', import.meta.url))

/** Runs the seeds from `seed` on, until `cases` or `minutes` are used up. A seed alone decides its case. */
export async function fuzz(target, { seed = 1, cases = 1e9, minutes = 1e4, onFault = () => {} }) {
  const [deadline, last] = [Date.now() + minutes * 60_000, seed + cases - 1]
  const report = { cases: 0, refused: 0, faults: [] }
  for (let current = seed - 1; current < last && Date.now() < deadline; ) {
    // Flushing to a real disk would take most of the time.
    const dir = mkdtempSync(join(existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'lagoa-fuzz-'))
    const child = spawn(process.execPath, [PROGRAM, target, dir, current + 1, last], {
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    const closed = once(child, 'close')
    const found = (fault) => onFault(report.faults[report.faults.push(`${target}, seed ${current}: ${fault}`) - 1])
    const watchdog = setTimeout(() => child.kill('SIGKILL'), HANG_MS)
    const before = current
    for await (const line of createInterface(child.stdout)) {
      const message = JSON.parse(line)
      watchdog.refresh()
      if (message.seed !== undefined) [current, report.cases] = [message.seed, report.cases + 1]
      if (message.refused) report.refused++
      if (message.fault) found(message.fault)
      if (Date.now() > deadline) child.kill()
    }
    const [status, signal] = await closed
    clearTimeout(watchdog)
    rmSync(dir, { recursive: true, force: true })
    if (status !== 0 && signal !== 'SIGTERM')
      found(signal === 'SIGKILL' ? 'it hung' : `it crashed with ${signal ?? status}`)
    if (current === before) throw new Error(`The fuzzer of ${target} does not start`)
  }
  return report
}
