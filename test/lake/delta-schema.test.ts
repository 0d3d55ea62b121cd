// A Delta log whose schema is damaged. The logs are generated.
import { expect, test } from 'vitest'
import { queryLake } from '../../dist/index.js'
import { put, tempDir } from '../support/workspace.js'

test.each([
  { name: 'a' },
  { name: 'a', type: null },
  { type: 'long' },
  { name: 'a', type: { type: 'array' } },
  { name: 'a', type: { type: 'map', keyType: 'string' } },
  { name: 'a', type: { type: 'struct', fields: [{ name: 'b' }] } },
])('a field that lacks a part is named as damage: %j', async (field) => {
  const dir = tempDir()
  const schemaString = JSON.stringify({ type: 'struct', fields: [field] })
  const actions = [
    { protocol: { minReaderVersion: 1, minWriterVersion: 2 } },
    { metaData: { id: 't', format: { provider: 'parquet' }, schemaString, partitionColumns: [] } },
  ]
  put(dir, `_delta_log/${'0'.repeat(20)}.json`, actions.map((action) => `${JSON.stringify(action)}\n`).join(''))
  const rows = queryLake('FROM t', { lakeDir: tempDir(), delta: { t: { dir } } })
  await expect(rows.next()).rejects.toThrow('its schema cannot be used')
})
