// The audit's report, flags, ledger, exceptions, links and warnings.
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { auditLake } from '../../dist/index.js'
import {
  admissions,
  digest,
  site as emptySite,
  GOOD_FILES,
  GOOD_ROWS,
  GROUPED,
  goodSites,
  jsonLedger,
  PLAIN,
  PLAIN_RAW,
  stateFile,
} from '../support/audited-lake.js'
import { ERROR_PAGE, trade, tradeRow } from '../support/builds.js'
import { dbc } from '../support/sources.js'
import { lagoa, put } from '../support/workspace.js'

const good = goodSites()
const linesOf = ({ stdout }) =>
  stdout
    .replace(/\d+\.\ds$/m, '0.0s')
    .trimEnd()
    .split('\n')

describe('the command', () => {
  test('approves a good lake in the words of the standard, and changes nothing', () => {
    const { raw, lake, root, command, digests } = good()
    const before = digests(root)
    const run = command('-i', raw)
    expect(run.status).toBe(0)
    expect(linesOf(run)).toEqual([
      `Auditoria do lake ${lake}: APROVADO`,
      '  4 Parquets em 2 datasets, 86 linhas, 4 membros de arquivos agrupados; 0.0s',
      '  cobertura: 6 arquivos vigentes de fontes com conversor, 6 com Parquet, 0 ignorados',
      expect.stringMatching(/^ {2}leitores: DuckDB, Polars, hyparquet/),
    ])
    expect(digests(root)).toEqual(before)
  })

  test('--json has the keys of the standard', () => {
    const { raw, lake, command, add } = good()
    add({ 'comex/leia-me.pdf': 'x', 'outra/1737_periodos.json': 'x' })
    const run = command('--input', raw, '--json', '--no-readers', '--all-pages', '--workers', '3')
    const ran = expect.stringMatching(/^ok/)
    expect(JSON.parse(run.stdout)).toEqual({
      ok: true,
      lake_dir: lake,
      input_dir: raw,
      ledger: null,
      started_at: expect.stringMatching(/^\d{4}-.*\dZ$/),
      seconds: expect.any(Number),
      checks: {
        ...{ rodapes: ran, integridade: 'ok (every page)', estrutura: ran, proveniencia: ran, cobertura: ran },
        leitores: 'skipped: --no-readers',
      },
      checkMessages: {
        integridade: expect.objectContaining({ message: 'every page' }),
        leitores: expect.objectContaining({ id: 'audit.step-skipped' }),
      },
      counts: {
        ...{ parquets: 4, datasets: 2, rows: GOOD_ROWS, members: 4, findings: 0, expected_files: 7, with_parquet: 6 },
        ...{ files_without_converter: 1, sources_without_converter: 1 },
      },
      ignored: { gemeo: 0, nao_tabular: 1, superado: 0, auxiliar: 0, excecao_conhecida: 0 },
      findings_by_category: {},
      datasets: {
        'comex/exp': { parquets: 2, rows: 70, members: 0 },
        'datasus/sih-rd': { parquets: 2, rows: 16, members: 4 },
      },
      findings: [],
      warnings: [],
      links: [],
      notes: [expect.stringContaining('not checked: outra.')],
      noteMessages: [expect.objectContaining({ id: 'audit.unconverted-sources', params: { sources: ['outra'] } })],
      timings: expect.objectContaining({ rodapes: expect.any(Number) }),
    })
  })

  test('findings exit 1 and come in order with their repairs; --json-file keeps the text', () => {
    const { raw, lake, root, command, copy, flipPage } = good()
    copy(PLAIN, 'a.parquet')
    flipPage(GROUPED, (groups) => groups.at(-1)[0])
    const file = join(root, 'reports/audit.json')
    const run = command('-i', raw, '--no-readers', '--json-file', file)
    expect(run.status).toBe(1)
    expect(linesOf(run)[0]).toBe(`Auditoria do lake ${lake}: REPROVADO (2 achados)`)
    const { findings, ...report } = JSON.parse(readFileSync(file, 'utf8'))
    expect(report).toMatchObject({
      ok: false,
      findings_by_category: { parquet_corrompido: 1, fora_do_layout: 1 },
      datasets: { 'datasus/sih-rd': { findings: 1 } },
    })
    expect(findings).toMatchObject([
      { category: 'parquet_corrompido', source: 'datasus', dataset: 'sih-rd', path: GROUPED },
      { category: 'fora_do_layout', source: null, dataset: null, path: 'a.parquet' },
    ])
    expect(linesOf(run).slice(4)).toEqual(
      findings.flatMap((one) => ['', `${one.category} (1)`, `  ${one.path}: ${one.message}`, `    ${one.repair}`]),
    )
  })

  test('--json-file takes the place of an earlier report, and of no other file', () => {
    const { root, command } = good()
    const save = (file) => command('--no-readers', '--json-file', file)
    const report = put(root, 'audit.json', '{"lake_dir": "earlier", "findings": []}')
    expect(save(report).status).toBe(0)
    expect(JSON.parse(readFileSync(report, 'utf8')).counts.rows).toBe(GOOD_ROWS)
    const mine = put(root, 'mine.json', '{"a": 1}')
    expect(save(mine)).toMatchObject({ status: 1, stderr: expect.stringContaining('no report of an audit') })
    expect(readFileSync(mine, 'utf8')).toBe('{"a": 1}')
  })

  test('says which steps it skipped', () => {
    const { command, flipPage } = good()
    flipPage(PLAIN, (groups) => groups.at(-1)[0])
    const run = command('--no-readers', '--no-integrity')
    expect(run.status).toBe(0)
    expect(run.stdout.match(/\w+(?=: skipped)/g)).toEqual(['integridade', 'proveniencia', 'cobertura', 'leitores'])
  })

  test('--sources leaves out the faults of the others', () => {
    const { raw, lake, command } = good()
    rmSync(join(lake, PLAIN))
    const audit = (sources) => command('-i', raw, '--no-readers', '--json', '--sources', sources)
    expect(JSON.parse(audit('datasus').stdout)).toMatchObject({ ok: true, counts: { rows: 16, expected_files: 4 } })
    expect(JSON.parse(audit('datasus,comex').stdout).findings).toMatchObject([{ path: PLAIN_RAW }])
    expect(audit('datasuss')).toMatchObject({ status: 2, stderr: expect.stringContaining('named datasuss') })
  })

  test('--rehash finds a change that the manifest hides, and so does its repair', async () => {
    const site = good()
    const manifest = { sha256: digest(GOOD_FILES[PLAIN_RAW]), size_bytes: statSync(join(site.raw, PLAIN_RAW)).size }
    site.add({ [PLAIN_RAW]: trade(50).replace(';50\n', ';99\n') })
    site.add({ [`${PLAIN_RAW}.manifest.json`]: JSON.stringify(manifest) })
    expect(await site.found()).toEqual([])
    const { findings } = JSON.parse(site.command('-i', site.raw, '--no-readers', '--json', '--rehash').stdout)
    expect(findings).toMatchObject([{ category: 'sha256_divergente', path: PLAIN }])
    site.follow(findings[0])
    await site.expectApproved(GOOD_ROWS, { rehash: true })
    expect(await site.query('SELECT max(vl_fob)::INT FROM comex_exp')).toEqual([[99]])
  })

  test('a path that does not exist is an error, never a verdict', () => {
    const { root, raw, command } = good()
    for (const flag of ['--lake', '--input', '--ledger', '--exceptions']) {
      const failure = { status: 1, stdout: '', stderr: expect.stringMatching(/^error: .*absent/) }
      expect(command(flag, join(root, 'absent'))).toMatchObject(failure)
    }
    expect(command('--workers', '0').status).toBe(2)
    expect(command('--all-pages', '--no-integrity').status).toBe(2)
    mkdirSync(join(root, 'empty'))
    for (const notALake of [join(root, 'empty'), raw]) {
      const failure = { status: 1, stdout: '', stderr: expect.stringContaining('found no dataset') }
      expect(lagoa(['lake', 'audit', '--lake', notALake])).toMatchObject(failure)
    }
  })

  test('an address is not taken for a path', async () => {
    const { audit } = good()
    for (const attempt of [
      () => auditLake('s3://b/lake'),
      () => audit({ inputDir: 's3://b' }),
      () => audit({ ledger: 's3://b' }),
    ])
      await expect(attempt()).rejects.toMatchObject({ code: 'usage' })
  })

  test('--exceptions excuses raw files that have no Parquet, by path or pattern', () => {
    const { raw, root, add, command } = good()
    add({ 'comex/exp/exp_2020.csv': ERROR_PAGE, 'comex/imp/imp_2020.csv': '', 'comex/novo/preço (1).csv': '' })
    const audit = (list) => {
      const run = command('-i', raw, '--no-readers', '--json', '--exceptions', put(root, 'list.txt', list))
      const { findings, ignored } = JSON.parse(run.stdout)
      return [run.status, findings.map(({ path }) => path), ignored.excecao_conhecida]
    }
    const fromNotepad = Buffer.from('\ufeff# known\r\n\r\ncomex\\novo\\preço (1).csv \r\n*_202[0-1].cs?\r\n', 'utf16le')
    expect(audit(fromNotepad)).toEqual([0, [], 3])
    expect(audit('COMEX/*\ncomex/[!i]*')).toEqual([1, ['comex/imp/imp_2020.csv'], 2])
  })
})

