import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
} from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { setProcessRun } from '../../lib/platform/run.js'
import { isNonData } from '../../lib/tables/formats/containers/junk.js'
import { unpack } from '../../lib/tables/formats/containers/unpack.js'
import { archived, flipped, piped, replaced, table, yazlZip } from '../support/archives.js'
import { testWith } from '../support/outside.js'
import { rar4, rar5 } from '../support/rar.js'
import { put, tempDir } from '../support/workspace.js'

const A = table(300, 'a')
const B = table(200, 'b')
const TWO = { 'a.csv': A, 'sub/b.csv': B }
const ONE = { 'raw.csv': A }
/** Several chunks long, in every reader. */
const LARGE = table(120_000)
const DAMAGE = /^(truncated-source|corrupt-source|unsupported-format)$/

afterEach(() => setProcessRun({}))

const digest = (bytes) => createHash('md5').update(bytes).digest('hex')
const digests = (files) => Object.entries(files).map(([path, content]) => [path, digest(content)])

/** The path and digest of each wanted member. Also checks that no scratch is left, whatever happens. */
async function contents(bytes, name = 'raw.csv.gz', wanted = (_path) => true) {
  const scratchDir = tempDir()
  setProcessRun({ scratchDir })
  const found = []
  try {
    for await (const member of unpack(put(tempDir(), name, bytes))) {
      if (!wanted(member.path)) continue
      const hash = createHash('md5')
      for await (const chunk of member.read()) hash.update(chunk)
      found.push([member.path, hash.digest('hex')])
    }
  } finally {
    expect(readdirSync(scratchDir)).toEqual([])
  }
  return found
}

const failure = (code, message) => ({ name: 'LagoaError', code, message: expect.stringMatching(message) })
const spread = (length, count) => Array.from({ length: count }, (_, at) => Math.floor(((at + 0.5) * length) / count))

/** Open files and child processes, where the system shows them. */
function held() {
  const children = `/proc/self/task/${process.pid}/children`
  if (!existsSync(children)) return undefined
  const archives = readdirSync('/proc/self/fd').filter((fd) =>
    linkTarget(`/proc/self/fd/${fd}`).includes('lagoa-test-'),
  )
  return { archives, children: readFileSync(children, 'utf8') }
}

function linkTarget(path) {
  try {
    return readlinkSync(path)
  } catch {
    return ''
  }
}

/** `make` packs `files`, or the one file's content if `single`. */
function formatTests({ format, needs = [], make, single = false, hasChecksum = true }) {
  const files = single ? ONE : TWO
  const check = testWith(...needs)

  check(`${format}: gives the members, whatever the file is called`, async () => {
    expect(await contents(await make(files), 'raw.csv')).toEqual(digests(files))
  })

  check(`${format}: never looks complete when it is cut`, async () => {
    const bytes = await make(files)
    // A tar is padded to whole records, and cutting that padding loses nothing.
    const end = hasChecksum ? bytes.length : bytes.findLastIndex((byte) => byte !== 0) + 1024
    for (const length of [...spread(end, 4), end - 8, end - 1])
      await expect(contents(bytes.subarray(0, length), 'cut'), `${length} of ${end}`).rejects.toMatchObject(
        failure('truncated-source', /cut.* is truncated: /),
      )
  })

  if (hasChecksum)
    check(`${format}: refuses a flipped bit`, async () => {
      const bytes = await make(files)
      for (const at of spread(bytes.length, 3))
        await expect(contents(flipped(bytes, at), 'flipped'), `byte ${at}`).rejects.toMatchObject(
          failure(expect.stringMatching(DAMAGE), /flipped/),
        )
    })

  check(`${format}: streams with rising progress and no scratch, and lets go when stopped early`, async () => {
    const path = put(tempDir(), 'raw.csv', await make({ 'raw.csv': LARGE }))
    const scratchDir = join(tempDir(), 'never-made')
    setProcessRun({ scratchDir })
    const shares = []
    const hash = createHash('md5')
    for await (const member of unpack(path, { onProgress: (share) => shares.push(share) })) {
      expect(member.packed).toBe(true)
      for await (const chunk of member.read()) hash.update(chunk)
    }
    expect(hash.digest('hex')).toBe(digest(LARGE))
    expect(shares).toEqual(shares.toSorted((a, b) => a - b))
    expect(shares.at(-1)).toBe(1)

    const before = held()
    for await (const member of unpack(path, { headsOnly: true })) {
      const { value } = await member.read()[Symbol.asyncIterator]().next()
      expect(value.subarray(0, 20)).toEqual(LARGE.subarray(0, 20))
      break
    }
    expect(held()).toEqual(before)
    expect(existsSync(scratchDir)).toBe(false)
  })
}

