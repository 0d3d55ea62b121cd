// PowerShell may pass an unquoted `a,b` as `a b`.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

test.each([
  ['loja,tipo,n\na,x,1\nb,y,2\n', ['loja', 'tipo']],
  ['loja,tipo,Loja Tipo\na,x,p\nb,y,q\n', ['loja_tipo']],
])('words are columns, unless one column has them all: %j', (text, names) => {
  const cwd = tempDir()
  const run = (...args) => lagoa(args, { cwd })
  const json = (...args) => JSON.parse(run(...args, '--json').stdout)
  put(cwd, 'a.csv', text)
  put(cwd, 'b.csv', text.replace(/.\n$/, '9\n'))
  expect(run('ingest', 'a.csv', '--to', 'my/t', '--lake', 'lake', '--partition-by', 'loja tipo').status).toBe(0)
  const stored = filesUnder(join(cwd, 'lake')).find((path) => path.endsWith('.parquet'))
  expect(stored.match(/\w+(?==)/g)).toEqual(names)
  expect(json('tab', 'my/t', '--lake', 'lake', '--rows', 'loja tipo').labels).toEqual(names)
  expect(run('tab', 'my/t', '--lake', 'lake', '--rows', 'loja outra').stderr).toContain('loja outra')
  const diff = (key) => json('lake', 'diff', 'a.csv', 'b.csv', '--key', key)
  expect(diff('loja tipo')).toEqual(diff(String(names)))
})

test.each([
  ['Nome completo, idade,uf', ['nome_completo', 'idade', 'uf']],
  ['nome idade uf', ['nome', 'idade', 'uf']],
])('--columns %j', (typed, names) => {
  const cwd = tempDir()
  put(cwd, 'a.csv', 'Ana Lima;30;AC\nRui Melo;41;RO\n')
  const { stdout } = lagoa(['schema', 'infer', 'a.csv', '--columns', typed, '--json'], { cwd })
  expect(JSON.parse(stdout).columns.map(({ name }) => name)).toEqual(names)
})

test.each([
  ['2019 2021-2022', [2019, '2021-2022']],
  ['2015 last 3', [2015, 'last 3']],
  ['últimos 3', ['últimos 3']],
  ['2019 - 2021, 2023-', ['2019 - 2021', '2023-']],
])('init --years %j', (typed, years) => {
  const cwd = tempDir()
  lagoa(['init', 'datasus/sih-rd', '--years', typed], { cwd })
  expect(parse(readFileSync(join(cwd, 'lagoa.yaml'), 'utf8')).sources[0].years).toEqual(years)
})
