// One dataset's part of an ingest: reads the stale inputs whole, settles the schema, and converts them all or none.

import { isDeepStrictEqual } from 'node:util'
import {
  DatasetDescriptor,
  DatasetState,
  datasetDir,
  defaultAlias,
  Holdings,
  holdsValues,
  type Input,
  keyOf,
  type Outcome,
  openInput,
  rawBytesOf,
  readHoldings,
  SETTINGS_FILE,
  statOf,
  type Update,
} from '../../lake/index.js'
import { type ConvertSettings, failed, failureOf, inProcess, updateDataset } from '../../lake/write/index.js'
import { checkStop, errorOf, fromFailure, LagoaError, msg, sumOf } from '../../platform/index.js'
import {
  type Contract,
  EncoderPool,
  fieldOf,
  type GateRule,
  normalizeHeader,
  SAMPLE_BYTES,
  type SchemaColumn,
  storedTypeOf,
  type Warning,
  widen,
} from '../../tables/index.js'
import { evidenceFor, grown, hintsFor, inferColumn, namesAmong } from './dataset-columns.js'
import type { Keyed } from './file-keys.js'
import type { IngestedDataset, IngestOptions, IngestProgress } from './options.js'
import { checkFolderNames, checkPartitions, partitionKeyOf } from './partitions.js'
import { type ProfiledTable, profileTables } from './profile-tables.js'
import { type IngestSettings, loadSettings, settingsText } from './settings.js'
import type { DatasetName } from './sources.js'

const TABLE_COLUMN = '_table'
/** The reasons for TEXT that one stray value or spelling can cause. */
const MIXED_REASONS: readonly (string | undefined)[] = ['infer.mostly', 'infer.mixed-units', 'infer.lookalike']

export interface DatasetOptions extends IngestOptions {
  readonly severalTables: boolean
  readonly revises: Update['revises']
  /** Throws if the rows must not be published after all. */
  readonly beforeCommit: () => void
}

/** The columns that the run starts from: the user's first, and then those that the dataset had. */
function startingColumns(
  saved: readonly SchemaColumn[],
  { schema, decimalMark, dateOrder }: IngestOptions,
): SchemaColumn[] {
  const listed = schema?.columns ?? []
  const reordered = (format: string | undefined): string | undefined =>
    format?.replace(/^(?:DD|MM)(\W)(?:DD|MM)/, dateOrder === 'mdy' ? 'MM$1DD' : 'DD$1MM')
  const others = saved.filter(({ name }) => !listed.some((column) => column.name === name))
  // The options are written into the schema, which makes the files that were read the other way stale.
  return [...listed, ...others].map((column) => ({
    ...column,
    ...(decimalMark && /INT|DOUBLE|DECIMAL/.test(column.target_type) && { decimal_mark: decimalMark }),
    ...(dateOrder && { format: reordered(column.format) }),
  }))
}

export class DatasetIngest {
  readonly #dir: string
  readonly #inputs: readonly Input[]
  readonly #reconvert: boolean
  /** Whether the dataset already has its partitions. */
  readonly #isEstablished: boolean
  readonly #partitionColumns: readonly string[]
  readonly #expected: readonly string[] | undefined
  readonly #profiles = new Map<Input, readonly ProfiledTable[]>()
  readonly #failures: Outcome[] = []
  readonly #saved: IngestSettings | undefined
  #settings: IngestSettings

