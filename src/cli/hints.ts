import type { Failure } from '../platform/errors.js'

/** By the code in Node's message, which is all that is left of a system error once it has crossed a process. */
const SYSTEM_HINTS: readonly (readonly [RegExp, string])[] = [
  [/\b(EACCES|EPERM):/, 'Give this user access to that file or its folder, or choose another folder.'],
  [/\bEROFS:/, 'That disk is read-only. Mount it for writing, or choose a folder on another.'],
  [/\bEDQUOT:/, 'The disk quota is used up. Free some space and run the command again.'],
  [/\b(ENOTDIR|EISDIR|EEXIST):/, 'A file is where a folder should be, or the reverse. Move it, or give another path.'],
  [/\bENOENT:/, 'Check the path. If it is a link, mount the disk that it leads to, or remove it.'],
]

/** The next step after a failure: its own hint, or else one for what the operating system refused. */
export function hintOf({ code, message, hint }: Failure): string | undefined {
  if (hint || (code !== 'io' && code !== 'not-found')) return hint
  return SYSTEM_HINTS.find(([pattern]) => pattern.test(message))?.[1]
}

/** The readers name their options as the library does; on the command line they are flags. */
export function withFlagNames(message: string): string {
  return message.replace(
    /(?<=\b[Ss]et )(headerRows?|jsonPath|lastRow|trustQuotes)\b/g,
    (name) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
  )
}
