import {
  describeError,
  errorOf,
  LagoaError,
  localPath,
  messageOf,
  msg,
  systemCode,
} from '../../../../platform/index.js'
import {
  type Chunks,
  type Context,
  corrupt,
  describe,
  ENCRYPTED,
  ENDS_EARLY,
  MULTI_VOLUME,
  STRAY_BYTES,
  tidyName,
  truncated,
  unsupported,
  within,
} from '../entry.js'
import { type Engine, ExitError } from './command.js'
import { type InstalledEngine, probe } from './native.js'
import { wasmEngine } from './wasm.js'

/** Each type of archive, and the word in `7z i` that shows support. Debian leaves the RAR codecs out. */
const FEATURES = { '7z': '7z', zip: 'Deflate64', rar: 'Rar3', rar5: 'Rar3', bzip2: 'bzip2', xz: 'xz', zstd: 'zstd' }
/** Decoding on several threads holds whole blocks in memory, by default up to half of the machine's. */
const THREAD_MEMORY = '160m'
const KEPT_MESSAGE_CHARS = 4096

export interface Archive {
  readonly path: string
  readonly type: keyof typeof FEATURES
}

const installed = new Map<string, Promise<InstalledEngine | undefined>>()

export async function findInstalled(chosen: string): Promise<InstalledEngine | undefined> {
  if (!chosen) return probe('7zz').catch(() => probe('7z').catch(() => undefined))
  // Only to refuse an address: a bare name is looked for on the PATH.
  localPath(chosen)
  return probe(chosen).catch((cause) => {
    const reason =
      cause instanceof LagoaError || systemCode(cause) ? describeError(cause) : messageOf(cause).replace(/\n.*/s, '')
    throw errorOf('missing-dependency', 'unpack.bad-seven-zip', { program: chosen, reason }, { cause })
  })
}

async function engineFor({ type }: Archive): Promise<Engine> {
  const chosen = process.env.LAGOA_7ZIP ?? ''
  if (chosen === 'wasm') return wasmEngine
  if (!installed.has(chosen)) installed.set(chosen, findInstalled(chosen))
  const engine = await installed.get(chosen)
  return engine?.features.has(FEATURES[type]) ? engine : wasmEngine
}

/** Turns 7-Zip's complaint into ours. Only its own phrases are matched, at the start of a line, never a name. */
export function explain(messages: string, context: Context): LagoaError {
  const said = (phrases: string): string | undefined =>
    new RegExp(`(?:^|[\\b\\r\\n])(?:Open )?(?:ERROR(?::| =) )?(${phrases})`, 'i').exec(messages)?.[1]
  if (said('Wrong password|[a-z ]+ encrypted (file|archive)')) return unsupported(context, ENCRYPTED)
  if (said('Missing volume')) return unsupported(context, MULTI_VOLUME)
  if (said('Unsupported (Method|feature)')) return unsupported(context, msg('unpack.unknown-method'))
  if (said('Unexpected end of (data|archive)')) return truncated(context, ENDS_EARLY)
  if (said('CRC Failed')) return corrupt(context, msg('unpack.wrong-checksum'))
  if (said('There are (some )?data after the end')) return corrupt(context, STRAY_BYTES)
  if (said("Can't allocate") || /E_OUTOFMEMORY|Cannot allocate memory/.test(messages))
    return unsupported(context, msg('unpack.no-memory'))
  return corrupt(context, said('Data Error') ? msg('unpack.bad-data') : msg('unpack.damaged-headers'))
}

function explainExit(error: unknown, messages: string, context: Context): unknown {
  if (!(error instanceof ExitError)) return error
  // 1 is a warning, 2 an error and 8 a lack of memory. Nothing else says anything about the file.
  if (error.status === 1 || error.status === 2 || error.status === 8) return explain(messages, context)
  const code = error.status === 255 || error.status === 'SIGINT' ? 'interrupted' : 'io'
  return errorOf(code, 'unpack.seven-zip-ended', { label: describe(context), status: error.status })
}

/** The text of 7-Zip's technical listing. */
export async function list(archive: Archive, context: Context): Promise<string> {
  const engine = await engineFor(archive)
  const chunks: Buffer[] = []
  let messages = ''
  const onMessage = (text: string): void => {
    messages += text
  }
  try {
    const args = ['l', '-slt', `-t${archive.type}`]
    for await (const chunk of engine.run({ args, archive: archive.path, onMessage })) chunks.push(chunk)
  } catch (error) {
    throw explainExit(
      error,
      `${messages}\n${
        Buffer.concat(chunks)
          .toString()
          .split(/^-{10}$/m)[0]
      }`,
      context,
    )
  }
  return Buffer.concat(chunks).toString()
}

/** The bytes of the named members, or of all, one after another in stored order. Any complaint of 7-Zip throws. */
export async function* extract(archive: Archive, names: readonly string[], context: Context): Chunks {
  const engine = await engineFor(archive)
  const args = ['x', '-so', `-t${archive.type}`]
  if (archive.type === '7z' || archive.type === 'xz')
    args.push(engine.hasMemoryLimit && !context.headsOnly ? `-mmemuse=${THREAD_MEMORY}` : '-mmt=1')
  let messages = ''
  const onMessage = (text: string): void => {
    messages = (messages + text).slice(-KEPT_MESSAGE_CHARS)
  }
  try {
    yield* engine.run({ args, archive: archive.path, names, onMessage, onProgress: context.onProgress })
  } catch (error) {
    const member = /ERROR: [^:\n]+ : ([^\r\n]+)/.exec(messages)?.[1]
    const hasMembers = archive.type === '7z' || archive.type.startsWith('rar')
    throw explainExit(error, messages, member && hasMembers ? within(context, tidyName(member)) : context)
  }
}