const byArchiver = (format, command) => ({
  format,
  needs: [command.split(' ')[0]],
  make: (files) => archived(command, files),
})
const byCompressor = (format, command) => ({
  format,
  needs: [command.split(' ')[0]],
  single: true,
  make: (files) => piped(command, files['raw.csv']),
})

describe('formats that Node decodes', () => {
  for (const format of [
    byArchiver('zip', 'zip'),
    byArchiver('stored zip', 'zip -0'),
    byArchiver('zip with data descriptors', 'zip -fd'),
    byArchiver('ZIP64 from zip', 'zip -fz'),
    { format: 'ZIP64 from yazl', make: (files) => yazlZip(files, { forceZip64Format: true }) },
    { format: 'gz', single: true, make: (files) => gzipSync(files['raw.csv']) },
    byArchiver('tar.gz', 'tar -czf'),
    { ...byArchiver('GNU tar', 'tar -cf'), hasChecksum: false },
    { ...byArchiver('pax tar', 'tar --format=pax -cf'), hasChecksum: false },
  ])
    formatTests(format)
})

describe.each(['installed', 'wasm'])('formats that 7-Zip decodes, %s', (engine) => {
  beforeEach(() => vi.stubEnv('LAGOA_7ZIP', engine === 'wasm' ? 'wasm' : (process.env.LAGOA_7ZIP ?? '')))
  afterEach(() => vi.unstubAllEnvs())

  for (const format of [
    byArchiver('solid 7z', '7zz a -t7z -mx1 -ms=on'),
    byArchiver('Deflate64 zip', '7zz a -tzip -mx1 -mm=Deflate64'),
    byCompressor('bz2', 'bzip2 -1'),
    byCompressor('xz', 'xz -0'),
    byCompressor('zst', 'zstd'),
    { format: 'stored RAR 4', make: rar4 },
  ])
    formatTests(format)

  testWith('7zz')('zip members in any method and under any name come in path order', async () => {
    const files = { '*.csv': B, '-so.csv': table(90), '@list': table(80), 'A.csv': B, 'a.csv': A, 'ação.csv': A }
    for (const method of ['Deflate64', 'BZip2', 'LZMA', 'PPMd'])
      expect(await contents(archived(`7zz a -spd -tzip -mm=${method}`, files))).toEqual(digests(files))
  })

  testWith('7zz')('a 7z gives empty files and odd names, and neither folders nor links', async () => {
    const dir = tempDir()
    mkdirSync(join(dir, 'folder'))
    symlinkSync('z.csv', join(dir, 'link'))
    const files = { empty: '', '*.csv': B, 'ação = 1.csv': A, 'z.csv': B }
    for (const [name, content] of Object.entries(files)) put(dir, name, content)
    const path = join(tempDir(), 'all.7z')
    execFileSync('7zz', ['a', '-snl', path, '.'], { cwd: dir })
    expect(await contents(readFileSync(path), `-it's "ç" [*?].7z`)).toEqual(digests(files))
  })

  testWith('7zz')('members can be passed over, in a solid 7z and in one that is not', async () => {
    const files = { 'a.csv': Buffer.alloc(24 << 20, A), 'b.csv': B, 'c.csv': A }
    for (const solid of ['on', 'off']) {
      const bytes = archived(`7zz a -t7z -mx1 -ms=${solid}`, files)
      expect(await contents(bytes, 'x', (path) => path !== 'a.csv')).toEqual(digests(files).slice(1))
    }
  })

  testWith('7zz')('a damaged member of a 7z fails its own read, by name', async () => {
    const bytes = archived('7zz a -t7z -mx0', TWO)
    for (const [name, content] of Object.entries(TWO))
      await expect(
        contents(flipped(bytes, bytes.indexOf(content) + 9), 'x', (path) => path === name),
      ).rejects.toMatchObject(failure('corrupt-source', `/${name} is corrupt`))
  })

  test('a compressed RAR 5 is read, and refused when cut or damaged', async () => {
    const files = { 'a.csv': A, 'sub/ação.csv': B }
    const bytes = rar5(files)
    expect(await contents(bytes, 'named.zip')).toEqual(digests(files))
    for (const length of [30, 3000, rar5({ 'a.csv': A }).length - 8, bytes.length - 8, bytes.length - 1])
      await expect(contents(bytes.subarray(0, length))).rejects.toMatchObject({ code: 'truncated-source' })
    await expect(contents(flipped(bytes, 3000))).rejects.toMatchObject(failure('corrupt-source', /\/a.csv/))
  })

  test('a RAR 5 member with a wrong BLAKE2 hash fails the file, even if the rest is not read', async () => {
    const bytes = rar5({ 'a.csv': A, 'manual.pdf': B }, { hashes: { 'a.csv': Buffer.alloc(32) } })
    await expect(contents(bytes, 'x', (path) => path === 'a.csv')).rejects.toMatchObject(
      failure('corrupt-source', /\/a.csv is corrupt: its checksum is wrong/),
    )
  })

  test('a RAR 4 cut between two members is truncated', async () => {
    const bytes = rar4(TWO).subarray(0, rar4({ 'a.csv': A }).length - 7)
    await expect(contents(bytes)).rejects.toMatchObject({ code: 'truncated-source' })
  })

  testWith('7zz')('encrypted archives are refused as such', async () => {
    const commands = ['-t7z', '-t7z -mhe', '-tzip', '-tzip -mem=AES256'].map((type) => `7zz a -psecret ${type}`)
    const rars = [rar4(TWO, { fileFlags: 0x04 }), rar4(TWO, { archiveFlags: 0x80 })]
    for (const bytes of [...commands.map((command) => archived(command, TWO)), ...rars])
      await expect(contents(bytes)).rejects.toMatchObject(failure('unsupported-format', /it is encrypted/))
  })

  testWith('7zz', 'zip')('volumes are refused as such', async () => {
    const dir = tempDir()
    put(dir, 'a.csv', table(10_000))
    execFileSync('7zz', ['a', '-v16k', 'x.7z', 'a.csv'], { cwd: dir })
    execFileSync('zip', ['-s', '64k', 'x.zip', 'a.csv'], { cwd: dir })
    put(dir, 'x4.rar', rar4(TWO, { archiveFlags: 1 }))
    put(dir, 'x5.rar', rar5(TWO, { archiveFlags: 1 }))
    for (const name of ['x.7z.001', 'x.z01', 'x.zip', 'x4.rar', 'x5.rar'])
      await expect(unpack(join(dir, name)).next(), name).rejects.toMatchObject(
        failure('unsupported-format', /multi-volume/),
      )
  })

  testWith(
    'bzip2',
    'xz',
    'zstd',
  )('joined streams are read whole, and a cut or stray tail is refused', async () => {
    for (const command of ['bzip2', 'xz', 'zstd']) {
      const [first, second] = [piped(command, A), piped(command, B)]
      expect(await contents(Buffer.concat([first, second]))).toEqual(digests({ 'raw.csv': Buffer.concat([A, B]) }))
      expect(await contents(piped(command, Buffer.alloc(0)))).toEqual(digests({ 'raw.csv': '' }))
      for (const tail of [second.subarray(0, 2), second.subarray(0, 40), flipped(second, 0)])
        await expect(contents(Buffer.concat([first, tail])), command).rejects.toMatchObject({
          code: expect.stringMatching(DAMAGE),
        })
    }
  })

  testWith(
    '7zz',
    'tar',
    'xz',
    'zstd',
  )('containers nest in any combination', async () => {
    const bytes = await yazlZip({
      'a.7z': archived('7zz a -t7z', { 'b.zip': archived('7zz a -tzip -mm=Deflate64', { 'c.csv': A }) }),
      'd/e.csv.gz': gzipSync(B),
      'f.tar.xz': piped('xz', archived('tar -cf', { 'g.rar': rar4({ 'h.csv': A }), 'i.csv.zst': piped('zstd', B) })),
      'j.txt': await yazlZip({ 'k.csv': A }),
    })
    expect(await contents(piped('zstd', bytes))).toEqual(
      digests({
        'a.7z/b.zip/c.csv': A,
        'd/e.csv': B,
        'f.tar.xz/g.rar/h.csv': A,
        'f.tar.xz/i.csv': B,
        'j.txt/k.csv': A,
      }),
    )
  })
})

