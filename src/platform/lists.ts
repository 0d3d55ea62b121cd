// Lists as they are typed. PowerShell hands an unquoted `a,b` to a script as `a b`, so a space may part items too.

/** For items that have no space of their own, but for that of `last 3` and those around a range's dash. */
export const itemsIn = (text: string): string[] =>
  text.split(/,|(?<=\w)(?<!last|ltimos)\s+(?=[\p{L}\d])/iu).map((item) => item.trim())

/** A comma at the end adds no name. */
export const commaParted = (text: string): string[] =>
  text
    .replace(/,\s*$/, '')
    .split(',')
    .map((name) => name.trim())

/** For a name that may have spaces: its words, only if it is not known itself and each of them is. */
export function namesIn(text: string, isKnown: (name: string) => unknown): string[] {
  const words = text.trim().split(/\s+/)
  return words.length > 1 && !isKnown(text) && words.every((word) => isKnown(word)) ? words : [text]
}
