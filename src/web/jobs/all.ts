// All that the page can ask for. Each job only checks its arguments and calls the library.

import { errorOf } from '../../platform/index.js'
import type { Job } from '../protocol.js'

/** A worker loads them in turn, until one has the job. All at once take half a second. */
const GROUPS = {
  place: async () => (await import('./place-jobs.js')).PLACE_JOBS,
  lake: async () => (await import('./lake-jobs.js')).LAKE_JOBS,
  explore: async () => (await import('./explore-jobs.js')).EXPLORE_JOBS,
  query: async () => (await import('./query-jobs.js')).QUERY_JOBS,
  catalogue: async () => (await import('./catalogue-jobs.js')).CATALOGUE_JOBS,
  health: async () => (await import('./health-jobs.js')).HEALTH_JOBS,
  builder: async () => (await import('./builder-jobs.js')).BUILDER_JOBS,
}

type Group<Name extends keyof typeof GROUPS> = Awaited<ReturnType<(typeof GROUPS)[Name]>>
export type Jobs = Group<'place'> &
  Group<'lake'> &
  Group<'explore'> &
  Group<'query'> &
  Group<'catalogue'> &
  Group<'health'> &
  Group<'builder'>

export async function jobNamed(name: string): Promise<{ job: Job<unknown, unknown, unknown>; group: string }> {
  for (const [group, load] of Object.entries(GROUPS)) {
    const jobs: Readonly<Record<string, unknown>> = await load()
    if (Object.hasOwn(jobs, name)) return { group, job: jobs[name] as Job<unknown, unknown, unknown> }
  }
  throw errorOf('usage', 'web.no-job', { name })
}
