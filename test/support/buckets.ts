// MinIO on loopback, with a relay that lets a test act between two requests.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { S3 } from '@aws-sdk/client-s3'
import { afterAll, vi } from 'vitest'
import { freePort } from '../../scripts/postgres.mjs'
import { listen } from './servers/common.js'

export const KEYS = { AWS_ACCESS_KEY_ID: 'lagoa', AWS_SECRET_ACCESS_KEY: randomUUID() }
const QUIET = { AWS_EC2_METADATA_DISABLED: 'true', AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true' }

let started = null
afterAll(async () => (await started)?.stop())

async function startMinio() {
  const [dir, port] = [mkdtempSync(join(tmpdir(), 'lagoa-minio-')), await freePort()]
  const env = {
    ...{ MINIO_ROOT_USER: KEYS.AWS_ACCESS_KEY_ID, MINIO_ROOT_PASSWORD: KEYS.AWS_SECRET_ACCESS_KEY, HOME: dir },
    ...{ MINIO_UPDATE: 'off', MINIO_CALLHOME_ENABLE: 'off', MINIO_BROWSER: 'off', PATH: process.env.PATH },
  }
  const child = spawn('minio', ['server', join(dir, 'data'), '--quiet', '--address', `127.0.0.1:${port}`], {
    env,
    stdio: 'ignore',
  })
  const endpoint = `http://127.0.0.1:${port}`
  while (!(await fetch(`${endpoint}/minio/health/cluster`).catch(() => null))?.ok && child.exitCode === null)
    await setTimeout(100)
  const stop = () => child.kill('SIGKILL') && rmSync(dir, { recursive: true, force: true, maxRetries: 5 })
  return { port, endpoint, stop }
}

/** An empty bucket. `before`, if a test sets it, is awaited ahead of each request through `endpoint`. */
export async function bucket() {
  for (const [name, value] of Object.entries({ ...KEYS, ...QUIET })) vi.stubEnv(name, value)
  started ??= startMinio()
  const { port, endpoint: direct } = await started
  const [s3, Bucket] = [new S3({ endpoint: direct, region: 'us-east-1', forcePathStyle: true }), randomUUID()]
  await s3.createBucket({ Bucket })
  const own = {
    s3,
    Bucket,
    direct,
    url: `s3://${Bucket}/dados públicos`,
    endpoint: '',
    requests: [],
    before: undefined,
  }
  const relay = createServer(async (asked, answer) => {
    const { method, url: path, headers } = asked
    own.requests.push(
      `${headers['x-amz-copy-source'] ? 'COPY' : method} ${decodeURIComponent(path.split('?')[0]).split('/').slice(3).join('/')}`,
    )
    if ((await own.before?.(own.requests.at(-1))) === 'cut') return answer.destroy()
    const onward = request({ host: '127.0.0.1', port, method, path, headers }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
    )
    asked.pipe(onward.on('error', () => answer.destroy()))
  })
  own.endpoint = `http://127.0.0.1:${await listen(relay)}`
  return own
}
