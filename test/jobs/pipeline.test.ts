import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Ajv } from 'ajv'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { PipelineError } from '../../dist/index.js'
import { PIPELINE } from '../../lib/jobs/pipeline/pipeline-schema.js'
import { mistakesOf } from '../../lib/platform/validation.js'
import { project, WRITER } from '../support/pipelines.js'
import { lagoa, put, tempDir } from '../support/workspace.js'
import { duck } from '../support/writing.js'

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))
const EXAMPLE = inRepository('examples/vendas/pipeline.yaml')

test('the sales example previews, runs, passes the audit and is then skipped', async () => {
  const { dir, lakeDir, rows } = project()
  const run = (...flags) => lagoa(['run', EXAMPLE, '--lake', lakeDir, ...flags], { cwd: dir })
  expect(run('--dry-run')).toMatchObject({ status: 0, stdout: expect.stringContaining('Cliente Açucena') })
  expect(existsSync(lakeDir)).toBe(false)
  const [outcome] = JSON.parse(run('--json').stdout).datasets[0].outcomes
  expect(outcome).toMatchObject({ rows: { read: 10, written: 8, rejected: 2 }, failedValues: { valor: 1 } })
  expect((await rows('bronze/vendas'))[0]).toEqual([
    '1001',
    'Cliente Açucena',
    '1234.5600000000',
    '2025-01-13 09:15:00',
  ])
  const parquet = `'${lakeDir}/bronze/vendas/*.parquet'`
  expect(await duck(`SELECT sum(valor)::VARCHAR FROM ${parquet}`)).toEqual([['14514.7500000000']])
  expect(await duck(`SELECT column_name || ' ' || column_type FROM (DESCRIBE FROM ${parquet})`)).toEqual(
    ['pedido_id BIGINT', 'cliente_nome VARCHAR', 'valor DECIMAL(38,10)', 'data_pedido TIMESTAMP'].map((each) => [each]),
  )
  expect(run().stdout).toContain('converted=0 skipped=1')
  expect(lagoa(['lake', 'audit', '--lake', lakeDir, '--no-readers']).stdout).toContain('APROVADO')
})

test('the command exits 2 for a mistake and 1 for a failed gate, and neither leaves a dataset', () => {
  const { dir, lakeDir, put } = project()
  put('a.csv', 'id;v\n1;a\n1;b\n')
  const run = (action) => {
    const rules = `quality_gate:\n  rules:\n    - { rule: unique, columns: [id], action: ${action} }\n`
    put('p.yaml', `version: 1\nsource: { files: a.csv }\n${rules}${WRITER}`)
    return lagoa(['run', 'p.yaml', '--lake', lakeDir], { cwd: dir })
  }
  expect(run('fial')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/p\.yaml:5:46: .*\n {2}Did you mean fail/),
  })
  expect(run('fail')).toMatchObject({ status: 1, stderr: expect.stringContaining('line 3: 1 repeats line 2 of a.csv') })
  expect(existsSync(join(lakeDir, 'bronze'))).toBe(false)
})

