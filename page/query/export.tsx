import { type ReactNode, useState } from 'react'
import type { ExportFormat } from '../../src/answers/query/export/result-export.js'
import type { ShownResult } from '../../src/web/jobs/query-jobs.js'
import { count, rowCount, say } from '../language.js'
import { Select } from '../parts/controls.js'
import { Problem, Working } from '../parts/notices.js'
import { saveExport } from '../save.js'
import { useAction } from '../use-job.js'

const FORMATS = [
  ['xlsx', 'Excel'],
  ['csv', 'CSV'],
  ['csv-br', say('CSV for Brazil (; and ,)', 'CSV brasileiro (; e ,)')],
  ['parquet', 'Parquet'],
  ['json', 'JSON'],
] as const

/** It outlasts the result, so that another query does not end it. */
export function Export({ sql, shown }: { sql: string; shown: ShownResult | undefined }): ReactNode {
  const [format, setFormat] = useState<ExportFormat>('xlsx')
  const { start, cancel, isBusy, result, failure } = useAction('export')
  async function download(): Promise<void> {
    const kept = shown?.kept ? { id: shown.kept, names: shown.columns.map(({ name }) => name) } : undefined
    const done = await start({ sql, format, kept })
    if (done) saveExport(done.file)
  }
  if (!shown && !isBusy && !failure) return null
  const guarded = (result?.formulas ?? 0) + (result?.keptAsText ?? 0)
  return (
    <div className="fields">
      {isBusy && <Working label={say('Exporting…', 'Exportando…')} onCancel={cancel} />}
      {result && !isBusy && (
        <span role="status" className="muted">
          {`${say('Last export', 'Última exportação')}: ${rowCount(result.rows)}`}
          {guarded > 0 &&
            say(
              `; cells kept as text, which a spreadsheet would change: ${count(guarded)}`,
              `; células mantidas como texto, que uma planilha alteraria: ${count(guarded)}`,
            )}
        </span>
      )}
      <Select isBare label={say('Format', 'Formato')} value={format} options={FORMATS} onChange={setFormat} />
      <button type="button" disabled={isBusy || !shown} onClick={download}>
        {say('Export', 'Exportar')}
      </button>
      {failure && <Problem failure={failure} />}
    </div>
  )
}
