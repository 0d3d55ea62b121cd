// Generated archives, made by other programs than the one under test.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import yazl from 'yazl'
import { put, tempDir } from './workspace.js'

/** Rows that differ by seed and compress about as well as real ones. */
export function table(rows, seed = '') {
  const line = (row) => `${row};${createHash('md5').update(`${seed}${row}`).digest('hex').slice(0, 9)};SÃO PAULO\n`
  return Buffer.from(Array.from({ length: rows }, (_, row) => line(row)).join(''))
}

/** Runs an archiver among the files, with the archive's path and then their names after `command`. */
export function archived(command: string, files: Record<string, Buffer | string>, dir = tempDir()) {
  const [program, ...args] = command.split(' ')
  const output = join(tempDir(), 'out.bin')
  for (const [name, content] of Object.entries(files)) put(dir, name, content)
  const names = Object.keys(files).map((name) => name.replace(/^(?=[-@])/, './'))
  execFileSync(program, [...args, output, ...names], { cwd: dir, stdio: 'pipe' })
  return readFileSync(output)
}

export function piped(command: string, input: Buffer) {
  const [program, ...args] = command.split(' ')
  return execFileSync(program, args, { input, maxBuffer: 1 << 28 })
}

export function yazlZip(files, options = {}) {
  const zip = new yazl.ZipFile()
  for (const [name, content] of Array.isArray(files) ? files : Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, options)
  zip.end({ forceZip64Format: false, comment: '', ...options })
  return buffer(zip.outputStream)
}

export function flipped(bytes: Buffer, at: number, bit = 0) {
  const copy = Buffer.from(bytes)
  copy[at] ^= 1 << bit
  return copy
}

/** Replaces every occurrence, byte for byte. */
export function replaced(bytes: Buffer, from: string, to: string) {
  return Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1')
}
