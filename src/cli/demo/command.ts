import type { Command } from 'commander'
import { say } from '../language.js'
import { parsePath } from '../options.js'

export function register(parent: Command): void {
  parent
    .command('demo')
    .description(say('help.demo'))
    .option('--dir <dir>', say('flag.demo-dir'), parsePath)
    .action(async ({ dir }: { readonly dir?: string }) => {
      const [{ runDemo }, { DEMO_FOLDER }] = await Promise.all([
        import('./run.js'),
        import('../../jobs/demo/folder.js'),
      ])
      await runDemo(parent, dir ?? parsePath(DEMO_FOLDER))
    })
}
