// Runs a command beside a throwaway PostgreSQL on loopback, whose address it finds in LAGOA_POSTGRES.
import { execFileSync, spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const DEBIAN = '/usr/lib/postgresql'

function program(name) {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : []
  return versions.map((version) => join(DEBIAN, version, 'bin', name)).find(existsSync) ?? name
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await new Promise((resolve) => server.close(resolve))
  return port
}

export async function startPostgres(parent = tmpdir()) {
  const dir = mkdtempSync(join(parent, 'lagoa-postgres-'))
  const [data, passwordFile, password, port] = [
    join(dir, 'data'),
    join(dir, 'password'),
    randomUUID(),
    await freePort(),
  ]
  // The server refuses to run as root.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']))
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {}
  writeFileSync(passwordFile, password)
  if (user.uid) chownSync(dir, user.uid, user.gid)
  const run = (name, ...args) =>
    execFileSync(program(name), ['-D', data, ...args], { ...user, cwd: dir, stdio: ['ignore', 'ignore', 2] })
  run(
    'initdb',
    '-U',
    'postgres',
    '-E',
    'UTF8',
    '--locale=C',
    '-A',
    'scram-sha-256',
    `--pwfile=${passwordFile}`,
    '--no-sync',
  )
  const start = () => run('pg_ctl', '-w', '-l', join(dir, 'log'), '-o', `-h 127.0.0.1 -p ${port} -k ${dir} -F`, 'start')
  const crash = () => run('pg_ctl', '-w', '-m', 'immediate', 'stop')
  start()
  rmSync(passwordFile)
  return {
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    ...{ start, crash, data },
    stop() {
      crash()
      rmSync(dir, { recursive: true, force: true })
    },
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [command, ...args] = process.argv.slice(2)
  const server = await startPostgres()
  // Ctrl+C reaches the command too, and the server is stopped once that has ended.
  process.on('SIGINT', () => {})
  const { status } = spawnSync(command, args, { stdio: 'inherit', env: { ...process.env, LAGOA_POSTGRES: server.url } })
  server.stop()
  process.exitCode = status ?? 1
}
