// The guard is tried on stand-ins, so that a fault in it could send nothing anywhere.
import { execFileSync } from 'node:child_process'
import dns from 'node:dns'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { Socket } from 'node:net'
import { expect, test, vi } from 'vitest'

const { guardConnect, guardLookup, isLoopback } = createRequire(import.meta.url)('./support/loopback-only.cjs')

test('only loopback is loopback', () => {
  const near = ['127.0.0.1', '127.8.9.1', '::1', '::ffff:127.0.0.1', 'LOCALHOST']
  const far = ['portal.invalid', '192.0.2.1', '127.0.0.1.invalid', 'localhost.invalid', '2001:db8::1']
  expect([...near, ...far].filter(isLoopback)).toEqual(near)
})

test('a connection or a lookup elsewhere fails without being made', async () => {
  const real = vi.fn()
  const far = { host: 'portal.invalid', port: 21 }
  for (const args of [[far], [[far, null]], [21, far.host]]) {
    const [error] = await once(guardConnect(real).apply(new Socket(), args), 'error')
    expect(error.code).toBe('ERR_NOT_LOOPBACK')
  }
  await expect(guardLookup(real)(far.host)).rejects.toThrow('only loopback')
  expect(await new Promise((resolve) => guardLookup(real)(far.host, {}, resolve))).toBeInstanceOf(Error)
  expect(real).not.toHaveBeenCalled()
  guardConnect(real).call(new Socket(), { host: '127.0.0.1', port: 21 })
  guardLookup(real)('localhost')
  expect(real).toHaveBeenCalledTimes(2)
})

test('the guard is in place here and in a child process', () => {
  const program = 'net.Socket.prototype.connect.name + " " + dns.lookup.name'
  const inChild = execFileSync(process.execPath, ['-p', program], { encoding: 'utf8' }).trim()
  const here = `${Socket.prototype.connect.name} ${dns.lookup.name}`
  expect([here, inChild]).toEqual(Array(2).fill('guardedConnect guardedLookup'))
})
