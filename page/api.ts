import type { Failure } from '../src/platform/errors.js'
import type { Jobs } from '../src/web/jobs/all.js'
import type { Job, JobMessage } from '../src/web/protocol.js'
import { LOCALE, say } from './language.js'

export type JobName = keyof Jobs
type PartsOf<Name extends JobName> =
  Jobs[Name] extends Job<infer Args, infer Result, infer Progress> ? [Args, Result, Progress] : never
export type ArgsOf<Name extends JobName> = PartsOf<Name>[0]
export type ResultOf<Name extends JobName> = PartsOf<Name>[1]
export type ProgressOf<Name extends JobName> = PartsOf<Name>[2]

export type Ending<Result> = { readonly result?: Result; readonly failure?: Failure }

/** The demo has a lake of its own, and the address says which one the page shows. */
export const IS_DEMO = new URLSearchParams(location.search).has('demo')

const UNREACHABLE: Failure = {
  code: 'transfer-failed',
  message: say('Lagoa does not answer at this address any more.', 'O Lagoa não responde mais neste endereço.'),
  hint: say(
    'Run lagoa ui again, and open the address that it prints.',
    'Rode lagoa ui de novo e abra o endereço que ele mostrar.',
  ),
}

async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader()
  let pending = ''
  for (let piece = await reader?.read(); piece?.value !== undefined; piece = await reader?.read()) {
    const [first = '', ...rest] = piece.value.split('\n')
    const lines = [pending + first, ...rest]
    pending = lines.pop() ?? ''
    yield* lines
  }
  if (pending) yield pending
}

export interface Call<Result> {
  /** Never rejects. */
  readonly ending: Promise<Ending<Result>>
  /** The ending still comes, and says whether the job was stopped in time. */
  cancel(): void
  /** Cancels a job whose ending nobody waits for. */
  abandon(): void
}

export function call<Name extends JobName>(
  name: Name,
  args: ArgsOf<Name>,
  onProgress?: (progress: ProgressOf<Name>) => void,
): Call<ResultOf<Name>> {
  const [id, controller] = [crypto.randomUUID(), new AbortController()]
  const reply = fetch(`jobs/${name}?id=${id}&language=${LOCALE}${IS_DEMO ? '&demo' : ''}`, {
    method: 'POST',
    body: JSON.stringify(args),
    signal: controller.signal,
  })
  async function follow(): Promise<Ending<ResultOf<Name>>> {
    for await (const line of linesOf(await reply)) {
      const message: JobMessage<ResultOf<Name>, ProgressOf<Name>> = JSON.parse(line)
      if (!('progress' in message)) return message
      onProgress?.(message.progress)
    }
    return { failure: UNREACHABLE }
  }
  return {
    ending: follow().catch(() => ({ failure: UNREACHABLE })),
    cancel: () => void fetch(`cancel/${id}`, { method: 'POST' }).catch(() => {}),
    abandon: () => controller.abort(),
  }
}

/** Resolves to the copy's path. Only XMLHttpRequest tells how much has been sent. */
export function upload(
  file: File,
  { to, batch, name, signal }: { to: 'uploads' | 'drops'; batch: string; name: string; signal?: AbortSignal },
  onShare: (share: number) => void,
): Promise<Ending<string>> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest()
    const unread: Failure = {
      code: 'io',
      message: say(`${file.name} could not be copied.`, `Não foi possível copiar ${file.name}.`),
      hint: say(
        'Drop files, not folders, and check that lagoa ui still runs.',
        'Solte arquivos, não pastas, e veja se o lagoa ui ainda está rodando.',
      ),
    }
    request.open('PUT', `${to}?${new URLSearchParams({ batch, name, language: LOCALE })}`)
    request.responseType = 'json'
    request.upload.onprogress = ({ loaded, total }) => onShare(loaded / total)
    request.onloadend = () =>
      resolve(request.response ?? { failure: signal?.aborted ? { code: 'interrupted', message: '' } : unread })
    signal?.addEventListener('abort', () => request.abort())
    request.send(file)
  })
}
