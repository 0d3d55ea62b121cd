import { execFile } from 'node:child_process'
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { deltaTable, queryDelta, testThatDeltalakeAgrees } from '../support/delta.js'
import { project } from '../support/pipelines.js'
import { database } from '../support/postgres.js'
import { start } from '../support/syncs.js'
import { filesUnder, lagoa, tempDir } from '../support/workspace.js'

const FILES = "source: { files: '*.csv' }"
const EXAMPLE = fileURLToPath(new URL('../../examples/conselhos/run.js', import.meta.url))
const NOT_NEGATIVE = 'quality_gate: { rules: [{ rule: range, column: valor, min: 0, action: fail }] }'

function toDelta(writer, nodes = FILES) {
  const [made, table] = [project(), deltaTable()]
  const text = `version: 1\n${nodes}\ndelta_writer: { path: ${JSON.stringify(table.dir)}, ${writer} }\n`
  const run = (options = {}) => made.runText(text, options)
  return {
    ...{ ...made, ...table, run },
    command: () => start(['run', made.put('p.yaml', text), '--lake', made.lakeDir]).done,
    values: (columns = 'COLUMNS(*)') => queryDelta(table.dir, `SELECT ${columns}::VARCHAR FROM t ORDER BY ALL`),
  }
}

describe('a CSV', () => {
  test('is cast, gated and merged, and one that fails the gate commits nothing', async () => {
    const p = toDelta('mode: merge, key: Código, partition_by: UF, delete_missing: true', `${FILES}\n${NOT_NEGATIVE}`)
    p.put('v.csv', 'Código;UF;Valor\n1;SP;1.234,50\n2;RJ;2,00\n3;RJ;3,00\n')
    expect((await p.command()).stdout).toContain('inseridas=3, atualizadas=0, inalteradas=0')
    expect((await p.run()).delta).toMatchObject({ unchanged: 3, committed: false })
    p.put('v.csv', 'Código;UF;Valor\n1;SP;-1,00\n')
    expect((await p.command()).status).toBe(1)
    p.put('v.csv', 'Código;UF;Valor\n1;SP;1,00\n1;RJ;2,00\n')
    await expect(p.run()).rejects.toThrow('codigo=1')
    p.put('v.csv', Buffer.from('Valor,UF,Código\r\n1234.5,SP,1\r\n2,AC,2\r\n4,AC,4\r\n', 'latin1'))
    expect((await p.run({ dryRun: true })).delta).toMatchObject({ committed: false, version: 0 })
    expect((await p.run()).delta).toMatchObject({ inserted: 1, updated: 1, unchanged: 1, deleted: 1, version: 1 })
    expect(await p.rows('codigo, uf, valor::DOUBLE')).toEqual(['1|SP|1234.5', '2|AC|2', '4|AC|4'])
  })

  test('with only SIM, or only dashes, fits the columns that an earlier one typed', async () => {
    const p = toDelta('mode: append')
    p.put('a.csv', 'id;pago;valor\n1;SIM;1,50\n2;NÃO;2,50\n')
    await p.run()
    p.put('b.csv', 'id;pago;valor\n3;SIM;-\n4;-;...\n')
    await p.run()
    expect(await p.rows('id, pago, valor::DOUBLE')).toEqual(['1|true|1.5', '2|false|2.5', '3|true|null', '4|null|null'])
    p.put('c.csv', 'id;pago;valor\n5;SIM;1\n6;talvez;2\n')
    await expect(p.run()).rejects.toThrow('The column pago is string')
  })

  test('with a word among its numbers is told of schema_cast, which lets it in', async () => {
    const p = project()
    const run = (cast = '') =>
      p.runText(`version: 1\n${FILES}\n${cast}\ndelta_writer: { path: t, mode: merge, key: id }`)
    p.put('a.csv', 'id;v\n1;1,5\n')
    await run()
    p.put('a.csv', 'id;v\n1;2,5\n2;abc\n')
    await expect(run()).rejects.toMatchObject({ hint: expect.stringContaining('schema_cast') })
    expect((await run('schema_cast: { columns: [{ name: v, target_type: DOUBLE }] }')).delta.rejectsDir).toBeDefined()
    expect(await queryDelta(join(p.dir, 't'), 'SELECT v FROM t ORDER BY id')).toEqual(['2.5', 'null'])
  })

  test.each(['delta_writer: { table: t, mode: overwrite }', 'lakehouse_writer: { dataset: t, mode: replace }'])(
    'in another currency is forced once under %s',
    async (writer) => {
      const p = project()
      const cast = 'convert_type: { columns: [{ name: valor, target_type: DOUBLE }] }'
      const run = (options = {}, nodes = cast) => p.runText(`version: 1\n${FILES}\n${nodes}\n${writer}`, options)
      p.put('a.csv', 'id;valor\n1;R$ 1,50\n')
      p.put('b.csv', 'id;valor\n2;US$ 2,50\n')
      // As text, the two were nobody's choice.
      await run({}, '')
      await expect(run()).rejects.toThrow('b.csv gives valor in US$')
      for (const force of [true, false, false]) expect((await run({ force })).ok).toBe(true)
      p.put('c.csv', 'id;valor\n3;€ 3,50\n')
      await expect(run()).rejects.toThrow('c.csv gives valor in €')
    },
  )

  test('that the table took with no record of its name is not appended again once it has changed', async () => {
    const p = project()
    const run = (mode, options = {}) =>
      p.runText(`version: 1\n${FILES}\ndelta_writer: { table: t, mode: ${mode} }`, options)
    p.put('a.csv', 'id;n\n1;10\n')
    p.put('b.csv', 'id;n\n2;20\n')
    // It marks only contents, as an append of release 0.1.0 did.
    await run('overwrite')
    p.put('b.csv', 'id;n\n3;30\n')
    await expect(run('append')).rejects.toThrow('b.csv could be its correction or new data')
    await run('append', { sameName: 'add' })
    p.put('c.csv', 'id;n\n4;40\n')
    expect((await run('append')).delta.inserted).toBe(1)
    p.put('a.csv', 'id;n\n5;50\n')
    await expect(run('append')).rejects.toThrow('a.csv has changed since it was appended')
  })

  test.each([
    ['-9999', '', '5', 'took it for no value'],
    ['="01"', '="01"', '="02"', 'as a formula'],
  ])('with %s does not change what release 0.1.0 stored for it', async (cell, stored, other, refusal) => {
    const p = toDelta('mode: merge, key: id', "source: { files: '*.csv', read: { as_written: true } }")
    p.put('a.csv', `id;c\n1;${stored}\n2;${other}\n`)
    await p.run()
    // The release wrote no properties, and a commit without a digest is not checked.
    const log = join(p.dir, '_delta_log', `${'0'.repeat(20)}.json`)
    const asReleased = (key, value) => (key === 'lagoaDigest' ? undefined : key === 'configuration' ? {} : value)
    writeFileSync(
      log,
      readFileSync(log, 'utf8').replace(/.+/g, (line) => JSON.stringify(JSON.parse(line), asReleased)),
    )
    const run = (options = {}) =>
      p.runText(`version: 1\n${FILES}\ndelta_writer: { path: ${JSON.stringify(p.dir)}, mode: merge, key: id }`, options)
    p.put('a.csv', `id;c\n1;${cell}\n2;${other}\n`)
    await expect(run()).rejects.toThrow(refusal)
    await run({ force: true })
    expect((await run()).delta).toMatchObject({ unchanged: 2 })
  })

  test('whose keys are tidied is not merged beside the same keys as they were written', async () => {
    const p = toDelta('mode: merge, key: id', "source: { files: '*.csv', read: { as_written: true } }")
    const run = (writer) =>
      p.runText(`version: 1\n${FILES}\ndelta_writer: { path: ${JSON.stringify(p.dir)}, ${writer} }`)
    p.put('a.csv', 'id;n\nSão\u00a0Paulo;1\nItu;2\n')
    await p.run()
    await expect(run('mode: merge, key: id')).rejects.toThrow('1 row whose key id holds a hard space')
    await run('mode: overwrite')
    expect((await run('mode: merge, key: id')).delta).toMatchObject({ inserted: 0, onlyInTable: 0 })
  })

  test('that is corrected takes the place of its rows under append, and one with other rows is asked about', async () => {
    const p = toDelta('mode: append')
    p.put('a.csv', 'id;n\n1;10\n2;20\n')
    p.put('b.csv', 'id;n\n3;30\n')
    await p.run()
    p.put('a.csv', 'id;n\n1;10\n2;25\n')
    expect((await p.run()).delta).toMatchObject({ inserted: 2, deleted: 2 })
    p.put('b.csv', 'id;n\n4;40\n')
    await expect(p.run()).rejects.toThrow('b.csv has changed since its 1 row was appended')
    await p.run({ sameName: 'add' })
    p.put('b.csv', 'id;n\n4;45\n')
    p.put('a.csv', 'id;n\n1;10\n2;20\n')
    await p.run({ sameName: 'replace' })
    expect(await p.rows('id, n')).toEqual(['1|10', '2|20', '3|30', '4|45'])
  })

  test.each([
    ['renamed', 'a.csv', 'jan.csv', 1, 'has most of the rows of a file that was appended under another name'],
    ['stamped', 'a@20250101.csv', 'a@20250201.csv', 10, 'was appended under another stamp'],
  ])('that is %s and corrected is asked about under append', async (how, first, second, n, question) => {
    const p = toDelta('mode: append')
    const path = p.put(first, 'id;n\n1;1\n2;2\n3;3\n')
    await p.run()
    if (how === 'renamed') rmSync(path)
    p.put(second, `id;n\n1;${n}\n2;2\n3;30\n`)
    await expect(p.run()).rejects.toThrow(question)
    expect((await p.run({ sameName: 'replace' })).delta.warnings).toEqual([
      `${second} took the place of 3 rows of a file that was appended under another name`,
    ])
    expect((await p.run()).delta.committed).toBe(false)
    expect(await p.rows('id, n')).toEqual([`1|${n}`, '2|2', '3|30'])
    if (how !== 'renamed') return
    p.put(second, 'id;n\n1;1\n2;2\n3;3\n')
    await p.run()
    expect(await p.rows('id, n')).toEqual(['1|1', '2|2', '3|3'])
  })

  const lines = (header, line) => `${header}\n${[1, 2, 3, 4, 5].map(line).join('\n')}\n`
  const shops = (base) => lines('loja;valor', (at) => `loja ${at};${base + at},50`)
  const days = (month, base, uf = 'SP') => lines('data;uf;valor', (at) => `1${at}/${month}/2024;${uf};${base + at},50`)
  async function rotated(first, before, second, after) {
    const p = toDelta('mode: append')
    const path = p.put(first, before)
    await p.run()
    rmSync(path)
    p.put(second, after)
    return p
  }

  test.each([
    ['vendas.csv', 'vendas-corrigido.csv', shops(10), shops(20)],
    ['vendas_v1.csv', 'vendas_v2.csv', lines('id;n', (at) => `${at};${at}0`), lines('id;n', (at) => `${at};${at}1`)],
    ['export-0201.csv', 'export-0205.csv', ...[10, 20].map((n) => days('01', n).replace('data', 'vendido_em'))],
    ['a.csv', 'b.csv', shops(10), shops(10).replace(/loja ([345]);1/g, 'filial $1;7')],
  ])('%s that comes back as %s with most rows changed is asked about', async (first, second, before, after) => {
    const p = await rotated(first, before, second, after)
    await expect(p.run()).rejects.toMatchObject({ id: 'pipeline.revises-earlier' })
    expect((await p.run({ sameName: 'replace' })).delta).toMatchObject({ inserted: 5, deleted: 5 })
  })

  test.each([
    ['a.csv', 'b.csv', days('01', 10), days('02', 10)],
    ['sp.csv', 'rj.csv', days('01', 10), days('01', 20, 'RJ')],
    ['lojas-2024-12.csv', 'lojas-2025-01.csv', shops(10), shops(20)],
    ['Março.csv', 'abril.csv', ...[1, 2].map((n) => lines('ano;dia;valor', (at) => `2024;${at};${n}${at}`))],
  ])('%s that gives way to %s keeps its rows', async (first, second, before, after) => {
    const p = await rotated(first, before, second, after)
    expect((await p.run()).delta).toMatchObject({ inserted: 5, deleted: 0, warnings: [] })
  })

  test('that revises only some days of a file that is gone cannot replace it', async () => {
    const p = await rotated('a.csv', days('01', 10), 'b.csv', days('01', 20).replace(/^1([12])/gm, '2$1'))
    await expect(p.run({ sameName: 'replace' })).rejects.toMatchObject({ id: 'pipeline.revises-part' })
    expect((await p.run({ sameName: 'add' })).delta).toMatchObject({ inserted: 5, deleted: 0 })
  })

  test('that comes under two stamps at once is asked about under append', async () => {
    const p = toDelta('mode: append')
    p.put('a@20250101.csv', 'id;n\n1;1\n')
    p.put('a@20250201.csv', 'id;n\n1;2\n')
    await expect(p.run()).rejects.toMatchObject({ id: 'pipeline.two-stamps' })
    await p.run({ sameName: 'replace' })
    await p.run()
    expect(await p.rows('id, n')).toEqual(['1|2'])
  })

  test.each([
    ['append', 'id;v\n1;1.5\n2;2.25\n', 'id;v\n3;1.250\n', "decimal_mark: '.'", '1.25'],
    ['merge, key: id', 'id;v\n1;01/13/2024\n', 'id;v\n3;03/04/2024\n', 'date_order: mdy', '2024-03-04'],
  ])('that cannot tell what an earlier run showed stops a later %s', async (mode, first, second, read, value) => {
    const p = toDelta(`mode: ${mode}`)
    const earlier = p.put('a.csv', first)
    await p.run()
    rmSync(earlier)
    p.put('b.csv', second)
    await expect(p.run()).rejects.toThrow(/b.csv, column v: .* can be read in two ways, and a.csv/)
    const writer = `delta_writer: { path: ${JSON.stringify(p.dir)}, mode: ${mode} }`
    await p.runText(`version: 1\nsource: { files: '*.csv', read: { ${read} } }\n${writer}\n`)
    expect((await p.rows('id, v')).at(-1)).toContain(`3|${value}`)
  })

  test.each([
    ['uf;v\n;R$\nSP;1000\nRJ;5\n', 'uf;v\n;R$ mil\nMG;1\nES;2\n', 'b.csv gives v in R$ mil, and a.csv gives it in R$'],
    ['id;v\n1;R$ 1,15\n', 'id;v\n2;US$ 15,00\n', 'b.csv gives v in US$'],
    ['id;v\n1;0,15\n', 'id;v\n2;15%\n', 'b.csv gives v in %'],
    ['id;Var (%);Var ($)\n1;5;1000\n', 'id;Var ($);Var (%)\n2;2000;6\n', 'earlier files had it in var_2'],
  ])('whose values would not match those of an earlier run stops it: %j, %j', async (first, second, cause) => {
    const p = toDelta('mode: append')
    p.put('a.csv', first)
    await p.run()
    p.put('b.csv', second)
    await expect(p.run()).rejects.toThrow(cause)
  })

  test.each([
    ['replace', ['1|10', '2|25']],
    ['add', ['1|10', '1|10', '2|20', '2|25']],
  ])('that changes while a copy keeps what it had is asked about, and told to %s', async (sameName, rows) => {
    const p = toDelta('mode: append')
    p.put('atual.csv', 'id;n\n1;10\n2;20\n')
    await p.run()
    p.put('jan.csv', 'id;n\n1;10\n2;20\n')
    p.put('atual.csv', 'id;n\n1;10\n2;25\n')
    await expect(p.run()).rejects.toMatchObject({ id: 'pipeline.changed-file' })
    await p.run({ sameName })
    expect(await p.rows('id, n')).toEqual(rows)
    if (sameName === 'replace') {
      for (const options of [{}, { sameName }])
        await expect(p.run(options)).rejects.toMatchObject({ id: 'pipeline.corrected-content' })
      await p.run({ sameName: 'add' })
    }
    p.put('jan.csv', 'id;n\n1;10\n2;21\n')
    p.put('atual.csv', 'id;n\n1;11\n2;25\n')
    await p.run()
    expect(await p.rows('id, n')).toEqual(['1|10', '1|11', '2|21', '2|25'])
  })

  test('that is a copy is named, and counts again only when asked', async () => {
    const p = toDelta('mode: append')
    for (const name of ['folha-01.csv', 'folha-02.csv']) {
      p.put(name, 'id;n\n1;10\n')
      await p.run()
    }
    expect((await p.run()).datasets[0].outcomes[1].warnings[0].message).toContain('same content as folha-01.csv')
    p.put('folha-01 (1).csv', 'id;n\n1;10\n')
    p.put('folha-03.csv', 'id;n\n1;11\n')
    for (const inserted of [1, 1, 0]) expect((await p.run({ sameName: 'add' })).delta.inserted).toBe(inserted)
    expect(await p.rows('n')).toEqual(['10', '10', '11'])
  })

  test.each([
    ['renumbered', 'b.csv', 'c.csv'],
    ['swapped', 'b.csv', 'a.csv'],
  ])('that is %s with another is still corrected in its place', async (_, first, second) => {
    const [p, a, b] = [toDelta('mode: append'), 'id;n\n1;1\n2;2\n', 'id;n\n3;3\n4;4\n']
    const path = p.put('a.csv', a)
    p.put('b.csv', b)
    await p.run()
    rmSync(path)
    p.put(first, a)
    p.put(second, b)
    await p.run()
    p.put(second, 'id;n\n3;3\n4;40\n')
    await p.run()
    expect(await p.rows('id, n')).toEqual(['1|1', '2|2', '3|3', '4|40'])
  })

  describe('that is corrected under the name of another', () => {
    const [a, b, fixed] = ['id;n\n1;1\n2;2\n3;3\n', 'id;n\n4;4\n5;5\n', 'id;n\n1;1\n2;2\n3;30\n']
    const RIGHT = ['1|1', '2|2', '3|30', '4|4', '5|5']
    async function changedTo(files) {
      const p = toDelta('mode: append')
      const paths = [p.put('a.csv', a), p.put('b.csv', b)]
      await p.run()
      for (const path of paths) rmSync(path)
      for (const [name, text] of Object.entries(files)) p.put(name, text)
      return p
    }

    test.each([
      [fixed, RIGHT],
      ['id;n\n1;10\n', ['1|10', '4|4', '5|5']],
    ])('in a swap takes the place of the rows that were left behind: %j', async (text, rows) => {
      const p = await changedTo({ 'a.csv': b, 'b.csv': text })
      await expect(p.run()).rejects.toThrow('b.csv has changed, and what it had is now in a.csv')
      expect((await p.run({ sameName: 'replace' })).delta.warnings).toContain(
        'b.csv took the place of 3 rows of a file that was appended under another name',
      )
      expect(await p.rows('id, n')).toEqual(rows)
      expect((await p.run()).delta.committed).toBe(false)
      p.put('a.csv', 'id;n\n4;4\n5;50\n')
      await p.run()
      expect(await p.rows('id, n')).toEqual(rows.with(-1, '5|50'))
    })

    test('in a swap over two runs, or one that gives it a new name, is asked about', async () => {
      for (const name of ['b.csv', 'c.csv']) {
        const p = await changedTo({ 'a.csv': b })
        if (name === 'b.csv') await p.run()
        p.put(name, fixed)
        await expect(p.run()).rejects.toMatchObject({ id: 'pipeline.like-earlier' })
        await p.run({ sameName: 'replace' })
        expect(await p.rows('id, n')).toEqual(RIGHT)
        p.put('a.csv', 'id;n\n4;4\n5;50\n')
        await p.run()
        expect(await p.rows('id, n')).toEqual(RIGHT.with(-1, '5|50'))
      }
    })

    test.each([b, `${b}6;6\n`])('in a renumbering stops until it has a new name: %j', async (other) => {
      const p = await changedTo({ 'c.csv': other })
      const path = p.put('b.csv', fixed)
      for (const options of [{}, { sameName: 'replace' }])
        await expect(p.run(options)).rejects.toMatchObject({ id: 'pipeline.like-other' })
      rmSync(path)
      p.put('d.csv', fixed)
      await p.run({ sameName: 'replace' })
      expect(await p.rows('id, n')).toEqual(other === b ? RIGHT : [...RIGHT, '6|6'])
    })

    test('is not taken for a correction of a name whose rows it has fewer of', async () => {
      const p = await changedTo({ 'c.csv': 'id;n\n1;1\n6;6\n' })
      await p.run({ sameName: 'add' })
      p.put('c.csv', fixed)
      await expect(p.run()).rejects.toMatchObject({ id: 'pipeline.like-other' })
    })

    test('is not taken for a swap where it corrects its own rows, or is new data', async () => {
      const p = await changedTo({ 'a.csv': b, 'b.csv': 'id;n\n4;4\n5;50\n' })
      await expect(p.run({ sameName: 'replace' })).rejects.toMatchObject({
        hint: expect.stringContaining('take a.csv out'),
      })
      p.put('b.csv', 'id;n\n6;6\n')
      await p.run({ sameName: 'add' })
      expect(await p.rows('id')).toEqual(['1', '2', '3', '4', '5', '6'])
    })
  })

  test('keeps its rows under a new name, where a correction finds them', async () => {
    const p = toDelta('mode: append')
    const first = p.put('jan.csv', 'id;n\n1;1\n2;2\n3;3\n')
    await p.run()
    rmSync(first)
    p.put('2024-01.csv', 'id;n\n1;1\n2;2\n3;3\n')
    expect((await p.run()).delta.warnings).toEqual([expect.stringContaining('takes over those rows')])
    expect((await p.run()).delta.committed).toBe(false)
    p.put('2024-01.csv', 'id;n\n1;1\n2;20\n3;30\n')
    await expect(p.run()).rejects.toMatchObject({ id: 'pipeline.changed-file' })
    await p.run({ sameName: 'replace' })
    p.put('jan.csv', 'id;n\n4;4\n')
    await p.run()
    expect(await p.rows('id, n')).toEqual(['1|1', '2|20', '3|30', '4|4'])
  })

  test('that is asked about names the others that the answer would reach, and its second download counts once', async () => {
    const p = toDelta('mode: append')
    p.put('atual.csv', 'id;n\n1;1\n')
    p.put('b.csv', 'id;n\n2;2\n3;3\n')
    await p.run()
    for (const name of ['atual.csv', 'atual(1).csv']) p.put(name, 'id;n\n4;4\n')
    const corrected = p.put('b.csv', 'id;n\n2;2\n3;30\n')
    await expect(p.run()).rejects.toMatchObject({ hint: expect.stringMatching(/each of atual.csv.* b.csv/) })
    rmSync(corrected)
    await p.run({ sameName: 'add' })
    p.put('b.csv', 'id;n\n2;2\n3;30\n')
    await p.run()
    expect(await p.rows('id, n')).toEqual(['1|1', '2|2', '3|30', '4|4'])
  })

  test('that comes again in another format is asked about', async () => {
    const p = toDelta('mode: append', "source: { files: 'jan.*' }")
    p.put('jan.csv', 'id;n\n1;10\n')
    await p.run()
    p.put('jan.json', '[{"id":1,"n":10}]')
    await expect(p.run()).rejects.toThrow('in another format')
    await p.run({ sameName: 'replace' })
    expect((await p.run()).delta.committed).toBe(false)
    expect(await p.rows('id, n')).toEqual(['1|10'])
  })

  test('is appended anew, in the place of its rows, when the gate or an option changes', async () => {
    const p = toDelta('mode: append')
    const run = (read, max, options) =>
      p.runText(
        `version: 1\nsource: { files: '*.csv', read: { date_order: ${read} } }
quality_gate: { rules: [{ rule: range, column: n, max: ${max}, action: reject }] }
delta_writer: { path: ${JSON.stringify(p.dir)}, mode: append }\n`,
        options,
      )
    p.put('a.csv', 'dia;n\n03/04/2024;10\n03/04/2024;500\n')
    await run('dmy', 100)
    await run('dmy', 1000)
    expect(await p.rows('dia, n')).toEqual(['2024-04-03|10', '2024-04-03|500'])
    await run('mdy', 1000, { sameName: 'add' })
    expect(await p.rows('dia, n')).toEqual(['2024-03-04|10', '2024-03-04|500'])
    expect((await run('mdy', 1000)).delta.committed).toBe(false)
    p.put('a@20250301.csv', 'dia;n\n05/06/2024;700\n')
    await run('mdy', 1000, { sameName: 'add' })
    await run('mdy', 100)
    expect(await p.rows('n')).toEqual(['10'])
    expect((await run('mdy', 100)).delta.committed).toBe(false)
    await run('mdy', 1000)
    expect(await p.rows('n')).toEqual(['10', '500', '700'])
  })

  test('that is gone cannot be pruned from an appended table', async () => {
    await expect(toDelta('mode: append').run({ prune: true })).rejects.toMatchObject({ id: 'pipeline.prune-delta' })
  })

  test('is appended once, and a text column stays text', async () => {
    const p = toDelta('mode: append')
    p.put('a.csv', 'id;cep\n1;s/n\n')
    await p.run()
    p.put('b.csv', 'id;cep;uf\n2;1310.10;SP\n')
    expect((await p.run()).datasets[0].outcomes.map(({ kind }) => kind)).toEqual(['skipped', 'converted'])
    expect((await p.run()).delta).toMatchObject({ committed: false, version: 1 })
    expect(await p.values()).toEqual(['1|s/n|null', '2|1310.10|SP'])
    p.put('c.csv', 'id;cep;uf\ntrês;x;SP\n')
    await expect(p.run()).rejects.toThrow('The column id is string')
  })

  test('overwrites, schema and all, and the earlier version stays', async () => {
    const p = toDelta('mode: overwrite')
    p.put('a.csv', 'id\n1\n2\n')
    await p.run()
    p.put('a.csv', 'id;dia\nx;29/02/2024\n')
    expect((await p.run()).delta).toMatchObject({ inserted: 1, deleted: 2 })
    expect([await p.values(), await p.rows('id', 0)]).toEqual([['x|2024-02-29'], ['1', '2']])
  })

  test('that loses a row or a value says so, and keeps them beside the table', async () => {
    const cast = 'schema_cast: { columns: [{ name: id, target_type: INTEGER }, { name: n, target_type: INTEGER }] }'
    const p = toDelta('mode: append', `${FILES}\n${cast}`)
    p.put('a.csv', `id;n\n${Array.from({ length: 5000 }, (_, id) => `${id};1\n`).join('')}7;8;sobra\n9;muitos\n`)
    const { stdout, stderr } = await p.command()
    const dir = join(p.dir, '.rejects/0')
    expect(stdout + stderr).toContain(dir)
    expect(lagoa(['lake', 'rejects', '--lake', p.dir]).stdout).toContain(join(p.dir, '.rejects'))
    expect(
      filesUnder(dir)
        .map((path) => readFileSync(join(dir, path), 'utf8'))
        .join(),
    ).toMatch(/sobra.*muitos|muitos.*sobra/s)
    expect(p.actions(0, 'commitInfo')[0].operationMetrics).toMatchObject({ numRowsRejected: '1', numValuesFailed: '1' })
  })
})

