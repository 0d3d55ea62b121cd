// npm run torture [-- PART…] [--seed N] [--minutes N]. docs/reliability.md says what each part shows.
import { availableParallelism } from 'node:os'
import { parseArgs } from 'node:util'
import { startPostgres } from '../scripts/postgres.mjs'
import { FAULT_KINDS, Trial } from './faults.mjs'
import { FUZZ_TARGETS, fuzz } from './fuzz.mjs'
import { randomFrom } from './random.mjs'
import { SCENARIOS } from './scenarios.mjs'

const SIGNALS_PER_PART = 20

const options = { seed: { type: 'string', default: '1' }, minutes: { type: 'string', default: '30' } }
const { values, positionals } = parseArgs({ options, allowPositionals: true })
const [seed, minutes] = [Number(values.seed), Number(values.minutes)]
const parts = [...Object.keys(SCENARIOS), ...FUZZ_TARGETS.map((target) => `fuzz-${target}`)]
const unknown = positionals.find((name) => !parts.includes(name))
if (unknown) throw new Error(`There is no part ${unknown}. The parts are ${parts.join(', ')}.`)

function onFault(fault) {
  console.log(`FAULT ${fault}`)
  process.exitCode = 1
}

async function torture(trial) {
  const counts = {}
  for (const kind of FAULT_KINDS) {
    counts[kind] = await trial.steps(kind)
    for (let step = 1; step <= counts[kind]; step++) (await trial.failAt(kind, step)).forEach(onFault)
  }
  const { below } = randomFrom(`${seed} ${trial.name}`)
  for (const signal of ['SIGKILL', 'SIGHUP']) {
    for (counts[signal] = 0; counts[signal] < SIGNALS_PER_PART; ) {
      // Nothing is written while Node starts.
      const faults = await trial.killAt(0.3 + below(700) / 1000, signal)
      if (faults) counts[signal]++
      faults?.forEach(onFault)
    }
  }
  const { published, faults } = await trial.traceOrder()
  faults.forEach(onFault)
  return { ...counts, traced: published }
}

async function runPart(part) {
  if (part.startsWith('fuzz-')) {
    const { faults, ...counts } = await fuzz(part.slice('fuzz-'.length), { seed, minutes, onFault })
    return console.log(part, JSON.stringify(counts))
  }
  const server = /delta|mart/.test(part) ? await startPostgres() : undefined
  try {
    const trial = await Trial.of(part, { postgres: server?.url })
    console.log(part, JSON.stringify(await torture(trial).finally(() => trial.close())))
  } finally {
    server?.stop()
  }
}

const chosen = positionals.length > 0 ? positionals : parts
const waiting = chosen.filter((part) => !part.startsWith('fuzz-'))
const takeTurns = async () => {
  while (waiting.length > 0) await runPart(waiting.shift())
}
await Promise.all(Array.from({ length: availableParallelism() }, takeTurns))
await Promise.all(chosen.filter((part) => part.startsWith('fuzz-')).map(runPart))
console.log(process.exitCode ? 'Faults were found.' : 'No fault was found.')
