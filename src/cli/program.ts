// The tree of commands. Their modules load before the arguments are read, so each imports its machinery in its action.

import type { Command } from 'commander'
import { tuneEngineIfLong, VERSION } from '../platform/index.js'
import * as answers from './answers/command.js'
import * as worker from './build/worker.js'
import { rootCommand } from './commander-words.js'
import * as demo from './demo/command.js'
import * as importing from './import/command.js'
import * as ingest from './ingest/command.js'
import * as run from './ingest/run.js'
import * as schema from './ingest/schema.js'
import { commandName } from './invocation.js'
import { say } from './language.js'
import * as project from './project/command.js'
import { enterProject } from './project/current.js'
import * as query from './query/command.js'
import * as source from './source/command.js'
import * as sources from './source/sources.js'
import * as ui from './ui/command.js'

function acceptVerbose(command: Command, onVerbose: () => void): void {
  command.option('--verbose', say('flag.verbose')).on('option:verbose', onVerbose)
  for (const each of command.commands) acceptVerbose(each, onVerbose)
}

/** A group gets its commands only if `words`, the arguments that are not flags, name it. */
export async function createProgram(words: readonly string[], onVerbose: () => void): Promise<Command> {
  const program = rootCommand(commandName)
    .description(say('help.lagoa'))
    .version(VERSION, '-V, --version', say('flag.version'))
    .enablePositionalOptions()
    .exitOverride()
    .hook('preAction', tuneEngineIfLong)
  program.hook('preAction', (_, action) =>
    project.STANDING_ALONE.includes(action.name()) ? undefined : enterProject(),
  )
  demo.register(program)
  project.register(program)
  const lake = program.command('lake').description(say('help.lake'))
  // Each module costs a millisecond or two, and `--help` alone shows none of these.
  if (words.includes('lake') || words.includes('demo')) (await import('./lake/command.js')).register(lake)
  importing.register(program)
  ingest.register(program)
  schema.register(program)
  run.register(program)
  query.register(program)
  answers.register(program)
  worker.register(program)
  ui.register(program)
  const delta = program.command('delta').description(say('help.delta'))
  if (words.includes('delta')) (await import('./delta/command.js')).register(delta)
  const mart = program.command('mart').description(say('help.mart'))
  if (words.includes('mart')) (await import('./mart/command.js')).register(mart)
  sources.register(program)
  await source.register(program, words)
  acceptVerbose(program, onVerbose)
  return program
}
