import { Component, type ReactNode, useState } from 'react'
import type { DraftData } from '../../src/jobs/pipeline/draft.js'
import { counted, say } from '../language.js'
import { Tabs } from '../parts/controls.js'
import { Empty } from '../parts/notices.js'
import { CastNode, castSummary, castTitle } from './cast-node.js'
import { GateNode } from './gate-node.js'
import { lastName } from './paths.js'
import { SourceNode, sourceSummary } from './source-node.js'
import type { DraftState, NodeProps } from './use-draft.js'
import { WriterNode, writerSummary } from './writer-node.js'

const NODE_KEYS = {
  source: ['source'],
  cast: ['schema_cast', 'convert_type'],
  gate: ['quality_gate'],
  writer: ['lakehouse_writer', 'delta_writer'],
}
type NodeName = keyof typeof NODE_KEYS

const UNDRAWABLE = (
  <Empty title={say('The nodes cannot be drawn from this text.', 'Não dá para desenhar os nós a partir deste texto.')}>
    <p>{say('Mend its mistakes in the YAML below.', 'Corrija os erros no YAML abaixo.')}</p>
  </Empty>
)

/** A file that was written by hand may have a number where the forms expect a list. */
class Net extends Component<{ pipeline: unknown; children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false }

  static getDerivedStateFromError = (): { hasFailed: boolean } => ({ hasFailed: true })

  override componentDidUpdate(before: { pipeline: unknown }): void {
    if (this.state.hasFailed && before.pipeline !== this.props.pipeline) this.setState({ hasFailed: false })
  }

  override render(): ReactNode {
    return this.state.hasFailed ? UNDRAWABLE : this.props.children
  }
}

interface Props {
  readonly draft: DraftState
  readonly workDir: string
}

function onlyGainsFiles(before: DraftData['source'], after: NonNullable<DraftData['source']>): boolean {
  if (!before || !('files' in before) || !('files' in after) || before.read !== after.read) return false
  const names = [after.files].flat().map(lastName)
  return [before.files].flat().some((path) => names.includes(lastName(path)))
}

function Nodes({ draft, workDir, pipeline }: Props & { pipeline: DraftData }): ReactNode {
  const [node, setNode] = useState<NodeName>('source')
  const [hasChosenTypes, setChosenTypes] = useState(false)
  const isFresh = !hasChosenTypes && !draft.showsMistakes
  const props = { ...draft, pipeline }
  const [source, rules] = [sourceSummary(pipeline.source), pipeline.quality_gate?.rules.length ?? 0]
  const tab = (name: NodeName, title: string, summary: string): ReactNode => {
    const isWrong =
      draft.showsMistakes && draft.mistakes.some(({ path }) => NODE_KEYS[name].includes(String(path?.[0])))
    return (
      <>
        <strong>{title}</strong>{' '}
        <small className={isWrong ? 'wrong' : undefined}>
          {isWrong ? say('has a mistake', 'tem um erro') : summary || say('to fill in', 'a preencher')}
        </small>
      </>
    )
  }
  const tabs = {
    source: tab('source', say('Source', 'Fonte'), source),
    cast: tab('cast', castTitle(pipeline), castSummary(pipeline)),
    gate: tab('gate', 'Quality gate', counted(rules, 'rule(s)', 'regra(s)')),
    writer: tab('writer', 'Lakehouse writer', writerSummary(pipeline)),
  }
  const needsSource = !source && (node === 'cast' || node === 'gate')
  // Types that nobody chose were suggested for the source as it was, and hold while it only gains files.
  const changeSource: NodeProps['change'] = (nodes) =>
    draft.change((now) => {
      const next = typeof nodes === 'function' ? nodes(now) : nodes
      return isFresh && next.source && !onlyGainsFiles(now.source, next.source)
        ? { ...next, schema_cast: undefined }
        : next
    })
  return (
    <Tabs className="chain" label={say('Nodes', 'Nós')} value={node} tabs={tabs} onChange={setNode}>
      {needsSource && (
        <Empty title={say('There is nothing to sample yet.', 'Ainda não há nada para amostrar.')}>
          <button type="button" onClick={() => setNode('source')}>
            {say('Choose a source', 'Escolher uma fonte')}
          </button>
        </Empty>
      )}
      {node === 'source' && <SourceNode {...props} workDir={workDir} change={changeSource} />}
      {node === 'cast' && source && <CastNode {...props} isFresh={isFresh} onChosen={() => setChosenTypes(true)} />}
      {node === 'gate' && source && <GateNode {...props} />}
      {node === 'writer' && <WriterNode {...props} />}
    </Tabs>
  )
}

export function Chain(props: Props): ReactNode {
  const { pipeline } = props.draft
  return pipeline ? (
    <Net pipeline={pipeline}>
      <Nodes {...props} pipeline={pipeline} />
    </Net>
  ) : (
    UNDRAWABLE
  )
}
