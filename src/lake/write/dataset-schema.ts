// One schema for all the Parquets of a dataset.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Column, type ColumnType, parseColumnType } from '../../columnar/types.js'
import { groupBy } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import { writeFileAtomic } from '../../platform/publish.js'
import { widen } from '../../schema/widen.js'
import { SCHEMA_FILE, STAGING_FOLDER } from '../layout.js'
import type { Blueprint } from './blueprint.js'
import { type Header, holdsValues, type StoredFile } from './stored-files.js'

const FORMAT_VERSION = 1

/** Undefined if it is absent or damaged: the footers can always tell it again. */
export function loadSchema(dir: string): Column[] | undefined {
  try {
    const columns: Column[] = JSON.parse(readFileSync(join(dir, SCHEMA_FILE), 'utf8')).columns
    return columns.every(({ name, type }) => name && parseColumnType(type) === type) ? columns : undefined
  } catch {
    return undefined
  }
}

export async function saveSchema(dir: string, columns: readonly Column[]): Promise<void> {
  const lines = columns.map(({ name, type }) => `    ${JSON.stringify({ name, type })}`).join(',\n')
  const text = `{\n  "format_version": ${FORMAT_VERSION},\n  "columns": [\n${lines}\n  ]\n}\n`
  await writeFileAtomic(join(dir, SCHEMA_FILE), text, join(dir, STAGING_FOLDER))
}

export function sameColumns(left: readonly Partial<Column>[], right: readonly Column[]): boolean {
  return (
    left.length === right.length &&
    right.every(({ name, type }, at) => left[at]?.name === name && left[at]?.type === type)
  )
}

/** Gathers columns in the order they are met, after the contract's fields. */
export class SchemaBuilder {
  readonly #blueprint: Blueprint
  /** A type is firm once values of it exist. Until then, any other may take its place. */
  readonly #columns = new Map<string, { type: ColumnType; firm: boolean }>()

  constructor(blueprint: Blueprint) {
    this.#blueprint = blueprint
    for (const field of blueprint.mapper.fields) this.require(field)
  }

  /** A column that must be there. */
  mention({ name, type }: Column): void {
    const declared = this.#blueprint.mapper.declaredType(name)
    if (!this.#columns.has(name)) this.#columns.set(name, { type: declared ?? type, firm: declared !== undefined })
  }

  /** A column that must hold values of this type. */
  require({ name, type }: Column): void {
    const known = this.#columns.get(name)
    this.#columns.set(name, { type: known?.firm ? widen(known.type, type) : type, firm: true })
  }

  requireHeader(header: Header): void {
    for (const { name, cast } of this.#blueprint.mapper.map(header)) {
      if (cast.type !== 'nothing') this.require({ name, type: cast.type })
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
      some.some((file) => holdsValues(this.#blueprint.dir, file, name))
    const disputed = new Set<string>()
    for (const { name, type } of alike.flatMap(([columns]) => columns)) {
      if (type && this.#columns.get(name)?.type !== type) disputed.add(name)
    }
    for (const [columns, some] of alike) {
      for (const { name, type } of columns) {
        if (type && disputed.has(name) && hasValues(some, name)) this.require({ name, type })
      }
    }
  }

  build(): Column[] {
    const { partitionKeys, trailingNames, name: dataset } = this.#blueprint
    const columns = [...this.#columns]
      .map(([name, { type }]) => ({ name, type }))
      .filter(({ name }) => !partitionKeys.includes(name.toLowerCase()))
      .sort((a, b) => trailingNames.indexOf(a.name) - trailingNames.indexOf(b.name))
    for (const [first, second] of groupBy(columns, ({ name }) => name.toLowerCase()).values()) {
      if (!second) continue
      throw new LagoaError(
        `${dataset} would have the columns ${first.name} and ${second.name}, which SQL cannot tell apart`,
        {
          code: 'conflict',
          hint: 'Spell the column as the dataset does, or delete the dataset and build it again.',
        },
      )
    }
    return columns
  }
}