describe('PostgreSQL', () => {
  const TABLE = `CREATE TABLE vendas (id int, valor numeric(9,2), quando timestamptz, tags text[]);
    INSERT INTO vendas VALUES (1, 1.5, '2024-01-01 00:00:00.807126Z', '{a}'), (2, 0, NULL, NULL)`
  const SOURCE = 'source:\n  postgres: $' + '{DB}\n  table: vendas'

  test.each([[''], [NOT_NEGATIVE]])('is merged into a Delta table %s', async (gate) => {
    const [db, p] = [await database(TABLE), toDelta('mode: merge, key: id', `${SOURCE}\n${gate}`)]
    const run = () => p.run({ env: { DB: db.url } })
    await run()
    await db.sql('UPDATE vendas SET valor = 2 WHERE id = 2')
    expect((await run()).delta).toMatchObject({ updated: 1, unchanged: 1 })
    expect(await p.rows('id, valor, epoch_us(quando)')).toEqual(['1|1.50|1704067200807126', '2|2.00|null'])
    await db.sql('UPDATE vendas SET valor = -1')
    expect((await run()).ok).toBe(!gate)
    await expect(p.run({ env: {} })).rejects.toThrow('DB')
  })

  test('gives a plain numeric that is declared as text no decimals', async () => {
    const [db, p] = [await database('CREATE TABLE vendas AS SELECT 12345678901::numeric AS "CPF", 1.5 AS n'), project()]
    await p.run(`${SOURCE}\nconvert_type: { columns: [{ name: cpf, target_type: TEXT }] }`, { env: { DB: db.url } })
    expect(await p.rows()).toEqual([['12345678901', '1.5000000000']])
  })

  test('names a number that no decimal holds, and overwrites a table that has it as text', async () => {
    const [db, p] = [await database('CREATE TABLE vendas AS SELECT 1e40 AS n'), toDelta('mode: overwrite', SOURCE)]
    const run = () => p.run({ env: { DB: db.url } })
    await expect(run()).rejects.toThrow('The column n holds 1000')
    for (const type of ['text', 'numeric']) {
      await db.sql(`ALTER TABLE vendas ALTER n TYPE ${type} USING n::${type}`)
      await run()
    }
    expect(await p.rows('n')).toEqual([`1${'0'.repeat(40)}`])
  })

  test('goes into the lake once, however often the pipeline runs', async () => {
    const [db, p] = [await database(TABLE), project()]
    for (const id of [3, 4]) {
      await p.run(SOURCE, { env: { DB: db.url } })
      expect(await p.rows()).toHaveLength(id - 1)
      await db.sql(`INSERT INTO vendas VALUES (${id})`)
    }
    expect((await p.rows())[0].slice(0, 4)).toEqual(['1', '1.50', expect.stringContaining('.807126'), '["a"]'])
  })
})