describe('choosing 7-Zip', () => {
  afterEach(() => vi.unstubAllEnvs())

  /** Uses a script that runs the real 7zz after `prelude`. */
  function wrap7zz(prelude) {
    const path = put(tempDir(), 'my 7z', `#!/bin/sh\n${prelude}\nexec 7zz "$@"\n`)
    chmodSync(path, 0o755)
    vi.stubEnv('LAGOA_7ZIP', path)
  }

  testWith('7zz', 'sh')('a solid archive takes one run, whatever its number of members', async () => {
    const files = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`t${10 + n}.csv`, table(50, `${n}`)]))
    const log = join(tempDir(), 'log')
    wrap7zz(`echo $1 >> '${log}'`)
    expect(await contents(archived('7zz a -t7z', files))).toEqual(digests(files))
    expect(readFileSync(log, 'utf8')).toBe('i\nl\nx\n')
  })

  testWith(
    '7zz',
    'xz',
    'sh',
  )('a 7-Zip that is killed fails the member, and the file is not blamed', async () => {
    wrap7zz('if [ $1 = x ]; then 7zz "$@" | head -c 2000; kill -9 $$; fi')
    await expect(contents(piped('xz', A))).rejects.toMatchObject(failure('io', /SIGKILL/))
  })

  test('a LAGOA_7ZIP that does not run is reported', async () => {
    vi.stubEnv('LAGOA_7ZIP', join(tempDir(), 'absent'))
    await expect(contents(rar4(TWO))).rejects.toMatchObject(failure('missing-dependency', /LAGOA_7ZIP names .*absent/))
  })

  testWith('7zz')('with nothing on the PATH, WebAssembly does the work and lets the process end', () => {
    const path = put(tempDir(), 'x.7z', archived('7zz a -t7z', TWO))
    const program = `import { unpack } from '${new URL('../../lib/tables/formats/containers/unpack.js', import.meta.url)}'
      for await (const member of unpack(process.argv[1])) for await (const chunk of member.read()) process.stdout.write(chunk)`
    const printed = execFileSync(process.execPath, ['--input-type=module', '-e', program, path], {
      env: { PATH: tempDir() },
    })
    expect(printed).toEqual(Buffer.concat([A, B]))
  })
})

