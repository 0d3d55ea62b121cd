import { copyFileSync, readFileSync, rmSync, truncateSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { originMatches } from '../../dist/index.js'
import { eventually } from '../support/builds.js'
import { dataset, numbered, sha256 } from '../support/writing.js'

const kindOf = async (written) => (await written).kind
const contractOf = (version, ...fields) => ({ contract: { id: 'c', version, fields } })
const CONTENT = 'x;y\n1;2\n'

describe('freshness', () => {
  test('the content decides, not the name or the converter, and force overrides it', async () => {
    const lake = dataset()
    const path = lake.raw('a.csv', CONTENT)
    await lake.writer.writeFile(path)
    const before = lake.state()
    expect(await lake.writer.writeFile(path)).toEqual({ kind: 'skipped', file: path })
    const restamped = lake.raw('a@20240101.csv', CONTENT)
    expect(await kindOf(lake.another({ converter: 'other', alias: 'till' }).writeFile(restamped))).toBe('skipped')
    expect(lake.state()).toEqual(before)
    expect(JSON.parse(readFileSync(join(lake.dir, '_dataset.json'), 'utf8')).alias).toBe('till')
    expect(await kindOf(lake.writer.writeFile(path, { force: true }))).toBe('converted')
    expect(lake.state()).not.toEqual(before)
  })

  test('without a manifest, a change that keeps the size and the time is still seen', async () => {
    const lake = dataset()
    const write = (content) => {
      const path = lake.raw('a.csv', content)
      utimesSync(path, 1e9, 1e9)
      return path
    }
    const path = write(CONTENT)
    await lake.writer.writeFile(path)
    const isCached = async () =>
      (await kindOf(lake.writer.writeFile(path))) === 'skipped' &&
      readFileSync(join(lake.dir, '.digests'), { encoding: 'utf8', flag: 'a+' }).includes(sha256(CONTENT))
    await expect.poll(isCached, { timeout: 60_000 }).toBe(true)
    await lake.writer.writeFile(write('x;y\n3;4\n'))
    expect(await lake.rows()).toEqual([['3', '4']])
  })

  test.each([
    ['a contract version', contractOf(2, { name: 'x', type: 'int32' }), {}, 'converted'],
    ['no contract', { contract: undefined }, {}, 'converted'],
    ['a type', contractOf(1, { name: 'x', type: 'int64' }), {}, 'converted'],
    ['a null token', contractOf(1, { name: 'x', type: 'int32', nullTokens: ['1'] }), {}, 'converted'],
    ['a read option', {}, { read: { quoting: 'none' } }, 'converted'],
    ['the kind of origin', {}, { originKind: 'file' }, 'converted'],
    [
      'a field that the file lacks',
      contractOf(1, { name: 'x', type: 'int32' }, { name: 'z', type: 'date' }),
      {},
      'skipped',
    ],
    ['the size of parts', { maxPartBytes: 5000 }, {}, 'skipped'],
  ])('changing %s', async (_, settings, options, kind) => {
    const lake = dataset(contractOf(1, { name: 'x', type: 'int32' }))
    const path = lake.raw('a.csv', CONTENT)
    await lake.writer.writeFile(path)
    expect(await kindOf(lake.another(settings).writeFile(path, options))).toBe(kind)
    expect(await kindOf(lake.another(settings).writeFile(path, options))).toBe('skipped')
    expect(lake.schema().length).toBe(_.includes('lacks') ? 3 : 2)
  })

  test('the stored digest of options stays the same from release to release', async () => {
    const lake = dataset(contractOf(1, { name: 'x', type: 'int32' }))
    await lake.writer.writeFile(lake.raw('a.csv', CONTENT), { read: { separator: ';', quoting: 'line' } })
    expect(lake.footer('a.parquet')['lagoa.options_digest']).toMatchInlineSnapshot(`"8e876de706a44eda"`)
  })

  test.each([
    ['its first part is gone', (at) => rmSync(at('a-001.parquet'))],
    ['a middle part is gone', (at) => rmSync(at('a-002.parquet'))],
    ['its last part is gone', (at) => rmSync(at('a-004.parquet'))],
    ['a part is cut short', (at) => truncateSync(at('a-004.parquet'), 100)],
    ['it has a part too many', (at) => copyFileSync(at('a-001.parquet'), at('a-005.parquet'))],
    ['it has a stray part', (at) => copyFileSync(at('a-001.parquet'), at('a-009.parquet'))],
    ['it has an unsplit file too', (at) => copyFileSync(at('a-001.parquet'), at('a.parquet'))],
    ['a part is of another run', (at, earlier) => copyFileSync(earlier, at('a-002.parquet'))],
  ])('a set is converted again when %s', async (name, damage) => {
    const lake = dataset({ maxPartBytes: 12_000 })
    const [content, earlier] = [numbered(900), join(lake.root, 'earlier')]
    const path = lake.raw('a.csv', content)
    const at = (file) => join(lake.dir, file)
    await lake.writer.writeFile(path)
    if (name.includes('another run')) {
      copyFileSync(at('a-002.parquet'), earlier)
      await eventually(() => Date.now() > Date.parse(lake.footer('a-002.parquet')['quantilica.converted_at']) + 1000)
      await lake.writer.writeFile(path, { force: true })
    }
    const [parquets, rows] = [lake.parquets(), await lake.rows()]
    expect(originMatches(lake.dir, 'a', sha256(content))).toBe(true)
    damage(at, earlier)
    expect(originMatches(lake.dir, 'a', sha256(content))).toBe(false)
    expect(await kindOf(lake.writer.writeFile(path))).toBe('converted')
    expect([lake.parquets(), await lake.rows()]).toEqual([parquets, rows])
  })

  test('a file is converted again when one of its partitions is gone', async () => {
    const lake = dataset({ partitionKeys: ['ano'], partitionSource: 'rows' })
    const path = lake.raw('a.csv', 'ano;x\n2020;a\n2021;b\n')
    await lake.writer.writeFile(path)
    rmSync(join(lake.dir, 'ano=2021'), { recursive: true })
    await lake.writer.writeFile(path)
    expect((await lake.rows('x')).join()).toBe('a,b')
  })

  test('originMatches compares the key, the digest and the contract version', async () => {
    const lake = dataset(contractOf(2))
    await lake.writer.writeFile(lake.raw('a-001.csv', CONTENT))
    const digest = sha256(CONTENT)
    expect(originMatches(lake.dir, 'a-001', digest.toUpperCase(), 2)).toBe(true)
    const others = [
      ['a', digest, 2],
      ['a-001', sha256(''), 2],
      ['a-001', digest, 1],
      ['a-001', digest],
    ]
    for (const other of others) expect(originMatches(lake.dir, ...other)).toBe(false)
    expect(originMatches(join(lake.dir, 'absent'), 'a-001', digest, 2)).toBe(false)
  })
})

describe('manifests', () => {
  const described = (lake, content, original) => {
    const path = lake.raw('a.csv', content)
    lake.raw('a.csv.manifest.json', JSON.stringify({ sha256: sha256(original), size_bytes: original.length, url: 'u' }))
    return path
  }

  test.each([
    ['x;y\n9;9\n', CONTENT, 'corrupt-source'],
    [CONTENT, `${CONTENT}3;4\n`, 'truncated-source'],
  ])('a file that contradicts its own is refused', async (content, original, code) => {
    const lake = dataset()
    await expect(lake.writer.writeFile(described(lake, content, original))).rejects.toMatchObject({ code })
    expect([lake.parquets(), lake.staged()]).toEqual([[], []])
  })

  test('one that is older than its file, or unreadable, is not believed', async () => {
    const lake = dataset()
    const path = described(lake, 'x;y\n9;9\n', CONTENT)
    utimesSync(`${path}.manifest.json`, 1e9, 1e9)
    await lake.writer.writeFile(path)
    expect(lake.footer('a.parquet')['quantilica.origin_sha256']).toBe(sha256('x;y\n9;9\n'))
    expect(lake.footer('a.parquet')['quantilica.origin_url']).toBeUndefined()
    lake.raw('a.csv.manifest.json', '{')
    expect(await kindOf(lake.writer.writeFile(path))).toBe('skipped')
  })
})

describe('writeFiles', () => {
  test('reports each file in order, and one that fails stops no other and keeps its earlier rows', async () => {
    const lake = dataset({ partitionKeys: ['ano', 'uf'] })
    const options = { partition: { ano: 2024, uf: 'sp' } }
    const [fresh, good] = [lake.raw('fresh.csv', numbered(1)), lake.raw('good.csv', numbered(1, 1))]
    await lake.writer.writeFiles([fresh, lake.raw('cut.csv', numbered(1, 2))], options)
    const cut = lake.raw('cut@20240101.csv.gz', gzipSync(numbered(5000)).subarray(0, -9))
    const files = [cut, { path: fresh, partition: { uf: 'rj' } }, fresh, join(lake.root, 'absent.csv'), good]
    expect(await lake.writer.writeFiles(files, options)).toMatchObject([
      { kind: 'failed', file: cut, error: { code: 'truncated-source' } },
      { kind: 'converted', outputs: ['ano=2024/uf=rj/fresh.parquet'] },
      { kind: 'skipped', file: fresh },
      { kind: 'failed', error: { code: 'not-found' } },
      { kind: 'converted', file: good },
    ])
    expect((await lake.rows('n || uf')).join()).toBe('0rj,0sp,1sp,2sp')
    expect(lake.staged()).toEqual([])
  })

  test('two files with one key are both refused', async () => {
    const lake = dataset()
    const outcomes = await lake.writer.writeFiles([lake.raw('a.csv', CONTENT), lake.raw('old/a.txt', CONTENT)])
    expect(outcomes.map(({ error }) => error.code)).toEqual(['conflict', 'conflict'])
    expect(lake.parquets()).toEqual([])
  })
})
