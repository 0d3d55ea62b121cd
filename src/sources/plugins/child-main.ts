// A plug-in's code in a process of its own, so that its crash or exit takes nothing else along.
import { isRecord, toFailure } from '../../platform/index.js'
import type { ChildAnswer, ChildOrder } from './child.js'
import { importPlugin } from './module.js'

function countsOf(result: unknown): NonNullable<ChildAnswer['counts']> {
  const count = (key: string): number => (isRecord(result) && Number(result[key])) || 0
  const writes = (kind: string): number =>
    [result].flat(2).filter((each) => isRecord(each) && each.kind === kind).length
  return {
    converted: count('converted') + writes('converted'),
    skipped: count('skipped') + writes('skipped'),
    errors: count('errors'),
  }
}

async function obey({ declaration, call }: ChildOrder): Promise<ChildAnswer> {
  const module = await importPlugin(declaration)
  return call
    ? { counts: countsOf(await module[call.name]?.(call.inputDir, call.lakeDir, call.datasets, call.force)) }
    : {}
}

process.once('message', async (order: ChildOrder) => {
  const answer = await obey(order).catch((error): ChildAnswer => ({ failure: toFailure(error) }))
  process.send?.(answer, () => process.exit())
})
