// Whether this machine can run Lagoa: Node, the native parts, and the folders.

import { existsSync, linkSync, mkdirSync, statfsSync, writeFileSync } from 'node:fs'
import { availableParallelism, release, totalmem } from 'node:os'
import { dirname, join } from 'node:path'
import { allRows } from '../../answers/index.js'
import { isUnder, removeOwn, stagingName, withFileLock, withScratch } from '../../platform/files/index.js'
import {
  errorOf,
  fromFailure,
  type Message,
  msg,
  scratchFolder,
  succeeds,
  VERSION,
  verbatim,
} from '../../platform/index.js'
import { SqlSession, zstdCodec } from '../../tables/index.js'
import { ingest } from '../ingest/index.js'
import { type Check, check, type Verdict } from './check.js'

const OLDEST_NODE = [20, 19] as const
const FEW_BYTES = 5e9
const SYNCED_FOLDER = /[\\/](OneDrive[^\\/]*|Dropbox|Google Drive|Meu Drive|My Drive|iCloud ?Drive)([\\/]|$)/i

const warning = (message: Message): Verdict => ({ status: 'warning', ...message })

function node(): Verdict {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major > OLDEST_NODE[0] || (major === OLDEST_NODE[0] && minor >= OLDEST_NODE[1]))
    return verbatim(process.versions.node)
  throw errorOf('missing-dependency', 'doctor.old-node', { found: process.versions.node, least: OLDEST_NODE.join('.') })
}

async function duckdb(): Promise<Verdict> {
  const session = await SqlSession.open()
  const result = await session.connection.runAndReadAll('SELECT version()').finally(() => session.close())
  return verbatim(String(result.getRows()[0]?.[0]))
}

async function polars(): Promise<Verdict> {
  const { loadPolars } = await import('../../lake/scan.js')
  return loadPolars().then(
    () => msg('doctor.loads'),
    () => warning(msg('doctor.no-polars')),
  )
}

async function sevenZip(): Promise<Verdict> {
  const { findInstalled } = await import('../../tables/formats/containers/seven-zip/run.js')
  const chosen = process.env.LAGOA_7ZIP ?? ''
  return chosen !== 'wasm' && (await findInstalled(chosen)) ? msg('doctor.installed') : msg('doctor.own-seven-zip')
}

/** A folder that does not exist yet is judged by the nearest that does. */
async function folder(path: string): Promise<Verdict> {
  let existing = path
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing)
  const dir = join(existing, stagingName('.doctor'))
  mkdirSync(dir)
  try {
    await withFileLock(join(dir, 'lock'), async () => writeFileSync(join(dir, 'file'), 'x'))
    const { bavail, bsize } = statfsSync(dir)
    const facts = msg('doctor.folder', {
      path,
      exists: existing === path,
      free: bavail * bsize,
      ignoresCase: existsSync(join(dir, 'FILE')),
    })
    if (SYNCED_FOLDER.test(path)) return warning(msg('doctor.synced', { facts }))
    if (!succeeds(() => linkSync(join(dir, 'file'), join(dir, 'link'))))
      return warning(msg('doctor.no-links', { facts }))
    return bavail * bsize < FEW_BYTES ? warning(msg('doctor.little-space', { facts })) : facts
  } finally {
    removeOwn(dir, isUnder(dir))
  }
}

/** Enough rows for their pages to be compressed. */
function roundTrip(): Promise<Verdict> {
  return withScratch('.doctor', async (dir) => {
    const [file, lakeDir, rows] = [join(dir, 'ação.csv'), join(dir, 'lake'), 1000]
    writeFileSync(file, `n;texto\n${Array.from({ length: rows }, (_, at) => `${at + 1};ação ${at}\n`).join('')}`)
    for (const outcome of (await ingest([file], { to: 'bronze/t', lakeDir })).datasets.flatMap(
      ({ outcomes }) => outcomes,
    ))
      if (outcome.kind === 'failed') throw fromFailure(outcome.error)
    const found = await allRows("SELECT sum(n) FROM bronze_t WHERE texto LIKE 'ação %'", { lakeDir })
    if (Number(found[0]?.[0]) === (rows * (rows + 1)) / 2) return msg('doctor.round-trip')
    throw errorOf('internal', 'doctor.wrong-sum')
  })
}

export async function checkMachine(folders: { readonly lakeDir: string; readonly rawDir: string }): Promise<Check[]> {
  const { platform, arch } = process
  const looks: Record<string, () => Verdict | Promise<Verdict>> = {
    lagoa: () => verbatim(VERSION),
    system: () =>
      msg('doctor.system', {
        name: `${platform} ${release()} ${arch}`,
        cores: availableParallelism(),
        memory: totalmem(),
      }),
    node,
    duckdb,
    zstd: () =>
      zstdCodec().kind === 'native'
        ? msg('doctor.loads')
        : warning(msg('doctor.slow-zstd', { isArm: arch === 'arm64' })),
    polars,
    '7-zip': sevenZip,
    lake: () => folder(folders.lakeDir),
    raw: () => folder(folders.rawDir),
    scratch: () => folder(scratchFolder()),
    parquet: roundTrip,
  }
  const checks: Check[] = []
  for (const [name, look] of Object.entries(looks)) checks.push(await check(name, look))
  return checks
}