describe('plain files', () => {
  test('a file that is no container is its own member', async () => {
    const { value } = await unpack(put(tempDir(), 'dir/large.csv', 'a')).next()
    expect(value).toMatchObject({ path: 'large.csv', packed: false })
    for (const content of [
      '',
      LARGE,
      'PK;NOME\n1;a\n',
      'BZh9;UF\n1;SP\n',
      'Rar!;7z\n',
      `${'x'.repeat(257)}ustar  ${A}`,
    ])
      expect(await contents(content, 'a.csv')).toEqual(digests({ 'a.csv': content }))
    expect(await contents(A, 'table.zip')).toEqual(digests({ 'table.zip': A }))
  })

  test('a container damaged within its signature does not pass for plain', async () => {
    const zip = await yazlZip(TWO)
    for (const length of [0, 3])
      await expect(contents(zip.subarray(0, length), 'a.zip')).rejects.toMatchObject({ code: 'truncated-source' })
    await expect(contents(flipped(zip, 0), 'a.zip')).rejects.toMatchObject({ code: 'corrupt-source' })
    await expect(contents(flipped(gzipSync(A), 1), 'a.csv.GZ')).rejects.toMatchObject({ code: 'corrupt-source' })
  })

  test('a member that was passed cannot be read as if it were short', async () => {
    const members = unpack(put(tempDir(), 'x.zip', await yazlZip({ a: LARGE, b: B, c: B })))
    const begun = (await members.next()).value.read()
    await begun.next()
    const untouched = (await members.next()).value
    await members.return()
    await expect(begun.next()).rejects.toMatchObject({ code: 'internal' })
    await expect(untouched.read().next()).rejects.toMatchObject({ code: 'internal' })
  })
})

