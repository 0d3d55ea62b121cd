// The rules of the raw archive: names, versions, manifests, and the proof that nothing is missing.
import { existsSync, readFileSync, readlinkSync, rmSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { DataRepository, DownloadManifest, sourceStatus, syncSource } from '../../dist/index.js'
import { ftpServer, httpServer } from '../support/servers.js'
import { dbc } from '../support/sources.js'
import { MARCH, mirrorOf, sha256, start } from '../support/syncs.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

const PATH = '/balanca/bd/comexstat-bd/ncm/EXP_2023.csv'
const ONE = 'exp --years 2023'
const table = (value) => `CO_ANO;VL_FOB\n2023;${value}\n`
const SEEN = /^exp\/exp_2023@20\d{6}T\d{6}\.csv$/

async function comex(file) {
  const server = await httpServer({ [PATH]: file })
  const mirror = mirrorOf('comex', server)
  const publish = (next) => {
    server.files[PATH] = next
    return mirror.sync(ONE)
  }
  const valueInLake = () => {
    mirror.build()
    return mirror.query('select vl_fob::int as v from comex_exp').map(({ v }) => v)
  }
  return { server, mirror, publish, valueInLake }
}

test('a manifest is version 2, with sorted keys, explicit nulls and its five groups', async () => {
  const { server, mirror } = await comex({
    body: table(1),
    modified: MARCH,
    etag: '"a"',
    headers: { 'content-type': 'text/csv' },
  })
  await mirror.sync(ONE)
  const name = 'exp/exp_2023@20240315.csv'
  const manifest = mirror.manifest(name)
  expect(manifest).toEqual({
    dataset_id: 'exp',
    execution: { data_license: null, duration_ms: expect.any(Number), environment: expect.any(String), retry_count: 0 },
    fetched_at: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/),
    fingerprint: {
      column_count: null,
      content_type: 'text/csv',
      geographic_extent: null,
      row_count: null,
      schema_hash: null,
      temporal_extent: ['2023', '2023'],
    },
    lineage: { derived_from: [], pipeline_id: null },
    manifest_version: 2,
    metadata: { stamp_source: 'server' },
    path: join(mirror.dir, name),
    producer: 'lagoa',
    producer_version: expect.any(String),
    quality: { diff_from_previous: null, null_ratio: null, validation_status: 'passed' },
    resource_id: null,
    sha256: sha256(table(1)),
    size_bytes: table(1).length,
    source_id: 'comex',
    source_meta: {
      etag: '"a"',
      expected_cadence: 'yearly',
      last_modified: 'Fri, 15 Mar 2024 12:00:00 GMT',
      published_at: '2024-03-15T12:00:00Z',
    },
    url: server.url + PATH,
  })
  for (const group of [manifest, manifest.source_meta]) expect(Object.keys(group)).toEqual(Object.keys(group).sort())
  expect(DownloadManifest.read(join(mirror.dir, name)).toJSON()).toEqual(manifest)
})

test('versions stand side by side, and what the publisher has now is the current one', async () => {
  const { mirror, publish, valueInLake } = await comex({ body: table(1), modified: MARCH })
  await mirror.sync(ONE)
  await mirror.expectNothingNew(ONE)
  // A new date on the same bytes costs one transfer, and no copy.
  expect((await publish({ body: table(1), modified: new Date('2024-03-20') })).counts.unchanged).toBe(1)
  await mirror.expectNothingNew(ONE)
  await publish({ body: table(2), modified: new Date('2024-04-01T08:00Z') })
  // Later on the same day, so that its name is taken.
  const [again] = (await publish({ body: table(3), modified: new Date('2024-04-01T18:00Z') })).files
  expect(again.path).toMatch(SEEN)
  expect(mirror.manifest(again.path).metadata.stamp_source).toBe('time_seen')
  await mirror.expectNothingNew(ONE)
  // Its date is after the last version's, and before the time at which that was seen.
  await publish({ body: table(4), modified: new Date('2024-05-01') })
  expect(valueInLake()).toEqual([4])
  await publish({ body: table(1), modified: MARCH })
  expect(valueInLake()).toEqual([1])
  expect(mirror.files().map((path) => String(mirror.read(path)))).toEqual([1, 2, 3, 4, 1].map(table))
})

