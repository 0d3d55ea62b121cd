import { useCallback, useEffect, useRef, useState } from 'react'
import { type ArgsOf, type Call, call, type Ending, type JobName, type ProgressOf, type ResultOf } from './api.js'

export interface JobState<Name extends JobName> extends Ending<ResultOf<Name>> {
  readonly isBusy: boolean
  readonly progress?: ProgressOf<Name>
}

export interface Action<Name extends JobName> extends JobState<Name> {
  /** It takes the place of a call that is still running. The last result stays until the new one comes. */
  start(args: ArgsOf<Name>): Promise<ResultOf<Name> | undefined>
  cancel(): void
  clear(): void
}

/** A job that the user starts. */
export function useAction<Name extends JobName>(name: Name): Action<Name> {
  const [state, setState] = useState<JobState<Name>>({ isBusy: false })
  const current = useRef<Call<ResultOf<Name>>>(undefined)
  const clear = useCallback((): void => {
    current.current?.abandon()
    current.current = undefined
    setState({ isBusy: false })
  }, [])
  useEffect(() => clear, [clear])
  const start = useCallback(
    async (args: ArgsOf<Name>): Promise<ResultOf<Name> | undefined> => {
      current.current?.abandon()
      setState(({ result }) => ({ result, isBusy: true }))
      const own = call(name, args, (progress) => setState((before) => ({ ...before, progress })))
      current.current = own
      const ending = await own.ending
      if (current.current !== own) return undefined
      setState({ ...ending, isBusy: false })
      return ending.result
    },
    [name],
  )
  return { ...state, start, clear, cancel: () => current.current?.cancel() }
}

export interface Load<Name extends JobName> extends Action<Name> {
  reload(): void
}

/** A job that runs whenever its arguments change, once they have rested for `delayMs`. With null it does not run. */
export function useJob<Name extends JobName>(name: Name, args: ArgsOf<Name> | null, delayMs = 0): Load<Name> {
  const action = useAction(name)
  const { start, clear } = action
  const wanted = JSON.stringify(args)
  const [started, setStarted] = useState('null')
  const hasRun = useRef(false)
  const reload = useCallback((): void => {
    hasRun.current = true
    setStarted(wanted)
    if (wanted === 'null') clear()
    else void start(JSON.parse(wanted))
  }, [wanted, start, clear])
  useEffect(() => {
    const timer = setTimeout(reload, hasRun.current ? delayMs : 0)
    return () => clearTimeout(timer)
  }, [reload, delayMs])
  return { ...action, reload, isBusy: action.isBusy || started !== wanted }
}
