import { type DragEvent, type ReactNode, useState } from 'react'
import type { FilesSource } from '../../src/jobs/pipeline/pipeline-format.js'
import type { Failure } from '../../src/platform/errors.js'
import { upload } from '../api.js'
import { say } from '../language.js'
import { TextField } from '../parts/controls.js'
import { Problem, Working } from '../parts/notices.js'
import { FilePicker } from './file-picker.js'
import { folderOf, lastName, rebased } from './paths.js'

interface Props {
  readonly source: FilesSource
  readonly path: string
  readonly workDir: string
  readonly onChange: (change: (files: string[]) => string[]) => void
}

export function Files({ source, path: pipelinePath, workDir, onChange }: Props): ReactNode {
  const files = [source.files].flat()
  const fromPipeline = (path: string): string => rebased(path, [], folderOf(pipelinePath) ?? [])
  const [isPicking, setPicking] = useState(false)
  const [isOver, setOver] = useState(false)
  const [copying, setCopying] = useState<{ name: string; share: number }>()
  const [failure, setFailure] = useState<Failure>()

  async function copy(dropped: readonly File[]): Promise<void> {
    const batch = new Date().toJSON().replace(/\W/g, '')
    for (const file of dropped) {
      const copied = await upload(file, { to: 'uploads', batch, name: file.name }, (share) =>
        setCopying({ name: file.name, share }),
      )
      setFailure(copied.failure)
      if (!copied.result) break
      // A file that is dropped again is a newer copy, whose rows must not stand beside the old ones.
      const path = fromPipeline(copied.result)
      onChange((now) => [...now.filter((each) => lastName(each) !== file.name), path])
    }
    setCopying(undefined)
  }
  const drag = (event: DragEvent): void => {
    event.preventDefault()
    setOver(event.type === 'dragover')
    if (event.type === 'drop') void copy([...event.dataTransfer.files])
  }
  const pick = (path?: string): void => {
    setPicking(false)
    if (path) onChange((now) => [...new Set([...now, fromPipeline(path)])])
  }
  return (
    <>
      <section
        className={`drop ${isOver ? 'over' : ''}`}
        aria-label={say('Drop files here', 'Solte arquivos aqui')}
        onDragOver={drag}
        onDragLeave={drag}
        onDrop={drag}
      >
        <strong>{say('Drop files here', 'Solte arquivos aqui')}</strong>
        <span className="muted">CSV, Excel, JSON, DBF, Parquet, Shapefile, zip…</span>
        <div className="fields">
          <label className="button">
            {say('Copy from this computer', 'Copiar do computador')}
            <input
              type="file"
              multiple
              className="unseen"
              onChange={({ target }) =>
                copy([...(target.files ?? [])]).then(() => Object.assign(target, { value: '' }))
              }
            />
          </label>
          <button type="button" onClick={() => setPicking(true)}>
            {say('Pick from the work folder', 'Escolher na pasta de trabalho')}
          </button>
        </div>
        <small>
          {say(
            'A dropped file is copied to uploads/. A picked one is read where it is, which suits large ones.',
            'Um arquivo solto aqui é copiado para uploads/. Um escolhido é lido onde está, o que é melhor para os grandes.',
          )}
        </small>
        {copying && <Working label={copying.name} share={copying.share} />}
      </section>
      {failure && <Problem failure={failure} />}
      {files.map((path, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the path changes as it is typed
        <div key={at} className="fields filling">
          <TextField
            isBare={at > 0}
            label={say('File or pattern', 'Arquivo ou padrão')}
            value={path}
            onChange={(text = '') => onChange((now) => now.with(at, text))}
          />
          <button
            type="button"
            aria-label={`${say('Remove', 'Remover')} ${path}`}
            onClick={() => onChange((now) => now.toSpliced(at, 1))}
          >
            {say('Remove', 'Remover')}
          </button>
        </div>
      ))}
      {isPicking && (
        <FilePicker
          title={say('Pick a file', 'Escolha um arquivo')}
          workDir={workDir}
          accepts={(name) => !/\.ya?ml$/i.test(name)}
          onClose={pick}
        />
      )}
    </>
  )
}
