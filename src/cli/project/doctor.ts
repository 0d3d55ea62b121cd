// `lagoa doctor`: a report that can be pasted into a bug.

import { homedir } from 'node:os'
import { dirname } from 'node:path'
import { defaultRawFolder } from '../../archive/index.js'
import { msg } from '../../platform/index.js'
import { exitWithFailure, untilInterrupted } from '../exit.js'
import { told } from '../language.js'
import { openDisplay } from '../meters.js'
import { type LakeFlags, lakeOrDefault } from '../options.js'
import { print, printJson } from '../output.js'
import { networkFrom, type SyncFlags } from '../source/sync-flags.js'
import { currentProject, enterProject, projectPath, scopeFor } from './current.js'

const MARKS = { ok: '✓', warning: '!', failed: '✗' } as const

/** The home folder has the user's name. */
const withoutHome = (text: string): string => (homedir().length > 1 ? text.replaceAll(homedir(), '~') : text)

async function project(): Promise<ReturnType<typeof msg>> {
  await enterProject()
  const datasets = (await scopeFor({}))?.wishes.length ?? 0
  return msg('doctor.project', { path: currentProject()?.yaml.path ?? '', datasets })
}

export async function doctor(flags: LakeFlags & SyncFlags & { readonly portals?: true | string[] }): Promise<void> {
  const [{ check }, { checkMachine }, { checkPortals }] = await Promise.all([
    import('../../jobs/doctor/check.js'),
    import('../../jobs/doctor/machine.js'),
    import('../../jobs/doctor/portals.js'),
  ])
  const { portals } = flags
  const display = await openDisplay()
  const found = await untilInterrupted(async () => {
    const own = projectPath() ? [await check('project', project)] : []
    const folders = { lakeDir: await lakeOrDefault(flags.lake), rawDir: dirname(defaultRawFolder('datasus')) }
    const machine = await checkMachine(folders)
    return [
      ...machine,
      ...own,
      ...(portals ? await checkPortals(portals === true ? [] : portals, networkFrom(flags), display.doing) : []),
    ]
  }).finally(display.close)
  const checks: typeof found = JSON.parse(
    JSON.stringify(told(found), (_, value) => (typeof value === 'string' ? withoutHome(value) : value)),
  )
  const ok = checks.every(({ status }) => status !== 'failed')
  const width = Math.max(...checks.map(({ name }) => name.length))
  if (flags.json) printJson({ ok, checks })
  for (const { status, name, message, hint } of flags.json ? [] : checks)
    print(
      `${MARKS[status]} ${name.padEnd(width)}  ${[message, hint ?? []]
        .flat()
        .join('\n')
        .replaceAll('\n', `\n${' '.repeat(width + 4)}`)}`,
    )
  if (!ok) exitWithFailure()
}