describe('zip', () => {
  test('members come in path order, with duplicates and empty files', async () => {
    const bytes = await yazlZip([
      ['z.csv', A],
      ['b/a.csv', B],
      ['b/a.csv', A],
      ['a.csv', ''],
    ])
    const expected = [
      ['a.csv', ''],
      ['b/a.csv', B],
      ['b/a.csv', A],
      ['z.csv', A],
    ]
    expect(await contents(bytes)).toEqual(expected.map(([path, content]) => [path, digest(content)]))
    expect(await contents(await yazlZip({}))).toEqual([])
  })

  testWith('zip')('names are read as UTF-8 or as the DOS code page, and may point anywhere', async () => {
    let bytes = archived('zip', { 'produ##o.csv': A, 'UTF-8 ##.csv': B, 'w#x.csv': A, '##/up.csv': B })
    for (const [from, to] of [
      ['produ##o', 'produ\x87\xc6o'],
      ['8 ##', '8 \xc3\xa7'],
      ['w#x', 'w\\x'],
      ['##/up', '../up'],
    ])
      bytes = replaced(bytes, from, to)
    expect(await contents(bytes)).toEqual(
      digests({ '../up.csv': B, 'UTF-8 ç.csv': B, 'produç╞o.csv': A, 'w/x.csv': A }),
    )
  })

  testWith('zip')('folders and links are left out', async () => {
    const dir = tempDir()
    symlinkSync('a.csv', join(dir, 'link'))
    put(dir, 'a.csv', A)
    mkdirSync(join(dir, 'folder'))
    execFileSync('zip', ['-ry', 'x.zip', '.'], { cwd: dir })
    expect(await contents(readFileSync(join(dir, 'x.zip')))).toEqual(digests({ 'a.csv': A }))
  })

  test('no flipped bit and no cut changes what a zip holds without an error', async () => {
    const files = { 'a.csv': table(3), 'b.csv': table(2, 'b') }
    const bytes = await yazlZip(files)
    const cuts = Array.from(bytes, (_, length) => bytes.subarray(0, length))
    const flips = [...bytes.keys()].flatMap((at) => [0, 1, 5].map((bit) => flipped(bytes, at, bit)))
    for (const damaged of [...cuts, ...flips]) {
      const outcome = await contents(damaged, 'x.zip').catch((error) => error.code)
      if (typeof outcome === 'string') expect(outcome).toMatch(DAMAGE)
      else expect(outcome).toEqual(digests(files))
    }
  })

  test('bytes after a zip are ignored, but a zip that ends in another is not taken for it', async () => {
    const zip = await yazlZip(TWO)
    expect(await contents(Buffer.concat([zip, Buffer.from('<html>\r\n')]))).toEqual(digests(TWO))
    const outer = await yazlZip({ 'a.zip': zip, 'b.csv': B }, { compress: false })
    await expect(contents(outer.subarray(0, outer.indexOf(zip) + zip.length))).rejects.toMatchObject({
      code: 'truncated-source',
    })
  })

  test('a member that is not read is not unpacked, so its damage harms no other', async () => {
    const bytes = flipped(await yazlZip({ 'a.csv': LARGE, 'b.csv': B }), 500_000)
    expect(await contents(bytes, 'x', (path) => path === 'b.csv')).toEqual(digests({ 'b.csv': B }))
    await expect(contents(bytes, 'x')).rejects.toMatchObject(failure('corrupt-source', /x\/a.csv is corrupt/))
  })

  test('damage in a nested zip names the whole path, read or not', async () => {
    const bytes = await yazlZip({ 'd/inner.zip': (await yazlZip(TWO)).subarray(0, 900) })
    await expect(contents(bytes, 'x', () => false)).rejects.toMatchObject(
      failure('truncated-source', /x\/d\/inner.zip is/),
    )
  })

  test('a nested zip too large for memory goes through scratch', async () => {
    const files = { 'a.csv': Buffer.alloc(20 << 20, A) }
    const bytes = await yazlZip({ 'in.zip': await yazlZip(files, { compress: false }) }, { compress: false })
    expect(await contents(bytes)).toEqual(digests({ 'in.zip/a.csv': files['a.csv'] }))
    await expect(contents(flipped(bytes, 18 << 20))).rejects.toMatchObject({ code: 'corrupt-source' })
  })

  test('workbooks are members, not containers', async () => {
    const xlsx = await yazlZip({ 'xl/workbook.xml': A, '_rels/.rels': '', '[Content_Types].xml': '' })
    const ods = await yazlZip({
      mimetype: 'application/vnd.oasis.opendocument.spreadsheet',
      'META-INF/manifest.xml': '',
    })
    expect(await contents(xlsx, 'a.xlsx')).toEqual(digests({ 'a.xlsx': xlsx }))
    expect(await contents(await yazlZip({ 'a.xlsx': xlsx, 'b.ods': ods }))).toEqual(
      digests({ 'a.xlsx': xlsx, 'b.ods': ods }),
    )
  })
})

