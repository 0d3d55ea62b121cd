// Reads strace's log: a file is flushed between its last write and its final name, and its folder after that name.
import { dirname } from 'node:path'
import { UNFINISHED } from './state.mjs'

export const TRACED_CALLS = '/^(p?write.*|sendfile|copy_file_range|fsync|fdatasync|syncfs|rename.*|link.*)$'

/** A call that another thread's cut in two counts where it ended. */
function* callsIn(log) {
  const begun = new Map()
  for (const [, pid, line] of log.matchAll(/^(\d+) +(.*)$/gm)) {
    if (line.endsWith('<unfinished ...>')) begun.set(pid, line)
    else if (!/= -1 /.test(line)) yield line.startsWith('<...') ? (begun.get(pid) ?? '') : line
  }
}

export function orderFaults(log, root, { isRebuiltAnyway }) {
  const [unflushed, unnamed, faults] = [new Set(), new Set(), []]
  let [published, opening] = [0, undefined]
  for (const call of callsIn(log)) {
    const [name, files] = [
      call.slice(0, call.indexOf('(')),
      Array.from(call.matchAll(/\d<(\/[^>]*)>/g), ([, path]) => path),
    ]
    const [from, to] = Array.from(call.matchAll(/"(\/[^"]*)"/g), ([, path]) => path)
    if (/write|sendfile|copy_file/.test(name)) unflushed.add(files[name === 'copy_file_range' ? 1 : 0])
    else if (name === 'syncfs') for (const set of [unflushed, unnamed]) set.clear()
    else if (/sync/.test(name)) for (const set of [unflushed, unnamed]) set.delete(files[0])
    else if (from?.endsWith('/.commit')) {
      if (unnamed.size > 0) faults.push(`${from} was closed before the names in ${[...unnamed]} were flushed`)
      unnamed.add(dirname(from))
    } else if (to?.startsWith(root) && !UNFINISHED.test(to.slice(root.length + 1))) {
      published++
      if (unnamed.has(opening)) faults.push(`${to} was named before the intent of its commit was flushed`)
      opening = to.endsWith('/.commit') ? dirname(to) : undefined
      for (const path of unflushed)
        if (path === from || path?.startsWith(`${from}/`)) faults.push(`${to} was named before ${path} was flushed`)
      if (/_delta_log\/\d+\.json$/.test(to) && [...unnamed].some((dir) => dir.includes('=')))
        faults.push(`${to} came before its files' names were flushed`)
      if (!isRebuiltAnyway?.test(to)) unnamed.add(dirname(to))
    } else if (to && unflushed.has(from)) unflushed.add(to)
  }
  return { published, faults: [...faults, ...Array.from(unnamed, (dir) => `the names in ${dir} were never flushed`)] }
}
