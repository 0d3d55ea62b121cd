import type { ProcessTrees } from './process-tree.js'

const ES_CONTINUOUS = 0x80000000
const ES_SYSTEM_REQUIRED = 0x1

async function inhibitOnWindows(): Promise<() => void> {
  const { default: koffi } = await import('koffi')
  const setState = koffi.load('kernel32.dll').func('uint32 __stdcall SetThreadExecutionState(uint32)')
  setState(ES_CONTINUOUS + ES_SYSTEM_REQUIRED)
  return () => setState(ES_CONTINUOUS)
}

/**
 * Keeps the machine awake until the returned function is called or this process ends. Where the system offers no
 * way, or refuses, the work goes on without it.
 */
export async function inhibitSleep(trees: ProcessTrees, why: string): Promise<() => void> {
  if (process.platform === 'win32') return inhibitOnWindows().catch(() => () => {})
  const [program, ...options] =
    process.platform === 'darwin'
      ? (['caffeinate', '-i'] as const)
      : (['systemd-inhibit', '--what=sleep:idle', '--who=lagoa', `--why=${why}`, '--mode=block'] as const)
  // Both programs hold the machine awake while their command runs, and `cat` runs until our end of its pipe closes.
  const { stdin } = trees.spawn(program, [...options, 'cat'], { stdio: ['pipe', 'ignore', 'ignore'] })
  return () => stdin?.destroy()
}
