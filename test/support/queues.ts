// Real queue servers of a test's own, which it can crash and start again, and workers on them.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { expect, onTestFinished } from 'vitest'
import { freePort, startPostgres } from '../../scripts/postgres.mjs'
import { cliPath, tempDir } from './workspace.js'

export const soon = (read) => expect.poll(read, { timeout: 90_000 })

/** It saves nothing, so a restart loses every job. */
async function redis() {
  const [port, dir, password] = [await freePort(), tempDir(), 'se/gredo']
  let child = null
  const server = {
    url: `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}`,
    async start() {
      child = spawn('redis-server', [
        '--bind',
        '127.0.0.1',
        '--port',
        port,
        '--save',
        '',
        '--dir',
        dir,
        '--requirepass',
        password,
      ])
      for await (const line of createInterface(child.stdout))
        if (line.includes('Ready to accept')) return child.stdout.resume()
      throw new Error('Redis did not start')
    },
    crash: () => child.kill('SIGKILL') && once(child, 'exit'),
  }
  onTestFinished(server.crash)
  await server.start()
  return server
}

async function postgres() {
  const server = await startPostgres()
  onTestFinished(server.stop)
  return server
}

/** By the outside part that each needs. */
export const QUEUE_SERVERS = { 'redis-server': redis, postgres }

/** A command that runs in the background, and all that it has said so far. */
export function running(args, { main = cliPath, env = {} } = {}) {
  const child = spawn(process.execPath, [main, ...args, '--allow-sleep'], { env: { ...process.env, ...env } })
  const said = { stdout: '', stderr: '' }
  for (const name of Object.keys(said))
    child[name].on('data', (text) => {
      said[name] += text
    })
  onTestFinished(() => void child.kill('SIGKILL'))
  return { child, said, ended: once(child, 'close').then(([status]) => ({ status, ...said })) }
}

export async function worker(url, options = {}) {
  const started = running(['worker', '--queue', url, '--workers', '1'], options)
  await soon(() => started.said.stderr).toContain('Taking up to')
  return started
}
