// Finds the intermediate certificates that a server forgets to send, as browsers do.
import { X509Certificate } from 'node:crypto'
import { tryOr } from '../../../platform/index.js'

const MOST_DOWNLOADS = 4
const MOST_STEPS = 4
const PEM_BODY = /(?<=-----BEGIN [A-Z0-9 ]+-----)[^-]+/g
/** How DER starts a sequence of 256 to 65,535 bytes, which every certificate is. */
const LONG_SEQUENCE = Buffer.from([0x30, 0x82])

/** Node cannot open PKCS #7, but a bundle has its certificates inside it as they are. */
function certificatesWithin(der: Buffer): X509Certificate[] {
  const found: X509Certificate[] = []
  for (let at = der.indexOf(LONG_SEQUENCE); at >= 0; ) {
    const certificate = tryOr(undefined, () => new X509Certificate(der.subarray(at)))
    if (certificate) found.push(certificate)
    at = der.indexOf(LONG_SEQUENCE, at + (certificate?.raw.length ?? 1))
  }
  return found
}

/** One certificate or a `.p7c` of several, in DER or PEM. */
function certificatesOf(bytes: Buffer): X509Certificate[] {
  const blocks = bytes.toString('latin1').match(PEM_BODY)
  return (blocks?.map((block) => Buffer.from(block, 'base64')) ?? [bytes]).flatMap(certificatesWithin)
}

const hasSigned = (issuer: X509Certificate, certificate: X509Certificate): boolean =>
  certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey)

const issuerAddressesOf = ({ infoAccess = '' }: X509Certificate): string[] =>
  infoAccess.match(/(?<=^CA Issuers - URI:)http:\/\/\S+/gm)?.filter((address) => URL.canParse(address)) ?? []

/** The certificates between `leaf` and a trusted one, in PEM. Undefined unless each signed the one before it. */
export async function missingIssuers(
  leaf: X509Certificate,
  trusted: readonly string[],
  download: (url: URL) => Promise<Buffer>,
): Promise<string[] | undefined> {
  const anchors = trusted.map((pem) => new X509Certificate(pem))
  const asked = new Set<string>()
  const untried = new Set<X509Certificate>()

  async function fetchIssuersOf(certificate: X509Certificate): Promise<void> {
    for (const address of issuerAddressesOf(certificate)) {
      if (asked.has(address) || asked.size === MOST_DOWNLOADS) continue
      asked.add(address)
      // One that signed itself would be trusted as a root, whatever limits the authorities above it have set.
      for (const each of await download(new URL(address)).then(certificatesOf, () => []))
        if (each.ca && !hasSigned(each, each)) untried.add(each)
    }
  }

  async function pathFrom(certificate: X509Certificate, steps: number): Promise<string[] | undefined> {
    if (anchors.some((anchor) => hasSigned(anchor, certificate))) return []
    if (steps === MOST_STEPS) return undefined
    await fetchIssuersOf(certificate)
    for (const issuer of untried) {
      if (!hasSigned(issuer, certificate)) continue
      untried.delete(issuer)
      const rest = await pathFrom(issuer, steps + 1)
      if (rest) return [issuer.toString(), ...rest]
    }
    return undefined
  }

  return pathFrom(leaf, 0)
}
