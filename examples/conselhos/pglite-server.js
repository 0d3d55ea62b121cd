// Serves a PGlite database on loopback, one connection at a time, for machines that have no PostgreSQL.
import { once } from 'node:events'
import { createServer } from 'node:net'
import { PGlite } from '@electric-sql/pglite'

const TLS_REQUEST = 80_877_103
const COPY_IN_RESPONSE = Buffer.from([0x47, 0, 0, 0, 7, 0, 0, 0])

async function* messagesOf(socket) {
  let pending = Buffer.alloc(0)
  // The first message has no letter for its type.
  let lengthAt = 0
  for await (const piece of socket) {
    pending = Buffer.concat([pending, piece])
    while (pending.length >= lengthAt + 4 && pending.length >= lengthAt + pending.readInt32BE(lengthAt)) {
      const end = lengthAt + pending.readInt32BE(lengthAt)
      yield { type: pending.toString('latin1', 0, lengthAt), bytes: pending.subarray(0, end) }
      pending = pending.subarray(end)
      lengthAt = 1
    }
  }
}

/** PGlite cannot wait for more input, so it gets a whole request at once: a COPY comes with all its rows. */
async function serve(database, socket) {
  let request = []
  for await (const { type, bytes } of messagesOf(socket)) {
    if (type === 'X') break
    // The client then connects again, without TLS.
    if (type === '' && bytes.readInt32BE(4) === TLS_REQUEST) return void socket.write('N')
    request.push(bytes)
    if (type === 'Q' && /^COPY .* FROM STDIN/s.test(bytes.toString('utf8', 5))) socket.write(COPY_IN_RESPONSE)
    else if (['', 'Q', 'S', 'c', 'f'].includes(type)) {
      const reply = Buffer.from(await database.execProtocolRaw(Buffer.concat(request)))
      socket.write(reply[0] === COPY_IN_RESPONSE[0] ? reply.subarray(1 + reply.readInt32BE(1)) : reply)
      request = []
    }
  }
}

export async function startPglite() {
  const database = await PGlite.create()
  let turn = Promise.resolve()
  const server = createServer({ noDelay: true }, (socket) => {
    socket.on('error', () => {})
    turn = turn.then(async () => {
      await serve(database, socket).catch(() => {})
      socket.destroy()
      await database.exec('ROLLBACK; RESET ALL')
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `postgres://postgres@127.0.0.1:${server.address().port}/postgres`,
    async stop() {
      server.close()
      await turn
      await database.close()
    },
  }
}
