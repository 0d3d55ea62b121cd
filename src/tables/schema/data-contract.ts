import * as v from 'valibot'
import { ANY_TEXT, BOOLEAN, checkValue, listOf, mapping, numeric, TEXT } from '../../platform/index.js'
import { checkContract } from './check-contract.js'
import type { CastRule, ColumnPattern, Contract, Field } from './contract.js'

export interface DataContract extends Contract {}

type Keys<Value> = Record<keyof Value, v.GenericSchema>

/** `checkContract` judges these values, and names their column. */
const LATER = v.optional(v.unknown())
const [FLAG, NAMES] = [v.nullish(BOOLEAN), listOf(ANY_TEXT, 0)]

const RULE: Keys<CastRule> = {
  ...{ type: LATER, format: LATER, decimalMark: LATER, padTo: LATER },
  ...{ nullTokens: LATER, trueTokens: LATER, falseTokens: LATER },
  ...{ thousands: FLAG, trim: FLAG, keepText: FLAG, partial: FLAG, pivot: v.nullish(numeric('integer', 0, 100)) },
}
const FIELD = mapping({ name: LATER, ...RULE, aliases: v.nullish(NAMES), required: FLAG } satisfies Keys<Field>)
const PATTERN = mapping({ match: NAMES, ...RULE } satisfies Keys<ColumnPattern>)

/** A misspelt key would otherwise change values without a word, as `nulltokens` keeps 999. */
const SHAPE = mapping({
  ...{ id: TEXT, version: v.optional(numeric('integer', 0)) },
  ...{ fields: listOf(FIELD, 0), patterns: v.nullish(listOf(PATTERN, 0)) },
  ...{ renames: LATER, dropSuffixes: v.nullish(NAMES), trim: FLAG, nullTokens: LATER, decimalMark: LATER },
} satisfies Keys<Contract>)

/** A `Contract` that has been checked. Its version defaults to 1. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor copies every property of the interface.
export class DataContract {
  constructor(contract: Omit<Contract, 'version'> & { readonly version?: number }) {
    checkValue(SHAPE, contract, ['contract'])
    Object.assign(this, contract, { version: contract.version ?? 1 })
    checkContract(this)
  }
}
