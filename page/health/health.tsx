import type { ReactNode } from 'react'
import { useEffect } from 'react'
import { say } from '../language.js'
import { Loaded } from '../parts/notices.js'
import { useJob } from '../use-job.js'
import { Audit } from './audit.js'
import { BuildRuns } from './build-runs.js'

const POLL_MS = 1000

export function Health({ hasInput }: { hasInput: boolean }): ReactNode {
  const runs = useJob('runs', {})
  const { reload, isBusy, failure } = runs
  useEffect(() => {
    const timer = isBusy || failure ? undefined : setTimeout(reload, POLL_MS)
    return () => clearTimeout(timer)
  }, [reload, isBusy, failure])
  return (
    <>
      <h1>{say('Health', 'Saúde')}</h1>
      <section>
        <h2>{say('Builds', 'Conversões do lake')}</h2>
        <Loaded job={{ ...runs, isBusy: false }}>{(all) => <BuildRuns runs={all} />}</Loaded>
      </section>
      <Audit hasInput={hasInput} isBuilding={runs.result?.some(({ state }) => state === 'running')} />
    </>
  )
}
