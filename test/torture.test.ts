// A slice of `npm run torture`.
import { expect, onTestFinished, test } from 'vitest'
import { orderFaults } from '../torture/call-order.mjs'
import { FAULT_KINDS, Trial } from '../torture/faults.mjs'
import { FUZZ_TARGETS, fuzz } from '../torture/fuzz.mjs'
import { randomFrom } from '../torture/random.mjs'
import { SCENARIOS } from '../torture/scenarios.mjs'
import { isThorough, testWith } from './support/outside.js'
import { database } from './support/postgres.js'

/** Steps at which a fault is most likely to do harm, counted from the last. */
const FINDS = {
  'ingest-new': [['rename', 1]],
  'ingest-replace': [
    ['rename', 0],
    ['hangup', 20],
  ],
  delta: [
    ['rename', 2],
    ['kill', 6],
  ],
}

for (const name of isThorough ? Object.keys(SCENARIOS) : ['build', ...Object.keys(FINDS)]) {
  const needsDatabase = /delta|mart/.test(name)
  testWith('cc', 'strace', ...(needsDatabase ? ['postgres'] : []))(
    `${name} flushes in order, and survives faults`,
    async () => {
      const trial = await Trial.of(name, { postgres: needsDatabase && (await database()).url })
      onTestFinished(() => trial.close())
      const { below } = randomFrom(name)
      const { published, faults } = await trial.traceOrder()
      expect(published > 0).toBe(name !== 'mart')
      for (const [kind, fromLast] of FINDS[name] ?? ['kill', FAULT_KINDS[1 + below(2)]].map((each) => [each])) {
        const steps = await trial.steps(kind)
        expect(steps).toBeGreaterThan(0)
        faults.push(...(await trial.failAt(kind, steps - (fromLast ?? below(steps)))))
      }
      expect(faults).toEqual([])
    },
    240_000,
  )
}

test('the check of order notices a flush that is missing or early', () => {
  const [write, flush, rename, flushFolder] = [
    'write(3</r/.tmp/a>, ""..., 1) = 1',
    'fsync(3</r/.tmp/a>) = 0',
    'rename("/r/.tmp/a", "/r/d/a") = 0',
    'fsync(4</r/d>) = 0',
  ]
  const faultsOf = (...calls) => orderFaults(calls.map((call) => `1 ${call}\n`).join(''), '/r', {}).faults.length
  expect([
    faultsOf(write, flush, rename, flushFolder),
    faultsOf(flush, write, rename, flushFolder),
    faultsOf(write, flush, flushFolder, rename),
  ]).toEqual([0, 1, 1])
  const [open, close] = ['rename("/r/.tmp/c", "/r/d/.commit") = 0', 'rename("/r/d/.commit", "/r/.tmp/c") = 0']
  expect([
    faultsOf(open, flushFolder, rename, flushFolder, close, flushFolder),
    faultsOf(open, rename, flushFolder, close, flushFolder),
    faultsOf(open, flushFolder, rename, close, flushFolder),
  ]).toEqual([0, 1, 1])
})

test.each(FUZZ_TARGETS)('damaged %s gives the right rows or a clear error', async (target) => {
  const cases = target === 'delta' ? 15 : 50
  const report = await fuzz(target, { cases })
  expect(report).toMatchObject({ cases, faults: [] })
  expect(report.refused).toSatisfy((refused) => refused > 0 && refused < cases)
})

test.each([120_835, 133_249])(
  'a DBC whose data starts with spaces is not read as blank rows (seed %i)',
  async (seed) => {
    expect(await fuzz('dbc', { seed, cases: 1 })).toEqual({ cases: 1, refused: 1, faults: [] })
  },
)
