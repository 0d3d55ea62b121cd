import { existsSync, readFileSync, rmSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { datasetLock } from '../../dist/index.js'
import { archived } from '../support/archives.js'
import {
  descendantsOf,
  eventually,
  imports,
  project,
  script,
  start,
  statusesOf,
  survivorsOf,
  trade,
} from '../support/builds.js'
import { testWith } from '../support/outside.js'
import { filesUnder, lagoa } from '../support/workspace.js'

const ROWS = 200_000
const IMP = 'comex/imp/imp_2024.csv'
const isTask = ({ command }) => command.includes('task-main')

/**
 * Starts a build and holds it in the middle of `exp`, with `imp` finished. Its 7-Zip is the real one, but never
 * closes its output, so the task has a staged file and a grandchild, and cannot end by itself.
 */
async function heldBuild() {
  // A Parquet of a few kilobytes would wait in memory.
  const varied = trade(ROWS).replaceAll('0817800', (_, at) => String((at * at) % 9_999_991))
  const lake = project({
    'comex/exp/exp_2024.7z': archived('7zz a -t7z -mx1', { 'a.csv': varied }),
    [IMP]: imports(2),
  })
  const sevenZip = script(lake.root, 'bin/7zz', '7zz "$@" || exit\ncase $1 in x|e) exec sleep 600;; esac')
  const build = start([...lake.buildArgs, '--workers', '2', '--verbose'], { LAGOA_7ZIP: sevenZip })
  await eventually(() => build.printed.stderr.includes('comex/imp: ok'))
  const processes = await eventually(() => {
    const found = descendantsOf(build.child.pid)
    return lake.staged().length > 0 && found.some(({ command }) => command === 'sleep 600') && found
  })
  const { parent: taskPid } = processes.find(({ command }) => command === 'sleep 600')
  return { ...lake, ...build, processes, taskPid }
}

function expectWhole({ query, staged }) {
  expect(query('SELECT count(*) AS n FROM comex_exp')).toEqual([{ n: ROWS }])
  expect(staged()).toEqual([])
}

describe.skipIf(process.platform === 'win32')('a build that is stopped', () => {
  for (const signal of ['SIGINT', 'SIGTERM']) {
    testWith('7zz', 'ps')(
      `${signal} ends every process, leaves nothing staged, and the same command goes on`,
      async () => {
        const held = await heldBuild()
        held.child.kill(signal)
        expect(await held.ended).toEqual({ status: 130, stdout: '', stderr: expect.stringContaining('Interrupted') })
        await eventually(() => survivorsOf(held.processes).length === 0)
        expect(held.staged()).toEqual([])
        expect(held.runs()).toMatchObject([[{ dataset: 'imp', status: 'ok' }]])

        const { status, stdout } = held.build()
        expect(status).toBe(0)
        expect(stdout).toContain('converted=1 skipped=0 errors=0 | tasks ok=1 failed=0 already_done=1')
        expect(held.runs()).toMatchObject([[{ dataset: 'imp' }, { dataset: 'exp' }, { event: 'run_complete' }]])
        expectWhole(held)
      },
    )
  }

  testWith('7zz', 'ps')(
    'a killed build takes along even a child that can do nothing, and the next one tidies',
    async () => {
      const held = await heldBuild()
      process.kill(held.taskPid, 'SIGSTOP')
      held.child.kill('SIGKILL')
      await eventually(() => survivorsOf(held.processes).length === 0)

      // A task that was finished runs again, since its raw file has changed meanwhile.
      held.add(IMP, imports(7))
      expect(held.summary()).toMatchObject({ ok: true, resumed: true, converted: 2 })
      expect(held.query('SELECT count(*) AS n FROM comex_imp')).toEqual([{ n: 7 }])
      expectWhole(held)
    },
  )

  testWith('7zz', 'ps')('a crashed child fails only its task, and names its file', async () => {
    const held = await heldBuild()
    process.kill(held.taskPid, 'SIGKILL')
    const { status, stdout } = await held.ended
    expect(status).toBe(1)
    expect(stdout).toContain('converted=1 skipped=0 errors=1 | tasks ok=1 failed=1 already_done=0')
    expect(stdout).toMatch(/failed: comex\/exp: .* killed by SIGKILL while converting exp\/exp_2024\.7z.*\n.*--workers/)
    await eventually(() => survivorsOf(held.processes).length === 0)
    expect(held.staged()).toEqual([])

    expect(statusesOf(held.summary('--retry-errors'))).toEqual({ exp: 'ok', imp: 'already-done' })
    expectWhole(held)
  })
})

describe.skipIf(process.platform === 'win32')('sleep', () => {
  const inhibitor = process.platform === 'darwin' ? 'caffeinate' : 'systemd-inhibit'

  function withInhibitor(body) {
    const lake = project({ [IMP]: imports(1) })
    const called = join(lake.root, 'called')
    script(lake.root, `bin/${inhibitor}`, `echo "$@" > "$CALLED"\n${body}`)
    const env = { CALLED: called, PATH: join(lake.root, 'bin') + delimiter + process.env.PATH }
    return { ...lake, called, env, awakeArgs: lake.buildArgs.filter((arg) => arg !== '--allow-sleep') }
  }

  for (const ending of ['ends', 'is killed']) {
    testWith('ps')(`the inhibitor lives until the build ${ending}`, async () => {
      const { lake, called, env, awakeArgs } = withInhibitor('for command; do :; done\n"$command"')
      const processes = await datasetLock(join(lake, 'comex/imp'), async () => {
        const { child, printed } = start(awakeArgs, env)
        await eventually(() => printed.stderr.includes('Starting'))
        const found = await eventually(() => {
          const all = descendantsOf(child.pid)
          return all.some(isTask) && all.some(({ command }) => command === 'cat') && all
        })
        if (ending === 'is killed') child.kill('SIGKILL')
        return found
      })
      await eventually(() => survivorsOf(processes).length === 0)
      expect(readFileSync(called, 'utf8')).toMatch(/--what=sleep|^-i /)
    })
  }

  test('a build goes on when the inhibitor refuses or is missing, and --allow-sleep never calls it', () => {
    const { root, lake, called, env, buildArgs, awakeArgs } = withInhibitor('echo "Access denied" >&2; exit 1')
    expect(lagoa(buildArgs, { env }).status).toBe(0)
    expect(existsSync(called)).toBe(false)
    for (const PATH of [env.PATH, join(root, 'nowhere')]) {
      rmSync(lake, { recursive: true })
      const { status, stderr } = lagoa(awakeArgs, { env: { ...env, PATH } })
      expect({ status, stderr }).toEqual({ status: 0, stderr: expect.not.stringContaining('denied') })
      expect(filesUnder(lake)).toContain('comex/imp/ano=2024/imp_2024.parquet')
    }
    expect(existsSync(called)).toBe(true)
  })
})
