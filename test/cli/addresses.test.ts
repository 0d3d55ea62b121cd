import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { DataRepository, DownloadManifest, materializeView, selectCurrent, syncSource } from '../../dist/index.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

const ADDRESS = 'postgres://ana:segredo@localhost/db'

function expectRefused(args, env = {}) {
  const cwd = tempDir()
  const { status, stdout, stderr } = lagoa(args, { cwd, env })
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('An address') })
  expect(stdout + stderr).not.toContain('segredo')
  expect(readdirSync(cwd)).toEqual([])
}

test.each([
  's3://b/lake',
  's3:\\b\\lake',
  'file:///tmp/x',
  'file:/tmp/x',
  ADDRESS,
  ` ${ADDRESS}`,
  `'${ADDRESS}'`,
  `DATABASE_URL=${ADDRESS}`,
  `/data/${ADDRESS}`,
  'jdbc:postgresql://localhost/db?password=segredo',
  'jdbc:oracle:thin:ana/segredo@localhost',
  'postgresql+psycopg2://ana:segredo@localhost/db',
  'ana:segredo@localhost/db',
  'ana:segredo:/x@localhost/db',
  'host=localhost user=ana',
  'host=/run/postgresql password=segredo',
  'Server=localhost;Uid=ana;Pwd=segredo',
])('%s is not a path', (address) => {
  expect(() => new DataRepository(address)).toThrow(
    expect.objectContaining({ code: 'usage', message: expect.not.stringContaining('segredo') }),
  )
})

test.each([
  'C:\\Users\\João\\lake',
  'C:/dados',
  'c://dados',
  'D:dados@20240101',
  '\\\\servidor\\dados',
  '\\\\?\\C:\\dados',
  '\\\\?\\UNC\\servidor\\dados',
  '//servidor/dados',
  'host=a/ano=2024',
  'vendas@2024-01-31T18:00',
  'reunião 10:30',
  './s3:/b',
])('%s is a path', (path) => {
  expect(new DataRepository(path).root).toContain(path.slice(-4).replace(/.*[/\\]/, ''))
})

test.each([
  'query 1 --lake %',
  'query 1 --format csv --out %',
  'query 1 --delta t=%',
  'lake select --raw % --out view',
  'lake select --raw raw --out %',
  'lake select --raw raw --out view --pin %',
  'lake diff %',
  'schema infer %',
  'demo --dir %',
  'ui --dir %',
  'comex sync -o % --base-url http://127.0.0.1:9',
  'delta sync --from postgres://127.0.0.1:9/db --table t --key id --to %',
])('%s refuses an address, and shows no password', (command) => {
  expectRefused(command.split(' ').map((word) => word.replace('%', ADDRESS)))
})

test.each([
  ['QUANTILICA_LAKE_SCRATCH', ['query', 'SELECT 1']],
  ['QUANTILICA_LAKE_SCRATCH', ['ui']],
  ['QUANTILICA_CA_BUNDLE', ['comex', 'sync', '-o', 'raw', '--base-url', 'http://127.0.0.1:9']],
  ['LAGOA_PLUGINS_DIR', ['install', './plugin']],
])('%s cannot hold an address for %s', (name, args) => {
  expectRefused(args, { [name]: ADDRESS })
})

test('the library refuses addresses too', async () => {
  const dir = tempDir()
  const [raw, view] = [join(dir, 'raw'), join(dir, 'view')]
  const file = put(raw, 's/x.csv', '1')
  const manifest = await DownloadManifest.fromFile(file, { source_id: 's', dataset_id: 'x', url: 'generated:x' })
  const baseUrl = 'http://127.0.0.1:9'
  const calls = [
    () => selectCurrent(ADDRESS),
    () => materializeView(raw, ADDRESS),
    ...['pin', 'fromPin', 'ledger'].map((option) => () => materializeView(raw, view, { [option]: ADDRESS })),
    () => manifest.write(ADDRESS),
    () => syncSource('comex', { outputDir: ADDRESS, baseUrl }),
    () => syncSource('comex', { outputDir: view, baseUrl, caFiles: [ADDRESS] }),
  ]
  for (const call of calls) await expect(call()).rejects.toMatchObject({ code: 'usage' })
  expect(readdirSync(dir)).toEqual(['raw'])
})