describe('the ledger', () => {
  const records = Object.entries(GOOD_FILES).map(([path, content]) => [path, digest(content)])
  const rows = (format, end = '\r\n') => records.map(([path, sha]) => format(path, sha) + end).join('')
  const quoted = rows((path, sha) => `"${path.replaceAll('/', '\\')}","${sha.toUpperCase()}"`)

  test.each([
    ['JSON Lines', 'l.jsonl', jsonLedger(GOOD_FILES)],
    [
      'JSON Lines with a BOM and more fields',
      'l.txt',
      `\ufeff${rows((path, sha256) => JSON.stringify({ n: 1, sha256, path }))}\r\n`,
    ],
    ['CSV', 'l.csv', `path,sha256\n${rows((path, sha) => `${path},${sha}`, '\n')}`],
    ['CSV from Excel', 'l.CSV', `\ufeffPath;Size;SHA256\r\n${rows((path, sha) => `${path};1,5;${sha}`)};;\r\n`],
    ['CSV for Excel', 'l.csv', `sep=;\r\npath;sha256\r\n${rows((path, sha) => `${path};${sha}`)}`],
    [
      'CSV from PowerShell',
      'l.csv',
      Buffer.from(`\ufeff#TYPE Selected.FileHash\r\n"Path","Sha256"\r\n${quoted}`, 'utf16le'),
    ],
    ['CSV typed by hand', 'l.csv', `sha256, path\r\n${rows((path, sha) => `${sha}, ./${path} `, '\n')}`],
    ['CSV with tabs', 'l.csv', `path\tn\tsha256\n${rows((path, sha) => `${path}\t\t${sha}`, '\n')}`],
  ])('as %s decides provenance and coverage by itself', async (_, name, text) => {
    const site = good()
    const options = { inputDir: undefined, ledger: put(site.root, name, text) }
    expect(await site.audit(options)).toMatchObject({ ok: true, counts: { expected_files: 6, with_parquet: 6 } })
    rmSync(join(site.lake, PLAIN))
    expect(await site.found(options)).toEqual([['sem_parquet', PLAIN_RAW]])
  })

  test.each([
    ['plain', PLAIN_RAW, PLAIN, trade(60)],
    ['grouped', stateFile('sp'), GROUPED, admissions(9)],
  ])('tells a stale raw file from a stale %s Parquet', async (_, path, parquet, other) => {
    const site = good()
    const ledger = put(site.root, 'ledger.jsonl', jsonLedger(GOOD_FILES))
    site.add({ [path]: other })
    const run = site.command('-i', site.raw, '--ledger', ledger, '--no-readers')
    expect(run.status).toBe(0)
    expect(run.stdout).toMatch(new RegExp(`bruto local desatualizado.*${path}`))
    expect((await site.audit({ ledger })).counts.stale_raw_files).toBe(1)

    put(site.root, 'ledger.jsonl', jsonLedger({ ...GOOD_FILES, [path]: other }))
    expect(await site.found({ ledger })).toEqual([['sha256_divergente', parquet]])
    site.add({ [path]: GOOD_FILES[path] })
    const { findings, notes } = await site.audit({ ledger })
    expect(notes).toEqual([])
    expect(findings).toMatchObject([
      { category: 'sha256_divergente', repair: expect.stringContaining(`${path} in the view`) },
    ])
    site.add({ [path]: other })
    site.follow(findings[0])
    expect(await site.found({ ledger })).toEqual([])
  })

  test('may give a path several digests, and may not lack one', async () => {
    const { root, found, audit } = good()
    const ledger = put(root, 'l.jsonl', jsonLedger(GOOD_FILES) + jsonLedger({ [PLAIN_RAW]: 'other' }))
    expect(await found({ ledger })).toEqual([])
    put(root, 'l.csv', `sep=,\npath,sha256\n${PLAIN_RAW},\n`)
    await expect(audit({ ledger: join(root, 'l.csv') })).rejects.toThrow('line 3 has no sha256')
  })
})

