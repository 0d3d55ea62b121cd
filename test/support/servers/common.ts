import { onTestFinished } from 'vitest'

/** Starts a server on a free loopback port, and returns the port. */
export async function listen(server) {
  const sockets = new Set()
  server.on('connection', (socket) => {
    sockets.add(socket)
    socket.on('error', () => {}).on('close', () => sockets.delete(socket))
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return server.address().port
}

/** A file that was given as its bare content, or as an object, with `body` as a Buffer. */
export function asFile(entry) {
  const file = typeof entry === 'string' || entry instanceof Uint8Array ? { body: entry } : entry
  return { ...file, body: Buffer.from(file.body ?? '') }
}
