// The parts that progress displays are made of.
import type { ByteProgress } from '../jobs/build/index.js'
import { say } from './language.js'
import { note, printable } from './output.js'

const RATE_WINDOW_MS = 60_000
const FIRST_PLAIN_LINE_MS = 2000
const PLAIN_LINE_INTERVAL_MS = 30_000
const BAR_WIDTH = 20
const NAME_WIDTH = 28

/** Bytes a second over the last minute, so that time spent checking fresh files is soon forgotten. */
export class Speedometer {
  readonly #samples = [{ at: performance.now(), bytes: 0 }]

  measure(bytes: number): number {
    const at = performance.now()
    this.#samples.push({ at, bytes })
    while (this.#samples.length > 2 && at - (this.#samples[1]?.at ?? at) > RATE_WINDOW_MS) this.#samples.shift()
    const [oldest = { at, bytes }] = this.#samples
    return at > oldest.at ? ((bytes - oldest.bytes) * 1000) / (at - oldest.at) : 0
  }
}

const shareOf = ({ doneBytes, totalBytes }: ByteProgress): number =>
  totalBytes > 0 ? Math.min(1, doneBytes / totalBytes) : 0
const percent = (progress: ByteProgress): string => `${Math.floor(shareOf(progress) * 100)}%`
const amount = ({ doneBytes, totalBytes }: ByteProgress): string => say('meter.amount', { doneBytes, totalBytes })
const bar = (progress: ByteProgress): string =>
  `${'█'.repeat(Math.floor(shareOf(progress) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░')} ${percent(progress).padStart(4)}`

/** One of the things under way. With a `step`, it has no bar. */
export interface Meter extends ByteProgress {
  readonly name: string
  readonly step?: string
}

export interface Display {
  /** There are bars, where otherwise there are plain lines. */
  readonly isLive: boolean
  /** A line that stays. */
  say(line: string): void
  /** What is going on, while there are no bytes to count. */
  doing(text: string): void
  /** `count` is such as `3/8 tasks`. */
  measure(total: ByteProgress, count: string, running: readonly Meter[]): void
  restart(): void
  close(): void
}

/** Live bars on a terminal, plain lines anywhere else; both on stderr. */
export async function openDisplay(): Promise<Display> {
  const isLive = Boolean(process.stderr.isTTY) && process.env.TERM !== 'dumb'
  // Hiding the cursor would install signal handlers that end the process before it has tidied up.
  const draw = isLive ? (await import('log-update')).createLogUpdate(process.stderr, { showCursor: true }) : undefined
  let speedometer = new Speedometer()
  let nextPlainLine = performance.now() + FIRST_PLAIN_LINE_MS
  const show = (lines: readonly string[], plain: string): void => {
    draw?.(lines.map((line) => printable(line).slice(0, (process.stderr.columns || 80) - 1)).join('\n'))
    if (draw || performance.now() < nextPlainLine) return
    nextPlainLine = performance.now() + PLAIN_LINE_INTERVAL_MS
    note(plain)
  }
  return {
    isLive,
    say(line) {
      draw?.clear()
      note(printable(line))
    },
    doing: (text) => show([text], text),
    measure(total, count, running) {
      const rate = speedometer.measure(total.doneBytes)
      const left = Math.max(0, total.totalBytes - total.doneBytes) / rate
      const pace = rate > 0 ? say('meter.pace', { rate, left, count }) : count
      const lines = running
        .slice(0, Math.max(1, (process.stderr.rows || 24) - 4))
        .map(
          (each) => `${each.name.slice(-NAME_WIDTH).padEnd(NAME_WIDTH)} ${each.step ?? `${bar(each)} ${amount(each)}`}`,
        )
      show(
        [...lines, `${amount(total).padEnd(NAME_WIDTH)} ${bar(total)}`, pace],
        `${percent(total)}: ${amount(total)}, ${pace}`,
      )
    },
    restart() {
      speedometer = new Speedometer()
    },
    close: () => draw?.clear(),
  }
}
