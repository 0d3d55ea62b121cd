// Real government files, against results that other programs computed from them.
import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect } from 'vitest'
import { exceptionIn } from '../support/audited-lake.js'
import { runPython, samples, testWith } from '../support/outside.js'
import { archiveOf, zipOf } from '../support/sources.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

// For each raw file: its rows in every Parquet that names it, as PyArrow reads them, and the result of each check.
const READ_BACK = `
import decimal, json, pathlib, sys
import pyarrow.compute as pc, pyarrow.parquet as pq
decimal.getcontext().prec = 60
wanted, found = json.loads(sys.argv[2]), {}
def text(value, column=''):
    return value.strftime('%d%m%Y' if column in ('dtobito', 'dtnasc') else '%Y%m%d') if hasattr(value, 'year') else None if value is None else str(value)
def run(check, table):
    if table.schema.field(check['column']).type == 'double':
        return {'sum': str(round(decimal.Decimal(pc.sum(table[check['column']]).as_py()), 6)), 'blank': table[check['column']].null_count}
    values = table.column(check['column']).to_pylist()
    present = [text(value) for value in values if value is not None]
    if 'row' in check: return {'value': text(values[check['row']], check['column'])}
    blank = len(values) - len(present)
    if 'sum' in check: return {'sum': str(sum(map(decimal.Decimal, present))), 'blank': blank}
    return {'min': min(present), 'max': max(present), 'blank': blank}
for path in pathlib.Path(sys.argv[1]).rglob('*.parquet'):
    file = pq.ParquetFile(path)
    footer, whole = file.metadata.metadata, file.read()
    members = json.loads(footer.get(b'quantilica.members', '{}'))
    tables = {member['origin_file']: whole.filter(pc.field('_origem') == key) for key, member in members.items()}
    for name, table in (tables or {footer[b'quantilica.origin_file'].decode(): whole}).items():
        found.setdefault(name, []).append({
            'rows': table.num_rows,
            'columns': table.column_names,
            'filled': [column for column in table.column_names if table[column].null_count < table.num_rows],
            'unmeasured': json.loads(footer.get(b'lagoa.rows_dropped', '{}')).get('no_measure', 0),
            'failed': sum(json.loads(footer.get(b'quantilica.cast_nulls', '{}')).values()),
            'checks': [run(check, table) for check in wanted.get(name, [])],
        })
print(json.dumps(found))
`

const ADDED = ['preliminar', 'uf', '_origem']
const MEASURES = {
  'PRECIPITAÇÃO TOTAL, HORÁRIO (mm)': 'precipitacao',
  'TEMPERATURA DO AR - BULBO SECO, HORARIA (°C)': 'temperatura_ar',
}
const snake = (header) =>
  MEASURES[header] ?? header.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().match(/\w+/g).join('_')
const plain = (sum) => sum.replace(/(\.\d*?)0+$/, '$1').replace(/\.$/, '')

function expectedUnder(pattern) {
  const all = Object.entries(JSON.parse(readFileSync(join(samples, 'expected.json'), 'utf8')))
  return Object.fromEntries(all.filter(([path]) => pattern.test(path)))
}

