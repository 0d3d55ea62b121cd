import { LagoaError, msg, remembered } from '../../platform/index.js'
import type { ValueRule } from '../columnar/kernel-rule.js'
import { distinctNames, normalizeHeader } from '../columnar/names.js'
import { type Column, type ColumnType, parseColumnType } from '../columnar/types.js'
import type { SourceColumn } from '../formats/table.js'
import { checkContract } from './check-contract.js'
import type { CastRule, Contract, Field } from './contract.js'

/** A rule whose decimal mark and date format may still be left to each file. */
export interface Cast extends Omit<ValueRule, 'format'> {
  readonly formats?: readonly string[]
}

/** A source's column under its name in the lake. */
export interface MappedColumn {
  readonly name: string
  readonly source: SourceColumn
  readonly cast: Cast
  /** The contract gave its type. */
  readonly declared: boolean
  /** The contract names it. */
  readonly known: boolean
  /** The column that keeps what its cast makes null. */
  readonly textName?: string
}

export const TEXT_SUFFIX = '_texto'

const ISO_FORMATS: Partial<Record<string, readonly string[]>> = {
  date: ['YYYY-MM-DD'],
  time: ['HH:mm:ss'],
  timestamp: ['YYYY-MM-DD HH:mm:ss'],
  timestamptz: ['YYYY-MM-DD HH:mm:ssZ', 'YYYY-MM-DD HH:mm:ss+00:00', 'YYYY-MM-DD HH:mm:ss+00'],
}
export const TRUE_TOKENS = ['1', 'true', 't', 'yes', 'y', 'sim', 's', 'verdadeiro']
export const FALSE_TOKENS = ['0', 'false', 'f', 'no', 'n', 'não', 'nao', 'falso']
/** How DBF writers spell a typed field that is not set, beside leaving it blank. */
const DBF_NULL_TOKENS: Partial<Record<string, readonly string[]>> = { date: ['00000000'], boolean: ['?'] }

const typeOf = (rule: CastRule): ColumnType => parseColumnType(rule.type) as ColumnType

/** The usual spellings of one truth value, less any that the contract gives to the other. */
function usualTokens(usual: readonly string[], opposite: readonly string[] = []): readonly string[] {
  return usual.filter((token) => !opposite.some((other) => other.toLowerCase() === token))
}

export function globsToRegExp(globs: readonly string[]): RegExp {
  return new RegExp(
    `^(?:${globs.map((glob) => glob.replace(/\W/g, (symbol) => (symbol === '*' ? '.*' : `\\${symbol}`))).join('|')})$`,
  )
}

function renameOf(name: string, renames: Readonly<Record<string, string>>): string | undefined {
  if (Object.hasOwn(renames, name)) return renames[name]
  const prefix = Object.keys(renames).find((key) => key.endsWith('*') && name.startsWith(key.slice(0, -1)))
  return prefix && renames[prefix]?.replace('*', name.slice(prefix.length - 1))
}

/** Applies a contract, or its absence, to headers. A dataset has few distinct headers, so each is worked out once. */
export class ColumnMapper {
  /** The contract's fields, in its order. */
  readonly fields: readonly Column[]
  readonly #reserved: ReadonlySet<string>
  readonly #fieldByHeader = new Map<string, Field>()
  readonly #fieldByName = new Map<string, Field>()
  /** By the very spelling of a name or alias, which alone tells `Valor (%)` from `Valor ($)`. */
  readonly #fieldBySpelling = new Map<string, Field>()
  readonly #patterns: readonly { readonly matches: RegExp; readonly rule: CastRule }[]
  readonly #mapped = new Map<string, readonly MappedColumn[]>()

