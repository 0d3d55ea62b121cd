import * as v from 'valibot'
import { checkValue, listOf, mapping, numeric, TEXT } from '../../platform/index.js'
import { checkContract } from './check-contract.js'
import type { Contract } from './contract.js'

export interface DataContract extends Contract {}

const HEAD = mapping(
  { id: TEXT, version: v.optional(numeric('integer', 0)), fields: listOf(v.unknown(), 0) },
  { isOpen: true },
)

/** A `Contract` that has been checked. Its version defaults to 1. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor copies every property of the interface.
export class DataContract {
  constructor(contract: Omit<Contract, 'version'> & { readonly version?: number }) {
    checkValue(HEAD, contract, ['contract'])
    Object.assign(this, contract, { version: contract.version ?? 1 })
    checkContract(this)
  }
}
