// What the server was started with, and whether its lake has changed.

import { createContext, useEffect } from 'react'
import { type ArgsOf, call, type JobName, type ResultOf } from './api.js'
import { type Load, useJob } from './use-job.js'

export const PlaceContext = createContext<ResultOf<'place'> | undefined>(undefined)

const POLL_MS = 2000
const watchers = new Set<() => void>()
let stamp: string | undefined

/** Tells every screen if the lake is not as it was. */
export async function checkLake(): Promise<void> {
  const { result = stamp } = await call('stamp', {}).ending
  const hasChanged = stamp !== undefined && result !== stamp
  stamp = result
  if (hasChanged) for (const watcher of watchers) watcher()
}

/** A terminal may write to the lake at any time. */
export async function watchLake(): Promise<void> {
  if (!document.hidden) await checkLake()
  setTimeout(watchLake, POLL_MS)
}

/** A job that also runs again when the lake changes. */
export function useLakeJob<Name extends JobName>(name: Name, args: ArgsOf<Name> | null, delayMs = 0): Load<Name> {
  const job = useJob(name, args, delayMs)
  const { reload } = job
  useEffect(() => {
    watchers.add(reload)
    return () => void watchers.delete(reload)
  }, [reload])
  return job
}
