// Lagoa against itself: more threads, ten times the input, less memory, and one member of many.
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { generatedMonth, writeMonth, writeOneDbc } from '../inputs/dbc-jobs.mjs'
import { dbcOf, putWithManifest } from '../inputs/files.mjs'
import { admissions } from '../inputs/tables.mjs'
import { LARGE_FILES, largeFile } from '../inputs/text-jobs.mjs'
import { atLeast, atMost, build, generated, here, lagoa, memory, race, remove, run, times } from '../measure.mjs'

const fromScratch = (dir, ...flags) => ({
  command: build(join(dir, 'raw'), join(dir, 'lake'), ...flags),
  before: () => remove(join(dir, 'lake')),
})

function expectRows(dir, rows) {
  const [{ counted }] = JSON.parse(
    run(lagoa('query', `SELECT count(*) AS counted FROM '${dir}/lake/**/*.parquet'`, '--json')),
  )
  if (counted !== rows) throw new Error(`${dir}/lake has ${counted} rows, not ${rows}`)
  remove(join(dir, 'lake'))
}

async function threads({ dir: root, runs }) {
  const lines = []
  for (const name of ['wide', 'cnpj']) {
    // Three times over, since starting up is a seventh of the usual input's time, and no thread can share that.
    const dir = await generated(root, `${name}-x3`, (folder) => largeFile(folder, name, 3))
    const [one, two] = [1, 2].map((count) => `${LARGE_FILES[name].file}, --threads ${count}`)
    // Two virtual cores can be one real core, and then nothing doubles its speed on them.
    const pair = ['a', 'b'].map((copy) => build(join(dir, 'raw'), join(dir, 'lake', copy), '--threads', '1'))
    const both = { ...fromScratch(dir), command: [process.execPath, here('side-by-side.mjs'), JSON.stringify(pair)] }
    const results = race(
      {
        [one]: fromScratch(dir, '--threads', '1'),
        [two]: fromScratch(dir, '--threads', '2'),
        'two separate builds at once': both,
      },
      runs,
    )
    const [alone, threaded, together] = Object.values(results).map(({ seconds }) => seconds)
    lines.push(...times(results), atLeast('speed of two threads', alone / threaded, 1.7))
    lines.push({ what: "the machine's own gain from two cores", value: `${((2 * alone) / together).toFixed(2)}×` })
  }
  return lines
}

async function oneState({ dir: root, runs }) {
  const dir = await generated(root, 'dbc', generatedMonth)
  const folder = join(dir, 'raw/datasus/sih-rd/202512')
  const [smallest] = readdirSync(folder)
    .filter((name) => name.endsWith('.dbc'))
    .sort((a, b) => statSync(join(folder, a)).size - statSync(join(folder, b)).size)
  const revision = join(folder, smallest.replace('.dbc', '@20260101.dbc'))
  const withdraw = () => [revision, `${revision}.manifest.json`].forEach(remove)
  const whole = fromScratch(dir)
  const results = race(
    {
      '27 states': { ...whole, before: () => [whole.before(), withdraw()] },
      'one state': { ...whole, before: () => putWithManifest(revision, dbcOf(admissions(99), 10_000)) },
    },
    runs,
  )
  withdraw()
  return times(results)
}

const LIMITED_MB = 300

function tenfold(name, rows, generate) {
  return {
    name: `${name}-x10`,
    title: `${name}, once and ten times over`,
    onRequest: true,
    async measure({ dir: root, runs }) {
      const [once, ten] = [
        await generated(root, `${name}-x1`, (dir) => generate(dir, 1)),
        await generated(root, `${name}-x10`, (dir) => generate(dir, 10)),
      ]
      const limited = `×10, --memory ${LIMITED_MB}MB`
      const results = race(
        {
          '×1': fromScratch(once),
          '×10': fromScratch(ten),
          [limited]: fromScratch(ten, '--memory', `${LIMITED_MB}MB`),
        },
        runs,
      )
      expectRows(ten, 10 * rows)
      return [
        ...times(results),
        atMost('time at ten times', results['×10'].seconds / results['×1'].seconds, 11),
        memory('peak memory', results['×10'].peak),
        memory('peak memory under --memory', results[limited].peak, LIMITED_MB * 1e6),
      ]
    },
  }
}

async function largeDbc({ dir: root, runs }) {
  const dir = await generated(root, 'large-dbc', (folder) => writeOneDbc(folder, 200_000, 12))
  const results = race({ Lagoa: fromScratch(dir) }, runs)
  expectRows(dir, 2_400_000)
  const { size } = statSync(join(dir, 'raw/datasus/sih-rd/202512/sih-rd_202512-sp.dbc'))
  return [
    { what: 'input', value: `${Math.round(size / 1e6)} MB` },
    ...times(results),
    memory('peak memory', results.Lagoa.peak),
  ]
}

export const scaling = [
  { name: 'threads', title: 'One large file, on one thread and on two', measure: threads },
  { name: 'one-state', title: 'A month of 27 states, and then one of them republished', measure: oneState },
  ...Object.entries(LARGE_FILES).map(([name, { rows }]) =>
    tenfold(name, rows, (dir, repeats) => largeFile(dir, name, repeats)),
  ),
  tenfold('dbc', 1e6, (dir, repeats) => writeMonth(dir, 1e6, repeats)),
  { name: 'large-dbc', title: 'One large DBC', onRequest: true, measure: largeDbc },
]
