import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { httpServer } from '../support/servers.js'
import { dated, mirrorOf, start } from '../support/syncs.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

const EXAMPLE = fileURLToPath(new URL('../../examples/plugin', import.meta.url))
const RAIN = 'Estação;Dia;Chuva (mm)\n001;02/01/2024;12,5\n'
const PLAIN = 'export const convert = () => {}'

function home() {
  const env = { LAGOA_PLUGINS_DIR: tempDir(), npm_config_offline: 'true', npm_config_update_notifier: 'false' }
  const run = (status, ...args) => {
    const result = lagoa(args, { env })
    expect(result.status, result.stdout + result.stderr).toBe(status)
    return result.stdout + result.stderr
  }
  return { env, run }
}

function packageOf(source, code, more = {}) {
  const dir = tempDir()
  put(
    dir,
    'package.json',
    JSON.stringify({
      name: `lagoa-${source}`,
      version: '1.0.0',
      type: 'module',
      lagoa: { source, module: 'main.js' },
      ...more,
    }),
  )
  put(dir, 'main.js', code)
  return dir
}

test('the example, installed from a tarball, has every command and is part of build and audit', async () => {
  const { env, run } = home()
  const packed = tempDir()
  execFileSync('npm', ['pack', EXAMPLE, '--silent'], { cwd: packed, env: { ...process.env, ...env } })
  expect(run(0, 'install', join(packed, 'lagoa-chuvas-1.0.0.tgz'))).toContain('as the source chuvas')
  expect(run(0, 'sources')).toMatch(/chuvas +1 +yes +Daily rainfall.*plug-in lagoa-chuvas/)
  expect(run(0, 'chuvas', 'list')).toContain('Rainfall by station and day')

  const server = await httpServer({
    '/dados/': '<a href="chuva_2024.csv">2024</a>',
    ...dated({ '/dados/chuva_2024.csv': RAIN }),
  })
  const mirror = mirrorOf('chuvas', server, env)
  await mirror.sync()
  expect(mirror.files()).toEqual(['diaria/diaria_2024@20240315.csv'])
  mirror.throughToAudit()
  expect(mirror.query('select count(mes) = count(*) and count(*) > 0 as ok from br.chuvas')).toEqual([{ ok: true }])
  expect(mirror.query('select estacao, dia::text as dia, chuva_mm::double as mm from chuvas_diaria')).toEqual([
    { estacao: '001', dia: '2024-01-02', mm: 12.5 },
  ])
  expect(mirror.status()).toContain('diaria: 1 converted')
  expect(run(0, 'chuvas', 'convert', '-i', mirror.dir, '-o', mirror.lake)).toContain('skipped=1')
  expect(
    (await start(['chuvas', 'pipeline', '-i', mirror.dir, '-o', mirror.lake, '--base-url', server.url], env).done)
      .stdout,
  ).toContain('skipped=1')

  run(0, 'uninstall', 'chuvas')
  expect(run(2, 'chuvas', 'list')).toContain('unknown command')
})

test("a misspelt key in a plug-in's contract fails the build", () => {
  const { run } = home()
  const code = readFileSync(join(EXAMPLE, 'index.js'), 'utf8').replace(
    "'decimal(6,1)'",
    "'double', nulltokens: ['999']",
  )
  run(0, 'install', packageOf('chuvas', code))
  const [raw, lake] = [tempDir(), tempDir()]
  put(raw, 'diaria/diaria_2024@20240315.csv', RAIN)
  expect(run(1, 'chuvas', 'convert', '-i', raw, '-o', lake)).toMatch(/nulltokens.*nullTokens/s)
  expect(existsSync(join(lake, 'chuvas', 'diaria'))).toBe(false)
})

test('commandConvert and commandPipeline run functions that write the lake themselves', async () => {
  const { env, run } = home()
  const code = `import { DataRepository, FetcherApp, LakeWriter } from 'lagoa'
    const list = () => [{ url: 'https://x.example/a.csv', folder: 'dados', base: 'a', extension: 'csv' }]
    const app = new FetcherApp({ name: 'livre-fetcher', catalog: { datasets: [{ id: 'dados', description: '', coverage: '' }], list } })
    const convert = app.commandConvert(async (inputDir, lakeDir, datasets, force) => {
      console.log('asked for', datasets, force)
      const writer = new LakeWriter({ lakeDir, sourceId: 'livre', datasetId: 'dados' })
      return Promise.all((await new DataRepository(inputDir).currentFiles('dados')).map(({ path }) => writer.writeFile(path, { force })))
    })
    app.commandPipeline((...args) => { console.log('second step'); return convert(...args) })
    export default app`
  run(0, 'install', packageOf('livre', code, { dependencies: { lagoa: '^0.1.0' }, scripts: { postinstall: 'exit 1' } }))
  const server = await httpServer(dated({ '/a.csv': RAIN }))
  const mirror = mirrorOf('livre', server, env)
  const piped = await start(
    ['livre', 'pipeline', '-i', mirror.dir, '-o', mirror.lake, '--base-url', server.url, '--json'],
    env,
  ).done
  expect([JSON.parse(piped.stdout).convert.converted, piped.stderr]).toEqual([
    1,
    expect.stringContaining('second step'),
  ])
  expect(mirror.throughToAudit()).toContain('livre: converted=0 skipped=1')
  expect(run(0, 'livre', 'convert', '-i', mirror.dir, '-o', mirror.lake, '--dataset', 'dados', '--force')).toMatch(
    /converted=1[\s\S]*asked for \[ 'dados' \] true/,
  )
  expect(mirror.status()).toContain('dados: 1 converted')
})

