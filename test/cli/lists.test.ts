// PowerShell may pass an unquoted `a,b` as `a b`.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { deaths, lakeOf, MUNICIPALITIES, population } from '../support/health.js'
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
  ['x x uf', ['x', 'x_1', 'uf']],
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

test.each([
  ['ano mes', ['ano', 'mes']],
  ['ano,ano,', ['ano']],
  ['Grupo etário, ano', ['grupo_etario', 'ano']],
])('--partition-by %j may name the columns that --long makes, on each run', (typed, names) => {
  const cwd = tempDir()
  for (const [at, file] of ['a.csv', 'b.csv'].entries()) {
    put(cwd, file, `Grupo etário;202${at}/Jan;202${at}/Fev\njovem;1;2\nidoso;3;5\n`)
    const args = ['ingest', file, '--long', '--to', 'my/t', '--lake', 'lake', '--partition-by', typed]
    expect(lagoa(args, { cwd }).status).toBe(0)
  }
  const stored = filesUnder(join(cwd, 'lake/my/t')).find((path) => /=.*parquet$/.test(path))
  expect(stored.match(/\w+(?==)/g)).toEqual(names)
})

test('names of a view may have spaces, in a map and in a rate', async () => {
  const { lakeDir } = await lakeOf({
    'DOAC2022.dbc': deaths('01012022 450 2 120040 C509'),
    'POPSBR22.zip': population(2022, { 1200401: 10 }),
    'municipios.json': MUNICIPALITIES,
  })
  const json = (...args) => JSON.parse(lagoa([...args, '--lake', lakeDir, '--json']).stdout)
  const sql = (...args) => lagoa(['tab', 'br.obitos', '--lake', lakeDir, '--sql', '--rows', ...args])
  for (const [typed, meant] of [
    ['Município sexo', 'municipio,sexo,municipio_codigo'],
    ['municipio municipio_codigo', 'municipio,municipio_codigo'],
    ['municipio codigo', 'municipio_codigo'],
  ])
    expect(sql(typed, '--format', 'geojson')).toMatchObject({ status: 0, stdout: sql(meant).stdout })
  expect(lagoa(['indicator', 'mortalidade-geral', '--by', '', '--lake', lakeDir]).status).toBe(2)
  const rate = (by, ...more) => json('indicator', 'mortalidade-geral', '--by', by, ...more)
  expect(rate('uf sexo')).toEqual(rate('uf,sexo,'))
  expect(rate('Faixa etária', '--by', 'uf')).toEqual(rate('faixa_etaria,uf'))
  expect(rate('Faixa etária, uf')).toEqual(rate('faixa_etaria,uf'))
})
