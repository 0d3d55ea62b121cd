import { expect, test } from 'vitest'
import { queryLake } from '../../dist/index.js'
import { render } from '../../lib/platform/messages/render.js'
import { tempDir } from '../support/workspace.js'

const TABLE = "CREATE TABLE t AS SELECT 1 AS ano, 'SP' AS uf;"

async function failureOf(sql) {
  try {
    for await (const _ of queryLake(TABLE + sql, { lakeDir: tempDir() }));
  } catch (error) {
    return { english: error.message, portuguese: render(error, { language: 'pt', option: String }) }
  }
}

// The patterns read DuckDB's words, so a new DuckDB that changes them fails here.
test.each([
  ['SELEC 1', 'erro de sintaxe perto de "SELEC"'],
  ['SELECT * FROM', 'erro de sintaxe no final'],
  ["SELECT 'a", "aspas que não se fecham, em 'a."],
  ['SELECT anos FROM t', 'coluna chamada "anos". Você quis dizer "ano"?'],
  ['SELECT ano', 'cita a coluna "ano", mas não tem FROM'],
  ['SELECT t.anos FROM t', 'A tabela "t" não tem uma coluna chamada "anos". Você quis dizer "ano"?'],
  ['SELECT x.ano FROM t', 'se chama "x". Você quis dizer "t"?'],
  ['SELECT summ(1)', 'função chamada summ. Você quis dizer "sum"?'],
  ['SELECT 1::intt', 'tipo chamado intt'],
  ["FROM 'nenhum.csv'", 'Nenhum arquivo corresponde a "nenhum.csv"'],
  ['SELECT ano FROM t, t u', '"ano" é ambíguo: escreva t.ano ou u.ano'],
  ['SELECT uf, sum(ano) FROM t', '"uf" precisa estar no GROUP BY'],
  ['SELECT uf::INT FROM t', "o texto 'SP', da coluna uf, para INT32"],
  ["SELECT 'a'::DECIMAL(5,2)", 'o texto "a" para DECIMAL(5,2)'],
  ['SELECT 300::TINYINT', 'O valor 300 não cabe no tipo INT8'],
  ["SELECT '15/03/2024'::DATE", '"15/03/2024" não está no formato esperado, YYYY-MM-DD'],
  ["SELECT '2024-13-45'::DATE", '"2024-13-45" não existe'],
  ['FROM t WHERE uf > 1', 'comparar valores dos tipos VARCHAR e INTEGER'],
  ['SELECT sum(uf) FROM t', /tipos de sum\(VARCHAR\).*\n\tsum\(DECIMAL\)/],
  ["SET memory_limit = '2MB'; SELECT list(range::VARCHAR) FROM range(3000000)", /Faltou memória.* de 1.9 MiB em uso/],
  ["SET enable_external_access = false; FROM 'a.csv'", 'não tem permissão para abrir "a.csv"'],
  ['FROM t WHERE sum(ano) > 1', 'O DuckDB informa: Binder Error: WHERE clause cannot contain aggregates'],
])('%s is explained in Portuguese', async (sql, expected) => {
  expect((await failureOf(sql)).portuguese).toMatch(expected)
})

test('the caret points at the same place in both languages', async () => {
  for (const text of Object.values(await failureOf('SELECT uf,\n  anos FROM t'))) {
    const [excerpt, caret] = text.split('\n').slice(-2)
    expect(excerpt).toMatch(/^(LINE|LINHA) 2:/)
    expect(excerpt.slice(caret.indexOf('^'))).toBe('anos FROM t')
  }
})
