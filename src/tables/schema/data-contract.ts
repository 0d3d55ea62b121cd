import { LagoaError } from '../../platform/errors.js'
import { ColumnMapper } from './column-mapper.js'
import type { Contract } from './contract.js'

export interface DataContract extends Contract {}

/** A `Contract` that has been checked. Its version defaults to 1. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor copies every property of the interface.
export class DataContract {
  constructor(contract: Omit<Contract, 'version'> & { readonly version?: number }) {
    const { id, version = 1, fields } = contract
    const refuse = (problem: string): never => {
      throw new LagoaError(`The contract ${id ? `${id} ` : ''}${problem}.`, { code: 'usage' })
    }
    if (typeof id !== 'string' || id === '') refuse('needs an id')
    if (!Number.isInteger(version)) refuse('needs a whole number as its version')
    if (!Array.isArray(fields)) refuse('needs a list of fields')
    const names = fields.map(({ name }) => (name ? String(name).toLowerCase() : refuse('has a field without a name')))
    const repeated = names.find((name, at) => names.indexOf(name) < at)
    if (repeated) refuse(`has the field ${repeated} twice`)
    Object.assign(this, contract, { version })
    // It refuses unknown types.
    new ColumnMapper(this)
  }
}
