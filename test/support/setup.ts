import { mkdtempSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { afterAll, afterEach, vi } from 'vitest'
import { tuneEngineIfLong } from '../../lib/platform/engine.js'

const require = createRequire(import.meta.url)
const guard = require.resolve('./loopback-only.cjs')
require(guard)
const preload = `--require ${JSON.stringify(guard)}`
if (!process.env.NODE_OPTIONS?.includes(preload))
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} ${preload}`.trim()
// A proxy on this machine would carry a request past the guard.
for (const name of Object.keys(process.env)) if (/^(https?|all|no)_proxy$/i.test(name)) delete process.env[name]
// Reading a machine's extra certificates doubles the time that each Node process takes to start.
delete process.env.NODE_EXTRA_CA_CERTS
process.env.LAGOA_LANG = 'en'
process.env.PYTHONPATH = join(guard, '../python')
process.env.OPENBLAS_NUM_THREADS = '1'
tuneEngineIfLong()

// Plug-ins and the record of exports would otherwise be those of whoever runs the tests.
const userData = mkdtempSync(join(tmpdir(), 'lagoa-test-'))
process.env[process.platform === 'win32' ? 'LOCALAPPDATA' : 'XDG_DATA_HOME'] = userData
afterAll(() => rmSync(userData, { recursive: true, force: true }))

// Tests that run the command synchronously would otherwise keep Vitest's own messages waiting until they time out.
afterEach(() => setTimeout(1))

// Files share a process. The modules of `support` register hooks, so each file gets them anew.
vi.resetModules()
afterAll(() => void vi.unstubAllEnvs())
