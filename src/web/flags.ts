// The command's flags, which the page names too where it has no control of its own.

/** The flags that are not the library's names in kebab case. */
const FLAGS: Readonly<Record<string, string>> = {
  caFiles: 'ca-file',
  diskCheck: 'no-disk-check',
  headers: 'header',
  inputDir: 'input',
  lakeDir: 'lake',
  maxDeleteShare: 'max-delete',
  measures: 'measure',
  members: 'member',
  memoryBytes: 'memory',
  nullTokens: 'null-token',
  rawDir: 'raw',
  scratchDir: 'scratch',
  sheets: 'sheet',
  types: 'type',
  ufs: 'uf',
  workDir: 'dir',
}

export const flagOf = (option: string): string =>
  `--${FLAGS[option] ?? option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`