describe('files', () => {
  test('are found from the pipeline, in any case, without companions or the lake', async () => {
    const { put, kinds, rows } = project()
    const names = ['in/a.csv', 'in/deep/B.CSV', 'in/old.csv', 'in/~$a.csv', 'in/.hidden.csv', 'c [1].txt']
    for (const [id, name] of names.entries()) put(name, `id;v\n${id};x\n`)
    put('lake/notes/stray.csv', 'id;v\n9;x\n')
    const source = `source: { files: ['**/*.csv', 'c [1].txt', in/a.csv], exclude: '**/old*' }`
    expect(await kinds(source)).toBe('converted,converted,converted')
    expect((await rows()).map(([id]) => id)).toEqual(['0', '1', '5'])
    await expect(kinds('source: { files: [in/a.csv, out/*.csv] }')).rejects.toMatchObject({
      code: 'not-found',
      message: expect.stringContaining('p.yaml:2:29: no file matches out/*.csv'),
    })
  })

  test('take read options, convert_type, a layer, partitions and a mode', async () => {
    const { put, run, rows, lakeDir } = project()
    put('a.csv', '1.234|007|03/04/2024|sp\n')
    put('b.csv', '2.000|008|05/04/2024|rj\n')
    const nodes = (file, mode) => `
source:
  files: ${file}
  read: { columns: [n, code, day, uf], separator: '|', decimal_mark: ',', date_order: mdy }
convert_type:
  columns: [{ name: n, target_type: INTEGER }, { name: day, target_type: DATE }]
lakehouse_writer: { layer: silver, dataset: t, partition_by: uf, mode: ${mode} }`
    await run(nodes('a.csv', 'update'))
    await run(nodes('b.csv', 'update'))
    expect(String(await rows('silver/t'))).toBe('1234,007,2024-03-04,sp,2000,008,2024-05-04,rj')
    await run(nodes('b.csv', 'replace'))
    expect([await rows('silver/t').then(String), existsSync(join(lakeDir, 'silver/t/uf=rj'))]).toEqual([
      '2000,008,2024-05-04,rj',
      true,
    ])
  })

  test('take a layout from beside the pipeline', async () => {
    const { put, run, rows } = project()
    put('a.txt', '01ab\n02cd\n')
    put('layout.json', '[{"name": "code", "start": 1, "width": 2}, {"name": "v", "start": 3, "width": 2}]')
    await run('source: { files: a.txt, read: { layout: layout.json } }')
    expect(String(await rows())).toBe('01,ab,02,cd')
  })

  test('take what schema infer prints, inline or as a file', async () => {
    const { put, kinds, rows } = project()
    const { stdout } = lagoa([
      'schema',
      'infer',
      put('a.csv', 'Valor (R$);Dia\n1,50;03/04/2024\nN/A;04/04/2024\n'),
      '--json',
    ])
    put('s.json', Buffer.from(`\uFEFF${stdout}`, 'utf16le'))
    expect(await kinds('source: { files: a.csv }\nschema_cast: { file: s.json }')).toBe('converted')
    const inline = JSON.stringify({ columns: JSON.parse(stdout).columns })
    expect(await kinds(`source: { files: a.csv }\nschema_cast: ${inline}`)).toBe('skipped')
    expect(String((await rows())[0])).toBe('1.50,2024-04-03')
  })

  test.each([
    ['schema_cast', (columns) => `schema_cast: { columns: ${columns} }`],
    ['convert_type', (columns) => `convert_type: { columns: ${columns} }`],
    ['a schema file', () => 'schema_cast: { file: s.json }'],
    ['--schema', ['--schema', 's.json']],
    ['--type', ['--type', 'valor=decimal(12,2)']],
  ])('take decimal(12,2) in %s', async (_, way) => {
    const { dir, lakeDir, put, run } = project()
    const columns = JSON.stringify([{ name: 'valor', target_type: 'decimal(12,2)', reasonMessage: { id: 'a.b' } }])
    put('a.csv', 'valor;v\n1,5;a\n')
    put('s.json', columns)
    if (Array.isArray(way)) lagoa(['ingest', 'a.csv', '--to', 'bronze/t', '--lake', lakeDir, ...way], { cwd: dir })
    else await run(`source: { files: a.csv }\n${way(columns)}`)
    expect(await duck(`SELECT typeof(valor), valor::VARCHAR FROM '${lakeDir}/bronze/t/*.parquet'`)).toEqual([
      ['DECIMAL(12,2)', '1.50'],
    ])
  })

  test('meet bounds and codes as they were typed', async () => {
    const { put, run, rows } = project()
    put('a.csv', 'code;n\n01;9007199254740993\n1;1\n01;9007199254740994\n')
    await run(`source: { files: a.csv }
schema_cast: { columns: [{ name: code, target_type: TEXT }, { name: n, target_type: BIGINT }] }
quality_gate:
  rules:
    - { rule: allowed, column: code, values: [01], action: reject }
    - { rule: range, column: n, max: 9007199254740993, action: reject }`)
    expect(await rows()).toEqual([['01', '9007199254740993']])
  })

  test('give a rejected row back, in its own spelling, when its key is freed', async () => {
    const { put, kinds, rows } = project()
    put('a.csv', 'id;day\n1;2024-01-31\n')
    put('b.csv', 'id;day\n1;25/12/2024\n2;26/12/2024\n')
    const nodes =
      "source: { files: '*.csv' }\nquality_gate: { rules: [{ rule: unique, columns: [id], action: reject }] }"
    expect([await kinds(nodes), await kinds(nodes)]).toEqual(['converted,converted', 'skipped,skipped'])
    put('a.csv', 'id;day\n3;2024-01-31\n')
    expect([await kinds(nodes), await kinds(nodes)]).toEqual(['converted,converted', 'skipped,skipped'])
    expect(String(await rows())).toBe('1,2024-12-25,2,2024-12-26,3,2024-01-31')
  })
})

