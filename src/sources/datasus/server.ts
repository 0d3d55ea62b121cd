import { folderUrl } from '../remote-folders.js'

const HOST = 'ftp://ftp.datasus.gov.br'

/** A path that does not start with `/` is under `/dissemin/publicos`. */
export function addressOf(path: string): string {
  return folderUrl(HOST, path.startsWith('/') ? path.slice(1) : `dissemin/publicos/${path}`)
}
