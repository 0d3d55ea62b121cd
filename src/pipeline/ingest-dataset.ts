// One dataset's part of an ingest: reads the stale inputs whole, settles the schema, and converts them all or none.

import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { EncoderPool } from '../convert/encoder-pool.js'
import type { Warning } from '../convert/report.js'
import { SAMPLE_BYTES } from '../formats/first-blocks.js'
import { DatasetDescriptor, defaultAlias } from '../lake/descriptor.js'
import { datasetDir, datasetLock } from '../lake/layout.js'
import { listParquets } from '../lake/listing.js'
import type { Outcome } from '../lake/outcome.js'
import type { PlannedInput } from '../lake/plan.js'
import { Blueprint, keyOf } from '../lake/write/blueprint.js'
import { failedOutcome } from '../lake/write/convert-input.js'
import type { DatasetRequest } from '../lake/write/dataset-work.js'
import { finishDataset } from '../lake/write/finish.js'
import { comesFrom } from '../lake/write/freshness.js'
import { convertJobs } from '../lake/write/jobs.js'
import { openInput } from '../lake/write/open-input.js'
import { prepareDataset } from '../lake/write/prepare.js'
import { FooterCache, holdsValues } from '../lake/write/stored-files.js'
import { Survey } from '../lake/write/survey.js'
import { sumOf } from '../platform/collections.js'
import { fromFailure, LagoaError } from '../platform/errors.js'
import type { Contract } from '../schema/contract.js'
import type { GateRule } from '../schema/gate.js'
import { normalizeHeader } from '../schema/names.js'
import type { SchemaColumn } from '../schema/table-schema.js'
import { fieldOf, storedTypeOf } from '../schema/user-contract.js'
import { widen } from '../schema/widen.js'
import { evidenceFor, grown, hintsFor, inferColumn, namesAmong } from './dataset-columns.js'
import type { IngestedDataset, IngestOptions, IngestProgress } from './ingest-options.js'
import { checkFolderNames, checkPartitions, partitionKeyOf } from './ingest-partitions.js'
import { type IngestSettings, loadSettings, saveSettings } from './ingest-settings.js'
import { type DatasetName, withDistinctKeys } from './ingest-sources.js'
import { type ProfiledTable, profileTables } from './profile-tables.js'

