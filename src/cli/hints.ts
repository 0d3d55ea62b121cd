import type { Failure } from '../platform/errors.js'

export const hintOf = ({ hint }: Failure): string | undefined => hint

/** The readers name their options as the library does; on the command line they are flags. */
export function withFlagNames(message: string): string {
  return message.replace(
    /(?<=\b[Ss]et )(headerRows?|jsonPath|lastRow|trustQuotes)\b/g,
    (name) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
  )
}
