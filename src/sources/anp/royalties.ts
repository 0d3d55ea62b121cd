// What governments receive from oil and gas, and the prices by which it is reckoned.
import type { Dataset, Files, Layer } from '../declared/form.js'
import { FILES } from './site.js'

function byYear(name: string, from: string, pathOf: (year: number) => string): Files {
  const table = name.replace('royalties-', '')
  return {
    name,
    table,
    from,
    every: 'year',
    lag: 12,
    signature: 'table',
    url: ({ year = 0 }) => `${FILES}/pg/${pathOf(year)}.csv`,
  }
}

// No real file has been seen, so a date in yet another form keeps its text.
const MONTHS: Layer = {
  contract: {
    patterns: [
      {
        type: 'date',
        format: ['SERIAL', 'DD/MM/YYYY', 'YYYY-MM-DD', 'MM/YYYY'],
        match: ['caixa', 'competencia'],
        keepText: true,
      },
    ],
  },
}

const receivedBy = (level: string, plural: string): Files => ({
  ...MONTHS,
  ...byYear(`royalties-${level}`, '2009', (year) => {
    const folder = level === 'uniao' && year === 2020 ? year : `royalties-${plural}`
    if (year <= 2018) return `${folder}/royalties_${level}_${year}`
    return `${folder}/royalties-${year === 2022 || year === 2023 ? plural : level}-${year}`
  }),
})

export const ROYALTIES: Dataset = {
  id: 'royalties',
  description: {
    en: 'Royalties, special participation and reference prices',
    pt: 'Royalties, participação especial e preços de referência',
  },
  onRequest: true,
  files: [
    receivedBy('uniao', 'uniao'),
    receivedBy('estado', 'estados'),
    receivedBy('municipio', 'municipios'),
    byYear('preco-ref-gn', '2010', (year) => {
      const stem = year < 2020 ? 'precorefgn_' : year === 2020 ? 'precoref-gn-' : 'preco-referencia-gn-'
      return `preco-referencia-gas-natural/${stem}${year}`
    }),
    byYear('preco-ref-petroleo', '2018', (year) => {
      const stem = year < 2020 ? 'precorefpetro_' : 'preco-referencia-petroleo-'
      return `preco-referencia-petroleo/${year === 2020 ? 'precoref-petro-2020-1' : stem + year}`
    }),
    ...['uniao', 'estado', 'municipio', 'campo'].map(
      (level): Files => ({
        name: `pe-${level}`,
        table: `pe-${level}`,
        url: `${FILES}/pg/participacao-especial/pe_${level}.csv`,
        signature: 'table',
      }),
    ),
  ],
}
