/** A word of a command that the user may paste into a shell. */
export function shellWord(word: string): string {
  if (process.platform === 'win32') return /^[\w@+=:./\\-]+$/.test(word) ? word : `"${word}"`
  if (/^[\w@%+=:,./-]+$/.test(word)) return word
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`
}

export const commandOf = (...words: readonly string[]): string => ['lagoa', ...words.map(shellWord)].join(' ')