describe('gz', () => {
  test('every member is read, and zeros may follow', async () => {
    const bytes = Buffer.concat([gzipSync(A), gzipSync(''), gzipSync(LARGE), gzipSync(B), Buffer.alloc(3 << 20)])
    expect(await contents(bytes, 'x@20260101.csv.GZ')).toEqual(
      digests({ 'x@20260101.csv': Buffer.concat([A, LARGE, B]) }),
    )
  })

  test('a member may end exactly where a read does', async () => {
    const stored = (length) => gzipSync(LARGE.subarray(0, length), { level: 0 })
    const length = 2 ** 18 - (stored(2 ** 18 - 40).length - (2 ** 18 - 40))
    expect(stored(length)).toHaveLength(2 ** 18)
    expect(await contents(Buffer.concat([stored(length), gzipSync(B)]))).toEqual(
      digests({ 'raw.csv': Buffer.concat([LARGE.subarray(0, length), B]) }),
    )
  })

  test('anything else after the end could be a lost member, and is refused', async () => {
    const afterZeros = (count) => Buffer.concat([Buffer.alloc(count), gzipSync(B)])
    for (const tail of [Buffer.from('<html>'), flipped(gzipSync(B), 0), afterZeros(1), afterZeros(3 << 20)])
      await expect(contents(Buffer.concat([gzipSync(A), tail]))).rejects.toMatchObject(
        failure('corrupt-source', /other bytes follow/),
      )
  })

  test('a slow reader holds the decompressor back', async () => {
    const path = put(tempDir(), 'x.gz', Buffer.concat(Array(128).fill(gzipSync(Buffer.alloc(4 << 20, 'a')))))
    for await (const member of unpack(path)) {
      const before = process.memoryUsage().arrayBuffers
      await member.read().next()
      await sleep(400)
      expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(32 << 20)
    }
  })
})

