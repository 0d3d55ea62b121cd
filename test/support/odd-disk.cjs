// Preloaded into a command: makes the folder ODD_DISK.root behave as other systems do, or strikes at a rename.
const fs = require('node:fs')
const { dirname, basename, join } = require('node:path')

const { root, ignoresCase, hasNoLinks, heldOpen, silentRm, signal, atParquet } = JSON.parse(process.env.ODD_DISK)
const real = { ...fs }
const refuse = (code, syscall, path) => {
  throw Object.assign(new Error(`${code}: operation not permitted, ${syscall} '${path}'`), { code, syscall, path })
}

function spelled(path) {
  if (typeof path !== 'string' || !path.startsWith(`${root}/`)) return path
  const dir = spelled(dirname(path))
  const names = real.statSync(dir, { throwIfNoEntry: false })?.isDirectory() ? real.readdirSync(dir) : []
  return join(dir, names.find((name) => name.toLowerCase() === basename(path).toLowerCase()) ?? basename(path))
}

function wrap(name, around) {
  const inner = fs[name]
  fs[name] = (...args) => around(inner, ...args)
}

if (ignoresCase) {
  for (const name of 'exists stat lstat open mkdir unlink rmdir readdir readFile writeFile'.split(' '))
    wrap(`${name}Sync`, (inner, path, ...rest) => inner(spelled(path), ...rest))
  for (const name of ['renameSync', 'linkSync']) wrap(name, (inner, from, to) => inner(spelled(from), spelled(to)))
}
if (hasNoLinks) fs.linkSync = (_, to) => refuse('EPERM', 'link', to)
for (const name of heldOpen ? ['rename', 'unlink'] : [])
  wrap(`${name}Sync`, (inner, ...paths) =>
    paths.includes(heldOpen) ? refuse('EPERM', name, heldOpen) : inner(...paths),
  )
if (silentRm) fs.rmSync = () => {}
let placed = 0
if (signal)
  wrap('renameSync', (inner, from, to) => {
    inner(from, to)
    if (to.endsWith('.parquet') && ++placed === atParquet) process.kill(process.pid, signal)
  })
require('node:module').syncBuiltinESMExports()
