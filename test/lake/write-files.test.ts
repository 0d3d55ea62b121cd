import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { auditLake, checkDataset, duckdbViewSql, LakeWriter, readRejects } from '../../dist/index.js'
import { testWith } from '../support/outside.js'
import { zipOf } from '../support/sources.js'
import { dataset, duck, numbered, sha256, writerProgram } from '../support/writing.js'

const problemsOf = async ({ dir }) => (await checkDataset(dir)).problems
const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))

describe('footers', () => {
  test('hold every key of the standard, and the account of rows and values', async () => {
    const contract = { id: 'sale', version: 3, nullTokens: ['NA'], fields: [{ name: 'qty', type: 'int32' }] }
    const lake = dataset({ partitionKeys: ['ano'], contract, converter: 'till 2.0' })
    const content = 'Qty;Item\n1;a\0b\nx;c\n\nNA;d\n1;2;3\n'
    const path = lake.raw('s_2024@20240315.csv', content)
    const manifest = { sha256: sha256(content), size_bytes: content.length, url: 'file:///s', producer: 'p' }
    lake.raw('s_2024@20240315.csv.manifest.json', JSON.stringify({ ...manifest, fetched_at: '2024-03-16T00:00:00Z' }))
    const result = await lake.writer.writeFile(path, { partition: { ano: 2024 } })

    const rows = { read: 5, written: 3, rejected: 1, dropped: { blank_line: 1 } }
    expect(result).toMatchObject({ outputs: ['ano=2024/s_2024.parquet'], rows, failedValues: { qty: 1 } })
    expect(lake.footer('ano=2024/s_2024.parquet')).toEqual({
      'quantilica.lake.layout_version': '1',
      'quantilica.source_id': 'shop',
      'quantilica.dataset_id': 'sales',
      'quantilica.file_key': 's_2024',
      'quantilica.converted_at': expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/),
      'quantilica.origin_file': 's_2024@20240315.csv',
      'quantilica.origin_sha256': manifest.sha256,
      'quantilica.origin_url': 'file:///s',
      'quantilica.fetched_at': '2024-03-16T00:00:00Z',
      'quantilica.producer': 'p',
      'quantilica.origin_outputs': '["ano=2024/s_2024"]',
      'quantilica.format_version': '1',
      'quantilica.spec_version': '1',
      'quantilica.converter': 'till 2.0',
      'quantilica.writer': `lagoa/${version}`,
      'quantilica.contract.id': 'sale',
      'quantilica.contract.version': '3',
      'quantilica.cast_nulls': '{"qty":1}',
      'lagoa.format_version': '1',
      'lagoa.origin_kind': 'raw',
      'lagoa.rows_read': '5',
      'lagoa.rows_written': '3',
      'lagoa.rows_rejected': '1',
      'lagoa.rows_dropped': '{"blank_line":1}',
      'lagoa.null_tokens': '{"qty":1}',
      'lagoa.nuls_removed': '{"item":1}',
      'lagoa.options_digest': expect.stringMatching(/^[0-9a-f]{16}$/),
      'lagoa.parts': '1',
      'lagoa.headers': '[[{"header":"Qty"},{"header":"Item"}]]',
      'lagoa.warnings': JSON.stringify(result.warnings),
    })
    expect(JSON.parse(readFileSync(join(lake.dir, '_dataset.json'), 'utf8'))).toEqual({
      ...{ source_id: 'shop', dataset_id: 'sales', alias: 'shop_sales', layout_version: 1 },
      ...{ partition_keys: ['ano'], partition_types: { ano: 'int' }, partition_source: 'file' },
      ...{ contract_id: 'sale', contract_version: 3, converter: 'till 2.0' },
    })
    expect(await problemsOf(lake)).toEqual([])
  })

  test('name no contract where there is none', async () => {
    const lake = dataset()
    await lake.writer.writeFile(lake.raw('a.csv', 'x;y\n1;2\n'))
    const footer = lake.footer('a.parquet')
    expect(Object.keys(footer).filter((key) => key.includes('contract'))).toEqual([])
    expect(footer['quantilica.cast_nulls']).toBe('{}')
  })

  test('rejects are kept, and go with the revision that had them', async () => {
    const lake = dataset()
    const rejects = async () => {
      const found = []
      for await (const { file, line, text } of readRejects(lake.dir)) found.push([file, line, text])
      return found
    }
    await lake.writer.writeFile(lake.raw('a.csv', 'x;y\n1;2\n1;2;3\n'))
    expect(await rejects()).toEqual([['a.csv', 3, '1;2;3']])
    await lake.writer.writeFile(lake.raw('a@20240101.csv', 'x;y\n1;2\n'))
    expect(await rejects()).toEqual([])
  })
})

