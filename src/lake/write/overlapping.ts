// The order in which inputs are read: one after another, and small ones side by side.
import { SMALL_BLOCKS_AT_ONCE } from '../../tables/index.js'
import { statOf } from '../inputs/raw-stat.js'
import type { Input } from '../plan.js'

/** Files that have been read, and wait for the disk or the lock while the next is read. */
const MOST_FINISHING = 64
const SMALL_FILE_BYTES = 64 << 10
/** Their readers start no process, and hold little besides their blocks. */
const STREAMED = /\.(csv|tsv|txt|dbf|dbc)$/i

export const areSmall = (inputs: readonly Input[]): boolean =>
  inputs.every((input) => STREAMED.test(input.file.name) && (statOf(input)?.size ?? Infinity) <= SMALL_FILE_BYTES)

type Items<Item> = Iterable<Item> | AsyncIterable<Item>

/** Small files that start together take each step together, while its code is in the cache. That saves a quarter of their time. */
async function* startingTogether<Item>(items: Items<Item>, isSmall: (item: Item) => boolean): AsyncGenerator<Item[]> {
  const small: Item[] = []
  for await (const item of items) {
    if (!isSmall(item)) yield* [small.splice(0), [item]]
    else if (small.push(item) === SMALL_BLOCKS_AT_ONCE) yield small.splice(0)
  }
  yield small
}

/** Starts each as soon as those before it have read their input. */
export async function overlapping<Item>(
  items: Items<Item>,
  isSmall: (item: Item) => boolean,
  run: (item: Item, onRead: () => void) => Promise<void>,
  onAllRead?: () => void,
): Promise<void> {
  const running = new Set<Promise<void>>()
  const start = (item: Item): Promise<void> =>
    new Promise((onRead, stop) => {
      const done: Promise<void> = run(item, onRead).then(() => void running.delete(done))
      running.add(done)
      done.then(onRead, stop)
    })
  try {
    for await (const some of startingTogether(items, isSmall)) {
      await Promise.all(some.map(start))
      if (running.size >= MOST_FINISHING) await Promise.all(running)
    }
    onAllRead?.()
    await Promise.all(running)
  } finally {
    await Promise.allSettled(running)
  }
}