describe('tar', () => {
  testWith('tar')('long and accented names are kept, and links and folders left out', async () => {
    const files = { [`${'pasta '.repeat(20)}/ação.csv`]: A, empty: '', 'z.csv': B }
    for (const format of ['gnu', 'pax', 'ustar']) {
      const dir = tempDir()
      linkSync(put(dir, 'z.csv', B), join(dir, 'hard'))
      symlinkSync('z.csv', join(dir, 'soft'))
      mkdirSync(join(dir, 'folder'))
      for (const [name, content] of Object.entries(files)) put(dir, name, content)
      const bytes = execFileSync(
        'tar',
        [`--format=${format}`, '-cf', '-', 'folder', ...Object.keys(files), 'hard', 'soft'],
        { cwd: dir },
      )
      expect(await contents(bytes)).toEqual(digests(files))
    }
    expect(await contents(archived('tar --format=v7 -cf', TWO))).toEqual(digests(TWO))
  })

  testWith('tar')('a cut between two members and a damaged header are refused', async () => {
    const bytes = archived('tar -cf', TWO)
    const second = bytes.indexOf('sub/b.csv')
    await expect(contents(bytes.subarray(0, second))).rejects.toMatchObject({ code: 'truncated-source' })
    for (const at of [3, second + 3])
      await expect(contents(flipped(bytes, at))).rejects.toMatchObject({ code: 'corrupt-source' })
  })

  testWith('tar')('members can be passed over', async () => {
    const bytes = archived('tar -cf', { 'a.csv': LARGE, 'a.pdf': LARGE, 'b.csv': B, 'c.csv': LARGE })
    expect(await contents(bytes, 'x', (path) => path === 'b.csv')).toEqual(digests({ 'b.csv': B }))
  })

  testWith('tar')('the CRC of a tar.gz fails the read of its last member', async () => {
    const bytes = archived('tar -czf', { 'a.csv': LARGE })
    const members = unpack(put(tempDir(), 'x.tgz', flipped(bytes, bytes.length - 6)))
    const { value } = await members.next()
    await expect(buffer(value.read())).rejects.toMatchObject(failure('corrupt-source', /CRC/))
    await members.return()
  })
})

describe('limits', () => {
  test('containers nest 8 deep and no deeper', async () => {
    let bytes = A
    for (let depth = 0; depth < 8; depth++) bytes = gzipSync(bytes)
    expect(await contents(bytes)).toEqual(digests(ONE))
    await expect(contents(gzipSync(bytes))).rejects.toMatchObject(failure('limit-exceeded', /more than 8 deep/))
  })

  test('a zip that declares millions of members is refused at once', async () => {
    const bytes = await yazlZip(TWO, { forceZip64Format: true })
    bytes.writeUInt32LE(5_000_000, bytes.lastIndexOf('PK\x06\x06') + 32)
    await expect(contents(bytes)).rejects.toMatchObject(failure('limit-exceeded', /more than 1000000 members/))
  })

  test('a few kilobytes may not unpack to gigabytes', async () => {
    const bomb = gzipSync(Buffer.concat(Array(200).fill(gzipSync(Buffer.alloc(8 << 20, 'a')))))
    await expect(contents(bomb)).rejects.toMatchObject(failure('limit-exceeded', /more than 20000 times its size/))
  })
})

test.each([
  'md5_microdados.txt',
  'DADOS/MD5_ENEM_2023.TXT',
  'SHA256SUMS',
  'dados.csv.md5',
  'DADOS/~$dicionario.xlsx',
  '__MACOSX/dados/a.csv',
  'dados/._a.csv',
  '.DS_Store',
  'Thumbs.db',
  'LEIAME',
  'Leia-me.txt',
  'leiame_2022.csv',
  'README',
  'LICENÇA.txt',
  'licenc\u0327a',
  'in.zip/Manual.PDF',
  'a\\b.docx',
  'logo.png',
  'ENEM_2023_DOSVOX_DIA_1.txt',
])('%s is not data', (path) => expect(isNonData(path)).toBe(true))

test.each([
  'K3241.K03200Y0.D51213.EMPRECSV',
  'RAIS_VINC_PUB_SP.COMT',
  'F.K03200$W.SIMPLES.CSV.D51213',
  'sem_extensao',
  'a.xlsx',
  'licencas_ambientais.csv',
  'licenca_maternidade.txt',
  'md5_de_arquivos.csv',
  'LEIA-ME E DOCUMENTOS/tabela.csv',
  'leiame_e_dados.zip',
  'readmissoes.csv',
  'relatorio.pdf.csv',
])('%s is data', (path) => expect(isNonData(path)).toBe(false))
