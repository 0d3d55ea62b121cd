import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { pack } from 'tar-stream'
import { expect, test } from 'vitest'
import { ZipFile } from 'yazl'
import { testWith } from '../support/outside.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

/** 16 MB of this text for each count, in a few kilobytes. */
const endless = (start, text, count) =>
  gzipSync(Buffer.concat([gzipSync(start), ...Array(count).fill(gzipSync(Buffer.alloc(1 << 24, text)))]))
const names = (count) => Array.from({ length: count }, (_, at) => `c${at}`)

test.each([
  ['a line without end', 'a.csv', () => endless('a;b\n1;', 'x', 200), /line of more than 16 MB/],
  ['a header without end', 'a.csv', () => endless('a', ';', 200), /more than 16 MB|columns/],
  ['too many columns', 'a.csv', () => `${names(500_000).join(';')}\n`, /20,?000/],
  ['a JSON value without end', 'a.json', () => endless('[{"a": "', 'x', 20), /64 MB/],
  ['JSON nested too deep', 'a.json', () => `[{"a":${'['.repeat(1e6)}`, /200/],
  [
    'too many JSON keys',
    'a.jsonl',
    () =>
      names(30_000)
        .map((name) => `{"${name}":1}\n`)
        .join(''),
    /20,?000/,
  ],
  [
    'containers nested too deep',
    'a.csv',
    () => names(9).reduce((bytes) => gzipSync(bytes), 'a;b\n1;2\n'),
    /more than 8 deep/,
  ],
  [
    'an archive that expands without end',
    'a.csv',
    () => endless('a;b\n', `1;${'x'.repeat(1021)}\n`, 400),
    /20000 times its size/,
  ],
])('%s is refused within 1 GB', (_, name, content, words) => {
  const dir = tempDir()
  const meter = put(
    dir,
    'meter.cjs',
    "process.on('exit', () => require('fs').writeFileSync(__filename + '.kB', String(process.resourceUsage().maxRSS)))",
  )
  const env = { NODE_OPTIONS: `${process.env.NODE_OPTIONS} --require ${JSON.stringify(meter)}` }
  const { status, stdout, stderr } = lagoa(['ingest', put(dir, name, content()), '--lake', join(dir, 'lake')], { env })
  expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(words)])
  expect(Number(readFileSync(`${meter}.kB`, 'utf8'))).toBeLessThan(1e6)
})

testWith('7zz')('no member of an archive leaves its folder, by name or by link', async () => {
  const dir = tempDir()
  const [secret, table] = [put(dir, 'outside/secret.csv', 'n;v\n9;secret\n'), 'n;v\n1;mine\n']
  const tar = pack()
  tar.entry({ name: 'link', type: 'symlink', linkname: join(dir, 'outside') })
  tar.entry({ name: 'soft.csv', type: 'symlink', linkname: secret })
  tar.entry({ name: 'hard.csv', type: 'link', linkname: secret })
  for (const name of ['link/a.csv', '../../outside/b.csv', join(dir, 'outside/c.csv')]) tar.entry({ name }, table)
  tar.finalize()
  const zip = new ZipFile()
  zip.addBuffer(Buffer.from(secret), 'soft.csv', { mode: 0o120777 })
  zip.addBuffer(Buffer.from(table), 'XX/XX/outside/d.csv')
  zip.end()
  put(dir, 'in/t.tar', await buffer(tar))
  put(
    dir,
    'in/z.zip',
    Buffer.from((await buffer(zip.outputStream)).toString('latin1').replaceAll('XX/XX', '../..'), 'latin1'),
  )
  const made = tempDir()
  put(made, 'e.csv', table)
  execFileSync('ln', ['-s', secret, join(made, 'soft.csv')])
  execFileSync('7zz', ['a', '-snl', join(dir, 'in/s.7z'), '.'], { cwd: made })
  execFileSync('7zz', ['rn', join(dir, 'in/s.7z'), 'e.csv', '../../outside/e.csv'])

  const before = filesUnder(dir)
  // Without a PATH, 7z files go to the WebAssembly build, which unpacks into scratch space.
  for (const env of [{}, { PATH: '' }]) {
    const flags = ['--to', 'bronze/t', '--replace', '--lake', join(dir, 'lake'), '--scratch', join(dir, 'scratch')]
    expect(
      lagoa(['ingest', ...before.filter((path) => path.startsWith('in/')), '--same-name', 'add', ...flags], {
        cwd: dir,
        env,
      }),
    ).toMatchObject({ status: 0 })
    expect(
      lagoa([
        'query',
        'SELECT v, count(*) AS n FROM bronze_t GROUP BY v',
        '--lake',
        join(dir, 'lake'),
        '--format',
        'csv',
      ]).stdout,
    ).toBe('v,n\nmine,5\n')
    expect(filesUnder(dir).filter((path) => !path.startsWith('lake/'))).toEqual(before)
  }
})
