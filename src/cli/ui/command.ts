import { once } from 'node:events'
import { type Command, InvalidArgumentError } from 'commander'
import { untilInterrupted } from '../exit.js'
import { launcher } from '../invocation.js'
import { say } from '../language.js'
import { collectPaths, LAKE_HELP, lakeOrDefault, parsePath } from '../options.js'
import { note, print } from '../output.js'
import { currentProject } from '../project/current.js'
import type { SyncFlags } from '../source/sync-flags.js'

interface Flags extends SyncFlags {
  readonly raw?: string
  readonly open: boolean
  readonly lake?: string
  readonly dir?: string
  readonly input?: string
  readonly port?: number
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError(say('usage.port'))
  return Number(text)
}

const { env, platform } = process
const isOnDesktop = (): boolean =>
  !env.SSH_CONNECTION && (platform === 'linux' ? Boolean(env.DISPLAY || env.WAYLAND_DISPLAY) : !env.CI)

async function serve(flags: Flags): Promise<void> {
  const { lake, dir: workDir = process.cwd(), input: inputDir, port = 0 } = flags
  const [{ servePage }, { networkFrom }, { isView }] = await Promise.all([
    import('../../web/server.js'),
    import('../source/sync-flags.js'),
    import('../../archive/raw/view-marker.js'),
  ])
  const lakeDir = await lakeOrDefault(lake)
  const rawDir = flags.raw ?? (inputDir && !isView(inputDir) ? inputDir : currentProject()?.rawDir)
  const projectPath = currentProject()?.yaml.path
  await untilInterrupted(async (signal) => {
    const page = await servePage(
      { lakeDir, workDir, inputDir, rawDir, projectPath, network: networkFrom(flags), launcher: launcher() },
      port,
    )
    note(say('report.page-open', { lakeDir, workDir }))
    print(page.url)
    // The address is printed anyway.
    if (flags.open && isOnDesktop())
      import('open')
        .then(({ default: open }) => open(page.ticketUrl()))
        .then(
          (child) => child.on('error', () => {}),
          () => {},
        )
    if (!signal.aborted) await once(signal, 'abort')
    await page.close()
  })
}

export function register(parent: Command): void {
  parent
    .command('ui')
    .description(say('help.ui'))
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--dir <dir>', say('flag.ui-dir'), parsePath)
    .option('-i, --input <dir>', say('flag.ui-input'), parsePath)
    .option('--raw <dir>', say('flag.ui-raw'), parsePath)
    .option('--base-url <url>', say('flag.base-url'))
    .option('--ca-file <file>', say('flag.ca-file'), collectPaths)
    .option('--no-open', say('flag.no-open'))
    .option('--port <n>', say('flag.port'), parsePort)
    .action(serve)
}
