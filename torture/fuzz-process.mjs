// Runs the cases of one target from a seed on, and tells its parent of each before it starts.
import { writeSync } from 'node:fs'
import { delta } from './fuzz-delta.mjs'
import { dbc, dbf, delimited } from './fuzz-tables.mjs'
import { randomFrom } from './random.mjs'

const CLEAR =
  /^(corrupt-source|truncated-source|unsupported-format|ambiguous-source|contract-violation|limit-exceeded|invalid-lake|not-found|query-failed)$/
const LEAKED = /Cannot read propert|is not (a function|iterable)|out of (range|bounds)|undefined|unreachable|INTERNAL/

const [target, dir, first, last] = process.argv.slice(2)
const tell = (message) => writeSync(1, `${JSON.stringify(message)}\n`)

for (let seed = Number(first); seed <= Number(last); seed++) {
  tell({ seed })
  try {
    await { delimited, dbf, dbc, delta }[target](dir, randomFrom(seed))
  } catch (error) {
    tell(
      CLEAR.test(error.code) && !LEAKED.test(error.message)
        ? { refused: true }
        : { fault: String(error.stack).slice(0, 600) },
    )
  }
}