test("a query of the lake's Delta table feeds another, but not itself", async () => {
  const p = project()
  p.put('v.csv', 'uf;n\nSP;1\nSP;2\n')
  const run = (source, writer) => p.runText(`version: 1\n${source}\ndelta_writer: { mode: overwrite, ${writer} }`)
  await run(FILES, 'table: vendas')
  const totals = 'source: { sql: "SELECT uf, sum(n) AS n FROM bronze_vendas GROUP BY uf" }'
  await run(totals, 'layer: gold, table: totais')
  expect(await queryDelta(join(p.lakeDir, '_delta/gold/totais'), 'SELECT uf, n::INTEGER FROM t')).toEqual(['SP|3'])
  await expect(run(totals, 'table: vendas')).rejects.toThrow('bronze_vendas')
})

test.each([
  ['delta_writer: { mode: merge, table: t }', 'key'],
  ['delta_writer: { mode: append, table: t, key: id }', 'key'],
  ['delta_writer: { mode: append, table: ../t }', 'table'],
  ['delta_writer: { mode: append, table: t }\nlakehouse_writer: { dataset: t }', 'lakehouse_writer'],
])('%s is a mistake with its line', async (writer, word) => {
  await expect(project().runText(`version: 1\n${FILES}\n${writer}`)).rejects.toThrow(
    new RegExp(`p\\.yaml:[34].*${word}`, 's'),
  )
})

