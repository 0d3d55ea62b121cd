// Which of the places that a name allows is the file's own, or what must be asked to tell.
import { basename, dirname } from 'node:path'
import { anyOf, type Message, msg } from '../../platform/index.js'
import type { Clues, SourceFiling } from '../../sources/index.js'

export interface Question extends Message {
  /** The option that answers it. */
  readonly option: 'edition' | 'period' | 'source' | 'replace'
}

export interface Answers extends Clues {
  readonly source?: string
}

export type Placing =
  { readonly filing: SourceFiling; readonly isAssumedFinal: boolean } | { readonly question: Question } | undefined

const PERIOD = /(?<!\d)((?:19|20)\d\d)(?:[-_.]?(0[1-9]|1[0-2]))?(?!\d)/
/** A final edition comes out within two years of its period's end. */
const YEARS_TO_FINAL = 3
const FOLDERS_HEARD = 3

/** `PRELIM` and `2025-12` are the publishers' own folders, which people mirror. */
function cluesAround(path: string): Clues {
  const folders = dirname(path).split(/[/\\]/).reverse().slice(0, FOLDERS_HEARD)
  const [, year, month] = folders.map((name) => new RegExp(`^\\D*${PERIOD.source}\\D*$`).exec(name)).find(Boolean) ?? []
  const edition = folders.find((name) => /^(prelim(inar(es)?|inary)?|fina(l|is))$/i.test(name))
  return {
    period: year && (month ? `${year}-${month}` : year),
    edition: edition ? (/^p/i.test(edition) ? 'preliminary' : 'final') : undefined,
  }
}

const distinct = <Value>(values: readonly Value[]): Value[] => [...new Set(values)]

/** Undefined for a name that no source has. */
export function placingOf(
  path: string,
  filingsOf: (name: string, clues: Clues) => SourceFiling[],
  answers: Answers,
): Placing {
  const around = cluesAround(path)
  const { period = around.period, edition = around.edition, source } = answers
  let filings = filingsOf(basename(path), { period, edition }).filter(
    ({ sourceId }) => (source ?? sourceId) === sourceId,
  )
  const narrow = (fits: (filing: SourceFiling) => boolean): void => {
    if (filings.some(fits)) filings = filings.filter(fits)
  }
  const [first] = filings
  if (!first) return undefined
  const sources = distinct(filings.map(({ sourceId }) => sourceId))
  if (sources.length > 1)
    return { question: { option: 'source', ...msg('import.which-source', { sources: anyOf(sources) }) } }

  narrow((filing) => period !== undefined && Boolean(filing.period?.startsWith(period)))
  if (filings.some((filing) => filing.period === null) || distinct(filings.map((filing) => filing.period)).length > 1) {
    const example = first.sourceId === 'rfb-cnpj' ? '2025-12' : '2024'
    return {
      question: {
        option: 'period',
        ...msg('import.which-period', { dataset: `${first.sourceId}/${first.datasetId}`, example }),
      },
    }
  }
  const hasEditions = distinct(filings.map((filing) => filing.edition)).length > 1
  const isOld = Number(first.period?.slice(0, 4)) <= new Date().getFullYear() - YEARS_TO_FINAL
  if (hasEditions && !edition && !isOld) return { question: { option: 'edition', ...msg('import.which-edition') } }
  narrow((filing) => filing.edition === (edition ?? 'final'))
  return { filing: filings[0] as SourceFiling, isAssumedFinal: hasEditions && !edition }
}
