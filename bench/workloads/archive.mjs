// The commands that go over a whole archive or lake.
import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { manyMonths } from '../inputs/dbc-jobs.mjs'
import { MONTHLY_SERIES, tinyFiles } from '../inputs/text-jobs.mjs'
import {
  atLeast,
  atMost,
  build,
  eachFile,
  generated,
  lagoa,
  python,
  READ,
  race,
  remove,
  retire,
  run,
  times,
} from '../measure.mjs'

async function select({ dir: root, runs }) {
  const dir = await generated(root, 'select', (folder) => manyMonths(folder, 240_000))
  const [raw, view, copy] = ['raw', 'view', 'copy'].map((name) => join(dir, name))
  const command = lagoa('lake', 'select', '--raw', raw, '--out', view)
  const results = race(
    {
      'first run': { command, before: () => retire(view) },
      'second run': { command },
      'cp -al': { command: ['cp', '-al', raw, copy], before: () => retire(copy) },
    },
    runs,
  )
  const { files } = JSON.parse(run([...command, '--json']))
  if (files !== 480_000) throw new Error(`The view has ${files} files`)
  for (const path of [view, copy]) remove(path)
  return [
    ...times(results),
    atMost('time against cp -al', results['first run'].seconds / results['cp -al'].seconds, 3),
    atMost('second run against the first', results['second run'].seconds / results['first run'].seconds, 1),
  ]
}

export async function builtLake(root, name, generate) {
  const dir = await generated(root, name, generate)
  const [raw, lake] = [join(dir, 'raw'), join(dir, 'lake')]
  run(build(raw, lake))
  return { dir, raw, lake }
}

function rawFilesOpened(command, log) {
  const what = 'raw data files opened'
  if (spawnSync('strace', ['-V']).error) return { what, value: 'not counted: strace is not installed' }
  run(['strace', '-f', '--seccomp-bpf', '-e', 'trace=/^open', '-o', log, ...command])
  const calls = readFileSync(log, 'utf8')
  if (!calls.includes('.parquet"')) throw new Error('strace saw no footer being read')
  const opened = calls.split('.dbc"').length - 1
  return { what, value: String(opened), target: '0', met: opened === 0 }
}

async function unchanged({ dir: root, runs }) {
  const { dir, raw, lake } = await builtLake(root, 'unchanged', (folder) => manyMonths(folder, 100_000))
  const unseal = () => {
    for (const id of readdirSync(join(lake, 'datasus'))) rmSync(join(lake, 'datasus', id, '.seal'))
  }
  const command = build(raw, lake)
  const results = race(
    {
      Lagoa: { command },
      'Lagoa, with its seals deleted': { command, before: unseal },
      Python: { command: python('fresh_check', raw, lake) },
      'only listing, with sizes': eachFile('-size +0', raw, lake),
    },
    runs,
  )
  const { converted, skipped } = JSON.parse(run(build(raw, lake, '--json')))
  if (converted !== 0 || skipped !== 100_000)
    throw new Error(`${converted} files were converted and ${skipped} skipped`)
  unseal()
  return [
    ...times(results),
    atLeast('speed against Python', results.Python.seconds / results.Lagoa.seconds, 2),
    rawFilesOpened(build(raw, lake), join(dir, 'calls.log')),
  ]
}

async function audit({ dir: root, runs }) {
  const { raw, lake } = await builtLake(root, 'audit', (folder) => tinyFiles(folder, 16_000, MONTHLY_SERIES))
  // The generated CNPJ months have one part of ten.
  const exceptions = join(root, 'audit-exceptions.txt')
  writeFileSync(exceptions, 'rfb-cnpj/*_[1-9]_*\n')
  const command = lagoa('lake', 'audit', '--lake', lake, '-i', raw, '--no-readers', '--exceptions', exceptions)
  const results = race(
    {
      Lagoa: { command },
      PyArrow: { command: python('audit', raw, lake) },
      'PyArrow, with one process for the Parquets': { command: python('audit', raw, lake, '1') },
      'only reading': eachFile(READ, raw, lake),
    },
    runs,
  )
  return [...times(results), atLeast('speed against PyArrow', results.PyArrow.seconds / results.Lagoa.seconds, 2)]
}

function help({ runs }) {
  const results = race(
    { 'lagoa --help': { command: lagoa('--help') }, 'node -e 0': { command: [process.execPath, '-e', '0'] } },
    5 * runs,
  )
  return [
    ...times(results),
    atMost('time against node -e 0', results['lagoa --help'].seconds / results['node -e 0'].seconds, 3),
  ]
}

export const archiveJobs = [
  { name: 'select', title: 'lake select, 480,000 files', measure: select },
  { name: 'unchanged', title: 'lake build with nothing changed, 100,000 raw files', measure: unchanged },
  { name: 'audit', title: 'lake audit --no-readers, 16,000 Parquets', measure: audit },
  { name: 'help', title: 'Start-up', measure: help },
]