test('the example of the councils inserts 215 acts, finds them unchanged, and updates without a duplicate', async () => {
  const table = deltaTable('silver/atos')
  const env = {
    ...process.env,
    DATABASE_URL: process.env.LAGOA_POSTGRES ? (await database()).url : '',
    QUANTILICA_LAKE_SCRATCH: tempDir(),
  }
  const { stdout } = await promisify(execFile)(process.execPath, [EXAMPLE, table.home], { env })
  expect(
    stdout
      .match(/inseridas.*/g)
      .slice(0, 4)
      .map((line) => line.match(/\d+/g).join()),
  ).toEqual(['215,0,0', '0,0,215', '0,1,214', '0,22,193'])
  expect(
    await table.rows('count(*), count(DISTINCT ato_id), count(DISTINCT ano), count(*) FILTER (orgao_id = 8)'),
  ).toEqual(['215|215|12|0'])
  expect(lagoa(['lake', 'list', '--lake', table.home]).stdout).toMatch(/silver\/atos +silver_atos +ano +\d+ +215 /)
})

test("the example leaves another's table in its folder alone", async () => {
  const p = toDelta('mode: append')
  p.put('a.csv', 'id\n1\n')
  await p.run()
  const dir = join(tempDir(), 'silver/atos')
  cpSync(p.dir, dir, { recursive: true })
  const run = promisify(execFile)(process.execPath, [EXAMPLE, join(dir, '../..')], {
    env: { ...process.env, DATABASE_URL: (await database()).url },
  })
  await expect(run).rejects.toThrow('Lagoa did not make it')
  expect(filesUnder(dir)).toEqual(p.files())
})

testThatDeltalakeAgrees()
