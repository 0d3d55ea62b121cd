// The publisher's DEF for a dataset, or the user's own.
import { existsSync } from 'node:fs'
import { basename, posix } from 'node:path'
import { anyOf, errorOf, LagoaError, localPath, type Message, msg, suggest } from '../../platform/index.js'
import { type Definition, definitionsOf } from '../../sources/index.js'
import { type CodeList, type Def, type DefVariable, parseCnv, parseDef, parseLookup } from '../../tables/index.js'
import { lackingError } from '../views/lacking.js'
import { Bundles, type Entry, findBeside, readDictionaryFile } from './bundles.js'
import { Records } from './records.js'
import { folded, type Subject, tableCalled } from './subject.js'

export type Role = 'rows' | 'columns' | 'filter'

/** The letters of a DEF's lines, by the role that they are for. */
export const KINDS: Readonly<Record<Role, string>> = { rows: 'LXDT', columns: 'CXTQ', filter: 'SX' }

const stemOf = ({ path }: Entry): string => folded(posix.parse(path).name)
const spelt = (month: number): string => String(month).replace(/..$/, '-$&')

async function chosen(subject: Subject, bundles: Bundles, months: readonly number[]): Promise<Entry> {
  const { known = [], prefix = '', fallback } = definitionsOf(subject.table?.datasetId ?? '') ?? {}
  const defs = bundles.entries.filter(({ path }) => /\.def$/i.test(path))
  const covers = ({ from = 0, to = Infinity }: Definition, month: number): boolean => from <= month && month <= to
  const fitting = known.filter((each) => months.every((month) => covers(each, month)))
  if (known.length > 0 && fitting.length === 0) {
    const eras = known.filter((each) => months.some((month) => covers(each, month)))
    throw errorOf('usage', 'tab.several-eras', {
      subject: subject.name,
      starts: eras
        .flatMap(({ from }) => (from ? spelt(from) : []))
        .sort()
        .slice(-Math.max(1, eras.length - 1)),
    })
  }
  for (const { name, bundle } of fitting) {
    const found = defs.find((def) => name.test(stemOf(def)) && (bundle?.test(def.bundle.toLowerCase()) ?? true))
    if (found) return found
  }
  const claiming: Entry[] = []
  for (const def of known.length > 1 ? [] : defs)
    if (new RegExp(`^${prefix}(?![a-z])|^${prefix}br`, 'i').test(parseDef(await bundles.read(def)).pattern))
      claiming.push(def)
  const found = claiming.length === 1 ? claiming[0] : defs.find((def) => fallback?.test(stemOf(def)))
  if (found) return found
  const hint =
    defs.length > 0
      ? msg('tab.choose-def', { names: anyOf([...new Set(defs.map(({ path }) => posix.basename(path)))]) })
      : undefined
  throw new LagoaError(msg('tab.no-def', { subject: subject.name }), { code: 'not-found', hint })
}

export class Dictionary {
  private constructor(
    readonly name: string,
    readonly def: Def,
    readonly records: Records,
    private readonly place: { readonly bundles?: Bundles; readonly entry?: Entry; readonly path?: string },
  ) {}

  get bundles(): string | undefined {
    return this.place.bundles?.view
  }

  static isOffered({ table }: Subject): boolean {
    return table?.sourceId === 'datasus' && definitionsOf(table.datasetId) !== undefined
  }

  /** `isAsked` tells the files whose rows are wanted, since a system has had several DEFs. */
  static async open(subject: Subject, own: string | undefined, isAsked: Records['isAsked']): Promise<Dictionary> {
    const { lakeDir, table } = subject
    if (!table || table.delta) throw errorOf('usage', 'tab.def-needs-dataset', { subject: subject.name })
    const records = await Records.of(subject, table, isAsked)
    const name = Dictionary.isOffered(subject) ? `datasus/${definitionsOf(table.datasetId)?.bundles}` : undefined
    const held = name ? tableCalled(lakeDir, name) : undefined
    const path = own && existsSync(own) ? localPath(own) : undefined
    if (!path && !held)
      throw own
        ? errorOf('not-found', 'ingest.no-file', { path: own })
        : lackingError(subject.name, [name as string], lakeDir)
    const bundles = held && (await Bundles.open(held, lakeDir))
    try {
      if (path || !bundles)
        return new Dictionary(basename(path as string), parseDef(readDictionaryFile(path as string)), records, {
          bundles,
          path,
        })
      const entry = own
        ? (bundles.find(own, undefined) ?? bundles.find(`${own}.def`, undefined))
        : await chosen(subject, bundles, records.months)
      if (!entry) {
        const names = bundles.entries.map(({ path }) => posix.basename(path)).filter((each) => /\.def$/i.test(each))
        throw errorOf('not-found', 'ingest.no-file', { path: own as string }, suggest(own as string, names))
      }
      return new Dictionary(posix.basename(entry.path), parseDef(await bundles.read(entry)), records, {
        bundles,
        entry,
      })
    } catch (error) {
      bundles?.close()
      throw error
    }
  }

  /** One name may have another list in each role. Where it lacks the role, any will do. */
  variable(name: string, role: Role): DefVariable | undefined {
    const named = this.def.variables.filter((each) => folded(each.name) === folded(name))
    const exact = named.filter((each) => each.name === name)
    return [exact, named].flatMap((some) => some.find(({ kind }) => KINDS[role].includes(kind)) ?? [])[0] ?? named[0]
  }

  #readerOf(file: string): (() => Promise<Buffer>) | undefined {
    const { bundles, entry, path } = this.place
    const beside = path && findBeside(path, file)
    if (beside) return async () => readDictionaryFile(beside)
    const member = bundles?.find(file, entry)
    return member && (() => (bundles as Bundles).read(member))
  }

  /** Why it cannot be used, as far as can be told without reading its list. */
  obstacle({ field, file }: DefVariable): Message | undefined {
    if (!this.records.has(field)) return msg('tab.no-field', { def: this.name, field })
    return this.#readerOf(file) ? undefined : msg('tab.no-list', { def: this.name, file })
  }

  async listOf(variable: DefVariable): Promise<CodeList> {
    const obstacle = this.obstacle(variable)
    if (obstacle) throw new LagoaError(obstacle, { code: 'not-found' })
    const bytes = await (this.#readerOf(variable.file) as () => Promise<Buffer>)()
    return /\.dbf$/i.test(variable.file) ? parseLookup(bytes, variable) : parseCnv(bytes, variable.file)
  }

  close(): void {
    this.place.bundles?.close()
  }
}
