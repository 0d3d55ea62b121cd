// What a release stored, from generated data, opens whole in every later one.

import { execFileSync } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { writeAdmissions } from '../scripts/generated-admissions.mjs'
import { ORDERS, trade } from './released/data.mjs'
import { testWith } from './support/outside.js'
import { database } from './support/postgres.js'
import { sheetXml, xlsxOf } from './support/workbooks.js'
import { filesUnder, lagoa, put, tempDir } from './support/workspace.js'
import { sha256 } from './support/writing.js'

/** An archive that fails here is never made again: the code is mended instead. */
const FROZEN = [['0.1.0', 'b98d61b12d0ab37dffad51f9b29d5cd994a84e43e3a3c9899cff20bb5b10c676']]

const ANSWERS = {
  'SELECT ano, count(*), sum(vl_fob) FROM comex_exp GROUP BY ano ORDER BY ano': '2023,4,10 2024,6,21',
  'SELECT uf, count(*), sum(val_tot) FROM datasus_sih_rd GROUP BY uf ORDER BY uf': 'ac,5,812.00 sp,5,812.00',
  'SELECT loja, uf, valor FROM bronze_lojas ORDER BY loja': '007,SP,1.50 012,RJ,2.25',
  'FROM bronze_metas ORDER BY ano': '2023,10 2024,20',
  'FROM bronze_vendas ORDER BY id': '1,10.50 2,20.00',
  'SELECT item, n FROM silver_estoque ORDER BY item': 'a,1 b,5 c,3',
  'SELECT count(*), sum(valor) FROM silver_pedidos': '11,99.00',
}

