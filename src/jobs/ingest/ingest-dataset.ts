// One dataset's part of an ingest: reads the stale inputs whole, settles the schema, and converts them all or none.

import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import {
  DatasetDescriptor,
  DatasetState,
  datasetDir,
  defaultAlias,
  keyOf,
  type Outcome,
  rawBytesOf,
  readHoldings,
  readStaged,
  recordsOf,
  SETTINGS_FILE,
  statOf,
  type Update,
} from '../../lake/index.js'
import { type ConvertSettings, inProcess, updateDataset } from '../../lake/write/index.js'
import { checkStop, fromFailure, msg, someOf, sumOf } from '../../platform/index.js'
import { EncoderPool, SAMPLE_BYTES, type Warning } from '../../tables/index.js'
import { evidenceFor } from './column-types.js'
import { withoutCopies } from './copies.js'
import { cleaningOf, inOrder, retyped, settleColumns, typeWarnings } from './dataset-columns.js'
import type { Keyed } from './file-keys.js'
import { footerSettings } from './footer-settings.js'
import { hintsFor } from './hints.js'
import { refuseOldReadings } from './old-readings.js'
import type { IngestedDataset, IngestOptions, IngestProgress } from './options.js'
import { candidatesIn, checkFolderNames, columnsIn, partitionKeyOf } from './partitions.js'
import {
  type Arrival,
  checkGuesses,
  refuseHeldNames,
  refuseHeldTypes,
  refuseMixedUnits,
  refuseStrangers,
  refuseUnlikeFiles,
  unrecordedConventions,
} from './refusals.js'
import { judgeRepeats, type Verdict } from './repeat-check.js'
import { replacedIn } from './replaced-rows.js'
import { loadSettings, merged, settingsText } from './settings.js'
import type { IngestSettings } from './settings-types.js'
import { shapeOf } from './shape.js'
import { SourceProfiles } from './source-profiles.js'
import type { DatasetName, SourceInput } from './sources.js'
import { type StartingPoint, startingPoint } from './starting-point.js'
import { unitsHeldIn } from './units.js'

export interface DatasetOptions extends IngestOptions {
  readonly severalTables: boolean
  readonly partOf?: string
  /** The run has no file for it, and takes rows away. */
  readonly isOnlyPruned?: boolean
  /** Of the files that a later revision leaves out. */
  readonly skipped?: readonly Outcome[]
  /** The keys of those later revisions. */
  readonly spared?: readonly string[]
  /** The dataset in the user's lake, which a dry run only reads. */
  readonly heldDir: string
  /** Throws if the rows must not be published after all. */
  readonly beforeCommit: () => void
}

type Done = Pick<IngestedDataset, 'outcomes' | 'warnings' | 'replacedRows'>

export class DatasetIngest {
  readonly #dir: string
  readonly label: string
  readonly #start: StartingPoint
  readonly #profiles: SourceProfiles
  #inputs: readonly SourceInput[]
  #settings: IngestSettings
  #reconvert: boolean
  /** Set once the inputs have been read. */
  #copies: readonly Outcome[] | undefined
  #repeats: Verdict = { kind: 'none' }

  constructor(
    private readonly name: DatasetName,
    private readonly lakeDir: string,
    keyed: Keyed,
    private readonly options: DatasetOptions,
  ) {
    this.#dir = datasetDir(lakeDir, name.sourceId, name.datasetId)
    this.label = `${name.sourceId}/${name.datasetId}`
    this.#start = startingPoint(options.heldDir, this.label, keyed, options)
    this.#profiles = new SourceProfiles(options)
    this.#inputs = keyed.inputs
    this.#settings = this.#start.settings
    this.#reconvert = this.#start.reconvert
  }

  get columns(): IngestSettings['columns'] {
    return this.#settings.columns
  }

  /** Whether reading has told its columns. */
  get hasColumns(): boolean {
    return this.#profiles.failures.length === 0 && this.columns.length > 0
  }

