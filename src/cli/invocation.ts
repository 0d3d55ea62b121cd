import { basename } from 'node:path'

/** The package installs two names for one command. Help and hints use the one that was typed. */
export const commandName = /^quantilica\b/i.test(basename(process.argv[1] ?? '')) ? 'quantilica' : 'lagoa'
