// The commands of each source.
import type { Command } from 'commander'
import { listSources, loadCatalog, type SourceEntry } from '../../sources/index.js'
import { tell } from '../language.js'

async function addCommands(
  source: Command,
  { id, hasConverter }: SourceEntry,
  words: readonly string[],
): Promise<void> {
  const [list, sync, convert, pipeline, status] = await Promise.all([
    import('./list.js'),
    import('./sync.js'),
    import('./convert.js'),
    import('./pipeline.js'),
    import('./status.js'),
  ])
  // A broken plug-in says so when its command runs.
  const catalog =
    words.includes('sync') || words.includes('pipeline') ? await loadCatalog(id).catch(() => undefined) : undefined
  list.register(source)
  sync.register(source, catalog?.options ?? [])
  if (hasConverter) convert.register(source)
  if (hasConverter) pipeline.register(source, catalog?.options ?? [])
  if (['bcb-sgs', 'sidra'].includes(id)) (await import('./load.js')).register(source)
  status.register(source)
}

/** Only the source that `words` name gets its commands. The rest are there to be suggested. */
export async function register(program: Command, words: readonly string[]): Promise<void> {
  const named = words.find((word) => word !== 'help')
  for (const entry of listSources()) {
    const source = program.command(entry.id).description(tell(entry.descriptionMessage))
    if (entry.id === named) await addCommands(source, entry, words)
  }
}
