import { once } from 'node:events'
import { type Command, InvalidArgumentError } from 'commander'
import { untilInterrupted } from '../exit.js'
import { say } from '../language.js'
import { LAKE_HELP, lakeOrDefault, parsePath } from '../options.js'
import { note, print } from '../output.js'

interface Flags {
  readonly lake?: string
  readonly dir?: string
  readonly input?: string
  readonly port?: number
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError(say('usage.port'))
  return Number(text)
}

async function serve({ lake, dir: workDir = process.cwd(), input: inputDir, port = 0 }: Flags): Promise<void> {
  const { servePage } = await import('../../web/server.js')
  const lakeDir = await lakeOrDefault(lake)
  await untilInterrupted(async (signal) => {
    const page = await servePage({ lakeDir, workDir, inputDir }, port)
    note(say('report.page-open', { lakeDir, workDir }))
    print(page.url)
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
    .option('--port <n>', say('flag.port'), parsePort)
    .action(serve)
}
