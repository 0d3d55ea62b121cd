import type { ReactNode } from 'react'
import type { IngestedDataset } from '../../src/jobs/ingest/options.js'
import type { PreviewNode } from '../../src/jobs/pipeline/preview.js'
import { counted, rowCount, say } from '../language.js'
import { Grid, Rejects } from '../parts/data.js'
import { Badge, Loaded, Problem, Warnings } from '../parts/notices.js'
import { type Load, useJob } from '../use-job.js'
import { summaryOf } from './outcomes.js'
import type { NodeProps } from './use-draft.js'

/** Only the nodes up to `node` are sent, so that a change to a later one does not sample again. */
export function useSample({ path, pipeline, secrets }: NodeProps, node: PreviewNode, isWanted = true): Load<'preview'> {
  const { source, schema_cast, convert_type, quality_gate } = pipeline
  const upstream = {
    source,
    ...(node !== 'source' && { schema_cast, convert_type }),
    ...(node === 'gate' && { quality_gate }),
  }
  const folder = path.replace(/[^/]*$/, '')
  return useJob('preview', isWanted ? { path: `${folder}sample.yaml`, pipeline: upstream, node, secrets } : null, 150)
}

function Rows({ dataset, tables }: { dataset: IngestedDataset; tables: number }): ReactNode {
  const { schema, preview = [], rejects = [] } = dataset
  const { written, rejected, failedValues, failures, warnings } = summaryOf(dataset)
  const failed = [...failedValues.values()].reduce((sum, values) => sum + values, 0)
  if (failures[0]) return <Problem failure={failures.find(({ code }) => code !== 'held-back') ?? failures[0]} />
  const several = say(
    `The source holds ${tables} different tables, and this is the first. Choose one under Source.`,
    `A fonte tem ${tables} tabelas diferentes, e esta é a primeira. Escolha uma em Fonte.`,
  )
  return (
    <>
      <p role="status" className="fields">
        <span className="muted">
          {say(
            `${rowCount(written + rejected)} from the start of the source`,
            `${rowCount(written + rejected)} do começo da fonte`,
          )}
        </span>
        {failed > 0 && <Badge tone="warn">{counted(failed, 'value(s) would fail', 'valor(es) com falha')}</Badge>}
        {rejected > 0 && (
          <Badge tone="bad">{counted(rejected, 'row(s) would be rejected', 'linha(s) rejeitada(s)')}</Badge>
        )}
        {failed + rejected === 0 && <Badge tone="good">{say('every value fits', 'todos os valores cabem')}</Badge>}
      </p>
      <Grid
        columns={schema.columns.map(({ name, target_type: type }) => ({
          name,
          type,
          isNumeric: /INT|DOUBLE|DECIMAL/.test(type),
        }))}
        rows={preview.map((row) => schema.columns.map(({ name }) => row[name]))}
      />
      <Rejects rejects={rejects} />
      <Warnings messages={[...(tables > 1 ? [several] : []), ...warnings]} />
    </>
  )
}

export function Sample({ job }: { job: Load<'preview'> }): ReactNode {
  return (
    <section aria-label={say('Preview', 'Prévia')}>
      <h2>{say('Preview', 'Prévia')}</h2>
      <Loaded job={job}>{(datasets) => datasets[0] && <Rows dataset={datasets[0]} tables={datasets.length} />}</Loaded>
    </section>
  )
}