describe('a query', () => {
  async function withBronze() {
    const here = project()
    const load = (content) => here.put('a.csv', content) && here.run('source: { files: a.csv }')
    await load('id;valor\n1;1,50\n2;2,25\n')
    const silver = (sql) => `source: { sql: ${JSON.stringify(sql)} }\nlakehouse_writer: { layer: silver, dataset: s }`
    return { ...here, load, query: (sql) => here.kinds(silver(sql)) }
  }

  test('reads the views, and is skipped until it or they change', async () => {
    const { load, query, rows } = await withBronze()
    const sql =
      'WITH v AS (FROM Bronze_T, range(1)) SELECT sum(nullif(valor, 0)) AS total, count(*) AS n FROM v; -- end'
    expect([await query(sql), await query(sql)]).toEqual(['converted', 'skipped'])
    await load('id;valor\n1;1,50\n')
    expect([await query(sql), await rows('silver/s')]).toEqual(['converted', [['1.50', '1']]])
    expect([await query(sql.replace('count(*)', '7')), await rows('silver/s')]).toEqual(['converted', [['1.50', '7']]])
  })

  test.each([
    'SELECT id, current_date AS day FROM bronze_t',
    'SELECT id FROM bronze_t WHERE random() < 2',
    'SELECT id, ago(INTERVAL 1 DAY) AS since FROM bronze_t',
    'FROM bronze_t USING SAMPLE 1',
    "FROM 'a.csv'",
    "FROM read_csv('a.csv')",
    'CREATE TABLE x AS FROM bronze_t; FROM x',
  ])('always runs %s', async (sql) => {
    const { query } = await withBronze()
    expect([await query(sql), await query(sql)]).toEqual(['converted', 'converted'])
  })

  test('is refused where it cannot be right', async () => {
    const { query, run } = await withBronze()
    await expect(query('FROM bronze_tt')).rejects.toThrow(/p\.yaml:2:16: .*bronze_tt\n {2}Did you mean bronze_t\?/)
    await expect(query('SELEC 1')).rejects.toThrow('p.yaml:2:16: The query has a syntax error')
    await expect(run('source: { sql: FROM bronze_t }')).rejects.toThrow('which it also writes')
  })
})