const TABLE_COLUMN = '_table'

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
  readonly #name: DatasetName
  readonly #lakeDir: string
  readonly #dir: string
  readonly #inputs: readonly PlannedInput[]
  readonly #options: IngestOptions
  /** Whether the dataset already has its partitions. */
  readonly #isEstablished: boolean
  readonly #partitionColumns: readonly string[]
  readonly #expected: readonly string[] | undefined
  readonly #profiles = new Map<PlannedInput, readonly ProfiledTable[]>()
  readonly #failures: Outcome[] = []
  readonly #saved: IngestSettings | undefined
  #settings: IngestSettings

  constructor(
    name: DatasetName,
    lakeDir: string,
    inputs: readonly PlannedInput[],
    options: IngestOptions & { readonly severalTables: boolean },
  ) {
    this.#name = name
    this.#lakeDir = lakeDir
    this.#dir = datasetDir(lakeDir, name.sourceId, name.datasetId)
    const holdings = FooterCache.of(this.#dir).read(listParquets(this.#dir))
    this.#isEstablished = holdings.files.length > 0
    this.#inputs = withDistinctKeys(inputs, (key) => holdings.ofRawKey(key).length > 0)
    const saved = loadSettings(this.#dir)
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
    this.#options = { ...options, force: options.force || infersAgain }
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
    }
  }

  #withOverrides(columns: readonly SchemaColumn[]): SchemaColumn[] {
    const overrides = [...(this.#options.convert ?? []), ...(this.#options.types ?? [])]
    return columns.map((column, order) => {
      const override = overrides.find(({ name }) => name === column.name)
      return { ...(override ? { ...override, header: column.header } : column), order }
    })
  }

  #request(inputs: readonly PlannedInput[]): DatasetRequest {
    const { columns, partition_by: keys, read, table_column } = this.#settings
    const { gate = [], force, scratchDir } = this.#options
    const contract: Contract | undefined =
      columns.length > 0 ? { id: this.#name.datasetId, version: 1, fields: columns.map(fieldOf) } : undefined
    const required = columns
      .filter(({ nullable }) => nullable === false)
      .map(({ name }): GateRule => ({ rule: 'not_null', column: name, action: 'reject' }))
    // The user's come first, so that a mistake names a rule by its place in their list.
    const rules = [...gate, ...required]
    const plan = {
      ...this.#name,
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
        ...(this.#options.sample && { rowGroupBytes: SAMPLE_BYTES }),
        inputs,
      },
    }
    return { lakeDir: this.#lakeDir, plan, force, scratchDir, requireContract: true, allOrNothing: true }
  }

  /** Returns whether any input was stale and not yet read. */
  async #profileStale(inputs: readonly PlannedInput[], pool: EncoderPool): Promise<boolean> {
    const request = this.#request(inputs)
    const [survey, blueprint] = [new Survey(request), new Blueprint(request)]
    const before = this.#profiles.size
    for (const [at, input] of inputs.entries()) {
      const onProgress = (share: number): void =>
        this.#options.onProgress?.({ step: 'reading', share: input.query ? undefined : (at + share) / inputs.length })
      onProgress(0)
      if (this.#profiles.has(input) || (await survey.isFresh(input))) continue
      const open = (encodings: Parameters<typeof openInput>[2]['encodings']): ReturnType<typeof openInput> =>
        openInput(blueprint, input, { encodings, scratchDir: request.scratchDir, onProgress })
      const details = {
        ...this.#options,
        name: input.file.name,
        open,
        mapper: blueprint.mapper,
        pool,
        partitionBy: this.#partitionColumns,
      }
      const tables = await profileTables(details).catch((error: unknown) => {
        if (error instanceof LagoaError && error.code === 'usage') throw error
        this.#failures.push(failedOutcome(input, error))
      })
      this.#profiles.set(input, tables ?? [])
    }
    return this.#profiles.size > before
  }

  #settleColumns(): void {
    const tables = [...this.#profiles.values()].flat()
    const { convert, types } = this.#options
    const known = this.#settings.columns.map((column) => grown(column, tables))
    const names = new Set(known.map(({ name }) => name))
    const added = namesAmong(tables)
      .filter((name) => !names.has(name))
      .map((name): SchemaColumn => {
        const column = { ...inferColumn(name, 0, tables), inferred: true }
        const isTyped = evidenceFor(name, tables).every(({ source }) => source.type)
        const asRead = { name, header: column.header, target_type: 'TEXT', nullable: true, trim: false } as const
        return convert && !(isTyped && column.reason === 'the file declares it') ? asRead : column
      })
    const columns = this.#withOverrides([...known, ...added])
    const stranger = [...(convert ?? []), ...(types ?? [])].find(
      ({ name }) => !columns.some((column) => column.name === name),
    )
    if (stranger) {
      const hint = `Its columns are ${columns.map(({ name }) => name).join(', ')}.`
      throw new LagoaError(
        `${this.#name.sourceId}/${this.#name.datasetId} has no column ${stranger.name} to give a type.`,
        { code: 'usage', hint },
      )
    }
    const keys = this.#isEstablished
      ? this.#settings.partition_by
      : this.#partitionColumns.map((name) => partitionKeyOf(name, columns, tables))
    checkFolderNames(keys, tables)
    this.#settings = { ...this.#settings, columns, partition_by: keys }
  }

  #hinted(input: PlannedInput): PlannedInput {
    const hints = this.#profiles.get(input)?.map((table) => ({
      ...hintsFor(table, this.#settings.columns, this.#expected),
      constants: this.#settings.table_column ? { [TABLE_COLUMN]: table.member ?? null } : ({} as Record<string, null>),
    }))
    return { ...input, hints }
  }

  async #warnings(survey: Survey, inputs: readonly PlannedInput[]): Promise<Warning[]> {
    const replaced: Warning[] = []
    for (const input of inputs.filter(({ hints, query }) => hints && !query)) {
      const held = survey.heldOf(input)
      if (held.length === 0 || comesFrom(held, await survey.digestOf(input))) continue
      const rows = sumOf(held, ({ origin }) => origin.rows)
      const message = `${input.file.relativePath} takes the place of the ${rows} row${rows === 1 ? '' : 's'} that came from the earlier ${held[0]?.origin.file}`
      replaced.push({ kind: 'replaced-file', message })
    }
    const mixed = this.#settings.columns.filter(({ reason }) => reason?.startsWith('mostly'))
    const hint = (name: string): string => `--type ${name}=<type> casts it, and counts the values that fail`
    return [
      ...replaced,
      ...mixed.map(
        ({ name, reason }): Warning => ({
          kind: 'mixed-column',
          message: `the column ${name} is TEXT: ${reason}. ${reason?.endsWith('no cast reads') ? 'Convert it in a query' : hint(name)}`,
        }),
      ),
    ]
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
  #refuseHeldTypes(survey: Survey, inputs: readonly PlannedInput[]): void {
    const leaving = new Set(inputs.flatMap((input) => (input.hints ? survey.heldOf(input) : [])))
    const wanted = new Map(this.#settings.columns.map((column) => [column.name, column]))
    for (const { file, origin } of survey.holdings.all.filter((holding) => !leaving.has(holding))) {
      for (const { name, type } of file.columns) {
        const column = wanted.get(name)
        if (
          !column ||
          !type ||
          widen(type, storedTypeOf(column)) === storedTypeOf(column) ||
          !holdsValues(this.#dir, file, name)
        )
          continue
        throw new LagoaError(
          `The column ${name} cannot become ${column.target_type}: the rows of ${origin.file ?? origin.key} hold it as ${type}.`,
          {
            code: 'conflict',
            hint: "Ingest all the dataset's files in one run, or start it over with --replace.",
          },
        )
      }
    }
  }

  async #convert(inputs: readonly PlannedInput[]): Promise<{ outcomes: Outcome[]; warnings: Warning[] }> {
    const request = this.#request(inputs)
    const survey = new Survey(request)
    const warnings = await this.#warnings(survey, inputs)
    this.#refuseHeldTypes(survey, inputs)
    const { target, jobs, settled, warnings: refusals } = await prepareDataset(request)
    if (refusals[0]) throw new LagoaError(refusals[0].message, { code: 'conflict' })
    const outcomes = [...settled]
    const { onProgress: tell } = this.#options
    const totalBytes = sumOf(jobs, ({ rawBytes }) => rawBytes)
    let doneBytes = 0
    let step: IngestProgress['step'] = 'converting'
    const advance = (bytes: number): void => {
      doneBytes += bytes
      tell?.({ step, share: totalBytes > 0 ? doneBytes / totalBytes : undefined })
    }
    const save = (): Promise<void> => saveSettings(this.#dir, this.#settings, this.#saved)
    advance(0)
    await convertJobs(target, jobs, {
      ...this.#options,
      onProgress: advance,
      onPublishing: async () => {
        if (!this.#options.dryRun) step = 'publishing'
        advance(0)
        // After a kill, Parquets without settings would pass for another tool's dataset.
        if (!this.#options.dryRun && !this.#isEstablished) await save()
      },
      onJobDone: (_, done) => outcomes.push(...done),
    })
    if (outcomes.some(({ kind }) => kind === 'failed')) return { outcomes, warnings: [] }
    if (existsSync(this.#dir)) await datasetLock(this.#dir, save)
    const [failure] = (await finishDataset(request)).failures
    if (failure) throw fromFailure(failure)
    return { outcomes, warnings }
  }

  async run(): Promise<IngestedDataset> {
    const inputs = this.#inputs
    const pool = new EncoderPool({ ...this.#options, blockBytes: this.#options.sample ? SAMPLE_BYTES : undefined })
    try {
      // A column that changes can make an input stale that was fresh.
      for (let more = true; more && this.#failures.length === 0; ) {
        more = await this.#profileStale(inputs, pool)
        if (this.#failures.length === 0) this.#settleColumns()
      }
    } finally {
      await pool.close()
    }
    const { outcomes, warnings } =
      this.#failures.length > 0
        ? { outcomes: this.#failures, warnings: [] }
        : await this.#convert(inputs.map((input) => this.#hinted(input)))
    const { sourceId, datasetId } = this.#name
    const { columns, partition_by: keys } = this.#settings
    const alias = DatasetDescriptor.load(this.#dir)?.alias ?? defaultAlias(sourceId, datasetId)
    const order = inputs.map(({ file }) => file.relativePath)
    outcomes.sort((a, b) => order.indexOf(a.file) - order.indexOf(b.file))
    return {
      sourceId,
      datasetId,
      alias,
      schema: { columns },
      partitionKeys: keys.map(({ key }) => key),
      cleaning: this.#cleaning(),
      outcomes,
      warnings,
    }
  }
}
