// A raw archive of generated hospital admissions, with faults for a map to show.
import { createHash } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { dbcBytes, dbfBytes } from '../lib/tables/formats/dbf/generate.js'

const FIELDS = [
  { name: 'DIAG_PRINC', type: 'C', width: 4 },
  { name: 'DIAG_SECUN', type: 'C', width: 4 },
  { name: 'DT_INTER', type: 'C', width: 8 },
  { name: 'VAL_TOT', type: 'N', width: 14, decimals: 2 },
]

/** `periods` are as `202401`. `diag_secun` is empty from `emptiedIn` on, and each file's first amount is bad in `badIn`. */
export function writeAdmissions(rawDir, { states, periods, rowsOf, emptiedIn, badIn }) {
  for (const period of periods) {
    const dir = join(rawDir, 'datasus/sih-rd', period)
    mkdirSync(dir, { recursive: true })
    for (const state of states.filter((each) => rowsOf(each, period) > 0)) {
      const rows = Array.from({ length: rowsOf(state, period) }, (_, row) => [
        ...['J189', period >= emptiedIn || row % 4 === 3 ? '' : 'I10', `${period}15`],
        period === badIn && row === 0 ? '****' : `${200 + (row % 900)}.50`,
      ])
      const [name, bytes] = [`sih-rd_${period}-${state}@20250301.dbc`, dbcBytes(dbfBytes(FIELDS, rows))]
      const manifest = {
        ...{ manifest_version: 2, source_id: 'datasus', dataset_id: 'sih-rd', fetched_at: '2025-03-02T12:00:00Z' },
        ...{
          url: `generated:${name}`,
          sha256: createHash('sha256').update(bytes).digest('hex'),
          size_bytes: bytes.length,
        },
      }
      writeFileSync(join(dir, name), bytes)
      writeFileSync(join(dir, `${name}.manifest.json`), JSON.stringify(manifest))
    }
  }
}