describe.each(FROZEN)('release %s', (version, digest) => {
  const archive = fileURLToPath(new URL(`./released/${version}.tar.gz`, import.meta.url))
  function thawed() {
    const cwd = tempDir()
    execFileSync('tar', ['-xzf', archive, '-C', cwd])
    const run = (line, ...more) => {
      const { status, stdout, stderr } = lagoa([...line.split(' '), ...more], { cwd })
      expect(status, stdout + stderr).toBe(0)
      return stdout
    }
    const ask = (sql, ...flags) =>
      run('query --lake lake --format csv', sql, ...flags)
        .trim()
        .split(/\r?\n/)
        .slice(1)
        .join(' ')
    return {
      cwd,
      run,
      ask,
      expectApproved: () => expect(run('lake audit --lake lake --input view --all-pages')).toContain('APROVADO'),
    }
  }

  test('is frozen', () => expect(sha256(readFileSync(archive))).toBe(digest))

  test('is queried and audited, and found to be up to date', () => {
    const { cwd, run, ask, expectApproved } = thawed()
    for (const [sql, answer] of Object.entries(ANSWERS)) expect(ask(sql)).toBe(answer)
    expect(ask('SELECT sum(n) FROM antes', '--delta', 'antes=lake/_delta/silver/estoque@0')).toBe('3')
    expect(run('lake rejects bronze/lojas --lake lake')).toContain('a mais')
    expectApproved()
    const parquets = () =>
      filesUnder(cwd).flatMap((path) =>
        path.endsWith('.parquet') ? [path, sha256(readFileSync(join(cwd, path)))] : [],
      )
    // DATASUS's dates and quantities have types that the release did not give them.
    const admissions = 'SELECT ano, uf, count(*) FROM br.aih GROUP BY ALL ORDER BY ALL'
    const counted = ask(admissions)
    expect(run('lake build --input view --lake lake')).toMatch(/comex: converted=0.*\n.*datasus: converted=2/)
    for (const [sql, answer] of Object.entries({ ...ANSWERS, [admissions]: counted })) expect(ask(sql)).toBe(answer)
    const before = parquets()
    expect(run('lake build --input view --lake lake')).not.toMatch(/converted=[1-9]/)
    expect(run('run estoque.yaml --lake lake')).toContain('inseridas=0, atualizadas=0')
    expect(parquets()).toEqual(before)
    // Users' files are read once more, since the release recorded too little of them to widen a type.
    const rows = () => ['lojas', 'metas', 'vendas'].map((name) => ask(`FROM bronze_${name} ORDER BY ALL`))
    const held = rows()
    for (const line of [
      'ingest files/lojas.csv',
      'ingest files/2023/metas.csv files/2024/metas.csv',
      'run vendas.yaml',
    ]) {
      expect(run(`${line} --lake lake`)).toContain('skipped=0')
      expect(run(`${line} --lake lake`)).toContain('converted=0')
    }
    expect(rows()).toEqual(held)
    expectApproved()
  })

  test('has its archive, view and lake extended, and its pin still gives the old view', () => {
    const { cwd, run, ask, expectApproved } = thawed()
    put(cwd, 'raw/comex/exp/exp_2024@20250301.csv', trade(2024, 7).replaceAll('\n', ';NOVA\n'))
    writeAdmissions(join(cwd, 'raw'), { states: ['ba'], periods: ['202401'], rowsOf: () => 3 })
    const view = filesUnder(join(cwd, 'view'))
    run('lake select --raw raw --out view')
    expect(filesUnder(join(cwd, 'view/comex'))).toEqual(['exp/exp_2023@20240201.csv', 'exp/exp_2024@20250301.csv'])
    run('lake build --input view --lake lake')
    expect(ask('SELECT count(*), count(nova) FROM comex_exp')).toBe('11,7')
    expect(ask('SELECT count(*) FROM datasus_sih_rd')).toBe('13')
    expectApproved()
    run('lake select --raw raw --out then --from-pin pin.jsonl')
    expect(filesUnder(join(cwd, 'then'))).toEqual(view)
  })

  test("has its users' datasets and pipelines extended", () => {
    const { cwd, run, ask, expectApproved } = thawed()
    put(cwd, 'files/lojas.csv', 'Loja;UF;Valor\n007;SP;9,00\n020;AC;1,00\n')
    put(cwd, 'files/2024/metas.csv', 'ano;meta\n2024;25\n')
    put(cwd, 'files/vendas-2.csv', 'id;valor\n2;1,00\n3;5,00\n')
    put(cwd, 'files/estoque.csv', 'item;n\nd;4\n')
    for (const line of ['ingest files/lojas.csv', 'ingest files/2024/metas.csv', 'run vendas.yaml', 'run estoque.yaml'])
      run(`${line} --lake lake`)
    expect([
      ask('SELECT sum(valor) FROM bronze_lojas'),
      ask('FROM bronze_metas ORDER BY ano'),
      ask('SELECT sum(valor) FROM bronze_vendas'),
      ask('SELECT sum(n) FROM silver_estoque'),
    ]).toEqual(['10.00', '2023,10 2024,25', '35.50', '13'])
    run('lake undo bronze/lojas --lake lake')
    expect(ask('SELECT sum(valor) FROM bronze_lojas')).toBe('3.75')
    expectApproved()
  })

  test('has no 15 put beside the 0.15 of its Delta table, and no file appended twice', async () => {
    const { cwd, run, ask } = thawed()
    const refusal = (...flags) => lagoa(['run', 'estoque.yaml', '--lake', 'lake', ...flags], { cwd }).stderr
    const write = (file, mode) =>
      put(
        cwd,
        'estoque.yaml',
        `version: 1\nsource: { files: files/${file} }\ndelta_writer: { layer: silver, table: estoque, ${mode} }`,
      )
    write('estoque.csv', 'mode: append')
    // The table is still known as the release's after a later one has written to it.
    put(cwd, 'files/estoque.csv', 'item;n\nd;4\n')
    run('run estoque.yaml --lake lake')
    const rates = async (item) => {
      const rows = [
        ['item', 'n'],
        [item, { attributes: 's="1"', xml: '<v>0.15</v>' }],
      ]
      put(cwd, 'files/taxas.xlsx', await xlsxOf({ Dados: sheetXml(rows) }, { formats: ['0%'] }))
    }
    write('taxas.xlsx', 'mode: merge, key: item')
    await rates('e')
    expect(refusal()).toContain('as 0.15')
    run('run estoque.yaml --lake lake --force')
    await rates('f')
    run('run estoque.yaml --lake lake')
    expect(ask('SELECT count(*), sum(n) FROM silver_estoque')).toBe('6,43')
    // An overwrite, like the release's append, marks a file and does not tag its rows.
    write('estoque.csv', 'mode: overwrite')
    run('run estoque.yaml --lake lake --force')
    write('estoque.csv', 'mode: append')
    expect(refusal('--force')).toContain('would count twice')
  })

  test('keeps no column that only it read, and the order of the others under a new option', () => {
    const { cwd, run, ask } = thawed()
    put(cwd, 'files/lojas.csv', 'Loja;UF;Preço;n\n007;SP;1,50;-9999\n012;RJ;2,25;1\n')
    run('ingest files/lojas.csv --type preco=DOUBLE --lake lake')
    run('ingest files/lojas.csv --null-token=-9999 --lake lake')
    expect(ask('FROM bronze_lojas ORDER BY loja')).toBe('007,1.5,,SP 012,2.25,1,RJ')
  })

  test.each([
    ['--null-token=-9999', '9.75'],
    ['--force', '-9989.25'],
  ])('stops at -9999 in a column where it had taken that for no value, until told %s', (choice, sum) => {
    const { cwd, run, ask } = thawed()
    const path = 'lake/bronze/lojas/.ingest.json'
    const settings = JSON.parse(readFileSync(join(cwd, path), 'utf8'))
    // As it saves a file with -9999.
    settings.columns.find(({ name }) => name === 'valor').null_tokens = ['-9999']
    put(cwd, path, JSON.stringify(settings))
    const ingestOf = (name, value) =>
      `ingest ${put(cwd, `files/${name}.csv`, `Loja;UF;Valor\n${name};AC;${value}\n${name}2;AM;2\n`)} --to bronze/lojas --lake lake`
    run(ingestOf('a', '2'))
    expect(lagoa(ingestOf('b', '-9999').split(' '), { cwd }).stderr).toContain('took it for no value')
    run(`${ingestOf('b', '-9999')} ${choice}`)
    expect(ask('SELECT sum(valor)::DOUBLE FROM bronze_lojas')).toBe(sum)
  })

  test('takes a file without its .ingest.json, and says that the options are not known', () => {
    const { cwd, ask } = thawed()
    rmSync(join(cwd, 'lake/bronze/lojas/.ingest.json'))
    const file = put(cwd, 'files/mais.csv', 'Loja;UF;Valor\n1;AC;3,5\n')
    const { stdout, stderr } = lagoa(['ingest', file, '--to', 'bronze/lojas', '--lake', 'lake'], { cwd })
    expect(stdout + stderr).toContain('do not say what options')
    expect(ask('SELECT loja, uf, valor FROM bronze_lojas ORDER BY loja')).toBe('007,SP,1.50 012,RJ,2.25 1,AC,3.50')
  })

  test('stops at a value that it would have read by the mark that it saved', () => {
    const { cwd, run, ask } = thawed()
    // As it saves a file with 1,250.50.
    const settings = 'lake/bronze/lojas/.ingest.json'
    put(cwd, settings, readFileSync(join(cwd, settings), 'utf8').replace('"decimal_mark": ","', '"decimal_mark": "."'))
    const ingestOf = (name, value) =>
      `ingest ${put(cwd, `files/${name}.csv`, `Loja;UF;Valor\n${name};AC;${value}\n`)} --to bronze/lojas --lake lake`
    run(ingestOf('a', '2'))
    expect(lagoa(ingestOf('b', '1,250').split(' '), { cwd }).stderr).toContain('can be read in two ways')
    run(`${ingestOf('b', '1,250')} --decimal-mark .`)
    expect(ask('SELECT sum(valor)::DOUBLE FROM bronze_lojas')).toBe('1255.75')
  })

  testWith('postgres')('has its Delta table synced from the database at a new address', async () => {
    const { run, ask } = thawed()
    const { url } = await database(ORDERS(12))
    const table = `--from ${url} --table pedidos --key id --to lake/_delta/silver/pedidos`
    expect(run(`delta sync ${table} --adopt`)).toContain('inseridas=1, atualizadas=0, inalteradas=11')
    run(`delta verify ${table}`)
    expect(ask('SELECT count(*) FROM silver_pedidos')).toBe('12')
  })
})
