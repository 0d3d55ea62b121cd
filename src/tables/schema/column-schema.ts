// What a column of a user's schema may say, be it in a schema file, a pipeline, a flag or a call of the library.
import * as v from 'valibot'
import {
  ANY_TEXT,
  BOOLEAN,
  choice,
  described,
  expecting,
  listOf,
  type Mistake,
  mapping,
  mismatch,
  mistakeAt,
  msg,
  nearest,
  numeric,
  type Path,
  type Schema,
  saying,
  sense,
  spellPath,
} from '../../platform/index.js'
import { normalizeHeader } from '../columnar/names.js'
import { MAX_PRECISION, parseColumnType } from '../columnar/types.js'
import { type SchemaColumn, TARGET_TYPES, type TargetType } from './table-schema.js'

const DIGITS = /\(\s*(\d+)\s*(?:,\s*(\d+)\s*)?\)/
/** JSON Schema has no flag for ignoring case. */
const SPELT_TYPE = new RegExp(
  `^\\s*(${TARGET_TYPES.join('|')}|DECIMAL\\s*${DIGITS.source})\\s*$`.replace(
    /[A-Z]/g,
    (capital) => `[${capital}${capital.toLowerCase()}]`,
  ),
)

/** `TEXT`, `decimal(12,2)` and the like, in any case. */
export function parseTargetType(spelt: string): Pick<SchemaColumn, 'target_type' | 'precision' | 'scale'> {
  const [, precision, scale = '0'] = DIGITS.exec(spelt) ?? []
  return precision
    ? { target_type: 'DECIMAL', precision: Number(precision), scale: Number(scale) }
    : { target_type: spelt.trim().toUpperCase() as TargetType }
}

const digitsFit = ({ target_type, precision, scale }: ReturnType<typeof parseTargetType>): boolean =>
  target_type !== 'DECIMAL' || Boolean(parseColumnType(`decimal(${precision ?? MAX_PRECISION},${scale ?? 0})`))

export const isTargetType = (spelt: string): boolean => SPELT_TYPE.test(spelt) && digitsFit(parseTargetType(spelt))

function digitMistakes(path: Path, column: SchemaColumn): Mistake[] {
  if (digitsFit({ ...column, ...parseTargetType(column.target_type) })) return []
  return [mistakeAt(path, msg('schema.bad-digits', { where: spellPath(path), most: MAX_PRECISION }))]
}

function repeatedNames(path: Path, columns: readonly SchemaColumn[]): Mistake[] {
  const seen = new Set<string>()
  return columns.flatMap((column, at) => {
    const name = normalizeHeader(column.name)
    if (seen.size < seen.add(name).size) return []
    return mistakeAt(
      [...path, at],
      msg('schema.same-name', { where: spellPath([...path, at]), name }),
      msg('schema.rename'),
    )
  })
}

const name = v.pipe(
  v.string(),
  v.regex(/\S/),
  v.check((text) => normalizeHeader(text) !== ''),
)
const isNoType = saying((path, value) =>
  mismatch(path, value, msg('valid.one-of', { names: TARGET_TYPES }), nearest(value, TARGET_TYPES)),
)
const storedType = v.pipe(
  v.string(),
  v.check((type) => parseColumnType(type) === type),
)
const remark = v.optional(v.unknown())

const KEYS: Readonly<Record<keyof SchemaColumn, Schema>> = {
  name: described(msg('schema.about-name'), expecting(name, msg('schema.a-name'))),
  target_type: described(
    msg('schema.about-type'),
    v.message(v.union([v.picklist(TARGET_TYPES), v.pipe(v.string(), v.regex(SPELT_TYPE))]), isNoType),
  ),
  nullable: v.nullish(described('With false, a row whose value is absent or fails is rejected.', BOOLEAN)),
  order: v.nullish(described('Its place in the table, from 0.', numeric('integer', 0))),
  header: v.nullish(ANY_TEXT),
  precision: v.nullish(numeric('integer', 1, MAX_PRECISION)),
  scale: v.nullish(numeric('integer', 0, MAX_PRECISION)),
  format: v.nullish(described('Such as DD/MM/YYYY HH:mm.', ANY_TEXT)),
  decimal_mark: v.nullish(choice([',', '.'])),
  unit: v.nullish(ANY_TEXT),
  null_tokens: v.nullish(listOf(ANY_TEXT, 0)),
  trim: v.nullish(BOOLEAN),
  stored_as: v.nullish(expecting(storedType, msg('schema.a-stored-type'))),
  inferred: v.nullish(BOOLEAN),
  ...{ examples: remark, reason: remark, reasonMessage: remark, ambiguity: remark, ambiguityMessage: remark },
}

/** What `schema infer` says of a column, which has no effect. */
export const isRemark = (key: string): boolean => KEYS[key as keyof SchemaColumn] === remark

const COLUMN = v.pipe(mapping(KEYS) as Schema<SchemaColumn>, sense(digitMistakes))

export const COLUMNS = described(
  msg('schema.about-columns'),
  v.pipe(listOf(COLUMN), sense<SchemaColumn[]>(repeatedNames)),
)
