import type { Command } from 'commander'
import { say } from '../language.js'
import { parsePath } from '../options.js'

export function register(parent: Command): void {
  parent
    .command('demo')
    .description(say('help.demo'))
    .option('--dir <dir>', say('flag.demo-dir'), parsePath)
    .action(async ({ dir }: { readonly dir?: string }) => {
      const { runDemo } = await import('./run.js')
      await runDemo(parent, dir ?? parsePath('lagoa-demo'))
    })
}
