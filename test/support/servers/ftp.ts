import { createServer } from 'node:net'
import { posix } from 'node:path'
import { asFile, listen } from './common.js'

const USUAL_DATE = new Date('2024-01-15T10:30:00Z')
const two = (number) => String(number).padStart(2, '0')

function dosLine(name, { size, modified = USUAL_DATE }) {
  const day = [modified.getUTCMonth() + 1, modified.getUTCDate(), modified.getUTCFullYear() % 100].map(two).join('-')
  const hours = modified.getUTCHours()
  const time = `${two(hours % 12 || 12)}:${two(modified.getUTCMinutes())}${hours < 12 ? 'AM' : 'PM'}`
  return `${day}  ${time} ${size === undefined ? '      <DIR>         ' : String(size).padStart(20)} ${name}\r\n`
}

const asPrefix = (folder) => folder.replace(/\/?$/, '/')

function listing(files, folder) {
  const lines = new Map()
  for (const [path, entry] of Object.entries(files)) {
    if (!path.startsWith(asPrefix(folder))) continue
    const [name, ...deeper] = path.slice(asPrefix(folder).length).split('/')
    if (!name) continue
    const { body, modified, listedSize = body.length } = asFile(entry)
    lines.set(name, dosLine(name, deeper.length > 0 ? {} : { size: listedSize, modified }))
  }
  return Buffer.from([...lines.values()].join(''), 'latin1')
}

function converse(control, { files, requests, commands }) {
  let folder = '/'
  let offset = 0
  let isBinary = false
  let data: Promise<unknown>
  const reply = (line) => void control.write(`${line}\r\n`, 'latin1')
  const resolve = (path) => posix.resolve(folder, path)
  const withFile = (path, use) =>
    files[resolve(path)] === undefined
      ? reply('550 The system cannot find the file specified.')
      : use(asFile(files[resolve(path)]))

  function openPassive(announce) {
    const passive = createServer().unref()
    data = new Promise((accept) =>
      passive.once('connection', (socket) => {
        passive.close()
        control.once('close', () => socket.destroy())
        accept(socket.on('error', () => {}).resume())
      }),
    )
    passive.listen(0, '127.0.0.1', async () => reply(await announce(passive.address().port)))
  }

  async function send(bytes, { cutAfter, stallAfter, endAfter } = {}) {
    const socket = await data
    reply('125 Data connection already open; Transfer starting.')
    if (stallAfter < bytes.length) socket.write(bytes.subarray(0, stallAfter))
    else if (cutAfter < bytes.length) socket.end(bytes.subarray(0, cutAfter)).on('close', () => control.end())
    else socket.end(bytes.subarray(0, endAfter), () => reply('226 Transfer complete.'))
  }

  const usual = {
    USER: () => reply('331 Anonymous access allowed.'),
    PASS: () => reply('230 User logged in.'),
    SYST: () => reply('215 Windows_NT'),
    FEAT: () => reply('211-Extended features supported:\r\n SIZE\r\n MDTM\r\n REST STREAM\r\n211 END'),
    NOOP: () => reply('200 NOOP command successful.'),
    PWD: () => reply(`257 "${folder}" is current directory.`),
    QUIT: () => control.end('221 Goodbye.\r\n'),
    TYPE(type) {
      isBinary = type === 'I'
      reply(`200 Type set to ${type}.`)
    },
    CWD(path) {
      if (resolve(path) !== '/' && !Object.keys(files).some((known) => known.startsWith(asPrefix(resolve(path)))))
        return reply('550 The system cannot find the path specified.')
      folder = resolve(path)
      reply('250 CWD command successful.')
    },
    EPSV: () => openPassive((port) => `229 Entering Extended Passive Mode (|||${port}|)`),
    PASV: () => openPassive((port) => `227 Entering Passive Mode (127,0,0,1,${port >> 8},${port & 255}).`),
    LIST: () => send(listing(files, folder)),
    SIZE: (path) => withFile(path, ({ body }) => reply(`213 ${body.length}`)),
    MDTM: (path) =>
      withFile(path, ({ modified = USUAL_DATE }) => reply(`213 ${modified.toISOString().replace(/\D|\d+Z/g, '')}`)),
    REST(position) {
      offset = Number(position)
      reply(`350 Restarting at ${offset}.`)
    },
    RETR(path) {
      const start = offset
      offset = 0
      withFile(path, ({ body, ...faults }) => {
        const bytes = isBinary ? body : Buffer.from(body.toString('latin1').replaceAll('\n', '\r\n'), 'latin1')
        send(bytes.subarray(start), faults)
      })
    },
  }

  let pending = ''
  control.setNoDelay().setMaxListeners(0)
  control.setEncoding('latin1').on('data', (text) => {
    const lines = (pending + text).split('\r\n')
    pending = lines.pop()
    for (const line of lines) {
      const [, command, argument] = /^(\S*) ?(.*)$/s.exec(line)
      requests.push({ command, argument })
      const proceed = () => (usual[command] ?? (() => reply('500 Command not understood.')))(argument)
      const special = commands[command]
      if (typeof special === 'function') special({ argument, reply, send, proceed, control, openPassive })
      else if (special) reply(special)
      else proceed()
    }
  })
  reply('220 Microsoft FTP Service')
}

/**
 * `files` maps a path to its content, or to `{ body, modified }`; a path that ends in `/` is an empty folder. Faults
 * of a file: `listedSize`, and `cutAfter`, `stallAfter` and `endAfter`, which drop, silence or quietly end each
 * transfer after that many bytes. `commands` replaces a command by a reply line, or by a function.
 */
export async function ftpServer(files = {}, commands = {}) {
  const state = { files, requests: [], commands }
  const server = createServer((control) => converse(control, state))
  const port = await listen(server)
  return { url: `ftp://127.0.0.1:${port}`, port, ...state, server }
}