  /** A column with a `reserved` name is renamed `<name>_original`. */
  constructor(
    readonly contract: Contract | undefined,
    reserved: readonly string[] = [],
  ) {
    if (contract) checkContract(contract)
    this.#reserved = new Set(reserved)
    this.fields = contract?.fields.map((field) => ({ name: field.name, type: typeOf(field) })) ?? []
    const fields = contract?.fields ?? []
    const spellings = [
      ...fields.flatMap((field) => (field.aliases ?? []).map((alias) => [alias, field] as const)),
      ...fields.map((field) => [field.name, field] as const),
    ]
    const shared = new Set<string>()
    for (const [spelling, field] of spellings) {
      const header = normalizeHeader(spelling)
      if ((this.#fieldByHeader.get(header) ?? field) !== field) shared.add(header)
      this.#fieldByHeader.set(header, field)
      this.#fieldBySpelling.set(spelling, field)
    }
    // A header that could be either of two fields is neither, unless it is the name of one.
    for (const header of ['', ...shared])
      if (this.#fieldByHeader.get(header)?.name !== header) this.#fieldByHeader.delete(header)
    for (const field of fields) this.#fieldByName.set(field.name, field)
    this.#patterns = contract?.patterns?.map((rule) => ({ matches: globsToRegExp(rule.match), rule })) ?? []
  }

  #baseName(header: string): string {
    const name = normalizeHeader(header)
    const suffix = this.contract?.dropSuffixes?.find((ending) => name.endsWith(ending) && name !== ending)
    return suffix ? name.slice(0, -suffix.length) : name
  }

  readonly isKnown = (header: string): boolean =>
    this.fields.length > 0 &&
    (this.#fieldBySpelling.has(header.trim()) || this.#fieldByHeader.has(this.#baseName(header)))

  #ruleFor(name: string): CastRule | undefined {
    if (name.endsWith(TEXT_SUFFIX) && this.#ruleFor(name.slice(0, -TEXT_SUFFIX.length))?.keepText)
      return { type: 'text' }
    return this.#fieldByName.get(name) ?? this.#patterns.find(({ matches }) => matches.test(name))?.rule
  }

  /** The type that the contract gives to a column of the lake, if any. */
  declaredType(name: string): ColumnType | undefined {
    const rule = this.#ruleFor(name)
    return rule && typeOf(rule)
  }

  /** How a column reaches `type`, which is wider than its own where other files of the dataset need that. */
  castTo(type: Cast['type'], name: string, source: SourceColumn): Cast {
    const { contract } = this
    const rule = this.#ruleFor(name)
    const isDbf = source.type !== undefined && source.type !== 'nothing' && !source.typed
    const dbfTokens = isDbf ? (DBF_NULL_TOKENS[source.type as string] ?? []) : []
    const nullTokens = [...(contract?.nullTokens ?? []), ...(rule?.nullTokens ?? []), ...dbfTokens]
    const trim = isDbf || (rule?.trim ?? contract?.trim) === true
    if (source.typed && source.type === type && (type !== 'text' || !(trim || nullTokens.length > 0 || rule?.padTo))) {
      return { type, verbatim: true }
    }
    // A column that other files widened to double must not round this file's exact numbers.
    const ownType = this.declaredType(name) ?? source.type ?? ''
    const exact = type === 'double' && /int|decimal/.test(ownType) ? true : undefined
    const common = { type, exact, nullTokens: nullTokens.length > 0 ? nullTokens : undefined }
    if (type === 'text') return { ...common, trim, padTo: rule?.padTo }
    // A typed value that is cast again arrives in DuckDB's spelling, whatever the contract says of text.
    const spelling = source.typed && source.type !== 'text' ? undefined : rule
    if (type === 'boolean') {
      return {
        ...common,
        trueTokens: spelling?.trueTokens ?? usualTokens(TRUE_TOKENS, spelling?.falseTokens),
        falseTokens: spelling?.falseTokens ?? usualTokens(FALSE_TOKENS, spelling?.trueTokens),
      }
    }
    if (ISO_FORMATS[type]) {
      const formats = isDbf && source.type === 'date' ? 'YYYYMMDD' : (spelling?.format ?? ISO_FORMATS[type])
      const partial = (source.type ?? 'text') === 'text' ? rule?.partial : undefined
      return { ...common, formats: [formats].flat(), pivot: rule?.pivot, partial }
    }
    if (source.typed && /^(float|double)$/.test(source.type ?? '') && rule && /int|decimal/.test(type))
      return { ...common, decimalMark: '.', rounded: true }
    if (source.typed && source.type !== 'text') return { ...common, decimalMark: '.' }
    const decimalMark = rule?.decimalMark ?? contract?.decimalMark
    // A contract's comma is meant for text: a DBF's own numbers have a point, unless their values show otherwise.
    if (isDbf && source.type !== 'text') return { ...common, decimalMark: decimalMark === '.' ? '.' : undefined }
    return { ...common, decimalMark, thousands: rule?.thousands }
  }

  #names(columns: readonly SourceColumn[]): string[] {
    const headers = columns.map((column) => column.header)
    const baseOf = (header: string, index: number): string => {
      const base = this.#baseName(header)
      const spelt = this.#fieldBySpelling.get(header.trim())
      return spelt && spelt !== this.#fieldByHeader.get(base) ? spelt.name : base || `column${index}`
    }
    const bases = distinctNames(headers.map(baseOf), headers)
    // An alias does not take a field that another header of the same file has by its own name.
    const taken = new Set(bases)
    const { renames = {} } = this.contract ?? {}
    const names = bases.map((base, index) => {
      const field = this.#fieldByName.get(base) ?? this.#fieldByHeader.get(base)
      const renamed = field?.name ?? renameOf(base, renames)
      const name = renamed !== undefined && (renamed === base || !taken.has(renamed)) ? renamed : undefined
      if (name !== undefined) taken.add(name)
      // A query's author has already chosen its names.
      const chosen = name ?? (columns[index]?.typed ? (headers[index] as string) : base)
      return this.#reserved.has(chosen) ? `${chosen}_original` : chosen
    })
    return distinctNames(names, headers)
  }

  readonly map = remembered((columns: readonly SourceColumn[]) => this.#map(columns))

  #map(columns: readonly SourceColumn[]): readonly MappedColumn[] {
    const signature = JSON.stringify(columns)
    const mapped =
      this.#mapped.get(signature) ??
      this.#names(columns).map((name, index): MappedColumn => {
        const source = columns[index] as SourceColumn
        const declaredType = this.declaredType(name)
        const cast = this.castTo(declaredType ?? source.type ?? 'text', name, source)
        const keepsText = this.#ruleFor(name)?.keepText && (source.type ?? 'text') === 'text'
        const textName = keepsText ? name + TEXT_SUFFIX : undefined
        return {
          name,
          source,
          cast,
          declared: declaredType !== undefined,
          known: this.#fieldByName.has(name),
          textName,
        }
      })
    this.#mapped.set(signature, mapped)
    return mapped
  }

  /** Refuses a table that lacks what the contract requires. Returns the fields that it merely lacks. */
  missingFields(mapped: readonly MappedColumn[], label: string, suppliedElsewhere: readonly string[]): string[] {
    const present = new Set([...mapped.map((column) => column.name), ...suppliedElsewhere])
    const missing = this.contract?.fields.filter((field) => !present.has(field.name)) ?? []
    const required = missing.filter((field) => field.required).map((field) => field.name)
    const nothingKnown = missing.length > 0 && !mapped.some((column) => column.known)
    if (required.length === 0 && !nothingKnown) return missing.map((field) => field.name)
    const found = mapped.slice(0, 6).map((column) => JSON.stringify(column.source.header.slice(0, 40)))
    const text =
      required.length > 0
        ? msg('contract.lacks-required', { label, required, found })
        : msg('contract.nothing-known', { label, found })
    throw new LagoaError(text, { code: 'contract-violation', hint: msg('contract.check-file') })
  }
}
