// What a plan may demand of its files' columns and rows, beyond their contract.

import { DAMAGED_FILE_HINT, errorOf, LagoaError, msg } from '../../platform/index.js'
import type { Conversion, Table } from '../../tables/index.js'
import type { DatasetPlan, Input } from '../plan.js'

export function refuseFewColumns({ fewestColumns = 0 }: Pick<DatasetPlan, 'fewestColumns'>, table: Table): void {
  if (table.columns.length >= fewestColumns) return
  const start = JSON.stringify(table.columns[0]?.header.slice(0, 40) ?? '')
  throw errorOf('contract-violation', 'input.few-columns', { table: table.label, fewestColumns, start })
}

export function refuseRaggedRows(
  plan: Pick<DatasetPlan, 'refuseRaggedRows'>,
  { file }: Input,
  { rejects }: Conversion,
): void {
  // A row that a quality rule rejected names that rule's column.
  const first = plan.refuseRaggedRows && rejects.find(({ kind, column }) => kind === 'row' && column === undefined)
  if (!first) return
  const { member = '', line, reason, reasonMessage: cause = reason } = first
  const message = msg('input.ragged-row', { file: file.name, inMember: member !== '', member, line, cause })
  throw new LagoaError(message, { code: 'corrupt-source', hint: DAMAGED_FILE_HINT })
}