describe('links', () => {
  test.each(['comex', 'comex/exp', 'comex/exp/ano=2024'])(
    '%s on another disk is followed, and missed when gone',
    async (path) => {
      const site = good()
      const target = join(site.root, 'disk')
      renameSync(join(site.lake, path), target)
      symlinkSync(target, join(site.lake, path), 'junction')
      const run = site.command('-i', site.raw)
      expect(run.status, run.stdout).toBe(0)
      expect(run.stdout).toContain('86 linhas')
      expect(run.stdout).toContain(`link ${path} -> ${target}`)
      rmSync(target, { recursive: true })
      expect(await site.found({ inputDir: undefined })).toEqual([['fora_do_layout', path]])
    },
  )

  test('no Parquet is counted twice', async () => {
    const { root, lake, audit } = good()
    renameSync(join(lake, 'comex/exp'), join(root, 'disk'))
    const links = [
      { path: 'comex/exp', target: join(root, 'disk'), action: 'followed' },
      { path: 'comex/exports', target: join(root, 'disk'), action: 'repeated' },
      { path: 'datasus/rd', target: join(lake, 'datasus/sih-rd'), action: 'inside' },
    ]
    for (const { path, target } of links) symlinkSync(target, join(lake, path), 'junction')
    expect(await audit()).toMatchObject({ ok: true, links, counts: { datasets: 2, rows: GOOD_ROWS } })
  })
})

