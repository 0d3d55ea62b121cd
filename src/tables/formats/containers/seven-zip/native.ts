import { execFile, spawn } from 'node:child_process'
import { on } from 'node:events'
import { resolve } from 'node:path'
import { promisify } from 'node:util'
import { errorOf } from '../../../../platform/index.js'
import type { Chunks } from '../entry.js'
import { argumentsOf, type Command, type Engine, ExitError } from './command.js'

/** A pipe delivers 64 KiB at a time, so 7-Zip may run 16 MiB ahead of a busy caller. */
const CHUNKS_AHEAD = 256
const FIRST_VERSION_WITH_MEMORY_LIMIT = 21

export interface InstalledEngine extends Engine {
  /** The words in its list of formats and codecs. */
  readonly features: ReadonlySet<string>
}

/** Rejects unless the program runs and is 7-Zip. */
export async function probe(program: string): Promise<InstalledEngine> {
  const { stdout } = await promisify(execFile)(program, ['i'], { windowsHide: true })
  const version = /7-Zip\D*(?:\[\d+\] )?(\d+)\.\d+/.exec(stdout)?.[1]
  if (!version) throw errorOf('missing-dependency', 'unpack.not-seven-zip')
  return {
    features: new Set(stdout.split(/\s+/)),
    hasMemoryLimit: Number(version) >= FIRST_VERSION_WITH_MEMORY_LIMIT,
    run: (command) => run(program, command),
  }
}

async function* run(program: string, command: Command): Chunks {
  const args = [...command.args, command.onProgress ? '-bsp2' : '-bsp0']
  const onMessage = (text: string): void => {
    command.onMessage(text)
    const percent = /^[\b\r ]*(\d+)%/.exec(text)?.[1]
    if (percent) command.onProgress?.(Math.min(1, Number(percent) / 100))
  }
  const child = spawn(program, argumentsOf({ ...command, args, archive: resolve(command.archive) }), {
    stdio: ['ignore', 'pipe', 'pipe'],
    // Older versions garble names that the locale cannot spell.
    env: { ...process.env, LC_ALL: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' },
    windowsHide: true,
  })
  const ended = new Promise<Error | undefined>((settle) => {
    child.on('error', settle)
    child.on('close', (status, signal) => settle(status === 0 ? undefined : new ExitError(status ?? `${signal}`)))
  })
  try {
    if (child.pid !== undefined) {
      child.stderr.setEncoding('utf8').on('data', onMessage)
      const ahead = { close: ['end'], highWaterMark: CHUNKS_AHEAD, lowWaterMark: CHUNKS_AHEAD / 2 }
      for await (const [chunk] of on(child.stdout, 'data', ahead)) yield chunk
    }
    const failure = await ended
    if (failure) throw failure
  } finally {
    if (child.pid !== undefined) {
      child.kill('SIGKILL')
      // Where `7z` is a script around the real program, the closed pipe is what ends that one.
      child.stdout.destroy()
      child.stderr.destroy()
    }
    await ended
  }
}