describe('partitions', () => {
  const partitionTypes = { v: 'string', i: 'bigint', s: 'int16', f: 'float', d: 'date', b: 'bool' }
  const FOLDER = 'v=09/i=-1/s=0/f=1.5/d=2024-02-29/b=False'
  const NULLS = Object.keys(partitionTypes).map((key) => `${key}=__HIVE_DEFAULT_PARTITION__`)
  const typedRows = (lake) => duck(`${duckdbViewSql(lake.dir)} SELECT x, v, i, s, f, d, b FROM shop_sales ORDER BY x`)
  const ROWS = [
    ['1', '09', '-1', 0, 1.5, '2024-02-29', false],
    ['2', null, null, null, null, null, null],
  ]

  test('of the six types, and null, given for a file', async () => {
    const lake = dataset({ partitionTypes })
    const partition = { v: '09', i: -1, s: 0, f: 1.5, d: '2024-02-29', b: false }
    await lake.writer.writeFile(lake.raw('a.csv', 'x\n1\n'), { partition })
    await lake.writer.writeFile(lake.raw('b.csv', 'x\n2\n'), { partition: { v: '', i: null } })
    expect(lake.parquets()).toEqual([`${FOLDER}/a.parquet`, `${NULLS.join('/')}/b.parquet`])
    expect(await typedRows(lake)).toEqual(ROWS)
    expect(await problemsOf(lake)).toEqual([])
  })

  test.each([
    [
      'a file',
      (lake) => lake.writer.writeFile(lake.raw('a.csv', 'x;V;i;s;f;d;b\n1;09;-1;0;1,5;2024-02-29;N\n2;;;;;;\n')),
    ],
    [
      'a query',
      (lake) =>
        lake.writer.writeSql(
          `SELECT '1' x, '09' v, -1 i, 0::SMALLINT s, 1.5::DOUBLE f, DATE '2024-02-29' d, false b UNION ALL BY NAME SELECT '2' x`,
          { key: 'a' },
        ),
    ],
  ])('of the six types, and null, taken from the rows of %s', async (_, write) => {
    const lake = dataset({ partitionTypes, partitionSource: 'rows' })
    await write(lake)
    expect(lake.parquets()).toEqual([`${FOLDER}/a.parquet`, `${NULLS.join('/')}/a.parquet`])
    expect(await typedRows(lake)).toEqual(ROWS)
    expect(lake.schema()).toEqual(['x UTF8'])
  })

  test.each([
    ...['São Paulo', '.', '..', 'a/b', 'a=b'].map((v) => ({ v })),
    ...[{ i: 1.5 }, { s: 40000 }, { f: Number.NaN }, { d: '2023-02-29' }, { b: 'S' }, { other: 1 }],
  ])('refuse %j', async (partition) => {
    const lake = dataset({ partitionTypes })
    const refusal = lake.writer.writeFile(lake.raw('a.csv', 'x\n1\n'), { partition })
    await expect(refusal).rejects.toThrow(new RegExp(`\\b${Object.keys(partition)[0]}\\b`))
    expect(lake.parquets()).toEqual([])
  })

  test('a row whose value cannot name a folder fails its file', async () => {
    const lake = dataset({ partitionKeys: ['uf'], partitionSource: 'rows' })
    await expect(lake.writer.writeFile(lake.raw('a.csv', 'x;uf\n1;SP\n2;../x\n'))).rejects.toThrow(/a\.csv.*"\.\.\/x"/)
    expect([lake.parquets(), lake.staged()]).toEqual([[], []])
  })

  test('their columns are not stored, even if the contract lists them, and a differing value is told', async () => {
    const fields = [
      { name: 'ano', type: 'int32', required: true },
      { name: 'x', type: 'text' },
    ]
    const lake = dataset({ partitionKeys: ['ano', 'mes'], contract: { id: 'c', version: 1, fields } })
    const path = lake.raw('a.csv', 'ANO;Mês;x\n2024;1;a\n2023;01;b\n')
    const result = await lake.writer.writeFile(path, { partition: { ano: 2024, mes: '01' } })
    expect(lake.schema()).toEqual(['x UTF8'])
    expect(result).toMatchObject({ failedValues: { ano: 1 }, warnings: [{ kind: 'partition-mismatch' }] })
  })

  test('a revision that loses a year takes its Parquet away, and no other file', async () => {
    const lake = dataset({ partitionKeys: ['ano'], partitionSource: 'rows' })
    await lake.writer.writeFile(lake.raw('a@20240101.csv', 'ano;x\n2020;a\n2021;b\n'))
    await lake.writer.writeFile(lake.raw('ab.csv', 'ano;x\n2020;c\n'))
    await lake.writer.writeFile(lake.raw('a@20240202.csv', 'ano;x\n2022;d\n'))
    expect(await lake.rows('ano, x')).toEqual([
      ['2020', 'c'],
      ['2022', 'd'],
    ])
    const audit = await auditLake(lake.settings.lakeDir, { inputDir: join(lake.root, 'raw'), readers: false })
    expect(audit.findings).toEqual([])
  })

  test('a dataset is not written with other partitions than it has', async () => {
    const lake = dataset({ partitionKeys: ['ano'] })
    await lake.writer.writeFile(lake.raw('a.csv', 'x\n1\n'), { partition: { ano: 2024 } })
    const other = lake.another({ partitionKeys: ['uf'] }).writeFile(lake.raw('b.csv', 'x\n1\n'))
    await expect(other).rejects.toThrow('is partitioned by ano int, not by uf varchar')
    expect(lake.parquets()).toEqual(['ano=2024/a.parquet'])
  })
})

