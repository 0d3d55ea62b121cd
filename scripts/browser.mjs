// Starts `lagoa ui` and Chromium, for the tests, the benchmark and the README's picture.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { chromium } from 'playwright-core'
import { chromiumPath } from './chromium.mjs'

/** It can resolve no name, so nothing leaves the machine. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath: chromiumPath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  })

export async function startUi(args, env = {}, cwd = undefined) {
  const main = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url))
  const child = spawn(process.execPath, [main, 'ui', ...args], {
    cwd,
    env: { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', CI: 'true', ...env },
  })
  const exited = once(child, 'exit')
  let stderr = ''
  child.stderr.on('data', (text) => {
    stderr += text
  })
  const { value: url } = await createInterface(child.stdout)[Symbol.asyncIterator]().next()
  if (!url) throw new Error(`lagoa ui exited with ${(await exited)[0]}: ${stderr}`)
  async function stop() {
    child.kill()
    return (await exited)[0]
  }
  return { url, stop, pid: child.pid, stderr: () => stderr }
}
