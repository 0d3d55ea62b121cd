import type { Command } from 'commander'
import { parsePath } from '../options.js'

export function register(parent: Command): void {
  parent
    .command('demo')
    .description('try the whole road, offline, on generated files')
    .option('--dir <dir>', 'where to put them (default: lagoa-demo)', parsePath)
    .action(async ({ dir }: { readonly dir?: string }) => {
      const { runDemo } = await import('./run.js')
      await runDemo(parent, dir ?? parsePath('lagoa-demo'))
    })
}
