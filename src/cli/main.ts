#!/usr/bin/env node
import { Command } from 'commander'
import { systemCode } from '../platform/errors.js'
import { VERSION } from '../platform/package.js'
import * as worker from './build/worker.js'
import * as demo from './demo/command.js'
import { exitWithError } from './exit.js'
// Command modules are loaded before the arguments are read, so each imports its machinery inside its action.
import * as ingest from './ingest/command.js'
import * as run from './ingest/run.js'
import * as schema from './ingest/schema.js'
import { commandName } from './invocation.js'
import * as query from './query/command.js'
import * as source from './source/command.js'
import * as sources from './source/sources.js'
import * as ui from './ui/command.js'

/** A complaint about a flag quotes what was typed. */
const withoutPasswords = (text: string): string =>
  text.replace(/(:\/\/[^:/\s]*:).*@/g, '$1***@').replace(/(password=)[^&\s']*/gi, '$1***')

const program = new Command(commandName)
  .description('Turns Brazilian public data into a Parquet lake that loses no row.')
  .version(VERSION)
  .enablePositionalOptions()
  .showHelpAfterError('  --help lists the commands and options.')
  .configureOutput({ outputError: (text, write) => write(withoutPasswords(text)) })
  .exitOverride()

const words = process.argv.slice(2).filter((word) => !word.startsWith('-'))
demo.register(program)
const lake = program.command('lake').description('select raw files, build the lake, audit it and look inside')
// Each module costs a millisecond or two, and `--help` alone shows none of these.
if (words.includes('lake') || words.includes('demo')) (await import('./lake/command.js')).register(lake)
ingest.register(program)
schema.register(program)
run.register(program)
query.register(program)
worker.register(program)
ui.register(program)
const delta = program.command('delta').description('keep Delta tables equal to PostgreSQL, and look after them')
if (words.includes('delta')) (await import('./delta/command.js')).register(delta)
const mart = program.command('mart').description('serve aggregates of the lake from PostgreSQL')
if (words.includes('mart')) (await import('./mart/command.js')).register(mart)
sources.register(program)
await source.register(program, words)

let verbose = false

function acceptVerbose(command: Command): void {
  if (!command.options.some((option) => option.long === '--verbose'))
    command.option('--verbose', 'show more detail, and the trace of an error')
  command.on('option:verbose', () => {
    verbose = true
  })
  command.commands.forEach(acceptVerbose)
}
acceptVerbose(program)

process.stdout.on('error', (error) => {
  if (systemCode(error) !== 'EPIPE') exitWithError(error, verbose)
})
// Losing the progress display is no reason to stop the work.
process.stderr.on('error', () => {})

await program.parseAsync().catch((error) => exitWithError(error, verbose))
