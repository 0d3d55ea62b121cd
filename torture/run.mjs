// npm run torture [-- PART…] [--seed N] [--minutes N]. docs/reliability.md says what each part shows.
import { parseArgs } from 'node:util'
import { startPostgres } from '../scripts/postgres.mjs'
import { FAULT_KINDS, Trial } from './faults.mjs'
import { FUZZ_TARGETS, fuzz } from './fuzz.mjs'
import { randomFrom } from './random.mjs'
import { SCENARIOS } from './scenarios.mjs'

const KILLS = 200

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
  // Nothing is written while Node starts.
  for (counts.SIGKILL = 0; counts.SIGKILL < KILLS / Object.keys(SCENARIOS).length; ) {
    const faults = await trial.killAt(0.3 + below(700) / 1000)
    if (faults) counts.SIGKILL++
    faults?.forEach(onFault)
  }
  const { published, faults } = await trial.traceOrder()
  faults.forEach(onFault)
  return { ...counts, traced: published }
}

for (const part of positionals.length > 0 ? positionals : parts) {
  if (part.startsWith('fuzz-')) {
    const { faults, ...counts } = await fuzz(part.slice('fuzz-'.length), { seed, minutes, onFault })
    console.log(part, counts)
    continue
  }
  const server = /delta|mart/.test(part) ? await startPostgres() : undefined
  try {
    const trial = await Trial.of(part, { postgres: server?.url })
    console.log(part, await torture(trial).finally(() => trial.close()))
  } finally {
    server?.stop()
  }
}
