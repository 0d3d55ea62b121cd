/** Double quotes suit cmd too, but PowerShell expands what is in them. It takes curly quotes for straight ones. */
function powerShellWord(word: string): string {
  if (/^[\w+=:./\\-][\w@+=:./\\-]*$/.test(word)) return word
  if (/["$`“”„]/.test(word)) return `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`
  return `"${word}"`
}

/** A word of a command that the user may paste into a shell. */
export function shellWord(word: string): string {
  if (process.platform === 'win32') return powerShellWord(word)
  if (/^[\w@%+=:,./-]+$/.test(word)) return word
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`
}

export const commandOf = (...words: readonly string[]): string => ['lagoa', ...words.map(shellWord)].join(' ')
