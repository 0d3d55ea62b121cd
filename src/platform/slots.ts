/** Lets so many pieces of work run at once, in the order in which they came. */
export class Slots {
  #free: number
  readonly #waiting = new Set<() => void>()

  constructor(count: number) {
    this.#free = count
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#free > 0) this.#free--
    else await new Promise<void>((resolve) => this.#waiting.add(resolve))
    try {
      return await work()
    } finally {
      const [next] = this.#waiting
      if (next && this.#waiting.delete(next)) next()
      else this.#free++
    }
  }
}

/** Works through the items, so many at a time. After an error no more are started, and the running ones are awaited. */
export async function inParallel<Item>(
  items: readonly Item[],
  count: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  let next = 0
  const errors: unknown[] = []
  const worker = async (): Promise<void> => {
    while (errors.length === 0 && next < items.length)
      await work(items[next++] as Item).catch((error) => errors.push(error))
  }
  await Promise.all(Array.from({ length: Math.min(count, items.length) }, worker))
  if (errors.length > 0) throw errors[0]
}
