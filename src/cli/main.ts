import { systemCode } from '../platform/index.js'
import { exitWithError } from './exit.js'
import { createProgram } from './program.js'

let verbose = false
const words = process.argv.slice(2).filter((word) => !word.startsWith('-'))

process.stdout.on('error', (error) => {
  if (systemCode(error) !== 'EPIPE') exitWithError(error, verbose)
})
// Losing the progress display is no reason to stop the work.
process.stderr.on('error', () => {})

createProgram(words, () => {
  verbose = true
})
  .then((program) => program.parseAsync())
  .catch((error) => exitWithError(error, verbose))
