// Provenance: is each Parquet's origin a current raw file?
import { prefixOf } from '../raw/listing.js'
import { versionOf } from '../raw/names.js'
import type { RawFile } from '../raw/raw-file.js'
import type { Findings } from './findings.js'
import type { TracedHolding } from './holdings.js'
import type { Placement } from './placement.js'
import type { RawSide } from './raw-side.js'

export type Match =
  | { readonly kind: 'same' | 'changed' | 'superseded'; readonly file: RawFile }
  | { readonly kind: 'absent'; readonly file?: undefined }

function matchAmong(files: readonly RawFile[], holding: TracedHolding, side: RawSide): Match {
  const namesakes = files.filter(({ name }) => name === holding.file)
  const candidates = (namesakes.length > 0 ? namesakes : files).filter((file) => side.digestsOf(file).length > 0)
  const same = candidates.find((file) => side.isOriginOf(file, holding))
  if (same) return { kind: 'same', file: same }
  if (!candidates[0]) return { kind: 'absent' }
  return { kind: namesakes.length > 0 ? 'changed' : 'superseded', file: candidates[0] }
}

/** Names repeat from folder to folder, so the converter's plan, where there is one, says which folder to look in. */
export function matchOrigin(holding: TracedHolding, side: RawSide, placement: Placement): Match {
  const files = side.withKey(holding.key)
  const planned = placement.namesakesOf(holding)
  const folders = planned
    .filter(({ folder }) => folder === holding.partition)
    .map(({ file }) => prefixOf(file.relativePath))
  const here = files.filter(({ relativePath }) => folders.includes(prefixOf(relativePath)))
  const match = matchAmong(here.length > 0 ? here : files, holding, side)
  const belongElsewhere = folders.length === 0 && planned.length >= files.length
  return belongElsewhere && match.kind !== 'same' ? { kind: 'absent' } : match
}

export interface Sides {
  readonly input: RawSide | undefined
  readonly ledger: RawSide | undefined
}

function reportMismatch(
  holding: TracedHolding,
  match: Match,
  side: RawSide,
  isLedger: boolean,
  findings: Findings,
): void {
  const { path, file, sha256 } = holding
  const where = isLedger ? 'the ledger' : 'the raw archive'
  const details = { origin_file: file, origin_sha256: sha256 }
  if (match.kind === 'absent') {
    const [restore, leave] = isLedger
      ? ['Export the ledger again', 'take the file out of the view with select --exclude, then ']
      : ['Download the file and run select again', '']
    findings.addTo(holding, {
      category: isLedger ? 'origem_fora_do_ledger' : 'origem_sem_bruto',
      path,
      message: `its origin ${file} is not in ${where}`,
      repair: `${restore}. If its rows should leave the lake instead, ${leave}${findings.prune(holding)}`,
      details,
    })
    return
  }
  const current = `${holding.source}/${match.file.relativePath}`
  const digest = side.digestsOf(match.file).at(-1)
  const isOlder = match.file.version < versionOf(file)
  // A build reads the view, so it mends a difference from the ledger only once the view has the ledger's version.
  const fetch = isLedger ? `put its version of ${current} in the view, then ` : ''
  const ifNewer = `If ${where} is out of date, refresh it; otherwise ${fetch}${findings.build(holding, ...(match.kind === 'changed' ? ['--rehash'] : []))}`
  findings.addTo(holding, {
    category: match.kind === 'changed' ? 'sha256_divergente' : 'origem_superada',
    path,
    message:
      match.kind === 'changed'
        ? `its origin ${file} had the SHA-256 ${sha256.slice(0, 12)}…, and ${where} has ${digest?.slice(0, 12)}…`
        : `its origin is ${file}, and ${where} has ${current}, ${isOlder ? 'an older' : 'a newer'} version with other content`,
    repair: match.kind === 'changed' || isOlder || isLedger ? ifNewer : findings.convertAgain(holding),
    details: { ...details, current_file: current, current_sha256: digest },
  })
}

/** Reports origins that do not match, and returns the raw paths that are merely stale copies. */
export function checkOrigins(
  holdings: readonly TracedHolding[],
  { input, ledger }: Sides,
  placement: Placement,
  findings: Findings,
): Set<string> {
  const stale = new Set<string>()
  for (const holding of holdings) {
    const inInput = input && matchOrigin(holding, input, placement)
    const inLedger = ledger && matchOrigin(holding, ledger, placement)
    if (inInput && inInput.kind !== 'same') {
      const lagsBehind = inInput.file && inLedger?.kind === 'same' && inInput.file.version <= inLedger.file.version
      if (lagsBehind) stale.add(`${holding.source}/${inInput.file.relativePath}`)
      else reportMismatch(holding, inInput, input, false, findings)
    }
    if (inLedger && inLedger.kind !== 'same' && (inLedger.kind !== inInput?.kind || inLedger.kind === 'absent')) {
      reportMismatch(holding, inLedger, ledger, true, findings)
    }
  }
  return stale
}