  get #isDue(): boolean {
    return this.#inputs.length > 0 || this.options.isOnlyPruned === true
  }

  get #removedKeys(): string[] {
    return this.#start.pruned.map(({ rawKey }) => rawKey)
  }

  #arrival(columns = this.#settings.columns): Arrival {
    const leaving = new Set(
      this.#profiles.inputs.flatMap((input) => [keyOf(input), ...(input.replaces ?? [])]).concat(this.#removedKeys),
    )
    const held = this.#start.replace || this.options.sample ? [] : readHoldings(this.options.heldDir).all
    return {
      columns,
      tables: this.#profiles.tables,
      staying: held.filter(({ rawKey }) => !leaving.has(rawKey)).map(({ file }) => file),
    }
  }

  #update(inputs: readonly SourceInput[], lakeDir = this.lakeDir): Update {
    const shape = shapeOf(this.name.datasetId, this.#settings, this.options)
    const { force, dryRun, sample, checksRevisions, heldDir } = this.options
    const { replace } = this.#start
    return {
      ...{ ...this.name, ...shape },
      ...{ inputs, lakeDir, atomic: true, replace, reconvert: this.#reconvert, removedKeys: this.#removedKeys },
      ...{ acceptsOlder: force, acceptsLoss: force },
      revises: (replace ? checksRevisions : dryRun) && !sample ? heldDir : undefined,
    }
  }

  #settleColumns(): void {
    const { newPartitions } = this.#start
    const arrival = this.#arrival()
    const { tables, staying } = arrival
    const held = newPartitions ? [] : this.#settings.partition_by
    // In a pipeline's dataset, a column does not outlive the files that had it. Nor does a name that only release 0.1.0 read.
    const dropsIdle = this.options.inheritRead === false || this.#start.hasUnrecorded
    const isIdle = ({ name, inferred }: IngestSettings['columns'][number]): boolean =>
      Boolean(inferred) &&
      evidenceFor(name, tables).length + recordsOf(staying, name).length === 0 &&
      !held.some(({ column }) => column === name)
    const known = arrival.columns.filter((column) => !(dropsIdle && isIdle(column)))
    this.#reconvert ||= known.length < arrival.columns.length
    const columns = inOrder(settleColumns({ ...arrival, columns: known }, held, this.options), this.#start.order)
    const keys = newPartitions
      ? columnsIn(newPartitions, columns).map((name) => partitionKeyOf(name, columns, tables))
      : held
    checkFolderNames(keys, tables)
    this.#settings = { ...this.#settings, columns, partition_by: keys }
  }

  /** A column that changes can make an input stale that was fresh. */
  async #settle(): Promise<void> {
    const pool = new EncoderPool({ blockBytes: this.options.sample ? SAMPLE_BYTES : undefined })
    try {
      for (let more = true, isFirst = true; more; isFirst = false) {
        const partitionBy = candidatesIn(
          this.#start.newPartitions ?? this.#settings.partition_by.map(({ column }) => column),
        )
        const state = new DatasetState(this.#update(this.#inputs))
        more = await this.#profiles.readStale(this.#inputs, state, { pool, partitionBy })
        if (this.#profiles.failures.length > 0) break
        if (isFirst && this.#inputs.length > 1) this.#profiles.forgetDoubtful()
        this.#settleColumns()
      }
    } finally {
      await pool.close()
    }
    checkStop()
  }

  #hinted(input: SourceInput): SourceInput {
    const { tables, reports } = this.#profiles.of(input) ?? {}
    const { columns, table_column: hasTableColumn } = this.#settings
    const context = { columns, hasTableColumn, expected: this.#start.expected, notes: input.notes ?? [] }
    const settings = tables ? footerSettings(this.#settings, input.options) : ''
    return { ...input, reports, hints: tables?.map((table) => hintsFor(table, { ...context, settings })) }
  }

  /** Under the lock, with what another ingest may have saved meanwhile. */
  #settingsText(): string {
    const now = this.#start.replace ? undefined : loadSettings(this.#dir)
    const settings = merged(this.#settings, this.#start.saved, now)
    const isAlone = settings.columns === this.#settings.columns
    return settingsText(
      isAlone ? settings : { ...settings, columns: retyped(this.#arrival(settings.columns), settings.partition_by) },
    )
  }

  #notices(): Warning[] {
    const { absent, saved } = this.#start
    const isThere = ({ rawKey }: (typeof absent)[number]): boolean =>
      existsSync(resolve(this.options.heldDir, '../..', saved?.files[rawKey] ?? '\0'))
    const unnamed = this.options.inheritRead === false ? absent.filter(isThere) : []
    const files = someOf([...new Set(unnamed.map(({ origin, rawKey }) => origin.file ?? rawKey))])
    const own = this.#profiles.inputs.flatMap(({ notices = [] }) => notices)
    if (saved?.lacks_options && this.options.inheritRead !== false)
      own.push({ kind: 'inventory', ...msg('ingest.options-unknown', { dataset: this.label }) })
    return unnamed.length > 0 ? [...own, { kind: 'inventory', ...msg('ingest.unnamed-files', { files }) }] : own
  }

  async #checkRepeats(placed: ReadonlyMap<string, string>): Promise<void> {
    const { sameName, heldDir, sample, keepsRepeats = this.#settings.keeps_repeats } = this.options
    const staged = keepsRepeats || sample ? [] : readStaged(this.#dir, placed).all
    if (staged.length === 0) return
    const { staying } = this.#arrival()
    this.#repeats = await judgeRepeats({ inputs: this.#inputs, staged, staying, heldDir, sameName })
    if (this.#repeats.kind === 'kept') this.#settings = { ...this.#settings, keeps_repeats: true }
    else if (this.#repeats.kind !== 'none') throw this.#repeats.error
  }

  /** Returns whether some inputs now replace the files that they repeat. */
  #takePlaces(): boolean {
    const verdict = this.#repeats
    this.#repeats = { kind: 'none' }
    if (verdict.kind !== 'replacing') return false
    this.#inputs = verdict.inputs
    this.#profiles.clear()
    return true
  }

  async #convert(): Promise<Done> {
    const { onProgress: tell, dryRun, force, beforeCommit, outside, heldDir } = this.options
    const { replace, saved, oldReadings } = this.#start
    const arrival = this.#arrival()
    if (!force) refuseStrangers(arrival)
    refuseOldReadings(arrival, force ? [] : (outside?.oldReadings ?? oldReadings))
    if (!force)
      refuseUnlikeFiles(arrival, outside?.former ?? unitsHeldIn(readHoldings(heldDir).files), outside?.conventions)
    for (const refuse of [refuseHeldTypes, refuseHeldNames, refuseMixedUnits]) refuse(arrival)
    const warnings = [
      ...checkGuesses(arrival, outside?.conventions ?? unrecordedConventions(arrival, saved?.earlier_readings)),
      ...typeWarnings(arrival, saved?.columns ?? []),
      ...this.#notices(),
    ]
    if (this.#profiles.inputs.length > 0)
      this.#settings = { ...this.#settings, changed_at: Math.max(Date.now(), (saved?.changed_at ?? 0) + 1) }
    const inputs = this.#inputs.map((input) => this.#hinted(input))
    const update = this.#update(inputs)
    const state = new DatasetState(update)
    const gone = replace ? readHoldings(this.#dir).all : this.#start.pruned
    const totalBytes = sumOf(inputs, (input) => (input.hints ? rawBytesOf(input, statOf(input)) : 0))
    let doneBytes = 0
    let step: IngestProgress['step'] = 'converting'
    const onProgress = (bytes: number): void => {
      doneBytes += bytes
      tell?.({ step, share: totalBytes > 0 ? Math.min(1, doneBytes / totalBytes) : undefined })
    }
    const onCommit: ConvertSettings['onCommit'] = async (pending) => {
      beforeCommit()
      await this.#checkRepeats(pending.placed)
      if (!dryRun) step = 'publishing'
      onProgress(0)
      await pending.write(SETTINGS_FILE, this.#settingsText())
    }
    onProgress(0)
    const report = await updateDataset(update, inProcess({ onProgress, onCommit }))
    if (this.#repeats.kind === 'refused') throw this.#repeats.error
    if (report.failures[0]) throw fromFailure(report.failures[0])
    const outcomes = report.outcomes as Outcome[]
    if (outcomes.some(({ kind }) => kind === 'failed')) {
      checkStop()
      return { outcomes, warnings: [] }
    }
    const { rows, notices } = replacedIn(inputs, outcomes, state, saved)
    return {
      outcomes,
      warnings: [...notices, ...warnings],
      replacedRows: rows + sumOf(gone, ({ origin }) => origin.rows),
    }
  }

  async #leaveOutCopies(): Promise<readonly Outcome[]> {
    const { sameName, sample, heldDir } = this.options
    const { saved } = this.#start
    if (sameName === 'add' || sample) return []
    const state = new DatasetState(this.#update(this.#inputs, resolve(heldDir, '../..')))
    const { inputs, copies, remembered } = await withoutCopies(this.#inputs, state, {
      absent: this.#start.replace ? [] : this.#start.absent,
      saved,
    })
    this.#inputs = inputs
    this.#settings = { ...this.#settings, copies: remembered }
    const isNews = Object.entries(remembered).some(([path, { sha256 }]) => saved?.copies[path]?.sha256 !== sha256)
    if (inputs.length === 0 && isNews && !this.options.dryRun) {
      const onCommit: ConvertSettings['onCommit'] = (pending) => {
        const now = loadSettings(this.#dir) as IngestSettings
        return pending.write(SETTINGS_FILE, settingsText({ ...now, copies: { ...now.copies, ...remembered } }))
      }
      await updateDataset(this.#update([]), inProcess({ onCommit }))
    }
    return copies
  }

  /** Settles the columns, and changes no row. */
  async read(): Promise<readonly Outcome[]> {
    if (this.#copies) return this.#copies
    this.#copies = await this.#leaveOutCopies()
    if (this.#isDue) await this.#settle()
    return this.#copies
  }

  async run(): Promise<IngestedDataset> {
    const skipped = [...(await this.read()), ...(this.options.skipped ?? [])]
    const { failures } = this.#profiles
    let done: Done = { outcomes: [], warnings: [] }
    while (this.#isDue && failures.length === 0) {
      done = await this.#convert()
      if (!this.#takePlaces() && !this.#profiles.noteMisfits(this.#inputs, done.outcomes)) break
      await this.#settle()
    }
    if (failures.length > 0) done = { outcomes: failures, warnings: [] }
    const { sourceId, datasetId } = this.name
    const { columns, partition_by: keys } = this.#settings
    const alias = DatasetDescriptor.load(this.#dir)?.alias ?? defaultAlias(sourceId, datasetId)
    return {
      ...{ sourceId, datasetId, alias, schema: { columns }, partitionKeys: keys.map(({ key }) => key) },
      titles: [...new Set(this.#profiles.tables.flatMap(({ title }) => title || []))],
      ...{ cleaning: cleaningOf(columns, this.#profiles.tables), ...done, outcomes: [...done.outcomes, ...skipped] },
    }
  }
}