test.each([
  ['throws', 'throw new Error("no licence")', 'no licence'],
  ['ends its process', 'process.exit(7)', 'exit code 7'],
  ['exports nothing', '', 'no conversion'],
])('a plug-in that %s is not installed; once installed, it is named and stops nothing else', (_, code, cause) => {
  const { env, run } = home()
  expect(run(1, 'install', packageOf('chuvas', code))).toContain(cause)
  expect(readdirSync(env.LAGOA_PLUGINS_DIR, { recursive: true })).toEqual(['.staging'])
  run(0, 'install', EXAMPLE)
  writeFileSync(join(env.LAGOA_PLUGINS_DIR, 'chuvas/node_modules/lagoa-chuvas/index.js'), code)
  const named = RegExp(`plug-in lagoa-chuvas \\(source chuvas\\) is broken: .*${cause}`)
  expect(run(0, 'sources')).toMatch(named)
  expect(run(1, 'chuvas', 'list')).toMatch(named)

  const [raw, lake] = [tempDir(), tempDir()]
  put(raw, 'comex/exp/exp_2023.csv', 'CO_ANO;VL_FOB\n2023;1\n')
  run(0, 'lake', 'build', '-i', raw, '-o', lake)
  put(raw, 'chuvas/diaria/diaria_2024.csv', RAIN)
  put(raw, 'comex/exp/exp_2024.csv', 'CO_ANO;VL_FOB\n2024;1\n')
  expect(run(1, 'lake', 'build', '-i', raw, '-o', lake)).toMatch(named)
  expect(existsSync(join(lake, 'comex/exp/ano=2024/exp_2024.parquet'))).toBe(true)
  expect(run(1, 'lake', 'audit', '-i', raw, '--lake', lake, '--no-readers')).toMatch(named)
})

test('a built-in source needs no installing, and its id cannot be taken', () => {
  const { run } = home()
  expect(run(0, 'install', 'datasus', '--extra', 'analysis')).toContain('built in')
  expect(run(1, 'install', packageOf('datasus', ''))).toContain('id of a built-in source')
  expect(run(1, 'install', packageOf('x', '', { lagoa: undefined }))).toContain('package.json needs "lagoa"')
  expect(run(1, 'install', join(tempDir(), 'absent.tgz'))).toContain('npm cannot install')
})

test('only an explicit package name reaches the registry', async () => {
  const packed = tempDir()
  const { env } = home()
  execFileSync('npm', ['pack', packageOf('antt', PLAIN, { name: 'antt' }), '--silent'], {
    cwd: packed,
    env: { ...process.env, ...env },
  })
  const asked = []
  const registry = createServer(({ url, headers }, reply) => {
    asked.push(url)
    const version = { name: 'antt', version: '1.0.0', dist: { tarball: `http://${headers.host}/antt.tgz` } }
    if (url === '/antt.tgz') reply.end(readFileSync(join(packed, 'antt-1.0.0.tgz')))
    else reply.end(JSON.stringify({ name: 'antt', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } }))
  })
  await once(registry.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void registry.close())
  const online = {
    ...env,
    npm_config_offline: 'false',
    npm_config_git: 'false',
    npm_config_cache: tempDir(),
    npm_config_registry: `http://127.0.0.1:${(registry.address() as AddressInfo).port}`,
  }
  for (const name of ['antt', 'antt-fetcher', 'antt@latest', 'plugins/antt', 'datasu']) {
    const refusal = await start(['install', name], online).done
    expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining('npm:<package>') })
  }
  expect([asked, readdirSync(env.LAGOA_PLUGINS_DIR)]).toEqual([[], []])
  expect((await start(['install', 'npm:antt'], online).done).stdout).toContain('Installed antt 1.0.0')
})

test("installing and uninstalling leave a user's files in the plug-ins folder alone", () => {
  const { env, run } = home()
  const folder = join(env.LAGOA_PLUGINS_DIR, 'chuvas')
  const own = put(folder, 'package.json', '{"name":"my work"}')
  expect(run(1, 'install', EXAMPLE)).toContain(`${own} would be overwritten`)
  renameSync(own, join(folder, 'notes.json'))
  for (const _ of ['first', 'again']) run(0, 'install', EXAMPLE)
  expect(run(0, 'chuvas', 'list')).toContain('Rainfall')
  run(0, 'uninstall', 'chuvas')
  expect(readdirSync(folder)).toEqual(['notes.json'])
})
