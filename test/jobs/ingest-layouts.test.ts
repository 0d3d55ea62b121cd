// Generated tables with subtotals in every common layout, and tables with none whose blanks and numbers resemble them.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ingest } from '../../dist/index.js'
import { desk } from '../support/ingests.js'

const NAMES = ['Alfa', 'Beta', 'Gama', 'Delta', 'Zeta', 'Teta']
const ITEMS = ['Arroz', 'Feijão', 'Café', 'Leite', 'Milho', 'Soja']
const LABELS = {
  blank: (name) => `${name};`,
  nameless: () => ';',
  subtotal: () => 'Subtotal;',
  suffix: (name) => `${name} Total;`,
  prefix: (name) => `Total ${name};`,
  category: (name) => `${name};Total`,
}
const sum = (values) => values.reduce((all, value) => all + value, 0)
const amount = fc.noBias(fc.integer({ min: 1, max: 999 }))

async function rowsWritten(lines) {
  const { file, lakeDir } = desk()
  const { datasets } = await ingest([file('t.csv', `setor;item;valor\n${lines.join('\n')}\n`)], { lakeDir })
  const [{ rows, error }] = datasets[0].outcomes
  return error?.id ?? rows.written
}

test('whatever the layout of its subtotals, each row counts once', async () => {
  const groups = fc.array(fc.array(amount, { minLength: 2, maxLength: 6 }), { minLength: 2, maxLength: 6 })
  const [style, grand] = [
    fc.constantFrom(...Object.keys(LABELS)),
    fc.constantFrom(undefined, 'Total', 'Total geral', ''),
  ]
  await fc.assert(
    fc.asyncProperty(groups, style, grand, fc.boolean(), async (groups, style, grand, isAbove) => {
      const lines = groups.flatMap((values, at) => {
        const parts = values.map((value, item) => `${NAMES[at]};${ITEMS[item]};${value}`)
        const total = `${LABELS[style](NAMES[at])};${sum(values)}`
        return isAbove ? [total, ...parts] : [...parts, total]
      })
      if (grand !== undefined) lines.push(`${grand};;${sum(groups.flat())}`)
      expect(await rowsWritten(lines)).toBe(groups.flat().length)
    }),
    { seed: 1, numRuns: 120 },
  )
})

test('rows with unknown labels and small counts all stay', async () => {
  const row = fc.tuple(fc.constantFrom('', ...NAMES.slice(0, 3)), fc.constantFrom('', ...ITEMS), fc.noBias(fc.nat(4)))
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 30, maxLength: 80 }), async (rows) => {
      const lines = [['Alfa', 'Arroz', 1], ...rows, ['Beta', 'Café', 2]].map((cells) => cells.join(';'))
      expect(await rowsWritten(lines)).toBe(lines.length)
    }),
    { seed: 1, numRuns: 60 },
  )
})
