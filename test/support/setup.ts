import { createRequire } from 'node:module'
import { setTimeout } from 'node:timers/promises'
import { afterEach } from 'vitest'

const require = createRequire(import.meta.url)
const guard = require.resolve('./loopback-only.cjs')
require(guard)
const preload = `--require ${JSON.stringify(guard)}`
if (!process.env.NODE_OPTIONS?.includes(preload))
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} ${preload}`.trim()
// A proxy on this machine would carry a request past the guard.
for (const name of Object.keys(process.env)) if (/^(https?|all|no)_proxy$/i.test(name)) delete process.env[name]

// Tests that run the command synchronously would otherwise keep Vitest's own messages waiting until they time out.
afterEach(() => setTimeout(1))
