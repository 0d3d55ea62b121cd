// The labels and values of a series' page of basic data.

import { Parser } from 'htmlparser2'
import { decodeSmallText } from '../../platform/index.js'
import { normalizeHeader } from '../../tables/index.js'

export interface SeriesFacts {
  readonly name: string | undefined
  readonly frequency: string | undefined
  readonly unit: string | undefined
  /** From the widest theme to the narrowest. */
  readonly themes: readonly string[]
}

const FREQUENCIES: ReadonlyMap<string, string> = new Map(
  Object.entries({ diaria: 'D', semanal: 'S', mensal: 'M', trimestral: 'T', quadrimestral: 'Qd', anual: 'A' }),
)

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim()

/** Each cell's text, with a line break for each one of the page's own. */
function cellsOf(page: Buffer): string[] {
  const cells: string[] = []
  const append = (text: string): void => void cells.push((cells.pop() ?? '') + text)
  new Parser({
    onopentagname: (name) => (/^t[dh]$/.test(name) ? cells.push('') : /^(br|li|p|div)$/.test(name) && append('\n')),
    onclosetag: (name) => name === 'tr' && cells.push(''),
    ontext: (text) => append(text.replace(/\s+/g, ' ')),
  }).end(decodeSmallText(page))
  return cells
}

export function factsOf(page: Buffer): SeriesFacts {
  const cells = cellsOf(page)
  const labels = cells.map((cell) => normalizeHeader(tidy(cell)))
  const field = (label: string): string => (labels.includes(label) && cells[labels.indexOf(label) + 1]) || ''
  const frequency = tidy(field('periodicidade'))
  return {
    name: tidy(field('nome_completo')) || undefined,
    frequency: FREQUENCIES.get(normalizeHeader(frequency).split('_')[0] ?? '') ?? (frequency || undefined),
    unit: tidy(field('unidade_padrao')) || undefined,
    themes: field('cadeia_de_temas')
      .split(/\n|-?>|»| \/ /)
      .map(tidy)
      .filter(Boolean),
  }
}
