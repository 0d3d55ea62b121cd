import { checkStop, type Failure, msg } from '../../platform/index.js'
import {
  type Column,
  type ColumnRecord,
  columnOfType,
  EncoderPool,
  type Evidence,
  storedTypeOf,
  type TableHints,
  typeFor,
  type Warning,
} from '../../tables/index.js'
import type { Dataset } from '../dataset.js'
import { LagoaKey } from '../footer-keys.js'
import { type ColumnSpelling, recordOf, spellingFor } from '../inputs/column-hints.js'
import { openInput } from '../inputs/open-input.js'
import { type ProfiledTable, profileTables } from '../inputs/profile-tables.js'
import type { Input } from '../plan.js'
import { recordsOf, type StoredFile } from '../state/stored-files.js'
import { failureOf } from './job.js'

// Types the columns of a source's dataset that its contract is silent on, as `ingest` types a user's.

/** A source's `S` and `N` stay as they were published. */
const recordFor = (name: string, evidence: Evidence): ColumnRecord => ({
  ...recordOf(name, evidence),
  words: undefined,
})

export class Inference {
  readonly failures = new Map<Input, Failure>()
  readonly #tables = new Map<Input, readonly ProfiledTable[]>()

  constructor(private readonly dataset: Dataset) {}

  async read(inputs: Iterable<Input>): Promise<void> {
    const { dataset } = this
    const mark = dataset.plan.contract?.decimalMark
    const pool = new EncoderPool({})
    try {
      for (const input of [...inputs].filter((each) => !this.#tables.has(each))) {
        const { tables } = await profileTables({
          ...{
            name: input.file.name,
            mapper: dataset.mapper,
            pool,
            read: { nullTokens: dataset.plan.contract?.nullTokens },
          },
          usual: mark === ',' || mark === '.' ? { decimalMark: mark } : undefined,
          open: (options) => openInput(dataset, input, options),
        }).catch((error: unknown) => {
          checkStop()
          this.failures.set(input, failureOf(input, error))
          return { tables: [] }
        })
        this.#tables.set(input, tables)
      }
    } finally {
      await pool.close()
    }
  }

  /** The schema, with the types that these inputs and the files that stay allow. */
  applied(schema: readonly Column[], staying: readonly StoredFile[]): Column[] {
    const tables = [...this.#tables.values()].flat()
    return schema.map(({ name, type }) => {
      if (!this.dataset.isInferred(name)) return { name, type }
      const arriving = tables.flatMap(({ columns }) => columns.get(name) ?? []).map((each) => recordFor(name, each))
      return { name, type: storedTypeOf(typeFor(name, [...recordsOf(staying, name), ...arriving])) }
    })
  }

  hintsOf(input: Input, schema: readonly Column[]): TableHints[] | undefined {
    return this.#tables.get(input)?.map(({ label, columns }): TableHints => {
      const [spellings, records, warnings] = [
        new Map<string, ColumnSpelling>(),
        new Map<string, ColumnRecord>(),
        [] as Warning[],
      ]
      for (const { name, type } of schema) {
        const evidence = this.dataset.isInferred(name) ? columns.get(name) : undefined
        if (evidence) records.set(name, { ...recordFor(name, evidence), reason: undefined })
        if (!evidence || type === 'text') continue
        const column = { name, ...columnOfType(type), nullable: true, inferred: true }
        const spelling = spellingFor(column, evidence, (kind, problem) =>
          warnings.push({ kind, ...msg('ingest.in-column', { label, count: 1, column: name, problem }) }),
        )
        spellings.set(name, { ...spelling, trim: true, thousands: true })
      }
      const keyValues = { [LagoaKey.readings]: JSON.stringify(Object.fromEntries(records)) }
      return { spellings: Object.fromEntries(spellings), keyValues, warnings }
    })
  }
}
