import { type ReactNode, useEffect } from 'react'
import type { DraftData } from '../../src/jobs/pipeline/draft.js'
import type { SchemaColumn } from '../../src/tables/schema/table-schema.js'
import { counted, say } from '../language.js'
import { Choice } from '../parts/controls.js'
import { Loaded } from '../parts/notices.js'
import { CastColumns, type CastRow, rowsOf, settled } from './cast-columns.js'
import { Sample, useSample } from './sample.js'
import type { NodeProps } from './use-draft.js'

const MODES = {
  cast: 'Schema cast',
  convert: say('Convert type', 'Converter tipo'),
  infer: say('Infer when it runs', 'Inferir ao executar'),
}
type Mode = keyof typeof MODES

const EXPLANATIONS: Record<Mode, string> = {
  cast: say(
    'Every run applies these types. A value that fails becomes null, and is counted.',
    'Toda execução aplica estes tipos. Um valor que falha vira nulo e é contado.',
  ),
  convert: say(
    'Only the columns that you give a type are converted.',
    'Só as colunas que receberem um tipo são convertidas.',
  ),
  infer: say(
    'Each run chooses the types from all the rows, so they may differ from these.',
    'Cada execução escolhe os tipos a partir de todas as linhas, e eles podem diferir destes.',
  ),
}

const modeOf = ({ schema_cast, convert_type }: DraftData): Mode =>
  schema_cast ? 'cast' : convert_type ? 'convert' : 'infer'

export const castTitle = (pipeline: DraftData): string => MODES[pipeline.convert_type ? 'convert' : 'cast']

export function castSummary({ schema_cast, convert_type }: DraftData): string {
  const node = schema_cast ?? convert_type
  if (!node) return say('inferred types', 'tipos inferidos')
  return 'file' in node ? node.file : counted(node.columns.length, 'column(s)', 'coluna(s)')
}

function nodesOf(mode: Mode, rows: readonly CastRow[]): DraftData {
  const all = rows.map(({ chosen, suggested }, order) => ({ ...(chosen ?? settled(suggested as SchemaColumn)), order }))
  const converted = rows.flatMap(({ chosen }) => (chosen ? { ...chosen, order: undefined } : []))
  return {
    schema_cast: mode === 'cast' ? { columns: all } : undefined,
    convert_type: mode === 'convert' ? { columns: converted } : undefined,
  }
}

/** While `isFresh`, nobody has chosen any type, and the suggestions are taken as they come. */
export function CastNode({
  isFresh,
  onChosen,
  ...props
}: NodeProps & { isFresh: boolean; onChosen: () => void }): ReactNode {
  const { pipeline, change } = props
  const [mode, node] = [modeOf(pipeline), pipeline.schema_cast ?? pipeline.convert_type]
  const isInFile = node !== undefined && 'file' in node
  const suggestions = useSample(props, 'source')
  const suggested = suggestions.result?.[0]?.schema.columns
  const listed = node && 'columns' in node ? node.columns : []
  const hasTypes = isInFile || listed.length > 0
  const cast = useSample(props, 'cast', hasTypes && suggested !== undefined)
  const previewed = cast.result?.[0]
  const rows = rowsOf(
    isInFile ? (previewed?.schema.columns.map((column) => (column.inferred ? settled(column) : column)) ?? []) : listed,
    suggested ?? [],
  )
  const choose = (nodes: DraftData): void => {
    onChosen()
    change(nodes)
  }
  const edit = (next: readonly CastRow[]): void => {
    const hasMoved = next.some(({ name }, at) => name !== rows[at]?.name)
    const isListed =
      mode === 'cast' && !isInFile && !hasMoved && next.filter(({ chosen }) => chosen).length === listed.length
    // A change to one column leaves the lines of the others as they were written.
    const inPlace = (): SchemaColumn[] =>
      listed.map((column) => next[rows.findIndex(({ chosen }) => chosen === column)]?.chosen ?? column)
    choose(isListed ? { schema_cast: { columns: inPlace() } } : nodesOf(mode, next))
  }
  // biome-ignore lint/correctness/useExhaustiveDependencies: only new suggestions start this
  useEffect(() => {
    if (isFresh && suggested?.length) change(nodesOf('cast', rowsOf([], suggested)))
  }, [suggested])
  return (
    <Loaded job={suggestions}>
      {() => (
        <>
          {rows.length > 0 && (
            <>
              <div className="bar">
                <Choice
                  label={say('How to set the types', 'Como definir os tipos')}
                  value={mode}
                  options={MODES}
                  onChange={(next) =>
                    choose(
                      nodesOf(
                        next,
                        rows.map((row) =>
                          next === 'convert' && row.chosen?.target_type === row.suggested?.target_type
                            ? { ...row, chosen: undefined }
                            : row,
                        ),
                      ),
                    )
                  }
                />
                {mode === 'cast' && (
                  <button type="button" onClick={() => choose(nodesOf('cast', rowsOf([], suggested ?? [])))}>
                    {say('Back to the suggestions', 'Voltar às sugestões')}
                  </button>
                )}
              </div>
              <p className="muted">
                {EXPLANATIONS[mode]}{' '}
                {isInFile &&
                  say(
                    `They are in ${node.file}, and a change copies them into the pipeline.`,
                    `Eles estão em ${node.file}, e uma mudança os copia para o pipeline.`,
                  )}
              </p>
              <CastColumns {...{ rows, mode }} preview={previewed} onChange={edit} />
            </>
          )}
          {(hasTypes || mode === 'infer') && <Sample job={hasTypes ? cast : suggestions} />}
        </>
      )}
    </Loaded>
  )
}
