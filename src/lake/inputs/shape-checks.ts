// What a plan may demand of the shape of its files, beyond their contract.

import { DAMAGED_FILE_HINT, LagoaError } from '../../platform/errors.js'
import type { Conversion } from '../../tables/convert/convert-tables.js'
import type { Table } from '../../tables/formats/table.js'
import type { DatasetPlan, Input } from '../plan.js'

export function refuseFewColumns({ fewestColumns = 0 }: Pick<DatasetPlan, 'fewestColumns'>, table: Table): void {
  if (table.columns.length >= fewestColumns) return
  const start = JSON.stringify(table.columns[0]?.header.slice(0, 40) ?? '')
  throw new LagoaError(`${table.label} has fewer than ${fewestColumns} columns; its header starts ${start}`, {
    code: 'contract-violation',
    hint: 'Check that it has a header, with ";", ",", "|" or a tab between the names.',
  })
}

export function refuseRaggedRows(
  plan: Pick<DatasetPlan, 'refuseRaggedRows'>,
  { file }: Input,
  { rejects }: Conversion,
): void {
  // A row that a quality rule rejected names that rule's column.
  const first = plan.refuseRaggedRows && rejects.find(({ kind, column }) => kind === 'row' && column === undefined)
  if (!first) return
  const place = `${file.name}${first.member ? `, member ${first.member}` : ''}, line ${first.line}`
  throw new LagoaError(`${place} is not a row of its table: ${first.reason}`, {
    code: 'corrupt-source',
    hint: DAMAGED_FILE_HINT,
  })
}