describe('a mistake has its line, column and hint', () => {
  const file = (nodes) => `version: 1\nsource:\n  files: a.csv\n${nodes}\n${WRITER}`
  const rule = (text) => file(`quality_gate:\n  rules:\n    - ${text}`)
  const cast = (text) =>
    file(`schema_cast:\n  columns:\n    - { name: id, target_type: BIGINT, nullable: false }\n    - ${text}`)
  test.each([
    ['', '1:1', 'Its keys are'],
    [`source: { files: a.csv }\n${WRITER}`, '1:1', 'version: 1'],
    ['version: 2\nnovelty: 1', '1:10', 'later release'],
    [`version: 1\nsource:\n  file: a.csv\n${WRITER}`, '3:3', 'Did you mean files?'],
    [`version: 1\nsource:\n  files: *.csv\n${WRITER}`, '3:10', 'single quotes'],
    [`\uFEFFversion: 1\r\nsource:\r\n\tfiles: a.csv\r\n`, '3:1', 'spaces'],
    [file('  url: http://127.0.0.1/a'), '4:3', 'Keep one'],
    [file('  files: b.csv'), '4:3', 'Keep one'],
    [file('  read: { headerRow: 2 }'), '4:11', 'Did you mean header_row'],
    [file('schema_cast: { file: none.json }'), '4:22', 'schema infer'],
    [cast('{ name: v, target_type: DECIMEL }'), '7:31', 'Did you mean DECIMAL?'],
    [cast('{ name: v, target_type: TEXT, nulable: true }'), '7:37', 'Did you mean nullable?'],
    [cast('{ name: v, target_typ: TEXT }'), '7:18', 'Did you mean target_type?'],
    [file('  read: []'), '4:3', 'Its keys are'],
    [cast('{ name: ID, target_type: TEXT }'), '7:7', 'another name'],
    [rule('{ rule: not_nul, column: id, action: fail }'), '6:15', 'Did you mean not_null?'],
    [rule('{ rule: cpf, column: id }'), '6:7', 'warn, reject, fail'],
    [rule('{ rule: pattern, column: v, pattern: "\\d+", action: fail }'), '6:45', 'single quotes'],
    [rule("{ rule: pattern, column: v, pattern: '[', action: fail }"), '6:44', 'JavaScript'],
    [rule('{ rule: range, column: id, min: 0.5, action: fail }'), '6:39', 'digits'],
    [
      cast('{ name: v, target_type: TEXT }\nquality_gate: { rules: [{ rule: cpf, column: idd, action: warn }] }'),
      '8:46',
      'Did you mean id?',
    ],
  ])('%#', async (text, place, hint) => {
    const { put, runText, lakeDir } = project()
    put('a.csv', 'id;v\n1;a\n')
    const error = await runText(text).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(PipelineError)
    expect(error.mistakes.map((each) => [`${each.line}:${each.column}`, each.hint])).toEqual([
      [place, expect.stringContaining(hint)],
    ])
    expect(existsSync(lakeDir)).toBe(false)
  })

  test.each([
    'source: postgres://ana:segredo@db/x',
    `source: postgres://ana:segredo${'x'.repeat(60)}@db/x`,
    'source: { url: [http://127.0.0.1/a], headers: "Authorization: Bearer segredo" }',
    'source: http://127.0.0.1/a?token=segredo',
  ])('that quotes no password of %s', async (source) => {
    const error = await project()
      .run(source)
      .catch((thrown) => thrown)
    expect(error.message).toContain('***')
    expect(JSON.stringify([error.message, error])).not.toContain('segredo')
  })

  test('all at once, and in the schema file too', async () => {
    const { put, run } = project()
    await expect(run('source: { files: [] }\nlakehouse_writer: { dataset: São, mode: append }')).rejects.toThrow(
      /^3 mistakes\n/,
    )
    await expect(run('source: { files: a.csv, exclud: x, raed: {} }')).rejects.toThrow(/^2 mistakes\n/)
    put('s.json', '{\n\t"columns": [\n\t\t{"name": "a", "target_type": "text"},\n\t\t{"name": "b"}\n\t]\n}')
    await expect(run('source: { files: a.csv }\nschema_cast: { file: s.json }')).rejects.toThrow('s.json:4:3: ')
  })
})

const BEYOND_JSON_SCHEMA = ['schema.same-name', 'schema.bad-digits', 'rule.min-over-max']

