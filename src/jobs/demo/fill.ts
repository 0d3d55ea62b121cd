import { fromFailure } from '../../platform/index.js'
import { buildLake } from '../build/index.js'
import { writeDemoArchive } from './archive.js'
import { claimDemoFolder } from './folder.js'

/** The lake of `lagoa demo`, without its tour. */
export async function fillDemo(dir: string, marker: string): Promise<void> {
  const { raw, lake } = claimDemoFolder(dir, marker)
  await writeDemoArchive(raw)
  const { sources } = await buildLake({ inputDir: raw, lakeDir: lake, allowSleep: true })
  const [failure] = sources.flatMap(({ tasks }) => tasks.flatMap(({ failures }) => failures))
  if (failure) throw fromFailure(failure)
}
