// Installs MinIO from conda-forge if need be, and prints its folder.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** Returns the program's path. */
export function fromCondaForge(name, program, ...packages) {
  const prefix = join(homedir(), '.cache', 'lagoa', name)
  const args = ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages]
  if (!existsSync(join(prefix, program))) execFileSync('micromamba', args, { stdio: ['ignore', 2, 2] })
  return join(prefix, program)
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log(join(fromCondaForge('minio', 'bin/minio', 'minio-server'), '..'))
