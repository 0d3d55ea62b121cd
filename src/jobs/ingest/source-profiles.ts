// What the first reading of a dataset's stale inputs found.

import {
  type DatasetState,
  type Outcome,
  openInput,
  type ProfiledTable,
  type ProfileRequest,
  withMisfits,
} from '../../lake/index.js'
import { failed, failureOf, laterRevision } from '../../lake/write/index.js'
import { LagoaError } from '../../platform/index.js'
import type { IngestOptions } from './options.js'
import { type ProfiledSource, profileSource } from './profile-source.js'
import type { SourceInput } from './sources.js'

export class SourceProfiles {
  readonly failures: Outcome[] = []
  readonly #profiles = new Map<SourceInput, ProfiledSource>()

  constructor(private readonly options: IngestOptions) {}

  get inputs(): SourceInput[] {
    return [...this.#profiles.keys()]
  }

  get tables(): ProfiledTable[] {
    return [...this.#profiles.values()].flatMap(({ tables }) => tables)
  }

  of(input: SourceInput): ProfiledSource | undefined {
    return this.#profiles.get(input)
  }

  clear(): void {
    this.#profiles.clear()
  }

  /** Returns whether any input was stale and not yet read. */
  async readStale(
    inputs: readonly SourceInput[],
    state: DatasetState,
    setting: Pick<ProfileRequest, 'pool' | 'partitionBy'>,
  ): Promise<boolean> {
    const { dataset } = state
    const before = this.#profiles.size
    for (const [at, input] of inputs.entries()) {
      const onProgress = (share: number): void =>
        this.options.onProgress?.({
          step: 'reading',
          share: input.kind === 'query' ? undefined : (at + share) / inputs.length,
        })
      onProgress(0)
      if (this.#profiles.has(input) || (await state.isFresh(input)) || (await laterRevision(state, input))) continue
      const open: ProfileRequest['open'] = ({ reports, ...options }) =>
        openInput(dataset, { ...input, reports }, { ...options, onProgress })
      const own = { name: input.file.name, read: input.read, usual: input.conventions, open, mapper: dataset.mapper }
      const profiled = await profileSource({ ...this.options, ...own, ...setting }).catch((error: unknown) => {
        if (error instanceof LagoaError && error.code === 'usage') throw error
        this.failures.push(failed(input, failureOf(input, error)))
      })
      this.#profiles.set(input, profiled ?? { tables: [] })
    }
    return this.#profiles.size > before
  }

  /** The names that other files brought may show a header that a file alone could not. */
  forgetDoubtful(): void {
    const isDoubtful = ({ tables }: ProfiledSource): boolean =>
      tables.some(({ detected, warnings }) => detected?.headerRow === 0 && warnings.length > 0)
    const doubtful = [...this.#profiles].filter(([, source]) => isDoubtful(source))
    for (const [input] of doubtful.length < this.#profiles.size ? doubtful : []) this.#profiles.delete(input)
  }

  /** Only a cast finds that 31/02 is no date. Returns whether a column must now be text. */
  noteMisfits(inputs: readonly SourceInput[], outcomes: readonly Outcome[]): boolean {
    const misfits = inputs.flatMap((input, at) => {
      const outcome = outcomes[at]
      return outcome?.kind === 'failed' && outcome.error.id === 'convert.misfit'
        ? [[input, outcome.error] as const]
        : []
    })
    for (const [input, misfit] of misfits) {
      const source = this.#profiles.get(input) as ProfiledSource
      this.#profiles.set(input, { ...source, tables: source.tables.map((table) => withMisfits(table, misfit)) })
    }
    return misfits.length > 0
  }
}
