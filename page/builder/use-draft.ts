// The pipeline that is being edited. The forms change its data, the text box its text, and the server joins the two.

import { useRef, useState } from 'react'
import type { DraftData } from '../../src/jobs/pipeline/draft.js'
import type { Secrets } from '../../src/jobs/pipeline/secrets.js'
import type { Failure } from '../../src/platform/errors.js'
import type { ShownDraft } from '../../src/web/jobs/builder-jobs.js'
import type { ResultOf } from '../api.js'
import { useAction, useJob } from '../use-job.js'
import { folderOf, moved } from './paths.js'

export interface Opened extends ResultOf<'open'> {
  readonly path: string
}

/** What each node's panel works with. */
export interface NodeProps {
  readonly path: string
  readonly pipeline: DraftData
  readonly secrets: Secrets
  /** Replaces these nodes. One that is undefined goes. Work that ends later gives a function of the pipeline as it is then. */
  change(nodes: DraftData | ((now: DraftData) => DraftData)): void
}

export interface DraftState extends Omit<NodeProps, 'pipeline'>, Pick<ShownDraft, 'text' | 'mistakes' | 'unset'> {
  readonly pipeline: DraftData | null
  readonly failure: Failure | undefined
  /** Runs the file, if it is saved as it is. */
  readonly command: string | undefined
  readonly hasChanges: boolean
  /** A new pipeline is unfinished rather than wrong, until its author writes its text or tries to save it. */
  readonly showsMistakes: boolean
  setPath(path: string | undefined): void
  setText(text: string): void
  setSecret(name: string, value: string): void
  save(): Promise<ShownDraft | undefined>
}

const BLANK: DraftData = { version: 1, source: { files: [] }, lakehouse_writer: { layer: 'bronze', dataset: '' } }
const ORDER = ['$schema', 'version', 'description', 'source', 'schema_cast', 'convert_type', 'quality_gate']

function inOrder(data: DraftData): DraftData {
  const rank = (key: string): number => ORDER.indexOf(key) + 1 || ORDER.length + 1
  const nodes = Object.entries(data).filter(([, node]) => node !== undefined)
  return Object.fromEntries(nodes.sort(([a], [b]) => rank(a) - rank(b)))
}

export function useDraft(opened: Opened | undefined): DraftState {
  const [first] = useState(
    opened ? { text: opened.text, pipeline: opened.pipeline ?? undefined } : { text: '', pipeline: BLANK },
  )
  // Without `pipeline`, the text is the newer of the two.
  const [edit, setEdit] = useState<{ text: string; pipeline?: DraftData }>(first)
  const [stored, setStored] = useState(opened && { path: opened.path, text: opened.stored, command: opened.command })
  const [typedPath, setTypedPath] = useState(opened?.path)
  const folder = useRef(folderOf(opened?.path ?? '') ?? [])
  const [typedSecrets, setSecrets] = useState(opened?.secrets ?? {})
  const [showsMistakes, setShowsMistakes] = useState(opened !== undefined)
  const draft = useJob('draft', { path: '', ...edit }, 150)
  const saving = useAction('save')
  const pipeline = edit.pipeline ?? draft.result?.pipeline ?? null
  const named = typedPath ?? (pipeline?.lakehouse_writer?.dataset || pipeline?.delta_writer?.table || 'pipeline')
  const path = /\.ya?ml$/i.test(named) ? named : `${named}.yaml`
  const secrets = { ...typedSecrets, ...draft.result?.secrets }
  const text = edit.pipeline ? (draft.result?.text ?? edit.text) : edit.text
  const isSaved = stored?.path === path && stored.text === text
  const hasChanges = !isSaved && edit !== first
  function setPath(typed: string | undefined): void {
    const [from, to] = [folder.current, folderOf(typed ?? '')]
    setTypedPath(typed?.replaceAll('\\', '/'))
    saving.clear()
    if (!to || String(from) === String(to) || !pipeline) return
    folder.current = to
    setEdit((before) => ({ text: before.text, pipeline: moved(before.pipeline ?? pipeline, from, to) }))
  }

  return {
    ...{
      path,
      pipeline,
      secrets,
      text,
      hasChanges,
      showsMistakes,
      setPath,
      command: isSaved && !saving.failure ? stored.command : undefined,
    },
    ...{ mistakes: draft.result?.mistakes ?? [], unset: draft.result?.unset ?? [] },
    failure:
      draft.failure ?? (saving.failure?.code === 'usage' && draft.result?.mistakes.length ? undefined : saving.failure),
    change(nodes): void {
      saving.clear()
      setSecrets(edit.pipeline ? typedSecrets : secrets)
      setEdit((before) => {
        const now = before.pipeline ?? pipeline ?? {}
        return {
          text: before.text,
          pipeline: inOrder({ ...now, ...(typeof nodes === 'function' ? nodes(now) : nodes) }),
        }
      })
    },
    setText(written: string): void {
      saving.clear()
      setSecrets(secrets)
      setShowsMistakes(true)
      setEdit({ text: written })
    },
    setSecret: (name, value) => setSecrets({ ...typedSecrets, [name]: value }),
    async save(): Promise<ShownDraft | undefined> {
      setShowsMistakes(true)
      const saved = await saving.start({ path, ...edit, stored: stored?.path === path ? stored.text : undefined })
      if (!saved) return undefined
      const kept = { ...typedSecrets, ...saved.secrets }
      setTypedPath(path)
      setStored({ path, text: saved.text, command: saved.command })
      setSecrets(kept)
      setEdit((now) => (now === edit ? { text: saved.text, pipeline: saved.pipeline ?? undefined } : now))
      return { ...saved, secrets: kept }
    },
  }
}
