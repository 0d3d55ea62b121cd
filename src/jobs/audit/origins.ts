// Provenance: is each Parquet's origin a current raw file?

import { prefixOf, type RawFile, versionOf } from '../../archive/index.js'
import { type Message, msg } from '../../platform/index.js'
import type { TracedHolding } from './holdings.js'
import type { Placement } from './placement.js'
import type { RawSide } from './raw-side.js'
import type { Checking, Repairs } from './repairs.js'

type Found = { readonly kind: 'same' | 'changed' | 'superseded'; readonly file: RawFile }
type Match = Found | { readonly kind: 'absent'; readonly file?: undefined }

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
  if (files.length === 1 && files[0] && side.isOriginOf(files[0], holding)) return { kind: 'same', file: files[0] }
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

function changeRepair(
  holding: TracedHolding,
  { kind, file: raw }: Found,
  isLedger: boolean,
  repairs: Repairs,
): Message {
  const isOlder = raw.version < versionOf(holding.file)
  // A build goes back to an older version only under --prune.
  const flags = kind === 'changed' ? ['--rehash'] : isOlder ? ['--prune'] : []
  if (!isLedger && flags.length === 0) return repairs.convert(msg('repair.to-convert-again'), holding.dataset)
  // A build reads the input, so it mends a difference from the ledger only once the input has the ledger's version.
  const aim = isLedger
    ? msg('repair.unless-ledger-is-stale', { path: `${holding.source}/${raw.relativePath}` })
    : msg('repair.unless-archive-is-stale')
  return repairs.convert(aim, holding.dataset, flags)
}

function reportMismatch(
  holding: TracedHolding,
  match: Match,
  side: RawSide,
  ledger: { readonly inInput: Match | undefined } | undefined,
  { findings, repairs }: Checking,
): void {
  const { path, file, sha256 } = holding
  const isLedger = ledger !== undefined
  const details = { origin_file: file, origin_sha256: sha256 }
  if (match.kind === 'absent') {
    findings.addTo(holding, {
      category: isLedger ? 'origem_fora_do_ledger' : 'origem_sem_bruto',
      path,
      message: msg('finding.origin-absent', { file, isLedger }),
      repair: repairs.prune(msg('repair.or-do-without', { isLedger }), holding, ledger?.inInput?.file),
      details,
    })
    return
  }
  const current = `${holding.source}/${match.file.relativePath}`
  const digest = side.digestsOf(match.file).at(-1)
  const isOlder = match.file.version < versionOf(file)
  findings.addTo(holding, {
    category: match.kind === 'changed' ? 'sha256_divergente' : 'origem_superada',
    path,
    message:
      match.kind === 'changed'
        ? msg('finding.origin-changed', { file, isLedger, was: sha256.slice(0, 12), now: digest?.slice(0, 12) ?? '' })
        : msg('finding.origin-superseded', { file, isLedger, current, isOlder }),
    repair: changeRepair(holding, match, isLedger, repairs),
    details: { ...details, current_file: current, current_sha256: digest },
  })
}

/** Reports origins that do not match, and returns the raw paths that are merely stale copies. */
export function checkOrigins(holdings: readonly TracedHolding[], sides: Sides, reporting: Checking): Set<string> {
  const [{ input, ledger }, { placement }] = [sides, reporting]
  const stale = new Set<string>()
  for (const holding of holdings) {
    const inInput = input && matchOrigin(holding, input, placement)
    const inLedger = ledger && matchOrigin(holding, ledger, placement)
    if (inInput && inInput.kind !== 'same') {
      const lagsBehind = inInput.file && inLedger?.kind === 'same' && inInput.file.version <= inLedger.file.version
      if (lagsBehind) stale.add(`${holding.source}/${inInput.file.relativePath}`)
      else reportMismatch(holding, inInput, input, undefined, reporting)
    }
    if (inLedger && inLedger.kind !== 'same' && (inLedger.kind !== inInput?.kind || inLedger.kind === 'absent')) {
      reportMismatch(holding, inLedger, ledger, { inInput }, reporting)
    }
  }
  return stale
}
