// Which certificates are trusted. Checks are never switched off.

import { X509Certificate } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { isIP } from 'node:net'
import { connect, rootCertificates } from 'node:tls'
import { describeError, errorOf, localPath, msg, systemCode } from '../../../platform/index.js'

const PEM = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g
const HANDSHAKE_MS = 15_000

function certificatesIn(path: string): string[] {
  const file = localPath(path)
  try {
    const bytes = readFileSync(file)
    return (bytes.toString('latin1').match(PEM) ?? [bytes]).map((each) => new X509Certificate(each).toString())
  } catch (cause) {
    const reason = systemCode(cause) ? describeError(cause) : msg('transfer.no-certificate')
    throw errorOf('usage', 'transfer.bad-ca-file', { path, reason }, { cause })
  }
}

/** Naming any certificate replaces Node's own list, so that is repeated here. */
export function trustedWith(caFiles: readonly string[]): string[] {
  const { NODE_EXTRA_CA_CERTS: extra } = process.env
  return [...rootCertificates, ...[...(extra && existsSync(extra) ? [extra] : []), ...caFiles].flatMap(certificatesIn)]
}

/** The server's own, which says where its issuer's is. Nothing is sent over this connection. */
export function certificateOf(
  { hostname, port }: URL,
  ecdhCurve: string | undefined,
): Promise<X509Certificate | undefined> {
  const servername = isIP(hostname) ? undefined : hostname
  const socket = connect({
    host: hostname,
    port: Number(port || 443),
    servername,
    ecdhCurve,
    rejectUnauthorized: false,
  })
  return new Promise<X509Certificate | undefined>((resolve) => {
    socket.setTimeout(HANDSHAKE_MS, () => resolve(undefined)).on('error', () => resolve(undefined))
    socket.on('secureConnect', () => resolve(socket.getPeerX509Certificate()))
  }).finally(() => socket.destroy())
}