  constructor(
    private readonly name: DatasetName,
    private readonly lakeDir: string,
    { inputs, paths }: Keyed,
    private readonly options: DatasetOptions,
  ) {
    this.#dir = datasetDir(lakeDir, name.sourceId, name.datasetId)
    const holdings = options.replace ? new Holdings([], new Map()) : readHoldings(this.#dir)
    this.#isEstablished = holdings.files.length > 0
    this.#inputs = inputs
    const saved = options.replace ? undefined : loadSettings(this.#dir)
    this.#saved = saved
    const asked = options.partitionBy?.map(normalizeHeader)
    const held = saved?.partition_by ?? []
    if (this.#isEstablished)
      checkPartitions(`${name.sourceId}/${name.datasetId}`, asked, held, DatasetDescriptor.load(this.#dir))
    this.#partitionColumns = asked ?? held.map(({ column }) => column)

    const {
      read = {},
      decimalMark: decimal_mark = saved?.decimal_mark,
      dateOrder: date_order = saved?.date_order,
    } = options
    // Types that were inferred from a misread file must not outlive the option that corrects it.
    const isReread =
      saved !== undefined &&
      !isDeepStrictEqual([read, decimal_mark, date_order], [saved.read, saved.decimal_mark, saved.date_order])
    const infersAgain =
      isReread && holdings.all.every(({ rawKey }) => this.#inputs.some((input) => keyOf(input) === rawKey))
    this.#reconvert = Boolean(options.force || infersAgain)
    const kept = saved?.columns.filter(({ inferred }) => !(inferred && infersAgain)) ?? []
    const columns = this.#withOverrides(startingColumns(kept, options))
    this.#expected = columns.length > 0 && !infersAgain ? columns.map((column) => column.name) : undefined
    const table_column = Boolean(saved?.table_column || options.severalTables)
    this.#settings = {
      columns,
      partition_by: this.#isEstablished ? held : [],
      read,
      decimal_mark,
      date_order,
      table_column,
      files: paths,
    }
  }

  #withOverrides(columns: readonly SchemaColumn[]): SchemaColumn[] {
    const overrides = [...(this.options.convert ?? []), ...(this.options.types ?? [])]
    return columns.map((column, order) => {
      const override = overrides.find(({ name }) => name === column.name)
      return { ...(override ? { ...override, header: column.header } : column), order }
    })
  }

  #update(inputs: readonly Input[]): Update {
    const { columns, partition_by: keys, read, table_column } = this.#settings
    const { gate = [], force, replace, revises } = this.options
    const contract: Contract | undefined =
      columns.length > 0 ? { id: this.name.datasetId, version: 1, fields: columns.map(fieldOf) } : undefined
    const required = columns
      .filter(({ nullable }) => nullable === false)
      .map(({ name }): GateRule => ({ rule: 'not_null', column: name, action: 'reject' }))
    // The user's come first, so that a mistake names a rule by its place in their list.
    const rules = [...gate, ...required]
    return {
      ...this.name,
      partitionTypes: Object.fromEntries(keys.map(({ key, type }) => [key, type])),
      partitionSource: keys.length > 0 ? ('rows' as const) : undefined,
      derivedKeys: Object.fromEntries(
        keys.filter(({ key, column }) => key !== column).map(({ key, column }) => [key, column]),
      ),
      constantColumns: table_column ? [{ name: TABLE_COLUMN, type: 'text' } as const] : undefined,
      ...{
        contract,
        read: { dropEmptyRows: true, ...read },
        gate: rules.length > 0 ? rules : undefined,
        splitMembers: table_column,
        ...(this.options.sample && { rowGroupBytes: SAMPLE_BYTES }),
        inputs,
      },
      ...{ lakeDir: this.lakeDir, atomic: true, replace, reconvert: this.#reconvert, acceptsOlder: force },
      ...{ acceptsLoss: force, revises },
    }
  }

  /** Returns whether any input was stale and not yet read. */
  async #profileStale(inputs: readonly Input[], pool: EncoderPool): Promise<boolean> {
    const state = new DatasetState(this.#update(inputs))
    const { dataset } = state
    const before = this.#profiles.size
    for (const [at, input] of inputs.entries()) {
      const onProgress = (share: number): void =>
        this.options.onProgress?.({
          step: 'reading',
          share: input.kind === 'query' ? undefined : (at + share) / inputs.length,
        })
      onProgress(0)
      if (this.#profiles.has(input) || (await state.isFresh(input))) continue
      const open = (encodings: Parameters<typeof openInput>[2]['encodings']): ReturnType<typeof openInput> =>
        openInput(dataset, input, { encodings, onProgress })
      const details = {
        ...this.options,
        name: input.file.name,
        open,
        mapper: dataset.mapper,
        pool,
        partitionBy: this.#partitionColumns,
      }
      const tables = await profileTables(details).catch((error: unknown) => {
        if (error instanceof LagoaError && error.code === 'usage') throw error
        this.#failures.push(failed(input, failureOf(input, error)))
      })
      this.#profiles.set(input, tables ?? [])
    }
    return this.#profiles.size > before
  }

  #settleColumns(): void {
    const tables = [...this.#profiles.values()].flat()
    const { convert, types } = this.options
    const known = this.#settings.columns.map((column) => grown(column, tables))
    const names = new Set(known.map(({ name }) => name))
    const added = namesAmong(tables)
      .filter((name) => !names.has(name))
      .map((name): SchemaColumn => {
        const column = { ...inferColumn(name, 0, tables), inferred: true }
        const isTyped = evidenceFor(name, tables).every(({ source }) => source.type)
        const asRead = { name, header: column.header, target_type: 'TEXT', nullable: true, trim: false } as const
        return convert && !(isTyped && column.reasonMessage?.id === 'infer.declared') ? asRead : column
      })
    const columns = this.#withOverrides([...known, ...added])
    const absent = [...(convert ?? []), ...(types ?? [])].find(
      ({ name }) => !columns.some((column) => column.name === name),
    )
    if (absent) {
      const dataset = `${this.name.sourceId}/${this.name.datasetId}`
      throw errorOf('usage', 'ingest.no-column-to-type', {
        dataset,
        column: absent.name,
        columns: columns.map(({ name }) => name),
      })
    }
    const keys = this.#isEstablished
      ? this.#settings.partition_by
      : this.#partitionColumns.map((name) => partitionKeyOf(name, columns, tables))
    checkFolderNames(keys, tables)
    this.#settings = { ...this.#settings, columns, partition_by: keys }
  }

  #hinted(input: Input): Input {
    const hints = this.#profiles.get(input)?.map((table) => ({
      ...hintsFor(table, this.#settings.columns, this.#expected),
      constants: this.#settings.table_column ? { [TABLE_COLUMN]: table.member ?? null } : ({} as Record<string, null>),
    }))
    return { ...input, hints }
  }

  #warnings(): Warning[] {
    return this.#settings.columns.flatMap(({ name: column, reasonMessage: reason }): Warning[] => {
      if (!reason || !MIXED_REASONS.includes(reason.id)) return []
      const id = reason.id === 'infer.lookalike' ? 'ingest.uncastable-column' : 'ingest.mixed-column'
      return [{ kind: 'mixed-column', ...msg(id, { column, reason }) }]
    })
  }

  /** What the casts did beyond the types, for each column that had any. */
  #cleaning(): IngestedDataset['cleaning'] {
    const tables = [...this.#profiles.values()].flat()
    return this.#settings.columns.flatMap((column) => {
      const isText = storedTypeOf(column) === 'text'
      const evidence = evidenceFor(column.name, tables)
      const trimmed =
        isText && column.trim !== false
          ? sumOf(
              evidence.filter(({ source }) => !source.type || source.typed),
              ({ profile }) => profile.trimmed,
            )
          : 0
      const tokens = new Set(
        tables.flatMap((table) => hintsFor(table, [column], undefined).spellings[column.name]?.nullTokens ?? []),
      )
      const shapes = evidence
        .flatMap(({ profile }) => profile.shapes)
        .filter(({ example, varies }) => !varies && tokens.has(example))
      const nullTokens: Record<string, number> = {}
      for (const { example, count } of shapes) nullTokens[example] = (nullTokens[example] ?? 0) + count
      return trimmed + shapes.length > 0 ? [{ column: column.name, trimmed, nullTokens }] : []
    })
  }

  /** The writer would let the type give way to the stored values, which a user who asked for it would not expect. */
  #refuseHeldTypes(state: DatasetState, inputs: readonly Input[]): void {
    const leaving = new Set(inputs.flatMap((input) => (input.hints ? state.heldOf(input) : [])))
    const wanted = new Map(this.#settings.columns.map((column) => [column.name, column]))
    for (const { file, origin } of state.holdings.all.filter((holding) => !leaving.has(holding))) {
      for (const { name, type } of file.columns) {
        const column = wanted.get(name)
        if (!column || !type || widen(type, storedTypeOf(column)) === storedTypeOf(column) || !holdsValues(file, name))
          continue
        throw errorOf('conflict', 'ingest.type-held', {
          column: name,
          wanted: column.target_type,
          file: origin.file ?? origin.key,
          type,
        })
      }
    }
  }

  async #convert(inputs: readonly Input[]): Promise<Pick<IngestedDataset, 'outcomes' | 'warnings' | 'replacedRows'>> {
    const { onProgress: tell, replace, dryRun, beforeCommit } = this.options
    const update = this.#update(inputs)
    const state = new DatasetState(update)
    this.#refuseHeldTypes(state, inputs)
    const storedRows = replace ? sumOf(readHoldings(this.#dir).files, ({ rows }) => rows) : 0
    const totalBytes = sumOf(inputs, (input) => (input.hints ? rawBytesOf(input, statOf(input)) : 0))
    let doneBytes = 0
    let step: IngestProgress['step'] = 'converting'
    const onProgress = (bytes: number): void => {
      doneBytes += bytes
      tell?.({ step, share: totalBytes > 0 ? Math.min(1, doneBytes / totalBytes) : undefined })
    }
    const onCommit: ConvertSettings['onCommit'] = async (pending) => {
      beforeCommit()
      if (!dryRun) step = 'publishing'
      onProgress(0)
      await pending.write(
        SETTINGS_FILE,
        settingsText(this.#settings, this.#saved, replace ? undefined : loadSettings(this.#dir)),
      )
    }
    onProgress(0)
    const report = await updateDataset(update, inProcess({ onProgress, onCommit }))
    if (report.failures[0]) throw fromFailure(report.failures[0])
    const outcomes = report.outcomes as Outcome[]
    if (outcomes.some(({ kind }) => kind === 'failed')) {
      checkStop()
      return { outcomes, warnings: [] }
    }
    const tablesOf = ({ read }: IngestSettings): unknown[] => [read.sheets, read.members, read.jsonPath]
    const isOtherTable = this.#saved && !isDeepStrictEqual(tablesOf(this.#saved), tablesOf(this.#settings))
    const isReplacement = (outcome?: Outcome): boolean =>
      outcome?.kind === 'converted' && (isOtherTable || outcome.warnings.some(({ kind }) => kind === 'replaced-file'))
    const replaced = inputs.flatMap((input, at) => (isReplacement(outcomes[at]) ? state.heldOf(input) : []))
    const warnings = this.#warnings()
    if (isOtherTable && replaced.length > 0)
      warnings.unshift({ kind: 'replaced-file', ...msg('ingest.other-tables-replace') })
    return { outcomes, warnings, replacedRows: storedRows + sumOf(replaced, ({ origin }) => origin.rows) }
  }

  async run(): Promise<IngestedDataset> {
    const inputs = this.#inputs
    const pool = new EncoderPool({ blockBytes: this.options.sample ? SAMPLE_BYTES : undefined })
    try {
      // A column that changes can make an input stale that was fresh.
      for (let more = true; more && this.#failures.length === 0; ) {
        more = await this.#profileStale(inputs, pool)
        if (this.#failures.length === 0) this.#settleColumns()
      }
    } finally {
      await pool.close()
    }
    checkStop()
    const done =
      this.#failures.length > 0
        ? { outcomes: this.#failures, warnings: [] }
        : await this.#convert(inputs.map((input) => this.#hinted(input)))
    const { sourceId, datasetId } = this.name
    const { columns, partition_by: keys } = this.#settings
    const alias = DatasetDescriptor.load(this.#dir)?.alias ?? defaultAlias(sourceId, datasetId)
    return {
      sourceId,
      datasetId,
      alias,
      schema: { columns },
      partitionKeys: keys.map(({ key }) => key),
      cleaning: this.#cleaning(),
      ...done,
    }
  }
}