test('an older copy on a mirror is kept, and becomes current only by --force', async () => {
  const { mirror, publish, valueInLake } = await comex({ body: table(2), modified: MARCH })
  await mirror.sync(ONE)
  expect((await publish({ body: table(1), modified: new Date('2024-01-01') })).warnings).toEqual([
    expect.stringMatching(/older than.*--force/),
  ])
  await mirror.expectNothingNew(ONE)
  expect(valueInLake()).toEqual([2])
  await mirror.sync(`${ONE} --force`)
  expect(valueInLake()).toEqual([1])
  expect((await mirror.sync(`${ONE} --force`)).counts).toMatchObject({ downloaded: 0, unchanged: 1 })
})

test('without a date the first copy has no stamp, and only other content is stored again', async () => {
  const { mirror, publish, valueInLake } = await comex(table(1))
  await mirror.sync(ONE)
  await mirror.sync(ONE)
  expect(mirror.files()).toEqual(['exp/exp_2023.csv'])
  await publish({ body: table(2), etag: '"b"' })
  await mirror.expectNothingNew(ONE)
  expect(mirror.files()).toEqual(['exp/exp_2023.csv', expect.stringMatching(SEEN)])
  expect(valueInLake()).toEqual([2])
})

test("another tool's copy is not fetched again, and a copy that was lost or damaged is", async () => {
  const { server, mirror } = await comex({ body: table(1), modified: MARCH })
  const path = put(mirror.dir, 'exp/exp_2023@20240315.csv', table(1))
  expect((await mirror.sync(ONE)).counts.unchanged).toBe(1)
  expect(server.requests.map(({ method }) => method)).toEqual(['HEAD'])
  rmSync(path)
  expect((await mirror.sync(ONE)).files).toMatchObject([{ outcome: 'downloaded', path: 'exp/exp_2023@20240315.csv' }])
  truncateSync(path, 5)
  expect((await mirror.sync(ONE)).files).toMatchObject([{ outcome: 'downloaded', path: expect.stringMatching(SEEN) }])
  expect(readFileSync(path)).toHaveLength(5)
})

test('a dry run gives the files and the bytes, and writes nothing', async () => {
  const { server, mirror } = await comex({ body: table(1), modified: MARCH })
  const { status, stdout } = await mirror.begin(`${ONE} --dry-run`).done
  expect([status, existsSync(mirror.raw)]).toEqual([0, false])
  expect(stdout).toMatch(/exp\/exp_2023.csv {2}21 bytes\n {2}to_download=1 \(21 B\)/)
  expect(server.requests.map(({ method }) => method)).toEqual(['HEAD'])
})

test('two syncs at once store one copy', async () => {
  const { mirror } = await comex({ body: table(1), modified: MARCH })
  const reports = await Promise.all([mirror.sync(ONE), mirror.sync(ONE)])
  expect(reports.map(({ files }) => files[0].outcome).sort()).toEqual(['downloaded', 'unchanged'])
  expect(mirror.files()).toHaveLength(1)
})

test.each([
  ['datasus sync sih-dr', 1, /no dataset named sih-dr[\s\S]*Did you mean sih-/],
  ['datasus sync --years 23', 2, /2019-2021,2023/],
  ['datasus sync --months 13', 2, /1-3,12/],
  ['datasus sync --uf sp,rh', 2, /rh is not a state/],
  ['datasus sync --base-url mirror.example', 2, /must start with http/],
  ['datasus sync --header nonsense', 2, /Name: value/],
  ['datasus sync --ca-file absent.pem', 2, /absent.pem cannot be read/],
  ['sidra sync', 2, /number of any SIDRA table/],
  ['datasos list', 2, /Did you mean datasus/],
])('%s is refused', (args, status, message) => {
  const dir = tempDir()
  const run = lagoa([...args.split(' '), ...(args.includes('sync') ? ['-o', join(dir, 'raw')] : [])], { cwd: dir })
  expect([run.status, existsSync(join(dir, 'raw'))]).toEqual([status, false])
  expect(run.stderr).toMatch(message)
})

