import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { lagoa, put, tempDir } from '../support/workspace.js'

test('a second demo keeps what the user added to its folders, and overwrites no file that the user changed', () => {
  const dir = tempDir()
  const [demo, lake] = [() => lagoa(['demo', '--dir', dir]), ['--lake', join(dir, 'lake')]]
  expect(demo().status).toBe(0)
  const notes = ['raw/notes.txt', 'view/mine.txt'].map((path) => put(dir, path, 'mine'))
  expect(lagoa(['ingest', put(tempDir(), 'v.csv', 'a;b\n1;2\n'), ...lake]).status).toBe(0)
  expect(demo()).toMatchObject({ status: 0, stdout: expect.stringContaining('APROVADO') })
  expect(lagoa(['query', 'FROM bronze_v', '--format', 'csv', ...lake]).stdout).toBe('a,b\n1,2\n')

  const changed = put(dir, 'raw/rfb-cnpj/2024-05/empresas/Empresas0@20240512.zip', 'mine')
  expect(demo()).toMatchObject({ status: 1, stderr: expect.stringContaining(`${changed} would be overwritten`) })
  expect([...notes, changed].map((path) => readFileSync(path, 'utf8'))).toEqual(['mine', 'mine', 'mine'])
})
