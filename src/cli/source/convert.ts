import type { Command } from 'commander'
import { addBuildFlags, type BuildFlags, reportBuild } from '../build/flags.js'
import { say } from '../language.js'
import { note } from '../output.js'
import { buildScope } from '../project/current.js'
import { addInputFlag, defaultRawFolder } from './raw-folder.js'

type Flags = BuildFlags & { readonly input?: string }

async function convert(sourceId: string, datasets: readonly string[], flags: Flags): Promise<void> {
  const { convertSource } = await import('../../jobs/build/build-lake.js')
  const { lakeRoot } = await import('../../lake/layout.js')
  const inputDir = flags.input ?? defaultRawFolder(sourceId)
  const scope = await buildScope(flags)
  await reportBuild(`${sourceId} convert`, flags, (options) => {
    note(say('meter.converting', { inputDir, lakeDir: options.lakeDir ?? lakeRoot() }))
    return convertSource(sourceId, {
      ...options,
      scope,
      inputDir,
      datasets: [...datasets, ...(options.datasets ?? [])],
    })
  })
}

export function register(source: Command): void {
  const command = source
    .command('convert')
    .description(say('help.convert'))
    .argument('[datasets...]', say('flag.convert-datasets'))
  addBuildFlags(addInputFlag(command, source.name())).action((datasets: string[], flags: Flags) =>
    convert(source.name(), datasets, flags),
  )
}