test('sources and their datasets are listed, each with its coverage and a description', () => {
  const { sources } = JSON.parse(lagoa(['sources', '--json']).stdout)
  expect(sources).toHaveLength(15)
  const usual = {}
  for (const { id } of sources) {
    const { datasets } = JSON.parse(lagoa([id, 'list', '--json']).stdout)
    expect(datasets.filter(({ coverage, description }) => !coverage || !description)).toEqual([])
    usual[id] = datasets.filter(({ onRequest }) => !onRequest).length
  }
  expect(usual).toEqual({
    ...{ anac: 25, anp: 21, 'bcb-sgs': 0, comex: 10, cvm: 31, datasus: 114, ibge: 4, inep: 3, inmet: 1, pdet: 7 },
    ...{ 'rfb-cnpj': 10, rtn: 1, sidra: 0, 'tesouro-direto': 8, tse: 4 },
  })
  expect(lagoa(['datasus', 'list']).stdout).toMatch(/sim-do-cid10 +1996 on, yearly by state +Deaths/)
})

const SIA = '/dissemin/publicos/SIASUS/200801_/Dados'
const visits = (count) => dbc('PA_QTDAPR:N7', ...Array.from({ length: count }, (_, at) => [String(at)]))

test('a state or a part that never came shows in status and in the audit, until it is fetched or excepted', async () => {
  const names = ['PAAC1805', 'PARJ1805', 'PASP1805a', 'PASP1805b', 'PASP1805c', 'PAAC1806']
  const failing = new Set(['PARJ1805', 'PASP1805b'])
  const server = await ftpServer(Object.fromEntries(names.map((name) => [`${SIA}/${name}.dbc`, visits(2)])), {
    RETR: ({ argument, reply, proceed }) =>
      failing.has(/(\w+)\.dbc/.exec(argument)[1]) ? reply('451 Local error.') : proceed(),
  })
  const mirror = mirrorOf('datasus', server)
  const { status, stdout } = await mirror.begin('sia-pa --years 2018 --months 5').done
  expect(status).toBe(3)
  expect(stdout).toMatch(/failed: sia-pa\/201805\/sia-pa_201805-rj.dbc \(2018-05 rj\): .*451/)
  expect(stdout).toMatch(/failed: .* \(2018-05 sp #b\)/)
  expect(mirror.status()).toMatch(/ +ac rj sp\n +2018-05 {3}\+ {2}! {2}!\n +2018-06 {3}\.\n/)

  // Asking for something else does not close the gaps.
  await mirror.sync('sia-pa --years 2018 --uf ac')
  mirror.build()
  const gaps = (...flags) => mirror.audit(...flags).findings.map(({ category, path }) => `${category} ${path}`)
  const [state, part] = ['rj', 'sp-b'].map((place) => `datasus/sia-pa/201805/sia-pa_201805-${place}.dbc`)
  expect(gaps()).toEqual([`sem_parquet ${state}`, `sem_parquet ${part}`])
  expect(mirror.audit().findings[0].repair).toMatch(
    /run: lagoa datasus sync sia-pa --years 2018 --months 5 --uf rj -o /,
  )

  failing.delete('PASP1805b')
  await mirror.sync('sia-pa --years 2018 --uf sp')
  mirror.build()
  const exceptions = ['--exceptions', put(mirror.root, 'exceptions.txt', `${state}\n`)]
  expect([gaps(), gaps(...exceptions)]).toEqual([[`sem_parquet ${state}`], []])
  expect(mirror.status(...exceptions)).toMatch(/2018-05 {3}# {2}x {2}#\n +2018-06 {3}#\n/)

  // One is republished and not asked for; another is downloaded again and not converted.
  for (const name of ['PAAC1805', 'PAAC1806']) server.files[`${SIA}/${name}.dbc`] = { body: visits(3), modified: MARCH }
  await mirror.sync('sia-pa --years 2018 --months 6')
  const { datasets } = await sourceStatus('datasus', { inputDir: mirror.dir, lakeDir: mirror.lake })
  expect(datasets[0].files.filter(({ state }) => state === 'out-of-date').map(({ reason }) => reason)).toEqual([
    'the publisher has a later version',
    expect.stringContaining('the lake has an earlier version'),
  ])
})

test('one command goes from nothing to a table, for the states and years that were asked', async () => {
  const folder = '/dissemin/publicos/SIM/CID10/DORES'
  const deaths = dbc('CAUSABAS:C4', ['J189'], ['I500'])
  const names = ['SP', 'RJ', 'MG', 'BR'].flatMap((uf) =>
    [2018, 2019, 2020].map((year) => `${folder}/DO${uf}${year}.dbc`),
  )
  const server = await ftpServer(Object.fromEntries(names.map((name) => [name, deaths])))
  const mirror = mirrorOf('datasus', server)
  const args = `datasus pipeline sim-do-cid10 --uf sp,rj --years 2019-2021 --allow-sleep -i ${mirror.dir} -o ${mirror.lake} --base-url ${server.url}`
  const first = await start(args.split(' ')).done
  expect(first.status, first.stdout + first.stderr).toBe(0)
  expect(first.stdout).toMatch(/downloaded=4[\s\S]*no file for 2021[\s\S]*converted=4[\s\S]*from datasus_sim_do_cid10/)
  expect(mirror.query('select uf, count(*)::int as n from datasus_sim_do_cid10 group by uf order by uf')).toEqual([
    { uf: 'rj', n: 4 },
    { uf: 'sp', n: 4 },
  ])
  const again = JSON.parse((await start([...args.split(' '), '--json']).done).stdout)
  expect(again).toMatchObject({ ok: true, sync: { counts: { unchanged: 4 } }, convert: { converted: 0, skipped: 4 } })
})

test('the library syncs, places files and writes manifests', async () => {
  const server = await httpServer({ [PATH]: { body: table(1), modified: MARCH } })
  const outputDir = tempDir()
  const events = []
  const report = await syncSource('comex', {
    outputDir,
    datasets: ['exp'],
    years: [2023],
    baseUrl: server.url,
    onEvent: ({ kind }) => events.push(kind),
  })
  expect(report).toMatchObject({ ok: true, bytes: 21 })
  expect(events).toEqual(expect.arrayContaining(['listing', 'checking', 'file']))
  expect(await new DataRepository(outputDir).currentFiles('exp')).toMatchObject([{ name: 'exp_2023@20240315.csv' }])

  const byYear = new DataRepository(outputDir, { subdirByYear: true })
  expect(byYear.filePath('rais', 'rais_2023-sp@20240101.7z')).toBe(
    join(outputDir, 'rais/2023/rais_2023-sp@20240101.7z'),
  )
  expect(() => byYear.filePath('rais', '../../x.7z', 2023)).toThrow(/outside/)
  const path = put(outputDir, 'x/a.csv', 'a;b\n')
  await (
    await DownloadManifest.fromFile(path, { source_id: 's', dataset_id: 'x', url: 'ftp://ana:senha@host/a.csv' })
  ).write(path)
  expect(DownloadManifest.read(path).fields).toMatchObject({
    url: 'ftp://host/a.csv',
    sha256: sha256('a;b\n'),
    quality: null,
  })
})

test('a name that holds a link to an absent disk, or an unreadable manifest, is taken', async () => {
  const { mirror, publish } = await comex({ body: table(1), modified: MARCH })
  const note = put(mirror.dir, 'exp/exp_2023@20240315.csv.manifest.json', 'not JSON')
  expect((await mirror.sync(ONE)).files[0].path).toMatch(SEEN)
  const link = join(mirror.dir, 'exp/exp_2023@20990101.csv')
  symlinkSync(join(mirror.root, 'absent/x.csv'), link)
  expect((await publish({ body: table(22), modified: new Date('2099-01-01') })).files[0].path).toMatch(SEEN)
  expect([readFileSync(note, 'utf8'), readlinkSync(link)]).toEqual(['not JSON', join(mirror.root, 'absent/x.csv')])
})

test('a manifest follows its file, and the record of an absent file is not overwritten', async () => {
  const [dir, ids] = [tempDir(), { source_id: 's', dataset_id: 'x', url: 'generated:x' }]
  const path = join(dir, 'a.csv')
  for (const content of ['one', 'other'])
    await (await DownloadManifest.fromFile(put(dir, 'a.csv', content), ids)).write(path)
  rmSync(path)
  const third = new DownloadManifest({ ...ids, sha256: sha256('third'), size_bytes: 5 })
  await expect(third.write(path)).rejects.toMatchObject({ code: 'conflict' })
  expect(DownloadManifest.read(path).fields.sha256).toBe(sha256('other'))
})
