// One schema for all the Parquets of a dataset.

import { errorOf, groupBy, LagoaError, msg, tryOr } from '../../platform/index.js'
import { type Column, type ColumnType, parseColumnType, widen } from '../../tables/index.js'
import type { Dataset } from '../dataset.js'
import { readCommittedText } from '../intent.js'
import { SCHEMA_FILE } from '../layout.js'
import { type Header, type Holding, holdsValues, type StoredFile } from '../state/stored-files.js'

const FORMAT_VERSION = 1

/** Undefined if it is absent or damaged: the footers can always tell it again. */
export function loadSchema(dir: string): Column[] | undefined {
  return tryOr(undefined, () => {
    const columns: Column[] = JSON.parse(readCommittedText(dir, SCHEMA_FILE) ?? '').columns
    return columns.every(({ name, type }) => name && parseColumnType(type) === type) ? columns : undefined
  })
}

export function schemaText(columns: readonly Column[]): string {
  const lines = columns.map(({ name, type }) => `    ${JSON.stringify({ name, type })}`).join(',\n')
  return `{\n  "format_version": ${FORMAT_VERSION},\n  "columns": [\n${lines}\n  ]\n}\n`
}

/** For rows that another tool wrote among ours, and that cannot be converted again. */
export function foreignRows({ plan }: Dataset, { file, origin, rawKey }: Holding): LagoaError {
  const message = msg('write.foreign-rows', { path: file.location, file: origin.file ?? rawKey })
  const hint = plan.command ? msg('write.bring-or-prune', { command: plan.command }) : msg('write.bring-or-move')
  return new LagoaError(message, { code: 'conflict', hint })
}

export function sameColumns(left: readonly Partial<Column>[], right: readonly Column[]): boolean {
  return (
    left.length === right.length &&
    right.every(({ name, type }, at) => left[at]?.name === name && left[at]?.type === type)
  )
}

/** Gathers columns in the order they are met, after the contract's fields. */
export class SchemaBuilder {
  /** A type is firm once values of it exist. Until then, any other may take its place. */
  readonly #columns = new Map<string, { type: ColumnType; firm: boolean }>()

  constructor(private readonly dataset: Dataset) {
    for (const field of dataset.mapper.fields) this.require(field)
  }

  /** A column that must be there. */
  mention({ name, type }: Column): void {
    const declared = this.dataset.mapper.declaredType(name)
    if (!this.#columns.has(name)) this.#columns.set(name, { type: declared ?? type, firm: declared !== undefined })
  }

  /** A column that must hold values of this type. */
  require({ name, type }: Column): void {
    const known = this.#columns.get(name)
    this.#columns.set(name, { type: known?.firm ? widen(known.type, type) : type, firm: true })
  }

  requireHeader(header: Header): void {
    for (const { name, cast, textName } of this.dataset.mapper.map(header)) {
      if (cast.type !== 'nothing') this.require({ name, type: cast.type })
      if (textName) this.require({ name: textName, type: 'text' })
    }
  }

  /** The widest and newest come first, since they were written with the most knowledge. */
  mentionFiles(files: readonly StoredFile[]): void {
    const newestFirst = files.toSorted((a, b) => (String(a.convertedAt) < String(b.convertedAt) ? 1 : -1))
    for (const columns of [...new Set(newestFirst.map((file) => file.columns))].sort((a, b) => b.length - a.length)) {
      for (const { name, type } of columns) if (type) this.mention({ name, type })
    }
  }

  /** Makes room for the values of files that stay. Call it last: a column of nulls then has no say in its type. */
  requireFiles(files: readonly StoredFile[]): void {
    const alike = [...groupBy(files, (file) => file.columns)]
    const hasValues = (some: readonly StoredFile[], name: string): boolean =>
      some.some((file) => holdsValues(file, name))
    const disputed = new Set<string>()

    for (const { name, type } of alike.flatMap(([columns]) => columns)) {
      if (type && !this.dataset.isInferred(name) && this.#columns.get(name)?.type !== type) disputed.add(name)
    }
    for (const [columns, some] of alike) {
      for (const { name, type } of columns) {
        if (type && disputed.has(name) && hasValues(some, name)) this.require({ name, type })
      }
    }
  }

  build(): Column[] {
    const { partitionKeys, trailingNames, name: dataset } = this.dataset
    const columns = [...this.#columns]
      .map(([name, { type }]) => ({ name, type }))
      .filter(({ name }) => !partitionKeys.includes(name.toLowerCase()))
      .sort((a, b) => trailingNames.indexOf(a.name) - trailingNames.indexOf(b.name))
    for (const [first, second] of groupBy(columns, ({ name }) => name.toLowerCase()).values()) {
      if (!second) continue
      throw errorOf('conflict', 'write.twin-columns', { dataset, first: first.name, second: second.name })
    }
    return columns
  }
}