describe('parts', () => {
  const small = { maxPartBytes: 12_000 }

  test('split by size, in order, and orphans are purged as the file shrinks and grows', async () => {
    const lake = dataset(small)
    for (const [rows, parts] of [
      [900, 4],
      [400, 2],
      [10, 1],
      [400, 2],
    ]) {
      await lake.writer.writeFile(lake.raw('a.csv', numbered(rows)), { force: true })
      const names = Array.from({ length: parts }, (_, part) => (parts > 1 ? `a-00${part + 1}.parquet` : 'a.parquet'))
      expect(lake.parquets()).toEqual(names)
      const stored = await duck(`SELECT n::INT FROM '${lake.dir}/*.parquet'`)
      expect(stored.flat()).toEqual([...Array(rows).keys()])
    }
    expect(await problemsOf(lake)).toEqual([])
  })

  testWith('strace')('are staged under another ending, flushed, and renamed last to first in an open commit', () => {
    const lake = dataset(small)
    const log = join(lake.root, 'trace')
    const program = writerProgram(lake.settings, `await writer.writeFile('${lake.raw('a.csv', numbered(900))}')`)
    execFileSync('strace', ['-f', '-y', '-o', log, '-e', 'trace=fsync,flock,/^rename', process.execPath, ...program])
    const calls = readFileSync(log, 'utf8').split('\n')
    const renames = calls.flatMap((call, at) => {
      const [, from, to] = /rename.*?"(.*?)".*?"(.*?\.parquet)"/.exec(call) ?? []
      return from ? [{ at, from, to }] : []
    })
    expect(renames.map(({ to }) => to)).toEqual([4, 3, 2, 1].map((part) => join(lake.dir, `a-00${part}.parquet`)))
    for (const { at, from } of renames) {
      const before = calls.slice(0, at)
      expect(from.slice(lake.dir.length)).toMatch(/^\/\.tmp\/.+\.parquet\.tmp$/)
      expect(before.some((call) => call.includes('fsync(') && call.includes(from))).toBe(true)
      expect(before.findLast((call) => call.includes('flock('))).toMatch(/\.lock>, LOCK_EX/)
      expect(before.some((call) => /rename.*\/\.commit"/.test(call))).toBe(true)
    }
    expect(calls.slice(renames.at(-1).at + 1).find((call) => /fsync\(|rename/.test(call))).toContain(`<${lake.dir}>`)
  })

  test('the key a-001 is not part 1 of a', async () => {
    const lake = dataset(small)
    await lake.writer.writeFile(lake.raw('a-001.csv', numbered(1, 5000)))
    await lake.writer.writeFile(lake.raw('a.csv', numbered(1)))
    const before = lake.state()
    expect(Object.keys(before)).toEqual(['a-001.parquet', 'a.parquet'])
    await expect(lake.writer.writeFile(lake.raw('a.csv', numbered(400)))).rejects.toThrow('belongs to a-001.csv')
    expect(lake.state()).toEqual(before)

    await lake.writer.writeFile(lake.raw('b.csv', numbered(400)))
    await expect(lake.writer.writeFile(lake.raw('b-001.csv', numbered(1)))).rejects.toThrow('belongs to b.csv')
  })
})

describe('keys', () => {
  test('members are concatenated, or split under composite keys that never collide', async () => {
    const lake = dataset()
    const names = ['Parte 1.csv', 'SIDA_-1.csv', 'SIDA_1.csv', '数.csv', '据.csv']
    const path = lake.raw(
      'z@20240101.zip',
      await zipOf(Object.fromEntries(names.map((name, n) => [name, `x\n${n}\n`]))),
    )
    await lake.writer.writeFile(path, { splitMembers: true })
    expect(lake.parquets()).toEqual(
      ['z', 'z__2', 'z__parte_1', 'z__sida_1', 'z__sida_1_2'].map((key) => `${key}.parquet`),
    )
    expect((await lake.rows()).join()).toBe('0,1,2,3,4')
    expect((await lake.writer.writeFile(path, { splitMembers: true })).kind).toBe('skipped')

    await lake.writer.writeFile(path)
    expect([lake.parquets(), (await lake.rows()).join()]).toEqual([['z.parquet'], '0,1,2,3,4'])
  })

  test('a revision that loses a member takes its Parquet away', async () => {
    const lake = dataset()
    const write = async (name, members) =>
      lake.writer.writeFile(lake.raw(name, await zipOf(members)), { splitMembers: true })
    await write('z@20240101.zip', { 'a.csv': 'x\n1\n', 'b.csv': 'x\n2\n' })
    await write('z@20240202.zip', { 'a.csv': 'x\n3\n' })
    expect([lake.parquets(), await lake.rows()]).toEqual([['z__a.parquet'], [['3']]])
  })

  test('outputs of one raw file under chosen keys leave each other alone', async () => {
    const lake = dataset()
    const origin = lake.raw('a.csv', 'x\n1\n')
    const writes = [
      () => lake.writer.writeSql(`SELECT '2' x`, { origin, key: 'other' }),
      () => lake.writer.writeSql(`SELECT '3' x`, { origin, key: 'a__sheet' }),
      () => lake.writer.writeFile(origin),
    ]
    for (const write of writes) await write()
    for (const write of writes) expect((await write()).kind).toBe('skipped')
    expect((await lake.rows()).join()).toBe('1,2,3')
    expect(lake.footer('other.parquet')['lagoa.input_key']).toBe('other')
  })

  test.each(['', '../a', '.a', '_a', 'a.csv', 'a@20240101'])('%j is refused', async (key) => {
    const lake = dataset()
    await expect(lake.writer.writeFile(lake.raw('a.csv', 'x\n1\n'), { key })).rejects.toMatchObject({ code: 'usage' })
  })

  test.each([
    [{ sourceId: '..' }, 'cannot name a source'],
    [{ partitionKeys: ['Ano'] }, 'cannot be a partition key'],
    [{ maxPartBytes: 0 }, 'maxPartBytes'],
    [{ contract: { id: 'c', version: 1, fields: [{ name: 'x', type: 'money' }] } }, 'unknown type "money"'],
    [{ contract: { id: 'c', version: 1, fields: ['x', 'X'].map((name) => ({ name, type: 'text' })) } }, 'x twice'],
  ])('a writer refuses %j', (options, message) => {
    expect(() => new LakeWriter({ sourceId: 'a', datasetId: 'b', ...options })).toThrow(message)
  })
})
