// The second archive of real files. The figures were read from the raw files by other programs.
import { join } from 'node:path'
import { expect } from 'vitest'
import { samples, testWith } from '../support/outside.js'
import { lagoa, tempDir } from '../support/workspace.js'

testWith('samples')('the second sample archive builds, audits clean and gives the published figures', () => {
  const [raw, lake] = [join(samples, 'more-raw'), join(tempDir(), 'lake')]
  const run = (...args) => {
    const { status, stdout, stderr } = lagoa(args)
    expect(status, stdout + stderr).toBe(0)
    return stdout
  }
  expect(run('lake', 'build', '-i', raw, '-o', lake)).toMatch(/rejected=0 .*failed_values=0/)
  expect(JSON.parse(run('lake', 'audit', '-i', raw, '--lake', lake, '--no-readers', '--json')).findings).toEqual([])

  const figures = {
    'sum(qt_doc_exe)::int from inep_censo_educacao_superior_ies where ano = 2009': 3248,
    "value from rtn_tabela_1_1 where account = '1' and year = 1997 and month = 1": 12_290_484_021,
    "count(distinct account)::int from rtn_tabela_1_1 where account_name in ('RECEITA TOTAL', 'JUROS NOMINAIS')": 2,
    "value from rtn_tabela_covid where account = '1' and year = 2020 and month = 3": 1_038_278_613,
    "value from rtn_tabela_4_1 where account = '1' and year = 2006 and quarter = 1": 156_838_153_764,
    "value from rtn_tabela_teto_anual where account = '1' and year = 2008": 127_618_680_274,
  }
  const sql = `select ${Object.keys(figures).map((query, at) => `(select ${query}) c${at}`)}`
  const [row] = JSON.parse(run('query', sql, '--lake', lake, '--format', 'json'))
  expect(Object.values(row)).toEqual(Object.values(figures))
})
