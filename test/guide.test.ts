// Follows docs/guia.md as a reader would: saves its files, runs its commands, and looks for the output that it shows.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { caged } from './support/economy.js'
import { englishIn } from './support/english.js'
import { deaths, MUNICIPALITIES, population } from './support/health.js'
import { ftpServer } from './support/servers.js'
import { zipOf } from './support/sources.js'
import { cliPath, put, tempDir } from './support/workspace.js'

const guide = readFileSync(new URL('../docs/guia.md', import.meta.url), 'utf8').replaceAll('\r\n', '\n')

const OUTLINE = {
  type: 'Polygon',
  coordinates: [
    [
      [-68, -10],
      [-67, -10],
      [-67, -9],
      [-68, -10],
    ],
  ],
}
const RIO_BRANCO = { type: 'Feature', properties: { codarea: '1200401' }, geometry: OUTLINE }

test("the guide's commands run, print what it shows, and speak Portuguese", async () => {
  const cwd = tempDir()
  const server = await ftpServer({
    '/dissemin/publicos/SIM/CID10/DORES/DOAC2022.dbc': deaths('05032022 487 1 120040 I219'),
    '/dissemin/publicos/SIM/CID10/TAB/OBITOS_CID10_TAB.ZIP': await zipOf({
      'CID10_09.CNV': `1 4 L\r\n      1  ${'I21.9 Infarto'.padEnd(51)}I219\r\n`,
    }),
    '/dissemin/publicos/IBGE/POPSVS/POPSBR22.zip': await population(2022, { 1200401: 10 }),
    '/pdet/microdados/NOVO CAGED/2024/202401/CAGEDMOV202401.zip': await caged(
      'mov',
      202401,
      '202401 120040 1 1 2000,00 0',
    )['CAGEDMOV202401.zip'],
    '/api/v3/malhas/paises/BR': Buffer.from(JSON.stringify({ type: 'FeatureCollection', features: [RIO_BRANCO] })),
    '/api/v1/localidades/municipios': Buffer.from(MUNICIPALITIES),
  })
  async function run(line) {
    const [program, ...args] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''))
    expect(program).toBe('lagoa')
    if (args[1] === 'pipeline' || args[0] === 'update') args.push('--base-url', server.url)
    const child = spawn(process.execPath, [cliPath, ...args], { cwd, env: { ...process.env, LAGOA_LANG: 'pt' } })
    const [[status], stdout, stderr] = await Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)])
    expect(status, `${line}\n${stdout}${stderr}`).toBe(0)
    if (args[0] === 'indicator' && !line.includes('saldo'))
      expect(stdout).toMatch(/^Rio Branco +1200401 +1 +1\.620 +0,77 /m)
    if (args[0] === 'cite' && !line.includes('saldo'))
      expect(stdout).toMatch(/^BRASIL\. .*sim-do-cid10_2022-ac.*pops_2022-br/ms)
    // The doctor's checks have the same names in both languages.
    const said = (stdout + stderr).replace(/^[✓!] raw /m, '')
    if (!['query', 'cite'].includes(args[0])) expect(englishIn(said), line).toEqual([])
    return stdout.replaceAll('\r\n', '\n')
  }

  let printed = ''
  const blocks = [...guide.matchAll(/^```(\w+) ?(.*?)\n(.*?)^```/gms)]
  expect(new Set(blocks.map(([, kind]) => kind))).toEqual(new Set(['sh', 'csv', 'text']))
  for (const [, kind, name, body] of blocks) {
    if (kind === 'csv') put(cwd, name, body)
    else if (kind === 'text') expect(printed).toContain(body)
    else for (const line of body.trim().split('\n')) printed = await run(line)
  }
  expect(JSON.parse(readFileSync(join(cwd, 'saldo.geojson'), 'utf8')).features).toMatchObject([
    { properties: { municipio: 'Rio Branco', valor: 1 }, geometry: OUTLINE },
  ])
})
