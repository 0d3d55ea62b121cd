import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { DatasetDescriptor, datasetLock, lakeRoot } from '../../dist/index.js'
import { python, runPython, testWith } from '../support/outside.js'
import { filesUnder, put, tempDir } from '../support/workspace.js'

afterEach(() => vi.unstubAllEnvs())

test.each([
  ['/a', '/b', '/a'],
  ['', '/b', '/b/lake'],
  ['~/x', '', join(homedir(), 'x')],
  ['', '', join(homedir(), 'data/lake')],
])('with the lake "%s" and the data folder "%s", the root is %s', (lake, data, root) => {
  vi.stubEnv('QUANTILICA_LAKE_DIR', lake)
  vi.stubEnv('QUANTILICA_DATA_DIR', data)
  expect(lakeRoot()).toBe(root)
})

describe('the descriptor', () => {
  const ids = { sourceId: 'pdet', datasetId: 'rais-vinculos' }

  test('is saved as the standard spells it, with canonical types, and loads back', async () => {
    const dir = join(tempDir(), 'pdet/rais-vinculos')
    const descriptor = new DatasetDescriptor({
      ...ids,
      partitionKeys: ['ano', 'regiao'],
      partitionTypes: { ano: 'INT64' },
    })
    await descriptor.save(dir)
    expect(filesUnder(dir)).toEqual(['_dataset.json'])
    expect(JSON.parse(readFileSync(join(dir, '_dataset.json'), 'utf8'))).toEqual({
      source_id: 'pdet',
      dataset_id: 'rais-vinculos',
      alias: 'pdet_rais_vinculos',
      layout_version: 1,
      partition_keys: ['ano', 'regiao'],
      partition_types: { ano: 'int', regiao: 'varchar' },
      partition_source: 'file',
      contract_id: null,
      contract_version: null,
      converter: null,
    })
    expect(DatasetDescriptor.load(dir)).toEqual(descriptor)
  })

  test('accepts every alias of a type', () => {
    const aliases = {
      string: 'varchar',
      str: 'varchar',
      integer: 'int',
      bigint: 'int',
      int16: 'smallint',
      float: 'double',
      float64: 'double',
      bool: 'boolean',
      date: 'date',
    }
    const partitionKeys = Object.keys(aliases)
    const partitionTypes = Object.fromEntries(partitionKeys.map((name) => [name, name]))
    expect(new DatasetDescriptor({ ...ids, partitionKeys, partitionTypes }).partitionTypes).toEqual(aliases)
  })

  test('needs only its three names, and ignores a BOM and unknown keys', () => {
    const dir = tempDir()
    expect(DatasetDescriptor.load(dir)).toBeUndefined()
    put(dir, '_dataset.json', '\ufeff{"source_id": "a", "dataset_id": "b", "alias": "c", "later": 1}')
    expect(DatasetDescriptor.load(dir)).toMatchObject({ alias: 'c', partitionKeys: [], partitionSource: 'file' })
  })

  test.each([
    [{ alias: null }, 'no alias'],
    [{ layout_version: 2 }, 'layout_version is 2'],
    [{ partition_keys: 'ano' }, 'not a list'],
    [{ partition_keys: ['Ano'] }, 'cannot be a partition key'],
    [{ partition_keys: ['ano', 'ano'] }, 'twice'],
    [{ partition_keys: ['ano'], partition_types: { ano: 'year' } }, 'not a partition type'],
    [{ partition_source: 'name' }, 'partition source'],
  ])('with %j is refused', (change, cause) => {
    const dir = tempDir()
    put(dir, '_dataset.json', JSON.stringify({ source_id: 'a', dataset_id: 'b', alias: 'c', ...change }))
    expect(() => DatasetDescriptor.load(dir)).toThrow(new RegExp(`_dataset.json.*${cause}`))
  })
})

describe("a dataset's lock", () => {
  test('admits callers one at a time, in order, also after one fails', async () => {
    const dir = join(tempDir(), 'new')
    const events = []
    const visit = (name) =>
      datasetLock(dir, async () => {
        events.push(`${name} in`)
        await sleep(5)
        events.push(`${name} out`)
        if (name === 'a') throw new Error('failed')
      })
    await datasetLock(dir, async () => {})
    const outcomes = await Promise.allSettled(['a', 'b', 'c'].map(visit))
    expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'fulfilled'])
    expect(events).toEqual(['a in', 'a out', 'b in', 'b out', 'c in', 'c out'])
  })

  testWith('python')("waits for Python's flock, which ends with its process", async () => {
    const dir = tempDir()
    const program =
      'import fcntl, sys; f = open(sys.argv[1], "a"); fcntl.flock(f, fcntl.LOCK_EX); print(flush=True); input()'
    const holder = spawn(python, ['-c', program, join(dir, '.lock')])
    onTestFinished(() => void holder.kill())
    await once(holder.stdout, 'data')
    const waiting = datasetLock(dir, async () => 'entered')
    expect(await Promise.race([waiting, sleep(500, 'waiting')])).toBe('waiting')
    holder.kill('SIGKILL')
    expect(await waiting).toBe('entered')
  })

  testWith('python')("excludes Python's flock only while it is held", async () => {
    const dir = tempDir()
    const program = `
import fcntl, sys
try:
    fcntl.flock(open(sys.argv[1], "a"), fcntl.LOCK_EX | fcntl.LOCK_NB); print('"free"')
except BlockingIOError:
    print('"held"')`
    const probe = async () => runPython(program, join(dir, '.lock'))
    expect([await datasetLock(dir, probe), await probe()]).toEqual(['held', 'free'])
  })
})