test('the published JSON Schema accepts what the validator accepts', () => {
  const schema = createRequire(import.meta.url)('lagoa/pipeline.schema.json')
  const accepts = new Ajv({ strictTypes: false }).compile(schema)
  const manual = readFileSync(inRepository('docs/pipelines.md'), 'utf8')
  const example = parse(readFileSync(EXAMPLE, 'utf8'))
  const { schema_cast: _, ...bare } = example
  const blocks = Array.from(manual.matchAll(/^```yaml\r?\n(.*?)^```/gms), ([, block]) => {
    const { lakehouse_writer, ...rest } = bare
    return { ...rest, ...(!block.includes('delta_writer') && { lakehouse_writer }), ...parse(block) }
  })
  const sound = [example, ...blocks]
  expect(sound.map((each) => [accepts(each), mistakesOf(PIPELINE, each)])).toEqual(sound.map(() => [true, []]))

  const placesIn = (node) =>
    typeof node === 'object' ? Object.keys(node).flatMap((key) => [[node, key], ...placesIn(node[key])]) : []
  const parts = sound.flatMap(placesIn).map(([node, key]) => [key, node[key]])
  const odd = fc.constantFrom(
    undefined,
    null,
    '',
    ' ',
    'São',
    -1,
    0,
    0.5,
    39,
    true,
    [],
    {},
    ['a'],
    [1],
    'Decimal(12, 2)',
  )
  const verdicts = new Set()
  const property = fc.property(
    fc.constantFrom(...sound),
    fc.nat(),
    fc.constantFrom(...parts),
    fc.option(odd, { nil: 'graft', freq: 2 }),
    (original, at, part, value) => {
      const copy = structuredClone(original)
      const places = placesIn(copy)
      const [node, key] = places[at % places.length]
      if (value !== 'graft') node[key] = value
      else node[Array.isArray(node) ? key : part[0]] = part[1]
      const changed = JSON.parse(JSON.stringify(copy))
      verdicts.add(accepts(changed))
      const mistakes = mistakesOf(PIPELINE, changed).filter(({ id }) => !BEYOND_JSON_SCHEMA.includes(id))
      expect(mistakes.length === 0).toBe(accepts(changed))
    },
  )
  fc.assert(property, { seed: 4, numRuns: 3000 })
  expect(verdicts.size).toBe(2)
})

test('a bound of 1.000 is refused, and one for times with a zone is local unless it has its own', () => {
  const dir = tempDir()
  put(dir, 'v.csv', 'valor;em\n500,00;2023-12-31T22:30:00-03:00\n20,00;2024-12-31T22:30:00-03:00\n')
  const options = { cwd: dir, env: { TZ: 'America/Sao_Paulo' } }
  const run = (rule) => {
    const rest = `quality_gate: { rules: [{ rule: range, ${rule}, action: reject }] }\nlakehouse_writer: { dataset: t }`
    put(dir, 'p.yaml', `version: 1\nsource: { files: v.csv }\n${rest}\n`)
    return lagoa(['run', 'p.yaml', '--lake', 'lake'], options)
  }
  const kept = () =>
    lagoa(['query', 'SELECT valor::int AS v FROM bronze_t', '--lake', 'lake', '--format', 'csv'], options).stdout
  expect(run('column: valor, min: 1.000')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Write 1000 or 1.0.'),
  })
  expect(run('column: valor, min: 1.250').stderr).toContain('Write 1250 or 1.25.')
  expect(run('column: valor, min: 1.125').stderr).toContain('Write 1125 or 1.1250.')
  run('column: em, min: 2024-01-01, max: 2024-12-31')
  expect(kept().split(/\s+/).slice(1, -1)).toEqual(['20'])
  run('column: em, max: "2024-12-31 23:00:00-02:00"')
  expect(kept().split(/\s+/).slice(1, -1)).toEqual(['500'])
})