/** `files` maps the names of raw files to their entries in expected.json. */
function expectSameAsPublished(lake, files) {
  const named = ({ column, ...check }) => ({ ...check, column: typeof column === 'string' ? snake(column) : column })
  const wanted = Object.fromEntries(Object.entries(files).map(([name, { checks }]) => [name, checks.map(named)]))
  const found = runPython(READ_BACK, lake, JSON.stringify(wanted))
  expect(
    Object.keys(found)
      .filter((name) => !name.endsWith('.json'))
      .sort(),
  ).toEqual(Object.keys(files).sort())
  for (const [name, expected] of Object.entries(files)) {
    const { columns, filled, checks, unmeasured } = found[name][0]
    // One Apgar score of 1994 is `.8`.
    expect(found[name], name).toMatchObject([
      { rows: expected.rows - unmeasured, failed: Number(name.includes('dn_1994')) },
    ])
    if (/inmet/i.test(name)) {
      expect(columns, name).toHaveLength(26)
    } else if (expected.column_names) {
      // SIH-ER repeats its partition in two columns. Columns of the dataset's other years must be empty here.
      const published = expected.column_names.map(snake).filter((column) => !['ano', 'mes'].includes(column))
      expect(columns, name).toEqual(expect.arrayContaining(published))
      expect([...published, ...ADDED], name).toEqual(
        expect.arrayContaining(filled.map((column) => column.replace(/_texto$/, ''))),
      )
    } else {
      expect(columns, name).toHaveLength(expected.columns)
    }
    const result = ({ column: _, row: __, sum, ...rest }) => (sum ? { ...rest, sum: plain(sum) } : rest)
    const declared = ({ 'excluded -9999': missing, ...check }) => {
      if (missing !== undefined) return { ...check, blank: check.blank + missing - unmeasured }
      if (name.startsWith('vra')) return { ...check, value: null }
      return name.startsWith('shpc') && check.value ? { ...check, value: check.value.trim() } : check
    }
    expect(checks.map(result), name).toEqual(expected.checks.map(declared).map(result))
  }
}

testWith('samples', 'python')('select, build and audit turn the sample archive into an exact lake', () => {
  const files = expectedUnder(/^raw\/(?!bcb-sgs|sidra|anp\/vendas)/)
  const dir = tempDir()
  const [view, lake] = [join(dir, 'view'), join(dir, 'lake')]
  const run = (...args) => {
    const { status, stdout, stderr } = lagoa(['lake', ...args])
    expect(status, stdout + stderr).toBe(0)
    return stdout
  }
  const total = (report, word) =>
    [...report.matchAll(RegExp(` ${word}=(\\d+)`, 'g'))].reduce((sum, [, n]) => sum + Number(n), 0)
  // The three replies of series are checked by the tests of their views.
  const count = Object.keys(files).length + 3

  run('select', '--raw', join(samples, 'raw'), '--out', view)
  expect(total(run('build', '-i', view, '-o', lake), 'converted')).toBe(count)
  // The samples have one part in ten of two tables.
  const { findings } = JSON.parse(lagoa(['lake', 'audit', '--lake', lake, '-i', view, '--no-readers', '--json']).stdout)
  expect(findings).toHaveLength(18)
  const lines = [...new Set(findings.map(exceptionIn))]
  expect(lines).toEqual(['empresas', 'estabelecimentos'].map((id) => `rfb-cnpj/${id}/${id}_[123456789]_2025-12.zip`))
  const exceptions = put(dir, 'exceptions.txt', lines.join('\n'))
  expect(run('audit', '--lake', lake, '-i', view, '--exceptions', exceptions)).toMatch(
    /: APROVADO[\s\S]*excecao_conhecida=18[\s\S]*pivot tables/,
  )
  const again = run('build', '-i', view, '-o', lake)
  expect([total(again, 'converted'), total(again, 'skipped')]).toEqual([0, count])
  expectSameAsPublished(lake, Object.fromEntries(Object.entries(files).map(([path, file]) => [basename(path), file])))
})

testWith('samples', 'python')('the two layouts of SIH-RD make one dataset', () => {
  const files = Object.entries(expectedUnder(/^other\/dbf\/sih-rd/))
  expect(files).toHaveLength(2)
  const archive = archiveOf('datasus')
  for (const [path] of files) archive.add({ [`sih-rd/${basename(path)}`]: readFileSync(join(samples, path)) })
  archive.build()
  expectSameAsPublished(archive.lake, Object.fromEntries(files.map(([path, file]) => [basename(path), file])))
})

for (const table of ['CADMUN.DBF', 'CID10.DBF', 'TABUF.DBF']) {
  testWith('samples', 'python')(`${table} is read in its own code page from a territorial zip`, async () => {
    const path = `other/dbf/${table}`
    const name = 'base-territorial_2026-06.zip'
    const zip = await zipOf({ [table]: readFileSync(join(samples, path)) })
    const archive = archiveOf('datasus', { [`base-territorial/${name}`]: zip })
    archive.build()
    expectSameAsPublished(archive.lake, { [name]: expectedUnder(/^other\/dbf\//)[path] })
  })
}
