// What the search for repeated rows adds to an ingest. Every file spans the same values, so statistics rule none out.
import { join } from 'node:path'
import { put } from '../inputs/files.mjs'
import { seeded } from '../inputs/values.mjs'
import { generated, lagoa, memory, race, retire, run, times } from '../measure.mjs'

function sales({ below, words, days, amount }) {
  const [loja, cliente] = [() => `L${below(500)}`, () => `C${below(1e6)}`]
  return { data: days(365), loja, cliente, produto: words(1, 2), itens: () => 1 + below(20), valor: amount(80, ',') }
}

const uniqueTexts = ({ below }) =>
  Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`texto_${at}`, () => `t${below(2 ** 32).toString(36)}`]))

const CASES = [
  { title: 'nine files of 1M rows × 6', files: 9, rows: 1e6, columns: sales },
  { title: '2,000 files of 28 rows', files: 2000, rows: 28, columns: sales },
  { title: 'two files of 100,000 rows × 300', files: 2, rows: 1e5, columns: uniqueTexts },
]

const SEED_ROWS = 20

/** Both seeds start with the same rows. A dataset that was told to keep such repeats no longer searches. */
function writeFiles(dir, { files, rows, columns }) {
  const makers = columns(seeded(files))
  const values = Object.values(makers)
  const linesOf = (length) => Array.from({ length }, () => values.map((make) => make()).join(';'))
  const write = (name, lines) => put(join(dir, name), `${Object.keys(makers).join(';')}\n${lines.join('\n')}\n`)
  for (let file = 0; file < files; file++) write(`vendas-${file}.csv`, linesOf(rows))
  const seed = linesOf(SEED_ROWS)
  write('seed-a.csv', seed)
  write('seed-b.csv', seed.slice(0, -1))
}

async function measure({ dir: root, runs }) {
  const lines = []
  for (const each of CASES) {
    const dir = await generated(root, `repeats-${each.files}`, (folder) => writeFiles(folder, each))
    const ingest = (files, lake, ...flags) =>
      lagoa('ingest', join(dir, files), '--to', 't', '--lake', join(dir, lake), ...flags)
    const after = (seeds, lake) => ({
      command: ingest('vendas-*.csv', lake),
      before: () => [retire(join(dir, lake)), run(ingest(seeds, lake, '--same-name', 'add'))],
    })
    const [without, searched] = [`${each.title}, without`, `${each.title}, with`]
    const results = race({ [without]: after('seed-*.csv', 'without'), [searched]: after('seed-a.csv', 'with') }, runs)
    for (const lake of ['without', 'with']) {
      const sql = "SELECT count(*) AS counted FROM bronze_t WHERE _file LIKE '%vendas-%'"
      const [{ counted }] = JSON.parse(run(lagoa('query', sql, '--lake', join(dir, lake), '--json')))
      if (counted !== each.files * each.rows) throw new Error(`${each.title}: the lake has ${counted} rows`)
    }
    lines.push(...times(results), memory(`${each.title}, peak memory`, results[searched].peak))
  }
  return lines
}

export const repeats = { name: 'repeats', title: 'Ingest without and with the search for repeated rows', measure }
