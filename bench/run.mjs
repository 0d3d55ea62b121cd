// npm run bench -- [workload…] [--runs N] [--dir DIR] [--no-peers]. docs/performance.md has the method.

import { availableParallelism, cpus } from 'node:os'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { here } from './measure.mjs'
import { answerJobs } from './workloads/answers.mjs'
import { archiveJobs } from './workloads/archive.mjs'
import { conversions } from './workloads/convert.mjs'
import { deltaJobs } from './workloads/delta.mjs'
import { downloads } from './workloads/download.mjs'
import { ingests } from './workloads/ingest.mjs'
import { pageJobs } from './workloads/page.mjs'
import { queueJobs } from './workloads/queue.mjs'
import { repeats } from './workloads/repeats.mjs'
import { scaling } from './workloads/scale.mjs'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' }, dir: { type: 'string' }, 'no-peers': { type: 'boolean' } },
})
const settings = {
  runs: Number(values.runs),
  dir: resolve(values.dir ?? here('../.cache/bench')),
  peers: !values['no-peers'],
}
const workloads = [
  ...conversions,
  ...archiveJobs,
  ...ingests,
  repeats,
  ...downloads,
  ...deltaJobs,
  ...answerJobs,
  ...pageJobs,
  ...queueJobs,
  ...scaling,
]
const names = workloads.map(({ name }) => name)
if (!(settings.runs >= 1) || positionals.some((name) => !names.includes(name))) {
  console.error(`Usage: npm run bench -- [${names.join(' | ')}]… [--runs N] [--dir DIR] [--no-peers]`)
  process.exit(2)
}

console.log(
  `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}, median of ${settings.runs}`,
)
for (const { name, title, measure, onRequest } of workloads) {
  if (positionals.length > 0 ? !positionals.includes(name) : onRequest) continue
  console.log(`\n${name}: ${title}`)
  for (const { what, value, target, met } of await measure(settings)) {
    console.log(`  ${what.padEnd(52)}${value}${target ? `  (target ${target}${met ? '' : ': MISSED'})` : ''}`)
  }
}
