// What a `--param` that looks like a number is taken for.
import { expect, test } from 'vitest'
import { rowsOf } from '../support/health.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

const TABLE = "WITH t(n, cep) AS (VALUES (1, '01310'), (9, '35'), (10, '035'), (11, 'x'))"

function ask(sql, a, b) {
  const flags = ['--lake', tempDir(), '--format', 'csv', '--param', `a=${a}`, '--param', `b=${b}`]
  const { status, stdout, stderr } = lagoa(['query', `${TABLE} ${sql}`, ...flags])
  return { status, stderr, rows: stdout.trim().split('\n').slice(1).join(' ') }
}

test.each([
  ['SELECT $a > $b, greatest($a, $b), least($a, $b), $a || $b', '10', '9', 'true,10,9,109'],
  ['SELECT $A > $B', '10', '9', 'true'],
  ['SELECT n FROM t WHERE n >= $A AND n < $b', '9.4', '11', '10'],
  ["SELECT $a; SELECT /* it's /* ; */ $c */ $b > 9 AS a$b -- $d\r, 1", '1', '10', 'true,1'],
  ['SELECT $a > $b', '10.5', '9', 'true'],
  ['SELECT $a > $b', '12345678901', '9', 'true'],
  ['SELECT $a BETWEEN $b AND $a', '10', '9', 'true'],
  ['SELECT max(CASE WHEN n > 9 THEN $a ELSE $b END) FROM t', '10', '9', '10'],
  ['FROM (VALUES ($a), ($b)) v(x) ORDER BY x', '10', '9', '9 10'],
  ['SELECT $a AS x UNION ALL SELECT $b ORDER BY x', '10', '9', '9 10'],
  ['SELECT n FROM t WHERE n = greatest($a, $b)', '10', '9', '10'],
  [', p AS (SELECT $a AS a, $b AS b) SELECT a > b FROM p', '10', '9', 'true'],
  ['SELECT n FROM t WHERE cep IN ($a, $b)', '01310', '35', '1 9'],
  ['SELECT n FROM t WHERE cep IN (SELECT unnest([$a, $b])) ORDER BY n', '1310', '35', '9'],
  ["SELECT n FROM t WHERE ($a = '' OR cep = $a) AND ($b IS NULL OR cep <> $b)", '035', '35', '10'],
  ["SELECT n, $a || $b, $a FROM t WHERE cep LIKE $a || $b || '%'", '01', '3', '1,013,01'],
  ['SELECT $a::VARCHAR > $b::VARCHAR, $a::BIGINT > $b::BIGINT', '010', '09', 'false,true'],
  ['SELECT $a BETWEEN $b AND 100, $a / $b, $a + $b, $a * $a', '10', '4', 'true,2.5,14,100'],
  ['SELECT n FROM t WHERE n >= greatest($a, $b)', '10', '9', '10 11'],
  ['SELECT $a, $b UNION SELECT $a, $b', '01', '2024', '01,2024'],
  ['SELECT $a * $a FROM t WHERE n = $b', '.5', '09', '0.25'],
  ['SELECT n / $a FROM t WHERE n > $b AND cep <> $a', '02', '010', '5.5'],
  ['SELECT $a AS x UNION ALL SELECT 9 WHERE $b IS NOT NULL ORDER BY x', '10', 'x', '9 10'],
])('%s with %s and %s', (sql, a, b, rows) => {
  expect(ask(sql, a, b)).toEqual({ status: 0, stderr: '', rows })
})

test.each([
  ['SELECT $a > $b', '010', '09'],
  ['SELECT $a > $b', '10,5', '9'],
  ['SELECT $a > $b FROM t WHERE cep = $a', '35', '9'],
  ["SELECT nullif($a, '') > nullif($b, '')", '10', '9'],
  ["SELECT coalesce($a, '0') > $b", '10', '9'],
  ['SELECT $a + $b', '010', '9'],
  ['SELECT $a / $b FROM t WHERE cep = $a', '35', '9'],
  ['SELECT $a AS x UNION ALL SELECT $b ORDER BY x', '010', '9'],
])('%s with %s and %s stops and names the cast', (sql, a, b) => {
  expect(ask(sql, a, b)).toMatchObject({ rows: '', stderr: expect.stringContaining('$a::BIGINT') })
})

test('a query that reads a CSV follows the same rules', () => {
  const file = `'${put(tempDir(), 'c.csv', 'cod,n\n035,1\nx,2\n35,3\n')}'`
  const stacked = `SELECT $a AS x FROM read_csv(${file}, header = (true)) WHERE n = 1 UNION ALL SELECT $b ORDER BY x`
  expect(ask(stacked, '10', '9').rows).toBe('9 10')
  expect(ask(`SELECT c.n FROM ${file} c WHERE cod IN (SELECT $a UNION SELECT $b)`, '35', '9').rows).toBe('3')
  expect(ask(`SELECT /* it's */ $a > $b FROM t, ${file} WHERE c.n = t.n`, '10', '9').rows).toBe('true')
})

test('every statement takes its parameters, and one that none uses is named', async () => {
  const sql = 'CREATE TABLE x AS FROM range(12) t(n) WHERE n >= $mínimo; SELECT count(*) FROM x'
  const run = (parameters) => rowsOf(sql, { lakeDir: tempDir(), parameters })
  expect(await run({ mínimo: '9.4' })).toEqual([[2]])
  await expect(run({ mínimo: 9, uf: 'SP' })).rejects.toThrow('$uf')
})

test('many parameters are typed together', () => {
  const names = Array.from({ length: 40 }, (_, at) => `p${at}`)
  const list = `(SELECT unnest([${names.map((name) => `$${name}`)}]) AS x)`
  const flags = ['--lake', tempDir(), '--format', 'csv', ...names.flatMap((name, at) => ['--param', `${name}=${at}`])]
  expect(lagoa(['query', `SELECT max(x) AS most FROM ${list}`, ...flags]).stdout).toBe('most\n39\n')
})

test("the library's strings are text, and its numbers are numbers", async () => {
  const greatest = (...parameters) => rowsOf('SELECT greatest($1, $2)', { lakeDir: tempDir(), parameters })
  expect([await greatest('10', '9'), await greatest(10, 9)]).toEqual([[['9']], [[10]]])
})
