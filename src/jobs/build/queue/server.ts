// BullMQ on PostgreSQL or on Redis. Its messages may quote the address, so they are shown without the password.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Processor, Queue, Worker, WorkerOptions } from 'bullmq'
import { describeError, errorOf, loadPackage, messageOf, msg, requirePackage } from '../../../platform/index.js'
import { withPostgres } from '../../../tables/index.js'
import type { Ticket } from './ticket.js'

const QUEUE_NAME = 'lagoa'
const CLOSE_MS = 2000

export interface QueueServer {
  /** The address without its user and password. */
  readonly label: string
  queue(): Queue<Ticket>
  worker(processor: Processor<Ticket>, options: Omit<WorkerOptions, 'connection'>): Worker<Ticket>
}

async function checkedRedis(url: URL): Promise<object> {
  const options = {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port) || 6379,
    db: Number(url.pathname.slice(1)) || 0,
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || process.env.REDISCLI_AUTH || undefined,
    tls: url.protocol === 'rediss:' ? {} : undefined,
  }
  const client = new (requirePackage('ioredis').Redis)({ ...options, lazyConnect: true, retryStrategy: null })
  let fault: unknown
  client.on('error', (error: unknown) => {
    fault ??= error
  })
  try {
    await client.connect()
    await client.ping()
    return { ...options, maxRetriesPerRequest: null, retryStrategy: () => 1000 }
  } catch (error) {
    const cause = /^(WRONGPASS|NOAUTH)/.test(messageOf(fault ?? error))
      ? msg('queue.redis-password')
      : describeError(fault ?? error)
    throw errorOf('transfer-failed', 'queue.no-redis', { host: url.host, cause })
  } finally {
    client.disconnect()
  }
}

/** The queue needs a session of its own for LISTEN. */
const checkedPostgres = (address: string): Promise<{ label: string; connection: object }> =>
  withPostgres(address, async (database) => {
    if (await database.isPooled()) throw errorOf('usage', 'queue.pooler', { database: database.label })
    return { label: database.label, connection: { ...database.config, migrate: true } }
  })

/** A wrong address fails here. A server that goes away later is waited for. */
export async function reachQueue(address: string): Promise<QueueServer> {
  const isPostgres = /^postgres(ql)?:\/\//i.test(address)
  if (!isPostgres && !(/^rediss?:\/\/[^/?#]*(\/\d*)?$/i.test(address) && URL.canParse(address)))
    throw errorOf('usage', 'queue.bad-address')
  const { label, connection } = isPostgres
    ? await checkedPostgres(address)
    : { label: new URL(address).host, connection: await checkedRedis(new URL(address)) }
  const bull = await loadPackage('bullmq', () => import('bullmq'))
  // The two backends differ only in the type of their connection.
  const [shared, backend] = [
    { connection } as WorkerOptions,
    (isPostgres ? bull.createPostgresBackend : undefined) as undefined,
  ]
  return {
    label,
    queue: () => new bull.Queue<Ticket>(QUEUE_NAME, shared, backend),
    worker: (processor, options) => new bull.Worker<Ticket>(QUEUE_NAME, processor, { ...options, ...shared }, backend),
  }
}

/** A polite close would wait for ever for a server that is down. */
export async function closeSoon(client: Queue<Ticket> | Worker<Ticket>, after: Promise<unknown>): Promise<void> {
  const closing = after.then(() => client.close()).then(() => true)
  const isClosed = await Promise.race([closing.catch(() => false), sleep(CLOSE_MS, false, { ref: false })])
  if (!isClosed) client.disconnect().catch(() => {})
}
