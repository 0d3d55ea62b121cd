// Where Lagoa keeps what belongs to no archive and no lake.
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'
import { localPath, pathFromEnvironment } from './local-path.js'

/** For plug-ins and the record of exports. */
export function userDataFolder(): string {
  const data = pathFromEnvironment(process.platform === 'win32' ? 'LOCALAPPDATA' : 'XDG_DATA_HOME')
  return join(data ?? join(homedir(), '.local', 'share'), 'lagoa')
}

/** The folder that was chosen, else `QUANTILICA_LAKE_SCRATCH`, else the system's temporary folder. */
export const scratchFolder = (chosen?: string): string =>
  localPath(chosen ?? pathFromEnvironment('QUANTILICA_LAKE_SCRATCH') ?? tmpdir())