describe('warnings', () => {
  async function built(files) {
    const site = emptySite()
    site.add(files)
    await site.build()
    return site
  }

  test('name rejected rows, a column that lost over 5% and an unknown header, and do not fail the audit', async () => {
    const { raw, audit, command } = await built({
      'comex/exp/exp_2024.csv': `${trade(30)}\n2024;01\n${tradeRow(1)}`,
      'comex/exp/exp_2023.csv': (trade(94) + tradeRow('x').repeat(6)).replaceAll(/^2024/gm, '2023'),
      'comex/exp/exp_2022.csv': (trade(95) + tradeRow('x').repeat(5)).replaceAll(/^2024/gm, '2022'),
      'comex/exp/exp_2021.csv': trade(3).replace('VL_FOB', 'VALOR_FOB').replaceAll(/^2024/gm, '2021'),
      [stateFile('ac')]: admissions(3),
      [stateFile('sp')]: dbc('N_AIH:C13 DIAS_PERM:N5', ['1', '***'], ['2', '2']),
    })
    const { ok, warnings } = await audit()
    expect(ok).toBe(true)
    expect(warnings.map(({ kind, path, message }) => [kind, path, message])).toEqual([
      ['unknown-header', PLAIN.replaceAll('2024', '2021'), expect.stringMatching(/"VALOR_FOB".*vl_fob/)],
      ['lossy-column', PLAIN.replaceAll('2024', '2023'), expect.stringContaining('vl_fob lost 6.0%')],
      ['rejected-rows', PLAIN, expect.stringContaining('exp_2024.csv: 1 row rejected')],
      ['lossy-column', GROUPED, expect.stringMatching(/202401-sp.*dias_perm lost 50.0%/)],
    ])
    const run = command('-i', raw, '--no-readers')
    expect(run.status).toBe(0)
    for (const { source, dataset, message } of warnings)
      expect(run.stdout).toContain(`aviso: ${source}/${dataset}: ${message}`)
  })

  test('name a state that was never downloaded', async () => {
    const { audit } = await built({
      ...Object.fromEntries(['01', '02', '03'].map((month) => [stateFile('ac', month), admissions(1)])),
      ...Object.fromEntries(['01', '03'].map((month) => [stateFile('sp', month), admissions(1)])),
    })
    const { findings, warnings } = await audit()
    expect(findings).toEqual([])
    expect(warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/without a raw file in ano=2024\/mes=02 \(sp\)$/),
    ])
  })
})
