import { once } from 'node:events'
import { type Command, InvalidArgumentError } from 'commander'
import { untilInterrupted } from '../exit.js'
import { LAKE_HELP, lakeOrDefault, parsePath } from '../options.js'
import { note, print } from '../output.js'

interface Flags {
  readonly lake?: string
  readonly dir?: string
  readonly input?: string
  readonly port?: number
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number up to 65535.')
  return Number(text)
}

async function serve({ lake, dir: workDir = process.cwd(), input: inputDir, port = 0 }: Flags): Promise<void> {
  const { servePage } = await import('../../web/server.js')
  const lakeDir = await lakeOrDefault(lake)
  await untilInterrupted(async (signal) => {
    const page = await servePage({ lakeDir, workDir, inputDir }, port)
    note(
      `Lake: ${lakeDir}\nPipelines and their files: ${workDir}\nOpen this address, and keep it to yourself. Ctrl+C stops.`,
    )
    print(page.url)
    if (!signal.aborted) await once(signal, 'abort')
    await page.close()
  })
}

export function register(parent: Command): void {
  parent
    .command('ui')
    .description('open the lake and the pipeline builder in your browser')
    .option('--lake <dir>', LAKE_HELP, parsePath)
    .option('--dir <dir>', 'the folder of pipelines and their files (default: the current one)', parsePath)
    .option('-i, --input <dir>', 'the raw files that the audit checks the lake against', parsePath)
    .option('--port <n>', 'on 127.0.0.1 (default: a free one)', parsePort)
    .action(serve)
}
