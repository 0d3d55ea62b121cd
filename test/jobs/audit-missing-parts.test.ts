// A whole that lacks a part fails the audit until the part is fetched or excepted.
import { execFile } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { auditLake, buildLake } from '../../dist/index.js'
import { exceptionIn, follow, procedures, site, stepsOf } from '../support/audited-lake.js'
import { ftpServer } from '../support/servers.js'
import { latin1, zipOf } from '../support/sources.js'
import { mirrorOf } from '../support/syncs.js'
import { put } from '../support/workspace.js'

const company = () => zipOf({ 'Y0.EMPRECSV': latin1('"00000001";"A";"2062";"49";"1,00";"01";""') })
const visits = (place) => `datasus/sia-pa/201805/sia-pa_201805-${place}.dbc`
const companies = (part) => `rfb-cnpj/empresas/empresas_${part}_2024-05.zip`

test.each([
  ['parts a and c', ['sp-a', 'sp-c'].map(visits), [visits('sp-b')], () => procedures(1)],
  ['a first part', [visits('sp_1')], [visits('sp-2')], () => procedures(1)],
  ['one part of ten', ['rfb-cnpj/2024-05/empresas/Empresas0.zip'], [...'123456789'].map(companies), company],
  ['a correction in place of its part', [...'012345789', '6-rf1'].map(companies), [companies(6)], company],
  [
    'a second round',
    ['tse/boletim-urna/bweb_2022-ac-2t.zip'],
    ['tse/boletim-urna/bweb_2022-ac-1t.zip'],
    () => zipOf({ 'bweb.csv': latin1('A;B', '1;2') }),
  ],
])('%s', async (_, present, missing, make) => {
  const made = site()
  for (const path of present) made.add({ [path]: await make() })
  const [{ errors, warnings }] = await made.build()
  expect([errors, warnings]).toMatchObject([0, [{ message: expect.stringContaining(missing[0].split('/').at(-1)) }]])
  const expected = missing.map((path) => ['sem_parquet', path])
  expect(await made.found({ inputDir: undefined })).toEqual(expected)
  const report = await made.audit()
  expect([report.findings.map(({ category, path }) => [category, path]), report.warnings]).toEqual([expected, []])

  const exceptions = put(made.root, 'exceptions.txt', exceptionIn(report.findings[0]))
  const excepted = made.command('-i', made.raw, '--no-readers', '--exceptions', exceptions)
  expect(excepted.stdout).toMatch(new RegExp(`: APROVADO.*excecao_conhecida=${missing.length}`, 's'))

  for (const path of missing) made.add({ [path]: await make() })
  await made.build()
  await made.expectApproved(present.length + missing.length)
})

const SIA = '/dissemin/publicos/SIASUS/200801_/Dados'

async function mirrorWith(parts, failing = new Set()) {
  const server = await ftpServer(Object.fromEntries(parts.map((name) => [`${SIA}/${name}.dbc`, procedures(2)])), {
    RETR: ({ argument, reply, proceed }) =>
      failing.has(/(\w+)\.dbc/.exec(argument)[1]) ? reply('451 Local error.') : proceed(),
  })
  const mirror = mirrorOf('datasus', server)
  return {
    ...mirror,
    server,
    view: join(mirror.root, 'view'),
    audit: (inputDir) => auditLake(mirror.lake, { inputDir, readers: false }),
    /** The server is in this process, so the shell cannot be waited for synchronously. */
    async fetch(finding) {
      const { script, env } = stepsOf(finding, { syncFlags: `--base-url ${server.url}` })
      await promisify(execFile)('sh', ['-c', script], { env })
    },
  }
}

test.each(['raw', 'view'])(
  'a part that never arrived is fetched by its repair, from an audit of the %s',
  async (input) => {
    const failing = new Set(['PASP1805b'])
    const mirror = await mirrorWith(['PASP1805a', 'PASP1805b', 'PASP1805c'], failing)
    await mirror.sync('sia-pa --years 2018', 3)
    mirror.build()
    const { findings } = await mirror.audit(mirror[input])
    expect(findings).toMatchObject([{ path: visits('sp-b'), message: expect.stringContaining('never arrived') }])
    expect(exceptionIn(findings[0])).toBe(visits('sp-b'))
    failing.clear()
    await mirror.fetch(findings[0])
    expect(await mirror.audit(mirror[input])).toMatchObject({ ok: true, counts: { rows: 6 } })
  },
)

test("a last part, which no name shows, is missed by the publisher's listing", async () => {
  const mirror = await mirrorWith(['PAAC1805', 'PASP1805a', 'PASP1805b'])
  await mirror.sync('sia-pa --years 2018')
  mirror.server.files[`${SIA}/PASP1805c.dbc`] = procedures(2)
  await mirror.sync('sia-pa --years 2018 --uf ac')
  await buildLake({ inputDir: mirror.raw, lakeDir: mirror.lake, allowSleep: true })
  const { findings } = await mirror.audit(mirror.raw)
  expect(findings).toMatchObject([{ category: 'sem_parquet', path: visits('sp-c') }])
  await mirror.fetch(findings[0])
  expect(await mirror.audit(mirror.raw)).toMatchObject({ ok: true, counts: { rows: 8 } })

  const listing = put(mirror.dir, '.lagoa/listings/sia-pa.json', '{')
  const [unreadable] = (await mirror.audit(mirror.raw)).findings
  expect(unreadable.repair).toContain(listing)
  follow(unreadable)
  expect(await mirror.audit(mirror.raw)).toMatchObject({ ok: true, counts: { rows: 8 } })
})

test('a part that the lake still holds is not missing, though its raw file is', async () => {
  const made = site()
  for (const part of 'abc') made.add({ [visits(`sp-${part}`)]: procedures(1) })
  await made.build()
  rmSync(join(made.raw, visits('sp-b')))
  expect((await made.found()).map(([category]) => category)).toEqual(['origem_sem_bruto'])
})
