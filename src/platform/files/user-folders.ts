// Where Lagoa keeps what belongs to no archive and no lake.
import { homedir } from 'node:os'
import { join } from 'node:path'
import { pathFromEnvironment } from '../local-path.js'

/** For plug-ins and the record of exports. */
export function userDataFolder(): string {
  const data = pathFromEnvironment(process.platform === 'win32' ? 'LOCALAPPDATA' : 'XDG_DATA_HOME')
  return join(data ?? join(homedir(), '.local', 'share'), 'lagoa')
}
